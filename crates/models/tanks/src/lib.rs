//! Tanks of mixed fluids, the links between them, and pipes in the manner of Factorio.
//!
//! Amounts, volumes and pressures have no units: a pressure of 1 is a unit of fluid in a unit of
//! volume. The rules and their sources are in `docs/tanks.md`.

mod adjust;
mod controls;
mod draw;
mod edit;
mod explain;
mod file;
mod flow;
mod fluid;
mod hash;
mod heat;
mod layout;
mod ledger;
mod link;
mod name_index;
mod network;
mod pipes;
mod plain;
mod plan;
mod presentation;
mod quantities;
mod rebuild;
mod sections;
mod segments;
mod subjects;
mod tank;
mod throughput;
mod typed;
mod world;

use network::Network;
use schemars::JsonSchema;
use sloshbox_kit::{Fields, Model, Stage, outside_the_page, scene};

const TICKS_PER_SECOND: u32 = 60;

pub static MODEL: Model = Model {
    id: "tanks",
    name: "Tanks and pipes",
    revision: 2,
    ticks_per_second: TICKS_PER_SECOND,
    pace: "A tick is 1/60 s",
    patience: 30_000,
    read: |fields| Ok(Box::new(Network::read(fields)?)),
    schema: outside_the_page(<file::NetworkFile>::json_schema),
    import: |_| None,
    unpack: |bytes| Ok(Box::new(Fields::unpack(bytes, Network::read)?)),
    stage: Stage::Diagram,
    sample: "spaceship",
    empty: || serde_json::json!({"tanks": []}),
    has_workbook: false,
    scenes: &[
        scene!("spaceship"),
        scene!("hull-breach"),
        scene!("airlock"),
        scene!("scrubber"),
        scene!("relief-valve"),
        scene!("no-mixing"),
        scene!("diffusion"),
        scene!("one-density"),
        scene!("graham"),
        scene!("all-mixed"),
        scene!("layers"),
        scene!("no-temperature"),
        scene!("heating"),
        scene!("gas-main"),
        scene!("pumped-water"),
        scene!("pipe-throughput"),
        scene!("t-junction"),
    ],
};
