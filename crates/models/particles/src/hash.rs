//! A digest of all that decides how the discs go on to move. What only measures or shows them,
//! such as the averages and the tails, is left out.

use crate::plan::Emitter;
use crate::space::Vector;
use crate::world::ParticleWorld;
use sloshbox_kit::StateHasher;

pub fn of(world: &ParticleWorld) -> u64 {
    let plan = &*world.plan;
    let mut hasher = StateHasher::default();
    for word in [world.tick, world.style as u32, world.next_id, plan.seed] {
        hasher.word(word);
    }
    hasher.text(plan.walls());
    // Emitters go by the seconds, which fall behind the tick in a jam.
    numbers(&mut hasher, &[world.counters.seconds, plan.space.diameter]);
    numbers(&mut hasher, &[plan.gravity, plan.drag, plan.bond_strength, plan.bond_length]);
    vectors(&mut hasher, &[plan.space.size, plan.wind]);
    if plan.fan().is_some() {
        numbers(&mut hasher, &[plan.fan_speed, plan.fan_scatter]);
    }

    hasher.word(plan.emitters.len() as u32);
    for Emitter { discs, rate } in &plan.emitters {
        vectors(&mut hasher, &[discs.region.low, discs.region.size, discs.velocity]);
        numbers(&mut hasher, &[discs.speed, *rate]);
    }
    hasher.word(plan.sinks.len() as u32);
    for sink in &plan.sinks {
        vectors(&mut hasher, &[sink.low, sink.size]);
    }
    hasher.word(plan.obstacles.len() as u32);
    for (obstacle, outline) in plan.obstacles.iter().zip(&world.geometry.outlines) {
        hasher.text(obstacle.noun());
        hasher.word(outline.points.len() as u32);
        vectors(&mut hasher, &outline.points);
    }
    hasher.word(world.discs.len() as u32);
    for disc in &world.discs {
        hasher.word(disc.id);
        hasher.number(disc.mass);
        vectors(&mut hasher, &[disc.at, disc.velocity]);
    }
    for &place in world.bonds.as_flattened() {
        hasher.word(place);
    }
    hasher.finish()
}

fn numbers(hasher: &mut StateHasher, numbers: &[f64]) {
    for number in numbers {
        // Adding zero turns -0 into 0, as writing a file may.
        hasher.number(number + 0.0);
    }
}

fn vectors(hasher: &mut StateHasher, vectors: &[Vector]) {
    for Vector(parts) in vectors {
        numbers(hasher, parts);
    }
}
