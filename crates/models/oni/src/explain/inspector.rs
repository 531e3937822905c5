//! Why one tile changes as it does in the coming tick.

use super::ranking::{self, Tier};
use super::short_numbers::with_short_numbers;
use super::{TracedTick, heat, sentences};
use crate::sim::rules::walls::{self, TICKS_TO_BREAK};
use crate::state::{Building, Door, Fixture, Machine, Matter, State};
use sloshbox_elements::Element;
use sloshbox_kit::{Area, Explanation, Precision, Reason, Spot, mass, number};

pub fn tile(state: &State, spot: Spot, precision: Precision) -> Explanation {
    let traced = TracedTick::new(state, Area::of(spot), precision);
    let tile = state.grid.tile(spot);
    let element = state.grid.element(tile);
    let building = state.building(tile);
    let amount =
        |Matter { element, kg, .. }| format!("{} of {}", mass::show(kg, precision), element.name());
    let contents = |state: &State| {
        let matter = state.grid.matter(tile);
        if matter.kg > 0.0 || matter.element.is_fluid() {
            amount(matter)
        } else {
            "nothing".to_owned()
        }
    };
    let is_of_a_building = state.build().is_some_and(|build| build.fills(spot));
    let mut before: Vec<_> =
        building.filter(|_| !is_of_a_building).map(|it| describe(state, it)).into_iter().collect();
    before.push(match element {
        Element::WALL => "A wall that never breaks.".to_owned(),
        Element::CLOSED_DOOR => "It is closed.".to_owned(),
        solid if solid.is_solid() => {
            let strength = match walls::strength(state, tile) {
                Some(strength) => {
                    format!("adds {} to a wall's strength", number::show(strength, precision))
                }
                None => "never breaks".to_owned(),
            };
            format!("Is {}, and {strength}.", amount(state.grid.matter(tile)))
        }
        _ => format!("Has {}.", contents(state)),
    });
    if state.has_heat() {
        before.extend(heat_in(state, tile, precision));
    }
    let backdrop = state.grid.backdrops[tile];
    before.extend(backdrop.is_space().then(|| "Open to space.".to_owned()));
    before.extend(backdrop.is_unseen().then(|| "Not yet seen by the player.".to_owned()));
    if let Some(ticks) = state.damage_ticks(tile) {
        before.push(format!("It is {} % broken.", 100 * ticks / TICKS_TO_BREAK));
    }
    for droplet in state.droplets.iter().filter(|droplet| droplet.tile == tile) {
        let noun = if droplet.matter.element.is_solid() { "lump" } else { "droplet" };
        let degrees = at(state, droplet.matter, precision);
        before.push(format!("A {noun} of {}{degrees} is passing.", amount(droplet.matter)));
    }
    let acts = traced.acts_on(tile).iter().filter(|act| sentences::is_worth_telling(act, tile));
    let next = traced.next.grid.matter(tile);
    let now = state.grid.matter(tile);
    let stays_solid = next.element.is_solid()
        && (next.kg == 0.0 || !state.has_heat() && next.without_heat() == now.without_heat());
    let conducted =
        if state.has_heat() { heat::words::conduction(&traced, tile) } else { Vec::new() };
    let rank_of_heat = |(reason, heat): &(Reason, f32)| {
        (*heat != 0.0 || reason.clamp.is_some()).then_some((Tier::Heat, heat.abs()))
    };
    let mut ranks: Vec<_> = conducted.iter().map(rank_of_heat).collect();
    let mut reasons: Vec<_> = conducted.into_iter().map(|(reason, _)| reason).collect();
    for act in acts {
        let reason = sentences::reason(&traced, act, tile);
        ranks.push(ranking::of_act(act, &reason));
        reasons.push(reason);
    }
    if precision == Precision::Game {
        reasons.iter_mut().for_each(|it| it.why = with_short_numbers(&it.why));
    }
    let mut degrees = at(state, next, precision);
    if state.has_heat() && next.element == now.element && next.kelvin != now.kelvin {
        let change =
            heat::words::difference((next.kelvin - now.kelvin).abs(), state.scale(), precision);
        degrees +=
            &format!(", {change} {}", if next.kelvin > now.kelvin { "warmer" } else { "cooler" });
    }
    Explanation {
        before: before.join(" "),
        reasons,
        leading: Some(ranking::leading(&ranks)),
        after: if stays_solid {
            String::new()
        } else {
            format!("Ends the tick with {}{degrees}.", contents(&traced.next))
        },
        actions: match building {
            Some(Building::Machine(Machine::Door(door))) if door.is_closed_at(state.tick) => {
                vec![("Open the door", "door:open-now")]
            }
            Some(Building::Machine(Machine::Door(_))) => vec![("Close the door", "door:close-now")],
            _ => Vec::new(),
        },
    }
}

