//! A row as a spreadsheet: the nine steps as live formulas, a block for each tick.

mod formulas;

use crate::state::{Building, Fixture, Machine, Matter, State};
use formulas::{Inputs, MASSES, Places, STEPS, Tile, Worked};
use rust_xlsxwriter::{
    Color, ConditionalFormat2ColorScale, Format, FormatAlign, Formula, Workbook, Worksheet,
    XlsxError,
};
use sloshbox_elements::Element;
use sloshbox_kit::{Problem, ProblemKind, Result, mass, refuse};

/// Tiles times ticks. Each makes thirteen formulas.
const MOST_TILE_TICKS: usize = 20_000;

const HOW_TO: &str = "Change any yellow cell and the ticks follow. Type # for a wall. The Steps sheet has the working.";
const ROUNDING: &str = "A sheet computes with more digits than the game does, so a gift within rounding of the minimum \
                        flow may be made here and not there, or the other way round.";
const CREDIT: &str = "The nine steps are from mathmanican's post \"ONIversity: Hydrodynamics\", as corrected in Sloshbox. Unofficial.";

pub fn write(state: &State, title: &str, ticks: u32, notes: &[&str]) -> Result<Vec<u8>> {
    let (name, inputs) = read_inputs(state)?;
    let most_ticks = MOST_TILE_TICKS / inputs.tiles.len();
    if !(1..=most_ticks).contains(&(ticks as usize)) {
        let kind = if ticks == 0 { ProblemKind::BadInput } else { ProblemKind::PastLimit };
        let cause = format!("a workbook of this row can hold 1 to {most_ticks} ticks");
        return Err(Problem::new(cause).of_kind(kind));
    }
    let notes = [&[HOW_TO, ROUNDING, CREDIT], notes].concat();
    build(&inputs, name, title, ticks, &notes)
        .map_err(|error| Problem::new(format!("the workbook could not be written: {error}")))
}

fn read_inputs(state: &State) -> Result<(&'static str, Inputs)> {
    if state.grid.area.height > 1 {
        refuse!(
            "a workbook holds the nine steps for a single row, and this map is {} tiles high",
            state.grid.area.height
        );
    }
    if state.has_heat() {
        refuse!("a workbook holds the nine steps of flow, and no heat; turn heat off first");
    }
    if state.build().is_some() {
        refuse!(
            "a workbook cannot hold the game's buildings; it knows walls, holes, drips and bottles"
        );
    }
    let mut elements = Vec::new();
    let mut tiles = Vec::new();
    for (x, at) in state.grid.row(0).enumerate() {
        let Matter { element, kg, .. } = state.grid.matter(at);
        let mut tile =
            Tile { kg: (!element.is_solid()).then(|| mass::as_printed(kg)), ..Tile::default() };
        if element.is_fluid() {
            elements.push(element);
        }
        match state.building(at) {
            _ if state.grid.backdrops[at].is_space()
                || element.facts().solid.emission.is_some() =>
            {
                refuse!(
                    "tile {x} is open to space or gives off gas, which a workbook cannot hold; it knows walls, holes, drips and bottles"
                )
            }
            None | Some(Building::Fixture(Fixture::Mesh)) => {}
            Some(Building::Fixture(fixture)) if fixture.is_of_a_solid() => {}
            Some(Building::Fixture(Fixture::Drop)) => tile.is_drop = true,
            Some(Building::Machine(Machine::Drip { element, kg_a_second, .. })) => {
                elements.push(element);
                tile.drip = mass::as_printed(kg_a_second);
            }
            Some(Building::Machine(Machine::Bottle { element, kg, .. })) => {
                elements.push(element);
                tile.bottle = mass::as_printed(kg);
            }
            Some(_) => refuse!(
                "tile {x} has a building that a workbook cannot hold; it knows walls, holes, drips and bottles"
            ),
        }
        tiles.push(tile);
    }
    let element: Element = elements.first().copied().unwrap_or(state.settings.liquid);
    if let Some(other) = elements.iter().find(|other| other.is_gas() || **other != element) {
        refuse!("a workbook holds one liquid in vacuum, and this row also has {}", other.name());
    }
    let liquid = state.settings.of(element);
    let [viscosity, minimum] = [liquid.viscosity, liquid.min_horizontal_flow].map(mass::as_printed);
    Ok((
        element.name(),
        Inputs { viscosity, minimum, trace: if state.settings.vanish { 0.01 } else { 0.0 }, tiles },
    ))
}

