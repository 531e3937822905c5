//! The first step of the coming tick, in numbers and words.

use crate::constants::{AIR, Constants, TICK, VISCOSITY};
use crate::grid::{Faces, Grid, Kind};
use crate::liquid::Flip;
use crate::project::SURFACE;
use crate::tick::Solved;
use crate::viscosity::VISCOSITIES;
use sloshbox_grid::{Context, GridLedger, Path};
use sloshbox_kit::text::count;
use sloshbox_kit::{Cell, Evidence, Precision, Reason, Row, Spot, number};

pub const PAPER: &str = "Zhu and Bridson's \"Animating sand as a fluid\" (2005)";

const BEFORE: [&str; 5] =
    ["LeftBefore", "RightBefore", "BottomBefore", "TopBefore", "DivergenceBefore"];
const AFTER: [&str; 5] = ["LeftAfter", "RightAfter", "BottomAfter", "TopAfter", "DivergenceAfter"];
const PRESSURE: &str = "Pressure";
const FACES: [&str; 4] = ["left", "right", "bottom", "top"];
const NEIGHBOURS: [[i32; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

/// What the solve did at a liquid tile.
#[derive(Clone, Copy)]
struct Record {
    /// The four faces in m/s, then the divergence in 1/s.
    before: [f32; 5],
    after: [f32; 5],
    kilopascals: f32,
    neighbours: [Kind; 4],
}

#[derive(Clone, Copy, Default)]
struct TileTrace {
    /// The volume of liquid, in tiles.
    fill: f32,
    /// Set if it counts as liquid.
    record: Option<Record>,
    /// In kPa over the open air's, if it holds trapped air.
    trapped: Option<f32>,
}

struct Trace {
    /// One for each spot.
    tiles: Vec<TileTrace>,
    steps: u32,
    iterations: u32,
    next: Flip,
}

fn trace_tile(grid: &Grid, tile: usize, step: f32, constants: Constants) -> TileTrace {
    if !grid.reached.contains(&tile) {
        return TileTrace::default();
    }
    let figures = |velocities: fn(&Faces) -> &[f32]| {
        let faces = [(0, tile), (0, tile + 1), (1, tile), (1, tile + grid.layout.stride)];
        let [left, right, bottom, top] =
            faces.map(|(axis, face)| velocities(&grid.faces[axis])[face] * constants.tile);
        [left, right, bottom, top, grid.divergence(tile, velocities)]
    };
    let record = (grid.kinds[tile] == Kind::Liquid).then(|| Record {
        before: figures(|faces| &faces.pushed),
        after: figures(|faces| &faces.solved),
        kilopascals: grid.impulse[tile] / step * constants.kilopascals(),
        neighbours: grid.layout.around(tile).map(|next| grid.kinds[next]),
    });
    let trapped =
        grid.pockets.at(tile).map(|_| grid.impulse[tile] / step * constants.kilopascals());
    TileTrace { fill: grid.filled[tile][0], record, trapped }
}

fn trace_next_tick(liquid: &Flip, context: Context, spots: &[Spot]) -> Trace {
    let mut next = liquid.clone();
    let mut first = None;
    let constants = Constants::of(context.settings);
    let mut watch = |Solved { grid, step, steps, iterations }: Solved| {
        if step == 0 {
            let length = TICK / steps as f32;
            let of_spot = |&spot: &Spot| trace_tile(grid, grid.layout.of(spot), length, constants);
            first = Some((spots.iter().map(of_spot).collect(), steps, iterations));
        }
    };
    next.tick(context, &mut GridLedger::default(), Path::Tuned, &mut watch);
    let (tiles, steps, iterations) = first.unwrap_or_default();
    Trace { tiles, steps, iterations, next: if liquid.is_asleep() { liquid.clone() } else { next } }
}

fn divergence_formula(figures: [f32; 5], context: Context, precision: Precision) -> String {
    let [left, right, bottom, top] =
        [0, 1, 2, 3].map(|face| match number::show(figures[face], precision) {
            negative if negative.starts_with('-') => format!("({negative})"),
            positive => positive,
        });
    let divergence = number::show(figures[4], precision);
    let tile = Constants::of(context.settings).tile;
    format!("({right} − {left} + {top} − {bottom}) m/s / {tile} m = {divergence} a second")
}

pub fn rows(
    liquid: &Flip,
    context: Context,
    spots: &[Spot],
    precision: Precision,
) -> (Vec<Row>, Flip) {
    let Trace { tiles, steps, iterations, next } = trace_next_tick(liquid, context, spots);
    let row = |label, about, cell: &dyn Fn(Spot, Record) -> Cell| {
        let dry = Cell::default()
            .because("The tile is not liquid, so it is left out of the solve".into(), &[]);
        let cells = spots
            .iter()
            .zip(&tiles)
            .map(|(&spot, tile)| tile.record.map_or(dry.clone(), |record| cell(spot, record)));
        Row::new(label, about, cells.collect())
    };
    let Constants { viscosity, friction, sleeps, .. } = Constants::of(context.settings);
    let has_drag = viscosity + friction > 0.0 || sleeps;
    let figure = |figure| Cell::figure(figure, precision);
    let divergence = |labels: [&'static str; 5], about, figures: fn(Record) -> [f32; 5]| {
        row(labels[4], about, &|spot, record| {
            let faces = [0, 1, 2, 3].map(|face| (labels[face], spot));
            figure(figures(record)[4])
                .in_unit("/s")
                .because(divergence_formula(figures(record), context, precision), &faces)
        })
    };
    let fill = |tile: &TileTrace| {
        figure(tile.fill).because(format!("A tile is liquid above {SURFACE}"), &[])
    };
    let mut rows = vec![Row::new(
        "Fill",
        "The volume of the particles round the tile's centre, in tiles",
        tiles.iter().map(fill).collect(),
    )];
    rows.extend((0..4).map(|face| {
        row(BEFORE[face], "The face's velocity, rightward or upward, in m/s", &|_, record| {
            let why = match record.neighbours[face] {
                Kind::Solid => "Set by the wall or the inlet",
                _ if has_drag => "The mean of the particles near the face, by mass, after one step of gravity, viscosity and drag",
                _ if face < 2 => "The mean of the particles near the face, by mass",
                _ => "The mean of the particles near the face, by mass, plus one step of gravity",
            };
            figure(record.before[face]).in_unit("m/s").because(why.into(), &[])
        })
    }));
    rows.push(divergence(
        BEFORE,
        "How fast the tile's liquid would grow, as a share a second",
        |record| record.before,
    ));
    rows.push(row(
        PRESSURE,
        "What leaves no divergence in any liquid tile, in kPa",
        &|spot, record| {
            let why = format!(
                "Solved for all tiles at once, in {}; step 1 of {steps}",
                count(iterations as usize, "iteration")
            );
            figure(record.kilopascals).in_unit("kPa").because(why, &[(BEFORE[4], spot)])
        },
    ));
    rows.extend((0..4).map(|face| {
        row(
            AFTER[face],
            "The same once the difference in pressure across it has pushed",
            &|spot, record| {
                let [dx, dy] = NEIGHBOURS[face];
                let [before, push, after] = [
                    record.before[face],
                    record.after[face] - record.before[face],
                    record.after[face],
                ]
                .map(|it| number::show(it, precision));
                let sources =
                    [(BEFORE[face], spot), (PRESSURE, spot), (PRESSURE, spot.offset(dx, dy))];
                figure(record.after[face])
                    .in_unit("m/s")
                    .because(format!("{before} + ({push}) from the pressure = {after}"), &sources)
            },
        )
    }));
    rows.push(divergence(AFTER, "What the solve has left", |record| record.after));
    for row in rows.iter_mut() {
        row.strong = row.label == PRESSURE;
    }
    (rows, next)
}

pub fn reasons(
    liquid: &Flip,
    context: Context,
    spot: Spot,
    precision: Precision,
) -> (Vec<Reason>, Flip) {
    let Trace { tiles, steps, iterations, next } = trace_next_tick(liquid, context, &[spot]);
    let show = |figure| number::show(figure, precision);
    let published = |phase, what, why| Reason {
        phase,
        what,
        why,
        clamp: None,
        evidence: Evidence::Published,
        source: PAPER,
    };
    let assumed = |phase, what, why| Reason {
        evidence: Evidence::Assumed,
        source: "Sloshbox",
        ..published(phase, what, why)
    };
    let mut reasons = Vec::new();
    if let Some(nozzle) = next.nozzles.iter().find(|nozzle| nozzle.spot == spot) {
        let (what, why) = match nozzle.side {
            None => ("Pours nothing".into(), "Its mouth is walled up."),
            _ if nozzle.is_stalled => (
                "Pours nothing".into(),
                "Its vessel is sealed and full, and liquid cannot be squeezed.",
            ),
            _ => (
                format!(
                    "Pours at {} m/s",
                    show(nozzle.speed * Constants::of(context.settings).tile)
                ),
                "It sets that velocity on its face, and adds the particles that pass it.",
            ),
        };
        reasons.push(assumed("Inlets and drains", what, why.into()));
    }
    let inside = liquid.particles_in(spot).count();
    if inside > 0 {
        let why = "A full tile has four on average, so its mass jumps as they cross its sides.";
        reasons.push(assumed(
            "Particles",
            format!("Holds {}", count(inside, "particle")),
            why.into(),
        ));
    }
    let TileTrace { fill, record, trapped } = tiles[0];
    let constants = Constants::of(context.settings);
    if inside > 0 && liquid.is_asleep() {
        let why = "All was calm for a while, so nothing moves until the scene is changed. Below is what a step would do.";
        reasons.push(assumed("Rest", "Sleeps".into(), why.into()));
    }
    let viscosities = liquid.particles_in(spot).map(|it| VISCOSITIES[it.liquid.index()]);
    if let Some(own) = viscosities.reduce(f32::max).filter(|_| constants.viscosity > 0.0) {
        let what =
            format!("Has a viscosity of {} Pa s", show(own * context.settings.of(&VISCOSITY)));
        let why =
            "That draws each face's velocity towards its neighbours', and towards 0 at a wall.";
        reasons.push(assumed("To the grid", what, why.into()));
    }
    if let Some(over) = trapped {
        let whole = show(over + context.settings.of(&AIR));
        let why = format!(
            "That is {} kPa more than the open air. By Boyle's law, the pocket's pressure times its volume stays the same.",
            show(over)
        );
        reasons.push(assumed("The solve", format!("Holds trapped air at {whole} kPa"), why));
    }
    match record {
        Some(Record { before, after, kilopascals, .. }) => {
            let faces = |figures: [f32; 5]| {
                [0, 1, 2, 3]
                    .map(|face| format!("{} {}", FACES[face], show(figures[face])))
                    .join(", ")
            };
            let change = if before[4] > 0.0 { "grow" } else { "shrink" };
            let velocities = format!("In m/s, rightward or upward: {}.", faces(before));
            let solve = format!(
                "Found for all tiles at once, in {}. It leaves a divergence of {} a second.",
                count(iterations as usize, "iteration"),
                show(after[4])
            );
            let result = format!(
                "The faces now have: {}. This tick takes {}.",
                faces(after),
                count(steps as usize, "such step")
            );
            reasons.extend([
                published(
                    "To the grid",
                    "Its faces take the particles' velocities, and gravity".into(),
                    velocities,
                ),
                published(
                    "To the grid",
                    format!("Left alone, its liquid would {change}"),
                    format!("{}.", divergence_formula(before, context, precision)),
                ),
                published(
                    "The solve",
                    format!("A pressure of {} kPa prevents that", show(kilopascals)),
                    solve,
                ),
                published(
                    "Back to the particles",
                    "They take the change in velocity, and move".into(),
                    result,
                ),
            ]);
        }
        None if fill > 0.0
            && trapped.is_none()
            && !liquid.terrain.is_solid(liquid.terrain.layout.of(spot)) =>
        {
            let why = format!(
                "It is {} full, and counts as liquid only above {SURFACE}. What is in it flies freely, or rides on the liquid beside it.",
                show(fill)
            );
            reasons.push(assumed("To the grid", "Has no pressure".into(), why));
        }
        _ => {}
    }
    (reasons, next)
}
