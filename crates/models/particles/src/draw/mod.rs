//! The picture: the box, what is in it, and the forces on its obstacles.

mod discs;
mod fields;
mod raster;
mod tunnel;

use crate::flight::{Collision, Style};
use crate::space::{Region, Vector};
use crate::world::ParticleWorld;

use sloshbox_kit::Subjects;
use sloshbox_kit::frame::{Colour, Frame, Rect, View, text_width};
use sloshbox_kit::number::brief;
use std::f32::consts::TAU;

/// From the box's lengths to the picture's pixels.
pub struct Projection {
    origin: [f64; 2],
    scale: f64,
}

impl Projection {
    #[inline(always)]
    fn point(&self, at: Vector) -> [f32; 2] {
        [(self.origin[0] + at[0] * self.scale) as f32, (self.origin[1] - at[1] * self.scale) as f32]
    }

    fn rect(&self, region: Region) -> Rect {
        let [x, y] = self.point(region.point(0.0, 1.0));
        let Vector([width, height]) = region.size * self.scale;
        Rect { x, y, width: width as f32, height: height as f32 }
    }

    /// The part that is in the picture, with its corner on a device pixel.
    fn seen(&self, region: Region, view: &View) -> Option<Rect> {
        let rect = self.rect(region);
        let [x, y] = [rect.x, rect.y].map(|at| (at.max(0.0) * view.density).round() / view.density);
        let width = (rect.x + rect.width).min(view.width) - x;
        let height = (rect.y + rect.height).min(view.height) - y;
        (width > 0.0 && height > 0.0).then_some(Rect { x, y, width, height })
    }
}

/// From blue at 0 to red at 1.
fn ramp(share: f32, is_dark: bool) -> Colour {
    const STOPS: [[u32; 5]; 2] = [
        [0x2452c4, 0x1f9bd1, 0x35b597, 0xeaa621, 0xd93a2b],
        [0x4a78f0, 0x36b6e8, 0x55d6ae, 0xffc94a, 0xff5a47],
    ];
    let stops = STOPS[usize::from(is_dark)].map(Colour::rgb);
    let along = 3.999 * share.clamp(0.0, 1.0);
    stops[along as usize].towards(stops[along as usize + 1], along.fract())
}

pub fn picture(
    world: &ParticleWorld,
    collision: Option<&Collision>,
    view: &View,
    frame: &mut Frame,
) {
    let plan = &*world.plan;
    let theme = view.theme();
    let projection = Projection {
        origin: [view.left.into(), view.bottom.into()],
        scale: f64::from(view.tile) / plan.space.diameter,
    };
    frame.figures.clear();
    frame.key.clear();
    match view.overlay.as_str() {
        "density" | "velocity" => fields::draw(world, &projection, view, frame),
        "pressure" | "" if plan.fan().is_some() => tunnel::draw(world, &projection, view, frame),
        _ => discs::draw(world, &projection, view, frame),
    }
    let room = plan.space.whole();
    let inside = |at: Vector| {
        projection.point(Vector([0, 1].map(|axis| at[axis].clamp(0.0, room.size[axis]))))
    };
    for outline in world.geometry.outlines.iter().filter(|outline| outline.is_solid) {
        // In a style that leaks, obstacles are translucent, so that the discs inside them show.
        let Colour([red, green, blue, _]) = theme.wall;
        let opacity = if world.style == Style::Exact { 255 } else { 70 };
        let colour = Colour([red, green, blue, opacity]);
        frame.polygon(&outline.points.iter().map(|&at| inside(at)).collect::<Vec<_>>(), colour);
    }
    let emitters = plan.emitters.iter().map(|emitter| (emitter.discs.region, 0x1f9d6b));
    let sinks = plan.sinks.iter().map(|&sink| (sink, 0x9b5de5));
    let fan = plan.fan().map(|fan| (fan.region, 0x6b7a90));
    for (region, colour) in emitters.chain(sinks).chain(fan) {
        let Colour([red, green, blue, _]) = Colour::rgb(colour);
        frame.fill(projection.rect(region), Colour([red, green, blue, 50]));
        frame.outline(projection.rect(region), 1.0, Colour::rgb(colour));
    }
    let rim = projection.rect(room).grown(1.5);
    for (axis, side) in [(0, 0.0), (0, 1.0), (1, 0.0), (1, 1.0)] {
        let ends = [0.0, 1.0]
            .map(|end| if axis == 0 { rim.point(side, end) } else { rim.point(end, side) });
        if !plan.space.wraps[axis] {
            frame.line(&ends, 3.0, theme.wall);
        }
    }
    forces(world, &projection, view, frame);
    if let Some(disc) = view.selection.and_then(|address| world.disc(world.subject_at(address)?)) {
        ring(frame, projection.point(disc.at), view.tile / 2.0 + 4.0, theme.accent, view);
    }
    if let Some(collision) = collision {
        let contact = collision.at + collision.normal * (plan.space.diameter / 2.0);
        ring(frame, projection.point(contact), view.tile.max(8.0) + 5.0, theme.warning, view);
        frame.key = format!(
            "The ring marks collision {}, {} ms into the tick",
            view.event.unwrap_or(0) + 1,
            brief(collision.time * 1000.0)
        );
    }
}

