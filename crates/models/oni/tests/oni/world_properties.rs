use crate::fixture::*;
use proptest::prelude::*;
use serde_json::json;
use sloshbox_kit::{Account, Area, Edit, Precision, Value, World};
use std::collections::BTreeMap;

const TOKENS: &[&str] = &[
    ".",
    ".",
    "#",
    "#",
    "~",
    "~",
    "~",
    "500",
    "1010",
    "20g",
    "2500",
    "crude:870",
    "crude:3000",
    "crude:300g",
    "Naphtha:35",
    "visco:100",
    "Magma:1000",
    "PhytoOil:900",
    "Custom:700",
    "o2:1.8",
    "o2:1.8",
    "o2:0.5g",
    "co2:2",
    "co2:30",
    "h2:1",
    "Snow",
    "Granite",
    "Clay+natural",
    "airflow",
    "mesh",
    "space",
    "drop",
    "drain",
    "pwater:1000",
    "pwater:40",
    "Sand",
    "Sand:1500@250K",
    "OxyRock:3",
    "ToxicMud:0.3+space",
    "Corium:1",
    "Sulfur+natural+unseen",
    "Ceramic+insulated",
    "Steel:100@-4F+door",
    "500@20+mesh+space",
    "unseen",
    "seen",
];
const MACHINES: &[&str] = &[
    "vent:10",
    "vent:crude:185g/s",
    "vent:o2:1",
    "drip:petro:3",
    "bottle",
    "pump",
    "pump:A",
    "gaspump:A",
    "outlet:A",
    "door",
    "door:open",
    "door:1/2",
];

/// Large patches make pools and still regions; single tiles make trouble at their edges.
fn edit(width: i32, height: i32) -> impl Strategy<Value = Edit> {
    let token = |tokens| prop::sample::select(tokens);
    let patch = prop_oneof![
        3 => (token(TOKENS), 1..50, 1..8),
        3 => (token(TOKENS), 1..3, 1..3),
        1 => (token(MACHINES), 1..2, 1..2),
    ];
    painting(width, height, patch)
}

/// A scenario's fields, and edits with their ticks, most of them at 0.
fn story() -> impl Strategy<Value = (serde_json::Value, Vec<(u32, Edit)>)> {
    (1..70, 1..14).prop_flat_map(|(width, height): (i32, i32)| {
        let tick = prop_oneof![6 => Just(0), 1 => 0..150_u32];
        let edits = prop::collection::vec((tick, edit(width, height)), 1..25);
        (prop::sample::select(&TOKENS[..24]), any::<(u32, bool, bool)>(), edits).prop_map(
            move |(fill, (seed, vanish, damage), edits)| {
                let map = vec![format!("{fill} ").repeat(width as usize); height as usize];
                (json!({"map": map, "seed": seed, "vanish": vanish, "damage": damage, "heat": false}), edits)
            },
        )
    })
}

#[test]
fn the_tuned_path_equals_the_readable_rule_in_every_scene() {
    for name in sloshbox_oni::MODEL.scenes.iter().map(|scene| scene.name) {
        let mut readable = scene(name);
        for _ in 0..150 {
            readable.step_readably();
        }
        assert_eq!(after(150, scene(name)).hash(), readable.hash(), "{name}");
    }
}

#[test]
fn every_gas_spreads_alike_on_both_paths() {
    for gas in world("Water", ".").controls().substances.iter().filter(|each| each.group == "Gases")
    {
        let start = world("Water", &format!("{0}:1000 {0}:0.01", gas.id));
        let mut readable = start.snapshot();
        readable.step_readably();
        assert_eq!(after(1, start).hash(), readable.hash(), "{}", gas.id);
    }
}

