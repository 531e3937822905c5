use crate::explain;
use crate::sim::Oni;
use sloshbox_kit::{Analysis, Result, Table, only_in_jobs};

impl Analysis for Oni {
    /// Draws decide only how gases drift, and when one liquid sinks through another.
    fn has_draws(&self) -> bool {
        let mut elements = self.ledger.substances().chain(self.supplied_elements());
        elements.next().is_some_and(|first| {
            first.is_gas() || self.grid.area.height > 1 && elements.any(|other| other != first)
        })
    }

    fn reference(&self, kg: f32) -> Result<Table> {
        only_in_jobs();
        explain::reference::table(kg)
    }

    #[cfg(feature = "workbook")]
    fn workbook(&self, title: &str, ticks: u32, notes: &[&str]) -> Result<Vec<u8>> {
        crate::io::workbook::write(self, title, ticks, notes)
    }
}
