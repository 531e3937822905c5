//! Jobs that the page loads when they are first used. Each takes its scenario as a token.

use crate::translate::{Outcome, from_js, report_progress, to_js};
use sloshbox::export::{self, Format};
use sloshbox::session::{Session, SheetQuery};
use sloshbox::{Scenario, Timeline, ask, gallery, series, summary};
use sloshbox_kit::{Spot, Table};
use wasm_bindgen::prelude::*;

pub fn token_and_notices(scenario: &Scenario) -> Outcome<JsValue> {
    to_js(&(scenario.to_token(), scenario.notices()))
}

/// Reads any source, games' own files included. Gives its token and what was left out.
#[wasm_bindgen(js_name = importFile, unchecked_return_type = "[string, string[]]")]
pub fn import_file(source: &[u8]) -> Outcome<JsValue> {
    token_and_notices(&Scenario::read(source)?)
}

/// The same scene under another model. Gives its token and what was lost on the way.
#[wasm_bindgen(js_name = withModel, unchecked_return_type = "[string, string[]]")]
pub fn with_model(token: &str, model: &str) -> Outcome<JsValue> {
    token_and_notices(&Scenario::read(token)?.with_model(model)?)
}

#[wasm_bindgen(unchecked_return_type = "Listing[]")]
pub fn scenes() -> Outcome<JsValue> {
    to_js(&gallery::list())
}

#[wasm_bindgen(unchecked_return_type = "Experiment | undefined")]
pub fn experiment(token: &str) -> Outcome<JsValue> {
    to_js(&series::experiment(&Scenario::read(token)?))
}

/// A table of the scenario, in each of `formats`.
#[wasm_bindgen(js_name = exportSheet, unchecked_return_type = "string[]")]
pub fn export_sheet(
    token: &str,
    #[wasm_bindgen(unchecked_param_type = "SheetQuery")] query: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Format[]")] formats: JsValue,
) -> Outcome<JsValue> {
    let query: SheetQuery = from_js(query)?;
    let formats: Vec<Format> = from_js(formats)?;
    to_js(&Session::new(Scenario::read(token)?).export(&query, &formats)?)
}

/// What a build's machines have done, in each of `formats`.
#[wasm_bindgen(js_name = exportSummary, unchecked_return_type = "string[]")]
pub fn export_summary(
    token: &str,
    over: Option<String>,
    #[wasm_bindgen(unchecked_param_type = "Format[]")] formats: JsValue,
) -> Outcome<JsValue> {
    let mut timeline = Timeline::new(Scenario::read(token)?);
    timeline.seek(timeline.scenario().tick())?;
    let summary = summary::of(&timeline, over.as_deref(), Default::default())?;
    let caption = export::titled(timeline.scenario(), &summary.caption);
    to_js(&with_exports(&summary.table, &caption, formats)?.1)
}

#[wasm_bindgen(js_name = buildingSorts, unchecked_return_type = "BuildingSort[]")]
pub fn building_sorts() -> Outcome<JsValue> {
    to_js(&sloshbox_oni::building_sorts())
}

#[wasm_bindgen(js_name = scenarioFile)]
pub fn scenario_file(token: &str) -> Outcome<String> {
    Ok(Scenario::read(token)?.to_file())
}

/// What can be varied in the scenario, what can be measured, and the usual points and ticks.
#[wasm_bindgen(js_name = askChoices, unchecked_return_type = "[SweepParameter[], MeasureKind[], [number, number]]")]
pub fn ask_choices(token: &str) -> Outcome<JsValue> {
    let scenario = Scenario::read(token)?;
    to_js(&(ask::knobs(&scenario), ask::measures(&scenario), ask::usual_size(&scenario)))
}

#[wasm_bindgen(typescript_custom_section)]
const RELEASED_NAMES: &str = "export type Knob = SweepParameter;";

/// As `askChoices`, with first the question that suits the scene best.
#[wasm_bindgen(js_name = askForm, unchecked_return_type = "Choices")]
pub fn ask_form(token: &str) -> Outcome<JsValue> {
    to_js(&ask::choices(&Scenario::read(token)?))
}

#[wasm_bindgen(js_name = tryLock, unchecked_return_type = "LockTrial")]
pub fn try_lock(token: &str) -> Outcome<JsValue> {
    to_js(&ask::try_lock(&Scenario::read(token)?, &report_progress)?)
}

/// A table, and the same in each of `formats`.
fn with_exports<'a>(
    table: &'a Table,
    caption: &str,
    formats: JsValue,
) -> Outcome<(&'a Table, Vec<String>)> {
    let formats: Vec<Format> = from_js(formats)?;
    Ok((
        table,
        formats.into_iter().map(|format| export::table(table, caption, &[], format)).collect(),
    ))
}

