use serde_json::Value;
use sloshbox_kit::{Edit, Fields, Result, Subject, World};
use sloshbox_voxels::MODEL;
use std::collections::BTreeMap;

pub type BoxedWorld = Box<dyn World>;
pub type At = [i32; 3];

pub const METHODS: [&str; 2] = ["pull", "push"];

#[derive(Debug, PartialEq)]
pub struct Cube {
    pub flow: String,
    pub level: u64,
    pub is_active: bool,
    pub parent: Option<At>,
}

pub fn try_open(file: &Value) -> Result<BoxedWorld> {
    (MODEL.read)(&mut Fields::of(file.clone())?)
}

#[track_caller]
pub fn open(file: &Value) -> BoxedWorld {
    try_open(file).unwrap()
}

pub fn scene(name: &str, method: &str) -> Value {
    let scene = MODEL.scenes.iter().find(|it| it.name == name).unwrap();
    let mut file: Value = serde_json::from_str(&(scene.file)()).unwrap();
    file["method"] = method.into();
    file
}

#[track_caller]
pub fn run(mut world: BoxedWorld, until: u32) -> BoxedWorld {
    while world.tick() < until {
        world.step();
    }
    assert!(world.ledger().balanced, "{:?}", world.ledger());
    world
}

pub fn put(part: &str, thing: &str) -> Edit {
    Edit::Adjust { part: part.into(), key: "put".into(), value: thing.into() }
}

#[track_caller]
pub fn gauge(world: &BoxedWorld, id: &str) -> f64 {
    world.quantities().read(Subject::Scene, id).unwrap()
}

pub fn cubes(world: &BoxedWorld) -> BTreeMap<At, Cube> {
    let (_, report) = world.report().into_iter().find(|&(key, _)| key == "cubes").unwrap();
    let read = |it: &Value| {
        let at = |key: &str| serde_json::from_value::<Option<At>>(it[key].clone()).unwrap();
        let flow = it["flow"].as_str().unwrap().into();
        (
            at("at").unwrap(),
            Cube {
                flow,
                level: it["level"].as_u64().unwrap(),
                is_active: it["active"] == true,
                parent: at("parent"),
            },
        )
    };
    report.into_value().as_array().unwrap().iter().map(read).collect()
}

/// From a cube to its root.
#[track_caller]
pub fn path(cubes: &BTreeMap<At, Cube>, from: At) -> Vec<At> {
    let path: Vec<_> = std::iter::successors(Some(from), |at| cubes.get(at)?.parent)
        .take(cubes.len() + 2)
        .collect();
    assert!(path.len() <= cubes.len() + 1, "the parents of {from:?} form a cycle");
    path
}
