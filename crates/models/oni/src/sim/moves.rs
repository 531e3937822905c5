//! How a rule moves matter. Each move wakes the tiles that it changes.

use super::Oni;
use super::trace::{Act, Phase, Rule};
use crate::state::{Cause, Fixture, Matter, State};
use sloshbox_elements::Element;

impl Oni {
    /// Every rule calls this for a tile that it changes, or would under another draw or tick.
    #[inline(always)]
    pub(super) fn wake(&mut self, tile: usize) {
        self.mark_active();
        self.scratch.sleep.wake(tile);
    }

    /// The same where the change is among gas and vacuum alone.
    #[inline(always)]
    pub(super) fn stir(&mut self, tile: usize) {
        self.mark_active();
        self.scratch.sleep.stir(tile);
    }

    #[inline(always)]
    fn note_change(&mut self, tile: usize, is_of_gas: bool) {
        if is_of_gas { self.stir(tile) } else { self.wake(tile) }
    }

    /// Notes that the scene is not still in this tick.
    #[inline(always)]
    pub(super) fn mark_active(&mut self) {
        self.quiet_since = self.tick + 1;
    }

    #[inline(always)]
    pub(super) fn put(&mut self, tile: usize, matter: Matter) {
        self.note_change(tile, self.grid.element(tile).is_open() & matter.element.is_open());
        self.grid.live.set(tile, matter);
    }

    /// Adds to a tile that holds the same element or vacuum.
    #[inline(always)]
    pub(super) fn add(&mut self, tile: usize, more: Matter) {
        self.grid.live.add(tile, more);
        self.note_change(tile, more.element.is_open());
    }

    #[inline(always)]
    pub(super) fn take(&mut self, tile: usize, kg: f32) -> Matter {
        let taken = self.grid.live.take(tile, kg);
        self.note_change(tile, taken.element.is_open());
        taken
    }

    /// The same, but a tile that is left with no mass becomes vacuum.
    pub(super) fn take_or_empty(&mut self, tile: usize, kg: f32) -> Matter {
        let taken = self.take(tile, kg);
        if self.grid.kg(tile) <= 0.0 {
            self.put(tile, Matter::VACUUM);
        }
        taken
    }

    /// Tells an observer of mass that comes out of a pipe or, if negative, goes into one.
    pub(super) fn note_piped(&mut self, tile: usize, element: Element, kg: f32) {
        let State { grid, ledger, .. } = &mut self.state;
        ledger.locate(|| grid.spot(tile), element, kg.into());
    }

    /// Moves mass to a tile that holds the same element or vacuum.
    #[inline(always)]
    pub(super) fn transfer(&mut self, rule: Rule, from: usize, to: usize, kg: f32) {
        let moved = self.take(from, kg);
        self.add(to, moved);
        self.report(|| Act::between(rule, from, to, moved.element, kg).at(moved.kelvin));
    }

    /// Takes mass at the temperature that the tile had when the flow began. The tile may have been
    /// mixed since, so this can make or destroy heat.
    #[inline(always)]
    pub(super) fn take_gift(&mut self, tile: usize, kg: f32) -> Matter {
        let taken = self.take(tile, kg);
        if !self.has_heat() {
            return taken;
        }
        let kelvin = self.scratch.before.kelvin(tile);
        self.scratch.heat.made_by_flow += f64::from(taken.capacity() * (kelvin - taken.kelvin));
        taken.at(kelvin)
    }

    /// [`Oni::transfer`] for a gift or a shove.
    #[inline(always)]
    pub(super) fn give(&mut self, rule: Rule, from: usize, to: usize, kg: f32) {
        let gift = self.take_gift(from, kg);
        self.add(to, gift);
        self.report(|| Act::between(rule, from, to, gift.element, kg).at(gift.kelvin));
    }

    /// Moves all of a tile to one that holds the same element or vacuum.
    #[inline(always)]
    pub(super) fn transfer_all(&mut self, rule: Rule, from: usize, to: usize) {
        self.transfer(rule, from, to, self.grid.kg(from));
        self.grid.live.set(from, Matter::VACUUM);
    }

    /// Trades two tiles' matter: that of `a` moves by `rule`, and that of `b` makes way.
    #[inline(always)]
    pub(super) fn swap(&mut self, rule: Rule, a: usize, b: usize) {
        let of_a = self.grid.matter(a);
        let of_b = self.grid.matter(b);
        self.report(|| Act::between(rule, a, b, of_a.element, of_a.kg).at(of_a.kelvin));
        if of_b.element != Element::VACUUM {
            self.report(|| {
                Act::between(Rule::MakesWay, b, a, of_b.element, of_b.kg).at(of_b.kelvin)
            });
        }
        self.put(a, of_b);
        self.put(b, of_a);
    }

    /// Takes a tile's matter out of the scene, and enters the loss in the ledger.
    pub(super) fn discard(&mut self, tile: usize, cause: Cause) {
        self.discard_up_to(tile, cause, f32::INFINITY);
    }

    /// The same for at most `most_kg` of it.
    pub(super) fn discard_up_to(&mut self, tile: usize, cause: Cause, most_kg: f32) {
        let matter = self.grid.matter(tile);
        let Matter { element, kg: had, .. } = matter;
        let kg = had.min(most_kg);
        self.record_loss(tile, cause, matter.with_kg(kg));
        self.has_spilled |=
            element.is_liquid() && matches!(cause, Cause::Spilled | Cause::LostToSpace);
        self.report(|| Act::out_of_tile(Rule::Ledger(cause), tile, element, kg));
        self.take(tile, kg);
        if kg == had {
            self.empty(tile);
        }
    }

    /// Leaves vacuum, and nothing of the kind of tile that a solid was.
    pub(super) fn empty(&mut self, tile: usize) {
        if self.grid.fixtures[tile].is_of_a_solid() {
            self.grid.set_fixture(tile, Fixture::None);
        }
        if self.grid.element(tile).is_solid() {
            self.forget_solid(tile);
        }
        self.put(tile, Matter::VACUUM);
    }

    pub(super) fn begin_phase(&mut self, phase: Phase) {
        if let Some(recorder) = &mut self.scratch.recorder {
            recorder.begin(&self.state, phase);
        }
    }

    /// Tells the recorder, if there is one. Without it the act is never built.
    #[inline(always)]
    pub(super) fn report(&mut self, act: impl FnOnce() -> Act) {
        if self.scratch.recorder.is_some() {
            self.tell_recorder(act());
        }
    }

    #[cold]
    #[inline(never)]
    fn tell_recorder(&mut self, act: Act) {
        if let Some(recorder) = &mut self.scratch.recorder {
            recorder.record(&self.state.grid, act);
        }
    }
}
