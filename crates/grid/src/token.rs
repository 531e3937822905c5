//! Map tokens: the one spelling of a tile that files, links and brushes share.

use crate::token_numbers::Number;
use crate::{Fixture, Inlet, Material, State, oni_tokens};
use sloshbox_elements::Element;
use sloshbox_kit::text::{is_blank, quote};
use sloshbox_kit::tiles::TokenNumber;
use sloshbox_kit::{Result, mass, names, refuse};

/// The most materials that one token may mix.
const MOST_PARTS: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    /// Each with its mass in kg. A solid comes first, and has none.
    pub contents: Vec<(Material, f32)>,
    pub fixture: Option<Fixture>,
}

/// A tile as it was drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub tile: Tile,
    pub foreign: Option<Foreign>,
}

/// A token that only ONI has in full.
#[derive(Clone, Debug, PartialEq)]
pub struct Foreign {
    pub text: String,
    /// What became of it here, as a phrase that follows a count of tiles.
    pub change: &'static str,
}

/// What stands between two plus signs in a token.
#[derive(Default)]
pub(crate) struct Part {
    pub tile: Tile,
    /// Set if only ONI has it in full. See [`Foreign::change`].
    pub change: Option<&'static str>,
    pub number: Option<Number>,
}

impl Tile {
    pub fn solid(material: Material) -> Self {
        Self { contents: vec![(material, 0.0)], fixture: None }
    }

    pub(crate) fn with_fixture(fixture: Fixture) -> Self {
        let around =
            if fixture == Fixture::Drain { Self::default() } else { Self::solid(Material::WALL) };
        Self { fixture: Some(fixture), ..around }
    }

    pub fn kg(&self) -> f32 {
        self.contents.iter().fold(0.0, |sum, (_, kg)| sum + kg)
    }

    pub fn materials(&self) -> impl Iterator<Item = Material> {
        self.contents.iter().map(|&(material, _)| material)
    }

    pub fn has(&self, state: State) -> bool {
        self.materials().any(|material| material.state() == state)
    }

    /// Its solid, or else what takes up the most room in it.
    pub fn main(&self) -> Material {
        let room = |&(material, kg): &(Material, f32)| {
            if material.is_solid() { f32::INFINITY } else { kg / material.full_kg() }
        };
        let main = self.contents.iter().reduce(|a, b| if room(b) > room(a) { b } else { a });
        main.map_or(Material::EMPTY, |&(material, _)| material)
    }

    /// The liquid `unnamed` is written as a bare mass or, if it is full, as `~`.
    pub fn write(&self, unnamed: Option<Material>) -> String {
        let part = |&(material, kg): &(Material, f32)| match material {
            Material::WALL => "#".to_owned(),
            solid if solid.is_solid() => solid.id().to_owned(),
            _ if Some(material) != unnamed => format!("{}:{kg}", material.id()),
            _ if kg == material.full_kg() => "~".to_owned(),
            _ => kg.to_string(),
        };
        match (self.fixture, &self.contents[..]) {
            (Some(Fixture::Inlet(inlet)), _) => inlet.write(unnamed),
            (Some(Fixture::Drain), _) => "drain".to_owned(),
            (None, []) => ".".to_owned(),
            (None, [first @ (material, _), ..]) if material.is_solid() => part(first),
            (None, parts) => parts.iter().map(part).collect::<Vec<_>>().join("+"),
        }
    }
}

impl Token {
    /// Reads a token of these models or of ONI. A bare mass is of `liquid`.
    pub fn read(text: &str, liquid: Material) -> Result<Self> {
        let text = text.trim_matches(is_blank);

        let (plain, mut last_change) = oni_tokens::without_heat_or_rock(text);
        let parts = split(&plain);
        if parts.len() > MOST_PARTS {
            refuse!(PastLimit: "a tile mixes at most {MOST_PARTS} materials");
        }
        let mut tile = Tile::default();
        for part in parts {
            let Part { tile: read, change, .. } = read_part(part, liquid)?;
            last_change = change.or(last_change);
            // Under rock, ONI's space does nothing.
            if tile.main().is_solid() && read.fixture == Some(Fixture::Drain) && change.is_some() {
                continue;
            }
            let fills_tile = |tile: &Tile| tile.fixture.is_some() || tile.main().is_solid();
            if tile == Tile::default() || fills_tile(&read) && change.is_some() {
                tile = read;
            } else if read != Tile::default() && (fills_tile(&tile) || fills_tile(&read)) {
                refuse!(
                    "{}: a solid, an inlet or a drain shares its tile with nothing",
                    quote(text)
                );
            } else {
                for (material, kg) in read.contents {
                    mix_in(&mut tile, material, kg);
                }
            }
        }
        let squeezed = || text.chars().filter(|&c| !is_blank(c)).collect();
        Ok(Self { tile, foreign: last_change.map(|change| Foreign { text: squeezed(), change }) })
    }

