//! What a scene holds at one tick. Nothing here knows the rules, or the rest of the crate.

mod backdrop;
pub mod build;
mod buildings;
mod flow_only;
mod grid;
mod hash;
mod heat;
pub mod lanes;
mod ledger;
mod matter;
pub mod planes;
mod settings;

pub use backdrop::Backdrop;
pub use buildings::{Building, Door, Fixture, Machine, Pump, VentLimits};
pub use flow_only::{IS_FLOW_ONLY, needs_all_rules};
pub use grid::{BLOCK, Grid, MARGIN_ROWS, Side};
pub use heat::{Body, HeatSettings, Plate, Rounding};
pub use ledger::Cause;
pub use matter::{Matter, held_between, least, most};
pub use planes::Planes;
pub use settings::{PROPERTIES, Property, Settings};

use sloshbox_elements::Element;
use sloshbox_kit::{Area, MassLedger};
use std::sync::Arc;

pub const TICKS_PER_SECOND: u32 = 5;
pub const SECONDS_A_TICK: f32 = 0.2;

#[derive(Clone, Debug)]
pub struct State {
    pub tick: u32,
    pub settings: Settings,
    pub grid: Grid,
    /// Each with its tile, sorted by tile, which is the order in which they act.
    pub machines: Vec<(usize, Machine)>,
    pub droplets: Vec<Loose>,
    /// Lumps of solid, which block nothing. Only a scene with temperatures has any.
    pub debris: Vec<Loose>,
    /// Each with its tile, sorted by tile.
    pub plates: Vec<(usize, Plate)>,
    /// Sorted by tile.
    pub damage: Vec<Damage>,
    /// Sand and the like with nothing under it, sorted by tile.
    pub unsupported: Vec<Unsupported>,
    /// The game's own buildings, if there are any. `machines` are idealised parts of one tile.
    pub build: Option<Arc<build::Build>>,
    pub ledger: MassLedger<Element, Cause>,
    /// In kDTU.
    pub heat_ledger: MassLedger<(), Cause>,
    /// The map is still what this recipe makes, so a link need only name it.
    pub recipe: Option<&'static str>,
    /// No rule has acted, or could have, since this tick.
    pub quiet_since: u32,
    /// Liquid has gone over an edge or off the map.
    pub has_spilled: bool,
    /// Something has melted, boiled, frozen or condensed.
    pub has_changed_state: bool,
    /// The most that was painted into one tile, in kg. It sets the scale of the picture.
    pub peak_kg: f32,
    /// The coldest and the hottest that was painted, in K. They set the scale of colours.
    pub painted_kelvins: [f32; 2],
}

/// Matter outside the grid: a droplet, falling sand, or a lump of debris.
#[derive(Clone, Copy, Debug)]
pub struct Loose {
    pub tile: usize,
    pub matter: Matter,
}

/// A wall tile that has been under too much pressure, for so many ticks.
#[derive(Clone, Copy, Debug)]
pub struct Damage {
    pub tile: usize,
    pub ticks: u32,
}

/// A solid that will fall when so many ticks have passed.
#[derive(Clone, Copy, Debug)]
pub struct Unsupported {
    pub tile: usize,
    pub ticks_left: u32,
}

impl State {
    pub fn empty(area: Area, settings: Settings) -> Self {
        Self {
            tick: 0,
            settings,
            grid: Grid::new(area),
            machines: Vec::new(),
            droplets: Vec::new(),
            debris: Vec::new(),
            plates: Vec::new(),
            damage: Vec::new(),
            unsupported: Vec::new(),
            build: None,
            ledger: MassLedger::default(),
            heat_ledger: MassLedger::default(),
            recipe: None,
            quiet_since: 0,
            has_spilled: false,
            has_changed_state: false,
            peak_kg: 0.0,
            painted_kelvins: [f32::INFINITY, f32::NEG_INFINITY],
        }
    }

    pub fn building(&self, tile: usize) -> Option<Building> {
        if let Ok(slot) = self.machine_slot(tile) {
            let (_, machine) = self.machines[slot];
            return Some(Building::Machine(machine));
        }
        match self.grid.fixtures[tile] {
            Fixture::None => None,
            fixture => Some(Building::Fixture(fixture)),
        }
    }

