use crate::Scenario;
use crate::steadiness::Steadiness;
use sloshbox_kit::temperature::Scale;
use sloshbox_kit::{CheckedEdit, Edit, Problem, Result, World};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// One timeline's snapshots together stay under this many bytes.
static MEMORY_BUDGET: AtomicUsize = AtomicUsize::new(176 << 20);
const MOST_SNAPSHOTS: usize = 1024;
/// Ticks between snapshots, until the budget doubles it. On a map of the game's size, ten
/// cycles then just fit at a spacing of 96.
const FIRST_SPACING: u32 = 12;
/// Around the present tick, so many more snapshots lie this many times closer together. They keep
/// a step back quick when the others have grown far apart.
const NEARBY_SNAPSHOTS: usize = 12;
const NEARBY_DENSITY: u32 = 8;
/// A tick's edits are made without a pause if they are at most so many, and at most this much
/// `edit_work`: about a millisecond's worth.
const MOST_EDITS_AT_ONCE: usize = 8;
const MOST_WORK_AT_ONCE: u64 = 100_000;
/// Refusals are told until so many notices are waiting to be read.
const MOST_NOTICES: usize = 8;

/// A scenario at any tick. Going back restores a snapshot and replays from there.
pub struct Timeline {
    pub(crate) scenario: Scenario,
    world: Box<dyn World>,
    /// In order of their ticks, each with that tick's edits made.
    snapshots: Vec<Box<dyn World>>,
    spacing: u32,
    /// The ticks of the snapshots that were last taken off the spacing, oldest first.
    nearby: Vec<u32>,
    /// The tick after `world`'s, if work on it has paused.
    unfinished: Option<Unfinished>,
    /// The places of the recorded edits that a replay has refused, rising. Each is told once.
    refused: Vec<usize>,
    /// It watches the ticks after the last edit.
    steadiness: Steadiness,
}

/// A state that has stepped, but still lacks some of its tick's edits. Nobody gets to see it.
struct Unfinished {
    world: Box<dyn World>,
    edits_left: Range<usize>,
}

impl Timeline {
    /// Starts at tick 0.
    pub fn new(scenario: Scenario) -> Self {
        Self {
            world: scenario.start.snapshot(),
            scenario,
            snapshots: Vec::new(),
            spacing: FIRST_SPACING,
            nearby: Vec::new(),
            unfinished: None,
            refused: Vec::new(),
            steadiness: Steadiness::default(),
        }
    }

    /// For a device with little memory. It holds for all timelines, and makes a step back slower.
    #[doc(hidden)]
    pub fn limit_memory(bytes: usize) {
        MEMORY_BUDGET.store(bytes, Ordering::Relaxed);
    }

