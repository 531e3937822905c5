//! A scene that was saved under older rules says which corrections bear on it.

use serde_json::json;
use sloshbox::Scenario;

fn notice(model: &str, revision: u32, map: &str, edits: serde_json::Value) -> String {
    let file = json!({"model": model, "revision": revision, "map": map, "edits": edits});
    Scenario::read(file.to_string()).unwrap().notices().join(" ")
}

#[test]
fn only_the_corrections_that_bear_on_a_scene_are_named() {
    let words = ["MaxMass", "Space", "vent", "Walls", "Polluted", "Snow"];
    for (map, named) in [
        (". 16 . # Granite", ""),
        ("o2:1\n.", ""),
        ("16 space", "Space"),
        ("vent:1\n.", "MaxMass vent"),
        ("pwater:5 Snow\nClay+natural .", "MaxMass Walls Polluted Snow"),
    ] {
        let notice = notice("oni", 1, map, json!([]));
        let found: Vec<_> = words.into_iter().filter(|word| notice.contains(word)).collect();
        assert_eq!(found.join(" "), named, "{map}: {notice}");
        assert_eq!(notice.is_empty(), named.is_empty(), "{map}");
    }
}

#[test]
fn recorded_edits_and_comparisons_count_but_the_present_revision_does_not() {
    let edits = json!([{"tick": 3, "paint": "space", "x": 0}]);
    assert!(notice("oni", 1, ". 16", edits.clone()).contains("Space"));
    assert!(notice("compare", 1, ". space", json!([])).contains("Space"));
    assert_eq!(notice("oni", 2, ". 16", edits), "");
}

#[test]
fn a_released_link_names_them_too() {
    let links = include_str!("../../../../tests/frozen/format-1/links.json");
    let links: serde_json::Value = serde_json::from_str(links).unwrap();
    let notices = |name: &str| {
        Scenario::read(links[name]["token"].as_str().unwrap()).unwrap().notices().join(" ")
    };
    assert!(notices("world").contains("Space now takes"));
    assert_eq!(notices("row"), "");
}
