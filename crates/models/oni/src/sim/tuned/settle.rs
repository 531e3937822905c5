//! The settling sweep. In most blocks that have anything to do, that is only for gas to drift.

use super::drift::{Drifters, draws_under, stir_if_gas_can_drift};
use super::pool;
use super::unsettled::{self, lighter_than};
use crate::sim::Oni;
use crate::sim::rules::convection::LIQUID_MIXES;
use crate::sim::rules::settle::{self, GAS_SINKS_OR_DRIFTS, GAS_TRACE};
use crate::sim::trace::Phase;
use crate::state::BLOCK;
use crate::state::lanes::{ALL, Bytes, Lanes, each_quad, lanes_where, mask, masses};
use std::ops::Range;
use wide::f32x4;

pub fn row(world: &mut Oni, row: Range<usize>) {
    let has_heat = world.has_heat();
    let mut first = row.start;
    while first < row.end {
        let skipped = if has_heat { 0 } else { pool::settled_blocks(world, first) };
        if skipped > 0 {
            first += skipped * BLOCK;
            continue;
        }
        let end = row.end.min(first + Drifters::REACH);
        let mut drifters = Drifters::starting_at(first);
        while first < end {
            // Gas that drifts in may be hot enough to melt something.
            if has_heat && drifters.may_enter(first) {
                drifters.move_them(world);
            }
            match only_drifting(world, first, has_heat) {
                Some(chosen) => drifters.add(first, chosen),
                None => drifters = block(world, first, drifters),
            }
            first += BLOCK;
        }
        drifters.move_them(world);
    }
}

/// The tiles that are chosen to drift, unless the block may have more to do.
#[inline(always)]
fn only_drifting(world: &mut Oni, first: usize, has_heat: bool) -> Option<Lanes> {
    let sleep = *world.scratch.sleep.of(first);
    if !sleep.is_stirred_or_warm() {
        return Some(0);
    }
    let own = Bytes::at(world.grid.live.elements(), first);
    if sleep.may_act_in(Phase::Settling) || has_heat && own.liquid() != 0 {
        return None;
    }
    let gas = own.gas();
    if gas == 0 {
        return Some(0);
    }
    if !is_stirred_for_now(world, first) || gas_that_may_act(world, first, gas, has_heat) != 0 {
        return None;
    }
    Some(gas & draws_under(world, first, GAS_SINKS_OR_DRIFTS))
}

/// Whether stirring the block in this tick would change nothing.
#[inline(always)]
fn is_stirred_for_now(world: &Oni, first: usize) -> bool {
    world.scratch.sleep.of(first).was_just_stirred() && world.quiet_since > world.tick
}

/// The gas that may vanish, or melt something.
#[inline(always)]
fn gas_that_may_act(world: &mut Oni, first: usize, gas: Lanes, has_heat: bool) -> Lanes {
    let melting_points = &mut world.scratch.heat.melting_points;
    let hot = if has_heat { melting_points.at_risk(&world.state.grid, first, gas) } else { 0 };
    hot | gas & lighter_than(world, first, GAS_TRACE)
}

/// Settles any block, and gives the gas that has yet to drift.
#[inline(never)]
fn block(world: &mut Oni, first: usize, mut drifters: Drifters) -> Drifters {
    let own = Bytes::at(world.grid.live.elements(), first);
    let gas = own.gas();
    let liquid = own.liquid();
    // The tiles that are due a readable turn.
    let mut due = 0;
    if world.scratch.sleep.of(first).may_act_in(Phase::Settling) {
        due = unsettled::tiles(world, first, own);
    }
    if due | gas | liquid == 0 {
        return drifters;
    }
    // Whether this block's gas can drift depends on the gas that waits to.
    let is_stirred = is_stirred_for_now(world, first);
    if !is_stirred {
        drifters.move_them(world);
    }
    let has_heat = world.has_heat();
    let over_hotter =
        if has_heat { (gas | liquid) & over_hotter_of_their_kind(world, first) } else { 0 };
    let mut chosen = 0;
    if gas != 0 {
        due |= gas_that_may_act(world, first, gas, has_heat);
        chosen = gas & draws_under(world, first, GAS_SINKS_OR_DRIFTS);
        if !is_stirred {
            due |= gas & stir_if_gas_can_drift(world, first, gas, over_hotter);
        }
    }
    if due != 0 {
        drifters.move_them(world);
        take_due_turns(world, first, due | chosen | liquid & over_hotter);
        return drifters;
    }
    // Each keeps to its own state of matter, so the order of the two makes no difference.
    mix_liquid(world, first, liquid & over_hotter);
    drifters.add(first, chosen);
    // A block that is not known to be stirred is stirred only if its drift changes anything.
    if !is_stirred {
        drifters.move_them(world);
    }
    drifters
}

/// Gives these tiles their readable turns, and any later ones that those give cause to act.
#[inline(never)]
fn take_due_turns(world: &mut Oni, first: usize, mut due: Lanes) {
    while due != 0 {
        let lane = due.trailing_zeros();
        let tile = first + lane as usize;
        let was = world.grid.matter(tile);
        let next_was = world.grid.matter(tile + 1);
        let above_was = world.grid.matter(tile + world.grid.stride);
        let elements_were = Bytes::at(world.grid.live.elements(), first);
        settle::turn(world, tile);
        // A turn can give later tiles cause to act: whatever pushes something out, or a drift to
        // the right.
        let now = world.grid.matter(tile);
        let may_have_pushed = if was.element.is_liquid() {
            now.element == was.element && now.kg != was.kg
                || world.grid.matter(tile + world.grid.stride) != above_was
                || world.settings.damage
                    && elements_were.same(Bytes::at(world.grid.live.elements(), first)) != ALL
                || world.evaporates()
        } else {
            was.element.is_unstable()
                && (now != was || was.element.facts().solid.emission.is_some())
        };
        if may_have_pushed {
            due = ALL;
        } else if world.grid.matter(tile + 1) != next_was {
            due |= 2 << lane;
        }
        // Only the tiles to the right of this one are still to come.
        due &= ALL & !1 << lane;
    }
}

#[inline(always)]
fn over_hotter_of_their_kind(world: &Oni, first: usize) -> Lanes {
    let live = &world.grid.live;
    let own = Bytes::at(live.elements(), first);
    let below = first - world.grid.stride;
    let upper = masses(live.kelvins(), first);
    let lower = masses(live.kelvins(), below);
    own.same(Bytes::at(live.elements(), below))
        & lanes_where(each_quad!(|quad| lower[quad].simd_gt(upper[quad])))
}

/// Does what `rules::convection::mix_liquid` does to these tiles.
#[inline(always)]
fn mix_liquid(world: &mut Oni, first: usize, over_hotter: Lanes) {
    if over_hotter == 0 {
        return;
    }
    let stride = world.grid.stride;
    let lower = masses(world.grid.live.masses(), first - stride);
    let able = over_hotter & lanes_where(each_quad!(|quad| lower[quad].simd_gt(f32x4::ZERO)));
    if able == 0 {
        return;
    }
    let chosen = able & draws_under(world, first, LIQUID_MIXES);
    world.grid.live.average_with_below(first, stride, each_quad!(|quad| mask(chosen, quad)));
    world.warm_lanes(first, able);
    world.warm_lanes(first - stride, able);
}
