//! The staggered grid of one step. Velocities live on the tiles' faces, all else at their centres.

use crate::air::Pockets;
use crate::solver::Solver;
use crate::terrain::Layout;
use crate::viscosity::ViscosityScratch;
use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Air,
    Liquid,
    Solid,
}

/// The left faces of all tiles, or the lower ones. Velocities are rightward or upward, in tiles/s.
#[derive(Debug, Default)]
pub struct Faces {
    /// From the particles: momentum and mass.
    pub gathered: Vec<[f32; 2]>,
    /// With gravity, walls and inlets, before the solve.
    pub pushed: Vec<f32>,
    /// How much velocity a unit of difference in pressure impulse makes; 0 if the face is not
    /// part of the solve.
    pub conductance: Vec<f32>,
    pub solved: Vec<f32>,
    /// For the particles: what to add to their velocity, and how far to move.
    pub particle_updates: Vec<[f32; 2]>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RoomLiquid {
    pub wet_tiles: u32,
    /// Of the particles in those tiles, in tiles.
    pub volume: f32,
}

#[derive(Debug, Default)]
pub struct Grid {
    pub layout: Layout,
    /// The tiles in the rows that particles reach. Outside them, all planes are stale.
    pub reached: Range<usize>,
    /// From the particles: volume in tiles, and mass.
    pub filled: Vec<[f32; 2]>,
    pub kinds: Vec<Kind>,
    /// The tiles that are liquid, rising.
    pub liquid: Vec<u32>,
    pub faces: [Faces; 2],
    /// Pressure times the step's length. It is 0 outside the liquid and trapped air.
    pub impulse: Vec<f32>,
    /// Its gradient moves particles from where they are crowded to where they are sparse.
    pub density_correction: Vec<f32>,
    /// For each of the terrain's rooms.
    pub rooms: Vec<RoomLiquid>,
    pub pockets: Pockets,
    pub viscous: ViscosityScratch,
    pub solver: Solver,
}

impl Grid {
    pub fn fit(&mut self, layout: Layout) {
        if self.layout == layout {
            return;
        }
        let plane = || vec![0.0; layout.size()];
        let pairs = || vec![[0.0; 2]; layout.size()];
        let faces = || Faces {
            gathered: pairs(),
            pushed: plane(),
            conductance: plane(),
            solved: plane(),
            particle_updates: pairs(),
        };
        *self = Self {
            layout,
            filled: pairs(),
            kinds: vec![Kind::Air; layout.size()],
            faces: [faces(), faces()],
            impulse: plane(),
            density_correction: plane(),
            solver: Solver::new(layout),
            ..Self::default()
        };
    }

    /// What to subtract from a tile's index to get the tile across its left or lower face.
    #[inline(always)]
    pub fn back(&self, axis: usize) -> usize {
        [1, self.layout.stride][axis]
    }

    /// Whether a tile's left or lower face has liquid near it, and a wall on neither side.
    #[inline(always)]
    pub fn is_free(&self, axis: usize, tile: usize) -> bool {
        self.faces[axis].gathered[tile][1] > 1e-6
            && self.kinds[tile] != Kind::Solid
            && self.kinds[tile - self.back(axis)] != Kind::Solid
    }

    /// What leaves a tile through its four faces, in tiles/s.
    #[inline(always)]
    pub fn divergence(&self, tile: usize, velocities: fn(&Faces) -> &[f32]) -> f32 {
        let across = velocities(&self.faces[0]);
        let upward = velocities(&self.faces[1]);
        (across[tile + 1] - across[tile]) + (upward[tile + self.layout.stride] - upward[tile])
    }
}

/// Of one of [`Faces::gathered`].
#[inline(always)]
pub fn velocity([momentum, mass]: [f32; 2]) -> f32 {
    if mass > 0.0 { momentum / mass } else { 0.0 }
}
