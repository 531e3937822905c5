//! From a file's fields to a checked plan, and back.

use crate::format::{self, File};
use crate::obstacle::Obstacle;
use crate::plan::{
    Distribution, Emitter, FRACTIONS, Fill, ListedDisc, MOST_DISCS, MOST_OBSTACLES, MOST_REGIONS,
    Plan, RATES, read_angle, read_naca,
};
use crate::space::{Region, Space, Vector, vector};
use crate::world::{Disc, ParticleWorld};
use serde_json::{Value, json};
use sloshbox_kit::text::quote;
use sloshbox_kit::{
    AsTyped, Edit, Export, Fields, Place, Report, Result, Shape, World, fields_of, number, refuse,
    scene_readings,
};

const COORDINATES: [f64; 2] = [-1e12, 1e12];
const LENGTHS: [f64; 2] = [0.0, 1e12];
/// Of one polygon or line.
const MOST_POINTS: usize = 50_000;

pub fn read(fields: &mut Fields) -> Result<Plan> {
    fields.limit("particles", MOST_DISCS)?;
    fields.limit("obstacles", MOST_OBSTACLES)?;
    for list in ["fills", "emitters", "sinks"] {
        fields.limit(list, MOST_REGIONS)?;
    }
    let file: File = fields.read()?;
    let Some(size) = file.size else { refuse!("\"box\" is missing; give it as [width, height]") };
    let mut plan = Plan::empty(Space {
        size: Vector(all_in_range(size, LENGTHS).at("\"box\"")?),
        diameter: 2.0 * in_range(file.radius.unwrap_or(0.5), "radius", [1e-9, 1e6])?,
        wraps: [false; 2],
    });
    set(&mut plan, "walls", file.walls)?;
    set(&mut plan, "gravity", file.gravity)?;
    set(&mut plan, "drag", file.drag)?;
    set(&mut plan, "bonds", file.bonds)?;
    set(&mut plan, "bond_length", file.bond_length)?;
    set(&mut plan, "fan", file.fan)?;
    set(&mut plan, "fan_scatter", file.fan_scatter)?;
    plan.check_box()?;
    plan.seed = file.seed.unwrap_or(0);
    plan.wind = read_velocity(file.wind, "wind", &plan)?;
    plan.listed = each(file.particles, "particle", |disc| read_disc(disc, &plan))?;
    plan.fills = each(file.fills, "fill", |fill| read_fill(fill, &plan))?;
    plan.emitters = each(file.emitters, "emitter", |emitter| read_emitter(emitter, &plan))?;
    plan.sinks = each(file.sinks, "sink", |sink| read_region(sink.area, &plan))?;
    plan.obstacles = each(file.obstacles, "obstacle", read_obstacle)?;
    for (n, stroke) in (1..).zip(file.strokes.unwrap_or_default()) {
        // Writing the stroke again shows up any field that reading it passed over.
        let read = serde_json::from_value::<(String, Shape)>(stroke.clone()).ok();
        let Some((with, shape)) = read.filter(|read| json!(read) == stroke) else {
            refuse!("stroke {n} is not as Sloshbox wrote it")
        };
        plan.strokes.push(Edit::Paint { shape, with });
    }
    Ok(plan)
}

/// A file's setting is read as one that is typed into the page.
fn set<T>(plan: &mut Plan, key: &str, value: Option<AsTyped<T>>) -> Result<()> {
    let Some(value) = value else { return Ok(()) };
    value.text().and_then(|text| plan.set(key, &text)).at(&quote(key))
}

/// Reads a list. A problem names its item by the `noun` and a number from 1.
fn each<T, U>(items: Option<Vec<T>>, noun: &str, read: impl Fn(T) -> Result<U>) -> Result<Vec<U>> {
    let numbered = (1..).zip(items.unwrap_or_default());
    numbered.map(|(n, item)| read(item).map_err(|it| it.at(&format!("{noun} {n}")))).collect()
}

fn in_range(number: f64, name: &str, range: [f64; 2]) -> Result<f64> {
    number::in_range(number, "number", range).map_err(|problem| problem.at(&quote(name)))
}

fn all_in_range<const N: usize>(numbers: [f64; N], range: [f64; 2]) -> Result<[f64; N]> {
    for number in numbers {
        number::in_range(number, "number", range)?;
    }
    Ok(numbers)
}

fn read_velocity(velocity: Option<[f64; 2]>, name: &str, plan: &Plan) -> Result<Vector> {
    let checked = all_in_range(velocity.unwrap_or_default(), plan.speeds());
    checked.map(Vector).map_err(|problem| problem.at(&quote(name)))
}