fn build(
    inputs: &Inputs,
    liquid: &str,
    title: &str,
    ticks: u32,
    notes: &[&str],
) -> Result<Vec<u8>, XlsxError> {
    let mut masses = Worksheet::new();
    let mut steps = Worksheet::new();
    let bold = Format::new().set_bold();
    let heading =
        bold.clone().set_background_color(Color::RGB(0xe9eef2)).set_align(FormatAlign::Right);
    let input =
        Format::new().set_background_color(Color::RGB(0xfff6cc)).set_align(FormatAlign::Right);
    let places = Places::new(notes.len() as u32);
    let width = inputs.tiles.len() as u16;

    // Written as text, so a title that starts with = is no formula.
    masses.set_name(MASSES)?.write_string_with_format(
        0,
        0,
        if title.is_empty() { liquid } else { title },
        &bold.clone().set_font_size(14),
    )?;
    masses.write_column(1, 0, notes.iter().copied())?;
    let properties = [
        ("Viscosity (kg)", inputs.viscosity),
        ("Minimum flow (kg)", inputs.minimum),
        ("Vanishes under (kg)", inputs.trace),
    ];
    for (row, (label, value)) in (places.properties..).zip(properties) {
        masses.write_string(row, 0, label)?.write_number_with_format(row, 1, value, &input)?;
    }
    masses.write_string(places.properties, 2, format!("  of {liquid}"))?;
    masses.write_column(
        places.buildings,
        0,
        ["Drop (1 if it has no floor)", "Drip (kg/s)", "Bottle (kg)"],
    )?;
    let head_row = |sheet: &mut Worksheet, row: u32, corner: &str| {
        sheet.write_string_with_format(
            row,
            0,
            corner,
            &heading.clone().set_align(FormatAlign::Left),
        )?;
        sheet.write_row_with_format(row, 1, 0..width, &heading).map(|_| ())
    };
    head_row(&mut masses, places.buildings - 1, "Tile")?;
    head_row(&mut masses, places.tick_0 - 1, "Mass (kg) of tile")?;
    for (column, tile) in (1..).zip(&inputs.tiles) {
        for (row, value) in
            (places.buildings..).zip([f64::from(u8::from(tile.is_drop)), tile.drip, tile.bottle])
        {
            masses.write_number_with_format(row, column, value, &input)?;
        }
        match tile.kg {
            Some(kg) => masses.write_number_with_format(places.tick_0, column, kg, &input)?,
            None => masses.write_string_with_format(places.tick_0, column, "#", &input)?,
        };
    }
    masses.write_column(places.tick_0, 0, (0..=ticks).map(|tick| format!("Tick {tick}")))?;

    steps.set_name("Steps")?;
    // A step that is not reached gives an empty text, which the library would cache as 0.
    steps.set_formula_result_default("");
    let mut now = inputs.tiles.iter().map(|tile| tile.kg).collect::<Vec<_>>();
    let right_aligned = Format::new().set_align(FormatAlign::Right);
    let formula = |Worked { formula, result }| Formula::new(formula).set_result(result);
    for tick in 0..ticks {
        let top = Places::block(tick);
        head_row(&mut steps, top - 1, &format!("Tick {tick} to {}", tick + 1))?;
        steps.write_column(top, 0, STEPS)?;
        for (column, (working, next)) in (1..).zip(formulas::tick(inputs, &places, tick, &mut now))
        {
            for (row, worked) in (top..).zip(working) {
                steps.write_formula_with_format(row, column, formula(worked), &right_aligned)?;
            }
            masses.write_formula_with_format(
                places.tick_0 + tick + 1,
                column,
                formula(next),
                &right_aligned,
            )?;
        }
    }
    let shading = ConditionalFormat2ColorScale::new()
        .set_minimum_color(Color::White)
        .set_maximum_color(Color::RGB(0x7fbdf1));
    masses.add_conditional_format(places.tick_0 + 1, 1, places.tick_0 + ticks, width, &shading)?;

    let mut workbook = Workbook::new();
    for mut sheet in [masses, steps] {
        sheet.set_column_width(0, 28)?.set_column_range_width(1, width, 11)?;
        workbook.push_worksheet(sheet);
    }
    workbook.define_name("Viscosity", &format!("={MASSES}!$B${}", places.properties + 1))?;
    workbook.define_name("MinimumFlow", &format!("={MASSES}!$B${}", places.properties + 2))?;
    workbook.define_name("VanishesUnder", &format!("={MASSES}!$B${}", places.properties + 3))?;
    workbook.save_to_buffer()
}
