//! Finding the few tiles of a block that might shove.

use super::take_turns;
use crate::sim::Oni;
use crate::sim::rules::{gas_shove, liquid_shove};
use crate::sim::trace::Phase;
use crate::state::BLOCK;
use crate::state::lanes::{Bytes, Lanes, each_quad, lanes_where, masses};
use sloshbox_elements::Element;
use std::ops::Range;

pub fn gas_row(world: &mut Oni, row: Range<usize>) {
    let mut first = row.start;
    while first < row.end {
        if world.scratch.gas.may_meet_other_gas(first) && world.scratch.sleep.of(first).is_stirred()
        {
            gas_block(world, first);
        }
        first += BLOCK;
    }
}

pub fn liquid_row(world: &mut Oni, row: Range<usize>) {
    let mut first = row.start;
    while first < row.end {
        let sleep = world.scratch.sleep.of(first);
        if sleep.may_act_in(Phase::LiquidShoves) && sleep.is_stirred() {
            liquid_block(world, first);
        }
        first += BLOCK;
    }
}

#[inline(never)]
fn gas_block(world: &mut Oni, first: usize) {
    let before = &world.scratch.before;
    let stride = world.grid.stride;
    let own = Bytes::at(before.elements(), first);
    let gas = own.gas();
    // This and the arrays below are in the order of `Side`.
    let targets = [first - stride, first - 1, first + 1, first + stride];
    let outweighs_other_gas = |target: usize| {
        let there = Bytes::at(before.elements(), target);
        let by_other_gas = gas & there.gas() & !own.same(there);
        let had = masses(before.masses(), first);
        let other = masses(before.masses(), target);
        by_other_gas & lanes_where(each_quad!(|quad| had[quad].simd_gt(other[quad])))
    };
    let heavier = each_quad!(|side| outweighs_other_gas(targets[side]));
    let mut waiting = heavier[0] | heavier[1] | heavier[2] | heavier[3];
    while waiting != 0 {
        // One shove can make or take the room for the next, so this is asked again after each.
        let before = world.scratch.before.elements();
        let live = world.grid.live.elements();
        let can_shove = |side: usize| -> Lanes {
            let shoved = Bytes::at(before, targets[side]);
            let beyond = Bytes::at(live, 2 * targets[side] - first);
            heavier[side]
                & shoved.same(Bytes::at(live, targets[side]))
                & (beyond.same(shoved) | beyond.is(Element::VACUUM))
        };
        let able = each_quad!(|side| can_shove(side) & waiting);
        let any_able = able[0] | able[1] | able[2] | able[3];
        if any_able == 0 {
            return;
        }
        // The tile's turn skips to the first side on which it can shove. The bits are in the order
        // of the turn: down, behind, ahead, and up, which is all that is left.
        let lane = any_able.trailing_zeros();
        let behind = world.ahead().opposite() as usize;
        let ahead = world.ahead() as usize;
        let sides = able[0] >> lane & 1
            | (able[behind] >> lane & 1) << 1
            | (able[ahead] >> lane & 1) << 2
            | 1 << 3;
        gas_shove::turn_from(world, first + lane as usize, sides.trailing_zeros() as usize);
        waiting &= !1 << lane;
    }
}

#[inline(always)]
fn liquid_block(world: &mut Oni, first: usize) {
    let before = &world.scratch.before;
    let own = Bytes::at(before.elements(), first);
    let liquid = own.liquid();
    if liquid == 0 {
        return world.scratch.sleep.set_waits_on_gas(first, Phase::LiquidShoves, false);
    }
    let sides = [first - 1, first + 1, first + world.grid.stride];
    let (mut able, mut into_gas) = (0, 0);
    for target in sides {
        let there = Bytes::at(before.elements(), target);
        let by_other_liquid = liquid & there.liquid() & !own.same(there);
        if by_other_liquid != 0 {
            into_gas |= by_other_liquid & Bytes::at(before.elements(), 2 * target - first).open();
            let had = masses(before.masses(), first);
            let other = masses(before.masses(), target);
            let beyond = masses(before.masses(), 2 * target - first);
            able |= by_other_liquid
                & lanes_where(each_quad!(|quad| had[quad].simd_gt(other[quad] + beyond[quad])));
        }
    }
    world.scratch.sleep.set_waits_on_gas(first, Phase::LiquidShoves, into_gas != 0);
    take_turns(world, first, able, liquid_shove::turn);
}
