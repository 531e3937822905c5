//! The known answers in two dimensions, and each scene's answer. `docs/oni.md` gives the sources.

use crate::fixture::*;
use serde_json::{Value, json};
use sloshbox_kit::{Area, Edit, Precision, Shape, Spot, World};

fn total(world: &dyn World, name: &str, area: Area) -> f64 {
    let totals = world.totals(area).into_iter();
    totals.filter(|(substance, _)| substance.contains(name)).map(|(_, kg)| kg).sum()
}

fn element(world: &dyn World, x: i32, y: i32) -> String {
    world.token(Spot::new(x, y)).split([':', '+']).next().unwrap().to_owned()
}

fn kg(world: &dyn World, x: i32, y: i32) -> f32 {
    world.mass(Spot::new(x, y))
}

/// Pools that the game settled and Klei saved in its map templates (from `undancer/oni-data`).
fn pools() -> Vec<Value> {
    serde_json::from_str(include_str!("settled-pools.json")).unwrap()
}

#[test]
fn the_games_settled_pools_stay_exactly_as_they_are() {
    for pool in pools() {
        let start = read(pool).unwrap();
        let end = after(100, start.snapshot());
        assert_eq!((masses(&*end), end.still_since()), (masses(&*start), Some(0)));
    }
}

#[test]
fn the_games_settled_pools_are_reached_from_an_even_fill() {
    for pool in pools() {
        let mut world = read(pool).unwrap();
        let saved = masses(&*world);
        let wet: Vec<_> = world.area().spots().filter(|&spot| world.mass(spot) > 0.0).collect();
        let share = saved.iter().sum::<f32>() / wet.len() as f32;
        for &spot in &wet {
            world.apply(&Edit::tile(spot, &share.to_string())).unwrap();
        }
        for (found, saved) in masses(&*after(3000, world)).into_iter().zip(saved) {
            assert!((found - saved).abs() <= 0.25, "{found} for {saved}");
        }
    }
}

#[test]
fn each_gift_leaves_less_for_the_next() {
    check("Water", ". . .\n. 500 .", 1, "0 0 0 125 281.25000 93.75000");
}

#[test]
fn a_settled_column_gains_1_percent_a_tile() {
    let rest = settled(scene("settled-column"));
    for (y, expected) in [1030.2, 1020.1, 1010.0, 1000.0, 834.7].into_iter().enumerate() {
        assert!((kg(&*rest, 1, y as i32) - expected).abs() <= 0.1, "{y}");
    }
}

#[test]
fn the_three_locks_pass_no_gas() {
    for (name, gas) in
        [("drop-lock", "Carbon"), ("stepped-lock", "Oxygen"), ("visco-gel-lock", "Oxygen")]
    {
        let end = after(3000, scene(name));
        assert_eq!(total(&*end, gas, Area::new(5, 0, 4, end.area().height)), 0.0, "{name}");
        let mut broken = scene(name);
        broken
            .apply(&Edit::tile(Spot::new(4, if name == "visco-gel-lock" { 1 } else { 2 }), "."))
            .unwrap();
        assert!(
            total(&*after(50, broken), gas, Area::new(5, 0, 4, end.area().height)) > 0.0,
            "{name}"
        );
    }
    assert!((0.030..0.032).contains(&kg(&*after(3000, scene("drop-lock")), 4, 2)));
}

#[test]
fn two_sealed_gases_exchange_no_mass() {
    let mut world = world("Water", "Oxygen:2 co2:1");
    for _ in 0..200 {
        world.step();
        let mut tiles = [0, 1].map(|x| world.token(Spot::new(x, 0)));
        tiles.sort();
        assert_eq!(tiles, ["CarbonDioxide:1", "Oxygen:2"]);
    }
}

#[test]
fn gas_spreads_by_its_flow_and_shoves_with_an_eighth() {
    let totals = |map| {
        let end = after(1, world("Water", map));
        let mut masses = masses(&*end);
        masses.sort_by(f32::total_cmp);
        masses
    };
    assert_eq!(totals("Oxygen:1 ."), [0.12, 0.88]);
    assert_eq!(totals("Oxygen:2 co2:1 co2:1"), [0.25, 1.75, 2.0]);
}

