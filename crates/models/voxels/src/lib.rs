//! Water and lava in a world of cubes, after the development log of the game AOG.
//!
//! Positions are x, y and z, with y up. Flow is counted in whole units, and a tick is one cycle.
//! The rules are in `docs/voxels.md`.

mod books;
mod controls;
mod cube;
mod cycle;
mod draw;
mod edit;
mod explain;
mod file;
mod flood;
mod forest;
mod land;
mod plan;
mod recorded;
mod terrain;
mod thing;
mod valley;
mod world;

use sloshbox_kit::variants::Family;
use sloshbox_kit::{Model, scene};

pub static MODEL: Model = VOXELS;

const VOXELS: Model = Model {
    id: "voxels",
    name: "Voxel streams",
    revision: 1,
    ticks_per_second: 20,
    pace: "Untimed; played at 20 cycles a second",
    cost: 5,
    read: |fields| {
        METHODS.read(fields, |fields| Ok(Box::new(valley::Valley::new(file::read(fields)?)?)))
    },
    import: |_| None,
    unpack: |bytes| sloshbox_kit::variants::unpack(bytes, &MODEL),
    stage: sloshbox_kit::Stage::Cubes,
    sample: "mountain-springs",
    empty: || serde_json::json!({"terrain": {"width": 40, "depth": 40, "relief": 10}}),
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
