//! The readings with a use for every cell. Lines and cells are only ever mapped to their uses,
//! never filtered, so none can be lost on the way: each is used, skipped for a reason, or refused.

use super::cells::{self, Line};
use super::columns::{self, Column};
use super::labels::tick_text;
use super::layout::{Layout, is_data, is_tick_heading, is_units};
use super::reading::{
    DecimalMarks, Reading, is_figure, is_formula_error, is_words, means_empty, means_unread,
};
use super::scope::Scope;
use super::title::Title;
use crate::Scenario;
use sloshbox_kit::text::{count, quote};
use sloshbox_kit::{Place, Quantity, Result, Spot, number, refuse};

pub struct Sheet {
    pub columns: Vec<Column>,
    pub lines: Vec<SheetLine>,
    pub title: Option<Title>,
}

/// A [`super::Placing`] that has been read.
pub struct Given<'a> {
    pub first_column: Option<Spot>,
    pub first_tick: Option<u32>,
    pub quantity: Option<&'a Quantity>,
}

pub struct SheetLine {
    pub number: usize,
    pub kind: Kind,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Heading,
    Row {
        tick: u32,
    },
    /// A title, a footnote, or a row that could not be placed.
    Note,
}

pub struct Entry {
    pub text: String,
    pub used: Use,
}

pub enum Use {
    /// The line of [`Sheet::title`].
    Title,
    Heading,
    Tick,
    /// It is yet to be set beside the model.
    Pending(Reading),
    Agrees(Reading),
    /// `expected` is NaN where the quantity means nothing.
    Differs {
        read: f64,
        expected: f64,
    },
    Blank,
    Skipped {
        why: String,
    },
}

impl Use {
    pub fn skipped(why: &str) -> Self {
        Self::Skipped { why: why.to_owned() }
    }
}

impl SheetLine {
    pub fn tick(&self) -> Option<u32> {
        match self.kind {
            Kind::Row { tick } => Some(tick),
            _ => None,
        }
    }
}

impl Entry {
    pub fn is_skipped(&self) -> bool {
        matches!(self.used, Use::Skipped { .. })
    }
}

impl Sheet {
    pub fn read(text: &str, scenario: &Scenario, scope: &Scope, given: &Given) -> Result<Self> {
        let layout = Layout::of(cells::split(text, scope)?, scope)?;
        let columns = columns::identify(&layout, scope, given.first_column, given.quantity)?;
        let mut reader = Reader {
            scenario,
            scope,
            columns: &columns,
            ticks: columns.iter().position(|column| *column == Column::Ticks),
            needed: columns
                .iter()
                .rposition(|column| *column != Column::Other)
                .map_or(0, |last| last + 1),
            marks: DecimalMarks::default(),
            next_tick: given.first_tick.unwrap_or(0),
        };
        let rows = || layout.body.iter().filter(|line| reader.is_row(line));
        let in_columns = rows().flat_map(|line| line.cells.iter().zip(&columns));
        let readings = in_columns.filter(|(_, column)| matches!(column, Column::Readings(_)));
        let marks = DecimalMarks::of(readings.map(|(cell, _)| cell.as_str()));
        let last_row = layout.body.iter().rposition(|line| reader.is_row(line)).unwrap_or(0);
        reader.marks = marks;

        let Layout { titles, title, heading, units, body } = layout;
        let headings: Vec<_> = heading.into_iter().chain(units).collect();
        let mut lines = Vec::new();
        for (n, line) in titles.iter().enumerate() {
            let is_used =
                title.as_ref().is_some_and(|title| title.place.min(titles.len() - 1) == n);
            lines.push(if is_used { used_title(line) } else { note(line, "above the table") });
        }
        lines.extend(headings.iter().map(|line| reader.heading(line)));
        for (n, line) in body.iter().enumerate() {
            lines.push(match headings.iter().find(|heading| repeats(line, heading)) {
                Some(heading) => SheetLine { number: line.number, ..reader.heading(heading) },
                None if reader.is_row(line) => reader.row(line)?,
                None if n < last_row => reader.note_among_rows(line)?,
                None => note(line, reader.why_no_row()),
            });
        }
        for (used, line) in lines.iter_mut().zip(titles.iter().chain(&headings).chain(&body)) {
            if let Some(text) = line.remark.clone() {
                used.entries.push(Entry { text, used: Use::skipped("a remark") });
            }
        }
        let mut entries = lines.iter().flat_map(|line| &line.entries);
        if !entries.any(|entry| matches!(entry.used, Use::Pending(_))) {
            let mut rows = lines.iter().filter(|line| line.tick().is_some());
            match rows
                .find_map(|line| Some((line, line.entries.iter().find(|it| it.is_skipped())?)))
            {
                Some((line, entry)) => refuse!(
                    "there are no readings: {} in line {} is no reading of a {}",
                    quote(&entry.text),
                    line.number,
                    scope.noun()
                ),
                None => refuse!("there are no readings, only ticks"),
            }
        }
        Ok(Self { columns, lines, title })
    }

