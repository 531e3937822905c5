//! Setting readings from the game beside a scenario.

mod cells;
mod columns;
mod labels;
mod layout;
mod markup;
mod reading;
mod scope;
mod sheet;
mod summary;
mod title;
mod understood;

pub use understood::{Role, Understood, UnderstoodCell, UnderstoodLine};

use crate::ask::{self, Progress};
use crate::{LARGEST_INPUT, Scenario};
use columns::{Column, Source};
use reading::{Reading, split_element};
use scope::Scope;
use serde::{Deserialize, Serialize};
use sheet::{Given, Sheet, Use};
use sloshbox_kit::{
    Explanation, Place, Precision, Result, Spot, Subject, World, mass, names, number, refuse, text,
};
use understood::Position;

/// With ticks and headings, the longest history that can be exported stays under this.
const MOST_NUMBERS: usize = 5_000_000;

/// Where the readings belong, as typed, for readings that do not say so themselves.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct Placing {
    /// `X` or `X,Y`; in a scene without a map, the name of the first column.
    pub first_tile: Option<String>,
    pub first_tick: Option<String>,
    /// By its id or its label. Without one it is the main one, such as a tile's mass.
    pub quantity: Option<String>,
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
    /// Of several methods side by side, the name of the one that was read.
    pub method: Option<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Difference {
    pub tick: u32,
    /// The tile, or a part's address. For the scene's own nth quantity it is (n, 0).
    pub tile: Spot,
    /// In `unit`.
    pub read: f64,
    /// NaN, or `null` in JSON, where the quantity means nothing in the model.
    pub expected: f64,
    /// What acted on the subject on the way to that tick. None at tick 0, and for the scene.
    pub rule: Option<Explanation>,
    /// "tile 2" or "cabin". None for a quantity of the scene as a whole.
    pub subject: Option<String>,
    /// Its id, such as "mass".
    pub quantity: String,
    /// "kg" for a mass, and empty for a plain number.
    pub unit: &'static str,
}

/// `readings` has ticks down, as a spreadsheet or a post gives them. Across go tiles, named parts
/// or the scene's own quantities, as in its history.
pub fn check(
    scenario: &Scenario,
    readings: &[u8],
    placing: &Placing,
    progress: Progress,
) -> Result<Verdict> {
    if readings.len() > LARGEST_INPUT {
        refuse!(PastLimit: "the readings are larger than the limit of {} MB", LARGEST_INPUT >> 20);
    }
    let text = text::decode(readings);
    let runs = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    if runs.filter(|run| run.contains(|c: char| c.is_ascii_digit())).count() > MOST_NUMBERS {
        refuse!(PastLimit: "the readings hold more than the limit of {MOST_NUMBERS} numbers");
    }
    let scope = Scope::of(scenario);
    let given = placing.read(scenario, &scope)?;
    let mut sheet = match Sheet::read(&text, scenario, &scope, &given) {
        // Asked only after a refusal, since a stray control code in a note does no harm.
        Err(_) if text::is_binary(&text) => refuse!(
            "these are not readings: the file holds binary data, not text. Save a workbook as CSV, or paste its cells"
        ),
        outcome => outcome?,
    };
    let Tally { readings, differing, first, position, name } =
        compare(&mut sheet, scenario, progress);
    let mut verdict = Verdict {
        readings,
        differing,
        first,
        summary: String::new(),
        understood: Understood::of(&sheet, position),
        method: scenario.start().lead().map(|pane| pane.model.name),
    };
    verdict.summary = summary::write(&verdict, &name, &sheet, &given);
    Ok(verdict)
}

impl Placing {
    fn read<'a>(&self, scenario: &Scenario, scope: &'a Scope) -> Result<Given<'a>> {
        let [column, tick, quantity] =
            [&self.first_tile, &self.first_tick, &self.quantity].map(ask::given);
        let read_tick = |text| number::whole(text, "tick", scenario.last_tick());
        Ok(Given {
            first_column: column
                .map(|text| scope.first_column(text))
                .transpose()
                .at("first tile")?,
            first_tick: tick.map(read_tick).transpose().at("first tick")?,
            quantity: quantity.map(|text| scope.chosen_quantity(text)).transpose()?,
        })
    }
}

#[derive(Default)]
struct Tally {
    readings: usize,
    differing: usize,
    first: Option<Difference>,
    /// Of the first difference.
    position: Option<Position>,
    /// Of its column.
    name: String,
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
        let entries = sheet.lines[line].entries.iter_mut().zip(&sheet.columns);
        for (column, (entry, kind)) in entries.enumerate() {
            let (&Use::Pending(reading), Column::Readings(source)) = (&entry.used, kind) else {
                continue;
            };
            entry.used = judge(&*world, source, reading, &entry.text);
            tally.readings += usize::from(!entry.is_skipped());
            let Use::Differs { read, expected } = entry.used else { continue };
            tally.differing += 1;
            // Columns may come in any order. Tiles go from the top, and then from the left.
            let rank = |tick: u32, tile: Spot| (tick, -tile.y, tile.x);
            let is_earlier =
                |first: &Difference| rank(tick, source.address) < rank(first.tick, first.tile);
            if tally.first.as_ref().is_none_or(is_earlier) {
                let subject = Some(source.subject).filter(|&subject| subject != Subject::Scene);
                let before = previous.as_ref().zip(subject);
                tally.first = Some(Difference {
                    tick,
                    tile: source.address,
                    read,
                    expected,
                    rule: before
                        .map(|(world, subject)| world.explanation(subject, Precision::Full)),
                    subject: subject.map(|subject| world.quantities().name(subject)),
                    quantity: source.quantity.id.to_string(),
                    unit: source.quantity.unit,
                });
                tally.position = Some(Position { line, column });
                tally.name.clone_from(&source.name);
            }
        }
        progress(done as f32 / rows.len() as f32);
    }
    tally
}

fn judge(world: &dyn World, source: &Source, reading: Reading, cell: &str) -> Use {
    let quantities = world.quantities();
    let expected = match quantities.read(source.subject, &source.quantity.id) {
        Some(kg) if source.quantity.unit == "kg" => mass::as_printed(kg as f32),
        number => number.unwrap_or(f64::NAN),
    };
    if !reading.allows(expected) {
        return Use::Differs { read: reading.value, expected };
    }
    if let Some((element, _)) = split_element(cell)
        && let (Some(tiles), Subject::Tiles(area)) = (quantities.tiles(), source.subject)
    {
        let contents = tiles.substances_in(area);
        let is_other = |(name, _): &(&str, f64)| names::fold(name) != names::fold(element);
        if !contents.is_empty() && contents.iter().all(is_other) {
            return Use::skipped(
                "the number agrees, but the model's tile holds nothing of that name",
            );
        }
    }
    Use::Agrees(reading)
}
