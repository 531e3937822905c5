//! The grid's part of a step: forces, the solve for pressure, and what goes back to the particles.

use crate::constants::Constants;
use crate::grid::{Grid, Kind, RoomLiquid, velocity};
use crate::liquid::Particle;
use crate::solver::{Goal, links};
use crate::terrain::Terrain;
use sloshbox_grid::Path;

/// A tile is liquid from this volume, so the surface lies where the volume falls through it.
pub const SURFACE: f32 = 0.5;
/// The surface is taken to be at least this far from a liquid tile's centre, in tiles.
const NEAREST_SURFACE: f32 = 0.1;
/// Liquid may leave a ceiling if its pressure is under this many tiles of depth. At rest and just
/// touching the ceiling, a tile has half a tile of depth at its centre.
const LEAST_HEAD_AT_CEILING: f32 = 0.6;
/// The share of a tile's error in volume that is put right in a tick.
const DENSITY_CORRECTION: f32 = 0.3;
/// A larger error in volume counts as this much, in tiles.
const MOST_CROWDING: f32 = 0.6;

impl Grid {
    /// Clears the rows that these particles and these other rows reach, with one to spare at each end.
    pub fn begin(&mut self, particles: &[Particle], rows: impl Iterator<Item = i32>) {
        let (low, high) = particles.iter().fold((f32::MAX, 0.0), |(low, high), particle| {
            let y = particle.at[1];
            (if y < low { y } else { low }, if y > high { y } else { high })
        });
        let (low, high) =
            rows.fold((low as i32, high as i32), |(low, high), y| (low.min(y), high.max(y)));
        let low = (low.min(high) - 2).max(0);
        let high = (high + 3).min(self.layout.height as i32 + 1);
        self.reached = self.layout.at(0, low)..self.layout.at(0, high);
        let cleared =
            self.reached.start - self.layout.stride..self.reached.end + self.layout.stride;
        self.filled[cleared.clone()].fill([0.0; 2]);
        for faces in &mut self.faces {
            faces.gathered[cleared.clone()].fill([0.0; 2]);
            faces.conductance[cleared.clone()].fill(0.0);
        }
    }

    pub fn classify(&mut self, terrain: &Terrain) {
        self.liquid.clear();
        self.rooms.clear();
        self.rooms.resize(terrain.rooms.len(), RoomLiquid::default());
        for tile in self.reached.start - self.layout.stride..self.reached.end + self.layout.stride {
            let volume = self.filled[tile][0];
            self.kinds[tile] = if terrain.is_solid(tile) {
                Kind::Solid
            } else if volume > SURFACE && !terrain.is_drain[tile] {
                let room = &mut self.rooms[terrain.room_of[tile] as usize];
                room.wet_tiles += 1;
                room.volume += volume;
                self.liquid.push(tile as u32);
                Kind::Liquid
            } else {
                Kind::Air
            };
        }
    }

    /// Adds `falling` to the upward velocities, stops them at walls, and finds how each face
    /// responds to pressure.
    pub fn apply_gravity_and_walls(&mut self, falling: f32) {
        for axis in 0..2 {
            let back = self.back(axis);
            let force = [0.0, falling][axis];
            let faces = &mut self.faces[axis];
            for tile in self.reached.clone() {
                let behind = self.filled[tile - back];
                let ahead = self.filled[tile];
                let free = velocity(faces.gathered[tile]) + force;
                let inverse_density = || (behind[0] + ahead[0]) / (behind[1] + ahead[1]);
                // The pressure is 0 at the surface itself, which lies between the two centres.
                let to_surface = |wet: f32, dry: f32| {
                    ((wet - SURFACE) / (wet - dry.min(SURFACE))).max(NEAREST_SURFACE)
                };
                (faces.pushed[tile], faces.conductance[tile]) =
                    match (self.kinds[tile - back], self.kinds[tile]) {
                        (Kind::Liquid, Kind::Liquid) => (free, inverse_density()),
                        (Kind::Air, Kind::Air) => (free, 0.0),
                        (Kind::Liquid, Kind::Air) => {
                            (free, inverse_density() / to_surface(behind[0], ahead[0]))
                        }
                        (Kind::Air, Kind::Liquid) => {
                            (free, inverse_density() / to_surface(ahead[0], behind[0]))
                        }
                        // Spray may leave a wall, but not enter it.
                        (Kind::Solid, Kind::Air) => (free.max(0.0), 0.0),
                        (Kind::Air, Kind::Solid) => (free.min(0.0), 0.0),
                        _ => (0.0, 0.0),
                    };
            }
        }
    }

