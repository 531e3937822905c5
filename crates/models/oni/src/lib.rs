//! Liquid and gas flow as in Oxygen Not Included, with every step explained.
//!
//! The rules, their sources and how well each is known are in `docs/oni.md`.
//!
//! Imports run one way. `state` is the data, and `sim` steps it. `explain` and `draw` show it, and
//! `io` reads, writes and edits it. `world` offers all of that to the shell, and `saves` does the same
//! for a player's colony.

mod draw;
mod explain;
mod io;
#[cfg(feature = "import")]
pub mod saves;
mod scenes;
mod sim;
mod state;
mod world;

use sim::Oni;
use sloshbox_kit::{Model, Stage, map, outside_the_page};

/// The JSON of a binary blueprint, if the bytes are meant to be one.
#[cfg(feature = "import")]
#[doc(hidden)]
pub use io::import::packed::binary as read_binary_blueprint;

#[doc(hidden)]
pub use {io::build::file::cropped, world::palette::sorts as building_sorts};

/// Of the rules. `io::corrections` names what each has changed.
pub const REVISION: u32 = 2;

pub static MODEL: Model = Model {
    id: "oni",
    name: "Oxygen Not Included",
    revision: REVISION,
    ticks_per_second: state::TICKS_PER_SECOND,
    pace: "A tick is 0.2 s of the game",
    // Ten cycles.
    patience: 30_000,
    read: |fields| Ok(Box::new(Oni::new(io::file::read(fields)?))),
    schema: outside_the_page(io::file::schema),
    #[cfg(feature = "import")]
    import: |text| Some(io::import::read(text)?.map(world::imported)),
    #[cfg(not(feature = "import"))]
    import: |_| None,
    unpack: |bytes| Ok(Box::new(Oni::new(io::link::unpack(bytes)?))),
    stage: Stage::Map,
    sample: "4-9-3",
    empty: || serde_json::json!({"map": map::empty(24, 12)}),
    has_workbook: true,
    scenes: scenes::SCENES,
};
