//! What the page asks of a session.

use super::{Session, When};
#[cfg(feature = "study")]
use crate::export::{self, Format};
use crate::gallery::{self, Listing};
use crate::history::Replay;
use crate::models;
use serde::{Deserialize, Serialize};
use sloshbox_kit::diagram::{Part, Property};
use sloshbox_kit::{
    Area, Controls, Explanation, Ledger, Pane, Precision, Result, Spot, Table, map, refuse,
};

/// The most tiles in a table that leaves the page.
const MOST_COLUMNS: usize = 4096;

/// What may change with every tick.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub tick: u32,
    /// The tick being headed for.
    pub goal: u32,
    pub settling: bool,
    pub still: bool,
    pub horizon: u32,
    /// Rises when the scenario changes, which is when to ask for [`Details`] again.
    pub changes: u32,
    pub selection: Option<Area>,
    /// The tiles that the table covers.
    pub tabled: Area,
    pub ledger: Ledger,
    pub cautions: Vec<String>,
    pub news: Vec<String>,
    /// Empty unless the scene is a comparison.
    pub panes: Vec<PaneStatus>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PaneStatus {
    pub name: &'static str,
    pub pace: &'static str,
    pub tick: u32,
    pub seconds: f64,
    pub ledger: Ledger,
    pub cautions: Vec<String>,
}

/// What changes only with the scenario.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Details {
    pub openings: u32,
    pub title: String,
    pub model: &'static str,
    pub ticks_per_second: u32,
    pub last_tick: u32,
    pub map: Area,
    /// What the picture covers, if the scene is a diagram. `map` then only numbers its parts.
    pub extent: Option<Area>,
    /// The gallery's scene, for as long as it is unchanged.
    pub scene: Option<Listing>,
    pub markers: Vec<Marker>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub controls: Controls,
}

/// The edits recorded at one tick.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Marker {
    pub tick: u32,
    pub summary: String,
}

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
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Sheet {
    pub first_column: usize,
    pub table: Table,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TileReport {
    pub tick: u32,
    pub label: String,
    pub token: String,
    pub explanation: Explanation,
}

impl Session {
    pub fn status(&mut self) -> Status {
        let news = std::mem::take(&mut self.news);
        let (world, scenario) = (self.timeline.world(), self.scenario());
        let pane = |pane: &Pane| PaneStatus {
            name: pane.model.name,
            pace: pane.model.pace,
            tick: pane.world.tick(),
            seconds: f64::from(pane.world.tick()) / f64::from(pane.model.ticks_per_second),
            ledger: pane.world.ledger(),
            cautions: pane.cautions(),
        };
        Status {
            tick: world.tick(),
            goal: scenario.tick,
            settling: self.settling_from.is_some(),
            still: self.still_from.is_some_and(|from| world.tick() >= from),
            horizon: self.horizon,
            changes: self.changes,
            selection: scenario.selection,
            tabled: scenario.tabled(),
            ledger: world.ledger(),
            cautions: world.cautions(),
            news,
            panes: if cfg!(any(feature = "compare", feature = "events")) {
                world.panes().iter().map(pane).collect()
            } else {
                Vec::new()
            },
        }
    }

    pub fn details(&self) -> Details {
        let scenario = self.scenario();
        let marker = |edits: &[(u32, sloshbox_kit::Edit)]| {
            let more = if edits.len() > 1 {
                format!(", and {} more", edits.len() - 1)
            } else {
                String::new()
            };
            Marker { tick: edits[0].0, summary: edits[0].1.summary() + &more }
        };
        let (can_undo, can_redo) = self.undo.available();
        Details {
            openings: self.openings,
            title: scenario.title.clone(),
            model: scenario.model.id,
            ticks_per_second: scenario.model.ticks_per_second,
            last_tick: scenario.last_tick(),
            map: scenario.start.area(),
            extent: models::diagram(scenario.start()).map(|diagram| diagram.extent()),
            scene: gallery::recognise(scenario, &self.listings).cloned(),
            markers: scenario.edits.chunk_by(|a, b| a.0 == b.0).map(marker).collect(),
            can_undo,
            can_redo,
            controls: scenario.controls(),
        }
    }

    /// None means that a history is not yet whole: ask again to go on.
    pub fn sheet(
        &mut self,
        query: &SheetQuery,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Sheet>> {
        let (tabled, first_column) = (self.scenario().tabled(), query.first_column);
        let end = tabled.tiles().min(first_column.saturating_add(query.columns));
        let spots: Vec<_> = (first_column..end).map(|n| tabled.nth(n)).collect();
        if spots.len() > MOST_COLUMNS {
            refuse!(PastLimit: "a table covers at most {MOST_COLUMNS} tiles; select fewer");
        }
        let Some((first, last)) = query.ticks else {
            if let Some(events) = models::events(self.timeline.world()) {
                return Ok(Some(Sheet {
                    first_column: 0,
                    table: events.whole_log(query.precision)?,
                }));
            }
            return Ok(Some(Sheet {
                first_column,
                table: self.timeline.world().table(&query.form, &spots, query.precision),
            }));
        };
        let mut replay = match self.pending_history.take() {
            Some((asked, replay)) if asked == *query && replay.covers(&spots) => replay,
            _ => Replay::new(&self.timeline, first..=last, spots, query.precision)?,
        };
        if replay.work(self.scenario(), keep_going) {
            return Ok(Some(Sheet { first_column, table: replay.table }));
        }
        self.pending_history = Some((query.clone(), replay));
        Ok(None)
    }

    /// A whole sheet, in each of `formats`.
    #[cfg(feature = "study")]
    pub fn export(mut self, query: &SheetQuery, formats: &[Format]) -> Result<Vec<String>> {
        let tick = query.ticks.is_none().then_some(self.scenario().tick);
        self.timeline.seek(tick.unwrap_or(0))?;
        let table = self.sheet(query, &mut || true)?.map(|sheet| sheet.table).unwrap_or_default();
        let (caption, legend) =
            (export::caption(self.scenario(), tick), self.scenario().start.controls().legend);
        Ok(formats.iter().map(|&format| export::table(&table, &caption, &legend, format)).collect())
    }

    pub fn parts(&self) -> Vec<Part> {
        self.timeline.world().diagram().map(|diagram| diagram.parts()).unwrap_or_default()
    }

    pub fn properties(&self, spot: Spot, when: When) -> Vec<Property> {
        self.edited_by(when).diagram().map(|diagram| diagram.properties(spot)).unwrap_or_default()
    }

    pub fn totals(&self) -> Vec<(&'static str, f64)> {
        let world = self.timeline.world();
        world.totals(self.scenario().selection.unwrap_or(world.area()))
    }

    pub fn copy(&self, area: Area, when: When) -> String {
        let world = self.edited_by(when);
        map::write(area.overlap(world.area()).unwrap_or_default(), &|spot| world.token(spot))
            .join("\n")
    }

    /// A tile's mass in full, as text to edit.
    pub fn mass(&self, spot: Spot, when: When) -> String {
        let world = self.edited_by(when);
        if world.area().contains(spot) { world.mass(spot).to_string() } else { String::new() }
    }

    pub fn tile(&self, spot: Spot, precision: Precision) -> Option<TileReport> {
        let world = self.timeline.world();
        let events = models::events(world);
        events.map_or(world.area(), |it| it.selectable()).contains(spot).then(|| TileReport {
            tick: world.tick(),
            label: events.map_or_else(|| spot.label(world.area()), |it| it.name(spot)),
            token: world.token(spot),
            explanation: world.explain(spot, precision),
        })
    }
}
