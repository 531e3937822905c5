//! Droplets fall outside the grid, through gas, a tile a tick (the speed is assumed).

use super::add;
use crate::sim::Oni;
use crate::sim::trace::Rule;
use crate::state::{Droplet, Fixture};

pub fn fall(world: &mut Oni) {
    if world.droplets.is_empty() {
        return;
    }
    world.mark_active();
    let mut droplets = std::mem::take(&mut world.droplets);
    droplets.retain_mut(|droplet| {
        let Droplet { tile, matter } = *droplet;
        let grid = &world.grid;
        let below = tile - grid.stride;
        let is_caught = !grid.element(tile).is_open()
            || matches!(grid.fixtures[tile], Fixture::Drop | Fixture::Space);
        if !is_caught && grid.element(below).is_open() && !grid.bars_liquid(below) {
            droplet.tile = below;
            return true;
        }
        let landing =
            if !is_caught && grid.element(below) == matter.element { below } else { tile };
        add::from_outside(world, Rule::Landing, landing, matter);
        false
    });
    world.droplets = droplets;
}
