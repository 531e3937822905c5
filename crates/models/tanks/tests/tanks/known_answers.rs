use crate::fixture::*;
use serde_json::{Value, json};

const EXACT: f64 = 1e-12;

fn mixed_pair(link: Value) -> Value {
    pair(
        (200.0, json!({"hydrogen": 200, "oxygen": 100})),
        (100.0, json!({"hydrogen": 20, "argon": 30})),
        link,
    )
}

/// The hydrogen, oxygen and argon that `b` gains in the first tick.
#[track_caller]
fn check(link: Value, expected: [f64; 3]) {
    let net = run(open(&mixed_pair(link)), 1);
    let gains = [("hydrogen", 20.0), ("oxygen", 0.0), ("argon", 30.0)]
        .map(|(fluid, start)| amount(&net, "b", fluid) - start);
    assert!(
        gains.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < EXACT),
        "{gains:?}"
    );
}

#[test]
fn the_articles_two_forms_of_a_tank_agree() {
    let third = 1.0 / 3.0;
    let net = open(&json!({"tanks": [
        {"name": "amounts", "volume": 200, "contents": {"hydrogen": 200, "oxygen": 100}},
        {"name": "shares", "volume": 200, "pressure": 1.5, "shares": {"hydrogen": 1.0 - third, "oxygen": third}},
        {"name": "as first written", "volume": 200, "pressure": 1.5, "contents": {"hydrogen": 1.0 - third, "oxygen": third}},
    ]}));
    for tank in ["amounts", "shares", "as first written"] {
        assert_near(reading(&net, tank), 1.5, EXACT);
        assert_near(amount(&net, tank, "hydrogen"), 200.0, EXACT);
    }
}

#[test]
fn each_link_moves_what_its_formula_says() {
    // The pressures are 1.5 and 0.5.
    check(json!({"kind": "breach", "size": 3}), [2.0, 1.0, 0.0]);
    check(json!({"kind": "breach", "size": 3, "open": false}), [0.0; 3]);
    check(json!({"kind": "valve", "size": 3, "opening": 0.5}), [1.0, 0.5, 0.0]);
    check(json!({"kind": "one-way valve", "size": 3}), [2.0, 1.0, 0.0]);
    check(json!({"kind": "one-way valve", "size": 3, "reversed": true}), [0.0; 3]);
    check(json!({"kind": "one-way valve", "size": 3, "relief": 0.75}), [0.5, 0.25, 0.0]);
    check(json!({"kind": "filter", "size": 2, "fluids": ["hydrogen", "argon"]}), [1.6, 0.0, -0.6]);
    check(json!({"kind": "pump", "volume": 4, "rate": 0.5}), [2.0, 1.0, 0.0]);
    check(json!({"kind": "pump", "size": 10, "reversed": true}), [-2.0, 0.0, -3.0]);
    check(json!({"kind": "filter-pump", "size": 4, "fluids": ["oxygen"]}), [0.0, 2.0, 0.0]);
    check(
        json!({"kind": "filter-pump", "size": 4, "fluids": ["oxygen"], "target": 0.005}),
        [0.0, 0.5, 0.0],
    );
}

#[test]
fn a_breach_closes_a_fixed_share_of_the_difference() {
    let net = run(open(&mixed_pair(json!({"size": 2}))), 50);
    assert_near(
        reading(&net, "a") - reading(&net, "b"),
        (1.0 - 2.0 * (1.0 / 200.0 + 1.0 / 100.0_f64)).powi(50),
        1e-10,
    );
}

