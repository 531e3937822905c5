use crate::fixture::*;
use serde_json::{Value, json};
use sloshbox_grid::Method;
use sloshbox_kit::{Edit, Export, Spot, World};

#[track_caller]
fn refused<M: Method>(file: &Value, parts: &[&str]) {
    let message = try_open::<M>(file).err().expect("it should be refused").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn an_unstable_parameter_is_refused_with_its_range() {
    refused::<Pressure>(&with(map("~"), "share", 0.6), &["Share given", "0.6", "0.01 to 0.45"]);
    refused::<Pressure>(&with(map("~"), "diffusion", 0.3), &["Diffusion", "0 to 0.2"]);
    refused::<Pressure>(&with(map("~"), "compression", 0), &["0.005 to 0.5"]);
    refused::<Flip>(&with(map("~"), "cfl", 9), &["0.5 to 4"]);
    refused::<Flip>(&with(map("~"), "tile", "1 mm"), &["Tile size", "0.01 to 2 m"]);
    refused::<Flip>(&with(map("~"), "gravity", "1e99"), &["Gravity", "0 to 30"]);
    refused::<Flip>(&with(map("~"), "gravity", "NaN"), &["Gravity", "not a number"]);
    refused::<Flip>(&map("inlet:right:900 ."), &["map row 1, tile x = 0", "0 to 50 m/s"]);
    refused::<Flip>(&json!({"map": vec![". ".repeat(600); 600]}), &["600 x 600", "limit"]);
}

#[test]
fn a_bad_reaction_is_named() {
    for (line, part) in [
        ("Water + Lavva -> Steam + Stone", "unknown material \"Lavva\"; the nearest is Magma"),
        ("Fier + Oil -> Fire + Fire", "the nearest is Fire"),
        ("Water + Oxygen -> Ice", "the only gases are Steam and Fire"),
        ("Water Lava Steam", "no arrow"),
        ("Water -> Ice + Ice", "cannot turn into two"),
        ("Water -> Ice, 150%", "0 to 100%"),
        ("Water -> Ice, 50", "0 to 100%"),
        ("Wall -> Ice", "do not react"),
        ("Water + -> Ice", "missing"),
    ] {
        refused::<Sand>(
            &with(map("~"), "reactions", json!(["Steam -> Water", line])),
            &["reaction 2", part],
        );
    }
}

#[test]
fn input_as_people_type_it_reads_like_clean_input() {
    let read = |key: &str, text: &str| open::<Pressure>(&with(map("~"), key, text)).pack();
    for typed in [
        "water+LAVA→steam+stone 12,5 %",
        "Water + Magma => Steam + Stone (0.125)\r\n\r\n",
        " h2o + lava = steam + stone: 12.5%;",
    ] {
        assert_eq!(
            read("reactions", typed),
            read("reactions", "Water + Magma -> Steam + Stone, 12.5%")
        );
    }
    for typed in ["0,25", "25 cm", "0.25M", " 250mm "] {
        assert_eq!(read("Tile", typed), read("tile", "0.25"));
    }
    for typed in [
        "INLET:Right:water:1,5 bar .",
        "inlet:right:150 kPa .",
        "inlet:150000Pa:right .",
        "inlet:right:1.5barkPa .",
    ] {
        assert_eq!(read("map", typed), read("map", "inlet:right:150kPa ."));
    }
    assert_eq!(read("map", "inlet:up:2 m/s 1e+3"), read("map", "inlet:up:2 ~"));
}

#[test]
fn an_inlet_into_a_sealed_full_vessel_stalls() {
    fn poured<M: Method>(inlet: &str) -> [f64; 2] {
        let vessel = run(
            open::<M>(&with(map(&format!("# ~ ~ ~ / {inlet} ~ ~ ~ / # ~ ~ ~")), "tile", 0.1)),
            3000,
        );
        let so_far = booked(&vessel, "From inlets");
        [so_far, booked(&run(vessel, 4000), "From inlets") - so_far]
    }
    for inlet in ["inlet:right:5", "inlet:right:9.81kPa"] {
        assert_eq!(poured::<Sand>(inlet), [0.0; 2]);
        assert_eq!(poured::<Flip>(inlet), [0.0; 2]);
        assert!(poured::<Pressure>(inlet)[1] < 0.1);
    }
    // A metre of head is ten tiles, which add a tenth each to all nine tiles.
    assert_near(poured::<Pressure>("inlet:right:9.81kPa")[0], 9.0, 0.001);

    let filling = run(
        open::<Flip>(&with(
            map("# . . . . / inlet:right:5 . . . . / # . . . . / # . . . ."),
            "tile",
            0.1,
        )),
        600,
    );
    assert_near(booked(&filling, "From inlets"), 16.0, 0.15);
    assert!(filling.cautions()[0].contains("inlet at 0, 2 has stalled"));
}

#[test]
fn a_map_with_no_air_stays_at_rest() {
    let full = with(map(&["~ ~ ~ ~ ~ ~"; 8].join("/")), "tile", 0.1);
    assert_eq!(run(open::<Sand>(&full), 2).still_since(), Some(0));
    assert_near(tiles_in(&run(open::<Pressure>(&full), 600), 0, 0, 6, 8), 48.0, 1e-5);
    let tank = run(open::<Flip>(&full), 600);
    assert!(tank.state().particles().all(|(_, [u, v])| u.hypot(v) < 0.05));
    let pressures = row(&tank, "Pressure", &[Spot::new(3, 0), Spot::new(3, 7)]);
    assert_near(pressures[0] - pressures[1], G * 0.7, 0.02);
}

#[test]
fn each_method_says_what_it_rounded_or_left_out() {
    let file = map("300 700 2500 Oxygen:1.8 door Steam Sand vent:10");
    let says = |cautions: Vec<String>, parts: &[&str]| {
        let shared = [
            "1 tile of gas left out",
            "door or airflow tile made a wall",
            "vent made a solid inlet",
        ];
        assert!(parts.iter().chain(&shared).all(|part| cautions[0].contains(part)), "{cautions:?}");
    };
    says(
        open::<Sand>(&file).cautions(),
        &["1 tile under half full left empty", "2 tiles rounded to one whole unit"],
    );
    says(open::<Pressure>(&file).cautions(), &["1 tile of sand made stone"]);
    says(
        open::<Flip>(&file).cautions(),
        &["1 tile cut down to a full tile", "of steam or fire left out"],
    );
    assert_eq!(open::<Flip>(&map("16 30g ~")).mass(Spot::new(1, 0)), 0.03);
    assert!(open::<Flip>(&map("16 30g ~")).cautions().is_empty());
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut world = run(open::<Pressure>(&json!({"map": vec!["~ ".repeat(100); 50]})), 3);
    let before = (world.hash(), world.ledger());
    let all = sloshbox_kit::Shape::Rectangle(world.area());
    for with in ["drain", "Stone+Water", "Wter"] {
        assert!(world.apply(&Edit::Paint { shape: all.clone(), with: with.into() }).is_err());
        assert_eq!((world.hash(), world.ledger()), before);
    }
}
