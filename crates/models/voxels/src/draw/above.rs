//! The map from above, cut at a height.

use super::{Cutaway, Overlay};
use crate::cube::{Cube, Span};
use crate::fluid::Flow;
use crate::terrain::Block;
use crate::world::VoxelWorld;
use sloshbox_kit::frame::{Colour, Figure, Frame, Pixels, Rect, View};
use sloshbox_kit::{Area, Spot, Subjects, World};

const BLACK: Colour = Colour::rgb(0);
const WHITE: Colour = Colour::rgb(0xffffff);
/// In pixels: on smaller tiles, links would be a blur.
const SMALLEST_LINKED: f32 = 5.0;

pub fn from_above(world: &VoxelWorld, view: &View, frame: &mut Frame) {
    let cutaway = Cutaway::new(world, view.layer, &view.overlay);
    let terrain = &world.terrain;
    let [width, _, depth] = world.terrain.size;
    let rows = world.area().height;
    let tile = |cube: Cube| Spot::new(cube.xyz()[0], rows - 1 - cube.xyz()[2]);
    let middle = |cube: Cube| view.place_tile(tile(cube)).point(0.5, 0.5);
    let columns = || Span::between([0; 3], [width - 1, 0, depth - 1]).cubes().map(Cube::xyz);
    let tops: Vec<_> = columns().map(|[x, _, z]| world.topmost(x, z, cutaway.top)).collect();
    let grounds: Vec<_> = columns().map(|[x, _, z]| terrain.ground(x, z, cutaway.top)).collect();
    let shade = |(n, [x, _, z]): (usize, [i32; 3])| {
        let Some(cube) = tops[n] else { return view.theme().empty.0 };
        let colour = world
            .fluid
            .get(cube)
            .map_or_else(|| cutaway.ground_colour(cube, true), |wet| cutaway.flow_colour(wet));
        // The light comes from the top left, so ground that rises from there is lighter.
        let rise = 2 * grounds[n]
            - grounds[n - usize::from(x > 0)]
            - grounds[n - (i32::from(z > 0) * width) as usize];
        colour.towards(if rise > 0 { WHITE } else { BLACK }, 0.11 * rise.abs().min(3) as f32).0
    };
    frame.pixels = Pixels::new(width as usize, columns().enumerate().map(shade).collect());
    frame.figures =
        vec![Figure::Pixels { rect: view.place(Area::new(0, rows - depth, width, depth)) }];
    frame.key = cutaway.overlay.key().into();

    let seen = view.visible(world.area()).unwrap_or_default();
    let shows_details = |cube: &&Cube| view.tile >= SMALLEST_LINKED && seen.contains(tile(**cube));
    for &cube in tops.iter().flatten().filter(shows_details) {
        let rect = view.place_tile(tile(cube));
        match terrain.block(cube) {
            Block::Short => frame.outline(
                rect.grown(-0.15 * view.tile),
                0.12 * view.tile,
                Colour::rgb(0xcfc3ab),
            ),
            Block::Fortification => {
                for x in [0.1, 0.42, 0.74] {
                    frame.fill(rect.part([x, 0.0], [x + 0.16, 1.0]), Colour::rgb(0x30353d));
                }
            }
            _ => {}
        }
        let parent = world.fluid.get(cube).and_then(|wet| wet.parent());
        if let Some(parent) = parent.filter(|_| cutaway.overlay == Overlay::Parents) {
            let [x, y] = middle(parent);
            let [to_x, to_y] = middle(cube);
            let half = [(x + to_x) / 2.0, (y + to_y) / 2.0];
            frame.line(&[[x, y], half], 0.12 * view.tile, BLACK);
            frame.line(&[half, [to_x, to_y]], 0.12 * view.tile, WHITE);
        }
    }
    let badge = |frame: &mut Frame, cube: Cube, colour: Colour, text: String| {
        let size = (0.9 * view.tile).max(9.0);
        frame.rounded(Rect::centred(middle(cube), size + 3.0, size + 3.0), size, WHITE);
        frame.rounded(Rect::centred(middle(cube), size, size), size, colour);
        if size > 13.0 {
            frame.text(text, middle(cube), 0.6 * size, WHITE);
        }
    };
    for source in world.sources.iter().filter(|source| source.at.y() <= cutaway.top) {
        let colour = Colour::rgb(if source.flow == Flow::Water { 0x0b3f91 } else { 0xa31600 });
        badge(frame, source.at, colour, source.supply.to_string());
    }
    for &wheel in world.wheels.iter().filter(|wheel| wheel.y() <= cutaway.top) {
        badge(frame, wheel, Colour::rgb(0x7a4a1d), world.power(wheel).to_string());
    }
    let selected = view.selection.and_then(|address| world.cube(world.subject_at(address)?));
    for (cubes, colour) in cutaway.highlights(selected, view.event) {
        frame.line(
            &cubes.iter().map(|&cube| middle(cube)).collect::<Vec<_>>(),
            (0.2 * view.tile).max(2.0),
            colour,
        );
        if let Some(&end) = cubes.last() {
            frame.outline(view.place_tile(tile(end)), 2.0, colour);
        }
    }
    frame.selection(&View { selection: selected.map(|cube| Area::of(tile(cube))), ..view.clone() });
}