    /// Replaces what is built in a tile.
    pub fn set_building(&mut self, tile: usize, building: Option<Building>) {
        let slot = self.machine_slot(tile);
        if let Ok(slot) = slot {
            self.machines.remove(slot);
        }
        let fixture = match building {
            None => Fixture::None,
            Some(Building::Fixture(fixture)) => fixture,
            Some(Building::Machine(machine)) => {
                self.machines.insert(slot.unwrap_or_else(|free| free), (tile, machine));
                Fixture::None
            }
        };
        self.grid.set_fixture(tile, fixture);
    }

    pub fn has_fog(&self) -> bool {
        self.grid.backdrops.iter().any(|backdrop| backdrop.is_unseen())
    }

    /// What vents, drips, bottles and the game's buildings put out.
    pub fn supplied_elements(&self) -> impl Iterator<Item = Element> {
        let of_buildings = self.placed().iter().flat_map(build::Placed::products);
        self.machines
            .iter()
            .filter_map(|&(_, mut machine)| machine.element_mut().copied())
            .chain(of_buildings)
    }

    /// Where the tile's machine is in `machines`, or where it would go.
    pub fn machine_slot(&self, tile: usize) -> Result<usize, usize> {
        self.machines.binary_search_by_key(&tile, |&(tile, _)| tile)
    }

    /// Where the tile is in `damage`, or where it would go.
    pub fn damage_slot(&self, tile: usize) -> Result<usize, usize> {
        self.damage.binary_search_by_key(&tile, |damage| damage.tile)
    }

    /// Where the tile is in `unsupported`, or where it would go.
    pub fn unsupported_slot(&self, tile: usize) -> Result<usize, usize> {
        self.unsupported.binary_search_by_key(&tile, |unsupported| unsupported.tile)
    }

    /// Drops what is counted of a solid that leaves its tile: its damage, and its wait to fall.
    pub fn forget_solid(&mut self, tile: usize) {
        if let Ok(slot) = self.damage_slot(tile) {
            self.damage.remove(slot);
        }
        if let Ok(slot) = self.unsupported_slot(tile) {
            self.unsupported.remove(slot);
        }
    }

    /// The ticks of damage that a wall tile has taken, if it has taken any.
    pub fn damage_ticks(&self, tile: usize) -> Option<u32> {
        self.damage_slot(tile).ok().map(|slot| self.damage[slot].ticks)
    }

    /// The horizontal direction that flips every tick.
    #[inline(always)]
    pub fn ahead(&self) -> Side {
        if self.tick.is_multiple_of(2) { Side::Right } else { Side::Left }
    }

    /// The droplets, and then the debris.
    pub fn loose(&self) -> impl Iterator<Item = &Loose> {
        self.droplets.iter().chain(&self.debris)
    }

    /// Every element with its mass in the scene, with what pipes and machines hold, in kg.
    pub fn all_totals(&self) -> Vec<(Element, f64)> {
        let mut totals: Vec<_> = self.totals(self.grid.area).collect();
        if let Some(build) = self.build() {
            build.held().for_each(|held| totals[held.element.index()].1 += f64::from(held.kg));
        }
        totals
    }

    /// Every element with its mass in `area`, droplets and debris included, in kg.
    pub fn totals(&self, area: Area) -> impl Iterator<Item = (Element, f64)> + use<> {
        let mut totals = self.grid.totals(area);
        for &Loose { tile, matter } in self.loose() {
            if area.contains(self.grid.spot(tile)) {
                totals[matter.element.index()] += f64::from(matter.kg);
            }
        }
        Element::all().zip(totals)
    }

    /// The memory that a copy takes, in bytes. Copies share what no tick changes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.grid.live.bytes()
            + size_of_val(&self.machines[..])
            + size_of_val(&self.droplets[..])
            + size_of_val(&self.debris[..])
            + size_of_val(&self.plates[..])
            + self.build().map_or(0, build::Build::bytes)
            // Whatever melts or freezes changes the fixtures.
            + if self.has_heat() { self.grid.fixtures.len() } else { 0 }
    }
}