#[test]
fn two_new_tanks_come_to_rest_just_short_of_equal_pressures() {
    let mut net = open(&json!({"tanks": []}));
    net.apply(&build("tank", "add", r#"{"at": [0, 0]}"#)).unwrap();
    net.apply(&build("tank", "add", r#"{"at": [30, 0]}"#)).unwrap();
    net.apply(&build("breach", "add", r#"{"from": "tank", "to": "tank 2"}"#)).unwrap();
    let net = run(net, 2000);
    // The difference is 0.98 to the power of the tick, until it is under 1e-13 × (1 + 0.5).
    let last_tick = (1.5e-13_f64.ln() / 0.98_f64.ln()).ceil();
    assert_eq!(net.still_since(), Some(last_tick as u32));
    assert_near(reading(&net, "tank") - 0.5, 0.98_f64.powf(last_tick) / 2.0, 0.01);
}

#[test]
fn a_tank_open_to_vacuum_decays_into_the_ledger() {
    let net = run(scene("hull-breach"), 1000);
    let kept = (1.0 - 1.0 / 600.0_f64).powi(1000);
    assert_near(reading(&net, "cabin"), kept, 1e-10);
    assert_near(net.ledger().removed, 600.0 * (1.0 - kept), 1e-10);
    assert_eq!(reading(&net, "space"), 0.0);
}

#[test]
fn a_cabin_that_vents_into_earths_atmosphere_balances() {
    let net = run(
        open(&json!({
            "tanks": [{"name": "cabin", "volume": 600, "pressure": 1.001, "shares": {"oxygen": 1}}, {"name": "Earth", "kind": "atmosphere"}],
            "links": [{"from": "cabin", "to": "Earth", "size": 0.01}],
        })),
        1000,
    );
    // Each tick's 1e-5 is less than the last digit of the atmosphere's oxygen.
    let vented = 600.6 - amount(&net, "cabin", "oxygen");
    assert_near(vented, 0.6 * (1.0 - (1.0 - 0.01 / 600.0_f64).powi(1000)), 1e-6);
    assert_near(amount(&net, "Earth", "oxygen") - 0.21 * 4.2e12, vented, 0.02);
    assert!(net.ledger().rounding.abs() < 1e-12);
    assert_near(amount(&net, "Earth", "nitrogen") / 4.2e12, 0.775, EXACT);
}

fn caps(net: &Net) -> Vec<String> {
    link_row(net, "Cap").into_iter().map(|cell| cell.text).collect()
}

#[test]
fn a_huge_breach_is_capped_at_equal_pressures() {
    let net = open(&mixed_pair(json!({"size": 2e8})));
    assert_eq!(caps(&net), ["pair"]);
    let net = run(net, 1);
    for tank in ["a", "b"] {
        assert_near(reading(&net, tank), 350.0 / 300.0, EXACT);
    }
    assert_eq!(run(net, 3).still_since(), Some(1));
}

#[test]
fn a_small_tank_is_not_overfilled_from_all_sides() {
    let big = (0..8).map(|n| json!({"name": format!("big {n}"), "volume": 1000, "pressure": 2}));
    let links: Vec<_> =
        (0..8).map(|n| json!({"from": format!("big {n}"), "to": "small", "size": 0.5})).collect();
    let net = open(
        &json!({"tanks": big.chain([json!({"name": "small", "volume": 1})]).collect::<Vec<_>>(), "links": links}),
    );
    assert_eq!(caps(&net), ["tank"; 8]);
    assert!((1.99..=2.0).contains(&reading(&run(net, 1), "small")));
}

#[test]
fn gases_mix_only_with_diffusion() {
    assert_eq!(amount(&run(scene("no-mixing"), 10_000), "left", "oxygen"), 0.0);
    let mut net = scene("diffusion");
    while net.tick() < 10_000 {
        net.step();
        assert_near(reading(&net, "left"), 1.0, EXACT);
    }
    assert_near(amount(&net, "left", "oxygen"), 50.0, 1e-9);
    assert_near(amount(&net, "right", "hydrogen"), 50.0, 1e-9);
}

#[test]
fn hydrogen_leaks_faster_only_with_density() {
    let ratio = |name| {
        let net = run(scene(name), 1);
        reading(&net, "left hole") / reading(&net, "right hole")
    };
    assert_eq!(ratio("one-density"), 1.0);
    assert_near(ratio("graham"), (32.0 / 2.016_f64).sqrt(), EXACT);
}

#[test]
fn a_low_port_draws_water_then_oil_then_gas_and_the_gas_follows_boyle() {
    let mixed = run(scene("all-mixed"), 1);
    assert!(amount(&mixed, "sump", "water") > 0.0 && amount(&mixed, "sump", "oil") > 0.0);
    let mut net = scene("layers");
    let mut order = Vec::new();
    let sump = |net: &Net| ["water", "oil", "nitrogen"].map(|fluid| amount(net, "sump", fluid));
    while net.tick() < 1000 {
        let before = sump(&net);
        net.step();
        let [water, oil, gas] = sump(&net);
        order.extend((0..3).filter(|&fluid| sump(&net)[fluid] != before[fluid]));
        if gas == 30.0 {
            assert_near(reading(&net, "sump") * (150.0 - water - oil), 0.2 * 150.0, EXACT);
        }
    }
    order.dedup();
    assert_eq!(order, [0, 1, 2]);
}

#[test]
fn a_high_port_leaves_the_liquid_under_it_and_open_tanks_find_one_level() {
    let water_left = |link| {
        let file = pair((100.0, json!({"water": 80})), (100.0, json!({})), link);
        amount(&run(open(&with(file, "liquids")), 5000), "a", "water")
    };
    assert_near(water_left(json!({"size": 50, "from_port": 0.6, "to_port": 1})), 60.0, 1e-6);
    assert_near(water_left(json!({"size": 50})), 40.0, 1e-6);
}

#[test]
fn doubling_the_kelvins_doubles_the_pressure_only_with_temperature() {
    assert_eq!(reading(&run(scene("no-temperature"), 600), "boiler"), 1.0);
    let mut net = scene("heating");
    net.apply(&adjust("wall", "open", "false")).unwrap();
    let net = run(net, 600);
    assert_near(tanks(&net)[0]["temperature"].as_f64().unwrap(), 2.0 * 293.15, EXACT);
    assert_near(reading(&net, "boiler"), 2.0, EXACT);
    assert_near(net.ledger().aside[0].entries[0].amount, 100.0 * 2.5 * 293.15, 1e-10);
}

#[test]
fn heat_travels_with_the_fluid_and_through_a_wall() {
    let kelvins = |link: Value, ticks| {
        let mut file = with(
            pair((100.0, json!({"air": 100})), (100.0, json!({"air": 50})), link),
            "temperature",
        );
        file["tanks"][0]["temperature"] = 600.into();
        file["tanks"][1]["temperature"] = 300.into();
        tanks(&run(open(&file), ticks))
            .iter()
            .map(|tank| tank["temperature"].as_f64().unwrap())
            .collect::<Vec<_>>()
    };
    // The pump takes half of the hot tank: 50 at 600 K join 50 at 300 K.
    assert_eq!(kelvins(json!({"kind": "pump", "size": 50}), 1), [600.0, 450.0]);
    for each in kelvins(json!({"kind": "wall", "size": 5}), 1000) {
        assert_near(each, 500.0, 1e-9);
    }
}

#[test]
fn the_scrubber_and_the_relief_valve_do_what_their_scenes_say() {
    let cabin = run(scene("scrubber"), 5000);
    assert!(amount(&cabin, "cabin", "co2") < 1e-6);
    assert_near(amount(&cabin, "cabin", "oxygen"), 0.21 * 600.0, 1e-9);
    // It passes the compressor's 0.5 a tick at a lead of 4 + 0.5 / 5.
    assert_near(reading(&run(scene("relief-valve"), 2000), "receiver"), 5.1, 1e-9);
}
