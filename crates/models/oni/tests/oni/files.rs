//! The model's fields of a scenario file.

use crate::fixture::*;
use serde_json::{Value, json};
use sloshbox_kit::Fields;
use sloshbox_oni::MODEL;

#[test]
fn a_file_is_read_as_typed_and_written_in_its_plain_form() {
    let typed = json!({
        "Map": ". 30 g vent:1,5", "SEED": "7", "damage": "yes", "custom": {"viscosity": "24 kg"},
    });
    let written = read(typed).unwrap().write();
    let keys: Vec<_> = written.iter().map(|&(key, _)| key).collect();
    assert_eq!(keys, ["liquid", "custom", "seed", "vanish", "damage", "map"]);
    let file = Value::from_iter(written);
    assert_eq!(file["map"], json!([". 0.03 vent:1.5"]));
    assert_eq!(file["seed"], 7);
    assert_eq!(file["damage"], true);
    assert_eq!(file["custom"]["Viscosity"], 24.0);
}

#[test]
fn a_bad_field_is_refused_with_its_place() {
    for (key, value, cause) in [
        ("seed", json!(-1), "negative"),
        ("vanish", json!("maybe"), "neither true nor false"),
        ("liquid", json!("Oxygen"), "unknown liquid"),
        ("recipe", json!("moon"), "unknown recipe"),
        ("custom", json!({"Colour": 1}), "its only fields are"),
        ("custom", json!({"Compression": 2}), "outside 1 to 1.1"),
    ] {
        let message = read(json!({"map": ".", key: value})).err().unwrap().to_string();
        assert!(message.contains(key) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_map_beside_a_recipe_is_reported() {
    let mut fields = Fields::of(json!({"recipe": "asteroid", "map": ["."]})).unwrap();
    (MODEL.read)(&mut fields).unwrap();
    assert!(fields.finish().unwrap()[0].contains("\"map\""));
}

#[test]
fn the_schema_has_every_field_that_is_written() {
    let schema = (MODEL.schema)(&mut Default::default()).to_value();
    let custom = read(json!({"custom": {"MaxMass": 5}, "map": "."})).unwrap();
    for (key, value) in [custom.write(), scene("asteroid").write()].concat() {
        let field = &schema["properties"][key];
        assert!(field["description"].is_string(), "{key}");
        for (name, number) in value.as_object().into_iter().flatten() {
            let range = &field["properties"][name];
            let range = range["minimum"].as_f64().unwrap()..=range["maximum"].as_f64().unwrap();
            assert!(range.contains(&number.as_f64().unwrap()), "{name}");
        }
    }
}
