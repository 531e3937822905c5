//! Two to four grid models on one drawing, as one model: they share a timeline, edits and links.

mod arrangement;
mod candidates;
mod comparison;
mod export;
mod oni;
mod switch;
mod tiles;

use sloshbox_grid::TICKS_PER_SECOND;
use sloshbox_kit::{Model, Stage, outside_the_page, scene};
pub use switch::{Sketch, Switch};

pub static MODEL: Model = Model {
    id: "compare",
    name: "Side by side",
    // Of the methods side by side, only ONI has been corrected.
    revision: sloshbox_oni::REVISION,
    ticks_per_second: TICKS_PER_SECOND,
    pace: "Each method has its own",
    patience: 1_200,
    read: export::read,
    schema: outside_the_page(export::schema),
    import: |_| None,
    unpack: export::unpack,
    stage: Stage::Map,
    sample: "four-methods",
    // The others do without the settings that FLIP adds.
    empty: sloshbox_flip::MODEL.empty,
    has_workbook: false,
    scenes: &[
        scene!("four-methods"),
        scene!("uneven-arms"),
        scene!("level-pipe"),
        scene!("two-holes"),
        scene!("leaking-main"),
        scene!("flood-front"),
        scene!("injection"),
        scene!("still-pool"),
        scene!("deep-pool"),
    ],
};
