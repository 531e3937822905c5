//! Discs, their tails and their bonds.

use super::raster::Raster;
use super::{Projection, ramp};
use crate::space::{Vector, vector};
use crate::world::{Disc, ParticleWorld};
use sloshbox_kit::frame::{Colour, Figure, Frame, Rect, View};
use sloshbox_kit::number::brief;

const MOST_PIXELS: f32 = 4e6;
/// With more than `MANY_DISCS` in view, the picture has fewer pixels, to keep its pace.
const MOST_PIXELS_WITH_MANY: f32 = 1.1e6;
const MANY_DISCS: f64 = 3000.0;

/// The path of the last `seconds`, with at most one bounce in it. It gives two points, going back
/// from the disc, and how long ago it was at each.
pub fn tail(disc: &Disc, seconds: f64) -> [(Vector, f64); 2] {
    let age = f64::from(disc.trail.age).min(seconds);
    let [x, y] = disc.trail.incoming;
    let leg = f64::from(disc.trail.leg).min(seconds - age);
    let bounce = disc.at - disc.velocity * age;
    [(bounce, age), (bounce - vector(x.into(), y.into()) * leg, age + leg)]
}

pub fn draw(world: &ParticleWorld, projection: &Projection, view: &View, frame: &mut Frame) {
    let Some(seen) = projection.seen(world.plan.space.whole(), view) else { return };
    let theme = view.theme();
    let diameter = world.plan.space.diameter;
    let share_seen = f64::from(seen.width * seen.height)
        / (projection.scale * projection.scale * world.plan.space.whole().area());
    let has_many = world.discs.len() as f64 * share_seen > MANY_DISCS;
    let most = if has_many { MOST_PIXELS_WITH_MANY } else { MOST_PIXELS };
    // A whole number of the screen's pixels to each of ours, so that none is stretched unevenly.
    let density = view.density
        / (seen.width * seen.height * view.density * view.density / most).sqrt().ceil();
    let size = [seen.width, seen.height].map(|side| ((side * density).round() as usize).max(1));
    let mut raster = Raster::new(&mut frame.pixels, size, theme.empty);
    let place = |at: Vector| {
        let [x, y] = projection.point(at);
        [(x - seen.x) * density, (y - seen.y) * density]
    };
    let radius = (view.tile * density / 2.0).max(0.6);

    for &[a, b] in &world.bonds {
        let from = world.discs[a as usize].at;
        let to = from + world.plan.space.shortest(world.discs[b as usize].at - from);
        raster.streak([place(from), place(to)], [0.5 * radius; 2], [0.55; 2], theme.accent);
    }
    let fast_speed = world.fast_speed.max(f64::MIN_POSITIVE);
    let shades: [Colour; 64] = std::array::from_fn(|n| match view.overlay.as_str() {
        "plain" => theme.accent,
        _ => ramp(n as f32 / 63.0, view.dark),
    });
    let shade =
        |disc: &Disc| shades[((disc.velocity.length() / fast_speed * 63.0) as usize).min(63)];
    // Kicks bend a path. A tail is kept too short for that to show.
    let bent = (0.3 * diameter / world.plan.gravity.abs()).sqrt();
    let seconds = ((5.0 * diameter).max(14.0 / projection.scale) / fast_speed).min(bent);
    let fade = |time: f64| 1.0 - (time / seconds) as f32;
    for disc in &world.discs {
        let colour = shade(disc);
        let mut from = disc.at;
        let mut from_age = 0.0;
        for (to, to_age) in tail(disc, seconds) {
            if to_age > from_age {
                let fades = [fade(from_age), fade(to_age)];
                let radii = fades.map(|share| 0.75 * radius * share);
                let opacities = fades.map(|share| 0.5 * share);
                raster.streak([place(from), place(to)], radii, opacities, colour);
            }
            from = to;
            from_age = to_age;
        }
    }
    for post in &world.geometry.posts {
        raster.disc(place(post.at), radius, theme.wall);
    }
    for disc in &world.discs {
        raster.disc(place(disc.at), radius, shade(disc));
    }

    let rect = Rect { width: size[0] as f32 / density, height: size[1] as f32 / density, ..seen };
    frame.figures.push(Figure::Pixels { rect });
    if view.overlay != "plain" && world.fast_speed > 0.0 {
        frame.key = format!(
            "Blue is slow, and red is a speed of {} or more",
            brief(world.fast_speed.round().max(world.fast_speed.min(1.0)))
        );
    }
}
