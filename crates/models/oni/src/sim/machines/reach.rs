//! The tiles that a machine can reach from one of its own, around what is in the way.

use crate::state::{Grid, Side};
use sloshbox_elements::Element;

/// The tiles within so many steps of `start`, the nearest first.
pub fn within_steps(
    grid: &Grid,
    start: usize,
    steps: usize,
    may_enter: fn(Element) -> bool,
) -> Vec<usize> {
    let mut reached = Vec::with_capacity(2 * steps * (steps + 1) + 1);
    reached.extend(may_enter(grid.element(start)).then_some(start));
    let mut front = 0..reached.len();
    for _ in 0..steps {
        for place in front.clone() {
            for side in [Side::Up, Side::Left, Side::Right, Side::Down] {
                let next = grid.next(reached[place], side);
                if may_enter(grid.element(next)) && !reached.contains(&next) {
                    reached.push(next);
                }
            }
        }
        front = front.end..reached.len();
    }
    reached
}
