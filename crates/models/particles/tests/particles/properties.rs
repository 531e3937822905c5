use crate::fixture::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use sloshbox_kit::Edit;
use sloshbox_kit::frame::{Frame, View};
use sloshbox_particles::MODEL;
use sloshbox_testing::seeded;

const WALLS: [&str; 4] = ["reflecting", "periodic-x", "periodic-y", "periodic"];

prop_compose! {
    fn any_scene()(
        size in [5.0..30.0, 5.0..30.0], walls in 0..4usize, fraction in 0.02..0.4, speed in 0.0..200.0,
        seed in 0..1000, radius in prop::sample::select(&[0.5, 0.013, 40.0][..]),
    ) -> Value {
        json!({
            "box": size.map(|side: f64| side * 2.0 * radius), "radius": radius, "walls": WALLS[walls], "seed": seed,
            "fills": [{"fraction": fraction, "speed": speed * 2.0 * radius}],
        })
    }
}

fn any_stroke() -> impl Strategy<Value = Edit> {
    let tokens = prop::sample::select(&["spray:3:0:9", "#", ".", "wing:4415"][..]);
    (tokens, 1..6, prop::collection::vec((0..30, 0..30), 1..4))
        .prop_map(|(with, size, points)| stroke(with, size, &points))
}

/// The least distance between two centres, in diameters, by looking at every pair.
fn closest(world: &BoxedWorld, file: &Value) -> f64 {
    let all = discs(world);
    let walls = WALLS.iter().position(|it| file["walls"] == *it).unwrap_or(0);
    let distance = |a: Point, b: Point| {
        let [x, y] = [0, 1].map(|axis| {
            let gap = (a[axis] - b[axis]).abs();
            let side = file["box"][axis].as_f64().unwrap();
            if walls >> axis & 1 == 1 { gap.min(side - gap) } else { gap }
        });
        x.hypot(y) / (2.0 * file["radius"].as_f64().unwrap_or(0.5))
    };
    (0..all.len())
        .flat_map(|n| (0..n).map(move |m| (n, m)))
        .map(|(n, m)| distance(all[n][0], all[m][0]))
        .fold(f64::INFINITY, f64::min)
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn nothing_overlaps_or_leaks_and_no_disc_has_more_than_ten_bonds(
        gravity in 0.0..200.0, bonds in 20.0..300.0, drag in 0.0..3.0, speed in 0.0..300.0, seed in 0..1000, slope in -5.0..5.0,
    ) {
        let file = json!({
            "box": [24, 40], "gravity": gravity, "bonds": bonds, "bond_length": 3, "drag": drag, "seed": seed,
            "fills": [{"area": [0, 17, 24, 23], "count": 250, "speed": speed}],
            "obstacles": [{"shape": "line", "points": [[0, 10.0 - slope], [24, 10.0 + slope]]}],
        });
        let mut world = open(&file);
        for tick in 1..=6 {
            world = run(world, 20 * tick);
            prop_assert!(closest(&world, &file) > 1.0 - 1e-8);
            prop_assert!(discs(&world).iter().all(|&[[x, y], _]| y > 10.9 + slope * (x / 12.0 - 1.0)));
            let mut pairs: Vec<[usize; 2]> = serde_json::from_value(report(&world)["bonds"].clone()).unwrap();
            prop_assert!((0..250).all(|n| pairs.iter().filter(|pair| pair.contains(&n)).count() <= 10));
            for pair in &mut pairs {
                pair.sort();
            }
            prop_assert_eq!(pairs.len(), pairs.iter().collect::<std::collections::BTreeSet<_>>().len());
        }
    }

    #[test]
    fn the_queue_finds_what_predicting_everything_finds(file in any_scene()) {
        let Ok(mut quick) = try_open(&file) else { return Err(TestCaseError::reject("too full")) };
        for _ in 0..4 {
            let mut plain = quick.snapshot();
            plain.step_readably();
            quick.step();
            prop_assert!(closest(&quick, &file) > 1.0 - 1e-8);
            // Past a few collisions each, rounding has grown until the two part.
            if gauge(&quick, "collisions") < 2.0 * discs(&quick).len() as f64 {
                prop_assert_eq!(gauge(&quick, "collisions"), gauge(&plain, "collisions"));
                let scale = file["fills"][0]["speed"].as_f64().unwrap();
                prop_assert!(discs(&quick).iter().zip(discs(&plain)).all(|(a, b)| (a[1][0] - b[1][0]).abs() <= 1e-4 * scale));
            }
        }
    }

    #[test]
    fn any_strokes_keep_the_ledger_make_no_overlap_and_survive_a_link(
        mut file in any_scene(), strokes in prop::collection::vec(any_stroke(), 1..8), style in 0..4usize, event in 0..9u32,
    ) {
        file["style"] = ["exact", "push", "jump", "list"][style].into();
        let Ok(mut world) = try_open(&file) else { return Err(TestCaseError::reject("too full")) };
        for stroke in &strokes {
            _ = world.apply(stroke);
        }
        prop_assert_eq!((MODEL.unpack)(&world.pack()).unwrap().hash(), world.hash());
        for (tick, stroke) in (1..).zip(&strokes) {
            world = run(world, 3 * tick);
            _ = world.apply(stroke);
            prop_assert!(style > 0 || closest(&world, &file) > 1.0 - 1e-8 && gauge(&world, "overlaps") == 0.0);
            prop_assert!(world.ledger().balanced && gauge(&world, "energy").is_finite());
        }
        for (overlay, tile) in [("speed", 3.0), ("plain", 90.0), ("density", 3.0), ("velocity", 9.0)] {
            let view = json!({
                "width": 120, "height": 90, "density": 1.5, "tile": tile, "tall": tile, "left": -7, "bottom": 95,
                "dark": false, "overlay": overlay, "precision": "game", "event": event,
            });
            let mut frame = Frame::default();
            world.draw(&serde_json::from_value::<View>(view).unwrap(), &mut frame);
            prop_assert!(!frame.pixels.rgba.is_empty());
        }
    }
}
