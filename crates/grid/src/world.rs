//! A [`Method`] as a whole simulation.

use crate::editing::Painting;
use crate::settings::SEED;
use crate::{Context, Drawing, Fixture, GridLedger, Material, Method, Path, Tile};
use sloshbox_kit::{
    Analysis, Area, Experiment, Ledger, LedgerObserver, Quantities, Quantity, Result, Spot,
    StateHasher, World, tiles,
};
use std::sync::Arc;

#[derive(Clone)]
pub struct GridWorld<M> {
    pub(crate) tick: u32,
    pub(crate) drawing: Arc<Drawing>,
    /// True until it steps or takes a recorded edit.
    pub(crate) is_as_drawn: bool,
    /// What the method rounded or left out of the drawing.
    approximations: Arc<[String]>,
    /// Mass, and then the method's own.
    pub(crate) tile_quantities: Arc<[Quantity]>,
    pub(crate) fixtures: Arc<[(Spot, Fixture)]>,
    pub(crate) state: M,
    pub(crate) ledger: GridLedger,
    /// Nothing has changed, or could have, since this tick.
    pub(crate) unchanged_since: u32,
    pub(crate) painting: Option<Box<Painting>>,
}

impl<M: Method> GridWorld<M> {
    pub fn new(drawing: Arc<Drawing>) -> Result<Self> {
        let mut approximations =
            drawing.count_changes(&|token| Some(token.foreign.as_ref()?.change));
        approximations.extend(drawing.count_changes(&|token| {
            let (_, change) = M::fit(&token.tile);
            change
        }));
        let mut world = Self {
            tick: 0,
            is_as_drawn: true,
            approximations: approximations.into(),
            tile_quantities: [&[tiles::MASS], M::QUANTITIES].concat().into(),
            fixtures: Arc::new([]),
            state: M::empty(drawing.area, &drawing.settings)?,
            ledger: GridLedger::default(),
            unchanged_since: 0,
            painting: None,
            drawing,
        };
        let mut changes = world.drawing.as_changes();
        world.fixtures = world.accept(&mut changes)?;
        let (state, context) = world.state_and_context();
        state.put(&changes, context);
        state.prepare();
        world.ledger = GridLedger::new(Material::all().zip(world.state.totals(world.area())));
        Ok(world)
    }

    pub fn start(drawing: Arc<Drawing>) -> Result<Box<dyn World>> {
        Ok(Box::new(Self::new(drawing)?))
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
        let is_skipped = self.still_since().is_some() && path == Path::Tuned;
        if !is_skipped && self.state.step(context, &mut self.ledger, path) {
            self.unchanged_since = self.tick + 1;
        }
        self.tick += 1;
        self.is_as_drawn = false;
        self.painting = None;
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

    fn step_observed(&mut self, observer: LedgerObserver) {
        self.ledger.observe();
        self.step();
        for (spot, material, kg) in self.ledger.take_observed() {
            if kg != 0.0 {
                observer(spot, material.name(), kg);
            }
        }
    }

    fn still_since(&self) -> Option<u32> {
        (self.unchanged_since < self.tick).then_some(self.unchanged_since)
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        // Later states share the drawing, but each changed start has its own.
        let drawing = if self.tick == 0 { self.drawing.bytes() } else { 0 };
        size_of::<Self>() + self.state.bytes() + drawing
    }

    fn work(&self) -> u64 {
        self.area().tiles() as u64 * u64::from(M::STEPPING_SLOWNESS)
    }

    fn hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        hasher.word(self.tick);
        hasher.word(self.area().width as u32);
        hasher.word(self.area().height as u32);
        // A comparison's drawing also has the settings of other methods, which do nothing here.
        for parameter in M::PARAMETERS {
            hasher.text(&self.drawing.settings.text(parameter));
        }
        hasher.word(self.fixtures.len() as u32);
        for &(spot, fixture) in self.fixtures.iter() {
            hasher.word(spot.x as u32);
            hasher.word(spot.y as u32);
            hasher.text(&Tile::with_fixture(fixture).write(None));
        }
        self.state.hash(&mut hasher);
        hasher.finish()
    }

    fn area(&self) -> Area {
        self.drawing.area
    }

    fn ledger(&self) -> Ledger {
        let totals = Material::all().zip(self.state.totals(self.area()));
        let account = |(material, kg)| self.ledger.account(material, material.name(), kg);
        Ledger::new(totals.filter_map(account).collect(), M::rounding(self.tick))
    }

    fn cautions(&self) -> Vec<String> {
        let mut cautions = self.state.cautions(self.context());
        cautions.extend(Drawing::note_on(&self.approximations));
        cautions
    }

    fn quantities(&self) -> &dyn Quantities {
        self
    }

    fn analysis(&self) -> &dyn Analysis {
        self
    }
}

impl<M: Method> Analysis for GridWorld<M> {
    fn has_draws(&self) -> bool {
        M::PARAMETERS.iter().any(|parameter| parameter.key == SEED.key)
    }

    fn experiment(&self) -> Option<Experiment> {
        self.state.experiment(self.context())
    }
}
