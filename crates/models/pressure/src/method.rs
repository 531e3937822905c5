use crate::amounts::{MOST_MATERIALS, Plane, Pressure, index_in, kg_of};
use crate::constants::{COMPRESSION, Constants, DIFFUSION, FULL, SHARE, VELOCITY};
use crate::{draw, explain};
use sloshbox_grid::settings::{LIQUID, Parameter, REACTIONS, Settings, TILE};
use sloshbox_grid::{
    Books, Changes, Context, Material, Method, Path, State, Tile, Totals, controls,
};
use sloshbox_kit::frame::{Frame, View};
use sloshbox_kit::{
    Area, Choice, Clamp, Controls, Legend, Precision, Reason, Relocation, Result, Row, Spot,
    StateHasher, refuse,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Flow,
    Diffusion,
    Gases,
    /// By its place in the table.
    Reaction(usize),
    Inlets,
    Drains,
}

impl Pressure {
    /// One tick. `watch` sees the state after each phase.
    pub(crate) fn tick(
        &mut self,
        context: Context,
        books: &mut Books,
        path: Path,
        watch: &mut dyn FnMut(Phase, &Self),
    ) -> bool {
        let (settings, constants) = (context.settings, Constants::of(context.settings));
        let reactions = (0..settings.reactions.len()).map(Phase::Reaction);
        let phases = [Phase::Flow, Phase::Diffusion, Phase::Gases]
            .into_iter()
            .chain(reactions)
            .chain([Phase::Inlets, Phase::Drains]);
        let (liquids, in_lanes, mut has_changed) =
            (self.planes_of(State::Liquid), path == Path::Tuned, false);
        for phase in phases {
            has_changed |= match phase {
                Phase::Flow => match liquids[..] {
                    _ if !in_lanes || !self.velocity.is_empty() => self.flow(&liquids, constants),
                    [only] => self.flow_alone(only, constants),
                    _ => self.flow_in_lanes(&liquids, constants),
                },
                Phase::Diffusion if liquids.len() < 2 => false,
                Phase::Diffusion if in_lanes => {
                    self.diffuse_in_lanes(&liquids, settings.of(&DIFFUSION))
                }
                Phase::Diffusion => self.diffuse(&liquids, settings.of(&DIFFUSION)),
                Phase::Gases => {
                    self.planes_of(State::Gas).into_iter().fold(false, |has_changed, gas| {
                        has_changed
                            | if in_lanes { self.lift_in_lanes(gas) } else { self.lift(gas) }
                    })
                }
                Phase::Reaction(n) => self.react(settings.reactions[n], books),
                Phase::Inlets => self.pour(context, books),
                Phase::Drains => self.drain(context, books),
            };
            watch(phase, self);
        }
        has_changed
    }
}

impl Method for Pressure {
    const PARAMETERS: &[&Parameter] =
        &[&LIQUID, &COMPRESSION, &SHARE, &DIFFUSION, &VELOCITY, &REACTIONS, &TILE];
    const PAINTING_SLOWNESS: u64 = 2;

    fn empty(area: Area, settings: &Settings) -> Result<Self> {
        let mut grid = Self::new(area);
        if settings.is_on(&VELOCITY) {
            grid.velocity = vec![[0.0; 2]; grid.open.len()];
        }
        Ok(grid)
    }

    fn fit(tile: &Tile) -> (Tile, Option<&'static str>) {
        match tile.contents.iter().any(|part| part.0.state() == State::Powder) {
            true => (Tile::solid(Material::stone()), Some("of sand made stone")),
            false => (tile.clone(), None),
        }
    }

    fn would_accept(&self, changes: &Changes, context: Context) -> Result<()> {
        let mut is_needed = [false; 256];
        let painted = changes.tiles().flat_map(|(_, tile)| tile.contents.iter().map(|part| part.0));
        let present = self
            .planes
            .iter()
            .map(|plane| plane.material)
            .chain(context.inlets().map(|inlet| inlet.1.liquid));
        painted
            .chain(present)
            .for_each(|material| is_needed[usize::from(material.0)] = material != Material::WALL);
        if is_needed.iter().filter(|&&is_needed| is_needed).count() > MOST_MATERIALS {
            refuse!(PastLimit: "the pressure grid holds at most {MOST_MATERIALS} materials in a scene");
        }
        Ok(())
    }

    fn put(&mut self, changes: &Changes, _: Context) {
        for (spot, tile) in changes.tiles() {
            let index = self.index(spot);
            self.planes.iter_mut().for_each(|plane| plane.litres[index] = 0.0);
            self.is_wall[index] = tile.main() == Material::WALL;
            for &(material, kg) in tile.contents.iter().filter(|part| part.0 != Material::WALL) {
                self.litres_mut(material)[index] = if material.is_solid() {
                    FULL
                } else {
                    (f64::from(kg) / kg_of(material, 1.0)) as f32
                };
            }
            self.open_or_close(index);
        }
        self.drop_empty_planes();
    }

