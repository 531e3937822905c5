use crate::fixture::*;
use serde_json::json;
use std::collections::BTreeSet;

#[test]
fn states_that_differ_in_any_one_part_differ_in_hash() {
    let plain = json!({"box": [20, 10], "particles": [{"at": [2, 2]}]});
    let mut hashes = BTreeSet::from([open(&plain).hash()]);
    assert!(hashes.insert(run(open(&plain), 1).hash()), "the tick");
    let triangle = json!([[9, 5], [12, 5], [10, 8], [9, 5]]);
    for (key, value) in [
        ("style", json!("push")),
        ("box", json!([21, 10])),
        ("radius", json!(0.4)),
        ("walls", json!("periodic-x")),
        ("gravity", json!(1)),
        ("drag", json!(1)),
        ("wind", json!([0, 1])),
        ("bonds", json!(1)),
        ("bond_length", json!(3)),
        ("seed", json!(1)),
        ("particles", json!([{"at": [2, 3]}])),
        ("particles", json!([{"at": [2, 2], "mass": 2}])),
        ("particles", json!([{"at": [2, 2], "velocity": [1, 0]}])),
        ("emitters", json!([{}])),
        ("emitters", json!([{"rate": 1}])),
        ("emitters", json!([{"speed": 1}])),
        ("emitters", json!([{"velocity": [1, 0]}])),
        ("emitters", json!([{"area": [5, 5, 1, 1]}])),
        ("sinks", json!([{}])),
        ("sinks", json!([{"area": [5, 5, 1, 1]}])),
        ("obstacles", json!([{"shape": "post", "at": [9, 5]}])),
        ("obstacles", json!([{"shape": "post", "at": [9, 6]}])),
        ("obstacles", json!([{"shape": "line", "points": triangle}])),
        ("obstacles", json!([{"shape": "polygon", "points": [[9, 5], [12, 5], [10, 8]]}])),
    ] {
        let mut file = plain.clone();
        file[key] = value;
        assert!(hashes.insert(open(&file).hash()), "{file}");
    }
}
