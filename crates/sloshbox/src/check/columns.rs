//! Working out which column holds the ticks, and what each of the others reads.

use super::cells::Line;
use super::labels::{
    heads_ticks, heads_totals, is_foreign_unit, is_tick_label, last_word, tile_of, without_remark,
};
use super::layout::{Layout, counts_up};
use super::reading::{checked_unit_power, is_value};
use super::scope::Scope;
use super::title::in_sentence;
use sloshbox_kit::text::{count, quote};
use sloshbox_kit::tiles::MASS;
use sloshbox_kit::{Area, Place, Quantity, Result, Spot, Subject, names, refuse};
use std::ops::Range;

#[derive(PartialEq)]
pub enum Column {
    Ticks,
    Readings(Source),
    /// A margin, or notes or totals.
    Other,
}

/// What a column of readings is set beside.
#[derive(PartialEq)]
pub struct Source {
    pub address: Spot,
    pub subject: Subject,
    pub quantity: Quantity,
    /// That of a cell without its own.
    pub unit: String,
    /// For a sentence: "tile 2", "speed of tile 2", "pressure of cabin" or "Lift".
    pub name: String,
}

/// A column for each cell of the heading or, without one, of the widest row. `first` and `chosen`
/// are the first column and the quantity, as the user set them.
pub fn identify(
    layout: &Layout,
    scope: &Scope,
    first: Option<Spot>,
    chosen: Option<&Quantity>,
) -> Result<Vec<Column>> {
    let titled = layout.title.as_ref().and_then(|title| title.quantity.as_ref());
    // A history of tanks and links has the main quantity of each, and its caption names only one.
    let id = titled.or(chosen).map(|it| &*it.id).filter(|&id| !scope.mains.contains(id));
    let tabled = id.and_then(|id| scope.address_of_quantity(id)).map_or(scope.tabled, Area::of);
    let table = Table { heading: layout.heading.as_ref(), data: layout.data(), scope, tabled };
    let span = table.span(first.is_none().then(|| tabled.tiles()));
    let ticks = table.tick_column(span.clone())?;
    let others: Vec<_> = span.filter(|&column| Some(column) != ticks).collect();

    let mut columns: Vec<_> = (0..table.width()).map(|_| Column::Other).collect();
    if let Some(ticks) = ticks {
        columns[ticks] = Column::Ticks;
    }
    for (column, address) in table.addresses(others, first)? {
        let headed = scope.read_heading(table.heading_of(column)).and_then(|(_, id)| id);
        columns[column] = Column::Readings(source(layout, scope, column, address, headed.or(id))?);
    }
    Ok(columns)
}

fn source(
    layout: &Layout,
    scope: &Scope,
    column: usize,
    address: Spot,
    id: Option<&str>,
) -> Result<Source> {
    // The nearer to the readings a unit stands, the more it counts.
    let mut headings = layout.units.iter().chain(&layout.heading);
    let headed = headings.find_map(|line| {
        let heading = line.cell(column);
        Some((line.number, heading, unit_in(heading, scope)?))
    });
    let titled = layout.title.as_ref().map(|title| (title.line, &*title.unit, &*title.unit));
    let (line, text, unit) = headed.or(titled).unwrap_or_default();
    // A unit in a cell, as in "6.4 kPa", tells the quantity but is not the whole column's.
    let mut in_cells = layout
        .body
        .iter()
        .map(|line| line.cell(column).trim_start_matches(|c: char| !c.is_alphabetic()));
    let telling = if unit.is_empty() {
        in_cells.find(|word| scope.is_unit(word)).unwrap_or("")
    } else {
        unit
    };
    let Some((subject, quantity)) = scope.source(address, id, telling) else {
        match scope.map() {
            Some(map) => refuse!(
                "tile {} of the readings is off the map, whose tiles are counted from 0 to {}",
                address.label(map),
                map.width - 1
            ),
            None => {
                refuse!("column {} of the readings is past the last {}", column + 1, scope.noun())
            }
        }
    };
    checked_unit_power(text, unit, quantity.unit).at(&format!("line {line}"))?;
    let name = match subject {
        Subject::Scene => quantity.label.to_string(),
        _ if quantity.id == MASS.id => scope.quantities.name(subject),
        _ => format!("{} of {}", in_sentence(&quantity.label), scope.quantities.name(subject)),
    };
    let unit = if unit.is_empty() { quantity.unit } else { unit }.to_owned();
    Ok(Source { address, subject, quantity, unit, name })
}

