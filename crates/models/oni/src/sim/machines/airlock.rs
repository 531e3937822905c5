//! An airlock changes only at the end of its travel, and finishes one move before the next.

use super::Turn;
use super::timing::ticks_in;
use crate::sim::rules::push_out;
use crate::sim::trace::{Act, Rule};
use crate::state::Cause;
use crate::state::build::Status;
use sloshbox_kit::Spot;

pub fn travel(turn: &mut Turn) {
    let is_to_shut = !turn.signal().unwrap_or(turn.machine.settings.is_open);
    let machine = &mut *turn.machine;
    if machine.count == 0 {
        if is_to_shut == machine.is_shut {
            machine.status = Status::AtRest;
            return;
        }
        let settings = machine.settings;
        machine.count =
            ticks_in(if is_to_shut { settings.closes_in } else { settings.opens_in }).max(1);
    }
    turn.world.mark_active();
    machine.status = Status::Working;
    machine.count -= 1;
    if machine.count == 0 {
        machine.is_shut = !machine.is_shut;
        if machine.is_shut { shut(turn) } else { open(turn) }
    }
}

/// The origin first.
fn tiles(turn: &Turn) -> Vec<usize> {
    let others = turn.def.solid.iter().filter(|&&offset| offset != Spot::new(0, 0));
    [Spot::new(0, 0)].iter().chain(others).map(|offset| turn.tile(offset.x, offset.y)).collect()
}

fn shut(turn: &mut Turn) {
    let matter = turn.building().solid_matter();
    for tile in tiles(turn) {
        let world = &mut *turn.world;
        push_out::or_crush(world, tile);
        world.record_gain(tile, Cause::Doors, matter);
        world.report(|| {
            Act::into_tile(Rule::Ledger(Cause::Doors), tile, matter.element, matter.kg)
                .at(matter.kelvin)
        });
        world.put(tile, matter);
        world.set_building(tile, Some(turn.def.solid_fixture()));
        world.note_arrival(tile, matter);
    }
}

/// While it is open it keeps the mean temperature of its tiles, and trades no heat (assumed).
fn open(turn: &mut Turn) {
    let mut tiles = tiles(turn);
    // One that has melted is gone already.
    tiles.retain(|&tile| turn.world.grid.element(tile).is_solid());
    if turn.world.has_heat() && !tiles.is_empty() {
        let sum: f32 = tiles.iter().map(|&tile| turn.world.grid.live.kelvin(tile)).sum();
        *turn.kelvin_mut() = sum / tiles.len() as f32;
    }
    for tile in tiles {
        turn.world.discard(tile, Cause::Doors);
    }
}
