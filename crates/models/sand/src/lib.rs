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

use sloshbox_kit::{Model, Scene, scene};
pub use units::Sand;

const SCENES: &[Scene] = &[scene!("sandbox"), scene!("three-liquids"), scene!("hourglass")];

pub static MODEL: Model = sloshbox_grid::model::<Sand>("sand", "Falling sand", SCENES);
