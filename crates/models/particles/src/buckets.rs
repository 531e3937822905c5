//! Finds what is near a point. The exact style keeps buckets of its own, which follow the discs.

use crate::space::{Region, Space, Vector, vector};

const NONE: u32 = u32::MAX;

pub struct Buckets {
    space: Space,
    covered: Region,
    width: f64,
    counts: [usize; 2],
    /// For each bucket, the first of its `links`.
    heads: Vec<u32>,
    /// Each item, and the next in its bucket.
    links: Vec<(u32, u32)>,
}

impl Buckets {
    /// For questions about what is within `reach` of points in `region`, among about so many `items`.
    pub fn new(space: Space, region: Region, reach: f64, items: usize) -> Self {
        let covered = region.grown(reach);
        let width = reach.max((covered.area() / (8 * items + 1024) as f64).sqrt());
        let counts = covered.size.0.map(|length| (length / width) as usize + 1);
        let heads = vec![NONE; counts[0] * counts[1]];
        Self { space, covered, width, counts, heads, links: Vec::new() }
    }

    /// Holds `points`, each under its place in the list.
    pub fn of(space: Space, reach: f64, points: &[Vector]) -> Self {
        let mut buckets = Self::new(space, space.whole(), reach, points.len());
        for (n, &at) in points.iter().enumerate() {
            buckets.insert(n, at);
        }
        buckets
    }

    fn bucket(&self, at: Vector) -> [usize; 2] {
        [0, 1].map(|axis| {
            (((at[axis] - self.covered.low[axis]) / self.width) as usize).min(self.counts[axis] - 1)
        })
    }

    /// Says whether it is near enough to the region to be kept.
    pub fn insert(&mut self, item: usize, at: Vector) -> bool {
        // Where the box wraps, it is also filed one box to each side.
        let shifts = |axis: usize| &[0.0, -1.0, 1.0][..if self.space.wraps[axis] { 3 } else { 1 }];
        let before = self.links.len();
        let [across, up] = [shifts(0), shifts(1)];
        for &x in across {
            for &y in up {
                let image = at + vector(x * self.space.size[0], y * self.space.size[1]);
                if self.covered.contains(image) {
                    let [column, row] = self.bucket(image);
                    let head = &mut self.heads[row * self.counts[0] + column];
                    self.links.push((item as u32, *head));
                    *head = self.links.len() as u32 - 1;
                }
            }
        }
        self.links.len() > before
    }

    /// Visits all that are within reach, and some more. In a small box that wraps, one may come twice.
    #[inline(always)]
    pub fn near(&self, at: Vector, mut visit: impl FnMut(usize)) {
        let middle = self.bucket(at);
        let span =
            |axis: usize| middle[axis].saturating_sub(1)..(middle[axis] + 2).min(self.counts[axis]);
        for row in span(1) {
            for &head in &self.heads[row * self.counts[0]..][span(0)] {
                let mut link = head;
                while let Some(&(item, next)) = self.links.get(link as usize) {
                    visit(item as usize);
                    link = next;
                }
            }
        }
    }
}
