//! Liquids diffuse where they meet, and gases rise. Both are assumed.

use crate::amounts::Pressure;
use crate::flow::LEAST_GIFT;

/// The share of a gas that goes down, right, left and up in a tick.
pub const GAS_DRIFT: [f32; 4] = [0.0, 0.125, 0.125, 0.25];

impl Pressure {
    /// Two tiles trade equal amounts of their mixtures, so neither's total changes.
    pub(crate) fn diffuse(&mut self, liquids: &[usize], rate: f32) -> bool {
        let held = self.sum(liquids);
        let mut has_changed = false;
        for &plane in liquids {
            let portions = self.portions(plane, &held);
            let gift = |grid: &Self, from: usize, to: usize, _| {
                let gift = rate * held[from].min(held[to]) * (portions[from] - portions[to]);
                if gift >= LEAST_GIFT && grid.is_open(from) && grid.is_open(to) {
                    gift
                } else {
                    0.0
                }
            };
            has_changed |= self.transfer(plane, gift);
        }
        has_changed
    }

    /// A gas takes no room, and bubbles through any liquid.
    pub(crate) fn raise_gas(&mut self, plane: usize) -> bool {
        self.transfer(plane, |grid, from, to, side| {
            let litres = grid.planes[plane].litres[from];
            if litres >= LEAST_GIFT && grid.is_open(to) { GAS_DRIFT[side] * litres } else { 0.0 }
        })
    }
}
