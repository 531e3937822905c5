//! Conduction, four pairs at a time, for the few pairs that are far enough apart.
//!
//! A block's temperatures are written once, in its own turn. What it does to the tiles above and
//! to the right waits for theirs, so every pair goes by the temperatures at the start of the tick.

use super::thermal_figures::{BlockFigures, Neighbours, ThermalFigures};
use crate::sim::rules::conduction::{DEAD_ZONE, LARGEST_MOVE};
use crate::sim::sleep::Sleep;
use crate::sim::{Oni, Path};
use crate::state::lanes::{
    ALL, Bytes, Lanes, Masses, each_quad, four, from_the_left, lanes_where, mask, masses, narrowed,
    quad, sum, two, widened,
};
use crate::state::{BLOCK, Cause, Grid, Rounding, SECONDS_A_TICK};
use sloshbox_elements::thermal::Thermal;
use wide::{f32x4, f64x2};

/// Working space.
#[derive(Debug, Default)]
pub struct Conduction {
    figures: ThermalFigures,
    /// For each block of a row: the lanes that the row below has changed, and by how many K.
    from_below: Vec<(Lanes, Masses)>,
    traded: Traded,
}

/// To the right and above, the changes of a block's tiles and of their neighbours, in K. A quad
/// without a pair keeps old figures, since wasm is slow to clear memory.
type Traded = [[Masses; 2]; 2];

/// A pair that changed nothing will not do so until one of its tiles is changed. That warms both,
/// so a block for which a change is waiting is always among those that are due.
pub fn conduct(world: &mut Oni, rounding: Rounding) {
    let mut work = std::mem::take(&mut world.scratch.heat.conduction);
    let stride = world.grid.stride;
    work.from_below.resize(stride / BLOCK, Default::default());
    let mut blocks = std::mem::take(&mut world.scratch.heat.warm_blocks);
    world.scratch.sleep.list_warm_blocks(&world.state.grid, &mut blocks);
    let mut made = 0.0;
    let mut from_left = 0.0;
    let mut row_start = 0;
    for &first in &blocks {
        while first >= row_start + stride {
            row_start += stride;
        }
        let (waiting_lanes, waiting) = &mut work.from_below[(first - row_start) / BLOCK];
        let grid = &world.state.grid;
        let pairs = pairs_due(grid, &mut world.scratch.sleep, first);
        if pairs == 0 && *waiting_lanes == 0 && from_left == 0.0 {
            continue;
        }
        let figures = work.figures.of_block(grid, first);
        trade(grid, first, figures, pairs, rounding, &mut work.traded);
        let [[to_right, of_right], [to_above, of_above]] = &work.traded;
        let from_below = only(*waiting_lanes, waiting);
        let [to_right, of_right] = [only(pairs, to_right), only(pairs, of_right)];
        let to_above = only(pairs >> BLOCK, to_above);
        *waiting = only(pairs >> BLOCK, of_above);
        *waiting_lanes = changed(*waiting);
        let mut from_the_left = from_the_left(of_right);
        from_the_left[0] |= f32x4::from_array([from_left, 0.0, 0.0, 0.0]);
        from_left = of_right[3].to_array()[3];
        made += apply(world, first, figures, [from_below, from_the_left, to_right, to_above]);
    }
    world.record_heat(Cause::ConductionRounds, made);
    world.scratch.heat.conduction = work;
    world.scratch.heat.warm_blocks = blocks;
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

#[inline(always)]
fn only(lanes: Lanes, changes: &Masses) -> Masses {
    each_quad!(|n| changes[n] & mask(lanes, n))
}

#[inline(always)]
fn trade(
    grid: &Grid,
    first: usize,
    figures: &BlockFigures,
    mut pairs: Lanes,
    rounding: Rounding,
    changes: &mut Traded,
) {
    let kgs = grid.live.masses();
    let kelvins = grid.live.kelvins();
    while pairs != 0 {
        let place = pairs.trailing_zeros() as usize / 4;
        pairs &= !(15 << (4 * place));
        let (side, n) = (place / 4 % 2, place % 4);
        let tile = first + 4 * n;
        let next = tile + 1 + side * (grid.stride - 1);
        let Neighbours { specific_heat, conductivity } = figures.quads[n].neighbours[side];
        let own = Holders {
            kelvin: quad(kelvins, tile),
            capacity: quad(kgs, tile) * f32x4::from_array(figures.quads[n].specific_heat),
        };
        let other = Holders {
            kelvin: quad(kelvins, next),
            capacity: quad(kgs, next) * f32x4::from_array(specific_heat),
        };
        let conductivity = f32x4::from_array(conductivity);
        let can_trade =
            own.capacity.fast_min(other.capacity).fast_min(conductivity).simd_gt(f32x4::ZERO);
        let [of_own, of_other] = match rounding {
            Rounding::Current => rounded_apart(own, other, conductivity),
            Rounding::Older => rounded_together(own, other, conductivity),
        };
        changes[side][0][n] = of_own & can_trade;
        changes[side][1][n] = of_other & can_trade;
    }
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

#[inline(always)]
fn changed(changes: Masses) -> Lanes {
    lanes_where(each_quad!(|n| changes[n].simd_ne(f32x4::ZERO)))
}

/// Adds the changes to the block in their order. Gives the heat that it has gained, in kDTU.
#[inline(always)]
fn apply(world: &mut Oni, first: usize, figures: &BlockFigures, [a, b, c, d]: [Masses; 4]) -> f64 {
    let lanes = changed(each_quad!(|n| (a[n].abs() + b[n].abs()) + (c[n].abs() + d[n].abs())));
    if lanes == 0 {
        return 0.0;
    }
    let was = masses(world.grid.live.kelvins(), first);
    let kgs = masses(world.grid.live.masses(), first);
    let now = each_quad!(|n| was[n] + a[n] + b[n] + c[n] + d[n]);
    world.grid.live.set_kelvins_of_block(first, now);
    world.warm_lanes(first, lanes);

    let mut gained = f32x4::ZERO;
    let mut out_of_range = lanes_where(each_quad!(|n| {
        let figures = &figures.quads[n];
        gained += kgs[n] * f32x4::from_array(figures.specific_heat) * (now[n] - was[n]);
        now[n].simd_lt(f32x4::from_array(figures.coldest))
            | now[n].simd_gt(f32x4::from_array(figures.hottest))
    })) & lanes;
    while out_of_range != 0 {
        world.scratch.heat.out_of_range.push(first + out_of_range.trailing_zeros() as usize);
        out_of_range &= out_of_range - 1;
    }
    sum(gained).into()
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
