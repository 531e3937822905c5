//! A build while it is being changed. Buildings are added and taken away one by one, and what is
//! joined to what is worked out once, at the end.

use super::spec::Spec;
use super::tiles;
use crate::io::edit::{When, paint_and_book};
use crate::io::token::Token;
use crate::state::build::{Build, Kind, Layer, Line, Placed, STEPS};
use crate::state::{Backdrop, Cause, Matter, State};
use sloshbox_elements::Element;
use sloshbox_kit::{Result, Spot, refuse};
use std::collections::BTreeSet;

pub const MOST_BUILDINGS: usize = 250_000;
/// Finding the direction in a solid grid of so many takes a second or two.
const MOST_PIPES: usize = 40_000;
const MOST_IN_A_TILE: usize = 32;

/// What becomes of a building that has another in its way.
#[derive(Clone, Copy, PartialEq)]
pub enum Overlap {
    Refused,
    /// The table may have the size of an idle building wrong, so a real colony can look crowded.
    RefusedUnlessIdle,
    /// The same, but those that stood there before this change give way.
    Replaces,
}

pub struct Site<'a> {
    pub state: &'a mut State,
    when: When,
    /// One that was taken away leaves a gap, so that the others keep their places.
    buildings: Vec<Option<Placed>>,
    /// Each tile of each footprint, with the building's place.
    covered: BTreeSet<(usize, usize)>,
    /// So many were there at first.
    old: usize,
    /// So many stand now, and so many of those are pipes.
    standing: usize,
    pipes: usize,
    /// What pipes and stores have gained, in kg by element, and the whole build in kDTU.
    gained_kg: Vec<f64>,
    gained_heat: f64,
}

impl<'a> Site<'a> {
    /// The state has no buildings until [`Site::finish`].
    pub fn new(state: &'a mut State, when: When) -> Self {
        let buildings = state.placed().to_vec();
        state.build = None;
        let tiles_of = |(index, building): (usize, &Placed)| {
            let grid = &state.grid;
            building.footprint().spots().map(move |spot| (grid.tile(spot), index))
        };
        Self {
            covered: buildings.iter().enumerate().flat_map(tiles_of).collect(),
            old: buildings.len(),
            standing: buildings.len(),
            pipes: buildings.iter().filter(|it| matches!(it.def.kind, Kind::Pipe(_))).count(),
            buildings: buildings.into_iter().map(Some).collect(),
            gained_kg: vec![0.0; Element::all().count()],
            gained_heat: 0.0,
            state,
            when,
        }
    }

    /// Puts the buildings back, and tells the ledgers what they have gained and lost.
    pub fn finish(self) {
        let cause = |gain: f64| if gain > 0.0 { Cause::Painted } else { Cause::Erased };
        // What was taken away and put back may leave a rounding error.
        for (element, kg) in Element::all().zip(self.gained_kg).filter(|(_, kg)| kg.abs() > 1e-12) {
            self.state.ledger.record(element, cause(kg), kg);
        }
        if self.state.has_heat() && self.gained_heat.abs() > 1e-6 {
            self.state.record_heat(cause(self.gained_heat), self.gained_heat);
        }
        self.state.build =
            Build::of(self.buildings.into_iter().flatten().collect(), &self.state.grid);
    }

    /// Those that cover a tile, each with its place.
    pub fn at(&self, spot: Spot) -> impl Iterator<Item = (usize, &Placed)> {
        let grid = &self.state.grid;
        let tile = if grid.area.contains(spot) { grid.tile(spot) } else { usize::MAX };
        let places = self.covered.range((tile, 0)..=(tile, usize::MAX));
        places.filter_map(|&(_, index)| Some((index, self.buildings[index].as_ref()?)))
    }

    fn length_at(&self, line: Line, spot: Spot) -> Option<usize> {
        self.at(spot).find(|(_, it)| it.is_a(line)).map(|(index, _)| index)
    }

    /// The building that `new` would change, and not stand beside.
    pub fn same_as(&self, new: &Placed) -> Option<(usize, &Placed)> {
        let line = new.def.line();
        self.at(new.origin)
            .find(|(_, it)| it.is_same_as(new) || line.is_some_and(|line| it.is_a(line)))
    }

