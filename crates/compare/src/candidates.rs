//! The methods that can be compared.

use crate::oni;
use sloshbox_flip::Flip;
use sloshbox_grid::settings::Parameter;
use sloshbox_grid::{Drawing, GridWorld, Method};
use sloshbox_kit::{Model, Result, World};
use sloshbox_pressure::Pressure;
use sloshbox_sand::Sand;
use std::sync::Arc;

pub struct Candidate {
    pub model: &'static Model,
    /// Short enough for a button.
    pub label: &'static str,
    parameters: &'static [&'static Parameter],
    pub start: fn(Arc<Drawing>) -> Result<Box<dyn World>>,
}

const fn on_grid<M: Method>(model: &'static Model, label: &'static str) -> Candidate {
    Candidate { model, label, parameters: M::PARAMETERS, start: GridWorld::<M>::start }
}

/// In the order of the panes. Links store places in it: add to the end only.
pub static CANDIDATES: [Candidate; 4] = [
    Candidate {
        model: &sloshbox_oni::MODEL,
        label: "ONI",
        parameters: &[&oni::DAMAGE, &oni::VANISH, &oni::CUSTOM],
        start: |drawing| oni::start(&drawing),
    },
    on_grid::<Sand>(&sloshbox_sand::MODEL, "Sand"),
    on_grid::<Pressure>(&sloshbox_pressure::MODEL, "Pressure"),
    on_grid::<Flip>(&sloshbox_flip::MODEL, "FLIP"),
];

pub fn ids() -> Vec<&'static str> {
    CANDIDATES.iter().map(|candidate| candidate.model.id).collect()
}

/// The parameters of these methods, each once.
pub fn parameters<'a>(methods: impl Iterator<Item = &'a Candidate>) -> Vec<&'static Parameter> {
    let mut all: Vec<&Parameter> = Vec::new();
    for &parameter in methods.flat_map(|method| method.parameters) {
        if all.iter().all(|known| known.key != parameter.key) {
            all.push(parameter);
        }
    }
    all
}

/// A drawing keeps them all, so that a method that is switched off and on again loses nothing.
pub fn all_parameters() -> Vec<&'static Parameter> {
    parameters(CANDIDATES.iter())
}
