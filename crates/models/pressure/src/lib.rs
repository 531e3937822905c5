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
mod tick;

pub use amounts::Pressure;

use sloshbox_kit::{Model, Scene, scene};

const SCENES: &[Scene] =
    &[scene!("one-gift"), scene!("tall-u-tube"), scene!("mixing-and-quenching"), scene!("popcorn")];

pub static MODEL: Model = sloshbox_grid::model::<Pressure>("pressure", "Pressure grid", SCENES);
