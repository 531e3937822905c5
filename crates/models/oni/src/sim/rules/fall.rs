//! Above gas or vacuum a liquid does not pour: it falls whole, as a bead or as a droplet.

use crate::sim::Oni;
use crate::sim::trace::{Act, Rule};
use crate::state::{Droplet, Matter};

#[inline(always)]
fn liquid_can_fall_into(world: &Oni, tile: usize) -> bool {
    world.grid.element(tile).is_open() && !world.grid.bars_liquid(tile)
}

/// Lets a tile fall if nothing holds it up. Says whether it did.
#[inline(always)]
pub fn as_a_whole(world: &mut Oni, tile: usize) -> bool {
    let below = tile - world.grid.stride;
    // Liquid that left the tile below in this very sweep still counts: that keeps a waterfall whole.
    let falls = world.scratch.before.element(below).is_open() && liquid_can_fall_into(world, below);
    if falls {
        as_a_bead_or_droplet(world, tile, below);
    }
    falls
}

fn as_a_bead_or_droplet(world: &mut Oni, tile: usize, below: usize) {
    let is_open = |tile| world.grid.element(tile).is_open();
    // A lip is the edge of a floor, with room above it, just beside the tile.
    let has_a_lip =
        (is_open(tile - 1) && !is_open(below - 1)) || (is_open(tile + 1) && !is_open(below + 1));
    if has_a_lip {
        let matter = world.grid.matter(tile);
        world.put(tile, Matter::VACUUM);
        as_a_droplet(world, tile, matter);
    } else {
        world.swap(Rule::Bead, tile, below);
    }
}

/// Whether a sideways gift leaves solid ground for a tile with nothing under it.
#[inline(always)]
pub fn is_over_an_edge(world: &Oni, from: usize, to: usize) -> bool {
    world.grid.element(from - world.grid.stride).is_solid()
        && liquid_can_fall_into(world, to - world.grid.stride)
}

/// Puts in the air a mass that the caller has taken out of the grid.
pub fn as_a_droplet(world: &mut Oni, tile: usize, matter: Matter) {
    world.report(|| Act::out_of_tile(Rule::Droplet, tile, matter.element, matter.kg));
    world.has_spilled = true;
    world.droplets.push(Droplet { tile, matter });
}
