//! The first release named a table's columns by spots, even where they were parts or gauges. Those
//! of its items are kept here, as a thin layer over subjects and quantities. [`sloshbox_kit::World`]
//! and `ask/released.rs` have the rest.

use crate::probe::Probe;
use crate::{Scenario, Timeline, history};
use sloshbox_kit::diagram::{LINKS, NODES};
use sloshbox_kit::{Area, Group, Precision, Result, Spot, Subject, Table, World, refuse};
use std::ops::RangeInclusive;

impl Scenario {
    /// The tiles that a table covers: the selection or, around a single tile, its whole row. In a
    /// diagram they stand for its links or its tanks, and in a world of events for its gauges.
    pub fn tabled(&self) -> Area {
        match self.group() {
            Group::Tiles(area) => area,
            Group::Links(count) => Area::new(0, LINKS, count as i32, 1),
            Group::Nodes(count) => Area::new(0, NODES, count as i32, 1),
            Group::Scene => {
                let gauges = self.start.quantities().measurable(Subject::Scene);
                Area::new(0, 0, gauges.len() as i32, 1)
            }
        }
    }
}

/// The column that a spot stands for. It undoes [`Probe::spot`].
fn probe_at(world: &dyn World, spot: Spot) -> Result<Probe> {
    let quantities = world.quantities();
    let probe = if quantities.group(None) == Group::Scene {
        let quantity = quantities.measurable(Subject::Scene).into_iter().nth(spot.x as usize);
        quantity.map(|quantity| Probe { subject: Subject::Scene, quantity })
    } else {
        quantities.subject_at(Area::of(spot)).and_then(|it| Probe::new(quantities, it, None).ok())
    };
    let Some(probe) = probe else { refuse!("x = {}, y = {} is off the map", spot.x, spot.y) };
    Ok(probe)
}

/// The history of `spots` over `ticks`: the masses of tiles, the readings of parts, or gauges.
pub fn table(
    timeline: &Timeline,
    ticks: RangeInclusive<u32>,
    spots: Vec<Spot>,
    precision: Precision,
) -> Result<Table> {
    let probes: Result<_> =
        spots.into_iter().map(|spot| probe_at(timeline.world(), spot)).collect();
    history::of_probes(timeline, ticks, probes?, precision)
}

/// A line for each of `spots`, and for each substance that is ever in `totalled`. A diagram gives a
/// line for the last of `spots` and for the others of its sort round it.
#[cfg(feature = "study")]
pub fn over_time(
    scenario: &Scenario,
    last: u32,
    spots: &[Spot],
    totalled: Option<Area>,
    progress: crate::ask::Progress,
) -> Result<crate::series::Series> {
    let start = scenario.start();
    let mut probes: Vec<_> = spots.iter().filter_map(|&spot| probe_at(start, spot).ok()).collect();
    if let Some(parts) = crate::series::parts_around(scenario, probes.last().map(|it| it.subject)) {
        probes = Probe::columns(start.quantities(), &parts, None)?;
    }
    let mut series = crate::series::sample(scenario, last, &probes, totalled, progress)?;
    let values = series.lines.iter_mut().flat_map(|(_, values)| values);
    values.filter(|value| value.is_nan()).for_each(|value| *value = 0.0);
    Ok(series)
}
