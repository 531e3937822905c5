//! The pressure grid's rule and its settings.

use crate::fixture::*;
use sloshbox_kit::{Area, Spot, World};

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
fn pressure_takes_thousands_of_ticks_and_longer_when_stiffer() {
    let ticks = |compression: f64| {
        let mut tube =
            open::<Pressure>(&with(scene_file("tall-u-tube"), "compression", compression));
        while surface(&tube, 0) - surface(&tube, 11) >= 1.0 {
            tube.step();
        }
        tube.tick()
    };
    assert!((900..3600).contains(&ticks(0.1)), "{}", ticks(0.1));
    assert!(ticks(0.02) > 2 * ticks(0.1));
}

#[test]
fn a_naive_velocity_makes_popcorn() {
    let thrown = |velocity: bool| {
        let pool = run(open::<Pressure>(&with(scene_file("popcorn"), "velocity", velocity)), 3600);
        tiles_in(&pool, 0, 11, 36, 13)
    };
    assert!(thrown(false) < 1e-9 && thrown(true) > 5.0, "{} and {}", thrown(false), thrown(true));
}
