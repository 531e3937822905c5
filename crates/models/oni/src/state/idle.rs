use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sloshbox_kit::Spot;

// Links hold these fields in this order, so the struct is frozen with their layout.
/// A building, a pipe, a wire or a geyser of a save. It is kept, but does not act
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename = "Building")]
pub struct IdleBuilding {
    /// The game's own
    pub id: String,
    pub at: [i32; 2],
    /// As the game numbers them: 1 to 3 are quarter turns, and 5 and 6 are flips
    pub orientation: Option<u32>,
    pub material: Option<String>,
    pub temperature: Option<String>,
    /// The sides on which a pipe or a wire is joined, as the game's bits
    pub connections: Option<u32>,
    /// What a pipe holds, as a map token
    pub packet: Option<String>,
    /// A geyser's five draws: its rate, then the length and the active share of an eruption and of a year
    pub rolls: Option<[f64; 5]>,
}

impl IdleBuilding {
    pub fn spot(&self) -> Spot {
        let [x, y] = self.at;
        Spot::new(x, y)
    }

    pub fn moved_to(&self, Spot { x, y }: Spot) -> Self {
        Self { at: [x, y], ..self.clone() }
    }
}
