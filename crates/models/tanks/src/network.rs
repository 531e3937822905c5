//! The state: a plan that only edits change, and what is in each tank and pipe.

use crate::books::Books;
use crate::directory::Directory;
use crate::fluid::{self, AIR, Fluid, MOST_FLUIDS};
use crate::link::{Kind, Link};
use crate::tank::{ROOM, Sort, Tank};
use crate::{flow, heat, pipes, plain, typed};
use sloshbox_kit::diagram::{LINKS, NODES};
use sloshbox_kit::text::quote;
use sloshbox_kit::{Place, Result, Spot, refuse};
use std::sync::{Arc, OnceLock};

/// Of tanks, of links, and of pipes in all runs together.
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

    pub fn each(mut self) -> [bool; 4] {
        self.each_mut().map(|is_on| *is_on)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub tanks: Vec<Tank>,
    pub links: Vec<Link>,
    pub link_names: Vec<String>,
    /// Shared between copies of the plan, since only building the start changes a name.
    pub directory: Arc<Directory>,
    pub fluids: Vec<Fluid>,
    pub repairs: Repairs,
    /// Every tank's position, worked out when it is first drawn.
    pub positions: OnceLock<Vec<Spot>>,
}

#[derive(Clone, Debug, Default)]
pub struct Network {
    pub tick: u32,
    pub plan: Arc<Plan>,
    /// For each tank, the amount of each fluid.
    pub amounts: Vec<f64>,
    /// What rounding has left out of each amount. It keeps a trickle into a whole planet's
    /// atmosphere from being lost.
    pub carried: Vec<f64>,
    pub kelvins: Vec<f64>,
    pub pipes: pipes::Boxes,
    /// What each link moved in the last tick, from its first end to its second.
    pub moved: Vec<f64>,
    pub books: Books,
    /// Nothing has changed since this tick.
    pub quiet_since: u32,
    pub scratch: Scratch,
}

