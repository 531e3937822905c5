//! A [`Method`] as a whole model.

use crate::editing::{Painting, as_splash};
use crate::{Books, Cause, Context, Drawing, Fixture, Material, Method, Path, Tile};
use crate::{controls, picture};
use sloshbox_kit::frame::{Frame, View};
use sloshbox_kit::{
    Area, Cell, Controls, Edit, Explanation, Fields, Ledger, Precision, Relocation, Result, Row,
    Spot, StateHasher, Study, Table, World, mass,
};
use std::sync::Arc;

#[derive(Clone)]
pub struct GridWorld<M> {
    pub(crate) tick: u32,
    pub(crate) drawing: Arc<Drawing>,
    /// What the method rounded or left out of the drawing.
    pub(crate) departures: Arc<[String]>,
    pub(crate) fixtures: Arc<[(Spot, Fixture)]>,
    pub(crate) state: M,
    pub(crate) books: Books,
    /// Nothing has changed, or could have, since this tick.
    pub(crate) quiet_since: u32,
    pub(crate) painting: Option<Box<Painting>>,
}

impl<M: Method> GridWorld<M> {
    pub fn new(drawing: Arc<Drawing>) -> Result<Self> {
        let mut departures = drawing.tally(&|token| Some(token.foreign.as_ref()?.1));
        departures.extend(drawing.tally(&|token| M::fit(&token.tile).1));
        let mut world = Self {
            tick: 0,
            departures: departures.into(),
            fixtures: Arc::new([]),
            state: M::empty(drawing.area, &drawing.settings)?,
            books: Books::default(),
            quiet_since: 0,
            painting: None,
            drawing,
        };
        let mut changes = world.drawing.whole();
        world.fixtures = world.accept(&mut changes)?;
        let (state, context) = world.state_and_context();
        state.put(&changes, context);
        state.prepare();
        for (material, kg) in Material::all().zip(world.state.totals(world.drawing.area)) {
            world.books.record(material, Cause::Start, kg);
        }
        Ok(world)
    }

    /// For [`sloshbox_kit::Model::read`].
    pub fn read(fields: &mut Fields) -> Result<Box<dyn World>> {
        Ok(Box::new(Self::new(Drawing::read(fields, M::PARAMETERS)?.into())?))
    }

    /// For [`sloshbox_kit::Model::unpack`].
    pub fn unpack(bytes: &[u8]) -> Result<Box<dyn World>> {
        Ok(Box::new(Self::new(Drawing::unpack(bytes, M::PARAMETERS)?.into())?))
    }

    pub fn state(&self) -> &M {
        &self.state
    }

    pub fn context(&self) -> Context<'_> {
        Context { tick: self.tick, settings: &self.drawing.settings, fixtures: &self.fixtures }
    }

    pub(crate) fn state_and_context(&mut self) -> (&mut M, Context<'_>) {
        let settings = &self.drawing.settings;
        (&mut self.state, Context { tick: self.tick, settings, fixtures: &self.fixtures })
    }

    pub(crate) fn tile(&self, spot: Spot) -> Tile {
        self.context().fixture(spot).map_or_else(|| self.state.tile(spot), Tile::with_fixture)
    }

    fn advance(&mut self, path: Path) {
        let context =
            Context { tick: self.tick, settings: &self.drawing.settings, fixtures: &self.fixtures };
        let is_still = self.quiet_since < self.tick && path == Path::Tuned;
        if !is_still && self.state.step(context, &mut self.books, path) {
            self.quiet_since = self.tick + 1;
        }
        self.tick += 1;
        self.painting = None;
    }
}

/// "500 kg of Water and 30 kg of Crude Oil".
fn describe(tile: &Tile, precision: Precision) -> String {
    let part = |&(material, kg): &(Material, f32)| {
        format!("{} of {}", mass::show(kg, precision), material.name())
    };
    match tile.contents.iter().map(part).collect::<Vec<_>>().join(" and ") {
        _ if tile.main().is_solid() => tile.main().name().to_owned(),
        nothing if nothing.is_empty() => "nothing".to_owned(),
        parts => parts,
    }
}

impl<M: Method> World for GridWorld<M> {
    fn tick(&self) -> u32 {
        self.tick
    }

    fn step(&mut self) {
        self.advance(Path::Tuned);
    }

    fn step_readably(&mut self) {
        self.advance(Path::Readable);
    }

    fn still_since(&self) -> Option<u32> {
        (self.quiet_since < self.tick).then_some(self.quiet_since)
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        // Later states share the drawing, but each changed start has its own.
        size_of::<Self>()
            + self.state.bytes()
            + if self.tick == 0 { self.drawing.bytes() } else { 0 }
    }