fn read_at(at: Option<[f64; 2]>) -> Result<Vector> {
    let Some(at) = at else { refuse!("\"at\" is missing") };
    all_in_range(at, COORDINATES).map(Vector).at("\"at\"")
}

fn read_disc(disc: format::Particle, plan: &Plan) -> Result<ListedDisc> {
    Ok(ListedDisc {
        at: read_at(Some(disc.at))?,
        velocity: read_velocity(disc.velocity, "velocity", plan)?,
        mass: in_range(disc.mass.unwrap_or(1.0), "mass", [1e-6, 1e6])?,
    })
}

/// The part of an area that is in the box. By default, the whole box.
fn read_region(area: Option<format::Area>, plan: &Plan) -> Result<Region> {
    let whole = plan.space.whole();
    let Some(area) = area else { return Ok(whole) };
    let [x, y, width, height] = all_in_range(area, COORDINATES).at("\"area\"")?;
    let region = Region { low: vector(x, y), size: vector(width, height) };
    let Some(inside) = whole.overlap(region) else {
        refuse!("its \"area\", [x, y, width, height], covers none of the box")
    };
    // Cutting a region rounds its size, so one that fits keeps its own bits.
    let bounds = whole.grown(plan.space.diameter * 1e-6);
    Ok(if bounds.contains(region.low) && bounds.contains(region.high()) { region } else { inside })
}

fn read_distribution(
    area: Option<format::Area>,
    velocity: Option<[f64; 2]>,
    speed: Option<f64>,
    plan: &Plan,
) -> Result<Distribution> {
    let [_, fastest] = plan.speeds();
    Ok(Distribution {
        region: read_region(area, plan)?,
        velocity: read_velocity(velocity, "velocity", plan)?,
        speed: in_range(speed.unwrap_or(0.0), "speed", [0.0, fastest])?,
    })
}

fn read_fill(fill: format::Fill, plan: &Plan) -> Result<Fill> {
    let discs = read_distribution(fill.area, fill.velocity, fill.speed, plan)?;
    let count = match (fill.count, fill.fraction) {
        (Some(count), None) if count as usize > MOST_DISCS => {
            refuse!(PastLimit: "its \"count\" of {count} is past the limit of {MOST_DISCS}")
        }
        (Some(count), None) => count as usize,
        (None, Some(fraction)) => {
            let text = fraction.text().at("\"fraction\"")?;
            plan.count_for(number::within(&text, "area fraction", FRACTIONS, &["%"])?, discs.region)
        }
        _ => refuse!("it needs either a \"count\" or a \"fraction\""),
    };
    Ok(Fill { discs, count })
}

fn read_emitter(emitter: format::Emitter, plan: &Plan) -> Result<Emitter> {
    Ok(Emitter {
        discs: read_distribution(emitter.area, emitter.velocity, emitter.speed, plan)?,
        rate: in_range(emitter.rate.unwrap_or(60.0), "rate", RATES)?,
    })
}

fn read_length(length: Option<f64>, name: &str) -> Result<f64> {
    match in_range(length.unwrap_or(0.0), name, LENGTHS)? {
        0.0 => refuse!("it needs a \"{name}\" of more than 0"),
        length => Ok(length),
    }
}

fn read_points(points: Option<Vec<[f64; 2]>>, least: usize) -> Result<Vec<Vector>> {
    if !(least..=MOST_POINTS).contains(&points.as_ref().map_or(0, Vec::len)) {
        refuse!("it needs {least} to {MOST_POINTS} \"points\"");
    }
    each(points, "point", |point| all_in_range(point, COORDINATES).map(Vector))
}

/// Each shape takes its own fields out, so any that is left belongs to another shape.
fn read_obstacle(mut given: format::Obstacle) -> Result<Obstacle> {
    let obstacle = match given.shape {
        format::Shape::Wing => {
            let angle = given.angle.take().map(AsTyped::text).transpose().at("\"angle\"")?;
            Obstacle::Wing {
                at: read_at(given.at.take())?,
                chord: read_length(given.chord.take(), "chord")?,
                angle: angle.map_or(Ok(0.0), |text| read_angle(&text))?,
                naca: given.naca.take().map_or(Ok(12), |text| read_naca(&text))?,
            }
        }
        format::Shape::Car => Obstacle::Car {
            at: read_at(given.at.take())?,
            length: read_length(given.length.take(), "length")?,
        },
        format::Shape::Polygon => Obstacle::Polygon(read_points(given.points.take(), 3)?),
        format::Shape::Line => Obstacle::Line(read_points(given.points.take(), 1)?),
        format::Shape::Post => Obstacle::Line(vec![read_at(given.at.take())?]),
    };
    match fields_of(&given).into_iter().find(|&(name, _)| name != "shape") {
        Some((name, _)) => refuse!("unknown field \"{name}\" for a {}", obstacle.noun()),
        None => Ok(obstacle),
    }
}

