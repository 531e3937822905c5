//! Moving and mirroring buildings, with the tiles under them.

use super::site::{Overlap, Site};
use crate::io::edit::{When, change_tiles};
use crate::state::State;
use crate::state::build::Placed;
use sloshbox_kit::{Area, Edit, Relocation, Result, Spot, refuse};

/// Any building that the area touches goes along whole.
pub fn relocate(state: &mut State, edit: &Edit, when: When) -> Result<()> {
    let Some(relocation) = Relocation::of(edit, state.grid.area) else { return Ok(()) };
    let is_carried = |it: &Placed| it.footprint().overlap(relocation.from).is_some();
    let is_covered =
        |it: &&Placed| !is_carried(it) && it.solid_spots().any(|spot| relocation.to.contains(spot));
    if let Some(covered) = state.placed().iter().find(is_covered) {
        refuse!("the {} is in the way", covered.name_and_origin());
    }
    let places: Vec<_> =
        (0..state.placed().len()).filter(|&it| is_carried(&state.placed()[it])).collect();
    let mut site = Site::new(state, when);
    let mut carried: Vec<_> = places.into_iter().map(|index| site.lift(index)).collect();
    for building in &mut carried {
        if !building.solid_spots().all(|spot| relocation.from.contains(spot)) {
            site.clear_solid_cells(building)?;
        }
    }
    change_tiles(site.state, edit, &[], when)?;
    for building in carried {
        let mut moved = relocated(building, &relocation);
        if let Some(machine) = &mut moved.machine {
            machine.restart_meters(site.state.tick);
        }
        site.set_down(moved, Overlap::RefusedUnlessIdle)?;
    }
    site.finish();
    Ok(())
}

/// The game cannot flip every building, so a mirrored one takes the orientation that keeps the
/// most of its ports and solid cells where the mirror puts them.
fn relocated(old: Placed, relocation: &Relocation) -> Placed {
    let Area { x, y, width, height } = old.footprint();
    let corners = [Spot::new(x, y), Spot::new(x + width - 1, y + height - 1)];
    let wanted = Area::around(&corners.map(|spot| relocation.image_of(spot)));
    let in_orientation = |&orientation: &u8| {
        let mut new = Placed { orientation, ..old.clone() };
        let footprint = new.footprint();
        new.origin = new.origin.offset(wanted.x - footprint.x, wanted.y - footprint.y);
        (new.footprint() == wanted).then_some(new)
    };
    let fit = |new: &Placed| {
        let offsets =
            old.def.ports.iter().map(|port| port.offset).chain(old.def.solid.iter().copied());
        let kept = offsets.filter(|&it| new.spot(it) == relocation.image_of(old.spot(it)));
        (kept.count(), new.orientation == old.orientation)
    };
    let mut new = old
        .def
        .orientations
        .iter()
        .filter_map(in_orientation)
        .max_by_key(fit)
        .unwrap_or(old.clone());
    for (axis, _) in relocation.flips.iter().enumerate().filter(|(_, is_flipped)| **is_flipped) {
        let pair = new.connections >> (2 * axis) & 0b11;
        if pair == 0b01 || pair == 0b10 {
            new.connections ^= 0b11 << (2 * axis);
        }
    }
    new
}
