//! Scenario files. A link holds the same JSON, so this format is frozen in both.

mod fluid;
mod link;
mod tank;

use crate::network::Network;
use crate::plan::MOST_PARTS;
use crate::tank::TankKind;
use fluid::FluidFile;
use link::LinkFile;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sloshbox_kit::text::quote;
use sloshbox_kit::{AsTyped, Export, Fields, Place, Problem, Report, Result, fields_of, refuse};
use tank::TankFile;

// The items of the lists are read one at a time, so that a problem can give the item's name. They
// are written from their own structs, which spares a large network a second copy.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct NetworkFile<F = AsTyped<FluidFile>, T = AsTyped<TankFile>, L = AsTyped<LinkFile>> {
    /// Gases go on mixing once pressures are equal
    diffusion: Option<bool>,
    /// Light gases leak faster than heavy ones
    density: Option<bool>,
    /// Liquids take up room and lie in layers
    liquids: Option<bool>,
    /// Pressure grows with temperature, and heat travels
    temperature: Option<bool>,
    fluids: Option<Vec<F>>,
    #[schemars(required)]
    tanks: Option<Vec<T>>,
    links: Option<Vec<L>>,
}

impl Network {
    pub fn read(fields: &mut Fields) -> Result<Self> {
        let file: NetworkFile = fields.read()?;
        let Some(tanks) = file.tanks else {
            refuse!(
                "the scenario has no \"tanks\", such as [{{\"name\": \"cabin\", \"volume\": 200}}]"
            )
        };
        let links = file.links.unwrap_or_default();
        if tanks.len().max(links.len()) > MOST_PARTS {
            refuse!(PastLimit: "a scene has at most {MOST_PARTS} tanks and {MOST_PARTS} links");
        }
        let mut network = Self::default();
        let repairs = &mut network.plan_mut().repairs;
        repairs.diffusion = file.diffusion.unwrap_or(false);
        repairs.density = file.density.unwrap_or(false);
        repairs.liquids = file.liquids.unwrap_or(false);
        repairs.temperature = file.temperature.unwrap_or(false);
        read_each("fluid", file.fluids.unwrap_or_default(), |item, _| network.read_fluid(item))?;
        read_each("tank", tanks, |item, _| network.read_tank(item))?;
        read_each("link", links, |item, number| network.read_link(item, number))?;
        network.make_start()?;
        Ok(network)
    }
}

impl Export for Network {
    /// What is usual is left out.
    fn write(&self) -> Vec<(&'static str, Value)> {
        let plan = &*self.plan;
        fields_of(&NetworkFile {
            diffusion: plan.repairs.diffusion.then_some(true),
            density: plan.repairs.density.then_some(true),
            liquids: plan.repairs.liquids.then_some(true),
            temperature: plan.repairs.temperature.then_some(true),
            fluids: Some((0..plan.fluids.len()).map(|n| self.fluid_file(n)).collect()),
            tanks: Some((0..plan.tanks.len()).map(|n| self.tank_file(n)).collect()),
            links: Some((0..plan.links.len()).map(|n| self.link_file(n)).collect()),
        })
    }

    fn report(&self) -> Vec<(&'static str, Report<'_>)> {
        let plan = &*self.plan;
        let tank = move |n: usize| {
            let tank = &plan.tanks[n];
            let holds_mixture = tank.kind == TankKind::Tank;
            let contents = match tank.length {
                0 => self.contents_json(n, holds_mixture),
                _ => json!({"fluid": self.pipes.of(n).iter().sum::<f64>()}),
            };
            let mut report =
                json!({"name": tank.name, "pressure": self.pressure(n), "contents": contents});
            if plan.repairs.temperature && holds_mixture {
                report["temperature"] = self.kelvins[n].into();
            }
            report
        };
        let link = move |n| json!({"name": plan.link_names[n], "flow": self.flow_a_second(n)});
        vec![
            ("tanks", Report::list((0..plan.tanks.len()).map(tank))),
            ("links", Report::list((0..plan.links.len()).map(link))),
        ]
    }
}

/// `read` is given each item and its number from 1. A problem names the item as well as it can.
fn read_each<T>(
    noun: &str,
    items: Vec<AsTyped<T>>,
    mut read: impl FnMut(Value, usize) -> Result<()>,
) -> Result<()> {
    for (number, AsTyped { 0: item, .. }) in (1..).zip(items) {
        let place = match ["name", "from", "to"].map(|key| item[key].as_str()) {
            [Some(name), ..] => format!("{noun} {}", quote(name)),
            [_, Some(from), Some(to)] => {
                format!("{noun} {number}, from {} to {}", quote(from), quote(to))
            }
            _ => format!("{noun} {number}"),
        };
        read(item, number).at(&place)?;
    }
    Ok(())
}

/// Reads a fluid, a tank or a link. An unknown field is refused, since to ignore it would run a
/// different scene.
fn read_item<T: DeserializeOwned>(item: Value) -> Result<T> {
    let mut fields = Fields::of(item)?;
    let file = fields.read();
    let unknown = fields.others().next().map(|(key, _)| means_nothing(key));
    // A slip in a field's name is told first, since it may be why another field is missing.
    fields.finish()?;
    unknown.map_or(file, Err)
}

fn means_nothing(key: &str) -> Problem {
    Problem::new(format!("the field {} means nothing here", quote(key)))
}

/// The key and the text of a field, if it is given.
fn given<T>(
    key: &'static str,
    field: Option<AsTyped<T>>,
) -> Result<Option<(&'static str, String)>> {
    Ok(text(key, field)?.map(|text| (key, text)))
}

fn text<T>(key: &str, field: Option<AsTyped<T>>) -> Result<Option<String>> {
    field.map(|field| field.text().at(&quote(key))).transpose()
}

/// The items of a list, or of one text with commas between them.
fn texts<T>(AsTyped { 0: list, .. }: AsTyped<T>) -> Result<Vec<String>> {
    match list {
        Value::Array(items) => items.into_iter().map(Fields::as_text).collect(),
        text => Ok(Fields::as_text(text)?.split(',').map(str::to_owned).collect()),
    }
}

/// For the schema of a field that holds one of these names, or is left out.
fn choices(names: impl IntoIterator<Item = &'static str>) -> Value {
    names.into_iter().map(Value::from).chain([Value::Null]).collect()
}
