//! The tuned path: each face is worked out once, four at a time. It gives the bits of the readable
//! rules, in which both tiles work their face out.

mod mixture;
mod one_liquid;

use crate::amounts::LANES;
use crate::constants::{Constants, FULL};
use crate::flow::LEAST_GIFT;
use wide::{f32x4, u32x4};

/// The lesser in each lane. `f32x4::min` spends instructions on NaN, which never occurs here.
#[inline(always)]
fn least(a: f32x4, b: f32x4) -> f32x4 {
    a.simd_lt(b).select(a, b)
}

#[inline(always)]
fn most(a: f32x4, b: f32x4) -> f32x4 {
    a.simd_gt(b).select(a, b)
}

#[inline(always)]
pub fn fours<T>(plane: &[T]) -> impl Iterator<Item = &[T; LANES]> {
    let (whole, _) = plane.as_chunks();
    whole.iter()
}

#[inline(always)]
pub fn fours_mut(plane: &mut [f32]) -> impl Iterator<Item = &mut [f32; LANES]> {
    let (whole, _) = plane.as_chunks_mut();
    whole.iter_mut()
}

#[inline(always)]
fn both_open(a: &[u32; LANES], b: &[u32; LANES]) -> f32x4 {
    bytemuck::cast(u32x4::from_array(*a) & u32x4::from_array(*b))
}

#[inline(always)]
fn zero_if_tiny(gift: f32x4) -> f32x4 {
    gift & gift.abs().simd_ge(f32x4::splat(LEAST_GIFT))
}

/// Gifts across open faces. A negative one goes the other way.
impl Constants {
    #[inline(always)]
    fn rightward(self, own: f32x4, right: f32x4) -> f32x4 {
        zero_if_tiny(f32x4::splat(self.share) * ((own - right) * f32x4::HALF))
    }

    #[inline(always)]
    fn upward(self, own: f32x4, above: f32x4) -> f32x4 {
        let [share, slope, extra, full] =
            [self.share, self.slope, self.extra, FULL].map(f32x4::splat);
        let total = own + above;
        // As in `flow::lower_wants`.
        let partly_covered = full + slope * (total - full);
        let covered = (total + extra) * f32x4::HALF;
        let wanted = least(total, most(partly_covered, covered));
        zero_if_tiny(share * (own - wanted))
    }
}
