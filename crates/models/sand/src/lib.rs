//! Falling sand: a tile is empty or holds one whole unit, which falls, slides or steps aside.
//!
//! The rules and their sources are in `docs/sand.md`.

mod chemistry;
mod draw;
mod explain;
mod lanes;
mod method;
mod moves;
mod tick;
mod units;

use sloshbox_grid::{GridWorld, TICKS_PER_SECOND};
use sloshbox_kit::{Model, scene};
pub use units::Sand;

pub static MODEL: Model = Model {
    id: "sand",
    name: "Falling sand",
    revision: 1,
    ticks_per_second: TICKS_PER_SECOND,
    pace: "Untimed; played at 60 ticks a second",
    cost: 1,
    read: GridWorld::<Sand>::read,
    import: |_| None,
    unpack: GridWorld::<Sand>::unpack,
    stage: sloshbox_kit::Stage::Map,
    sample: "sandbox",
    empty: sloshbox_grid::empty_scene,
    has_workbook: false,
    scenes: &[scene!("sandbox"), scene!("three-liquids"), scene!("hourglass")],
};
