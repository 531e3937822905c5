//! What `sand`, `pressure` and `flip` share: materials, map tokens, settings, edits, the ledger,
//! files and links. A [`Method`] adds the physics, and [`model`] makes a model of it.

mod changes;
pub mod controls;
mod drawing;
mod editing;
mod export;
mod fixture;
mod ledger;
mod material;
mod method;
pub mod oni_tokens;
pub mod picture;
mod presentation;
pub mod reaction;
pub mod settings;
mod tiles;
mod token;
pub mod token_numbers;
mod wire;
mod world;

pub use changes::Changes;
pub use drawing::Drawing;
pub use fixture::{Drive, Fixture, Inlet, Side};
pub use ledger::{Cause, GridLedger, Totals};
pub use material::{Material, State};
pub use method::{Context, Method, Path, spots_upwards};
use sloshbox_kit::{Model, Scene, Stage, outside_the_page};
pub use token::{Tile, Token};
pub use world::GridWorld;

/// Neither the article nor the methods fix this; a game steps about once a frame.
pub const TICKS_PER_SECOND: u32 = 60;

/// The manifest of a method's model. The first of `scenes` introduces it. A model with another
/// pace or revision overrides those fields.
pub const fn model<M: Method>(
    id: &'static str,
    name: &'static str,
    scenes: &'static [Scene],
) -> Model {
    Model {
        id,
        name,
        revision: 1,
        ticks_per_second: TICKS_PER_SECOND,
        pace: "No time scale; played at 60 ticks a second",
        patience: 30_000,
        read: |fields| GridWorld::<M>::start(Drawing::read(fields, M::PARAMETERS)?.into()),
        schema: outside_the_page(|_| Drawing::schema(M::PARAMETERS)),
        import: |_| None,
        unpack: |bytes| GridWorld::<M>::start(Drawing::unpack(bytes, M::PARAMETERS)?.into()),
        scenes,
        stage: Stage::Map,
        sample: scenes[0].name,
        empty: empty_scene,
        has_workbook: false,
    }
}

/// For [`Model::empty`]: a room of 6.4 x 3.6 m.
pub fn empty_scene() -> serde_json::Value {
    serde_json::json!({"tile": 0.1, "map": sloshbox_kit::map::empty(64, 36)})
}
