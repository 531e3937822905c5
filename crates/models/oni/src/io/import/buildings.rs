//! The buildings of a blueprint, a template or a save, set down on its map.

use super::notes::Notes;
use super::settings::{self, GameSettings};
use crate::io::build::site::{Overlap, Site};
use crate::io::build::spec::Spec;
use crate::io::build::tiles;
use crate::io::edit::When;
use crate::io::token::conflict;
use crate::state::build::{Kind, Layer, Medium, Placed};
use crate::state::{Building, Matter, Plate, State};
use sloshbox_elements::Element;
use sloshbox_kit::temperature::HOTTEST;
use sloshbox_kit::text::count;
use sloshbox_kit::{Spot, mass};
use sloshbox_saves::element_hash;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// A building as a file lists it.
#[derive(Default)]
pub struct Listed {
    pub spot: Spot,
    pub id: String,
    /// `Some(None)` if the file names one that has no figures here.
    pub material: Option<Option<Element>>,
    pub orientation: u8,
    pub kelvin: Option<f32>,
    pub connections: u8,
    pub settings: GameSettings,
    /// Its packet or its store. An element with no figures here is vacuum.
    pub held: Vec<Matter>,
}

/// What a file's map says of the tiles that buildings fill.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// Nothing.
    Blueprint,
    /// Whether each door is shut, and mostly what each tile holds.
    Template,
    /// All. No building changes what a tile holds.
    Save,
}

pub fn element_of(hash: i32) -> Option<Element> {
    static BY_HASH: LazyLock<BTreeMap<i32, Element>> = LazyLock::new(|| {
        let the_games =
            Element::all().filter(|it| ![Element::CUSTOM, Element::CLOSED_DOOR].contains(it));
        the_games.map(|element| (element_hash(element.id()), element)).collect()
    });
    BY_HASH.get(&hash).copied()
}

impl Listed {
    /// `clock` is the time of the colony's day, in seconds.
    pub fn to_spec(&self, clock: f64, notes: &mut Notes) -> Spec {
        let mut spec = Spec::new(&self.id, self.spot);
        settings::apply(&mut spec, &self.settings, clock, notes);
        let building = &mut spec.building;
        let def = building.def;
        if def.orientations.contains(&self.orientation) {
            building.orientation = self.orientation;
        } else if def.kind != Kind::Idle {
            notes.add("Turned in a way that is unknown for it, and taken as upright", def.name);
        }
        if matches!(def.layer, Layer::Line(_) | Layer::Behind) {
            building.connections = self.connections & 0b1111;
        }
        if def.kind != Kind::Geyser {
            match self.material.map(|it| it.filter(|it| it.is_material())) {
                Some(Some(material)) => building.material = material,
                Some(None) if def.kg > 0.0 => {
                    notes.add("Of a material with no figures here, and given a usual one", def.name)
                }
                _ => {}
            }
            building.kelvin =
                self.kelvin.filter(|it| (0.0..=HOTTEST).contains(it)).unwrap_or(building.kelvin);
        }
        for &held in self.held.iter().filter(|held| held.kg > 0.0) {
            if !fill(building, held) {
                notes.add("Contents left out", building.name());
            }
        }
        spec
    }
}

/// Says whether the building can hold it.
fn fill(building: &mut Placed, held: Matter) -> bool {
    let def = building.def;
    let is_its_steam = def.kind == Kind::Turbine && held.element == Element::STEAM;
    let fits = def.medium().is_some_and(|it| it.includes(held.element)) || is_its_steam;
    if !fits || held.kg > mass::MOST_KG || !(held.kelvin > 0.0 && held.kelvin <= HOTTEST) {
        return false;
    }
    match (&mut building.machine, def.kind) {
        (Some(machine), kind) if kind.has_a_store() => machine.add_to_store(held),
        // The game's sums may leave a packet a hair over full.
        (_, Kind::Pipe(medium)) if held.kg < 1.001 * medium.packet_kg() => {
            building.pipe.packet = held.with_kg(held.kg.min(medium.packet_kg()));
        }
        _ => return false,
    }
    true
}

