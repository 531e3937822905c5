//! Which particles are in each tile, so that edits and readings need not look at them all.

use crate::liquid::Particle;
use crate::terrain::Layout;

const NONE: u32 = u32::MAX;

/// A linked list for each tile, of places in the list of particles, rising.
#[derive(Debug)]
pub struct TileIndex {
    /// By tile.
    first: Vec<u32>,
    /// By particle.
    next: Vec<u32>,
}

impl TileIndex {
    pub fn new(particles: &[Particle], layout: Layout) -> Self {
        let mut index = Self { first: vec![NONE; layout.size()], next: Vec::new() };
        index.extend(particles, layout);
        index
    }

    /// Takes in the particles that were added since. Their tiles must have been cleared.
    pub fn extend(&mut self, particles: &[Particle], layout: Layout) {
        let known = self.next.len();
        self.next.resize(particles.len(), NONE);
        for place in (known..particles.len()).rev().filter(|&it| !particles[it].is_removed()) {
            let first = &mut self.first[layout.of(particles[place].spot())];
            self.next[place] = std::mem::replace(first, place as u32);
        }
    }

    pub fn places_in(&self, tile: usize) -> impl Iterator<Item = usize> {
        let linked = |place: u32| (place != NONE).then_some(place as usize);
        std::iter::successors(linked(self.first[tile]), move |&place| linked(self.next[place]))
    }

    pub fn clear(&mut self, tile: usize) {
        self.first[tile] = NONE;
    }
}
