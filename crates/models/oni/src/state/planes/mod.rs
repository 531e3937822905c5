//! The matter in every tile, with a plane to each field of [`Matter`].
//!
//! Only this module can write to a plane: a tile at a time here, and many at a time in `blocks`.
//! So a field that is added to `Matter` is carried by every move once these two files carry it.

mod blocks;

pub use blocks::{GasGifts, LiquidGifts};

use super::Matter;
use sloshbox_elements::Element;
use std::ops::Range;

/// A tile is an index into every plane.
#[derive(Clone, Debug, Default)]
pub struct Planes {
    element: Vec<Element>,
    kg: Vec<f32>,
}

impl Planes {
    pub fn filled(tiles: usize, matter: Matter) -> Self {
        Self { element: vec![matter.element; tiles], kg: vec![matter.kg; tiles] }
    }

    /// The number of tiles, with those of the wall round the map.
    pub fn tiles(&self) -> usize {
        self.kg.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.elements()) + size_of_val(self.masses())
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
        Matter { element: self.element[tile], kg: self.kg[tile] }
    }

    #[inline(always)]
    pub fn set(&mut self, tile: usize, Matter { element, kg }: Matter) {
        self.element[tile] = element;
        self.kg[tile] = kg;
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

    /// Turns all of one element into another. Says whether there was any.
    pub fn replace_element(&mut self, old: Element, new: Element) -> bool {
        let mut has_replaced = false;
        for element in self.element.iter_mut().filter(|element| **element == old) {
            *element = new;
            has_replaced = true;
        }
        has_replaced
    }

    #[inline(always)]
    pub fn copy_from(&mut self, source: &Self, tiles: Range<usize>) {
        self.element[tiles.clone()].copy_from_slice(&source.element[tiles.clone()]);
        self.kg[tiles.clone()].copy_from_slice(&source.kg[tiles]);
    }
}