/// One that cannot stand where the file has it is left out, with a note.
pub fn place(state: &mut State, buildings: Vec<Placed>, source: Source, notes: &mut Notes) {
    let mut site = Site::new(state, When::AtStart);
    let map = site.state.grid.area;
    for mut building in buildings {
        let name = building.name().to_owned();
        if map.overlap(building.footprint()) != Some(building.footprint()) {
            notes.add("Left out, since the map's edge cuts through it", &name);
            // The part of a shut door that is on the map still holds as one.
            for spot in building
                .def
                .solid
                .iter()
                .map(|&it| building.spot(it))
                .filter(|&it| map.contains(it))
            {
                let tile = site.state.grid.tile(spot);
                if site.state.grid.element(tile).facts().solid.is_built_with {
                    site.state.set_building(tile, Some(building.def.solid_fixture()));
                }
            }
            continue;
        }
        if source != Source::Blueprint && !adopt_tiles(site.state, &mut building, source, notes) {
            continue;
        }
        if building.def.kind == Kind::Idle && !tiles::is_a_tile(building.def) {
            let note = if building.unknown_id.is_some() {
                "Unknown here, and standing idle on one tile"
            } else {
                IDLE
            };
            notes.add(note, &name);
        }
        if site.add(building, Overlap::RefusedUnlessIdle).is_err() {
            notes.add("Left out, since another is in its way or a limit is reached", &name);
        }
    }
    site.finish();
}

const IDLE: &str = "Idle: these stand there with their mass, but do nothing";

/// Makes the solids that the map has in a building's cells that building's own. Says whether
/// the building is still to be added.
fn adopt_tiles(
    state: &mut State,
    building: &mut Placed,
    source: Source,
    notes: &mut Notes,
) -> bool {
    let def = building.def;
    let grid = &state.grid;
    let is_a_tile = tiles::is_a_tile(def) && def.id != Plate::ID;
    if is_a_tile && def.solid.is_empty() {
        let tile = grid.tile(building.origin);
        let fixture = tiles::fixture_of(def, building.material);
        if source == Source::Save
            && fixture.is_some_and(|it| conflict(grid.element(tile), it).is_some())
        {
            notes.add("Left out, since a liquid or a solid fills the tile", def.name);
            return false;
        }
        return true;
    }
    let cells: Vec<_> = def.solid.iter().map(|&offset| grid.tile(building.spot(offset))).collect();
    let is_its_own = |element: Element| match source {
        // Otherwise rock has buried it.
        _ if def.kind == Kind::Airlock => element.facts().solid.is_built_with && !element.falls(),
        Source::Save => element.is_material(),
        _ => element == building.material,
    };
    let are_its_own = cells.iter().all(|&tile| is_its_own(grid.element(tile)));
    if let (Kind::Airlock, Some(door)) = (def.kind, &mut building.machine) {
        door.settings.is_open = !are_its_own;
    }
    if are_its_own {
        for tile in cells {
            let of_tile = tiles::fixture_of(def, state.grid.element(tile));
            let fixture: Option<Building> =
                if is_a_tile { of_tile } else { Some(def.solid_fixture()) };
            state.set_building(tile, fixture);
        }
        return !is_a_tile;
    }
    // A ruin's unbreakable wall needs no more.
    let is_wall = cells.iter().all(|&tile| grid.element(tile) == Element::WALL);
    if source == Source::Save && def.kind != Kind::Airlock && !is_wall {
        notes.add("Left out, since its tiles are not yet solid", def.name);
    }
    !is_wall && (source == Source::Template || def.kind == Kind::Airlock)
}

/// Tells which pipes lead in from outside, and which lead out.
pub fn notice_of_open_ends(state: &State) -> Option<String> {
    const MOST_NAMED: usize = 8;
    let build = state.build()?;
    let ends = build.open_ends();
    let named = ends.iter().take(MOST_NAMED).map(|end| {
        let Spot { x, y } = build.buildings[end.pipe].origin;
        format!(
            "{} {} at {x}, {y}",
            Medium::id(end.medium),
            if end.leads_in { "comes in" } else { "goes out" }
        )
    });
    let more = if ends.len() > MOST_NAMED { "; and more" } else { "" };
    let list = Vec::from_iter(named).join("; ");
    (!ends.is_empty())
        .then(|| format!("{} with an open end: {list}{more}.", count(ends.len(), "pipe")))
}
