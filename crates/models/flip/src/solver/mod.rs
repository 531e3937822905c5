//! Solves for pressure by conjugate gradients. The tuned path preconditions them with a multigrid
//! cycle, which keeps the iterations few on a map of any size (McAdams and others, 2010). The
//! readable path scales by the diagonal alone.

mod level;

use crate::terrain::Layout;
use level::{Level, Spans};
use sloshbox_grid::Path;
use wide::f32x4;

pub enum Goal {
    /// No tile's residual is above this.
    Within(f32),
    /// A few iterations, which get only the broad shape right.
    Rough,
}

#[derive(Debug, Default)]
pub struct Solver {
    /// The right-hand side. A solve uses it up as its residual.
    pub right_side: Vec<f32>,
    direction: Vec<f32>,
    product: Vec<f32>,
    /// From the map's own tiles to a few, halving each side.
    levels: Vec<Level>,
}

impl Solver {
    pub fn new(layout: Layout) -> Self {
        let coarser = |finer: &Layout| {
            (finer.width.max(finer.height) > 2)
                .then(|| Layout::new(finer.width.div_ceil(2), finer.height.div_ceil(2)))
        };
        let plane = || vec![0.0; layout.size()];
        let levels = std::iter::successors(Some(layout), coarser).map(Level::new).collect();
        Self { right_side: plane(), direction: plane(), product: plane(), levels }
    }

    /// Sets up the equations of these tiles, which rise. `links` gives a tile's conductance to the
    /// one on its left, to the one below, and to all that is held at 0. Each of `anchors` is tied to
    /// 0 too, as if it had air above it.
    pub fn assemble(
        &mut self,
        tiles: &[u32],
        links: impl Fn(usize) -> [f32; 3],
        anchors: impl Iterator<Item = usize>,
        path: Path,
    ) {
        let finest = &mut self.levels[0];
        finest.spans.clear(&mut self.right_side);
        finest.spans.clear(&mut self.direction);
        finest.clear();
        for &tile in tiles {
            let tile = tile as usize;
            [finest.left[tile], finest.below[tile], finest.to_air[tile]] = links(tile);
            finest.spans.include(tile);
        }
        for tile in anchors {
            finest.to_air[tile] += 2.0;
        }
        finest.finish();
        if path == Path::Tuned {
            for n in 1..self.levels.len() {
                let (finer, coarser) = self.levels.split_at_mut(n);
                coarser[0].coarsen(&finer[n - 1]);
            }
        }
    }

    /// Improves `answer`, and gives the iterations that it took.
    pub fn solve(&mut self, answer: &mut [f32], goal: Goal, path: Path) -> u32 {
        let Self { right_side: residual, direction, product, levels } = self;
        let (tolerance, most_iterations) = match (goal, path) {
            (Goal::Within(tolerance), Path::Tuned) => (tolerance, 100),
            (Goal::Within(tolerance), Path::Readable) => (tolerance, 5000),
            (Goal::Rough, Path::Tuned) => (0.0, 2),
            (Goal::Rough, Path::Readable) => (0.0, 40),
        };
        levels[0].multiply(answer, product);
        levels[0].spans.update(residual, product, |residual, product| residual - product);
        // The names are the usual ones: rho is the residual times the preconditioned residual, beta
        // the share of the old direction that is kept, and alpha the length of the step along it.
        let mut last_rho = f32::INFINITY;
        for iteration in 0..most_iterations {
            match path {
                Path::Tuned => level::cycle(levels, residual),
                Path::Readable => levels[0].scale(residual, 1.0),
            }
            let Level { spans, guess, .. } = &levels[0];
            let rho = dot(spans, residual, guess);
            let beta = f32x4::splat(rho / last_rho);
            spans.update(direction, guess, |direction, guess| guess + beta * direction);
            levels[0].multiply(direction, product);
            let curvature = dot(spans, direction, product);
            // Either is 0 once nothing is left to solve.
            if !(rho > 1e-30 && curvature > 1e-30) {
                return iteration;
            }
            let alpha = f32x4::splat(rho / curvature);
            let mut is_over_tolerance = f32x4::ZERO;
            spans.update(answer, direction, |answer, direction| answer + alpha * direction);
            spans.update(residual, product, |residual, product| {
                let left = residual - alpha * product;
                is_over_tolerance |= left.abs().simd_gt(f32x4::splat(tolerance));
                left
            });
            if is_over_tolerance.to_bitmask() == 0 {
                return iteration + 1;
            }
            last_rho = rho;
        }
        most_iterations
    }
}

/// For [`Solver::assemble`], from the conductances of a tile's faces and whether the
/// tile beyond each is in the solve, both in the order of [`Layout::around`].
#[inline(always)]
pub fn links(conductances: [f32; 4], is_solved: [bool; 4]) -> [f32; 3] {
    let linked = |side: usize| if is_solved[side] { conductances[side] } else { 0.0 };
    let held = |side: usize| if is_solved[side] { 0.0 } else { conductances[side] };
    [linked(0), linked(2), (held(0) + held(1)) + (held(2) + held(3))]
}

fn dot(spans: &Spans, a: &[f32], b: &[f32]) -> f32 {
    let mut sums = f32x4::ZERO;
    for span in spans.iter() {
        sums = level::fours(&a[span.clone()])
            .zip(level::fours(&b[span]))
            .fold(sums, |sums, (a, b)| sums + a * b);
    }
    // In a fixed order, so that every processor gives the same bits.
    let [a, b, c, d] = sums.to_array();
    (a + b) + (c + d)
}
