//! The model as the shell sees it, a file to each of kit's traits, and the page's controls.

mod analysis;
mod buildings;
mod controls;
mod editing;
mod export;
mod heat_controls;
pub mod palette;
mod picking;
mod presentation;
mod tiles;

use crate::explain;
use crate::sim::{Oni, Path};
use crate::state::State;
use sloshbox_kit::{
    Analysis, Area, CheckedEdit, Ledger, LedgerObserver, Quantities, Suggestion, World,
};

#[cfg(feature = "import")]
pub fn imported(imported: crate::io::import::Imported) -> sloshbox_kit::Import {
    let world = Box::new(Oni::new(imported.state));
    sloshbox_kit::Import { title: imported.title, world, notices: imported.notices }
}

impl World for Oni {
    fn tick(&self) -> u32 {
        self.tick
    }

    fn step(&mut self) {
        self.run_tick(Path::Tuned);
    }

    fn step_readably(&mut self) {
        self.run_tick(Path::Readable);
    }

    fn step_observed(&mut self, observer: LedgerObserver) {
        self.ledger.observe();
        self.step();
        for (spot, element, kg) in self.ledger.take_observed() {
            observer(spot, element.name(), kg);
        }
    }

    fn still_since(&self) -> Option<u32> {
        self.proved_still_since()
    }

    fn trends(&self) -> Vec<f64> {
        explain::trends::of(self)
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(Self::new(State::clone(self)))
    }

    fn bytes(&self) -> usize {
        State::bytes(self)
    }

    fn work(&self) -> u64 {
        (self.grid.area.tiles() + 4 * self.placed().len()) as u64
    }

    fn hash(&self) -> u64 {
        self.digest()
    }

    fn area(&self) -> Area {
        self.grid.area
    }

    fn ledger(&self) -> Ledger {
        self.balanced_ledger()
    }

    fn cautions(&self) -> Vec<String> {
        explain::cautions(self)
    }

    fn suggestion(&self) -> Option<Suggestion> {
        explain::suggestion(self)
    }

    fn corrections_since(&self, _: u32, edits: &[(u32, CheckedEdit)]) -> Vec<&'static str> {
        crate::io::corrections::bearing_on(self, edits)
    }

    fn quantities(&self) -> &dyn Quantities {
        self
    }

    fn analysis(&self) -> &dyn Analysis {
        self
    }
}
