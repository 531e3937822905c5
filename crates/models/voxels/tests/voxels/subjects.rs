use crate::fixture::*;
use serde_json::json;
use sloshbox_kit::{Area, Precision, Subject};

/// It is 2 wide, 4 high and 3 deep.
fn pool() -> BoxedWorld {
    let boxes = json!([{"put": "water", "at": [1, 1, 2]}]);
    open(&json!({"height": 4, "terrain": ["1 1", "1 1", "1 1"], "boxes": boxes}))
}

#[test]
fn a_cube_has_a_name_an_address_and_a_level() {
    let world = pool();
    let quantities = world.quantities();
    let cube = Subject::Cube([1, 1, 2]);
    assert_eq!([quantities.name(cube), quantities.id(cube)], ["Cube 1, 1, 2", "1,1,2"]);
    assert_eq!(["1,1,2", "Cube 1, 1, 2"].map(|text| quantities.find(text).unwrap()), [cube; 2]);
    assert!(["1,1", "2,1,2", "0,0,0 to 1,1,1"].iter().all(|text| quantities.find(text).is_err()));
    assert_eq!(quantities.subject_at(Area::new(1, 3 + 2, 9, 9)), Some(cube));
    assert_eq!(quantities.address_of(cube), Some(Area::new(1, 3 + 2, 1, 1)));
    assert_eq!(quantities.read(cube, "level"), Some(7.0));
    assert_eq!(quantities.read(Subject::Cube([0, 1, 2]), "level"), Some(0.0));
}

#[test]
fn a_subject_that_the_scene_lacks_has_no_readings() {
    let world = pool();
    let quantities = world.quantities();
    assert_eq!(quantities.subject_at(Area::new(0, 4 * 3, 1, 1)), None);
    for subject in [Subject::Cube([0, 4, 0]), Subject::Cube([-1; 3]), Subject::Particle(0)] {
        assert_eq!(
            (quantities.read(subject, "level"), quantities.address_of(subject)),
            (None, None)
        );
        assert!(world.explanation(subject, Precision::Game).before.is_empty());
    }
}
