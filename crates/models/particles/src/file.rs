//! A plan as the fields of a scenario file.

use crate::obstacle::Obstacle;
use crate::plan::{Crowd, FRACTIONS, Listed, MOST_DISCS, Plan, read_angle, read_naca};
use crate::space::{Region, Space, Vector, vector};
use serde_json::{Value, json};
use sloshbox_kit::{Edit, Fields, Place, Result, Shape, names, number, refuse};

/// Of fills, of emitters and of sinks.
pub const MOST_REGIONS: usize = 64;
pub const MOST_OBSTACLES: usize = 2000;
pub const RATES: [f64; 2] = [0.0, 600_000.0];
const LENGTHS: [f64; 2] = [-1e12, 1e12];

pub fn read(fields: &mut Fields) -> Result<Plan> {
    let Some(size) = fields.numbers("box", [0.0, LENGTHS[1]])? else {
        refuse!("\"box\" is missing; give it as [width, height]")
    };
    let diameter = 2.0 * fields.number("radius", [1e-9, 1e6])?.unwrap_or(0.5);
    let mut plan = Plan::empty(Space { size: Vector(size), diameter, wraps: [false; 2] });
    for key in ["walls", "gravity", "drag", "bonds", "bond_length", "seed"] {
        if let Some(text) = fields.text(key)? {
            plan.set(key, &text).at(&format!("\"{key}\""))?;
        }
    }
    plan.check_box()?;
    plan.wind = read_velocity(fields, "wind", &plan)?;
    plan.listed =
        fields.each("particles", "particle", MOST_DISCS, &mut |it| read_disc(it, &plan))?;
    plan.fills = fields.each("fills", "fill", MOST_REGIONS, &mut |it| read_fill(it, &plan))?;
    plan.emitters = fields.each("emitters", "emitter", MOST_REGIONS, &mut |it| {
        Ok((read_crowd(it, &plan)?, it.number("rate", RATES)?.unwrap_or(60.0)))
    })?;
    plan.sinks = fields.each("sinks", "sink", MOST_REGIONS, &mut |it| read_region(it, &plan))?;
    plan.obstacles = fields.each("obstacles", "obstacle", MOST_OBSTACLES, &mut read_obstacle)?;
    for (n, stroke) in (1..).zip(fields.list("strokes")?.unwrap_or_default()) {
        // Writing the stroke again shows up any field that reading it passed over.
        let read = serde_json::from_value::<(String, Shape)>(stroke.clone()).ok();
        let Some((with, shape)) = read.filter(|read| json!(read) == stroke) else {
            refuse!("stroke {n} is not as Sloshbox wrote it")
        };
        plan.strokes.push(Edit::Paint { shape, with });
    }
    Ok(plan)
}

fn read_velocity(fields: &mut Fields, name: &'static str, plan: &Plan) -> Result<Vector> {
    Ok(Vector(fields.numbers(name, plan.speeds())?.unwrap_or_default()))
}

fn read_at(fields: &mut Fields) -> Result<Vector> {
    let Some(at) = fields.numbers("at", LENGTHS)? else { refuse!("\"at\" is missing") };
    Ok(Vector(at))
}

fn read_disc(fields: &mut Fields, plan: &Plan) -> Result<Listed> {
    Ok(Listed {
        at: read_at(fields)?,
        velocity: read_velocity(fields, "velocity", plan)?,
        mass: fields.number("mass", [1e-6, 1e6])?.unwrap_or(1.0),
    })
}

/// By default, the whole box.
fn read_region(fields: &mut Fields, plan: &Plan) -> Result<Region> {
    let whole = plan.space.whole();
    let Some([x, y, width, height]) = fields.numbers("area", LENGTHS)? else { return Ok(whole) };
    let region = Region { low: vector(x, y), size: vector(width, height) };
    match whole.overlap(region) {
        Some(_)
            if [region.low, region.high()]
                .iter()
                .all(|&end| whole.grown(plan.space.diameter * 1e-6).contains(end)) =>
        {
            Ok(region)
        }
        Some(inside) => Ok(inside),
        None => refuse!("its \"area\", [x, y, width, height], covers none of the box"),
    }
}

fn read_crowd(fields: &mut Fields, plan: &Plan) -> Result<Crowd> {
    Ok(Crowd {
        region: read_region(fields, plan)?,
        velocity: read_velocity(fields, "velocity", plan)?,
        speed: fields.number("speed", [0.0, plan.speeds()[1]])?.unwrap_or(0.0),
    })
}

