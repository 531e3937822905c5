//! Setting readings from the game beside a scenario.

mod cells;
mod columns;
mod labels;
mod layout;
mod markup;
mod reading;
mod sheet;
mod summary;
mod understood;

pub use understood::{Role, Understood, UnderstoodCell, UnderstoodLine};

use crate::ask::{Progress, read_tiles};
use crate::{LARGEST_INPUT, Scenario};
use reading::{Reading, split_element};
use serde::{Deserialize, Serialize};
use sheet::{Sheet, Use};
use sloshbox_kit::{
    Area, Explanation, Place, Precision, Result, Spot, World, mass, names, number, refuse, text,
};
use understood::Position;

/// Where the readings belong, as typed, for readings that do not say so themselves.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct Placing {
    /// `X` or `X,Y`.
    pub first_tile: Option<String>,
    pub first_tick: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Verdict {
    pub readings: usize,
    pub differing: usize,
    /// The earliest and, within its tick, the leftmost.
    pub first: Option<Difference>,
    /// It names what was skipped.
    pub summary: String,
    /// What each cell was taken for.
    pub understood: Understood,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Difference {
    pub tick: u32,
    pub tile: Spot,
    /// In kg.
    pub read: f64,
    pub expected: f64,
    /// What acted on the tile on the way to that tick. None at tick 0.
    pub rule: Option<Explanation>,
}

/// `readings` has ticks down and tiles across, as a spreadsheet or a post gives them.
pub fn check(
    scenario: &Scenario,
    readings: &[u8],
    placing: &Placing,
    progress: Progress,
) -> Result<Verdict> {
    if scenario.start().diagram().is_some() || scenario.start().events().is_some() {
        refuse!("readings are checked against a map, and this scene has none");
    }
    if readings.len() > LARGEST_INPUT {
        refuse!(PastLimit: "the readings are larger than the limit of {} MB", LARGEST_INPUT >> 20);
    }
    let given = |field: &Option<String>| field.clone().filter(|text| !text.trim().is_empty());
    let first_tile = given(&placing.first_tile)
        .map(|text| read_tiles(&text, scenario.start().area()))
        .transpose()
        .at("first tile")?;
    let first_tick = given(&placing.first_tick)
        .map(|text| number::whole(&text, "tick", scenario.last_tick()))
        .transpose()
        .at("first tick")?;
    let text = text::decode(readings);
    let first_tile = first_tile.map(|area| area.corner());
    let mut sheet = match Sheet::read(&text, scenario, first_tile, first_tick) {
        // Asked only after a refusal, since a stray control code in a note does no harm.
        Err(_) if text::is_binary(&text) => refuse!(
            "these are not readings: the file holds binary data, not text. Save a workbook as CSV, or paste its cells"
        ),
        outcome => outcome?,
    };
    let Tally { readings, differing, first, position } = compare(&mut sheet, scenario, progress);
    let map = scenario.start().area();
    let understood = Understood::of(&sheet, map, position);
    let mut verdict = Verdict { readings, differing, first, summary: String::new(), understood };
    verdict.summary = summary::write(&verdict, &sheet, map, first_tick.is_some());
    Ok(verdict)
}

#[derive(Default)]
struct Tally {
    readings: usize,
    differing: usize,
    first: Option<Difference>,
    /// Of the first difference.
    position: Option<Position>,
}

/// Runs the scenario through the sheet's ticks, and settles each pending reading.
fn compare(sheet: &mut Sheet, scenario: &Scenario, progress: Progress) -> Tally {
    let lines = sheet.lines.iter().enumerate();
    let mut rows: Vec<_> = lines.filter_map(|(n, line)| Some((line.tick()?, n))).collect();
    rows.sort_unstable();
    let mut world = scenario.start().snapshot();
    let mut previous: Option<Box<dyn World>> = None;
    let mut tally = Tally::default();
    for (done, &(tick, line)) in rows.iter().enumerate() {
        while world.tick() < tick {
            previous =
                (world.tick() + 1 == tick && tally.first.is_none()).then(|| world.snapshot());
            scenario.advance(&mut *world);
        }
        for (column, entry) in sheet.lines[line].entries.iter_mut().enumerate() {
            let Use::Pending { tile, ref reading } = entry.used else { continue };
            entry.used = judge(&*world, tile, reading, &entry.text);
            tally.readings += usize::from(!entry.is_skipped());
            let Use::Differs { kg, expected } = entry.used else { continue };
            tally.differing += 1;
            // Columns may come in any order. Tiles go from the top, and then from the left.
            let rank = |tick: u32, tile: Spot| (tick, -tile.y, tile.x);
            if tally
                .first
                .as_ref()
                .is_none_or(|first| rank(tick, tile) < rank(first.tick, first.tile))
            {
                let rule = previous.as_ref().map(|world| world.explain(tile, Precision::Full));
                tally.first = Some(Difference { tick, tile, read: kg, expected, rule });
                tally.position = Some(Position { line, column });
            }
        }
        progress(done as f32 / rows.len() as f32);
    }
    tally
}

fn judge(world: &dyn World, tile: Spot, reading: &Reading, cell: &str) -> Use {
    let expected = mass::as_printed(world.mass(tile));
    if !reading.allows(expected) {
        return Use::Differs { kg: reading.kg, expected };
    }
    let holds = |element: &str| {
        let contents = world.totals(Area::of(tile));
        contents.is_empty()
            || contents.iter().any(|(name, _)| names::fold(name) == names::fold(element))
    };
    match split_element(cell) {
        Some((element, _)) if !holds(element) => {
            Use::Skipped { why: "the mass agrees, but the model's tile holds nothing of that name" }
        }
        _ => Use::Agrees { kg: reading.kg },
    }
}