    fn hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        self.state.hash(&mut hasher);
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
            *self = Self::new(self.drawing.edited(edit)?.into())?;
            return Ok(());
        }
        self.edit(edit, &[])
    }

    fn apply_recorded(&mut self, edit: &Edit, earlier: &[Spot]) -> Result<()> {
        self.edit(edit, earlier)
    }

    fn would_accept(&self, edit: &Edit) -> Result<()> {
        edit.cost(self.area())?;
        if as_splash(edit).is_none() && Relocation::of(edit, self.area()).is_none() {
            self.accept(&mut self.changes(edit, &[])?)?;
        }
        Ok(())
    }

    fn edit_work(&self, edit: &Edit) -> Result<u64> {
        Ok(match as_splash(edit) {
            Some((points, size)) => {
                edit.work(self.area(), 0)? + self.state.splash_work(points, size)
            }
            None => edit.work(self.area(), M::PAINTING_SLOWNESS)?,
        })
    }

    /// A typed mass keeps the tile's material. Any other token is taken as it is.
    fn typed(&self, spot: Spot, text: &str) -> Edit {
        let (material, trimmed) = (self.tile(spot).main(), text.trim());
        let is_mass = trimmed != "."
            && trimmed.starts_with(|c: char| c.is_ascii_digit() || "~,.".contains(c));
        match is_mass && material.full_kg() > 0.0 {
            true => Edit::tile(spot, &format!("{}:{text}", material.id())),
            false => Edit::tile(spot, text),
        }
    }

    fn mass(&self, spot: Spot) -> f32 {
        self.state.tile(spot).kg()
    }

    fn token(&self, spot: Spot) -> String {
        if self.tick == 0 { self.drawing.at(spot).write(None) } else { self.tile(spot).write(None) }
    }

    fn ledger(&self) -> Ledger {
        self.books.ledger(&self.state.totals(self.area()), M::rounding(self.tick))
    }

    fn totals(&self, area: Area) -> Vec<(&'static str, f64)> {
        let totals = Material::all().zip(self.state.totals(area));
        totals.filter(|total| total.1 > 0.0).map(|(material, kg)| (material.name(), kg)).collect()
    }

    fn cautions(&self) -> Vec<String> {
        let mut cautions = self.state.cautions(self.context());
        cautions.extend(Drawing::note_on(&self.departures));
        cautions
    }

    fn controls(&self) -> Controls {
        let settings = &self.drawing.settings;
        Controls {
            settings: M::PARAMETERS.iter().map(|parameter| settings.field(parameter)).collect(),
            substances: controls::substances(),
            ..M::controls(settings)
        }
    }

    fn table(&self, _form: &str, spots: &[Spot], precision: Precision) -> Table {
        let (mut rows, next) = self.state.working(self.context(), spots, precision);
        let masses = |label, about, state: &M| {
            let cell = |&spot: &Spot| {
                let tile = state.tile(spot);
                Cell::mass(tile.kg(), precision).because(describe(&tile, precision), &[])
            };
            Row { strong: true, ..Row::new(label, about, spots.iter().map(cell).collect()) }
        };
        rows.insert(
            0,
            Row {
                editable: true,
                ..masses("CurrentMass", "What the tile holds now, in kg", &self.state)
            },
        );
        rows.push(masses("NextMass", "What the tile holds at the next tick, in kg", &next));
        let is_wall =
            |spot| self.state.tile(spot).main().is_solid() && next.tile(spot).main().is_solid();
        Table::of_tiles(controls::WORKING, spots, self.area(), &is_wall, rows)
    }

    fn explain(&self, spot: Spot, precision: Precision) -> Explanation {
        let (reasons, next) = self.state.reasons(self.context(), spot, precision);
        let (tile, next) = (self.tile(spot), next.tile(spot));
        let before = match tile.fixture {
            Some(Fixture::Inlet(inlet)) => inlet.describe(),
            Some(Fixture::Drain) => "A drain: it removes whatever enters.".to_owned(),
            None if tile.main().is_solid() => format!("{}, a solid.", tile.main().name()),
            None => format!("Has {}.", describe(&tile, precision)),
        };
        let after = match tile.fixture.is_some() || tile.main().is_solid() && next.main().is_solid()
        {
            true => String::new(),
            false => format!("Ends with {}.", describe(&next, precision)),
        };
        Explanation { before, reasons, after, actions: Vec::new() }
    }

    fn draw(&self, view: &View, frame: &mut Frame) {
        frame.figures.clear();
        let Some(visible) = view.visible(self.area()) else { return };
        frame.surround(view, self.area());
        self.state.draw(self.context(), view, visible, frame);
        picture::fixtures(self.context(), view, visible, frame);
        frame.selection(view);
        frame.rulers(view, self.area(), visible);
    }

    fn pack(&self) -> Vec<u8> {
        self.drawing.pack()
    }

    fn study(&self) -> Option<&dyn Study> {
        #[cfg(feature = "study")]
        return Some(self);
        #[cfg(not(feature = "study"))]
        None
    }
}
