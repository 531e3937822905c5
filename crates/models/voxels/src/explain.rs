//! The coming cycle's draws as a table, and one cube's in words. Both run the cycle on a copy.

use crate::cube::Cube;
use crate::cycle::{self, Draw, DrawKind};
use crate::terrain::Block;
use crate::world::VoxelWorld;
use sloshbox_kit::text::count;
use sloshbox_kit::{Cell, Evidence, Explanation, Reason, Table, events};
use std::ops::Range;

const LOG: &str = "AOG's development log";
const MOST_EXPLAINED: usize = 10;
/// Of a long path, this many cubes are shown at each end.
const ENDS_SHOWN: usize = 3;

/// Its phase, its name in the table, and how well it is known.
fn describe(kind: DrawKind) -> (&'static str, &'static str, Evidence) {
    match kind {
        DrawKind::FlowOut => ("Flow-outs", "flow-out", Evidence::Published),
        DrawKind::Pull => ("Supply", "pull", Evidence::Published),
        DrawKind::Push => ("Supply", "push", Evidence::Published),
        DrawKind::Parent => ("Levelling", "parent", Evidence::Published),
        DrawKind::Ancestor => ("Levelling", "ancestor", Evidence::Published),
        DrawKind::Neighbour => ("Levelling", "neighbour", Evidence::Assumed),
        DrawKind::Smoothing => ("Smoothing", "smoothing", Evidence::Published),
        DrawKind::Evaporation => ("Ebb", "evaporation", Evidence::Published),
        DrawKind::Stone => ("Ebb", "stone", Evidence::Assumed),
        DrawKind::Steam => ("Ebb", "steam", Evidence::Assumed),
    }
}

fn cause(draw: &Draw, world: &VoxelWorld) -> String {
    let [own, other] = draw.levels;
    let lead = match draw.other {
        Some(giver) if giver.y() > draw.cube.y() => "lies higher".to_owned(),
        _ => format!("has {other} against its {own}, and so stands at least 2 higher"),
    };
    match draw.kind {
        DrawKind::FlowOut => format!(
            "At the edge, a cube takes its level of {own} from its source's supply, of which {other} is left, and keeps its own."
        ),
        DrawKind::Pull => format!(
            "It is the next of the lowest cubes with room, and its source has {other} left."
        ),
        DrawKind::Push => format!(
            "It is the nearest of the lowest cubes with room, and the source has {other} left."
        ),
        DrawKind::Parent => format!("No supply is left for it, and its parent {lead}."),
        DrawKind::Ancestor => format!("It has no source, and its highest ancestor {lead}."),
        DrawKind::Neighbour => format!("Its parent has nothing to spare, and a neighbour {lead}."),
        DrawKind::Smoothing => format!("The giver {lead}."),
        DrawKind::Evaporation => format!(
            "No supply passes through it, so it loses a unit with odds of {}.",
            world.plan.evaporation
        ),
        DrawKind::Stone => "The lava touches water, and its cube turns to stone.".into(),
        DrawKind::Steam => "The water touches lava, and a unit of it boils away.".into(),
    }
}

/// These of the coming cycle's draws, and the number of them all.
pub fn draws(world: &VoxelWorld, wanted: Range<usize>) -> (Vec<Draw>, usize) {
    let mut draws = Vec::new();
    let mut seen = 0;
    cycle::run(&mut world.clone(), false, &mut |draw| {
        if wanted.contains(&seen) {
            draws.push(draw);
        }
        seen += 1;
    });
    (draws, seen)
}

pub fn log(world: &VoxelWorld, wanted: Range<usize>) -> (Table, usize) {
    let (draws, seen) = draws(world, wanted.clone());
    let row = |draw: Draw| {
        let (_, name, _) = describe(draw.kind);
        vec![
            Cell::text(&draw.cube.to_string()).because(cause(&draw, world), &[]),
            Cell::text(name),
            Cell::number(f64::from(draw.units) * if draw.other.is_some() { 1.0 } else { -1.0 }),
            draw.other.map_or(Cell::default(), |other| Cell::text(&other.to_string())),
            Cell::number(draw.levels[0].into()),
            draw.other.map_or(Cell::default(), |_| Cell::number(draw.levels[1].into())),
        ]
    };
    let columns = ["Cube", "Why", "Units", "From", "Level", "Available"];
    (events::table("Draw", &columns, wanted.zip(draws.into_iter().map(row)).collect()), seen)
}

