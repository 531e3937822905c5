//! A scenario's list of recorded edits: what it may hold, and how it is played back.

use crate::Scenario;
use sloshbox_kit::text::count;
use sloshbox_kit::{Area, CheckedEdit, Edit, Place, Problem, Result, Spot, World, refuse};
use std::ops::Range;

pub(crate) const MOST_EDITS: usize = 20_000;
/// The most `edit_work` of all of a scenario's edits together.
const MOST_WORK: u64 = 600_000_000;
/// The most of any one, since a replay can pause only between two edits.
const MOST_WORK_AN_EDIT: u64 = 40_000_000;
/// Joining copies the stroke. It counts too, or a link of countless stretches would be slow to open.
const WORK_OF_JOINING: u64 = 3000;

/// A checked edit that the list has room for. It holds until the list changes.
pub(crate) struct Admitted {
    tick: u32,
    pub edit: CheckedEdit,
    /// Its place in the list, or that of the stroke that it is joined onto.
    pub place: usize,
    /// That stroke, with this edit joined on.
    joined: Option<CheckedEdit>,
    /// Of the whole list, with this edit in it.
    total_work: u64,
}

impl Scenario {
    /// Records an edit from a link or a file. The first release let any number of a tank end in
    /// `/s`, and passed over that, so what it saved may hold one where it now makes no sense.
    pub(crate) fn edit_as_saved(&mut self, tick: u32, edit: &Edit) -> Result<()> {
        let outcome = self.edit(tick, edit);
        if let (Err(_), Edit::Adjust { part, key, value }) = (&outcome, edit)
            && let Some(plain) = value.trim_end().strip_suffix("/s")
            && let Ok(()) = self.edit(
                tick,
                &Edit::Adjust { part: part.clone(), key: key.clone(), value: plain.into() },
            )
        {
            self.notices
                .push(format!("The \"/s\" in the {key} of {part} at tick {tick} was ignored."));
            return Ok(());
        }
        outcome
    }

    /// Finds room for a checked edit at a tick after 0.
    pub(crate) fn admit(&self, tick: u32, edit: CheckedEdit) -> Result<Admitted> {
        if edit.is_for_start() {
            refuse!("the map's size and the settings can only be changed at the start");
        }
        self.checked_tick(tick).at("edit")?;
        let mut place = self.edits_at(tick).end;
        let mut other_work = self.edit_work;
        let mut joined = None;
        if let Some((previous_tick, previous)) = self.edits[..place].last()
            && *previous_tick == tick
            && previous.continued_by(&edit).is_some()
        {
            place -= 1;
            other_work =
                other_work.saturating_sub(self.start.edit_work(previous)?) + WORK_OF_JOINING;
            joined.insert(previous.clone()).absorb(&edit);
        }
        let work = self.start.edit_work(joined.as_ref().unwrap_or(&edit))?;
        if work > MOST_WORK_AN_EDIT {
            refuse!(PastLimit: "the edit is past the limit of work for one; make it in smaller parts");
        }
        let total_work = other_work + work;
        if joined.is_none() && self.edits.len() >= MOST_EDITS || total_work > MOST_WORK {
            refuse!(
                PastLimit: "the timeline is full: it holds at most {MOST_EDITS} edits, and fewer large ones"
            );
        }
        Ok(Admitted { tick, edit, place, joined, total_work })
    }

    /// The points of the stroke that an edit is joined onto, or none.
    pub(crate) fn stroke_before(&self, admitted: &Admitted) -> &[Spot] {
        let previous = self.edits.get(admitted.place).filter(|_| admitted.joined.is_some());
        previous.and_then(|(_, stroke)| stroke.continued_by(&admitted.edit)).unwrap_or_default()
    }

    pub(crate) fn record(&mut self, Admitted { tick, edit, place, joined, total_work }: Admitted) {
        self.edit_work = total_work;
        match joined {
            Some(stroke) => self.edits[place] = (tick, stroke),
            None => self.edits.insert(place, (tick, edit)),
        }
    }

    /// The recorded edits, to be rewritten and then given to [`Scenario::record_again`].
    pub(crate) fn plain_edits(&self) -> Vec<(u32, Edit)> {
        self.edits.iter().map(|(tick, edit)| (*tick, edit.clone().into_edit())).collect()
    }

    /// Records these in place of all edits, as opening a link would, for a start that used to
    /// cover `old_map`. Gives notice of those that are dropped or cut short.
    pub(crate) fn record_again(&mut self, edits: Vec<(u32, Edit)>, old_map: Area) {
        let map = self.start.area();
        let mut dropped = 0;
        let mut cut = 0;
        self.edit_work = 0;
        self.edits.clear();
        for (tick, edit) in edits {
            match self.start.check(&edit).and_then(|edit| self.admit(tick, edit)) {
                Ok(admitted) => {
                    self.record(admitted);
                    if map != old_map && edit.tiles_on(map) < edit.tiles_on(old_map) {
                        cut += 1;
                    }
                }
                Err(_) => dropped += 1,
            }
        }
        if dropped > 0 {
            self.notices.push(match dropped {
                1 => "A recorded edit no longer fits and is gone. Undo brings it back.".into(),
                _ => format!(
                    "{dropped} recorded edits no longer fit and are gone. Undo brings them back."
                ),
            });
        }
        if cut > 0 {
            let edits = count(cut, "recorded edit");
            self.notices.push(format!("The map now cuts off part of {edits}."));
        }
    }

    /// Keeps the edits of those ticks that pass the test.
    pub(crate) fn retain_edits(&mut self, keep: &dyn Fn(u32) -> bool) {
        self.edits.retain(|&(tick, _)| keep(tick));
        self.edit_work =
            self.edits.iter().filter_map(|(_, edit)| self.start.edit_work(edit).ok()).sum();
    }

    /// The places in the list of one tick's edits.
    pub(crate) fn edits_at(&self, tick: u32) -> Range<usize> {
        let first = self.edits.partition_point(|(at, _)| *at < tick);
        first..self.edits.partition_point(|(at, _)| *at <= tick)
    }

    /// For a state that has just stepped.
    pub(crate) fn make_edits_of_its_tick(&self, world: &mut dyn World) {
        let mut places = self.edits_at(world.tick());
        self.make_edits(world, &mut places, &mut || true, &mut |_, _| {});
    }

    /// Takes edits off the front of `places` and makes them, asking between two whether to go on.
    ///
    /// An edit that a changed start has put in a wall or past a limit is refused whole, alike on
    /// every replay. It moves no mass, and `on_refusal` is given its place.
    pub(crate) fn make_edits(
        &self,
        world: &mut dyn World,
        places: &mut Range<usize>,
        keep_going: &mut dyn FnMut() -> bool,
        on_refusal: &mut dyn FnMut(usize, Problem),
    ) {
        while let Some(place) = places.next() {
            let (_, edit) = &self.edits[place];
            if let Err(problem) = world.apply_recorded(edit, &[]) {
                on_refusal(place, problem);
            }
            if places.start < places.end && !keep_going() {
                return;
            }
        }
    }
}
