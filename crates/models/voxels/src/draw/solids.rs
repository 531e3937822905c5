//! The mesh of the terrain.

use super::Cutaway;
use super::quads::{CORNERS, Quads};
use crate::cube::{Cube, Face, moved};
use crate::terrain::Block;
use sloshbox_kit::frame::Colour;

impl Cutaway<'_> {
    pub(super) fn mesh_block(&self, cube: Cube, quads: &mut Quads) {
        let at = cube.xyz();
        let mut part = |low: [f32; 3], high: [f32; 3]| {
            let [low, high] = [low, high].map(|corner| [0, 1, 2].map(|n| at[n] as f32 + corner[n]));
            quads.cuboid(low, high, self.ground_colour(cube, true));
        };
        match self.world.terrain.block(cube) {
            Block::Air | Block::Wheel => {}
            Block::Short => part([0.0; 3], [1.0, 0.42, 1.0]),
            Block::Fortification => {
                for [x, z] in [[0.12, 0.12], [0.12, 0.72], [0.72, 0.12], [0.72, 0.72]] {
                    part([x, 0.0, z], [x + 0.16, 0.86, z + 0.16]);
                }
                for rail in [0.12, 0.72] {
                    part([0.0, 0.86, rail], [1.0, 1.0, rail + 0.16]);
                    part([rail, 0.85, 0.0], [rail + 0.16, 0.99, 1.0]);
                }
            }
            _ => {
                for face in
                    Face::ALL.into_iter().filter(|face| !self.is_full(moved(at, face.step())))
                {
                    if face != Face::Down || at[1] > 0 {
                        self.mesh_face(cube, face, quads);
                    }
                }
            }
        }
    }

    /// Ambient occlusion: a corner is darker for each full cube that touches it in front of the face.
    fn mesh_face(&self, cube: Cube, face: Face, quads: &mut Quads) {
        let at = cube.xyz();
        let normal = face.step();
        let colour = self.ground_colour(cube, face == Face::Up);
        let occlusion = CORNERS[face as usize].map(|corner| {
            let reach = |both: [bool; 2]| {
                let mut wanted = both.into_iter();
                [0, 1, 2].map(|n| match normal[n] {
                    0 => (2 * corner[n] - 1) * i32::from(wanted.next() == Some(true)),
                    out => out,
                })
            };
            [[true, false], [false, true], [true, true]]
                .into_iter()
                .filter(|&both| self.is_full(moved(at, reach(both))))
                .count()
        });
        // The diagonal goes through the lighter corners, so that a shadow does not smear along it.
        let first = usize::from(occlusion[0] + occlusion[2] > occlusion[1] + occlusion[3]);
        quads.add([0, 1, 2, 3].map(|n| (n + first) % 4).map(|n| {
            let corner = moved(at, CORNERS[face as usize][n]).map(|along| along as f32);
            // Turf hangs over the top of a side.
            let is_turf =
                CORNERS[face as usize][n][1] == 1 && !self.is_full(moved(at, Face::Up.step()));
            let colour =
                if is_turf { colour.towards(self.ground_colour(cube, true), 0.7) } else { colour };
            (corner, colour.towards(Colour::rgb(0x101820), 0.12 * occlusion[n] as f32))
        }));
    }
}