    /// Only the air can hold liquid against a ceiling: where the last pressure, with the air's, did
    /// not press on one, the liquid is free to leave it. The top of the map is open to the air.
    pub fn release_from_ceilings(
        &mut self,
        terrain: &Terrain,
        pressure: &[f32],
        Constants { gravity, air, .. }: Constants,
        step: f32,
    ) {
        let top_row = self.layout.top_row();
        let stride = self.layout.stride;
        for tile in self.liquid.iter().map(|&tile| tile as usize) {
            let faces = &mut self.faces[1];
            let [volume, mass] = self.filled[tile];
            let ceiling = tile + stride;
            let air = if tile < top_row { air } else { 0.0 };
            // Exactly 0 means that the tile was in no solve.
            let is_loose = pressure[tile] != 0.0
                && (pressure[tile] + air) * volume < LEAST_HEAD_AT_CEILING * gravity * mass;
            let has_air = |room: usize| self.rooms[room].wet_tiles < terrain.rooms[room].tiles;
            if self.kinds[ceiling] == Kind::Solid
                && is_loose
                && has_air(terrain.room_of[tile] as usize)
            {
                faces.conductance[ceiling] = 2.0 * volume / mass;
                // What it leaves behind is vacuum, whose pressure is lower than the air's.
                let suction = faces.conductance[ceiling] * air * step;
                faces.pushed[ceiling] =
                    velocity(faces.gathered[ceiling]).min(0.0) - gravity * step + suction;
            }
        }
    }

    /// Solves for the impulse that leaves no liquid tile with more divergence than `tolerance`,
    /// starting from the last `pressure`, and gives the iterations that it took.
    pub fn solve(
        &mut self,
        terrain: &Terrain,
        pressure: &mut [f32],
        step: f32,
        tolerance: f32,
        path: Path,
    ) -> u32 {
        // With no air in a room, only differences in pressure matter. Its ceiling is called 0.
        let sealed =
            terrain.rooms.iter().zip(&self.rooms).filter(|(room, wet)| room.tiles == wet.wet_tiles);
        let anchors = sealed.map(|(room, _)| room.highest);
        let Self { layout, kinds, faces, liquid, pockets, solver, .. } = self;
        let [across, upward] = [&faces[0].conductance, &faces[1].conductance];
        let of_faces = |tile: usize| {
            [across[tile], across[tile + 1], upward[tile], upward[tile + layout.stride]]
        };
        if pockets.tiles.is_empty() {
            let is_solved = |next: usize| kinds[next] == Kind::Liquid;
            let links = |tile| links(of_faces(tile), layout.around(tile).map(is_solved));
            solver.assemble(liquid, links, anchors, path);
        } else {
            let links =
                |tile| pockets.links(tile, layout.around(tile), of_faces(tile), kinds, step);
            solver.assemble(&pockets.with_liquid, links, anchors, path);
        }
        self.impulse.fill(0.0);
        for &tile in &self.liquid {
            let tile = tile as usize;
            self.impulse[tile] = pressure[tile] * step;
            self.solver.right_side[tile] = -self.divergence(tile, |faces| &faces.pushed);
        }
        self.press_pockets(step);
        let iterations = self.solver.solve(&mut self.impulse, Goal::Within(tolerance), path);
        for (tile, pocket) in self.pockets.each_tile() {
            self.impulse[tile] += pocket.pressure * step;
            self.solver.right_side[tile] = 0.0;
        }
        let per_second = 1.0 / step;
        for (pressure, impulse) in pressure.iter_mut().zip(&self.impulse) {
            *pressure = impulse * per_second;
        }
        iterations
    }

