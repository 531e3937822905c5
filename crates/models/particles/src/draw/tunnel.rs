//! A tunnel's pressure, and the streamlines of its mean flow.

use super::{Projection, fields};
use crate::mean_flow::SmoothFlow;
use crate::space::{Vector, vector};
use crate::world::ParticleWorld;
use sloshbox_kit::frame::{Colour, Frame, View};

const LOW: Colour = Colour::rgb(0x2f74e0);
const HIGH: Colour = Colour::rgb(0xe8502f);
const MOST_STREAMLINES: u32 = 17;
/// Between two of them at the fan, in pixels.
const LEAST_GAP: f32 = 12.0;
/// A streamline has at most so many steps, each a cell long.
const MOST_STEPS: usize = 260;
/// It ends where the gas is slower than this share of the fan's speed.
const SLOWEST: f64 = 0.04;

pub fn draw(world: &ParticleWorld, projection: &Projection, view: &View, frame: &mut Frame) {
    let theme = view.theme();
    let plan = &*world.plan;
    let flow = SmoothFlow::of(world);
    let overall = flow.as_ref().map(SmoothFlow::overall).unwrap_or_default();
    // By Bernoulli, the pressure rises by this much where the gas is brought to a stop.
    let stopped = (0.5 * overall.density * plan.fan_speed * plan.fan_speed).max(f64::MIN_POSITIVE);
    let shade = |cell| {
        let over = flow.as_ref().map_or(0.0, |flow| flow.in_cell(cell).pressure - overall.pressure);
        let colour = if over < 0.0 { LOW } else { HIGH };
        theme.empty.towards(colour, (over.abs() / stopped).min(1.0) as f32).0
    };
    fields::shade_cells(world, projection, view, frame, shade);
    let velocity =
        |at| flow.as_ref().map_or(vector(plan.fan_speed, 0.0), |flow| flow.at(at).velocity);
    let ink = theme.empty.towards(theme.ink, 0.7);
    let height = projection.rect(plan.space.whole()).height;
    let count = ((height / LEAST_GAP) as u32).min(MOST_STREAMLINES);
    for n in 0..count {
        let start = plan.space.whole().point(0.0, (f64::from(n) + 0.5) / f64::from(count));
        let line = streamline(world, start, &velocity);
        let points: Vec<_> = line.into_iter().map(|at| projection.point(at)).collect();
        frame.line(&points, 1.2, ink);
        for pair in points.windows(2).skip(8).step_by(24) {
            let way = [0, 1].map(|axis| pair[1][axis] - pair[0][axis]);
            let length = (way[0] * way[0] + way[1] * way[1]).sqrt();
            frame.arrow(pair[0], way.map(|part| part / length), 9.0, ink);
        }
    }
    fields::posts(world, projection, view, frame);
    frame.key = match flow {
        Some(_) => "Red is high pressure, and blue is low",
        None => "Press Play to see the pressure",
    }
    .into();
}

/// By the midpoint method.
fn streamline(
    world: &ParticleWorld,
    start: Vector,
    velocity: &dyn Fn(Vector) -> Vector,
) -> Vec<Vector> {
    let step = |at| {
        let here = velocity(at);
        (here.length() > SLOWEST * world.plan.fan_speed)
            .then(|| here * (world.averages.cell[0] / here.length()))
    };
    let next = |&at: &Vector| {
        let next = at + step(at + step(at)? * 0.5)?;
        let is_free =
            world.plan.space.whole().contains(next) && world.geometry.enclosing(next).is_none();
        is_free.then_some(next)
    };
    std::iter::successors(Some(start), next).take(MOST_STEPS).collect()
}
