//! The temperatures of the tuned path's moves. Each method goes just before its fellow in `blocks`,
//! and takes every tile through the same gains and losses in the same order.
//!
//! A gift leaves at the temperature that its giver had when the flow began. If the giver has been
//! mixed since, that makes or destroys heat, which the methods return, in kDTU.

use super::{LiquidGifts, Planes};
use crate::state::BLOCK;
use crate::state::lanes::{
    Masses, any_set, each_quad, four, from_the_left, from_the_right, masses, quad, shifted, store,
    store_quad, sum,
};
use wide::f32x4;

/// Four tiles, part of the way through a sweep.
#[derive(Clone, Copy)]
pub struct Mixture {
    pub kg: f32x4,
    pub kelvin: f32x4,
}

impl Mixture {
    #[inline(always)]
    fn at(planes: &Planes, first: usize) -> Self {
        Self { kg: quad(&planes.kg, first), kelvin: quad(&planes.kelvin, first) }
    }

    /// [`crate::state::Matter::joined_by`] in the lanes where `kg` is over 0. In the others it is a loss.
    #[inline(always)]
    fn gain(&mut self, kg: f32x4, kelvin: f32x4) {
        let total = self.kg + kg;
        let mean = (self.kg * self.kelvin + kg * kelvin) / total.fast_max(four(f32::MIN_POSITIVE));
        // Where one of the two has no mass, the bounds close on the other's temperature. They are
        // ready by the time that the division is.
        let more = kg.simd_gt(f32x4::ZERO).select(kelvin, self.kelvin);
        let own = self.kg.simd_gt(f32x4::ZERO).select(self.kelvin, more);
        self.kelvin = mean.fast_max(own.fast_min(more)).fast_min(own.fast_max(more));
        self.kg = total;
    }

    /// The same. It also gives the mass that is lost, times what `at_first` is warmer than it.
    #[inline(always)]
    pub fn trade(&mut self, kg: f32x4, kelvin: f32x4, at_first: f32x4) -> f32x4 {
        let made = kg.fast_min(f32x4::ZERO) * (self.kelvin - at_first);
        self.gain(kg, kelvin);
        made
    }
}

impl Planes {
    #[inline(always)]
    pub fn set_kelvins_of_block(&mut self, first: usize, kelvins: Masses) {
        store(&mut self.kelvin, first, kelvins);
    }

    /// `before` is the snapshot.
    #[inline(always)]
    pub fn mix_liquid_block(
        &mut self,
        before: &Self,
        first: usize,
        stride: usize,
        &LiquidGifts { down, left, right, up }: &LiquidGifts<Masses>,
        specific_heats: Masses,
    ) -> f32 {
        let at_first = masses(&before.kelvin, first);
        let [from_left, at_first_left] = [from_the_left(right), from_the_left(at_first)];
        let [from_right, at_first_right] = [from_the_right(left), from_the_right(at_first)];
        let mut made = f32x4::ZERO;
        let own = each_quad!(|n| {
            let mut tiles = Mixture::at(self, first + 4 * n);
            tiles.gain(from_left[n], at_first_left[n]);
            let given = down[n] + left[n] + right[n] + up[n];
            made += specific_heats[n] * given * (at_first[n] - tiles.kelvin);
            tiles.kg = tiles.kg - down[n] - left[n] - right[n] - up[n];
            tiles.gain(from_right[n], at_first_right[n]);
            tiles.kelvin
        });
        store(&mut self.kelvin, first, own);
        self.mix_into_block(first - stride, down, at_first);
        self.mix_into_block(first + stride, up, at_first);
        let none = f32x4::ZERO;
        self.mix_into(first - 4, shifted::<1>(none, left[0]), shifted::<1>(none, at_first[0]));
        self.mix_into(first + BLOCK, shifted::<3>(right[3], none), shifted::<3>(at_first[3], none));
        sum(made)
    }

    /// In the chosen lanes, a block's tiles and those below them all take the mean of each two.
    #[inline(always)]
    pub fn average_with_below(&mut self, first: usize, stride: usize, chosen: Masses) {
        each_quad!(|n| {
            let tile = first + 4 * n;
            let mut upper = Mixture::at(self, tile);
            let lower = Mixture::at(self, tile - stride);
            upper.gain(lower.kg & chosen[n], lower.kelvin);
            store_quad(&mut self.kelvin, tile, upper.kelvin);
            store_quad(
                &mut self.kelvin,
                tile - stride,
                chosen[n].select(upper.kelvin, lower.kelvin),
            );
        });
    }

    #[inline(always)]
    fn mix_into_block(&mut self, first: usize, kg: Masses, kelvin: Masses) {
        if any_set(kg[0] | kg[1] | kg[2] | kg[3]) {
            each_quad!(|n| self.mix_into(first + 4 * n, kg[n], kelvin[n]));
        }
    }

    #[inline(always)]
    fn mix_into(&mut self, first: usize, kg: f32x4, kelvin: f32x4) {
        let mut tiles = Mixture::at(self, first);
        tiles.gain(kg, kelvin);
        store_quad(&mut self.kelvin, first, tiles.kelvin);
    }
}
