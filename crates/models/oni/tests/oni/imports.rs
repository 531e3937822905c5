//! These samples are our own, in the shape of the game's files.

use sloshbox_kit::{Import, map};

const TEMPLATE: &str = "name: small_tank
info:
  size:
    X: 3
    Y: 2
cells:
- element: Granite
  mass: 1840
  location_x: -1
- element: Water
  mass: 986.693909
  temperature: 300
- element: Sand
  mass: 900
  location_x: 1
- element: Oxygen
  mass: 1.5
  location_y: 1
- element: ModdedFog
  mass: 2
  location_x: 1
  location_y: 1
buildings:
- id: GasPermeableMembrane
  location_y: 1
  storage:
  - id: Water
    location_x: 99
- id: Ladder
pickupables:
- id: FieldRation
";

fn import(text: &str) -> Result<Import, String> {
    (sloshbox_oni::MODEL.import)(text)
        .expect("it should be taken for a game's file")
        .map_err(|problem| problem.to_string())
}

fn rows(import: &Import) -> Vec<String> {
    map::write(import.world.area(), &|spot| import.world.token(spot))
}

#[test]
fn a_template_is_read_and_what_was_approximated_is_listed() {
    let read = import(TEMPLATE).unwrap();
    assert_eq!(read.title, "small_tank");
    assert_eq!(
        rows(&read),
        ["# Oxygen:1.5+airflow .", "Granite+natural Water:986.6939 Sand:900+natural"]
    );
    for said in ["ModdedFog (1)", "Ladder (1)", "1 tile outside", "1 loose thing", "temperatures"] {
        assert!(
            read.notices.iter().any(|notice| notice.contains(said)),
            "{said} in {:?}",
            read.notices
        );
    }
}

#[test]
fn a_blueprint_gives_walls_and_doors() {
    // 493438017 is the SDBM hash of "sandstone".
    let read = import(
        r#"{"friendlyname": "Hatch", "digcommands": [], "buildings": [
            {"offset": {}, "buildingdef": "Tile", "selected_elements": [493438017]},
            {"offset": {"x": 1}, "buildingdef": "PressureDoor", "orientation": 1},
            {"offset": {"x": 1}, "buildingdef": "Wire"}]}"#,
    )
    .unwrap();
    assert_eq!(rows(&read)[2], ". . SandStone door:closed door:closed . .");
    assert!(read.notices.iter().any(|notice| notice.contains("Wire (1)")));
}

#[test]
fn bad_files_name_the_cause_and_the_place() {
    for (text, said) in [
        ("title: My notes\nitems:\n- one\n".to_owned(), "not a map template"),
        ("cells: []\n".to_owned(), "holds no tile"),
        (TEMPLATE.replace("mass: 900", "mass: -900"), "line 13"),
        (TEMPLATE.replace("mass: 900", "mass: [900"), "broken YAML at line"),
        (TEMPLATE.replace("location_x: -1", "location_x: -9000"), "past the limit"),
        (
            r#"{"friendlyname": "x", "buildings": [{"offset": {"x": 1e30}}]}"#.to_owned(),
            "building 1",
        ),
    ] {
        let message = import(&text).err().unwrap();
        assert!(message.contains(said), "{said} in {message}");
    }
}

#[test]
fn names_are_read_in_any_letter_case() {
    let template = "Name: t\nCells:\n- Element: water\n  Mass: 500\n- element: Water\n  mass: 200\n  location_X: 1\n";
    assert_eq!(rows(&import(template).unwrap()), ["Water:500 Water:200"]);
    let fenced = import(&format!("```yaml\n{template}```")).unwrap();
    assert_eq!(rows(&fenced), ["Water:500 Water:200"]);
    let blueprint = r#"{"Buildings": [{"Offset": {"X": 1}, "BuildingDef": "pressuredoor", "Orientation": "R90"}]}"#;
    assert_eq!(rows(&import(blueprint).unwrap())[2], ". . door:closed door:closed . .");
}

#[test]
fn fields_and_entries_that_are_passed_over_are_named() {
    let cell = "cells:\n- element: Water\n  mass: 5\n";
    let blueprint = |more: &str| format!(r#"{{"buildings": [{{"buildingdef": "Tile"{more}}}"#);
    for (text, said) in [
        (TEMPLATE.to_owned(), "storage (1)"),
        (format!("{cell}  weight: 500\n"), "weight (1)"),
        (format!("{cell}  mass: 500\n"), "mass (1)"),
        (format!("{cell}- Oxygen\n"), "an entry of cells without fields (1)"),
        (format!("{cell}- element: Oxygen\n"), "the last was kept: x = 0 y = 0"),
        (format!("{cell}backwall:\n- element: Granite\n"), "backwall (1)"),
        (format!("{cell}buildings:\n- id: Tile\n  rotationOrientation: R45\n"), "R45 (1)"),
        (blueprint(r#"}], "worldNotes": [{"mass": 800}]"#), "worldNotes (1)"),
        (blueprint(r#", "buildingData": [{"Key": "Door"}]}]"#), "buildingData (1)"),
        (blueprint(r#", "offset": {"x": 1, "x": 2}}]"#), "is given twice"),
    ] {
        let notices = import(&text).unwrap().notices;
        assert!(notices.iter().any(|notice| notice.contains(said)), "{said} in {notices:?}");
    }
}
