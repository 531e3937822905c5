//! Painting, moving and splashing. An edit only marks the particles that it removes and the walls
//! that it changes; the next step drops them and rebuilds the terrain, once for the whole tick.

use crate::constants::Constants;
use crate::liquid::{Flip, Particle, jitter};
use crate::tile_index::TileIndex;
use sloshbox_grid::{Changes, Context, Fixture, Material, Tile};
use sloshbox_kit::{Area, Relocation, Spot};
use std::sync::Arc;

/// How far a new particle may lie from its place in the lattice, in tiles. Particles in perfect
/// columns would stay in them.
const JITTER: f32 = 0.02;

impl Flip {
    pub(crate) fn paint(&mut self, changes: &Changes, context: Context) {
        let mut index = self.take_index();
        for (spot, tile) in changes.tiles() {
            self.remove_particles(&mut index, spot);
            let solid = Some(tile.main()).filter(|main| main.is_solid()).unwrap_or_default();
            let is_drain = tile.fixture == Some(Fixture::Drain);
            let place = self.terrain.layout.of(spot);
            if (self.terrain.solids[place], self.terrain.is_drain[place]) != (solid, is_drain) {
                let terrain = Arc::make_mut(&mut self.terrain);
                terrain.solids[place] = solid;
                terrain.is_drain[place] = is_drain;
                terrain.is_up_to_date = false;
            }
            self.trapped.let_air_in(place);
            self.fill(spot, tile);
        }
        self.finish_edit(index, context);
    }

    /// Particles keep their places within their tiles, and their velocities.
    pub(crate) fn relocate_tiles(&mut self, relocation: &Relocation, context: Context) {
        let layout = self.terrain.layout;
        let mut index = self.take_index();
        for spot in relocation.lost() {
            self.remove_particles(&mut index, spot);
        }
        for spot in relocation.from.spots() {
            let Some(destination) = relocation.destination(spot) else { continue };
            for place in index.places_in(layout.of(spot)) {
                self.particles.push(relocated(self.particles[place], destination, relocation));
            }
            self.remove_particles(&mut index, spot);
        }
        let terrain = Arc::make_mut(&mut self.terrain);
        relocation.apply(&mut terrain.solids, &|spot| layout.of(spot), Material::EMPTY);
        relocation.apply(&mut terrain.is_drain, &|spot| layout.of(spot), false);
        terrain.is_up_to_date = false;
        relocation.apply(&mut self.pressure, &|spot| layout.of(spot), 0.0);
        self.trapped.relocate(relocation, layout);
        self.finish_edit(index, context);
    }

    fn take_index(&mut self) -> TileIndex {
        let known = self.scratch.index.take();
        known.unwrap_or_else(|| TileIndex::new(&self.particles, self.terrain.layout))
    }

    fn remove_particles(&mut self, index: &mut TileIndex, spot: Spot) {
        let tile = self.terrain.layout.of(spot);
        for place in index.places_in(tile) {
            self.particles[place].mark_removed();
            self.removed += 1;
        }
        index.clear(tile);
    }

    fn finish_edit(&mut self, mut index: TileIndex, context: Context) {
        // Many edits in one tick must not pile up memory. Dropping particles calls for a new index
        // of the whole map, so it waits until the edits have done about that much work.
        if self.removed > (self.particles.len() + self.terrain.layout.size()) / 3 {
            self.drop_removed();
        } else {
            index.extend(&self.particles, self.terrain.layout);
            self.scratch.index = index.into();
        }
        self.calm_ticks = 0;
        self.refit_nozzles(context);
    }

    fn drop_removed(&mut self) {
        if std::mem::take(&mut self.removed) > 0 {
            self.particles.retain(|particle| !particle.is_removed());
        }
    }

    /// Does what edits have left undone. A step needs this first.
    pub(crate) fn finish_pending_edits(&mut self) {
        self.scratch.index.take();
        self.drop_removed();
        if !self.terrain.is_up_to_date {
            Arc::make_mut(&mut self.terrain).rebuild();
        }
    }

