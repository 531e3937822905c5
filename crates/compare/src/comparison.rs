//! The state of a comparison, which [`sloshbox_kit::side_by_side::SideBySide`] runs.

use crate::arrangement::Arrangement;
use crate::{candidates, oni};
use sloshbox_grid::settings::Kind;
use sloshbox_grid::{Drawing, controls};
use sloshbox_kit::side_by_side::Methods;
use sloshbox_kit::{
    Analysis, CheckedEdit, Choice, Clamp, Controls, Edit, Explanation, Field, Legend, Pane,
    Precision, Quantities, Reason, Result, Spot, Subject, Subjects, Table,
};
use std::sync::Arc;

#[derive(Clone)]
pub struct Comparison {
    pub drawing: Arc<Drawing>,
    pub arrangement: Arrangement,
    panes: Vec<Pane>,
    has_recorded_edit: bool,
}

impl Comparison {
    pub fn new(drawing: Arc<Drawing>, arrangement: Arrangement) -> Result<Self> {
        let panes = arrangement.start(&drawing)?;
        Ok(Self { drawing, arrangement, panes, has_recorded_edit: false })
    }

    /// Whether it is still the start. Only ONI may sit a tick out, and it never runs alone.
    pub fn is_as_drawn(&self) -> bool {
        !self.has_recorded_edit && self.panes.iter().all(|pane| pane.world.tick() == 0)
    }

    /// The place of a method's pane, if it is chosen.
    fn place_of(&self, id: &str) -> Option<usize> {
        self.panes.iter().position(|pane| pane.model.id == id)
    }

    fn choices(&self) -> Vec<(&'static str, &'static str)> {
        self.arrangement.methods().map(|it| (it.model.id, it.label)).collect()
    }
}

impl Methods for Comparison {
    fn panes(&self) -> &[Pane] {
        &self.panes
    }

    fn panes_mut(&mut self) -> &mut [Pane] {
        &mut self.panes
    }

    fn lead_place(&self) -> usize {
        self.place_of(self.arrangement.lead_id()).unwrap_or(0)
    }

    fn check(&self, edit: &Edit) -> Result<CheckedEdit> {
        self.drawing.check(edit)
    }

    fn change_start(&mut self, edit: &CheckedEdit) -> Result<()> {
        let mut arrangement = self.arrangement;
        let drawing = match &**edit {
            Edit::Set { key, value } if arrangement.set(key, value)? => self.drawing.clone(),
            _ => self.drawing.edited(edit)?.into(),
        };
        *self = Self::new(drawing, arrangement)?;
        Ok(())
    }

    fn apply_recorded(&mut self, edit: &CheckedEdit, earlier: &[Spot]) -> Result<()> {
        // The first pane, which is ONI's if it has one, need not be asked: if it refuses, none
        // has changed yet.
        for pane in &self.panes[1..] {
            pane.world.would_accept(edit)?;
        }
        for Pane { model, world, .. } in &mut self.panes {
            if !oni::is_oni(model) {
                world.apply_recorded(edit, earlier)?;
            } else if let Some(stand_in) = oni::stand_in_edit(edit, &self.drawing)? {
                oni::apply_recorded(&mut **world, &stand_in, earlier)?;
            }
        }
        self.has_recorded_edit = true;
        Ok(())
    }

    fn edit_work(&self, edit: &CheckedEdit) -> Result<u64> {
        self.panes.iter().map(|pane| pane.world.edit_work(edit)).sum()
    }

    fn work(&self) -> u64 {
        // Together the four methods take about 25 times as long over a tile as ONI.
        self.drawing.area.tiles() as u64 * 25
    }

    fn quantities(&self) -> &dyn Quantities {
        self
    }

    fn analysis(&self) -> &dyn Analysis {
        self
    }

    fn cautions(&self) -> Vec<String> {
        let named = |pane: &Pane| {
            let name = pane.model.name;
            pane.cautions().into_iter().map(move |text| format!("{name}: {text}"))
        };
        self.panes.iter().flat_map(named).collect()
    }

    fn controls(&self) -> Controls {
        let settings = &self.drawing.settings;
        let lead = Field {
            about: "The method whose masses History, Chart, Ask and Check read",
            value: self.panes[self.lead_place()].model.id.into(),
            ..Field::one_of("lead", "Measure in", &self.choices())
        };
        let own = candidates::parameters(self.arrangement.methods())
            .into_iter()
            .filter(|parameter| !matches!(parameter.kind, Kind::Verbatim))
            .map(|parameter| settings.field(parameter));
        let mut brushes =
            vec!["paint", "erase", "wall", "inlet", "main", "drain", "Water", "CrudeOil", "Magma"];
        if self.place_of(sloshbox_flip::MODEL.id).is_some() {
            brushes.push("splash");
        }
        Controls {
            arrangement: self.arrangement.fields(),
            settings: std::iter::once(lead).chain(own).collect(),
            substances: controls::substances(),
            forms: Choice::list(&self.choices()),
            overlays: Choice::list(&[
                ("plain", "Liquid"),
                ("flow", "Flow"),
                ("pressure", "Pressure"),
            ]),
            legend: vec![
                Legend { clamp: Clamp::Minimum, label: "below a minimum" },
                Legend { clamp: Clamp::Cap, label: "capped" },
                Legend { clamp: Clamp::Stop, label: "stopped" },
            ],
            units: "masses in kg, and other rows in their own units",
            ..controls::with_brushes(&brushes, settings)
        }
    }

    /// The form is the id of a method.
    fn working(&self, form: &str, subjects: &[Subject], precision: Precision) -> Result<Table> {
        let pane = &self.panes[self.place_of(form).unwrap_or(0)];
        Ok(Table { form: pane.model.id, ..pane.world.working("phases", subjects, precision)? })
    }

    fn explanation(&self, subject: Subject, precision: Precision) -> Explanation {
        if self.address_of(subject).is_none() {
            return Explanation::default();
        }
        let mut before = Vec::new();
        let mut reasons = Vec::new();
        let mut after = Vec::new();
        for (pane, (_, label)) in self.panes.iter().zip(self.choices()) {
            let own = pane.world.explanation(subject, precision);
            before.push(format!("{label}: {}", own.before));
            reasons
                .extend(own.reasons.into_iter().map(|it| Reason { phase: pane.model.name, ..it }));
            if !own.after.is_empty() {
                after.push(format!("{label}: {}", own.after));
            }
        }
        Explanation {
            before: before.join("\n"),
            reasons,
            after: after.join("\n"),
            ..Explanation::default()
        }
    }
}

/// A method's workbook or experiment is about that method alone, so a comparison has none.
impl Analysis for Comparison {
    fn has_draws(&self) -> bool {
        self.lead().analysis().has_draws()
    }
}
