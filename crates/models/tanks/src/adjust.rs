//! Adjusting one part at any tick, in a time that does not grow with the network.

use crate::flow::GasState;
use crate::ledger::HEAT;
use crate::network::{Network, Scratch};
use crate::plan::Plan;
use crate::tank::TankKind;
use crate::{fluid, heat, typed};
use sloshbox_kit::text::quote;
use sloshbox_kit::{Place, Result, Subject, Subjects, names, refuse};

/// In a key, these come before a fluid's name.
pub const AMOUNT: &str = "amount:";
pub const PASSES: &str = "passes:";
/// The keys of a tank that change how many boxes there are, or what they are.
pub const FOR_START: [&str; 2] = ["length", "manner"];

impl Network {
    /// Gives the part that is named, if it can be adjusted so.
    pub fn check_adjustment(&self, name: &str, key: &str, text: &str) -> Result<Subject> {
        let part = self.find(name)?;
        self.adjusted_copy(part, key, text).at(&quote(name))?;
        Ok(part)
    }

    /// Makes an adjustment, or refuses it and changes nothing.
    pub fn adjust(&mut self, name: &str, key: &str, text: &str) -> Result<()> {
        // An edit that suited the start may not suit this tick: the tank may have filled since.
        match self.check_adjustment(name, key, text)? {
            Subject::Link(n) => self.adjust_link(n as usize, key, text)?,
            Subject::Node(n) => self.adjust_tank_in_ledger(n as usize, key, text)?,
            _ => {}
        }
        self.last_change = self.tick;
        self.scratch = Scratch::default();
        Ok(())
    }

    /// Tries an adjustment on a network of just that part. Gives that network, and the part in it.
    pub fn adjusted_copy(&self, part: Subject, key: &str, text: &str) -> Result<(Self, Subject)> {
        let Plan { fluids, repairs, .. } = &*self.plan;
        let plan = Plan { fluids: fluids.clone(), repairs: *repairs, ..Plan::default() };
        let mut copy = Self { plan: plan.into(), ..Self::default() };
        match part {
            Subject::Link(n) => {
                copy.plan_mut().links.push(self.plan.links[n as usize]);
                copy.plan_mut().link_names.push(self.name(part));
                copy.adjust_link(0, key, text)?;
                Ok((copy, Subject::Link(0)))
            }
            Subject::Node(n) => {
                copy.plan_mut().tanks.push(self.plan.tanks[n as usize].clone());
                copy.amounts = self.contents(n as usize).to_vec();
                copy.kelvins.push(self.kelvins[n as usize]);
                copy.adjust_tank(0, key, text)?;
                Ok((copy, Subject::Node(0)))
            }
            _ => refuse!("only a tank or a link can be adjusted"),
        }
    }

    /// A name's signs may be left out or mistyped, as long as only one fluid can be meant.
    pub fn known_fluid(&self, name: &str) -> Result<usize> {
        if let Some(fluid) = self.plan.fluid_named(name) {
            return Ok(fluid);
        }
        let fluids = &self.plan.fluids;
        let is_alike = |&n: &usize| fluid::family(&fluids[n].name) == fluid::family(name);
        match (0..fluids.len()).filter(is_alike).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            _ => refuse!("the scene has no fluid {}", quote(name)),
        }
    }

    fn adjust_link(&mut self, n: usize, key: &str, text: &str) -> Result<()> {
        let is_selective = self.plan.links[n].kind.is_selective();
        let Some(fluid) = key.strip_prefix(PASSES).filter(|_| is_selective) else {
            return self.plan_mut().links[n].set(key, text);
        };
        let bit = 1 << self.known_fluid(fluid)?;
        let passes = names::switch(text)?;
        let fluids = &mut self.plan_mut().links[n].fluids;
        *fluids = if passes { *fluids | bit } else { *fluids & !bit };
        Ok(())
    }

    /// At tick 0 the result is the tank's start. Later, the ledger records the difference.
    fn adjust_tank_in_ledger(&mut self, n: usize, key: &str, text: &str) -> Result<()> {
        let before = self.contents(n).to_vec();
        let heat_before = heat::capacity(self, &before) * self.kelvins[n];
        self.adjust_tank(n, key, text)?;
        let after = self.contents(n).to_vec();
        if self.tick == 0 {
            self.ledger.set_start(n, &after, self.kelvins[n]);
            return Ok(());
        }
        for (fluid, (after, before)) in after.iter().zip(before).enumerate() {
            self.ledger.record_edit(fluid, after - before);
        }
        let heat_after = heat::capacity(self, &after) * self.kelvins[n];
        self.ledger.record_edit(HEAT, heat_after - heat_before);
        Ok(())
    }

    fn adjust_tank(&mut self, n: usize, key: &str, text: &str) -> Result<()> {
        let holds_mixture = self.plan.tanks[n].kind == TankKind::Tank;
        match key {
            _ if holds_mixture && key.starts_with(AMOUNT) => {
                let fluid = self.known_fluid(&key[AMOUNT.len()..])?;
                self.contents_mut(n)[fluid] = typed::amount(text, "quantity")?;
            }
            "pressure" if holds_mixture => {
                self.set_pressure(n, typed::amount(text, "pressure")?)?
            }
            "temperature" if holds_mixture => self.kelvins[n] = typed::kelvins(text)?,
            _ if FOR_START.contains(&key) => refuse!("its {key} can only be changed at the start"),
            _ => self.plan_mut().tanks[n].set(key, text)?,
        }
        self.check_room(n)
    }

    /// Scales the tank's gases. One that has none gets the scene's first gas.
    fn set_pressure(&mut self, tank: usize, pressure: f64) -> Result<()> {
        let plan = self.plan.clone();
        let gases = || (0..plan.fluids.len()).filter(|&fluid| plan.liquid_density(fluid).is_none());
        if GasState::of(self, tank).inverse_amount == 0.0 && pressure > 0.0 {
            let Some(first) = gases().next() else {
                refuse!("the scene has no gas to fill it with; add a fluid first")
            };
            self.contents_mut(tank)[first] = 1.0;
        }
        let old = GasState::of(self, tank).pressure;
        if old > 0.0 {
            for fluid in gases() {
                let amount = self.contents(tank)[fluid] / old * pressure;
                if amount > typed::MOST {
                    refuse!(PastLimit: "that would be more than the limit of {:e} of a fluid", typed::MOST);
                }
                self.contents_mut(tank)[fluid] = amount;
            }
        }
        Ok(())
    }
}
