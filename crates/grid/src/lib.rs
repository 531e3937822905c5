//! What `sand`, `pressure` and `flip` share: materials, map tokens, settings, edits, the ledger,
//! files and links. A [`Method`] adds the physics, and [`GridWorld`] makes a model of it.

mod books;
mod changes;
pub mod controls;
mod drawing;
mod editing;
mod fixture;
mod material;
mod method;
pub mod oni_tokens;
pub mod picture;
pub mod reaction;
pub mod settings;
#[cfg(feature = "study")]
mod study;
mod token;
mod wire;
mod world;

pub use books::{Books, Cause, Totals};
pub use changes::Changes;
pub use drawing::Drawing;
pub use fixture::{Drive, Fixture, Inlet, Side};
pub use material::{Material, State};
pub use method::{Context, Method, Path};
pub use token::{Tile, Token};
pub use world::GridWorld;

/// Neither the article nor the methods fix this; a game steps about once a frame.
pub const TICKS_PER_SECOND: u32 = 60;

/// For [`sloshbox_kit::Model::empty`]: a room of 6.4 x 3.6 m.
pub fn empty_scene() -> serde_json::Value {
    serde_json::json!({"tile": 0.1, "map": sloshbox_kit::map::empty(64, 36)})
}
