//! Sand, snow and the like fall after a few ticks with nothing under them.

use super::chance::draw;
use super::{least, push_out};
use crate::sim::Oni;
use crate::sim::trace::{Act, Refusal, Rule};
use crate::state::{Cause, Fixture, Loose, Matter, Unsupported};

/// The wait is this many ticks, and up to three more.
const SHORTEST_WAIT: u32 = 3;

/// Says whether the solid has left its tile.
pub fn turn(world: &mut Oni, tile: usize) -> bool {
    let slot = world.unsupported_slot(tile);
    if world.grid.bars_solids(tile - world.grid.stride) {
        if let Ok(slot) = slot {
            world.unsupported.remove(slot);
        }
        return false;
    }
    let slot = slot.unwrap_or_else(|free| {
        let ticks_left = SHORTEST_WAIT + draw(world, tile) % 4;
        world.unsupported.insert(free, Unsupported { tile, ticks_left });
        free
    });
    world.wake(tile);
    world.unsupported[slot].ticks_left -= 1;
    let ticks_left = world.unsupported[slot].ticks_left;
    let matter = world.grid.matter(tile);
    let waits = (ticks_left > 0).then_some(Refusal::Waits(ticks_left as u8));
    world.report(|| {
        Act::out_of_tile(Rule::Collapse, tile, matter.element, matter.kg).refused(waits)
    });
    if ticks_left == 0 {
        world.empty(tile);
        world.droplets.push(Loose { tile, matter });
    }
    ticks_left == 0
}

/// It tops up its own kind below. The rest takes the first tile upward that is not solid.
pub fn land(world: &mut Oni, mut tile: usize, mut matter: Matter) {
    let element = matter.element;
    if world.grid.fixtures[tile].has_no_floor() {
        return world.record_loss(tile, Cause::Spilled, matter);
    }
    let arrive = move |world: &mut Oni, tile, kg| {
        world.report(|| Act::into_tile(Rule::Landing, tile, element, kg).at(matter.kelvin));
        world.add(tile, matter.with_kg(kg));
        world.note_arrival(tile, matter);
    };
    let stride = world.grid.stride;
    for heap in [tile - stride, tile] {
        let kg = least(matter.kg, element.facts().solid.max_mass - world.grid.kg(heap));
        if world.grid.element(heap) == element && kg > 0.0 {
            arrive(world, heap, kg);
            matter.kg -= kg;
        }
    }
    if matter.kg == 0.0 {
        return;
    }
    while world.grid.bars_solids(tile) {
        if world.grid.spot(tile).y + 1 == world.grid.area.height {
            return world.record_loss(tile, Cause::Crushed, matter);
        }
        tile += stride;
    }
    push_out::or_crush(world, tile);
    arrive(world, tile, matter.kg);
    let has_nothing_built = world.building(tile).is_none();
    if has_nothing_built {
        world.grid.set_fixture(tile, Fixture::Natural);
    }
}
