//! A save's objects, in groups of one kind. Most are debris, plants and creatures, and are skipped.
//! No name that a player gave to a duplicant or a building is ever read.

use crate::classes::Classes;
use crate::stream::Stream;
use crate::value::{self, Value};
use crate::world::spot_at;
use crate::{Asteroid, Building, Save};
use sloshbox_kit::{Area, Result, Spot, refuse};

const MOST_BUILDINGS: usize = 250_000;
const MOST_ASTEROIDS: usize = 1000;
const MOST_COMPONENTS: usize = 1000;
/// In bytes.
const LONGEST_ID: usize = 200;
const SECONDS_A_CYCLE: f64 = 600.0;
/// The `type` of a building among things that the fog still hides.
const HIDDEN_BUILDING: i32 = 0;

pub const ROLLS: [&str; 5] = [
    "rateRoll",
    "iterationLengthRoll",
    "iterationPercentRoll",
    "yearLengthRoll",
    "yearPercentRoll",
];

/// The components that are read, each with its members that are.
#[rustfmt::skip]
const WANTED: [(&str, &[&str]); 10] = [
    ("BuildingComplete", &[]),
    ("ZoneTile", &[]),
    ("PrimaryElement", &["ElementID", "_Temperature"]),
    ("Rotatable", &["orientation"]),
    ("KAnimGraphTileVisualizer", &["_connections"]),
    ("Geyser", &["configuration", ROLLS[0], ROLLS[1], ROLLS[2], ROLLS[3], ROLLS[4]]),
    ("WorldContainer", &["id", "worldOffset", "worldSize", "isDiscovered", "isModuleInterior"]),
    ("AsteroidGridEntity", &["m_name"]),
    ("GameClock", &["cycle", "timeSinceStartOfCycle"]),
    ("WorldGenSpawner", &["spawnInfos", "id", "type", "location_x", "location_y", "element", "temperature", "rotationOrientation", "connections"]),
];

pub fn read(stream: &mut Stream, classes: &Classes, save: &mut Save) -> Result<()> {
    stream.part = "objects";
    if stream.array()? != *b"KSAV" {
        return Err(stream.damaged("they do not begin with \"KSAV\""));
    }
    let _version = [stream.i32()?, stream.i32()?];
    for _ in 0..stream.count(usize::MAX)? {
        let id = stream.string()?;
        let count = stream.count(usize::MAX)?;
        let end = stream.end()?;
        for _ in 0..count {
            let (spot, components) = read_object(stream, classes)?;
            if stream.position() > end || id.len() > LONGEST_ID {
                return Err(stream.damaged("a group of them is longer than it says"));
            }
            // The others of its group are of no more use than this one.
            if !take(&id, spot, &components, save) {
                break;
            }
            if save.buildings.len() > MOST_BUILDINGS || save.asteroids.len() > MOST_ASTEROIDS {
                refuse!(PastLimit: "the save is past the limit of {MOST_BUILDINGS} buildings or {MOST_ASTEROIDS} asteroids");
            }
        }
        stream.skip_to(end)?;
    }
    save.asteroids.sort_by_key(|asteroid| asteroid.id);
    let is_on_grid = |asteroid: &Asteroid| save.area.overlap(asteroid.area) == Some(asteroid.area);
    if save.asteroids.is_empty() || !save.asteroids.iter().all(is_on_grid) {
        return Err(stream.damaged("an asteroid is missing, or lies off the grid"));
    }
    Ok(())
}

fn read_object(stream: &mut Stream, classes: &Classes) -> Result<(Spot, Value)> {
    let spot = spot_at([stream.f32()?, stream.f32()?]);
    // Its depth, rotation, scale and folder.
    stream.skip(4 + 29)?;
    let mut components = Vec::new();
    for _ in 0..stream.count(MOST_COMPONENTS)? {
        let class = stream.string()?;
        let end = stream.end()?;
        if let Some(&(name, members)) = WANTED.iter().find(|(name, _)| *name == class)
            && components.iter().all(|(known, _)| *known != name)
        {
            let instance = if members.is_empty() {
                Value::Object(Vec::new())
            } else {
                value::read(stream, classes, name, members)?
            };
            components.push((name, instance));
        }
        stream.skip_to(end)?;
    }
    Ok((spot, Value::Object(components)))
}

/// Adds the object to the save, and says whether it was of any use.
fn take(id: &str, spot: Spot, components: &Value, save: &mut Save) -> bool {
    let component = |name| Some(components.get(name)).filter(|it| !matches!(it, Value::Null));
    if let Some(clock) = component("GameClock") {
        let [cycle, seconds] =
            ["cycle", "timeSinceStartOfCycle"].map(|name| clock.get(name).float());
        save.seconds = f64::from(cycle) * SECONDS_A_CYCLE + f64::from(seconds);
        let hidden = components.get("WorldGenSpawner").get("spawnInfos").items();
        save.buildings.extend(hidden.iter().filter_map(hidden_building));
    } else if let Some(world) = component("WorldContainer") {
        let [corner, size] =
            ["worldOffset", "worldSize"].map(|name| spot_at(world.get(name).pair()));
        let name = match world.get("isModuleInterior").whole() {
            0 => components.get("AsteroidGridEntity").get("m_name").text(),
            _ => "Inside a rocket",
        };
        save.asteroids.push(Asteroid {
            id: world.get("id").whole(),
            name: name.chars().take(LONGEST_ID).collect(),
            area: Area::new(corner.x, corner.y, size.x, size.y),
            is_discovered: world.get("isDiscovered").whole() != 0,
        });
    } else if component("BuildingComplete").or(component("Geyser")).is_some() {
        let bits = |value: &Value| value.whole() as u32;
        let rolls =
            |geyser: &Value| ROLLS.map(|roll| geyser.get("configuration").get(roll).float());
        save.buildings.push(Building {
            id: id.to_owned(),
            spot,
            orientation: bits(components.get("Rotatable").get("orientation")),
            material: components.get("PrimaryElement").get("ElementID").whole(),
            kelvin: components.get("PrimaryElement").get("_Temperature").float(),
            connections: component("KAnimGraphTileVisualizer")
                .map(|it| bits(it.get("_connections"))),
            rolls: component("Geyser").map(rolls),
            has_backing: component("ZoneTile").is_some(),
        });
    } else {
        return false;
    }
    true
}

/// Under the fog, ruins and geysers are not yet objects.
fn hidden_building(entry: &Value) -> Option<Building> {
    let id = entry.get("id").text();
    let is_wanted = entry.get("type").whole() == HIDDEN_BUILDING || id.starts_with("GeyserGeneric");
    (is_wanted && id.len() <= LONGEST_ID).then(|| Building {
        id: id.to_owned(),
        spot: spot_at(["location_x", "location_y"].map(|name| entry.get(name).float())),
        orientation: entry.get("rotationOrientation").whole() as u32,
        material: entry.get("element").whole(),
        kelvin: entry.get("temperature").float(),
        connections: Some(entry.get("connections").whole() as u32).filter(|&bits| bits != 0),
        ..Building::default()
    })
}
