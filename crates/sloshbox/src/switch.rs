//! Running a scene under another grid model. What that model cannot use is named and kept.

use crate::kept::{Kept, TICKS_PER_SECOND};
use crate::{Scenario, models};
use serde_json::Value;
use sloshbox_compare::{Sketch, Switch};
use sloshbox_kit::text::count;
use sloshbox_kit::{Edit, Model, Result, Spot, Stage, refuse};
use std::sync::Arc;

/// An edit with its time, in 60ths of a second.
type Timed = (u32, Edit);

impl Scenario {
    /// The same drawing, settings and edits under another grid model, at tick 0. Edits keep their
    /// time in seconds. What the model cannot use is named in the new scenario's
    /// [`Scenario::notices`], and comes back in a later switch to a model that can.
    pub fn with_model(&self, id: &str) -> Result<Self> {
        let model = models::named(id)?;
        if model.id == self.model.id {
            return Ok(self.clone());
        }
        if let Some(other) = [self.model, model].into_iter().find(|it| it.stage != Stage::Map) {
            let maps = models::MODELS.iter().filter(|it| it.stage == Stage::Map);
            let ids: Vec<_> = maps.map(|it| it.id).collect();
            refuse!("only {} share their scenes, and {} has its own", ids.join(", "), other.id);
        }
        let sketch = self.whole_sketch()?;
        let switch = Switch::new(&sketch, model)?;
        let mut scenario = Self::new(model, switch.start.snapshot());
        scenario.title = self.title.clone();
        scenario.selected = self.selected;
        scenario.viewpoint.tiles = self.viewpoint.tiles;
        scenario.notes = self.notes.clone();
        let last_tick = scenario.last_tick();
        for note in &mut scenario.notes {
            note.tick = (note.tick * period(self.model)).div_ceil(period(model)).min(last_tick);
        }

        let mut kept = Kept::default();
        if !switch.unused_settings.is_empty() {
            kept.settings = Value::Object(switch.unused_settings.clone()).to_string();
        }
        if let Some(rows) = switch.changed_tiles() {
            kept.edits.push((0, Edit::Paste { at: Spot::default(), rows }));
        }
        let mut left_out = 0;
        for edits in by_tick(&self.whole_edits(&sketch)?, model) {
            let missing = scenario.carry_over(edits, &switch);
            let is_exact = |(time, edit): &Timed| {
                time.is_multiple_of(period(model)) && switch.takes_whole(edit)
            };
            if missing > 0 || !edits.iter().all(is_exact) {
                kept.edits.extend_from_slice(edits);
            }
            left_out += missing;
        }
        scenario.kept = Arc::new(kept);
        scenario.notices = self.notices.clone();
        scenario.notices.extend(notice_of(&switch, model, left_out));
        Ok(scenario)
    }

    /// The start, with the settings and tiles that were kept for other models.
    fn whole_sketch(&self) -> Result<Sketch> {
        let mut sketch = Sketch::of(self.model, self.start())?;
        if let Ok(Value::Object(settings)) = serde_json::from_str(&self.kept.settings) {
            for (key, value) in settings {
                sketch.settings.entry(key).or_insert(value);
            }
        }
        if let Some((0, Edit::Paste { at, rows })) = self.kept.edits.first() {
            sketch.restore(self.start(), rows, *at)?;
        }
        Ok(sketch)
    }

    /// The recorded edits, with the kept ones in place of their stand-ins. Stand-ins that the
    /// user has removed since stay removed.
    fn whole_edits(&self, sketch: &Sketch) -> Result<Vec<Timed>> {
        let period = period(self.model);
        let timed = |scenario: &Self| -> Vec<Timed> {
            scenario.plain_edits().into_iter().map(|(tick, edit)| (tick * period, edit)).collect()
        };
        let mut all = timed(self);
        let kept = &self.kept.edits[self.kept.edits.partition_point(|(time, _)| *time == 0)..];
        if kept.is_empty() {
            return Ok(all);
        }
        let switch = Switch::new(sketch, self.model)?;
        let mut unedited = self.clone();
        unedited.retain_edits(&|_| false);
        for originals in by_tick(kept, self.model) {
            let mut trial = unedited.clone();
            trial.carry_over(originals, &switch);
            let stand_ins = timed(&trial);
            let first = all.partition_point(|(time, _)| *time < originals[0].0);
            if all[first..].starts_with(&stand_ins) {
                all.splice(first..first + stand_ins.len(), originals.iter().cloned());
            }
        }
        all.sort_by_key(|(time, _)| *time);
        Ok(all)
    }

    /// Records what this model makes of each edit. Gives the number that it cannot take.
    fn carry_over(&mut self, edits: &[Timed], switch: &Switch) -> usize {
        let period = period(self.model);
        let is_refused = |(time, edit): &&Timed| {
            switch.edit(edit).is_none_or(|edit| self.edit(time.div_ceil(period), &edit).is_err())
        };
        edits.iter().filter(is_refused).count()
    }
}

/// A tick of `model`, in 60ths of a second.
fn period(model: &Model) -> u32 {
    TICKS_PER_SECOND / model.ticks_per_second
}

/// The edits that fall into each tick of `model`.
fn by_tick<'a>(edits: &'a [Timed], model: &Model) -> impl Iterator<Item = &'a [Timed]> {
    let period = period(model);
    edits.chunk_by(move |(a, _), (b, _)| a.div_ceil(period) == b.div_ceil(period))
}

fn notice_of(switch: &Switch, model: &Model, edits_left_out: usize) -> Option<String> {
    let mut sentences = switch.notices.clone();
    let labels = switch.unused_labels();
    if !labels.is_empty() {
        sentences.push(format!("{} has no use for: {}.", model.name, labels.join(", ")));
    }
    if edits_left_out > 0 {
        sentences
            .push(format!("{} could not be carried over.", count(edits_left_out, "recorded edit")));
    }
    (!sentences.is_empty()).then(|| {
        format!("{} All of that is kept, and returns when you switch back.", sentences.join(" "))
    })
}
