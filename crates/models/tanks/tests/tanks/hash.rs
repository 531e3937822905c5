use crate::fixture::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;

fn file() -> Value {
    json!({
        "fluids": [{"name": "air"}, {"name": "oil"}],
        "tanks": [
            {"name": "a", "volume": 10, "contents": {"air": 1}}, {"name": "b", "volume": 10}, {"name": "c", "volume": 10},
            {"name": "run", "kind": "pipe"}, {"name": "machine", "kind": "producer"},
        ],
        "links": [{"kind": "filter-pump", "from": "a", "to": "b", "fluids": ["air"]}, {"from": "a", "to": "b"}],
    })
}

#[test]
fn starts_that_differ_in_any_part_differ_in_hash() {
    let mut seen = BTreeMap::from([(open(&file()).hash(), String::new())]);
    for (owner, key, value) in [
        ("", "diffusion", json!(true)),
        ("", "density", json!(true)),
        ("", "liquids", json!(true)),
        ("", "temperature", json!(true)),
        ("/fluids/0", "molar_mass", json!(2)),
        ("/fluids/0", "heat_capacity", json!(2)),
        ("/fluids/1", "density", json!(2)),
        ("/tanks/0", "contents", json!({"air": 2})),
        ("/tanks/0", "volume", json!(2)),
        ("/tanks/0", "temperature", json!(2)),
        ("/tanks/0", "heater", json!(2)),
        ("/tanks/0", "thermostat", json!(2)),
        ("/tanks/3", "length", json!(2)),
        ("/tanks/3", "manner", json!("2.0")),
        ("/tanks/4", "kind", json!("consumer")),
        ("/tanks/4", "rate", json!(2)),
        ("/links/0", "to", json!("c")),
        ("/links/0", "open", json!(false)),
        ("/links/0", "reversed", json!(true)),
        ("/links/0", "fluids", json!(["oil"])),
        ("/links/0", "size", json!(2)),
        ("/links/0", "rate", json!(2)),
        ("/links/0", "target", json!(2)),
        ("/links/0", "from_port", json!(1)),
        ("/links/0", "to_port", json!(1)),
        ("/links/1", "kind", json!("valve")),
    ] {
        let mut changed = file();
        changed.pointer_mut(owner).unwrap()[key] = value;
        let place = format!("{owner}/{key}");
        assert_eq!(seen.insert(open(&changed).hash(), place.clone()), None, "{place}");
    }
}

#[test]
fn the_tick_counts_even_when_nothing_moves() {
    let start = open(&json!({"tanks": [{"name": "a", "volume": 1}]}));
    assert_ne!(run(start.snapshot(), 1).hash(), start.hash());
}

#[test]
fn names_and_positions_do_not_count() {
    let mut net = open(&file());
    net.apply(&build("a", "name", "cabin")).unwrap();
    net.apply(&build("b", "at", "5 5")).unwrap();
    assert_eq!(net.hash(), open(&file()).hash());
}
