//! What questions and the page read and set of tiles.

use crate::fixture::*;
use sloshbox_grid::Method;
use sloshbox_kit::tiles::Filling;
use sloshbox_kit::{Area, Precision, Spot, Subject, Tiles, World};

fn read(world: &dyn World, x: i32, y: i32, id: &str) -> Option<f64> {
    world.quantities().read(Subject::tile(Spot::new(x, y)), id)
}

#[test]
fn each_number_of_a_token_is_listed_and_can_be_changed() {
    let worlds = [open::<Sand>(&map(".")).snapshot(), compare(map("."))];
    // Each row has a token, its numbers, and the token with the last of those set to 7.
    #[rustfmt::skip]
    let rows = [
        ("~", "mass of Water: Mass 1000 kg", "Water:7"),
        ("Oil:30g", "mass of Crude Oil: Mass 0.03 kg", "CrudeOil:7"),
        ("4+Oil:5+2", "mass of Crude Oil: Mass 5 kg; mass of Water: Mass 6 kg", "CrudeOil:5+Water:7"),
        ("inlet:Oil:up:3", "inlet: Speed of the inlet 3 m/s", "inlet:CrudeOil:up:7"),
        ("inlet:1.5bar:left", "inlet: Pressure of the inlet 150 kPa", "inlet:Water:left:7kPa"),
        ("vent", "vent: Rate of the vent 1 kg/s", "vent:7"),
        ("vent:Oxygen:500g/s", "vent: Rate of the vent 0.5 kg/s", "vent:Oxygen:7"),
        ("drip:Brine", "drip: Rate of the drip 10 kg/s", "drip:Brine:7"),
        ("bottle:Oxygen:25", "bottle: Load of the bottle 25 kg", "bottle:Oxygen:7"),
        ("door:10/5", "door: Open time of the door 5 s", "door:10/7"),
        ("Oxygen:1.8", "mass of Oxygen: Mass 1.8 kg", "Oxygen:7"),
        ("5+mesh", "mass of Water: Mass 5 kg", "7+mesh"),
        ("1e+1+vent:2", "mass of Water: Mass 10 kg; vent: Rate of the vent 2 kg/s", "1e+1+vent:7"),
    ];
    for world in &worlds {
        let tiles = world.quantities().tiles().unwrap();
        for (token, expected, changed) in rows {
            let mut listed = Vec::new();
            for number in tiles.numbers_in(token) {
                let quantity = &number.setting.quantity;
                let of = number.substance.map_or(String::new(), |name| format!(" of {name}"));
                let value = number.setting.value;
                listed.push(format!(
                    "{}{of}: {} {value} {}",
                    quantity.id, quantity.label, quantity.unit
                ));
                assert_eq!(number.setting.lasts, !["mass", "bottle"].contains(&&*quantity.id));
                assert_eq!(number.setting.is_whole, quantity.id == "door");
            }
            assert_eq!(listed.join("; "), expected);
            assert_eq!(tiles.with_number(token, listed.len() - 1, 7.0).unwrap(), changed);
        }
        for token in [".", "#", "Granite:500", "drain", "door:open", "pump:A", "splash"] {
            assert_eq!(tiles.numbers_in(token), [], "{token}");
            assert!(tiles.with_number(token, 0, 7.0).is_err());
        }
        assert_eq!(tiles.with_number("Water:5", 0, 0.0).unwrap(), ".");
        assert_eq!(tiles.with_number("CrudeOil:5+Water:5", 0, 0.0).unwrap(), "Water:5");
        let too_fast = tiles.with_number("inlet:up:3", 0, 51.0).unwrap_err();
        assert!(too_fast.to_string().contains("0 to 50 m/s"));
    }
}

#[test]
fn a_tile_is_liquid_from_a_hundredth_full() {
    use Filling::{Liquid, Open, Solid};
    let world = open::<Pressure>(&map("9 11 Steam drain # Ice inlet:up:1"));
    let found: Vec<_> = world.area().spots().map(|spot| world.filling(spot)).collect();
    assert_eq!(found, [Open, Liquid, Open, Open, Solid, Solid, Solid]);
    assert_eq!(open::<Sand>(&map("Sand")).filling(Spot::new(0, 0)), Solid);
}

