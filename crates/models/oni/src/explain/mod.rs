//! Turns what the rules reported into tables and sentences.

pub mod build;
mod cautions;
mod flow_words;
pub mod heat;
mod inspector;
mod nine_rows;
mod phase_rows;
mod ranking;
pub mod readout;
pub mod reference;
mod sentences;
mod short_numbers;
mod short_rows;
pub mod trends;

pub use cautions::{cautions, suggestion};
pub use inspector::tile;

use crate::sim::trace::{Act, Offer, Phase, Recorder, Refusal, Rule};
use crate::sim::trace_next_tick;
use crate::state::{Cause, Grid, Matter, State};
use sloshbox_elements::Element;
use sloshbox_kit::{Area, Cell, Clamp, Precision, Spot, Table};

/// The coming tick, run on a copy.
pub struct TracedTick<'a> {
    pub state: &'a State,
    pub next: State,
    recorder: Recorder,
    pub precision: Precision,
}

impl<'a> TracedTick<'a> {
    pub fn new(state: &'a State, area: Area, precision: Precision) -> Self {
        let (recorder, next) = trace_next_tick(state, Recorder::of_acts(area));
        Self { state, next, recorder, precision }
    }

    pub fn acts_on(&self, tile: usize) -> &[Act] {
        self.recorder.acts_on(self.state.grid.spot(tile))
    }

    /// Only in a scene with heat.
    pub fn matter_before(&self, phase: Phase, spot: Spot) -> Matter {
        self.recorder.matter_before(phase, spot)
    }

    /// The liquid's gift between two tiles, of which `tile` is one.
    pub fn gift(&self, tile: usize, from: usize, to: usize) -> Option<(&Act, Offer)> {
        self.acts_on(tile).iter().find_map(|act| match act.rule {
            Rule::Flow(offer) if (act.from, act.to) == (Some(from), Some(to)) => Some((act, offer)),
            _ => None,
        })
    }

    pub fn mass(&self, kg: f32) -> Cell {
        Cell::mass(kg, self.precision)
    }
}

/// The mark for the limit that cut or stopped an act, if one did.
pub fn clamp(state: &State, act: &Act) -> Option<Clamp> {
    match (act.rule, act.refusal) {
        (_, Some(Refusal::UnderMinimum)) => Some(Clamp::Minimum),
        // The post's step 6: the tile led its right neighbour until it gave to the left.
        (Rule::Flow(offer), Some(Refusal::NoLead))
            if act.from.is_some_and(|from| {
                act.to == Some(from + 1)
                    && offer.had < offer.other
                    && offer.other < state.grid.kg(from)
            }) =>
        {
            Some(Clamp::Stop)
        }
        (Rule::Flow(offer), None) if act.kg < offer.wanted => Some(Clamp::Cap),
        _ => None,
    }
}

fn liquid_kg(grid: &Grid, tile: usize) -> f32 {
    if grid.element(tile).is_liquid() { grid.kg(tile) } else { 0.0 }
}

/// A number in a formula: always in full, so that the arithmetic checks out.
fn term(kg: f32) -> String {
    if kg < 0.0 { format!("({kg})") } else { (kg + 0.0).to_string() }
}

/// The post's two forms are for a layer on solid ground. Any other tiles get the phases.
pub fn table(state: &State, form: &str, spots: &[Spot], precision: Precision) -> Table {
    let grid = &state.grid;
    let area = Area::around(spots);
    if state.has_heat() && form == "heat" {
        let rows = heat::rows::all(&TracedTick::new(state, area, precision), spots);
        let is_wall = |spot| grid.element(grid.tile(spot)) == Element::WALL;
        return Table::of_tiles("heat", spots, grid.area, &is_wall, rows);
    }
    let is_on_ground =
        |tile: usize| !grid.element(tile).is_solid() && grid.bars_liquid(tile - grid.stride);
    let any = |test: &dyn Fn(usize) -> bool| spots.iter().any(|&spot| test(grid.tile(spot)));
    let has_gas = any(&|tile| grid.element(tile).is_gas());
    let is_layer = grid.area.height == 1
        || area.height == 1
            && any(&|tile| is_on_ground(tile) && (!has_gas || grid.element(tile).is_liquid()));
    let form = match form {
        "short" if is_layer => "short",
        _ if is_layer && form != "phases" => "nine",
        _ => "phases",
    };
    // The nine steps are worked from the row's left end.
    let watched = if form == "nine" { Area { x: 0, width: grid.area.width, ..area } } else { area };
    let traced = TracedTick::new(state, watched, precision);
    // The post's forms start from the masses as they stand, which a change of state overturns.
    let changes_state = |spot| {
        let acts = traced.acts_on(grid.tile(spot));
        acts.iter().any(|act| act.rule == Rule::Ledger(Cause::ChangedState))
    };
    let form = if state.has_heat() && watched.spots().any(changes_state) { "phases" } else { form };
    let mut rows = match form {
        "nine" => nine_rows::rows(&traced, spots),
        "short" => short_rows::rows(&traced, spots),
        _ => phase_rows::all(&traced, spots),
    };
    if form != "phases" {
        rows.extend(phase_rows::beside_a_layer(&traced, spots));
        if has_gas {
            rows.insert(0, phase_rows::gas(&traced, spots));
        }
    }
    let is_wall = |spot| {
        let tile = grid.tile(spot);
        let next = traced.next.grid.matter(tile);
        grid.element(tile).is_solid() && next.element.is_solid() && next.kg == grid.kg(tile)
    };
    Table::of_tiles(form, spots, grid.area, &is_wall, rows)
}
