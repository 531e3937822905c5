//! States that will step differently have different hashes.

use crate::fixture::*;
use serde_json::Value;
use sloshbox_grid::Method;
use sloshbox_kit::{Edit, Spot, World};
use std::collections::BTreeSet;

#[track_caller]
fn all_differ<M: Method>(settings: &[(&str, Value)]) {
    #[rustfmt::skip]
    let maps = [
        ". .", ". / .", "# .", "Stone .", "drain .", ". drain", "vent:5 .", "vent:6 .",
        "inlet:right:5 .", "inlet:right:5kPa .", "inlet:up:5 .", "~ .", "Ethanol .",
    ];
    let mut worlds: Vec<_> = maps.iter().map(|rows| open::<M>(&map(rows))).collect();
    worlds.push(run(open::<M>(&map(". .")), 1));
    for (key, value) in [("liquid", "Brine".into()), ("tile", 0.5.into())].iter().chain(settings) {
        worlds.push(open::<M>(&with(map(". ."), key, value.clone())));
    }
    let hashes: Vec<_> = worlds.iter().map(World::hash).collect();
    assert_eq!(BTreeSet::from_iter(&hashes).len(), hashes.len(), "{hashes:x?}");
}

#[test]
fn tiles_fixtures_settings_and_the_tick_all_count() {
    let reactions = ("reactions", Value::from("Water -> Ice"));
    all_differ::<Sand>(&[("seed", 1.into()), reactions.clone()]);
    all_differ::<Pressure>(&[("share", 0.2.into()), ("velocity", true.into()), reactions]);
    all_differ::<Flip>(&[("gravity", 1.into()), ("pic", 0.5.into()), ("cfl", 1.into())]);
}

/// Runs two starts for a tick and then paints the same over both.
#[track_caller]
fn differ_under_the_same_tiles<M: Method>(files: [Value; 2], row: &str) {
    let [first, second] = files.map(|file| {
        let mut world = run(open::<M>(&file), 1);
        world.apply(&Edit::Paste { at: Spot::default(), rows: vec![row.into()] }).unwrap();
        world
    });
    assert_eq!(tokens(&first), tokens(&second));
    assert_ne!(first.hash(), second.hash());
}

#[test]
fn what_no_tile_shows_counts_too() {
    // The naive velocity.
    let files = ["~ .", ". ."].map(|rows| with(map(rows), "velocity", true));
    differ_under_the_same_tiles::<Pressure>(files, "~ ~");
    // The pressure that the next solve starts from.
    differ_under_the_same_tiles::<Flip>([map(". . / ~ ~"), map(". . / . .")], "~ ~");
    // How far an inlet has come towards its next row of particles.
    differ_under_the_same_tiles::<Flip>([map("inlet:right:1 ."), map(". .")], "inlet:right:1 .");
}