    /// Adds the building or, if it is there already, changes what the spec gives.
    pub fn place(&mut self, spec: &Spec, origin: Spot, overlap: Overlap) -> Result<()> {
        let new = Placed { origin, ..spec.building.clone() };
        let Some((index, old)) = self.same_as(&new) else { return self.add(new, overlap) };
        let mut changed = spec.applied_to(old)?;
        if let Some(door) = &mut changed.machine
            && spec.has("open")
            && self.when == When::AtStart
        {
            door.is_shut = !door.settings.is_open;
        }
        let is_in_place = changed.orientation == old.orientation;
        let has_same_tiles = is_in_place
            && !spec.has("temperature")
            && (changed.material, changed.is_shut()) == (old.material, old.is_shut());
        let mut old = self.lift(index);
        if !has_same_tiles {
            self.clear_solid_cells(&mut old)?;
            changed.kelvin = if spec.has("temperature") { changed.kelvin } else { old.kelvin };
        }
        self.set_down(changed, if is_in_place { Overlap::RefusedUnlessIdle } else { overlap })
    }

    /// Adds a new building. One that is only a tile becomes that tile.
    pub fn add(&mut self, mut building: Placed, overlap: Overlap) -> Result<()> {
        if let Some(machine) = &mut building.machine {
            machine.is_shut = building.def.kind == Kind::Airlock && !machine.settings.is_open;
            machine.built_in = self.state.tick;
        }
        self.set_down(building, overlap)
    }

    /// The same for one that is as it should be, such as one that was lifted.
    pub fn set_down(&mut self, building: Placed, overlap: Overlap) -> Result<()> {
        self.make_room_for(&building, overlap)?;
        let has_temperatures = self.state.heat_settings().is_some();
        if tiles::is_a_tile(building.def) {
            // Mesh does not shield its tile from space.
            let grid = &self.state.grid;
            let is_space = grid.backdrops[grid.tile(building.origin)].is_space();
            let token = Token { is_space, ..tiles::token_of(&building, has_temperatures) };
            return paint_and_book(self.state, building.origin, token, self.when);
        }
        let fixture = Some(building.def.solid_fixture());
        let matter = building.solid_matter();
        for spot in building.solid_spots() {
            let tile = self.state.grid.tile(spot);
            // A file or a paste has given it these tiles already, each with its own temperature.
            if !self.state.grid.element(tile).is_material() || self.state.building(tile) != fixture
            {
                let token = Token {
                    matter: Some(matter.without_heat()),
                    kelvin: has_temperatures.then_some(matter.kelvin),
                    building: Some(fixture),
                    ..Token::default()
                };
                paint_and_book(self.state, spot, token, self.when)?;
            }
        }
        let index = self.buildings.len();
        for spot in building.footprint().spots() {
            let grid = &mut self.state.grid;
            let tile = grid.tile(spot);
            self.covered.insert((tile, index));
            if tiles::is_a_backing_wall(building.def) {
                grid.set_backdrop(tile, Backdrop::new(false, grid.backdrops[tile].is_unseen()));
            }
        }
        building.matter_in_view().for_each(|matter| self.state.note_painted(matter));
        self.standing += 1;
        self.pipes += usize::from(matches!(building.def.kind, Kind::Pipe(_)));
        self.count(&building, 1.0);
        self.buildings.push(Some(building));
        Ok(())
    }

