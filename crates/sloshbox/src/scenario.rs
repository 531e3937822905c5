use crate::kept::Kept;
use crate::link;
use crate::notes::{Note, Viewpoint};
use crate::probe::buildings_of;
use sloshbox_kit::temperature::Scale;
use sloshbox_kit::{
    Area, CheckedEdit, Controls, Edit, Group, Model, Result, Subject, World, refuse,
};
use std::sync::Arc;

pub(crate) const LONGEST_TITLE: usize = 200;
const LAST_TICK: u64 = 1_000_000;
/// The most tiles times ticks, so that no link asks for hours of work. It lets a colony of the base
/// game, 256 x 384, reach the last tick.
const MOST_WORK: u64 = 100_000_000_000;

/// The whole truth about a scene: its start, and the edits made along the way.
#[derive(Clone)]
pub struct Scenario {
    pub(crate) model: &'static Model,
    pub(crate) title: String,
    pub(crate) start: Arc<dyn World>,
    /// In order of their ticks, all after 0.
    pub(crate) edits: Vec<(u32, CheckedEdit)>,
    /// Their `edit_work`, and that of joining their strokes.
    pub(crate) edit_work: u64,
    pub(crate) tick: u32,
    pub(crate) selected: Option<Subject>,
    pub(crate) notes: Vec<Note>,
    pub(crate) viewpoint: Viewpoint,
    pub(crate) notices: Vec<String>,
    pub(crate) kept: Arc<Kept>,
}

impl Scenario {
    pub(crate) fn new(model: &'static Model, start: Box<dyn World>) -> Self {
        let start = start.into();
        Self {
            model,
            title: String::new(),
            start,
            edits: Vec::new(),
            edit_work: 0,
            tick: 0,
            selected: None,
            notes: Vec::new(),
            viewpoint: Viewpoint::default(),
            notices: Vec::new(),
            kept: Arc::default(),
        }
    }

    /// For a scenario that was saved under `revision` of its model's rules, once it is read whole.
    pub(crate) fn tell_of_corrections(&mut self, revision: u32) {
        if revision == self.model.revision {
            return;
        }
        let corrections = self.start.corrections_since(revision, &self.edits);
        if !corrections.is_empty() {
            let lead =
                "Rules have been corrected since this scene was saved, so its results may differ.";
            self.notices.push(format!("{lead} {}", corrections.join(" ")));
        }
    }

