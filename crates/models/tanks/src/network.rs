//! The state: a plan, and what is in each of its tanks and pipes.

use crate::flow::{self, FlowSolver, GasState};
use crate::fluid::{Fluid, MOST_FLUIDS};
use crate::ledger::{MOST_ENTRIES, NetworkLedger};
use crate::link::Link;
use crate::pipes::{self, FluidBoxes, PipeSolver};
use crate::plan::{MOST_PARTS, Plan};
use crate::tank::{ROOM_TEMPERATURE, Tank, TankKind};
use crate::{TICKS_PER_SECOND, heat, plain, typed};
use sloshbox_kit::text::quote;
use sloshbox_kit::{Place, Result, Subject, refuse};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Network {
    pub tick: u32,
    pub plan: Arc<Plan>,
    /// For each tank, the amount of each fluid.
    pub amounts: Vec<f64>,
    /// What rounding has left out of each amount, as in Kahan's summation. It keeps a trickle into
    /// a whole planet's atmosphere from being lost.
    pub remainders: Vec<f64>,
    pub kelvins: Vec<f64>,
    pub pipes: FluidBoxes,
    /// What each link moved in the last tick, from its first end to its second.
    pub moved: Vec<f64>,
    pub ledger: NetworkLedger,
    /// The last tick at which anything moved or was edited.
    pub last_change: u32,
    pub scratch: Scratch,
}

/// Working space, kept so that a tick allocates nothing. It holds no state, so a copy starts empty.
#[derive(Debug, Default)]
pub struct Scratch {
    pub flow: FlowSolver,
    pub pipes: Option<PipeSolver>,
    pub plain: Option<Vec<plain::Tank>>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Network {
    pub fn plan_mut(&mut self) -> &mut Plan {
        Arc::make_mut(&mut self.plan)
    }

    #[inline(always)]
    pub fn contents(&self, tank: usize) -> &[f64] {
        let fluids = self.plan.fluids.len();
        &self.amounts[tank * fluids..][..fluids]
    }

    pub fn contents_mut(&mut self, tank: usize) -> &mut [f64] {
        let fluids = self.plan.fluids.len();
        &mut self.amounts[tank * fluids..][..fluids]
    }

    /// Gives the fluid's index.
    pub fn find_or_add_fluid(&mut self, name: &str) -> Result<usize> {
        if let Some(index) = self.plan.fluid_named(name) {
            return Ok(index);
        }
        let index = self.plan.fluids.len();
        if index == MOST_FLUIDS {
            refuse!(
                PastLimit: "a scene has at most {MOST_FLUIDS} fluids, so there is no room for {}",
                quote(name)
            );
        }
        let fluid = Fluid::usual(typed::name(name).at("a fluid")?, index);
        let widened = |tank| self.contents(tank).iter().copied().chain([0.0]);
        self.amounts = (0..self.plan.tanks.len()).flat_map(widened).collect();
        self.plan_mut().fluids.push(fluid);
        Ok(index)
    }

    /// Gives the tank's index.
    pub fn add_tank(&mut self, tank: Tank) -> Result<usize> {
        let n = self.plan.tanks.len();
        if n == MOST_PARTS {
            refuse!(PastLimit: "a scene has at most {MOST_PARTS} tanks");
        }
        let name_index = Arc::make_mut(&mut self.plan_mut().name_index);
        name_index.insert(&tank.name, Subject::Node(n as u32))?;
        self.amounts.extend(self.plan.fluids.iter().map(|_| 0.0));
        self.kelvins.push(ROOM_TEMPERATURE);
        self.plan_mut().tanks.push(tank);
        Ok(n)
    }

    pub fn add_link(&mut self, name: String, link: Link) -> Result<()> {
        let plan = self.plan_mut();
        let n = plan.links.len();
        if n == MOST_PARTS {
            refuse!(PastLimit: "a scene has at most {MOST_PARTS} links");
        }
        Arc::make_mut(&mut plan.name_index).insert(&name, Subject::Link(n as u32))?;
        plan.check_ends(&link)?;
        plan.links.push(link);
        plan.link_names.push(name);
        Ok(())
    }

    /// Refuses a tank whose liquids do not fit in it.
    pub fn check_room(&self, tank: usize) -> Result<()> {
        let contents = self.contents(tank);
        let is_liquid = |&fluid: &usize| self.plan.liquid_density(fluid).is_some();
        let liquid: f64 = (0..contents.len()).filter(is_liquid).map(|fluid| contents[fluid]).sum();
        let Tank { name, volume, .. } = &self.plan.tanks[tank];
        let most = flow::MOST_LIQUID * volume;
        if liquid > most * (1.0 + 1e-9) {
            refuse!(
                "tank {}: {liquid} of liquid does not fit; a volume of {volume} takes {most} at most",
                quote(name)
            );
        }
        Ok(())
    }

    /// Makes the state as it stands the start, with empty pipes.
    pub fn make_start(&mut self) -> Result<()> {
        for tank in 0..self.plan.tanks.len() {
            self.check_room(tank)?;
        }
        self.pipes = FluidBoxes::new(&self.plan)?;
        self.remainders = vec![0.0; self.amounts.len()];
        self.moved = vec![0.0; self.plan.links.len()];
        self.ledger = NetworkLedger::new(self);
        self.scratch = Scratch::default();
        Ok(())
    }

    /// A tank's pressure; for a pipe or a storage tank, how full it is, from 0 to 100.
    pub fn pressure(&self, tank: usize) -> f64 {
        match self.plan.tanks[tank].kind {
            TankKind::Tank => GasState::of(self, tank).pressure,
            TankKind::Pipe | TankKind::Storage => self.pipes.level(&self.plan, tank),
            _ => 0.0,
        }
    }

    /// A tank's temperature over room temperature, by which its gas's pressure is multiplied.
    #[inline(always)]
    pub fn relative_temperature(&self, tank: usize) -> f64 {
        if self.plan.repairs.temperature { self.kelvins[tank] / ROOM_TEMPERATURE } else { 1.0 }
    }

    /// Through a link in the last tick, from its first end to its second.
    pub fn flow_a_second(&self, link: usize) -> f64 {
        // Adding zero turns -0 into 0.
        self.moved[link] * f64::from(TICKS_PER_SECOND) + 0.0
    }

    /// One tick. `observer` is told each link, fluid and amount that moves.
    pub fn advance(&mut self, observer: &mut impl FnMut(usize, usize, f64)) {
        // A fluid may first reach a vacuum at any tick, and its entry must not allocate then.
        self.ledger.sums.reserve(MOST_ENTRIES);
        let mut solver = std::mem::take(&mut self.scratch.flow);
        let mut has_changed = solver.run(self, observer);
        if self.plan.repairs.temperature {
            has_changed |= heat::run(self, &mut solver);
        }
        self.scratch.flow = solver;
        self.scratch.plain = None;
        self.finish_tick(has_changed);
    }

    /// Runs the pipes, which both forms of the step share, and counts the tick.
    pub fn finish_tick(&mut self, have_tanks_changed: bool) {
        self.tick += 1;
        let have_pipes_changed = pipes::run(self);
        if have_tanks_changed || have_pipes_changed {
            self.last_change = self.tick;
        }
    }
}
