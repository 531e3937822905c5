//! Shapes, and the chains of immobile discs that they are made of.

use crate::space::{Region, Space, Vector, vector};
use sloshbox_kit::{Result, refuse};
use std::collections::BTreeSet;
use std::f64::consts::PI;

const MOST_POSTS: usize = 50_000;
/// In diameters. A gap under 2 lets nothing through; a small one also makes a smooth face.
const SPACING: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    /// `at` is a quarter of the chord behind the nose. A positive `angle`, in degrees, lifts the
    /// nose, which points left.
    Wing {
        at: Vector,
        chord: f64,
        angle: f64,
        naca: u32,
    },
    /// `at` is under the nose, which points left.
    Car {
        at: Vector,
        length: f64,
    },
    Polygon(Vec<Vector>),
    /// With a single point, it is one immobile disc.
    Line(Vec<Vector>),
}

/// An immobile disc.
#[derive(Clone, Copy, Debug)]
pub struct Post {
    pub at: Vector,
    pub obstacle: u32,
}

/// A rounded car seen from the side, in lengths.
#[rustfmt::skip]
const CAR: [[f64; 2]; 20] = [
    [0.02, 0.0], [0.0, 0.04], [0.01, 0.09], [0.05, 0.145], [0.11, 0.185], [0.19, 0.21], [0.28, 0.22],
    [0.33, 0.29], [0.38, 0.335], [0.45, 0.355], [0.54, 0.36], [0.63, 0.35], [0.72, 0.32], [0.8, 0.275],
    [0.87, 0.22], [0.93, 0.155], [0.98, 0.085], [1.0, 0.04], [0.98, 0.0], [0.02, 0.0],
];

impl Obstacle {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Wing { .. } => "wing",
            Self::Car { .. } => "car",
            Self::Polygon(_) => "polygon",
            Self::Line(points) if points.len() == 1 => "post",
            Self::Line(_) => "line",
        }
    }

    pub fn is_wing(&self) -> bool {
        matches!(self, Self::Wing { .. })
    }

    /// Whether it lies within the box, to a diameter.
    pub fn fits(&self, space: &Space) -> bool {
        let room = space.whole().grown(space.diameter);
        self.outline().into_iter().all(|point| room.contains(point))
    }

    /// Follows a box that has been squeezed along one axis to this share of its length. A wing or a
    /// car keeps its shape, and also its size if there is room.
    pub fn squeeze(&mut self, axis: usize, share: f64, space: &Space) {
        match self {
            Self::Wing { at, .. } | Self::Car { at, .. } => at[axis] *= share,
            Self::Polygon(points) | Self::Line(points) => {
                for point in points {
                    point[axis] *= share;
                }
            }
        }
        if !self.fits(space)
            && let Self::Wing { chord: size, .. } | Self::Car { length: size, .. } = self
        {
            *size *= share;
        }
    }

    fn outline(&self) -> Vec<Vector> {
        match self {
            &Self::Wing { at, chord, angle, naca } => {
                let place = |point: Vector| {
                    at + (point - vector(0.25, 0.0)).turned(-angle.to_radians()) * chord
                };
                naca_section(naca).into_iter().map(place).collect()
            }
            &Self::Car { at, length } => CAR.map(|point| at + Vector(point) * length).into(),
            Self::Polygon(points) => [&points[..], &points[..1]].concat(),
            Self::Line(points) => points.clone(),
        }
    }
}

/// A four-digit section of chord 1, from the nose over the top and back (NACA Report 460), with
/// the last coefficient changed so that the tail closes.
fn naca_section(digits: u32) -> Vec<Vector> {
    const STATIONS: u32 = 40;
    let camber = f64::from(digits / 1000) / 100.0;
    let crest = f64::from((digits / 100 % 10).max(1)) / 10.0;
    let thickness = f64::from(digits % 100) / 100.0;
    let point = |n: u32| {
        let x =
            (1.0 - libm::cos(PI * f64::from(n.min(2 * STATIONS - n)) / f64::from(STATIONS))) / 2.0;
        let polynomial = x * (-0.1260 + x * (-0.3516 + x * (0.2843 - 0.1036 * x)));
        let half = 5.0 * thickness * (0.2969 * x.sqrt() + polynomial);
        let span = if x < crest { crest } else { 1.0 - crest };
        let off = (x - crest) / span;
        let normal = vector(2.0 * camber * off / span, 1.0);
        let side = if n <= STATIONS { half } else { -half };
        vector(x, camber * (1.0 - off * off)) + normal * (side / normal.length())
    };
    (0..=2 * STATIONS).map(point).collect()
}

