//! Random worlds with heat, edited as they run.

use crate::fixture::*;
use proptest::prelude::*;
use serde_json::json;
use sloshbox_kit::{Area, Edit, Precision, Value};

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    ".", "#", "~@20", "~@20.5", "~@95", "500@-2", "1010@101", "20g@60", "2500@40", "crude:870@390",
    "crude:3000@90", "Magma:1000@1420", "Magma:1840@1900", "Custom:700@500", "pwater:1000@118",
    "o2:1.8@20", "o2:1.8@20.3", "o2:3@600", "o2:0.5g@-170", "co2:2@-45", "h2:1@-200", "Steam:5@110",
    "Steam:40@2500", "Granite@20", "Granite@21.5", "Katairite+natural@900", "Ice+natural@-30",
    "Ice:6+natural@-5", "Ice@4000", "Ceramic+insulated@300", "Copper@1080", "Snow@-1", "Sand:1500@250K",
    "OxyRock:3@90", "Dirt+natural@320", "SaltWater:900@-9", "SourGas:10@-163", "Granite@0.5K",
    "Steel:100@2420+door", "airflow", "mesh", "space", "drop", "drain", "unseen", "@0K", "@90",
    "@-40", "@10000K",
];
#[rustfmt::skip]
const SINGLES: &[&str] = &[
    "vent:10@90", "vent:Water:5@150", "vent:Steam:1@400", "vent:o2:1", "drip:Magma:3", "bottle@-20",
    "pump", "pump:A", "gaspump:A", "outlet:A", "door", "door:1/2", "plate:Diamond@400", "plate:Ice@-10",
    "plate:Granite", "debris:Ice:50@-3", "debris:Iron:400@900", "debris:Dirt:20@325",
];

fn edit(width: i32, height: i32) -> impl Strategy<Value = Edit> {
    let token = |tokens| prop::sample::select(tokens);
    let patch = prop_oneof![
        3 => (token(TOKENS), 1..40, 1..7),
        3 => (token(TOKENS), 1..3, 1..3),
        2 => (token(SINGLES), 1..3, 1..2),
    ];
    painting(width, height, patch)
}

/// A scenario's fields, and edits with their ticks. With few edits, much of the map falls asleep.
fn story() -> impl Strategy<Value = (serde_json::Value, Vec<(u32, Edit)>)> {
    (1..56, 1..18).prop_flat_map(|(width, height): (i32, i32)| {
        let tick = prop_oneof![6 => Just(0), 1 => 0..120_u32];
        let edits = prop::collection::vec((tick, edit(width, height)), 1..18);
        let switches = any::<(u32, bool, bool, bool)>();
        (prop::sample::select(&TOKENS[..28]), switches, prop::bool::weighted(0.2), edits).prop_map(
            move |(fill, (seed, vanish, damage, is_older), evaporation, edits)| {
                let map = vec![format!("{fill} ").repeat(width as usize); height as usize];
                let rounding = if is_older { "2023" } else { "current" };
                let scenario = json!({
                    "map": map, "seed": seed, "vanish": vanish, "damage": damage,
                    "heat": true, "rounding": rounding, "evaporation": evaporation,
                });
                (scenario, edits)
            },
        )
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_tuned_path_equals_the_readable_rule_and_both_keep_the_ledgers((scenario, edits) in story()) {
        let [tuned, readable] = assert_paths_agree(scenario, &edits, 160);
        assert_balanced(&*tuned);
        assert_balanced(&*readable);
    }

    #[test]
    fn a_still_scene_stays_as_it_is((scenario, edits) in story()) {
        let mut world = read(scenario).unwrap();
        make_edits(&mut *world, &edits[..1]);
        let world = after(40, world);
        if world.still_since().is_some() {
            let tokens = |world: &dyn sloshbox_kit::World| -> Vec<_> { world.area().spots().map(|spot| world.token(spot)).collect() };
            prop_assert_eq!(tokens(&*world), tokens(&*after(60, world.snapshot())));
        }
    }

    #[test]
    fn a_start_has_the_same_hash_when_read_back((scenario, edits) in story(), ticks in 0..2_u32) {
        let mut start = read(scenario).unwrap();
        make_edits(&mut *start, &edits);
        // A paste of a later tick has as many different tiles as a save does.
        let later = after(30 * ticks, start.snapshot());
        let rows = sloshbox_kit::map::write(later.area(), &|spot| later.token(spot));
        start.apply(&Edit::Paste { at: Default::default(), rows }).unwrap();
        assert_reads_back(&*start);
    }

    #[test]
    fn the_table_of_heat_adds_up_to_the_next_tick((scenario, edits) in story(), ticks in 0..12_u32, y in 0..18) {
        let mut world = read(scenario).unwrap();
        make_edits(&mut *world, &edits);
        let mut world = after(ticks, world);
        world.set_scale(sloshbox_kit::temperature::Scale::Kelvin);
        let next = after(1, world.snapshot());
        let Area { width, height, .. } = world.area();
        let spots: Vec<_> = Area::new(0, y % height, width, 1).spots().collect();
        let table = world.table("heat", &spots, Precision::Full);
        for (n, &spot) in spots.iter().enumerate() {
            let numbers = |start: &str| -> Vec<f64> {
                let rows = table.rows.iter().filter(|row| row.label.starts_with(start));
                rows.filter_map(|row| if let Value::Number(it) = row.cells[n].value { Some(it) } else { None }).collect()
            };
            prop_assert_eq!(numbers("NextTemperature").pop(), degrees(&*next, spot));
            if let ([kelvin], [capacity], [after]) = (&numbers("Temperature")[..], &numbers("Capacity")[..], &numbers("AfterConduction")[..]) {
                let heats = numbers("Heat");
                let expected = kelvin + if *capacity > 0.0 { heats.iter().sum::<f64>() / capacity } else { 0.0 };
                let largest = heats.iter().fold(kelvin.max(*after), |most, heat| most.max(heat.abs() / capacity));
                prop_assert!((after - expected).abs() <= 1e-6 * largest, "{spot:?}: {after} for {expected}");
            }
            let explanation = world.explain(spot, Precision::Game);
            prop_assert!(explanation.reasons.iter().all(|it| !it.why.is_empty() && it.why != "An edit."), "{explanation:?}");
        }
    }
}
