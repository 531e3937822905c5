//! Scenario files. A link holds the same JSON, so this format is frozen in both.

use crate::fluid::{EARTH, Fluid};
use crate::link::{Kind, Link};
use crate::network::{MOST_PARTS, Network, Repairs};
use crate::tank::{self, ROOM, Sort, Tank};
use crate::typed;
use serde_json::{Value, json};
use sloshbox_kit::diagram::NODES;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Fields, Place, Result, names, refuse};

/// The first article's figure for Earth's atmosphere.
const EARTH_VOLUME: f64 = 4.2e12;
/// How far from 1 shares may add up to, as three thirds to three decimals do.
const SHARE_SLACK: f64 = 0.002;

/// A field that a tank or a link does not have would change the scene if it were ignored.
fn finish(fields: Fields) -> Result<()> {
    match fields.finish()?.first() {
        Some(notice) => {
            refuse!("{}", notice.replace("The field", "the field").replace(" and was ignored.", ""))
        }
        None => Ok(()),
    }
}

/// A list as lines of text, or one text.
fn lines(value: Value) -> Result<Vec<String>> {
    match value {
        Value::Array(items) => items.into_iter().map(Fields::as_text).collect(),
        text => Ok(Fields::as_text(text)?.split(',').map(str::to_owned).collect()),
    }
}

impl Network {
    pub fn read(fields: &mut Fields) -> Result<Self> {
        let mut network = Self::default();
        for (key, is_on) in Repairs::KEYS.into_iter().zip(network.plan_mut().repairs.each_mut()) {
            *is_on =
                fields.text(key)?.map_or(Ok(false), |text| names::switch(&text)).at(&quote(key))?;
        }
        let Some(tanks) = fields.list("tanks")? else {
            refuse!(
                "the scenario has no \"tanks\", such as [{{\"name\": \"cabin\", \"volume\": 200}}]"
            )
        };
        let links = fields.list("links")?.unwrap_or_default();
        if tanks.len().max(links.len()) > MOST_PARTS {
            refuse!(PastLimit: "a scene has at most {MOST_PARTS} tanks and {MOST_PARTS} links");
        }
        for (noun, items) in [
            ("fluid", fields.list("fluids")?.unwrap_or_default()),
            ("tank", tanks),
            ("link", links),
        ] {
            for (number, item) in (1..).zip(items) {
                let [name, from, to] =
                    ["name", "from", "to"].map(|key| item[key].as_str().map(quote));
                let read = match noun {
                    "fluid" => network.read_fluid(item),
                    "tank" => network.read_tank(item),
                    _ => network.read_link(item, number),
                };
                read.map_err(|problem| match (name, from.zip(to)) {
                    (Some(name), _) => problem.at(&format!("{noun} {name}")),
                    (_, Some((from, to))) => {
                        problem.at(&format!("{noun} {number}, from {from} to {to}"))
                    }
                    _ => problem.at(&format!("{noun} {number}")),
                })?;
            }
        }
        network.open_books()?;
        Ok(network)
    }

    fn read_fluid(&mut self, item: Value) -> Result<()> {
        let mut fields = Fields::of(item)?;
        let listed = self.plan.fluids.len();
        let fluid = self.fluid(&fields.text("name")?.unwrap_or_default())?;
        if fluid < listed {
            refuse!("it is listed already, as {}", quote(&self.plan.fluids[fluid].name));
        }
        self.plan_mut().fluids[fluid].read_properties(&mut fields)?;
        finish(fields)
    }

