//! The site's wasm modules. Each is a feature of `crates/wasm`.

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

/// It holds every model, so the page's lists of models and scenes come from it.
pub const TOOLS: &str = "tools";
/// It draws the gallery's thumbnails.
pub const PUBLISH: &str = "publish";

/// Follows the first model's name, for its module with the rules that the first load leaves out.
pub const FULL: &str = "_full";

pub struct Modules {
    /// The model of the page's front door, which is the crate's default feature.
    pub first: String,
    /// With the first one's full module.
    pub models: Vec<String>,
    /// The models whose crate depends on another model's.
    pub made_of_others: Vec<String>,
}

impl Modules {
    /// A model is a feature `NAME` for which the workspace has a crate `sloshbox-NAME`.
    pub fn find(sh: &Shell) -> Result<Self> {
        let metadata = cmd!(sh, "cargo metadata --no-deps --format-version 1").read()?;
        let metadata: Value = serde_json::from_str(&metadata)?;
        let package = |name: &str| find_crate(&metadata["packages"], name);
        let features = package("wasm")
            .and_then(|wasm| wasm["features"].as_object())
            .context("cargo lists no features of crates/wasm")?;
        let first = features["default"][0].as_str().context("crates/wasm has no default model")?;
        let is_a_model = |it: &&String| package(it.strip_suffix(FULL).unwrap_or(it)).is_some();
        let models: Vec<_> = features.keys().filter(is_a_model).cloned().collect();
        let needs_another = |package: &Value| {
            models.iter().any(|other| find_crate(&package["dependencies"], other).is_some())
        };
        let mut made_of_others = models.clone();
        made_of_others.retain(|model| package(model).is_some_and(needs_another));
        Ok(Self { first: first.to_owned(), models, made_of_others })
    }

    /// In the order in which the page needs them.
    pub fn names(&self) -> Vec<&str> {
        let mut names = vec![&self.first, TOOLS];
        names.extend(self.models.iter().map(String::as_str).filter(|&name| name != self.first));
        names.push(PUBLISH);
        names
    }
}

/// Looks for `sloshbox-{name}` in one of cargo's lists.
fn find_crate<'a>(list: &'a Value, name: &str) -> Option<&'a Value> {
    let full_name = format!("sloshbox-{name}");
    list.as_array()?.iter().find(|entry| entry["name"] == full_name)
}
