//! What is seen while editing is what the scene's link and file replay, in every model.

use crate::editing::{open, put, run, stroke};
use crate::fixture::seeded;
use proptest::prelude::*;
use serde_json::{Value, json};
use sloshbox::kit::{Area, Edit, Ledger, Shape, Spot, World};
use sloshbox::{Scenario, Timeline};

const WIDTH: i32 = 9;
const HEIGHT: i32 = 5;
#[rustfmt::skip]
const TILES: &[&str] = &[
    ".", "#", "~", "0", "433.3", "CrudeOil", "Magma:300", "Oxygen:1.8", "Steam", "Granite", "0+mesh",
    "mesh", "5+door", "door:1/2", "door:open-now", "vent", "pump:A", "space", "inlet:left:3", "drain",
    "Sand", "Water:400+CrudeOil:300", "splash",
];
const DISCS: &[&str] =
    &["spray:5:0:9", "#", ".", "wing:2412", "wing:0012:angle=5", "emitter:9:0:2:60", "sink"];
const CUBES: &[&str] =
    &["air", "wall", "dam", "short", "wheel", "water", "lava", "water source:9", "lava source:3"];

fn starts() -> Vec<Value> {
    let map = [
        ". . . . . . . . .",
        ". ~ ~ . . . Magma . .",
        "~ ~ # . . # CrudeOil . .",
        "~ ~ # 20 . # ~ . .",
        "~ ~ ~ ~ . # ~ ~ .",
    ];
    let grids = ["oni", "sand", "pressure", "flip", "compare"];
    let mut starts: Vec<_> = grids.map(|model| json!({"model": model, "map": map})).into();
    starts.extend([
        json!({"model": "particles", "style": ["exact", "push"], "box": [WIDTH, HEIGHT],
            "fills": [{"count": 12, "speed": 9}]}),
        json!({"model": "voxels", "method": ["pull", "push"], "sources": [{"at": [4, 3, 2]}],
            "terrain": vec!["2 2 1 1 3 1 1 2 1"; HEIGHT as usize]}),
        json!({"model": "tanks", "links": [{"kind": "breach", "from": "t0", "to": "t1"}], "tanks": [
            {"name": "t0", "volume": 9, "contents": {"air": 50}}, {"name": "t1", "volume": 5},
        ]}),
    ]);
    starts
}

/// One action of a user's, in numbers that each model reads in its own way.
#[derive(Clone, Debug)]
struct Gesture {
    kind: u8,
    brush: usize,
    size: i32,
    points: Vec<(i32, i32)>,
    /// The ticks to go on by first, or back by.
    ticks: i32,
}

fn gesture() -> impl Strategy<Value = Gesture> {
    let points = prop::collection::vec((-1..WIDTH, -1..HEIGHT), 2..5);
    let ticks = prop::sample::select(&[0, 0, 0, 1, 1, 5, 13, -3][..]);
    (0..8_u8, 0..1000_usize, 1..4, points, ticks)
        .prop_map(|(kind, brush, size, points, ticks)| Gesture { kind, brush, size, points, ticks })
}

fn edits(model: &str, gesture: &Gesture) -> Vec<Edit> {
    let Gesture { kind, brush, size, ref points, .. } = *gesture;
    let [from, to] = [points[0], points[1]].map(|(x, y)| Spot::new(x, y));
    let area = Area::around(&[from, to]);
    let brushes = match model {
        "particles" => DISCS,
        "voxels" => CUBES,
        _ => TILES,
    };
    let with = brushes[brush % brushes.len()];
    vec![match (model, kind) {
        ("tanks", _) => Edit::Adjust {
            part: format!("T{}", brush % 2),
            key: ["volume", "pressure", "amount:air"][size as usize - 1].into(),
            value: brush.to_string(),
        },
        ("voxels", ..4) => put(&format!("{}, {size}, {}", from.x, from.y), with),
        ("voxels", _) => put(&format!("{},{size},{} to {},3,{}", from.x, from.y, to.x, to.y), with),
        // The page sends a drag stretch by stretch.
        (_, ..3) => return points.windows(2).map(|ends| stroke(with, size, ends)).collect(),
        (_, 3) => Edit::Paint { shape: Shape::Rectangle(area), with: with.into() },
        (_, 4) => Edit::Paint { shape: Shape::Fill(from), with: with.into() },
        (_, 5) => Edit::Paste { at: from, rows: vec![format!("{with} {with} 7"), ". # ~".into()] },
        (_, 6) => Edit::Move { area, to: from.offset(size - 2, 1) },
        _ => Edit::Mirror { area, upside_down: size == 1 },
    }]
}

/// A ledger lists its causes as they first occur, which within one stroke can be either way round.
fn state(world: &dyn World) -> (u64, Vec<String>, Ledger) {
    let mut ledger = world.ledger();
    for account in &mut ledger.accounts {
        account.entries.sort_by_key(|entry| entry.cause);
    }
    (world.hash(), world.area().spots().map(|spot| world.token(spot)).collect(), ledger)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_live_state_is_the_replay_of_its_own_link_and_file(
        gestures in prop::collection::vec(gesture(), 1..12),
    ) {
        for start in starts() {
            let mut live = Timeline::new(open(start));
            let model = live.scenario().model().id;
            for gesture in &gestures {
                live.seek(live.world().tick().saturating_add_signed(gesture.ticks)).unwrap();
                for edit in edits(model, gesture) {
                    let before = state(live.world());
                    if live.edit_now(&edit).is_err() {
                        prop_assert_eq!(state(live.world()), before, "{} refused", model);
                    }
                }
            }
            let copies = [live.scenario().to_token(), live.scenario().to_file()];
            let edited_at = live.world().tick();
            for tick in [edited_at, edited_at + 13] {
                live.seek(tick).unwrap();
                prop_assert!(live.world().ledger().balanced, "{}", model);
                for copy in &copies {
                    let replay = run(&Scenario::read(copy).unwrap(), tick);
                    prop_assert_eq!(state(replay.world()), state(live.world()), "{}", copies[1]);
                }
            }
        }
    }
}
