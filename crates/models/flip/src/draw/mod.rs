//! The picture: a body of liquid with a surface, its spray, and the walls over both.

mod field;
mod outline;

use crate::constants::Constants;
use crate::liquid::Flip;
use field::{Field, Node, volume};
use sloshbox_grid::picture::{self, heat_map, shade};
use sloshbox_grid::{Context, GridLedger, Material, Method, Path};
use sloshbox_kit::frame::{Colour, Figure, Frame, Pixels, View};
use sloshbox_kit::{Area, Precision, Spot, number};

pub const VELOCITY: &str = "flow";
pub const PRESSURE: &str = "pressure";
pub const PARTICLES: &str = "particles";

/// The field's volume at the drawn surface. It is a little under a half, so that thin jets show.
const LEVEL: f32 = 0.4;
/// The most tiles that are drawn at two nodes a tile, and the most dots.
const MOST_FINE_TILES: usize = 12_000;
const MOST_DOTS: usize = 40_000;
/// The least room between two arrows, in pixels.
const ARROW_ROOM: f32 = 22.0;

pub fn picture(liquid: &Flip, context: Context, view: &View, visible: Area, frame: &mut Frame) {
    let area = visible.grown(2).overlap(liquid.terrain.layout.area()).unwrap_or(visible);
    frame.fill(view.place(area), view.theme().empty);
    frame.key.clear();
    if view.overlay == PARTICLES {
        picture::grid_lines(view, visible, frame);
        frame.key = format!("{} particles", liquid.particles.len() - liquid.removed);
        dots(liquid, view, &|at| visible.contains(Spot::new(at[0] as i32, at[1] as i32)), frame);
    } else {
        let field = Field::new(liquid, area, if area.tiles() <= MOST_FINE_TILES { 2 } else { 1 });
        let colours = colours(liquid, context, &field, view, frame);
        body(&field, colours, view, frame);
        let is_spray = |at| {
            field.place(at).is_some_and(|place| volume(&field.nodes[field.nearest(place)]) < LEVEL)
        };
        dots(liquid, view, &is_spray, frame);
        if view.overlay == VELOCITY {
            arrows(&field, view, frame);
        }
    }
    walls(liquid, view, area, frame);
    frame.outline(view.place(liquid.terrain.layout.area()).grown(1.5), 3.0, view.theme().wall);
}

fn on_screen(view: &View, [x, y]: [f32; 2]) -> [f32; 2] {
    [view.left + x * view.tile, view.bottom - y * view.tall]
}

/// In tiles/s.
fn velocity(node: &Node) -> [f32; 2] {
    let [u, v, ..] = node[1].to_array().map(|part| part / volume(node));
    [u, v]
}

fn speed(node: &Node) -> f32 {
    let [u, v] = velocity(node);
    (u * u + v * v).sqrt()
}

fn top_speed(field: &Field) -> f32 {
    field
        .nodes
        .iter()
        .filter(|node| volume(node) > LEVEL)
        .fold(0.0, |most, node| speed(node).max(most))
}

/// A colour for each node that has liquid near it.
fn colours(
    liquid: &Flip,
    context: Context,
    field: &Field,
    view: &View,
    frame: &mut Frame,
) -> Vec<Option<Colour>> {
    let constants = Constants::of(context.settings);
    let each = |colour: &dyn Fn(usize, &Node) -> Colour| {
        field
            .nodes
            .iter()
            .enumerate()
            .map(|(n, node)| (volume(node) > 0.02).then(|| colour(n, node)))
            .collect()
    };
    let tile = |node: usize| {
        let [x, y] = [node % field.width, node / field.width]
            .map(|nodes| ((nodes - 1) / field.fineness) as i32);
        liquid.terrain.layout.of(field.area.corner().offset(x, y))
    };
    match view.overlay.as_str() {
        PRESSURE => {
            // The pressure in a state is the last step's, and the start has had none.
            let mut solved = liquid.clone();
            if context.tick == 0 {
                solved.step(context, &mut GridLedger::default(), Path::Tuned);
            }
            let highest =
                solved.pressure.iter().fold(1e-6, |most: f32, &pressure| most.max(pressure));
            frame.key = format!(
                "Darkest: {} kPa",
                number::show(highest * constants.kilopascals(), Precision::Game)
            );
            each(&|node, _| heat_map(solved.pressure[tile(node)] / highest))
        }
        VELOCITY => {
            let fastest = top_speed(field).max(1.0);
            frame.key =
                format!("Darkest: {} m/s", number::show(fastest * constants.tile, Precision::Game));
            each(&|_, node| heat_map(speed(node) / fastest))
        }
        _ => {
            let height = liquid.terrain.layout.height as f32;
            let foaming_speed = (2.0 * constants.gravity.max(4.0) * height).sqrt();
            let depths = depths(field);
            each(&|n, node| {
                let [red, green, blue, _] =
                    node[0].to_array().map(|part| (255.0 * part / volume(node)) as u8);
                // Light fades with depth, and fast liquid foams.
                let deep = depths[n] / (depths[n] + 0.5 * height);
                shade(
                    Colour([red, green, blue, 255]),
                    0.1 - 0.55 * deep + 0.5 * (speed(node) / foaming_speed).min(1.0),
                )
            })
        }
    }
}

