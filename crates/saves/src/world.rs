//! What stands before a save's objects, and after them: the grid, and what lies over it.

use crate::classes::Classes;
use crate::stream::Stream;
use crate::value::{self, Value};
use crate::{Biome, Contents, Save, Tile};
use sloshbox_kit::{Area, Result, Spot, refuse};

/// Eight times the largest grid that is known.
const MOST_TILES: i64 = 2 << 20;
const GRID_VERSIONS: std::ops::RangeInclusive<i32> = 14..=15;
/// The `zoneType` of a biome that is open to space.
const SPACE: i32 = 7;

pub fn read_grid(stream: &mut Stream, classes: &Classes, save: &mut Save) -> Result<()> {
    stream.part = "description of the world";
    if stream.string()? != "world" {
        return Err(stream.damaged("it does not begin with \"world\""));
    }
    let root = named_instance(stream, classes, &["streamed"])?;
    let visible = root.get("streamed").items().iter().find_map(|entry| match entry.items() {
        [key, Value::Bytes(bytes)] if key.text() == "GridVisible" => Some(&bytes[..]),
        _ => None,
    });
    let _settings = named_instance(stream, classes, &[])?;

    stream.part = "grid of tiles";
    let end = stream.end()?;
    if stream.array()? != *b"SIMSAVE\0" {
        return Err(stream.damaged("it does not begin with \"SIMSAVE\""));
    }
    match stream.i32()? {
        version if version > *GRID_VERSIONS.end() => {
            refuse!(Newer: "the save is from a newer game than Sloshbox reads: its grid has version {version}")
        }
        version if version < *GRID_VERSIONS.start() => refuse!(
            "the save is from an older game than Sloshbox reads: its grid has version {version}. Load it in the game, and save it again"
        ),
        _ => {}
    }
    // The grid has a border of one tile all round.
    let width = i64::from(stream.i32()?) - 2;
    let height = i64::from(stream.i32()?) - 2;
    if width < 1 || height < 1 {
        return Err(stream.damaged("it has no tiles"));
    }
    if width * height > MOST_TILES {
        refuse!(PastLimit: "the save's grid of {width} x {height} is past the limit of {MOST_TILES} tiles");
    }
    save.area = Area::new(0, 0, width as i32, height as i32);
    let Some(visible) = visible.filter(|bytes| bytes.len() == save.area.tiles()) else {
        return Err(stream.damaged("it does not say which tiles have been seen"));
    };
    stream.skip(9)?;
    let mut row = vec![[[0; 4]; 4]; width as usize + 2];
    stream.skip(size_of_val(&row[..]) as u64)?;
    save.tiles.reserve_exact(visible.len());
    for visible_row in visible.chunks(width as usize) {
        stream.fill(row.as_flattened_mut().as_flattened_mut())?;
        for (&[element, kelvin, kg, _radiation], &visibility) in row[1..].iter().zip(visible_row) {
            let contents = Contents {
                element: i32::from_le_bytes(element),
                kg: f32::from_le_bytes(kg),
                kelvin: f32::from_le_bytes(kelvin),
            };
            save.tiles.push(Tile { contents, is_seen: visibility > 0 });
        }
    }
    stream.skip_to(end)
}

pub fn read_surroundings(stream: &mut Stream, classes: &Classes, save: &mut Save) -> Result<()> {
    #[rustfmt::skip]
    const WANTED: [&str; 19] = [
        "gasConduitFlow", "liquidConduitFlow", "serializedIdx", "versionedSerializedContents",
        "fallingWater", "physics", "position", "serializedParticleProperties",
        "unstableGround", "serializedInfo",
        "element", "elementID", "mass", "temperature",
        "worldDetail", "overworldCells", "poly", "vertices", "zoneType",
    ];
    stream.part = "pipes, droplets and biomes";
    let game = named_instance(stream, classes, &WANTED)?;
    let width = save.area.width;
    let packets = |flow: &Value| {
        let spots = flow.get("serializedIdx").items().iter().map(Value::whole);
        let spots = spots.map(|index| Spot::new(index % width, index / width));
        let all = flow.get("versionedSerializedContents").items();
        spots.zip(all.iter().map(|packet| contents(packet, "element"))).collect()
    };
    save.liquid_packets = packets(game.get("liquidConduitFlow"));
    save.gas_packets = packets(game.get("gasConduitFlow"));

    let spot = |falling: &Value| spot_at(falling.get("position").pair());
    let water = game.get("fallingWater");
    let droplets =
        water.get("physics").items().iter().zip(water.get("serializedParticleProperties").items());
    save.droplets.extend(droplets.map(|(place, what)| (spot(place), contents(what, "elementID"))));
    let lumps = game.get("unstableGround").get("serializedInfo").items();
    save.droplets.extend(lumps.iter().map(|lump| (spot(lump), contents(lump, "element"))));

    let biome = |cell: &Value| Biome {
        outline: cell.get("poly").get("vertices").items().iter().map(Value::pair).collect(),
        is_space: cell.get("zoneType").whole() == SPACE,
    };
    save.biomes = game.get("worldDetail").get("overworldCells").items().iter().map(biome).collect();
    Ok(())
}

/// The tile that a position is in. One that is absurd comes out far off the grid.
pub fn spot_at(position: [f32; 2]) -> Spot {
    let [x, y] = position.map(|at| if at.abs() < 1e6 { at.floor() as i32 } else { -1_000_000 });
    Spot::new(x, y)
}

fn contents(value: &Value, element_member: &str) -> Contents {
    Contents {
        element: value.get(element_member).whole(),
        kg: value.get("mass").float(),
        kelvin: value.get("temperature").float(),
    }
}

/// A class's name, and then an instance of it.
fn named_instance(
    stream: &mut Stream,
    classes: &Classes,
    wanted: &[&'static str],
) -> Result<Value> {
    let class = stream.string()?;
    value::read(stream, classes, &class, wanted)
}
