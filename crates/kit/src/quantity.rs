//! The numbers of a scene. One that a model lists here can be swept, checked, charted and kept in
//! a history, with no change to the shell.

use crate::number::{self, Typed};
use crate::temperature::{self, Scale};
use crate::text::quote;
use crate::{
    Cell, Edit, Field, Input, Precision, Result, Subject, Subjects, Tiles, Value, mass, names,
    refuse,
};
use serde::Serialize;
use std::borrow::Cow;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Quantity {
    /// As it is typed before `@`: "mass", "vent", "pressure".
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub id: Cow<'static, str>,
    /// Without its subject or unit: "Rate of the vent".
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub label: Cow<'static, str>,
    /// What it means, in a sentence, if the label does not say.
    pub about: &'static str,
    /// Empty for a plain number.
    pub unit: &'static str,
    #[serde(skip)]
    pub kind: QuantityKind,
}

/// It decides how tiles are taken together, and when in a run a question reads the quantity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum QuantityKind {
    /// Several tiles give their sum, as for mass.
    Amount,
    /// Several tiles give their mean, as for pressure.
    Level,
    /// A level that can be typed in any [`Scale`], and whose zero means nothing.
    Temperature,
    /// It may die away before a run ends, and then its peak is read.
    Flow,
    /// It wavers, so its mean over the second half of a run is read.
    Wavering,
    /// It changes in steps, as a count does, so a question can solve for each.
    Count,
}

impl Quantity {
    pub const fn new(
        id: &'static str,
        label: &'static str,
        unit: &'static str,
        kind: QuantityKind,
    ) -> Self {
        Self { id: Cow::Borrowed(id), label: Cow::Borrowed(label), about: "", unit, kind }
    }

    /// A [`QuantityKind::Level`] whose name is known only when it runs, as a user's fluid's is.
    pub fn named(id: String, label: String, unit: &'static str) -> Self {
        Self { id: id.into(), label: label.into(), about: "", unit, kind: QuantityKind::Level }
    }

    #[must_use]
    pub const fn about(mut self, about: &'static str) -> Self {
        self.about = about;
        self
    }

    /// Whether a user means this one, by its id or its label.
    pub fn is_called(&self, typed: &str) -> bool {
        [&self.id, &self.label].iter().any(|name| names::fold(name) == names::fold(typed))
    }

    /// "Mass (kg)".
    pub fn with_unit(&self, label: &str) -> String {
        if self.unit.is_empty() { label.to_owned() } else { format!("{label} ({})", self.unit) }
    }

    /// Set if it is the temperature of tiles.
    pub fn scale(&self) -> Option<Scale> {
        Scale::of_unit(self.unit).filter(|_| self.kind == QuantityKind::Temperature)
    }

    /// Whether several tiles give their mean, and not their sum.
    pub fn is_averaged(&self) -> bool {
        matches!(self.kind, QuantityKind::Level | QuantityKind::Temperature)
    }

    /// Reads a value as typed, with or without the unit.
    pub fn read_value(&self, text: &str) -> Result<f32> {
        if let Some(scale) = self.scale() {
            return Ok(scale.read_degrees(text)? as f32);
        }
        match self.unit {
            "kg" => return mass::read(text),
            "kg/s" => return mass::read_rate(text),
            _ => {}
        }
        let size = text.trim_start().strip_prefix(number::MINUS_SIGNS);
        let typed = Typed::read(size.unwrap_or(text), "number")?;
        let is_own_unit =
            typed.unit.is_empty() || names::fold(&typed.unit) == names::fold(self.unit);
        let power = match (typed.unit.as_str(), self.unit) {
            ("%", "") => -2,
            _ if is_own_unit => 0,
            (_, "") => refuse!("{} should be a plain number", quote(text.trim())),
            (_, unit) => refuse!("{} has an unknown unit; use {unit}", quote(text.trim())),
        };
        let value = typed.times_ten_to(power);
        Ok(if size.is_some() { -value } else { value })
    }

