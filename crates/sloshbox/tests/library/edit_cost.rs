//! An edit costs what it touches, and a replay can pause between edits. Cost is counted in bytes
//! allocated and in calls of `keep_going`, which no clock can upset.

use crate::editing::{open, put, run, stroke};
use crate::fixture::{hash_at, refusal};
use serde_json::{Value, json};
use sloshbox::kit::{Area, Edit, Precision, Shape, Spot};
use sloshbox::session::{Command, Session, SheetQuery};
use sloshbox::{Scenario, history};

/// The bytes that the edits allocate at tick 1, after the same ones have once been made there:
/// the first of a tick may have to copy what snapshots share.
fn bytes_for(start: Value, edits: &[Edit]) -> u64 {
    let mut timeline = run(&open(start), 1);
    let mut make = || edits.iter().for_each(|edit| timeline.edit_now(edit).unwrap());
    make();
    allocation_counter::measure(make).bytes_total
}

#[track_caller]
fn assert_size_does_not_matter(start: &dyn Fn(usize) -> Value, edits: &[Edit]) {
    let [small, large] = [16, 192].map(|side| bytes_for(start(side), edits));
    // Less than one byte for each of the large scene's tiles, for all the edits together.
    assert!(large < small + 192 * 192, "{small} and {large} bytes in {}", start(2));
}

#[test]
fn small_edits_of_a_large_map_allocate_as_on_a_small_one() {
    let corner = Area::new(0, 0, 3, 3);
    let edits = [
        Edit::Paint { shape: Shape::Rectangle(corner), with: "#".into() },
        Edit::Paste { at: Spot::new(0, 0), rows: vec!["~ .".into()] },
        Edit::Paint { shape: Shape::Fill(Spot::new(1, 0)), with: "~".into() },
        stroke(".", 2, &[(5, 5), (7, 6)]),
        stroke(".", 2, &[(7, 6), (7, 8)]),
        Edit::Mirror { area: corner, upside_down: false },
        Edit::Move { area: corner, to: Spot::new(4, 0) },
    ];
    for model in ["oni", "sand", "pressure", "flip"] {
        let start = |side| json!({"model": model, "map": vec!["~ ".repeat(side); side]});
        assert_size_does_not_matter(&start, &edits);
    }
    let start = |side| json!({"model": "compare", "map": vec!["~ ".repeat(side); side]});
    assert_size_does_not_matter(&start, &edits[..2]);
    let dry = |side| json!({"model": "flip", "map": vec![". ".repeat(side); side]});
    assert_size_does_not_matter(&dry, &edits[..3]);
}

#[test]
fn small_edits_among_many_discs_or_cubes_allocate_as_among_few() {
    let discs = |side: usize| {
        let fills = json!([{"fraction": 0.2, "speed": 1}]);
        json!({"model": "particles", "style": ["exact", "push"], "box": [side, side], "fills": fills})
    };
    assert_size_does_not_matter(
        &discs,
        &[stroke("#", 1, &[(1, 1), (4, 1)]), stroke(".", 2, &[(9, 9)])],
    );
    let cubes = |side: usize| {
        let boxes = json!([{"put": "water", "at": [0, 1, 0], "to": [side - 1, 1, side - 1]}]);
        let terrain = json!({"width": side, "depth": side});
        json!({"model": "voxels", "method": ["pull", "push"], "terrain": terrain, "boxes": boxes})
    };
    assert_size_does_not_matter(&cubes, &[put("3, 2, 3", "wall"), put("3, 2, 3", "air")]);
}

/// A row in which tick 1 has so many edits, the last of which paints that many kg.
fn many_edits(count: usize) -> Scenario {
    let edits: Vec<_> = (1..=count).map(|kg| json!({"tick": 1, "paint": kg, "x": 0})).collect();
    open(json!({"map": [". #"], "edits": edits}))
}

#[test]
fn an_edit_does_not_copy_those_before_it() {
    let mut timeline = run(&many_edits(1000), 1);
    let edit = Edit::tile(Spot::new(0, 0), "5");
    assert!(allocation_counter::measure(|| timeline.edit_now(&edit).unwrap()).count_total < 100);
}

#[test]
fn a_replay_pauses_between_edits_and_never_shows_half_a_tick() {
    for command in [Command::Seek(1), Command::RunUntilStill] {
        let scenario = many_edits(50);
        let mut session = Session::new(scenario.clone());
        session.command(command).unwrap();
        for _ in 0..49 {
            session.work(&mut || false);
            assert_eq!((session.status().tick, session.status().ledger.now), (0, 0.0));
        }
        session.work(&mut || false);
        assert_eq!((session.status().tick, session.status().ledger.now), (1, 50.0));
        assert_eq!(session.timeline().world().hash(), hash_at(&scenario, 1));
    }
}

#[test]
fn a_paused_tick_is_dropped_when_its_edits_are() {
    let mut session = Session::new(many_edits(50));
    session.step(1);
    session.work(&mut || false);
    session.command(Command::RemoveEdits(1)).unwrap();
    session.work(&mut || true);
    assert_eq!((session.status().tick, session.status().ledger.now), (1, 0.0));
}

#[test]
fn a_history_pauses_between_edits() {
    let mut session = Session::new(many_edits(50));
    let precision = Precision::Full;
    let query = SheetQuery {
        quantity: None,
        form: String::new(),
        first_column: 0,
        columns: 1,
        ticks: Some((0, 1)),
        precision,
    };
    let mut pauses = 0;
    let sheet = loop {
        match session.sheet(&query, &mut || false).unwrap() {
            Some(sheet) => break sheet,
            None => pauses += 1,
        }
    };
    assert_eq!(pauses, 50);
    let whole =
        history::table(session.timeline(), 0..=1, vec![Spot::new(0, 0)], precision).unwrap();
    assert_eq!(sheet.table, whole);
    assert_eq!(whole.rows[1].cells[0].text, "50");
}

#[test]
fn a_short_link_that_asks_for_minutes_of_work_is_refused_on_opening() {
    assert!(refusal(include_str!("inputs/compare-1100-fills.link")).contains("timeline is full"));
    let zigzag: Vec<_> = (0..2000).map(|n| [n % 2 * 8000, 0]).collect();
    let edits = json!([{"tick": 1, "paint": "~", "size": 64, "stroke": zigzag}]);
    assert!(refusal(json!({"map": [". ."], "edits": edits}).to_string()).contains("limit of work"));
}

#[test]
fn an_hour_of_filling_by_hand_is_accepted() {
    let edits: Vec<_> =
        (1..=3600).map(|n| json!({"tick": n, "paint": "~", "fill": [0, 0]})).collect();
    open(json!({"model": "compare", "map": vec![". ".repeat(128); 72], "edits": edits}));
}
