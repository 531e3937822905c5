//! Two rooms of a map, as a player sees them: open tiles, bounded by walls, doors and the liquid of
//! a lock. A pool that touches only one room is part of it.

mod choosing;
mod pieces;

use crate::Scenario;
use choosing::{likeliest, named};
use pieces::{Pieces, index};
use sloshbox_kit::tiles::{Filling, MASS};
use sloshbox_kit::{Area, Result, Spot, Subject, Tiles, World, refuse};
use std::collections::BTreeSet;

pub struct Rooms {
    /// What passes from the first to the second counts as positive.
    sides: [Side; 2],
    map: Area,
    /// For each tile, in rows from the bottom: the side that it is on.
    side_of: Vec<Option<u8>>,
    /// The tick at which the rooms were found, and from which the measure counts.
    pub from_tick: u32,
    /// The liquid between them, if there is any.
    pub lock: Option<Area>,
    pub has_gas: bool,
    /// There is gas, and a way between the two that it might take.
    pub is_worth_asking: bool,
    /// In the scene as it was drawn, one recorded fill reaches both.
    pub is_filled_as_one: bool,
}

struct Side {
    spots: Vec<Spot>,
    is_room: bool,
}

fn gas_in(tiles: &dyn Tiles, spots: &[Spot]) -> f64 {
    let open = spots.iter().filter(|&&spot| tiles.filling(spot) == Filling::Open);
    open.filter_map(|&spot| tiles.read_tile(spot, &MASS.id)).sum()
}

impl Rooms {
    /// The rooms are those of the start or, if they were drawn later, those after the last edit.
    pub fn find(scenario: &Scenario, names: Option<&str>, varied: Subject) -> Result<Self> {
        let in_state = |world: &dyn World| Self::in_state(world, names, varied);
        let at_start = in_state(scenario.start());
        let is_settled =
            |rooms: &Self| rooms.is_worth_asking || rooms.sides.iter().all(|it| !it.is_room);
        if scenario.edits.is_empty() || at_start.as_ref().is_ok_and(is_settled) {
            return at_start;
        }
        match in_state(&*scenario.after_last_edit()) {
            Ok(later) if later.is_worth_asking || at_start.is_err() => Ok(later),
            _ => at_start,
        }
    }

    /// The likeliest two in this very state.
    pub fn now_in(world: &dyn World) -> Result<Self> {
        Self::in_state(world, None, Subject::Scene)
    }

    fn in_state(world: &dyn World, names: Option<&str>, varied: Subject) -> Result<Self> {
        let Some(tiles) = world.quantities().tiles() else { refuse!("only a map has rooms") };
        let sides = names.map_or_else(|| likeliest(tiles, varied), |text| named(tiles, text))?;
        Self::new(tiles, sides, world.tick())
    }

    /// Whether open tiles lead from one to the other. A door counts as shut.
    pub fn are_joined_in(&self, world: &dyn World) -> bool {
        world.quantities().tiles().is_some_and(|tiles| {
            let open = Pieces::new(self.map, &|spot| tiles.filling(spot) == Filling::Open);
            let has = |piece: &[Spot], room| piece.iter().any(|&it| self.room_at(it) == Some(room));
            open.all.iter().any(|piece| has(piece, 0) && has(piece, 1))
        })
    }

    /// The names of what their open tiles hold.
    pub fn gases_in(&self, world: &dyn World) -> BTreeSet<&'static str> {
        let Some(tiles) = world.quantities().tiles() else { return BTreeSet::new() };
        let spots = self.sides.iter().flat_map(|side| &side.spots);
        let open = spots.filter(|&&spot| tiles.filling(spot) == Filling::Open);
        open.flat_map(|&spot| tiles.substances_in(Area::of(spot))).map(|(name, _)| name).collect()
    }

    fn new(tiles: &dyn Tiles, sides: [Side; 2], from_tick: u32) -> Result<Self> {
        let map = tiles.map();
        let mut side_of = vec![None; map.tiles()];
        for (number, side) in (0..).zip(&sides) {
            for &spot in &side.spots {
                if side_of[index(map, spot)].replace(number).is_some() {
                    refuse!(
                        "both have the tile {}; name two selections that are apart, as X,Y,WIDTH,HEIGHT to X,Y,WIDTH,HEIGHT",
                        spot.label(map)
                    );
                }
            }
        }
        let caves = Pieces::new(map, &|spot| tiles.filling(spot) != Filling::Solid);
        let [cave, other_cave] = [0, 1].map(|side| caves.at(sides[side].spots[0]));
        let is_lock = |spot| {
            tiles.filling(spot) == Filling::Liquid
                && side_of[index(map, spot)].is_none()
                && caves.at(spot) == cave
        };
        let lock = Pieces::new(map, &is_lock).all.first().map(|liquid| Area::around(liquid));
        let has_gas = sides.iter().any(|side| gas_in(tiles, &side.spots) > 0.0);
        Ok(Self {
            sides,
            map,
            side_of,
            from_tick,
            lock,
            has_gas,
            is_worth_asking: has_gas && cave == other_cave,
            is_filled_as_one: false,
        })
    }

    /// 0 for the first room and 1 for the second.
    pub fn room_at(&self, spot: Spot) -> Option<usize> {
        self.map.contains(spot).then(|| self.side_of[index(self.map, spot)])?.map(usize::from)
    }

    /// A room's tiles, as stretches of rows.
    pub fn strips(&self, room: usize) -> impl Iterator<Item = Area> {
        let rows = (0..).zip(self.side_of.chunks(self.map.width as usize));
        rows.flat_map(move |(y, row)| {
            let mut x = 0;
            row.chunk_by(|a, b| a == b).filter_map(move |stretch| {
                let strip = Area::new(x, y, stretch.len() as i32, 1);
                x += strip.width;
                (stretch[0] == Some(room as u8)).then_some(strip)
            })
        })
    }

    /// Such as "left" and "right".
    pub fn places(&self) -> [&'static str; 2] {
        let [from, to] = [0, 1].map(|side| Area::around(&self.sides[side].spots));
        let across = (2 * to.x + to.width) - (2 * from.x + from.width);
        let up = (2 * to.y + to.height) - (2 * from.y + from.height);
        match (across.abs() >= up.abs(), across > 0, up > 0) {
            (true, true, _) => ["left", "right"],
            (true, false, _) => ["right", "left"],
            (false, _, true) => ["lower", "upper"],
            (false, _, false) => ["upper", "lower"],
        }
    }

    /// "from the left room (x 0 to 4, y 0 to 2) to the right room (…)".
    pub fn describe(&self) -> String {
        let [from, to] = [0, 1].map(|side| Area::around(&self.sides[side].spots));
        let [first, second] = self.places();
        let name = |side: &Side, word, Area { x, y, width, height }| {
            let noun = if side.is_room { "room" } else { "selection" };
            format!("the {word} {noun} (x {x} to {}, y {y} to {})", x + width - 1, y + height - 1)
        };
        format!(
            "from {} to {}",
            name(&self.sides[0], first, from),
            name(&self.sides[1], second, to)
        )
    }
}
