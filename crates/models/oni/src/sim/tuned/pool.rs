//! Stretches of a row deep in a pool, with the same liquid above and below.

use super::flow_amounts::FlowAmounts;
use crate::sim::rules::overfull::OVERFULL;
use crate::sim::rules::settle::LIQUID_TRACE;
use crate::sim::{Oni, Scratch};
use crate::state::lanes::{ALL, Bytes, Quad, any_set, four, load, shifted};
use crate::state::planes::LiquidGifts;
use crate::state::{BLOCK, Backdrop, Fixture, State};
use wide::f32x4;

#[inline(always)]
fn quads(plane: &[f32], first: usize, count: usize) -> &[Quad] {
    let (quads, _) = plane[first..].as_chunks();
    &quads[..count]
}

#[inline(always)]
fn blocks<T: bytemuck::NoUninit>(plane: &[T], first: usize, count: usize) -> &[[u8; BLOCK]] {
    let (blocks, _) = bytemuck::cast_slice::<T, u8>(&plane[first..]).as_chunks();
    &blocks[..count]
}

/// Lets liquid flow in as many deep, awake blocks as follow from `first`, and returns that number.
#[inline(always)]
pub fn flow(world: &mut Oni, first: usize) -> usize {
    let before = world.scratch.before.elements();
    let live = world.grid.live.elements();
    let stride = world.grid.stride;
    let element = before[first];
    let awake = world.scratch.sleep.rest_of_row(first);
    let all = Bytes::all(element);
    let most = awake.len();
    let own = blocks(before, first, most);
    let above = blocks(before, first + stride, most);
    // The sweep has not reached the tiles above, and a liquid stays in its tile until its own
    // turn, so only those below can have changed since the snapshot.
    let was_below = blocks(before, first - stride, most);
    let below = blocks(live, first - stride, most);
    let mut count = 0;
    while count < most && awake[count] > 0 {
        let is_all = |row: &[[u8; BLOCK]]| Bytes::of(row[count]).equals(all);
        if (is_all(own) & is_all(above) & is_all(was_below) & is_all(below)).to_bitmask() != ALL {
            break;
        }
        count += 1;
    }
    // The tile past each end must either block the liquid, or hold more of it that cannot fall.
    let is_simple_end = |tile: usize| {
        before[tile] == live[tile]
            && !live[tile].is_open()
            && (live[tile] != element || !live[tile - stride].is_open())
    };
    if count == 0 || !is_simple_end(first - 1) {
        return 0;
    }
    count -= usize::from(!is_simple_end(first + count * BLOCK));
    if count == 0 {
        return 0;
    }

    // Blocked neighbours are set to `f32::MAX` in the snapshot, so that nothing flows to them.
    // They get their real masses back afterwards.
    let left_end = first - 1;
    let right_end = first + count * BLOCK;
    let snapshot = &mut world.scratch.before;
    let on_left = snapshot.matter(left_end);
    let on_right = snapshot.matter(right_end);
    if on_left.element != element {
        snapshot.set(left_end, on_left.with_kg(f32::MAX));
    }
    if on_right.element != element {
        snapshot.set(right_end, on_right.with_kg(f32::MAX));
    }
    let has_moved = make_gifts(world, first, count * BLOCK / 4);
    world.scratch.before.set(left_end, on_left);
    world.scratch.before.set(right_end, on_right);
    if has_moved {
        for block in 0..count {
            world.wake(first + block * BLOCK);
        }
    }
    count
}

