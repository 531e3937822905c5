//! Adjusting one part at any tick, in a time that does not grow with the network.

use crate::books::ENERGY;
use crate::flow::Gauge;
use crate::network::{Network, Plan, Scratch};
use crate::tank::Sort;
use crate::{fluid, heat, typed};
use sloshbox_kit::diagram::{Diagram, LINKS};
use sloshbox_kit::text::quote;
use sloshbox_kit::{Place, Result, Spot, names, refuse};

/// Before a fluid's name, in a key.
pub const AMOUNT: &str = "amount:";
pub const PASSES: &str = "passes:";
/// The keys of a tank that change how many boxes there are, or what they are.
pub const FOR_START: [&str; 2] = ["length", "manner"];

impl Network {
    /// Tries an adjustment on a copy of its part alone, and gives the part's place.
    pub fn check_adjustment(&self, part: &str, key: &str, text: &str) -> Result<Spot> {
        let spot = self.find(part)?;
        self.excerpt(spot).set_property(Spot::new(0, spot.y), key, text).at(&quote(part))?;
        Ok(spot)
    }

    /// Makes an adjustment, or refuses it and changes nothing.
    pub fn adjust(&mut self, part: &str, key: &str, text: &str) -> Result<()> {
        let spot = self.check_adjustment(part, key, text)?;
        self.set_property(spot, key, text)?;
        if self.tick == 0 && spot.y != LINKS {
            let tank = spot.x as usize;
            let contents = self.contents(tank).to_vec();
            self.books.restate_start(tank, &contents, self.kelvins[tank]);
        }
        self.quiet_since = self.tick;
        self.scratch = Scratch::default();
        Ok(())
    }

    /// A network of just this part, with all that an adjustment of it reads.
    fn excerpt(&self, spot: Spot) -> Self {
        let n = spot.x as usize;
        let mut plan = Plan {
            fluids: self.plan.fluids.clone(),
            repairs: self.plan.repairs,
            ..Plan::default()
        };
        let mut excerpt = Self::default();
        if spot.y == LINKS {
            plan.links.push(self.plan.links[n]);
        } else {
            plan.tanks.push(self.plan.tanks[n].clone());
            excerpt.amounts = self.contents(n).to_vec();
            excerpt.kelvins.push(self.kelvins[n]);
        }
        excerpt.plan = plan.into();
        excerpt
    }

    /// A name's signs may be left out or mistyped, as long as only one fluid can be meant.
    fn known_fluid(&self, name: &str) -> Result<usize> {
        let fluids = &self.plan.fluids;
        let is_alike = |&n: &usize| fluid::family(&fluids[n].name) == fluid::family(name);
        let only_alike = || {
            let mut alike = (0..fluids.len()).filter(is_alike);
            alike.next().filter(|_| alike.next().is_none())
        };
        match self.plan.fluid_named(name).or_else(only_alike) {
            Some(fluid) => Ok(fluid),
            None => refuse!("the scene has no fluid {}", quote(name)),
        }
    }

    fn set_property(&mut self, spot: Spot, key: &str, text: &str) -> Result<()> {
        let n = spot.x as usize;
        if spot.y == LINKS {
            let Some(name) =
                key.strip_prefix(PASSES).filter(|_| self.plan.links[n].kind.is_selective())
            else {
                return self.plan_mut().links[n].set(key, text);
            };
            let (bit, passes) = (1 << self.known_fluid(name)?, names::switch(text)?);
            let fluids = &mut self.plan_mut().links[n].fluids;
            *fluids = if passes { *fluids | bit } else { *fluids & !bit };
            return Ok(());
        }
        let (before, heat_before) =
            (self.contents(n).to_vec(), heat::capacity(self, self.contents(n)) * self.kelvins[n]);
        match (self.plan.tanks[n].sort, key, key.strip_prefix(AMOUNT)) {
            (Sort::Tank, _, Some(name)) => {
                let fluid = self.known_fluid(name)?;
                self.contents_mut(n)[fluid] = typed::amount(text, "quantity")?;
            }
            (Sort::Tank, "pressure", _) => {
                self.set_pressure(n, typed::amount(text, "pressure")?)?
            }
            (Sort::Tank, "temperature", _) => self.kelvins[n] = typed::kelvins(text)?,
            _ if FOR_START.contains(&key) => refuse!("its {key} can only be changed at the start"),
            _ => self.plan_mut().tanks[n].set(key, text)?,
        }
        if self.tick > 0 {
            for (fluid, before) in before.into_iter().enumerate() {
                self.books.record_edit(fluid, self.contents(n)[fluid] - before);
            }
            self.books.record_edit(
                ENERGY,
                heat::capacity(self, self.contents(n)) * self.kelvins[n] - heat_before,
            );
        }
        self.check_room(n)
    }

    /// Scales the tank's gases. One that has none gets the scene's first gas.
    fn set_pressure(&mut self, tank: usize, pressure: f64) -> Result<()> {
        let plan = self.plan.clone();
        let gases = || (0..plan.fluids.len()).filter(|&fluid| plan.liquid(fluid).is_none());
        if Gauge::of(self, tank).per_gas == 0.0 && pressure > 0.0 {
            let Some(first) = gases().next() else {
                refuse!("the scene has no gas to fill it with; add a fluid first")
            };
            self.contents_mut(tank)[first] = 1.0;
        }
        let old = Gauge::of(self, tank).pressure;
        for fluid in gases().filter(|_| old > 0.0) {
            let amount = self.contents(tank)[fluid] / old * pressure;
            if amount > typed::MOST {
                refuse!(PastLimit: "that would be more than the limit of {:e} of a fluid", typed::MOST);
            }
            self.contents_mut(tank)[fluid] = amount;
        }
        Ok(())
    }
}
