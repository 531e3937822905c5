//! Switching model keeps everything, and gives it back.

use crate::fixture::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use sloshbox::{Scenario, Timeline};
use sloshbox_kit::{Edit, Spot};

const GRIDS: &[&str] = &["oni", "sand", "pressure", "flip", "compare"];

fn read(file: Value) -> Scenario {
    Scenario::read(file.to_string()).unwrap()
}

fn file_of(scenario: &Scenario) -> Value {
    serde_json::from_str(&scenario.to_file()).unwrap()
}

/// Each with all that only its own model has.
fn rich_scenes() -> Vec<Value> {
    let map = ["Sand Ice inlet:right:3 drain Fire .", "~ 300+CrudeOil:200 Stone # Steam 12.5"];
    let edits = json!([
        {"tick": 3, "paint": "splash", "stroke": [[0, 0], [1, 0]]},
        {"tick": 5, "paint": "Sand", "stroke": [[0, 1], [1, 1]]},
        {"tick": 7, "paint": "Sand", "stroke": [[1, 1], [2, 1]]},
        {"tick": 24, "paint": "40", "x": 5, "y": 1},
        {"tick": 31, "paste": ["Ice drain"], "x": 0, "y": 0},
    ]);
    let reactions = ["Water + Sand -> Stone + Steam, 0.5"];
    vec![
        json!({"model": "sand", "map": map, "edits": edits, "seed": 9, "tile": 0.25, "reactions": reactions}),
        json!({"model": "pressure", "map": map, "edits": edits, "share": 0.2, "reactions": reactions}),
        json!({"model": "flip", "map": map, "edits": edits, "gravity": 3.7, "liquid": "Naphtha"}),
        json!({"model": "compare", "map": map, "edits": edits, "methods": ["sand", "flip"], "align": "ticks", "gravity": 2}),
        json!({"custom": {"Viscosity": 1, "MaxMass": 100}, "damage": true, "vanish": true, "seed": 4,
            "map": ["1000 ~ door:10/5 Oxygen:1.8 40+vent:2"], "edits": [{"tick": 2, "paint": "~", "x": 0}]}),
    ]
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_round_of_models_links_and_files_gives_the_scene_back(
        file in prop::sample::select(rich_scenes()),
        round in prop::collection::vec((prop::sample::select(GRIDS), any::<bool>()), 1..4),
    ) {
        let first = read(file);
        let mut scenario = first.clone();
        for (model, by_link) in round {
            let switched = scenario.with_model(model).unwrap();
            scenario = Scenario::read(if by_link { switched.to_token() } else { switched.to_file() }).unwrap();
        }
        prop_assert_eq!(scenario.with_model(first.model().id).unwrap().to_file(), first.to_file());
    }
}

#[test]
fn what_a_model_cannot_use_is_named() {
    let flip = read(json!({"model": "flip", "map": ["~ ."], "gravity": 3.7, "tile": 0.5}));
    let notices = |model| flip.with_model(model).unwrap().notices().join(" ");
    assert!(notices("oni").contains("no use for: Gravity, Tile size."));
    assert!(notices("sand").contains("no use for: Gravity."));
    assert_eq!(notices("compare"), "");
}

#[test]
fn changes_made_under_the_other_model_come_along() {
    let edits =
        [json!({"tick": 5, "paint": "Ice", "x": 3}), json!({"tick": 30, "paint": "Ice", "x": 0})];
    let sand =
        read(json!({"model": "sand", "map": ["Sand Sand Sand ."], "edits": edits, "tile": 0.5}));
    let mut oni = sand.with_model("oni").unwrap();
    oni.edit(0, &Edit::tile(Spot::new(1, 0), "20")).unwrap();
    oni.edit(0, &Edit::Resize { left: 1, right: 0, bottom: 0, top: 0 }).unwrap();
    oni.edit(1, &Edit::tile(Spot::new(0, 0), "7")).unwrap();
    // The stand-in for the second edit is taken off the timeline.
    let mut file = file_of(&oni);
    file["edits"].as_array_mut().unwrap().pop();

    let back = file_of(&read(file).with_model("sand").unwrap());
    assert_eq!(back["map"], json!([". Sand:1600 20 Sand:1600 ."]));
    assert_eq!(back["tile"], 0.5);
    let edits = back["edits"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["tick"], it["paint"], it["x"]]));
    assert_eq!(edits.collect::<Value>(), json!([[5, "Ice", 4], [12, "7", 0]]));
}

#[test]
fn a_comparison_runs_oni_with_its_custom_liquid_and_its_damage() {
    for file in [
        json!({"custom": {"Viscosity": 1, "MaxMass": 100}, "map": [". . 50 . . # 1000 . # ."], "edits": [{"tick": 1, "paint": "~", "x": 9}]}),
        json!({"liquid": "Petroleum", "damage": true, "map": ["1100 1100 SedimentaryRock ."]}),
        json!({"vanish": true, "map": ["9g # ."]}),
    ] {
        let alone = read(file);
        let beside_others =
            Scenario::read(alone.with_model("compare").unwrap().to_token()).unwrap();
        for tick in [2, 100] {
            let mut timeline = Timeline::new(beside_others.clone());
            timeline.seek(12 * tick).unwrap();
            assert_eq!(timeline.world().panes()[0].world.hash(), hash_at(&alone, tick));
        }
    }
}