    pub fn read_tank(&mut self, item: Value) -> Result<()> {
        let mut fields = Fields::of(item)?;
        let (kind, volume) = (fields.text("kind")?, fields.text("volume")?);
        let is_endless = volume.as_deref().is_some_and(|it| {
            matches!(names::fold(it).as_str(), "inf" | "infinite" | "infinity" | "∞")
        });
        let is_earth = kind.as_deref().is_some_and(|kind| names::fold(kind) == "atmosphere");
        let sort = match &kind {
            Some(kind) if !is_earth => typed::one_of(kind, "kind of tank", &Sort::ALL, Sort::name)?,
            _ => Sort::Tank,
        };
        if is_endless && (is_earth || sort.is_piped()) {
            refuse!("only a vacuum has an infinite \"volume\"");
        }
        let sort = if is_endless { Sort::Vacuum } else { sort };
        let Some(name) = fields.text("name")? else { refuse!("\"name\" is missing") };
        let mut tank = Tank::new(typed::name(&name)?, sort);
        match volume {
            _ if is_endless => {}
            Some(text) => tank.set("volume", &text)?,
            None if is_earth => tank.volume = EARTH_VOLUME,
            None if sort == Sort::Tank => refuse!("\"volume\" is missing"),
            None => {}
        }
        for &key in tank.keys().iter().filter(|&&key| key != "volume") {
            fields.text(key)?.map_or(Ok(()), |text| tank.set(key, &text))?;
        }
        tank.at = fields.take("at").map(|at| tank::position(&lines(at)?.join(" "))).transpose()?;
        let place = self.add_tank(tank)?;
        if sort == Sort::Tank {
            self.kelvins[place] =
                fields.text("temperature")?.map_or(Ok(ROOM), |text| typed::kelvins(&text))?;
            self.read_contents(place, &mut fields, is_earth)?;
        } else if sort == Sort::Vacuum
            && fields
                .text("pressure")?
                .is_some_and(|text| typed::amount(&text, "pressure") != Ok(0.0))
        {
            refuse!("a vacuum has a pressure of 0");
        }
        finish(fields)
    }

    /// Amounts; or, as in the first article, a pressure and shares.
    fn read_contents(&mut self, tank: usize, fields: &mut Fields, is_earth: bool) -> Result<()> {
        let pressure = fields
            .text("pressure")?
            .map(|text| typed::amount(&text, "pressure"))
            .transpose()?
            .or(is_earth.then_some(1.0));
        let (listed, noun) = match (fields.take("contents"), fields.take("shares")) {
            (Some(_), Some(_)) => refuse!("give \"contents\" or \"shares\", not both"),
            (_, Some(_)) if pressure.is_none() => refuse!("\"shares\" need a \"pressure\""),
            (contents, shares) => {
                (contents.or(shares), if pressure.is_some() { "share" } else { "quantity" })
            }
        };
        let parts: Vec<(String, f64)> = match listed {
            Some(Value::Object(object)) => {
                let read = |(name, value): (String, Value)| {
                    Ok((
                        name.clone(),
                        Fields::as_text(value)
                            .and_then(|text| typed::amount(&text, noun))
                            .at(&quote(&name))?,
                    ))
                };
                object.into_iter().map(read).collect::<Result<_>>()?
            }
            Some(_) => {
                refuse!("contents are fluids with their amounts, such as {{\"oxygen\": 100}}")
            }
            None if is_earth => EARTH.map(|(name, share)| (name.into(), share)).into(),
            None => pressure.map(|_| ("air".into(), 1.0)).into_iter().collect(),
        };
        let sum: f64 = parts.iter().map(|part| part.1).sum();
        if pressure.is_some_and(|pressure| pressure > 0.0) && (sum - 1.0).abs() > SHARE_SLACK {
            refuse!(
                "its shares add up to {}, not 1; with a \"pressure\", the contents are shares",
                typed::brief(sum)
            );
        }
        // Shares that are right are taken as they are, and not divided by 0.9999999999999999.
        let whole = if (sum - 1.0).abs() < 1e-12 || sum == 0.0 { 1.0 } else { sum };
        let warmth = if self.plan.repairs.temperature { self.kelvins[tank] / ROOM } else { 1.0 };
        let scale = pressure
            .map_or(1.0, |pressure| pressure * self.plan.tanks[tank].volume / warmth / whole);
        for (name, part) in parts {
            let fluid = self.fluid(&name)?;
            self.contents_mut(tank)[fluid] += scale * part;
            if self.contents(tank)[fluid] > typed::MOST {
                refuse!(PastLimit: "it holds more than the limit of {:e} of {}", typed::MOST, quote(&name));
            }
        }
        Ok(())
    }

