//! The parts of a picture that the methods share.

use crate::{Context, Fixture, Material, Side};
use sloshbox_kit::frame::{Colour, Frame, Rect, Theme, View};
use sloshbox_kit::{Area, Spot};

/// From this width in pixels, tiles have lines between them.
const LINED_FROM: f32 = 16.0;

pub fn colour(material: Material, theme: &Theme) -> Colour {
    match material {
        Material::EMPTY => theme.empty,
        Material::WALL => theme.wall,
        _ => Colour::rgb(material.colour()),
    }
}

/// Darker for a negative `amount`, lighter for a positive one, up to 1.
pub fn shade(colour: Colour, amount: f32) -> Colour {
    colour.towards(Colour::rgb(if amount < 0.0 { 0x04122b } else { 0xffffff }), amount.abs())
}

/// From pale yellow at 0 through red to dark violet at 1. It also reads without colour.
pub fn heat_map(share: f32) -> Colour {
    const STOPS: [u32; 5] = [0xfdf0b0, 0xf9ad54, 0xe4574f, 0x9a2d7f, 0x3b1a6e];
    let along = share.clamp(0.0, 0.9999) * 4.0;
    let stop = |n: usize| Colour::rgb(STOPS[along as usize + n]);
    stop(0).towards(stop(1), along.fract())
}

/// Faint lines between tiles that are large enough.
pub fn grid_lines(view: &View, visible: Area, frame: &mut Frame) {
    if view.tile < LINED_FROM {
        return;
    }
    let all = view.place(visible);
    let thickness = 1.0 / view.density;
    let faint = Colour([128, 140, 152, 44]);
    for x in visible.x + 1..visible.x + visible.width {
        frame.fill(Rect { x: view.place_tile(Spot::new(x, 0)).x, width: thickness, ..all }, faint);
    }
    for y in visible.y..visible.y + visible.height - 1 {
        frame.fill(Rect { y: view.place_tile(Spot::new(0, y)).y, height: thickness, ..all }, faint);
    }
}

pub(crate) fn fixtures(context: Context, view: &View, visible: Area, frame: &mut Frame) {
    let theme = view.theme();
    for &(spot, fixture) in context.fixtures.iter().filter(|&&(spot, _)| visible.contains(spot)) {
        let rect = view.place_tile(spot);
        match fixture {
            Fixture::Drain => {
                frame.fill(rect, theme.wall.towards(theme.empty, 0.72));
                for left in [0.12, 0.62] {
                    frame.fill(
                        rect.part([left, 0.0], [left + 0.26, 1.0]),
                        theme.wall.towards(theme.empty, 0.2),
                    );
                }
            }
            Fixture::Inlet(inlet) => {
                let [dx, dy] = inlet.side.unwrap_or(Side::Down).step().map(|step| step as f32);
                frame.fill(rect, shade(colour(inlet.liquid, theme), -0.55));
                frame.arrow(
                    rect.point(0.5, 0.5),
                    [dx, -dy],
                    0.85 * view.tile.min(view.tall),
                    Colour::rgb(0xffffff),
                );
            }
        }
    }
}
