//! What holds for a whole scene. A method lists its [`Parameter`]s, and gets their reading,
//! ranges, controls, storage and schema from here.

use crate::Material;
use crate::reaction::{self, Reaction};
use serde_json::{Map, Value, json};
use sloshbox_kit::number::{self, Typed};
use sloshbox_kit::text::quote;
use sloshbox_kit::{Field, Fields, Input, Place, Result, mass, names, refuse};

#[derive(Debug)]
pub struct Parameter {
    /// Its name in files and links.
    pub key: &'static str,
    pub label: &'static str,
    pub about: &'static str,
    pub kind: Kind,
}

/// Links leave out a value that is the usual one, so a change to that raises the revision.
#[derive(Debug)]
pub enum Kind {
    Slider {
        usual: f32,
        range: [f32; 2],
        step: f32,
        unit: &'static str,
        /// What goes wrong outside the range.
        because: &'static str,
    },
    /// Usually off.
    Switch,
    Liquid,
    Seed,
    Reactions,
    /// Any JSON, which is handed to the method's own reader as it came. Usually absent.
    Verbatim,
}

pub static LIQUID: Parameter = Parameter {
    key: "liquid",
    label: "Liquid",
    about: "Swaps the scene's liquid, and keeps the tick",
    kind: Kind::Liquid,
};

pub static SEED: Parameter =
    Parameter { key: "seed", label: "Seed", about: "Decides the random draws", kind: Kind::Seed };

pub static REACTIONS: Parameter = Parameter {
    key: "reactions",
    label: "Reactions",
    about: "What materials turn into when they touch",
    kind: Kind::Reactions,
};

pub static TILE: Parameter = Parameter {
    key: "tile",
    label: "Tile size",
    about: "A tile's side. It turns speeds and pressures into tiles; a full tile's mass stays",
    kind: Kind::Slider {
        usual: 1.0,
        range: [0.01, 2.0],
        step: 0.01,
        unit: "m",
        because: "smaller tiles would need too many steps in a tick",
    },
};

#[derive(Clone, Debug)]
pub struct Settings {
    /// The liquid that a bare mass stands for.
    pub liquid: Material,
    pub seed: u32,
    pub reactions: Vec<Reaction>,
    /// Each with its number, if it is a slider or a switch.
    parameters: Vec<(&'static Parameter, f32)>,
    /// By key, those of [`Kind::Verbatim`] that are given.
    pub verbatim: Map<String, Value>,
}

impl Parameter {
    fn usual(&self) -> f32 {
        if let Kind::Slider { usual, .. } = self.kind { usual } else { 0.0 }
    }

