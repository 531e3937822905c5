//! One run of a question: the scenario goes on until it is still or its ticks run out, and a
//! measure is taken.

use super::measure::{Kind, Measure};
use super::passage::{self, Passage};
use super::when::When;
use crate::Scenario;
use crate::probe::Probe;
use serde::{Deserialize, Serialize};
use sloshbox_kit::tiles::Filling;
use sloshbox_kit::{Area, QuantityKind, Spot, World, mass};

/// Two equal tanks only ever approach half pressure, so within this share of it counts as there.
const NEAR_HALF: f64 = 1e-6;

#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    /// 1 is yes.
    pub answer: Result<f64, Missing>,
    /// For what passed between rooms: each element's kg.
    pub elements: Vec<(String, f64)>,
    /// The tick at which the answer holds.
    pub tick: u32,
    /// More ticks might have given another answer.
    pub is_cut_short: bool,
    /// Something has melted, boiled or frozen by the end of the run.
    pub has_changed_state: bool,
}

/// Why a run has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Missing {
    NotStill,
    NotReached,
    SettlesAboveHalf,
    AlwaysZero,
    NoReading,
    FilledAsOne,
    NotYet,
    Never,
}

impl Missing {
    /// For a table's cell.
    pub fn word(self) -> &'static str {
        match self {
            Self::NotStill => "not still",
            Self::NotReached => "not reached",
            Self::SettlesAboveHalf => "never",
            Self::AlwaysZero => "empty",
            Self::NoReading => "no reading",
            Self::FilledAsOne => "open",
            Self::NotYet => "not yet",
            Self::Never => "never",
        }
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::NotStill => "the scene is still moving when the ticks run out",
            Self::NotReached => "it has not fallen to half when the ticks run out",
            Self::SettlesAboveHalf => "the scene comes to rest without it falling to half",
            Self::AlwaysZero => "it is never above 0, and so cannot fall to half",
            Self::NoReading => "nothing there has that quantity then, as when a tile is dry",
            Self::FilledAsOne => "nothing parts the rooms, so a recorded fill reaches both",
            Self::NotYet => "it has not happened when the ticks run out",
            Self::Never => "the scene comes to rest without it happening",
        }
    }
}

struct Run<'a> {
    scenario: &'a Scenario,
    world: Box<dyn World>,
    ticks: u32,
}

