//! The numbers in a token, which a question can vary.

use super::{Token, buildings};
use crate::state::{Building, Door, Machine, Matter, Settings};
use sloshbox_kit::text::quote;
use sloshbox_kit::tiles::TokenNumber;
use sloshbox_kit::{Quantity, QuantityKind, Result, Setting, refuse};

const DRIP: Quantity = Quantity::new("drip", "Rate of the drip", "kg/s", QuantityKind::Level);
const VENT: Quantity = Quantity::new("vent", "Rate of the vent", "kg/s", QuantityKind::Level);
const BOTTLE: Quantity = Quantity::new("bottle", "Load of the bottle", "kg", QuantityKind::Level);
const DOOR: Quantity = Quantity::new("door", "Open time of the door", "s", QuantityKind::Level);

impl Token {
    /// Its mass, then its building's number, as far as it has them.
    pub fn numbers(&self, settings: &Settings) -> Vec<TokenNumber> {
        let mass = self.fluid(settings).map(|it| TokenNumber::mass(it.element.name(), it.kg));
        mass.into_iter().chain(self.machine_setting().map(TokenNumber::of_building)).collect()
    }

    /// The token with the `n`th of [`Token::numbers`] changed, if a token may have that value.
    pub fn with_number(mut self, n: usize, value: f32, settings: &Settings) -> Result<Self> {
        if n >= self.numbers(settings).len() {
            refuse!("{} has no such number", quote(&self.write(None)));
        }
        if let Some(fluid) = self.fluid(settings)
            && n == 0
        {
            self.matter = Some(fluid.with_kg(value));
        } else if let Some(Some(Building::Machine(machine))) = &mut self.building {
            match machine {
                Machine::Drip { kg_a_second: kg, .. }
                | Machine::Vent { kg_a_second: kg, .. }
                | Machine::Bottle { kg, .. } => *kg = value,
                Machine::Door(Door::Timer { open, .. }) => {
                    *open = buildings::read_seconds(&value.to_string())?;
                }
                _ => {}
            }
        }
        // The reader holds the limits, and turns a mass of 0 into vacuum.
        Self::read(&self.write_for_brush(None), settings)
    }

    /// The matter that it gives a mass of. A written 0 counts as none of the scene's liquid.
    fn fluid(&self, settings: &Settings) -> Option<Matter> {
        let matter = self.matter?;
        if matter == Matter::VACUUM && *self != Self::EMPTY {
            return Some(Matter::new(settings.liquid, 0.0));
        }
        matter.element.is_fluid().then_some(matter)
    }

    fn machine_setting(&self) -> Option<Setting> {
        let Some(Some(Building::Machine(machine))) = self.building else { return None };
        match machine {
            Machine::Drip { kg_a_second, .. } => Some(Setting::lasting(DRIP, kg_a_second)),
            Machine::Vent { kg_a_second, .. } => Some(Setting::lasting(VENT, kg_a_second)),
            Machine::Bottle { kg, .. } => Some(Setting::initial(BOTTLE, kg)),
            Machine::Door(Door::Timer { open, .. }) => {
                let mut seconds = Setting::lasting(DOOR, open as f32);
                seconds.is_whole = true;
                Some(seconds)
            }
            _ => None,
        }
    }
}