    fn relocate(&mut self, relocation: &Relocation, _: Context) {
        let stride = self.stride;
        let index = |spot| index_in(stride, spot);
        for plane in &mut self.planes {
            relocation.apply(&mut plane.litres, &index, 0.0);
        }
        relocation.apply(&mut self.is_wall, &index, false);
        relocation.apply(&mut self.open, &index, u32::MAX);
        if !self.velocity.is_empty() {
            for tile in relocation.from.spots().map(index) {
                self.velocity[tile] = relocation.turned(self.velocity[tile]);
            }
            relocation.apply(&mut self.velocity, &index, [0.0; 2]);
        }
        self.drop_empty_planes();
    }

    fn step(&mut self, context: Context, books: &mut Books, path: Path) -> bool {
        self.tick(context, books, path, &mut |_, _| {})
    }

    fn tile(&self, spot: Spot) -> Tile {
        let index = self.index(spot);
        let fluids = self.planes.iter().map(|plane| {
            (plane.material, kg_of(plane.material, plane.litres[index].into()) as f32)
        });
        let solid = if self.is_open(index) { None } else { self.solid_in(index) };
        // What a new solid has shut in is still there, and still weighs.
        let contents =
            solid.map(|solid| (solid, 0.0)).into_iter().chain(fluids.filter(|part| part.1 > 0.0));
        Tile { contents: contents.collect(), fixture: None }
    }

    fn totals(&self, area: Area) -> Totals {
        let mut totals = [0.0; 256];
        for plane in &self.planes {
            let row = |y| &plane.litres[self.index(Spot::new(area.x, y))..][..area.width as usize];
            let litres = (area.y..area.y + area.height)
                .flat_map(row)
                .fold(0.0, |sum, &litres| sum + f64::from(litres));
            totals[usize::from(plane.material.0)] = kg_of(plane.material, litres);
        }
        totals
    }

    fn weigh(&self, spot: Spot, totals: &mut Totals) {
        for Plane { material, litres, .. } in &self.planes {
            totals[usize::from(material.0)] += kg_of(*material, litres[self.index(spot)].into());
        }
    }

    /// Each tile's sum rounds by up to half a unit in the last place. The errors mostly cancel,
    /// like a random walk; a steady flow can repeat one, hence the linear term.
    fn rounding(ticks: u32) -> f64 {
        f64::from(f32::EPSILON) * (4.0 + 4.0 * f64::from(ticks).sqrt() + f64::from(ticks) / 4.0)
    }

    fn bytes(&self) -> usize {
        self.open.len() * (5 + 4 * self.planes.len()) + size_of_val(&self.velocity[..])
    }

    fn hash(&self, hasher: &mut StateHasher) {
        for plane in &self.planes {
            hasher.bytes(plane.material.id().as_bytes());
            self.area
                .spots()
                .for_each(|spot| hasher.word(plane.litres[self.index(spot)].to_bits()));
        }
    }

    fn cautions(&self, _: Context) -> Vec<String> {
        let is_full = self.planes.len() + 2 > MOST_MATERIALS;
        let caution = || {
            format!(
                "A reaction that would bring the scene past {MOST_MATERIALS} materials does not take place."
            )
        };
        is_full.then(caution).into_iter().collect()
    }

    fn controls(settings: &Settings) -> Controls {
        #[rustfmt::skip]
        let brushes = [
            "amount", "erase", "wall", "inlet", "main", "drain",
            "Water", "CrudeOil", "Magma", "Steam", "Fire", "WoodLog", "Ice", "Stone",
        ];
        Controls {
            overlays: Choice::list(&[
                ("level", "Fill levels"),
                (draw::PRESSURE, "Pressure"),
                (draw::FLOW, "Flow"),
            ]),
            legend: vec![Legend { clamp: Clamp::Cap, label: "cut to what the tile holds" }],
            units: "masses in kg and amounts in litres, 1000 to a full tile",
            ..controls::with_brushes(&brushes, settings)
        }
    }

    fn working(&self, context: Context, spots: &[Spot], precision: Precision) -> (Vec<Row>, Self) {
        let mut next = self.clone();
        next.step(context, &mut Books::default(), Path::Tuned);
        (explain::rows(self, context, spots, precision), next)
    }

    fn reasons(&self, context: Context, spot: Spot, precision: Precision) -> (Vec<Reason>, Self) {
        explain::reasons(self, context, spot, precision)
    }

    fn draw(&self, context: Context, view: &View, visible: Area, frame: &mut Frame) {
        draw::picture(self, context, view, visible, frame);
    }
}
