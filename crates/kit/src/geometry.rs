use serde::{Deserialize, Serialize};

/// A tile's position: x from the left, y from the bottom, both from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Spot {
    pub x: i32,
    pub y: i32,
}

impl Spot {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[must_use]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// "2" on a map of one row, otherwise "2, 5".
    pub fn label(self, map: Area) -> String {
        if map.height == 1 { self.x.to_string() } else { format!("{}, {}", self.x, self.y) }
    }
}

/// A rectangle of tiles, from its bottom left one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub const fn of(spot: Spot) -> Self {
        Self::new(spot.x, spot.y, 1, 1)
    }

    /// The smallest area that holds all the spots.
    pub fn around(spots: &[Spot]) -> Self {
        let Some(&first) = spots.first() else { return Self::default() };
        let (low, high) = spots.iter().fold((first, first), |(low, high), spot| {
            (
                Spot::new(low.x.min(spot.x), low.y.min(spot.y)),
                Spot::new(high.x.max(spot.x), high.y.max(spot.y)),
            )
        });
        Self::new(low.x, low.y, high.x - low.x + 1, high.y - low.y + 1)
    }

    pub const fn corner(self) -> Spot {
        Spot::new(self.x, self.y)
    }

    pub fn tiles(self) -> usize {
        self.width.max(0) as usize * self.height.max(0) as usize
    }

    pub fn contains(self, spot: Spot) -> bool {
        (self.x..self.x.saturating_add(self.width)).contains(&spot.x)
            && (self.y..self.y.saturating_add(self.height)).contains(&spot.y)
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let right = self.x.saturating_add(self.width).min(other.x.saturating_add(other.width));
        let top = self.y.saturating_add(self.height).min(other.y.saturating_add(other.height));
        (right > x && top > y).then(|| Self::new(x, y, right - x, top - y))
    }

    #[must_use]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.width, self.height)
    }

    #[must_use]
    pub const fn grown(self, margin: i32) -> Self {
        Self::new(
            self.x - margin,
            self.y - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    /// The `n`th tile in reading order: rows from the top, tiles from the left.
    pub fn nth(self, n: usize) -> Spot {
        let n = n as i32;
        Spot::new(self.x + n % self.width, self.y + self.height - 1 - n / self.width)
    }

    /// Every tile, in reading order.
    pub fn spots(self) -> impl Iterator<Item = Spot> {
        (0..self.tiles()).map(move |n| self.nth(n))
    }
}
