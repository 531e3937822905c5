//! A move or a mirror loses only what it covers or pushes off the map.

use crate::editing::{open, run, stroke};
use serde_json::json;
use sloshbox::Timeline;
use sloshbox::kit::{Area, Edit, Precision, Spot};

const GRIDS: [&str; 5] = ["oni", "sand", "pressure", "flip", "compare"];

fn mirror(timeline: &mut Timeline, upside_down: bool) {
    let area = timeline.world().area();
    timeline.edit_now(&Edit::Mirror { area, upside_down }).unwrap();
}

fn move_tile(from: i32, to: i32) -> Edit {
    Edit::Move { area: Area::new(from, 0, 1, 1), to: Spot::new(to, 0) }
}

#[test]
fn only_what_is_covered_or_pushed_off_the_map_is_booked() {
    // A full tile is 1000 kg of water, or 870 kg of crude oil.
    let cases = [
        (Edit::Mirror { area: Area::new(0, 0, 5, 1), upside_down: false }, 0.0),
        (Edit::Move { area: Area::new(0, 0, 4, 1), to: Spot::new(1, 0) }, 0.0),
        (move_tile(0, 4), 0.0),
        (move_tile(0, 2), 870.0),
        (move_tile(0, -1), 1000.0),
    ];
    for model in GRIDS {
        let scenario = open(json!({"model": model, "map": ["~ # CrudeOil # ."]}));
        let panes = scenario.start().panes().len().max(1) as f64;
        for (edit, lost) in &cases {
            let mut timeline = run(&scenario, 12);
            timeline.edit_now(edit).unwrap();
            let ledger = timeline.world().ledger();
            assert_eq!((ledger.added, ledger.removed), (0.0, lost * panes), "{model} {edit:?}");
            assert!(ledger.balanced, "{model} {edit:?}");
        }
    }
}

#[test]
fn a_mirror_turns_inlets_round() {
    for model in ["sand", "pressure", "flip"] {
        let scenario = open(json!({"model": model, "map": ["inlet:right:0 inlet:up:0"]}));
        for tick in [0, 1] {
            let mut timeline = run(&scenario, tick);
            let tokens = |it: &Timeline| [0, 1].map(|x| it.world().token(Spot::new(x, 0)));
            mirror(&mut timeline, false);
            assert_eq!(tokens(&timeline), ["inlet:Water:up:0", "inlet:Water:left:0"]);
            mirror(&mut timeline, true);
            assert_eq!(tokens(&timeline), ["inlet:Water:down:0", "inlet:Water:left:0"]);
        }
    }
}

#[test]
fn a_wall_keeps_its_damage() {
    let mut timeline = run(&open(json!({"damage": true, "map": ["9t Snow . #"]})), 240);
    mirror(&mut timeline, false);
    // A wall breaks after 1,200 ticks.
    let story = timeline.world().explain(Spot::new(2, 0), Precision::Game);
    assert!(story.before.contains("20 % broken"), "{}", story.before);
}

#[test]
fn droplets_go_along() {
    let map = ["~ . # .", "# . # .", "# . # .", "# . # .", "# . # ."];
    let mut timeline = run(&open(json!({"map": map})), 2);
    let droplets_in = |timeline: &Timeline, x| {
        let story = |spot| timeline.world().explain(spot, Precision::Game).before;
        Area::new(x, 0, 1, 5).spots().filter(|&spot| story(spot).contains("droplet")).count()
    };
    let falling = droplets_in(&timeline, 1);
    assert!(falling > 0);
    mirror(&mut timeline, false);
    assert_eq!([1, 2].map(|x| droplets_in(&timeline, x)), [0, falling]);
    let off_the_map = Edit::Move { area: timeline.world().area(), to: Spot::new(4, 0) };
    timeline.edit_now(&off_the_map).unwrap();
    let ledger = timeline.world().ledger();
    assert!(ledger.now == 0.0 && ledger.balanced, "{ledger:?}");
}

#[test]
fn liquid_in_flight_flies_on_the_other_way() {
    let mut map = vec![". ".repeat(41); 9];
    map[4] = format!("{0}~ {0}", ". ".repeat(20));
    let mut timeline = run(&open(json!({"model": "flip", "gravity": 0, "map": map})), 1);
    timeline.edit_now(&stroke("splash", 1, &[(19, 4), (21, 4)])).unwrap();
    mirror(&mut timeline, false);
    timeline.seek(40).unwrap();
    assert_eq!(timeline.world().totals(Area::new(0, 0, 19, 9)), [("Water", 1000.0)]);
}
