//! Discs as things to select. Users count them from 1, and ids count from 0.

use crate::world::{Disc, ParticleWorld};
use sloshbox_kit::text::quote;
use sloshbox_kit::{Area, Group, Result, Spot, Subject, Subjects, number, refuse};

/// A link holds 16 bits each of x and y, so a disc's address is its id folded into rows this long.
const IDS_PER_ROW: u32 = 30_000;
pub const MOST_IDS: u32 = IDS_PER_ROW * IDS_PER_ROW;

impl ParticleWorld {
    /// `None` unless the subject is a disc that is in the box now.
    pub fn disc(&self, subject: Subject) -> Option<&Disc> {
        let Subject::Particle(id) = subject else { return None };
        Some(&self.discs[self.place_of(id)?])
    }
}

/// A disc is a subject before it appears and after it leaves, so that it can stay selected.
impl Subjects for ParticleWorld {
    fn subject_at(&self, address: Area) -> Option<Subject> {
        let spot = address.corner();
        let all = Area::new(0, 0, IDS_PER_ROW as i32, IDS_PER_ROW as i32);
        all.contains(spot).then(|| Subject::Particle(spot.y as u32 * IDS_PER_ROW + spot.x as u32))
    }

    fn address_of(&self, subject: Subject) -> Option<Area> {
        let Subject::Particle(id @ ..MOST_IDS) = subject else { return None };
        Some(Area::of(Spot::new((id % IDS_PER_ROW) as i32, (id / IDS_PER_ROW) as i32)))
    }

    fn name(&self, subject: Subject) -> String {
        let Subject::Particle(..MOST_IDS) = subject else { return String::new() };
        format!("Disc {}", self.id(subject))
    }

    fn id(&self, subject: Subject) -> String {
        let Subject::Particle(id @ ..MOST_IDS) = subject else { return String::new() };
        (id + 1).to_string()
    }

    fn find(&self, text: &str) -> Result<Subject> {
        let typed = text.trim().to_lowercase();
        if typed.is_empty() {
            return Ok(Subject::Scene);
        }
        match number::whole(typed.trim_start_matches("disc"), "number", MOST_IDS) {
            Ok(number @ 1..) => Ok(Subject::Particle(number - 1)),
            _ => refuse!("{} is no disc; write its number, from 1", quote(text.trim())),
        }
    }

    fn group(&self, _: Option<Subject>) -> Group {
        Group::Scene
    }
}
