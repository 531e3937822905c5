//! Conduction for a list of the pairs that are far enough apart, which in a colony is one in ten.
//!
//! All pairs are worked out, four at a time, before any is applied, so each goes by the temperatures
//! at the start of the tick.

use super::figures::{Figures, conductivities};
use crate::sim::rules::conduction::{self, DEAD_ZONE, LARGEST_MOVE};
use crate::sim::sleep::Sleep;
use crate::sim::{Oni, Path};
use crate::state::lanes::{
    ALL, Bytes, Lanes, each_quad, four, lanes_where, load, masses, narrowed, two, widened,
};
use crate::state::{BLOCK, Cause, Fixture, Grid, Rounding, SECONDS_A_TICK};
use sloshbox_elements::thermal::Thermal;
use wide::{f32x4, f64x2};

/// Working space.
#[derive(Debug, Default)]
pub struct Conduction {
    /// A tile and the one to its right or above it. There may be room for more than are listed.
    pairs: Vec<[u32; 2]>,
    changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Change {
    tile: u32,
    kelvins: f32,
}

pub fn conduct(world: &mut Oni, rounding: Rounding) {
    let Conduction { mut pairs, mut changes } = std::mem::take(&mut world.scratch.heat.conduction);
    let mut blocks = std::mem::take(&mut world.scratch.heat.warm_blocks);
    world.scratch.sleep.list_warm_blocks(&world.state.grid, &mut blocks);
    let count = list_pairs(&world.state.grid, &mut world.scratch.sleep, &blocks, &mut pairs);
    let (fours, _) = pairs[..count].as_chunks();
    changes.resize(changes.len().max(2 * count), Change::default());
    let count = work_out(&world.grid, fours, rounding, &mut changes);
    let made = apply(world, &changes[..count]);
    world.record_heat(Cause::ConductionRounds, made);
    for &first in &blocks {
        let lanes = world.scratch.sleep.of(first).warm_lanes();
        if lanes != 0 {
            world.warm_lanes(first, lanes);
        }
    }
    world.scratch.heat.conduction = Conduction { pairs, changes };
    world.scratch.heat.warm_blocks = blocks;
}

/// Gives their number, which pairs of the wall round the map make up to a multiple of four. Each
/// tile's pairs come in the order of the readable rule.
#[inline(never)]
fn list_pairs(
    grid: &Grid,
    sleep: &mut Sleep,
    blocks: &[usize],
    pairs: &mut Vec<[u32; 2]>,
) -> usize {
    let mut count = 0;
    for &first in blocks {
        if pairs.len() < count + 2 * BLOCK {
            pairs.resize(2 * (count + BLOCK), [0; 2]);
        }
        let mut lanes = pairs_due(grid, sleep, first);
        while lanes != 0 {
            let place = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            let tile = first + place % BLOCK;
            let step = std::hint::select_unpredictable(place < BLOCK, 1, grid.stride);
            pairs[count] = [tile as u32, (tile + step) as u32];
            count += 1;
        }
    }
    let whole = count.next_multiple_of(4);
    pairs.resize(pairs.len().max(whole), [0; 2]);
    pairs[count..whole].fill([0; 2]);
    whole
}

/// The tiles that may trade with the one to their right, in the lower half of the bits, and with
/// the one above them, in the upper half. A pair that changed nothing will not do so until one of
/// its tiles is changed, so a pair of solids that are not warm is left out.
#[inline(always)]
fn pairs_due(grid: &Grid, sleep: &mut Sleep, first: usize) -> Lanes {
    let above = first + grid.stride;
    let both = |of_own: Lanes| of_own | of_own << BLOCK;
    let own_warm = sleep.take_warm_lanes(first) | if sleep.of(first).is_awake() { ALL } else { 0 };
    let right_warm = (own_warm | sleep.of(first + BLOCK).warm_lanes() << BLOCK) >> 1 & ALL;
    let warm = both(own_warm) | right_warm | sleep.of(above).warm_lanes() << BLOCK;

    let elements = grid.live.elements();
    let own = Bytes::at(elements, first);
    let [on_right, on_top] = [Bytes::at(elements, first + 1), Bytes::at(elements, above)];
    let solids = both(own.solid()) & (on_right.solid() | on_top.solid() << BLOCK);
    let holders =
        both(own.holding_heat()) & (on_right.holding_heat() | on_top.holding_heat() << BLOCK);

    let kelvins = grid.live.kelvins();
    let own = masses(kelvins, first);
    let apart = |other: [f32x4; 4]| {
        lanes_where(each_quad!(|n| (own[n] - other[n]).abs().simd_ge(four(DEAD_ZONE))))
    };
    holders
        & (warm | !solids)
        & (apart(masses(kelvins, first + 1)) | apart(masses(kelvins, above)) << BLOCK)
}

/// Lists the changes that are not 0, and gives their number.
#[inline(never)]
fn work_out(
    grid: &Grid,
    fours: &[[[u32; 2]; 4]],
    rounding: Rounding,
    changes: &mut [Change],
) -> usize {
    let mut count = 0;
    let figures = Figures::table();
    let conductivities = &conductivities()[..256];
    let tiles = grid.live.tiles();
    let elements = &grid.live.elements()[..tiles];
    let kgs = &grid.live.masses()[..tiles];
    let kelvins = &grid.live.kelvins()[..tiles];
    let fixtures = &grid.fixtures[..tiles];
    for pairs in fours {
        macro_rules! holders {
            ($side:expr) => {{
                let tiles = each_quad!(|n| pairs[n][$side] as usize);
                let specific_heat =
                    each_quad!(|n| figures[elements[tiles[n]].index()].specific_heat);
                Holders {
                    kelvin: load(each_quad!(|n| kelvins[tiles[n]])),
                    capacity: load(each_quad!(|n| kgs[tiles[n]])) * load(specific_heat),
                }
            }};
        }
        let conductivity = load(each_quad!(|n| {
            let [a, b] = [pairs[n][0] as usize, pairs[n][1] as usize];
            if fixtures[a] == Fixture::Insulated || fixtures[b] == Fixture::Insulated {
                conduction::conductivity_between(grid, a, b)
            } else {
                conductivities[elements[a].index()][elements[b].index()]
            }
        }));
        let (own, other) = (holders!(0), holders!(1));
        let can_trade =
            own.capacity.fast_min(other.capacity).fast_min(conductivity).simd_gt(f32x4::ZERO);
        let [of_own, of_other] = match rounding {
            Rounding::Current => rounded_apart(own, other, conductivity),
            Rounding::Older => rounded_together(own, other, conductivity),
        };
        let by_side = [of_own & can_trade, of_other & can_trade];
        let is_change = |kelvins: f32x4| kelvins.simd_ne(f32x4::ZERO).to_bitmask() as usize;
        let are_changes = [is_change(by_side[0]), is_change(by_side[1])];
        macro_rules! list {
            ($n:expr, $side:expr) => {{
                changes[count] =
                    Change { tile: pairs[$n][$side], kelvins: by_side[$side].to_array()[$n] };
                count += are_changes[$side] >> $n & 1;
            }};
        }
        each_quad!(|n| [list!(n, 0), list!(n, 1)]);
    }
    count
}

/// Four tiles on one side of their pairs.
#[derive(Clone, Copy)]
struct Holders {
    kelvin: f32x4,
    /// In kDTU/K.
    capacity: f32x4,
}

// These two are the readable rule's, with signs in the place of "hot" and "cold".

#[inline(always)]
fn rounded_apart(own: Holders, other: Holders, conductivity: f32x4) -> [f32x4; 2] {
    let [kelvin, capacity] = [widened(own.kelvin), widened(own.capacity)];
    let [other_kelvin, other_capacity] = [widened(other.kelvin), widened(other.capacity)];
    let conductivity = widened(conductivity);
    macro_rules! half {
        ($n:expr) => {{
            let gap = other_kelvin[$n] - kelvin[$n];
            let wanted = gap.abs() * conductivity[$n] * two(SECONDS_A_TICK);
            let most = gap.abs() * two(LARGEST_MOVE) * capacity[$n].fast_min(other_capacity[$n]);
            let heat: f64x2 = wanted.fast_min(most) | gap & two(-0.0);
            (kelvin[$n] + heat / capacity[$n], other_kelvin[$n] - heat / other_capacity[$n])
        }};
    }
    let (low, high) = (half!(0), half!(1));
    [narrowed([low.0, high.0]) - own.kelvin, narrowed([low.1, high.1]) - other.kelvin]
}

#[inline(always)]
fn rounded_together(own: Holders, other: Holders, conductivity: f32x4) -> [f32x4; 2] {
    let gap = other.kelvin - own.kelvin;
    let wanted = gap * conductivity * four(SECONDS_A_TICK);
    let most = gap.abs() * four(LARGEST_MOVE);
    let own_move = (own.kelvin + wanted / own.capacity - own.kelvin).abs().fast_min(most);
    let other_move = (other.kelvin - wanted / other.capacity - other.kelvin).abs().fast_min(most);
    let heat = (own_move * own.capacity).fast_min(other_move * other.capacity) | gap & four(-0.0);
    [heat / own.capacity, -heat / other.capacity]
}

/// Gives the heat that the tiles have gained, in kDTU.
#[inline(never)]
fn apply(world: &mut Oni, changes: &[Change]) -> f64 {
    let figures = Figures::table();
    let Oni { state, scratch } = world;
    let mut tiles = state.grid.live.swapper();
    let blocks = scratch.sleep.of_all_blocks();
    let mut gained = 0.0;
    for change in changes {
        let tile = change.tile as usize;
        let Figures { specific_heat, range, .. } = figures[tiles.element(tile).index()];
        let was = tiles.kelvin(tile);
        let now = was + change.kelvins;
        tiles.set_kelvin(tile, now);
        gained += f64::from(tiles.kg(tile) * specific_heat * (now - was));
        blocks[tile / BLOCK].note_warm_lane(tile % BLOCK);
        if now < range[0] || now > range[1] {
            scratch.heat.out_of_range.push(tile);
        }
    }
    gained
}

/// A tile that is out of its range changes, which warms it, so the others need no look.
pub fn tiles_out_of_range(world: &Oni, path: Path) -> Vec<usize> {
    let grid = &world.grid;
    let thermals = Thermal::table();
    let is_out =
        |&tile: &usize| !thermals[grid.element(tile).index()].stays_at(grid.live.kelvin(tile));
    if path == Path::Readable {
        return grid.tiles().filter(is_out).collect();
    }
    let mut blocks = Vec::new();
    world.scratch.sleep.list_warm_blocks(grid, &mut blocks);
    blocks.into_iter().flat_map(|first| first..first + BLOCK).filter(is_out).collect()
}
