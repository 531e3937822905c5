//! The drifting, layering and convection of gas.

use crate::sim::Oni;
use crate::sim::rules::chance::{MULTIPLIERS, mix};
use crate::sim::rules::settle::GAS_SINKS;
use crate::state::State;
use crate::state::lanes::{ALL, Bytes, Lanes, each_quad, four_words, lanes_where, masses};
use std::hint::select_unpredictable;
use wide::u32x4;

/// Gas that has been chosen to drift, in up to four blocks. A colony's gas lies in small pockets,
/// with less than one such tile to a block, so a loop for each block would be mostly mispredicted.
#[derive(Clone, Copy)]
pub struct Drifters {
    first: usize,
    chosen: u64,
}

impl Drifters {
    /// In tiles.
    pub const REACH: usize = u64::BITS as usize;

    pub fn starting_at(first: usize) -> Self {
        Self { first, chosen: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, first: usize, lanes: Lanes) {
        self.chosen |= u64::from(lanes) << (first - self.first);
    }

    /// Whether one may drift into the block that starts at this tile.
    #[inline(always)]
    pub fn may_enter(self, first: usize) -> bool {
        self.chosen >> (first - self.first).saturating_sub(1) != 0
    }

    #[inline(always)]
    pub fn move_them(&mut self, world: &mut Oni) {
        if self.chosen != 0 {
            let chosen = std::mem::take(&mut self.chosen);
            if world.has_heat() {
                drift::<true>(world, self.first, chosen);
            } else {
                drift::<false>(world, self.first, chosen);
            }
        }
    }
}

/// Does what `rules::settle::gas_turn` does to gas that is too heavy to vanish. It has no branches
/// on the draws, since the processor would guess half of them wrong. A tile that stays where it is
/// swaps with itself.
#[inline(never)]
fn drift<const HAS_HEAT: bool>(world: &mut Oni, first: usize, mut chosen: u64) {
    let last = first + chosen.ilog2() as usize;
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
        let is_no_hotter = |way, than| !HAS_HEAT || tiles.kelvin(way) <= tiles.kelvin(than);
        let goes_second = drifts & coin(3) & tiles.element(second_side).is_gas();
        let to =
            select_unpredictable(goes_second & is_no_hotter(second_side, tile), second_side, tile);
        let goes_first = drifts & coin(2) & tiles.element(first_side).is_gas();
        let to = select_unpredictable(goes_first & is_no_hotter(first_side, to), first_side, to);
        let convects = !drifts & (tiles.element(below) == element) & !is_no_hotter(below, tile);
        let goes_down = can_sink & (!drifts | coin(1) & is_no_hotter(below, to)) | convects;
        has_changed |= tiles.swap::<HAS_HEAT>(tile, select_unpredictable(goes_down, below, to));
    }
    // Any earlier block is stirred already.
    if has_changed {
        world.stir(last);
    }
}

/// Gas that could drift sideways keeps its block stirred, even in a tick when its draw says no. If
/// there is none, returns the tiles that might sink, for the readable rule to decide.
#[inline(always)]
pub fn stir_if_gas_can_drift(
    world: &mut Oni,
    first: usize,
    gas: Lanes,
    over_hotter: Lanes,
) -> Lanes {
    let live = &world.grid.live;
    let own = Bytes::at(live.elements(), first);
    let below = Bytes::at(live.elements(), first - world.grid.stride);
    let are_equal = |plane: &[f32], next: usize| {
        let held = masses(plane, first);
        let other = masses(plane, next);
        lanes_where(each_quad!(|quad| held[quad].simd_eq(other[quad])))
    };
    let differs = |next: usize| {
        let there = Bytes::at(live.elements(), next);
        let is_as_hot = if world.has_heat() { are_equal(live.kelvins(), next) } else { ALL };
        there.gas() & !(own.same(there) & are_equal(live.masses(), next) & is_as_hot)
    };
    if gas & (differs(first - 1) | differs(first + 1)) == 0 {
        return below.gas() & own.after(below) | over_hotter;
    }
    world.stir(first);
    0
}

/// The tiles whose draw is under `threshold`. This is `rules::chance::draw`, four at a time.
#[inline(always)]
pub fn draws_under(world: &Oni, first: usize, threshold: u32) -> Lanes {
    let base = four_words(world.scratch.draw_base.wrapping_add(first as u32))
        + u32x4::from_array([0, 1, 2, 3]);
    lanes_where(each_quad!(|quad| {
        let key = base + four_words(4 * quad);
        let key = (key ^ key >> 16u32) * four_words(MULTIPLIERS[0]);
        let key = (key ^ key >> 15u32) * four_words(MULTIPLIERS[1]);
        bytemuck::cast((key ^ key >> 16u32).simd_lt(four_words(threshold)))
    }))
}
