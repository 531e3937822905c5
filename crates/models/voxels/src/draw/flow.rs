//! The mesh of water and lava, and of the links between their cubes.

use super::quads::{CORNERS, Quads};
use super::{Cutaway, Overlay};
use crate::cube::{Face, moved};
use crate::fluid::{Flow, WetCube};
use sloshbox_kit::frame::Colour;
use sloshbox_kit::volume::Mesh;

/// A full cube's surface stays this far under its top, so that a bank shows.
const BRIM: f32 = 0.9;

impl Cutaway<'_> {
    /// A corner stands at the mean height of the flow round it, which makes one surface of all.
    fn corner_height(&self, wet: &WetCube, corner: [i32; 3]) -> f32 {
        let mut sum = 0.0;
        let mut count = 0.0;
        for [dx, dz] in [[-1, -1], [-1, 0], [0, -1], [0, 0]] {
            let at = moved(wet.at.xyz(), [corner[0] + dx, 0, corner[2] + dz]);
            let Some(other) = self.wet(at).filter(|other| other.flow == wet.flow) else { continue };
            if other.wet_faces.has(Face::Up) && self.wet(moved(at, Face::Up.step())).is_some() {
                return 1.0;
            }
            sum += f32::from(other.surface());
            count += 1.0;
        }
        0.04 + (BRIM - 0.04) * sum / count / f32::from(self.world.plan.full)
    }

    pub(super) fn mesh_flow(&self, wet: &WetCube, mesh: &mut Mesh) {
        let at = wet.at.xyz();
        if let Some(parent) =
            wet.parent().filter(|parent| self.overlay == Overlay::Parents && parent.y() <= self.top)
        {
            Quads(&mut mesh.glowing).rod(
                [parent, wet.at].map(|cube| self.marker_point(cube)),
                0.07,
                [Colour::rgb(0), Colour::rgb(0xffffff)],
            );
        }
        let is_open = |&face: &Face| {
            let next = moved(at, face.step());
            self.wet(next).is_none_or(|other| other.flow != wet.flow)
                && (face == Face::Up || !self.is_full(next))
        };
        let mut faces = Face::ALL.into_iter().filter(is_open).peekable();
        if faces.peek().is_none() {
            return;
        }
        let heights = [0, 1].map(|x| [0, 1].map(|z| self.corner_height(wet, [x, 0, z])));
        let colour = self.flow_colour(wet);
        let mut quads =
            Quads(if wet.flow == Flow::Water { &mut mesh.clear } else { &mut mesh.glowing });
        for face in faces {
            // What falls is paler, as foam is.
            let falls = face != Face::Up
                && wet.flow == Flow::Water
                && !self.world.terrain.is_at_edge(wet.at);
            let colour = colour.towards(
                Colour::rgb(if falls { 0xffffff } else { 0 }),
                if face == Face::Up { 0.0 } else { 0.2 },
            );
            quads.add(CORNERS[face as usize].map(|[x, y, z]| {
                let height = y as f32 * heights[x as usize][z as usize];
                ([(at[0] + x) as f32, at[1] as f32 + height, (at[2] + z) as f32], colour)
            }));
        }
    }
}
