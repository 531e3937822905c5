use crate::books::{Books, Cause};
use crate::building::{Building, Fixture, Machine};
use crate::contents::Stage;
use crate::grid::{Grid, Planes, Side};
use crate::rules::Path;
use crate::settings::Settings;
use crate::trace::{Act, Recorder, Rule};
use crate::tuned::Sleep;
use crate::{controls, draw, edit, explain, rules, token, wire};
use sloshbox_elements::Element;
use sloshbox_kit::frame::{Frame, View};
use sloshbox_kit::{
    Area, Controls, Edit, Explanation, Ledger, Precision, Result, Spot, StateHasher, Study, Table,
    World,
};

/// The rules repeat their pattern after this many ticks, so as many quiet ones prove stillness.
pub const QUIET_TICKS: u32 = 4;

#[derive(Clone, Debug)]
pub struct Oni {
    pub tick: u32,
    pub settings: Settings,
    pub grid: Grid,
    /// By tile, in the order of the sweep.
    pub machines: Vec<(usize, Machine)>,
    pub droplets: Vec<Droplet>,
    /// The ticks of overpressure that each damaged wall tile has taken.
    pub damage: Vec<(usize, u32)>,
    pub books: Books,
    /// The map is still what this recipe makes, so a link need only name it.
    pub recipe: Option<&'static str>,
    /// No rule has acted, or could have, since this tick.
    pub quiet_since: u32,
    /// Liquid has gone over an edge or off the map.
    pub has_spilled: bool,
    /// The most that was painted into one tile, in kg. It sets the scale of the picture.
    pub peak_kg: f32,
    pub scratch: Scratch,
}

/// Liquid falling outside the grid.
#[derive(Clone, Copy, Debug)]
pub struct Droplet {
    pub tile: usize,
    pub element: Element,
    pub kg: f32,
}

/// Working space for a tick. It holds no state, so a copy starts empty.
#[derive(Debug, Default)]
pub struct Scratch {
    /// The grid as the current sweep found it.
    pub before: Planes,
    /// What each liquid tile had left after its gifts, in kg.
    pub remaining: Vec<f32>,
    /// The tuned path's gifts along one row, in kg.
    pub gifts: Vec<[f32; 4]>,
    /// Added to a tile of the current row, it gives the key of that tile's random draw.
    pub draw_base: u32,
    pub sleep: Sleep,
    pub recorder: Option<Recorder>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Oni {
    pub fn empty(area: Area, settings: Settings) -> Self {
        Self {
            tick: 0,
            settings,
            grid: Grid::new(area),
            machines: Vec::new(),
            droplets: Vec::new(),
            damage: Vec::new(),
            books: Books::default(),
            recipe: None,
            quiet_since: 0,
            has_spilled: false,
            peak_kg: 0.0,
            scratch: Scratch::default(),
        }
    }

    /// Makes the state as it stands the start.
    pub fn open_books(&mut self) {
        self.books = Books::open(&self.grid.totals(self.grid.area));
        self.peak_kg = self.grid.live.kg.iter().fold(0.0, |peak, &kg| kg.max(peak));
    }

    pub fn building(&self, tile: usize) -> Option<Building> {
        match (self.machine_slot(tile), self.grid.fixtures[tile]) {
            (Ok(slot), _) => Some(Building::Machine(self.machines[slot].1)),
            (Err(_), Fixture::None) => None,
            (Err(_), fixture) => Some(Building::Fixture(fixture)),
        }
    }

    /// What the vents, drips and bottles put out.
    pub fn supplied_elements(&self) -> impl Iterator<Item = Element> {
        self.machines.iter().filter_map(|&(_, mut machine)| machine.element_mut().copied())
    }

    /// Where the tile's machine is in `machines`, or where it would go.
    pub fn machine_slot(&self, tile: usize) -> Result<usize, usize> {
        self.machines.binary_search_by_key(&tile, |machine| machine.0)
    }

    /// Where the tile is in `damage`, or where it would go.
    pub fn damage_slot(&self, tile: usize) -> Result<usize, usize> {
        self.damage.binary_search_by_key(&tile, |damaged| damaged.0)
    }

    /// Every rule calls this for a tile that it changes, or would under another draw or tick.
    #[inline(always)]
    pub fn stir(&mut self, tile: usize) {
        self.quiet_since = self.tick + 1;
        self.scratch.sleep.stir(tile);
    }

    #[inline(always)]
    pub fn put(&mut self, tile: usize, element: Element, kg: f32) {
        self.grid.set(tile, element, kg);
        self.stir(tile);
    }

    /// Adds to a tile that holds `element` or vacuum. `kg` may be negative.
    #[inline(always)]
    pub fn add(&mut self, tile: usize, element: Element, kg: f32) {
        self.put(tile, element, self.grid.kg(tile) + kg);
    }

    /// Moves mass to a tile that holds the same element or vacuum.
    #[inline(always)]
    pub fn transfer(&mut self, rule: Rule, from: usize, to: usize, kg: f32) {
        let element = self.grid.element(from);
        self.report(|| Act::between(rule, from, to, element, kg));
        self.add(from, element, -kg);
        self.add(to, element, kg);
    }

    /// Moves all of a tile to one that holds the same element or vacuum.
    #[inline(always)]
    pub fn evict(&mut self, rule: Rule, from: usize, to: usize) {
        self.transfer(rule, from, to, self.grid.kg(from));
        self.grid.set(from, Element::VACUUM, 0.0);
    }

    /// Trades two tiles' contents: `a` moves by `rule`, and `b` makes way.
    #[inline(always)]
    pub fn swap(&mut self, rule: Rule, a: usize, b: usize) {
        let ((of_a, kg_a), (of_b, kg_b)) = (self.grid.contents(a), self.grid.contents(b));
        self.report(|| Act::between(rule, a, b, of_a, kg_a));
        if of_b != Element::VACUUM {
            self.report(|| Act::between(Rule::MakesWay, b, a, of_b, kg_b));
        }
        self.put(a, of_b, kg_b);
        self.put(b, of_a, kg_a);
    }

    /// The horizontal direction that flips every tick.
    #[inline(always)]
    pub fn ahead(&self) -> Side {
        if self.tick.is_multiple_of(2) { Side::Right } else { Side::Left }
    }

    /// The mass of each element in `area`, droplets included, in kg by element index.
    fn count(&self, area: Area) -> [f64; 256] {
        let mut totals = self.grid.totals(area);
        for droplet in
            self.droplets.iter().filter(|droplet| area.contains(self.grid.spot(droplet.tile)))
        {
            totals[usize::from(droplet.element.0)] += f64::from(droplet.kg);
        }
        totals
    }

    /// Empties a tile into the ledger.
    pub fn write_off(&mut self, tile: usize, cause: Cause) {
        let (element, kg) = (self.grid.element(tile), self.grid.kg(tile));
        self.books.record(element, cause, -f64::from(kg));
        self.has_spilled |=
            element.is_liquid() && matches!(cause, Cause::Spilled | Cause::LostToSpace);
        self.report(|| Act::out_of_tile(Rule::Booked(cause), tile, element, kg));
        self.put(tile, Element::VACUUM, 0.0);
    }

    /// Tells the recorder, if there is one. Without it the act is never built.
    #[inline(always)]
    pub fn report(&mut self, act: impl FnOnce() -> Act) {
        if self.scratch.recorder.is_some() {
            self.record(act());
        }
    }

    #[cold]
    #[inline(never)]
    fn record(&mut self, act: Act) {
        if let Some(recorder) = &mut self.scratch.recorder {
            recorder.see(&self.grid, act);
        }
    }

    /// Runs the coming tick on a copy, and gives back the recorder and the state after it.
    pub fn rehearse(&self, recorder: Recorder) -> (Recorder, Self) {
        let mut next = self.clone();
        next.scratch.recorder = Some(recorder);
        rules::tick(&mut next, Path::Tuned);
        (next.scratch.recorder.take().unwrap_or_default(), next)
    }
}

impl World for Oni {
    fn tick(&self) -> u32 {
        self.tick
    }

