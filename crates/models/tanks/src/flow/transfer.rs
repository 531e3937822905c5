//! Which fluids make up a link's flow.

use super::{DIFFUSION, FlowSolver, NEGLIGIBLE, Request};
use crate::link::{Link, LinkKind};
use crate::network::Network;

impl FlowSolver {
    /// Tells `transfer` how much of each fluid goes from the link's first end to its second, if the
    /// share `granted` of its request moves.
    #[inline(always)]
    pub fn each_transfer(
        &self,
        network: &Network,
        link: &Link,
        request: &Request,
        granted: f64,
        mut transfer: impl FnMut(usize, f64),
    ) {
        let source_end = usize::from(request.source_end & 1);
        let [from, to] = request.source_and_sink(link);
        let source = &self.gases[from];
        let sink = &self.gases[to];
        let sign = [1.0, -1.0][source_end];
        let strength = sign * granted * request.strength;
        let mixture = network.contents(from).iter().zip(&self.leak_speeds).enumerate();
        match (link.kind, request.liquid) {
            _ if granted == 0.0 => {}
            (_, Some(fluid)) => transfer(fluid.into(), strength),
            (LinkKind::Pump | LinkKind::FilterPump, _) => {
                let share = strength * source.inverse_volume;
                for (fluid, (amount, &speed)) in mixture {
                    if link.passes(fluid) && speed > 0.0 {
                        transfer(fluid, share * amount);
                    }
                }
            }
            (LinkKind::Filter, _) => {
                for ((fluid, (&amount, speed)), &in_sink) in mixture.zip(network.contents(to)) {
                    if link.passes(fluid) {
                        let pressure = source.partial_pressure(amount);
                        let difference = pressure - sink.partial_pressure(in_sink);
                        let moves = difference.abs() > NEGLIGIBLE * (1.0 + pressure);
                        transfer(fluid, if moves { strength * speed * difference } else { 0.0 });
                    }
                }
            }
            _ if network.plan.repairs.diffusion
                && link.kind != LinkKind::OneWay
                && self.ports(network, link)[1 - source_end].layer.is_none() =>
            {
                // Diffusion passes equal amounts each way, and so leaves both pressures as they are.
                let lower_density = (source.pressure / source.relative_temperature)
                    .min(sink.pressure / sink.relative_temperature);
                let traded = sign * granted * DIFFUSION * link.size * link.throttle * lower_density;
                for ((fluid, (amount, &speed)), in_sink) in mixture.zip(network.contents(to)) {
                    if speed > 0.0 {
                        let gap = amount * source.inverse_amount - in_sink * sink.inverse_amount;
                        let diffused = if gap.abs() > NEGLIGIBLE { traded * gap } else { 0.0 };
                        transfer(
                            fluid,
                            strength * source.inverse_amount * amount * speed + diffused,
                        );
                    }
                }
            }
            _ => {
                let share = strength * source.inverse_amount;
                for (fluid, (amount, speed)) in mixture {
                    transfer(fluid, share * amount * speed);
                }
            }
        }
    }
}
