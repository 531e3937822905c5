//! The model's part of the JSON that the command line prints.

use crate::state::build::{Kind, Placed};
use crate::state::{Loose, Matter, Plate, State};
use serde_json::{Value, json};
use sloshbox_kit::{Report, Spot, mass};

pub fn fields(state: &State) -> Vec<(&'static str, Report<'_>)> {
    let grid = &state.grid;
    let cell = move |tile| {
        with_matter(state, json!({}), grid.matter(tile).with_kg(state.weighed_kg(tile)))
    };
    let row = move |y| grid.row(y).map(cell).collect();
    let loose = move |&Loose { tile, matter }| {
        let Spot { x, y } = grid.spot(tile);
        let kg = if state.weighs(matter.element) { matter.kg } else { 0.0 };
        with_matter(state, json!({"x": x, "y": y}), matter.with_kg(kg))
    };
    let plate = |&(tile, Plate { material, kelvin })| {
        let Spot { x, y } = grid.spot(tile);
        json!({"x": x, "y": y, "element": material.id(), "kelvin": mass::as_printed(kelvin)})
    };
    let mut fields = vec![
        ("cells", Report::list((0..grid.area.height).rev().map(row))),
        ("droplets", Report::list(state.droplets.iter().map(loose))),
    ];
    if state.has_heat() {
        fields.push(("debris", Report::list(state.debris.iter().map(loose))));
        fields.push(("plates", Report::list(state.plates.iter().map(plate))));
    }
    let packets = state.placed().iter().filter_map(move |pipe| {
        let (Kind::Pipe(medium), &[packet]) = (pipe.def.kind, pipe.held()) else { return None };
        let item = json!({"kind": medium.id(), "at": [pipe.origin.x, pipe.origin.y]});
        Some(with_matter(state, item, packet))
    });
    fields.push(("packets", Report::list(packets)));
    let others = state.placed().iter().filter(|building| building.def.line().is_none());
    if state.build().is_some() {
        fields.push(("buildings", Report::list(others.map(|it| building(state, it)))));
    }
    fields
}

fn with_matter(state: &State, mut item: Value, Matter { element, kg, kelvin }: Matter) -> Value {
    item["element"] = element.id().into();
    item["kg"] = mass::as_printed(kg).into();
    if state.has_heat() {
        item["kelvin"] = mass::as_printed(kelvin).into();
    }
    item
}

fn building(state: &State, building: &Placed) -> Value {
    let mut item = json!({"id": building.id(), "at": [building.origin.x, building.origin.y]});
    if state.has_heat() && building.def.has_body() {
        item["kelvin"] = mass::as_printed(building.kelvin).into();
    }
    let kind = building.def.kind;
    let (key, is_so) = match &building.machine {
        _ if kind == Kind::Idle => ("idle", true),
        Some(machine) if kind == Kind::Airlock => ("open", !machine.is_shut),
        Some(machine) if kind.is_automation() => ("green", machine.signal),
        Some(machine) => ("working", machine.status.is_working()),
        None => return item,
    };
    item[key] = is_so.into();
    if kind.has_a_store() {
        let held = |&matter: &Matter| with_matter(state, json!({}), matter);
        item["holds"] = building.held().iter().map(held).collect();
    }
    item
}
