//! Liquid over its MaxMass strains the walls beside it.

use super::{least, push_out};
use crate::sim::Oni;
use crate::sim::trace::{Act, Refusal, Rule};
use crate::state::{Damage, Fixture, Matter, Side, State};

/// How much stronger a built tile is than its material. The 1 for natural rock is assumed.
const BUILT: f32 = 1.5;
/// A tile breaks after this many ticks of damage (assumed).
pub const TICKS_TO_BREAK: u32 = 50;
/// What a damaged wall lets through in a tick, in kg.
const LEAK: f32 = 1.0;

/// A wall that could break: one or two tiles of a material.
pub struct Wall {
    pub thickness: u8,
    /// The tile on its far side.
    behind: usize,
    /// The liquid damages it with more than this many kg.
    pub holds: f32,
}

/// The wall on one side of a tile of liquid.
pub fn beside(world: &State, tile: usize, side: Side) -> Option<Wall> {
    let grid = &world.grid;
    let mut thickness = 0;
    let mut resistance = 1.0;
    let mut behind = grid.next(tile, side);
    while grid.element(behind).is_material() && thickness < 2 {
        let build = if grid.fixtures[behind] == Fixture::Natural { 1.0 } else { BUILT };
        resistance += grid.element(behind).facts().strength * build;
        thickness += 1;
        behind = grid.next(behind, side);
    }
    let backing = grid.matter(behind);
    if thickness == 0 || backing.element.is_solid() {
        return None;
    }
    if backing.element.is_liquid() {
        resistance += backing.kg / world.settings.of(backing.element).max_mass;
    }
    Some(Wall {
        thickness,
        behind,
        holds: resistance * world.settings.of(grid.element(tile)).max_mass,
    })
}

/// Tests the four walls until one is damaged. Says whether one was.
pub fn press(world: &mut Oni, tile: usize) -> bool {
    if !world.settings.damage && world.scratch.recorder.is_none() {
        return false;
    }
    let Matter { element, kg } = world.grid.matter(tile);
    for side in Side::ALL {
        let Some(wall) = beside(world, tile, side) else { continue };
        let refusal = if kg <= wall.holds {
            Some(Refusal::Holds)
        } else {
            (!world.settings.damage).then_some(Refusal::Spared)
        };
        let rule = Rule::Strain { thickness: wall.thickness };
        let face = world.grid.next(tile, side);
        world.report(|| Act::between(rule, tile, face, element, wall.holds).refused(refusal));
        if refusal.is_none() {
            leak(world, tile, wall.behind);
            damage(world, face);
            if wall.thickness == 2 {
                damage(world, world.grid.next(face, side));
            }
            world.wake(tile);
            return true;
        }
    }
    false
}

fn leak(world: &mut Oni, tile: usize, behind: usize) {
    let Matter { element, kg } = world.grid.matter(tile);
    let is_cleared = !world.grid.bars_liquid(behind)
        && world.grid.element(behind).is_gas()
        && push_out::gas(world, behind);
    if is_cleared || world.grid.has_room_for(element, behind) {
        world.transfer(Rule::Leak, tile, behind, least(LEAK, kg / 2.0));
    }
}

fn damage(world: &mut Oni, tile: usize) {
    let slot = world.damage_slot(tile).unwrap_or_else(|free| {
        world.damage.insert(free, Damage { tile, ticks: 0 });
        free
    });
    world.damage[slot].ticks += 1;
    if world.damage[slot].ticks == TICKS_TO_BREAK {
        world.damage.remove(slot);
        world.grid.set_fixture(tile, Fixture::None);
        world.put(tile, Matter::VACUUM);
    }
}