    /// A reading in a table. It keeps all its digits in an export.
    pub fn cell(&self, reading: Option<f64>, precision: Precision) -> Cell {
        match reading {
            Some(kg) if self.unit == "kg" => Cell::mass(kg as f32, precision),
            Some(degrees) if self.scale().is_some() && precision == Precision::Game => {
                let text = temperature::rounded(degrees, 100.0).to_string();
                Cell { text, ..Cell::number(degrees).in_unit(self.unit) }
            }
            _ => Cell::reading(reading, precision).in_unit(self.unit),
        }
    }
}

impl Cell {
    /// A number that is no mass, or a blank.
    pub fn reading(number: Option<f64>, precision: Precision) -> Self {
        // Adding zero turns -0 into 0.
        let Some(number) = number.map(|number| number + 0.0) else { return Self::default() };
        let text = match precision {
            Precision::Full => number::whole_text(number),
            Precision::Game => number::brief(number),
        };
        Self { value: Value::Number(number), text, ..Self::default() }
    }
}

/// A quantity that can be set, with its present value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setting {
    pub quantity: Quantity,
    pub value: f32,
    /// The values that are worth trying, if that is known.
    pub range: Option<[f32; 2]>,
    pub is_whole: bool,
    /// It stays as it is set, as a vent's rate does and a tile's mass does not.
    pub lasts: bool,
    /// If set, the value is a place in this list, such as one of materials.
    pub choices: Option<Arc<[String]>>,
}

impl Setting {
    /// Something that the rules go on to change, such as a mass.
    pub fn initial(quantity: Quantity, value: f32) -> Self {
        Self { quantity, value, range: None, is_whole: false, lasts: false, choices: None }
    }

    pub fn one_of(quantity: Quantity, place: usize, choices: Arc<[String]>) -> Self {
        Self { is_whole: true, choices: Some(choices), ..Self::initial(quantity, place as f32) }
    }

    pub fn lasting(quantity: Quantity, value: f32) -> Self {
        Self { lasts: true, ..Self::initial(quantity, value) }
    }

    /// The lasting setting behind a control, if that holds a number.
    pub fn of_field(id: &str, label: &str, field: &Field) -> Option<Self> {
        let (unit, range) = match field.input {
            Input::Number { unit } => (unit, None),
            Input::Slider { unit, least, most, .. } => (unit, Some([least, most])),
            _ => return None,
        };
        let quantity = Quantity::named(id.to_owned(), label.to_owned(), unit);
        let value = number::exact(&field.value)? as f32;
        let is_whole = matches!(unit, "s" | "pipes" | "units");
        Some(Self { range, is_whole, ..Self::lasting(quantity, value) })
    }
}

/// A map gets all of this from [`Tiles`]. The scene's own settings come from its controls.
pub trait Quantities: Subjects {
    /// What can be read of a subject. The first is the main one, which tables and charts show
    /// unless asked otherwise. The list is the same at every tick.
    fn measurable(&self, of: Subject) -> Vec<Quantity>;

    /// `None` if the subject has no such quantity, or it means nothing in this state.
    fn read(&self, of: Subject, id: &str) -> Option<f64>;

    /// What can be set of a subject, with the one that matters most first.
    fn settable(&self, _of: Subject) -> Vec<Setting> {
        Vec::new()
    }

    /// The edit that sets one of those.
    fn set(&self, _of: Subject, id: &str, _to: f32) -> Result<Edit> {
        refuse!("{} cannot be set", quote(id))
    }

    /// What a recorded edit sets, if it sets a number.
    fn set_by(&self, _: &Edit) -> Option<(Subject, Vec<Setting>)> {
        None
    }

    /// That edit, setting one of its numbers to another value.
    fn rewritten(&self, _: &Edit, id: &str, _to: f32) -> Result<Edit> {
        refuse!("{} cannot be set", quote(id))
    }

    /// Whether an edit gives a meaning to a quantity of the scene, as drawing a wing does to lift.
    fn enables(&self, _id: &str, _: &Edit) -> bool {
        false
    }

    /// Set if the scene is a map.
    fn tiles(&self) -> Option<&dyn Tiles> {
        None
    }
}

/// Those of the scene's own quantities that mean something here, as a JSON object by id.
pub fn scene_readings(quantities: &dyn Quantities) -> serde_json::Value {
    let reading = |Quantity { id, .. }| Some((id.clone(), quantities.read(Subject::Scene, &id)?));
    quantities.measurable(Subject::Scene).into_iter().filter_map(reading).collect()
}
