use crate::amounts::{MOST_MATERIALS, Plane, Pressure, index_in, kg_of};
use crate::constants::{COMPRESSION, Constants, DIFFUSION, FULL, GRAVITY, SHARE, VELOCITY};
use crate::{draw, explain};
use sloshbox_grid::settings::{LIQUID, Parameter, REACTIONS, Settings, TILE};
use sloshbox_grid::{
    Changes, Context, GridLedger, Material, Method, Path, State, Tile, Totals, controls,
};
use sloshbox_kit::frame::{Frame, View};
use sloshbox_kit::{
    Area, Choice, Clamp, Controls, Legend, Precision, Quantity, QuantityKind, Reason, Relocation,
    Result, Row, Spot, StateHasher, refuse,
};

const PRESSURE: Quantity = Quantity::new("pressure", "Pressure", "kPa", QuantityKind::Level)
    .about("The pressure at the depth where liquid at rest is squeezed as much as this");

impl Method for Pressure {
    const PARAMETERS: &[&Parameter] =
        &[&LIQUID, &COMPRESSION, &SHARE, &DIFFUSION, &VELOCITY, &REACTIONS, &TILE];
    const QUANTITIES: &[Quantity] = &[PRESSURE];
    const STEPPING_SLOWNESS: u32 = 1;
    const PAINTING_SLOWNESS: u64 = 2;

    fn empty(area: Area, settings: &Settings) -> Result<Self> {
        let mut grid = Self::new(area);
        if settings.is_on(&VELOCITY) {
            grid.velocity = vec![[0.0; 2]; grid.open.len()];
        }
        Ok(grid)
    }

    fn fit(tile: &Tile) -> (Tile, Option<&'static str>) {
        if tile.has(State::Powder) {
            (Tile::solid(Material::stone()), Some("of sand made stone"))
        } else {
            (tile.clone(), None)
        }
    }

    fn would_accept(&self, changes: &Changes, context: Context) -> Result<()> {
        let mut is_needed = [false; 256];
        let painted = changes.tiles().flat_map(|(_, tile)| tile.materials());
        let present = self.planes.iter().map(|plane| plane.material);
        let poured = context.inlets().map(|(_, inlet)| inlet.liquid);
        for material in painted.chain(present).chain(poured) {
            is_needed[material.index()] = material != Material::WALL;
        }
        if is_needed.iter().filter(|&&is_needed| is_needed).count() > MOST_MATERIALS {
            refuse!(PastLimit: "the pressure grid holds at most {MOST_MATERIALS} materials in a scene");
        }
        Ok(())
    }

    fn put(&mut self, changes: &Changes, _: Context) {
        for (spot, tile) in changes.tiles() {
            let index = self.index(spot);
            for plane in &mut self.planes {
                plane.litres[index] = 0.0;
            }
            self.is_wall[index] = tile.main() == Material::WALL;
            for &(material, kg) in tile.contents.iter().filter(|&&(it, _)| it != Material::WALL) {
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

    fn step(&mut self, context: Context, ledger: &mut GridLedger, path: Path) -> bool {
        self.tick(context, ledger, path, &mut |_, _| {})
    }

    fn tile(&self, spot: Spot) -> Tile {
        let index = self.index(spot);
        let fluids = self.planes.iter().map(|plane| {
            (plane.material, kg_of(plane.material, plane.litres[index].into()) as f32)
        });
        let solid = if self.is_open(index) { None } else { self.solid_in(index) };
        // What a new solid has shut in is still there, and still weighs.
        let contents =
            solid.map(|solid| (solid, 0.0)).into_iter().chain(fluids.filter(|&(_, kg)| kg > 0.0));
        Tile { contents: contents.collect(), fixture: None }
    }

    fn read_tiles(&self, map: Area, materials: &mut [Material], masses: &mut [f32]) {
        for ((spot, material), kg) in sloshbox_grid::spots_upwards(map).zip(materials).zip(masses) {
            let index = self.index(spot);
            let mut most = 0.0;
            for plane in
                self.planes.iter().filter(|it| it.litres[index] > 0.0 && !it.material.is_solid())
            {
                *kg += kg_of(plane.material, plane.litres[index].into()) as f32;
                if plane.litres[index] > most {
                    (most, *material) = (plane.litres[index], plane.material);
                }
            }
            if !self.is_open(index) {
                *material = self.solid_in(index).unwrap_or(*material);
            }
        }
    }

    /// An inlet turns its pressure into litres by the same scale.
    fn read(&self, context: Context, spot: Spot, id: &str) -> Option<f64> {
        let tile = self.index(spot);
        let litres = f64::from(self.liquid_in(tile));
        if id != PRESSURE.id || litres == 0.0 || !self.is_open(tile) {
            return None;
        }
        let liquids = self.planes.iter().filter(|plane| plane.material.is_liquid());
        let kg: f64 = liquids.map(|it| kg_of(it.material, it.litres[tile].into())).sum();
        let extra = f64::from(Constants::of(context.settings).extra);
        let tiles_deep = (litres - f64::from(FULL)).max(0.0) / extra;
        let metres_deep = tiles_deep * f64::from(context.settings.of(&TILE));
        // A density in kg/l gives kPa, as one in kg/m³ gives Pa.
        Some(kg / litres * f64::from(GRAVITY) * metres_deep)
    }

    fn totals(&self, area: Area) -> Totals {
        let mut totals = [0.0; 256];
        for plane in &self.planes {
            let row = |y| &plane.litres[self.index(Spot::new(area.x, y))..][..area.width as usize];
            let litres = (area.y..area.y + area.height)
                .flat_map(row)
                .fold(0.0, |sum, &litres| sum + f64::from(litres));
            totals[plane.material.index()] = kg_of(plane.material, litres);
        }
        totals
    }

    fn add_to_totals(&self, spot: Spot, totals: &mut Totals) {
        for Plane { material, litres, .. } in &self.planes {
            totals[material.index()] += kg_of(*material, litres[self.index(spot)].into());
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
        let tiles = || self.area.spots().map(|spot| self.index(spot));
        for tile in tiles() {
            hasher.bytes(&[self.is_wall[tile].into(), self.is_open(tile).into()]);
        }
        for plane in &self.planes {
            hasher.text(plane.material.id());
            for tile in tiles() {
                hasher.word(plane.litres[tile].to_bits());
            }
        }
        for speed in tiles().filter_map(|tile| self.velocity.get(tile)).flatten() {
            // Adding zero turns -0 into 0.
            hasher.word((speed + 0.0).to_bits());
        }
    }

    fn cautions(&self, _: Context) -> Vec<String> {
        let mut cautions = Vec::new();
        // A reaction can make two new materials.
        if self.planes.len() + 2 > MOST_MATERIALS {
            cautions.push(format!(
                "A reaction that would bring the scene past {MOST_MATERIALS} materials does not take place."
));
        }
        cautions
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
        next.step(context, &mut GridLedger::default(), Path::Tuned);
        (explain::rows(self, context, spots, precision), next)
    }

    fn reasons(&self, context: Context, spot: Spot, precision: Precision) -> (Vec<Reason>, Self) {
        explain::reasons(self, context, spot, precision)
    }

    fn draw(&self, context: Context, view: &View, visible: Area, frame: &mut Frame) {
        draw::picture(self, context, view, visible, frame);
    }
}
