//! The masses of some tiles over many ticks: ticks down, tiles across. A diagram gives the readings
//! of its parts, and a world of events its gauges.

use crate::{Scenario, Timeline, models};
use sloshbox_kit::{
    Cell, Column, Precision, Result, Row, Spot, Table, Value, World, events, refuse,
};
use std::ops::{Range, RangeInclusive};

const MOST_CELLS: u64 = 2_000_000;

/// The history of `spots` over `ticks`.
pub fn table(
    timeline: &Timeline,
    ticks: RangeInclusive<u32>,
    spots: Vec<Spot>,
    precision: Precision,
) -> Result<Table> {
    let mut replay = Replay::new(timeline, ticks, spots, precision)?;
    replay.work(timeline.scenario(), &mut || true);
    Ok(replay.table)
}

/// A history being worked out, which can stop and go on.
pub(crate) struct Replay {
    world: Box<dyn World>,
    /// The places of the edits that `world` still lacks at its tick.
    edits_left: Range<usize>,
    ticks: RangeInclusive<u32>,
    spots: Vec<Spot>,
    precision: Precision,
    pub table: Table,
}

impl Replay {
    pub fn new(
        timeline: &Timeline,
        ticks: RangeInclusive<u32>,
        spots: Vec<Spot>,
        precision: Precision,
    ) -> Result<Self> {
        timeline.scenario().checked_tick(*ticks.end())?;
        let cells = ticks.clone().count() as u64 * spots.len() as u64;
        if cells > MOST_CELLS {
            refuse!(
                PastLimit: "a history of {cells} numbers is past the limit of {MOST_CELLS}; choose fewer tiles or ticks"
            );
        }
        let world = timeline.nearest_before(*ticks.start()).snapshot();
        let column =
            |&spot: &Spot| Column { label: heading(&*world, spot), spot: Some(spot), inert: false };
        let table = Table {
            form: "history",
            corner: "Tick".into(),
            columns: spots.iter().map(column).collect(),
            rows: Vec::new(),
        };
        Ok(Self { world, edits_left: 0..0, ticks, spots, precision, table })
    }

    pub fn covers(&self, spots: &[Spot]) -> bool {
        self.spots == spots
    }

    /// Says whether the table is whole.
    pub fn work(&mut self, scenario: &Scenario, keep_going: &mut dyn FnMut() -> bool) -> bool {
        loop {
            scenario.make_edits(&mut *self.world, &mut self.edits_left, keep_going, &mut |_, _| {});
            if !self.edits_left.is_empty() {
                return false;
            }
            let tick = self.world.tick();
            if self.ticks.contains(&tick) {
                let cells = self
                    .spots
                    .iter()
                    .map(|&spot| cell(&*self.world, spot, self.precision))
                    .collect();
                self.table.rows.push(Row { label: tick.to_string(), cells, ..Row::default() });
            }
            if tick >= *self.ticks.end() {
                return true;
            }
            self.world.step();
            self.edits_left = scenario.edits_at(self.world.tick());
            if !keep_going() {
                return false;
            }
        }
    }
}

pub(crate) fn heading(world: &dyn World, spot: Spot) -> String {
    match (models::diagram(world), models::events(world)) {
        (Some(diagram), _) => diagram.name(spot).to_owned(),
        (_, Some(events)) => {
            events.gauges().get(spot.x as usize).map_or("", |it| it.label).to_owned()
        }
        _ => spot.label(world.area()),
    }
}

fn cell(world: &dyn World, spot: Spot, precision: Precision) -> Cell {
    match (models::diagram(world).map(|it| it.reading(spot)), models::events(world)) {
        (Some(reading), _) => {
            Cell { value: Value::Number(reading), ..Cell::figure(reading as f32, precision) }
        }
        (_, Some(events)) => events::cell(events.read(spot.x as usize), precision),
        _ => Cell::mass(world.mass(spot), precision),
    }
}
