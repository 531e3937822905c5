use serde_json::{Value, json};
pub use sloshbox_flip::Flip;
use sloshbox_grid::{Drawing, GridWorld, Method};
use sloshbox_kit::{Area, Fields, Precision, Result, Spot, World};
pub use sloshbox_pressure::Pressure;
pub use sloshbox_sand::Sand;

/// In m/s².
pub const G: f64 = 9.81;

pub fn try_open<M: Method>(file: &Value) -> Result<GridWorld<M>> {
    GridWorld::new(Drawing::read(&mut Fields::of(file.clone())?, M::PARAMETERS)?.into())
}

#[track_caller]
pub fn open<M: Method>(file: &Value) -> GridWorld<M> {
    try_open(file).unwrap()
}

pub fn compare(file: Value) -> Box<dyn World> {
    (sloshbox_compare::MODEL.read)(&mut Fields::of(file).unwrap()).unwrap()
}

pub fn scene_file(name: &str) -> Value {
    let models = [&sloshbox_compare::MODEL, &sloshbox_pressure::MODEL, &sloshbox_flip::MODEL];
    let scene = models.iter().flat_map(|model| model.scenes).find(|scene| scene.name == name);
    serde_json::from_str(&(scene.unwrap().file)()).unwrap()
}

pub fn scene<M: Method>(name: &str) -> GridWorld<M> {
    open(&scene_file(name))
}

/// A map whose rows are separated by slashes.
pub fn map(rows: &str) -> Value {
    json!({"map": rows.split('/').collect::<Vec<_>>()})
}

pub fn with(mut file: Value, key: &str, value: impl Into<Value>) -> Value {
    file[key] = value.into();
    file
}

#[track_caller]
pub fn run<W: World>(mut world: W, until: u32) -> W {
    while world.tick() < until {
        world.step();
    }
    assert!(world.ledger().balanced, "{:?}", world.ledger());
    world
}

pub fn tokens(world: &dyn World) -> String {
    sloshbox_kit::map::write(world.area(), &|spot| world.token(spot))
        .join(" / ")
        .replace("Water:1000", "~")
}

/// In full tiles of water.
pub fn tiles_in(world: &dyn World, x: i32, y: i32, width: i32, height: i32) -> f64 {
    world.totals(Area::new(x, y, width, height)).iter().map(|(_, kg)| kg).sum::<f64>() / 1000.0
}

/// The height of a column's surface: its highest tile that is a tenth full, plus that tile's fill.
pub fn surface(world: &dyn World, x: i32) -> f64 {
    let fill = |y| f64::from(world.mass(Spot::new(x, y))) / 1000.0;
    (0..world.area().height)
        .rev()
        .find(|&y| fill(y) > 0.1)
        .map_or(0.0, |y| f64::from(y) + fill(y).min(1.0))
}

/// The mass of one substance, in kg.
pub fn kg_in(world: &dyn World, substance: &str, area: Area) -> f64 {
    world.totals(area).iter().filter(|&&(name, _)| name == substance).map(|(_, kg)| kg).sum()
}

/// The sum of the ledger's entries for one cause, in full tiles of water.
pub fn booked(world: &dyn World, cause: &str) -> f64 {
    let entries = world.ledger().accounts.into_iter().flat_map(|account| account.entries);
    entries.filter(|entry| entry.cause == cause).map(|entry| entry.amount).sum::<f64>() / 1000.0
}

/// One row of the table, as numbers.
pub fn row(world: &dyn World, label: &str, spots: &[Spot]) -> Vec<f64> {
    let table = world.table("", spots, Precision::Full);
    let cells = &table.rows.iter().find(|row| row.label == label).unwrap().cells;
    cells
        .iter()
        .map(
            |cell| {
                if let sloshbox_kit::Value::Number(number) = cell.value { number } else { f64::NAN }
            },
        )
        .collect()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, share: f64) {
    println!("{}: {found} against {expected}", std::panic::Location::caller());
    assert!(
        (found - expected).abs() <= share * expected.abs(),
        "{found} is not within {share} of {expected}"
    );
}
