//! Stretches of a row deep in a pool, with the same liquid above and below.

use super::flow_amounts::FlowAmounts;
use crate::sim::rules::overfull::OVERFULL;
use crate::sim::rules::settle::LIQUID_TRACE;
use crate::sim::{Oni, Scratch};
use crate::state::lanes::{
    ALL, Bytes, any_set, blocks, each_quad, four, load, mass_blocks, mass_blocks_mut, shifted,
};
use crate::state::planes::LiquidGifts;
use crate::state::{BLOCK, Backdrop, Fixture, State};
use wide::f32x4;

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
    while count < most && awake[count].is_awake() {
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
    let has_moved = make_gifts(world, first, count);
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
    let masses = mass_blocks(world.grid.live.masses(), first, most);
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

/// Makes the gifts of `count` blocks, and says whether any mass moved.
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
    gifts.resize(stride / BLOCK + 1, Default::default());
    // The tile past the right end has not had its turn, so it has given nothing to the left.
    gifts[count].left[0] = f32x4::ZERO;
    // Slices of known length let the compiler drop the bounds checks in the loops.
    let gifts = &mut gifts[..=count];
    let remaining = mass_blocks_mut(&mut remaining[first..], count);
    let mut stretch = grid.live.stretch(first, count, stride);
    let mut moved = f32x4::ZERO;

    let own = mass_blocks(snapshot, first, count);
    let below = mass_blocks(snapshot, first - stride, count);
    for n in 0..count {
        each_quad!(|quad| {
            let down = amounts.down(load(own[n][quad]), load(below[n][quad]));
            stretch.give_down(n, quad, down);
            gifts[n].down[quad] = down;
            moved |= down;
        });
    }

    let on_left = mass_blocks(snapshot, first - 1, count);
    let on_right = mass_blocks(snapshot, first + 1, count);
    for n in 0..count {
        each_quad!(|quad| {
            let had = load(own[n][quad]) - gifts[n].down[quad];
            let left = amounts.sideways(had, load(on_left[n][quad]));
            let right = amounts.sideways(had - left, load(on_right[n][quad]));
            gifts[n].left[quad] = left;
            gifts[n].right[quad] = right;
            remaining[n][quad] = (had - left - right).to_array();
            moved |= left | right;
        });
    }

    let above = mass_blocks(snapshot, first + stride, count);
    let mut last_right = f32x4::ZERO;
    for n in 0..count {
        each_quad!(|quad| {
            let had = load(remaining[n][quad]);
            let up = amounts.up(had, load(above[n][quad]));
            let LiquidGifts { down, left, right, .. } = &gifts[n];
            let own = LiquidGifts { down: down[quad], left: left[quad], right: right[quad], up };
            let from_right = shifted::<1>(own.left, gifts[n + (quad + 1) / 4].left[(quad + 1) % 4]);
            stretch.exchange(n, quad, shifted::<3>(last_right, own.right), own, from_right);
            remaining[n][quad] = (had - up).to_array();
            last_right = own.right;
            moved |= up;
        });
    }
    grid.live.end_stretch(first, first + BLOCK * count, gifts[0].left[0], last_right);
    any_set(moved)
}
