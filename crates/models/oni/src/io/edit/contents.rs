//! What an edit does to one tile.

use super::When;
use crate::io::token::{self, Token};
use crate::state::{Building, Cause, Door, Fixture, Machine, Matter, State};
use sloshbox_elements::Element;
use sloshbox_kit::{Result, refuse};

const MOST_MACHINES: usize = 4096;

/// All that one tile holds.
#[derive(Clone, Copy)]
pub struct Contents {
    pub matter: Matter,
    pub building: Option<Building>,
}

impl Contents {
    pub const EMPTY: Self = Self { matter: Matter::VACUUM, building: None };

    pub fn of(state: &State, tile: usize) -> Self {
        Self { matter: state.grid.matter(tile), building: state.building(tile) }
    }

    fn has_machine(self) -> bool {
        matches!(self.building, Some(Building::Machine(_)))
    }
}

/// What the token sets wins over what the tile had. `None` if the token has no effect there.
pub fn painted_over(old: Contents, token: Token, tick: u32, when: When) -> Option<Contents> {
    let mut matter = token.matter.unwrap_or(old.matter);
    let mut building = token.building.unwrap_or(old.building);
    if matter.element == Element::CLOSED_DOOR {
        matter = Matter::VACUUM;
    }
    if building.is_some_and(|building| token::conflict(matter.element, building).is_some()) {
        match token.matter {
            Some(_) => building = None,
            None if building == Some(Building::Fixture(Fixture::Natural)) => return None,
            None => matter = Matter::VACUUM,
        }
    }
    if let Some(Building::Machine(Machine::Door(door))) = &mut building {
        if let Door::ByHand { closes } = *door {
            let old_door = match old.building {
                Some(Building::Machine(Machine::Door(door))) => door,
                _ => Door::Open,
            };
            *door = old_door.set_by_hand(closes, tick);
        }
        // A door that is closed on something pushes it out in the next tick; one drawn at the
        // start simply takes its place.
        let takes_its_place = when == When::AtStart && token.matter.is_none();
        if door.is_closed_at(tick) && (matter.element == Element::VACUUM || takes_its_place) {
            matter = Matter::solid(Element::CLOSED_DOOR);
        }
    }
    Some(Contents { matter, building })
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
pub fn record_change(state: &mut State, tile: usize, new: Matter) {
    let old = state.grid.matter(tile);
    let kept = f64::from(if new.element == old.element { new.kg.min(old.kg) } else { 0.0 });
    state.ledger.record(old.element, Cause::Erased, kept - f64::from(old.kg));
    state.ledger.record(new.element, Cause::Painted, f64::from(new.kg) - kept);
}

/// Replaces all of a tile. Its damage goes with the old wall.
pub fn put(state: &mut State, tile: usize, Contents { matter, building }: Contents) {
    if let Ok(slot) = state.damage_slot(tile) {
        state.damage.remove(slot);
    }
    state.grid.live.set(tile, matter);
    state.peak_kg = state.peak_kg.max(matter.kg);
    state.set_building(tile, building);
}
