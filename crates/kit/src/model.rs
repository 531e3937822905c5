//! A model's manifest: all that the shell, the build and the page know of it.

use crate::{Fields, Result, World};
use schemars::{Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::Value;

/// One way of moving fluid: how to read its scenarios, and its scenes.
#[derive(Debug)]
pub struct Model {
    pub id: &'static str,
    pub name: &'static str,
    /// Raised when a rule or a figure is corrected, so that an older link opens with a notice.
    pub revision: u32,
    pub ticks_per_second: u32,
    /// How a tick relates to real time, in a few words.
    #[doc(hidden)]
    pub pace: &'static str,
    /// The ticks after which "Run until still" gives up. A costly model has fewer.
    #[doc(hidden)]
    pub patience: u32,
    /// Takes the model's own fields out of a scenario file.
    #[doc(hidden)]
    pub read: fn(&mut Fields) -> Result<Box<dyn World>>,
    /// The JSON Schema of those fields. Wrap it in [`outside_the_page`].
    #[doc(hidden)]
    pub schema: fn(&mut SchemaGenerator) -> Schema,
    /// Reads a file of the game's own, or gives `None` if the text is not meant to be one.
    #[doc(hidden)]
    pub import: fn(&str) -> Option<Result<Import>>,
    /// Reads what [`crate::Export::pack`] wrote.
    #[doc(hidden)]
    pub unpack: fn(&[u8]) -> Result<Box<dyn World>>,
    #[doc(hidden)]
    pub scenes: &'static [Scene],
    #[doc(hidden)]
    pub stage: Stage,
    /// The name of the scene that introduces it.
    #[doc(hidden)]
    pub sample: &'static str,
    /// The model's fields of a scenario file with nothing in it, for "New world".
    #[doc(hidden)]
    pub empty: fn() -> Value,
    #[doc(hidden)]
    pub has_workbook: bool,
}

/// What a model's scenes are made of. It chooses the page's stage and tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Stage {
    /// Tiles, seen from the side. These models can run each other's scenes.
    Map,
    /// Named parts.
    Diagram,
    Particles,
    Cubes,
}

/// Only the command line prints a schema, so the page's modules leave out the code for one.
pub const fn outside_the_page(
    schema: fn(&mut SchemaGenerator) -> Schema,
) -> fn(&mut SchemaGenerator) -> Schema {
    if cfg!(target_arch = "wasm32") { |_| Schema::default() } else { schema }
}

/// This is the page's module of one model, which a scene waits for. The page reads files with
/// another module.
pub const IS_MODEL_MODULE: bool = cfg!(feature = "model-module");

/// Opens a trait's method that only questions and exports call. A trait object keeps all of its
/// methods, so without this the download that a scene waits for would carry them too.
#[inline(always)]
pub const fn only_in_jobs() {
    if IS_MODEL_MODULE {
        panic!("a model's module runs no jobs");
    }
}

/// What came of a file from outside.
pub struct Import {
    pub title: String,
    pub world: Box<dyn World>,
    /// What was left out or approximated.
    pub notices: Vec<String>,
}

/// A gallery entry, a test and a benchmark at once.
#[derive(Debug)]
pub struct Scene {
    pub name: &'static str,
    /// Its scenario file, with a `gallery` field that gives its `group` and what to `watch`.
    pub file: fn() -> String,
}

/// The [`Scene`] in `scenes/NAME.json`, for a file in the crate's `src/`.
#[macro_export]
macro_rules! scene {
    ($name:literal) => {
        $crate::Scene {
            name: $name,
            file: || include_str!(concat!("../scenes/", $name, ".json")).into(),
        }
    };
}
