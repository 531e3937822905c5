//! Finding the few blocks whose gas is hot enough to melt what is beside it.

use crate::sim::rules::flaking;
use crate::state::lanes::{Lanes, each_quad, four, lanes_where, masses};
use crate::state::{BLOCK, Grid, Side};

/// By block, once it has been asked for. It may be out of date, but only by a solid that has gone.
#[derive(Debug, Default)]
pub struct MeltingPoints(Vec<Option<Meltable>>);

#[derive(Clone, Copy, Debug)]
struct Meltable {
    /// The tiles beside a solid that can flake.
    lanes: Lanes,
    /// Of those solids' melting points, in K.
    lowest: f32,
}

impl MeltingPoints {
    /// The lanes in which the block's `gas` might melt something. Hot gas may drift along the block
    /// before its turn, so one hot tile anywhere is enough.
    #[inline(always)]
    pub fn at_risk(&mut self, grid: &Grid, first: usize, gas: Lanes) -> Lanes {
        let Meltable { lanes, lowest } = match self.0.get(first / BLOCK) {
            Some(&Some(known)) => known,
            _ => self.find(grid, first),
        };
        let kelvins = masses(grid.live.kelvins(), first);
        let hot = lanes_where(each_quad!(|n| kelvins[n].simd_gt(four(lowest))));
        if gas & hot == 0 { 0 } else { gas & lanes }
    }

    #[cold]
    fn find(&mut self, grid: &Grid, first: usize) -> Meltable {
        let mut found = Meltable { lanes: 0, lowest: f32::INFINITY };
        for lane in 0..BLOCK {
            let beside = Side::ALL.map(|side| grid.next(first + lane, side));
            for kelvin in beside.into_iter().filter_map(|it| flaking::melting_point(grid, it)) {
                found.lanes |= 1 << lane;
                found.lowest = found.lowest.min(kelvin);
            }
        }
        self.0.resize(grid.live.tiles() / BLOCK, None);
        self.0[first / BLOCK] = Some(found);
        found
    }

    /// For a tile in which a solid has appeared.
    pub fn forget_around(&mut self, grid: &Grid, tile: usize) {
        for side in Side::ALL {
            if let Some(known) = self.0.get_mut(grid.next(tile, side) / BLOCK) {
                *known = None;
            }
        }
    }
}
