//! A link in a file.

use super::{choices, given, means_nothing, read_item, texts};
use crate::link::{Link, LinkKind};
use crate::network::Network;
use crate::subjects::MOST_COMPARED;
use crate::typed;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sloshbox_kit::text::quote;
use sloshbox_kit::{AsTyped, Result, Subject, names, refuse};

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename = "Link", deny_unknown_fields)]
pub struct LinkFile {
    from: String,
    to: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[schemars(extend("enum" = choices(LinkKind::ALL.map(LinkKind::name))))]
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<AsTyped<bool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<AsTyped<f64>>,
    /// Another name for a pump's size
    #[serde(skip_serializing_if = "Option::is_none")]
    volume: Option<AsTyped<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<AsTyped<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    relief: Option<AsTyped<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reversed: Option<AsTyped<bool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fluids: Option<AsTyped<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rate: Option<AsTyped<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<AsTyped<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from_port: Option<AsTyped<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_port: Option<AsTyped<f64>>,
    /// Of a pipe: so many sections are laid between its ends
    #[serde(skip_serializing_if = "Option::is_none")]
    sections: Option<AsTyped<u32>>,
}

impl Network {
    /// `number` is where the search for a free name begins, if it has none.
    pub fn read_link(&mut self, item: Value, number: usize) -> Result<()> {
        let mut file: LinkFile = read_item(item)?;
        let ends = [self.tank_named(&file.from)?, self.tank_named(&file.to)?];
        let kind = match &file.kind {
            Some(kind) => LinkKind::read(kind)?,
            None if self.plan.tanks[ends[0] as usize].kind.is_factorio_part() => LinkKind::Joint,
            None => LinkKind::Breach,
        };
        if kind.is_pump() && file.size.is_none() {
            file.size = file.volume.take();
        }
        let mut link = Link::new(kind, ends);
        let properties = [
            given("open", file.open)?,
            given("size", file.size)?,
            given("volume", file.volume)?,
            given("opening", file.opening)?,
            given("relief", file.relief)?,
            given("reversed", file.reversed)?,
            given("rate", file.rate)?,
            given("target", file.target)?,
            given("from_port", file.from_port)?,
            given("to_port", file.to_port)?,
        ];
        for (key, text) in properties.into_iter().flatten() {
            if !kind.keys().contains(&key) {
                return Err(means_nothing(key));
            }
            link.set(key, &text)?;
        }
        match file.fluids {
            Some(fluids) if kind.is_selective() => {
                for name in texts(fluids)? {
                    link.fluids |= 1 << self.find_or_add_fluid(&name)?;
                }
            }
            Some(_) => return Err(means_nothing("fluids")),
            None if kind.is_selective() => {
                refuse!("a {} needs \"fluids\", such as [\"co2\"]", kind.name())
            }
            None => {}
        }
        let name = match file.name {
            Some(name) => typed::name(&name)?,
            None => self.plan.name_index.free_name(kind.name(), number),
        };
        match given("sections", file.sections)? {
            Some((_, count)) if kind == LinkKind::Pipe => self.lay_pipe(name, link, &count),
            Some((key, _)) => Err(means_nothing(key)),
            None => self.add_link(name, link),
        }
    }

    pub fn tank_named(&self, name: &str) -> Result<u32> {
        if let Some(Subject::Node(n)) = self.plan.name_index.find(name) {
            return Ok(n);
        }
        let mut tanks = self.plan.tanks.iter().take(MOST_COMPARED).map(|tank| tank.name.as_str());
        let hint = match names::nearest(name, &mut tanks) {
            _ if matches!(names::fold(name).as_str(), "vacuum" | "space") => {
                "; add one with \"kind\": \"vacuum\"".into()
            }
            Some((near, _)) => format!("; the nearest is {}", quote(near)),
            None => String::new(),
        };
        refuse!("there is no tank {}{hint}", quote(name))
    }

    pub(super) fn link_file(&self, n: usize) -> LinkFile {
        let plan = &*self.plan;
        let link = &plan.links[n];
        let [from, to] = link.tanks().map(|tank| plan.tanks[tank].name.clone());
        let passed = (0..plan.fluids.len()).filter(|&fluid| link.passes(fluid));
        let passed = passed.map(|fluid| plan.fluids[fluid].name.as_str());
        LinkFile {
            from,
            to,
            name: Some(plan.link_names[n].clone()),
            kind: Some(link.kind.name().into()),
            open: unusual(link, "open"),
            size: unusual(link, "size"),
            volume: None,
            opening: unusual(link, "opening"),
            relief: unusual(link, "relief"),
            reversed: unusual(link, "reversed"),
            fluids: link.kind.is_selective().then(|| AsTyped::new(Value::from_iter(passed))),
            rate: unusual(link, "rate"),
            target: unusual(link, "target"),
            from_port: unusual(link, "from_port"),
            to_port: unusual(link, "to_port"),
            sections: None,
        }
    }
}

/// A property, if the link has it and it differs from a new link's.
fn unusual<T>(link: &Link, key: &str) -> Option<AsTyped<T>> {
    let usual = Link::new(link.kind, link.ends);
    let is_unusual = link.kind.keys().contains(&key) && link.get(key) != usual.get(key);
    is_unusual.then(|| AsTyped::new(link.get(key)))
}
