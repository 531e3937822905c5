use crate::methods::{self, Arrangement, CANDIDATES};
use sloshbox_grid::settings::Kind;
use sloshbox_grid::{Drawing, TICKS_PER_SECOND, controls};
use sloshbox_kit::frame::{Frame, View};
use sloshbox_kit::{
    Area, Choice, Clamp, Controls, Edit, Explanation, Field, Fields, Ledger, Legend, Pane,
    Precision, Reason, Result, Shape, Spot, StateHasher, Study, Table, World, packing, variants,
};
use std::sync::Arc;

#[derive(Clone)]
pub struct Comparison {
    tick: u32,
    pub drawing: Arc<Drawing>,
    pub arrangement: Arrangement,
    panes: Vec<Pane>,
}

impl Comparison {
    fn new(drawing: Arc<Drawing>, arrangement: Arrangement) -> Result<Self> {
        Ok(Self { tick: 0, panes: arrangement.start(&drawing)?, drawing, arrangement })
    }

    pub fn read(fields: &mut Fields) -> Result<Self> {
        let arrangement = Arrangement::read(fields)?;
        Self::new(
            Drawing::read(fields, &methods::parameters(CANDIDATES.iter()))?.into(),
            arrangement,
        )
    }

    /// The arrangement comes first, then the drawing.
    pub fn unpack(mut bytes: &[u8]) -> Result<Self> {
        let (chosen, lead, by_seconds) = packing::take(&mut bytes)?;
        let drawing = Drawing::unpack(bytes, &methods::parameters(CANDIDATES.iter()))?;
        Self::new(drawing.into(), Arrangement { chosen, lead, by_seconds })
    }

    fn pane(&self, id: &str) -> &Pane {
        self.panes.iter().find(|pane| pane.model.id == id).unwrap_or(&self.panes[0])
    }

    pub fn lead(&self) -> &Pane {
        self.pane(CANDIDATES[usize::from(self.arrangement.lead)].model.id)
    }

    /// The comparison's ticks in one of the pane's own.
    fn period(&self, pane: &Pane) -> u32 {
        if self.arrangement.by_seconds { TICKS_PER_SECOND / pane.model.ticks_per_second } else { 1 }
    }

    fn advance(&mut self, step: fn(&mut dyn World)) {
        self.tick += 1;
        for n in 0..self.panes.len() {
            if self.tick.is_multiple_of(self.period(&self.panes[n])) {
                step(&mut *self.panes[n].world);
            }
        }
    }

    fn choices(&self) -> Vec<(&'static str, &'static str)> {
        self.arrangement.methods().map(|it| (it.model.id, it.label)).collect()
    }
}

/// ONI keeps a tile's building under new liquid, and its liquid under a new building. The other
/// methods replace the whole tile, so ONI's is erased first.
fn edit_oni(oni: &mut dyn World, edit: &Edit, earlier: &[Spot]) -> Result<()> {
    if let Edit::Paint { shape: shape @ (Shape::Stroke { .. } | Shape::Rectangle(_)), with } = edit
    {
        let paint = |with: &str| Edit::Paint { shape: shape.clone(), with: with.into() };
        // A refusal must come before the erasing. A building will then stand on nothing.
        let on_nothing = oni.check(&paint(&format!("0+{with}")));
        oni.would_accept(on_nothing.as_ref().unwrap_or(edit))?;
        oni.apply_recorded(&paint("."), earlier)?;
    }
    oni.apply_recorded(edit, earlier)
}

impl World for Comparison {
    fn tick(&self) -> u32 {
        self.tick
    }

    fn step(&mut self) {
        self.advance(|world| world.step());
    }

    fn step_readably(&mut self) {
        self.advance(|world| world.step_readably());
    }

    fn still_since(&self) -> Option<u32> {
        self.panes.iter().try_fold(0, |since, pane| {
            Some((pane.world.still_since()? * self.period(pane)).max(since))
        })
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        self.panes.iter().map(|pane| pane.world.bytes()).sum()
    }

