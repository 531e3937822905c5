//! Finding the few tiles of a block that might act in the settling sweep.

use super::pool;
use crate::sim::Oni;
use crate::sim::rules::chance::{MULTIPLIERS, mix};
use crate::sim::rules::overfull::OVERFULL;
use crate::sim::rules::settle::{self, GAS_SINKS, GAS_SINKS_OR_DRIFTS, GAS_TRACE, LIQUID_TRACE};
use crate::state::lanes::{ALL, Bytes, Lanes, each_quad, four, four_words, lanes_where, masses};
use crate::state::{Backdrop, Fixture, State};
use sloshbox_elements::Element;
use std::hint::select_unpredictable;
use wide::u32x4;

/// Returns the number of blocks that it handled, which deep in a pool is more than one.
#[inline(always)]
pub fn block(world: &mut Oni, first: usize) -> usize {
    let skipped = pool::settled_blocks(world, first);
    if skipped == 0 {
        mixed_block(world, first);
    }
    skipped.max(1)
}

#[inline(always)]
fn mixed_block(world: &mut Oni, first: usize) {
    let own = Bytes::at(world.grid.live.elements(), first);
    let gas = own.gas();
    let liquid = own.liquid();
    let unstable = own.unstable();
    if gas | liquid | unstable == 0 {
        return;
    }
    let drains = Bytes::at(&world.grid.fixtures, first)
        .within(Fixture::Drop as u8, Fixture::Drain as u8)
        | Bytes::at(&world.grid.backdrops, first).within(Backdrop::SPACE.0, u8::MAX);
    // The tiles that are due a readable turn.
    let mut due = drains & (gas | liquid);
    if unstable != 0 {
        due |= unstable & solids_that_may_act(world, first);
    }
    if liquid != 0 {
        due |= liquid & liquids_that_may_act(world, first, own);
    }
    if gas != 0 {
        due |= gas & lighter_than(world, first, GAS_TRACE);
        let chosen = gas & chosen_by_draw(world, first);
        let may_sink = gas & wake_if_gas_can_drift(world, first, own, gas);
        if due | may_sink == 0 {
            return drift(world, first, chosen);
        }
        due |= chosen | may_sink;
    }
    while due != 0 {
        let lane = due.trailing_zeros();
        let tile = first + lane as usize;
        let was = world.grid.matter(tile);
        let next_was = world.grid.matter(tile + 1);
        let above_was = world.grid.matter(tile + world.grid.stride);
        settle::turn(world, tile);
        // A turn can give later tiles cause to act: whatever pushes something out, or a drift to
        // the right.
        let now = world.grid.matter(tile);
        let may_have_pushed = if was.element.is_liquid() {
            now.element == was.element && now.kg != was.kg
                || world.grid.matter(tile + world.grid.stride) != above_was
                || world.settings.damage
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
fn lighter_than(world: &Oni, first: usize, kg: f32) -> Lanes {
    let held = masses(world.grid.live.masses(), first);
    lanes_where(each_quad!(|quad| held[quad].simd_lt(four(kg))))
}

/// The tiles that are not buried in solids, or all if a wait may have to be ended.
#[inline(always)]
fn solids_that_may_act(world: &Oni, first: usize) -> Lanes {
    let live = world.grid.live.elements();
    let stride = world.grid.stride;
    if !world.unsupported.is_empty() {
        return ALL;
    }
    let solid = |next: usize| Bytes::at(live, next).solid();
    !(solid(first - stride) & solid(first - 1) & solid(first + 1) & solid(first + stride))
}

/// The tiles whose liquid may vanish, sink, push up, give off gas or damage a wall.
#[inline(always)]
fn liquids_that_may_act(world: &Oni, first: usize, own: Bytes) -> Lanes {
    let live = world.grid.live.elements();
    let below = Bytes::at(live, first - world.grid.stride);
    let above = Bytes::at(live, first + world.grid.stride);
    let mut due = lighter_than(world, first, LIQUID_TRACE);
    if (own.equals(below) & own.equals(above)).to_bitmask() != ALL {
        // The custom liquid's place in the table says nothing of its molar mass.
        due |= below.liquid() & (own.after(below) | below.is(Element::CUSTOM) & !own.same(below));
        due |= own.is(Element::POLLUTED_WATER) & above.open();
    }
    let mut under_liquid = own.liquid() & above.liquid();
    while under_liquid != 0 {
        let element = live[first + under_liquid.trailing_zeros() as usize];
        let lanes = under_liquid & own.is(element);
        let overfull_kg = OVERFULL * world.settings.of(element).max_mass;
        due |= lanes & !lighter_than(world, first, overfull_kg);
        under_liquid &= !lanes;
    }
    if world.settings.damage {
        for beside in [below, above, Bytes::at(live, first - 1), Bytes::at(live, first + 1)] {
            due |= beside.material();
        }
    }
    due
}

/// Does what `rules::settle::gas_turn` does to gas that is too heavy to vanish. It has no branches
/// on the draws, since the processor would guess half of them wrong. A tile that stays where it is
/// swaps with itself.
#[inline(always)]
fn drift(world: &mut Oni, first: usize, mut chosen: Lanes) {
    let draw_base = world.scratch.draw_base;
    let State { grid, settings, .. } = &mut world.state;
    let stride = grid.stride;
    let mut tiles = grid.live.swapper();
    let mut has_changed = false;
    while chosen != 0 {
        let tile = first + chosen.trailing_zeros() as usize;
        chosen &= chosen - 1;
        let draw = mix(draw_base.wrapping_add(tile as u32));
        let coin = |n: u32| draw >> n & 1 == 1;
        let element = tiles.element(tile);
        let below = tile - stride;
        let can_sink = tiles.element(below).is_gas()
            & (settings.of(element).molar_mass > settings.of(tiles.element(below)).molar_mass);
        let drifts = draw >= GAS_SINKS;
        let first_side = tile + 1 - 2 * usize::from(coin(0));
        let second_side = 2 * tile - first_side;
        // The readable rule takes the first way that is open, so here they come in reverse.
        let goes_second = drifts & coin(3) & tiles.element(second_side).is_gas();
        let to = select_unpredictable(goes_second, second_side, tile);
        let goes_first = drifts & coin(2) & tiles.element(first_side).is_gas();
        let to = select_unpredictable(goes_first, first_side, to);
        let to = select_unpredictable(can_sink & (!drifts | coin(1)), below, to);
        has_changed |= tiles.swap(tile, to);
    }
    if has_changed {
        world.wake(first);
    }
}

/// Gas that could drift sideways keeps its block awake, even in a tick when its draw says no. If
/// there is none, returns the tiles that might sink, for the readable rule to decide.
#[inline(always)]
fn wake_if_gas_can_drift(world: &mut Oni, first: usize, own: Bytes, gas: Lanes) -> Lanes {
    if !world.scratch.sleep.was_just_woken(first) || world.quiet_since <= world.tick {
        let live = &world.grid.live;
        let held = masses(live.masses(), first);
        let below = Bytes::at(live.elements(), first - world.grid.stride);
        let differs = |next: usize| {
            let there = Bytes::at(live.elements(), next);
            let other = masses(live.masses(), next);
            let has_same_mass = lanes_where(each_quad!(|quad| held[quad].simd_eq(other[quad])));
            there.gas() & !(own.same(there) & has_same_mass)
        };
        if gas & (differs(first - 1) | differs(first + 1)) == 0 {
            return below.gas() & own.after(below);
        }
        world.wake(first);
    }
    0
}

/// The tiles whose draw lets a gas move. This is `rules::chance::draw`, four at a time.
#[inline(always)]
fn chosen_by_draw(world: &Oni, first: usize) -> Lanes {
    let base = four_words(world.scratch.draw_base.wrapping_add(first as u32))
        + u32x4::from_array([0, 1, 2, 3]);
    lanes_where(each_quad!(|quad| {
        let key = base + four_words(4 * quad);
        let key = (key ^ key >> 16u32) * four_words(MULTIPLIERS[0]);
        let key = (key ^ key >> 15u32) * four_words(MULTIPLIERS[1]);
        bytemuck::cast((key ^ key >> 16u32).simd_lt(four_words(GAS_SINKS_OR_DRIFTS)))
    }))
}