#[test]
fn about_7_5_percent_of_gas_tiles_drift_in_a_tick() {
    // Stripes that are too even to shove. A swap changes two tiles, and few meet.
    let mut world = world("Water", &"o2:1 h2:1 co2:1 Steam:1 ".repeat(1000));
    let mut drifts = 0;
    for _ in 0..4 {
        let said = |spot| world.explain(spot, Precision::Game).reasons;
        let starts = |spot| {
            said(spot)
                .iter()
                .filter(|reason| reason.why.contains("drift") && reason.what.starts_with("Gives"))
                .count()
        };
        drifts += Area::new(1, 0, 1000, 1).spots().map(starts).sum::<usize>();
        world.step();
    }
    // Three standard deviations of 4,000 draws.
    assert!((250..=350).contains(&drifts), "{drifts}");
}

#[test]
fn twenty_tonnes_in_one_tile_spread_out_and_are_conserved() {
    let end = after(5000, world("Water", &format!("{}. . 20t . .", ". . . . .\n".repeat(5))));
    assert!(masses(&*end).iter().all(|&kg| kg < 1040.0));
    assert!((end.ledger().now - 20_000.0).abs() < 0.05);
}

#[test]
fn a_bead_lifts_the_gas_that_it_passes() {
    let end = after(1, world("Water", "5\nOxygen:1\nOxygen:1"));
    assert_eq!([2, 1, 0].map(|y| end.token(Spot::new(0, y))), ["Oxygen:1", "Water:5", "Oxygen:1"]);
    let lower_room = Area::new(0, 0, 7, 3);
    assert!(
        total(&*after(1000, scene("bead-pump")), "Oxygen", lower_room) < 0.21,
        "under 1 % of its 21 kg"
    );
}

#[test]
fn the_escher_waterfall_moves_five_viscosities_a_second() {
    for (liquid, name, kg_a_second) in [("Water", "Water", 625.0), ("CrudeOil", "Crude", 250.0)] {
        let mut world = scene("escher-waterfall");
        world.apply(&Edit::Set { key: "liquid".into(), value: liquid.into() }).unwrap();
        let early = after(5, world);
        let lifted = |world: &dyn World| total(world, name, Area::new(6, 0, 3, 7));
        let moved = lifted(&*after(5, early.snapshot())) - lifted(&*early);
        assert!((moved - kg_a_second).abs() < 0.01, "{moved}");
    }
}

#[test]
fn a_liquid_on_another_runs_off_left_every_tick_and_right_every_other() {
    let shaft = ". # # # .\n".repeat(6);
    let mut world = after(
        20,
        world(
            "Water",
            &format!(". 5 drip:10 5 .\n. crude:0.3 # crude:0.3 .\n{shaft}drop # # # drop"),
        ),
    );
    let mut wet_ticks = [0, 0];
    for _ in 0..20 {
        world.step();
        wet_ticks =
            [(0, 0), (1, 4)].map(|(side, x)| wet_ticks[side] + u32::from(kg(&*world, x, 4) > 0.0));
    }
    assert_eq!(wet_ticks, [20, 10]);
}

#[test]
fn a_stack_in_order_stays_and_one_upside_down_sorts_itself() {
    let start = scene("stacking-order");
    let end = after(200, scene("stacking-order"));
    for y in 0..11 {
        assert_eq!(end.token(Spot::new(2, y)), start.token(Spot::new(2, y)));
        assert_eq!(element(&*end, 6, y), element(&*start, 2, y));
    }
}

#[test]
fn a_liquid_shoves_another_along_with_an_eighth() {
    // Neither pair has a lead to flow with, and 80 kg beats 10 + 10.
    let end = after(1, world("Water", "80 crude:10 crude:10"));
    assert_eq!(
        [0, 1, 2].map(|x| end.token(Spot::new(x, 0))),
        ["Water:70", "Water:10", "CrudeOil:20"]
    );
}

#[test]
fn a_tile_far_over_max_mass_pushes_up_through_another_liquid() {
    let end = after(1, world("crude", "# . #\n# Water:0.02 #\n# 2010 #"));
    assert_eq!(
        [0, 1, 2].map(|y| end.token(Spot::new(1, y))),
        ["CrudeOil:1010", "CrudeOil:1000", "Water:0.02"]
    );
}

