//! Water and lava in a world of cubes, after the development log of the game AOG.
//!
//! Positions are x, y and z, with y up. Flow is counted in whole units, and a tick is one cycle.
//! The rules are in `docs/voxels.md`.

mod controls;
mod cube;
mod cycle;
mod draw;
mod edit;
mod explain;
mod file;
mod fluid;
mod format;
mod hash;
mod land;
mod ledger;
mod parents;
mod plan;
mod presentation;
mod put;
mod quantities;
mod recorded;
mod subjects;
mod terrain;
mod thing;
mod world;

use schemars::JsonSchema;
use sloshbox_kit::variants::Family;
use sloshbox_kit::{Fields, Model, outside_the_page, scene};
use world::VoxelWorld;

pub static MODEL: Model = VOXELS;

const VOXELS: Model = Model {
    id: "voxels",
    name: "Voxel streams",
    revision: 1,
    ticks_per_second: 20,
    pace: "Untimed; played at 20 cycles a second",
    patience: 6_000,
    read: |fields| {
        METHODS.read(fields, |fields| Ok(Box::new(VoxelWorld::new(file::read(fields)?)?)))
    },
    schema: outside_the_page(|generator| METHODS.schema(format::File::json_schema(generator))),
    import: |_| None,
    unpack: |bytes| Fields::unpack(bytes, MODEL.read),
    stage: sloshbox_kit::Stage::Cubes,
    sample: "mountain-springs",
    empty: || serde_json::json!({"terrain": {"width": 40, "depth": 40, "relief": 10}, "draws_gaps": true}),
    has_workbook: false,
    scenes: &[
        scene!("mountain-springs"),
        scene!("spring-on-a-plain"),
        scene!("spring-on-a-hill"),
        scene!("closed-basin"),
        scene!("source-removed"),
        scene!("dammed-stream"),
        scene!("mill-race"),
        scene!("flooded-fortress"),
        scene!("lava-meets-river"),
        scene!("push-and-pull"),
    ],
};

static METHODS: Family = Family {
    key: "method",
    label: "Method",
    about: "Whether cubes draw from their source, or the source hands its supply out",
    members: &[
        Model { id: "pull", name: "Pull", pace: "The lowest cubes draw first", ..VOXELS },
        Model { id: "push", name: "Push", pace: "Sources fill what is nearest", ..VOXELS },
    ],
};
