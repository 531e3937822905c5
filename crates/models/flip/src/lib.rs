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

use sloshbox_kit::{Model, Scene, scene};

const SCENES: &[Scene] = &[scene!("splash-pool"), scene!("fountains"), scene!("dam-break")];

pub static MODEL: Model = Model {
    pace: "A tick is 1/60 s of real time",
    ..sloshbox_grid::model::<Flip>("flip", "FLIP", SCENES)
};
