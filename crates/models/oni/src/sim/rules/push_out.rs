//! Clearing a tile for something that is coming in. What can fail says whether the tile is empty.

use crate::sim::Oni;
use crate::sim::trace::Rule;
use crate::state::Side::{self, Down, Left, Right, Up};
use crate::state::{Cause, Matter};
use sloshbox_elements::Element;

/// A liquid under this many kg cannot be pushed out.
const LEAST_PUSHED: f32 = 0.01;

/// Gas joins the first neighbour that is vacuum or its own kind. Gas with nowhere to go is what
/// holds liquid back.
pub fn gas(world: &mut Oni, tile: usize) -> bool {
    let grid = &world.grid;
    let gas = grid.element(tile);
    // The order in which the sides are tried turns with the tick.
    let rotation = world.tick as usize;
    let beside = (0..4).map(|n| grid.next(tile, [Up, Left, Right, Down][(rotation + n) % 4]));
    let above = tile + grid.stride;
    let diagonals =
        (0..2).map(|n| grid.next(tile, [Left, Right][(rotation + n) % 2])).filter_map(|side| {
            let is_walled_off = grid.element(side).is_solid() && grid.element(above).is_solid();
            Some(side + grid.stride)
                .filter(|&diagonal| grid.element(diagonal) == gas && !is_walled_off)
        });
    let way_out = beside.filter(|&next| grid.has_room_for(gas, next)).chain(diagonals).next();
    if let Some(to) = way_out {
        world.transfer_all(Rule::PushedOut, tile, to);
    }
    way_out.is_some()
}

/// Liquid splits evenly among the neighbours that are vacuum or its own kind, if need be after
/// clearing one of gas.
pub fn liquid(world: &mut Oni, tile: usize) -> bool {
    const SIDES: [Side; 4] = [Right, Left, Up, Down];
    let Matter { element, kg, .. } = world.grid.matter(tile);
    if kg < LEAST_PUSHED {
        return false;
    }
    let beside = SIDES.map(|side| world.grid.next(tile, side));
    let count_takers =
        |world: &Oni| beside.iter().filter(|&&next| world.grid.has_room_for(element, next)).count();
    if count_takers(world) == 0 {
        let rotation = world.tick as usize;
        let try_to_clear = |next: usize| {
            world.grid.element(next).is_gas() && !world.grid.bars_liquid(next) && gas(world, next)
        };
        if !(0..4).map(|n| beside[(rotation + n) % 4]).any(try_to_clear) {
            return false;
        }
    }
    let share = kg / count_takers(world) as f32;
    for next in beside {
        if world.grid.has_room_for(element, next) {
            world.transfer(Rule::PushedOut, tile, next, share);
        }
    }
    world.put(tile, Matter::VACUUM);
    true
}

pub fn whatever_is_in(world: &mut Oni, tile: usize) -> bool {
    match world.grid.element(tile) {
        element if element.is_gas() => gas(world, tile),
        element if element.is_liquid() => liquid(world, tile),
        element => element == Element::VACUUM,
    }
}

/// For a solid that takes the tile, whether or not its contents have anywhere to go.
pub fn or_crush(world: &mut Oni, tile: usize) {
    if !whatever_is_in(world, tile) {
        world.discard(tile, Cause::Crushed);
    }
}
