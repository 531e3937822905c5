use super::measure::Kind;
use super::plan::Plan;
use super::run::Missing;
use super::{FinishedRun, Point, Progress, Question, Sweep, run_all, sweep};
use crate::Scenario;
use serde::Serialize;
use sloshbox_kit::temperature::rounded;
use sloshbox_kit::text::count;
use sloshbox_kit::{Cell, Column, Result, Row, Table, mass, refuse};

/// For each seed. A measure that changes more often is better swept.
const MOST_CHANGES: usize = 40;
/// Between two neighbouring values of the scan.
const MOST_CHANGES_IN_A_STEP: usize = 12;
const MOST_TURNS_TOLD: usize = 4;
/// Between 0 and this, nothing is looked for.
const NEXT_TO_NOTHING: f32 = 1e-9;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Solution {
    pub changes: Vec<Change>,
    pub summary: String,
    /// The scan that the changes were found from.
    pub sweep: Sweep,
    #[serde(skip)]
    pub table: Table,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Change {
    /// The first value with the new answer.
    pub at: f64,
    /// The last with the old one: the number just before, in the precision of the model.
    pub below: f64,
    pub from: Option<f64>,
    pub to: Option<f64>,
    pub seed: Option<u32>,
    #[serde(skip)]
    outcomes: [Result<f64, Missing>; 2],
}

#[derive(Clone, Copy)]
struct Sample {
    value: f32,
    outcome: Result<f64, Missing>,
}

impl Sample {
    /// Two missing answers are alike, whatever their reasons.
    fn agrees_with(self, other: Self) -> bool {
        self.outcome.ok() == other.outcome.ok()
    }
}

/// Scans the range, then narrows each change of the answer to two neighbouring numbers.
pub fn solve(scenario: &Scenario, question: &Question, progress: Progress) -> Result<Solution> {
    solve_after(scenario, question, &[], progress)
}

pub(super) fn plan<'a>(scenario: &'a Scenario, question: &Question) -> Result<Plan<'a>> {
    let mut plan = Plan::new(scenario, question)?;
    if !plan.parameter.choices.is_empty() {
        refuse!("materials have no values in between to solve for; sweep them");
    }
    plan.add_tiny_value(question);
    if matches!(plan.measure.kind, Kind::Passed(_)) && plan.measure.above.is_none() {
        plan.measure.compare_with(0.0);
    }
    if plan.measure.is_smooth() {
        refuse!(
            "that measure changes with nearly every value; give a level for it to be above, or sweep it"
        );
    }
    Ok(plan)
}

/// As [`solve`], whose first sweep makes only the runs that are not among those `done`.
pub fn solve_after(
    scenario: &Scenario,
    question: &Question,
    done: &[FinishedRun],
    progress: Progress,
) -> Result<Solution> {
    let plan = plan(scenario, question)?;
    let sweep = sweep::of_plan(&plan, done, &|share| progress(share * 0.7))?;
    let mut steps = Vec::new();
    let mut is_cut = false;
    for (n, &seed) in plan.seeds.iter().enumerate() {
        let sample = |(&value, point): (_, &Point)| Sample { value, outcome: point.outcomes[n] };
        let samples: Vec<_> = plan.values.iter().zip(&sweep.points).map(sample).collect();
        let mut differing = samples.array_windows().filter(|[low, high]| !low.agrees_with(*high));
        steps.extend(differing.by_ref().take(MOST_CHANGES).map(|&[low, high]| (low, high, seed)));
        is_cut |= differing.next().is_some();
    }
    let found = run_all(steps.len(), &|share| progress(0.7 + share * 0.3), &|n| {
        let (low, high, seed) = steps[n];
        narrow(&plan, low, high, seed)
    })?;
    is_cut |= found.iter().any(|(_, is_whole)| !is_whole);
    let mut changes: Vec<_> = found.into_iter().flat_map(|(changes, _)| changes).collect();
    let seeds_agree = merge_if_alike(&mut changes, plan.seeds.len());

    let mut found = count(changes.len(), "change");
    if let Some(Change { at, .. }) = changes.first() {
        let first = if changes.len() > 1 { "the first " } else { "" };
        found += format!(", {first}at {at} {}", plan.parameter.unit).trim_end();
    }
    let method = &sweep.method;
    let caution = sweep.caution.as_ref().map_or(String::new(), |it| format!("{it} "));
    let mut summary = match (changes.len(), plan.seeds.len()) {
        (0, _) if sweep.summary == *method => {
            format!("The answer does not change in this range, for any one seed. {method}")
        }
        (0, _) => sweep.summary.clone(),
        _ if let Some(each) = each_turn(&plan, &changes, seeds_agree) => {
            format!("{each} {caution}{method}")
        }
        (_, 1) => format!("Found {found}. {caution}{method}"),
        _ if seeds_agree => format!("Found {found}, the same for every seed. {caution}{method}"),
        _ => format!("{} {caution}{method}", spread(&plan, &changes)),
    };
    summary += " A change that is undone between two neighbouring values would be missed.";
    if is_cut {
        summary += " The answer changes more often than is listed: narrow the range.";
    }
    Ok(Solution { table: table(&plan, &changes), changes, summary, sweep })
}