    fn hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        self.panes.iter().for_each(|pane| hasher.bytes(&pane.world.hash().to_le_bytes()));
        hasher.finish()
    }

    fn area(&self) -> Area {
        self.drawing.area
    }

    fn check(&self, edit: &Edit) -> Result<Edit> {
        self.drawing.check(edit)
    }

    fn apply(&mut self, edit: &Edit) -> Result<()> {
        if self.tick == 0 {
            let mut arrangement = self.arrangement;
            *self = match edit {
                Edit::Set { key, value } if arrangement.set(key, value)? => {
                    Self::new(self.drawing.clone(), arrangement)?
                }
                _ => Self::new(self.drawing.edited(edit)?.into(), arrangement)?,
            };
            return Ok(());
        }
        self.apply_recorded(edit, &[])
    }

    fn apply_recorded(&mut self, edit: &Edit, earlier: &[Spot]) -> Result<()> {
        // The first pane, which is ONI's if it has one, need not be asked: if it refuses, none
        // has changed yet.
        self.panes[1..].iter().try_for_each(|pane| pane.world.would_accept(edit))?;
        for Pane { model, world, .. } in &mut self.panes {
            if !methods::is_oni(model) {
                world.apply_recorded(edit, earlier)?;
            } else if let Some(edit) = methods::oni_edit(edit, &self.drawing)? {
                edit_oni(&mut **world, &edit, earlier)?;
            }
        }
        Ok(())
    }

    fn edit_work(&self, edit: &Edit) -> Result<u64> {
        self.panes.iter().map(|pane| pane.world.edit_work(edit)).sum()
    }

    fn typed(&self, spot: Spot, text: &str) -> Edit {
        self.lead().world.typed(spot, text)
    }

    fn mass(&self, spot: Spot) -> f32 {
        self.lead().world.mass(spot)
    }

    fn token(&self, spot: Spot) -> String {
        if self.tick == 0 {
            self.drawing.at(spot).write(None)
        } else {
            self.lead().world.token(spot)
        }
    }

    fn ledger(&self) -> Ledger {
        variants::sum_of_ledgers(&self.panes).unwrap_or_default()
    }

    /// By method, not by substance.
    fn totals(&self, area: Area) -> Vec<(&'static str, f64)> {
        let total = |pane: &Pane| {
            (pane.model.name, pane.world.totals(area).iter().fold(0.0, |sum, total| sum + total.1))
        };
        self.panes.iter().map(total).filter(|total| total.1 > 0.0).collect()
    }

    fn cautions(&self) -> Vec<String> {
        self.panes
            .iter()
            .flat_map(|pane| {
                pane.cautions().into_iter().map(|text| format!("{}: {text}", pane.model.name))
            })
            .collect()
    }

    fn controls(&self) -> Controls {
        let settings = &self.drawing.settings;
        let lead = Field {
            about: "The method whose masses History, Chart, Ask and Check read",
            value: self.lead().model.id.into(),
            ..Field::one_of("lead", "Measure in", &self.choices())
        };
        let own = methods::parameters(self.arrangement.methods())
            .into_iter()
            .filter(|parameter| !matches!(parameter.kind, Kind::Verbatim))
            .map(|parameter| settings.field(parameter));
        let has_velocity = self.pane("flip").model.id == "flip";
        let brushes = [
            "splash", "paint", "erase", "wall", "inlet", "main", "drain", "Water", "CrudeOil",
            "Magma",
        ];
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
            legend: [
                (Clamp::Minimum, "below a minimum"),
                (Clamp::Cap, "capped"),
                (Clamp::Stop, "stopped"),
            ]
            .map(|(clamp, label)| Legend { clamp, label })
            .into(),
            units: "masses in kg, and other rows in their own units",
            ..controls::with_brushes(&brushes[usize::from(!has_velocity)..], settings)
        }
    }

    fn table(&self, form: &str, spots: &[Spot], precision: Precision) -> Table {
        let pane = self.pane(form);
        Table { form: pane.model.id, ..pane.world.table("phases", spots, precision) }
    }

    fn explain(&self, spot: Spot, precision: Precision) -> Explanation {
        let (mut before, mut reasons, mut after) = (Vec::new(), Vec::new(), Vec::new());
        for (pane, (_, label)) in self.panes.iter().zip(self.choices()) {
            let own = pane.world.explain(spot, precision);
            before.push(format!("{label}: {}", own.before));
            reasons.extend(
                own.reasons.into_iter().map(|reason| Reason { phase: pane.model.name, ..reason }),
            );
            after.extend((!own.after.is_empty()).then(|| format!("{label}: {}", own.after)));
        }
        Explanation {
            before: before.join("\n"),
            reasons,
            after: after.join("\n"),
            actions: Vec::new(),
        }
    }

    fn draw(&self, view: &View, frame: &mut Frame) {
        self.lead().world.draw(view, frame);
    }

    fn panes(&self) -> &[Pane] {
        &self.panes
    }

    fn pack(&self) -> Vec<u8> {
        let (mut bytes, Arrangement { chosen, lead, by_seconds }) = (Vec::new(), self.arrangement);
        packing::put(&mut bytes, &(chosen, lead, by_seconds));
        bytes.extend(self.drawing.pack());
        bytes
    }

    fn study(&self) -> Option<&dyn Study> {
        #[cfg(feature = "study")]
        return Some(self);
        #[cfg(not(feature = "study"))]
        None
    }
}
