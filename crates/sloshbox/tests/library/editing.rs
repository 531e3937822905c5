//! Edits do what they appear to do, or say why not.

use serde_json::{Value, json};
use sloshbox::kit::{Area, Edit, Precision, Shape, Spot};
use sloshbox::session::{Command, Session, When};
use sloshbox::{Scenario, Timeline};

#[track_caller]
pub fn open(file: Value) -> Scenario {
    Scenario::read(file.to_string()).unwrap()
}

#[track_caller]
pub fn run(scenario: &Scenario, tick: u32) -> Timeline {
    let mut timeline = Timeline::new(scenario.clone());
    timeline.seek(tick).unwrap();
    timeline
}

pub fn set(key: &str, value: &str) -> Edit {
    Edit::Set { key: key.into(), value: value.into() }
}

pub fn stroke(with: &str, size: i32, points: &[(i32, i32)]) -> Edit {
    let points = points.iter().map(|&(x, y)| Spot::new(x, y)).collect();
    Edit::Paint { shape: Shape::Stroke { points, size }, with: with.into() }
}

pub fn put(part: &str, thing: &str) -> Edit {
    Edit::Adjust { part: part.into(), key: "put".into(), value: thing.into() }
}

/// The token that a brush paints with until one of its fields is changed.
pub fn default_token(scenario: &Scenario, brush: &str) -> String {
    let brushes = scenario.start().controls().brushes;
    let brush = brushes.iter().find(|it| it.id == brush).unwrap();
    brush.fields.iter().fold(brush.token.to_owned(), |token, field| {
        token.replace(&format!("{{{}}}", field.key), &field.value)
    })
}

const DOOR: Spot = Spot::new(0, 0);

/// Presses the inspector's button for the door, and gives its label.
fn swing_door(timeline: &mut Timeline) -> &'static str {
    let (label, token) = timeline.world().explain(DOOR, Precision::Game).actions[0];
    timeline.edit_now(&Edit::tile(DOOR, token)).unwrap();
    label
}

#[test]
fn a_timed_door_that_is_opened_by_hand_keeps_its_timer() {
    for opened_at in [0, 3] {
        let mut timeline = run(&open(json!({"map": ["door:10/2 ."]})), opened_at);
        assert_eq!(swing_door(&mut timeline), "Open the door");
        let reopened = Scenario::read(timeline.scenario().to_token()).unwrap();
        // At 5 ticks a second, it is open for 10 ticks and then closed for 50.
        for (later, is_closed) in [(0, false), (9, false), (10, true), (59, true), (60, false)] {
            let story = run(&reopened, opened_at + later).world().explain(DOOR, Precision::Game);
            assert_eq!(story.before.contains("It is closed"), is_closed, "{opened_at} + {later}");
        }
    }
}

#[test]
fn a_plain_door_stays_as_it_was_swung() {
    let mut timeline = run(&open(json!({"map": ["door ."]})), 1);
    for (label, token) in [("Open the door", "door:open"), ("Close the door", "door:closed")] {
        assert_eq!(swing_door(&mut timeline), label);
        timeline.seek(timeline.world().tick() + 100).unwrap();
        assert_eq!(timeline.world().token(DOOR), token);
    }
}

#[test]
fn a_pump_and_an_outlet_with_their_defaults_are_joined() {
    let mut scenario = open(json!({"map": ["100 # ."]}));
    for (x, brush) in [(0, "pump"), (2, "outlet")] {
        scenario.edit(0, &Edit::tile(Spot::new(x, 0), &default_token(&scenario, brush))).unwrap();
    }
    // One packet of 10 kg in the first second.
    let timeline = run(&scenario, 5);
    assert_eq!([0, 2].map(|x| timeline.world().mass(Spot::new(x, 0))), [90.0, 10.0]);
}

#[test]
fn painting_nothing_with_a_building_empties_the_tile_and_a_bare_building_does_not() {
    for (token, kg) in [("0+mesh", 0.0), (".+mesh", 0.0), ("Water:0+pump:B", 0.0), ("mesh", 100.0)]
    {
        for tick in [0, 1] {
            let edits = json!([{"tick": tick, "paint": token, "x": 0}]);
            let scenario = open(json!({"map": ["100 #"], "edits": edits}));
            let reopened = Scenario::read(scenario.to_token()).unwrap();
            assert_eq!(run(&reopened, 2).world().ledger().now, kg, "{token} at tick {tick}");
        }
    }
}

