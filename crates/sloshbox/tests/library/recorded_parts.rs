//! Wings, springs and dams that are made after the start work as those of the start do.

use crate::editing::{default_token, open, put, run, set, stroke};
use serde_json::{Value, json};
use sloshbox::kit::{Area, Edit, Shape};
use sloshbox::session::Session;
use sloshbox::{Scenario, ask, export};

fn setting(scenario: &Scenario, key: &str) -> Vec<String> {
    let settings = Session::new(scenario.clone()).details().controls.settings;
    settings.into_iter().filter(|field| field.key == key).map(|field| field.value).collect()
}

fn state(scenario: &Scenario, tick: u32) -> Value {
    let reopened = Scenario::read(scenario.to_token()).unwrap();
    serde_json::from_str(&export::state_json(run(&reopened, tick).world())).unwrap()
}

fn offers(scenario: &Scenario, measure: &str) -> bool {
    ask::measures(scenario).iter().any(|it| it.id == measure)
}

fn tunnel(obstacles: Value) -> Scenario {
    open(json!({
        "model": "particles", "box": [120, 60], "walls": "periodic", "obstacles": obstacles,
        "fills": [{"count": 800, "velocity": [60, 0]}],
    }))
}

#[test]
fn the_wing_angle_shows_and_tilts_a_wing_that_was_drawn_later() {
    for start in [json!([]), json!([{"shape": "wing", "at": [20, 50], "chord": 8, "angle": 12}])] {
        let mut scenario = tunnel(start);
        // The nose is 15 over the tail and 20 ahead of it: atan(3/4) = 36.9°.
        scenario.edit(1, &stroke("wing:0012", 1, &[(40, 40), (60, 25)])).unwrap();
        assert_eq!(setting(&scenario, "angle"), ["36.9"]);
        assert!(offers(&scenario, "lift"));
        assert_eq!(ask::knobs(&scenario).iter().find(|it| it.id == "angle").unwrap().value, 36.9);
        for angle in [25.0, -25.0] {
            scenario.edit(0, &set("angle", &angle.to_string())).unwrap();
            assert_eq!(setting(&scenario, "angle"), [angle.to_string()]);
            // The stream hits the underside of a wing whose nose is up.
            assert!(state(&scenario, 40)["gauges"]["lift"].as_f64().unwrap() * angle > 0.0);
        }
        scenario.edit(0, &set("naca", "2415")).unwrap();
        assert_eq!([setting(&scenario, "naca"), setting(&scenario, "angle")], [["2415"], ["-25"]]);
    }
}

#[test]
fn the_inflow_reaches_an_emitter_that_was_drawn_later() {
    let mut scenario = open(json!({"model": "particles", "box": [60, 20]}));
    let shape = Shape::Rectangle(Area::new(5, 5, 5, 10));
    scenario.edit(1, &Edit::Paint { shape, with: "emitter:3:0:0:60".into() }).unwrap();
    assert_eq!(setting(&scenario, "inflow"), ["3"]);
    scenario.edit(0, &set("inflow", "8")).unwrap();
    assert_eq!(state(&scenario, 2)["particles"][0]["velocity"], json!([8.0, 0.0]));
}

#[test]
fn a_shrinking_box_takes_its_wing_along() {
    let at_start = tunnel(json!([{"shape": "wing", "at": [90, 30], "chord": 20, "angle": 36.9}]));
    let mut drawn_later = tunnel(json!([]));
    drawn_later.edit(1, &stroke("wing:0012", 1, &[(85, 40), (105, 25)])).unwrap();
    for mut scenario in [at_start, drawn_later] {
        scenario.edit(0, &set("width", "60")).unwrap();
        assert_eq!(setting(&scenario, "angle"), ["36.9"]);
        assert!(scenario.notices().is_empty(), "{:?}", scenario.notices());
        assert!(state(&scenario, 30)["gauges"]["drag"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn an_obstacle_outside_the_box_is_a_caution() {
    let scenario =
        tunnel(json!([{"shape": "post", "at": [200, 5]}, {"shape": "post", "at": [5, 5]}]));
    assert_eq!(scenario.start().cautions(), ["The box leaves 1 obstacle outside."]);
}

fn plain() -> Scenario {
    open(json!({"model": "voxels", "terrain": {"width": 16, "depth": 16, "relief": 0}}))
}

fn supplied(scenario: &Scenario, tick: u32) -> f64 {
    state(scenario, tick)["ledger"]["added"].as_f64().unwrap()
}

#[test]
fn a_spring_that_was_placed_later_follows_the_ground() {
    for change in [set("relief", "20"), put("2, 1, 2 to 4, 3, 4", "rock")] {
        let mut scenario = plain();
        scenario.edit(1, &put("3, 1, 3", "water source:2")).unwrap();
        scenario.edit(3, &put("3, 1, 3", "air")).unwrap();
        scenario.edit(0, &change).unwrap();
        let (ground, _) =
            scenario.start().events().unwrap().volume().unwrap().ground(3, 3, None).unwrap();
        assert!(ground > 1);
        let cubes = state(&scenario, 2)["cubes"].as_array().unwrap().clone();
        let spring = cubes.iter().find(|cube| cube["parent"].is_null()).unwrap();
        assert_eq!(spring["at"], json!([3, ground, 3]));
        // Two cycles of 2 units, until it is dug out again.
        assert_eq!(supplied(&scenario, 10), 4.0);
    }
}

#[test]
fn boxes_that_do_not_follow_the_ground_are_told_of() {
    let mut scenario = plain();
    scenario.edit(1, &put("3, 1, 3 to 9, 1, 3", "wall")).unwrap();
    scenario.edit(0, &set("evaporation", "0")).unwrap();
    assert!(scenario.notices().is_empty());
    scenario.edit(0, &set("width", "6")).unwrap();
    scenario.edit(0, &set("relief", "20")).unwrap();
    let [cut, left] = scenario.notices() else { panic!("{:?}", scenario.notices()) };
    assert!(cut.contains("cuts off") && left.contains("The ground has changed"));
}

#[test]
fn supply_and_power_reach_a_spring_and_a_wheel_that_were_placed_later() {
    let mut scenario = plain();
    assert!(!offers(&scenario, "power"));
    scenario.edit(1, &put("3, 1, 3", "water source:2")).unwrap();
    scenario.edit(1, &put("9, 1, 9", "wheel")).unwrap();
    assert!(offers(&scenario, "power"));
    assert_eq!(setting(&scenario, "supply"), ["2"]);
    scenario.edit(0, &set("supply", "5")).unwrap();
    assert_eq!(supplied(&scenario, 2), 5.0);
}

#[test]
fn a_dam_dragged_from_bank_to_bank_holds_water() {
    // A bed runs along x between banks that are three cubes higher. Its one way out is at x = 5.
    let terrain = ["4 4 4 4 4 4", "4 1 1 1 1 1", "4 2 2 2 2 2", "4 4 4 4 4 4"];
    for tick in [0, 1] {
        let sources = json!([{"at": [1, 1, 1], "supply": 7}]);
        let mut scenario = open(json!({"model": "voxels", "terrain": terrain, "sources": sources}));
        // The page's drag stays at the height of the bank where it began.
        scenario.edit(tick, &put("4, 4, 0 to 4, 4, 3", &default_token(&scenario, "wall"))).unwrap();
        let cubes = state(&scenario, 60)["cubes"].as_array().unwrap().clone();
        assert!(cubes.len() >= 3);
        assert!(cubes.iter().all(|cube| cube["at"][0].as_u64().unwrap() < 4), "{cubes:?}");
    }
}