fn ring(frame: &mut Frame, [x, y]: [f32; 2], radius: f32, colour: Colour, view: &View) {
    let point = |n: u8| libm::sincosf(TAU * f32::from(n) / 48.0);
    let points: Vec<_> = (0..=48)
        .map(point)
        .map(|(sine, cosine)| [x + radius * cosine, y + radius * sine])
        .collect();
    frame.line(&points, 5.5, view.theme().empty);
    frame.line(&points, 2.5, colour);
}

/// An arrow from the middle of each obstacle, to one scale, with its lift and drag in words.
fn forces(world: &ParticleWorld, projection: &Projection, view: &View, frame: &mut Frame) {
    const MOST_SHOWN: usize = 4;
    let theme = view.theme();
    let room = world.plan.space.whole();
    // An obstacle that reaches the box's edge gets no arrow, since it is pressed from one side only.
    let is_free = |bounds: Region| {
        [bounds.low, bounds.high()]
            .iter()
            .all(|&end| room.grown(-0.1 * world.plan.space.diameter).contains(end))
    };
    let loaded = world.geometry.outlines.iter().zip(&world.loads).filter(|(outline, load)| {
        is_free(outline.bounds) && outline.points.len() > 1 && load.squared() > 0.0
    });
    let shown: Vec<_> = loaded.take(MOST_SHOWN).collect();
    let largest = shown.iter().fold(0.0, |most, (_, load)| load.length().max(most));
    let mut labelled: Vec<[f32; 2]> = Vec::new();
    for (outline, &load) in shown {
        let rect = projection.rect(outline.bounds);
        let length =
            (load.length() / largest) as f32 * (projection.rect(room).height / 4.0).min(80.0);
        let [x, y] = rect.point(0.45, 0.5);
        let way = [load[0], -load[1]].map(|part| (part / load.length()) as f32);
        let tip = [x + way[0] * length, y + way[1] * length];
        for (width, head, colour) in [(6.0, 26.0, theme.empty), (3.0, 18.0, theme.ink)] {
            frame.line(&[[x, y], tip], width, colour);
            frame.arrow(tip, way, head, colour);
        }
        if view.width > 480.0 {
            let [lift, drag] = [load[1], load[0]]
                .map(|force| brief(format!("{force:.1e}").parse().unwrap_or(force)));
            let text = format!("Lift {lift}, drag {drag}");
            let at = [x, if way[1] < 0.0 { rect.y + rect.height + 18.0 } else { rect.y - 18.0 }];
            if labelled
                .iter()
                .any(|other| (other[0] - at[0]).abs() < 150.0 && (other[1] - at[1]).abs() < 22.0)
            {
                continue;
            }
            labelled.push(at);
            frame.rounded(
                Rect::centred(at, text_width(&text, 12.0) + 20.0, 20.0),
                10.0,
                theme.empty,
            );
            frame.text(text, at, 12.0, theme.ink);
        }
    }
}
