//! The elements of Oxygen Not Included, from `data/`. Files and links name them by id, never by index.

mod fluid;

pub use fluid::Fluid;

use sloshbox_kit::text::quote;
use sloshbox_kit::{Result, names, number, refuse};
use std::sync::LazyLock;

const GASES: &str = include_str!("../data/gases.csv");
const LIQUIDS: &str = include_str!("../data/liquids.csv");
const SOLIDS: &str = include_str!("../data/solids.csv");

/// It stands in for MaxMass, which only liquids have.
const FULL_GAS_KG: f32 = 1.8;

/// An index into the table of elements: vacuum, gases, liquids, then solids. The data lists
/// gases and liquids by rising molar mass, which the tuned path relies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Element(pub u8);

#[derive(Debug, Default)]
pub struct Facts {
    pub id: &'static str,
    pub name: &'static str,
    pub nicknames: &'static str,
    pub colour: u32,
    pub fluid: Fluid,
    /// Of a solid, against overpressure. 0 means that it never breaks.
    pub strength: f32,
    /// Only one public source gives these figures.
    pub unconfirmed: bool,
}

/// The number of rows under the heading.
const fn rows(csv: &str) -> u8 {
    let mut lines = 0;
    let mut at = 0;
    while at < csv.len() {
        lines += (csv.as_bytes()[at] == b'\n') as u8;
        at += 1;
    }
    lines - 1
}

static FACTS: LazyLock<Vec<Facts>> = LazyLock::new(|| {
    let plain = |id, name, colour| Facts { id, name, colour, ..Facts::default() };
    let mut facts = vec![plain("Vacuum", "Vacuum", 0)];
    facts.extend(GASES.lines().skip(1).map(|line| {
        let (named, rest) = Facts::from_row(line);
        let fluid = Fluid {
            molar_mass: figure(rest[0]),
            gas_flow: figure(rest[1]),
            max_mass: FULL_GAS_KG,
            ..Fluid::default()
        };
        Facts { fluid, ..named }
    }));
    facts.extend(LIQUIDS.lines().skip(1).map(|line| {
        let (named, rest) = Facts::from_row(line);
        let fluid = Fluid {
            molar_mass: figure(rest[0]),
            max_mass: figure(rest[1]),
            viscosity: figure(rest[2]),
            min_horizontal_flow: figure(rest[3]),
            min_vertical_flow: figure(rest[4]),
            compression: figure(rest[5]),
            gas_flow: 0.0,
        };
        Facts { fluid, unconfirmed: rest[6] == "no", ..named }
    }));
    facts.push(plain("Custom", "Custom liquid", 0xe0609a));
    facts.push(Facts { nicknames: "neutronium", ..plain("Unobtanium", "Wall", 0) });
    facts.push(plain("ClosedDoor", "Closed door", 0xc9a227));
    facts.extend(SOLIDS.lines().skip(1).map(|line| {
        let (named, rest) = Facts::from_row(line);
        Facts { strength: figure(rest[0]), ..named }
    }));
    facts
});

/// Every element, by the names that it answers to. Ids come first, so they win a collision.
static BY_NAME: LazyLock<Vec<(String, Element)>> = LazyLock::new(|| {
    let mut all = Vec::new();
    all.extend(Element::all().map(|element| (names::fold(element.id()), element)));
    all.extend(Element::all().map(|element| (names::fold(element.name()), element)));
    for element in Element::all() {
        let nicknames = element.facts().nicknames.split_ascii_whitespace();
        all.extend(nicknames.map(|nickname| (nickname.to_owned(), element)));
    }
    all
});

fn figure(text: &str) -> f32 {
    number::exact(text).unwrap_or(f64::NAN) as f32
}

impl Facts {
    /// Reads the four columns that every data file starts with, and gives back the others.
    fn from_row(line: &'static str) -> (Self, Vec<&'static str>) {
        let mut columns: Vec<_> = line.split(',').collect();
        let rest = columns.split_off(4);
        let colour = u32::from_str_radix(columns[3], 16).unwrap_or_default();
        let facts = Self {
            id: columns[0],
            name: columns[1],
            nicknames: columns[2],
            colour,
            ..Self::default()
        };
        (facts, rest)
    }
}

impl Element {
    pub const VACUUM: Self = Self(0);
    pub const FIRST_LIQUID: Self = Self(1 + rows(GASES));
    /// The liquid whose properties are typed in. It is the last liquid.
    pub const CUSTOM: Self = Self(Self::FIRST_LIQUID.0 + rows(LIQUIDS));
    /// The unbreakable solid. It is the first solid.
    pub const WALL: Self = Self(Self::CUSTOM.0 + 1);

    /// Put in and taken out by a door, never painted.
    pub const CLOSED_DOOR: Self = Self(Self::WALL.0 + 1);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..FACTS.len() as u8).map(Self)
    }

    /// Finds an element by id, display name or nickname.
    pub fn named(typed: &str) -> Result<Self> {
        Self::named_among(typed, "element", |element| element != Self::CLOSED_DOOR)
    }

    pub fn liquid_named(typed: &str) -> Result<Self> {
        Self::named_among(typed, "liquid", Self::is_liquid)
    }

    pub fn named_among(typed: &str, noun: &str, fits: fn(Self) -> bool) -> Result<Self> {
        let folded = names::fold(typed);
        let candidates = || BY_NAME.iter().filter(|(_, element)| fits(*element));
        let find = |wanted: &str| {
            candidates().find_map(|(name, element)| (name == wanted).then_some(*element))
        };
        if let Some(element) = find(&folded) {
            return Ok(element);
        }
        let nearest = names::nearest(typed, &mut candidates().map(|(name, _)| name.as_str()));
        // Among liquids, "Oxygen" most likely means Liquid Oxygen, and not a name spelled like it.
        let longer = candidates()
            .find(|(name, _)| folded.len() > 3 && name.ends_with(&folded))
            .map(|&(_, element)| element);
        let nearest = longer.or(nearest.and_then(|(name, _)| find(name))).unwrap_or_default();
        refuse!("unknown {noun} {}; the nearest is {}", quote(typed.trim()), nearest.name())
    }

    /// Its place in a table that has a row for each element.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn facts(self) -> &'static Facts {
        &FACTS[self.index()]
    }

    pub fn id(self) -> &'static str {
        self.facts().id
    }

    pub fn name(self) -> &'static str {
        self.facts().name
    }

    #[inline(always)]
    pub fn is_gas(self) -> bool {
        self.0.wrapping_sub(1) < Self::FIRST_LIQUID.0 - 1
    }

    pub fn is_fluid(self) -> bool {
        self.is_gas() || self.is_liquid()
    }

    /// A solid that tiles are built of.
    pub fn is_material(self) -> bool {
        self.0 > Self::CLOSED_DOOR.0
    }

    #[inline(always)]
    pub fn is_liquid(self) -> bool {
        self.0.wrapping_sub(Self::FIRST_LIQUID.0) < Self::WALL.0 - Self::FIRST_LIQUID.0
    }

    #[inline(always)]
    pub fn is_solid(self) -> bool {
        self.0 >= Self::WALL.0
    }

    /// Gas or vacuum.
    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.0 < Self::FIRST_LIQUID.0
    }
}

#[test]
fn gases_and_liquids_are_listed_by_rising_molar_mass() {
    for phase in [1..Element::FIRST_LIQUID.0, Element::FIRST_LIQUID.0..Element::CUSTOM.0] {
        assert!(phase.map(|index| Element(index).facts().fluid.molar_mass).is_sorted());
    }
}