/// How much liquid lies over each node, in tiles. It spreads sideways, as light does in water.
fn depths(field: &Field) -> Vec<f32> {
    let mut depths = vec![0.0; field.nodes.len()];
    let width = field.width;
    for node in (1..depths.len() - width - 1).rev() {
        let over =
            (depths[node + width - 1] + depths[node + width] + depths[node + width + 1]) / 3.0;
        depths[node] = match volume(&field.nodes[node]) {
            // A node on the border copies the one diagonally above it and further in.
            _ if node % width == 0 => depths[node + width + 1],
            _ if node % width == width - 1 => depths[node + width - 1],
            _ if !field.is_open[node] => over,
            wet if wet > LEVEL => over + 1.0 / field.fineness as f32,
            _ => 0.8 * over,
        };
    }
    depths
}

fn body(field: &Field, colours: Vec<Option<Colour>>, view: &View, frame: &mut Frame) {
    let width = field.width;
    let count = field.nodes.len();
    let nodes_a_tile = field.fineness as f32;
    let around = |node: usize| {
        [1, width, width - 1, width + 1]
            .into_iter()
            .flat_map(move |step| [node + step, node.wrapping_sub(step)])
            .filter(move |&next| next < count)
    };
    // Walls are drawn last, so the liquid may reach a little way under them and leave no gap.
    let padded = width + 2;
    let mut volumes = vec![0.0; padded * (count / width + 2)];
    for (node, values) in field.nodes.iter().enumerate() {
        let beside = || {
            around(node).map(|next| volume(&field.nodes[next])).fold(0.0, f32::max).min(LEVEL * 1.2)
        };
        volumes[(node / width + 1) * padded + node % width + 1] =
            if field.is_open[node] { volume(values) } else { beside() };
    }
    let place = |[x, y]: [f32; 2]| {
        let Area { x: left, y: bottom, width, height } = field.area;
        // Where it meets the map's rim, the edge is kept just under that.
        let under = 1.5 / view.tile;
        let tiles = |nodes: f32, most: i32| match (nodes - 1.5) / nodes_a_tile {
            tiles if tiles <= 0.0 => -under,
            tiles if tiles >= most as f32 => most as f32 + under,
            tiles => tiles,
        };
        on_screen(view, [left as f32 + tiles(x, width), bottom as f32 + tiles(y, height)])
    };
    let loops = outline::loops(&volumes, padded, LEVEL)
        .into_iter()
        .map(|it| it.into_iter().map(place).collect())
        .collect();

    let colour = |node: usize| {
        let of_neighbour = || around(node).find_map(|next| colours[next]);
        let colour =
            if field.is_open[node] { colours[node] } else { colours[node].or_else(of_neighbour) };
        colour.map_or([0; 4], |Colour(bytes)| bytes)
    };
    let rows = (1..count / width - 1).rev();
    frame.pixels = Pixels::new(
        width - 2,
        rows.flat_map(|y| (y * width + 1..(y + 1) * width - 1).map(colour)).collect(),
    );
    let edge = if view.dark { Colour([255, 255, 255, 90]) } else { Colour([8, 50, 110, 70]) };
    frame.figures.push(Figure::Cutout { rect: view.place(field.area), loops, edge });
}

fn dots(liquid: &Flip, view: &View, is_shown: &dyn Fn([f32; 2]) -> bool, frame: &mut Frame) {
    let shown: Vec<_> = liquid.present().filter(|particle| is_shown(particle.at)).collect();
    let mut batches: Vec<(Material, Vec<[f32; 2]>)> = Vec::new();
    for particle in shown.iter().step_by(shown.len().div_ceil(MOST_DOTS).max(1)) {
        let centre = on_screen(view, particle.at);
        match batches.iter_mut().find(|(liquid, _)| *liquid == particle.liquid) {
            Some((_, centres)) => centres.push(centre),
            None => batches.push((particle.liquid, vec![centre])),
        }
    }
    let radius = (0.2 * view.tile).max(0.7);
    let is_spray = view.overlay != PARTICLES;
    for (material, centres) in batches {
        let colour =
            shade(picture::colour(material, view.theme()), if is_spray { 0.2 } else { 0.0 });
        frame.figures.push(Figure::Dots { centres, radius, colour });
    }
}

fn arrows(field: &Field, view: &View, frame: &mut Frame) {
    let fastest = top_speed(field).max(1.0);
    let apart = (ARROW_ROOM / view.tile).ceil() as i32;
    for spot in
        field.area.spots().filter(|spot| spot.x % apart == apart / 2 && spot.y % apart == apart / 2)
    {
        let centre = [spot.x as f32 + 0.5, spot.y as f32 + 0.5];
        let Some(node) = field.place(centre).map(|place| &field.nodes[field.nearest(place)]) else {
            continue;
        };
        let [u, v] = velocity(node);
        let speed = speed(node);
        if volume(node) > LEVEL && speed > 0.03 * fastest {
            let length = apart as f32 * view.tile * (0.3 + 0.55 * speed / fastest);
            frame.arrow(
                on_screen(view, centre),
                [u / speed, -v / speed],
                length,
                heat_map(speed / fastest).ink(),
            );
        }
    }
}

/// Each run of one solid along a row is one box.
fn walls(liquid: &Flip, view: &View, area: Area, frame: &mut Frame) {
    for y in area.y..area.y + area.height {
        let row = liquid.terrain.layout.at(area.x, y);
        let mut x = area.x;
        for run in liquid.terrain.solids[row..row + area.width as usize].chunk_by(|a, b| a == b) {
            if run[0] != Material::EMPTY {
                frame.fill(
                    view.place(Area::new(x, y, run.len() as i32, 1)),
                    picture::colour(run[0], view.theme()),
                );
            }
            x += run.len() as i32;
        }
    }
}