#[test]
fn trapped_masses_cancel_and_the_ledger_has_both() {
    let end = after(1, world("Water", "crude:3+bottle:1"));
    assert_eq!((end.token(Spot::new(0, 0)), end.ledger().removed), ("CrudeOil:2".into(), 2.0));
}

#[test]
fn traces_vanish_except_in_a_row_of_one_liquid() {
    assert_eq!(after(1, world("Water", "9g .")).ledger().removed, 0.0);
    assert_eq!(after(1, world("Water", ". .\n9g .")).ledger().removed, f64::from(0.009_f32));
    assert_eq!(
        after(1, read(json!({"map": ". .\n9g .", "vanish": false})).unwrap()).ledger().removed,
        0.0
    );
}

#[test]
fn sedimentary_rock_fails_at_962_kg_of_petroleum() {
    let run = |kg: u32, thickness: usize, behind: &str, damage: bool| {
        let map = format!("{kg} {}{behind}", "SedimentaryRock ".repeat(thickness));
        after(1210, read(json!({"liquid": "petro", "damage": damage, "map": map})).unwrap())
    };
    let leaks =
        |held: u32, thickness, behind| kg(&*run(held, thickness, behind, true), 0, 0) < held as f32;
    assert_eq!([leaks(961, 1, "."), leaks(963, 1, ".")], [false, true]);
    assert_eq!([leaks(1183, 2, "."), leaks(1185, 2, ".")], [false, true]);
    assert!(!leaks(99_999, 3, "."), "three tiles never break");
    assert_eq!(
        element(&*run(1700, 1, "Water:1000", true), 1, 0),
        "SedimentaryRock",
        "another liquid pushes back"
    );
    assert_eq!(element(&*run(2000, 1, ".", true), 1, 0), "Petroleum");
    assert_eq!(element(&*run(2000, 1, ".", false), 1, 0), "SedimentaryRock");
}

#[test]
fn airflow_tiles_pass_gas_and_mesh_passes_both() {
    let crossed = |map| kg(&*after(20, world("Water", map)), 2, 0) > 0.0;
    assert_eq!(
        ["o2:1 airflow .", "9 airflow .", "o2:1 mesh .", "9 mesh ."].map(crossed),
        [true, false, true, true]
    );
}

#[test]
fn a_door_holds_opens_on_its_timer_and_pushes_its_contents_out() {
    let closed = after(4, world("Water", "100 door:1/1 ."));
    assert_masses(&*closed, "100 0 0");
    let open = after(5, closed);
    assert!(kg(&*open, 1, 0) > 0.0);
    let shut = after(1, open);
    assert_eq!((kg(&*shut, 1, 0), shut.ledger().removed), (0.0, 0.0));
    assert!((shut.ledger().now - 100.0).abs() < 1e-4);
    assert_eq!(
        after(1, world("Water", "5+door")).ledger().removed,
        5.0,
        "with nowhere to go it is crushed"
    );
}

#[test]
fn vents_stop_at_their_limits_unless_their_tile_is_kept_light() {
    check("Water", "vent:10", 1000, "1000");
    check("Water", "vent:Oxygen:0.5", 1000, "2");
    assert_eq!(after(3000, scene("infinite-storage")).ledger().added, 6000.0);
}

#[test]
fn pumps_take_their_rates_and_may_feed_an_outlet() {
    check("Water", "100+pump # 100+minipump # o2:5+gaspump", 10, "80 0 98 0 4");
    check("Water", "100+pump:A # outlet:A # 100+pump:B", 10, "80 0 20 0 100");
}

#[test]
fn droplets_count_in_the_ledger_while_in_the_air() {
    let end = after(2, world("Water", "16 .\n# .\n# .\n# .\n# ."));
    assert!(masses(&*end).iter().sum::<f32>() < 16.0);
    assert_eq!(end.ledger().now, 16.0);
}

