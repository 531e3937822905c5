//! A world whose tick is told as a list of events and not as a table of tiles. Its history, charts
//! and questions are about its gauges.

use crate::volume::Volume;
use crate::{
    Area, Cell, Column, Edit, Field, Precision, Result, Row, Spot, Table, Value, World, number,
    refuse,
};
use std::ops::Range;

/// The most events in a table that leaves the page.
const MOST_ROWS: usize = 100_000;

/// A number that can be read off a state.
#[derive(Debug)]
pub struct Gauge {
    pub id: &'static str,
    pub label: &'static str,
    pub about: &'static str,
    /// It wavers, so a question takes its mean over the second half of a run.
    pub wavers: bool,
}

impl Gauge {
    pub const fn steady(id: &'static str, label: &'static str, about: &'static str) -> Self {
        Self { id, label, about, wavers: false }
    }

    pub const fn wavering(id: &'static str, label: &'static str, about: &'static str) -> Self {
        Self { id, label, about, wavers: true }
    }
}

pub trait Events {
    /// The same in every state of the model.
    fn gauges(&self) -> &'static [Gauge];

    /// `None` where the gauge means nothing in this scene.
    fn read(&self, gauge: usize) -> Option<f64>;

    /// These rows of the coming tick's events, and the number of them all.
    fn log(&self, rows: Range<usize>, precision: Precision) -> (Table, usize);

    /// A spot of this area stands for one thing that can be selected, which is not a tile of the map.
    fn selectable(&self) -> Area;

    /// What a pointer on this tile selects, when the picture shows this `layer`.
    fn pick(&self, tile: Spot, layer: Option<u32>) -> Option<Spot>;

    /// What a selected spot stands for: "Disc 12".
    fn name(&self, spot: Spot) -> String;

    /// About how many of ONI's tiles a tick costs as much as.
    fn work(&self) -> u64;

    /// Set if the world has three dimensions.
    fn volume(&self) -> Option<&dyn Volume> {
        None
    }

    /// Whether this edit gives a gauge a meaning, as drawing a wing does for the lift.
    fn enables(&self, gauge: usize, edit: &Edit) -> bool;

    /// Makes this start's `settings` show the parts that `recorded` edits add or replace.
    fn show_recorded(&self, recorded: &[(u32, Edit)], settings: &mut Vec<Field>);

    /// If the setting `key` is about a part that one of the `recorded` edits makes, rewrites that
    /// edit and says so. A refusal changes nothing.
    fn set_recorded(&self, recorded: &mut [(u32, Edit)], key: &str, value: &str) -> Result<bool>;

    /// A `change` has made this start of `old`. Moves those `recorded` edits that should follow
    /// the change, and gives notices of what did not.
    fn carry_over(
        &self,
        old: &dyn World,
        change: &Edit,
        recorded: &mut [(u32, Edit)],
    ) -> Vec<String>;

    /// Those gauges that mean something here, as a JSON object by id.
    fn readings(&self) -> serde_json::Value {
        let reading =
            |(n, gauge): (usize, &Gauge)| Some((gauge.id.to_owned(), self.read(n)?.into()));
        serde_json::Value::Object(self.gauges().iter().enumerate().filter_map(reading).collect())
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

/// A number that keeps all its digits in an export.
pub fn cell(number: Option<f64>, precision: Precision) -> Cell {
    let Some(number) = number.map(|number| number + 0.0) else { return Cell::default() };
    let text = match precision {
        Precision::Full => number::whole_text(number),
        Precision::Game => number::brief(number),
    };
    Cell { value: Value::Number(number), text, ..Cell::default() }
}