    pub fn write(&self, unnamed: Option<Material>) -> String {
        self.foreign.as_ref().map_or_else(|| self.tile.write(unnamed), |it| it.text.clone())
    }
}

fn mix_in(tile: &mut Tile, material: Material, kg: f32) {
    match tile.contents.binary_search_by_key(&material, |&(known, _)| known) {
        Ok(at) => {
            let (_, total) = &mut tile.contents[at];
            *total = (*total + kg).min(mass::MOST_KG);
        }
        Err(at) => tile.contents.insert(at, (material, kg)),
    }
}

/// Splits at each plus, except one that belongs to a number, as in 1e+3. It stops at one part more
/// than a token may have.
pub(crate) fn split(text: &str) -> Vec<&str> {
    let is_join = |&at: &usize| {
        let is_exponent = text[..at]
            .strip_suffix(['e', 'E'])
            .is_some_and(|before| before.ends_with(|c: char| c.is_ascii_digit()));
        at > 0 && !is_exponent && !text[..at].ends_with(':')
    };
    let joins = text.match_indices('+').map(|(at, _)| at).filter(is_join);
    let mut parts = Vec::new();
    let mut start = 0;
    for end in joins.chain([text.len()]).take(MOST_PARTS + 1) {
        parts.push(text[start..end].trim_matches(is_blank));
        start = end + 1;
    }
    parts
}

pub(crate) fn read_part(text: &str, liquid: Material) -> Result<Part> {
    let (head, rest) = text.split_once(':').unwrap_or((text, ""));
    Ok(match names::fold(head).as_str() {
        "drain" => Part { tile: Tile::with_fixture(Fixture::Drain), ..Part::default() },
        "inlet" => {
            let inlet = Inlet::read(rest, liquid)?;
            let tile = Tile::with_fixture(Fixture::Inlet(inlet));
            Part { tile, change: None, number: Some(inlet.number(None)) }
        }
        head => match oni_tokens::building(head, rest, liquid)? {
            Some(building) => building,
            None => read_matter(text, liquid)?,
        },
    })
}

/// Reads `.`, `#`, a mass, a material, or a material with its mass.
pub(crate) fn read_matter(text: &str, liquid: Material) -> Result<Part> {
    // "inf" and "NaN" are attempts at a number, and are refused as such.
    let is_name = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && !matches!(names::fold(text).as_str(), "inf" | "infinity" | "infinite" | "nan");
    let (name, amount) = match text.split_once(':') {
        Some((name, amount)) => (Some(name), amount.trim_matches(is_blank)),
        None if text == "." => return Ok(Part::default()),
        None if text == "#" => {
            return Ok(Part { tile: Tile::solid(Material::WALL), ..Part::default() });
        }
        None if is_name => (Some(text), "~"),
        None => (None, text),
    };
    let material = name.map_or(Ok(Some(liquid)), Material::find)?;
    let typed_kg = if amount == "~" { None } else { Some(mass::read(amount)?) };
    let number = |substance, kg| Number {
        meaning: TokenNumber::mass(substance, kg),
        before: name.map_or(String::new(), |name| format!("{name}:")),
        after: "",
    };
    let mut part = Part::default();
    match material {
        None => {
            let element = Element::named(name.unwrap_or_default())?;
            if element.is_solid() {
                let tile = Tile::solid(Material::stone());
                return Ok(Part { tile, change: Some(oni_tokens::MADE_STONE), number: None });
            }
            part.change = Some(oni_tokens::GAS_LEFT_OUT);
            part.number = typed_kg.map(|kg| number(element.facts().name, kg));
        }
        Some(Material::EMPTY) => {}
        Some(solid) if solid.is_solid() => {
            part.tile = Tile::solid(solid);
            // A save gives its neutronium a mass.
            let is_weighed = solid == Material::WALL && typed_kg.is_some_and(|kg| kg > 0.0);
            part.change = is_weighed.then_some("of wall with its mass left out");
        }
        Some(material) => {
            let kg = typed_kg.unwrap_or(material.full_kg());
            part.number = Some(number(material.name(), kg));
            if kg != 0.0 {
                part.tile.contents.push((material, kg));
            }
        }
    }
    Ok(part)
}