#[test]
fn the_scenes_answer_their_questions() {
    let wet =
        |world: &dyn World, area: Area| area.spots().filter(|&spot| world.mass(spot) > 0.0).count();
    // Each tile holds 4 minimum flows less than the one before, at the most.
    assert_eq!(
        wet(&*settled(scene("magma-blade")), Area::new(4, 0, 14, 1)),
        1840_usize.div_ceil(200)
    );
    // Two ramps of at most 0.4 kg a tile that hold 200 kg are at least 2 x sqrt(200 / 0.4) long.
    assert!((45..=48).contains(&wet(&*settled(scene("bottle")), Area::new(0, 0, 51, 1))));
    assert_eq!(wet(&*after(300, scene("waterfall-valve")), Area::new(4, 1, 1, 7)), 7);
    let level = after(60_000, scene("u-tube"));
    let [left, right] = [0, 5].map(|x| wet(&*level, Area::new(x, 0, 1, 11)));
    assert!(left.abs_diff(right) <= 1, "{left} and {right}");
    assert_eq!(
        wet(&*after(20_000, scene("oil-flood")), Area::new(0, 0, 48, 24)),
        240,
        "210 t over 880 kg, in whole rows"
    );
}

#[test]
fn the_nine_steps_hold_for_a_layer_on_a_ledge_with_the_rest_as_extra_rows() {
    let world = world("Water", "o2:1 o2:1 o2:1\no2:1 16 o2:1\no2:1 # #");
    let table =
        world.table("nine", &Area::new(0, 1, 3, 1).spots().collect::<Vec<_>>(), Precision::Game);
    let row = |label: &str| -> Vec<_> {
        table
            .rows
            .iter()
            .find(|row| row.label == label)
            .unwrap()
            .cells
            .iter()
            .map(|cell| cell.text.as_str())
            .collect()
    };
    assert_eq!(row("TempMass"), ["0", "12", "3"]);
    assert_eq!(row("NewMass"), ["4", "9", "3"]);
    assert_eq!(row("Falling"), ["-4", "0", "0"]);
    assert_eq!(row("NextMass"), ["0", "9", "3"]);
}

#[test]
fn drawing_tools_fill_move_mirror_and_paste() {
    let drawn = |edit: Edit| {
        let mut world = world("Water", "1 2 # .\n. . # .");
        world.apply(&edit).unwrap();
        masses(&*world)
    };
    let pair = Area::new(0, 1, 2, 1);
    assert_eq!(
        drawn(Edit::Paint { shape: Shape::Fill(Spot::new(0, 0)), with: "7".into() }),
        [1., 2., 0., 0., 7., 7., 0., 0.]
    );
    assert_eq!(
        drawn(Edit::Move { area: pair, to: Spot::new(1, 1) }),
        [0., 1., 2., 0., 0., 0., 0., 0.]
    );
    assert_eq!(
        drawn(Edit::Mirror { area: pair, upside_down: false }),
        [2., 1., 0., 0., 0., 0., 0., 0.]
    );
    assert_eq!(
        drawn(Edit::Paste { at: Spot::new(3, 0), rows: vec!["8 1".into(), "9 1".into()] }),
        [1., 2., 0., 8., 0., 0., 0., 9.]
    );
}

#[test]
fn a_vent_aimed_at_a_wall_is_refused() {
    let refusal = world("Water", ". #").apply(&Edit::tile(Spot::new(1, 0), "vent:1")).unwrap_err();
    assert!(refusal.to_string().contains("tile 1 is a wall"));
    let past_the_corner =
        Shape::Stroke { points: vec![Spot::new(-2, 0), Spot::new(0, -2)], size: 1 };
    assert!(
        world("Water", "# .")
            .apply(&Edit::Paint { shape: past_the_corner, with: "vent:1".into() })
            .is_ok()
    );
}

#[test]
fn a_drain_takes_at_once_all_that_reaches_it() {
    // A quarter of the water flows next door in the first tick.
    let drained = after(1, world("Water", "drain 400 # o2:8 drain"));
    assert_eq!(masses(&*drained)[..2], [0.0, 300.0]);
    assert_eq!(masses(&*drained)[4], 0.0);
    let left: f32 = masses(&*drained).iter().sum();
    assert!(left < 308.0 && (drained.ledger().removed - f64::from(408.0 - left)).abs() < 1e-4);
}

#[test]
fn a_drain_is_not_explained_as_the_games_space() {
    let told = world("Water", "drain 400").explain(Spot::new(0, 0), sloshbox_kit::Precision::Full);
    let last = told.reasons.last().unwrap();
    assert!(last.why.starts_with("A drain takes all"), "{}", last.why);
    assert!(matches!(last.evidence, sloshbox_kit::Evidence::Assumed));
}
