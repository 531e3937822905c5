//! The tepidizer and the space heater go by the mean of their tiles (assumed). Their heat is in the
//! table of buildings.

use super::{Outcome, Turn};
use crate::state::build::{Kind, Medium, Status};

/// The medium, the least kg of it to a tile, and the temperature at which the heater stops, in K.
pub fn limits(kind: Kind) -> (Medium, f32, f32) {
    match kind {
        Kind::Tepidizer => (Medium::Liquid, 400.0, 358.15),
        _ => (Medium::Gas, 0.001, 343.15),
    }
}

pub fn check_tiles(turn: &mut Turn) -> Outcome {
    if !turn.world.has_heat() {
        return Err(Status::HeatIsOff);
    }
    let (medium, least_kg, hottest) = limits(turn.def.kind);
    let [mut kg, mut kelvins, mut tiles] = [0.0; 3];
    for matter in turn.tiles().map(|tile| turn.world.grid.matter(tile)) {
        if medium.includes(matter.element) {
            kg += matter.kg;
            kelvins += matter.kelvin;
            tiles += 1.0;
        }
    }
    if kg < least_kg * turn.def.footprint.tiles() as f32 {
        Err(Status::Dry)
    } else if kelvins / tiles >= hottest {
        Err(Status::TooHot(kelvins / tiles))
    } else {
        Ok(Status::Working)
    }
}