    fn make_room_for(&mut self, new: &Placed, overlap: Overlap) -> Result<()> {
        let map = self.state.grid.area;
        let footprint = new.footprint();
        let described = |it: &Placed| format!("the {}", it.name_and_origin());
        if map.overlap(footprint) != Some(footprint) {
            refuse!("{} does not fit on the map of {} x {}", described(new), map.width, map.height);
        }
        let is_one_pipe_too_many =
            matches!(new.def.kind, Kind::Pipe(_)) && self.pipes >= MOST_PIPES;
        if is_one_pipe_too_many || self.standing >= MOST_BUILDINGS {
            refuse!(PastLimit: "a scene can hold at most {MOST_PIPES} lengths of pipe, and {MOST_BUILDINGS} buildings in all");
        }
        for spot in footprint.spots() {
            if self.at(spot).count() >= MOST_IN_A_TILE {
                refuse!(PastLimit: "tile {} can hold at most {MOST_IN_A_TILE} buildings", spot.label(map));
            }
            let in_the_way = self.at(spot).filter(|(_, other)| are_in_conflict(new, other));
            for (index, other) in Vec::from_iter(in_the_way.map(|(index, it)| (index, it.clone())))
            {
                let either_is_idle = [new, &other].iter().any(|it| it.def.kind == Kind::Idle);
                let shares_a_solid_cell = new.def.solid.iter().any(|&it| new.spot(it) == spot)
                    && other.def.solid.iter().any(|&it| other.spot(it) == spot);
                if overlap == Overlap::Replaces && index < self.old {
                    self.remove(index)?;
                } else if overlap == Overlap::Refused || !either_is_idle || shares_a_solid_cell {
                    refuse!("{} is in the way of {}", described(&other), described(new));
                }
            }
        }
        Ok(())
    }

    /// Takes a building up, and leaves its solid cells and its neighbours as they are.
    pub fn lift(&mut self, index: usize) -> Placed {
        let building = self.buildings[index].take().expect("a building is lifted only once");
        for spot in building.footprint().spots() {
            self.covered.remove(&(self.state.grid.tile(spot), index));
        }
        self.standing -= 1;
        self.pipes -= usize::from(matches!(building.def.kind, Kind::Pipe(_)));
        self.count(&building, -1.0);
        building
    }

    /// The building keeps the temperature of the first, for when it is set down again.
    pub fn clear_solid_cells(&mut self, building: &mut Placed) -> Result<()> {
        for (n, spot) in Vec::from_iter(building.solid_spots()).into_iter().enumerate() {
            let Matter { element, kelvin, .. } = self.state.grid.matter(self.state.grid.tile(spot));
            if element.is_material() {
                if n == 0 && self.state.grid.live.has_kelvins() {
                    building.kelvin = kelvin;
                }
                let empty = Token {
                    matter: Some(Matter::VACUUM),
                    building: Some(None),
                    ..Token::default()
                };
                paint_and_book(self.state, spot, empty, self.when)?;
            }
        }
        Ok(())
    }

    /// Takes it away whole, with its joints.
    pub fn remove(&mut self, index: usize) -> Result<()> {
        let mut building = self.lift(index);
        if let Some(line) = building.def.line() {
            (0..4).for_each(|side| self.set_joint(line, building.origin, side, false));
        }
        self.clear_solid_cells(&mut building)
    }

    /// Makes or undoes the joint on one side of a tile, in both of its lengths as far as they exist.
    pub fn set_joint(&mut self, line: Line, spot: Spot, side: usize, is_joined: bool) {
        let (dx, dy) = STEPS[side];
        let ends = [(spot, side), (spot.offset(dx, dy), side ^ 1)];
        let found = ends.map(|(spot, side)| (self.length_at(line, spot), side));
        if is_joined && found.iter().any(|(index, _)| index.is_none()) {
            return;
        }
        for (index, side) in found {
            if let Some(length) = index.and_then(|index| self.buildings[index].as_mut()) {
                length.connections =
                    length.connections & !(1 << side) | u8::from(is_joined) << side;
            }
        }
    }

    fn count(&mut self, building: &Placed, sign: f64) {
        self.gained_heat += sign * building.body().heat();
        for held in building.held() {
            self.gained_kg[held.element.index()] += sign * f64::from(held.kg);
            self.gained_heat += sign * held.heat();
        }
    }
}

/// For two buildings that share a tile.
fn are_in_conflict(a: &Placed, b: &Placed) -> bool {
    let share_a_layer =
        a.def.layer == b.def.layer && !matches!(a.def.layer, Layer::Crossing | Layer::Behind);
    let share_a_port = a.ports().any(|(own, spot)| {
        own.line != Line::Wire && b.ports().any(|(other, at)| (other.line, at) == (own.line, spot))
    });
    share_a_layer || share_a_port
}
