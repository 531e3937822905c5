use crate::constants::{COURANT, Constants, GRAVITY, SMOOTHING};
use crate::liquid::Flip;
use crate::{dam_break, draw, explain};
use sloshbox_grid::settings::{LIQUID, Parameter, Settings, TILE};
use sloshbox_grid::{
    Books, Changes, Context, Material, Method, Path, State, Tile, Totals, controls,
};
use sloshbox_kit::frame::{Frame, View};
use sloshbox_kit::{
    Area, Choice, Controls, Experiment, Precision, Reason, Relocation, Result, Row, Spot,
    StateHasher, refuse,
};

/// A full map of this many tiles has a million particles.
const MOST_TILES: usize = 512 * 512;

impl Method for Flip {
    const PARAMETERS: &[&Parameter] = &[&LIQUID, &TILE, &GRAVITY, &SMOOTHING, &COURANT];
    const PAINTING_SLOWNESS: u64 = 4;

    fn empty(area: Area, _: &Settings) -> Result<Self> {
        if area.tiles() > MOST_TILES {
            refuse!(
                "a map of {} x {} is past FLIP's limit of 512 x 512 tiles in all",
                area.width,
                area.height
            );
        }
        Ok(Self::new(area))
    }

    fn fit(tile: &Tile) -> (Tile, Option<&'static str>) {
        let has = |state| tile.contents.iter().any(|part| part.0.state() == state);
        if has(State::Powder) {
            return (Tile::solid(Material::stone()), Some("of sand made stone"));
        }
        let mut fitted = tile.clone();
        fitted.contents.retain(|part| part.0.state() != State::Gas);
        let fill: f32 = fitted
            .contents
            .iter()
            .filter(|part| part.0.is_liquid())
            .map(|(liquid, kg)| kg / liquid.full_kg())
            .sum();
        if fill > 1.0 {
            fitted.contents.iter_mut().for_each(|part| part.1 /= fill);
        }
        let change = (fill > 1.0)
            .then_some("cut down to a full tile")
            .or(has(State::Gas).then_some("of steam or fire left out"));
        (fitted, change)
    }

    fn put(&mut self, changes: &Changes, context: Context) {
        self.paint(changes, context);
    }

    fn relocate(&mut self, relocation: &Relocation, context: Context) {
        self.relocate_tiles(relocation, context);
    }

    fn prepare(&mut self) {
        self.clear_up();
    }

    fn splash_work(&self, points: &[Spot], size: i32) -> u64 {
        points.windows(2).map(|ends| self.splashed_area(ends, size).tiles() as u64).sum()
    }

    fn splash(&mut self, points: &[Spot], size: i32, context: Context) {
        self.stir(points, size, Constants::of(context.settings));
    }

    /// Particles never come quite to rest, so only a dry map is still.
    fn step(&mut self, context: Context, books: &mut Books, path: Path) -> bool {
        let is_dry = self.particles.len() == self.removed && self.nozzles.is_empty();
        if !is_dry {
            self.tick(context, books, path, &mut |_| {});
        }
        !is_dry
    }

    fn tile(&self, spot: Spot) -> Tile {
        let tile = self.terrain.layout.of(spot);
        if self.terrain.is_solid(tile) {
            return Tile::solid(self.terrain.solids[tile]);
        }
        let mut contents: Vec<(Material, f32)> = Vec::new();
        for particle in self.particles_in(spot) {
            match contents.binary_search_by_key(&particle.liquid, |&(liquid, _)| liquid) {
                Ok(at) => contents[at].1 += particle.kg,
                Err(at) => contents.insert(at, (particle.liquid, particle.kg)),
            }
        }
        contents.retain(|&(_, kg)| kg > 0.0);
        Tile { contents, fixture: None }
    }

    fn weigh(&self, spot: Spot, totals: &mut Totals) {
        for particle in self.particles_in(spot) {
            totals[usize::from(particle.liquid.0)] += f64::from(particle.kg);
        }
    }

    fn totals(&self, area: Area) -> Totals {
        let mut totals = [0.0; 256];
        for particle in self.present() {
            let Spot { x, y } = particle.spot();
            if (area.x..area.x + area.width).contains(&x)
                && (area.y..area.y + area.height).contains(&y)
            {
                totals[usize::from(particle.liquid.0)] += f64::from(particle.kg);
            }
        }
        totals
    }

    fn bytes(&self) -> usize {
        // The terrain is shared until a wall changes, so this may count too much.
        size_of_val(&self.particles[..])
            + 3 * size_of_val(&self.pressure[..])
            + size_of_val(&self.nozzles[..])
    }

    fn hash(&self, hasher: &mut StateHasher) {
        for particle in self.present() {
            let numbers = particle.at.into_iter().chain(particle.velocity).chain([particle.kg]);
            // Adding zero turns -0 into 0.
            numbers.for_each(|number| hasher.word((number + 0.0).to_bits()));
        }
    }

    fn cautions(&self, context: Context) -> Vec<String> {
        let (constants, mut cautions) = (Constants::of(context.settings), Vec::new());
        if let Some(nozzle) = self.nozzles.iter().find(|nozzle| nozzle.is_stalled) {
            let place = nozzle.spot.label(self.terrain.layout.area());
            cautions
                .push(format!("The inlet at {place} has stalled: its vessel is sealed and full."));
        }
        if self
            .nozzles
            .iter()
            .map(|nozzle| nozzle.speed)
            .chain([self.fastest])
            .any(|speed| speed >= constants.top_speed())
        {
            let most = (constants.top_speed() * constants.tile).round();
            cautions.push(format!(
                "Speeds are cut to {most} m/s, the most that tiles of this size can follow."
            ));
        }
        cautions
    }

    fn controls(settings: &Settings) -> Controls {
        let brushes =
            ["splash", "paint", "erase", "wall", "inlet", "main", "drain", "Water", "CrudeOil"];
        Controls {
            overlays: Choice::list(&[
                ("liquid", "Liquid"),
                (draw::VELOCITY, "Velocity"),
                (draw::PRESSURE, "Pressure"),
                (draw::PARTICLES, "Particles"),
            ]),
            units: "masses in kg, velocities in m/s, divergence in 1/s and pressure in kPa",
            credit: explain::PAPER,
            source_url: "https://doi.org/10.1145/1073204.1073298",
            ..controls::with_brushes(&brushes, settings)
        }
    }

    fn working(&self, context: Context, spots: &[Spot], precision: Precision) -> (Vec<Row>, Self) {
        explain::rows(self, context, spots, precision)
    }

    fn reasons(&self, context: Context, spot: Spot, precision: Precision) -> (Vec<Reason>, Self) {
        explain::reasons(self, context, spot, precision)
    }

    fn draw(&self, context: Context, view: &View, visible: Area, frame: &mut Frame) {
        draw::picture(self, context, view, visible, frame);
    }

    fn experiment(&self, context: Context) -> Option<Experiment> {
        dam_break::run(self, context)
    }
}
