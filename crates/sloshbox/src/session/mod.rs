//! One person's work in the page: a timeline, where it is headed, and undo. It serves the page
//! alone and is not part of the library's promised surface.

mod moving;
mod query;
mod sheet;
mod undo;

pub use query::{Details, Marker, PaneStatus, Status, TileReport};
pub use sheet::{Sheet, SheetQuery};

use crate::gallery::{self, Listing};
use crate::history::Replay;
use crate::notes::{Note, Viewpoint};
use crate::steadiness::WINDOW;
use crate::{Scenario, Timeline};
use moving::MovingSelection;
use serde::Deserialize;
use sloshbox_kit::temperature::Scale;
use sloshbox_kit::{Area, Edit, Result, Spot, World};
use undo::Undo;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum When {
    /// Change the start, keep the tick and recompute.
    Start,
    /// Record the edit at this tick.
    Now,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Command {
    Seek(u32),
    RunUntilStill,
    /// Stay at the tick that has been reached.
    Stop,
    Select(Option<Area>),
    Title(String),
    /// Show temperatures in this scale. It is no edit, and cannot be undone.
    Scale(Scale),
    /// All of them, in place of the old ones.
    Notes(Vec<Note>),
    /// It is no edit either.
    Viewpoint(Viewpoint),
    RemoveEdits(u32),
    Undo,
    Redo,
    /// Another session takes over: drop what could be redone, and the states kept for rewinding.
    SetAside,
    /// Drop only the states kept for rewinding.
    FreeMemory,
}

pub struct Session {
    /// Its scenario's tick is the one being headed for.
    timeline: Timeline,
    /// While running until still: the tick at which that began.
    settling_from: Option<u32>,
    still_from: Option<u32>,
    /// The furthest tick asked for. After a stop, it is only the furthest that was `reached`.
    horizon: u32,
    reached: u32,
    undo: Undo,
    /// Counts changes to the scenario, and scenarios opened.
    changes: u32,
    openings: u32,
    listings: Vec<Listing>,
    pending_history: Option<(SheetQuery, Replay)>,
    /// Set while the last change was a move of the selection.
    moving: Option<MovingSelection>,
    /// News for the user, told once.
    news: Vec<String>,
}

impl Session {
    pub fn new(mut scenario: Scenario) -> Self {
        Self {
            horizon: scenario.tick,
            reached: 0,
            news: std::mem::take(&mut scenario.notices),
            timeline: Timeline::new(scenario),
            settling_from: None,
            still_from: None,
            undo: Undo::default(),
            changes: 0,
            openings: 0,
            listings: gallery::list(),
            pending_history: None,
            moving: None,
        }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn scenario(&self) -> &Scenario {
        self.timeline.scenario()
    }

    /// Opens another scenario. Undo brings this one back, or the one before if it `joins_last`.
    pub fn open(&mut self, mut scenario: Scenario, joins_last: bool) {
        self.news.append(&mut scenario.notices);
        if !joins_last {
            self.undo.remember(self.scenario().clone(), true);
        }
        self.switch_to(scenario, true);
    }

    fn switch_to(&mut self, scenario: Scenario, is_another_scene: bool) {
        if is_another_scene {
            self.horizon = scenario.tick;
            self.reached = 0;
            self.openings += 1;
        }
        self.timeline.replace(scenario);
        self.note_change();
    }

    fn note_change(&mut self) {
        self.changes += 1;
        self.moving = None;
        self.news.append(&mut self.timeline.scenario.notices);
        self.settling_from = None;
        self.still_from = None;
        self.pending_history = None;
    }

    fn change(
        &mut self,
        joins_last: bool,
        change: &dyn Fn(&mut Scenario) -> Result<()>,
    ) -> Result<()> {
        let mut scenario = self.scenario().clone();
        change(&mut scenario)?;
        if !joins_last {
            self.undo.remember(self.scenario().clone(), false);
        }
        self.switch_to(scenario, false);
        Ok(())
    }

    /// Makes an edit. One that `joins_last` is undone together with the one before.
    pub fn paint(&mut self, edit: &Edit, when: When, joins_last: bool) -> Result<()> {
        if self.settling_from.is_some() {
            self.head_for(self.timeline.world().tick());
        }
        let tick =
            if when == When::Start || edit.is_for_start() { 0 } else { self.scenario().tick };
        // A changed start is replayed in slices, so that the page does not hang.
        let start = self.scenario().start();
        let changes_start = tick == 0 || start.prerequisite(&start.check(edit)?).is_some();
        if changes_start || tick != self.timeline.world().tick() {
            return self.change(joins_last, &|scenario| scenario.edit(tick, edit));
        }
        let before = (!joins_last).then(|| self.scenario().clone());
        self.timeline.edit_now(edit)?;
        if let Some(before) = before {
            self.undo.remember(before, false);
        }
        self.note_change();
        Ok(())
    }

    /// Whether the state on show is the one being headed for.
    pub fn has_arrived(&self) -> bool {
        self.settling_from.is_none() && self.timeline.world().tick() == self.scenario().tick
    }

    /// How often the scenario has changed.
    pub fn changes(&self) -> u32 {
        self.changes
    }

    fn edited_by(&self, when: When) -> &dyn World {
        if when == When::Start { self.scenario().start() } else { self.timeline.world() }
    }

    /// Sets a tile from what was typed into it.
    pub fn type_into(&mut self, spot: Spot, text: &str, when: When) -> Result<()> {
        let quantities = self.edited_by(when).quantities();
        let typed = quantities.subject_at(Area::of(spot)).and_then(|it| quantities.typed(it, text));
        let edit = typed.unwrap_or_else(|| Edit::tile(spot, text));
        self.paint(&edit, when, false)
    }

    pub fn command(&mut self, command: Command) -> Result<()> {
        let now = self.timeline.world().tick();
        match command {
            Command::Seek(tick) => self.head_for(self.scenario().checked_tick(tick)?),
            Command::RunUntilStill => {
                let patience = self.scenario().model.patience;
                self.timeline.scenario.tick = (now + patience).min(self.scenario().last_tick());
                self.settling_from = Some(now);
            }
            Command::Stop => {
                self.head_for(now);
                self.horizon = self.reached;
            }
            Command::Select(area) => self.timeline.scenario.select(area),
            Command::Title(title) if title == self.scenario().title => {}
            Command::Title(title) => self.change(false, &|scenario| scenario.set_title(&title))?,
            Command::Notes(notes) => self.change(false, &|it| it.set_notes(notes.clone()))?,
            Command::Viewpoint(viewpoint) => self.timeline.scenario.set_viewpoint(viewpoint)?,
            Command::RemoveEdits(at) => self.change(false, &|scenario| {
                scenario.retain_edits(&|tick| tick != at);
                Ok(())
            })?,
            Command::Scale(scale) => {
                self.timeline.set_scale(scale);
                self.changes += 1;
                self.pending_history = None;
            }
            Command::SetAside => {
                self.timeline = Timeline::new(self.scenario().clone());
                self.undo.forget_future();
            }
            Command::FreeMemory => self.timeline = Timeline::new(self.scenario().clone()),
            Command::Undo | Command::Redo => {
                let present = self.scenario().clone();
                if let Some((scenario, is_another_scene)) =
                    self.undo.travel(matches!(command, Command::Undo), present)
                {
                    self.switch_to(scenario, is_another_scene);
                }
            }
        }
        Ok(())
    }

    /// Heads for a tick so many on or back, stopping at either end.
    pub fn step(&mut self, ticks: i32) {
        let from = if self.settling_from.is_some() {
            self.timeline.world().tick()
        } else {
            self.scenario().tick
        };
        self.head_for(from.saturating_add_signed(ticks).min(self.scenario().last_tick()));
    }

    fn head_for(&mut self, tick: u32) {
        self.timeline.scenario.tick = tick;
        self.horizon = self.horizon.max(tick);
        self.reached = self.reached.max(self.timeline.world().tick());
        self.settling_from = None;
    }

    /// Works towards the tick being headed for, for as long as `keep_going` allows.
    pub fn work(&mut self, keep_going: &mut dyn FnMut() -> bool) {
        self.head_on(keep_going);
        // A replay tells of the recorded edits that it could not make.
        self.news.append(&mut self.timeline.scenario.notices);
    }

    fn head_on(&mut self, keep_going: &mut dyn FnMut() -> bool) {
        while let Some(from) = self.settling_from {
            let world = self.timeline.world();
            let scenario = self.scenario();
            if let Some(since) = scenario.still_since(world) {
                self.news.push(format!("Nothing moves after tick {since}."));
                self.still_from = Some(since);
                self.head_for(since.max(from));
            } else if self.timeline.is_steady() {
                let tick = world.tick();
                self.news.push(format!(
                    "Steady at tick {tick}. Gas never quite rests, but in the last {} ticks no element's mass, place or temperature has drifted.",
                    2 * WINDOW
                ));
                self.head_for(tick);
            } else if world.tick() >= scenario.tick {
                let tick = world.tick();
                self.news.push(format!("Still moving after {} ticks.", tick - from));
                self.head_for(tick);
            } else if !self.timeline.step_while(keep_going) {
                return;
            }
        }
        self.timeline.seek_while(self.scenario().tick, keep_going);
        self.still_from = self.still_from.or(self.scenario().still_since(self.timeline.world()));
    }
}
