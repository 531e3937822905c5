//! Points, rectangles and the box.

use std::ops::{Add, AddAssign, Index, IndexMut, Mul, Sub};

/// x to the right and y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector(pub [f64; 2]);

pub const fn vector(x: f64, y: f64) -> Vector {
    Vector([x, y])
}

impl Vector {
    #[inline(always)]
    pub fn dot(self, other: Self) -> f64 {
        self[0] * other[0] + self[1] * other[1]
    }

    #[inline(always)]
    pub fn squared(self) -> f64 {
        self.dot(self)
    }

    pub fn length(self) -> f64 {
        self.squared().sqrt()
    }

    /// Anticlockwise.
    pub fn turned(self, radians: f64) -> Self {
        let (sine, cosine) = libm::sincos(radians);
        vector(self[0] * cosine - self[1] * sine, self[0] * sine + self[1] * cosine)
    }

    /// The distance to the nearest point of a straight line between two ends.
    pub fn distance_to(self, [from, to]: [Self; 2]) -> f64 {
        let along = to - from;
        let share = (self - from).dot(along) / along.squared().max(f64::MIN_POSITIVE);
        (self - from - along * share.clamp(0.0, 1.0)).length()
    }
}

impl Add for Vector {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        vector(self[0] + other[0], self[1] + other[1])
    }
}

impl AddAssign for Vector {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vector {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        vector(self[0] - other[0], self[1] - other[1])
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        vector(self[0] * factor, self[1] * factor)
    }
}

impl Index<usize> for Vector {
    type Output = f64;
    #[inline(always)]
    fn index(&self, axis: usize) -> &f64 {
        &self.0[axis]
    }
}

impl IndexMut<usize> for Vector {
    #[inline(always)]
    fn index_mut(&mut self, axis: usize) -> &mut f64 {
        &mut self.0[axis]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub low: Vector,
    /// Kept in place of the far corner, so that a file gives back the same bits.
    pub size: Vector,
}

impl Region {
    pub fn between(low: Vector, high: Vector) -> Self {
        Self { low, size: high - low }
    }

    pub fn around(points: &[Vector]) -> Self {
        let end = |pick: fn(f64, f64) -> f64| {
            Vector([0, 1].map(|axis| points.iter().map(|it| it[axis]).reduce(pick).unwrap_or(0.0)))
        };
        Self::between(end(f64::min), end(f64::max))
    }

    #[inline(always)]
    pub fn high(self) -> Vector {
        self.low + self.size
    }

    pub fn area(self) -> f64 {
        self.size[0] * self.size[1]
    }

    #[inline(always)]
    pub fn contains(self, at: Vector) -> bool {
        (0..2).all(|axis| self.low[axis] <= at[axis] && at[axis] <= self.high()[axis])
    }

    pub fn grown(self, margin: f64) -> Self {
        Self::between(self.low - vector(margin, margin), self.high() + vector(margin, margin))
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let low = Vector([0, 1].map(|axis| self.low[axis].max(other.low[axis])));
        let high = Vector([0, 1].map(|axis| self.high()[axis].min(other.high()[axis])));
        (low[0] < high[0] && low[1] < high[1]).then_some(Self::between(low, high))
    }

    /// The point that lies these shares of the way across and up.
    pub fn point(self, across: f64, up: f64) -> Vector {
        self.low + vector(across * self.size[0], up * self.size[1])
    }
}

/// The box, and the size that all discs have.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    pub size: Vector,
    pub diameter: f64,
    /// By axis: what leaves at one end comes in at the other. If not, the ends reflect.
    pub wraps: [bool; 2],
}

impl Space {
    pub fn whole(&self) -> Region {
        Region { low: Vector::default(), size: self.size }
    }

    /// Where a disc's centre can be.
    pub fn centre_bounds(&self) -> Region {
        let low = Vector(self.wraps.map(|wraps| if wraps { 0.0 } else { self.diameter / 2.0 }));
        Region::between(low, self.size - low)
    }

    pub fn disc_area(&self) -> f64 {
        std::f64::consts::FRAC_PI_4 * self.diameter * self.diameter
    }

    /// Where the box wraps, turns a gap into the shorter way round.
    #[inline(always)]
    pub fn shortest(&self, mut gap: Vector) -> Vector {
        for axis in 0..2 {
            if self.wraps[axis] && gap[axis].abs() > 0.5 * self.size[axis] {
                gap[axis] -= self.size[axis].copysign(gap[axis]);
            }
        }
        gap
    }

    /// Whether two discs so far apart overlap by more than rounding.
    pub fn overlaps(&self, gap: Vector) -> bool {
        self.shortest(gap).squared() < self.diameter * self.diameter * (1.0 - 1e-8)
    }
}
