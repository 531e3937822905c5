//! The repair for temperature. Heat is an amount times its heat capacity times kelvins. It travels
//! with the fluid, passes through walls, and comes from heaters; a gas does no work as it expands.

use crate::TICKS_PER_SECOND;
use crate::books::{Cause, ENERGY};
use crate::flow::{Load, NEGLIGIBLE, Working};
use crate::link::Kind;
use crate::network::Network;
use crate::tank::Sort;

pub fn capacity(network: &Network, amounts: &[f64]) -> f64 {
    amounts
        .iter()
        .zip(&network.plan.fluids)
        .map(|(amount, fluid)| amount * fluid.heat_capacity)
        .sum()
}

/// The heat in all tanks, if they held these amounts at these temperatures.
pub fn energy(network: &Network, amounts: &[f64], kelvins: &[f64]) -> f64 {
    let fluids = network.plan.fluids.len();
    let of_tank = |n: usize| capacity(network, &amounts[n * fluids..][..fluids]) * kelvins[n];
    (0..kelvins.len()).map(of_tank).sum()
}

/// Follows the flow, whose working it takes over. Says whether any temperature changed.
pub fn run(network: &mut Network, working: &mut Working) -> bool {
    let (plan, mut has_changed) = (network.plan.clone(), false);
    let fluids = plan.fluids.len();
    for (n, tank) in plan.tanks.iter().enumerate() {
        let own = capacity(network, network.contents(n));
        if tank.sort == Sort::Vacuum {
            let lost = working.heat[n]
                + network.kelvins[n] * capacity(network, &working.changes[n * fluids..][..fluids]);
            network.books.record(ENERGY, Cause::Vacuum, -lost);
        } else if own > 0.0 {
            let mixed = network.kelvins[n] + working.heat[n] / own;
            let added =
                (tank.heater / f64::from(TICKS_PER_SECOND)).min((tank.thermostat - mixed) * own);
            let added = if added > NEGLIGIBLE * own * mixed { added } else { 0.0 };
            network.books.record(ENERGY, Cause::Heaters, added);
            network.kelvins[n] = mixed + added / own;
            has_changed |= added > 0.0;
        }
        // From here on, the kelvins that a unit of heat makes.
        working.heat[n] = if own > 1e-300 { 1.0 / own } else { 0.0 };
    }
    conduct(network, working) | has_changed
}

/// A wall passes its size times the difference in kelvins, under the caps that a breach has.
fn conduct(network: &mut Network, working: &mut Working) -> bool {
    let (plan, Working { heat: per_heat, loads, .. }) = (&network.plan, working);
    let walls = || {
        let open = plan
            .links
            .iter()
            .enumerate()
            .filter(|(_, link)| link.kind == Kind::Wall && link.is_open);
        let ends = open.map(|(n, link)| (n, link.size, link.ends.map(|end| end as usize)));
        ends.filter(|(.., [a, b])| per_heat[*a] * per_heat[*b] > 0.0)
            .map(|(n, size, [a, b])| (n, size.min(1.0 / (per_heat[a] + per_heat[b])), [a, b]))
    };
    loads.fill(Load::default());
    for (_, size, [a, b]) in walls() {
        loads[a].add(size * per_heat[a], size * per_heat[b]);
        loads[b].add(size * per_heat[b], size * per_heat[a]);
    }
    let mut has_changed = false;
    for (n, size, [a, b]) in walls() {
        let lead = network.kelvins[a] - network.kelvins[b];
        let is_worth_it = lead.abs() > NEGLIGIBLE * network.kelvins[a];
        network.moved[n] =
            if is_worth_it { size * loads[a].factor().min(loads[b].factor()) * lead } else { 0.0 };
        has_changed |= is_worth_it;
    }
    for (n, _, [a, b]) in walls() {
        network.kelvins[a] -= network.moved[n] * per_heat[a];
        network.kelvins[b] += network.moved[n] * per_heat[b];
    }
    has_changed
}
