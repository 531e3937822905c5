//! Cubes as things to select. A cube's address is the spot (x, y × the map's depth + z).

use crate::cube::Cube;
use crate::thing::{on_map, read_span};
use crate::world::VoxelWorld;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Area, Group, Result, Spot, Subject, Subjects, refuse};

impl VoxelWorld {
    /// `None` unless the subject is a cube on the map.
    pub fn cube(&self, subject: Subject) -> Option<Cube> {
        let Subject::Cube(at) = subject else { return None };
        self.terrain.cube(at)
    }
}

impl Subjects for VoxelWorld {
    fn subject_at(&self, address: Area) -> Option<Subject> {
        let [_, _, depth] = self.terrain.size;
        let at = [address.x, address.y / depth, address.y % depth];
        self.terrain.cube(at).map(|_| Subject::Cube(at))
    }

    fn address_of(&self, subject: Subject) -> Option<Area> {
        let [_, _, depth] = self.terrain.size;
        let [x, y, z] = self.cube(subject)?.xyz();
        Some(Area::of(Spot::new(x, y * depth + z)))
    }

    fn name(&self, subject: Subject) -> String {
        self.cube(subject).map(|cube| format!("Cube {cube}")).unwrap_or_default()
    }

    fn id(&self, subject: Subject) -> String {
        let Subject::Cube([x, y, z]) = subject else { return String::new() };
        format!("{x},{y},{z}")
    }

    fn find(&self, text: &str) -> Result<Subject> {
        let typed = text.trim().to_lowercase();
        if typed.is_empty() {
            return Ok(Subject::Scene);
        }
        match read_span(typed.trim_start_matches("cube")) {
            Ok(span) if span.low == span.high => {
                Ok(Subject::Cube(on_map(span, self.terrain.size)?.low))
            }
            _ => refuse!("{} is no cube; write x,y,z", quote(text.trim())),
        }
    }

    fn group(&self, _: Option<Subject>) -> Group {
        Group::Scene
    }
}
