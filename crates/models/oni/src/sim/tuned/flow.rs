//! Liquid flow for a block in which no tile falls and no gift enters gas or vacuum.

use super::flow_amounts::FlowAmounts;
use super::{pool, specific_heats, take_turns};
use crate::sim::Oni;
use crate::sim::rules::flow;
use crate::sim::trace::Phase;
use crate::state::BLOCK;
use crate::state::lanes::{ALL, Bytes, Lanes, Masses, any_set, each_quad, mask, masses, store};
use crate::state::planes::LiquidGifts;
use std::ops::Range;
use wide::f32x4;

pub fn row(world: &mut Oni, row: Range<usize>) {
    let mut first = row.start;
    while first < row.end {
        // Asked block by block, since a turn may wake the next one.
        let sleep = world.scratch.sleep.of(first);
        let is_due = sleep.may_act_in(Phase::LiquidFlows) && sleep.is_stirred();
        first += BLOCK * if is_due { block(world, first) } else { 1 };
    }
}

/// Returns the number of blocks that it handled, which deep in a pool is more than one.
#[inline(always)]
fn block(world: &mut Oni, first: usize) -> usize {
    let liquids = Bytes::at(world.scratch.before.elements(), first).liquid();
    let may_be_deep = liquids == ALL
        && !world.has_heat()
        && world.grid.element(first + world.grid.stride).is_liquid();
    let deep_blocks = if may_be_deep { pool::flow(world, first) } else { 0 };
    let meets_gas = liquids != 0 && deep_blocks == 0 && !try_mixed_block(world, first, liquids);
    world.scratch.sleep.set_waits_on_gas(first, Phase::LiquidFlows, meets_gas);
    if meets_gas {
        take_turns(world, first, liquids, flow::turn);
    }
    deep_blocks.max(1)
}

/// The block's neighbours on one side.
#[derive(Clone, Copy)]
struct Neighbours {
    /// Those that hold the same liquid as the tile beside them.
    same: Lanes,
    /// Those that a gift would have to fill or clear, which only the readable rule does.
    open: Lanes,
}

/// Handles a block that has or touches walls, gas or several liquids. Says whether SIMD could do
/// that; if not, nothing has changed.
#[inline(never)]
fn try_mixed_block(world: &mut Oni, first: usize, liquids: Lanes) -> bool {
    let before = world.scratch.before.elements();
    let live = world.grid.live.elements();
    let stride = world.grid.stride;
    let own = Bytes::at(before, first);
    // The liquid tiles with a neighbour whose element has changed since the snapshot.
    let mut beside_a_change = 0;
    macro_rules! neighbours_at {
        ($first:expr) => {{
            let was = Bytes::at(before, $first);
            let is = Bytes::at(live, $first);
            beside_a_change |= !was.same(is) & liquids;
            Neighbours { same: is.same(own) & liquids, open: is.open() & liquids }
        }};
    }
    let below = neighbours_at!(first - stride);
    let left = neighbours_at!(first - 1);
    let right = neighbours_at!(first + 1);
    let above = neighbours_at!(first + stride);
    // A gift past either end of the block may be over an edge, and become a droplet.
    let is_by_an_edge = left.same & 1 != 0 && live[first - 1 - stride].is_open()
        || right.same >> (BLOCK - 1) != 0 && live[first + BLOCK - stride].is_open();
    if beside_a_change | below.open != 0 || is_by_an_edge {
        return false;
    }

    // Every lane starts with the first liquid's figures. Each other liquid then sets its own lanes.
    let element = before[first + liquids.trailing_zeros() as usize];
    let of_first = FlowAmounts::of(world.settings.of(element));
    let mut amounts = [of_first, of_first, of_first, of_first];
    let mut other_liquids = liquids & !own.is(element);
    while other_liquids != 0 {
        let element = before[first + other_liquids.trailing_zeros() as usize];
        let lanes = own.is(element);
        let of_other = FlowAmounts::of(world.settings.of(element));
        amounts = each_quad!(|quad| of_other.where_else(mask(lanes, quad), amounts[quad]));
        other_liquids &= !lanes;
    }
    try_gifts(world, first, &amounts, [below, left, right, above])
}

/// Makes the block's gifts, unless one would enter gas or vacuum. Each of a tile's gifts depends on
/// the one before, so all four quads work on one side at a time, which keeps the processor busy.
#[inline(always)]
fn try_gifts(
    world: &mut Oni,
    first: usize,
    amounts: &[FlowAmounts; 4],
    [below, on_left, on_right, above]: [Neighbours; 4],
) -> bool {
    let snapshot = world.scratch.before.masses();
    let stride = world.grid.stride;
    let mut had = masses(snapshot, first);
    // These two are the bitwise OR of gifts. All that matters is whether they stay zero.
    let mut into_open_tiles = f32x4::ZERO;
    let mut moved = f32x4::ZERO;
    macro_rules! gifts {
        ($neighbours:expr, $first_neighbour:expr, $amount:ident) => {{
            let Neighbours { same, open } = $neighbours;
            let other = masses(snapshot, $first_neighbour);
            each_quad!(|quad| {
                let where_same = |masses: f32x4| masses & mask(same, quad);
                let wanted = amounts[quad].$amount(had[quad], where_same(other[quad]));
                into_open_tiles |= wanted & mask(open, quad);
                let gift = where_same(wanted);
                had[quad] -= gift;
                moved |= gift;
                gift
            })
        }};
    }
    // One layer on a floor, the commonest case of all, has no gifts down or up.
    let is_layer = below.same | above.same | above.open == 0;
    let none = [f32x4::ZERO, f32x4::ZERO, f32x4::ZERO, f32x4::ZERO];
    let down: Masses = if is_layer { none } else { gifts!(below, first - stride, down) };
    let left: Masses = gifts!(on_left, first - 1, sideways);
    let right: Masses = gifts!(on_right, first + 1, sideways);
    let up: Masses = if is_layer { none } else { gifts!(above, first + stride, up) };
    if any_set(into_open_tiles) {
        return false;
    }
    store(&mut world.scratch.remaining, first, had);
    if any_set(moved) {
        let gifts = LiquidGifts { down, left, right, up };
        if world.has_heat() {
            let before = &world.scratch.before;
            let givers = below.same | on_left.same | on_right.same | above.same;
            let heats = specific_heats(&before.elements()[first..], givers);
            let made = world.state.grid.live.mix_liquid_block(before, first, stride, &gifts, heats);
            world.scratch.heat.made_by_flow += f64::from(made);
        }
        world.grid.live.move_liquid_block(first, stride, gifts, is_layer);
        world.wake(first);
    }
    true
}