    /// The readings gave their own ticks.
    pub fn has_ticks(&self) -> bool {
        self.columns.contains(&Column::Ticks)
    }
}

/// A long table may repeat its heading. A row with blanks may hold the same numbers as a heading
/// of tile numbers, but not in the same columns.
fn repeats(line: &Line, heading: &Line) -> bool {
    line.cells == heading.cells || line.filled().eq(heading.filled()) && !is_data(line)
}

fn used_title(line: &Line) -> SheetLine {
    let entry = Entry { text: line.filled().collect::<Vec<_>>().join(" "), used: Use::Title };
    SheetLine { number: line.number, kind: Kind::Note, entries: vec![entry] }
}

fn note(line: &Line, why: &str) -> SheetLine {
    // Words that only blanks part are one remark, not a cell each.
    let cells = if line.spans.is_empty() {
        line.cells.clone()
    } else {
        vec![line.filled().collect::<Vec<_>>().join(" ")]
    };
    let entry = |text: String| {
        let used = if text.is_empty() { Use::Blank } else { Use::skipped(why) };
        Entry { text, used }
    };
    SheetLine {
        number: line.number,
        kind: Kind::Note,
        entries: cells.into_iter().map(entry).collect(),
    }
}

struct Reader<'a> {
    scenario: &'a Scenario,
    scope: &'a Scope<'a>,
    columns: &'a [Column],
    /// The column of ticks.
    ticks: Option<usize>,
    /// The cells that a row must have, to reach its last reading and its tick.
    needed: usize,
    marks: DecimalMarks,
    /// For rows that do not give their own.
    next_tick: u32,
}