/// " at 20 °C", or nothing without heat.
fn at(state: &State, matter: Matter, precision: Precision) -> String {
    if !state.has_heat() || !matter.element.holds_heat() {
        return String::new();
    }
    format!(" at {}", state.scale().show(matter.kelvin, precision))
}

/// Sentences on the tile's temperature, its plate and its debris.
fn heat_in(state: &State, tile: usize, precision: Precision) -> Vec<String> {
    let matter = state.grid.matter(tile);
    let mut said = Vec::new();
    if matter.element.holds_heat() {
        said.push(format!("It is{}.", at(state, matter, precision)));
        said.push(heat::words::distance_to_change(state, matter));
    } else {
        said.push("It holds no heat, and passes none.".into());
    }
    if let Some(plate) = state.plate(tile) {
        let degrees = at(state, plate.body().0, precision);
        said.push(format!("Behind it is a tempshift plate of {}{degrees}.", plate.material.name()));
    }
    for lump in state.debris.iter().filter(|lump| lump.tile == tile).map(|lump| lump.matter) {
        let kg = mass::show(lump.kg, precision);
        said.push(format!(
            "Debris: {kg} of {}{}.",
            lump.element.name(),
            at(state, lump, precision)
        ));
    }
    said
}

fn describe(state: &State, building: Building) -> String {
    let machine = match building {
        Building::Machine(machine) => machine,
        Building::Fixture(fixture) => {
            return match fixture {
                Fixture::None | Fixture::Natural => "A natural tile.",
                Fixture::Mesh => "A mesh tile.",
                Fixture::Airflow => "An airflow tile.",
                Fixture::Drop => "A hole.",
                Fixture::Drain => "A drain, which takes all liquid and gas. The game has none.",
                Fixture::Insulated => "An insulated tile.",
                Fixture::Bunker => "A bunker tile.",
                Fixture::Special => "A built tile, though not the plain one.",
            }
            .into();
        }
    };
    let source = |kind: &str, element: Element, kg: f32, unit: &str| {
        let degrees = machine.supply().map_or(String::new(), |it| at(state, it, Precision::Game));
        format!("A {kind} of {}{degrees}, {kg} {unit}.", element.name())
    };
    match machine {
        Machine::Drip { element, kg_a_second, .. } => source("drip", element, kg_a_second, "kg/s"),
        Machine::Vent { element, kg_a_second, .. } => source("vent", element, kg_a_second, "kg/s"),
        Machine::Bottle { element, kg, .. } => source("bottle", element, kg, "kg"),
        Machine::Pump { kind, line: Some(line) } => {
            format!("A pump of {} kg/s, on line {line}.", kind.kg_a_second())
        }
        Machine::Pump { kind, line: None } => {
            format!("A pump of {} kg/s, to outside the scene.", kind.kg_a_second())
        }
        Machine::Outlet { line } => format!("The outlet of line {line}."),
        Machine::Door(Door::Timer { closed, open, .. }) => {
            format!(
                "A door, closed for {closed} s and then open for {open} s. Working it by hand moves this tile's timer on."
            )
        }
        Machine::Door(_) => "A door.".into(),
    }
}
