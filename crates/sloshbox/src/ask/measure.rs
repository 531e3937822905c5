//! What can be measured of a run.

use super::{name_tiles, read_tiles};
use crate::Scenario;
use crate::export::study;
use serde::Serialize;
use sloshbox_kit::diagram::{Diagram, LINKS, NODES};
use sloshbox_kit::events::Gauge;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Area, Result, Spot, World, mass, names, refuse};

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct MeasureKind {
    pub id: &'static str,
    pub label: &'static str,
    /// What its tiles are for, if it takes any.
    pub tiles: Option<&'static str>,
    #[serde(skip)]
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Covered,
    ReachLeft,
    ReachRight,
    Mass,
    Ticks,
    Spills,
    Crosses,
    Halves,
    /// Of a part in this row of a diagram.
    Reading(i32),
    Gauge(usize),
    /// A gauge's mean over the second half of the run.
    Mean(usize),
}

const fn kind(
    kind: Kind,
    id: &'static str,
    label: &'static str,
    tiles: Option<&'static str>,
) -> MeasureKind {
    MeasureKind { id, label, tiles, kind }
}

const ON_MAPS: [MeasureKind; 7] = [
    kind(Kind::Covered, "covered", "Tiles covered", None),
    kind(Kind::ReachLeft, "reach-left", "Reach to the left", Some("From tile")),
    kind(Kind::ReachRight, "reach-right", "Reach to the right", Some("From tile")),
    kind(Kind::Mass, "mass", "Mass", Some("Of tile")),
    kind(Kind::Ticks, "still", "Ticks until still", None),
    kind(Kind::Spills, "spills", "Anything spills", None),
    kind(Kind::Crosses, "crosses", "Anything crosses", Some("Column")),
];

const ON_DIAGRAMS: [MeasureKind; 4] = [
    kind(Kind::Halves, "half", "Ticks until half pressure", Some("In tank")),
    kind(Kind::Reading(NODES), "pressure", "Pressure", Some("In tank")),
    kind(Kind::Reading(LINKS), "flow", "Flow a second", Some("Through link")),
    kind(Kind::Ticks, "still", "Ticks until still", None),
];

/// What can be measured in this scene. The first is the default.
pub fn measures(scenario: &Scenario) -> Vec<MeasureKind> {
    let Some(events) = scenario.start().events() else {
        return if scenario.start().diagram().is_some() {
            ON_DIAGRAMS.into()
        } else {
            ON_MAPS.into()
        };
    };
    let of_gauge = |(n, it): (usize, &Gauge)| {
        kind(if it.wavers { Kind::Mean(n) } else { Kind::Gauge(n) }, it.id, it.label, None)
    };
    let has_meaning = |&(n, _): &(usize, &Gauge)| {
        events.read(n).is_some() || scenario.edits.iter().any(|(_, edit)| events.enables(n, edit))
    };
    events.gauges().iter().enumerate().filter(has_meaning).map(of_gauge).collect()
}

pub struct Outcome {
    /// 1 is yes. There is none for "ticks until still" if the scene is not.
    pub answer: Option<f64>,
    /// The tick at which the answer holds.
    pub tick: u32,
    /// More ticks might have given another answer.
    pub is_cut_short: bool,
}

pub struct Measure {
    kind: Kind,
    tiles: Area,
    above: Option<f32>,
    pub label: String,
}

impl Measure {
    /// `usual` are the tiles to take if the text names none.
    pub fn read(
        text: Option<&str>,
        above: Option<&str>,
        usual: Area,
        scenario: &Scenario,
    ) -> Result<Self> {
        let (all, map, diagram) =
            (measures(scenario), scenario.start().area(), scenario.start().diagram());
        let text = text.unwrap_or(all[0].id);
        let (id, tiles) = text.split_once('@').unwrap_or((text, ""));
        let Some(found) = all.iter().find(|measure| names::fold(measure.id) == names::fold(id))
        else {
            let ids: Vec<_> = all.iter().map(|measure| measure.id).collect();
            refuse!("unknown measure {}; the measures are {}", quote(id), ids.join(", "));
        };
        let tiles = match (diagram, found.kind) {
            (Some(diagram), Kind::Halves) => {
                Area::of(part_in(diagram, NODES, tiles, usual.corner())?)
            }
            (Some(diagram), Kind::Reading(row)) => {
                Area::of(part_in(diagram, row, tiles, usual.corner())?)
            }
            _ if tiles.trim().is_empty() => usual,
            _ => read_tiles(tiles, map)?,
        };
        let part = diagram.map_or("", |diagram| diagram.name(tiles.corner()));
        let mut label = match found.kind {
            Kind::ReachLeft | Kind::ReachRight => {
                format!("{} of {}", found.label, name_tiles(tiles, map))
            }
            Kind::Mass => format!("Mass (kg) of {}", name_tiles(tiles, map)),
            Kind::Crosses => format!("{} column {}", found.label, tiles.x),
            Kind::Reading(LINKS) => format!("{} through {part}", found.label),
            Kind::Halves | Kind::Reading(_) => format!("{} in {part}", found.label),
            Kind::Mean(_) => format!("{}, over the second half of a run", found.label),
            _ => found.label.to_owned(),
        };
        let above = above.map(mass::read).transpose().map_err(|problem| problem.at("above"))?;
        label.extend(above.map(|level| format!(" is above {level}")));
        Ok(Self { kind: found.kind, tiles, above, label })
    }

    pub fn is_yes_or_no(&self) -> bool {
        self.above.is_some() || matches!(self.kind, Kind::Spills | Kind::Crosses)
    }

