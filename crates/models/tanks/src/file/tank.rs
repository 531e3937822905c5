//! A tank, a run of pipes or a machine in a file.

use super::{choices, given, means_nothing, read_item, text, texts};
use crate::network::Network;
use crate::tank::{self, ROOM_TEMPERATURE, SECTION, Tank, TankKind};
use crate::typed;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sloshbox_kit::text::quote;
use sloshbox_kit::{AsTyped, Fields, Place, Result, names, refuse};
use std::collections::BTreeMap;

/// As a kind, this stands for a tank with the first article's figures for Earth's atmosphere.
const ATMOSPHERE: &str = "atmosphere";
const EARTH_VOLUME: f64 = 4.2e12;
const EARTH_SHARES: [(&str, f64); 4] =
    [("nitrogen", 0.775), ("oxygen", 0.21), ("argon", 0.01), ("co2", 0.005)];
/// How far from 1 shares may add up to, as three thirds to three decimals do.
const SHARE_SLACK: f64 = 0.002;

type ByFluid = AsTyped<BTreeMap<String, f64>>;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename = "Tank", deny_unknown_fields)]
pub struct TankFile {
    name: String,
    #[schemars(extend("enum" = choices(kind_names())))]
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<AsTyped<[f64; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    volume: Option<AsTyped<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    contents: Option<ByFluid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pressure: Option<AsTyped<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shares: Option<ByFluid>,
    /// In kelvins
    #[serde(skip_serializing_if = "Option::is_none")]
    temperature: Option<AsTyped<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heater: Option<AsTyped<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    thermostat: Option<AsTyped<f64>>,
    #[schemars(extend("enum" = choices([false, true].map(tank::manner))))]
    #[serde(skip_serializing_if = "Option::is_none")]
    manner: Option<AsTyped<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<AsTyped<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rate: Option<AsTyped<f64>>,
}

fn kind_names() -> impl Iterator<Item = &'static str> {
    TankKind::ALL.map(TankKind::name).into_iter().chain([ATMOSPHERE, SECTION])
}

impl TankFile {
    fn is_earth(&self) -> bool {
        self.kind.as_deref().is_some_and(|kind| names::fold(kind) == ATMOSPHERE)
    }

    /// Takes the fields that describe the tank itself, and leaves those of what is in it.
    fn take_tank(&mut self) -> Result<Tank> {
        let is_earth = self.is_earth();
        let is_section = self.kind.as_deref().is_some_and(|kind| names::fold(kind) == SECTION);
        let mut kind = match &self.kind {
            Some(kind) if !is_earth && !is_section => {
                typed::one_of(kind, "kind of tank", &TankKind::ALL, TankKind::name)?
            }
            _ => TankKind::Tank,
        };
        let mut volume = text("volume", self.volume.take())?;
        if volume.take_if(|text| is_infinite(text)).is_some() {
            if is_earth || is_section || kind.is_factorio_part() {
                refuse!("only a vacuum has an infinite \"volume\"");
            }
            kind = TankKind::Vacuum;
        }
        let name = typed::name(&self.name)?;
        let mut tank = if is_section { Tank::section(name) } else { Tank::new(name, kind) };
        match volume {
            Some(text) => tank.set("volume", &text)?,
            None if is_earth => tank.volume = EARTH_VOLUME,
            None if kind == TankKind::Tank && !is_section => refuse!("\"volume\" is missing"),
            None => {}
        }
        let properties = [
            given("heater", self.heater.take())?,
            given("thermostat", self.thermostat.take())?,
            given("length", self.length.take())?,
            given("manner", self.manner.take())?,
            given("rate", self.rate.take())?,
        ];
        for (key, text) in properties.into_iter().flatten() {
            if !tank.keys().contains(&key) {
                return Err(means_nothing(key));
            }
            tank.set(key, &text)?;
        }
        if let Some(at) = self.at.take() {
            tank.at = Some(tank::position(&texts(at)?.join(" "))?);
        }
        Ok(tank)
    }

    /// For all kinds but a tank. A vacuum may say that its pressure is 0.
    fn refuse_contents(mut self, kind: TankKind) -> Result<()> {
        if kind == TankKind::Vacuum
            && let Some(pressure) = text("pressure", self.pressure.take())?
            && typed::amount(&pressure, "pressure") != Ok(0.0)
        {
            refuse!("a vacuum has a pressure of 0");
        }
        match self {
            Self { contents: Some(_), .. } => Err(means_nothing("contents")),
            Self { pressure: Some(_), .. } => Err(means_nothing("pressure")),
            Self { shares: Some(_), .. } => Err(means_nothing("shares")),
            Self { temperature: Some(_), .. } => Err(means_nothing("temperature")),
            _ => Ok(()),
        }
    }
}

