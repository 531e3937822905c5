use crate::fixture::*;
use serde_json::json;
use std::collections::BTreeSet;

#[test]
fn states_that_differ_in_any_one_part_differ_in_hash() {
    let plain = json!({"height": 4, "terrain": ["1 1 1", "1 1 1", "1 1 1"]});
    let mut hashes = BTreeSet::from([open(&plain).hash()]);
    assert!(hashes.insert(run(open(&plain), 1).hash()), "the tick");
    let at = [1, 1, 1];
    let pools =
        [json!({"put": "water", "at": [0, 1, 0]}), json!({"put": "water", "at": [2, 1, 2]})];
    for (key, value) in [
        ("method", json!("push")),
        ("height", json!(5)),
        ("full", json!(8)),
        ("evaporation", json!(0)),
        ("flow_out", json!(false)),
        ("seed", json!(1)),
        ("terrain", json!(["1 1 1", "1 2 1", "1 1 1"])),
        ("boxes", json!([{"put": "wheel", "at": at}])),
        ("boxes", json!([{"put": "water", "at": at}])),
        ("boxes", json!([{"put": "lava", "at": at}])),
        // The older of two cubes at the edge flows out first.
        ("boxes", json!([pools[0], pools[1]])),
        ("boxes", json!([pools[1], pools[0]])),
        ("sources", json!([{"at": at}])),
        ("sources", json!([{"at": [1, 2, 1]}])),
        ("sources", json!([{"at": at, "supply": 1}])),
        ("sources", json!([{"at": at, "flow": "lava"}])),
    ] {
        let mut file = plain.clone();
        file[key] = value;
        assert!(hashes.insert(open(&file).hash()), "{file}");
    }
}
