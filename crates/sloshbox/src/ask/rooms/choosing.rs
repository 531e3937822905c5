//! Which two rooms a question is about: those that it names, or else the likeliest.

use super::pieces::{Pieces, rooms_of};
use super::{Side, gas_in};
use sloshbox_kit::tiles::{self, Filling};
use sloshbox_kit::{Area, Result, Spot, Subject, Tiles, refuse};

/// A room with under this share of its neighbour's tiles is taken for a pocket.
const POCKET: f64 = 0.125;
/// A doorway is at most this share of the height, or the width, of the room on either side.
const NARROW: f64 = 0.67;

/// The column or row across which a room is narrowest, if it is much wider on both sides.
fn doorway_in(tiles: &dyn Tiles, room: &[Spot]) -> Option<Area> {
    let bounds = Area::around(room);
    let mut columns = vec![0; bounds.width as usize];
    let mut rows = vec![0; bounds.height as usize];
    for spot in room.iter().filter(|&&spot| tiles.filling(spot) == Filling::Open) {
        columns[(spot.x - bounds.x) as usize] += 1;
        rows[(spot.y - bounds.y) as usize] += 1;
    }
    let narrowest = |counts: &[u32]| {
        let widest = |side: &[u32]| f64::from(side.iter().copied().max().unwrap_or(0));
        let is_narrow = |&n: &usize| {
            f64::from(counts[n]) < NARROW * widest(&counts[..n]).min(widest(&counts[n + 1..]))
        };
        let off_centre = |n: usize| (2 * n + 1).abs_diff(counts.len());
        (0..counts.len()).filter(is_narrow).map(|n| (counts[n], off_centre(n), n as i32)).min()
    };
    let column = narrowest(&columns)
        .map(|(count, _, x)| (count, Area { x: bounds.x + x, width: 1, ..bounds }));
    let row = narrowest(&rows)
        .map(|(count, _, y)| (count, Area { y: bounds.y + y, height: 1, ..bounds }));
    column.into_iter().chain(row).min_by_key(|&(count, _)| count).map(|(_, line)| line)
}

/// The two rooms that a question most likely means: those round a lock or a door; else the two
/// ends of a room with a narrow place, or with the varied tiles across it; else the two largest.
pub(super) fn likeliest(tiles: &dyn Tiles, varied: Subject) -> Result<[Side; 2]> {
    let rooms = rooms_of(tiles, Area::default());
    // Rooms of one cave are parted only by liquid or doors.
    let caves = Pieces::new(tiles.map(), &|spot| tiles.filling(spot) != Filling::Solid);
    let two_largest = |rooms: &Pieces, test: &dyn Fn(&[Spot]) -> bool| match rooms.by_size(test)[..]
    {
        [a, b, ..] => Some([a, b].map(|n| Side { spots: rooms.all[n].clone(), is_room: true })),
        _ => None,
    };
    let split = |room: usize, doorway: Area| {
        two_largest(&rooms_of(tiles, doorway), &|part| rooms.at(part[0]) == Some(room))
    };
    let in_cave = |cave: usize| {
        let is_in_cave = |room: &[Spot]| caves.at(room[0]) == Some(cave);
        let largest = *rooms.by_size(&is_in_cave).first()?;
        match two_largest(&rooms, &is_in_cave) {
            Some([a, b]) if b.spots.len() as f64 >= POCKET * a.spots.len() as f64 => Some([a, b]),
            with_pocket => {
                let doorway = doorway_in(tiles, &rooms.all[largest]);
                doorway.and_then(|doorway| split(largest, doorway)).or(with_pocket)
            }
        }
    };
    let varied_cave = varied.spot().and_then(|spot| caves.at(spot));
    let largest_caves = caves.by_size(&|_| true).into_iter().take(8);
    let across_varied = || {
        let Subject::Tiles(area) = varied else { return None };
        split(rooms.at(area.corner())?, area)
    };
    let found = varied_cave.into_iter().chain(largest_caves).find_map(in_cave);
    let Some(mut sides) = found.or_else(|| two_largest(&rooms, &|_| true)).or_else(across_varied)
    else {
        refuse!(
            "the map does not have two rooms; name two selections, as X,Y,WIDTH,HEIGHT to X,Y,WIDTH,HEIGHT"
        );
    };
    // Gas goes from the higher pressure, so that most answers are positive.
    let pressure = |side: &Side| gas_in(tiles, &side.spots) / side.spots.len() as f64;
    sides.sort_by_key(|side| Area::around(&side.spots).x);
    sides.sort_by(|a, b| pressure(b).total_cmp(&pressure(a)));
    Ok(sides)
}

/// Reads "A to B". Each is a tile, which stands for its room, or a rectangle.
pub(super) fn named(tiles: &dyn Tiles, text: &str) -> Result<[Side; 2]> {
    let lower = text.to_lowercase();
    let Some((from, to)) = ["to", "->", "→", ">"].iter().find_map(|word| lower.split_once(word))
    else {
        refuse!("name both rooms, each by one of its tiles, as in 1,2 to 9,2");
    };
    let areas =
        [tiles::read_area(from.trim(), tiles.map())?, tiles::read_area(to.trim(), tiles.map())?];
    let mut rooms = rooms_of(tiles, Area::default());
    if let [Some(a), Some(b)] =
        areas.map(|area| rooms.at(area.corner()).filter(|_| area.tiles() == 1))
        && a == b
        && let Some(doorway) = doorway_in(tiles, &rooms.all[a])
    {
        rooms = rooms_of(tiles, doorway);
    }
    let side = |area: Area| match rooms.at(area.corner()) {
        _ if area.tiles() > 1 => Ok(Side { spots: area.spots().collect(), is_room: false }),
        Some(room) => Ok(Side { spots: rooms.all[room].clone(), is_room: true }),
        None => refuse!(
            "tile {} is in no room: it is a wall, a door, a doorway or a lock's liquid",
            area.corner().label(tiles.map())
        ),
    };
    Ok([side(areas[0])?, side(areas[1])?])
}
