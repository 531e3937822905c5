//! What a reader should know of a build before trusting it.

use crate::state::State;
use crate::state::build::{Build, Kind};
use sloshbox_kit::Suggestion;

pub fn all(state: &State, build: &Build) -> Vec<String> {
    let mut cautions = Vec::new();
    let overheated = build.machines().find(|(it, _)| state.has_heat() && it.is_overheated());
    cautions.extend(overheated.map(|(it, _)| {
        format!("The {} is overheated. In the game it would break.", it.name_and_origin())
    }));
    let mut pipes = build.layout.pipes.iter().map(|&pipe| &build.buildings[pipe]);
    cautions.extend(pipes.find(|it| it.pipe.damage > 0).map(|it| {
        let harm = if it.pipe.is_broken() { "is broken" } else { "has spilled" };
        format!(
            "The pipe at {}, {} {harm}: a packet changed its state in it.",
            it.origin.x, it.origin.y
        )
    }));
    cautions
}

/// A pipe that leads nowhere, or comes from nowhere.
pub fn to_feed(build: &Build) -> Option<Suggestion> {
    let ends = build.open_ends();
    let first = ends.first()?;
    let origin = build.buildings[first.pipe].origin;
    let lack = if first.leads_in { "comes from nowhere" } else { "leads nowhere" };
    let more = match ends.len() - 1 {
        0 => String::new(),
        1 => ", and 1 more is open".to_owned(),
        more => format!(", and {more} more are open"),
    };
    let label = match () {
        () if ends.len() > 1 => "Add sources and sinks",
        () if first.leads_in => "Add a source",
        () => "Add a sink",
    };
    let caution =
        format!("The {} pipe at {}, {} {lack}{more}.", first.medium.id(), origin.x, origin.y);
    Some(Suggestion { caution, label, key: "", value: "Feed()" })
}

pub fn needing_heat(build: &Build) -> Option<String> {
    let (building, _) =
        build.machines().find(|(it, _)| it.def.kind.needs_heat() || it.def.kind == Kind::Geyser)?;
    Some(format!("The {} needs heat, which is off.", building.name()))
}
