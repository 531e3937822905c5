use super::measure::Kind;
use super::plan::Plan;
use super::run::{Missing, Outcome};
use super::{FinishedRun, Progress, Question, listed, run_all};
use crate::Scenario;
use serde::Serialize;
use sloshbox_kit::temperature::rounded;
use sloshbox_kit::{Cell, Column, Result, Row, Table, mass};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Sweep {
    pub vary: String,
    pub measure: String,
    /// When in a run the measure was read: "at the end of a run".
    pub when: String,
    /// The answers are 1 for yes and 0 for no.
    pub yes_or_no: bool,
    pub points: Vec<Point>,
    /// What was found and how finely it was looked for, in words.
    pub summary: String,
    /// The runs that had not come to rest by the last tick.
    pub cut_short: usize,
    /// For the measure `passed`: every element that passed in any run.
    pub elements: Vec<String>,
    /// Where one of a list is varied, such as a material: the name of each point.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub names: Vec<String>,
    /// The part of the summary that says what was done.
    pub method: String,
    #[serde(skip)]
    pub(super) caution: Option<String>,
    #[serde(skip)]
    pub table: Table,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Point {
    pub value: f64,
    /// One for each seed.
    pub answers: Vec<Option<f64>>,
    /// Why an answer is missing, if one is.
    pub missing: Option<&'static str>,
    /// Over the seeds.
    pub least: Option<f64>,
    pub mean: Option<f64>,
    pub most: Option<f64>,
    /// The kg of each of [`Sweep::elements`] that passed, as a mean over the seeds.
    pub passed: Vec<f64>,
    #[serde(skip)]
    pub(super) outcomes: Vec<Result<f64, Missing>>,
    #[serde(skip)]
    has_changed_state: bool,
}

/// The measure at evenly spaced values.
pub fn sweep(scenario: &Scenario, question: &Question, progress: Progress) -> Result<Sweep> {
    of_plan(&Plan::new(scenario, question)?, &[], progress)
}

/// Runs are numbered by value, and then by seed.
pub(super) fn run(plan: &Plan, number: usize) -> Result<Outcome> {
    plan.run(plan.values[number / plan.seeds.len()], plan.seeds[number % plan.seeds.len()])
}

pub(super) fn of_plan(plan: &Plan, done: &[FinishedRun], progress: Progress) -> Result<Sweep> {
    let seeds = plan.seeds.len();
    let done: BTreeMap<_, _> = done.iter().map(|run| (run.number, run)).collect();
    let outcomes = run_all(plan.values.len() * seeds, progress, &|n| {
        done.get(&n).map_or_else(|| run(plan, n), |finished| Ok(finished.outcome.clone()))
    })?;
    let mut elements: Vec<_> =
        outcomes.iter().flat_map(|it| &it.elements).map(|(name, _)| name.clone()).collect();
    elements.sort_unstable();
    elements.dedup();
    let point = |(&value, outcomes)| Point::new(value, outcomes, &elements);
    let points: Vec<_> = plan.values.iter().zip(outcomes.chunks(seeds)).map(point).collect();

    let mut method = plan.method();
    let mut reasons: Vec<Missing> = Vec::new();
    for missing in outcomes.iter().filter_map(|outcome| outcome.answer.err()) {
        if !reasons.contains(&missing) {
            reasons.push(missing);
            let runs = outcomes.iter().filter(|outcome| outcome.answer == Err(missing)).count();
            let word = missing.word();
            let reason = missing.reason();
            method += &format!(
                " In {runs} of {} runs the answer is \"{word}\": {reason}.",
                outcomes.len()
            );
        }
    }
    let cut_short = outcomes.iter().filter(|outcome| outcome.is_cut_short).count();
    if cut_short > 0 {
        method += &format!(
            " {cut_short} of {} runs were still moving at the end, and more ticks may change their answers.",
            outcomes.len()
        );
    }
    let caution = caution(plan, &outcomes);
    let findings: Vec<_> = [finding(plan, &outcomes), caution.clone()]
        .into_iter()
        .flatten()
        .chain([method.clone()])
        .collect();
    Ok(Sweep {
        vary: plan.parameter_label(),
        measure: plan.measure.label.clone(),
        when: plan.measure.moment(),
        yes_or_no: plan.measure.is_yes_or_no(),
        summary: findings.join(" "),
        names: plan
            .values
            .iter()
            .filter_map(|&it| plan.parameter.choices.get(it as usize))
            .cloned()
            .collect(),
        caution,
        method,
        cut_short,
        table: table(plan, &points, &elements),
        elements,
        points,
    })
}

/// What can be said of all runs at once.
fn finding(plan: &Plan, outcomes: &[Outcome]) -> Option<String> {
    let first = outcomes[0].answer;
    if outcomes.iter().any(|outcome| outcome.answer != first) {
        return listed::finding(plan, outcomes).filter(|_| !plan.parameter.choices.is_empty());
    }
    Some(match first {
        Err(missing @ (Missing::NotYet | Missing::Never)) => format!("It holds in every run: {}.", missing.reason()),
        Err(missing) => format!("No value has an answer: {}.", missing.reason()),
        Ok(0.0)
            if matches!(plan.measure.kind, Kind::Passed(_))
                && outcomes.iter().all(|it| it.elements.is_empty()) =>
        {
            "Nothing passes, at any value in this range.".to_owned()
        }
        Ok(_) if plan.is_one_scene() => {
            "Every value gives the same scene: the model rounds them all to one, such as a full tile. Try a lower range.".to_owned()
        }
        Ok(_) => format!(
            "The answer does not change in this range: it is always {}.",
            plan.cell(first).text
        ),
    })
}

/// A wall that has melted, or a lock that has boiled, still gives a number.
fn caution(plan: &Plan, outcomes: &[Outcome]) -> Option<String> {
    let runs = outcomes.iter().filter(|outcome| outcome.has_changed_state).count();
    (runs > 0 && !plan.measure.is_of_changes_of_state()).then(|| {
        format!("In {runs} of {} runs, something melts, boils or freezes.", outcomes.len())
    })
}

impl Point {
    fn new(value: f32, outcomes: &[Outcome], elements: &[String]) -> Self {
        let known = || outcomes.iter().filter_map(|outcome| outcome.answer.ok());
        let passed = |element: &String| {
            let of_all_seeds = outcomes.iter().flat_map(|outcome| &outcome.elements);
            let kg =
                of_all_seeds.filter(|(name, _)| name == element).fold(0.0, |sum, (_, kg)| sum + kg);
            mass::as_printed((kg / outcomes.len() as f64) as f32)
        };
        Self {
            value: mass::as_printed(value),
            answers: outcomes.iter().map(|outcome| outcome.answer.ok()).collect(),
            missing: outcomes.iter().find_map(|outcome| outcome.answer.err()).map(Missing::reason),
            least: known().reduce(f64::min),
            mean: known().next().map(|_| known().sum::<f64>() / known().count() as f64),
            most: known().reduce(f64::max),
            passed: elements.iter().map(passed).collect(),
            outcomes: outcomes.iter().map(|outcome| outcome.answer).collect(),
            has_changed_state: outcomes.iter().any(|outcome| outcome.has_changed_state),
        }
    }
}

fn table(plan: &Plan, points: &[Point], elements: &[String]) -> Table {
    let label = &plan.measure.label;
    let mut headings = match (plan.seeds.len(), plan.measure.is_yes_or_no()) {
        (1, _) => vec![label.clone()],
        (seeds, true) => vec![format!("{label}: seeds of {seeds}")],
        (_, false) => vec![format!("{label}: mean"), "Least".into(), "Most".into()],
    };
    headings.extend(elements.iter().map(|name| format!("{name} (kg)")));
    let ticks_a_cycle =
        plan.ticks_a_cycle().filter(|_| plan.measure.is_a_wait() && !plan.measure.is_yes_or_no());
    headings.extend(ticks_a_cycle.map(|_| "In cycles".into()));
    let tells_of_changes = !plan.measure.is_of_changes_of_state()
        && points.iter().any(|point| point.has_changed_state);
    headings.extend(tells_of_changes.then(|| "Anything changes state".into()));
    let row = |point: &Point| {
        // Without a value over the seeds, every seed lacks one.
        let cell = |value: Option<f64>| plan.cell(value.map_or(point.outcomes[0], Ok));
        let mut cells = match (plan.seeds.len(), plan.measure.is_yes_or_no()) {
            (1, _) => vec![cell(point.mean)],
            (_, true) => vec![Cell::number(point.answers.iter().flatten().sum())],
            (_, false) => {
                let mean = point.mean.map(|mean| mass::as_printed(mean as f32));
                vec![cell(mean), cell(point.least), cell(point.most)]
            }
        };
        cells.extend(point.passed.iter().map(|&kg| Cell::number(kg)));
        cells.extend(
            ticks_a_cycle.map(|cycle| cell(point.mean.map(|ticks| rounded(ticks / cycle, 100.0)))),
        );
        cells.extend(tells_of_changes.then(|| Cell::switch(point.has_changed_state)));
        Row { label: plan.value_label(point.value as f32), cells, ..Row::default() }
    };
    Table {
        form: "sweep",
        corner: plan.parameter_label(),
        columns: headings.iter().map(|heading| Column::named(heading)).collect(),
        rows: points.iter().map(row).collect(),
    }
}