    /// The text of a scenario file.
    #[cfg(feature = "study")]
    pub fn to_file(&self) -> String {
        crate::file::write(self)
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

    /// The selected tiles; or the address of a selected part, particle or cube.
    pub fn selection(&self) -> Option<Area> {
        self.start.quantities().address_of(self.selected?)
    }

    /// What a table covers.
    #[doc(hidden)]
    pub fn group(&self) -> Group {
        self.start.quantities().group(self.selected)
    }

    /// What the reader ignored or approximated, and what became of recorded edits that a changed
    /// start no longer suits.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The start's tools and settings, with the settings of parts that recorded edits make.
    pub(crate) fn controls(&self) -> Controls {
        let mut controls = self.start.controls();
        if let Some(parts) = self.start.recorded_parts() {
            parts.show_recorded(&self.plain_edits(), &mut controls.settings);
        }
        controls
    }

    /// The last tick that a map of this size may be run to.
    pub fn last_tick(&self) -> u32 {
        (MOST_WORK / self.work_a_tick()).min(LAST_TICK) as u32
    }

    /// In ticks of one of ONI's tiles.
    pub(crate) fn work_a_tick(&self) -> u64 {
        self.start.work()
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

    /// The scale in which a scene that has temperatures shows and reads them.
    #[doc(hidden)]
    pub fn set_scale(&mut self, scale: Scale) {
        if self.start.scale().is_some_and(|own| own != scale) {
            let mut start = self.start.snapshot();
            start.set_scale(scale);
            self.start = start.into();
        }
    }

    /// Selects the part of `area` that is on the map; or the part, particle or cube at that address.
    pub fn select(&mut self, area: Option<Area>) {
        // A link holds a selection in 16 bits.
        let area = area.filter(|area| area.x <= i16::MAX.into());
        self.selected = area.and_then(|area| self.start.quantities().subject_at(area));
    }

    /// Records an edit at `tick`. At tick 0 it folds into the start.
    pub fn edit(&mut self, tick: u32, edit: &Edit) -> Result<()> {
        let edit = self.start.check(edit)?;
        if tick == 0 {
            return self.change_start(&edit);
        }
        let admitted = self.admit(tick, edit.clone())?;
        self.record(admitted);
        while let Some(change) = self.start.prerequisite(&edit) {
            self.edit(0, &change)?;
        }
        Ok(())
    }

    fn change_start(&mut self, change: &CheckedEdit) -> Result<()> {
        let old = self.start.clone();
        let mut old_map = old.area();
        if let (Edit::Set { key, value }, Some(parts)) = (&**change, old.recorded_parts()) {
            let mut edits = self.plain_edits();
            if parts.set_recorded(&mut edits, key, value)? {
                self.record_again(edits, old_map);
                return Ok(());
            }
        }
        let mut start = old.snapshot();
        start.change_start(change)?;
        let mut selection = self.selection();
        self.start = start.into();

        // Painting leaves the size and the settings alone, which are all that a check reads.
        if change.is_for_start() || self.start.recorded_parts().is_some() {
            let mut edits = self.plain_edits();
            if let Edit::Resize { left, bottom, .. } = **change {
                old_map = old_map.offset(left, bottom);
                edits.iter_mut().for_each(|(_, edit)| edit.shift(left, bottom));
                Arc::make_mut(&mut self.kept).shift(left, bottom);
                self.shift_notes(left, bottom);
                let buildings = |world: &dyn World| buildings_of(world).map_or(0, |it| it.count());
                if let lost @ 1.. = buildings(&*old).saturating_sub(buildings(&*self.start)) {
                    self.notices.push(format!(
                        "Buildings, pipes and wires that are no longer wholly on the map are left out: {lost}."
                    ));
                }
                selection = selection.map(|area| area.offset(left, bottom));
            }
            if let Some(parts) = self.start.recorded_parts() {
                self.notices.extend(parts.carry_over(&*old, change, &mut edits));
            }
            self.record_again(edits, old_map);
        }
        // After a part is removed, another has its address.
        let removes_part = matches!(&**change, Edit::Build { key, .. } if key == "remove");
        self.select(selection.filter(|_| !removes_part));
        self.tick = self.tick.min(self.last_tick());
        Ok(())
    }

    /// Steps a state of this scenario once, and makes the edits of its new tick.
    pub fn advance(&self, world: &mut dyn World) {
        world.step();
        self.make_edits_of_its_tick(world);
    }

    /// Advances a state of this scenario until it has reached `tick`.
    pub(crate) fn advance_to(&self, world: &mut dyn World, tick: u32) {
        while world.tick() < tick {
            self.advance(world);
        }
    }

    /// The tick of the last recorded edit, or 0.
    pub(crate) fn last_edit_tick(&self) -> u32 {
        self.edits.last().map_or(0, |&(tick, _)| tick)
    }

    /// The scene as it stands once all of it has been drawn.
    #[cfg(feature = "study")]
    pub(crate) fn after_last_edit(&self) -> Box<dyn World> {
        let mut world = self.start.snapshot();
        self.advance_to(&mut *world, self.last_edit_tick());
        world
    }

    /// The tick since which a state of this scenario is still, with no edit yet to come.
    pub fn still_since(&self, world: &dyn World) -> Option<u32> {
        world.still_since().filter(|_| self.last_edit_tick() <= world.tick())
    }
}
