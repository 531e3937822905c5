//! An incompressible liquid by the FLIP method: particles carry the liquid and its velocity, and
//! a staggered grid takes the divergence out of that velocity.
//!
//! Inside, lengths are in tiles, times in seconds, and densities relative to water's. The method
//! and its sources are in `docs/flip.md`.

mod constants;
mod dam_break;
mod draw;
mod edit;
mod explain;
mod grid;
mod inlets;
mod liquid;
mod method;
mod project;
mod solver;
mod terrain;
mod tick;
mod tile_index;
mod transfer;

pub use liquid::Flip;
use sloshbox_grid::{GridWorld, TICKS_PER_SECOND};
use sloshbox_kit::{Model, scene};

pub static MODEL: Model = Model {
    id: "flip",
    name: "FLIP",
    revision: 1,
    ticks_per_second: TICKS_PER_SECOND,
    pace: "A tick is 1/60 s of real time",
    cost: 20,
    read: GridWorld::<Flip>::read,
    import: |_| None,
    unpack: GridWorld::<Flip>::unpack,
    stage: sloshbox_kit::Stage::Map,
    sample: "splash-pool",
    empty: sloshbox_grid::empty_scene,
    has_workbook: false,
    scenes: &[scene!("splash-pool"), scene!("fountains"), scene!("dam-break")],
};
