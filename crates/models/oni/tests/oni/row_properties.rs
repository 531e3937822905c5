use crate::fixture::*;
use proptest::prelude::*;
use sloshbox_kit::{Precision, Value, World};

fn liquid() -> impl Strategy<Value = &'static str> {
    let all = world("Water", ".").controls().substances;
    prop::sample::select(
        all.iter().filter(|each| each.group == "Liquids").map(|each| each.id).collect::<Vec<_>>(),
    )
}

fn row(extras: &'static [&'static str]) -> impl Strategy<Value = String> {
    let tile = prop_oneof![
        prop::sample::select(extras).prop_map(str::to_owned),
        (0.0_f32..0.2).prop_map(|kg| kg.to_string()),
        (0.0_f32..2000.0).prop_map(|kg| kg.to_string()),
        (0..30_u32).prop_map(|tens| (tens * 10).to_string()),
    ];
    prop::collection::vec(tile, 1..40).prop_map(|tiles| tiles.join(" "))
}

fn last_row_bits(world: &dyn World, form: &str) -> Vec<u32> {
    let spots: Vec<_> = world.area().spots().collect();
    let bits = |value: &Value| match value {
        Value::Number(kg) => (*kg as f32).to_bits(),
        other => panic!("{other:?} is not a mass"),
    };
    let rows = world.table(form, &spots, Precision::Full).rows;
    rows.last().unwrap().cells.iter().map(|cell| bits(&cell.value)).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_nine_steps_and_the_short_rule_agree_bit_for_bit(liquid in liquid(), row in row(&[".", ".", "#"])) {
        let mut world = world(liquid, &row);
        for _ in 0..8 {
            let nine = last_row_bits(&*world, "nine");
            let short = last_row_bits(&*world, "short");
            world.step();
            let engine: Vec<_> = masses(&*world).into_iter().map(f32::to_bits).collect();
            prop_assert_eq!(&nine, &engine);
            prop_assert_eq!(&short, &engine);
        }
    }

    #[test]
    fn mass_is_conserved(liquid in liquid(), row in row(&[".", "#", "drop", "drip:3.3"]), ticks in 0..400_u32) {
        let start = world(liquid, &row);
        let before: f64 = masses(&*start).into_iter().map(f64::from).sum();
        let end = after(ticks, start);
        let ledger = end.ledger();
        let now = masses(&*end);
        prop_assert!(now.iter().all(|&kg| kg >= 0.0));
        let drift = now.into_iter().map(f64::from).sum::<f64>() - (before + ledger.added - ledger.removed);
        prop_assert!(drift.abs() <= 1e-5 * (before + ledger.added), "{drift} kg");
        prop_assert!(ledger.balanced);
    }
}
