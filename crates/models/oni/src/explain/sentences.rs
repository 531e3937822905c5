//! Each act in plain words, from the side of one tile, with the evidence for its rule.

use super::{TracedTick, clamp, flow_words, heat};
use crate::sim::rules::emission::FULL_OF_GAS;
use crate::sim::trace::{Act, Phase, Refusal, Rule};
use crate::state::{Cause, Fixture, Grid, IS_FLOW_ONLY, Side};
use sloshbox_kit::text::count;
use sloshbox_kit::{Evidence, Reason, mass};

pub type Source = (Evidence, &'static str);

const POST: Source = (Evidence::Published, "mathmanican's forum post");
pub const VANILLA: Source = (Evidence::Reported, "the oni-sim-vanilla documentation");
pub const PLAYERS: Source = (Evidence::Reported, "players, on the forums and the wiki");
pub const SAVES: Source = (Evidence::Measured, "two saves of one colony");
pub const OURS: Source = (Evidence::Assumed, "Sloshbox");

/// By side.
pub const PLACES: [&str; 4] = ["the tile below", "the left", "the right", "the tile above"];

/// The side of `tile` on which the act's other tile lies. None for a diagonal, or for no tile.
pub fn side_of(grid: &Grid, act: &Act, tile: usize) -> Option<Side> {
    grid.side_towards(tile, if act.from == Some(tile) { act.to } else { act.from }?)
}

/// Leaves out what goes without saying: a tile or neighbour with nothing to offer, a floor that holds.
pub fn is_worth_telling(act: &Act, tile: usize) -> bool {
    match act.refusal {
        None if matches!(act.rule, Rule::Ledger(_)) && act.kg == 0.0 => false,
        None if matches!(act.rule, Rule::Heat { heat: 0.0, .. }) => false,
        Some(_) if act.rule == Rule::Ledger(Cause::GivenOff) => act.from == Some(tile),
        Some(_) if matches!(act.rule, Rule::Flow(offer) if offer.had == 0.0) => false,
        Some(Refusal::NoLead | Refusal::Blocked(_)) if act.from != Some(tile) => false,
        Some(Refusal::Blocked(solid)) if solid.is_solid() => {
            act.to.is_some_and(|to| to.abs_diff(tile) == 1)
        }
        _ => true,
    }
}

pub fn reason(traced: &TracedTick, act: &Act, tile: usize) -> Reason {
    let phase = match act.phase {
        Phase::Conduction | Phase::ChangesOfState => "Changes of state",
        Phase::GasSpreads => "Gas spreads",
        Phase::GasShoves => "Gas shoves",
        Phase::LiquidFlows => "Liquid flows",
        Phase::LiquidShoves => "Liquid shoves",
        Phase::Buildings => "Buildings and droplets",
        Phase::Settling => "Settling",
        Phase::Machines => "Machines",
    };
    let of_heat = traced.state.has_heat().then(|| heat::words::of_act(traced, act, tile)).flatten();
    let (what, why, (evidence, source)) = of_heat.unwrap_or_else(|| {
        let (why, source) = why(traced, act);
        (what(traced, act, tile), why, source)
    });
    Reason { phase, what, why, clamp: clamp(traced.state, act), evidence, source }
}

fn what(traced: &TracedTick, act: &Act, tile: usize) -> String {
    let grid = &traced.state.grid;
    let gives = act.from == Some(tile);
    let mut amount = if act.refusal.is_some() {
        "nothing".to_owned()
    } else {
        mass::show(act.kg, traced.precision)
    };
    let is_obvious = [grid, &traced.next.grid]
        .iter()
        .all(|grid| grid.element(tile) == act.element || grid.kg(tile) == 0.0);
    if !is_obvious && act.refusal.is_none() {
        amount = format!("{amount} of {}", act.element.name());
    }
    if traced.state.has_heat() && !gives && act.refusal.is_none() {
        amount = format!("{amount} at {}", traced.state.scale().show(act.kelvin, traced.precision));
    }
    let place = match (side_of(grid, act, tile), if gives { act.to } else { act.from }) {
        (Some(side), _) => PLACES[side as usize].to_owned(),
        (None, other) => format!("tile {}", grid.spot(other.unwrap_or(tile)).label(grid.area)),
    };
    match (act.rule, gives) {
        (Rule::Strain { .. }, _) => {
            let strain = (100.0 * traced.state.grid.kg(act.from.unwrap_or(tile)) / act.kg) as u32;
            let subject = if gives { "Presses on the wall at" } else { "Is pressed from" };
            format!("{subject} {place}: {strain} % of its limit")
        }
        (Rule::Bead, true) => format!("Falls whole, as a bead of {amount}"),
        (Rule::Droplet | Rule::Collapse, _) if act.refusal.is_some() => {
            "Stays where it is".to_owned()
        }
        (Rule::Droplet, _) => format!("A droplet of {amount} falls from here"),
        (Rule::Collapse, _) => format!("Falls whole, all {amount}"),
        (Rule::Landing, _) if act.element.is_solid() => format!("Is filled by {amount} from above"),
        (Rule::Ledger(Cause::GivenOff), true) if act.refusal.is_some() => {
            format!("Gives nothing off to {place}")
        }
        (Rule::Landing, _) => format!("A droplet of {amount} lands"),
        (Rule::Ledger(Cause::Spilled), _) => format!("Spills {amount}"),
        (Rule::Machine(name), true) if !IS_FLOW_ONLY => format!("Gives {amount} to the {name}"),
        (Rule::Machine(name), false) if !IS_FLOW_ONLY => format!("Gets {amount} from the {name}"),
        (Rule::Ledger(_) | Rule::Piped, true) => format!("Loses {amount}"),
        (Rule::Ledger(_) | Rule::Piped, false) => format!("Gains {amount}"),
        (_, true) => format!("Gives {amount} to {place}"),
        (_, false) => format!("Gets {amount} from {place}"),
    }
}

fn why(traced: &TracedTick, act: &Act) -> (String, Source) {
    let (said, source) = match (act.rule, act.refusal) {
        (Rule::Flow(offer), _) => {
            let source = if flow_words::is_in_the_post(traced, act) { POST } else { VANILLA };
            return (flow_words::liquid(traced, act, offer), source);
        }
        (Rule::GasSpread(offer), refusal) => {
            let source = if refusal == Some(Refusal::Corner) { OURS } else { VANILLA };
            return (flow_words::gas(traced, act, offer), source);
        }
        (Rule::Shove(offer), _) => return (flow_words::shove(act, offer), VANILLA),
        (Rule::Strain { thickness }, refusal) => {
            let outcome = match refusal {
                None => " It is damaged.",
                Some(Refusal::Spared) => {
                    " In the game it would be damaged; here, damage is switched off."
                }
                _ => "",
            };
            let limit = mass::show(act.kg, traced.precision);
            return (
                format!(
                    "This wall, {thickness} thick, holds up to {limit} of {}.{outcome}",
                    act.element.name()
                ),
                PLAYERS,
            );
        }
        (Rule::Ledger(Cause::GivenOff), refusal) => {
            let said = match refusal {
                Some(Refusal::Overpressure) => {
                    format!("That tile already holds {FULL_OF_GAS} kg or more.")
                }
                Some(Refusal::Trapped(gas)) => {
                    format!("The {} there has nowhere to go.", gas.name())
                }
                Some(_) => {
                    "It may give something off in any tick, but the draw went against it.".into()
                }
                None => why_given_off(act),
            };
            return (said, VANILLA);
        }
        (_, Some(Refusal::Waits(ticks))) => {
            let wait = count(ticks.into(), "more tick");
            return (format!("Nothing holds it up, and it falls in {wait}."), VANILLA);
        }
        (_, Some(Refusal::Unseen)) => (
            "It would leave as a droplet, but none forms in a tile that the player has not seen.",
            SAVES,
        ),
        (_, Some(Refusal::OutOfRange)) => ("No droplet forms over 3 K outside its range.", VANILLA),
        (Rule::Convection, _) => (
            "With odds 0.01 a tick, a gas trades places with a hotter tile of its kind below.",
            VANILLA,
        ),
        // `heat::words` tells of these.
        (Rule::Debris | Rule::ByProduct | Rule::Heat { .. }, _) => ("", OURS),
        (Rule::Drift, _) if traced.state.has_heat() => (
            "One gas tile in ten tries to drift, sideways or down through a lighter gas, and never into a hotter tile.",
            VANILLA,
        ),
        (Rule::Collapse, _) => (
            "After 3 to 6 ticks without support, it leaves the grid and falls. Its speed, a tile a tick, is assumed.",
            VANILLA,
        ),
        (Rule::Droplet, _) if matches!(act.phase, Phase::Buildings | Phase::Machines) => (
            "A vent's liquid leaves as a droplet, unless a floor or a mesh tile is just below.",
            PLAYERS,
        ),
        (_, Some(Refusal::Overpressure)) => {
            return (
                format!("The vent stops while its tile holds {} kg or more.", act.kg),
                PLAYERS,
            );
        }
        (_, Some(Refusal::NoOutlet)) => {
            ("The pump waits: its line has no outlet, or only overpressured ones.", OURS)
        }
        (Rule::Bead, _) => {
            ("With gas or vacuum below, liquid trades places with it, a tile a tick.", VANILLA)
        }
        (Rule::Droplet, _) => (
            "Past an edge, liquid leaves the grid and falls through gas. Its speed, a tile a tick, is assumed.",
            VANILLA,
        ),
        (Rule::Landing, _) => ("It joins its own kind, or pushes out what is there.", PLAYERS),
        (Rule::PushedOut, _) => (
            "Something is moving in, and what was there is pushed out, to vacuum or its own kind.",
            VANILLA,
        ),
        (Rule::MakesWay, _) => ("The two tiles trade places.", VANILLA),
        (Rule::Sink, Some(_)) => (
            "It is heavier by molar mass and sinks with odds 0.7 a tick, but not this time.",
            VANILLA,
        ),
        (Rule::Sink, None) => (
            "The heavier by molar mass sinks: with odds 0.7 a tick for liquid, 0.01 for gas.",
            VANILLA,
        ),
        (Rule::Drift, _) => (
            "About 7.5 % of gas tiles drift in a tick, sideways or down through a lighter gas.",
            VANILLA,
        ),
        (Rule::Overfull, Some(_)) => {
            ("It is over 1.5 times MaxMass, but the liquid above has nowhere to go.", VANILLA)
        }
        (Rule::Overfull, None) => (
            "Over 1.5 times MaxMass, a tile pushes out the liquid above, even its own kind, and then moves 1/2.01 of itself up.",
            SAVES,
        ),
        (Rule::Leak, _) => {
            ("A damaged wall leaks 1 kg in every 20 ticks, though not into a pool.", SAVES)
        }
        (Rule::Machine(_), _) if IS_FLOW_ONLY => ("", OURS),
        (Rule::Machine(_), _) => ("Pick the building to read its rule.", PLAYERS),
        (Rule::Piped, _) => {
            ("A pump sends a packet to the outlet on its line once a second, with no delay.", OURS)
        }
        (Rule::Ledger(Cause::LostToSpace), _) if is_in_a_drain(traced, act) => {
            ("A drain takes all fluid at once. The ledger counts it as lost to space.", OURS)
        }
        (Rule::Ledger(cause), _) => ledger_entry(cause),
    };
    (said.to_owned(), source)
}

fn is_in_a_drain(traced: &TracedTick, act: &Act) -> bool {
    act.from.is_some_and(|tile| traced.state.grid.fixtures[tile] == Fixture::Drain)
}

fn why_given_off(act: &Act) -> String {
    match act.element.facts().solid.emission {
        _ if act.from.is_none() => "A neighbour has given it off.".into(),
        Some(emission) => format!(
            "It loses a portion to each free side, and {} % of that arrives as {}.",
            (100.0 * emission.efficiency) as u32,
            emission.product.name()
        ),
        None => "Polluted water gives off 0.1 % of its mass upward, with odds 0.01 a tick.".into(),
    }
}

fn ledger_entry(cause: Cause) -> (&'static str, Source) {
    match cause {
        Cause::Dripped => ("The drip adds a packet once a second, after the flow.", OURS),
        Cause::Vented => ("The vent adds a packet once a second.", PLAYERS),
        Cause::Poured => ("It comes out of a bottle.", PLAYERS),
        Cause::Spilled => ("A hole has no floor. The ledger counts what falls.", OURS),
        Cause::LostToSpace => {
            ("Space takes up to 20 kg of liquid, or 20 g of gas, in a tick.", SAVES)
        }
        Cause::Pumped => ("The pump takes a packet once a second.", PLAYERS),
        Cause::Vanished => {
            ("Liquid under 10 g vanishes, and so does gas under 1 g beside 1 kg of gas.", VANILLA)
        }
        Cause::Cancelled => (
            "Neither the newcomer nor what was there had anywhere to go, so equal masses cancel.",
            VANILLA,
        ),
        Cause::Crushed => ("A door closed or a solid fell on it, and it had nowhere to go.", OURS),
        Cause::GivenOff => ("It turns to gas.", VANILLA),
        Cause::Broken => ("After 1,200 ticks of damage, the tile breaks.", SAVES),
        Cause::Flaked => ("It has boiled off a neighbour.", OURS),
        _ if IS_FLOW_ONLY => ("", OURS),
        Cause::Erupted => ("A geyser erupts into it.", VANILLA),
        Cause::MadeByMachines => ("A machine has made it.", PLAYERS),
        Cause::Doors => ("An airlock's tiles are of its material while it is shut.", PLAYERS),
        _ => ("An edit.", OURS),
    }
}
