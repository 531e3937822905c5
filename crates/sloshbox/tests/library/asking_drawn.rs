//! Questions about scenes that are drawn from nothing, as the page asks them by default.

use crate::fixture::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use sloshbox::ask::{self, Question, Sweep};
use sloshbox::{Scenario, models};
use sloshbox_kit::{Area, Edit, Shape, Spot};

fn empty(model: &str) -> Scenario {
    let mut file = (models::named(model).unwrap().empty)();
    file["model"] = model.into();
    Scenario::read(file.to_string()).unwrap()
}

fn paint(scenario: &mut Scenario, tick: u32, [x, y, width, height]: [i32; 4], with: &str) {
    let shape = Shape::Rectangle(Area::new(x, y, width, height));
    scenario.edit(tick, &Edit::Paint { shape, with: with.into() }).unwrap();
}

/// The page's own question, with some fields changed. Three values keep the tests quick.
fn question(scenario: &Scenario, changes: Value) -> Question {
    let choices = ask::choices(scenario);
    let mut fields = json!({
        "vary": choices.parameters[0].id, "measure": choices.measures[0].id,
        "points": "3", "ticks": choices.ticks.to_string(),
    });
    fields.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    serde_json::from_value(fields).unwrap()
}

fn sweep(scenario: &Scenario, changes: Value) -> Sweep {
    ask::sweep(scenario, &question(scenario, changes), &|_| {}).unwrap()
}

fn means(sweep: &Sweep) -> Vec<f64> {
    sweep.points.iter().map(|point| point.mean.expect(&sweep.summary)).collect()
}

fn passed(sweep: &Sweep, point: usize, element: &str) -> f64 {
    let place = sweep.elements.iter().position(|name| *name == element);
    place.map_or(0.0, |place| sweep.points[point].passed[place])
}

/// Two rooms of 3 x 3, with a dip under the wall between them. The left one has 18 kg of oxygen.
fn lock(tick: u32, liquid: &str) -> Scenario {
    let mut scenario = empty("oni");
    paint(&mut scenario, 0, [0, 0, 24, 12], "#");
    paint(&mut scenario, tick, [1, 2, 3, 3], "Oxygen:2");
    paint(&mut scenario, tick, [5, 2, 3, 3], ".");
    paint(&mut scenario, tick, [3, 1, 3, 1], liquid);
    scenario
}

#[test]
fn nothing_passes_a_lock_that_holds() {
    for tick in [0, 7] {
        let found = sweep(&lock(tick, "Water:500"), json!({"from": "100", "to": "900"}));
        assert_eq!(means(&found), [0.0; 3], "{}", found.summary);
        for said in [
            "Nothing passes",
            "Mass in each of the 3 × 1 tiles from 3, 1",
            "the left room (x 1 to 3",
            &format!("from tick {tick} "),
        ] {
            assert!(found.summary.contains(said), "{said} in {}", found.summary);
        }
    }
}

#[test]
fn the_gas_that_passes_a_dry_lock_is_weighed() {
    let dry = lock(0, ".");
    let found = sweep(&dry, json!({"from": "1", "to": "3"}));
    assert!(found.vary.contains("3 × 3 tiles from 1, 2"), "{}", found.vary);
    // The gas evens out over 21 tiles, of which 10 lie beyond the tile under the wall.
    for (point, kg_a_tile) in [1.0, 2.0, 3.0].into_iter().enumerate() {
        let expected = 9.0 * kg_a_tile * 10.0 / 21.0;
        assert!((passed(&found, point, "Oxygen") / expected - 1.0).abs() < 0.03, "{found:?}");
    }
}

#[test]
fn solve_finds_where_a_lock_begins_to_hold() {
    let scenario = lock(0, "Water:500");
    let asked = question(&scenario, json!({"from": "1 g", "to": "1 kg", "ticks": "40"}));
    let solution = ask::solve(&scenario, &asked, &|_| {}).unwrap();
    // Under 10 g, a liquid vanishes.
    assert!(
        matches!(
            solution.changes[..],
            [ask::Change { at: 0.01, from: Some(1.0), to: Some(0.0), .. }]
        ),
        "{solution:?}"
    );
}

#[test]
fn the_same_gas_on_both_sides_still_passes() {
    let map = [
        "o2:5 o2:5 # o2:0.1 o2:0.1",
        "o2:5 o2:5 o2:0.1 o2:0.1 o2:0.1",
        "o2:5 o2:5 0.03 o2:0.1 o2:0.1",
    ];
    let scenario = Scenario::read(json!({"map": map}).to_string()).unwrap();
    let found = sweep(&scenario, json!({"vary": "mass@2,0", "from": "20 g", "to": "30 g"}));
    // 30.7 kg even out over 13 tiles, and the six on the right began with 0.6 kg.
    assert!((passed(&found, 2, "Oxygen") - (30.7 * 6.0 / 13.0 - 0.6)).abs() < 0.1, "{found:?}");
}

