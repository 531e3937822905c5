//! Figures cut from the game's own saves. `docs/saves.md` says whose they are.

use crate::fixture::*;
use serde_json::json;
use sloshbox_kit::{Spot, World};

fn with_vanishing(map: &str) -> Box<dyn World> {
    read(json!({"vanish": true, "map": map})).unwrap()
}

#[test]
fn an_overfull_pocket_of_oil_matches_the_game_to_the_bit_after_3000_ticks() {
    let pocket =
        with_vanishing("# crude:3163.1448\n# crude:3193.512\ncrude:3219.878 crude:3223.4722");
    assert_eq!(masses(&*after(3000, pocket)), [0.0, 3806.5742, 0.0, 3043.418, 2942.425, 3007.5908]);
}

#[test]
fn space_takes_20_kg_of_liquid_or_20_g_of_gas_a_tick() {
    let pool = with_vanishing("Chlorine:613.3926+space Chlorine:613.3595+space");
    assert_masses(&*after(19, pool), "233.3926 233.3595");
    check("Water", "o2:1+space # 30+space", 1, "0.98000 0 10");
    let gone = after(50, world("Water", "o2:0.99+space # 30+space"));
    assert_eq!(masses(&*gone), [0.0; 3]);
    assert!((gone.ledger().removed - 30.99).abs() < 1e-4);
}

#[test]
fn water_hangs_under_the_fog_and_falls_once_seen() {
    let map = "505.1365 505.1047+unseen po2:2.089239 po2:2.08924\n# co2:5.5056 # #";
    assert_eq!(masses(&*after(3000, with_vanishing(map)))[..2], [505.1365, 505.1047]);
    let seen = after(3, with_vanishing(&map.replace("+unseen", "")));
    assert!(seen.token(Spot::new(1, 0)).starts_with("Water"));
}

#[test]
fn a_gift_over_an_unseen_edge_stays_in_the_grid() {
    for (edge, kg) in [("unseen", 25.0), (".", 0.0)] {
        assert_eq!(
            after(1, world("Water", &format!("100 {edge}\n# .\n# ."))).mass(Spot::new(1, 2)),
            kg
        );
    }
}

fn damaged(map: &str) -> Box<dyn World> {
    read(json!({"liquid": "CrudeOil", "damage": true, "map": map})).unwrap()
}

/// In the saves, such a wall lost 234/1200 of its health in 234 ticks, and let 12 kg through.
#[test]
fn a_wall_leaks_1_kg_in_20_ticks_and_breaks_after_1200() {
    let world = after(240, damaged("3300 IgneousRock+natural ."));
    assert_eq!(masses(&*world), [3288.0, 0.0, 12.0]);
    let world = after(239, damaged("3300 IgneousRock+natural airflow"));
    let world = after(960, world);
    assert_eq!(world.token(Spot::new(1, 0)), "IgneousRock+natural");
    let world = after(1, world);
    assert_eq!(world.token(Spot::new(1, 0)), ".");
    assert_eq!(world.ledger().aside[0].entries[0].amount, -1840.0);
}

#[test]
fn the_same_liquid_behind_a_wall_does_not_push_back_but_another_does() {
    let wall = |map| after(600, damaged(map)).token(Spot::new(1, 0));
    assert_eq!(wall("3300 IgneousRock+natural 3300"), ".");
    assert_eq!(wall("3300 IgneousRock+natural Water:3500"), "IgneousRock+natural");
}

#[test]
fn a_tile_whose_wall_gives_does_not_push_up() {
    let column = |floor: &str| {
        after(1, world("CrudeOil", &format!("2000\n3000\n{floor}\n."))).mass(Spot::new(0, 3))
    };
    // It flows up by its viscosity. Pushing up leaves 1/2.01 of all 5000 kg above.
    assert_eq!([column("Granite+natural"), column("#")], [2050.0, 5000.0 / 2.01]);
}
