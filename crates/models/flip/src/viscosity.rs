//! Viscosity: each face's velocity is drawn towards its neighbours', and towards 0 at a wall. It is
//! solved implicitly, one axis at a time, so that lava needs no shorter steps than water.

use crate::grid::{Grid, Kind};
use crate::liquid::Particle;
use crate::solver::{Goal, links};
use crate::terrain::Terrain;
use crate::transfer;
use sloshbox_grid::{Material, Path};
use std::sync::LazyLock;

/// Water's, in Pa s. Every liquid has it that is not in [`THICK`].
const THIN: f32 = 0.001;
/// In Pa s. They are assumed, from real materials of the kind: a heavy crude, resin, a gel,
/// basaltic lava and glass at its melting point.
const THICK: [(&str, f32); 5] = [
    ("CrudeOil", 20.0),
    ("Resin", 50.0),
    ("ViscoGel", 200.0),
    ("Magma", 1000.0),
    ("MoltenGlass", 1000.0),
];
/// No solve is made for a liquid that passes on less than this share of its momentum in a step.
const NEGLIGIBLE: f32 = 1e-3;

/// By [`Material::index`], in Pa s.
pub static VISCOSITIES: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let of = |liquid: Material| THICK.iter().find(|&&(id, _)| id == liquid.id());
    Material::all().map(|liquid| of(liquid).map_or(THIN, |&(_, viscosity)| viscosity)).collect()
});

#[derive(Debug, Default)]
pub struct ViscosityScratch {
    /// From the particles: viscosity times volume, and volume.
    gathered: Vec<[f32; 2]>,
    /// The faces in the solve, rising.
    faces: Vec<u32>,
    /// For each of those, what the last pressure adds to its velocity.
    pushes: Vec<f32>,
    velocities: Vec<f32>,
}

impl Grid {
    /// `scale` turns Pa s into the solver's units. The last `pressure` acts during the solve and is
    /// taken out again after it; otherwise the walls would bear a pool's weight, and stir it.
    pub fn apply_viscosity(
        &mut self,
        particles: &[Particle],
        terrain: &Terrain,
        pressure: &[f32],
        [scale, step, tolerance]: [f32; 3],
        path: Path,
    ) {
        let viscosities = &*VISCOSITIES;
        let of = |particle: &Particle| viscosities[particle.liquid.index()] * scale * step;
        if particles.iter().all(|particle| of(particle) < NEGLIGIBLE) {
            return;
        }
        let ViscosityScratch { mut gathered, mut faces, mut pushes, mut velocities } =
            std::mem::take(&mut self.viscous);
        gathered.clear();
        gathered.resize(self.layout.size(), [0.0; 2]);
        transfer::to_centres(particles, terrain, &mut gathered, of);
        let mut solver = std::mem::take(&mut self.solver);
        for axis in 0..2 {
            let back = self.back(axis);
            faces.clear();
            faces.extend(
                self.reached.clone().filter(|&it| self.is_free(axis, it)).map(|it| it as u32),
            );
            let links = |face| self.viscous_links(&gathered, axis, face);
            solver.assemble(&faces, links, std::iter::empty(), path);
            let all = &self.faces[axis];
            let pressed = |face: usize| {
                all.conductance[face] * step * (pressure[face - back] - pressure[face])
            };
            velocities.clear();
            velocities.resize(self.layout.size(), 0.0);
            pushes.clear();
            for face in faces.iter().map(|&face| face as usize) {
                let push =
                    pressed(face) + self.support(axis, face, |sum, next| sum + pressed(next));
                pushes.push(push);
                velocities[face] = all.pushed[face] + push;
                solver.right_side[face] = all.gathered[face][1] * velocities[face];
            }
            solver.solve(&mut velocities, Goal::Within(tolerance), path);
            for (&face, push) in faces.iter().zip(&pushes) {
                self.faces[axis].pushed[face as usize] = velocities[face as usize] - push;
            }
        }
        self.solver = solver;
        self.viscous = ViscosityScratch { gathered, faces, pushes, velocities };
    }

    fn viscous_links(&self, gathered: &[[f32; 2]], axis: usize, face: usize) -> [f32; 3] {
        let back = self.back(axis);
        // The two tiles of a face hold 2 when full. From half of that, it counts in full.
        let viscosity = |face: usize| {
            let [a, b] = [gathered[face - back], gathered[face]];
            (a[0] + b[0]) / (a[1] + b[1]).max(1.0)
        };
        let around = self.layout.around(face);
        let is_free = around.map(|next| next >= back && self.is_free(axis, next));
        let link = |side: usize| {
            let next = around[side];
            if is_free[side] {
                return viscosity(face).min(viscosity(next));
            }
            // With two solid tiles, the wall is half a tile away, and so grips twice as hard.
            let is_solid = |tile: &&usize| self.kinds[**tile] == Kind::Solid;
            viscosity(face)
                * [next.saturating_sub(back), next].iter().filter(is_solid).count() as f32
        };
        let [left, below, to_walls] = links([0, 1, 2, 3].map(link), is_free);
        [left, below, to_walls + self.faces[axis].gathered[face][1]]
    }
}
