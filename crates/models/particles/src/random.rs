//! Where discs are put and which way they go, by the scene's seed.

use crate::plan::Distribution;
use crate::space::{Vector, vector};
use crate::world::ParticleWorld;
use sloshbox_kit::chance;
use std::f64::consts::TAU;

/// Random numbers that depend on nothing but the state. Each fill and emitter has its own stream.
pub struct Random(u32);

impl Random {
    pub fn new(world: &ParticleWorld, stream: u32) -> Self {
        Self(
            chance::mix(chance::salt(world.plan.seed, world.tick) ^ world.next_id)
                .wrapping_add(chance::mix(stream)),
        )
    }

    /// From 0 up to 1.
    pub fn uniform(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        f64::from(chance::mix(self.0)) / 4_294_967_296.0
    }

    pub fn velocity(&mut self, distribution: &Distribution) -> Vector {
        distribution.velocity + vector(distribution.speed, 0.0).turned(TAU * self.uniform())
    }
}
