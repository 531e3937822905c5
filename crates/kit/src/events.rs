//! What the page's stage needs of a world whose tick is told as a list of events.

use crate::volume::Volume;
use crate::{Cell, Column, Precision, Result, Row, Spot, Subject, Table, refuse};
use std::ops::Range;

/// The most events in a table that leaves the page.
const MOST_ROWS: usize = 100_000;

pub trait Events {
    /// These rows of the coming tick's events, and the number of them all.
    fn log(&self, rows: Range<usize>, precision: Precision) -> (Table, usize);

    /// What a pointer on this tile selects, when the picture shows this `layer`.
    fn pick(&self, tile: Spot, layer: Option<u32>) -> Option<Subject>;

    /// Set if the world has three dimensions.
    fn volume(&self) -> Option<&dyn Volume> {
        None
    }

    fn whole_log(&self, precision: Precision) -> Result<Table> {
        let (table, count) = self.log(0..MOST_ROWS, precision);
        if count > MOST_ROWS {
            refuse!(PastLimit: "this tick has {count} events, and a table holds at most {MOST_ROWS}");
        }
        Ok(table)
    }
}

/// A log's table. Each row comes with its place among the tick's events, from 0.
pub fn table(corner: &str, columns: &[&str], rows: Vec<(usize, Vec<Cell>)>) -> Table {
    let row = |(n, cells): (usize, _)| Row { label: (n + 1).to_string(), cells, ..Row::default() };
    Table {
        form: "events",
        corner: corner.to_owned(),
        columns: columns.iter().map(|label| Column::named(label)).collect(),
        rows: rows.into_iter().map(row).collect(),
    }
}