#[test]
fn an_edit_before_a_panes_own_first_tick_is_no_change_of_its_start() {
    let scenario = open(json!({
        "model": "compare", "methods": ["oni", "pressure"], "map": [". #"],
        "edits": [{"tick": 5, "paint": "100", "x": 0}],
    }));
    for pane in run(&scenario, 24).world().panes() {
        let ledger = pane.world.ledger();
        assert_eq!((ledger.start, ledger.added), (0.0, 100.0), "{}", pane.model.id);
    }
}

#[test]
fn a_setting_keeps_the_recipe_unless_it_changes_tiles() {
    // The asteroid holds water and no naphtha.
    for (liquid, key, value, is_kept) in [
        ("Water", "seed", "7", true),
        ("Water", "damage", "true", true),
        ("Water", "liquid", "Water", true),
        ("Naphtha", "Viscosity", "3", true),
        ("Water", "liquid", "Naphtha", false),
    ] {
        let mut scenario = open(json!({"recipe": "asteroid", "liquid": liquid}));
        scenario.edit(0, &set(key, value)).unwrap();
        assert_eq!(scenario.to_token().len() < 150, is_kept, "{key}");
        let reopened = Scenario::read(scenario.to_token()).unwrap();
        assert_eq!(run(&reopened, 1).world().hash(), run(&scenario, 1).world().hash(), "{key}");
    }
}

#[test]
fn a_resize_tells_of_the_recorded_edits_that_it_drops_or_cuts() {
    for model in ["oni", "sand", "compare"] {
        let mut scenario = open(json!({"model": model, "map": [". . . . . ."], "edits": [
            {"tick": 1, "paint": "~", "x": 0},
            {"tick": 1, "paint": "~", "x": 1, "width": 2},
            {"tick": 1, "paint": "~", "x": 5},
        ]}));
        scenario.edit(0, &Edit::Resize { left: 1, right: 0, bottom: 0, top: 1 }).unwrap();
        assert!(scenario.notices().is_empty());
        scenario.edit(0, &Edit::Resize { left: -3, right: 0, bottom: 0, top: 0 }).unwrap();
        assert_eq!(
            scenario.notices(),
            [
                "A recorded edit no longer fits and is gone. Undo brings it back.",
                "The map now cuts off part of 1 recorded edit."
            ]
        );
    }
}

#[test]
fn removing_a_tank_tells_of_its_recorded_edits() {
    let mut scenario = open(json!({
        "model": "tanks", "tanks": [{"name": "a", "volume": 1}, {"name": "b", "volume": 1}],
        "edits": [{"tick": 1, "adjust": "a", "key": "volume", "value": "2"}],
    }));
    let build = |part: &str, key: &str, value: &str| Edit::Build {
        part: part.into(),
        key: key.into(),
        value: value.into(),
    };
    scenario.edit(0, &build("a", "name", "cabin")).unwrap();
    assert!(scenario.notices().is_empty());
    scenario.edit(0, &build("cabin", "remove", "")).unwrap();
    assert!(scenario.notices()[0].contains("no longer fits"));
}

#[test]
fn an_edit_that_a_replay_refuses_is_told_once() {
    let edits = json!([{"tick": 2, "paint": "vent", "x": 1}]);
    let mut session = Session::new(open(json!({"map": [". . ."], "edits": edits})));
    session.paint(&Edit::tile(Spot::new(1, 0), "#"), When::Start, false).unwrap();
    let mut news = Vec::new();
    for tick in [3, 0, 3] {
        session.command(Command::Seek(tick)).unwrap();
        session.work(&mut || true);
        news.extend(session.status().news);
    }
    assert_eq!(news.len(), 1);
    assert!(news[0].contains("tick 2") && news[0].contains("is a wall"), "{news:?}");
}

#[test]
fn an_edit_that_is_refused_partway_changes_no_pane() {
    // 4,096 machines or fixtures are allowed. Only ONI counts doors, and only the others drains.
    for token in ["door", "drain"] {
        let map = vec!["~ ".repeat(65); 64];
        let scenario = open(json!({"model": "compare", "methods": ["oni", "sand"], "map": map}));
        let mut timeline = run(&scenario, 1);
        let state =
            |it: &Timeline| (it.world().hash(), it.world().ledger(), it.scenario().to_token());
        let before = state(&timeline);
        let everywhere = Shape::Rectangle(Area::new(0, 0, 65, 64));
        let refusal = timeline.edit_now(&Edit::Paint { shape: everywhere, with: token.into() });
        assert!(refusal.unwrap_err().to_string().contains("at most 4096"));
        assert_eq!(state(&timeline), before, "{token}");
    }
}