/// What the ledger has entered for each element so far, gains less losses.
fn net_entries(world: &dyn World) -> BTreeMap<String, f64> {
    let net =
        |account: Account| (account.name, account.entries.iter().map(|entry| entry.amount).sum());
    world.ledger().accounts.into_iter().map(net).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_tuned_path_equals_the_readable_rule((scenario, edits) in story()) {
        assert_paths_agree(scenario, &edits, 200);
    }

    #[test]
    fn each_elements_ledger_holds((scenario, edits) in story()) {
        let mut world = read(scenario).unwrap();
        while world.tick() < 160 {
            make_edits(&mut *world, &edits);
            world.step();
        }
        prop_assert!(masses(&*world).iter().all(|kg| kg.is_finite() && *kg >= 0.0));
        for account in world.ledger().accounts {
            let amounts = || account.entries.iter().map(|entry| entry.amount);
            let net = amounts().sum::<f64>();
            let ever = amounts().filter(|&kg| kg > 0.0).sum::<f64>();
            prop_assert!((account.start + net - account.now).abs() <= 1e-5 * (account.start + ever), "{account:?}");
        }
        prop_assert!(world.ledger().balanced);
    }

    #[test]
    fn an_observed_step_tells_of_every_entry_and_is_a_plain_step((scenario, edits) in story()) {
        let mut observed = read(scenario).unwrap();
        let mut plain = observed.snapshot();
        let map = observed.area();
        while observed.tick() < 60 {
            make_edits(&mut *observed, &edits);
            make_edits(&mut *plain, &edits);
            let mut expected = net_entries(&*observed);
            observed.step_observed(&mut |spot, element, kg| {
                assert!(map.contains(spot), "{spot:?}");
                *expected.entry(element.to_owned()).or_default() += kg;
            });
            plain.step();
            let entered = net_entries(&*observed);
            // Without heat, a solid's account is set aside.
            observed.ledger().aside.iter().for_each(|account| _ = expected.remove(&account.name));
            for name in expected.keys().chain(entered.keys()) {
                let [told, entered] = [&expected, &entered].map(|net| net.get(name).unwrap_or(&0.0));
                // A pump's packet of up to 10 kg is summed in f32, and told tile by tile.
                prop_assert!((told - entered).abs() <= 1e-5, "{name}: {told} for {entered}");
            }
        }
        prop_assert_eq!(observed.hash(), plain.hash());
        prop_assert_eq!(observed.ledger(), plain.ledger());
    }

    #[test]
    fn a_start_has_the_same_hash_when_read_back((scenario, edits) in story()) {
        let mut start = read(scenario).unwrap();
        make_edits(&mut *start, &edits);
        assert_reads_back(&*start);
    }

    #[test]
    fn the_table_accounts_for_every_tiles_change((scenario, edits) in story(), ticks in 0..12_u32, y in 0..14) {
        let mut world = read(scenario).unwrap();
        make_edits(&mut *world, &edits);
        let world = after(ticks, world);
        let next = after(1, world.snapshot());
        let Area { width, height, .. } = world.area();
        let spots: Vec<_> = Area::new(0, y % height, width, 1).spots().collect();
        for (form, first) in [("phases", "CurrentMass"), ("nine", "NewMass"), ("short", "NewMass")] {
            let table = world.table(form, &spots, Precision::Full);
            for (n, &spot) in spots.iter().enumerate().filter(|_| table.form == form) {
                let rows = table.rows.iter().skip_while(|row| row.label != first).filter(|row| row.label != "NextMass");
                let terms: Vec<f64> = rows.filter_map(|row| if let Value::Number(kg) = row.cells[n].value { Some(kg) } else { None }).collect();
                let is_counted = form == "phases" || world.controls().substances.iter().any(|each| each.group == "Liquids" && next.token(spot).starts_with(&format!("{}:", each.id)));
                // A solid's mass is in the table, though not among the released masses.
                if next.quantities().tiles().unwrap().filling(spot) == sloshbox_kit::tiles::Filling::Solid {
                    continue;
                }
                let sum = terms.iter().sum::<f64>();
                // Nor is that of a door of steel or of snow that has buried one, but the tile's token has it.
                let token = next.token(spot);
                let matter = token.split('+').next().unwrap();
                let matter = matter.split('@').next().unwrap();
                let solid_kg = matter.strip_prefix("Snow").or(matter.strip_prefix("Steel")).map(|kg| kg.strip_prefix(':').map_or(200.0, |kg| kg.parse().unwrap()));
                let expected = if is_counted { solid_kg.unwrap_or(f64::from(next.mass(spot))) } else { 0.0 };
                prop_assert!((sum - expected).abs() <= 2e-3, "{form} at {spot:?}: {terms:?} for {expected}");
            }
        }
    }
}
