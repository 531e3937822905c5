//! A pressure grid: a tile holds any amount, and gives what it has too much of to its neighbours.
//!
//! The rules and their sources are in `docs/pressure.md`.

mod amounts;
mod chemistry;
mod constants;
mod draw;
mod explain;
mod fixtures;
mod flow;
mod lanes;
mod method;
mod mixing;

pub use amounts::Pressure;
use sloshbox_grid::{GridWorld, TICKS_PER_SECOND};
use sloshbox_kit::{Model, scene};

pub static MODEL: Model = Model {
    id: "pressure",
    name: "Pressure grid",
    revision: 1,
    ticks_per_second: TICKS_PER_SECOND,
    pace: "Untimed; played at 60 ticks a second",
    cost: 1,
    read: GridWorld::<Pressure>::read,
    import: |_| None,
    unpack: GridWorld::<Pressure>::unpack,
    stage: sloshbox_kit::Stage::Map,
    sample: "one-gift",
    empty: sloshbox_grid::empty_scene,
    has_workbook: false,
    scenes: &[
        scene!("one-gift"),
        scene!("tall-u-tube"),
        scene!("mixing-and-quenching"),
        scene!("popcorn"),
    ],
};