#[test]
fn picking_a_tile_gives_the_brush_that_paints_it() {
    fn picked<M: Method>(token: &str) -> Option<String> {
        let picked = open::<M>(&map(token)).picked(Spot::new(0, 0))?;
        Some(
            picked
                .fields
                .iter()
                .fold(picked.brush.into(), |all, (key, value)| format!("{all} {key}={value}")),
        )
    }
    for (found, expected) in [
        (picked::<Sand>("Brine"), "paint liquid=Brine"),
        (picked::<Sand>("Sand"), "Sand"),
        (picked::<Sand>("."), "erase"),
        (picked::<Sand>("#"), "wall"),
        (picked::<Pressure>("30+Oil:200"), "amount liquid=CrudeOil mass=200"),
        (picked::<Flip>("drain"), "drain"),
        (picked::<Flip>("inlet:left:3"), "inlet liquid=Water side=left speed=3"),
        (picked::<Flip>("inlet:up:20kPa"), "main liquid=Water side=up push=20"),
    ] {
        assert_eq!(found.as_deref(), Some(expected));
    }
    for token in ["inlet:up:20kPa", "Granite", "door", "vent:5"] {
        assert_eq!(picked::<Sand>(token), None, "{token}");
    }
}

#[test]
fn the_pressure_grid_reads_the_pressure_of_a_depth_or_of_a_main() {
    // With a tenth more for each tile of depth, 1300 litres lie 3 tiles of 0.5 m deep.
    let world = open::<Pressure>(&with(map("1300 Oil:1131 400 . #"), "tile", 0.5));
    assert_near(read(&world, 0, 0, "pressure").unwrap(), G * 1.5, 1e-5);
    assert_near(read(&world, 1, 0, "pressure").unwrap(), 0.87 * G * 1.5, 1e-5);
    assert_eq!([2, 3, 4].map(|x| read(&world, x, 0, "pressure")), [Some(0.0), None, None]);

    let sealed = run(open::<Pressure>(&map("inlet:right:50kPa ~")), 2);
    assert_near(read(&sealed, 1, 0, "pressure").unwrap(), 50.0, 1e-5);
}

#[test]
fn flip_reads_the_pressure_of_a_depth_and_the_speed_of_a_fall() {
    let pool = scene::<Flip>("deep-pool");
    assert_eq!(read(&pool, 5, 0, "pressure"), None);
    let pool = run(pool, 600);
    assert_near(read(&pool, 5, 0, "pressure").unwrap(), G * 0.1 * 19.5, 0.02);
    let top = pool.area().height - 1;
    assert_eq!(["pressure", "speed"].map(|id| read(&pool, 5, top, id)), [None; 2]);

    let rows = format!(". . . . / . ~ ~ . / . ~ ~ .{}", " / . . . .".repeat(9));
    let falling = run(open::<Flip>(&with(map(&rows), "tile", 0.5)), 30);
    let mean = falling.quantities().read(Subject::Tiles(falling.area()), "speed");
    assert_near(mean.unwrap(), G * 0.5, 0.001);
}

#[test]
fn a_subject_that_the_map_lacks_has_nothing() {
    let file = map("~ .");
    for world in [
        open::<Sand>(&file).snapshot(),
        open::<Pressure>(&file).snapshot(),
        open::<Flip>(&file).snapshot(),
        compare(file),
    ] {
        let off_map = Subject::Tiles(Area::new(-9, 70, 1, 1));
        for subject in [off_map, Subject::Scene, Subject::Node(3)] {
            assert_eq!(world.quantities().read(subject, "mass"), None);
            assert_eq!(world.explanation(subject, Precision::Game).before, "");
            assert!(world.working("", &[subject], Precision::Game).unwrap().columns.is_empty());
        }
    }
}
