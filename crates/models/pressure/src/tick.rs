//! A tick, phase by phase.

use crate::amounts::Pressure;
use crate::constants::{Constants, DIFFUSION};
use sloshbox_grid::{Context, GridLedger, Path, State};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Flow,
    Diffusion,
    Gases,
    /// By its place in the table.
    Reaction(usize),
    Inlets,
    Drains,
}

impl Pressure {
    /// One tick. `watch` sees the state after each phase.
    pub(crate) fn tick(
        &mut self,
        context: Context,
        ledger: &mut GridLedger,
        path: Path,
        watch: &mut dyn FnMut(Phase, &Self),
    ) -> bool {
        let settings = context.settings;
        let constants = Constants::of(context.settings);
        let reactions = (0..settings.reactions.len()).map(Phase::Reaction);
        let phases = [Phase::Flow, Phase::Diffusion, Phase::Gases]
            .into_iter()
            .chain(reactions)
            .chain([Phase::Inlets, Phase::Drains]);
        let liquids = self.planes_of(State::Liquid);
        let in_lanes = path == Path::Tuned;
        let mut has_changed = false;
        for phase in phases {
            has_changed |= match phase {
                Phase::Flow => match liquids[..] {
                    _ if !in_lanes || !self.velocity.is_empty() => self.flow(&liquids, constants),
                    [only] => self.flow_one_liquid(only, constants),
                    _ => self.flow_in_lanes(&liquids, constants),
                },
                Phase::Diffusion if liquids.len() < 2 => false,
                Phase::Diffusion if in_lanes => {
                    self.diffuse_in_lanes(&liquids, settings.of(&DIFFUSION))
                }
                Phase::Diffusion => self.diffuse(&liquids, settings.of(&DIFFUSION)),
                Phase::Gases => {
                    let mut has_risen = false;
                    for gas in self.planes_of(State::Gas) {
                        has_risen |= if in_lanes {
                            self.raise_gas_in_lanes(gas)
                        } else {
                            self.raise_gas(gas)
                        };
                    }
                    has_risen
                }
                Phase::Reaction(n) => self.react(settings.reactions[n], ledger),
                Phase::Inlets => self.pour(context, ledger),
                Phase::Drains => self.drain(context, ledger),
            };
            watch(phase, self);
        }
        has_changed
    }
}
