//! What the page asks of a session, apart from its table.

use super::{Session, When};
use crate::gallery::{self, Listing};
use crate::notes::{Note, Viewpoint};
use crate::probe::buildings_of;
use serde::Serialize;
use sloshbox_kit::buildings::BuildingReport;
use sloshbox_kit::diagram::{Part, Property};
use sloshbox_kit::temperature::Scale;
use sloshbox_kit::tiles::{Picked, TEMPERATURE};
use sloshbox_kit::{
    Area, CheckedEdit, Controls, Explanation, Ledger, Pane, Precision, Quantity, Spot, Subject,
    Suggestion, World, map,
};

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
    /// It still moves, but has stopped going anywhere.
    pub steady: bool,
    pub horizon: u32,
    /// Rises when the scenario changes, which is when to ask for [`Details`] again.
    pub changes: u32,
    pub selection: Option<Area>,
    /// The tiles that the table covers.
    pub tabled: Area,
    pub ledger: Ledger,
    pub cautions: Vec<String>,
    /// A setting that answers one of the cautions.
    pub suggestion: Option<Suggestion>,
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
    /// The part of a large map that the view opens on.
    pub opening_view: Option<Area>,
    /// The gallery's scene, for as long as it is unchanged.
    pub scene: Option<Listing>,
    pub markers: Vec<Marker>,
    pub notes: Vec<Note>,
    pub viewpoint: Viewpoint,
    pub can_undo: bool,
    pub can_redo: bool,
    pub controls: Controls,
    pub has_buildings: bool,
    /// What can be read of its tiles or parts.
    pub quantities: Vec<Quantity>,
}

/// The edits recorded at one tick.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Marker {
    pub tick: u32,
    pub summary: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TileReport {
    pub tick: u32,
    pub label: String,
    pub token: String,
    pub explanation: Explanation,
    /// The brush that paints it as it is.
    pub picked: Option<Picked>,
}

impl Session {
    pub fn status(&mut self) -> Status {
        let news = std::mem::take(&mut self.news);
        let world = self.timeline.world();
        let scenario = self.scenario();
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
            steady: self.timeline.is_steady(),
            horizon: self.horizon,
            changes: self.changes,
            selection: scenario.selection(),
            tabled: scenario.tabled(),
            ledger: world.ledger(),
            cautions: world.cautions(),
            suggestion: world.suggestion(),
            news,
            panes: world.panes().iter().map(pane).collect(),
        }
    }

    pub fn details(&self) -> Details {
        let scenario = self.scenario();
        let marker = |edits: &[(u32, CheckedEdit)]| {
            let (tick, first) = &edits[0];
            let summary = match edits.len() - 1 {
                0 => first.summary(),
                more => format!("{}, and {more} more", first.summary()),
            };
            Marker { tick: *tick, summary }
        };
        let (can_undo, can_redo) = self.undo.available();
        Details {
            openings: self.openings,
            title: scenario.title.clone(),
            model: scenario.model.id,
            ticks_per_second: scenario.model.ticks_per_second,
            last_tick: scenario.last_tick(),
            map: scenario.start.area(),
            extent: scenario.start().diagram().map(|diagram| diagram.extent()),
            opening_view: scenario.start().opening_view(),
            scene: gallery::recognise(scenario, &self.listings).cloned(),
            markers: scenario.edits.chunk_by(|(a, _), (b, _)| a == b).map(marker).collect(),
            notes: scenario.notes.clone(),
            viewpoint: scenario.viewpoint.clone(),
            can_undo,
            can_redo,
            controls: scenario.controls(),
            has_buildings: buildings_of(scenario.start()).is_some(),
            quantities: scenario.quantities_of_parts(),
        }
    }

    pub fn parts(&self) -> Vec<Part> {
        self.timeline.world().diagram().map(|diagram| diagram.parts()).unwrap_or_default()
    }

    pub fn properties(&self, spot: Spot, when: When) -> Vec<Property> {
        let world = self.edited_by(when);
        let part = world.quantities().subject_at(Area::of(spot));
        world.diagram().zip(part).map_or(Vec::new(), |(diagram, part)| diagram.properties(part))
    }

    pub fn totals(&self) -> Vec<(&'static str, f64)> {
        let world = self.timeline.world();
        world.totals(self.scenario().selection().unwrap_or(world.area()))
    }

    pub fn copy(&self, area: Area, when: When) -> String {
        let world = self.edited_by(when);
        let token =
            |spot| buildings_of(world).map_or_else(|| world.token(spot), |it| it.whole_token(spot));
        map::write(area.overlap(world.area()).unwrap_or_default(), &token).join("\n")
    }

    /// The buildings in a tile, with the settings that an edit would change.
    pub fn buildings(&self, spot: Spot, when: When, precision: Precision) -> Vec<BuildingReport> {
        let at =
            |world: &dyn World| buildings_of(world).map_or(Vec::new(), |it| it.at(spot, precision));
        let mut reports = at(self.timeline.world());
        if self.edited_by(when).tick() != self.timeline.world().tick() {
            let at_start = at(self.scenario().start());
            for report in &mut reports {
                let is_it =
                    |it: &&BuildingReport| (&it.name, it.origin) == (&report.name, report.origin);
                let then = at_start.iter().find(is_it).cloned();
                (report.settings, report.more_settings, report.actions) =
                    then.map(|it| (it.settings, it.more_settings, it.actions)).unwrap_or_default();
            }
        }
        reports
    }

    /// A tile's mass in full, as text to edit.
    pub fn mass(&self, spot: Spot, when: When) -> String {
        let world = self.edited_by(when);
        if world.area().contains(spot) { world.mass(spot).to_string() } else { String::new() }
    }

    /// A tile's temperature in full and with its unit, as text to edit. It is empty if there is none.
    pub fn temperature(&self, spot: Spot, when: When) -> String {
        let world = self.edited_by(when);
        let read = |scale: Scale| {
            let degrees = world.quantities().read(Subject::tile(spot), TEMPERATURE)?;
            Some(format!("{degrees} {}", scale.unit()))
        };
        world.scale().and_then(read).unwrap_or_default()
    }

    pub fn readout(&self, spot: Spot, precision: Precision) -> Vec<(String, String)> {
        let tiles = self.timeline.world().quantities().tiles();
        tiles
            .filter(|it| it.map().contains(spot))
            .map_or(Vec::new(), |it| it.readout(spot, precision))
    }

    pub fn tile(&self, spot: Spot, precision: Precision) -> Option<TileReport> {
        let world = self.timeline.world();
        let quantities = world.quantities();
        let subject = quantities.subject_at(Area::of(spot))?;
        let tiles = quantities.tiles();
        Some(TileReport {
            tick: world.tick(),
            label: tiles.map_or_else(|| quantities.name(subject), |tiles| spot.label(tiles.map())),
            token: world.token(spot),
            explanation: world.explanation(subject, precision),
            picked: tiles.and_then(|tiles| tiles.picked(spot)),
        })
    }
}
