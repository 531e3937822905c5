//! The page's table: the working of this tick, or a history.

use super::Session;
#[cfg(feature = "study")]
use crate::export::{self, Format};
use crate::history::{self, Replay};
use crate::probe::Probe;
use serde::{Deserialize, Serialize};
use sloshbox_kit::{Group, Precision, Quantity, Result, Subject, Table, refuse};

/// The most tiles in a table that leaves the page.
const MOST_COLUMNS: usize = 4096;

/// A window on the table of this tick or, given `ticks`, on the history.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SheetQuery {
    pub form: String,
    pub first_column: usize,
    pub columns: usize,
    /// The first and the last.
    pub ticks: Option<(u32, u32)>,
    pub precision: Precision,
    /// What a history shows. If its columns lack that, they show their main quantity.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub quantity: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Sheet {
    pub first_column: usize,
    pub table: Table,
    /// What a history holds, in a few words.
    pub caption: String,
    /// What else it could hold. The first is the default.
    pub quantities: Vec<Quantity>,
}

impl Session {
    /// None means that a history is not yet whole: ask again to go on.
    pub fn sheet(
        &mut self,
        query: &SheetQuery,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Sheet>> {
        let group = self.scenario().group();
        let world = self.timeline.world();
        // The scene's own quantities are few, and always come whole.
        let first_column = if group == Group::Scene { 0 } else { query.first_column };
        let end = group.count().min(first_column.saturating_add(query.columns));
        if end.saturating_sub(first_column) > MOST_COLUMNS {
            refuse!(PastLimit: "a table covers at most {MOST_COLUMNS} tiles; select fewer");
        }
        let subjects: Vec<_> = (first_column..end).map(|n| group.nth(n)).collect();
        let Some((first, last)) = query.ticks else {
            let table = world.working(&query.form, &subjects, query.precision)?;
            return Ok(Some(Sheet { first_column, table, ..Sheet::default() }));
        };

        let first_part = subjects.first().filter(|&&subject| subject != Subject::Scene);
        let quantities = first_part.map_or(Vec::new(), |&it| world.quantities().measurable(it));
        let quantity =
            query.quantity.as_deref().filter(|id| quantities.iter().any(|it| it.id == *id));
        let probes = Probe::columns(world.quantities(), &subjects, quantity)?;
        let mut replay = match self.pending_history.take() {
            Some((asked, replay)) if asked == *query && replay.probes == probes => replay,
            _ => Replay::new(&self.timeline, first..=last, probes, query.precision)?,
        };
        if !replay.work(self.scenario(), keep_going) {
            self.pending_history = Some((query.clone(), replay));
            return Ok(None);
        }
        let caption = history::caption(self.scenario(), &subjects, quantity);
        Ok(Some(Sheet { first_column, table: replay.table, caption, quantities }))
    }

    /// A whole sheet, in each of `formats`.
    #[cfg(feature = "study")]
    pub fn export(mut self, query: &SheetQuery, formats: &[Format]) -> Result<Vec<String>> {
        let tick = query.ticks.is_none().then_some(self.scenario().tick);
        self.timeline.seek(tick.unwrap_or(0))?;
        let Sheet { table, caption, .. } = self.sheet(query, &mut || true)?.unwrap_or_default();
        let caption = match tick {
            Some(_) => export::caption_of(self.scenario(), self.scenario().tick, &table),
            None => export::titled(self.scenario(), &caption),
        };
        let controls = self.scenario().start.controls();
        let (legend, _) = controls.key_to(table.form);
        Ok(formats.iter().map(|&format| export::table(&table, &caption, legend, format)).collect())
    }
}
