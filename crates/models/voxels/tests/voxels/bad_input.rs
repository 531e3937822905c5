use crate::fixture::*;
use serde_json::json;

#[test]
fn a_bad_scene_is_refused_with_its_cause_and_place() {
    let rows = json!(["1 1 1", "1 3 1"]);
    for (file, message) in [
        (
            json!({"terrain": rows, "sources": [{"at": [1, 2, 1]}]}),
            "source 1: 1, 2, 1 is inside rock; the ground there ends under y = 3",
        ),
        (
            json!({"terrain": rows, "sources": [{"at": [0, 1, 0]}, {"at": [0, 1, 2]}]}),
            "source 2: 0, 1, 2 is off the map of 3 x 9 x 2",
        ),
        (
            json!({"terrain": rows, "sources": [{"at": [0, 1, 0]}, {"at": [0, 1, 0]}]}),
            "source 2: there is already",
        ),
        (
            json!({"terrain": rows, "sources": [{"at": [0, 1.5, 0]}]}),
            "source 1: \"at\": number 2: 1.5 is not a whole number",
        ),
        (
            json!({"terrain": rows, "sources": [{"at": [0, 1, 0], "supply": -1}]}),
            "source 1: \"supply\": \"-1\" is negative",
        ),
        (
            json!({"terrain": rows, "sources": [{"at": [0, 1, 0], "flow": "oil"}]}),
            "unknown flow \"oil\"",
        ),
        (json!({"terrain": ["1 1 1", "1 1"]}), "row z = 1 has 2 columns, but the first has 3"),
        (json!({"terrain": ["1 x 1"]}), "x = 1, z = 0"),
        (json!({"terrain": ["1 ".repeat(257)]}), "past the limit of 256 x 256"),
        (json!({"terrain": {"width": 100000}}), "the width must be from 1 to 256"),
        (json!({"terrain": rows, "height": 65}), "from 1 to 64"),
        (json!({"terrain": rows, "height": 2}), "3 cubes high"),
        (
            json!({"terrain": rows, "boxes": [{"put": "jelly", "at": [0, 0, 0]}]}),
            "box 1: unknown thing",
        ),
        (json!({"terrain": {"hills": 3}}), "\"terrain\": unknown field \"hills\""),
        (
            json!({"terrain": rows, "sources": [{"at": [0, 1, 0], "rate": 1}]}),
            "source 1: unknown field \"rate\"",
        ),
        (
            json!({"terrain": rows, "sources": vec![json!({}); 65]}),
            "65 sources are past the limit of 64",
        ),
        (json!({"terrain": []}), "no rows"),
        (json!({}), "\"terrain\" must be"),
    ] {
        let refusal = try_open(&file).err().unwrap().to_string();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn a_file_reads_as_people_type_it() {
    let clean = json!({"terrain": ["1 2", "1 1"], "evaporation": 0.05, "sources": [{"at": [0, 1, 0], "flow": "lava", "supply": 3}]});
    let typed = json!({"Terrain": ["1,\t2 ", "", [1, "1"]], "evaporation": "5 %", "sources": [{"at": [0, 1, 0], "flow": "Lava", "supply": "3 units"}]});
    assert_eq!(open(&typed).pack(), open(&clean).pack());
}

#[test]
fn building_over_a_source_removes_it_and_books_its_flow() {
    let mut world = run(open(&scene("closed-basin", "pull")), 63);
    let before = world.hash();
    assert!(world.apply(&put("2, 1, 2", "water source:3")).is_err() && world.hash() == before);
    world.apply(&put("7, 1, 6", "wall")).unwrap();
    let ledger = run(world, 80).ledger();
    assert_eq!((ledger.added, ledger.removed, ledger.now), (441.0, 7.0, 434.0));
}

#[test]
fn a_source_on_the_ground_rides_on_a_new_terrain() {
    let mut world = open(&scene("spring-on-a-plain", "pull"));
    world.apply(&sloshbox_kit::Edit::Set { key: "relief".into(), value: "30".into() }).unwrap();
    let (ground, has_source) =
        world.events().unwrap().volume().unwrap().ground(13, 11, None).unwrap();
    assert!(ground > 1 && has_source);
}
