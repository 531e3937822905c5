//! One liquid flows in place, a row at a time.

use super::{both_open, fours, fours_mut, most};
use crate::amounts::{LANES, Pressure};
use crate::constants::Constants;
use wide::f32x4;

impl Pressure {
    pub(crate) fn flow_one_liquid(&mut self, plane: usize, constants: Constants) -> bool {
        let stride = self.stride;
        let rows = self.inside();
        let open = &self.open;
        let litres = &mut self.planes[plane].litres;
        // What goes right through each tile's left face, and up through its lower face.
        let mut rightward = vec![0.0; stride + LANES];
        let mut from_below = vec![f32x4::ZERO; stride / LANES];
        let mut changed = f32x4::ZERO;
        for first in rows.step_by(stride) {
            let row = &litres[first..=first + stride];
            let is_open = &open[first..=first + stride];
            let pairs =
                fours(row).zip(fours(&row[1..])).zip(fours(is_open).zip(fours(&is_open[1..])));
            for (((&own, &right), (a, b)), face) in pairs.zip(fours_mut(&mut rightward[1..])) {
                *face =
                    (constants.rightward(own.into(), right.into()) & both_open(a, b)).to_array();
            }

            let (row, above) = litres[first..].split_at_mut(stride);
            let sides = fours(&rightward).zip(fours(&rightward[1..]));
            let stacked = fours(above).zip(fours(is_open).zip(fours(&open[first + stride..])));
            let tiles = fours_mut(row).zip(&mut from_below);
            for (((tile, from_below), (&left, &right)), (&upper, (a, b))) in
                tiles.zip(sides).zip(stacked)
            {
                let own = f32x4::from_array(*tile);
                let upward = constants.upward(own, upper.into()) & both_open(a, b);
                let gain =
                    (f32x4::from_array(left) - f32x4::from_array(right)) + (*from_below - upward);
                let new = most(own + gain, f32x4::ZERO);
                changed |= new ^ own;
                *tile = new.to_array();
                *from_below = upward;
            }
        }
        bytemuck::cast::<_, [u32; LANES]>(changed) != [0; LANES]
    }
}
