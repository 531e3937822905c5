//! The model's tools and settings, for the page.

use crate::land::Land;
use crate::plan::FULLS;
use crate::world::VoxelWorld;
use sloshbox_kit::{Brush, BrushRow, Choice, Controls, Field};

/// A token is what the tool puts.
#[rustfmt::skip]
const TOOLS: [BrushRow; 9] = [
    ("spring", "Spring", Some('p'), "water source:{units}", "Click the ground to place a source of water"),
    ("volcano", "Lava", Some('o'), "lava source:{units}", "Click the ground to place a source of lava"),
    ("dig", "Dig", Some('e'), "air", "Click or drag to dig, or to remove a source"),
    ("wall", "Build", Some('w'), "dam", "Click or drag to build a wall that reaches down to the ground, and stops flow"),
    ("roof", "Roof", None, "wall", "Click or drag to build full cubes with nothing under them, as a roof or a bridge"),
    ("short", "Short", None, "short", "Short cubes: flow runs over them, with half the room"),
    ("bars", "Bars", None, "fortification", "Fortifications: flow runs through them"),
    ("wheel", "Wheel", None, "wheel", "A water wheel: its power is the supply that passes its cube"),
    ("pour", "Pour", None, "water", "Click or drag to fill cubes with water that has no source"),
];

pub fn supply_field(supply: u16) -> Field {
    Field::number("supply", "Supply", &supply.to_string(), "units")
        .about("Of the first source, in each cycle")
}

pub fn describe(world: &VoxelWorld) -> Controls {
    let plan = &*world.plan;
    let number = |key, label, value: u32, unit| Field::number(key, label, &value.to_string(), unit);
    let mut settings = Vec::from_iter(plan.sources.first().map(|it| supply_field(it.supply)));
    settings.extend([
        Field::slider("evaporation", "Evaporation", plan.evaporation, [0.0, 0.1, 0.005], "")
            .about("The odds that a cube which is not active loses a unit in a cycle"),
        Field::switch(
            "flow_out",
            "Flow out at the edges",
            "A wet cube at the edge takes its level from its source",
            plan.flows_out,
        ),
        Field::slider("full", "Full cube", plan.full.into(), [FULLS[0].into(), 32.0, 1.0], "units"),
        number("seed", "Seed", plan.seed, "")
            .about("Decides the order of draws, and what evaporates"),
    ]);
    if let Land::Generated { width, depth, seed, relief, has_caves } = plan.land {
        settings.extend([
            number("land", "Terrain seed", seed, "").about("Another number gives other hills"),
            number("relief", "Relief", relief, "cubes")
                .about("How high the hills go. With 0, the land is flat"),
            Field::switch("caves", "Caves", "Hollows the hills out", has_caves),
            number("width", "Width", width, "cubes"),
            number("depth", "Depth", depth, "cubes"),
        ]);
    }
    settings.push(number("height", "Height", plan.height as u32, "cubes"));
    Controls {
        brushes: TOOLS
            .map(|row| Brush::new(row, &[Field::number("units", "Its supply", "7", "units")]))
            .into(),
        settings,
        forms: Choice::list(&[("events", "Draws")]),
        overlays: Choice::list(&[
            ("plain", "Flow"),
            ("active", "Active cubes"),
            ("parents", "Parent links"),
        ]),
        units: "cubes go by x, y, z, and levels are as they were before the draw",
        credit: "the posts \"The latest on flow\" and \"Flow, now with ebbs\", from the development log of the game AOG",
        ..Controls::default()
    }
}
