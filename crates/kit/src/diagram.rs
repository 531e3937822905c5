//! What the page's stage needs of a world that is named parts and not a map.

use crate::{Area, Field, Spot, Subject};
use serde::Serialize;

/// The y of a part's address, whose x is its place among the links or the nodes.
pub const LINKS: i32 = 0;
pub const NODES: i32 = 1;

/// Where a part is drawn, in the squares of [`Diagram::extent`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Part {
    /// Its address.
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

    /// Those that are drawn.
    fn parts(&self) -> Vec<Part>;

    /// The one that matters most comes first.
    fn properties(&self, part: Subject) -> Vec<Property>;
}
