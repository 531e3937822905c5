//! The table of reactions, which the three methods share.

use crate::fixture::*;
use sloshbox_grid::Method;
use sloshbox_kit::World;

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
fn in_flip_lava_and_water_make_stone_and_steam_only_if_liquids_react() {
    let file = with(map(". . / ~ ~ / Lava Lava"), "reactions", "Water + Lava -> Steam + Stone");
    let apart = run(open::<Flip>(&file), 5);
    assert_eq!(apart.ledger().now, 2.0 * (1000.0 + 1840.0));
    let met = run(open::<Flip>(&with(file, "reacts", true)), 5);
    assert_eq!(tokens(&met), ". . / . . / Stone Stone");
    assert_near(booked(&met, "Used by reactions"), -2.0 * 2.84, 1e-9);
    assert_near(booked(&met, "Escaped as gas"), -0.002, 1e-9);
}