    /// Velocities that are free of divergence on the grid still let particles bunch up over time.
    /// This finds a shift of their positions that evens them out and adds no energy, after
    /// Kugelstadt and others (2019), "Implicit density projection".
    pub fn solve_density_correction(&mut self, terrain: &Terrain, path: Path) {
        for &tile in &self.liquid {
            let tile = tile as usize;
            let room = terrain.room_of[tile] as usize;
            let RoomLiquid { wet_tiles, volume } = self.rooms[room];
            let target = if wet_tiles == terrain.rooms[room].tiles {
                volume / wet_tiles as f32
            } else {
                1.0
            };
            // At the surface a tile is rightly not full.
            let is_at_surface =
                self.layout.around(tile).iter().any(|&next| self.kinds[next] == Kind::Air);
            let least = if is_at_surface { 0.0 } else { -MOST_CROWDING };
            self.solver.right_side[tile] =
                DENSITY_CORRECTION * (self.filled[tile][0] - target).clamp(least, MOST_CROWDING);
        }
        self.density_correction.fill(0.0);
        self.solver.solve(&mut self.density_correction, Goal::Rough, path);
    }

    /// Applies the impulse, and gives the top speed within the liquid.
    pub fn apply_impulse(&mut self, top_speed: f32) -> f32 {
        let mut fastest = 0.0;
        for axis in 0..2 {
            let back = self.back(axis);
            let faces = &mut self.faces[axis];
            for tile in self.reached.clone() {
                let solved = faces.pushed[tile]
                    - faces.conductance[tile] * (self.impulse[tile] - self.impulse[tile - back]);
                faces.solved[tile] =
                    if solved.abs() > top_speed { top_speed.copysign(solved) } else { solved };
                if solved.abs() > fastest
                    && [self.kinds[tile - back], self.kinds[tile]] == [Kind::Liquid; 2]
                {
                    fastest = solved.abs();
                }
            }
        }
        fastest
    }

    /// Works out what each face gives the particles. FLIP gives the change in its velocity and PIC
    /// the velocity itself, and `kept` is FLIP's share.
    pub fn prepare_particle_updates(&mut self, step: f32, kept: f32, corrects_density: bool) {
        for axis in 0..2 {
            let back = self.back(axis);
            for tile in self.reached.clone() {
                let faces = &self.faces[axis];
                let gathered = faces.gathered[tile];
                let conductance = faces.conductance[tile];
                if gathered[1] == 0.0 {
                    self.faces[axis].particle_updates[tile] = [0.0; 2];
                    continue;
                }
                let gained = |sum, next: usize| sum + faces.solved[next] - faces.pushed[next];
                let new = faces.solved[tile] + self.support(axis, tile, gained);
                let shift = if corrects_density {
                    conductance
                        * (self.density_correction[tile - back] - self.density_correction[tile])
                } else {
                    0.0
                };
                self.faces[axis].particle_updates[tile] =
                    [new - kept * velocity(gathered), new * step + shift.clamp(-0.5, 0.5)];
            }
        }
    }

    /// A face in the air beside the liquid takes the push that its wet neighbours got, or the
    /// particles at the surface would fall into those below. Upward, it takes less where there is
    /// less liquid to hold up, so that a lone drop does not hover.
    /// `add_push` adds what a face got to a sum.
    #[inline(always)]
    pub fn support(&self, axis: usize, tile: usize, add_push: impl Fn(f32, usize) -> f32) -> f32 {
        if [self.kinds[tile - self.back(axis)], self.kinds[tile]] != [Kind::Air; 2] {
            return 0.0;
        }
        let faces = &self.faces[axis];
        let mut sum = 0.0;
        let mut count = 0.0;
        for next in
            self.layout.around(tile).into_iter().filter(|&next| faces.conductance[next] > 0.0)
        {
            sum = add_push(sum, next);
            count += 1.0;
        }
        let share =
            [1.0, self.filled[tile][0].max(self.filled[tile - self.back(axis)][0]) / SURFACE][axis];
        if count > 0.0 { share.min(1.0) * sum / count } else { 0.0 }
    }
}
