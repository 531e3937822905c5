//! A save's objects, in groups of one kind. Most are debris, plants and creatures, and are skipped.
//! No name that a player gave to a duplicant or a building is ever read.

use crate::classes::Classes;
use crate::stream::Stream;
use crate::value::{self, Value};
use crate::world::spot_at;
use crate::{Asteroid, Building, Contents, Save};
use sloshbox_kit::time::SECONDS_A_CYCLE;
use sloshbox_kit::{Area, Result, Spot, refuse};

const MOST_BUILDINGS: usize = 250_000;
const MOST_ASTEROIDS: usize = 1000;
const MOST_COMPONENTS: usize = 1000;
/// In bytes.
const LONGEST_ID: usize = 200;
/// The `type` of a building among things that the fog still hides.
const HIDDEN_BUILDING: i32 = 0;

/// The members that hold a building's settings, in whichever of its components has them.
#[rustfmt::skip]
const SETTINGS: [&str; 20] = [
    "buildingEnabled", "switchedOn", "threshold", "thresholdTemperature", "activateAboveThreshold",
    "activateOnWarmerThan", "desiredFlow", "delayAmount", "onDuration", "offDuration",
    "timeElapsedInCurrentState", "startTime", "duration", "activateValue", "deactivateValue",
    "scaledRate", "scaledIterationLength", "scaledIterationPercent", "scaledYearLength", "scaledYearPercent",
];
/// A component may have some if its name holds one of these words.
const WITH_SETTINGS: [&str; 6] =
    ["Sensor", "Valve", "LogicGate", "LogicSwitch", "SmartReservoir", "BuildingEnabledButton"];
/// The same for the id of a building whose store is read.
const WITH_A_STORE: [&str; 6] =
    ["Reservoir", "Pump", "Electrolyzer", "HydrogenGenerator", "Conditioner", "SteamTurbine"];
const MOST_STORED: usize = 10_000;

/// The components that are read, each with its members that are.
#[rustfmt::skip]
const WANTED: [(&str, &[&str]); 11] = [
    ("BuildingComplete", &[]),
    ("ZoneTile", &[]),
    ("PrimaryElement", &["ElementID", "_Temperature", "Units"]),
    ("Filterable", &["selectedTag", "name"]),
    ("Rotatable", &["orientation"]),
    ("KAnimGraphTileVisualizer", &["_connections"]),
    ("Geyser", &["configuration", "scaledRate", "scaledIterationLength", "scaledIterationPercent", "scaledYearLength", "scaledYearPercent"]),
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
        let has_a_store = WITH_A_STORE.iter().any(|word| id.contains(word));
        for _ in 0..count {
            let (spot, components) = read_object(stream, classes, has_a_store)?;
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

fn read_object(stream: &mut Stream, classes: &Classes, has_a_store: bool) -> Result<(Spot, Value)> {
    let spot = spot_at([stream.f32()?, stream.f32()?]);
    // Its depth, rotation, scale and folder.
    stream.skip(4 + 29)?;
    let mut components = Vec::new();
    let [mut with_settings, mut stored] = [Vec::new(), Vec::new()];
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
        } else if class == "Storage" && has_a_store {
            read_store(stream, classes, end, &mut stored)?;
        } else if WITH_SETTINGS.iter().any(|word| class.contains(word))
            && classes.members(&class).is_some()
        {
            with_settings.push(value::read(stream, classes, &class, &SETTINGS)?);
        }
        stream.skip_to(end)?;
    }
    components.extend([("settings", Value::List(with_settings)), ("stored", Value::List(stored))]);
    Ok((spot, Value::Object(components)))
}

/// What a store holds follows its members, as a count and then each thing's id and object.
fn read_store(
    stream: &mut Stream,
    classes: &Classes,
    end: u64,
    stored: &mut Vec<Value>,
) -> Result<()> {
    value::read(stream, classes, "Storage", &[])?;
    if stream.position() < end {
        for _ in 0..stream.count(MOST_STORED - stored.len())? {
            stream.string()?;
            stored.push(read_object(stream, classes, false)?.1);
        }
    }
    Ok(())
}

fn settings_of(components: &Value) -> Vec<(&'static str, f32)> {
    let geyser = components.get("Geyser").get("configuration");
    let find = |name| {
        let mut all = components.get("settings").items().iter().chain([geyser]);
        Some((name, all.find_map(|component| component.get(name).number())? as f32))
    };
    SETTINGS.into_iter().filter_map(find).collect()
}

fn contents_of(thing: &Value) -> Contents {
    let matter = thing.get("PrimaryElement");
    let [kg, kelvin] = ["Units", "_Temperature"].map(|name| matter.get(name).float());
    Contents { element: matter.get("ElementID").whole(), kg, kelvin }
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
        let chosen = |filter: &Value| {
            filter.get("selectedTag").get("name").text().chars().take(LONGEST_ID).collect()
        };
        save.buildings.push(Building {
            id: id.to_owned(),
            spot,
            orientation: bits(components.get("Rotatable").get("orientation")),
            material: components.get("PrimaryElement").get("ElementID").whole(),
            kelvin: components.get("PrimaryElement").get("_Temperature").float(),
            connections: component("KAnimGraphTileVisualizer")
                .map(|it| bits(it.get("_connections"))),
            settings: settings_of(components),
            chosen_element: component("Filterable").map(chosen),
            stored: components.get("stored").items().iter().map(contents_of).collect(),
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