impl Network {
    pub fn read_tank(&mut self, item: Value) -> Result<()> {
        let mut file: TankFile = read_item(item)?;
        let n = self.add_tank(file.take_tank()?)?;
        match self.plan.tanks[n].kind {
            TankKind::Tank => self.read_contents(n, file),
            other => file.refuse_contents(other),
        }
    }

    /// Amounts; or, as in the first article, a pressure and shares.
    fn read_contents(&mut self, n: usize, file: TankFile) -> Result<()> {
        let is_earth = file.is_earth();
        if let Some(text) = text("temperature", file.temperature)? {
            self.kelvins[n] = typed::kelvins(&text)?;
        }
        let pressure = match text("pressure", file.pressure)? {
            Some(text) => Some(typed::amount(&text, "pressure")?),
            None => is_earth.then_some(1.0),
        };
        let noun = if pressure.is_some() { "share" } else { "quantity" };
        let parts = match (file.contents, file.shares) {
            (Some(_), Some(_)) => refuse!("give \"contents\" or \"shares\", not both"),
            (_, Some(_)) if pressure.is_none() => refuse!("\"shares\" need a \"pressure\""),
            (Some(listed), _) | (_, Some(listed)) => read_by_fluid(listed, noun)?,
            _ if is_earth => EARTH_SHARES.map(|(name, share)| (name.into(), share)).into(),
            _ if pressure.is_some() => vec![("air".into(), 1.0)],
            _ => Vec::new(),
        };
        let sum: f64 = parts.iter().map(|(_, part)| part).sum();
        if pressure.is_some_and(|pressure| pressure > 0.0) && (sum - 1.0).abs() > SHARE_SLACK {
            refuse!(
                "its shares add up to {}, not 1; with a \"pressure\", the contents are shares",
                typed::brief(sum)
            );
        }
        // Shares that are right are taken as they are, and not divided by 0.9999999999999999.
        let whole = if (sum - 1.0).abs() < 1e-12 || sum == 0.0 { 1.0 } else { sum };
        let volume = self.plan.tanks[n].volume;
        let relative_temperature = self.relative_temperature(n);
        let scale =
            pressure.map_or(1.0, |pressure| pressure * volume / relative_temperature / whole);
        for (name, part) in parts {
            let fluid = self.find_or_add_fluid(&name)?;
            self.contents_mut(n)[fluid] += scale * part;
            if self.contents(n)[fluid] > typed::MOST {
                refuse!(PastLimit: "it holds more than the limit of {:e} of {}", typed::MOST, quote(&name));
            }
        }
        Ok(())
    }

    pub(super) fn tank_file(&self, n: usize) -> TankFile {
        let tank = &self.plan.tanks[n];
        let holds_mixture = tank.kind == TankKind::Tank;
        let kelvins = self.kelvins[n];
        TankFile {
            name: tank.name.clone(),
            kind: (!holds_mixture || tank.is_section).then(|| tank.kind_name().into()),
            at: tank.at.map(|at| AsTyped::new([at.x, at.y])),
            volume: holds_mixture.then(|| AsTyped::new(tank.volume)),
            contents: holds_mixture.then(|| AsTyped::new(self.contents_json(n, false))),
            pressure: None,
            shares: None,
            temperature: (kelvins != ROOM_TEMPERATURE).then(|| AsTyped::new(kelvins)),
            heater: unusual(tank, "heater"),
            thermostat: unusual(tank, "thermostat"),
            manner: unusual(tank, "manner"),
            length: unusual(tank, "length"),
            rate: unusual(tank, "rate"),
        }
    }

    pub(super) fn contents_json(&self, tank: usize, keeps_zeros: bool) -> Value {
        let all = self.plan.fluids.iter().zip(self.contents(tank));
        let kept = all.filter(|&(_, &amount)| keeps_zeros || amount > 0.0);
        kept.map(|(fluid, &amount)| (fluid.name.as_str(), amount)).collect()
    }
}

fn is_infinite(text: &str) -> bool {
    matches!(names::fold(text).as_str(), "inf" | "infinite" | "infinity" | "∞")
}

/// `noun` says what the numbers are, for a refusal.
fn read_by_fluid(listed: ByFluid, noun: &str) -> Result<Vec<(String, f64)>> {
    let AsTyped { 0: Value::Object(listed), .. } = listed else {
        refuse!("contents are fluids with their amounts, such as {{\"oxygen\": 100}}")
    };
    let mut parts = Vec::new();
    for (name, value) in listed {
        let part = Fields::as_text(value).and_then(|text| typed::amount(&text, noun));
        let part = part.at(&quote(&name))?;
        parts.push((name, part));
    }
    Ok(parts)
}

/// A property, if it differs from a new tank's.
fn unusual<T>(tank: &Tank, key: &str) -> Option<AsTyped<T>> {
    let usual = Tank::new(String::new(), tank.kind);
    (tank.get(key) != usual.get(key)).then(|| AsTyped::new(tank.get(key)))
}
