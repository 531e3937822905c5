//! Two to four grid models on one drawing, as one model: they share a timeline, edits and links.

mod methods;
#[cfg(feature = "study")]
mod study;
#[cfg(feature = "study")]
mod switch;
mod world;

use sloshbox_grid::TICKS_PER_SECOND;
use sloshbox_kit::{Model, scene};
#[cfg(feature = "study")]
pub use switch::{Sketch, Switch};
use world::Comparison;

pub static MODEL: Model = Model {
    id: "compare",
    name: "Side by side",
    revision: 1,
    ticks_per_second: TICKS_PER_SECOND,
    pace: "Each method has its own",
    cost: 25,
    read: |fields| Ok(Box::new(Comparison::read(fields)?)),
    import: |_| None,
    unpack: |bytes| Ok(Box::new(Comparison::unpack(bytes)?)),
    stage: sloshbox_kit::Stage::Map,
    sample: "four-methods",
    empty: sloshbox_grid::empty_scene,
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
