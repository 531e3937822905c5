//! The things in a scene that can be selected, explained, measured and set.

use crate::{Area, Edit, Result, Spot};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Subject {
    /// The scene as a whole.
    Scene,
    /// One tile of a map, or a rectangle of them.
    Tiles(Area),
    /// A diagram's tank or pipe, by its place in the file's list.
    Node(u32),
    /// A diagram's breach, valve or pump, likewise.
    Link(u32),
    /// By its id, from 0.
    Particle(u32),
    /// x, y and z, with y up.
    Cube([i32; 3]),
}

impl Subject {
    pub const fn tile(spot: Spot) -> Self {
        Self::Tiles(Area::of(spot))
    }

    /// The tile or, of several, the bottom left one.
    pub fn spot(self) -> Option<Spot> {
        if let Self::Tiles(area) = self { Some(area.corner()) } else { None }
    }

    /// The spots of those that are tiles.
    pub fn spots(subjects: &[Self]) -> Vec<Spot> {
        subjects.iter().filter_map(|subject| subject.spot()).collect()
    }

    /// Whether the two are the same, or share a tile.
    pub fn overlaps(self, other: Self) -> bool {
        match (self, other) {
            (Self::Tiles(own), Self::Tiles(other)) => own.overlap(other).is_some(),
            _ => self == other,
        }
    }
}

/// Subjects of one sort, which stand side by side as the columns of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// The scene alone. A table has a column for each of its quantities.
    Scene,
    /// Each tile, in reading order.
    Tiles(Area),
    /// All of them, which are so many.
    Nodes(u32),
    Links(u32),
}

impl Group {
    pub fn count(self) -> usize {
        match self {
            Self::Scene => 1,
            Self::Tiles(area) => area.tiles(),
            Self::Nodes(count) | Self::Links(count) => count as usize,
        }
    }

    /// `n` counts from 0, and is less than [`Group::count`].
    pub fn nth(self, n: usize) -> Subject {
        match self {
            Self::Scene => Subject::Scene,
            Self::Tiles(area) => Subject::tile(area.nth(n)),
            Self::Nodes(_) => Subject::Node(n as u32),
            Self::Links(_) => Subject::Link(n as u32),
        }
    }

    pub fn subjects(self) -> impl Iterator<Item = Subject> {
        (0..self.count()).map(move |n| self.nth(n))
    }
}

/// How a model finds and names its subjects.
pub trait Subjects {
    /// Links, files and the released interfaces give every subject as a rectangle, its address.
    /// This is the subject at one, if there is any; of tiles, those that are on the map.
    fn subject_at(&self, address: Area) -> Option<Subject>;

    /// `None` for the scene, and for a subject that this state lacks.
    fn address_of(&self, subject: Subject) -> Option<Area>;

    /// For a sentence: "tile 2", "the 3 × 2 tiles from 1, 0", "cabin", "Disc 12".
    fn name(&self, subject: Subject) -> String;

    /// As [`Subjects::find`] reads it: "2", "1,0,3,2", "cabin", "12".
    fn id(&self, subject: Subject) -> String;

    /// The subject that a user means, as typed after `@` or over a column.
    fn find(&self, text: &str) -> Result<Subject>;

    /// What a table covers when this is selected.
    fn group(&self, selected: Option<Subject>) -> Group;

    /// Up to about `most` of those that have something to set. The most telling comes first.
    fn notable(&self, _most: usize) -> Vec<Subject> {
        Vec::new()
    }

    /// Where to look for a quantity that this subject lacks, best first: a link's tanks, the one
    /// with the higher pressure before the other, or a tank's links.
    fn related(&self, _: Subject) -> Vec<Subject> {
        Vec::new()
    }

    /// The edit that typing `text` into a subject asks for, if it can be typed into.
    fn typed(&self, _: Subject, _text: &str) -> Option<Edit> {
        None
    }
}
