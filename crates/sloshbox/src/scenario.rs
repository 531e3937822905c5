use crate::kept::Kept;
use crate::{link, models};
use sloshbox_kit::diagram::{LINKS, NODES};
use sloshbox_kit::{Area, Controls, Edit, Model, Result, World, refuse};
use std::sync::Arc;

pub(crate) const LONGEST_TITLE: usize = 200;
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
    /// Their [`World::edit_work`], and that of joining their strokes.
    pub(crate) edit_work: u64,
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

    /// What the reader ignored or approximated, and what became of recorded edits that a changed
    /// start no longer suits.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The start's tools and settings, with the settings of parts that recorded edits make.
    pub(crate) fn controls(&self) -> Controls {
        let mut controls = self.start.controls();
        if let Some(events) = models::events(self.start()) {
            events.show_recorded(&self.edits, &mut controls.settings);
        }
        controls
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
            refuse!(PastLimit: "tick {tick} is past the limit of {} for a map of this size", self.last_tick());
        }
        Ok(tick)
    }

    pub fn set_tick(&mut self, tick: u32) -> Result<()> {
        self.tick = self.checked_tick(tick)?;
        Ok(())
    }

    pub fn set_title(&mut self, title: &str) -> Result<()> {
        if title.chars().count() > LONGEST_TITLE {
            refuse!(PastLimit: "the title is longer than the limit of {LONGEST_TITLE} characters");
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
        let admitted = self.admit(tick, edit)?;
        self.record(admitted);
        Ok(())
    }

    fn change_start(&mut self, change: &Edit) -> Result<()> {
        let old = self.start.clone();
        if let (Edit::Set { key, value }, Some(events)) = (change, models::events(&*old))
            && events.set_recorded(&mut self.edits, key, value)?
        {
            return Ok(());
        }
        let mut start = old.snapshot();
        start.apply(change)?;
        self.start = start.into();

        let mut old_map = old.area();
        if let Edit::Resize { left, bottom, .. } = *change {
            old_map = old_map.offset(left, bottom);
            self.edits.iter_mut().for_each(|(_, edit)| edit.shift(left, bottom));
            Arc::make_mut(&mut self.kept).shift(left, bottom);
            self.selection = self.selection.map(|area| area.offset(left, bottom));
        }
        if let Some(events) = models::events(&*self.start) {
            self.notices.extend(events.carry_over(&*old, change, &mut self.edits));
        }
        if let (Edit::Build { part, key, value }, Some(diagram)) =
            (change, models::diagram(&*self.start))
        {
            if key == "name" {
                let new_name = diagram.find(value).map_or(part.as_str(), |it| diagram.name(it));
                rename_part(&mut self.edits, part, new_name);
            } else if key == "remove" {
                self.selection = None;
            }
        }
        self.select(self.selection);
        self.tick = self.tick.min(self.last_tick());
        // Painting leaves the size and the settings alone, which are all that a check reads.
        if change.is_for_start() || matches!(change, Edit::Adjust { .. }) {
            self.record_again(old_map);
        }
        Ok(())
    }

    /// Steps a state of this scenario once, and makes the edits of its new tick.
    pub fn advance(&self, world: &mut dyn World) {
        world.step();
        let mut edits = self.edits_at(world.tick());
        self.make_edits(world, &mut edits, &mut || true, &mut |_, _| {});
    }

    /// The tick since which a state of this scenario is still, with no edit yet to come.
    pub fn still_since(&self, world: &dyn World) -> Option<u32> {
        world.still_since().filter(|_| self.edits.last().is_none_or(|last| last.0 <= world.tick()))
    }
}

fn rename_part(edits: &mut [(u32, Edit)], old_name: &str, new_name: &str) {
    for (_, edit) in edits {
        if let Edit::Adjust { part, .. } = edit
            && part == old_name
        {
            *part = new_name.to_owned();
        }
    }
}
