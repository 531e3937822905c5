//! Cutting a map into the pieces that hang together.

use sloshbox_kit::tiles::Filling;
use sloshbox_kit::{Area, Spot, Tiles};

/// A map cut into pieces that hang together, each a list of its tiles.
pub struct Pieces {
    map: Area,
    pub all: Vec<Vec<Spot>>,
    piece_of: Vec<Option<usize>>,
}

pub fn index(map: Area, spot: Spot) -> usize {
    (spot.y * map.width + spot.x) as usize
}

fn neighbours(map: Area, spot: Spot) -> impl Iterator<Item = Spot> {
    let all = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| spot.offset(dx, dy));
    all.into_iter().filter(move |&next| map.contains(next))
}

impl Pieces {
    /// Of the tiles that pass the test.
    pub fn new(map: Area, is_inside: &dyn Fn(Spot) -> bool) -> Self {
        let mut pieces = Self { map, all: Vec::new(), piece_of: vec![None; map.tiles()] };
        for first in map.spots() {
            let mut piece = Vec::new();
            let mut waiting = vec![first];
            while let Some(spot) = waiting.pop() {
                if pieces.at(spot).is_none() && is_inside(spot) {
                    pieces.piece_of[index(map, spot)] = Some(pieces.all.len());
                    piece.push(spot);
                    waiting.extend(neighbours(map, spot));
                }
            }
            if !piece.is_empty() {
                pieces.all.push(piece);
            }
        }
        pieces
    }

    pub fn at(&self, spot: Spot) -> Option<usize> {
        self.piece_of[index(self.map, spot)]
    }

    /// The places of those that pass the test, the largest first.
    pub fn by_size(&self, test: &dyn Fn(&[Spot]) -> bool) -> Vec<usize> {
        let mut places: Vec<_> = (0..self.all.len()).filter(|&n| test(&self.all[n])).collect();
        places.sort_by_key(|&n| std::cmp::Reverse(self.all[n].len()));
        places
    }
}

/// All of a map's rooms. The tiles of `doorway` are in none.
pub fn rooms_of(tiles: &dyn Tiles, doorway: Area) -> Pieces {
    let map = tiles.map();
    let is = |spot, filling| tiles.filling(spot) == filling && !doorway.contains(spot);
    let mut rooms = Pieces::new(map, &|spot| is(spot, Filling::Open));
    for pool in Pieces::new(map, &|spot| is(spot, Filling::Liquid)).all {
        let shore = pool.iter().flat_map(|&spot| neighbours(map, spot));
        let mut touched = shore.filter_map(|spot| rooms.at(spot));
        if let Some(room) = touched.next()
            && touched.all(|other| other == room)
        {
            pool.iter().for_each(|&spot| rooms.piece_of[index(map, spot)] = Some(room));
            rooms.all[room].extend(pool);
        }
    }
    rooms
}
