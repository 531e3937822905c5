use crate::{Area, Spot};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The tiles that an edit paints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    /// A round brush `size` tiles across, dragged in straight lines through `points`.
    Stroke {
        points: Vec<Spot>,
        size: i32,
    },
    Rectangle(Area),
    /// The tiles that are like this one and joined to it by their sides.
    Fill(Spot),
}

impl Shape {
    /// The tiles of `map` under the shape, each once. `are_alike` tells a fill where to stop.
    pub fn spots(&self, map: Area, are_alike: &dyn Fn(Spot, Spot) -> bool) -> Vec<Spot> {
        self.spots_after(&[], map, are_alike)
    }

    /// As [`Shape::spots`], but a stroke leaves out what its brush has already covered on its way
    /// through the `earlier` points. So a stroke paints the same, whole or stretch by stretch.
    #[doc(hidden)]
    pub fn spots_after(
        &self,
        earlier: &[Spot],
        map: Area,
        are_alike: &dyn Fn(Spot, Spot) -> bool,
    ) -> Vec<Spot> {
        let mut spots = Vec::new();
        match self {
            Self::Rectangle(area) => spots.extend(map.overlap(*area).unwrap_or_default().spots()),
            Self::Stroke { points, size } => {
                let bounds = map.overlap(Area::around(points).grown(size / 2)).unwrap_or_default();
                let mut visited = Visited::new(bounds);
                drag_brush(earlier, *size, bounds, &mut |spot| _ = visited.insert(spot));
                drag_brush(points, *size, bounds, &mut |spot| {
                    if visited.insert(spot) {
                        spots.push(spot);
                    }
                });
            }
            Self::Fill(first) => {
                let mut visited = Visited::new(map);
                if visited.insert(*first) {
                    spots.push(*first);
                }
                let mut done = 0;
                while let Some(&spot) = spots.get(done) {
                    for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                        let next = spot.offset(dx, dy);
                        if visited.insert(next) && are_alike(*first, next) {
                            spots.push(next);
                        }
                    }
                    done += 1;
                }
            }
        }
        spots
    }
}

/// A set of tiles. A row takes memory only once it is visited, so a small shape costs little on a
/// large map.
struct Visited {
    bounds: Area,
    rows: Vec<Vec<bool>>,
}

impl Visited {
    fn new(bounds: Area) -> Self {
        Self { bounds, rows: vec![Vec::new(); bounds.height.max(0) as usize] }
    }

    /// Says whether the tile is within the bounds, and new.
    fn insert(&mut self, spot: Spot) -> bool {
        if !self.bounds.contains(spot) {
            return false;
        }
        let row = &mut self.rows[(spot.y - self.bounds.y) as usize];
        if row.is_empty() {
            *row = vec![false; self.bounds.width as usize];
        }
        !std::mem::replace(&mut row[(spot.x - self.bounds.x) as usize], true)
    }
}

/// Visits the tiles that a round brush newly covers at each step along `points`, in reading order.
/// Stretches that stay clear of `bounds` are passed over.
fn drag_brush(points: &[Spot], size: i32, bounds: Area, visit: &mut dyn FnMut(Spot)) {
    let Some(mut from) = points.first().copied() else { return };
    let brush_rows: Vec<_> = (0..size).map(|row| brush_row(row, size)).collect();
    let columns_under = |corner: Spot, y: i32| match brush_rows.get((y - corner.y) as usize) {
        Some(row) => corner.x + row.start..corner.x + row.end,
        None => 0..0,
    };
    let mut last_corner = None;
    for &to in points {
        if Area::around(&[from, to]).grown(size / 2).overlap(bounds).is_some() {
            for centre in line(from, to) {
                let corner = centre.offset(-(size - 1) / 2, -(size - 1) / 2);
                for y in (corner.y..corner.y + size).rev() {
                    let columns = columns_under(corner, y);
                    let covered = last_corner.map_or(0..0, |last| columns_under(last, y));
                    let on_left = columns.start..columns.end.min(covered.start);
                    let on_right = columns.start.max(covered.end)..columns.end;
                    for x in on_left.chain(on_right) {
                        visit(Spot::new(x, y));
                    }
                }
                last_corner = Some(corner);
            }
        }
        from = to;
    }
}

pub(crate) fn steps(from: Spot, to: Spot) -> i32 {
    (to.x - from.x).abs().max((to.y - from.y).abs())
}

/// Every tile from one end to the other, so that a fast stroke leaves no gap.
fn line(from: Spot, to: Spot) -> impl Iterator<Item = Spot> {
    let steps = steps(from, to).max(1);
    let along = move |span: i32, step: i32| (2 * span * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| from.offset(along(to.x - from.x, step), along(to.y - from.y, step)))
}

/// The columns that a round brush covers in one of its rows, counted from its corner.
fn brush_row(row: i32, size: i32) -> Range<i32> {
    // In half tiles from the middle, which for an even size lies between tiles.
    let offset = |tile: i32| 2 * tile + 1 - size;
    let is_inside = |&column: &i32| offset(column).pow(2) + offset(row).pow(2) <= size * size;
    let first = (0..size).find(is_inside).unwrap_or(size / 2);
    first..size - first
}
