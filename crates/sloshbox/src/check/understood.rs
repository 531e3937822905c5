//! The readings as they were understood, for the reader to see before the verdict.

use super::columns::{Column, Source};
use super::sheet::{Entry, Kind, Sheet, SheetLine, Use};
use super::summary::amount;
use super::title::Title;
use serde::Serialize;
use sloshbox_kit::text::excerpt;
use std::collections::BTreeSet;

const MOST_LINES: usize = 200;
const MOST_CELLS: usize = 200;
/// So many of the lines with skipped cells, and as many of their columns, are sure of a place.
const SURE_SKIPS: usize = 50;
const LONGEST_TEXT: usize = 200;

/// At most 200 lines of 200 cells, among them the first difference and the first skipped cells.
/// Headings and rows have the same columns.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Understood {
    pub lines: Vec<UnderstoodLine>,
    pub lines_left_off: usize,
    /// How many cells were skipped, shown or not.
    pub skipped: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct UnderstoodLine {
    /// The line in the text, from 1. It is 0 for a heading that the text lacks.
    pub number: usize,
    pub cells: Vec<UnderstoodCell>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct UnderstoodCell {
    /// As it was given. It is empty for a heading or a tick that the text lacks.
    pub text: String,
    pub role: Role,
    /// What it was taken for, such as "tile 2, in g" or "4.2 kg", or why it was skipped.
    pub meaning: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// Over a column, or a title that gives the quantity or the unit.
    Heading,
    Tick,
    Agrees,
    Differs,
    /// Empty, or marked as not read.
    Blank,
    Skipped,
}

/// A cell's place in a [`Sheet`].
#[derive(Clone, Copy)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Understood {
    pub(super) fn of(sheet: &Sheet, first_difference: Option<Position>) -> Self {
        let heading = sheet.lines.iter().position(|line| line.kind == Kind::Heading);
        let first_row = sheet.lines.iter().position(|line| line.tick().is_some());
        let has_skips = |&n: &usize| sheet.lines[n].entries.iter().any(Entry::is_skipped);
        let with_skips: Vec<_> =
            (0..sheet.lines.len()).filter(has_skips).take(SURE_SKIPS).collect();

        let sure_lines = [heading, first_row, first_difference.map(|first| first.line)];
        let sure_lines = sure_lines.into_iter().flatten().chain(with_skips.iter().copied());
        let shown =
            choose(sure_lines, sheet.lines.len(), MOST_LINES - usize::from(heading.is_none()));

        let ticks = sheet.columns.iter().position(|column| *column == Column::Ticks);
        let first_skip = |&n: &usize| sheet.lines[n].entries.iter().position(Entry::is_skipped);
        let sure_columns = [ticks, first_difference.map(|first| first.column)];
        let sure_columns =
            sure_columns.into_iter().flatten().chain(with_skips.iter().filter_map(first_skip));
        let width = sheet.lines.iter().map(|line| line.entries.len()).max().unwrap_or(0);
        let columns = choose(sure_columns, width, MOST_CELLS - usize::from(ticks.is_none()));

        let view = View { sheet, columns, lacks_ticks: ticks.is_none() };
        let mut lines = Vec::new();
        for &n in &shown {
            if heading.is_none() && Some(n) == first_row {
                lines.push(view.line(&supplied_heading(sheet)));
            }
            lines.push(view.line(&sheet.lines[n]));
        }
        let entries = sheet.lines.iter().flat_map(|line| &line.entries);
        Self {
            lines,
            lines_left_off: sheet.lines.len() - shown.len(),
            skipped: entries.filter(|entry| entry.is_skipped()).count(),
        }
    }
}

/// The `sure` places, and the first of the rest, up to `most` in all.
fn choose(sure: impl Iterator<Item = usize>, all: usize, most: usize) -> BTreeSet<usize> {
    let mut chosen = BTreeSet::new();
    for place in sure.chain(0..all) {
        if chosen.len() == most {
            break;
        }
        chosen.insert(place);
    }
    chosen
}

fn supplied_heading(sheet: &Sheet) -> SheetLine {
    let entry = |column: &Column| Entry {
        text: String::new(),
        used: if *column == Column::Other { Use::Blank } else { Use::Heading },
    };
    SheetLine { number: 0, kind: Kind::Heading, entries: sheet.columns.iter().map(entry).collect() }
}

struct View<'a> {
    sheet: &'a Sheet,
    /// Those that are shown.
    columns: BTreeSet<usize>,
    lacks_ticks: bool,
}

impl View<'_> {
    fn line(&self, line: &SheetLine) -> UnderstoodLine {
        let mut cells = Vec::new();
        if self.lacks_ticks && line.kind != Kind::Note {
            let used = if line.kind == Kind::Heading { Use::Heading } else { Use::Tick };
            cells.push(self.cell(&Entry { text: String::new(), used }, &Column::Ticks, line.kind));
        }
        for &n in self.columns.range(..line.entries.len()) {
            let column = self.sheet.columns.get(n).unwrap_or(&Column::Other);
            cells.push(self.cell(&line.entries[n], column, line.kind));
        }
        UnderstoodLine { number: line.number, cells }
    }

    fn cell(&self, entry: &Entry, column: &Column, kind: Kind) -> UnderstoodCell {
        let unit = if let Column::Readings(source) = column { source.quantity.unit } else { "" };
        let (role, meaning) = match (&entry.used, column, kind) {
            (Use::Title, ..) => {
                (Role::Heading, self.sheet.title.as_ref().map(Title::meaning).unwrap_or_default())
            }
            (Use::Heading, Column::Readings(source), _) => (Role::Heading, heading(source)),
            (Use::Tick, _, Kind::Row { tick }) => (Role::Tick, format!("tick {tick}")),
            (Use::Heading | Use::Tick, ..) => (Role::Heading, "tick".into()),
            (Use::Agrees(reading), ..) => {
                let about = if reading.is_rough { "about " } else { "" };
                (Role::Agrees, format!("{about}{}", amount(reading.value, unit)))
            }
            (&Use::Differs { read, expected }, ..) => {
                let expected = amount(expected, unit);
                (Role::Differs, format!("{}, but the model has {expected}", amount(read, unit)))
            }
            (Use::Blank, Column::Readings(_), Kind::Row { .. }) => (Role::Blank, "not read".into()),
            (Use::Blank, ..) => (Role::Blank, String::new()),
            (Use::Skipped { why }, Column::Readings(source), Kind::Heading) => {
                (Role::Skipped, format!("{why}: {}", heading(source)))
            }
            (Use::Skipped { why }, ..) => (Role::Skipped, why.clone()),
            (Use::Pending(_), ..) => unreachable!("every reading is compared before it is shown"),
        };
        UnderstoodCell { text: excerpt(&entry.text, LONGEST_TEXT), role, meaning }
    }
}

fn heading(Source { name, unit, .. }: &Source) -> String {
    if unit.is_empty() { name.clone() } else { format!("{name}, in {unit}") }
}