    fn step(&mut self) {
        rules::tick(self, Path::Tuned);
    }

    fn step_readably(&mut self) {
        rules::tick(self, Path::Readable);
    }

    fn still_since(&self) -> Option<u32> {
        (self.tick >= self.quiet_since + QUIET_TICKS).then_some(self.quiet_since)
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        let Planes { element, kg } = &self.grid.live;
        size_of::<Self>()
            + size_of_val(&element[..])
            + size_of_val(&kg[..])
            + size_of_val(&self.machines[..])
            + size_of_val(&self.droplets[..])
    }

    fn hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        for tile in self.grid.area.spots().map(|spot| self.grid.tile(spot)) {
            hasher.bytes(self.grid.element(tile).id().as_bytes());
            hasher.word(self.grid.kg(tile).to_bits());
        }
        for droplet in &self.droplets {
            let Spot { x, y } = self.grid.spot(droplet.tile);
            [x as u32, y as u32, droplet.kg.to_bits()]
                .into_iter()
                .for_each(|word| hasher.word(word));
        }
        hasher.finish()
    }

    fn area(&self) -> Area {
        self.grid.area
    }

    fn check(&self, edit: &Edit) -> Result<Edit> {
        edit::check(self, edit)
    }

    fn apply(&mut self, edit: &Edit) -> Result<()> {
        let stage = if self.tick == 0 { Stage::Start } else { Stage::Running };
        edit::apply(self, edit, &[], stage)
    }

    fn apply_recorded(&mut self, edit: &Edit, earlier: &[Spot]) -> Result<()> {
        edit::apply(self, edit, earlier, Stage::Running)
    }

    fn would_accept(&self, edit: &Edit) -> Result<()> {
        edit.cost(self.grid.area)?;
        edit::plan(self, edit, &[], Stage::Running).map(drop)
    }

    fn typed(&self, spot: Spot, text: &str) -> Edit {
        edit::typed(self, spot, text)
    }

    fn mass(&self, spot: Spot) -> f32 {
        self.grid.kg(self.grid.tile(spot))
    }

    fn token(&self, spot: Spot) -> String {
        token::Token::of_tile(self, self.grid.tile(spot)).write(None)
    }

    fn ledger(&self) -> Ledger {
        self.books.ledger(&self.count(self.grid.area), self.tick)
    }

    fn totals(&self, area: Area) -> Vec<(&'static str, f64)> {
        let totals = Element::all().zip(self.count(area));
        totals.filter(|total| total.1 > 0.0).map(|(element, kg)| (element.name(), kg)).collect()
    }

    fn cautions(&self) -> Vec<String> {
        explain::cautions(self)
    }

    fn controls(&self) -> Controls {
        controls::describe(self)
    }

    fn table(&self, form: &str, spots: &[Spot], precision: Precision) -> Table {
        explain::table(self, form, spots, precision)
    }

    fn explain(&self, spot: Spot, precision: Precision) -> Explanation {
        explain::tile(self, spot, precision)
    }

    fn draw(&self, view: &View, frame: &mut Frame) {
        draw::picture(self, view, frame);
    }

    fn pack(&self) -> Vec<u8> {
        wire::pack(self)
    }

    fn study(&self) -> Option<&dyn Study> {
        #[cfg(feature = "study")]
        return Some(self);
        #[cfg(not(feature = "study"))]
        None
    }
}
