//! Discs that collide exactly, after Tom Duerig's "Fluid Dynamics Modeling with Particles".
//!
//! Lengths are in the units of the scene's box, and times in seconds. A tile of the map, which is
//! what edits count in, is one diameter wide. The rules are in `docs/particles.md`.

mod analysis;
mod averages;
mod brush;
mod buckets;
mod controls;

mod draw;
mod edit;
mod explain;
mod fan;
mod file;
mod flight;
mod forces;
mod format;
mod hash;
mod mean_flow;
mod obstacle;
mod paint;
mod placement;
mod plan;
mod presentation;
mod quantities;
mod random;
mod recorded;
mod space;
mod subjects;
mod world;

use schemars::JsonSchema;
use sloshbox_kit::variants::Family;
use sloshbox_kit::{Fields, Model, outside_the_page, scene};
use world::ParticleWorld;

const TICKS_PER_SECOND: u32 = 60;
/// In seconds.
const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;

pub static MODEL: Model = PARTICLES;

const PARTICLES: Model = Model {
    id: "particles",
    name: "Colliding particles",
    revision: 1,
    ticks_per_second: TICKS_PER_SECOND,
    pace: "A tick is 1/60 s",
    patience: 1_200,
    read: |fields| {
        STYLES.read(fields, |fields| Ok(Box::new(ParticleWorld::new(file::read(fields)?)?)))
    },
    schema: outside_the_page(|generator| STYLES.schema(format::File::json_schema(generator))),
    import: |_| None,
    unpack: |bytes| Fields::unpack(bytes, MODEL.read),
    stage: sloshbox_kit::Stage::Particles,
    sample: "wing",
    empty: || serde_json::json!({"box": [120, 64]}),
    has_workbook: false,
    scenes: &[
        scene!("wing"),
        scene!("big-wing"),
        scene!("car"),
        scene!("breaking-wave"),
        scene!("stream"),
        scene!("sticky-stream"),
        scene!("billiards"),
        scene!("maxwell-boltzmann"),
        scene!("hard-discs"),
        scene!("four-styles"),
    ],
};

/// In the order of [`flight::Style`].
static STYLES: Family = Family {
    key: "style",
    label: "Collisions",
    about: "How collisions are found. The article tries three ways before the exact one",
    members: &[
        Model {
            id: "exact",
            name: "Exact",
            pace: "Time goes from contact to contact",
            ..PARTICLES
        },
        Model {
            id: "push",
            name: "Push apart",
            pace: "Fast discs pass through walls",
            ..PARTICLES
        },
        Model { id: "jump", name: "Jump ahead", pace: "Discs gain time, and stick", ..PARTICLES },
        Model { id: "list", name: "Sorted list", pace: "Stale collisions still act", ..PARTICLES },
    ],
};
