//! An incompressible liquid by the FLIP method: particles carry the liquid and its velocity, and
//! a staggered grid takes the divergence out of that velocity.
//!
//! Inside, lengths are in tiles, times in seconds, and densities relative to water's. The method
//! and its sources are in `docs/flip.md`.

mod air;
mod constants;
mod dam_break;
mod drag;
mod draw;
mod edit;
mod explain;
mod grid;
mod inlets;
mod liquid;
mod method;
mod project;
mod reactions;
mod sleep;
mod solver;
mod terrain;
mod tick;
mod tile_index;
mod transfer;
mod viscosity;

pub use liquid::Flip;

use sloshbox_kit::{Model, Scene, scene};

const SCENES: &[Scene] = &[
    scene!("splash-pool"),
    scene!("fountains"),
    scene!("dam-break"),
    scene!("siphon"),
    scene!("upturned-cup"),
    scene!("thick-and-thin"),
    scene!("lava-meets-water"),
];

pub static MODEL: Model = Model {
    pace: "A tick is 1/60 s of real time",
    // A pool takes a minute or two to fall asleep.
    patience: 7_500,
    empty: empty_scene,
    ..sloshbox_grid::model::<Flip>("flip", "FLIP", SCENES)
};

/// These settings are off by default, so that old links play as they did. A new scene has them on.
fn empty_scene() -> serde_json::Value {
    let mut scene = sloshbox_grid::empty_scene();
    scene["air"] = 101.into();
    scene["viscosity"] = 1.into();
    scene["friction"] = 0.02.into();
    scene["sleep"] = true.into();
    scene["reacts"] = true.into();
    scene
}
