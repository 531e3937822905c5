//! The fast path. Each `block` gives sixteen tiles of a row their turns, with the same bits as
//! the readable rule: in SIMD where no tile changes its element, and otherwise by calling that
//! rule for just the tiles that might act. Property tests hold the two paths equal.
//!
//! The page's module is built for size, so the compiler neither inlines nor unrolls by itself.

pub mod flow;
mod flow_amounts;
pub mod gas_spread;
mod pool;
pub mod settle;
pub mod shove;

use super::Oni;
use crate::state::lanes::Lanes;

/// Gives the chosen tiles of a block their readable turns, from the left.
#[inline(always)]
fn take_turns(world: &mut Oni, first: usize, mut lanes: Lanes, turn: fn(&mut Oni, usize)) {
    while lanes != 0 {
        turn(world, first + lanes.trailing_zeros() as usize);
        lanes &= lanes - 1;
    }
}