/// One share of the runs of a sweep or of a solution, which [`sweep`] and [`solve`] take as `done`.
#[wasm_bindgen(js_name = runShare, unchecked_return_type = "unknown[]")]
pub fn run_share(
    token: &str,
    #[wasm_bindgen(unchecked_param_type = "Question")] question: JsValue,
    solves: bool,
    share: usize,
    shares: usize,
) -> Outcome<JsValue> {
    to_js(&ask::run_share(&Scenario::read(token)?, &from_js(question)?, solves, [share, shares])?)
}

fn finished(done: Option<Vec<JsValue>>) -> Outcome<Vec<ask::FinishedRun>> {
    done.into_iter().flatten().map(from_js).collect()
}

#[wasm_bindgen(unchecked_return_type = "[Sweep, [Table, string[]]]")]
pub fn sweep(
    token: &str,
    #[wasm_bindgen(unchecked_param_type = "Question")] question: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Format[]")] formats: JsValue,
    done: Option<Vec<JsValue>>,
) -> Outcome<JsValue> {
    let scenario = Scenario::read(token)?;
    let sweep =
        ask::sweep_after(&scenario, &from_js(question)?, &finished(done)?, &report_progress)?;
    to_js(&(
        &sweep,
        with_exports(&sweep.table, &export::titled(&scenario, &sweep.summary), formats)?,
    ))
}

#[wasm_bindgen(unchecked_return_type = "[Solution, [Table, string[]]]")]
pub fn solve(
    token: &str,
    #[wasm_bindgen(unchecked_param_type = "Question")] question: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Format[]")] formats: JsValue,
    done: Option<Vec<JsValue>>,
) -> Outcome<JsValue> {
    let scenario = Scenario::read(token)?;
    let solution =
        ask::solve_after(&scenario, &from_js(question)?, &finished(done)?, &report_progress)?;
    to_js(&(
        &solution,
        with_exports(&solution.table, &export::titled(&scenario, &solution.summary), formats)?,
    ))
}

/// The token of one point of an answer.
#[wasm_bindgen(js_name = tokenAt)]
pub fn token_at(
    token: &str,
    #[wasm_bindgen(unchecked_param_type = "Question")] question: JsValue,
    value: f32,
    seed: Option<u32>,
) -> Outcome<String> {
    Ok(ask::scenario_at(&Scenario::read(token)?, &from_js(question)?, value, seed)?.to_token())
}

#[wasm_bindgen(js_name = overTime, unchecked_return_type = "Series")]
pub fn over_time(
    token: &str,
    last: u32,
    #[wasm_bindgen(unchecked_param_type = "Spot[]")] tiles: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Area | undefined")] totalled: JsValue,
) -> Outcome<JsValue> {
    let tiles: Vec<Spot> = from_js(tiles)?;
    to_js(&series::over_time(
        &Scenario::read(token)?,
        last,
        &tiles,
        from_js(totalled)?,
        &report_progress,
    )?)
}

#[wasm_bindgen(unchecked_return_type = "[ChartChoices, Series]")]
pub fn chart(
    token: &str,
    last: u32,
    #[wasm_bindgen(unchecked_param_type = "ChartQuery")] query: JsValue,
) -> Outcome<JsValue> {
    to_js(&series::chart(&Scenario::read(token)?, last, &from_js(query)?, &report_progress)?)
}

#[wasm_bindgen(unchecked_return_type = "Verdict")]
pub fn check(
    token: &str,
    readings: &str,
    #[wasm_bindgen(unchecked_param_type = "Placing")] placing: JsValue,
) -> Outcome<JsValue> {
    to_js(&sloshbox::check::check(
        &Scenario::read(token)?,
        readings.as_bytes(),
        &from_js(placing)?,
        &report_progress,
    )?)
}

/// `order` has the rows' labels as the user sorted them, or none.
#[wasm_bindgen(unchecked_return_type = "[Table, string[]]")]
pub fn reference(
    token: &str,
    load: &str,
    order: Vec<String>,
    #[wasm_bindgen(unchecked_param_type = "Format[]")] formats: JsValue,
) -> Outcome<JsValue> {
    sorted_sheet(export::reference(&Scenario::read(token)?, load)?, &order, formats)
}

/// As `reference`, for the sheet of heat.
#[wasm_bindgen(js_name = heatReference, unchecked_return_type = "[Table, string[]]")]
pub fn heat_reference(
    token: &str,
    #[wasm_bindgen(unchecked_param_type = "Scale")] scale: JsValue,
    order: Vec<String>,
    #[wasm_bindgen(unchecked_param_type = "Format[]")] formats: JsValue,
) -> Outcome<JsValue> {
    sorted_sheet(export::heat_reference(&Scenario::read(token)?, from_js(scale)?)?, &order, formats)
}

fn sorted_sheet(
    (mut table, caption): (Table, String),
    order: &[String],
    formats: JsValue,
) -> Outcome<JsValue> {
    table.rows.sort_by_key(|row| order.iter().position(|label| *label == row.label));
    to_js(&with_exports(&table, &caption, formats)?)
}
