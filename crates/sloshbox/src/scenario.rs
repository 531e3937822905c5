use crate::kept::Kept;
use crate::{link, models};
use sloshbox_kit::diagram::{LINKS, NODES};
use sloshbox_kit::{Area, Edit, Model, Place, Result, World, refuse};
use std::sync::Arc;

pub(crate) const LONGEST_TITLE: usize = 200;
pub(crate) const MOST_EDITS: usize = 20_000;
/// The most tiles that all of a scenario's edits may visit.
const MOST_EDIT_WORK: u64 = 300_000_000;
const LAST_TICK: u64 = 1_000_000;
/// The most tiles times ticks, so that no link asks for hours of work.
const MOST_WORK: u64 = 40_000_000_000;

/// The whole truth about a scene: its start, and the edits made along the way.
#[derive(Clone)]
pub struct Scenario {
    pub(crate) model: &'static Model,
    pub(crate) title: String,
    pub(crate) start: Arc<dyn World>,
    /// In order of their ticks, all after 0.
    pub(crate) edits: Vec<(u32, Edit)>,
    edit_work: u64,
    pub(crate) tick: u32,
    pub(crate) selection: Option<Area>,
    pub(crate) notices: Vec<String>,
    pub(crate) kept: Arc<Kept>,
}

impl Scenario {
    pub(crate) fn new(model: &'static Model, revision: u32, start: Box<dyn World>) -> Self {
        let mut notices = Vec::new();
        if revision < model.revision {
            notices.push(
                "A rule has been corrected since this scene was saved, so its results may differ."
                    .into(),
            );
        }
        let start = start.into();
        Self {
            model,
            title: String::new(),
            start,
            edits: Vec::new(),
            edit_work: 0,
            tick: 0,
            selection: None,
            notices,
            kept: Arc::default(),
        }
    }

    /// The text of a scenario file.
    #[cfg(feature = "study")]
    pub fn to_file(&self) -> String {
        crate::export::file::write(self)
    }

    /// The letters and digits that follow `#` in a link.
    pub fn to_token(&self) -> String {
        link::write(self)
    }

    pub fn model(&self) -> &'static Model {
        self.model
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn start(&self) -> &dyn World {
        &*self.start
    }

