//! The ledger, which is exact in whole units.

use crate::fluid::Flow;
use crate::world::VoxelWorld;
use sloshbox_kit::{Ledger, MassLedger};

/// In the order of the ledger.
#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Supply,
    Poured,
    FlowOut,
    Evaporated,
    Stone,
    Displaced,
}

impl sloshbox_kit::Cause for Cause {
    fn label(self) -> &'static str {
        match self {
            Self::Supply => "From sources",
            Self::Poured => "Poured by hand",
            Self::FlowOut => "Flowed out",
            Self::Evaporated => "Evaporated",
            Self::Stone => "Spent on stone",
            Self::Displaced => "Built over",
        }
    }

    fn rank(self) -> u8 {
        self as u8
    }
}

impl VoxelWorld {
    fn units_of(&self, flow: Flow) -> f64 {
        let cubes = self.fluid.all().iter().filter(|wet| wet.flow == flow);
        cubes.map(|wet| u64::from(wet.level)).sum::<u64>() as f64
    }

    /// Makes what the cubes hold now the ledger's start.
    pub fn reset_ledger(&mut self) {
        self.ledger = MassLedger::new(Flow::ALL.map(|flow| (flow, self.units_of(flow))));
    }

    pub fn balance(&self) -> Ledger {
        let account = |(flow, name)| self.ledger.account(flow, name, self.units_of(flow));
        let named = [(Flow::Water, "Water"), (Flow::Lava, "Lava")];
        Ledger::new(named.into_iter().filter_map(account).collect(), 0.0)
    }
}
