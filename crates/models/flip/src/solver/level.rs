//! The equations at one coarseness, and the multigrid cycle over all of them.

use crate::terrain::{LANES, Layout};
use std::ops::Range;
use wide::f32x4;

/// The weights of two Jacobi sweeps that together damp the upper three quarters of the spectrum
/// best: the inverse roots of a Chebyshev polynomial on 0.5 to 2.
const SWEEPS: [f32; 2] = [1.389, 0.562];

/// A plane in whole groups of `N`, without what is left over.
#[inline(always)]
fn chunks<const N: usize>(plane: &[f32]) -> &[[f32; N]] {
    let (whole, _) = plane.as_chunks();
    whole
}

#[inline(always)]
fn chunks_mut(plane: &mut [f32]) -> &mut [[f32; LANES]] {
    let (whole, _) = plane.as_chunks_mut();
    whole
}

#[inline(always)]
pub fn fours(plane: &[f32]) -> impl Iterator<Item = f32x4> {
    chunks(plane).iter().map(|&four| f32x4::from_array(four))
}

#[inline(always)]
fn fours_from(plane: &[f32], first: usize, count: usize) -> &[[f32; LANES]] {
    &chunks(&plane[first..])[..count]
}

/// The runs of tiles that hold liquid, in whole vectors. Outside them, every plane is 0.
#[derive(Debug, Default)]
pub struct Spans {
    runs: Vec<Range<usize>>,
}

impl Spans {
    /// Tiles must come in rising order. A short gap is cheaper to work through than to skip.
    #[inline(always)]
    pub fn include(&mut self, tile: usize) {
        let first = tile / LANES * LANES;
        match self.runs.last_mut() {
            Some(last) if first <= last.end + 2 * LANES => last.end = first + LANES,
            _ => self.runs.push(first..first + LANES),
        }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        self.runs.iter().cloned()
    }

    pub fn clear(&self, plane: &mut [f32]) {
        if let (Some(first), Some(last)) = (self.runs.first(), self.runs.last()) {
            plane[first.start..last.end].fill(0.0);
        }
    }

    #[inline(always)]
    pub fn update(
        &self,
        plane: &mut [f32],
        other: &[f32],
        mut new: impl FnMut(f32x4, f32x4) -> f32x4,
    ) {
        for span in self.iter() {
            for (four, other) in
                chunks_mut(&mut plane[span.clone()]).iter_mut().zip(fours(&other[span]))
            {
                *four = new(f32x4::from_array(*four), other).to_array();
            }
        }
    }
}

#[derive(Debug, Default)]
pub struct Level {
    pub layout: Layout,
    pub spans: Spans,
    /// The conductance to the liquid tile on the left, to the one below, and to all the air.
    pub left: Vec<f32>,
    pub below: Vec<f32>,
    pub to_air: Vec<f32>,
    /// The sum of a tile's conductances, and 1 over that (0 outside the liquid).
    diagonal: Vec<f32>,
    inverse: Vec<f32>,
    pub guess: Vec<f32>,
    spare: Vec<f32>,
    /// The right-hand side that the finer level hands down.
    right_side: Vec<f32>,
}

impl Level {
    pub fn new(layout: Layout) -> Self {
        let mut level = Self { layout, ..Self::default() };
        for plane in level.planes() {
            plane.resize(layout.size(), 0.0);
        }
        level
    }

    fn planes(&mut self) -> [&mut Vec<f32>; 8] {
        let Self { left, below, to_air, diagonal, inverse, guess, spare, right_side, .. } = self;
        [left, below, to_air, diagonal, inverse, guess, spare, right_side]
    }

    pub fn clear(&mut self) {
        let mut spans = std::mem::take(&mut self.spans);
        for plane in self.planes() {
            spans.clear(plane);
        }
        spans.runs.clear();
        self.spans = spans;
    }

    /// Works out the diagonal and its inverse, once the conductances are set.
    pub fn finish(&mut self) {
        let stride = self.layout.stride;
        for Range { start, end } in self.spans.iter() {
            let sideways = fours(&self.left[start..end])
                .zip(fours(&self.left[start + 1..]))
                .map(|(a, b)| a + b);
            let upright = fours(&self.below[start..end])
                .zip(fours(&self.below[start + stride..]))
                .map(|(a, b)| a + b);
            let sums = sideways
                .zip(upright)
                .zip(fours(&self.to_air[start..end]))
                .map(|((a, b), to_air)| a + b + to_air);
            let places = chunks_mut(&mut self.diagonal[start..end])
                .iter_mut()
                .zip(chunks_mut(&mut self.inverse[start..end]));
            for ((diagonal, inverse), sum) in places.zip(sums) {
                *diagonal = sum.to_array();
                *inverse = ((f32x4::ONE / sum) & sum.simd_gt(f32x4::ZERO)).to_array();
            }
        }
    }

    /// Each row of this level: its first tile, and the first tiles of the two finer rows in it.
    fn rows(&self, finer: Layout) -> impl Iterator<Item = [usize; 3]> + use<> {
        let layout = self.layout;
        (0..layout.height as i32)
            .map(move |y| [layout.at(0, y), finer.at(0, 2 * y), finer.at(0, 2 * y + 1)])
    }

