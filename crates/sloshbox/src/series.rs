//! Quantities over time, for charts.

use crate::Scenario;
use crate::ask::Progress;
use crate::probe::{Probe, distinct};
use serde::{Deserialize, Serialize};
use sloshbox_kit::tiles::{MASS, TEMPERATURE};
use sloshbox_kit::{Area, Experiment, Group, Quantity, Result, Subject, Value};

pub use crate::released::over_time;

/// A longer run is sampled at even intervals.
const MOST_SAMPLES: u32 = 5000;
const MOST_PARTS: usize = 12;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Series {
    pub ticks: Vec<u32>,
    /// Each with its label and its value at every one of `ticks`, which is NaN where it has none.
    pub lines: Vec<(String, Vec<f64>)>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct ChartQuery {
    /// They are charted beside what is selected.
    pub pinned: Vec<Subject>,
    /// If none of the subjects has it, the chart takes its own default.
    pub quantity: Option<String>,
    pub wants_totals: bool,
}

/// What a chart of the scenario shows, and what else it could.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ChartChoices {
    /// The pinned subjects and the selected one, with their names.
    pub subjects: Vec<(Subject, String)>,
    pub quantities: Vec<Quantity>,
    pub quantity: Option<Quantity>,
    /// Whether there are lines for the totals of these tiles, if there can be.
    pub totals: Option<(Area, bool)>,
    /// The method that is read, in a comparison.
    pub method: Option<&'static str>,
    #[serde(skip)]
    probes: Vec<Probe>,
}

/// The scenario's start run beside a published experiment, if it is the set-up of one.
pub fn experiment(scenario: &Scenario) -> Option<Experiment> {
    scenario.start().analysis().experiment().filter(|_| scenario.edits.is_empty())
}

/// In a diagram: up to a dozen parts of one sort, with `part` among them.
pub(crate) fn parts_around(scenario: &Scenario, part: Option<Subject>) -> Option<Vec<Subject>> {
    let quantities = scenario.start().quantities();
    let group = part.map_or_else(|| scenario.followed_group(), |_| quantities.group(part));
    let (Group::Nodes(_) | Group::Links(_)) = group else { return None };
    let place = group.subjects().position(|subject| Some(subject) == part).unwrap_or(0);
    Some(group.subjects().skip(place - place % MOST_PARTS).take(MOST_PARTS).collect())
}

fn chart_choices(scenario: &Scenario, query: &ChartQuery) -> ChartChoices {
    let start = scenario.start();
    let quantities = start.quantities();
    let mut picked = query.pinned.clone();
    picked.retain(|&subject| quantities.address_of(subject).is_some());
    picked.extend(scenario.selected.filter(|subject| !query.pinned.contains(subject)));
    let parts = parts_around(scenario, scenario.selected);
    let mut charted = parts.clone().unwrap_or(picked.clone());

    let of_subjects = charted.iter().rev().flat_map(|&subject| quantities.measurable(subject));
    let mut offered = distinct(of_subjects.chain(scenario.quantities_of_scene()));
    if offered.is_empty() {
        offered = scenario.quantities_of_parts();
    }
    let usual = start.controls().heat.filter(|heat| heat.is_in_front).map(|_| TEMPERATURE);
    let is_asked_for = |it: &&Quantity| query.quantity.as_deref().or(usual) == Some(&it.id);
    let quantity = offered.iter().find(is_asked_for).or(offered.first()).cloned();

    let several = |subject| matches!(subject, Subject::Tiles(area) if area.tiles() > 1);
    let totals = if quantity == Some(MASS) {
        // The totals of several tiles say more than their one sum.
        charted.retain(|&subject| !several(subject));
        let area = scenario.selection().filter(|area| area.tiles() > 1);
        let is_shown = query.wants_totals || area.is_some() || charted.is_empty();
        Some((area.unwrap_or(start.area()), is_shown))
    } else {
        if charted.is_empty() && quantities.tiles().is_some() {
            charted.push(Subject::Tiles(start.area()));
        }
        None
    };
    charted.push(Subject::Scene);
    let id = quantity.as_ref().map_or("", |quantity| &quantity.id);
    let probe = |subject| Probe::new(quantities, subject, Some(id)).ok();
    picked.retain(|&subject| parts.is_none() && !several(subject));
    ChartChoices {
        probes: charted.into_iter().filter_map(probe).collect(),
        subjects: picked.into_iter().map(|subject| (subject, quantities.name(subject))).collect(),
        quantities: offered,
        quantity,
        totals,
        method: start.lead().map(|lead| lead.model.name),
    }
}

/// A chart from tick 0 to `last`.
pub fn chart(
    scenario: &Scenario,
    last: u32,
    query: &ChartQuery,
    progress: Progress,
) -> Result<(ChartChoices, Series)> {
    let choices = chart_choices(scenario, query);
    let totalled = choices.totals.and_then(|(area, is_shown)| is_shown.then_some(area));
    let series = sample(scenario, last, &choices.probes, totalled, progress)?;
    Ok((choices, series))
}

/// A line for each probe, and for each substance that is ever in `totalled`.
pub(crate) fn sample(
    scenario: &Scenario,
    last: u32,
    probes: &[Probe],
    totalled: Option<Area>,
    progress: Progress,
) -> Result<Series> {
    let mut world = scenario.start().snapshot();
    let label = |probe: &Probe| match probe.subject {
        Subject::Tiles(area) if area.tiles() == 1 => format!("Tile {}", probe.heading(&*world)),
        _ => probe.heading(&*world),
    };
    let mut lines: Vec<_> = probes.iter().map(|probe| (label(probe), Vec::new())).collect();
    let spacing = last.div_ceil(MOST_SAMPLES).max(1) as usize;
    let ticks: Vec<_> = (0..=scenario.checked_tick(last)?).step_by(spacing).collect();
    for (sample, &tick) in ticks.iter().enumerate() {
        scenario.advance_to(&mut *world, tick);
        for ((_, values), probe) in lines.iter_mut().zip(probes) {
            let cell = probe.quantity.cell(probe.read(&*world), Default::default());
            values.push(if let Value::Number(value) = cell.value { value } else { f64::NAN });
        }
        for (name, kg) in totalled.map(|area| world.totals(area)).unwrap_or_default() {
            match lines[probes.len()..].iter_mut().find(|(label, _)| label == name) {
                Some((_, values)) => values.push(kg),
                None => lines.push((name.to_owned(), [vec![0.0; sample], vec![kg]].concat())),
            }
        }
        // A substance that has gone has no total.
        lines.iter_mut().for_each(|(_, values)| values.resize(sample + 1, 0.0));
        progress(sample as f32 / ticks.len() as f32);
    }
    Ok(Series { ticks, lines })
}