impl Run<'_> {
    /// In a comparison, only the method that is read has to be still.
    fn still_since(&self) -> Option<u32> {
        let since = match self.world.lead() {
            Some(lead) => lead.world.still_since().map(|tick| tick * lead.period),
            None => self.world.still_since(),
        };
        since.filter(|_| self.scenario.last_edit_tick() <= self.world.tick())
    }

    fn is_over(&self) -> bool {
        self.world.tick() >= self.ticks || self.still_since().is_some()
    }

    /// Shows `has_happened` each state, the first included, and stops when it says so.
    fn until(&mut self, has_happened: &mut dyn FnMut(&dyn World) -> bool) -> bool {
        while !has_happened(&*self.world) {
            if self.is_over() {
                return false;
            }
            self.scenario.advance(&mut *self.world);
        }
        true
    }

    fn finish(&mut self) -> &dyn World {
        self.until(&mut |_| false);
        &*self.world
    }

    /// Proof of stillness takes a few more ticks than the stillness itself.
    fn proved_still(&self) -> Option<u32> {
        const PROOF_TICKS: u32 = 8;
        let tick = self.world.tick();
        let ticks = tick + PROOF_TICKS * self.world.lead().map_or(1, |lead| lead.period);
        let mut later = Run { world: self.world.snapshot(), ticks, ..*self };
        later.finish();
        later.still_since().filter(|&since| since <= tick)
    }

    /// Runs to the end, and gives the tiles that then hold liquid.
    fn wet_tiles(&mut self) -> Vec<Spot> {
        let Some(tiles) = self.finish().quantities().tiles() else { return Vec::new() };
        tiles.map().spots().filter(|&spot| tiles.filling(spot) == Filling::Liquid).collect()
    }

    /// How far the furthest wet tile is, by a `distance` of its x.
    fn reach(&mut self, distance: &dyn Fn(i32) -> i32) -> f64 {
        self.wet_tiles().iter().map(|spot| distance(spot.x)).fold(0, i32::max).into()
    }

    fn mean(&mut self, probe: &Probe) -> Option<f64> {
        let first_tick = (self.ticks / 2 + 1).min(self.ticks);
        let mut sum = 0.0;
        let mut count = 0;
        self.until(&mut |world| {
            if let Some(reading) = probe.read(world).filter(|_| world.tick() >= first_tick) {
                sum += reading;
                count += 1;
            }
            false
        });
        // A scene that came to rest would have read the same to the end.
        let ticks_left = self.ticks + 1 - (self.world.tick() + 1).max(first_tick);
        if let Some(last) = probe.read(&*self.world) {
            sum += f64::from(ticks_left) * last;
            count += ticks_left;
        }
        (count > 0).then(|| sum / f64::from(count))
    }

    /// The reading that scores highest, and its tick.
    fn extreme(&mut self, probe: &Probe, score: fn(f64) -> f64) -> Option<(f64, u32)> {
        let mut best: Option<(f64, u32)> = None;
        self.until(&mut |world| {
            if let Some(reading) = probe.read(world)
                && best.is_none_or(|(best, _)| score(reading) > score(best))
            {
                best = Some((reading, world.tick()));
            }
            false
        });
        best
    }

    fn ticks_until(&mut self, has_happened: &dyn Fn(&dyn World) -> bool) -> Result<f64, Missing> {
        if self.until(&mut |world| has_happened(world)) {
            return Ok(self.world.tick().into());
        }
        Err(self.proved_still().map_or(Missing::NotYet, |_| Missing::Never))
    }

    /// Half of its start or, if it starts at 0, of the most that it has been.
    fn ticks_until_half(&mut self, probe: &Probe) -> Result<f64, Missing> {
        let size = |world: &dyn World| probe.read(world).map(f64::abs);
        let start = size(&*self.world).unwrap_or(0.0);
        let mut whole = start;
        let has_halved = self.until(&mut |world| {
            let Some(size) = size(world) else { return false };
            if start == 0.0 {
                whole = whole.max(size);
            }
            whole > 0.0 && size <= whole / 2.0 * (1.0 + NEAR_HALF)
        });
        if has_halved {
            Ok(self.world.tick().into())
        } else if whole == 0.0 {
            Err(Missing::AlwaysZero)
        } else {
            Err(self.proved_still().map_or(Missing::NotReached, |_| Missing::SettlesAboveHalf))
        }
    }
}

