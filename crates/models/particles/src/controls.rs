//! The model's brushes and settings, for the page.

use crate::obstacle::Obstacle;
use crate::plan::{BOND_LENGTHS, BOND_STRENGTHS, WALLS};
use crate::world::ParticleWorld;
use sloshbox_kit::number::{brief, whole_text};
use sloshbox_kit::{Brush, BrushRow, Choice, Clamp, Controls, Field, Input, Legend};

#[rustfmt::skip]
const TOOLS: [BrushRow; 6] = [
    ("spray", "Spray", Some('p'), "spray:{right}:{up}:{random}", "Drag to spray discs at these speeds; the scatter has a random direction"),
    ("wall", "Obstacle", Some('w'), "#", "Drag to draw a line of immobile discs"),
    ("wing", "Wing", Some('a'), "wing:{section}", "Drag from nose to tail, to place the wing and tilt it"),
    ("emitter", "Emitter", Some('i'), "emitter:{right}:{up}:{random}:{rate}", "Drag a rectangle in which discs appear, at these speeds"),
    ("sink", "Sink", Some('o'), "sink", "Drag a rectangle in which discs vanish"),
    ("erase", "Erase", Some('e'), ".", "Drag to remove discs, obstacles, emitters and sinks"),
];

/// The first is only for a tunnel with a fan.
const OVERLAYS: [(&str, &str); 5] = [
    ("pressure", "Pressure"),
    ("speed", "Speed"),
    ("plain", "One colour"),
    ("density", "Mean density"),
    ("velocity", "Mean velocity"),
];

pub fn wing_fields(angle: f64, naca: u32) -> [Field; 2] {
    [
        Field::slider("angle", "Wing angle", angle, [-90.0, 90.0, 1.0], "°")
            .about("A positive angle lifts the nose"),
        Field::new("naca", "NACA", &format!("{naca:04}"), Input::Text).about(
            "The camber in % of the chord, its place in tenths, and two digits of thickness in %",
        ),
    ]
}

pub fn inflow_field(speed: f64) -> Field {
    Field::number("inflow", "Inflow", &whole_text(speed), "/s")
        .about("The first emitter's speed to the right")
}

pub fn describe(world: &ParticleWorld) -> Controls {
    let plan = &*world.plan;
    let mut settings = Vec::new();
    let number = |key, label, value: f64, unit| Field::number(key, label, &whole_text(value), unit);
    if let Some(&Obstacle::Wing { angle, naca, .. }) = plan.obstacles.iter().find(|it| it.is_wing())
    {
        settings.extend(wing_fields(angle, naca));
    }
    settings.push(
        number("fan", "Wind tunnel", plan.fan_speed, "/s")
            .about("The speed of a fan at the left, which makes a wind tunnel of the box. Try 40"),
    );
    if plan.fan().is_some() {
        let about = "The random speed that the fan gives each disc. More carries sound faster";
        settings.push(number("fan_scatter", "Fan scatter", plan.fan_scatter, "/s").about(about));
    }
    if let Some(fill) = plan.fills.first() {
        let fraction = fill.count as f64 * plan.space.disc_area() / fill.discs.region.area();
        let rounded = (fraction * 1000.0).round() / 1000.0;
        settings.push(
            Field::slider("fraction", "Area fraction", rounded, [0.05, 0.65, 0.01], "")
                .about("The share of the first fill that its discs cover"),
        );
    }
    if let Some(emitter) = plan.emitters.first() {
        settings.push(inflow_field(emitter.discs.velocity[0]));
    }
    let [weakest, strongest] = BOND_STRENGTHS;
    let [shortest, longest] = BOND_LENGTHS;
    settings.extend([
        Field::slider("bonds", "Bond strength", plan.bond_strength, [weakest, strongest, 5.0], "")
            .about("Viscosity: a collision ties the pair with a spring. With 0 there are no bonds"),
        Field::slider(
            "bond_length",
            "Bond length",
            plan.bond_length,
            [shortest, longest, 0.1],
            "×",
        )
        .about("A bond breaks at so many diameters, from centre to centre"),
        number("gravity", "Gravity", plan.gravity, ""),
        number("drag", "Air drag", plan.drag, "/s")
            .about("How fast a disc takes on the wind's velocity"),
    ]);
    // The wind acts through the drag alone.
    if plan.drag > 0.0 {
        settings
            .push(number("wind", "Wind", plan.wind[0], "/s").about("The air's speed to the right"));
    }
    settings.extend([
        Field { value: plan.walls().into(), ..Field::one_of("walls", "Walls", &WALLS) },
        number("width", "Box width", plan.space.size[0], ""),
        number("height", "Box height", plan.space.size[1], ""),
        number("seed", "Seed", plan.seed.into(), "")
            .about("Decides where fills, emitters and sprays put discs"),
    ]);
    let usual_speed =
        if world.fast_speed > 0.0 { world.fast_speed / 3.0 } else { 10.0 * plan.space.diameter };
    let to_one_figure = format!("{usual_speed:.0e}").parse().unwrap_or(usual_speed);
    let fields = [
        Field::number("right", "Rightwards", "0", "/s"),
        Field::number("up", "Upwards", "0", "/s"),
        Field::number("random", "Scatter", &brief(to_one_figure), "/s"),
        Field::number("rate", "Discs", "120", "/s"),
        Field::new("section", "NACA", "2412", Input::Text),
    ];
    Controls {
        brushes: TOOLS.map(|row| Brush::new(row, &fields)).into(),
        settings,
        forms: Choice::list(&[("events", "Collisions")]),
        overlays: Choice::list(&OVERLAYS[usize::from(plan.fan().is_none())..]),
        legend: vec![Legend { clamp: Clamp::Stop, label: "stale" }],
        units: "times are in ms into the tick; V is the disc's velocity, and W the other's",
        credit: "Tom Duerig's \"Fluid Dynamics Modeling with Particles\"",
        ..Controls::default()
    }
}
