//! The readings with a use for every cell. Lines and cells are only ever mapped to their uses,
//! never filtered, so none can be lost on the way: each is used, skipped for a reason, or refused.

use super::cells::{self, Line};
use super::columns::{self, Column};
use super::labels::{tick_text, tile_of};
use super::layout::{Layout, is_data, is_tick_heading, is_units};
use super::reading::{DecimalMarks, Reading, is_figure, is_formula_error, is_words, means_unread};
use crate::Scenario;
use sloshbox_kit::text::{count, quote};
use sloshbox_kit::{Place, Result, Spot, number, refuse};

pub struct Sheet {
    pub columns: Vec<Column>,
    pub lines: Vec<SheetLine>,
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
    Heading,
    Tick,
    /// It is yet to be set beside the model.
    Pending {
        tile: Spot,
        reading: Reading,
    },
    Agrees {
        kg: f64,
    },
    Differs {
        kg: f64,
        expected: f64,
    },
    Blank,
    Skipped {
        why: &'static str,
    },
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
    pub fn read(
        text: &str,
        scenario: &Scenario,
        first_tile: Option<Spot>,
        first_tick: Option<u32>,
    ) -> Result<Self> {
        let layout = Layout::of(cells::split(text)?)?;
        let columns = columns::identify(&layout, scenario, first_tile)?;
        let mut reader = Reader {
            scenario,
            columns: &columns,
            ticks: columns.iter().position(|column| *column == Column::Ticks),
            needed: columns
                .iter()
                .rposition(|column| *column != Column::Other)
                .map_or(0, |last| last + 1),
            marks: DecimalMarks::default(),
            next_tick: first_tick.unwrap_or(0),
        };
        let rows = || layout.body.iter().filter(|line| reader.is_row(line));
        let in_columns = rows().flat_map(|line| line.cells.iter().zip(&columns));
        let masses = in_columns.filter(|(_, column)| matches!(column, Column::Tile { .. }));
        let marks = DecimalMarks::of(masses.map(|(cell, _)| cell.as_str()));
        let last_row = layout.body.iter().rposition(|line| reader.is_row(line)).unwrap_or(0);
        reader.marks = marks;

        let Layout { titles, heading, units, body } = layout;
        let headings: Vec<_> = heading.into_iter().chain(units).collect();
        let mut lines: Vec<_> =
            titles.into_iter().map(|line| note(line, "above the table")).collect();
        lines.extend(headings.iter().map(|line| reader.heading(line)));
        for (n, line) in body.into_iter().enumerate() {
            lines.push(match headings.iter().find(|heading| repeats(&line, heading)) {
                Some(heading) => SheetLine { number: line.number, ..reader.heading(heading) },
                None if reader.is_row(&line) => reader.row(line)?,
                None if n < last_row => reader.note_among_rows(line)?,
                None => note(line, reader.why_no_row()),
            });
        }
        let mut entries = lines.iter().flat_map(|line| &line.entries);
        if !entries.any(|entry| matches!(entry.used, Use::Pending { .. })) {
            let mut rows = lines.iter().filter(|line| line.tick().is_some());
            match rows
                .find_map(|line| Some((line, line.entries.iter().find(|it| it.is_skipped())?)))
            {
                Some((line, entry)) => refuse!(
                    "there are no readings: {} in line {} is not a tile's mass",
                    quote(&entry.text),
                    line.number
                ),
                None => refuse!("there are no readings, only ticks"),
            }
        }
        Ok(Self { columns, lines })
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

fn note(line: Line, why: &'static str) -> SheetLine {
    // Words that only blanks part are one remark, not a cell each.
    let cells = match line.spans.is_empty() {
        true => line.cells,
        false => vec![line.filled().collect::<Vec<_>>().join(" ")],
    };
    let entry = |text: String| {
        let used = if text.is_empty() { Use::Blank } else { Use::Skipped { why } };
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
    columns: &'a [Column],
    /// The column of ticks.
    ticks: Option<usize>,
    /// The cells that a row must have, to reach its last tile and its tick.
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
        if is_tick_heading(line) {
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
                        && !is_units(line)
                        && 2 * line.filled().count() > width.max(2)
            }
        }
    }

    fn why_no_row(&self) -> &'static str {
        if self.ticks.is_some() { "not a tick with its readings" } else { "below the table" }
    }

    /// Refuses a line that may change what the rows after it mean.
    fn note_among_rows(&self, line: Line) -> Result<SheetLine> {
        let start = quote(line.filled().next().unwrap_or_default());
        if is_tick_heading(&line) || is_units(&line) {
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
        let y = self.scenario.tabled().y;
        let entry = |(n, text): (usize, &String)| {
            // A number here that is not the tile's may well be a reading.
            let is_about = |tile| {
                !text.contains(|c: char| c.is_ascii_digit()) || tile_of(text, y) == Some(tile)
            };
            let used = match self.columns.get(n).unwrap_or(&Column::Other) {
                Column::Ticks => Use::Heading,
                Column::Tile { spot, .. } if is_about(*spot) => Use::Heading,
                Column::Tile { .. } => {
                    Use::Skipped { why: "the column's tile is taken from its place" }
                }
                Column::Other if text.is_empty() => Use::Blank,
                Column::Other => Use::Skipped { why: "it names no tile" },
            };
            Entry { text: text.clone(), used }
        };
        let entries = line.cells.iter().enumerate().map(entry).collect();
        SheetLine { number: line.number, kind: Kind::Heading, entries }
    }

    fn row(&mut self, line: Line) -> Result<SheetLine> {
        let place = format!("line {}", line.number);
        // A missing cell, or a decimal comma taken for a delimiter, would shift the readings after it.
        let has_extra = line.cells.iter().skip(self.columns.len()).any(|cell| is_figure(cell));
        if line.cells.len() < self.needed || has_extra {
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
        let entry = |(n, text): (usize, String)| {
            let used = self.use_of(&text, self.columns.get(n).unwrap_or(&Column::Other), &place)?;
            Ok(Entry { text, used })
        };
        let entries = line.cells.into_iter().enumerate().map(entry).collect::<Result<_>>()?;
        Ok(SheetLine { number: line.number, kind: Kind::Row { tick }, entries })
    }

    fn use_of(&self, cell: &str, column: &Column, place: &str) -> Result<Use> {
        Ok(match column {
            Column::Ticks => Use::Tick,
            _ if cell.is_empty() || means_unread(cell) => Use::Blank,
            Column::Other => Use::Skipped { why: "its column names no tile" },
            Column::Tile { .. } if is_formula_error(cell) => {
                Use::Skipped { why: "a spreadsheet's error" }
            }
            Column::Tile { .. } if is_words(cell) => Use::Skipped { why: "not a mass" },
            Column::Tile { spot, unit } => {
                let map = self.scenario.start().area();
                let reading = Reading::read(cell, unit, self.marks)
                    .map_err(|problem| problem.at(&format!("{place}, tile {}", spot.label(map))))?;
                Use::Pending { tile: *spot, reading }
            }
        })
    }
}
