//! One tile's story for the coming tick.

use super::{Rehearsal, sentences};
use crate::building::{Building, Door, Fixture, Machine};
use crate::rules::walls::TICKS_TO_BREAK;
use crate::world::Oni;
use sloshbox_elements::Element;
use sloshbox_kit::{Area, Explanation, Precision, Spot, mass};

pub fn tile(world: &Oni, spot: Spot, precision: Precision) -> Explanation {
    let rehearsal = Rehearsal::new(world, Area::of(spot), precision);
    let tile = world.grid.tile(spot);
    let (element, building) = (world.grid.element(tile), world.building(tile));
    let contents = |world: &Oni| match world.grid.contents(tile) {
        (element, kg) if element.is_fluid() => {
            format!("{} of {}", mass::show(kg, precision), element.name())
        }
        _ => "nothing".to_owned(),
    };
    let mut before: Vec<_> = building.map(describe).into_iter().collect();
    before.push(match element {
        Element::WALL => "A wall that never breaks.".to_owned(),
        Element::CLOSED_DOOR => "It is closed.".to_owned(),
        solid if solid.is_solid() => {
            format!("Solid {}, of strength {}.", solid.name(), solid.facts().strength)
        }
        _ => format!("Has {}.", contents(world)),
    });
    if let Some((_, ticks)) = world.damage.iter().find(|damaged| damaged.0 == tile) {
        before.push(format!(
            "It is {} % broken (the rate of damage is assumed).",
            100 * ticks / TICKS_TO_BREAK
        ));
    }
    for droplet in world.droplets.iter().filter(|droplet| droplet.tile == tile) {
        before.push(format!(
            "A droplet of {} of {} is passing.",
            mass::show(droplet.kg, precision),
            droplet.element.name()
        ));
    }
    let acts = rehearsal.acts_on(tile).iter().filter(|act| sentences::is_news(act, tile));
    let stays_solid = rehearsal.next.grid.element(tile).is_solid();
    Explanation {
        before: before.join(" "),
        reasons: acts.map(|act| sentences::reason(&rehearsal, act, tile)).collect(),
        after: if stays_solid {
            String::new()
        } else {
            format!("Ends the tick with {}.", contents(&rehearsal.next))
        },
        actions: match building {
            Some(Building::Machine(Machine::Door(door))) if door.is_closed_at(world.tick) => {
                vec![("Open the door", "door:open-now")]
            }
            Some(Building::Machine(Machine::Door(_))) => vec![("Close the door", "door:close-now")],
            _ => Vec::new(),
        },
    }
}

fn describe(building: Building) -> String {
    let machine = match building {
        Building::Machine(machine) => machine,
        Building::Fixture(fixture) => {
            return match fixture {
                Fixture::None | Fixture::Natural => "A natural tile.",
                Fixture::Mesh => "A mesh tile.",
                Fixture::Airflow => "An airflow tile.",
                Fixture::Drop => "A drop.",
                Fixture::Space => "Open to space.",
            }
            .into();
        }
    };
    let source = |kind: &str, element: Element, kg: f32, unit: &str| {
        format!("A {kind} of {}, {kg} {unit}.", element.name())
    };
    match machine {
        Machine::Drip { element, kg_a_second } => source("drip", element, kg_a_second, "kg/s"),
        Machine::Vent { element, kg_a_second } => source("vent", element, kg_a_second, "kg/s"),
        Machine::Bottle { element, kg } => source("bottle", element, kg, "kg"),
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
