//! The matter in every tile, with a plane to each field of [`Matter`].
//!
//! Only this module can write to a plane: a tile at a time here, and many at a time in `blocks`
//! and `mixing`.

mod blocks;
mod mixing;

pub use blocks::LiquidGifts;
pub use mixing::Mixture;

use super::{IS_FLOW_ONLY, Matter};
use sloshbox_elements::Element;
use std::ops::Range;

/// A tile is an index into every plane.
#[derive(Clone, Debug, Default)]
pub struct Planes {
    element: Vec<Element>,
    kg: Vec<f32>,
    /// Empty in a scene without temperatures.
    kelvin: Vec<f32>,
}

impl Planes {
    pub fn filled(tiles: usize, matter: Matter) -> Self {
        Self {
            element: vec![matter.element; tiles],
            kg: vec![matter.kg; tiles],
            kelvin: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn has_kelvins(&self) -> bool {
        !IS_FLOW_ONLY && !self.kelvin.is_empty()
    }

    pub fn add_usual_kelvins(&mut self) {
        self.kelvin = self.element.iter().map(|element| element.facts().default_kelvin).collect();
    }

    pub fn drop_kelvins(&mut self) {
        self.kelvin = Vec::new();
    }

    /// The number of tiles, with those of the wall round the map.
    pub fn tiles(&self) -> usize {
        self.kg.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.elements()) + size_of_val(self.masses()) + size_of_val(self.kelvins())
    }

    #[inline(always)]
    pub fn elements(&self) -> &[Element] {
        &self.element
    }

    /// In kg.
    #[inline(always)]
    pub fn masses(&self) -> &[f32] {
        &self.kg
    }

    /// In K.
    #[inline(always)]
    pub fn kelvins(&self) -> &[f32] {
        &self.kelvin
    }

    /// 0 in a scene without temperatures.
    #[inline(always)]
    pub fn kelvin(&self, tile: usize) -> f32 {
        if IS_FLOW_ONLY { 0.0 } else { self.kelvin.get(tile).copied().unwrap_or(0.0) }
    }

    /// It does nothing in a scene without temperatures.
    #[inline(always)]
    pub fn set_kelvin(&mut self, tile: usize, kelvin: f32) {
        if !IS_FLOW_ONLY && let Some(own) = self.kelvin.get_mut(tile) {
            *own = kelvin;
        }
    }

    #[inline(always)]
    pub fn element(&self, tile: usize) -> Element {
        self.element[tile]
    }

    #[inline(always)]
    pub fn kg(&self, tile: usize) -> f32 {
        self.kg[tile]
    }

    /// The mass of `element` in a tile: 0 if the tile holds something else.
    #[inline(always)]
    pub fn kg_of(&self, element: Element, tile: usize) -> f32 {
        if self.element[tile] == element { self.kg[tile] } else { 0.0 }
    }

    #[inline(always)]
    pub fn matter(&self, tile: usize) -> Matter {
        Matter { element: self.element[tile], kg: self.kg[tile], kelvin: self.kelvin(tile) }
    }

    #[inline(always)]
    pub fn set(&mut self, tile: usize, Matter { element, kg, kelvin }: Matter) {
        self.element[tile] = element;
        self.kg[tile] = kg;
        self.set_kelvin(tile, kelvin);
    }

    /// Adds to a tile that holds the same element or vacuum.
    #[inline(always)]
    pub fn add(&mut self, tile: usize, more: Matter) {
        self.set(tile, self.matter(tile).joined_by(more));
    }

    /// Takes so many kg out of a tile. The tile keeps its element, even if that leaves it no mass.
    #[inline(always)]
    pub fn take(&mut self, tile: usize, kg: f32) -> Matter {
        self.kg[tile] -= kg;
        self.matter(tile).with_kg(kg)
    }

    /// Turns all of one element into another. What was at the usual temperature of the one gets that
    /// of the other. Says whether there was any.
    pub fn replace_element(&mut self, old: Element, new: Element) -> bool {
        let mut has_replaced = false;
        for tile in 0..self.tiles() {
            if self.element[tile] == old {
                self.element[tile] = new;
                if self.has_kelvins() && self.kelvin[tile] == old.facts().default_kelvin {
                    self.kelvin[tile] = new.facts().default_kelvin;
                }
                has_replaced = true;
            }
        }
        has_replaced
    }

    #[inline(always)]
    pub fn copy_kelvins_from(&mut self, source: &Self, tiles: Range<usize>) {
        self.kelvin[tiles.clone()].copy_from_slice(&source.kelvin[tiles]);
    }

    /// Copies the elements and the masses.
    #[inline(always)]
    pub fn copy_from(&mut self, source: &Self, tiles: Range<usize>) {
        self.element[tiles.clone()].copy_from_slice(&source.element[tiles.clone()]);
        self.kg[tiles.clone()].copy_from_slice(&source.kg[tiles]);
    }
}
