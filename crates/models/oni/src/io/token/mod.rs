//! Map tokens: the one spelling of a tile that files, links and brushes share.

mod buildings;
mod numbers;

use crate::state::{Building, Fixture, Matter, Settings, State};
use sloshbox_elements::Element;
use sloshbox_kit::text::{is_blank, quote};
use sloshbox_kit::{Result, mass, names, refuse};

/// What to put in a tile. A part that is `None` leaves the tile's own as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Token {
    pub matter: Option<Matter>,
    /// `Some(None)` removes the building.
    pub building: Option<Option<Building>>,
}

/// A gas named without a mass, in kg.
const USUAL_GAS_KG: &str = "1";

impl Token {
    pub const EMPTY: Self = Self { matter: Some(Matter::VACUUM), building: Some(None) };

    pub fn of_tile(state: &State, tile: usize) -> Self {
        // A closed door is written as the building, and not as the solid that stands for it.
        let matter =
            Some(state.grid.matter(tile)).filter(|matter| matter.element != Element::CLOSED_DOOR);
        Self { matter, building: Some(state.building(tile)) }.whole()
    }

    /// The token that leaves nothing of the tile it is put in.
    pub fn whole(self) -> Self {
        Self {
            matter: self.matter.or(Some(Matter::VACUUM)),
            building: self.building.or(Some(None)),
        }
    }

    /// Reads `.`, `#`, a mass, an element with its mass, a building, or matter and a building
    /// joined by `+`.
    pub fn read(text: &str, settings: &Settings) -> Result<Self> {
        let text = text.trim_matches(is_blank);
        // A plus before a digit belongs to a number, as in 1e+3.
        let is_join = |at: &usize| {
            text.as_bytes()[*at] == b'+' && text.as_bytes()[at + 1].is_ascii_alphabetic()
        };
        if let Some(at) = (0..text.len().saturating_sub(1)).find(is_join) {
            let Some(building) = buildings::read(&text[at + 1..], settings)? else {
                refuse!("{} is not a building", quote(&text[at + 1..]));
            };
            let matter = read_matter(&text[..at], settings)?;
            if let Some(conflict) = conflict(matter.element, building) {
                refuse!("{}: {conflict}", quote(text));
            }
            return Ok(Self { matter: Some(matter), building: Some(Some(building)) });
        }
        if let Some(building) = buildings::read(text, settings)? {
            return Ok(Self { matter: None, building: Some(Some(building)) });
        }
        let matter = read_matter(text, settings)?;
        let clears_building = text == "." || matter.element.is_solid();
        Ok(Self { matter: Some(matter), building: clears_building.then_some(None) })
    }

    /// The liquid `unnamed` is written as a bare mass.
    pub fn write(&self, unnamed: Option<Element>) -> String {
        let amount = |element: Element, kg: f32| {
            if Some(element) == unnamed { kg.to_string() } else { format!("{}:{kg}", element.id()) }
        };
        let Matter { element, kg } = self.matter.unwrap_or(Matter::VACUUM);
        let matter = match element {
            Element::VACUUM if self.building.is_some() => ".".to_owned(),
            Element::VACUUM => "0".to_owned(),
            Element::WALL => "#".to_owned(),
            solid if solid.is_solid() => solid.id().to_owned(),
            fluid => amount(fluid, kg),
        };
        match self.building.flatten().map(|building| buildings::write(building, &amount)) {
            None => matter,
            Some(building) if matter == "." => building,
            Some(building) => format!("{matter}+{building}"),
        }
    }

    /// A map writes an empty tile with a building as the building alone. Painted, that would keep
    /// what the tile holds, so for a brush the 0 is spelled out.
    pub fn write_for_brush(&self, unnamed: Option<Element>) -> String {
        let text = self.write(unnamed);
        let empties_tile = self.matter == Some(Matter::VACUUM);
        if empties_tile && self.building.flatten().is_some() { format!("0+{text}") } else { text }
    }
}

/// Why a tile cannot hold this element beside this building.
pub fn conflict(element: Element, building: Building) -> Option<&'static str> {
    match building {
        Building::Fixture(Fixture::Natural) => {
            (!element.is_material()).then_some("only a material can be natural")
        }
        _ if element.is_solid() => Some("a building cannot stand inside a wall"),
        Building::Fixture(Fixture::Drop) if element.is_liquid() => {
            Some("a drop has no floor, so it cannot hold liquid")
        }
        Building::Fixture(Fixture::Airflow) if element.is_liquid() => {
            Some("an airflow tile cannot hold liquid")
        }
        _ => None,
    }
}

fn read_matter(text: &str, settings: &Settings) -> Result<Matter> {
    let (element, amount) = match text.split_once(':') {
        Some((name, amount)) => (Element::named(name)?, amount.trim_matches(is_blank)),
        None if text == "." => return Ok(Matter::VACUUM),
        None if text == "#" => return Ok(Matter::solid(Element::WALL)),
        None if is_name(text) => {
            let element = Element::named(text)?;
            (element, if element.is_gas() { USUAL_GAS_KG } else { "~" })
        }
        None => (settings.liquid, text),
    };
    let kg = if amount == "~" { settings.of(element).max_mass } else { mass::read(amount)? };
    Ok(match element {
        solid if solid.is_solid() => Matter::solid(solid),
        Element::VACUUM => Matter::VACUUM,
        _ if kg == 0.0 => Matter::VACUUM,
        fluid => Matter::new(fluid, kg),
    })
}

/// "inf" and "NaN" are attempts at a number, and are refused as such.
fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && !matches!(names::fold(text).as_str(), "inf" | "infinity" | "infinite" | "nan")
}