pub fn measure(measure: &Measure, scenario: &Scenario, ticks: u32) -> Outcome {
    let mut run = Run { scenario, world: scenario.start().snapshot(), ticks };
    let mut elements = Vec::new();
    // Set if the answer is settled at some tick of the run, and not by how the run ends.
    let mut answer_tick = None;
    let mut yes_or_no = |run: &mut Run, test: &mut dyn FnMut(&dyn World) -> bool| {
        let has_happened = run.until(test);
        answer_tick = has_happened.then(|| run.world.tick());
        Ok(u8::from(has_happened).into())
    };
    let tidy = |reading: Option<f64>| {
        reading.map(|it| mass::as_printed(it as f32)).ok_or(Missing::NoReading)
    };
    let answer = match &measure.kind {
        Kind::Covered => Ok(run.wet_tiles().len() as f64),
        Kind::ReachLeft(from) => Ok(run.reach(&|x| from.x - x)),
        Kind::ReachRight(from) => Ok(run.reach(&|x| x + 1 - from.x - from.width)),
        Kind::TicksUntilStill => {
            run.finish();
            run.proved_still().map(f64::from).ok_or(Missing::NotStill)
        }
        Kind::Spills => yes_or_no(&mut run, &mut |world| {
            world.quantities().tiles().is_some_and(|tiles| tiles.has_spilled())
        }),
        Kind::ChangesState => yes_or_no(&mut run, &mut has_changed_state),
        Kind::TicksUntilChange => run.ticks_until(&has_changed_state),
        Kind::Quantity(probe, When::Over(level)) => {
            run.ticks_until(&|world| probe.read(world).is_some_and(|it| it as f32 > *level))
        }
        Kind::Quantity(probe, When::Under(level)) => {
            run.ticks_until(&|world| probe.read(world).is_some_and(|it| (it as f32) < *level))
        }
        Kind::Crosses(columns) => {
            let mut first_seen = Vec::new();
            yes_or_no(&mut run, &mut |world| has_crossed(world, *columns, &mut first_seen))
        }
        Kind::Passed(rooms)
            if !rooms.is_filled_as_one && passage::is_filled_as_one(rooms, scenario) =>
        {
            answer_tick = Some(rooms.from_tick);
            Err(Missing::FilledAsOne)
        }
        Kind::Passed(rooms) => {
            run.until(&mut |world| world.tick() >= rooms.from_tick);
            let mut passage = Passage::begin(rooms, &*run.world);
            while !run.is_over() {
                passage.advance(scenario, &mut *run.world);
            }
            elements = passage.end(&*run.world);
            tidy(Some(elements.iter().fold(0.0, |sum, (_, kg)| sum + kg.abs())))
        }
        Kind::Quantity(probe, When::End) => tidy(probe.read(run.finish())),
        Kind::Quantity(probe, When::Mean) => tidy(run.mean(probe)),
        Kind::Quantity(probe, When::Half) => run.ticks_until_half(probe),
        Kind::Quantity(probe, when) => {
            let score: fn(f64) -> f64 = match when {
                When::Least => |reading| -reading,
                // A flow's sign is only its direction.
                _ if probe.quantity.kind == QuantityKind::Flow => f64::abs,
                _ => |reading| reading,
            };
            let best = run.extreme(probe, score);
            answer_tick = best.map(|(_, tick)| tick).filter(|&tick| tick < ticks);
            tidy(best.map(|(reading, _)| reading))
        }
    };
    if measure.is_a_wait() && answer.is_ok() {
        answer_tick = Some(run.world.tick());
    }
    let tick = answer_tick.or_else(|| run.proved_still());
    let is_mean = matches!(measure.kind, Kind::Quantity(_, When::Mean));
    Outcome {
        answer: measure.above.map_or(answer, |level| is_above(answer, level, ticks)),
        elements,
        tick: tick.unwrap_or(run.world.tick()),
        is_cut_short: tick.is_none() && !is_mean,
        has_changed_state: has_changed_state(&*run.world),
    }
}

fn has_changed_state(world: &dyn World) -> bool {
    world.quantities().tiles().and_then(|tiles| tiles.has_changed_state()) == Some(true)
}

fn is_above(answer: Result<f64, Missing>, level: f32, ticks: u32) -> Result<f64, Missing> {
    match answer {
        Ok(answer) => Ok(u8::from(answer as f32 > level).into()),
        // All that is known is that it takes longer than the run.
        Err(Missing::NotStill | Missing::NotReached | Missing::NotYet) if ticks as f32 >= level => {
            Ok(1.0)
        }
        Err(Missing::SettlesAboveHalf | Missing::FilledAsOne | Missing::Never) => Ok(1.0),
        missing => missing,
    }
}

/// Whether a substance that was first seen on one side of the columns, and not the other, is now
/// on the other. `first_seen` has, for each substance, whether it was on the left and on the right.
fn has_crossed(
    world: &dyn World,
    columns: Area,
    first_seen: &mut Vec<(&'static str, [bool; 2])>,
) -> bool {
    let map = world.area();
    let right = columns.x + columns.width;
    let parts = [(0, columns.x), (columns.x, columns.width), (right, map.width - right)];
    let parts = parts.map(|(x, width)| world.totals(Area { x, width, ..map }));
    let mut has_crossed = false;
    for &(name, _) in parts.iter().flatten() {
        let now = [&parts[0], &parts[2]].map(|side| side.iter().any(|&(held, _)| held == name));
        match first_seen.iter().find(|&&(seen, _)| seen == name) {
            Some(&(_, first)) => {
                has_crossed |=
                    matches!((first, now), ([true, false], [_, true]) | ([false, true], [true, _]));
            }
            None => first_seen.push((name, now)),
        }
    }
    has_crossed
}
