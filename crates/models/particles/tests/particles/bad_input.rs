use crate::fixture::*;
use serde_json::{Value, json};

#[test]
fn a_bad_scene_is_refused_with_its_cause_and_place() {
    let wing = json!([{"shape": "wing", "at": [5, 5], "chord": 12, "naca": "0030"}]);
    for (mut file, message) in [
        (
            json!({"particles": [{"at": [2, 2]}, {"at": [5, 5]}, {"at": [5.9, 5]}]}),
            "particles 2 and 3 overlap",
        ),
        (
            json!({"walls": "periodic", "particles": [{"at": [0.2, 2]}, {"at": [19.9, 2]}]}),
            "particles 1 and 2 overlap",
        ),
        (
            json!({"particles": [{"at": [19.6, 5]}]}),
            "particle 1, at [19.6, 5], is not wholly inside",
        ),
        (
            json!({"particles": [{"at": [6, 5]}], "obstacles": wing}),
            "particle 1 overlaps obstacle 1, a wing",
        ),
        (
            json!({"particles": [{"at": [5, 5], "velocity": [1e300, 0]}]}),
            "particle 1: \"velocity\": the number must be from -1000000 to 1000000",
        ),
        (json!({"particles": [{"at": [5]}]}), "particle 1: \"at\": expected 2 numbers"),
        (
            json!({"particles": [{"at": [5, 5], "velocty": [1, 0]}]}),
            "particle 1: unknown field \"velocty\"",
        ),
        (json!({"fills": [{"count": 400}]}), "fill 1 has room for about"),
        (json!({"fills": [{"area": [30, 0, 5, 5], "count": 1}]}), "fill 1: its \"area\""),
        (json!({"box": [4000, 4000], "fills": [{"fraction": 0.5}]}), "past the limit of 250000"),
        (json!({"box": [1e9, 10]}), "the box's width must be 1 to 4096 diameters"),
        (
            json!({"obstacles": [{"shape": "line", "points": [[0, 0], [1e11, 0]]}]}),
            "limit of 50000 immobile",
        ),
        (
            json!({"obstacles": [{"shape": "wing", "at": [5, 5], "chord": 5, "naca": "24120"}]}),
            "obstacle 1: \"24120\" is no NACA",
        ),
        (
            json!({"obstacles": [{"shape": "car", "at": [5, 5], "length": 4, "chord": 4}]}),
            "obstacle 1: unknown field \"chord\" for a car",
        ),
        (
            json!({"obstacles": [{"shape": "polygon", "points": [[1, 1], [2, 2]]}]}),
            "obstacle 1: it needs 3 to 50000",
        ),
        (json!({"sinks": vec![json!({}); 65]}), "65 sinks are past the limit of 64"),
        (json!({"radius": 0}), "\"radius\""),
        (json!({"style": "fast"}), "unknown style \"fast\""),
        (json!({"style": []}), "at least one style"),
    ] {
        file["box"] = Some(file["box"].take()).filter(Value::is_array).unwrap_or(json!([20, 10]));
        let refusal = try_open(&file).err().unwrap().to_string();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn numbers_read_as_people_type_them() {
    let clean = json!({"box": [20, 10], "gravity": 9.8, "fills": [{"fraction": 0.25, "velocity": [-1.5, 0]}]});
    let typed = json!({"Box": ["20", "10"], "gravity": "9,8", "fills": [{"Fraction": "25 %", "velocity": ["−1,5", 0]}]});
    assert_eq!(open(&typed).pack(), open(&clean).pack());
}

#[test]
fn a_jam_or_an_absurd_speed_holds_the_clock_back_and_says_so() {
    let row: Vec<_> =
        (0..5).map(|n| json!({"at": [0.5 + f64::from(n), 0.5], "velocity": [n - 2, 0]})).collect();
    let fast = json!({"box": [20, 10], "fills": [{"count": 100, "speed": 1e6}]});
    for file in [json!({"box": [5, 1], "particles": row}), fast] {
        let start = open(&file);
        let end = run(open(&file), 3);
        assert!(end.cautions()[0].contains("3 of the ticks ended early"));
        assert!(report(&end)["seconds"].as_f64().unwrap() < 0.01);
        assert_near(gauge(&end, "energy") / gauge(&start, "energy"), 1.0, 1e-9);
        assert_eq!(gauge(&end, "overlaps"), 0.0);
    }
}

#[test]
fn a_blocked_emitter_says_so_and_makes_only_what_fits() {
    let world = run(
        open(&json!({"box": [20, 10], "emitters": [{"area": [5, 5, 0.5, 0.5], "rate": 60}]})),
        60,
    );
    assert_eq!(
        (world.ledger().added, &*world.cautions()[0]),
        (1.0, "An emitter is blocked: 59 discs found no room, and were not made.")
    );
}
