//! The fan, which makes a wind tunnel of the box.

use crate::plan::{Distribution, Fill, MOST_DISCS, Plan};
use crate::random::Random;
use crate::space::{Region, Vector, vector};
use crate::world::ParticleWorld;

/// In diameters.
const FAN_WIDTH: f64 = 6.0;
/// A gas this dense carries sound at 2.7 times its discs' random speed, and so makes a subsonic tunnel.
const TUNNEL_FRACTION: f64 = 0.4;

impl Plan {
    /// Where the fan is, and the velocities that it gives.
    pub fn fan(&self) -> Option<Distribution> {
        let width = (FAN_WIDTH * self.space.diameter).min(self.space.size[0]);
        (self.fan_speed > 0.0).then_some(Distribution {
            region: Region { low: Vector::default(), size: vector(width, self.space.size[1]) },
            velocity: vector(self.fan_speed, 0.0),
            speed: self.fan_scatter,
        })
    }

    /// A first fan makes a tunnel of the box: its sides wrap and, if it has no fill and no emitter,
    /// it gets a fill of gas.
    pub fn make_tunnel(&mut self) {
        let Some(fan) = self.fan() else { return };
        self.space.wraps[0] = true;
        if self.fills.is_empty() && self.emitters.is_empty() {
            let region = self.space.whole();
            let count = self.count_for(TUNNEL_FRACTION, region).min(MOST_DISCS);
            self.fills.push(Fill { discs: Distribution { region, ..fan }, count });
        }
    }
}

/// The fan gives each disc in it a new velocity. That drives the gas, and takes out the heat and
/// the wake that it comes back with.
pub fn blow(world: &mut ParticleWorld) {
    let Some(fan) = world.plan.fan() else { return };
    let mut random = Random::new(world, u32::MAX);
    for disc in world.discs.iter_mut().filter(|disc| fan.region.contains(disc.at)) {
        // Maxwell's speeds. With one speed for all, the gas would settle at a lower temperature.
        let speed = fan.speed * (-libm::log(1.0 - random.uniform())).sqrt();
        disc.velocity = random.velocity(&Distribution { speed, ..fan });
    }
}

impl ParticleWorld {
    /// The fan's speed over that of sound, by Henderson's (1975) equation of state for hard discs.
    pub fn mach(&self) -> Option<f64> {
        let fan = self.plan.fan().filter(|fan| fan.speed > 0.0)?;
        let space = &self.plan.space;
        let covered = (self.discs.len() as f64 * space.disc_area() / space.whole().area()).min(0.9);
        let free = 1.0 - covered;
        let z = (1.0 + covered * covered / 8.0) / (free * free);
        let slope = (2.0 + covered / 4.0) / (free * free * free);
        let sound = fan.speed * ((z + covered * slope + z * z) / 2.0).sqrt();
        Some(fan.velocity[0] / sound)
    }
}
