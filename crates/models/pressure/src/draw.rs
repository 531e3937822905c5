//! The picture: each tile filled to its level, darker where it is squeezed.

use crate::amounts::Pressure;
use crate::constants::{Constants, FULL};
use sloshbox_grid::picture::{self, heat_map, shade};
use sloshbox_grid::{Context, Material, Method, Side, State};
use sloshbox_kit::frame::{Colour, Figure, Frame, Pixels, Theme, View, text_width};
use sloshbox_kit::{Area, mass, number};

pub const PRESSURE: &str = "pressure";
pub const FLOW: &str = "flow";
/// The most pixels in the image. Within that, a tile has as many rows as it is tall on screen.
const MOST_PIXELS: usize = 200_000;
/// From these widths in pixels, a tile has room for an arrow and for its mass.
const ARROWS_FROM: f32 = 9.0;
const MASSES_FROM: f32 = 40.0;

/// A tile is `liquid` up to `level`, from 0 to 1, and `air` over that.
struct Look {
    air: Colour,
    liquid: Colour,
    level: f32,
}

pub fn picture(grid: &Pressure, context: Context, view: &View, visible: Area, frame: &mut Frame) {
    let held = grid.sum(&grid.planes_of(State::Liquid));
    let constants = Constants::of(context.settings);
    let fullest = held.iter().fold(1.001 * FULL, |most, &litres| litres.max(most));
    let shows_pressure = view.overlay == PRESSURE;
    let look = |spot| {
        let tile = grid.index(spot);
        let squeeze = (held[tile] - FULL).max(0.0);
        let tint = |liquid| {
            if shows_pressure {
                heat_map(squeeze / (fullest - FULL))
            } else {
                shade(liquid, -0.5 * squeeze / (squeeze + 2.0 * FULL))
            }
        };
        look_of(grid, tile, &held, view.theme(), tint)
    };
    let rows = (MOST_PIXELS / visible.tiles()).clamp(1, view.tall.max(1.0) as usize);
    let mut colours = Vec::with_capacity(visible.tiles() * rows);
    for y in (visible.y..visible.y + visible.height).rev() {
        let looks: Vec<_> = Area { y, height: 1, ..visible }.spots().map(look).collect();
        for under in (0..rows).rev() {
            colours.extend(
                looks
                    .iter()
                    .map(|it| it.air.towards(it.liquid, it.level * rows as f32 - under as f32).0),
            );
        }
    }
    frame.pixels = Pixels::new(visible.width as usize, colours);
    frame.figures.push(Figure::Pixels { rect: view.place(visible) });
    picture::grid_lines(view, visible, frame);
    frame.key = match view.overlay.as_str() {
        PRESSURE => format!("Darkest: {} L in a tile", number::show(fullest, view.precision)),
        FLOW => "Arrows show each tile's gifts, summed".into(),
        _ => "Darker liquid is squeezed".into(),
    };
    if view.tile < ARROWS_FROM {
        return;
    }
    for spot in visible.spots().filter(|&spot| held[grid.index(spot)] > 0.0) {
        let centre = view.place_tile(spot).point(0.5, 0.5);
        let Look { air, liquid, level } = look(spot);
        let ink = if level > 0.5 { liquid } else { air }.ink();
        if view.overlay == FLOW {
            let gifts = grid.giving(grid.index(spot), &held, constants).gifts();
            let net = |to: Side| gifts[to as usize] - gifts[to.opposite() as usize];
            arrow(centre, [net(Side::Right), net(Side::Down)], view.tile, ink, frame);
        } else if view.tile >= MASSES_FROM {
            let text = mass::show_bare(grid.tile(spot).kg(), view.precision);
            let size = (0.9 * view.tile / text_width(&text, 1.0)).min(0.24 * view.tile).min(22.0);
            if size >= 8.0 {
                frame.text(text, centre, size, ink);
            }
        }
    }
}

/// Its length grows with the root of the gift, to a whole tile at 200 litres.
fn arrow(centre: [f32; 2], [dx, dy]: [f32; 2], tile: f32, ink: Colour, frame: &mut Frame) {
    let litres = (dx * dx + dy * dy).sqrt();
    if litres > 0.5 {
        frame.arrow(
            centre,
            [dx / litres, dy / litres],
            tile * (0.3 + 0.6 * (litres / 200.0).sqrt().min(1.0)),
            ink,
        );
    }
}

fn look_of(
    grid: &Pressure,
    tile: usize,
    held: &[f32],
    theme: &Theme,
    tint: impl Fn(Colour) -> Colour,
) -> Look {
    if !grid.is_open(tile) {
        let solid = picture::colour(grid.solid_in(tile).unwrap_or(Material::WALL), theme);
        return Look { air: solid, liquid: solid, level: 1.0 };
    }
    let mut air = theme.empty;
    let mut liquid = theme.empty;
    let mut mixed = 0.0;
    for plane in grid.planes.iter().rev().filter(|plane| plane.litres[tile] > 0.0) {
        let colour = picture::colour(plane.material, theme);
        let litres = plane.litres[tile];
        if plane.material.is_liquid() {
            mixed += litres;
            liquid = liquid.towards(colour, litres / mixed);
        } else {
            let cover = (litres / FULL).sqrt().min(0.9);
            air = air.towards(colour, cover);
            liquid = liquid.towards(colour, cover / 2.0);
        }
    }
    let liquid = tint(liquid);
    let fill = held[tile] / FULL;
    let below = tile - grid.stride;
    // Liquid in mid-air, or under more liquid, has no level: it shows as a paler tile.
    let is_falling =
        grid.is_open(below) && held[below] < 0.95 * FULL || held[tile + grid.stride] > 0.1 * FULL;
    if is_falling && fill < 1.0 {
        Look { air, liquid: air.towards(liquid, fill.sqrt()), level: 1.0 }
    } else {
        Look { air, liquid, level: fill.min(1.0) }
    }
}
