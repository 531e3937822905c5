//! Changing what the start is made of: its parts, their names and places, and its repairs. Such an
//! edit can touch every part and be refused halfway, so it is made on a copy.

use crate::link::{Link, LinkKind};
use crate::network::Network;
use crate::plan::Repairs;
use crate::tank::{self, TankKind};
use crate::typed;
use serde_json::{Value, json};
use sloshbox_kit::text::quote;
use sloshbox_kit::{Place, Result, Subject, Subjects, names, refuse};

impl Network {
    pub fn with_repair(&self, key: &str, text: &str) -> Result<Self> {
        let Some(n) = Repairs::KEYS.iter().position(|&known| known == key) else {
            refuse!("there is no setting {}", quote(key))
        };
        let mut next = self.clone();
        *next.plan_mut().repairs.each_mut()[n] = names::switch(text).at(key)?;
        next.last_change = next.tick;
        if next.tick == 0 {
            next.make_start()?;
        }
        Ok(next)
    }

    /// This start after an [`sloshbox_kit::Edit::Build`].
    pub fn rebuilt(&self, name: &str, key: &str, text: &str) -> Result<Self> {
        let mut next = self.clone();
        if key == "add" {
            next.add(name, text)?;
        } else {
            next.change_part(self.find(name)?, key, text).at(&quote(name))?;
        }
        next.make_start()?;
        Ok(next)
    }

    /// `place` is JSON with a tank's `at`, or with a link's `from` and `to`.
    fn add(&mut self, kind: &str, place: &str) -> Result<()> {
        let Ok(mut item @ Value::Object(_)) = serde_json::from_str(place) else {
            refuse!("a new part's place cannot be read")
        };
        self.pin_positions(false);
        if item["from"].is_string() {
            return self.add_drawn_link(LinkKind::read(kind)?, item);
        }
        item["kind"] = kind.into();
        item["name"] = self.plan.name_index.free_name(kind, 1).into();
        if kind == TankKind::Tank.name() {
            item["volume"] = 100.into();
            // The first tank is full, so that the first link has something to move.
            if self.plan.tanks.iter().all(|tank| tank.kind != TankKind::Tank) {
                item["contents"] = json!({"air": 100});
            }
        }
        self.read_tank(item)
    }

    fn add_drawn_link(&mut self, mut kind: LinkKind, mut item: Value) -> Result<()> {
        let end = |key: &str| self.tank_named(item[key].as_str().unwrap_or_default());
        let mut ends = [end("from")? as usize, end("to")? as usize];
        for (side, key) in ["from", "to"].into_iter().enumerate() {
            let [this, other] = [ends[side], ends[1 - side]].map(|n| self.plan.tanks[n].kind);
            let is_joined = self.plan.links.iter().any(|link| link.tanks().contains(&ends[side]));
            if this == TankKind::Pipe && !other.is_factorio_part() && !is_joined {
                ends[side] = self.replace_run_with_sections(ends[side], ends[1 - side])?;
                item[key] = self.plan.tanks[ends[side]].name.as_str().into();
            }
        }
        if kind != LinkKind::Joint
            && let Some(n) = self.plan.pipe_link_between(ends)
        {
            // The new link takes its place. Beside it, a pump would only send fluid round in a ring.
            self.pin_positions(true);
            item["open"] = self.plan.links[n].is_open.into();
            self.retain_links(&|other, _| other != n);
            self.plan_mut().index_names(Subject::Link(0))?;
        }
        let touches_section = ends.iter().any(|&n| self.plan.tanks[n].is_section);
        if self.plan.tanks[ends[0]].kind.is_factorio_part() {
            // Between Factorio's parts there is only one kind of link, so any tool makes that.
            kind = LinkKind::Joint;
        } else if kind == LinkKind::Joint && touches_section {
            kind = LinkKind::Pipe;
        } else if kind == LinkKind::Pipe {
            item["sections"] = self.plan.sections_between(ends).into();
        }
        item["kind"] = kind.name().into();
        if kind.is_selective() {
            let first_fluid = self.plan.fluids.iter().take(1);
            item["fluids"] = first_fluid.map(|fluid| fluid.name.as_str()).collect();
        }
        self.read_link(item, 1)?;
        self.plan_mut().positions.take();
        Ok(())
    }

