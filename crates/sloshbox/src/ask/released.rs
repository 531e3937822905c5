//! The first release's lists of what can be varied and measured.

use super::{SweepParameter, measure, parameter};
use crate::Scenario;
use serde::Serialize;
use std::borrow::Cow;

pub type Knob = SweepParameter;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct MeasureKind {
    pub id: &'static str,
    pub label: &'static str,
    /// What its tiles are for, if it takes any.
    pub tiles: Option<&'static str>,
}

/// What can be varied in this scene. The first is the default.
pub fn knobs(scenario: &Scenario) -> Vec<Knob> {
    parameter::list(scenario)
}

/// What can be measured in this scene. The first is the default.
pub fn measures(scenario: &Scenario) -> Vec<MeasureKind> {
    let kind = |offer: measure::Offer| match (offer.id, offer.label) {
        (Cow::Borrowed(id), Cow::Borrowed(label)) => {
            Some(MeasureKind { id, label, tiles: offer.place })
        }
        _ => None,
    };
    measure::offers(scenario).into_iter().filter_map(kind).collect()
}
