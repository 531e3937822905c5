//! Reads a save of Oxygen Not Included as a stream, and keeps only what Sloshbox has a use for.
//! The layout is in `docs/saves.md`. Nothing here knows the rules or the elements.

mod classes;
mod header;
mod objects;
mod stream;
mod value;
mod world;
#[cfg(feature = "writer")]
pub mod writer;

pub use header::is_save;

use classes::Classes;
use flate2::bufread::ZlibDecoder;
use sloshbox_kit::{Area, Result, Spot};
use std::io::{BufReader, Read};
use stream::Stream;

/// Positions count from the bottom left of the whole grid, which holds all asteroids.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Save {
    /// The game's, as its title screen shows it.
    pub build: u32,
    pub colony_name: String,
    /// It is the same in every save of one colony.
    pub colony_id: String,
    /// Since the colony began, by the game's clock.
    pub seconds: f64,
    pub area: Area,
    /// Rows from the bottom.
    pub tiles: Vec<Tile>,
    /// In order of their ids.
    pub asteroids: Vec<Asteroid>,
    pub biomes: Vec<Biome>,
    pub buildings: Vec<Building>,
    pub droplets: Vec<(Spot, Contents)>,
    pub liquid_packets: Vec<(Spot, Contents)>,
    pub gas_packets: Vec<(Spot, Contents)>,
}

/// So much of one element.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contents {
    /// See [`element_hash`].
    pub element: i32,
    pub kg: f32,
    pub kelvin: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tile {
    pub contents: Contents,
    pub is_seen: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Asteroid {
    pub id: i32,
    pub name: String,
    pub area: Area,
    pub is_discovered: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Biome {
    /// Its corners, in tiles.
    pub outline: Vec<[f32; 2]>,
    pub is_space: bool,
}

/// Tiles, pipes, wires and geysers are buildings too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Building {
    pub id: String,
    pub spot: Spot,
    /// 1 to 3 are quarter turns clockwise, and 5 and 6 are flips.
    pub orientation: u32,
    /// See [`element_hash`].
    pub material: i32,
    pub kelvin: f32,
    /// The sides on which a pipe or a wire is joined, as bits.
    pub connections: Option<u32>,
    /// What it is set to, under the game's names. A switch is 0 or 1.
    pub settings: Vec<(&'static str, f32)>,
    /// The id of the element that a filter or a sensor is set to.
    pub chosen_element: Option<String>,
    /// It is read only for machines that work with liquid or gas.
    pub stored: Vec<Contents>,
    /// It shields its tile from space.
    pub has_backing: bool,
}

/// The game names an element by the SDBM hash of its id in lower case.
pub fn element_hash(id: &str) -> i32 {
    let add = |hash: i32, byte: u8| {
        hash.wrapping_mul(65_599).wrapping_add(byte.to_ascii_lowercase().into())
    };
    id.bytes().fold(0, add)
}

/// Reads `file` to its end. Memory goes by the size of the grid and the number of buildings, and
/// not by the size of the file.
pub fn read(file: &mut dyn Read) -> Result<Save> {
    const BUFFER_BYTES: usize = 1 << 16;
    let mut file = BufReader::with_capacity(BUFFER_BYTES, file);
    let mut save = Save::default();
    let mut head = Stream::new(&mut file);
    let is_compressed = header::read(&mut head, &mut save)?;
    let classes = Classes::read(&mut head)?;
    if is_compressed {
        let mut body = BufReader::with_capacity(BUFFER_BYTES, ZlibDecoder::new(file));
        read_body(&mut Stream::new(&mut body), &classes, &mut save)?;
    } else {
        read_body(&mut Stream::new(&mut file), &classes, &mut save)?;
    }
    Ok(save)
}

fn read_body(body: &mut Stream, classes: &Classes, save: &mut Save) -> Result<()> {
    world::read_grid(body, classes, save)?;
    objects::read(body, classes, save)?;
    world::read_surroundings(body, classes, save)?;
    // The checksum comes last, and tells of damage that happened to read as sense.
    body.finish()
}

#[test]
fn hashes_are_those_in_the_games_files() {
    let hashes = ["Water", "Granite", "OXYGEN", "Vacuum"].map(element_hash);
    assert_eq!(hashes, [1_836_671_383, -105_943_486, -1_528_777_920, 758_759_285]);
}
