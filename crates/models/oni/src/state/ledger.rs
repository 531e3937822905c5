//! The ledger: every gram that enters or leaves, by element and cause.

use super::State;
use sloshbox_elements::Element;
use sloshbox_kit::{Cause as _, Entry, Ledger, MassLedger};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Painted,
    Erased,
    Dripped,
    Vented,
    Poured,
    Spilled,
    LostToSpace,
    Pumped,
    Vanished,
    Cancelled,
    Crushed,
    GivenOff,
    Broken,
}

impl sloshbox_kit::Cause for Cause {
    fn label(self) -> &'static str {
        match self {
            Self::Painted => "Painted",
            Self::Erased => "Erased",
            Self::Dripped => "Dripped",
            Self::Vented => "From vents",
            Self::Poured => "From bottles",
            Self::Spilled => "Spilled",
            Self::LostToSpace => "Lost to space",
            Self::Pumped => "Pumped away",
            Self::Vanished => "Vanished as traces",
            Self::Cancelled => "Cancelled out",
            Self::Crushed => "Crushed",
            Self::GivenOff => "Given off",
            Self::Broken => "Broken by pressure",
        }
    }
}

impl State {
    /// Makes the state as it stands the start.
    pub fn reset_ledger(&mut self) {
        self.ledger = MassLedger::new(self.totals(self.grid.area));
        let fluids = self.grid.tiles().filter(|&tile| self.grid.element(tile).is_fluid());
        self.peak_kg = fluids.fold(0.0, |peak, tile| self.grid.kg(tile).max(peak));
    }

    /// Every liquid and gas that is in the scene or ever was, perhaps more than once.
    pub fn fluids_so_far(&self) -> impl Iterator<Item = Element> {
        self.ledger.substances().filter(|element| element.is_fluid())
    }

    /// Enters mass that a rule brings into the scene at a tile, or if negative takes out there.
    pub fn record_at(&mut self, tile: usize, element: Element, cause: Cause, kg: f32) {
        self.ledger.record_at(|| self.grid.spot(tile), element, cause, kg.into());
    }

    /// Sets the ledger's sums against what the scene now holds.
    pub fn balanced_ledger(&self) -> Ledger {
        let mut accounts = Vec::new();
        let mut aside = Vec::new();
        for (element, now) in self.totals(self.grid.area) {
            match self.ledger.account(element, element.name(), now) {
                Some(account) if self.weighs(element) => accounts.push(account),
                // A solid that is not weighed is still shown once a rule has taken some of it.
                Some(account) if account.entries.iter().any(is_by_a_rule) => aside.push(account),
                _ => {}
            }
        }
        // Each sum in a tile rounds by up to half a unit in the last place. The errors mostly
        // cancel, like a random walk; a steady flow can repeat one, hence the linear term.
        let ticks = f64::from(self.tick);
        let tolerance = f64::from(f32::EPSILON) * (4.0 + 4.0 * ticks.sqrt() + ticks / 16.0);
        Ledger { aside, ..Ledger::new(accounts, tolerance) }
    }
}

fn is_by_a_rule(entry: &Entry) -> bool {
    [Cause::Painted, Cause::Erased].iter().all(|edit| edit.label() != entry.cause)
}
