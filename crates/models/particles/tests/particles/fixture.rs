use serde_json::{Map, Value};
use sloshbox_kit::{Edit, Fields, Result, Shape, Spot, Subject, World};
use sloshbox_particles::MODEL;

pub type BoxedWorld = Box<dyn World>;
pub type Point = [f64; 2];

pub fn try_open(file: &Value) -> Result<BoxedWorld> {
    (MODEL.read)(&mut Fields::of(file.clone())?)
}

#[track_caller]
pub fn open(file: &Value) -> BoxedWorld {
    try_open(file).unwrap()
}

pub fn scene(name: &str) -> Value {
    serde_json::from_str(&(MODEL.scenes.iter().find(|it| it.name == name).unwrap().file)()).unwrap()
}

#[track_caller]
pub fn run(mut world: BoxedWorld, until: u32) -> BoxedWorld {
    while world.tick() < until {
        world.step();
    }
    assert!(world.ledger().balanced, "{:?}", world.ledger());
    world
}

#[track_caller]
pub fn gauge(world: &BoxedWorld, id: &str) -> f64 {
    world.quantities().read(Subject::Scene, id).unwrap()
}

pub fn report(world: &BoxedWorld) -> Map<String, Value> {
    world.report().into_iter().map(|(key, field)| (key.into(), field.into_value())).collect()
}

/// Each disc's position and velocity.
pub fn discs(world: &BoxedWorld) -> Vec<[Point; 2]> {
    let read =
        |disc: &Value| ["at", "velocity"].map(|key| [0, 1].map(|n| disc[key][n].as_f64().unwrap()));
    report(world)["particles"].as_array().unwrap().iter().map(read).collect()
}

pub fn stroke(with: &str, size: i32, points: &[(i32, i32)]) -> Edit {
    let points = points.iter().map(|&(x, y)| Spot::new(x, y)).collect();
    Edit::Paint { shape: Shape::Stroke { points, size }, with: with.into() }
}

pub fn set(key: &str, value: &str) -> Edit {
    Edit::Set { key: key.into(), value: value.into() }
}

pub fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub fn less(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}
