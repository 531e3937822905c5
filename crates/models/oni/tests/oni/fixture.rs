//! Worlds from text, so that tests read like the specification.

use proptest::strategy::Strategy;
use serde_json::{Value, json};
use sloshbox_kit::{Area, Edit, Fields, Result, Shape, Spot, Subject, World};
pub use sloshbox_testing::seeded;

pub fn read(scenario: Value) -> Result<Box<dyn World>> {
    (sloshbox_oni::MODEL.read)(&mut Fields::of(scenario)?)
}

/// `map` has its rows apart by line breaks.
pub fn world(liquid: &str, map: &str) -> Box<dyn World> {
    read(json!({"liquid": liquid, "map": map})).unwrap()
}

pub fn scene(name: &str) -> Box<dyn World> {
    let scene = sloshbox_oni::MODEL.scenes.iter().find(|scene| scene.name == name).unwrap();
    read(serde_json::from_str(&(scene.file)()).unwrap()).unwrap()
}

pub fn after(ticks: u32, mut world: Box<dyn World>) -> Box<dyn World> {
    for _ in 0..ticks {
        world.step();
    }
    world
}

pub fn settled(mut world: Box<dyn World>) -> Box<dyn World> {
    while world.still_since().is_none() {
        assert!(world.tick() < 200_000, "it never comes to rest");
        world.step();
    }
    world
}

/// In reading order.
pub fn masses(world: &dyn World) -> Vec<f32> {
    world.area().spots().map(|spot| world.mass(spot)).collect()
}

/// Compares with masses as a source prints them: to within a unit of their last digit, or of the
/// fifth decimal if they are whole.
#[track_caller]
pub fn assert_masses(world: &dyn World, expected: &str) {
    let found = masses(world);
    assert_eq!(found.len(), expected.split_whitespace().count());
    for (kg, printed) in found.iter().zip(expected.split_whitespace()) {
        let decimals = printed.split_once('.').map_or(5, |(_, digits)| digits.len() as i32);
        let wanted: f32 = printed.parse().unwrap();
        assert!(
            (kg - wanted).abs() <= 10f32.powi(-decimals),
            "found {found:?}, expected {expected}"
        );
    }
}

#[track_caller]
pub fn check(liquid: &str, map: &str, ticks: u32, expected: &str) {
    assert_masses(&*after(ticks, world(liquid, map)), expected);
}

/// Makes those of the world's tick. A machine aimed at a wall is refused, which is fine.
pub fn make_edits(world: &mut dyn World, edits: &[(u32, Edit)]) {
    let tick = world.tick();
    for (_, edit) in edits.iter().filter(|&&(at, _)| at == tick) {
        world.apply(edit).unwrap_or(());
    }
}

/// A tile's temperature, in the world's scale.
pub fn degrees(world: &dyn World, spot: Spot) -> Option<f64> {
    world.quantities().read(Subject::tile(spot), "temperature")
}

/// One of the lists that `run` prints, such as "debris".
pub fn listed(world: &dyn World, name: &str) -> Value {
    world.report().into_iter().find(|(key, _)| *key == name).unwrap().1.into_value()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}

/// Adds up each account of mass and of heat, apart from the world's own verdict.
#[track_caller]
pub fn assert_balanced(world: &dyn World) {
    let ledger = world.ledger();
    for account in ledger.accounts.iter().chain(ledger.heat.iter().flat_map(|it| &it.accounts)) {
        let amounts = || account.entries.iter().map(|entry| entry.amount);
        let net = amounts().sum::<f64>();
        let ever = account.start + amounts().map(f64::abs).sum::<f64>();
        assert!((account.start + net - account.now).abs() <= 1e-5 * ever, "{account:?}");
    }
    assert!(ledger.balanced, "{ledger:?}");
}

/// Runs a scenario with its edits by the tuned path and by the readable one, and gives both ends.
#[track_caller]
pub fn assert_paths_agree(
    scenario: Value,
    edits: &[(u32, Edit)],
    ticks: u32,
) -> [Box<dyn World>; 2] {
    let mut tuned = read(scenario.clone()).unwrap();
    let mut readable = read(scenario).unwrap();
    while tuned.tick() < ticks {
        make_edits(&mut *tuned, edits);
        make_edits(&mut *readable, edits);
        tuned.step();
        readable.step_readably();
        assert_eq!(tuned.still_since(), readable.still_since(), "tick {}", tuned.tick());
        if tuned.tick().is_multiple_of(10) {
            assert_eq!(tuned.hash(), readable.hash(), "tick {}", tuned.tick());
        }
    }
    [tuned, readable]
}

/// Gives the start as it is read back from its file and from its link.
#[track_caller]
pub fn assert_reads_back(start: &dyn World) -> [Box<dyn World>; 2] {
    let from_file = read(start.write().into_iter().collect()).unwrap();
    let from_link = (sloshbox_oni::MODEL.unpack)(&start.pack()).unwrap();
    assert_eq!([from_file.hash(), from_link.hash()], [start.hash(); 2]);
    [from_file, from_link]
}

/// Paints a patch, which is a token with a width and a height, somewhere on a map of this size.
pub fn painting(
    width: i32,
    height: i32,
    patch: impl Strategy<Value = (&'static str, i32, i32)>,
) -> impl Strategy<Value = Edit> {
    (0..width, 0..height, patch).prop_map(|(x, y, (with, width, height))| Edit::Paint {
        shape: Shape::Rectangle(Area::new(x, y, width, height)),
        with: with.to_owned(),
    })
}