/// The changes between two samples that differ, and whether those are all that it came upon.
fn narrow(
    plan: &Plan,
    mut low: Sample,
    end: Sample,
    seed: Option<u32>,
) -> Result<(Vec<Change>, bool)> {
    let mut changes = Vec::new();
    while !low.agrees_with(end) && changes.len() < MOST_CHANGES_IN_A_STEP {
        let mut high = end;
        while let Some(value) = between(low.value, high.value, plan.parameter.setting.is_whole) {
            let middle = Sample { value, outcome: plan.run(value, seed)?.answer };
            if middle.agrees_with(low) {
                low = middle;
            } else {
                high = middle;
            }
        }
        changes.push(Change {
            at: mass::as_printed(high.value),
            below: mass::as_printed(low.value),
            from: low.outcome.ok(),
            to: high.outcome.ok(),
            seed,
            outcomes: [low.outcome, high.outcome],
        });
        low = high;
    }
    Ok((changes, low.agrees_with(end)))
}

/// A number about half way among those between the two, unless there is none worth trying.
fn between(low: f32, high: f32, is_whole: bool) -> Option<f32> {
    let middle = if is_whole {
        low.midpoint(high).floor()
    } else if low < 0.0 && high > 0.0 {
        0.0
    } else if low == 0.0 {
        NEXT_TO_NOTHING
    } else if high == 0.0 {
        -NEXT_TO_NOTHING
    } else {
        // Floats of one sign are in the order of their bits.
        f32::from_bits(low.to_bits().midpoint(high.to_bits()))
    };
    (low < middle && middle < high).then_some(middle)
}

/// Lists the changes once if every seed gave the same. Says whether they did.
fn merge_if_alike(changes: &mut Vec<Change>, seeds: usize) -> bool {
    let by_seed: Vec<Vec<_>> = changes
        .chunk_by(|a, b| a.seed == b.seed)
        .map(|of_seed| of_seed.iter().map(|change| (change.at, change.to)).collect())
        .collect();
    let are_alike = by_seed.len() == seeds && by_seed.iter().all(|of_seed| *of_seed == by_seed[0]);
    if are_alike {
        changes.truncate(by_seed[0].len());
        changes.iter_mut().for_each(|change| change.seed = None);
    }
    are_alike
}

/// Over a range of temperatures, the first change is often a freezing that nobody asked about. So
/// all are told, if they are few and every seed has as many.
fn each_turn(plan: &Plan, changes: &[Change], seeds_agree: bool) -> Option<String> {
    plan.parameter.setting.quantity.scale()?;
    let by_seed: Vec<_> = changes.chunk_by(|a, b| a.seed == b.seed).collect();
    let first = *by_seed.first()?;
    let is_alike =
        |other: &&[Change]| other.iter().map(|it| it.to).eq(first.iter().map(|it| it.to));
    let has_every_seed = seeds_agree || by_seed.len() == plan.seeds.len();
    if first.len() > MOST_TURNS_TOLD || !has_every_seed || !by_seed.iter().all(is_alike) {
        return None;
    }
    let turn = |(n, change): (usize, &Change)| {
        let place = span(by_seed.iter().map(|of_seed| rounded(of_seed[n].at, 100.0)));
        format!("to {} {place} {}", plan.cell(change.outcomes[1]).text, plan.parameter.unit)
    };
    let turns: Vec<_> = first.iter().enumerate().map(turn).collect();
    Some(format!("{}: it turns {}.", plan.measure.label, turns.join(", and ")))
}

/// "at 3", or "between 3 and 4".
fn span(values: impl Iterator<Item = f64> + Clone) -> String {
    let [least, most] =
        [f64::min, f64::max].map(|pick| values.clone().reduce(pick).unwrap_or_default());
    if least == most { format!("at {least}") } else { format!("between {least} and {most}") }
}

fn spread(plan: &Plan, changes: &[Change]) -> String {
    let firsts: Vec<_> =
        changes.chunk_by(|a, b| a.seed == b.seed).map(|of_seed| of_seed[0].at).collect();
    let place = span(firsts.iter().copied());
    format!(
        "The answer changes for {} of {} seeds, first {place} {}.",
        firsts.len(),
        plan.seeds.len(),
        plan.parameter.unit
    )
}

fn table(plan: &Plan, changes: &[Change]) -> Table {
    let mut columns = vec![
        Column::named(&format!("{}: before", plan.measure.label)),
        Column::named("From there on"),
    ];
    if changes.iter().any(|change| change.seed.is_some()) {
        columns.push(Column::named("Seed"));
    }
    let row = |change: &Change| {
        let cells = change
            .outcomes
            .map(|outcome| plan.cell(outcome))
            .into_iter()
            .chain(change.seed.map(|seed| Cell::number(seed.into())));
        Row { label: change.at.to_string(), cells: cells.collect(), ..Row::default() }
    };
    Table {
        form: "solve",
        corner: plan.parameter_label(),
        columns,
        rows: changes.iter().map(row).collect(),
    }
}
