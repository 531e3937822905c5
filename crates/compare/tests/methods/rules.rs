//! Single rules, on maps small enough to work out by hand.

use crate::fixture::*;
use sloshbox_grid::Method;
use sloshbox_kit::{Area, Edit, Precision, SPLASH, Shape, Spot, World};

#[track_caller]
fn check(before: &str, after: &str) {
    for seed in 0..8 {
        assert_eq!(tokens(&run(open::<Sand>(&with(map(before), "seed", seed)), 1)), after);
    }
}

#[test]
fn sand_goes_down_else_diagonally_else_sideways() {
    check(". ~ . / . . . / . . .", ". . . / . ~ . / . . .");
    check(". ~ . / # # .", ". . . / # # ~");
    check("# ~ . / # # #", "# . ~ / # # #");
    check("# Sand . / # # #", "# Sand:1600 . / # # #");
    check(". . / Steam #", "Steam:1 . / . #");
}

#[test]
fn sand_never_passes_between_two_diagonal_walls() {
    check("~ # / # .", "~ # / # .");
}

#[test]
fn a_denser_unit_sinks_through_a_lighter_but_not_through_an_equal() {
    check("~ / Oil", "CrudeOil:870 / ~");
    check("Oil / ~", "CrudeOil:870 / ~");
    check("Sand / ~ / ~", "~ / Sand:1600 / ~");
    check("Ethanol / ~", "Ethanol:1000 / ~");
    check("~ / Ethanol", "~ / Ethanol:1000");
}

#[test]
fn sand_favours_no_side() {
    // A lone draw, and two units that want the same tile. Four sigma of 1,000 tosses is 64.
    for (rows, left_won) in [(". ~ . / . # .", "~ # ."), ("~ . Ethanol / # . #", "# ~ #")] {
        let won = |seed: &u32| {
            tokens(&run(open::<Sand>(&with(map(rows), "seed", *seed)), 1)).ends_with(left_won)
        };
        let wins = (0..1000).filter(won).count();
        assert!(wins.abs_diff(500) < 64, "{rows}: {wins}");
    }
}

#[test]
fn sand_says_which_tests_a_unit_passed() {
    let reasons =
        open::<Sand>(&map("# ~ . / # # #")).explain(Spot::new(1, 1), Precision::Game).reasons;
    let steps: Vec<_> = reasons.iter().map(|reason| reason.what.as_str()).collect();
    assert_eq!(
        steps,
        ["Cannot fall", "Cannot slide diagonally", "Can step sideways", "Moves right"]
    );
}

#[test]
fn reactions_go_through_the_ledger_and_come_up_at_their_odds() {
    let quench = with(
        map(&format!("{} / {}", "~ # ".repeat(1000), "Lava # ".repeat(1000))),
        "reactions",
        "water + lava -> steam + stone, 30%",
    );
    let world = run(open::<Sand>(&quench), 1);
    let pairs = tokens(&world).matches("Stone").count() as f64;
    assert!((pairs - 300.0).abs() < 60.0, "{pairs}");
    assert_near(world.ledger().removed, pairs * (1000.0 + 1840.0), 1e-12);
    assert_near(world.ledger().added, pairs, 1e-12);
}

#[test]
fn the_usual_reactions_burn_melt_and_condense_in_both_methods() {
    fn check<M: Method>() {
        let after = |rows: &str| tokens(&run(open::<M>(&map(rows)), 3000));
        assert!(after("Steam").starts_with('~') || after("Steam").contains("Water:999"));
        assert!(after("~ ~ ~ / Lava Lava Lava").contains("Stone"));
        let burnt = run(open::<M>(&map("Ice Ice Ice / Fire Fire Fire / Oil Oil Oil")), 3000);
        let oil = kg_in(&burnt, "Crude Oil", burnt.area());
        assert!(
            oil < 870.0 && tokens(&burnt).replace('~', "Water").contains("Water"),
            "{}",
            tokens(&burnt)
        );
    }
    check::<Sand>();
    check::<Pressure>();
}

