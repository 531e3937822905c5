//! What files, questions and exports need. The page's first load leaves it out.

mod json;
mod reference;
#[cfg(feature = "workbook")]
mod workbook;

use crate::world::Oni;
use serde_json::Value;
use sloshbox_kit::{Report, Result, Spot, Study, Table};

impl Study for Oni {
    fn write(&self) -> Vec<(&'static str, Value)> {
        json::write(self)
    }

    fn report_lazily(&self) -> Vec<(&'static str, Report<'_>)> {
        json::report(self)
    }

    fn is_wet(&self, spot: Spot) -> bool {
        self.grid.element(self.grid.tile(spot)).is_liquid()
    }

    fn has_spilled(&self) -> bool {
        self.has_spilled
    }

    /// Only gases drift, and only two liquids can change places.
    fn has_draws(&self) -> bool {
        let mut elements = self.books.elements().chain(self.supplied_elements());
        elements.next().is_some_and(|first| {
            first.is_gas() || self.grid.area.height > 1 && elements.any(|other| other != first)
        })
    }

    fn reference(&self, kg: f32) -> Result<Table> {
        reference::table(kg)
    }

    #[cfg(feature = "workbook")]
    fn workbook(&self, title: &str, ticks: u32, notes: &[&str]) -> Result<Vec<u8>> {
        workbook::write(self, title, ticks, notes)
    }
}