/// The unit that a heading ends with, as "Tile 2 (g)", "g" and "Tile 2 (lb)" do.
fn unit_in<'a>(heading: &'a str, scope: &Scope) -> Option<&'a str> {
    let word = last_word(heading);
    // On its own, a single letter is more likely the column's name.
    let is_meant = heading.ends_with([')', ']']) || word.len() > 1;
    let is_unit = scope.is_unit(word) || is_meant && is_foreign_unit(word);
    (is_unit && scope.by_name(heading).is_none()).then_some(word)
}

struct Table<'a> {
    heading: Option<&'a Line>,
    data: Vec<&'a Line>,
    scope: &'a Scope<'a>,
    /// The addresses of columns that go by their place.
    tabled: Area,
}

impl Table<'_> {
    fn heading_of(&self, column: usize) -> &str {
        self.heading.map_or("", |heading| heading.cell(column))
    }

    fn width(&self) -> usize {
        match self.heading {
            Some(heading) => heading.cells.len(),
            None => self.data.iter().map(|line| line.cells.len()).max().unwrap_or(0),
        }
    }

    fn cells_of(&self, column: usize) -> impl Iterator<Item = &str> {
        self.data.iter().map(move |line| line.cell(column))
    }

    /// The columns without the empty margins. Empty columns at the sides are no margins but tiles
    /// that were not read, if it takes them to make up the `expected` number of tiles.
    fn span(&self, expected: Option<usize>) -> Range<usize> {
        let width = self.width();
        let mut is_used = vec![false; width];
        for line in self.data.iter().copied().chain(self.heading) {
            for (is_used, cell) in is_used.iter_mut().zip(&line.cells) {
                *is_used |= !cell.is_empty();
            }
        }
        let start = is_used.iter().position(|&is_used| is_used).unwrap_or(0);
        let end = is_used.iter().rposition(|&is_used| is_used).map_or(0, |last| last + 1);
        match expected {
            Some(tiles)
                if end - start < tiles && (width == tiles || width == tiles + 1 && start == 0) =>
            {
                0..width
            }
            _ => start..end,
        }
    }

    fn address_of(&self, column: usize) -> Option<Spot> {
        self.scope.address(self.heading_of(column))
    }

    fn tick_column(&self, span: Range<usize>) -> Result<Option<usize>> {
        // A part may be named "ticker", "step" or even "Tick".
        let is_free = |&column: &usize| self.address_of(column).is_none();
        let is_step = |&column: &usize| names::fold(self.heading_of(column)) == "step";
        let mut headed = span.clone().filter(|&column| heads_ticks(self.heading_of(column)));
        let headed = headed.clone().find(is_free).or(headed.next());
        if let Some(column) = headed.or_else(|| span.clone().filter(is_step).find(is_free)) {
            return Ok(Some(column));
        }
        let first = span.start;
        let tiles = self.tabled.tiles();
        if self.cells_of(first).any(is_tick_label) {
            return Ok(Some(first));
        }
        if self.address_of(first).is_some() {
            return Ok(None);
        }
        if self.heading.is_some() {
            let corner = names::fold(self.heading_of(first));
            if corner.starts_with("time") || corner.starts_with("second") {
                refuse!("the first column is headed as a time; give ticks, and head it \"Tick\"");
            }
            let next = self.heading_of(first + 1);
            if corner == "tile" && is_tick_label(next) {
                refuse!(
                    "the heading is ambiguous: beside \"Tile\", {} may be a tick or a tile. Put the ticks down, and head them \"Tick\"",
                    quote(next)
                );
            }
            if ["", "t", "tile"].contains(&corner.as_str()) {
                return Ok(Some(first));
            }
        }
        let is_counting = counts_up(self.cells_of(first));
        // Two rows may well count up by chance, unless an empty column leaves room for the last tile.
        let is_suspect = self.data.len() > 2 || span.end < self.width();
        if is_counting && span.len() == tiles && self.heading.is_none() && is_suspect {
            refuse!(
                "the first column is ambiguous: it counts up like ticks, but there are just enough columns for the {}s. Add a heading row, with \"Tick\" over the ticks",
                self.scope.noun()
            );
        }
        let has_ticks = span.len() == tiles + 1 || is_counting && span.len() != tiles;
        Ok(has_ticks.then_some(first))
    }

    /// Those of `columns` that hold readings, each with its address.
    fn addresses(
        &self,
        mut columns: Vec<usize>,
        first: Option<Spot>,
    ) -> Result<Vec<(usize, Spot)>> {
        let is_notes = |column| {
            let mut filled = self.cells_of(column).filter(|cell| !cell.is_empty()).peekable();
            self.heading.is_some()
                && self.address_of(column).is_none()
                && (heads_totals(self.heading_of(column))
                    || filled.peek().is_some() && !filled.any(is_value))
        };
        columns.retain(|&column| !is_notes(column));
        let mut named: Vec<_> = columns.iter().map(|&column| self.address_of(column)).collect();
        let mut has_names = named.iter().any(Option::is_some);
        let is_map = self.scope.map().is_some();
        if is_map {
            name_gaps(&mut named);
            has_names &= !self.are_labels(&columns, &named);
        }
        let named = columns.iter().zip(named).filter_map(|(&column, tile)| Some((column, tile?)));
        let named: Vec<_> = named.collect();
        let noun = self.scope.noun();
        let heading = columns.first().map_or("", |&column| self.heading_of(column));
        let area = match first {
            None if has_names => return Ok(named),
            // Parts have no order that goes without saying, so a wrong name is not passed over.
            None if !is_map && !heading.is_empty() && self.tabled.tiles() > 1 => {
                refuse!("no {noun} is named {}{}", quote(heading), self.scope.hint(heading))
            }
            None if columns.len() == self.tabled.tiles() => self.tabled,
            None => refuse!(
                "the readings cover {} and the table {}: say which {noun} is the first, or {} them in a heading row",
                count(columns.len(), noun),
                self.tabled.tiles(),
                if is_map { "number" } else { "name" }
            ),
            Some(first) => {
                if has_names {
                    columns = named.into_iter().map(|(column, _)| column).collect();
                }
                Area::new(first.x, first.y, columns.len() as i32, 1)
            }
        };
        Ok(columns.into_iter().zip(area.spots()).collect())
    }

    /// Whether a heading only labels the table's tiles, which then go by their place.
    fn are_labels(&self, columns: &[usize], named: &[Option<Spot>]) -> bool {
        let has_tick = self.heading.is_some_and(|heading| heading.filled().any(heads_ticks));
        let mut pairs = named.iter().zip(self.tabled.spots());
        let are_in_place = pairs.all(|(name, tile)| name.is_none_or(|it| it == tile));
        // "T1" to "T5", or "Mass 1" to "Mass 5", over tiles 0 to 4 only count the columns.
        let is_short = |&column: &usize| {
            let heading = self.heading_of(column);
            is_tick_label(without_remark(heading)) || tile_of(heading, 0).is_none()
        };
        let are_counted = columns.iter().all(is_short)
            && named.iter().flatten().any(|&tile| !self.tabled.contains(tile));
        named.len() == self.tabled.tiles() && (!has_tick && are_in_place || are_counted)
    }
}

/// Columns between two named tiles are the tiles between those, if there are just enough of them.
fn name_gaps(tiles: &mut [Option<Spot>]) {
    let named: Vec<_> = (0..tiles.len()).filter_map(|at| Some((at, tiles[at]?))).collect();
    for (&(from, left), &(to, right)) in named.iter().zip(named.iter().skip(1)) {
        if left.y == right.y && left.x.abs_diff(right.x) as usize == to - from {
            let direction = (right.x - left.x).signum();
            for (tile, steps) in tiles[from..to].iter_mut().zip(0..) {
                *tile = Some(left.offset(steps * direction, 0));
            }
        }
    }
}