/// How many blocks from `first` on are all liquid that has nothing to do in the settling sweep.
#[inline(always)]
pub fn settled_blocks(world: &Oni, first: usize) -> usize {
    let live = world.grid.live.elements();
    let stride = world.grid.stride;
    if world.settings.damage || !live[first].is_liquid() || live[first + stride] != live[first] {
        return 0;
    }
    let most = world.scratch.sleep.rest_of_row(first).len();
    let own = blocks(live, first, most);
    let below = blocks(live, first - stride, most);
    let above = blocks(live, first + stride, most);
    let fixtures = blocks(&world.grid.fixtures, first, most);
    let backdrops = blocks(&world.grid.backdrops, first, most);
    let overfull_kg = four(OVERFULL * world.settings.of(live[first]).max_mass);
    let (masses, _) = quads(world.grid.live.masses(), first, 4 * most).as_chunks::<4>();
    let masses = &masses[..most];
    let all = Bytes::all(live[first]);
    let no_fixture = Bytes::of([Fixture::None as u8; BLOCK]);
    let mut count = 0;
    while count < most {
        let is_all = |row: &[[u8; BLOCK]]| Bytes::of(row[count]).equals(all);
        let is_bare = Bytes::of(fixtures[count]).equals(no_fixture);
        let is_uniform = is_all(own) & is_all(below) & is_all(above) & is_bare;
        let [a, b, c, d] = &masses[count];
        let least = load(*a).fast_min(load(*b)).fast_min(load(*c).fast_min(load(*d)));
        let greatest = load(*a).fast_max(load(*b)).fast_max(load(*c).fast_max(load(*d)));
        let is_extreme = least.simd_lt(four(LIQUID_TRACE)) | greatest.simd_gt(overfull_kg);
        let in_space = Bytes::of(backdrops[count]).within(Backdrop::SPACE.0, u8::MAX);
        if is_uniform.to_bitmask() != ALL || is_extreme.to_bitmask() | in_space != 0 {
            break;
        }
        count += 1;
    }
    count
}

/// Makes the gifts of `count` quads, and says whether any mass moved.
///
/// Each of a tile's gifts depends on the one before. Three short passes along the row (down,
/// sideways, up) keep the processor busier than one long pass, and stay within its registers.
#[inline(never)]
fn make_gifts(world: &mut Oni, first: usize, count: usize) -> bool {
    let State { grid, settings, .. } = &mut world.state;
    let Scratch { before, gifts, remaining, .. } = &mut world.scratch;
    let stride = grid.stride;
    let amounts = FlowAmounts::of(settings.of(before.element(first)));
    let snapshot = before.masses();
    gifts.resize(3 * stride / 4, [0.0; 4]);
    let (downs, rest) = gifts.split_at_mut(count);
    let (lefts, rights) = rest.split_at_mut(count + 1);
    let (remaining, _) = remaining[first..].as_chunks_mut();
    // Slices of known length let the compiler drop the bounds checks in the loops.
    let lefts = &mut lefts[..=count];
    let rights = &mut rights[..count];
    let remaining = &mut remaining[..count];
    let mut stretch = grid.live.stretch(first, count, stride);
    let mut moved = f32x4::ZERO;

    let own = quads(snapshot, first, count);
    let below = quads(snapshot, first - stride, count);
    for n in 0..count {
        let had = load(own[n]);
        let down = amounts.down(had, load(below[n]));
        downs[n] = down.to_array();
        stretch.give_down(n, down);
        remaining[n] = (had - down).to_array();
        moved |= down;
    }

    let on_left = quads(snapshot, first - 1, count);
    let on_right = quads(snapshot, first + 1, count);
    for n in 0..count {
        let left = amounts.sideways(load(remaining[n]), load(on_left[n]));
        let had = load(remaining[n]) - left;
        let right = amounts.sideways(had, load(on_right[n]));
        lefts[n] = left.to_array();
        rights[n] = right.to_array();
        remaining[n] = (had - right).to_array();
        moved |= left | right;
    }
    // The tile past the right end has not had its turn, so it has given nothing to the left.
    lefts[count] = [0.0; 4];

    let above = quads(snapshot, first + stride, count);
    let mut last_right = f32x4::ZERO;
    let mut left = load(lefts[0]);
    for n in 0..count {
        let had = load(remaining[n]);
        let up = amounts.up(had, load(above[n]));
        let right = load(rights[n]);
        let next_left = load(lefts[n + 1]);
        let gifts = LiquidGifts { down: load(downs[n]), left, right, up };
        stretch.exchange(n, shifted::<3>(last_right, right), gifts, shifted::<1>(left, next_left));
        remaining[n] = (had - up).to_array();
        last_right = right;
        left = next_left;
        moved |= up;
    }
    grid.live.end_stretch(first, first + 4 * count, load(lefts[0]), last_right);
    any_set(moved)
}
