//! What an edit does to one tile.

use super::When;
use crate::io::token::{self, Token};
use crate::state::{Backdrop, Building, Cause, Door, Machine, Matter, State};
use sloshbox_elements::Element;
use sloshbox_kit::{Result, refuse};

const MOST_MACHINES: usize = 4096;

/// All that one tile holds.
#[derive(Clone, Copy)]
pub struct Contents {
    pub matter: Matter,
    /// In K, if one was given.
    pub kelvin: Option<f32>,
    pub building: Option<Building>,
    pub backdrop: Backdrop,
}

impl Contents {
    pub const EMPTY: Self =
        Self { matter: Matter::VACUUM, kelvin: None, building: None, backdrop: Backdrop(0) };

    pub fn of(state: &State, tile: usize) -> Self {
        Self {
            matter: state.grid.matter(tile),
            kelvin: state.given_kelvin(tile),
            building: state.building(tile),
            backdrop: state.grid.backdrops[tile],
        }
    }

    fn has_machine(self) -> bool {
        matches!(self.building, Some(Building::Machine(_)))
    }
}

/// What the token sets wins over what the tile had. `None` if the token has no effect there.
pub fn painted_over(old: Contents, token: Token, tick: u32, when: When) -> Option<Contents> {
    let is_space = if token.building.is_some() { token.is_space } else { old.backdrop.is_space() };
    let backdrop = Backdrop::new(is_space, token.is_unseen.unwrap_or(old.backdrop.is_unseen()));
    let mut matter = token.matter.unwrap_or(old.matter);
    let mut building = token.building.unwrap_or(old.building);
    if matter.element == Element::CLOSED_DOOR {
        matter = Matter::VACUUM;
    }
    let has_conflict = building.is_some_and(|it| token::conflict(matter.element, it).is_some());
    match (token.matter, token.building) {
        (None, None) => return Some(Contents { backdrop, ..old }),
        (Some(_), None) if has_conflict => building = None,
        (None, Some(Some(Building::Fixture(kind)))) if kind.is_of_a_solid() => {
            if has_conflict {
                return None;
            }
            if matter == token::usual_solid(matter.element, old.building) {
                matter = token::usual_solid(matter.element, building);
            }
        }
        (None, Some(_)) if has_conflict || matter.element.is_solid() => matter = Matter::VACUUM,
        _ => {}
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
            matter = Matter::CLOSED_DOOR;
        }
    }
    let kelvin = if token.matter.is_some() {
        token.kelvin
    } else {
        old.kelvin.filter(|_| matter == old.matter)
    };
    Some(Contents { matter, kelvin, building, backdrop })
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
pub fn put(
    state: &mut State,
    tile: usize,
    Contents { matter, kelvin, building, backdrop }: Contents,
) {
    state.forget_solid(tile);
    state.grid.live.set(tile, matter);
    state.set_kelvin(tile, kelvin);
    if matter.element.is_fluid() {
        state.peak_kg = state.peak_kg.max(matter.kg);
    }
    state.set_building(tile, building);
    state.grid.set_backdrop(tile, backdrop);
}
