//! What an edit does to one tile.

use crate::books::Cause;
use crate::building::{Building, Door, Fixture, Machine};
use crate::token::{self, Token};
use crate::world::Oni;
use sloshbox_elements::Element;
use sloshbox_kit::{Result, refuse};

const MOST_MACHINES: usize = 4096;

/// Whether an edit changes the start, or a scene that is under way. The tick cannot tell, since in
/// a comparison ONI is still at tick 0 when the other methods have begun.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Start,
    Running,
}

/// All that one tile holds.
#[derive(Clone, Copy)]
pub struct Contents {
    pub element: Element,
    pub kg: f32,
    pub building: Option<Building>,
}

impl Contents {
    pub const EMPTY: Self = Self { element: Element::VACUUM, kg: 0.0, building: None };

    pub fn of(world: &Oni, tile: usize) -> Self {
        let (element, kg) = world.grid.contents(tile);
        Self { element, kg, building: world.building(tile) }
    }

    fn has_machine(self) -> bool {
        matches!(self.building, Some(Building::Machine(_)))
    }
}

/// What the token sets wins over what the tile had. `None` if the token has no effect there.
pub fn painted_over(old: Contents, token: Token, tick: u32, stage: Stage) -> Option<Contents> {
    let (mut element, mut kg) = token.matter.unwrap_or((old.element, old.kg));
    let mut building = token.building.unwrap_or(old.building);
    if element == Element::CLOSED_DOOR {
        element = Element::VACUUM;
    }
    if building.is_some_and(|building| token::misfit(element, building).is_some()) {
        match token.matter {
            Some(_) => building = None,
            None if building == Some(Building::Fixture(Fixture::Natural)) => return None,
            None => (element, kg) = (Element::VACUUM, 0.0),
        }
    }
    if let Some(Building::Machine(Machine::Door(door))) = &mut building {
        if let Door::ByHand { closes } = *door {
            let old_door = match old.building {
                Some(Building::Machine(Machine::Door(door))) => door,
                _ => Door::Open,
            };
            *door = old_door.swung(closes, tick);
        }
        // A door that is closed on something pushes it out in the next tick; one drawn at the
        // start simply takes its place.
        let takes_its_place = stage == Stage::Start && token.matter.is_none();
        if door.is_closed_at(tick) && (element == Element::VACUUM || takes_its_place) {
            (element, kg) = (Element::CLOSED_DOOR, 0.0);
        }
    }
    Some(Contents { element, kg, building })
}

/// The number of machines once a tile has changed, if that is within the limit.
pub fn machines_after(machines: usize, old: Contents, new: Contents) -> Result<usize> {
    let machines = machines + usize::from(new.has_machine()) - usize::from(old.has_machine());
    if machines > MOST_MACHINES {
        refuse!(PastLimit: "a scene can hold at most {MOST_MACHINES} machines");
    }
    Ok(machines)
}

/// Tells the ledger what a tile is about to lose and gain.
pub fn book(world: &mut Oni, tile: usize, new: Contents) {
    let (old_element, old_kg) = world.grid.contents(tile);
    let kept = f64::from(if new.element == old_element { new.kg.min(old_kg) } else { 0.0 });
    world.books.record(old_element, Cause::Erased, kept - f64::from(old_kg));
    world.books.record(new.element, Cause::Painted, f64::from(new.kg) - kept);
}

/// Replaces all of a tile. Its damage goes with the old wall.
pub fn put(world: &mut Oni, tile: usize, Contents { element, kg, building }: Contents) {
    if let Ok(slot) = world.damage_slot(tile) {
        world.damage.remove(slot);
    }
    world.grid.set(tile, element, kg);
    world.peak_kg = world.peak_kg.max(kg);
    let slot = world.machine_slot(tile);
    if let Ok(slot) = slot {
        world.machines.remove(slot);
    }
    let fixture = match building {
        None => Fixture::None,
        Some(Building::Fixture(fixture)) => fixture,
        Some(Building::Machine(machine)) => {
            world.machines.insert(slot.unwrap_or_else(|free| free), (tile, machine));
            Fixture::None
        }
    };
    world.grid.set_fixture(tile, fixture);
}
