//! Pictures and workbooks. With a typeface and the xlsx writer, this is the largest module.

use crate::translate::{Outcome, from_js, report_progress};
use sloshbox::{Scenario, publish};
use sloshbox_kit::{Place, number};
use wasm_bindgen::prelude::*;

fn tick(typed: &str, field: &str) -> Outcome<u32> {
    Ok(number::whole(typed, "tick", u32::MAX).at(field)?)
}

/// At the scenario's own tick.
#[wasm_bindgen]
pub fn png(
    token: &str,
    #[wasm_bindgen(unchecked_param_type = "Look")] look: JsValue,
) -> Outcome<Vec<u8>> {
    let scenario = Scenario::read(token)?;
    Ok(publish::png(&scenario, scenario.tick(), &from_js(look)?)?)
}

#[wasm_bindgen]
pub fn gif(
    token: &str,
    from: &str,
    to: &str,
    #[wasm_bindgen(unchecked_param_type = "Look")] look: JsValue,
) -> Outcome<Vec<u8>> {
    Ok(publish::gif(
        &Scenario::read(token)?,
        tick(from, "From tick")?,
        tick(to, "To tick")?,
        &from_js(look)?,
        &report_progress,
    )?)
}

#[wasm_bindgen]
pub fn workbook(token: &str, ticks: &str) -> Outcome<Vec<u8>> {
    Ok(publish::workbook(&Scenario::read(token)?, tick(ticks, "Ticks")?)?)
}

#[wasm_bindgen]
pub fn thumbnail(source: &str, dark: bool) -> Outcome<Vec<u8>> {
    Ok(publish::thumbnail(&Scenario::read(source)?, dark)?)
}

/// As `thumbnail`, but at the scenario's own tick.
#[wasm_bindgen(js_name = draftThumbnail)]
pub fn draft_thumbnail(token: &str, dark: bool) -> Outcome<Vec<u8>> {
    Ok(publish::draft_thumbnail(&Scenario::read(token)?, dark)?)
}
