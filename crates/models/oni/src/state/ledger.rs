//! The ledger: every gram that enters or leaves, by element and cause.

use super::State;
use sloshbox_elements::Element;
use sloshbox_kit::{Ledger, MassLedger};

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
        }
    }
}

impl State {
    /// Makes the state as it stands the start.
    pub fn reset_ledger(&mut self) {
        self.ledger = MassLedger::new(Element::all().zip(self.grid.totals(self.grid.area)));
        self.peak_kg = self.grid.live.masses().iter().fold(0.0, |peak, &kg| kg.max(peak));
    }

    /// Enters mass that a rule brings into the scene at a tile, or if negative takes out there.
    pub fn record_at(&mut self, tile: usize, element: Element, cause: Cause, kg: f32) {
        self.ledger.record_at(|| self.grid.spot(tile), element, cause, kg.into());
    }

    /// Sets the ledger's sums against what the scene now holds.
    pub fn balanced_ledger(&self) -> Ledger {
        let account =
            |(element, now): (Element, f64)| self.ledger.account(element, element.name(), now);
        let accounts = self.totals(self.grid.area).filter_map(account).collect();
        // Each sum in a tile rounds by up to half a unit in the last place. The errors mostly
        // cancel, like a random walk; a steady flow can repeat one, hence the linear term.
        let ticks = f64::from(self.tick);
        Ledger::new(accounts, f64::from(f32::EPSILON) * (4.0 + 4.0 * ticks.sqrt() + ticks / 16.0))
    }
}
