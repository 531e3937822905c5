//! The one list of models. The build's modules and the page's menu come from it.

use serde::Serialize;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Model, Problem, ProblemKind, Result, Stage, names, refuse};

/// Takes each model's id, which is also its feature, and its crate.
macro_rules! list {
    ($($id:literal: $home:ident,)*) => {
        /// Every model of this release, whether or not this build has it.
        const RELEASED: &[&str] = &[$($id),*];

        pub static MODELS: &[&Model] = &[$(#[cfg(feature = $id)] &$home::MODEL),*];
    };
}

list! {
    "oni": sloshbox_oni,
    "sand": sloshbox_sand,
    "pressure": sloshbox_pressure,
    "flip": sloshbox_flip,
    "compare": sloshbox_compare,
    "tanks": sloshbox_tanks,
    "particles": sloshbox_particles,
    "voxels": sloshbox_voxels,
}

/// The model of a file that names none.
pub const DEFAULT: &str = RELEASED[0];

/// What the page knows of a model before it has loaded it.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    pub id: &'static str,
    pub name: &'static str,
    /// Its place in the list of all models.
    pub place: usize,
    pub stage: Stage,
    pub sample: &'static str,
    /// The model's fields of a scenario with nothing in it, as JSON.
    pub empty: String,
    pub has_workbook: bool,
}

/// Those of this build's models.
pub fn manifests() -> Vec<Manifest> {
    let manifest = |model: &&Model| Manifest {
        id: model.id,
        name: model.name,
        place: RELEASED.iter().take_while(|&&id| id != model.id).count(),
        stage: model.stage,
        sample: model.sample,
        empty: (model.empty)().to_string(),
        has_workbook: model.has_workbook,
    };
    MODELS.iter().map(manifest).collect()
}

pub fn is_released(id: &str) -> bool {
    RELEASED.contains(&id)
}

pub fn named(id: &str) -> Result<&'static Model> {
    let folded = names::fold(id);
    if let Some(model) = MODELS.iter().find(|model| model.id == folded) {
        return Ok(model);
    }
    match RELEASED.iter().find(|&&released| released == folded) {
        Some(model) => {
            let problem = Problem::new(format!("this build lacks the model \"{model}\""));
            Err(problem.of_kind(ProblemKind::MissingModel { model }))
        }
        None => refuse!("unknown model {}; this release has {}", quote(id), RELEASED.join(", ")),
    }
}
