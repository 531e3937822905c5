//! From Factorio 2.0, the pipes that open joints connect are one segment, which may reach only so far.

use crate::plan::Plan;
use crate::tank::TankKind;

/// In tiles. A segment that reaches further passes nothing.
pub const MOST_EXTENT: usize = 320;
/// In tiles.
const STORAGE_WIDTH: usize = 3;

pub struct Segments {
    /// For each tank. A segment goes by the index of its first tank.
    pub segment_of: Vec<usize>,
    /// In tiles, at each segment's index. A diagram has no map, so a segment's longest way is taken
    /// to be straight.
    pub extents: Vec<usize>,
}

/// For each end of each run, the ends that it leads to and the tiles on the way. Run n begins at
/// end 2n, and stops at end 2n + 1.
type Ways = Vec<Vec<(usize, usize)>>;

impl Segments {
    pub fn of(plan: &Plan) -> Self {
        let count = plan.tanks.len();
        let merged = || (0..count).filter(|&n| plan.tanks[n].is_merged);
        let mut ways: Ways = vec![Vec::new(); 2 * count];
        let mut join = |a: usize, b: usize, tiles| {
            ways[a].push((b, tiles));
            ways[b].push((a, tiles));
        };
        for n in merged() {
            let run = &plan.tanks[n];
            join(
                2 * n,
                2 * n + 1,
                if run.kind == TankKind::Storage { STORAGE_WIDTH } else { run.length },
            );
        }
        for [from, to] in plan.links.iter().filter(|link| link.is_open).map(|link| link.tanks()) {
            if plan.tanks[from].is_merged && plan.tanks[to].is_merged {
                join(2 * from + 1, 2 * to, 0);
            }
        }
        let mut segments = Self { segment_of: (0..count).collect(), extents: vec![0; count] };
        let mut is_found = vec![false; 2 * count];
        let mut is_measured = is_found.clone();
        for first in merged() {
            if is_found[2 * first] {
                continue;
            }
            // The longest way starts at the end that is furthest from any one.
            let furthest =
                |reached: &[(usize, usize)]| reached.iter().copied().max().unwrap_or_default();
            let reached = walk(&ways, 2 * first, &mut is_found);
            let (_, start) = furthest(&reached);
            (segments.extents[first], _) = furthest(&walk(&ways, start, &mut is_measured));
            for (_, end) in reached {
                segments.segment_of[end / 2] = first;
            }
        }
        segments
    }

    /// The first segment that reaches too far, and its extent.
    pub fn overextended(&self) -> Option<(usize, usize)> {
        self.extents.iter().copied().enumerate().find(|&(_, extent)| extent > MOST_EXTENT)
    }
}

/// Breadth first. Gives the tiles up to each end that is reached, and that end.
fn walk(ways: &Ways, from: usize, is_seen: &mut [bool]) -> Vec<(usize, usize)> {
    let mut reached = vec![(0, from)];
    is_seen[from] = true;
    let mut done = 0;
    while let Some(&(so_far, end)) = reached.get(done) {
        for &(next, tiles) in &ways[end] {
            if !std::mem::replace(&mut is_seen[next], true) {
                reached.push((so_far + tiles, next));
            }
        }
        done += 1;
    }
    reached
}