#[test]
fn pressure_gives_four_tenths_of_its_excess_across_each_face() {
    let masses = |rows: &str| {
        let world = run(open::<Pressure>(&map(rows)), 1);
        world.area().spots().map(|spot| f64::from(world.mass(spot))).collect::<Vec<_>>()
    };
    let partly_covered = 0.4 * ((1000.0 + 0.1 * 1500.0) / 1.1 - 700.0);
    for (rows, expected) in [
        ("1000 .", vec![800.0, 200.0]),
        ("500 / 200", vec![300.0, 400.0]),
        ("800 / 700", vec![800.0 - partly_covered, 700.0 + partly_covered]),
        (". / 3000", vec![580.0, 2420.0]),
        (". / 1000", vec![0.0, 1000.0]),
        ("1mg .", vec![0.8e-6, 0.2e-6]),
    ] {
        for (found, expected) in masses(rows).into_iter().zip(expected) {
            assert_near(found, expected, 1e-6);
        }
    }
    let world = open::<Pressure>(&map(". / 3000"));
    let spot = [Spot::new(0, 0)];
    assert_eq!(
        ["WantedUp", "ExcessUp", "GiftUp"].map(|label| row(&world, label, &spot)[0]),
        [1550.0, 1450.0, 580.0]
    );
}

#[test]
fn pressure_mixes_liquids_to_equal_shares() {
    let world = run(open::<Pressure>(&map("Water:500 Ethanol:500")), 1000);
    for (_, kg) in world.totals(Area::new(0, 0, 1, 1)) {
        assert_near(kg, 250.0, 1e-4);
    }
    let unmixed = run(open::<Pressure>(&with(map("Water:500 Ethanol:500"), "diffusion", 0)), 10);
    assert_eq!(tokens(&unmixed), "Water:500 Ethanol:500");
}

#[test]
fn flip_falls_freely_and_takes_the_divergence_out() {
    let falling = run(
        open::<Flip>(&map(&format!(". . . . / . ~ ~ . / . ~ ~ .{}", " / . . . .".repeat(9)))),
        60,
    );
    for (_, velocity) in falling.state().particles() {
        assert_near(velocity[1].into(), -G, 0.001);
    }

    let column = run(scene::<Flip>("dam-break"), 30);
    let spots: Vec<_> = Area::new(0, 0, 20, 15).spots().collect();
    let worst = |label| {
        row(&column, label, &spots).into_iter().fold(0.0, |worst: f64, it| worst.max(it.abs()))
    };
    assert!(worst("DivergenceAfter") < 0.05 * worst("DivergenceBefore"));
}

#[test]
fn in_flip_the_lighter_liquid_ends_on_top() {
    let rows = format!(
        "{}{}{}",
        ". ".repeat(16) + "/",
        ("~ ".repeat(16) + "/").repeat(6),
        ("Petroleum ".repeat(16) + "/").repeat(6)
    );
    let pool = run(open::<Flip>(&with(map(&rows), "tile", 0.1)), 3000);
    let low = kg_in(&pool, "Water", Area::new(0, 0, 16, 6));
    assert!(low > 0.7 * 96_000.0, "{low}");
}

#[test]
fn in_flip_a_sheet_of_water_does_not_hang_from_the_ceiling() {
    let rows = format!("{}{}", "~ ".repeat(12), format!("/ {}", ". ".repeat(12)).repeat(15));
    assert_eq!(tiles_in(&run(open::<Flip>(&with(map(&rows), "tile", 0.1)), 30), 0, 12, 12, 4), 0.0);
}

#[test]
fn a_splash_pushes_along_its_stroke_and_moves_no_mass() {
    let splash = Edit::Paint {
        shape: Shape::Stroke { points: vec![Spot::new(15, 5), Spot::new(15, 9)], size: 1 },
        with: SPLASH.into(),
    };
    let mut pool = scene::<Flip>("still-pool");
    assert!(pool.apply(&splash).unwrap_err().to_string().contains("step or play first"));
    pool.step();
    pool.apply(&splash).unwrap();
    let pool = run(pool, 15);
    assert!(tiles_in(&pool, 12, 12, 7, 4) > 1.0);
    assert_eq!(
        [pool.ledger().added, pool.ledger().removed, pool.ledger().now],
        [0.0, 0.0, 300_000.0]
    );
}
