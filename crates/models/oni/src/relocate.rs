//! Moving and mirroring tiles, with their buildings, damage and droplets.

use crate::books::Cause;
use crate::contents::{Contents, book, put};
use crate::world::Oni;
use sloshbox_kit::Relocation;

/// Only what is covered or pushed off the map goes through the ledger.
pub fn relocate(world: &mut Oni, relocation: &Relocation) {
    for spot in relocation.lost() {
        book(world, world.grid.tile(spot), Contents::EMPTY);
    }
    let mut carried = Vec::new();
    for spot in relocation.from.spots() {
        let tile = world.grid.tile(spot);
        if let Some(destination) = relocation.destination(spot) {
            let damage = world.damage_slot(tile).ok().map(|slot| world.damage[slot]);
            carried.push((world.grid.tile(destination), Contents::of(world, tile), damage));
        }
        put(world, tile, Contents::EMPTY);
    }
    for (tile, contents, damage) in carried {
        put(world, tile, contents);
        if let (Some((_, ticks)), Err(free)) = (damage, world.damage_slot(tile)) {
            world.damage.insert(free, (tile, ticks));
        }
    }
    let Oni { droplets, grid, books, .. } = world;
    droplets.retain_mut(|droplet| {
        let spot = grid.spot(droplet.tile);
        if relocation.from.contains(spot) {
            let Some(destination) = relocation.destination(spot) else {
                books.record(droplet.element, Cause::Erased, -f64::from(droplet.kg));
                return false;
            };
            droplet.tile = grid.tile(destination);
        }
        true
    });
}
