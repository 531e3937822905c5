//! The matter in a map token.

use crate::state::{Building, Fixture, Matter, Settings};
use sloshbox_elements::Element;
use sloshbox_kit::text::is_blank;
use sloshbox_kit::{Result, mass, names};

/// A gas named without a mass, in kg.
const USUAL_GAS_KG: &str = "1";
/// What the game's plain tile and its insulated tile are built of, in kg.
const TILE_KG: f32 = 200.0;
const INSULATED_TILE_KG: f32 = 400.0;

/// A solid whose token gives no mass.
pub fn usual_solid(element: Element, building: Option<Building>) -> Matter {
    let kg = match building {
        _ if !element.is_material() => 0.0,
        Some(Building::Fixture(Fixture::Insulated)) => INSULATED_TILE_KG,
        Some(Building::Fixture(Fixture::Natural)) => element.facts().solid.default_mass,
        _ => TILE_KG,
    };
    Matter::new(element, kg)
}

/// Reads `.`, `#`, a mass, an element, or an element with its mass. A solid without one has 0 kg.
/// `prefers_solids` settles the few ids that also name a liquid.
pub fn read(text: &str, prefers_solids: bool, settings: &Settings) -> Result<Matter> {
    let named = |name: &str| match prefers_solids.then(|| Element::with_id(name.trim())).flatten() {
        Some(element) => Ok(element),
        None => Element::named(name),
    };
    let (element, amount) = match text.split_once(':') {
        Some((name, amount)) => (named(name)?, amount.trim_matches(is_blank)),
        None if text == "." => return Ok(Matter::VACUUM),
        None if text == "#" => return Ok(Matter::WALL),
        None if is_name(text) => {
            let element = named(text)?;
            (element, if element.is_gas() { USUAL_GAS_KG } else { "~" })
        }
        None => (settings.liquid, text),
    };
    let kg = if amount == "~" { settings.of(element).max_mass } else { mass::read(amount)? };
    let is_nothing = element == Element::VACUUM || element.is_fluid() && kg == 0.0;
    Ok(if is_nothing { Matter::VACUUM } else { Matter::new(element, kg) })
}

/// "inf" and "NaN" are attempts at a number, and are refused as such.
fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && !matches!(names::fold(text).as_str(), "inf" | "infinity" | "infinite" | "nan")
}
