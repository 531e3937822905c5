//! A world that is named parts and not a map. Its area is then only an index: each row lists
//! parts of one sort, and a [`Spot`] stands for the part in that place.

use crate::{Area, Field, Result, Spot};
use serde::Serialize;

/// The rows of a diagram's area.
pub const LINKS: i32 = 0;
pub const NODES: i32 = 1;

/// Where a part is drawn, in the squares of [`Diagram::extent`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Part {
    pub spot: Spot,
    pub name: String,
    /// What a pointer can hit: a node's body, or a link's badge.
    pub body: Area,
    /// A tap sets its property `open` to true.
    pub opens_on_tap: bool,
}

/// Something about a part that can be changed.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Property {
    /// It stands in for the key and the label of `field`, since users name some properties.
    pub key: String,
    pub label: String,
    pub field: Field,
    /// It is changed by [`crate::Edit::Build`], not by [`crate::Edit::Adjust`].
    pub is_for_start: bool,
}

pub trait Diagram {
    /// What the picture covers.
    fn extent(&self) -> Area;

    /// The parts in [`LINKS`] or [`NODES`].
    fn row(&self, y: i32) -> Area;

    /// Unique among all parts, and empty where there is no part.
    fn name(&self, spot: Spot) -> &str;

    /// Those that are drawn.
    fn parts(&self) -> Vec<Part>;

    /// The one that matters most comes first.
    fn properties(&self, spot: Spot) -> Vec<Property>;

    /// A node's pressure, or the flow a second through a link in the last tick.
    fn reading(&self, spot: Spot) -> f64;

    /// The link's first node, or the node's first link.
    fn partner(&self, spot: Spot) -> Option<Spot>;

    /// About how many of ONI's tiles a tick costs as much as.
    fn work(&self) -> u64;

    /// The part that a user means by `name`.
    fn find(&self, name: &str) -> Result<Spot>;
}
