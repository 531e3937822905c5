//! The repair for temperature. Heat is an amount times its heat capacity times kelvins. It travels
//! with the fluid, passes through walls, and comes from heaters; a gas does no work as it expands.

use crate::TICKS_PER_SECOND;
use crate::flow::{FlowSolver, NEGLIGIBLE, TankLoad};
use crate::ledger::{Cause, HEAT};
use crate::link::{Link, LinkKind};
use crate::network::Network;
use crate::tank::TankKind;

/// The heat that warms these amounts of the scene's fluids by a kelvin.
pub fn capacity(network: &Network, amounts: &[f64]) -> f64 {
    let fluids = amounts.iter().zip(&network.plan.fluids);
    fluids.map(|(amount, fluid)| amount * fluid.heat_capacity).sum()
}

/// The heat in all tanks, if they held these amounts at these temperatures.
pub fn energy(network: &Network, amounts: &[f64], kelvins: &[f64]) -> f64 {
    let fluids = network.plan.fluids.len();
    let of_tank = |n: usize| capacity(network, &amounts[n * fluids..][..fluids]) * kelvins[n];
    (0..kelvins.len()).map(of_tank).sum()
}

/// Runs after the flow, and reuses the solver's lists. Says whether a heater or a wall acted.
pub fn run(network: &mut Network, solver: &mut FlowSolver) -> bool {
    let plan = network.plan.clone();
    let fluids = plan.fluids.len();
    let mut has_heated = false;
    for (n, tank) in plan.tanks.iter().enumerate() {
        let tank_capacity = capacity(network, network.contents(n));
        if tank.kind == TankKind::Vacuum {
            let arrived = &solver.changes[n * fluids..][..fluids];
            let lost = solver.heat[n] + network.kelvins[n] * capacity(network, arrived);
            network.ledger.record(HEAT, Cause::Vacuum, -lost);
        } else if tank_capacity > 0.0 {
            let mixed = network.kelvins[n] + solver.heat[n] / tank_capacity;
            let to_thermostat = (tank.thermostat - mixed) * tank_capacity;
            let added = (tank.heater / f64::from(TICKS_PER_SECOND)).min(to_thermostat);
            let added = if added > NEGLIGIBLE * tank_capacity * mixed { added } else { 0.0 };
            network.ledger.record(HEAT, Cause::Heaters, added);
            network.kelvins[n] = mixed + added / tank_capacity;
            has_heated |= added > 0.0;
        }
        // The heat has been used, so its place can hold the inverse of the capacity, for the walls.
        solver.heat[n] = if tank_capacity > 1e-300 { 1.0 / tank_capacity } else { 0.0 };
    }
    let has_conducted = conduct(network, &solver.heat, &mut solver.loads);
    has_heated || has_conducted
}

/// A wall passes its size times the difference in kelvins, under the caps that a breach has.
fn conduct(network: &mut Network, inverse_capacities: &[f64], loads: &mut [TankLoad]) -> bool {
    // Gives an open wall's index, its size cut to what equalises its two tanks, and those tanks.
    let conducting = |(n, link): (usize, &Link)| {
        if link.kind != LinkKind::Wall || !link.is_open {
            return None;
        }
        let [a, b] = link.tanks().map(|tank| inverse_capacities[tank]);
        (a * b > 0.0).then(|| (n, link.size.min(1.0 / (a + b)), link.tanks()))
    };
    let walls = || network.plan.links.iter().enumerate().filter_map(conducting);
    loads.fill(TankLoad::default());
    for (_, size, [a, b]) in walls() {
        loads[a].add(size * inverse_capacities[a], size * inverse_capacities[b]);
        loads[b].add(size * inverse_capacities[b], size * inverse_capacities[a]);
    }
    let mut has_conducted = false;
    for (n, size, [a, b]) in walls() {
        let difference = network.kelvins[a] - network.kelvins[b];
        network.moved[n] = 0.0;
        if difference.abs() > NEGLIGIBLE * network.kelvins[a] {
            network.moved[n] = size * loads[a].factor().min(loads[b].factor()) * difference;
            has_conducted = true;
        }
    }
    for (n, _, [a, b]) in walls() {
        network.kelvins[a] -= network.moved[n] * inverse_capacities[a];
        network.kelvins[b] += network.moved[n] * inverse_capacities[b];
    }
    has_conducted
}
