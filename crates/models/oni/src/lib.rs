//! Liquid and gas flow as in Oxygen Not Included, with every step explained.
//!
//! The rules, their sources and how well each is known are in `docs/oni.md`.

mod books;
mod building;
mod contents;
mod controls;
mod draw;
mod edit;
mod explain;
mod file;
mod grid;
#[cfg(feature = "import")]
mod import;
mod recipe;
mod relocate;
mod rules;
mod scenes;
mod settings;
#[cfg(feature = "study")]
mod study;
mod token;
mod trace;
mod tuned;
mod wire;
mod world;

pub static MODEL: sloshbox_kit::Model = sloshbox_kit::Model {
    id: "oni",
    name: "Oxygen Not Included",
    revision: 1,
    ticks_per_second: rules::TICKS_PER_SECOND,
    pace: "A tick is 0.2 s of the game",
    cost: 1,
    read: |fields| Ok(Box::new(file::read(fields)?)),
    #[cfg(feature = "import")]
    import: import::read,
    #[cfg(not(feature = "import"))]
    import: |_| None,
    unpack: |bytes| Ok(Box::new(wire::unpack(bytes)?)),
    stage: sloshbox_kit::Stage::Map,
    sample: "4-9-3",
    empty: || serde_json::json!({"map": sloshbox_kit::map::empty(24, 12)}),
    has_workbook: true,
    scenes: scenes::SCENES,
};