#[derive(Clone)]
pub struct Outline {
    pub points: Vec<Vector>,
    pub bounds: Region,
    /// It has an inside, in which no disc belongs.
    pub is_solid: bool,
}

impl Outline {
    pub fn encloses(&self, at: Vector) -> bool {
        let crosses = |&&[a, b]: &&[Vector; 2]| {
            (a[1] > at[1]) != (b[1] > at[1])
                && at[0] < a[0] + (at[1] - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
        };
        self.is_solid
            && self.bounds.contains(at)
            && self.points.array_windows().filter(crosses).count() % 2 == 1
    }

    fn length(&self) -> f64 {
        self.points.array_windows().map(|&[a, b]| (b - a).length()).sum()
    }

    /// Points at even steps along it, both ends included. An even count keeps a symmetric wing symmetric.
    fn chain(&self, spacing: f64) -> Vec<Vector> {
        let step = self.length() / (2.0 * (self.length() / spacing / 2.0).ceil());
        let mut chain = vec![self.points[0]];
        let mut ahead = step;
        for &[from, to] in self.points.array_windows() {
            let length = (to - from).length();
            while ahead < length {
                chain.push(from + (to - from) * (ahead / length));
                ahead += step;
            }
            ahead -= length;
        }
        chain.extend(self.points.last());
        chain
    }
}

/// The obstacles' outlines, and the posts along them.
#[derive(Clone, Default)]
pub struct Geometry {
    pub outlines: Vec<Outline>,
    /// In the order of their obstacles.
    pub posts: Vec<Post>,
    /// The small squares that hold a post. Each holds at most one, so that a line drawn over and
    /// over does not fill a bucket.
    taken: BTreeSet<[i64; 2]>,
    /// For each outline: its length and those of all before it, in diameters.
    lengths: Vec<f64>,
}

/// A square is an eighth of a diameter wide.
fn square_of(at: Vector, space: &Space) -> [i64; 2] {
    at.0.map(|along| (8.0 * along / space.diameter) as i64)
}

impl Geometry {
    pub fn new(obstacles: &[Obstacle], space: &Space) -> Result<Self> {
        let mut geometry = Self::default();
        for obstacle in obstacles {
            geometry.push(obstacle, space)?;
        }
        Ok(geometry)
    }

    /// The length of all outlines with one more, if the limit allows it. Both are in diameters.
    pub fn length_with(&self, more: f64) -> Option<f64> {
        let length = self.lengths.last().unwrap_or(&0.0) + (more + SPACING);
        (length <= SPACING * MOST_POSTS as f64).then_some(length)
    }

    pub fn push(&mut self, obstacle: &Obstacle, space: &Space) -> Result<()> {
        let points = obstacle.outline();
        let is_solid = !matches!(obstacle, Obstacle::Line(_));
        let outline = Outline { bounds: Region::around(&points), points, is_solid };
        let Some(length) = self.length_with(outline.length() / space.diameter) else {
            refuse!(PastLimit: "the obstacles need more than the limit of {MOST_POSTS} immobile discs");
        };
        for at in outline.chain(SPACING * space.diameter) {
            if space.whole().contains(at) && self.taken.insert(square_of(at, space)) {
                self.posts.push(Post { at, obstacle: self.outlines.len() as u32 });
            }
        }
        self.outlines.push(outline);
        self.lengths.push(length);
        Ok(())
    }

    /// Keeps the first so many obstacles.
    pub fn truncate(&mut self, obstacles: usize, space: &Space) {
        while let Some(post) = self.posts.pop_if(|post| post.obstacle as usize >= obstacles) {
            self.taken.remove(&square_of(post.at, space));
        }
        self.outlines.truncate(obstacles);
        self.lengths.truncate(obstacles);
    }

    /// The obstacle that has this point inside it.
    pub fn enclosing(&self, at: Vector) -> Option<usize> {
        self.outlines.iter().position(|outline| outline.encloses(at))
    }
}
