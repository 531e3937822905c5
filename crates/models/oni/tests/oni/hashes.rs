//! States that differ in anything that affects later ticks differ in hash.

use crate::fixture::*;
use serde_json::json;
use sloshbox_kit::{Edit, Spot, World};

#[track_caller]
fn assert_all_differ(worlds: &[Box<dyn World>]) {
    for (n, world) in worlds.iter().enumerate() {
        let twin = worlds[..n].iter().position(|earlier| earlier.hash() == world.hash());
        assert_eq!(twin, None, "state {n}");
    }
}

#[test]
fn every_building_and_each_of_its_numbers_counts() {
    let tokens = ". pump pump:A pump:B minipump gaspump outlet:A outlet:B vent:5 vent:6 vent:crude:5 \
                  drip:5 bottle:5 mesh airflow drop space Granite Granite+natural door door:open \
                  door:1/2 door:2/2 door:1/3 door:1t/1/2 5+door 5+door:open";
    let mut worlds: Vec<_> =
        tokens.split(' ').map(|token| world("Water", &format!("{token} ."))).collect();
    worlds.push(world("Water", ". pump"));
    assert_all_differ(&worlds);
}

#[test]
fn the_tick_the_shape_and_each_setting_count() {
    let with = |key: &str, value| {
        let mut file = json!({"map": ". .", "liquid": "Water", "vanish": false});
        file[key] = value;
        read(file).unwrap()
    };
    assert_all_differ(&[
        with("seed", json!(0)),
        after(1, with("seed", json!(0))),
        with("seed", json!(1)),
        with("map", json!(".\n.")),
        with("liquid", json!("Magma")),
        with("vanish", json!(true)),
        with("damage", json!(true)),
        with("custom", json!({"Viscosity": 3})),
    ]);
}

#[test]
fn a_droplets_element_counts() {
    // Either liquid gives 4 kg over the edge. Erasing the rest leaves only that droplet.
    let with_droplet = |liquid: &str| {
        let mut world = after(1, world("Water", &format!("{liquid}:16 .\n# .\n# .\n# .")));
        world.apply(&Edit::tile(Spot::new(0, 3), ".")).unwrap();
        assert_eq!(world.ledger().now, 4.0);
        assert!(masses(&*world).iter().all(|&kg| kg == 0.0));
        world
    };
    assert_all_differ(&["Water", "Brine"].map(with_droplet));
}

#[test]
fn a_walls_damage_counts() {
    let after_holding = |kg: u32| {
        let file = json!({"damage": true, "map": format!("{kg} SedimentaryRock .")});
        let mut world = after(3, read(file).unwrap());
        for x in [0, 2] {
            world.apply(&Edit::tile(Spot::new(x, 0), ".")).unwrap();
        }
        world
    };
    assert_all_differ(&[1, 5000].map(after_holding));
    assert_eq!(after_holding(1).hash(), after_holding(2).hash());
}