    /// The tick at which the scenario opens.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn selection(&self) -> Option<Area> {
        self.selection
    }

    /// The tiles that a table covers: the selection or, around a single tile, its whole row. In a
    /// world of events they stand for its gauges.
    pub fn tabled(&self) -> Area {
        if let Some(events) = models::events(self.start()) {
            return Area::new(0, 0, events.gauges().len() as i32, 1);
        }
        if let Some(diagram) = models::diagram(self.start()) {
            let has_links = diagram.row(LINKS).width > 0;
            return diagram
                .row(self.selection.map_or(if has_links { LINKS } else { NODES }, |part| part.y));
        }
        match self.selection {
            Some(area) if area.tiles() > 1 => area,
            tile => Area::new(0, tile.map_or(0, |tile| tile.y), self.start.area().width, 1),
        }
    }

    /// What the reader ignored or approximated.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The last tick that a map of this size may be run to.
    pub fn last_tick(&self) -> u32 {
        (MOST_WORK / self.work_a_tick()).min(LAST_TICK) as u32
    }

    /// In ticks of one of ONI's tiles.
    pub(crate) fn work_a_tick(&self) -> u64 {
        if let Some(events) = models::events(self.start()) {
            return events.work() * self.start.panes().len().max(1) as u64;
        }
        let tiles = self.start.area().tiles() as u64;
        models::diagram(self.start())
            .map_or(tiles * u64::from(self.model.cost), |diagram| diagram.work())
    }

    pub(crate) fn checked_tick(&self, tick: u32) -> Result<u32> {
        if tick > self.last_tick() {
            refuse!("tick {tick} is past the limit of {} for a map of this size", self.last_tick());
        }
        Ok(tick)
    }

    pub fn set_tick(&mut self, tick: u32) -> Result<()> {
        self.tick = self.checked_tick(tick)?;
        Ok(())
    }

    pub fn set_title(&mut self, title: &str) -> Result<()> {
        if title.chars().count() > LONGEST_TITLE {
            refuse!("the title is longer than the limit of {LONGEST_TITLE} characters");
        }
        self.title = title.replace(char::is_control, " ");
        Ok(())
    }

    /// Selects the part of `area` that is on the map.
    pub fn select(&mut self, area: Option<Area>) {
        if let Some(events) = models::events(self.start()) {
            self.selection =
                area.and_then(|area| Area::of(area.corner()).overlap(events.selectable()));
            return;
        }
        let selectable = |area: Area| match models::diagram(self.start()) {
            // A link holds a selection in 16 bits.
            Some(diagram) => Area::of(area.corner())
                .overlap(diagram.row(area.y))
                .filter(|it| it.x <= i16::MAX.into()),
            None => area.overlap(self.start.area()),
        };
        self.selection = area.and_then(selectable).and_then(|area| area.overlap(self.start.area()));
    }

    /// Records an edit at `tick`. At tick 0 it folds into the start.
    pub fn edit(&mut self, tick: u32, edit: &Edit) -> Result<()> {
        let edit = self.start.check(edit)?;
        if tick == 0 {
            return self.change_start(&edit);
        }
        if edit.is_for_start() {
            refuse!("the map's size and the settings can only be changed at the start");
        }
        let map = self.start.area();
        let work = self.edit_work + work_of(&edit, map)?;
        if self.edits.len() >= MOST_EDITS || work > MOST_EDIT_WORK {
            refuse!(
                "the timeline is full: it holds at most {MOST_EDITS} edits, and fewer large ones"
            );
        }
        self.checked_tick(tick).at("edit")?;
        self.edit_work = work;
        let place = self.edits.partition_point(|recorded| recorded.0 <= tick);
        let previous = place.checked_sub(1).map(|previous| &mut self.edits[previous]);
        if !previous.is_some_and(|(at, previous)| *at == tick && previous.absorb(&edit)) {
            self.edits.insert(place, (tick, edit));
        }
        Ok(())
    }

    fn change_start(&mut self, edit: &Edit) -> Result<()> {
        let mut start = self.start.snapshot();
        start.apply(edit)?;
        self.start = start.into();
        if let Edit::Resize { left, bottom, .. } = *edit {
            self.edits.iter_mut().for_each(|(_, edit)| edit.shift(left, bottom));
            Arc::make_mut(&mut self.kept).shift(left, bottom);
            self.select(self.selection.map(|area| area.offset(left, bottom)));
            self.tick = self.tick.min(self.last_tick());
            let (map, last_tick) = (self.start.area(), self.last_tick());
            self.retain_edits(&|tick, edit| tick <= last_tick && edit.cost(map).is_ok());
        }
        if models::events(self.start()).is_some() {
            // A setting may have changed the size of the map, or the work of a tick.
            let (start, last_tick) = (self.start.clone(), self.last_tick());
            self.retain_edits(&|tick, edit| tick <= last_tick && start.check(edit).is_ok());
            self.select(self.selection);
            self.tick = self.tick.min(last_tick);
        }
        if let (Edit::Build { part: old, key, value }, Some(diagram)) =
            (edit, models::diagram(&*self.start.clone()))
        {
            for (_, edit) in self.edits.iter_mut().filter(|_| key == "name") {
                if let (Edit::Adjust { part, .. }, Ok(renamed)) = (edit, diagram.find(value))
                    && part == old
                {
                    *part = diagram.name(renamed).to_owned();
                }
            }
            // An edit of a part or a property that is gone goes with it.
            let start = self.start.clone();
            self.retain_edits(&|_, edit| start.check(edit).is_ok());
            self.select(self.selection.filter(|_| key != "remove"));
            self.tick = self.tick.min(self.last_tick());
        }
        Ok(())
    }

    pub(crate) fn retain_edits(&mut self, keep: &dyn Fn(u32, &Edit) -> bool) {
        self.edits.retain(|(tick, edit)| keep(*tick, edit));
        let map = self.start.area();
        self.edit_work = self.edits.iter().filter_map(|(_, edit)| work_of(edit, map).ok()).sum();
    }

    /// Steps a state of this scenario once, and makes the edits of its new tick.
    pub fn advance(&self, world: &mut dyn World) {
        world.step();
        let tick = world.tick();
        let first = self.edits.partition_point(|recorded| recorded.0 < tick);
        for (_, edit) in self.edits[first..].iter().take_while(|recorded| recorded.0 == tick) {
            // An edit that a changed start has pushed past a limit is refused whole, alike on
            // every replay, and moves no mass.
            world.apply(edit).ok();
        }
    }

    /// The tick since which a state of this scenario is still, with no edit yet to come.
    pub fn still_since(&self, world: &dyn World) -> Option<u32> {
        world.still_since().filter(|_| self.edits.last().is_none_or(|last| last.0 <= world.tick()))
    }
}

/// An edit also copies the map, which costs about a hundredth of painting it.
fn work_of(edit: &Edit, map: Area) -> Result<u64> {
    Ok(edit.cost(map)? + map.tiles() as u64 / 100)
}