    /// Lays each liquid in a band of its own, the densest lowest, in rows of two particles.
    fn fill(&mut self, spot: Spot, tile: &Tile) {
        let mut level = 0.0;
        for &(liquid, kg) in tile.contents.iter().rev().filter(|(it, _)| it.is_liquid()) {
            let depth = kg / liquid.full_kg();
            let rows = if depth > 0.5 { 2 } else { 1 };
            for n in 0..2 * rows {
                let key = 8 * self.terrain.layout.of(spot) as u32 + 2 * n;
                let across = 0.25 + 0.5 * (n % 2) as f32 + JITTER * jitter(key);
                let up = level
                    + depth * (((n / 2) as f32 + 0.5) / rows as f32 + JITTER * jitter(key + 1));
                let at = [spot.x as f32 + across, spot.y as f32 + up.clamp(0.02, 0.98)];
                self.particles.push(Particle::new(liquid, kg / (2 * rows) as f32, at));
            }
            level += depth;
        }
    }

    /// In tiles.
    fn splash_radius(&self, size: i32) -> f32 {
        (size as f32 / 2.0).max(self.terrain.layout.height as f32 / 12.0).max(2.0)
    }

    /// The tiles that one stretch of a splash can reach.
    pub(crate) fn splashed_area(&self, ends: &[Spot], size: i32) -> Area {
        let reach = Area::around(ends).grown(self.splash_radius(size).ceil() as i32);
        reach.overlap(self.terrain.layout.area()).unwrap_or_default()
    }

    /// Drags the liquid near a stroke along it. The speed is set by the map's height and the
    /// length of each stretch, so that a quick flick throws liquid to about the ceiling.
    pub(crate) fn splash_along(&mut self, points: &[Spot], size: i32, constants: Constants) {
        let layout = self.terrain.layout;
        let height = layout.height as f32;
        let radius = self.splash_radius(size);
        let to_the_ceiling = (2.0 * constants.gravity.max(4.0) * height).sqrt();
        let index = self.take_index();
        for pair in points.windows(2).filter(|pair| pair[0] != pair[1]) {
            let [from, to] =
                [pair[0], pair[1]].map(|spot| [spot.x as f32 + 0.5, spot.y as f32 + 0.5]);
            let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
            let length = (dx * dx + dy * dy).sqrt();
            let speed = (to_the_ceiling * (0.35 + 5.0 * length / height).min(1.1))
                .min(constants.top_speed());
            let near = self.splashed_area(pair, size).spots();
            for place in near.flat_map(|spot| index.places_in(layout.of(spot))) {
                let Particle { at, velocity, .. } = &mut self.particles[place];
                let [x, y] = [at[0] - from[0], at[1] - from[1]];
                let along = ((x * dx + y * dy) / (length * length)).clamp(0.0, 1.0);
                let [off_x, off_y] = [x - along * dx, y - along * dy];
                let weight = 1.0 - (off_x * off_x + off_y * off_y) / (radius * radius);
                if weight > 0.0 {
                    velocity[0] += weight * (speed * dx / length - velocity[0]);
                    velocity[1] += weight * (speed * dy / length - velocity[1]);
                    self.fastest = self.fastest.max(speed);
                    self.calm_ticks = 0;
                }
            }
        }
        self.scratch.index = index.into();
    }
}

fn relocated(particle: Particle, destination: Spot, relocation: &Relocation) -> Particle {
    let corner = [destination.x as f32, destination.y as f32];
    let at = [0, 1].map(|axis| {
        let within = particle.at[axis].fract();
        let within = if relocation.flips[axis] { 1.0 - within } else { within };
        // Rounding must not carry it into the next tile, which may be a wall.
        (corner[axis] + within).min((corner[axis] + 1.0).next_down())
    });
    Particle { at, velocity: relocation.turned(particle.velocity), ..particle }
}
