//! An inlet sets the velocity of one face, and fills what passes it with particles.

use crate::constants::{Constants, WATER};
use crate::grid::{Grid, RoomLiquid};
use crate::liquid::{Flip, Particle, jitter};
use crate::terrain::Terrain;
use sloshbox_grid::{Cause, Context, Drive, GridLedger, Inlet, Side, TICKS_PER_SECOND};
use sloshbox_kit::{Spot, StateHasher};

/// A row of two particles for each half tile that passes.
const ROW: f32 = 0.5;
/// How far aside a new particle may lie, in tiles.
const SCATTER: f32 = 0.15;

#[derive(Clone, Copy, Debug)]
pub struct Nozzle {
    pub spot: Spot,
    pub inlet: Inlet,
    /// `None` if it is walled up.
    pub side: Option<Side>,
    /// Outward, in tiles/s.
    pub speed: f32,
    /// Its room is sealed and full.
    pub is_stalled: bool,
    /// The tiles that have passed since the last row of particles.
    unpoured: f32,
    rows: u32,
}

/// The face that a nozzle pours through.
struct Mouth {
    axis: usize,
    face: usize,
    /// The open tile.
    spot: Spot,
    /// 1 if outward is rightward or upward, otherwise -1.
    outward: f32,
}

impl Nozzle {
    fn mouth(&self, terrain: &Terrain) -> Option<Mouth> {
        let side = self.side?;
        let [dx, dy] = side.step();
        let spot = side.of(self.spot);
        Some(Mouth {
            axis: usize::from(dx == 0),
            face: terrain.layout.of(self.spot).max(terrain.layout.of(spot)),
            spot,
            outward: (dx + dy) as f32,
        })
    }

    /// Gives its face a velocity and a conductance, before the solve.
    pub fn set_face(
        &mut self,
        grid: &mut Grid,
        terrain: &Terrain,
        pressure: &[f32],
        step: f32,
        constants: Constants,
    ) {
        let Some(Mouth { axis, face, spot, outward }) = self.mouth(terrain) else { return };
        let tile = terrain.layout.of(spot);
        let number = terrain.room_of[tile] as usize;
        let room = terrain.rooms[number];
        let RoomLiquid { wet_tiles, volume } = grid.rooms[number];
        self.is_stalled = wet_tiles == room.tiles || !room.has_drain && volume >= room.tiles as f32;
        let (speed, conductance) = match self.inlet.drive {
            _ if self.is_stalled => (0.0, 0.0),
            Drive::Kilopascals(kilopascals) => {
                let main = kilopascals / constants.kilopascals();
                let inverse_density = WATER / self.inlet.liquid.full_kg();
                // The face is driven by the main's pressure, less the v² / 2 that Bernoulli takes
                // for the speed. That loss and the liquid's back pressure are solved implicitly,
                // since otherwise the flow in a long pipe would oscillate.
                let damping = 1.0 / (1.0 + 0.5 * step * self.speed);
                let is_shut = self.speed == 0.0 && pressure[tile] > main;
                if is_shut {
                    (0.0, 0.0)
                } else {
                    (
                        (self.speed + step * main * inverse_density) * damping,
                        inverse_density * damping,
                    )
                }
            }
            _ => (self.speed, 0.0),
        };
        grid.faces[axis].pushed[face] = outward * speed;
        grid.faces[axis].conductance[face] = conductance;
        if let Some(pocket) = grid.pockets.at(tile) {
            grid.pockets
                .poured
                .push((tile, (speed - conductance * pocket.pressure * step).max(0.0)));
        }
    }

    /// Adds the particles that passed in this step.
    pub fn pour(
        &mut self,
        grid: &Grid,
        terrain: &Terrain,
        step: f32,
        particles: &mut Vec<Particle>,
        ledger: &mut GridLedger,
    ) {
        let Some(Mouth { axis, face, spot, outward }) = self.mouth(terrain) else { return };
        let speed = (outward * grid.faces[axis].solved[face]).max(0.0);
        if let Drive::Kilopascals(_) = self.inlet.drive {
            self.speed = speed;
        }
        self.unpoured += speed * step;
        let liquid = self.inlet.liquid;
        let corner = [self.spot.x as f32, self.spot.y as f32];
        while self.unpoured >= ROW {
            self.unpoured -= ROW;
            self.rows = self.rows.wrapping_add(1);
            for n in 0..2 {
                let key = (self.rows.wrapping_mul(2) + n).wrapping_add((face as u32) << 12);
                let mut particle = Particle::new(liquid, liquid.full_kg() / 4.0, corner);
                let mut displacement = [0.0; 2];
                particle.at[axis] += 0.5 + 0.52 * outward;
                particle.at[1 - axis] += 0.25 + 0.5 * n as f32 + SCATTER * jitter(key);
                particle.velocity[axis] = outward * speed;
                displacement[axis] = outward * (self.unpoured + ROW / 2.0);
                terrain.move_with_collisions(
                    &mut particle.at,
                    &mut particle.velocity,
                    displacement,
                );
                ledger.record_at(|| spot, liquid, Cause::Poured, particle.kg.into());
                particles.push(particle);
            }
        }
    }

    /// Adds what changes as it runs. Its place and its inlet are among the scene's fixtures.
    pub fn hash(&self, hasher: &mut StateHasher) {
        hasher.number((self.speed + 0.0).into());
        hasher.number(self.unpoured.into());
        hasher.word(self.rows);
        hasher.word(self.is_stalled.into());
    }

    /// The fastest that it can pour, in tiles/s.
    pub fn top_speed(&self, constants: Constants) -> f32 {
        match self.inlet.drive {
            _ if self.side.is_none() || self.is_stalled => 0.0,
            // Until it has got going, as if into air.
            Drive::Kilopascals(pressure) if self.speed == 0.0 => {
                (2000.0 * pressure / self.inlet.liquid.full_kg()).sqrt() / constants.tile
            }
            _ => self.speed,
        }
    }
}

impl Flip {
    /// Makes a nozzle for each inlet after an edit. One that the edit left alone keeps its state.
    pub(crate) fn refit_nozzles(&mut self, context: Context) {
        let refit = |(spot, inlet): (Spot, Inlet)| {
            let side =
                inlet.mouth(spot, |next| !self.terrain.is_solid(self.terrain.layout.of(next)));
            let speed =
                inlet.tiles_a_tick(context.settings).unwrap_or(0.0) * TICKS_PER_SECOND as f32;
            let speed = speed.min(Constants::of(context.settings).top_speed());
            let old = self
                .nozzles
                .binary_search_by_key(&(spot.y, spot.x), |old| (old.spot.y, old.spot.x));
            let old = old
                .ok()
                .map(|at| self.nozzles[at])
                .filter(|old| (old.inlet, old.side) == (inlet, side));
            old.unwrap_or(Nozzle {
                spot,
                inlet,
                side,
                speed,
                is_stalled: false,
                unpoured: ROW / 2.0,
                rows: 0,
            })
        };
        self.nozzles = context.inlets().map(refit).collect();
    }
}
