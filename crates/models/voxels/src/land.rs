//! The ground that a scene starts from: columns as listed, or hills from a seed.

use crate::cube::{Cube, Span};
use crate::terrain::{Block, Terrain};
use sloshbox_kit::chance;

#[derive(Clone, Debug, PartialEq)]
pub enum Land {
    /// Rows from z = 0, all of one length.
    Listed(Vec<Vec<u8>>),
    /// With a `relief` of 0, a plain one cube thick.
    Generated { width: u32, depth: u32, seed: u32, relief: u32, has_caves: bool },
}

/// Value noise from 0 to 1, which is smooth over a distance of about 1.
fn noise(at: [f32; 3], seed: u32) -> f32 {
    let corner = at.map(f32::floor);
    let past = at.map(|along| along - along.floor());
    let weights = past.map(|share| share * share * (3.0 - 2.0 * share));
    let term = |n: u32| {
        let mut key = seed;
        let mut weight = 1.0;
        for axis in 0..3 {
            let side = n >> axis & 1;
            key = chance::mix(key.wrapping_add(corner[axis] as u32 + side));
            weight *= if side == 1 { weights[axis] } else { 1.0 - weights[axis] };
        }
        weight * (key >> 8) as f32 / 16_777_216.0
    };
    (0..8).map(term).sum()
}

impl Land {
    pub fn width_and_depth(&self) -> [i32; 2] {
        match self {
            Self::Listed(rows) => [rows[0].len() as i32, rows.len() as i32],
            Self::Generated { width, depth, .. } => [*width as i32, *depth as i32],
        }
    }

    pub fn tallest(&self) -> u32 {
        match self {
            Self::Listed(rows) => rows.iter().flatten().copied().max().unwrap_or(0).into(),
            Self::Generated { relief, .. } => relief + 1,
        }
    }

    /// The height of a column, in cubes.
    fn column(&self, x: i32, z: i32) -> i32 {
        let (width, depth, seed, relief) = match *self {
            Self::Listed(ref rows) => return rows[z as usize][x as usize].into(),
            Self::Generated { width, depth, seed, relief, .. } => (width, depth, seed, relief),
        };
        let hills =
            |size: f32, n| noise([x as f32 / size, 0.0, z as f32 / size], chance::salt(seed, n));
        // The land falls towards the far corner, so that streams have somewhere to go.
        let rise = 1.0 - 0.35 * x as f32 / width as f32 - 0.65 * z as f32 / depth as f32;
        let share = 0.55 * rise * rise
            + (0.2 + 0.5 * rise) * (0.8 * hills(15.0, 0) + 0.2 * hills(6.0, 1))
            - 0.04;
        1 + (share.clamp(0.0, 1.0) * relief as f32) as i32
    }

    fn is_cave(&self, [x, y, z]: [i32; 3]) -> bool {
        let &Self::Generated { seed, has_caves: true, .. } = self else { return false };
        let at = [x as f32 / 9.0, y as f32 / 4.0, z as f32 / 9.0];
        y > 1 && noise(at, chance::salt(seed, 2)) > 0.72
    }

    pub fn terrain(&self, height: i32) -> Terrain {
        let [width, depth] = self.width_and_depth();
        let mut terrain = Terrain::new([width, height, depth]);
        for [x, _, z] in Span::between([0; 3], [width - 1, 0, depth - 1]).cubes().map(Cube::xyz) {
            for y in 0..self.column(x, z).min(height) {
                if !self.is_cave([x, y, z]) {
                    terrain.set(Cube::new([x, y, z]), Block::Rock);
                }
            }
        }
        terrain
    }
}
