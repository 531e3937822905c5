//! The electrolyzer and the oxygen diffuser, which stop at the same overpressure.

use super::{Outcome, Turn, reach};
use crate::sim::rules::most;
use crate::state::Matter;
use crate::state::build::Status;
use sloshbox_elements::Element;

const STORE_KG: f32 = 2.0;
/// In kg a tick.
const WATER: f32 = 0.2;
const DIFFUSED: f32 = 0.1;
pub const OXYGEN_SHARE: f32 = 0.888;
/// 70 °C and 30 °C.
const LEAST_KELVIN: f32 = 343.15;
const DIFFUSED_KELVIN: f32 = 303.15;
const MOST_GAS_KG: f32 = 1.8;
const STEPS_TESTED: usize = 3;

pub fn take_water(turn: &mut Turn) {
    turn.take_in_only(Element::WATER, STORE_KG);
}

pub fn split_water(turn: &mut Turn) -> Outcome {
    let outlet = free_outlet(turn)?;
    let water = turn.use_up(Element::WATER, WATER)?;
    let kelvin = most(water.kelvin, LEAST_KELVIN);
    let oxygen_kg = water.kg * OXYGEN_SHARE;
    turn.emit(outlet, Matter::new(Element::OXYGEN, oxygen_kg).at(kelvin));
    turn.emit(outlet, Matter::new(Element::HYDROGEN, water.kg - oxygen_kg).at(kelvin));
    Ok(Status::Handled(water))
}

/// Its algae never run out (assumed).
pub fn diffuse(turn: &mut Turn) -> Outcome {
    let outlet = free_outlet(turn)?;
    let oxygen = Matter::new(Element::OXYGEN, DIFFUSED).at(DIFFUSED_KELVIN);
    turn.emit(outlet, oxygen);
    Ok(Status::Handled(oxygen))
}

/// With liquid in the outlet nothing is tested, which is why a hydra never stops.
fn free_outlet(turn: &Turn) -> Result<usize, Status> {
    let grid = &turn.world.grid;
    let outlet = turn.tile(0, 1);
    if grid.element(outlet).is_solid() {
        return Err(Status::Buried(outlet));
    }
    let tested = reach::within_steps(grid, outlet, STEPS_TESTED, Element::is_open);
    match tested.into_iter().find(|&tile| grid.kg(tile) > MOST_GAS_KG) {
        Some(tile) => Err(Status::Overpressure(tile, grid.matter(tile), MOST_GAS_KG)),
        None => Ok(outlet),
    }
}
