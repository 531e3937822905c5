//! The links' part of a tick. All read the same state, so the order of tanks and links plays no part.
//! Each link requests a flow, each tank works out a factor that keeps its links' requests from
//! overshooting together, and then all move at once.

mod pressure;
mod request;
mod transfer;

use crate::fluid::MOST_FLUIDS;
use crate::ledger::Cause;
use crate::link::{Link, LinkKind};
use crate::network::Network;
use crate::tank::TankKind;
pub use pressure::GasState;
use pressure::Port;
use request::Request;
pub use request::{Cap, TankLoad};

/// The share of a tank that liquid can fill. The rest is left to whatever gas there is.
pub const MOST_LIQUID: f64 = 0.99;
/// How much of an open link's size is given to diffusion.
const DIFFUSION: f64 = 0.25;
/// A difference smaller than this share of a pressure, or of 1, moves nothing, so that scenes come
/// to rest.
pub const NEGLIGIBLE: f64 = 1e-13;

#[derive(Debug, Default)]
pub struct FlowSolver {
    /// These three have an item for each tank.
    gases: Vec<GasState>,
    pub loads: Vec<TankLoad>,
    pub factors: Vec<f64>,
    /// For each link.
    pub requests: Vec<Request>,
    /// For each tank, the change in each fluid.
    pub changes: Vec<f64>,
    /// For each tank, the heat that arriving fluid brings beyond what it would hold at the tank's
    /// own temperature.
    pub heat: Vec<f64>,
    /// How fast each fluid passes as a gas; 0 for a liquid.
    leak_speeds: [f64; MOST_FLUIDS],
    /// The most by which the repairs can speed a flow up.
    greatest_speedup: f64,
}

impl FlowSolver {
    /// Says whether anything moved. `observer` is told each link, fluid and amount.
    pub fn run(
        &mut self,
        network: &mut Network,
        observer: &mut impl FnMut(usize, usize, f64),
    ) -> bool {
        self.begin(network);
        for link in &network.plan.links {
            let request = self.request(network, link);
            self.requests.push(request);
        }
        self.factors.extend(self.loads.iter().map(TankLoad::factor));
        let has_moved = self.sum_transfers(network, observer);
        self.apply_changes(network);
        has_moved
    }

    fn begin(&mut self, network: &Network) {
        let plan = &*network.plan;
        let tanks = plan.tanks.len();
        reset(&mut self.loads, tanks);
        reset(&mut self.changes, network.amounts.len());
        reset(&mut self.heat, if plan.repairs.temperature { tanks } else { 0 });
        self.requests.clear();
        self.factors.clear();
        self.gases.clear();
        self.gases.extend((0..tanks).map(|tank| GasState::of(network, tank)));
        let mut fastest: f64 = 1.0;
        for fluid in 0..plan.fluids.len() {
            let is_liquid = plan.liquid_density(fluid).is_some();
            self.leak_speeds[fluid] = if is_liquid { 0.0 } else { plan.leak_speed(fluid) };
            fastest = fastest.max(self.leak_speeds[fluid]);
        }
        self.greatest_speedup = fastest + if plan.repairs.diffusion { DIFFUSION } else { 0.0 };
    }

    #[inline(always)]
    pub fn ports(&self, network: &Network, link: &Link) -> [Port; 2] {
        let port = |end: usize| {
            let tank = link.ends[end] as usize;
            let gas = &self.gases[tank];
            if network.plan.repairs.liquids && link.kind != LinkKind::Filter {
                Port::of(network, tank, link.ports[end], gas)
            } else {
                Port { pressure: gas.pressure, layer: None }
            }
        };
        [port(0), port(1)]
    }

    /// The smaller of its tanks' factors. A pump of gas that has no target works against any
    /// pressure, so only its inlet's factor counts.
    #[inline(always)]
    pub fn factor(&self, link: &Link, request: &Request) -> f64 {
        let [source, sink] = request.source_and_sink(link).map(|tank| self.factors[tank]);
        let ignores_outlet = link.kind.is_pump() && request.liquid.is_none() && link.limit == 0.0;
        if ignores_outlet || source < sink { source } else { sink }
    }

    /// Sums what every link moves into `changes` and `heat`. Says whether anything moved.
    #[inline(always)]
    fn sum_transfers(
        &mut self,
        network: &mut Network,
        observer: &mut impl FnMut(usize, usize, f64),
    ) -> bool {
        let plan = &*network.plan;
        let fluids = plan.fluids.len();
        // These are taken out while they are written, so that the rest can be read meanwhile.
        let mut changes = std::mem::take(&mut self.changes);
        let mut heat = std::mem::take(&mut self.heat);
        let mut all_moved = std::mem::take(&mut network.moved);
        let mut has_moved = false;
        let links = plan.links.iter().zip(&self.requests).zip(&mut all_moved);
        for (n, ((link, request), moved)) in links.enumerate() {
            if link.kind == LinkKind::Joint {
                continue;
            }
            let [from, to] = link.tanks();
            let granted = request.allowed * self.factor(link, request);
            let mut total = 0.0;
            self.each_transfer(network, link, request, granted, |fluid, amount| {
                changes[from * fluids + fluid] -= amount;
                changes[to * fluids + fluid] += amount;
                total += amount;
                has_moved |= amount != 0.0;
                observer(n, fluid, amount);
                if plan.repairs.temperature {
                    let difference = network.kelvins[from] - network.kelvins[to];
                    let receiver = if amount > 0.0 { to } else { from };
                    heat[receiver] += amount * plan.fluids[fluid].heat_capacity * difference;
                }
            });
            *moved = total;
        }
        self.changes = changes;
        self.heat = heat;
        network.moved = all_moved;
        has_moved
    }

    /// Adds the changes to the tanks. What reaches a vacuum goes into the ledger.
    fn apply_changes(&self, network: &mut Network) {
        let Network { plan, amounts, remainders, ledger, .. } = network;
        let fluids = plan.fluids.len().max(1);
        let rows = amounts
            .chunks_exact_mut(fluids)
            .zip(remainders.chunks_exact_mut(fluids))
            .zip(self.changes.chunks_exact(fluids));
        let mut turnover = 0.0;
        for (tank, ((amounts, remainders), changes)) in plan.tanks.iter().zip(rows) {
            let row = amounts.iter_mut().zip(remainders).zip(changes);
            for (fluid, ((amount, remainder), &change)) in row.enumerate() {
                turnover += change.abs();
                if tank.kind == TankKind::Vacuum {
                    ledger.record(fluid, Cause::Vacuum, -change);
                } else if change != 0.0 {
                    let due = change + *remainder;
                    let sum = *amount + due;
                    let sum = if sum > 0.0 { sum } else { 0.0 };
                    *remainder = due - (sum - *amount);
                    *amount = sum;
                }
            }
        }
        ledger.turnover += turnover;
    }
}

/// Fills a list with so many zeros, in the memory that it already has.
fn reset<T: Clone + Default>(list: &mut Vec<T>, length: usize) {
    list.clear();
    list.resize(length, T::default());
}
