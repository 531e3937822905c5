//! Blueprints: JSON with buildings, dig orders, and notes that may name a tile's element.

use super::buildings::{Listed, element_of};
use super::notes::{Notes, UNREAD};
use super::plan::{ListedCell, Plan, read_connections, read_kelvin, read_orientation};
use super::settings::{self, GameSettings};
use serde::Deserialize;
use serde_json::Value;
use sloshbox_kit::text::without_fence;
use sloshbox_kit::{Fields, Place, Problem, Result, Spot, mass, number, refuse, repeats};

/// Each item is read on its own, so that what is unread in it can be counted.
#[derive(Deserialize)]
struct Blueprint {
    friendlyname: Option<String>,
    digcommands: Option<Vec<Value>>,
    buildings: Option<Vec<Value>>,
    worldnotes: Option<Vec<Value>>,
}

/// The `type` of a note that names an element.
const ELEMENT_NOTE: i64 = 1;

pub fn read(text: &str) -> Result<Plan> {
    Fields::limit_objects(text.as_bytes()).at("the blueprint")?;
    let text = without_fence(&text.replace('\u{a0}', " "));
    let file = serde_json::from_str(&text)
        .map_err(|error| Problem::new(format!("the blueprint's JSON is broken: {error}")))?;
    let mut fields = Fields::of(file).at("the blueprint")?;
    let blueprint: Blueprint = fields.read()?;
    let mut plan = Plan {
        title: blueprint.friendlyname.unwrap_or_default(),
        notices: repeats::notices(&text),
        ..Plan::default()
    };
    for (number, dug) in (1..).zip(blueprint.digcommands.unwrap_or_default()) {
        let spot = read_spot(dug, &mut plan.notes).at(&format!("dig order {number}"))?;
        plan.cells.push((spot, ListedCell { element: "Vacuum".into(), kg: 0.0, kelvin: None }));
    }
    for (number, building) in (1..).zip(blueprint.buildings.unwrap_or_default()) {
        let placed = read_building(building, &mut plan.notes).at(&format!("building {number}"))?;
        plan.buildings.push(placed);
    }
    for (number, note) in (1..).zip(blueprint.worldnotes.unwrap_or_default()) {
        let cell = read_note(note, &mut plan.notes).at(&format!("note {number}"))?;
        plan.cells.extend(cell);
    }
    fields.take("blueprintVersion");
    if plan.cells.is_empty() && plan.buildings.is_empty() {
        refuse!("the blueprint holds no buildings and no dig orders");
    }
    note_others(&fields, &mut plan.notes);
    Ok(plan)
}

fn read_building(building: Value, notes: &mut Notes) -> Result<Listed> {
    let mut fields = Fields::of(building)?;
    // The first is what the building is made of. Any others are its fittings.
    let elements = fields.take("selected_elements").unwrap_or_default();
    if !elements[1].is_null() {
        notes.add(UNREAD, "selected_elements after the first");
    }
    let listed = Listed {
        spot: fields.take("offset").map_or(Ok(Spot::default()), |at| read_spot(at, notes))?,
        id: fields.text("buildingdef")?.unwrap_or_default(),
        material: elements[0].as_i64().map(|hash| element_of(hash as i32)),
        kelvin: read_kelvin(fields.text("temperature")?)?,
        orientation: read_orientation(fields.text("orientation")?, notes),
        connections: read_connections(fields.text("flags")?),
        settings: read_settings(&fields.take("buildingData").unwrap_or_default(), notes),
        held: Vec::new(),
    };
    note_others(&fields, notes);
    Ok(listed)
}

/// A list of components, each with a `Key` and an object for its `Value`.
fn read_settings(components: &Value, notes: &mut Notes) -> GameSettings {
    let mut read = Vec::new();
    if !components.is_array() && !components.is_null() {
        notes.add(UNREAD, "buildingData");
    }
    for component in components.as_array().into_iter().flatten() {
        let Some(values) = component["Value"].as_object() else {
            notes.add(UNREAD, "buildingData");
            continue;
        };
        for (name, value) in values {
            match Fields::as_text(value.clone()) {
                Ok(text) if settings::is_known(name) => read.push((name.clone(), text)),
                _ => notes.add(UNREAD, name),
            }
        }
    }
    read
}

fn read_note(mut note: Value, notes: &mut Notes) -> Result<Option<(Spot, ListedCell)>> {
    let number = |name: &str| Fields::as_text(note[name].clone()).ok()?.parse::<i64>().ok();
    let element = number("id").and_then(|hash| element_of(hash as i32));
    let Some(element) = element.filter(|_| number("type") == Some(ELEMENT_NOTE)) else {
        notes.add(UNREAD, "worldNotes");
        return Ok(None);
    };
    note["type"].take();
    note["id"].take();
    let mut figure = |name: &str| Fields::as_text(note[name].take()).ok();
    let kg = figure("mass").map_or(Ok(0.0), |text| mass::read(&text))?;
    let cell =
        ListedCell { element: element.id().into(), kg, kelvin: read_kelvin(figure("temp"))? };
    Ok(Some((read_spot(note, notes)?, cell)))
}

/// The mods leave out a coordinate that is 0.
fn read_spot(offset: Value, notes: &mut Notes) -> Result<Spot> {
    let mut fields = Fields::of(offset)?;
    let mut read = |key| {
        let Some(value) = fields.take(key) else { return Ok(0) };
        let within_reach =
            |text: String| number::within(&text, "number", [-32_767.0, 32_767.0], &[]);
        match Fields::as_text(value).and_then(within_reach) {
            Ok(n) if n.fract() == 0.0 => Ok(n as i32),
            _ => refuse!("its {key} is not a position on a map"),
        }
    };
    let spot = Spot::new(read("x")?, read("y")?);
    note_others(&fields, notes);
    Ok(spot)
}

fn note_others(fields: &Fields, notes: &mut Notes) {
    for (key, value) in fields.others() {
        let is_empty = value.as_array().is_some_and(Vec::is_empty) || value == "";
        if !is_empty {
            notes.add(UNREAD, key);
        }
    }
}
