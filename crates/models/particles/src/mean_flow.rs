//! The pressure and the velocity in a tunnel with a fan, averaged over time and smoothed.
//!
//! Pressure is measured from the discs: it is the energy of their random motion plus half of
//! their collisions' impulse times distance, for each second and unit of area (the virial theorem).

use crate::averages::Averages;
use crate::obstacle::Obstacle;
use crate::space::{Vector, vector};
use crate::world::{Disc, ParticleWorld};
use wide::f32x4;

/// The ticks that the average reaches back over.
pub const PRESSURE_TICKS: u32 = 180;
/// How often each cell is averaged with its neighbours: more while the average is young and noisy.
const SMOOTHINGS: [u32; 2] = [6, 40];
/// The gauges read so far over and under a wing's quarter chord, as a share of its chord. Nearer,
/// the gas is slowed by the wing's surface, and Bernoulli does not hold.
const PROBE: f64 = 1.0 / 3.0;

/// By cell of [`Averages`].
#[derive(Clone, Default)]
pub struct MeanFlow {
    /// Mass, momentum to the right and upwards, and the energy of motion plus the collisions' part.
    sums: Vec<f32x4>,
}

impl MeanFlow {
    /// `share` is this tick's share of the average.
    pub fn add(
        &mut self,
        grid: &Averages,
        discs: &[Disc],
        virials: &[(Vector, f64)],
        seconds: f64,
        share: f32,
    ) {
        self.sums.resize(grid.counts[0] * grid.counts[1], f32x4::ZERO);
        for sum in &mut self.sums {
            // As in `Averages`, this keeps numbers from becoming subnormal.
            *sum *= f32x4::splat(if sum.to_array()[0] > 1e-9 { 1.0 - share } else { 0.0 });
        }
        let mut add = |at, parts: [f64; 4]| {
            self.sums[grid.cell_at(at)] += f32x4::from_array(parts.map(|part| part as f32 * share));
        };
        for &Disc { at, velocity, mass, .. } in discs {
            add(
                at,
                [1.0, velocity[0], velocity[1], velocity.squared() / 2.0].map(|part| mass * part),
            );
        }
        for &(at, virial) in virials {
            add(at, [0.0, 0.0, 0.0, virial / (2.0 * seconds)]);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.sums[..])
    }
}

/// What the gas does at one point.
#[derive(Clone, Copy, Default)]
pub struct Gas {
    /// Mass to a unit of area.
    pub density: f64,
    pub velocity: Vector,
    pub pressure: f64,
}

pub struct SmoothFlow<'a> {
    grid: &'a Averages,
    cells: Vec<f32x4>,
}

impl<'a> SmoothFlow<'a> {
    /// `None` without a fan, and until a tick has been measured.
    pub fn of(world: &'a ParticleWorld) -> Option<Self> {
        let grid = &world.averages;
        let sums = Some(&world.flow.sums).filter(|sums| !sums.is_empty())?;
        let [columns, rows] = grid.counts;
        // An obstacle covers part of the cells round it, so they would read too thin. They take
        // their values from their neighbours. Nothing is averaged through the obstacle itself.
        let mut weights = vec![1.0; sums.len()];
        let mut is_solid: Vec<_> = sums.iter().map(|sum| sum.to_array()[0] == 0.0).collect();
        let reach = 1.2 * world.plan.space.diameter;
        for post in &world.geometry.posts {
            for [x, y] in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
                weights[grid.cell_at(post.at + vector(x, y) * reach)] = 0.0;
            }
            is_solid[grid.cell_at(post.at)] = true;
        }
        for (cell, is_solid) in is_solid.iter_mut().enumerate().filter(|(_, it)| **it) {
            *is_solid =
                weights[cell] == 0.0 || world.geometry.enclosing(grid.middle(cell)).is_some();
            weights[cell] = f32::from(!*is_solid);
        }
        let weighted = sums.iter().zip(weights).map(|(&sum, weight)| (sum * weight, weight));
        let mut cells: Vec<_> = weighted.collect();
        let [fewest, most] = SMOOTHINGS;
        for _ in 0..(fewest * PRESSURE_TICKS / 2 / world.tick.max(1)).clamp(fewest, most) {
            let old = cells.clone();
            for (cell, (sum, weight)) in cells.iter_mut().enumerate() {
                let [x, y] = [cell % columns, cell / columns];
                let sides = [
                    (x > 0, -1),
                    (x + 1 < columns, 1),
                    (y > 0, -(columns as isize)),
                    (y + 1 < rows, columns as isize),
                ];
                for (_, step) in sides.into_iter().filter(|&(is_there, _)| is_there) {
                    let next = cell.wrapping_add_signed(step);
                    if is_solid[cell] || !is_solid[next] {
                        *sum += old[next].0;
                        *weight += old[next].1;
                    }
                }
                *sum *= f32x4::splat(0.2);
                *weight *= 0.2;
            }
        }
        let mean = |(sum, weight): (f32x4, f32)| sum * (1.0 / weight.max(1e-30));
        Some(Self { grid, cells: cells.into_iter().map(mean).collect() })
    }

    pub fn in_cell(&self, cell: usize) -> Gas {
        self.gas(self.cells[cell])
    }

    /// Between the four nearest cells.
    pub fn at(&self, at: Vector) -> Gas {
        let [(left, right, across), (lower, upper, up)] = [0, 1].map(|axis| {
            let last = self.grid.counts[axis] - 1;
            let place = (at[axis] / self.grid.cell[axis] - 0.5).clamp(0.0, last as f64);
            (place as usize, (place as usize + 1).min(last), place.fract() as f32)
        });
        let in_row = |row: usize| {
            let cells = &self.cells[row * self.grid.counts[0]..];
            cells[left] * (1.0 - across) + cells[right] * across
        };
        self.gas(in_row(lower) * (1.0 - up) + in_row(upper) * up)
    }

    fn gas(&self, sums: f32x4) -> Gas {
        let area = self.grid.cell[0] * self.grid.cell[1];
        let [density, across, up, energy] = sums.to_array().map(|sum| f64::from(sum) / area);
        let velocity = vector(across, up) * (1.0 / density.max(1e-30));
        Gas { density, velocity, pressure: energy - 0.5 * density * velocity.squared() }
    }

    /// The mean over the whole tunnel.
    pub fn overall(&self) -> Gas {
        let sum = self.cells.iter().fold(f32x4::ZERO, |sum, &cell| sum + cell);
        self.gas(sum * (1.0 / self.cells.len() as f32))
    }
}

impl ParticleWorld {
    /// `side` is 1 for over the wing, and -1 for under it.
    pub fn pressure_beside_wing(&self, side: f64) -> Option<f64> {
        let &Obstacle::Wing { at, chord, .. } =
            self.plan.obstacles.iter().find(|it| it.is_wing())?
        else {
            return None;
        };
        self.plan.fan()?;
        let probe = at + vector(0.0, side * PROBE * chord);
        Some(SmoothFlow::of(self).map_or(0.0, |flow| flow.at(probe).pressure))
    }
}
