//! Random draws. Each depends only on the seed, the tick and the tile's position, so skipping a
//! tile or drawing sixteen at once changes nothing.

use crate::sim::Oni;
use sloshbox_kit::map::WIDEST;

pub use sloshbox_kit::chance::{MULTIPLIERS, mix, threshold};

pub fn salt(world: &Oni) -> u32 {
    sloshbox_kit::chance::salt(world.settings.seed, world.tick)
}

/// What to add to a tile of row `y`, which starts at tile `first`, to get its key.
#[inline(always)]
pub fn row_base(salt: u32, y: i32, first: usize) -> u32 {
    salt.wrapping_add((y * WIDEST) as u32).wrapping_sub(first as u32)
}

/// 32 random bits for a tile of the row being swept.
#[inline(always)]
pub fn draw(world: &Oni, tile: usize) -> u32 {
    mix(world.scratch.draw_base.wrapping_add(tile as u32))
}
