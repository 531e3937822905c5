//! The article's own form of the rules, with no repairs: each tank keeps a map from names to
//! amounts. Tests hold `flow` to it, and the benchmark sets the two side by side.

use crate::flow::NEGLIGIBLE;
use crate::ledger::Cause;
use crate::link::{Link, LinkKind};
use crate::network::Network;
use crate::plan::Plan;
use crate::tank::TankKind;
use std::collections::BTreeMap;

type Contents = BTreeMap<String, f64>;

#[derive(Debug)]
pub struct Tank {
    volume: f64,
    contents: Contents,
}

impl Tank {
    fn of(network: &Network, n: usize) -> Self {
        let names = network.plan.fluids.iter().map(|fluid| fluid.name.clone());
        let contents = names.zip(network.contents(n).iter().copied()).collect();
        Self { volume: network.plan.tanks[n].volume, contents }
    }

    fn partial_pressure(&self, name: &str) -> f64 {
        self.contents.get(name).unwrap_or(&0.0) / self.volume
    }

    fn pressure(&self) -> f64 {
        self.contents.values().sum::<f64>() / self.volume
    }
}

/// What a link would move from `ends[0]` to `ends[1]` if it were alone.
struct Transfer {
    ends: [usize; 2],
    amounts: Contents,
    /// The share of the difference in pressure that it closes at each end.
    closed: [f64; 2],
    /// The share of the way to its target that it goes.
    filled: f64,
}

/// As [`crate::flow::TankLoad`].
#[derive(Clone, Default)]
struct Load {
    closed_here: f64,
    closed_there: f64,
    filled: f64,
}

fn transfer(plan: &Plan, tanks: &[Tank], link: &Link) -> Option<Transfer> {
    let [a, b] = link.tanks();
    let goes_back = if link.kind.is_pump() || link.kind == LinkKind::OneWay {
        link.is_reversed
    } else {
        tanks[b].pressure() > tanks[a].pressure()
    };
    let ends = if goes_back { [b, a] } else { [a, b] };
    let [from, to] = ends.map(|end| &tanks[end]);
    let size = link.size * link.throttle;
    let passed = (0..plan.fluids.len()).filter(|&fluid| link.passes(fluid));
    let names = passed.map(|fluid| plan.fluids[fluid].name.as_str());
    let difference = from.pressure() - to.pressure() - link.limit;
    let is_driven = difference > NEGLIGIBLE * (1.0 + from.pressure());
    let amount = |name: &str| match link.kind {
        LinkKind::Pump | LinkKind::FilterPump => size * from.partial_pressure(name),
        LinkKind::Filter => size * (from.partial_pressure(name) - to.partial_pressure(name)),
        _ if is_driven => size * difference * from.partial_pressure(name) / from.pressure(),
        _ => 0.0,
    };
    let amounts: Contents = names.clone().map(|name| (name.to_owned(), amount(name))).collect();
    let shortfall = if link.kind == LinkKind::FilterPump && link.limit > 0.0 {
        link.limit - names.map(|name| to.partial_pressure(name)).sum::<f64>()
    } else {
        f64::INFINITY
    };
    if !link.is_open
        || matches!(link.kind, LinkKind::Wall | LinkKind::Joint)
        || link.kind == LinkKind::OneWay && !is_driven
        || shortfall <= NEGLIGIBLE * link.limit
    {
        return None;
    }
    let closed = [size / from.volume, if link.kind.is_pump() { 0.0 } else { size / to.volume }];
    let filled = amounts.values().sum::<f64>() / to.volume / shortfall;
    let cap = 1.0 / (closed[0] + closed[1]).max(filled).max(1.0);
    let amounts = amounts.into_iter().map(|(name, amount)| (name, amount * cap)).collect();
    Some(Transfer { ends, amounts, closed: closed.map(|share| share * cap), filled: filled * cap })
}

/// What each tank's links are scaled by, so that together they do not overshoot.
fn factors(plan: &Plan, transfers: &[Option<Transfer>]) -> Vec<f64> {
    let mut loads = vec![Load::default(); plan.tanks.len()];
    for (link, transfer) in plan.links.iter().zip(transfers) {
        let Some(Transfer { ends, closed, filled, .. }) = transfer else { continue };
        loads[ends[1]].filled += filled;
        for end in 0..2 {
            let load = &mut loads[ends[end]];
            load.closed_here += closed[end];
            if !link.kind.is_pump() {
                load.closed_there = load.closed_there.max(closed[1 - end]);
            }
        }
    }
    let most = |load: &Load| (load.closed_here + load.closed_there).max(load.filled).max(1.0);
    loads.iter().map(|load| 1.0 / most(load)).collect()
}

pub fn step(network: &mut Network) {
    let plan = network.plan.clone();
    let mut tanks = match network.scratch.plain.take() {
        Some(tanks) => tanks,
        None => (0..plan.tanks.len()).map(|n| Tank::of(network, n)).collect(),
    };
    let transfers: Vec<_> = plan.links.iter().map(|link| transfer(&plan, &tanks, link)).collect();
    let factors = factors(&plan, &transfers);
    for (n, (link, transfer)) in plan.links.iter().zip(transfers).enumerate() {
        if link.kind == LinkKind::Joint {
            continue;
        }
        network.moved[n] = 0.0;
        let Some(Transfer { ends: [from, to], amounts, .. }) = transfer else { continue };
        let ignores_outlet = link.kind.is_pump() && link.limit == 0.0;
        let factor = if ignores_outlet { factors[from] } else { factors[from].min(factors[to]) };
        for (name, amount) in amounts {
            let moved = factor * amount;
            *tanks[from].contents.entry(name.clone()).or_default() -= moved;
            *tanks[to].contents.entry(name).or_default() += moved;
            network.moved[n] += if from == link.tanks()[0] { moved } else { -moved };
            network.ledger.turnover += moved.abs();
        }
    }
    for (n, tank) in tanks.iter_mut().enumerate() {
        for (index, fluid) in plan.fluids.iter().enumerate() {
            let Some(amount) = tank.contents.get_mut(&fluid.name) else { continue };
            if plan.tanks[n].kind == TankKind::Vacuum {
                network.ledger.record(index, Cause::Vacuum, -std::mem::take(amount));
            }
            network.contents_mut(n)[index] = amount.max(0.0);
        }
    }
    network.scratch.plain = Some(tanks);
    network.finish_tick(true);
}
