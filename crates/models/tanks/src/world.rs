//! The network as the shell runs it.

use crate::layout::MOST_DRAWN;
use crate::ledger::MOST_ENTRIES;
use crate::link::{Link, LinkKind};
use crate::network::Network;
use crate::plan::Repairs;
use crate::segments::{MOST_EXTENT, Segments};
use crate::{hash, plain, throughput};
use sloshbox_kit::text::quote;
use sloshbox_kit::{Analysis, Area, CheckedEdit, Experiment, Ledger, Quantities, World};

impl World for Network {
    fn tick(&self) -> u32 {
        self.tick
    }

    fn step(&mut self) {
        self.advance(&mut |_, _, _| {});
    }

    /// The plain form has no repairs, so a scene with any takes the usual step.
    fn step_readably(&mut self) {
        if self.plan.repairs == Repairs::default() { plain::step(self) } else { self.step() }
    }

    fn still_since(&self) -> Option<u32> {
        (self.last_change < self.tick).then_some(self.last_change)
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        let numbers = 2 * (self.amounts.len() + self.pipes.amounts.len() + MOST_ENTRIES)
            + self.kelvins.len()
            + self.moved.len();
        // Later states share the plan, but each changed start has its own.
        let plan = if self.tick == 0 { 120 * self.plan.part_count() } else { 0 };
        size_of::<Self>() + 8 * numbers + plan
    }

    fn work(&self) -> u64 {
        (1 + 10 * self.plan.part_count() + 3 * self.pipes.amounts.len()) as u64
    }

    fn hash(&self) -> u64 {
        hash::of(self)
    }

    /// It holds every part's address: a row of links, and a row of nodes.
    fn area(&self) -> Area {
        Area::new(0, 0, self.plan.links.len().max(self.plan.tanks.len()).max(1) as i32, 2)
    }

    fn ledger(&self) -> Ledger {
        self.ledger.balance(self)
    }

    fn cautions(&self) -> Vec<String> {
        let plan = &*self.plan;
        let mut cautions = Vec::new();
        if plan.tanks.len().max(plan.links.len()) > MOST_DRAWN {
            cautions.push(format!(
                "Only the first {MOST_DRAWN} tanks and links are drawn. The table has them all."
            ));
        }
        let is_idle_wall = |link: &Link| link.kind == LinkKind::Wall && !plan.repairs.temperature;
        if let Some(n) = plan.links.iter().take(MOST_DRAWN).position(is_idle_wall) {
            let name = quote(&plan.link_names[n]);
            cautions.push(format!("{name} passes heat only once Temperature is on."));
        }
        if plan.tanks.iter().any(|tank| tank.is_merged)
            && let Some((first, extent)) = Segments::of(plan).overextended()
        {
            cautions.push(format!(
                "The pipes of {} reach {extent} tiles, if laid straight. Past {MOST_EXTENT}, Factorio 2.0 stops them until a pump divides them.",
                quote(&plan.tanks[first].name)
            ));
        }
        cautions
    }

    fn corrections_since(&self, _: u32, _: &[(u32, CheckedEdit)]) -> Vec<&'static str> {
        let limits = "Pipes in the 2.0 manner pass at most 6,000 a second through a connection, and nothing if they reach further than 320 tiles.";
        self.plan.tanks.iter().any(|tank| tank.is_merged).then_some(limits).into_iter().collect()
    }

    fn quantities(&self) -> &dyn Quantities {
        self
    }

    fn analysis(&self) -> &dyn Analysis {
        self
    }
}

impl Analysis for Network {
    fn has_draws(&self) -> bool {
        false
    }

    fn experiment(&self) -> Option<Experiment> {
        throughput::run(self)
    }
}