    /// Whether the scene still moves, but has stopped going anywhere.
    pub(crate) fn is_steady(&self) -> bool {
        self.steadiness.holds_at(self.world.tick())
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn world(&self) -> &dyn World {
        &*self.world
    }

    pub fn seek(&mut self, tick: u32) -> Result<()> {
        self.seek_while(self.scenario.checked_tick(tick)?, &mut || true);
        Ok(())
    }

    /// Moves towards `tick`, asking after each step, and between costly edits, whether to go on.
    /// Says whether it arrived.
    pub(crate) fn seek_while(&mut self, tick: u32, keep_going: &mut dyn FnMut() -> bool) -> bool {
        let nearest = self.nearest_before(tick);
        if !std::ptr::addr_eq(nearest, &*self.world) {
            self.world = nearest.snapshot();
            self.unfinished = None;
        }
        while self.world.tick() < tick && self.step_while(keep_going) {}
        self.world.tick() == tick
    }

    /// The latest known state that is not after `tick`.
    pub(crate) fn nearest_before(&self, tick: u32) -> &dyn World {
        let earlier =
            &self.snapshots[..self.snapshots.partition_point(|snapshot| snapshot.tick() <= tick)];
        let kept = earlier.last().map_or(&*self.scenario.start, |snapshot| &**snapshot);
        if (kept.tick()..=tick).contains(&self.world.tick()) { &*self.world } else { kept }
    }

    /// Works on the next tick, and says whether `keep_going` still allows more. If it stops
    /// partway, [`Timeline::world`] is still at the tick before.
    pub(crate) fn step_while(&mut self, keep_going: &mut dyn FnMut() -> bool) -> bool {
        let edits = self.scenario.edits_at(self.world.tick() + 1);
        if self.unfinished.is_none() && self.needs_pauses(edits.clone()) {
            let mut world = self.world.snapshot();
            world.step();
            self.unfinished = Some(Unfinished { world, edits_left: edits.clone() });
        }
        let mut refusals = Vec::new();
        let on_refusal = &mut |place, problem| refusals.push((place, problem));
        if let Some(Unfinished { world, edits_left }) = &mut self.unfinished {
            self.scenario.make_edits(&mut **world, edits_left, keep_going, on_refusal);
        } else {
            self.world.step();
            self.scenario.make_edits(&mut *self.world, &mut { edits }, &mut || true, on_refusal);
        }
        for (place, problem) in refusals {
            self.tell_of_refusal(place, &problem);
        }
        if let Some(finished) = self.unfinished.take_if(|it| it.edits_left.is_empty()) {
            self.world = finished.world;
        }
        if self.unfinished.is_some() {
            return false;
        }
        self.keep_snapshot();
        if self.world.tick() > self.scenario.last_edit_tick() {
            self.steadiness.observe(&*self.world);
        }
        keep_going()
    }

    /// Pausing takes a copy of the state, which a few small edits are not worth.
    fn needs_pauses(&self, places: Range<usize>) -> bool {
        let edits = &self.scenario.edits[places];
        let work =
            |(_, edit): &(u32, CheckedEdit)| self.scenario.start.edit_work(edit).unwrap_or(0);
        edits.len() > MOST_EDITS_AT_ONCE
            || edits.len() > 1 && edits.iter().map(work).sum::<u64>() > MOST_WORK_AT_ONCE
    }

    fn tell_of_refusal(&mut self, place: usize, problem: &Problem) {
        if self.refused.last().is_some_and(|&told| told >= place) {
            return;
        }
        self.refused.push(place);
        if self.scenario.notices.len() < MOST_NOTICES {
            let (tick, edit) = &self.scenario.edits[place];
            let summary = edit.summary();
            let notice = format!("The edit at tick {tick} ({summary}) has no effect: {problem}.");
            self.scenario.notices.push(notice);
        }
    }

    fn keep_snapshot(&mut self) {
        let tick = self.world.tick();
        if !tick.is_multiple_of((self.spacing / NEARBY_DENSITY).max(FIRST_SPACING)) {
            return;
        }
        let Err(place) = self.place_of(tick) else { return };
        self.snapshots.insert(place, self.world.snapshot());
        if !tick.is_multiple_of(self.spacing) {
            self.nearby.push(tick);
        }
        if self.nearby.len() > NEARBY_SNAPSHOTS {
            let oldest = self.nearby.remove(0);
            if let Ok(place) = self.place_of(oldest) {
                self.snapshots.remove(place);
            }
        }
        let affordable = MEMORY_BUDGET.load(Ordering::Relaxed) / self.world.bytes();
        if self.snapshots.len() > affordable.clamp(2, MOST_SNAPSHOTS) {
            self.spacing *= 2;
            self.nearby.clear();
            self.snapshots.retain(|snapshot| snapshot.tick().is_multiple_of(self.spacing));
        }
    }

    /// Where the tick's snapshot is, or where it would go.
    fn place_of(&self, tick: u32) -> Result<usize, usize> {
        self.snapshots.binary_search_by_key(&tick, |snapshot| snapshot.tick())
    }

    /// Records an edit at the current tick and makes it.
    pub fn edit_now(&mut self, edit: &Edit) -> Result<()> {
        let tick = self.world.tick();
        if tick == 0 {
            self.scenario.edit(0, edit)?;
            *self = Self::new(self.scenario.clone());
            return Ok(());
        }
        let checked = self.scenario.start.check(edit)?;
        if self.scenario.start.prerequisite(&checked).is_some() {
            let mut scenario = self.scenario.clone();
            scenario.edit(tick, edit)?;
            self.replace(scenario);
            return self.seek(tick);
        }
        let admitted = self.scenario.admit(tick, checked)?;
        let earlier = self.scenario.stroke_before(&admitted);
        if !earlier.is_empty() && self.refused.contains(&admitted.place) {
            // The stroke that this carries on was never made, so only a replay of both will do.
            let mut scenario = self.scenario.clone();
            scenario.record(admitted);
            self.replace(scenario);
            return self.seek(tick);
        }
        self.world.apply_recorded(&admitted.edit, earlier)?;
        self.forget_from(tick, admitted.place);
        self.scenario.record(admitted);
        Ok(())
    }

    /// It has no bearing on any tick, so nothing is run again.
    pub(crate) fn set_scale(&mut self, scale: Scale) {
        self.scenario.set_scale(scale);
        let unfinished = self.unfinished.as_mut().map(|it| &mut it.world);
        for world in self.snapshots.iter_mut().chain([&mut self.world]).chain(unfinished) {
            world.set_scale(scale);
        }
    }

    /// Drops what is known of `tick` and later ones, and of the edits from `place` on.
    fn forget_from(&mut self, tick: u32, place: usize) {
        self.snapshots.retain(|snapshot| snapshot.tick() < tick);
        self.nearby.retain(|&nearby| nearby < tick);
        self.refused.retain(|&refused| refused < place);
        self.unfinished = None;
        self.steadiness = Steadiness::default();
    }

    /// Changes to another scenario, and keeps the states that the two have in common.
    pub(crate) fn replace(&mut self, scenario: Scenario) {
        if !Arc::ptr_eq(&scenario.start, &self.scenario.start) {
            *self = Self::new(scenario);
            return;
        }
        let old = &self.scenario.edits;
        let new = &scenario.edits;
        let shared = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let first_unshared = [old, new].into_iter().filter_map(|edits| edits.get(shared));
        let first_changed_tick = first_unshared.map(|&(tick, _)| tick).min();
        self.scenario = scenario;
        if let Some(tick) = first_changed_tick {
            self.forget_from(tick, shared);
            if self.world.tick() >= tick {
                self.world = self.nearest_before(tick - 1).snapshot();
            }
        }
    }
}