    /// Whether it changes by ever smaller amounts, and so has no steps to solve for.
    pub fn is_smooth(&self) -> bool {
        matches!(self.kind, Kind::Mass | Kind::Reading(_) | Kind::Mean(_)) && self.above.is_none()
    }

    /// What it means when a run has no answer.
    pub fn unanswered(&self) -> &'static str {
        if self.kind == Kind::Halves { "not reached" } else { "not still" }
    }

    /// Runs the scenario until it is still, or for `ticks`.
    pub fn take(&self, scenario: &Scenario, ticks: u32) -> Outcome {
        let mut world = scenario.start().snapshot();
        let mut sides = Vec::new();
        let reading =
            |world: &dyn World| world.diagram().map_or(0.0, |it| it.reading(self.tiles.corner()));
        let half = reading(&*world) / 2.0;
        let mut has_happened = |world: &dyn World| match self.kind {
            Kind::Spills => study(world).has_spilled(),
            Kind::Crosses => has_crossed(world, self.tiles, &mut sides),
            Kind::Halves => half > 0.0 && reading(world) <= half,
            _ => false,
        };
        let gauge = |world: &dyn World, n| world.events().and_then(|it| it.read(n)).unwrap_or(0.0);
        let (mut happened, mut sum) = (has_happened(&*world), 0.0);
        while !happened && world.tick() < ticks && scenario.still_since(&*world).is_none() {
            scenario.advance(&mut *world);
            happened = has_happened(&*world);
            if let Kind::Mean(n) = self.kind
                && world.tick() > ticks / 2
            {
                sum += gauge(&*world, n);
            }
        }
        let still_since = if happened { None } else { proved_still(scenario, &*world) };
        let wet = || world.area().spots().filter(|&spot| study(&*world).is_wet(spot));
        let reach = |past: &dyn Fn(i32) -> i32| {
            wet().map(|spot| past(spot.x)).max().unwrap_or(0).max(0).into()
        };
        let answer = match self.kind {
            Kind::Covered => Some(wet().count() as f64),
            Kind::ReachLeft => Some(reach(&|x| self.tiles.x - x)),
            Kind::ReachRight => Some(reach(&|x| x + 1 - self.tiles.x - self.tiles.width)),
            Kind::Mass => {
                Some(mass::as_printed(self.tiles.spots().map(|spot| world.mass(spot)).sum()))
            }
            Kind::Halves => happened.then(|| world.tick().into()),
            Kind::Reading(_) => Some(mass::as_printed(reading(&*world) as f32)),
            Kind::Gauge(n) => Some(mass::as_printed(gauge(&*world, n) as f32)),
            Kind::Mean(n) => {
                // A scene that came to rest would have read the same to the end.
                let rest = f64::from(ticks - world.tick().max(ticks / 2)) * gauge(&*world, n);
                Some(mass::as_printed(
                    ((sum + rest) / f64::from((ticks - ticks / 2).max(1))) as f32,
                ))
            }
            Kind::Ticks => still_since.map(f64::from),
            Kind::Spills | Kind::Crosses => Some(f64::from(u8::from(happened))),
        };
        let is_above = |level: f32| match answer {
            Some(answer) => Some(answer as f32 > level),
            // Still moving: all that is known is that it takes longer than this.
            None => (ticks as f32 >= level).then_some(true),
        };
        Outcome {
            answer: self
                .above
                .map_or(answer, |level| is_above(level).map(|yes| f64::from(u8::from(yes)))),
            tick: still_since.unwrap_or(world.tick()),
            is_cut_short: !happened && still_since.is_none() && !matches!(self.kind, Kind::Mean(_)),
        }
    }
}

/// The part in `row` that is named or, without a name, `usual` or its partner.
fn part_in(diagram: &dyn Diagram, row: i32, name: &str, usual: Spot) -> Result<Spot> {
    let named = if name.trim().is_empty() { None } else { Some(diagram.find(name.trim())?) };
    let candidates =
        if named.is_some() { [named, None] } else { [Some(usual), diagram.partner(usual)] };
    match candidates.into_iter().flatten().find(|spot| spot.y == row) {
        Some(spot) => Ok(spot),
        None => refuse!("it needs the name of a {}", if row == LINKS { "link" } else { "tank" }),
    }
}

/// Proof of stillness takes a few more ticks than the stillness itself.
fn proved_still(scenario: &Scenario, world: &dyn World) -> Option<u32> {
    const PROOF_TICKS: u32 = 8;
    let mut later = world.snapshot();
    while scenario.still_since(&*later).is_none() && later.tick() < world.tick() + PROOF_TICKS {
        scenario.advance(&mut *later);
    }
    scenario.still_since(&*later).filter(|&since| since <= world.tick())
}

/// Whether a substance that was first seen on one side of the columns, and not the other, is now
/// on the other.
/// `first_seen` has, for each substance, whether it was left of them, in them and right of them.
fn has_crossed(
    world: &dyn World,
    columns: Area,
    first_seen: &mut Vec<(&'static str, [bool; 3])>,
) -> bool {
    let (map, right) = (world.area(), columns.x + columns.width);
    let parts = [(0, columns.x), (columns.x, columns.width), (right, map.width - right)];
    let parts = parts.map(|(x, width)| world.totals(Area { x, width, ..map }));
    parts.iter().flatten().any(|&(name, _)| {
        let now = [0, 1, 2].map(|part| parts[part].iter().any(|total| total.0 == name));
        let first = first_seen.iter().find(|seen| seen.0 == name).map(|seen| seen.1);
        if first.is_none() {
            first_seen.push((name, now));
        }
        matches!(
            (first, now),
            (Some([true, _, false]), [_, _, true]) | (Some([false, _, true]), [true, _, _])
        )
    })
}
