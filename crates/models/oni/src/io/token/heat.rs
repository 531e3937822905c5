//! The parts of a map token that only a scene with heat has: temperatures, plates and debris.

use crate::state::{Matter, Plate, needs_all_rules};
use sloshbox_elements::Element;
use sloshbox_kit::temperature::{self, Scale};
use sloshbox_kit::text::{is_blank, quote};
use sloshbox_kit::{Result, mass, names, refuse};

/// In a brush's field, it stands for the element's own temperature.
pub const USUAL: &str = "usual";
const USUAL_PLATE: &str = "Granite";
const USUAL_LUMP_KG: &str = "100";

/// Parts the text at `@`. Gives what comes before it, and the temperature in K.
pub fn split_temperature(text: &str) -> Result<(&str, Option<f32>)> {
    let Some((rest, degrees)) = text.split_once('@') else { return Ok((text, None)) };
    needs_all_rules()?;
    let is_usual = names::fold(degrees) == USUAL;
    let kelvin = if is_usual { None } else { Some(temperature::read(degrees)?) };
    Ok((rest.trim_matches(is_blank), kelvin))
}

/// In °C or in K, whichever is shorter.
pub fn write_temperature(kelvin: Option<f32>) -> String {
    let Some(kelvin) = kelvin else { return String::new() };
    let celsius = Scale::Celsius.degrees(kelvin);
    let in_celsius = format!("@{celsius}C");
    let in_kelvin = format!("@{kelvin}K");
    let is_exact = Scale::Celsius.to_kelvin(celsius) as f32 == kelvin;
    if is_exact && in_celsius.len() < in_kelvin.len() { in_celsius } else { in_kelvin }
}

/// The same, but nothing for the element's usual temperature.
fn write_unusual(matter: Matter) -> String {
    write_temperature(matter.unusual_kelvin())
}

pub fn read_solid(name: &str) -> Result<Element> {
    match Element::with_id(name.trim_matches(is_blank)).filter(|it| it.is_material()) {
        Some(solid) => Ok(solid),
        None => Element::named_among(name, "solid", Element::is_material),
    }
}

/// Reads what follows `plate:`.
pub fn read_plate(text: &str, kelvin: Option<f32>) -> Result<Plate> {
    needs_all_rules()?;
    let material = read_solid(if text.is_empty() { USUAL_PLATE } else { text })?;
    Ok(Plate { material, kelvin: kelvin.unwrap_or(material.facts().default_kelvin) })
}

pub fn write_plate(plate: Plate) -> String {
    format!("plate:{}{}", plate.material.id(), write_unusual(plate.body().0))
}

/// Reads what follows `debris:`.
pub fn read_debris(text: &str, kelvin: Option<f32>) -> Result<Matter> {
    needs_all_rules()?;
    let (name, amount) = text.split_once(':').unwrap_or((text, USUAL_LUMP_KG));
    let element = read_solid(name)?;
    let kg = mass::read(amount)?;
    if kg == 0.0 {
        refuse!("{}: debris needs a mass over 0", quote(text));
    }
    Ok(Matter::new(element, kg).at_given_or_usual(kelvin))
}

pub fn write_debris(lump: Matter) -> String {
    format!("debris:{}:{}{}", lump.element.id(), lump.kg, write_unusual(lump))
}