impl Export for ParticleWorld {
    fn write(&self) -> Vec<(&'static str, Value)> {
        let mut fields = fields_of(&write_plan(&self.plan));
        let left_out = [json!([]), json!(0.0), json!([0.0, 0.0])];
        fields.retain(|(key, value)| !left_out.contains(value) || *key == "fan_scatter");
        fields
    }

    fn report(&self) -> Vec<(&'static str, Report<'_>)> {
        let disc = |&Disc { at, velocity, mass, .. }: &Disc| {
            json!(write_disc(&ListedDisc { at, velocity, mass }))
        };
        let obstacle = |(obstacle, &Vector([drag, lift])): (&Obstacle, &Vector)| json!({"shape": obstacle.noun(), "lift": lift, "drag": drag});
        vec![
            ("seconds", Report::whole(self.counters.seconds)),
            ("gauges", Report::whole(scene_readings(self))),
            ("notes", Report::whole(self.cautions())),
            ("obstacles", Report::list(self.plan.obstacles.iter().zip(&self.loads).map(obstacle))),
            ("bonds", Report::list(self.bonds.iter().map(|bond| json!(bond)))),
            ("particles", Report::list(self.discs.iter().map(disc))),
        ]
    }
}

fn write_plan(plan: &Plan) -> File {
    let area = |Region { low, size }| Some([low[0], low[1], size[0], size[1]]);
    let fill = |&Fill { discs, count }: &Fill| format::Fill {
        area: area(discs.region),
        velocity: Some(discs.velocity.0),
        speed: Some(discs.speed),
        fraction: None,
        count: Some(count as u32),
    };
    let emitter = |&Emitter { discs, rate }: &Emitter| format::Emitter {
        area: area(discs.region),
        velocity: Some(discs.velocity.0),
        speed: Some(discs.speed),
        rate: Some(rate),
    };
    let stroke = |edit: &Edit| match edit {
        Edit::Paint { shape, with } => json!([with, shape]),
        _ => Value::Null,
    };
    File {
        size: Some(plan.space.size.0),
        radius: Some(plan.space.diameter / 2.0),
        walls: Some(AsTyped::new(plan.walls())),
        gravity: Some(AsTyped::new(plan.gravity)),
        drag: Some(AsTyped::new(plan.drag)),
        wind: Some(plan.wind.0),
        bonds: Some(AsTyped::new(plan.bond_strength)),
        bond_length: Some(AsTyped::new(plan.bond_length)),
        fan: plan.fan().map(|_| AsTyped::new(plan.fan_speed)),
        fan_scatter: (plan.fan_scatter != Plan::empty(plan.space).fan_scatter)
            .then(|| AsTyped::new(plan.fan_scatter)),
        seed: Some(plan.seed),
        particles: Some(plan.listed.iter().map(write_disc).collect()),
        fills: Some(plan.fills.iter().map(fill).collect()),
        emitters: Some(plan.emitters.iter().map(emitter).collect()),
        sinks: Some(plan.sinks.iter().map(|&sink| format::Sink { area: area(sink) }).collect()),
        obstacles: Some(plan.obstacles.iter().map(write_obstacle).collect()),
        strokes: Some(plan.strokes.iter().map(stroke).collect()),
    }
}

fn write_disc(disc: &ListedDisc) -> format::Particle {
    let mass = (disc.mass != 1.0).then_some(disc.mass);
    format::Particle { at: disc.at.0, velocity: Some(disc.velocity.0), mass }
}

fn write_obstacle(obstacle: &Obstacle) -> format::Obstacle {
    let placed = |shape, Vector(at)| format::Obstacle { shape, at: Some(at), ..Default::default() };
    let outlined = |shape, points: &[Vector]| {
        let points = Some(points.iter().map(|&Vector(point)| point).collect());
        format::Obstacle { shape, points, ..Default::default() }
    };
    match obstacle {
        &Obstacle::Wing { at, chord, angle, naca } => format::Obstacle {
            chord: Some(chord),
            angle: Some(AsTyped::new(angle)),
            naca: Some(format!("{naca:04}")),
            ..placed(format::Shape::Wing, at)
        },
        &Obstacle::Car { at, length } => {
            format::Obstacle { length: Some(length), ..placed(format::Shape::Car, at) }
        }
        Obstacle::Polygon(points) => outlined(format::Shape::Polygon, points),
        Obstacle::Line(points) if points.len() == 1 => placed(format::Shape::Post, points[0]),
        Obstacle::Line(points) => outlined(format::Shape::Line, points),
    }
}