#[test]
fn vents_space_and_edits_in_the_rooms_are_not_taken_for_a_leak() {
    let mut scenario = lock(0, "Water:500");
    paint(&mut scenario, 0, [1, 4, 1, 1], "space");
    paint(&mut scenario, 0, [7, 4, 1, 1], "vent:Oxygen:0.1");
    paint(&mut scenario, 5, [2, 2, 1, 1], ".");
    paint(&mut scenario, 5, [6, 2, 1, 1], "Oxygen:1");
    let found = sweep(&scenario, json!({"from": "100", "to": "900", "ticks": "60"}));
    assert_eq!(means(&found), [0.0; 3], "{}", found.summary);
}

#[test]
fn gas_that_passes_and_is_lost_to_space_is_counted() {
    let mut scenario = lock(0, ".");
    paint(&mut scenario, 0, [5, 2, 3, 3], "space");
    let found = sweep(
        &scenario,
        json!({"from": "1", "to": "2", "measure": "passed@1,2 to 7,4", "ticks": "3000"}),
    );
    assert!((passed(&found, 2, "Oxygen") / 18.0 - 1.0).abs() < 0.02, "{found:?}");
}

#[test]
fn liquid_passes_between_two_selections_in_every_grid_model() {
    for model in ["oni", "sand", "pressure", "flip", "compare"] {
        let file = json!({"model": model, "map": ["# ~ #", "# . #", "# . #", "# drain #"]});
        let file = file.to_string().replace("drain", if model == "oni" { "." } else { "drain" });
        let scenario = Scenario::read(file).unwrap();
        let fields = json!({"vary": "mass@1,3", "from": "999", "to": "1000", "measure": "passed@0,3,3,1 to 0,0,3,3", "ticks": "600"});
        let kg = passed(&sweep(&scenario, fields), 2, "Water");
        assert!((kg - 1000.0).abs() < 10.0, "{model}: {kg}");
    }
}

#[test]
fn rooms_that_cannot_be_told_are_refused() {
    for (measure, said) in [
        ("passed@1,2", "name both rooms"),
        ("passed@0,0 to 6,3", "tile 0, 0 is in no room"),
        ("passed@1,2 to 2,3", "both have the tile"),
        ("passed@1,2 to 99,2", "off the map"),
    ] {
        let scenario = lock(0, "Water:500");
        let message =
            ask::sweep(&scenario, &question(&scenario, json!({"measure": measure})), &|_| {})
                .unwrap_err();
        assert!(message.to_string().contains(said), "{said} in {message}");
    }
}