    /// Joins the finer tiles two by two. Conductances add up, and are halved for the doubled distance.
    pub fn coarsen(&mut self, finer: &Self) {
        self.clear();
        for [row, lower, upper] in self.rows(finer.layout) {
            for x in 0..self.layout.width {
                let tile = row + x;
                let a = lower + 2 * x;
                let b = upper + 2 * x;
                let all = |plane: &[f32]| (plane[a] + plane[a + 1]) + (plane[b] + plane[b + 1]);
                if all(&finer.diagonal) > 0.0 {
                    self.left[tile] = 0.5 * (finer.left[a] + finer.left[b]);
                    self.below[tile] = 0.5 * (finer.below[a] + finer.below[a + 1]);
                    self.to_air[tile] = 0.5 * all(&finer.to_air);
                    self.spans.include(tile);
                }
            }
        }
        self.finish();
    }

    /// Writes `result(A x, x, b, 1 / diagonal)` for every four tiles.
    #[inline(always)]
    fn sweep(
        &self,
        x: &[f32],
        b: &[f32],
        out: &mut [f32],
        result: impl Fn(f32x4, f32x4, f32x4, f32x4) -> f32x4,
    ) {
        let stride = self.layout.stride;
        for Range { start, end } in self.spans.iter() {
            let count = (end - start) / LANES;
            let from = |plane, first| fours_from(plane, first, count);
            let [left, right] = [from(&self.left, start), from(&self.left, start + 1)];
            let [below, above] = [from(&self.below, start), from(&self.below, start + stride)];
            let [x_left, x_right] = [from(x, start - 1), from(x, start + 1)];
            let [x_below, x_above] = [from(x, start - stride), from(x, start + stride)];
            let x = from(x, start);
            let b = from(b, start);
            let diagonal = from(&self.diagonal, start);
            let inverse = from(&self.inverse, start);
            let out = &mut chunks_mut(&mut out[start..])[..count];
            for n in 0..count {
                let at = |plane: &[[f32; LANES]]| f32x4::from_array(plane[n]);
                let neighbours = (at(left) * at(x_left) + at(right) * at(x_right))
                    + (at(below) * at(x_below) + at(above) * at(x_above));
                out[n] =
                    result(at(diagonal) * at(x) - neighbours, at(x), at(b), at(inverse)).to_array();
            }
        }
    }

    pub fn multiply(&self, x: &[f32], product: &mut [f32]) {
        self.sweep(x, x, product, |product, _, _, _| product);
    }

    /// A Jacobi sweep from a guess of 0.
    pub fn scale(&mut self, b: &[f32], weight: f32) {
        let weight = f32x4::splat(weight);
        for span in self.spans.iter() {
            let scaled = fours(&b[span.clone()])
                .zip(fours(&self.inverse[span.clone()]))
                .map(|(b, inverse)| weight * b * inverse);
            for (four, scaled) in chunks_mut(&mut self.guess[span]).iter_mut().zip(scaled) {
                *four = scaled.to_array();
            }
        }
    }

    fn smooth(&mut self, b: &[f32], weight: f32) {
        let mut next = std::mem::take(&mut self.spare);
        let weight = f32x4::splat(weight);
        // Masked, since a coarser level's correction also lands on the dry tiles that it covers.
        self.sweep(&self.guess, b, &mut next, |product, x, b, inverse| {
            (x + weight * inverse * (b - product)) & inverse.simd_gt(f32x4::ZERO)
        });
        self.spare = std::mem::replace(&mut self.guess, next);
    }

    /// Hands the residual down to `coarser`.
    fn restrict(&mut self, b: &[f32], coarser: &mut Self) {
        let mut residual = std::mem::take(&mut self.spare);
        self.sweep(&self.guess, b, &mut residual, |product, _, b, _| b - product);
        let half = self.layout.stride / 2;
        for [row, lower, upper] in coarser.rows(self.layout) {
            let eights = |first: usize| chunks::<8>(&residual[first..first + 2 * half]).iter();
            let sums = chunks_mut(&mut coarser.right_side[row..row + half]);
            for ((sum, a), b) in sums.iter_mut().zip(eights(lower)).zip(eights(upper)) {
                let every_other = |eight: &[f32; 8], n: usize| {
                    f32x4::from_array([eight[n], eight[n + 2], eight[n + 4], eight[n + 6]])
                };
                *sum = ((every_other(a, 0) + every_other(a, 1))
                    + (every_other(b, 0) + every_other(b, 1)))
                .to_array();
            }
        }
        self.spare = residual;
    }

    /// Adds the correction that `coarser` found.
    fn prolong(&mut self, coarser: &Self) {
        let stride = self.layout.stride;
        for span in self.spans.iter() {
            let mut first = span.start;
            while first < span.end {
                let row = first / stride - 1;
                let x = first % stride;
                let end = span.end.min(first - x + stride);
                let coarse_first = coarser.layout.at(x as i32 / 2, row as i32 / 2);
                let corrections = chunks(&coarser.guess[coarse_first..]);
                for (four, &[a, b]) in
                    chunks_mut(&mut self.guess[first..end]).iter_mut().zip(corrections)
                {
                    *four = (f32x4::from_array(*four) + f32x4::from_array([a, a, b, b])).to_array();
                }
                first = end;
            }
        }
    }
}

/// One V-cycle for `b`, into the first level's `guess`. It is symmetric, as conjugate gradients need.
pub fn cycle(levels: &mut [Level], b: &[f32]) {
    let Some((level, coarser)) = levels.split_first_mut() else { return };
    level.scale(b, SWEEPS[0]);
    level.smooth(b, SWEEPS[1]);
    if let Some(next) = coarser.first_mut() {
        level.restrict(b, next);
        let right_side = std::mem::take(&mut next.right_side);
        cycle(coarser, &right_side);
        coarser[0].right_side = right_side;
        level.prolong(&coarser[0]);
    }
    level.smooth(b, SWEEPS[1]);
    level.smooth(b, SWEEPS[0]);
}
