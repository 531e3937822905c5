//! Space takes fluid out of a tile at a steady rate.

use crate::sim::Oni;
use crate::state::Cause;

/// In kg a tick.
pub const LIQUID_LOSS: f32 = 20.0;
pub const GAS_LOSS: f32 = 0.02;

pub fn drain(world: &mut Oni, tile: usize) {
    let loss = if world.grid.element(tile).is_gas() { GAS_LOSS } else { LIQUID_LOSS };
    world.discard_up_to(tile, Cause::LostToSpace, loss);
}