    /// `number` is where the search for a free name begins, if it has none.
    pub fn read_link(&mut self, item: Value, number: usize) -> Result<()> {
        let mut fields = Fields::of(item)?;
        let mut end = |key| {
            fields
                .text(key)?
                .map_or_else(|| refuse!("\"{key}\" is missing"), |name| self.tank_named(&name))
        };
        let ends = [end("from")?, end("to")?];
        let usual = if self.plan.tanks[ends[0] as usize].sort.is_piped() {
            Kind::Joint
        } else {
            Kind::Breach
        };
        let mut link =
            Link::new(fields.text("kind")?.map_or(Ok(usual), |kind| Kind::read(&kind))?, ends);
        for &key in link.kind.keys() {
            let text = match fields.text(key)? {
                None if key == "size" && link.kind.is_pump() => fields.text("volume")?,
                text => text,
            };
            text.map_or(Ok(()), |text| link.set(key, &text))?;
        }
        if link.kind.is_selective() {
            let Some(listed) = fields.take("fluids") else {
                refuse!("a {} needs \"fluids\", such as [\"co2\"]", link.kind.name())
            };
            for name in lines(listed)? {
                link.fluids |= 1 << self.fluid(&name)?;
            }
        }
        let name = fields.text("name")?.map_or_else(
            || Ok(self.plan.directory.free_name(link.kind.name(), number)),
            |name| typed::name(&name),
        )?;
        finish(fields)?;
        self.add_link(name, link)
    }

    fn tank_named(&self, name: &str) -> Result<u32> {
        if let Some(spot) = self.plan.directory.find(name).filter(|spot| spot.y == NODES) {
            return Ok(spot.x as u32);
        }
        let mut tanks = self.plan.tanks.iter().take(2000).map(|tank| tank.name.as_str());
        let hint = match names::nearest(name, &mut tanks) {
            _ if matches!(names::fold(name).as_str(), "vacuum" | "space") => {
                "; add one with \"kind\": \"vacuum\"".into()
            }
            Some((near, _)) => format!("; the nearest is {}", quote(near)),
            None => String::new(),
        };
        refuse!("there is no tank {}{hint}", quote(name))
    }

    pub fn contents_json(&self, tank: usize, keeps_zeros: bool) -> Value {
        let all = self
            .plan
            .fluids
            .iter()
            .zip(self.contents(tank))
            .filter(|it| keeps_zeros || *it.1 > 0.0);
        Value::Object(all.map(|(fluid, &amount)| (fluid.name.clone(), amount.into())).collect())
    }

    /// What is usual is left out.
    pub fn write(&self) -> Vec<(&'static str, Value)> {
        let plan = &*self.plan;
        let tank = |(n, tank): (usize, &Tank)| {
            let (mut value, usual) =
                (json!({"name": tank.name}), Tank::new(String::new(), tank.sort));
            tank.keys()
                .iter()
                .filter(|&&key| key == "volume" || tank.get(key) != usual.get(key))
                .for_each(|key| value[key] = tank.get(key));
            tank.at.into_iter().for_each(|at| value["at"] = json!([at.x, at.y]));
            match tank.sort {
                Sort::Tank => value["contents"] = self.contents_json(n, false),
                sort => value["kind"] = sort.name().into(),
            }
            (self.kelvins[n] != ROOM).then(|| value["temperature"] = self.kelvins[n].into());
            value
        };
        let link = |(link, name): (&Link, &String)| {
            let ([from, to], usual) = (
                link.ends.map(|end| &plan.tanks[end as usize].name),
                Link::new(link.kind, link.ends),
            );
            let mut value = json!({"name": name, "kind": link.kind.name(), "from": from, "to": to});
            link.kind
                .keys()
                .iter()
                .filter(|key| link.get(key) != usual.get(key))
                .for_each(|key| value[key] = link.get(key));
            if link.kind.is_selective() {
                value["fluids"] = plan
                    .fluids
                    .iter()
                    .enumerate()
                    .filter(|it| link.passes(it.0))
                    .map(|it| it.1.name.as_str())
                    .collect();
            }
            value
        };
        let fluid = |(n, fluid): (usize, &Fluid)| {
            if *fluid == Fluid::usual(fluid.name.clone(), n) {
                json!({"name": fluid.name})
            } else {
                fluid.write()
            }
        };
        let repairs = Repairs::KEYS
            .into_iter()
            .zip(plan.repairs.each())
            .filter(|it| it.1)
            .map(|(key, _)| (key, true.into()));
        let lists = [
            ("fluids", plan.fluids.iter().enumerate().map(fluid).collect()),
            ("tanks", plan.tanks.iter().enumerate().map(tank).collect()),
            ("links", plan.links.iter().zip(&plan.link_names).map(link).collect()),
        ];
        repairs.chain(lists).collect()
    }
}
