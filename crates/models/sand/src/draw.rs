//! The picture: a pixel to a tile.

use crate::explain;
use crate::tick::Event;
use crate::units::Sand;
use sloshbox_grid::picture::{self, shade};
use sloshbox_grid::{Context, Material, State};
use sloshbox_kit::frame::{Colour, Figure, Frame, Pixels, View};
use sloshbox_kit::{Area, Spot, chance};

pub const MOVES: &str = "flow";
/// From this width in pixels, a tile has room for an arrow.
const ARROWS_FROM: f32 = 9.0;

pub fn picture(sand: &Sand, context: Context, view: &View, visible: Area, frame: &mut Frame) {
    let theme = view.theme();
    let palette: Vec<_> =
        Material::all().map(|it| (picture::colour(it, theme), it.state())).collect();
    let shows_moves = view.overlay == MOVES;
    let traced = shows_moves.then(|| explain::trace_next_tick(sand, context, visible));
    let destination = |spot| {
        let (trace, _) = traced.as_ref()?;
        trace
            .of(spot)
            .find_map(|event| if let Event::Left { to, .. } = event { Some(to) } else { None })
    };
    let colour = |spot: Spot| {
        let material = sand.material(spot);
        let tile = sand.index(spot);
        let (plain, state) = palette[material.index()];
        // From -1 to 1.
        let grain = |salt: u32| (chance::mix(tile as u32 + salt) >> 24) as f32 / 128.0 - 1.0;
        match state {
            _ if material == Material::EMPTY || material == Material::WALL => plain,
            _ if shows_moves => {
                plain.towards(theme.empty, if destination(spot).is_some() { 0.0 } else { 0.65 })
            }
            State::Gas if material == Material::FIRE => Colour::rgb(0xf2500f)
                .towards(Colour::rgb(0xffd23e), 0.5 + 0.5 * grain(context.tick / 3 * 7919)),
            State::Gas => plain.towards(theme.empty, 0.3 + 0.15 * grain(0)),
            State::Liquid if sand.at(tile + sand.stride) == Material::EMPTY => shade(plain, 0.22),
            State::Liquid => plain,
            _ => shade(plain, 0.09 * grain(0)),
        }
    };
    let mut colours = Vec::with_capacity(visible.tiles());
    for y in (visible.y..visible.y + visible.height).rev() {
        colours.extend((visible.x..visible.x + visible.width).map(|x| colour(Spot::new(x, y)).0));
    }
    frame.pixels = Pixels::new(visible.width as usize, colours);
    frame.figures.push(Figure::Pixels { rect: view.place(visible) });
    picture::grid_lines(view, visible, frame);
    frame.key = if shows_moves {
        "Pale units stay where they are"
    } else {
        "A tile holds one whole unit or none"
    }
    .into();
    if !shows_moves || view.tile < ARROWS_FROM {
        return;
    }
    for spot in visible.spots() {
        let Some(to) = destination(spot) else { continue };
        let [dx, dy] = [to.x - spot.x, spot.y - to.y].map(|step| step as f32);
        let length = (dx * dx + dy * dy).sqrt();
        let ink = picture::colour(sand.material(spot), theme).ink();
        frame.arrow(
            view.place_tile(spot).point(0.5, 0.5),
            [dx / length, dy / length],
            0.7 * view.tile,
            ink,
        );
    }
}