fn state(world: &VoxelWorld, cube: Cube) -> String {
    match world.fluid.get(cube).filter(|wet| wet.level > 0) {
        Some(wet) => {
            format!("{} of {} units of {}", wet.level, world.plan.full - wet.floor, wet.flow.name())
        }
        None => "no flow".into(),
    }
}

/// Why a cube is wet: its way back to a source.
fn present_reasons(world: &VoxelWorld, cube: Cube) -> Vec<(String, String)> {
    let Some(wet) = world.fluid.get(cube) else { return Vec::new() };
    let mut path: Vec<_> = world
        .path_to_root(cube)
        .skip(1)
        .map(|it| format!("({})", it.at).replace(' ', "\u{a0}"))
        .collect();
    let steps = count(path.len(), "cube");
    if path.len() > 2 * ENDS_SHOWN {
        path.splice(ENDS_SHOWN..path.len() - ENDS_SHOWN, ["…".to_owned()]);
    }
    let way = format!("By its parents: {}. The stage shows the path.", path.join(", "));
    let origin = match (world.source_at(cube), wet.root.is_source()) {
        (Some(n), _) => (
            "Is a source".into(),
            format!(
                "It gives up to {} in each cycle.",
                count(world.sources[n].supply.into(), "unit")
            ),
        ),
        (None, true) => (format!("Is {steps} from its source"), way),
        (None, false) if path.is_empty() => {
            ("Has no source".into(), "It has no parent either.".into())
        }
        (None, false) => (format!("Has no source, and is {steps} from its highest ancestor"), way),
    };
    let activity = if wet.is_active_in(world.tick) {
        let units = count(wet.through.into(), "unit");
        let why = format!(
            "{units} of supply passed through it in the last cycle, so it did not evaporate."
        );
        ("Is active".into(), why)
    } else {
        ("Is not active".into(), "No supply passed through it in the last cycle.".into())
    };
    vec![origin, activity]
}

pub fn cube(world: &VoxelWorld, cube: Cube) -> Explanation {
    let block = match world.terrain.block(cube) {
        block if block.is_full() => {
            let before =
                format!("A full cube of {}, which stops flow.", Block::NAMES[block as usize]);
            return Explanation { before, ..Explanation::default() };
        }
        Block::Short => "A short cube. ".into(),
        Block::Fortification => "A fortification. ".into(),
        Block::Wheel => format!("A water wheel, with a power of {}. ", world.power(cube)),
        _ => String::new(),
    };
    let reason = |(what, why)| Reason {
        phase: "As it stands",
        what,
        why,
        clamp: None,
        evidence: Evidence::Published,
        source: LOG,
    };
    let mut reasons: Vec<_> = present_reasons(world, cube).into_iter().map(reason).collect();
    let mut next = world.clone();
    let mut draws = Vec::new();
    cycle::run(&mut next, false, &mut |draw| {
        if draw.cube == cube || draw.other == Some(cube) {
            draws.push(draw);
        }
    });
    for draw in draws.iter().take(MOST_EXPLAINED) {
        let (phase, _, evidence) = describe(draw.kind);
        let units = count(draw.units.into(), "unit");
        let what = match draw.other {
            _ if draw.cube != cube => format!("Gives {units} to {}", draw.cube),
            _ if draw.kind == DrawKind::FlowOut => format!("Sends {units} off the map"),
            Some(giver) => format!("Gets {units} from {giver}"),
            None => format!("Loses {units}"),
        };
        let source = if evidence == Evidence::Published { LOG } else { "Sloshbox" };
        let whose = if draw.cube == cube { "" } else { "That cube's turn: " };
        reasons.push(Reason {
            phase,
            what,
            why: format!("{whose}{}", cause(draw, world)),
            clamp: None,
            evidence,
            source,
        });
    }
    let more = match draws.len().saturating_sub(MOST_EXPLAINED) {
        0 => String::new(),
        more => format!("The table has {}. ", count(more, "more draw")),
    };
    let after = format!("{more}Ends with {}.", state(&next, cube));
    Explanation {
        before: format!("{block}Has {}.", state(world, cube)),
        reasons,
        after,
        ..Explanation::default()
    }
}
