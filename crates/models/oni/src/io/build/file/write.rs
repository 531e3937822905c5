//! Writes a build as a file's three lists, and crops their items.

use super::read_spot;
use crate::io::build::properties::Property;
use crate::io::build::spec::Spec;
use crate::io::build::values::Slot;
use crate::state::State;
use crate::state::build::{Line, Placed, STEPS};
use serde_json::{Map, Value, json};
use sloshbox_kit::{Area, Spot, mass};

fn json_of(spec: &Spec) -> Map<String, Value> {
    let mut building = spec.building.clone();
    let field = |(property, text): (&Property, String)| {
        let value = match property.slot(&mut building) {
            Slot::Orientation => spec.building.orientation.into(),
            Slot::Switch(&mut is_on) => is_on.into(),
            Slot::Damage(&mut spills) => spills.into(),
            Slot::Amount(&mut amount, ..) => mass::as_printed(amount).into(),
            _ => text.into(),
        };
        (property.key.to_owned(), value)
    };
    spec.values().into_iter().map(field).collect()
}

/// Straight runs of like lengths become paths. A length that those do not describe in full is
/// listed as a building too.
pub fn write(state: &State) -> Vec<(&'static str, Value)> {
    let Some(build) = state.build() else { return Vec::new() };
    let spec_of = |building: &Placed| Spec::of(building, state.heat_settings().is_some());
    let style_of = |length: &Placed| spec_of(&Placed { connections: 0, ..length.clone() });
    let styles: Vec<_> =
        build.buildings.iter().map(|it| it.def.line().map(|_| style_of(it).token())).collect();
    let alike = |index: usize, side: usize| {
        let next = build.layout.routes[index].links[side]? as usize;
        (styles[next] == styles[index]).then_some(next)
    };
    let [mut buildings, mut pipes, mut wires] = [const { Vec::new() }; 3];
    for (index, building) in build.buildings.iter().enumerate() {
        let Spot { x, y } = building.origin;
        let in_paths =
            (0..4).fold(0, |sides, side| sides | u8::from(alike(index, side).is_some()) << side);
        if in_paths == 0 || in_paths != building.connections {
            let mut item = json!({"id": building.id(), "at": [x, y]});
            item.as_object_mut().into_iter().for_each(|it| it.extend(json_of(&spec_of(building))));
            buildings.push(item);
        }
        let Some(line) = building.def.line() else { continue };
        // Each run is written from its left or its bottom end.
        for side in [1, 2].into_iter().filter(|&side| alike(index, side ^ 1).is_none()) {
            let steps =
                std::iter::successors(alike(index, side), |&it| alike(it, side)).count() as i32;
            if steps == 0 {
                continue;
            }
            let (dx, dy) = STEPS[side];
            let mut item = Map::new();
            item.extend((line != Line::Wire).then(|| ("kind".into(), line.id().into())));
            item.insert("path".into(), json!([[x, y], [x + steps * dx, y + steps * dy]]));
            item.extend(
                (building.id() != line.def().id).then(|| ("id".into(), building.id().into())),
            );
            item.extend(json_of(&style_of(building)));
            if line == Line::Wire { &mut wires } else { &mut pipes }.push(item.into());
        }
    }
    let lists = [("buildings", buildings), ("pipes", pipes), ("wires", wires)].into_iter();
    lists.filter(|(_, items)| !items.is_empty()).map(|(name, items)| (name, items.into())).collect()
}

/// What is left on `map` of an item that [`write`] made, or of another thing with an `at`.
pub fn cropped(item: &Value, map: Area) -> Option<Value> {
    let mut item = item.clone();
    if let Ok(origin) = read_spot(&item["at"]) {
        let mut building = Spec::new(item["id"].as_str().unwrap_or_default(), origin).building;
        building.orientation = item["orientation"].as_u64().unwrap_or(0) as u8;
        return (map.overlap(building.footprint()) == Some(building.footprint())).then_some(item);
    }
    let ends = [read_spot(&item["path"][0]).ok()?, read_spot(&item["path"][1]).ok()?];
    let Area { x, y, width, height } = map.overlap(Area::around(&ends))?;
    item["path"] = json!([[x, y], [x + width - 1, y + height - 1]]);
    Some(item)
}
