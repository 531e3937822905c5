//! The tuned path: sixteen tiles at once. Free fall is done in lanes; for all else the lanes only
//! find the units that may have somewhere to go, and the readable rule moves them.

use crate::tick::{Observer, Tick};
use crate::units::BLOCK;
use sloshbox_grid::Material;
use sloshbox_kit::Spot;
use wide::u8x16;

#[inline(always)]
pub fn load(plane: &[u8], first: usize) -> u8x16 {
    bytemuck::pod_read_unaligned(&plane[first..first + BLOCK])
}

#[inline(always)]
fn store(plane: &mut [u8], first: usize, lanes: u8x16) {
    plane[first..first + BLOCK].copy_from_slice(bytemuck::bytes_of(&lanes));
}

/// A mask of the lanes that hold a material from `first` up to, but not including, `end`.
#[inline(always)]
fn within(lanes: u8x16, first: u8, end: u8) -> u8x16 {
    let from_first = lanes - u8x16::splat(first);
    from_first.min(u8x16::splat(end - first - 1)).simd_eq(from_first)
}

#[inline(always)]
fn less(a: u8x16, b: u8x16) -> u8x16 {
    !a.max(b).simd_eq(a)
}

/// The set bits' places, from the lowest or from the highest.
#[inline(always)]
pub fn each_lane(mut lanes: u32, from_lowest: bool) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0)
            .then(|| if from_lowest { lanes.trailing_zeros() } else { lanes.ilog2() })?;
        lanes ^= 1 << lane;
        Some(lane as i32)
    })
}

/// What free fall did in a block of tiles.
struct FreeFall {
    has_fallen: bool,
    /// A bit for each unit that lies on something lighter.
    may_sink: u32,
    has_unmoved: bool,
}

impl<O: Observer> Tick<'_, O> {
    pub fn move_row_in_lanes(&mut self, y: i32) {
        let first = self.sand.row(y).start;
        let blocks = (self.sand.area.width as usize).div_ceil(BLOCK);
        let spot = |block: usize, lane: i32| Spot::new((block * BLOCK) as i32 + lane, y);
        let mut has_fallen = false;
        let mut has_unmoved = false;
        for block in 0..blocks {
            let fall = self.fall_freely(first + block * BLOCK);
            has_fallen |= fall.has_fallen;
            has_unmoved |= fall.has_unmoved;
            for lane in each_lane(fall.may_sink, true) {
                self.drop(spot(block, lane));
            }
        }
        if has_fallen {
            self.wake(y);
            self.wake(y - 1);
        }
        if !has_unmoved {
            return;
        }
        let from_left = self.starts_at_left(y);
        for n in 0..blocks {
            let block = if from_left { n } else { blocks - 1 - n };
            for lane in each_lane(self.may_slide(first + block * BLOCK), from_left) {
                self.slide(spot(block, lane));
            }
        }
    }

    /// Drops those of the 16 tiles from `first` that have an empty tile under them.
    #[inline(always)]
    fn fall_freely(&mut self, first: usize) -> FreeFall {
        let tiles = &mut self.sand.tiles;
        let marks = &mut self.sand.touched.bytes;
        let under = first - self.sand.stride;
        let here = load(tiles, first);
        let below = load(tiles, under);
        let touched = load(marks, first);
        let falls = within(here, Material::STEAM.byte() + 1, Material::WALL.byte()) & !touched;
        let fallen = falls & below.simd_eq(u8x16::splat(0));
        let fell = fallen.to_bitmask() != 0;
        if fell {
            store(tiles, under, below | (here & fallen));
            store(tiles, first, here & !fallen);
            store(marks, first, touched | fallen);
            let marks_below = load(marks, under);
            store(marks, under, marks_below | fallen);
        }
        let unmoved = within(here, 1, Material::WALL.byte()) & !fallen;
        FreeFall {
            has_fallen: fell,
            may_sink: (falls & !fallen & less(below, here)).to_bitmask(),
            has_unmoved: unmoved.to_bitmask() != 0,
        }
    }

    /// A bit for each unit that may be able to slide. Materials are numbered by density, so one
    /// that falls needs a lower number beside it or diagonally below. No slide makes room for
    /// another in the same row, so no other unit can become free to move.
    #[inline(always)]
    fn may_slide(&self, first: usize) -> u32 {
        let tiles = &self.sand.tiles;
        let marks = &self.sand.touched.bytes;
        let under = first - self.sand.stride;
        let here = load(tiles, first);
        let beside = |tile| load(tiles, tile) | load(marks, tile);
        let lightest = load(tiles, under - 1)
            .min(load(tiles, under + 1))
            .min(beside(first - 1))
            .min(beside(first + 1));
        let may_move = less(lightest, here) | within(here, 1, Material::STEAM.byte() + 1);
        (may_move & within(here, 1, Material::WALL.byte()) & !load(marks, first)).to_bitmask()
    }
}
