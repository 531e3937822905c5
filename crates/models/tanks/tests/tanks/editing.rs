use crate::fixture::*;
use serde_json::json;
use sloshbox_tanks::MODEL;

#[test]
fn a_link_is_opened_resized_reversed_and_closed_at_any_tick() {
    let full = || (100.0, json!({"air": 100}));
    let mut net = run(open(&pair(full(), full(), json!({"kind": "pump", "open": false}))), 5);
    for (key, value, a_tick) in [
        ("open", "true", 1.0),
        ("size", "10", 9.9),
        ("reversed", "on", -11.09),
        ("open", "false", 0.0),
    ] {
        net.apply(&adjust("link", key, value)).unwrap();
        net.step();
        assert_near(reading(&net, "link"), 60.0 * a_tick, 1e-12);
    }
}

#[test]
fn an_amount_that_is_typed_in_goes_through_the_ledger() {
    let mut net = run(scene("spaceship"), 3);
    net.apply(&adjust("cabin", "pressure", "2")).unwrap();
    net.apply(&adjust("oxygen tank", "amount:oxygen", "200")).unwrap();
    let ledger = run(net, 9).ledger();
    assert_near(ledger.added, 600.0, 1e-12);
    assert_near(ledger.removed, 40.0, 1e-12);
}

#[test]
fn a_network_is_built_from_nothing_and_taken_apart() {
    let mut net = open(&json!({"tanks": []}));
    for edit in [
        build("tank", "add", r#"{"at": [0, 0]}"#),
        build("vacuum", "add", r#"{"at": [0, 30]}"#),
        build("tank", "add", r#"{"at": [30, 0]}"#),
        build("valve", "add", r#"{"from": "tank", "to": "vacuum"}"#),
        build("pump", "add", r#"{"from": "tank", "to": "tank 2"}"#),
        build("vacuum", "remove", ""),
        build("pump", "kind", "breach"),
        build("tank 2", "name", "hold"),
        build("hold", "fluid", "xenon"),
    ] {
        net.apply(&edit).unwrap();
    }
    let before = net.pack();
    for (edit, cause) in [
        (build("hold", "name", "Tank"), "two tanks are named"),
        (build("pump", "kind", "joint"), "a joint joins pipes"),
        (adjust("hold", "volume", "0"), "more than 0"),
    ] {
        assert!(net.apply(&edit).unwrap_err().to_string().contains(cause));
        assert_eq!(net.pack(), before);
    }
    let net = run((MODEL.unpack)(&before).unwrap(), 1);
    // A breach of size 1, from a pressure of 1 to the tenth that a new fluid gives.
    assert_near(amount(&net, "hold", "air"), 0.9, 1e-12);
    assert_eq!(amount(&net, "hold", "xenon"), 10.0);
    assert_eq!(tanks(&net).len(), 2);
}

#[test]
fn a_tick_allocates_nothing() {
    let scenes =
        ["scrubber", "diffusion", "graham", "layers", "heating", "pipe-throughput", "t-junction"];
    // Its air reaches the vacuum, and so the ledger, only in the second tick.
    let late_leak = open(&json!({
        "tanks": [{"name": "a", "volume": 9, "pressure": 1}, {"name": "b", "volume": 9}, {"name": "space", "kind": "vacuum"}],
        "links": [{"from": "a", "to": "b"}, {"from": "b", "to": "space"}],
    }));
    for (name, net) in
        scenes.map(|name| (name, scene(name))).into_iter().chain([("late leak", late_leak)])
    {
        let mut net = run(net, 1);
        let allocations = allocation_counter::measure(|| {
            for _ in 0..50 {
                net.step();
            }
        });
        assert_eq!(allocations.count_total, 0, "{name}");
    }
}

#[test]
fn recorded_adjustments_follow_a_renamed_part() {
    let old = scene("spaceship");
    let mut new = old.snapshot();
    let rename = new.check(&build("CABIN", "name", " bridge ")).unwrap();
    new.change_start(&rename).unwrap();
    let edits =
        |name| [(5, adjust(name, "volume", "2")), (6, adjust("oxygen tank", "volume", "3"))];
    let mut recorded = edits("cabin");
    assert!(new.recorded_parts().unwrap().carry_over(&*old, &rename, &mut recorded).is_empty());
    assert_eq!(recorded, edits("bridge"));
}

#[test]
fn only_the_start_can_be_rebuilt() {
    let mut net = run(scene("spaceship"), 1);
    let before = net.hash();
    let refusal = net.apply(&build("cabin", "remove", "")).unwrap_err();
    assert!(refusal.to_string().contains("only be changed at the start"));
    assert_eq!(net.hash(), before);
}

#[test]
fn an_adjustment_costs_the_same_in_a_network_of_any_size() {
    let cost_of = |size: usize, tick: u32| {
        let name = |n: usize| format!("t{n:04}");
        let tanks: Vec<_> =
            (0..size).map(|n| json!({"name": name(n), "volume": 1, "pressure": 1})).collect();
        let links: Vec<_> = (1..size)
            .map(|n| json!({"name": format!("l{n:04}"), "from": name(n - 1), "to": name(n)}))
            .collect();
        let mut net = run(open(&json!({"tanks": tanks, "links": links})), tick);
        // In capitals, so that a search through the names would have to fold each of them.
        let last = name(size - 1).to_uppercase();
        let edits = [
            adjust(&last, "pressure", "2"),
            adjust(&last, "volume", "3"),
            adjust("L0005", "size", "4"),
        ];
        let make = || {
            for edit in &edits {
                net.apply(edit).unwrap();
            }
        };
        let bytes = allocation_counter::measure(make).bytes_total;
        (bytes, net.edit_work(&net.check(&edits[0]).unwrap()).unwrap())
    };
    for tick in [0, 1] {
        assert_eq!(cost_of(10, tick), cost_of(2000, tick), "at tick {tick}");
    }
}

#[test]
fn an_adjustment_at_tick_0_changes_the_start_and_a_refused_one_nothing() {
    let file = |water: f64, kelvins: f64| {
        let tank = json!({"name": "a", "volume": 10, "contents": {"water": water}, "temperature": kelvins});
        json!({"tanks": [tank], "liquids": true, "temperature": true})
    };
    let mut net = open(&file(1.0, 300.0));
    let before = net.snapshot();
    net.apply(&adjust("a", "amount:water", "5")).unwrap();
    net.apply(&adjust("a", "temperature", "350")).unwrap();
    assert!(
        net.apply(&adjust("a", "volume", "2")).unwrap_err().to_string().contains("does not fit")
    );
    for (net, file) in [(net, file(5.0, 350.0)), (before, file(1.0, 300.0))] {
        let fresh = open(&file);
        assert_eq!(net.pack(), fresh.pack());
        assert_eq!(net.ledger(), fresh.ledger());
        assert_eq!(net.hash(), fresh.hash());
    }
}

#[test]
fn five_hundred_tanks_are_laid_out_apart_in_any_shape() {
    let shapes: [fn(usize) -> usize; 4] =
        [|n| n - 1, |_| 0, |n| n / 2, |n| if n % 25 == 0 { n - 25 } else { n - 1 }];
    for parent in shapes {
        let tanks: Vec<_> =
            (0..500).map(|n| json!({"name": format!("t{n}"), "volume": 1})).collect();
        let links: Vec<_> = (1..500)
            .map(|n| json!({"from": format!("t{}", parent(n)), "to": format!("t{n}")}))
            .collect();
        assert_apart(&open(&json!({"tanks": tanks, "links": links})));
    }
}
