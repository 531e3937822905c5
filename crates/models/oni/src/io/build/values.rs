//! The value of a building's property, read as people type it and written in its one spelling.

use super::properties::Property;
use crate::io::token::heat::{USUAL, read_solid, split_temperature, write_temperature};
use crate::state::Matter;
use crate::state::build::{Kind, Medium, Pipe, Placed};
use sloshbox_elements::Element;
use sloshbox_kit::refuse;
use sloshbox_kit::text::{is_blank, quote};
use sloshbox_kit::{Place, Result, mass, names, number, temperature, time};

/// By the game's number, with the game's name and ours.
pub const ORIENTATIONS: [(u8, &str, &str); 6] = [
    (0, "Neutral", "Upright"),
    (1, "R90", "To the right"),
    (2, "R180", "Upside down"),
    (3, "R270", "To the left"),
    (5, "FlipH", "Flipped"),
    (6, "FlipV", "Flipped over"),
];
/// In the order of a pipe's sides.
const SIDE_LETTERS: [char; 4] = ['L', 'R', 'U', 'D'];
const NOTHING: &str = "nothing";
const MOST_ELEMENTS_STORED: usize = 64;

/// Where a building keeps a property, and what sort of value that is.
pub enum Slot<'a> {
    Orientation,
    Holds,
    Material(&'a mut Element),
    Fluid(&'a mut Element),
    Kelvin(&'a mut f32),
    KelvinOrUsual(&'a mut Option<f32>),
    Sides(&'a mut u8),
    Damage(&'a mut u8),
    Switch(&'a mut bool),
    AboveOrBelow(&'a mut bool),
    /// With the least and the most.
    Amount(&'a mut f32, Unit, [f32; 2]),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Mass,
    Rate,
    Time,
    Percent,
}

impl Unit {
    pub fn symbol(self) -> &'static str {
        ["kg", "kg/s", "s", "%"][self as usize]
    }

    fn read(self, text: &str) -> Result<f32> {
        match self {
            Self::Mass => mass::read(text),
            Self::Rate => mass::read_rate(text),
            Self::Time => time::read_seconds(text),
            Self::Percent => number::within(text.trim_end_matches('%'), "share", [0.0, 100.0], &[])
                .map(|it| it as f32),
        }
    }
}

impl Property {
    pub fn set(&self, building: &mut Placed, text: &str) -> Result<()> {
        let text = text.trim_matches(is_blank);
        let def = building.def;
        match self.slot(building) {
            Slot::Orientation => {
                let orientation = read_orientation(text)?;
                if !def.orientations.contains(&orientation) {
                    let allowed: Vec<_> = def.orientations.iter().map(u8::to_string).collect();
                    refuse!(
                        "it cannot be turned that way; its orientations are {}",
                        allowed.join(", ")
                    );
                }
                building.orientation = orientation;
            }
            Slot::Holds => fill(building, text)?,
            Slot::Material(material) => *material = read_solid(text)?,
            Slot::Fluid(element) => *element = read_fluid(text, def.medium())?,
            Slot::Kelvin(kelvin) => *kelvin = temperature::read(text)?,
            Slot::KelvinOrUsual(kelvin) if names::fold(text) == USUAL => *kelvin = None,
            Slot::KelvinOrUsual(kelvin) => *kelvin = Some(temperature::read(text)?),
            Slot::Sides(sides) => *sides = read_sides(text)?,
            Slot::Damage(spills) => {
                *spills = number::whole(text, "damage", Pipe::SPILLS_TO_BREAK.into())? as u8;
            }
            Slot::Switch(is_on) => *is_on = names::switch(text)?,
            Slot::AboveOrBelow(is_above) => {
                *is_above = names::one_of(text, "side", &["above", "below"])? == 0;
            }
            Slot::Amount(amount, unit, [least, most]) => match unit.read(text)? {
                value if (least..=most).contains(&value) => *amount = value,
                _ => refuse!("{} is outside {least} to {most} {}", quote(text), unit.symbol()),
            },
        }
        Ok(())
    }

    /// It has no blank, and reads back to the bit.
    pub fn text(&self, building: &mut Placed) -> String {
        let degrees = |kelvin: f32| write_temperature(Some(kelvin))[1..].to_owned();
        match self.slot(building) {
            Slot::Orientation => building.orientation.to_string(),
            Slot::Holds => match building.held() {
                [] => NOTHING.into(),
                held => Vec::from_iter(held.iter().map(write_held)).join("/"),
            },
            Slot::Material(element) | Slot::Fluid(element) => element.id().into(),
            Slot::Kelvin(kelvin) => degrees(*kelvin),
            Slot::KelvinOrUsual(kelvin) => kelvin.map_or(USUAL.into(), degrees),
            Slot::Sides(0) => "0".into(),
            Slot::Sides(sides) => (0..4)
                .filter(|side| *sides & 1 << side != 0)
                .map(|side| SIDE_LETTERS[side])
                .collect(),
            Slot::Damage(spills) => spills.to_string(),
            Slot::Switch(is_on) => is_on.to_string(),
            Slot::AboveOrBelow(is_above) => if *is_above { "above" } else { "below" }.into(),
            Slot::Amount(amount, ..) => amount.to_string(),
        }
    }
}

/// By the game's name for it, or its number.
pub fn read_orientation(text: &str) -> Result<u8> {
    let is_meant = |(number, name, _): &&(u8, &str, &str)| {
        text.trim() == number.to_string() || names::fold(text) == names::fold(name)
    };
    match ORIENTATIONS.iter().find(is_meant) {
        Some(&(number, ..)) => Ok(number),
        None => {
            refuse!("{} is no orientation; use 0 to 3 for turns, and 5 or 6 for flips", quote(text))
        }
    }
}

fn read_sides(text: &str) -> Result<u8> {
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(number::whole(text, "set of sides", 15)? as u8);
    }
    text.chars().try_fold(0, |sides, letter| {
        match SIDE_LETTERS.iter().position(|it| it.eq_ignore_ascii_case(&letter)) {
            Some(side) => Ok(sides | 1 << side),
            None => refuse!("{} names no sides; use the letters L, R, U and D", quote(text)),
        }
    })
}

fn read_fluid(name: &str, medium: Option<Medium>) -> Result<Element> {
    match medium {
        Some(Medium::Liquid) => Element::named_among(name, "liquid", Element::is_liquid),
        Some(Medium::Gas) => Element::named_among(name, "gas", Element::is_gas),
        None => Element::named_among(name, "liquid or gas", Element::is_fluid),
    }
}

/// Matter that was pumped while heat was off has no temperature.
fn write_held(held: &Matter) -> String {
    let kelvin = held.unusual_kelvin().filter(|&kelvin| kelvin != 0.0);
    format!("{}:{}{}", held.element.id(), held.kg, write_temperature(kelvin))
}

/// An element alone stands for a full packet of it.
fn read_held(text: &str, building: &Placed) -> Result<Matter> {
    let medium = building.def.medium().unwrap_or(Medium::Liquid);
    let (text, kelvin) = split_temperature(text)?;
    let (name, kg) = match text.split_once(':') {
        Some((name, amount)) => (name, mass::read(amount)?),
        None => (text, medium.packet_kg()),
    };
    let is_its_steam = building.def.kind == Kind::Turbine && names::fold(name) == "steam";
    let element = if is_its_steam { Element::STEAM } else { read_fluid(name, Some(medium))? };
    Ok(Matter::new(element, kg).at_given_or_usual(kelvin))
}

fn fill(building: &mut Placed, text: &str) -> Result<()> {
    let is_empty = ["", "0", NOTHING, "vacuum"].contains(&names::fold(text).as_str());
    let each = text.split('/').filter(|_| !is_empty).take(MOST_ELEMENTS_STORED + 1);
    let mut held =
        each.map(|it| read_held(it, building).at(&quote(it))).collect::<Result<Vec<_>>>()?;
    if held.len() > MOST_ELEMENTS_STORED {
        refuse!(PastLimit: "a store can be given at most {MOST_ELEMENTS_STORED} elements");
    }
    held.retain(|matter| matter.kg > 0.0);
    match (&mut building.machine, building.def.kind, &held[..]) {
        (Some(machine), ..) => {
            machine.store.clear();
            held.into_iter().for_each(|matter| machine.add_to_store(matter));
        }
        (_, _, []) => building.pipe.packet = Matter::VACUUM,
        (_, Kind::Pipe(medium), &[packet]) if packet.kg <= medium.packet_kg() => {
            building.pipe.packet = packet
        }
        _ => {
            let most = building.def.medium().map_or(0.0, Medium::packet_kg);
            refuse!("a length of this pipe holds one element, and at most {most} kg of it")
        }
    }
    Ok(())
}
