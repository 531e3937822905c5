//! What the shell reads from tiles and sets in them.

use crate::fixture::*;
use sloshbox_kit::tiles::Filling;
use sloshbox_kit::{Edit, Precision, Quantity, Spot, Subject, Tiles, World};

const FIRST: Spot = Spot::new(0, 0);

fn tiles(world: &dyn World) -> &dyn Tiles {
    world.quantities().tiles().unwrap()
}

#[test]
fn a_token_gives_its_mass_and_then_its_buildings_number() {
    let world = world("Water", ".");
    let numbers = |token| -> Vec<_> {
        let described = tiles(&*world).numbers_in(token).into_iter().map(|number| {
            let setting = number.setting;
            let name = number.substance.unwrap_or(&setting.quantity.label);
            let lasts = if setting.lasts { ", lasting" } else { "" };
            let whole = if setting.is_whole { ", whole" } else { "" };
            let Quantity { id, unit, .. } = &setting.quantity;
            format!("{id}: {name} {} {unit}{lasts}{whole}", setting.value)
        });
        described.collect()
    };
    assert_eq!(
        numbers("CrudeOil:5+vent:Oxygen:0.5"),
        ["mass: Crude Oil 5 kg", "vent: Rate of the vent 0.5 kg/s, lasting"]
    );
    assert_eq!(numbers("drip:3"), ["drip: Rate of the drip 3 kg/s, lasting"]);
    assert_eq!(numbers("bottle:200"), ["bottle: Load of the bottle 200 kg"]);
    assert_eq!(numbers("door:7t/10/4"), ["door: Open time of the door 4 s, lasting, whole"]);
    assert_eq!(numbers("0+mesh"), ["mass: Water 0 kg"]);
    for token in [".", "#", "Granite+natural", "mesh", "pump:A", "door:open", "nonsense"] {
        assert!(numbers(token).is_empty(), "{token}");
    }
}

#[test]
fn setting_one_number_keeps_the_rest_of_the_tile() {
    for (token, id, value, expected) in [
        ("100+mesh", "mass", 0.0, "mesh"),
        ("100+vent:5", "mass", 0.0, "vent:Water:5"),
        ("o2:1", "mass", 0.0, "."),
        ("o2:1+vent:5", "mass", 2.0, "Oxygen:2+vent:Water:5"),
        ("o2:1+vent:5", "vent", 0.0, "Oxygen:1+vent:Water:0"),
        ("bottle:crude:5", "bottle", 9.5, "bottle:CrudeOil:9.5"),
        ("door:7t/10/4", "door", 6.0, "door:7t/10/6"),
        ("door:10/4", "door", 0.0, "door:closed"),
    ] {
        let mut world = world("Water", token);
        world.apply(&world.quantities().set(Subject::tile(FIRST), id, value).unwrap()).unwrap();
        assert_eq!(world.token(FIRST), expected);
    }
}

#[test]
fn a_number_that_no_token_may_have_is_refused() {
    let world = world("Water", ".");
    for (token, n, value, cause) in [
        ("vent:5", 0, 11.0, "more than such a vent's 10 kg/s"),
        ("door:5/5", 0, 2.5, "not a whole number"),
        ("5", 0, -1.0, "negative"),
        ("5", 1, 1.0, "no such number"),
    ] {
        let message = tiles(&*world).with_number(token, n, value).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_dry_door_is_a_door_and_other_tiles_go_by_what_they_hold() {
    use Filling::{Door, Liquid, Open, Solid};
    let world = world("Water", "door door:open 5+door:open 5+mesh mesh o2:1+airflow # Granite .");
    let found: Vec<_> = world.area().spots().map(|spot| tiles(&*world).filling(spot)).collect();
    assert_eq!(found, [Door, Door, Liquid, Liquid, Open, Open, Solid, Solid, Open]);
}

/// What the picked brush paints on an empty tile, and whether it is said to be a building.
fn repainted(token: &str) -> Option<(String, bool)> {
    let picked = tiles(&*world("Water", token)).picked(FIRST)?;
    let mut empty = world("Magma", ".");
    let brush = empty.controls().brushes.into_iter().find(|it| it.id == picked.brush).unwrap();
    assert_eq!(brush.fields.len(), picked.fields.len(), "{token}");
    let mut with = brush.token.to_owned();
    for (key, value) in picked.fields {
        with = with.replace(&format!("{{{key}}}"), &value);
    }
    empty.apply(&Edit::tile(FIRST, &with)).unwrap();
    Some((empty.token(FIRST), picked.is_building))
}

#[test]
fn the_picked_brush_paints_the_building_or_else_the_matter() {
    for matter in [".", "#", "Granite", "Water:5.5", "Oxygen:0.25"] {
        assert_eq!(repainted(matter), Some((matter.into(), false)));
    }
    let buildings = "mesh airflow drop space drip:Water:3 vent:Naphtha:2 vent:Oxygen:0.5 \
                     bottle:Water:9 pump minipump:B gaspump:A outlet:C door:open door:closed door:3/4";
    for building in buildings.split(' ') {
        assert_eq!(repainted(&format!("o2:1+{building}")), Some((building.into(), true)));
    }
    assert_eq!(repainted("Granite+natural"), Some(("Granite+natural".into(), false)));
    assert_eq!(repainted("outlet:Z"), None);
}

#[test]
fn a_typed_mass_keeps_the_tiles_element() {
    for (text, expected) in [("2", "Oxygen:2"), (",5", "Oxygen:0.5"), (".", "."), ("#", "#")] {
        let mut world = world("Water", "o2:1");
        world.apply(&world.quantities().typed(Subject::tile(FIRST), text).unwrap()).unwrap();
        assert_eq!(world.token(FIRST), expected);
    }
}

#[test]
fn mass_is_observed_in_the_tile_where_it_enters_or_leaves() {
    let observed = |map| {
        let mut told = Vec::new();
        world("Water", map).step_observed(&mut |spot, name, kg| told.push((spot.x, name, kg)));
        told
    };
    assert_eq!(observed(". # vent:5"), [(2, "Water", 5.0)]);
    assert_eq!(observed("# 16 drop"), [(2, "Water", -4.0)]);
    // Visco-Gel does not flow, so the pump takes its 10 kg from the tiles on both sides.
    let gel = "Visco-Gel Fluid";
    assert_eq!(observed("visco:4 pump visco:9"), [(0, gel, -4.0), (2, gel, -6.0)]);
    // What a pump sends to its outlet stays in the scene.
    assert_eq!(observed("50+pump:A # outlet:A"), []);
}

#[test]
fn a_subject_that_the_map_lacks_gives_nothing() {
    let world = world("Water", ". 16 .");
    for subject in [Subject::tile(Spot::new(900, -7)), Subject::Node(0), Subject::Scene] {
        assert!(world.explanation(subject, Precision::Game).before.is_empty());
        for form in ["nine", "short", "phases"] {
            assert!(world.working(form, &[subject], Precision::Game).unwrap().columns.is_empty());
        }
    }
}
