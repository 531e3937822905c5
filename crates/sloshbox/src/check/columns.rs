//! Working out which column holds the ticks, and which tile each of the others is.

use super::cells::Line;
use super::labels::{heads_ticks, is_tick_label, refuse_foreign_unit, tile_of, unit_in};
use super::layout::{Layout, counts_up};
use super::reading::is_value;
use crate::Scenario;
use sloshbox_kit::text::count;
use sloshbox_kit::{Area, Place, Result, Spot, names, refuse};
use std::ops::Range;

#[derive(PartialEq)]
pub enum Column {
    Ticks,
    /// `unit` is that of a cell without its own.
    Tile {
        spot: Spot,
        unit: String,
    },
    /// A margin, or notes or totals.
    Other,
}

/// A column for each cell of the heading or, without one, of the widest row.
pub fn identify(
    layout: &Layout,
    scenario: &Scenario,
    first_tile: Option<Spot>,
) -> Result<Vec<Column>> {
    let map = scenario.start().area();
    let tabled = scenario.tabled();
    let table = Table { heading: layout.heading.as_ref(), data: layout.data() };
    let expected = first_tile.is_none().then(|| tabled.tiles());
    let span = table.span(expected);
    let ticks = table.tick_column(span.clone(), tabled)?;
    let others: Vec<_> = span.filter(|&column| Some(column) != ticks).collect();
    let tiles = table.tiles(others, tabled, first_tile)?;
    if let Some((_, stray)) = tiles.iter().find(|(_, tile)| !map.contains(*tile)) {
        refuse!(
            "tile {} of the readings is off the map, whose tiles are counted from 0 to {}",
            stray.label(map),
            map.width - 1
        );
    }

    let mut columns: Vec<_> = (0..table.width()).map(|_| Column::Other).collect();
    if let Some(ticks) = ticks {
        columns[ticks] = Column::Ticks;
    }
    for (column, spot) in tiles {
        let mut unit = "kg";
        for line in layout.heading.iter().chain(&layout.units) {
            refuse_foreign_unit(line.cell(column)).at(&format!("line {}", line.number))?;
            unit = unit_in(line.cell(column)).unwrap_or(unit);
        }
        columns[column] = Column::Tile { spot, unit: unit.to_owned() };
    }
    Ok(columns)
}

struct Table<'a> {
    heading: Option<&'a Line>,
    data: Vec<&'a Line>,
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

    fn tick_column(&self, span: Range<usize>, tabled: Area) -> Result<Option<usize>> {
        let is_step = |column: usize| names::fold(self.heading_of(column)) == "step";
        let named = span.clone().find(|&column| heads_ticks(self.heading_of(column)));
        if let Some(named) = named.or_else(|| span.clone().find(|&column| is_step(column))) {
            return Ok(Some(named));
        }
        let first = span.start;
        let tiles = tabled.tiles();
        if self.cells_of(first).any(is_tick_label) {
            return Ok(Some(first));
        }
        if self.heading.is_some() {
            let corner = names::fold(self.heading_of(first));
            if corner.starts_with("time") || corner.starts_with("second") {
                refuse!("the first column is headed as a time; give ticks, and head it \"Tick\"");
            }
            if ["", "t", "tile"].contains(&corner.as_str()) {
                return Ok(Some(first));
            }
            if tile_of(self.heading_of(first), tabled.y).is_some() {
                return Ok(None);
            }
        }
        let is_counting = counts_up(self.cells_of(first));
        // Two rows may well count up by chance, unless an empty column leaves room for the last tile.
        let is_suspect = self.data.len() > 2 || span.end < self.width();
        if is_counting && span.len() == tiles && self.heading.is_none() && is_suspect {
            refuse!(
                "the first column is ambiguous: it counts up like ticks, but there are just enough columns for the tiles. Add a heading row, with \"Tick\" over the ticks"
            );
        }
        let has_ticks = span.len() == tiles + 1 || is_counting && span.len() != tiles;
        Ok(has_ticks.then_some(first))
    }

    /// Those of `columns` that are tiles, each with its own.
    fn tiles(
        &self,
        mut columns: Vec<usize>,
        tabled: Area,
        first_tile: Option<Spot>,
    ) -> Result<Vec<(usize, Spot)>> {
        let name = |column| tile_of(self.heading_of(column), tabled.y);
        let is_notes = |column| {
            let mut filled = self.cells_of(column).filter(|cell| !cell.is_empty()).peekable();
            self.heading.is_some()
                && name(column).is_none()
                && filled.peek().is_some()
                && !filled.any(is_value)
        };
        columns.retain(|&column| !is_notes(column));
        let mut named: Vec<_> = columns.iter().map(|&column| name(column)).collect();
        name_gaps(&mut named);
        // A row of labels, some of which happen to give their tile, goes by place like any other.
        let are_labels = !self.heading.is_some_and(|heading| heading.filled().any(heads_ticks))
            && named.len() == tabled.tiles()
            && named
                .iter()
                .zip(tabled.spots())
                .all(|(name, tile)| name.is_none_or(|it| it == tile));
        let has_names = !are_labels && named.iter().any(Option::is_some);
        let named = columns.iter().zip(named).filter_map(|(&column, tile)| Some((column, tile?)));
        let named: Vec<_> = named.collect();
        let area = match first_tile {
            None if has_names => return Ok(named),
            None if columns.len() == tabled.tiles() => tabled,
            None => refuse!(
                "the readings cover {} and the table {}: say which tile is the first, or number them in a heading row",
                count(columns.len(), "tile"),
                tabled.tiles()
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