/// Working space, kept so that a tick allocates nothing. It holds no state, so a copy starts empty.
#[derive(Debug, Default)]
pub struct Scratch {
    pub flow: flow::Working,
    pub pipes: Option<pipes::Working>,
    pub plain: Option<plain::Tanks>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Plan {
    /// Its density, if it takes up room.
    #[inline(always)]
    pub fn liquid(&self, fluid: usize) -> Option<f64> {
        self.fluids[fluid].density.filter(|_| self.repairs.liquids)
    }

    /// How many times as fast as in the article a gas leaks, by Graham's law.
    pub fn swiftness(&self, fluid: usize) -> f64 {
        if self.repairs.density { (AIR / self.fluids[fluid].molar_mass).sqrt() } else { 1.0 }
    }

    pub fn fluid_named(&self, name: &str) -> Option<usize> {
        let key = fluid::identity(name);
        self.fluids
            .iter()
            .position(|fluid| fluid.name == name)
            .or_else(|| self.fluids.iter().position(|fluid| fluid::identity(&fluid.name) == key))
    }

    /// Lists every part afresh, after one was renamed or removed. The part at `changed` comes
    /// last, so that a clash is reported under its name.
    pub fn list_names(&mut self, changed: Option<Spot>) -> Result<()> {
        let tanks = self.tanks.iter().zip(0..).map(|(tank, x)| (&tank.name, Spot::new(x, NODES)));
        let links = self.link_names.iter().zip(0..).map(|(name, x)| (name, Spot::new(x, LINKS)));
        let mut parts: Vec<_> = tanks.chain(links).collect();
        parts.sort_by_key(|&(_, spot)| Some(spot) == changed);
        let mut directory = Directory::default();
        parts.into_iter().try_for_each(|(name, spot)| directory.claim(name, spot))?;
        self.directory = directory.into();
        Ok(())
    }

    /// Whether such a link can join its two tanks.
    pub fn check_ends(&self, link: &Link) -> Result<()> {
        let [from, to] = link.ends.map(|end| &self.tanks[end as usize]);
        let (a, b, kind) = (quote(&from.name), quote(&to.name), link.kind.name());
        match (link.kind == Kind::Joint, [from, to].map(|tank| tank.sort.is_piped())) {
            _ if link.ends[0] == link.ends[1] => refuse!("it joins {a} to itself"),
            (false, [false, false]) => Ok(()),
            (_, [true, false] | [false, true]) => refuse!(
                "{a} and {b} cannot be joined: tanks hold mixtures under pressure, and pipes are a system of their own"
            ),
            (false, _) => refuse!("a {kind} joins tanks; between {a} and {b}, use a joint"),
            (true, [false, false]) => {
                refuse!("a joint joins pipes; between {a} and {b}, use a breach or a valve")
            }
            _ if from.length + to.length == 0 => refuse!("{a} and {b} need a pipe between them"),
            _ if from.length * to.length > 0 && from.is_merged != to.is_merged => {
                refuse!("{a} and {b} are pipes of different manners")
            }
            _ => Ok(()),
        }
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

    /// The fluid's place. It is added to the scene if it is new.
    pub fn fluid(&mut self, name: &str) -> Result<usize> {
        if let Some(place) = self.plan.fluid_named(name) {
            return Ok(place);
        }
        let (old, tanks) = (self.plan.fluids.len(), self.plan.tanks.len());
        if old == MOST_FLUIDS {
            refuse!(
                PastLimit: "a scene has at most {MOST_FLUIDS} fluids, so there is no room for {}",
                quote(name)
            );
        }
        let fluid = Fluid::usual(typed::name(name).at("a fluid")?, old);
        self.amounts =
            (0..tanks).flat_map(|tank| self.contents(tank).iter().copied().chain([0.0])).collect();
        self.plan_mut().fluids.push(fluid);
        Ok(old)
    }

    pub fn add_tank(&mut self, tank: Tank) -> Result<usize> {
        if self.plan.tanks.len() == MOST_PARTS {
            refuse!(PastLimit: "a scene has at most {MOST_PARTS} tanks");
        }
        let spot = Spot::new(self.plan.tanks.len() as i32, NODES);
        Arc::make_mut(&mut self.plan_mut().directory).claim(&tank.name, spot)?;
        self.amounts.extend(self.plan.fluids.iter().map(|_| 0.0));
        self.kelvins.push(ROOM);
        self.plan_mut().tanks.push(tank);
        Ok(self.plan.tanks.len() - 1)
    }

    pub fn add_link(&mut self, name: String, link: Link) -> Result<()> {
        if self.plan.links.len() == MOST_PARTS {
            refuse!(PastLimit: "a scene has at most {MOST_PARTS} links");
        }
        let spot = Spot::new(self.plan.links.len() as i32, LINKS);
        Arc::make_mut(&mut self.plan_mut().directory).claim(&name, spot)?;
        self.plan.check_ends(&link)?;
        self.plan_mut().links.push(link);
        self.plan_mut().link_names.push(name);
        Ok(())
    }

    pub fn check_room(&self, tank: usize) -> Result<()> {
        let liquid: f64 = self
            .contents(tank)
            .iter()
            .enumerate()
            .filter(|it| self.plan.liquid(it.0).is_some())
            .map(|it| it.1)
            .sum();
        let Tank { name, volume, .. } = &self.plan.tanks[tank];
        if liquid > flow::FULLEST * volume * (1.0 + 1e-9) {
            refuse!(
                "tank {}: {liquid} of liquid does not fit; a volume of {volume} takes {} at most",
                quote(name),
                flow::FULLEST * volume
            );
        }
        Ok(())
    }

    /// Makes the state as it stands the start.
    pub fn open_books(&mut self) -> Result<()> {
        (0..self.plan.tanks.len()).try_for_each(|tank| self.check_room(tank))?;
        self.pipes = pipes::Boxes::new(&self.plan)?;
        (self.carried, self.moved) =
            (vec![0.0; self.amounts.len()], vec![0.0; self.plan.links.len()]);
        self.books = Books::open(self);
        self.scratch = Scratch::default();
        Ok(())
    }

    /// A tank's pressure; for a pipe or a storage tank, how full it is, from 0 to 100.
    pub fn pressure(&self, tank: usize) -> f64 {
        match self.plan.tanks[tank].sort {
            Sort::Tank => flow::Gauge::of(self, tank).pressure,
            Sort::Pipe | Sort::Storage => self.pipes.level(&self.plan, tank),
            _ => 0.0,
        }
    }

    /// One tick. `moving` is told each link, fluid and amount that moves.
    pub fn advance(&mut self, moving: &mut impl FnMut(usize, usize, f64)) {
        let mut working = std::mem::take(&mut self.scratch.flow);
        let mut has_changed = working.run(self, moving);
        has_changed |= self.plan.repairs.temperature && heat::run(self, &mut working);
        self.scratch.flow = working;
        self.scratch.plain = None;
        self.finish_tick(has_changed);
    }

    pub fn finish_tick(&mut self, has_changed: bool) {
        self.tick += 1;
        if pipes::run(self) | has_changed {
            self.quiet_since = self.tick;
        }
    }
}
