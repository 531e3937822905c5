//! Liquids and solids sleep while only gas moves. Each must still act once gas lets it.

use crate::fixture::*;
use proptest::prelude::*;
use serde_json::json;
use sloshbox_kit::{Spot, World};

const NOOK: &[&str] = &[
    "#",
    "#",
    "#",
    "#",
    "co2:3",
    "co2:3",
    "o2:3",
    "h2:3",
    "500",
    "900",
    "crude:3",
    "crude:400",
    "Naphtha:5",
    "Naphtha:300",
    "pwater:300",
    "OxyRock:100",
    "BleachStone",
    "2500",
    "Granite",
];

#[test]
fn a_shove_comes_once_the_gas_beyond_has_thinned() {
    // Naphtha this shallow does not flow, and 6 kg shoves it only when the gas is under 1 kg.
    let start = world("Water", &format!("drain {}Naphtha:5 crude:6", "o2:3 ".repeat(20)));
    let last_kg = |world: &dyn World| world.mass(Spot::new(22, 0));
    let waiting = after(200, start);
    assert_eq!(last_kg(&*waiting), 6.0);
    assert!(last_kg(&*after(4000, waiting)) < 6.0);
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The far end changes the corridor's gas only after the nook has had time to fall asleep.
    #[test]
    fn what_waits_on_gas_acts_alike_on_both_paths(
        nook in prop::collection::vec(prop::sample::select(NOOK), 8),
        far_end in prop::sample::select(&["space", "drain", "h2:2", "co2:3.1"][..]),
        heat: bool,
        seed in 0..1000_u32,
    ) {
        let corridor = "o2:3 ".repeat(33);
        let map: Vec<_> = nook.chunks(4).map(|row| format!("{far_end} {corridor}{}", row.join(" "))).collect();
        let mut tuned = read(json!({"map": map, "heat": heat, "seed": seed})).unwrap();
        let mut readable = tuned.snapshot();
        for _ in 0..2000 {
            tuned.step();
            readable.step_readably();
        }
        prop_assert_eq!(tuned.hash(), readable.hash());
    }
}
