//! Bonds, gravity and drag. They act as a kick at the end of a tick, so paths within it are straight.

use crate::plan::Plan;
use crate::space::{Vector, vector};
use crate::world::{Disc, ParticleWorld};

pub const MOST_BONDS: usize = 10;

/// Breaks the bonds that are stretched too far, then bonds the pairs that collided in this tick.
pub fn update_bonds(world: &mut ParticleWorld, pairs_to_bond: &[[u32; 2]]) {
    if world.bonds.is_empty() && pairs_to_bond.is_empty() {
        return;
    }
    let space = world.plan.space;
    let discs = &world.discs;
    let longest = world.plan.bond_length * space.diameter;
    // For each disc: how many bonds it has so far, and with which discs.
    let mut partners = vec![(0, [0; MOST_BONDS]); discs.len()];
    world.bonds.extend(pairs_to_bond);
    world.bonds.retain(|&[a, b]| {
        let [(held, others), (other_held, _)] = [a, b].map(|n| &partners[n as usize]);
        let gap = space.shortest(discs[b as usize].at - discs[a as usize].at);
        let holds = gap.squared() < longest * longest
            && *held.max(other_held) < MOST_BONDS
            && !others[..*held].contains(&b);
        if holds {
            for (own, other) in [(a, b), (b, a)] {
                let (held, others) = &mut partners[own as usize];
                others[*held] = other;
                *held += 1;
            }
        }
        holds
    });
}

/// The force of a bond on its first disc. It is zero at contact, and grows with the distance squared.
pub fn pull(plan: &Plan, a: &Disc, b: &Disc) -> Vector {
    let gap = plan.space.shortest(b.at - a.at);
    let diameter = plan.space.diameter;
    let stretch = gap.squared() / (diameter * diameter) - 1.0;
    if stretch <= 0.0 {
        return Vector::default();
    }
    // Scaled to the pair's masses, so that no mass makes the spring too stiff for a tick.
    let mass = 2.0 * a.mass * b.mass / (a.mass + b.mass);
    gap * (plan.bond_strength * mass * stretch * diameter / gap.length())
}

pub fn kick(world: &mut ParticleWorld, seconds: f64) {
    let plan = &*world.plan;
    let discs = &mut world.discs;
    if !plan.has_forces() {
        return;
    }
    for bond in &world.bonds {
        let Ok([a, b]) = discs.get_disjoint_mut(bond.map(|n| n as usize)) else { continue };
        let impulse = pull(plan, a, b) * seconds;
        a.velocity += impulse * (1.0 / a.mass);
        b.velocity += impulse * (-1.0 / b.mass);
    }
    let fall = vector(0.0, -plan.gravity * seconds);
    let lost = 1.0 - libm::exp(-plan.drag * seconds);
    for disc in discs {
        disc.velocity += fall;
        disc.velocity += (plan.wind - disc.velocity) * lost;
    }
}
