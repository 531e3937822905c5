//! A sweep's runs, shared out among workers that have no memory in common.

use super::plan::Plan;
use super::run::Outcome;
use super::{Question, solve, sweep};
use crate::Scenario;
use serde::{Deserialize, Serialize};
use sloshbox_kit::Result;

/// What a worker sends back of one run.
#[derive(Serialize, Deserialize)]
pub struct FinishedRun {
    pub(super) number: usize,
    pub(super) outcome: Outcome,
}

/// Makes every `shares`th run from number `share` on, for [`sweep_after`] or, if `solves`, for
/// [`solve_after`](super::solve_after).
pub fn run_share(
    scenario: &Scenario,
    question: &Question,
    solves: bool,
    [share, shares]: [usize; 2],
) -> Result<Vec<FinishedRun>> {
    let plan =
        if solves { solve::plan(scenario, question)? } else { Plan::new(scenario, question)? };
    let finished = |number| Ok(FinishedRun { number, outcome: sweep::run(&plan, number)? });
    (share..plan.values.len() * plan.seeds.len()).step_by(shares.max(1)).map(finished).collect()
}

/// As [`sweep::sweep`], which makes only the runs that are not among those `done`.
pub fn sweep_after(
    scenario: &Scenario,
    question: &Question,
    done: &[FinishedRun],
    progress: super::Progress,
) -> Result<sweep::Sweep> {
    sweep::of_plan(&Plan::new(scenario, question)?, done, progress)
}
