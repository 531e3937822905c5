//! What must never change by accident. The browser tests read the same hashes.

use crate::fixture::*;
use serde_json::{Value, json};
use sloshbox::{Scenario, gallery};
use std::fs;

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests");

/// `SLOSHBOX_PIN=1` rewrites the file, for a new scene or a raised revision.
#[test]
fn each_scene_has_its_pinned_hash() {
    let path = format!("{TESTS}/scene-hashes.json");
    let mut found = json!({"tick": 200});
    for scene in gallery::list() {
        assert!(!scene.watch.is_empty() && !scene.group.is_empty(), "{}", scene.name);
        let scenario = Scenario::read(format!("scene:{}", scene.name)).unwrap();
        found["hashes"][scene.name] = format!("{:016x}", hash_at(&scenario, 200)).into();
    }
    if std::env::var_os("SLOSHBOX_PIN").is_some() {
        fs::write(&path, format!("{found:#}\n")).unwrap();
    }
    assert_eq!(found, serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap());
}

/// `tests/released/cli.test.js` holds both to the states that their release gave.
#[test]
fn a_frozen_link_and_its_file_are_one_scenario() {
    let folder = format!("{TESTS}/frozen/format-1");
    let samples: Value =
        serde_json::from_slice(&fs::read(format!("{folder}/links.json")).unwrap()).unwrap();
    for (name, sample) in samples.as_object().unwrap() {
        let from_file = Scenario::read(fs::read(format!("{folder}/{name}.json")).unwrap()).unwrap();
        let from_link = Scenario::read(sample["token"].as_str().unwrap()).unwrap();
        assert_eq!(from_link.to_file(), from_file.to_file(), "{name}");
    }
}

/// The first release wrote this link for a breach whose size was typed as "2/s", and took it for 2.
#[test]
fn a_released_edit_with_a_stray_unit_still_opens() {
    let scenario = Scenario::read("r2kpdUg8xeGuMTyQttz958q1IlGlOm70GCwQqUHCyM080Oav7GlRUF27UeFP52MuG6PSmjaaXDF5Dw3QUEVskbZEbkD9UAGBFU0fVUfR5kAt20wAt9ernM2rE6uG6scTqYc4ltFtqjgc4eK81s2QCuqG68rc173j1XvoG11TLjOkJ8PFDhIGu4V2s4JeGr3InKVEO2MNkqA3").unwrap();
    assert!(scenario.notices()[0].contains("/s"));
    assert!(scenario.to_file().contains(r#""value":"2""#));
}