impl Reader<'_> {
    fn is_row(&self, line: &Line) -> bool {
        let width = self.columns.len();
        let is_as_wide = (self.needed..=width).contains(&line.cells.len());
        let has_values = is_data(line) && (line.cells.len() > 1 || is_as_wide);
        if is_tick_heading(line, self.scope) {
            return false;
        }
        match self.ticks {
            Some(column) => {
                is_figure(tick_text(line.cell(column)))
                    && (has_values || is_as_wide && line.filled().count() > 1)
            }
            // A spreadsheet pads a footnote to the table's width, but leaves most of it empty.
            None => {
                has_values
                    || is_as_wide
                        && line.spans.is_empty()
                        && !is_units(line, self.scope)
                        && 2 * line.filled().count() > width.max(2)
            }
        }
    }

    fn why_no_row(&self) -> &'static str {
        if self.ticks.is_some() { "not a tick with its readings" } else { "below the table" }
    }

    /// Refuses a line that may change what the rows after it mean.
    fn note_among_rows(&self, line: &Line) -> Result<SheetLine> {
        let start = quote(line.filled().next().unwrap_or_default());
        if is_tick_heading(line, self.scope) || is_units(line, self.scope) {
            refuse!(
                "line {} starts a table with another heading; check each table on its own",
                line.number
            );
        }
        if self.ticks.is_none() {
            refuse!(
                "line {} is not a row of readings, so the ticks after it cannot be counted; it starts with {start}. Remove it, or add a column of ticks",
                line.number
            );
        }
        Ok(note(line, self.why_no_row()))
    }

    fn heading(&self, line: &Line) -> SheetLine {
        let noun = self.scope.noun();
        let entry = |(n, text): (usize, &String)| {
            // A number here that is not the column's own may well be a reading.
            let is_about = |address| {
                !text.contains(|c: char| c.is_ascii_digit())
                    || self.scope.address(text) == Some(address)
            };
            let used = match self.columns.get(n).unwrap_or(&Column::Other) {
                Column::Ticks => Use::Heading,
                Column::Readings(source) if is_about(source.address) => Use::Heading,
                Column::Readings(_) => {
                    Use::Skipped { why: format!("the column's {noun} is taken from its place") }
                }
                Column::Other if text.is_empty() => Use::Blank,
                Column::Other => Use::Skipped { why: format!("it names no {noun}") },
            };
            Entry { text: text.clone(), used }
        };
        let entries = line.cells.iter().enumerate().map(entry).collect();
        SheetLine { number: line.number, kind: Kind::Heading, entries }
    }

    fn row(&mut self, line: &Line) -> Result<SheetLine> {
        let place = format!("line {}", line.number);
        // A missing cell, or a decimal comma taken for a delimiter, would shift the readings after it.
        let has_extra = line.cells.iter().skip(self.columns.len()).any(|cell| is_figure(cell));
        // A remark such as "(lost)" may stand for the last reading.
        let reach = line.cells.len() + usize::from(line.remark.is_some() && !line.spans.is_empty());
        if reach < self.needed || has_extra {
            refuse!(
                "{place} has {}, but others have {}; it starts with {}",
                count(line.cells.len(), "cell"),
                self.columns.len(),
                quote(line.filled().next().unwrap_or_default())
            );
        }
        let tick = match self.ticks {
            Some(column) => {
                number::whole(tick_text(line.cell(column)), "tick", self.scenario.last_tick())
            }
            None => self.scenario.checked_tick(self.next_tick),
        };
        let tick = tick.at(&place)?;
        self.next_tick += 1;
        let entry = |(n, text): (usize, &String)| {
            let used = self.use_of(text, self.columns.get(n).unwrap_or(&Column::Other), &place)?;
            Ok(Entry { text: text.clone(), used })
        };
        let entries = line.cells.iter().enumerate().map(entry).collect::<Result<_>>()?;
        Ok(SheetLine { number: line.number, kind: Kind::Row { tick }, entries })
    }

    fn use_of(&self, cell: &str, column: &Column, place: &str) -> Result<Use> {
        let source = match column {
            Column::Ticks => return Ok(Use::Tick),
            _ if cell.is_empty() || means_unread(cell) => return Ok(Use::Blank),
            Column::Other => {
                return Ok(Use::Skipped {
                    why: format!("its column names no {}", self.scope.noun()),
                });
            }
            Column::Readings(source) => source,
        };
        let own_unit = source.quantity.unit;
        Ok(if is_formula_error(cell) {
            Use::skipped("a spreadsheet's error")
        } else if is_words(cell) && own_unit == "kg" {
            Use::skipped("not a mass")
        } else if is_words(cell) || means_empty(cell) && own_unit != "kg" {
            // An empty tile has a mass of 0, but nothing says that its temperature is 0.
            Use::skipped("not a number")
        } else {
            let reading = Reading::read(cell, &source.unit, own_unit, self.marks);
            Use::Pending(
                reading.map_err(|problem| problem.at(&format!("{place}, {}", source.name)))?,
            )
        })
    }
}
