//! The temperatures of a scene with heat, such as a save. No rule moves heat, so they are known
//! only at tick 0, and are not told at any other.

use super::State;
use sloshbox_elements::Element;
use std::sync::Arc;

impl State {
    pub fn has_heat(&self) -> bool {
        self.start_kelvins.is_some()
    }

    pub fn turn_heat_on(&mut self) {
        let tiles = self.grid.live.tiles();
        self.start_kelvins.get_or_insert_with(|| Arc::new(vec![None; tiles]));
    }

    pub fn turn_heat_off(&mut self) {
        self.start_kelvins = None;
    }

    /// In K, if one was given for the tile.
    pub fn given_kelvin(&self, tile: usize) -> Option<f32> {
        self.start_kelvins.as_ref().filter(|_| self.tick == 0)?[tile]
    }

    /// In K: the given one, or else the element's usual one.
    pub fn kelvin(&self, tile: usize) -> Option<f32> {
        let usual = self.grid.element(tile).facts().default_kelvin;
        (self.has_heat() && self.tick == 0).then(|| self.given_kelvin(tile).unwrap_or(usual))
    }

    /// Giving any tile of the start a temperature turns heat on.
    pub fn set_kelvin(&mut self, tile: usize, kelvin: Option<f32>) {
        if self.tick == 0 && self.given_kelvin(tile) != kelvin {
            self.turn_heat_on();
            if let Some(kelvins) = &mut self.start_kelvins {
                Arc::make_mut(kelvins)[tile] = kelvin;
            }
        }
    }

    /// Whether results and the ledger's totals count this element. The first release gave every
    /// solid 0 kg, and a scene without heat still does.
    pub fn weighs(&self, element: Element) -> bool {
        self.has_heat() || !element.is_solid()
    }

    /// A tile's mass as results give it, in kg.
    pub fn weighed_kg(&self, tile: usize) -> f32 {
        if self.weighs(self.grid.element(tile)) { self.grid.kg(tile) } else { 0.0 }
    }
}