    /// The JSON Schema of what [`Settings::write`] gives for it.
    pub(crate) fn schema(&self) -> Value {
        let mut schema = match self.kind {
            Kind::Slider { range, .. } => {
                let [least, most] = range.map(mass::as_printed);
                json!({"type": "number", "minimum": least, "maximum": most})
            }
            Kind::Switch => json!({"type": "boolean"}),
            Kind::Liquid => json!({"type": "string"}),
            Kind::Seed => json!({"type": "integer", "minimum": 0, "maximum": u32::MAX}),
            Kind::Reactions => {
                let line = json!({"type": "string"});
                json!({"anyOf": [{"type": "array", "items": line}, line]})
            }
            Kind::Verbatim => json!({}),
        };
        schema["description"] = self.about.into();
        schema
    }
}

impl Settings {
    pub fn usual(parameters: &[&'static Parameter]) -> Self {
        Self {
            liquid: Material::water(),
            seed: 0,
            reactions: reaction::read_all(reaction::USUAL).unwrap_or_default(),
            parameters: parameters.iter().map(|&it| (it, it.usual())).collect(),
            verbatim: Map::new(),
        }
    }

    pub(crate) fn read(fields: &mut Fields, parameters: &[&'static Parameter]) -> Result<Self> {
        let mut settings = Self::usual(parameters);
        for &Parameter { key, kind, .. } in parameters {
            let text = match fields.take(key) {
                None => continue,
                Some(value) if matches!(kind, Kind::Verbatim) => Ok(value.to_string()),
                Some(Value::Array(lines)) => lines
                    .into_iter()
                    .map(Fields::as_text)
                    .collect::<Result<Vec<_>>>()
                    .map(|lines| lines.join("\n")),
                Some(value) => Fields::as_text(value),
            };
            settings.set(key, &text.at(&quote(key))?)?;
        }
        Ok(settings)
    }

    pub(crate) fn write(&self) -> Vec<(&'static str, Value)> {
        let field = |&(parameter, number): &(&'static Parameter, f32)| {
            let value = match parameter.kind {
                Kind::Slider { .. } => mass::as_printed(number).into(),
                Kind::Switch => self.is_on(parameter).into(),
                Kind::Liquid => self.text(parameter).into(),
                Kind::Seed => self.seed.into(),
                Kind::Reactions => self.text(parameter).lines().collect(),
                Kind::Verbatim => self.verbatim.get(parameter.key)?.clone(),
            };
            Some((parameter.key, value))
        };
        self.parameters.iter().filter_map(field).collect()
    }

    /// A slider's value. One that this scene lacks has its usual value.
    pub fn of(&self, parameter: &Parameter) -> f32 {
        let own = self.parameters.iter().find(|&&(own, _)| std::ptr::eq(own, parameter));
        own.map_or(parameter.usual(), |&(_, number)| number)
    }

    pub fn is_on(&self, parameter: &Parameter) -> bool {
        self.of(parameter) != 0.0
    }

    pub fn set(&mut self, key: &str, text: &str) -> Result<()> {
        let is_named =
            |it: &Parameter| [it.key, it.label].map(names::fold).contains(&names::fold(key));
        let Some((parameter, value)) = self.parameters.iter_mut().find(|(own, _)| is_named(own))
        else {
            let keys: Vec<_> = self.parameters.iter().map(|(own, _)| own.key).collect();
            refuse!("there is no setting {}; there are {}", quote(key), keys.join(", "));
        };
        let label = parameter.label;
        match parameter.kind {
            Kind::Slider { range: [least, most], unit, because, .. } => {
                let number = read_number(text, unit).at(label)?;
                if !(least..=most).contains(&number) {
                    let range = format!("{least} to {most} {unit}");
                    refuse!(
                        "{label}: {} is outside {}; {because}",
                        quote(text.trim()),
                        range.trim_end()
                    );
                }
                *value = number;
            }
            Kind::Switch => *value = u8::from(names::switch(text).at(label)?).into(),
            Kind::Liquid => self.liquid = Material::liquid_named(text).at(label)?,
            Kind::Seed => self.seed = number::whole(text, "seed", u32::MAX).at(label)?,
            Kind::Reactions => self.reactions = reaction::read_all(text)?,
            Kind::Verbatim => {
                let Ok(value) = serde_json::from_str(text) else {
                    refuse!("{label}: {} is not JSON", quote(text));
                };
                self.verbatim.insert(parameter.key.to_owned(), value);
            }
        }
        Ok(())
    }

    /// As [`Settings::set`] reads it.
    pub(crate) fn text(&self, parameter: &Parameter) -> String {
        match parameter.kind {
            Kind::Slider { .. } => self.of(parameter).to_string(),
            Kind::Switch => self.is_on(parameter).to_string(),
            Kind::Liquid => self.liquid.id().to_owned(),
            Kind::Seed => self.seed.to_string(),
            Kind::Reactions => {
                self.reactions.iter().map(Reaction::to_string).collect::<Vec<_>>().join("\n")
            }
            Kind::Verbatim => {
                self.verbatim.get(parameter.key).map(ToString::to_string).unwrap_or_default()
            }
        }
    }

    pub(crate) fn parameters(&self) -> Vec<&'static Parameter> {
        self.parameters.iter().map(|&(parameter, _)| parameter).collect()
    }

    pub fn field(&self, parameter: &Parameter) -> Field {
        let input = match parameter.kind {
            Kind::Slider { range: [least, most], step, unit, .. } => {
                Input::Slider { unit, least, most, step }
            }
            Kind::Switch => Input::Switch,
            Kind::Liquid => Input::Substance { groups: vec![crate::controls::LIQUIDS] },
            Kind::Seed => Input::Number { unit: "" },
            Kind::Reactions => Input::Reactions,
            Kind::Verbatim => Input::Text,
        };
        Field {
            about: parameter.about,
            ..Field::new(parameter.key, parameter.label, &self.text(parameter), input)
        }
    }
}

/// A number in `unit`, which may be typed after it. A length may be in cm, and a share in %.
fn read_number(text: &str, unit: &str) -> Result<f32> {
    // `Typed` refuses a digit in a unit, so m/s^2 and m/s2 become m/s² first.
    let plain = text.trim_end().replace("^2", "²");
    let plain = plain.strip_suffix("s2").map_or(plain.clone(), |start| format!("{start}s²"));
    let typed = Typed::read(&plain, "number")?;
    Ok(typed.times_ten_to(match (unit, typed.unit.as_str()) {
        ("m", "cm") | ("", "%") => -2,
        ("m", "mm") => -3,
        (_, typed) if typed.is_empty() || typed == unit => 0,
        ("", _) => refuse!("{} should be a plain number", quote(text.trim())),
        _ => refuse!("{} has an unknown unit; use {unit}", quote(text.trim())),
    }))
}
