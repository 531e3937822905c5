//! Every liquid's properties, and what the engine finds that they lead to.

use crate::sim::{Oni, Path};
use crate::state::{Matter, Settings, State};
use sloshbox_elements::Element;
use sloshbox_kit::{
    Area, Cell, Column, Precision, Problem, ProblemKind, Result, Row, Spot, Table, mass,
};

/// The time to come to rest grows with the load, and the sheet has 52 liquids.
const HEAVIEST_LOAD: f32 = 2000.0;

const COLUMNS: [&str; 10] = [
    "MaxMass",
    "Viscosity",
    "Minimum flow",
    "Molar mass",
    "Spills left from",
    "Spills right from",
    "Left caps from",
    "Right caps from",
    "Tiles covered",
    "Ticks to rest",
];

pub fn table(load: f32) -> Result<Table> {
    if load <= 0.0 || load > HEAVIEST_LOAD {
        let kind = if load <= 0.0 { ProblemKind::BadInput } else { ProblemKind::PastLimit };
        let cause = format!("the load must be more than 0 and at most {HEAVIEST_LOAD} kg");
        return Err(Problem::new(cause).of_kind(kind));
    }
    let mut liquids: Vec<_> = Element::all()
        .filter(|&element| element.is_liquid() && element != Element::CUSTOM)
        .collect();
    liquids.sort_by_key(|liquid| liquid.name());
    let rows = liquids.into_iter().map(|liquid| row(liquid, load)).collect();
    Ok(Table {
        form: "reference",
        corner: "Liquid".into(),
        columns: COLUMNS.map(Column::named).into(),
        rows,
    })
}

fn row(element: Element, load: f32) -> Row {
    let liquid = element.facts().fluid;
    let properties =
        [liquid.max_mass, liquid.viscosity, liquid.min_horizontal_flow, liquid.molar_mass];
    let mut cells: Vec<_> = properties.map(|figure| Cell::number(mass::as_printed(figure))).into();
    // The least mass in the middle one of three tiles that makes such a gift to the tile at x.
    for (x, gift) in [
        (0, f32::MIN_POSITIVE),
        (2, f32::MIN_POSITIVE),
        (0, liquid.viscosity),
        (2, liquid.viscosity),
    ] {
        let is_reached = |kg| {
            let mut world = floor(element, kg, 1);
            world.run_tick(Path::Tuned);
            world.grid.kg(world.grid.tile(Spot::new(x, 0))) >= gift
        };
        cells.push(
            least_mass(is_reached)
                .map_or(Cell { text: "never".into(), ..Cell::default() }, rounded),
        );
    }
    // At rest, each tile holds at least two minimum flows more than the next one out.
    let mut world =
        floor(element, load, (load / (2.0 * liquid.min_horizontal_flow)).sqrt() as i32 + 3);
    let ticks = loop {
        world.run_tick(Path::Tuned);
        if let Some(since) = world.proved_still_since() {
            break since;
        }
    };
    let covered = world.grid.row(0).filter(|&tile| world.grid.kg(tile) > 0.0).count();
    cells.extend([covered as f64, ticks.into()].map(Cell::number));
    Row { label: element.name().into(), cells, ..Row::default() }
}

/// Shown to five figures, rounded up so that the shown mass does flow. A threshold found in `f32`
/// may lie a last digit over the round one, which is let pass.
fn rounded(kg: f32) -> Cell {
    let place = f64::from(kg).log10().floor() as i32 - 4;
    let figures = (f64::from(kg) / 10f64.powi(place) - 0.05).ceil();
    let shown = sloshbox_kit::number::exact(&format!("{figures}e{place}")).unwrap_or_default();
    Cell { text: shown.to_string(), ..Cell::mass(kg, Precision::Full) }
}

/// One painted tile with `reach` empty ones on each side.
fn floor(element: Element, kg: f32, reach: i32) -> Oni {
    let mut state = State::empty(Area::new(0, 0, 2 * reach + 1, 1), Settings::default());
    state.grid.live.set(state.grid.tile(Spot::new(reach, 0)), Matter::new(element, kg));
    state.reset_ledger();
    Oni::new(state)
}

/// Bisects for the exact `f32`. That works on the bits, since positive floats are in their order.
fn least_mass(is_reached: impl Fn(f32) -> bool) -> Option<f32> {
    let mut low = 1e-6_f32.to_bits();
    let mut high = 1e6_f32.to_bits();
    while high - low > 1 {
        let middle = low.midpoint(high);
        if is_reached(f32::from_bits(middle)) {
            high = middle;
        } else {
            low = middle;
        }
    }
    Some(f32::from_bits(high)).filter(|&kg| is_reached(kg))
}
