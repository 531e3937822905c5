//! What a network is made of: its tanks, links, fluids and repairs. Only edits change it.

use crate::fluid::{self, AIR, Fluid};
use crate::link::{Link, LinkKind};
use crate::name_index::NameIndex;
use crate::tank::Tank;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Result, Spot, Subject, refuse};
use std::sync::{Arc, OnceLock};

/// The limit on tanks, on links, and on the pipes of all runs together.
pub const MOST_PARTS: usize = 200_000;

/// The switches that repair the four flaws which the article lists.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Repairs {
    pub diffusion: bool,
    pub density: bool,
    pub liquids: bool,
    pub temperature: bool,
}

impl Repairs {
    pub const KEYS: [&str; 4] = ["diffusion", "density", "liquids", "temperature"];

    pub fn each_mut(&mut self) -> [&mut bool; 4] {
        [&mut self.diffusion, &mut self.density, &mut self.liquids, &mut self.temperature]
    }

    pub fn each(self) -> [bool; 4] {
        [self.diffusion, self.density, self.liquids, self.temperature]
    }
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub tanks: Vec<Tank>,
    pub links: Vec<Link>,
    pub link_names: Vec<String>,
    /// Shared between copies of the plan, since only building the start changes a name.
    pub name_index: Arc<NameIndex>,
    pub fluids: Vec<Fluid>,
    pub repairs: Repairs,
    /// Every tank's position, worked out when it is first drawn.
    pub positions: OnceLock<Vec<Spot>>,
}

impl Plan {
    pub fn part_count(&self) -> usize {
        self.tanks.len() + self.links.len()
    }

    /// `None` for a gas. Without the repair for liquids, every fluid is a gas.
    #[inline(always)]
    pub fn liquid_density(&self, fluid: usize) -> Option<f64> {
        self.fluids[fluid].density.filter(|_| self.repairs.liquids)
    }

    /// How many times as fast as in the article a gas leaks, by Graham's law.
    pub fn leak_speed(&self, fluid: usize) -> f64 {
        if self.repairs.density { (AIR / self.fluids[fluid].molar_mass).sqrt() } else { 1.0 }
    }

    pub fn fluid_named(&self, name: &str) -> Option<usize> {
        self.fluids.iter().position(|fluid| fluid.name == name).or_else(|| {
            let identity = fluid::identity(name);
            self.fluids.iter().position(|fluid| fluid::identity(&fluid.name) == identity)
        })
    }

    /// Indexes every name afresh, after a part was renamed or removed. The `changed` part comes
    /// last, so that a clash is reported under its name.
    pub fn index_names(&mut self, changed: Subject) -> Result<()> {
        let tanks = self.tanks.iter().zip(0..).map(|(tank, n)| (&tank.name, Subject::Node(n)));
        let links = self.link_names.iter().zip(0..).map(|(name, n)| (name, Subject::Link(n)));
        let mut parts: Vec<_> = tanks.chain(links).collect();
        parts.sort_by_key(|&(_, part)| part == changed);
        let mut index = NameIndex::default();
        for (name, part) in parts {
            index.insert(name, part)?;
        }
        self.name_index = index.into();
        Ok(())
    }

    /// Refuses a link that cannot join its two tanks.
    pub fn check_ends(&self, link: &Link) -> Result<()> {
        let [from, to] = link.tanks().map(|tank| &self.tanks[tank]);
        let [a, b] = [from, to].map(|tank| quote(&tank.name));
        let kind = link.kind.name();
        if link.ends[0] == link.ends[1] {
            refuse!("it joins {a} to itself");
        }
        if from.kind.is_factorio_part() != to.kind.is_factorio_part() {
            refuse!(
                "{a} and {b} cannot be joined: Factorio's parts carry one nameless fluid. To run a pipe between tanks, join them with a link of the kind \"pipe\""
            );
        }
        let is_joint = link.kind == LinkKind::Joint;
        if from.kind.is_factorio_part() && !is_joint {
            refuse!("a {kind} joins tanks; between {a} and {b}, use a joint");
        }
        if is_joint && !from.kind.is_factorio_part() {
            refuse!("a joint joins pipes; between {a} and {b}, use a breach or a valve");
        }
        if is_joint && from.length == 0 && to.length == 0 {
            refuse!("{a} and {b} need a pipe between them");
        }
        if from.length > 0 && to.length > 0 && from.is_merged != to.is_merged {
            refuse!("{a} and {b} are pipes of different manners");
        }
        Ok(())
    }
}