    /// Once the user arranges anything, the layout no longer moves the rest. The sections of a pipe
    /// go on following its ends, unless `pins_sections`.
    fn pin_positions(&mut self, pins_sections: bool) {
        let positions = self.plan.positions().to_vec();
        let plan = self.plan_mut();
        for (tank, at) in plan.tanks.iter_mut().zip(positions) {
            if pins_sections || !tank.is_section {
                tank.at = Some(at);
            }
        }
        plan.positions.take();
    }

    fn change_part(&mut self, part: Subject, key: &str, text: &str) -> Result<()> {
        if matches!(key, "at" | "remove") {
            self.pin_positions(key == "remove");
        }
        let holds_mixture = |n: u32| self.plan.tanks[n as usize].kind == TankKind::Tank;
        match (part, key) {
            (Subject::Link(n), "name") => {
                self.plan_mut().link_names[n as usize] = typed::name(text)?;
            }
            (Subject::Link(n), "remove") => self.retain_links(&|other, _| other != n as usize),
            (Subject::Link(n), "kind") => self.set_link_kind(n as usize, LinkKind::read(text)?)?,
            (Subject::Node(n), "name") => {
                self.plan_mut().tanks[n as usize].name = typed::name(text)?;
            }
            (Subject::Node(n), "remove") => self.remove_tank(n),
            (Subject::Node(n), "at") => {
                self.plan_mut().tanks[n as usize].at = Some(tank::position(text)?);
            }
            (Subject::Node(n), "fluid") if holds_mixture(n) => self.put_fluid(n as usize, text)?,
            (Subject::Node(n), "manner") => self.set_manner(n as usize, text)?,
            (Subject::Node(n), "length") => self.plan_mut().tanks[n as usize].set(key, text)?,
            _ => refuse!("it has no {} to build", quote(key)),
        }
        if matches!(key, "name" | "remove") {
            self.plan_mut().index_names(part)?;
        }
        Ok(())
    }

    /// The link keeps those of its properties that the new kind has too.
    fn set_link_kind(&mut self, n: usize, kind: LinkKind) -> Result<()> {
        let old = self.plan.links[n];
        let mut link = Link::new(kind, old.ends);
        let first_fluid = u16::from(!self.plan.fluids.is_empty());
        link.fluids |= if old.kind.is_selective() { old.fluids } else { first_fluid };
        for key in old.kind.keys().iter().filter(|key| kind.keys().contains(key)) {
            link.set(key, &old.get(key).to_string())?;
        }
        self.plan.check_ends(&link)?;
        self.plan_mut().links[n] = link;
        Ok(())
    }

    /// A tank that lacks the fluid gets a tenth of its volume of it.
    fn put_fluid(&mut self, tank: usize, name: &str) -> Result<()> {
        let fluid = self.find_or_add_fluid(name.trim())?;
        if self.contents(tank)[fluid] == 0.0 {
            self.contents_mut(tank)[fluid] = self.plan.tanks[tank].volume / 10.0;
        }
        Ok(())
    }

    /// All the pipes that are joined to this one change with it.
    fn set_manner(&mut self, first: usize, text: &str) -> Result<()> {
        let plan = self.plan_mut();
        plan.tanks[first].set("manner", text)?;
        let mut joined = vec![Vec::new(); plan.tanks.len()];
        for [a, b] in plan.links.iter().map(Link::tanks) {
            joined[a].push(b);
            joined[b].push(a);
        }
        let is_merged = plan.tanks[first].is_merged;
        let mut waiting = joined[first].clone();
        while let Some(next) = waiting.pop() {
            let tank = &mut plan.tanks[next];
            if tank.length > 0 && tank.is_merged != is_merged {
                tank.is_merged = is_merged;
                waiting.extend(&joined[next]);
            }
        }
        Ok(())
    }

    fn retain_links(&mut self, keep: &dyn Fn(usize, &Link) -> bool) {
        let plan = self.plan_mut();
        let names = std::mem::take(&mut plan.link_names);
        for (n, (link, name)) in std::mem::take(&mut plan.links).into_iter().zip(names).enumerate()
        {
            if keep(n, &link) {
                plan.links.push(link);
                plan.link_names.push(name);
            }
        }
    }

    fn remove_tank(&mut self, tank: u32) {
        self.retain_links(&|_, link| !link.ends.contains(&tank));
        let n = tank as usize;
        let fluids = self.plan.fluids.len();
        self.amounts.drain(n * fluids..(n + 1) * fluids);
        self.kelvins.remove(n);
        let plan = self.plan_mut();
        plan.tanks.remove(n);
        for end in plan.links.iter_mut().flat_map(|link| &mut link.ends) {
            if *end > tank {
                *end -= 1;
            }
        }
    }
}
