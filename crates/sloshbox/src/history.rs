//! A quantity of some tiles or parts over many ticks: ticks down, subjects across.

use crate::probe::Probe;
use crate::{Scenario, Timeline};
use sloshbox_kit::tiles::MASS;
use sloshbox_kit::{Column, Precision, Result, Row, Subject, Table, World, refuse};
use std::ops::{Range, RangeInclusive};

pub use crate::released::table;

const MOST_CELLS: u64 = 2_000_000;

/// Without a `quantity`, each subject gives its main one, and the scene all of its own.
#[doc(hidden)]
pub fn of_quantity(
    timeline: &Timeline,
    ticks: RangeInclusive<u32>,
    subjects: &[Subject],
    quantity: Option<&str>,
    precision: Precision,
) -> Result<Table> {
    let probes = Probe::columns(timeline.world().quantities(), subjects, quantity)?;
    of_probes(timeline, ticks, probes, precision)
}

pub(crate) fn of_probes(
    timeline: &Timeline,
    ticks: RangeInclusive<u32>,
    probes: Vec<Probe>,
    precision: Precision,
) -> Result<Table> {
    let mut replay = Replay::new(timeline, ticks, probes, precision)?;
    replay.work(timeline.scenario(), &mut || true);
    Ok(replay.table)
}

/// What such a history holds, in a few words. Without `subjects`, it is of the scenario's own group.
#[doc(hidden)]
pub fn caption(scenario: &Scenario, subjects: &[Subject], quantity: Option<&str>) -> String {
    let first = subjects.first().copied().or(scenario.group().subjects().next());
    let probe = first.and_then(|it| Probe::new(scenario.start().quantities(), it, quantity).ok());
    let what = match probe {
        Some(Probe { quantity, .. }) if quantity == MASS => "masses in kg, by tick and tile".into(),
        Some(Probe { subject, quantity }) if subject != Subject::Scene => {
            format!("{}, by tick", quantity.with_unit(&quantity.label))
        }
        _ => "gauges, by tick".to_owned(),
    };
    match scenario.start().lead() {
        Some(lead) => format!("{what}, in {}", lead.model.name),
        None => what,
    }
}

/// A history being worked out, which can stop and go on.
pub(crate) struct Replay {
    world: Box<dyn World>,
    /// The places of the edits that `world` still lacks at its tick.
    edits_left: Range<usize>,
    ticks: RangeInclusive<u32>,
    pub probes: Vec<Probe>,
    precision: Precision,
    pub table: Table,
}

impl Replay {
    pub fn new(
        timeline: &Timeline,
        ticks: RangeInclusive<u32>,
        probes: Vec<Probe>,
        precision: Precision,
    ) -> Result<Self> {
        timeline.scenario().checked_tick(*ticks.end())?;
        let cells = ticks.clone().count() as u64 * probes.len() as u64;
        if cells > MOST_CELLS {
            refuse!(
                PastLimit: "a history of {cells} numbers is past the limit of {MOST_CELLS}; choose fewer tiles or ticks"
            );
        }
        let world = timeline.nearest_before(*ticks.start()).snapshot();
        let column = |probe: &Probe| Column {
            label: probe.heading(&*world),
            spot: probe.spot(&*world),
            inert: false,
        };
        let table = Table {
            form: "history",
            corner: "Tick".into(),
            columns: probes.iter().map(column).collect(),
            rows: Vec::new(),
        };
        Ok(Self { world, edits_left: 0..0, ticks, probes, precision, table })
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
                let cell = |it: &Probe| it.quantity.cell(it.read(&*self.world), self.precision);
                let cells = self.probes.iter().map(cell).collect();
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
