//! Building the start: its parts, their names and places, and its settings.

use crate::link::{Kind, Link};
use crate::network::{Network, Repairs};
use crate::tank::{self, Sort};
use crate::typed;
use serde_json::{Value, json};
use sloshbox_kit::diagram::{Diagram, LINKS};
use sloshbox_kit::text::quote;
use sloshbox_kit::{Edit, Place, Result, Spot, names, refuse};

pub const NO_TILES: &str = "a network of tanks has no tiles to paint";

impl Network {
    /// Works on a copy, since such an edit can touch every part and be refused halfway.
    pub fn rebuilt(&self, edit: &Edit) -> Result<Self> {
        let mut next = self.clone();
        match edit {
            Edit::Build { part, key, value } if key == "add" => next.add(part, value)?,
            Edit::Build { part, key, value } => {
                next.build(self.find(part)?, key, value).at(&quote(part))?
            }
            Edit::Set { key, value } => match Repairs::KEYS.iter().position(|known| known == key) {
                Some(place) => {
                    *next.plan_mut().repairs.each_mut()[place] = names::switch(value).at(key)?
                }
                None => refuse!("there is no setting {}", quote(key)),
            },
            _ => refuse!("{NO_TILES}"),
        }
        next.quiet_since = next.tick;
        if next.tick == 0 {
            next.open_books()?;
        }
        Ok(next)
    }

    /// `place` is JSON with a tank's `at`, or with a link's `from` and `to`.
    fn add(&mut self, kind: &str, place: &str) -> Result<()> {
        let Ok(mut item @ Value::Object(_)) = serde_json::from_str(place) else {
            refuse!("a new part's place cannot be read")
        };
        self.pin_positions();
        if let Some(from) = item["from"].as_str() {
            let from = self.find(from)?;
            let is_piped = from.y != LINKS && self.plan.tanks[from.x as usize].sort.is_piped();
            // Between pipes there is only one kind of link, so any tool makes that.
            let kind = if is_piped { Kind::Joint } else { Kind::read(kind)? };
            item["kind"] = kind.name().into();
            if kind.is_selective() {
                item["fluids"] =
                    self.plan.fluids.iter().take(1).map(|fluid| fluid.name.as_str()).collect();
            }
            return self.read_link(item, 1);
        }
        (item["kind"], item["name"]) = (kind.into(), self.plan.directory.free_name(kind, 1).into());
        if kind == Sort::Tank.name() {
            item["volume"] = 100.into();
            // The first tank is full, so that the first link has something to move.
            if self.plan.tanks.iter().all(|tank| tank.sort != Sort::Tank) {
                item["contents"] = json!({"air": 100});
            }
        }
        self.read_tank(item)
    }

    /// Once the user arranges anything, the layout no longer moves the rest.
    fn pin_positions(&mut self) {
        let positions = self.plan.positions().to_vec();
        let plan = self.plan_mut();
        plan.tanks.iter_mut().zip(positions).for_each(|(tank, at)| tank.at = Some(at));
        plan.positions.take();
    }

    fn build(&mut self, spot: Spot, key: &str, text: &str) -> Result<()> {
        let (n, is_link) = (spot.x as usize, spot.y == LINKS);
        if matches!(key, "at" | "remove") {
            self.pin_positions();
        }
        match (key, is_link) {
            ("name", _) => {
                let name = typed::name(text)?;
                let plan = self.plan_mut();
                *(if is_link { &mut plan.link_names[n] } else { &mut plan.tanks[n].name }) = name;
                plan.list_names(Some(spot))?;
            }
            ("remove", true) => self.retain_links(&|place, _| place != n),
            ("remove", false) => self.remove_tank(n),
            ("kind", true) => {
                let old = self.plan.links[n];
                let mut link = Link::new(Kind::read(text)?, old.ends);
                link.fluids |= if old.kind.is_selective() {
                    old.fluids
                } else {
                    u16::from(!self.plan.fluids.is_empty())
                };
                for key in old
                    .kind
                    .keys()
                    .iter()
                    .filter(|key| Kind::read(text).is_ok_and(|kind| kind.keys().contains(key)))
                {
                    link.set(key, &old.get(key).to_string())?;
                }
                self.plan.check_ends(&link)?;
                self.plan_mut().links[n] = link;
            }
            ("at", false) => self.plan_mut().tanks[n].at = Some(tank::position(text)?),
            ("fluid", false) if self.plan.tanks[n].sort == Sort::Tank => {
                let (fluid, volume) = (self.fluid(text.trim())?, self.plan.tanks[n].volume);
                let amount = &mut self.contents_mut(n)[fluid];
                *amount = if *amount > 0.0 { *amount } else { volume / 10.0 };
            }
            ("manner", false) => self.set_manner(n, text)?,
            ("length", false) => self.plan_mut().tanks[n].set(key, text)?,
            _ => refuse!("it has no {} to build", quote(key)),
        }
        if key == "remove" {
            self.plan_mut().list_names(None)?;
        }
        Ok(())
    }

    /// All the pipes that are joined to this one change with it.
    fn set_manner(&mut self, first: usize, text: &str) -> Result<()> {
        let plan = self.plan_mut();
        plan.tanks[first].set("manner", text)?;
        let mut joined = vec![Vec::new(); plan.tanks.len()];
        for [a, b] in plan.links.iter().map(|link| link.ends.map(|end| end as usize)) {
            joined[a].push(b);
            joined[b].push(a);
        }
        let (is_merged, mut waiting) = (plan.tanks[first].is_merged, joined[first].clone());
        while let Some(next) = waiting.pop() {
            if plan.tanks[next].length > 0
                && std::mem::replace(&mut plan.tanks[next].is_merged, is_merged) != is_merged
            {
                waiting.extend(&joined[next]);
            }
        }
        Ok(())
    }

    fn retain_links(&mut self, keep: &dyn Fn(usize, &Link) -> bool) {
        let plan = self.plan_mut();
        let all =
            std::mem::take(&mut plan.links).into_iter().zip(std::mem::take(&mut plan.link_names));
        (plan.links, plan.link_names) =
            all.enumerate().filter(|(n, it)| keep(*n, &it.0)).map(|it| it.1).unzip();
    }

    fn remove_tank(&mut self, tank: usize) {
        self.retain_links(&|_, link| !link.ends.contains(&(tank as u32)));
        let fluids = self.plan.fluids.len();
        self.amounts.drain(tank * fluids..(tank + 1) * fluids);
        self.kelvins.remove(tank);
        let plan = self.plan_mut();
        plan.tanks.remove(tank);
        plan.links
            .iter_mut()
            .flat_map(|link| &mut link.ends)
            .for_each(|end| *end -= u32::from(*end > tank as u32));
    }
}