#[test]
fn a_mass_beside_a_building_can_be_swept_down_to_nothing() {
    let scenario = Scenario::read(r#"{"map": ["100+mesh"]}"#).unwrap();
    let fields =
        json!({"vary": "mass@0", "from": "0", "to": "20", "measure": "mass@0", "ticks": "1"});
    assert_eq!(means(&sweep(&scenario, fields)), [0.0, 10.0, 20.0]);
}

#[test]
fn each_element_of_a_selection_has_its_own_range() {
    let mut scenario = empty("oni");
    paint(&mut scenario, 0, [0, 0, 2, 1], "Water:800");
    paint(&mut scenario, 0, [0, 1, 2, 1], "Oxygen:1.5");
    scenario.select(Some(Area::new(0, 0, 2, 2)));
    for (vary, element, range) in [(None, "Water", 2000.0), (Some("oxygen@0,0,2,2"), "Oxygen", 5.0)]
    {
        let mut asked = question(&scenario, json!({"ticks": "1"}));
        asked.vary = vary.map(str::to_owned).or(asked.vary);
        let found = ask::sweep(&scenario, &asked, &|_| {}).unwrap();
        assert!(found.vary.contains(element) && found.points[2].value == range, "{found:?}");
        let point = ask::scenario_at(&scenario, &asked, 3.0, None).unwrap();
        let expected = if element == "Water" { [3.0, 1.5] } else { [800.0, 3.0] };
        assert_eq!([0, 1].map(|y| point.start().mass(Spot::new(1, y))), expected);
    }
}

#[test]
fn one_click_of_a_wide_inlet_is_one_number() {
    for tick in [0, 3] {
        let mut scenario = empty("flip");
        let shape = Shape::Stroke { points: vec![Spot::new(20, 30)], size: 3 };
        scenario.edit(tick, &Edit::Paint { shape, with: "inlet:Water:down:5".into() }).unwrap();
        let listed = ask::choices(&scenario).parameters;
        assert_eq!(listed.iter().filter(|it| it.label.contains("inlet")).count(), 1);
        let found = sweep(&scenario, json!({"from": "1", "to": "5", "ticks": "15"}));
        assert!(found.vary.starts_with("Speed of the inlet in the 3 × 3 tiles"), "{}", found.vary);
        assert!(means(&found).is_sorted_by(|a, b| a < b), "{found:?}");
    }
}

#[test]
fn a_comparison_names_the_method_that_it_reads() {
    let mut scenario = empty("compare");
    paint(&mut scenario, 0, [5, 0, 2, 2], "Water");
    scenario.edit(0, &Edit::Set { key: "lead".into(), value: "sand".into() }).unwrap();
    let found = sweep(&scenario, json!({"ticks": "2", "seeds": "1"}));
    assert_eq!(found.measure, "Tiles covered, in Falling sand");
}

/// The page's first tank, which is full, and a second part, with a breach drawn between them.
fn breached(second: &str, is_from_the_full_one: bool) -> Scenario {
    let mut scenario = empty("tanks");
    let mut add = |kind: &str, place: Value| {
        let edit = Edit::Build { part: kind.into(), key: "add".into(), value: place.to_string() };
        scenario.edit(0, &edit).unwrap();
        serde_json::from_str::<Value>(&scenario.to_file()).unwrap()
    };
    add("tank", json!({"at": [0, 0]}));
    let file = add(second, json!({"at": [30, 0]}));
    let [from, to] =
        if is_from_the_full_one { [0, 1] } else { [1, 0] }.map(|n| &file["tanks"][n]["name"]);
    add("breach", json!({"from": from, "to": to, "open": true}));
    scenario
}

#[test]
fn the_full_tank_of_two_comes_to_half_pressure_whichever_way_the_breach_is_drawn() {
    let [forwards, backwards] = [true, false].map(|way| sweep(&breached("tank", way), json!({})));
    assert_eq!(forwards.measure, "Ticks until half pressure in tank");
    assert_eq!((&forwards.measure, means(&forwards)), (&backwards.measure, means(&backwards)));
    assert!(means(&forwards).is_sorted_by(|a, b| a > b), "{forwards:?}");
}

#[test]
fn a_missing_value_says_why() {
    let scenario = breached("tank", true);
    let smaller =
        json!({"vary": "volume@tank 2", "from": "10", "to": "50", "measure": "half@tank"});
    for (fields, word, reason) in [
        (smaller, "never", "comes to rest without"),
        (json!({"ticks": "1"}), "not reached", "the ticks run out"),
    ] {
        let found = sweep(&scenario, fields);
        assert_eq!(found.table.rows[0].cells[0].text, word);
        assert!(
            found.summary.contains(reason) && found.points[0].missing.unwrap().contains(reason)
        );
    }
}

#[test]
fn a_size_that_was_typed_after_a_step_is_varied_too() {
    let untouched = breached("vacuum", true);
    let mut typed = untouched.clone();
    typed
        .edit(1, &Edit::Adjust { part: "breach".into(), key: "size".into(), value: "3".into() })
        .unwrap();
    let found = sweep(&typed, json!({}));
    assert_eq!(means(&found), means(&sweep(&untouched, json!({}))));
    assert!(
        means(&found).is_sorted_by(|a, b| a > b) && found.summary.contains("set at tick 1"),
        "{found:?}"
    );
}

#[test]
fn a_flow_that_dies_away_is_read_at_its_peak() {
    let scenario = breached("vacuum", true);
    let found = sweep(&scenario, json!({"measure": "flow", "from": "0.1", "to": "0.3"}));
    assert!(found.measure.starts_with("Peak flow") && found.when.contains("peak"), "{found:?}");
    // The first tick's flow is in proportion to the size.
    let flows = means(&found);
    assert!(flows[0] > 0.0 && (flows[2] / flows[0] - 3.0).abs() < 0.05, "{flows:?}");
    let at_the_end = sweep(&scenario, json!({"measure": "flow", "when": "End"}));
    assert!(means(&at_the_end)[2] < 1e-6);
}

#[test]
fn every_empty_scene_can_be_asked_about() {
    for model in models::MODELS {
        let scenario = empty(model.id);
        let choices = ask::choices(&scenario);
        if choices.parameters.is_empty() {
            let message = ask::sweep(&scenario, &Question::default(), &|_| {}).unwrap_err();
            assert!(message.to_string().contains("draw something first"), "{message}");
        } else {
            let summary = sweep(&scenario, json!({"ticks": "2"})).summary;
            assert!(summary.contains("Varied: ") && summary.contains("Measured: "), "{summary}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Whatever is in the rooms, and whatever puts it there, nothing passes a wall.
    #[test]
    fn nothing_passes_a_wall(tokens in prop::collection::vec(prop::sample::select(
        &[".", "o2:2", "o2:0.001", "co2:30", "300", "space", "vent:Oxygen:0.5", "vent:3", "gaspump", "pump", "bottle"][..]
    ), 12)) {
        let rows: Vec<_> = tokens.chunks(4).map(|row| format!("{} # {}", row[..2].join(" "), row[2..].join(" "))).collect();
        let scenario = Scenario::read(json!({"map": rows}).to_string()).unwrap();
        let fields = json!({"vary": "Viscosity", "from": "100", "to": "125", "measure": "passed@0,0,2,3 to 3,0,2,3", "ticks": "200", "seeds": "1"});
        prop_assert_eq!(means(&sweep(&scenario, fields)), [0.0; 3]);
    }
}
