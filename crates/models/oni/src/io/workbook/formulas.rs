//! Each formula, with the result that a spreadsheet will get. Viewers that do not recalculate
//! show that result, so it is worked out here as they would: in `f64`.

use crate::state::TICKS_PER_SECOND;
use rust_xlsxwriter::utility::row_col_to_cell;

pub const MASSES: &str = "Masses";
pub const STEPS: [&str; 12] = [
    "CurrentMass",
    "MassSentLeft",
    "RightMass",
    "1 TempMass",
    "2 RightCellAvailable",
    "3 InflowUsingCurrent",
    "4 InflowUsingTemp",
    "5 AdjustedInflowUsingTemp",
    "6 UseFlow",
    "7 UnclampedFlow",
    "8 InflowMass",
    "9 NewMass",
];
const INFLOW: u32 = 10;

/// All in kg.
pub struct Inputs {
    pub viscosity: f64,
    pub minimum: f64,
    pub trace: f64,
    pub tiles: Vec<Tile>,
}

#[derive(Default)]
pub struct Tile {
    /// None for a wall.
    pub kg: Option<f64>,
    pub is_drop: bool,
    pub drip: f64,
    pub bottle: f64,
}

/// Rows of the Masses sheet, from 0.
pub struct Places {
    pub properties: u32,
    pub buildings: u32,
    pub tick_0: u32,
}

impl Places {
    pub fn new(notes: u32) -> Self {
        Self { properties: notes + 2, buildings: notes + 7, tick_0: notes + 12 }
    }

    /// The first row of a tick's steps on the Steps sheet.
    pub fn block(tick: u32) -> u32 {
        1 + tick * (STEPS.len() as u32 + 2)
    }
}

/// A formula and its result.
pub struct Worked {
    pub formula: String,
    pub result: String,
}

/// For each tile, its twelve rows and its next mass. It also advances `masses` by that tick.
pub fn tick(
    inputs: &Inputs,
    places: &Places,
    tick: u32,
    masses: &mut [Option<f64>],
) -> Vec<(Vec<Worked>, Worked)> {
    let before = masses.to_vec();
    let mut sent_left = 0.0;
    let mut columns = Vec::new();
    for (x, tile) in inputs.tiles.iter().enumerate() {
        let (results, inflow, new) =
            results(inputs, before[x], sent_left, before.get(x + 1).copied().flatten());
        let has_packet = tick.is_multiple_of(TICKS_PER_SECOND);
        let kept = new
            + if has_packet { tile.drip } else { 0.0 }
            + if tick == 0 { tile.bottle } else { 0.0 };
        masses[x] = before[x].map(|_| if tile.is_drop || kept < inputs.trace { 0.0 } else { kept });
        sent_left = inflow;
        let (steps, next) = formulas(places, tick, x as u16 + 1, has_packet);
        let steps =
            steps.into_iter().zip(results).map(|(formula, result)| Worked { formula, result });
        let result = masses[x].map_or("#".into(), |kg| kg.to_string());
        columns.push((steps.collect(), Worked { formula: next, result }));
    }
    columns
}

fn formulas(places: &Places, tick: u32, column: u16, has_packet: bool) -> ([String; 12], String) {
    let top = Places::block(tick);
    let [
        current,
        sent,
        right,
        temp,
        available,
        by_current,
        by_temp,
        adjusted,
        use_flow,
        unclamped,
        inflow,
        new,
    ] = std::array::from_fn(|step| row_col_to_cell(top + step as u32, column));
    let [here, next] = [column, column + 1]
        .map(|column| format!("{MASSES}!{}", row_col_to_cell(places.tick_0 + tick, column)));
    // An emptied cell is an empty tile; past the row's end, the heading is empty too.
    let next_heading = format!("{MASSES}!{}", row_col_to_cell(places.tick_0 - 1, column + 1));
    let if_available = |formula: String| format!("IF({available},{formula},\"\")");
    let steps = [
        format!("N({here})"),
        if column == 1 { "0".into() } else { row_col_to_cell(top + INFLOW, column - 1) },
        format!("IF({available},N({next}),0)"),
        format!("{current}-{sent}"),
        format!("AND(NOT(ISTEXT({here})),NOT(ISTEXT({next})),ISNUMBER({next_heading}))"),
        if_available(format!("({right}-{current})/4")),
        if_available(format!("({right}-{temp})/4")),
        if_available(format!("IF({sent}<0,{by_temp}-{sent}/4,{by_temp})")),
        if_available(format!("NOT(AND({adjusted}>0,{by_current}<0))")),
        if_available(format!(
            "IF({use_flow},IF(ABS({adjusted})<ABS({by_current}),{adjusted},{by_current}),\"\")"
        )),
        format!(
            "IF(ISNUMBER({unclamped}),IF(MIN(ABS({unclamped}),Viscosity)<MinimumFlow,0,MAX(-Viscosity,MIN(Viscosity,{unclamped}))),0)"
        ),
        format!("{temp}+{inflow}"),
    ];
    let [drop, drip, bottle] = [0, 1, 2].map(|row| row_col_to_cell(places.buildings + row, column));
    let mut kept = format!("Steps!{new}");
    if has_packet {
        kept += &format!("+{drip}");
    }
    if tick == 0 {
        kept += &format!("+{bottle}");
    }
    (steps, format!("IF(ISTEXT({here}),\"#\",IF(OR({drop}=1,{kept}<VanishesUnder),0,{kept}))"))
}

/// The twelve rows as text, then InflowMass and NewMass.
fn results(
    inputs: &Inputs,
    here: Option<f64>,
    sent_left: f64,
    right: Option<f64>,
) -> ([String; 12], f64, f64) {
    let current = here.unwrap_or(0.0);
    let right = here.and(right);
    let temp = current - sent_left;
    let by_current = right.map(|right| (right - current) / 4.0);
    let by_temp = right.map(|right| (right - temp) / 4.0);
    let adjusted = by_temp.map(|flow| if sent_left < 0.0 { flow - sent_left / 4.0 } else { flow });
    let use_flow = adjusted
        .zip(by_current)
        .map(|(adjusted, by_current)| !(adjusted > 0.0 && by_current < 0.0));
    let nearer_zero = |(a, b): (f64, f64)| if a.abs() < b.abs() { a } else { b };
    let unclamped = adjusted.zip(by_current).map(nearer_zero).filter(|_| use_flow == Some(true));
    let held = unclamped.unwrap_or(0.0).clamp(-inputs.viscosity, inputs.viscosity);
    let inflow = if held.abs() < inputs.minimum { 0.0 } else { held };
    let number = |kg: Option<f64>| kg.map(|kg| kg.to_string()).unwrap_or_default();
    let switch = |on: Option<bool>| on.map(|on| on.to_string().to_uppercase()).unwrap_or_default();
    let rows = [
        number(Some(current)),
        number(Some(sent_left)),
        number(right.or(Some(0.0))),
        number(Some(temp)),
        switch(Some(right.is_some())),
        number(by_current),
        number(by_temp),
        number(adjusted),
        switch(use_flow),
        number(unclamped),
        number(Some(inflow)),
        number(Some(temp + inflow)),
    ];
    (rows, inflow, temp + inflow)
}
