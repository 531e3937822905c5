use serde_json::{Value, json};
use sloshbox_kit::diagram::NODES;
use sloshbox_kit::{Cell, Edit, Fields, Precision, Result, Subject, World};
use sloshbox_tanks::MODEL;

pub type Net = Box<dyn World>;

pub fn try_open(file: &Value) -> Result<Net> {
    (MODEL.read)(&mut Fields::of(file.clone())?)
}

#[track_caller]
pub fn open(file: &Value) -> Net {
    try_open(file).unwrap()
}

pub fn scene(name: &str) -> Net {
    let scene = MODEL.scenes.iter().find(|scene| scene.name == name).unwrap();
    open(&serde_json::from_str(&(scene.file)()).unwrap())
}

/// Tanks `a` and `b`, each a volume with contents, and one link from the first to the second.
pub fn pair(a: (f64, Value), b: (f64, Value), mut link: Value) -> Value {
    let tank =
        |name, (volume, contents)| json!({"name": name, "volume": volume, "contents": contents});
    link["name"] = "link".into();
    link["from"] = "a".into();
    link["to"] = "b".into();
    json!({"tanks": [tank("a", a), tank("b", b)], "links": [link]})
}

pub fn with(mut file: Value, repair: &str) -> Value {
    file[repair] = true.into();
    file
}

#[track_caller]
pub fn run(mut net: Net, until: u32) -> Net {
    while net.tick() < until {
        net.step();
    }
    assert!(net.ledger().balanced, "{:?}", net.ledger());
    net
}

#[track_caller]
pub fn part(net: &Net, name: &str) -> Subject {
    net.quantities().find(name).unwrap()
}

pub fn nodes(net: &Net) -> Vec<Subject> {
    net.quantities().group(Some(Subject::Node(0))).subjects().collect()
}

pub fn links(net: &Net) -> Vec<Subject> {
    net.quantities().group(Some(Subject::Link(0))).subjects().collect()
}

/// A tank's pressure, or a link's flow a second.
#[track_caller]
pub fn reading(net: &Net, name: &str) -> f64 {
    let part = part(net, name);
    let id = if matches!(part, Subject::Link(_)) { "flow" } else { "pressure" };
    net.quantities().read(part, id).unwrap()
}

/// The cells of one row of the table of all links.
pub fn link_row(net: &Net, label: &str) -> Vec<Cell> {
    let table = net.working("", &links(net), Precision::Full).unwrap();
    table.rows.into_iter().find(|row| row.label == label).unwrap().cells
}

/// Each tank as `sloshbox run` prints it.
pub fn tanks(net: &Net) -> Vec<Value> {
    let (_, tanks) = net.report().into_iter().find(|&(key, _)| key == "tanks").unwrap();
    serde_json::from_value(tanks.into_value()).unwrap()
}

#[track_caller]
pub fn amount(net: &Net, tank: &str, fluid: &str) -> f64 {
    tanks(net).iter().find(|it| it["name"] == tank).unwrap()["contents"][fluid].as_f64().unwrap()
}

pub fn adjust(part: &str, key: &str, value: &str) -> Edit {
    Edit::Adjust { part: part.into(), key: key.into(), value: value.into() }
}

pub fn build(part: &str, key: &str, value: &str) -> Edit {
    Edit::Build { part: part.into(), key: key.into(), value: value.into() }
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, share: f64) {
    assert!(
        (found - expected).abs() <= share * expected.abs(),
        "{found} is not within {share} of {expected}"
    );
}

#[track_caller]
pub fn assert_apart(net: &Net) {
    let diagram = net.diagram().unwrap();
    let bodies: Vec<_> = diagram
        .parts()
        .into_iter()
        .filter(|part| part.spot.y == NODES)
        .map(|part| part.body)
        .collect();
    for (n, body) in bodies.iter().enumerate() {
        assert_eq!(diagram.extent().overlap(*body), Some(*body));
        assert!(bodies[..n].iter().all(|other| other.overlap(*body).is_none()), "{body:?}");
    }
}