fn read_fill(fields: &mut Fields, plan: &Plan) -> Result<(Crowd, usize)> {
    let crowd = read_crowd(fields, plan)?;
    let fraction = fields.text("fraction")?;
    let fraction = fraction.map(|text| number::within(&text, "area fraction", FRACTIONS, &["%"]));
    match (fields.whole("count", MOST_DISCS as u32)?, fraction) {
        (Some(count), None) => Ok((crowd, count as usize)),
        (None, Some(fraction)) => Ok((crowd, plan.count_for(fraction?, crowd.region))),
        _ => refuse!("it needs either a \"count\" or a \"fraction\""),
    }
}

fn read_obstacle(fields: &mut Fields) -> Result<Obstacle> {
    let shape = fields.text("shape")?.unwrap_or_default();
    let length = |fields: &mut Fields, name| match fields.number(name, [0.0, LENGTHS[1]])? {
        Some(length) if length > 0.0 => Ok(length),
        _ => refuse!("it needs a \"{name}\" of more than 0"),
    };
    let points = |fields: &mut Fields, least: usize| {
        let points = fields.list("points")?.unwrap_or_default();
        if !(least..=50_000).contains(&points.len()) {
            refuse!("it needs {least} to 50000 \"points\"");
        }
        let read =
            |(n, point)| Fields::as_numbers(point, LENGTHS).map(Vector).at(&format!("point {n}"));
        (1..).zip(points).map(read).collect()
    };
    Ok(match names::one_of(&shape, "shape", &["wing", "car", "polygon", "line", "post"])? {
        0 => Obstacle::Wing {
            at: read_at(fields)?,
            chord: length(fields, "chord")?,
            angle: fields.text("angle")?.map_or(Ok(0.0), |text| read_angle(&text))?,
            naca: fields.text("naca")?.map_or(Ok(12), |text| read_naca(&text))?,
        },
        1 => Obstacle::Car { at: read_at(fields)?, length: length(fields, "length")? },
        2 => Obstacle::Polygon(points(fields, 3)?),
        3 => Obstacle::Line(points(fields, 1)?),
        _ => Obstacle::Line(vec![read_at(fields)?]),
    })
}

pub fn write(plan: &Plan) -> Vec<(&'static str, Value)> {
    let area = |it: Region| json!([it.low[0], it.low[1], it.size[0], it.size[1]]);
    let crowd = |it: &Crowd, key: &str, amount: Value| json!({"area": area(it.region), "velocity": it.velocity.0, "speed": it.speed, key: amount});
    let stroke = |edit: &Edit| match edit {
        Edit::Paint { shape, with } => json!([with, shape]),
        _ => Value::Null,
    };
    let mut fields: Vec<(_, Value)> = vec![
        ("box", json!(plan.space.size.0)),
        ("radius", (plan.space.diameter / 2.0).into()),
        ("walls", plan.walls().into()),
        ("gravity", plan.gravity.into()),
        ("drag", plan.drag.into()),
        ("wind", json!(plan.wind.0)),
        ("bonds", plan.bond_strength.into()),
        ("bond_length", plan.bond_length.into()),
        ("seed", plan.seed.into()),
        ("particles", plan.listed.iter().map(write_disc).collect()),
        ("fills", plan.fills.iter().map(|it| crowd(&it.0, "count", it.1.into())).collect()),
        ("emitters", plan.emitters.iter().map(|it| crowd(&it.0, "rate", it.1.into())).collect()),
        ("sinks", plan.sinks.iter().map(|&sink| json!({"area": area(sink)})).collect()),
        ("obstacles", plan.obstacles.iter().map(write_obstacle).collect()),
        ("strokes", plan.strokes.iter().map(stroke).collect()),
    ];
    fields.retain(|field| {
        field.1 != json!([]) && field.1 != json!(0.0) && field.1 != json!([0.0, 0.0])
    });
    fields
}

pub fn write_disc(disc: &Listed) -> Value {
    let mut value = json!({"at": disc.at.0, "velocity": disc.velocity.0});
    (disc.mass != 1.0).then(|| value["mass"] = disc.mass.into());
    value
}

fn write_obstacle(obstacle: &Obstacle) -> Value {
    let mut value = match obstacle {
        Obstacle::Wing { at, chord, angle, naca } => {
            json!({"at": at.0, "chord": chord, "angle": angle, "naca": format!("{naca:04}")})
        }
        Obstacle::Car { at, length } => json!({"at": at.0, "length": length}),
        Obstacle::Line(points) if points.len() == 1 => json!({"at": points[0].0}),
        Obstacle::Polygon(points) | Obstacle::Line(points) => {
            json!({"points": points.iter().map(|point| point.0).collect::<Vec<_>>()})
        }
    };
    value["shape"] = obstacle.noun().into();
    value
}
