//! What a tile can hold: ONI's liquids and building materials, so that its maps read the same, and the few
//! things that falling sand adds.

use sloshbox_elements::Element;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Result, names, refuse};
use std::sync::LazyLock;

/// An index into the table of materials: nothing, then all that moves by rising density, then
/// the solids. Files and links name materials by id, never by index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Empty,
    Gas,
    Liquid,
    Powder,
    Solid,
}

struct Facts {
    id: &'static str,
    name: &'static str,
    nicknames: &'static str,
    colour: u32,
    state: State,
    /// A full tile, in kg. Solids are not weighed.
    full_kg: f32,
}

const fn own(id: &'static str, colour: u32, state: State, full_kg: f32) -> Facts {
    Facts { id, name: id, nicknames: "", colour, state, full_kg }
}

/// Those that are not ONI's. Their masses are assumed.
const OWN: [Facts; 5] = [
    own("Fire", 0xff8c1a, State::Gas, 0.5),
    own("Steam", 0x9db8cc, State::Gas, 1.0),
    own("Sand", 0xd9b968, State::Powder, 1600.0),
    own("Stone", 0x85858f, State::Solid, 0.0),
    own("Ice", 0xa9dff2, State::Solid, 0.0),
];

static FACTS: LazyLock<Vec<Facts>> = LazyLock::new(|| {
    let of_oni = |element: Element| {
        let facts = element.facts();
        let (state, full_kg) = match element {
            Element::VACUUM => (State::Empty, 0.0),
            Element::CUSTOM => (State::Liquid, 1000.0),
            liquid if liquid.is_liquid() => (State::Liquid, facts.fluid.max_mass),
            _ => (State::Solid, 0.0),
        };
        let id = facts.id;
        let name = facts.name;
        let nicknames = facts.nicknames;
        Facts { id, name, nicknames, colour: facts.colour, state, full_kg }
    };
    let is_kept = |&element: &Element| match element {
        Element::CLOSED_DOOR => false,
        solid if solid.is_material() => solid.facts().solid.is_built_with,
        _ => !element.is_gas(),
    };
    let mut all: Vec<_> = Element::all().filter(is_kept).map(of_oni).chain(OWN).collect();
    all.sort_by_key(|facts| (facts.state == State::Solid, facts.full_kg.to_bits()));
    all
});

impl Material {
    pub const EMPTY: Self = Self(0);
    pub const FIRE: Self = Self(1);
    pub const STEAM: Self = Self(2);
    /// The first solid. Before it come nothing, two gases, sand and ONI's liquids.
    pub const WALL: Self = Self(4 + Element::WALL.0 - Element::FIRST_LIQUID.0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..FACTS.len() as u8).map(Self)
    }

    pub(crate) fn with_id(id: &str) -> Option<Self> {
        Self::all().find(|material| material.id() == id)
    }

    /// Finds one by id, display name or nickname. `None` is a gas or a rock of ONI's that has no place here.
    pub(crate) fn find(typed: &str) -> Result<Option<Self>> {
        let own = || OWN.iter().map(|facts| facts.id);
        if let Some(id) = own().find(|id| id.eq_ignore_ascii_case(typed.trim())) {
            return Ok(Self::with_id(id));
        }
        match Element::named_among(typed, "material", |_| true) {
            Ok(element) => Ok(Self::with_id(element.id())),
            Err(unknown) => match names::nearest(typed, &mut own()) {
                Some((id, ..=1)) => {
                    refuse!("unknown material {}; the nearest is {id}", quote(typed.trim()))
                }
                _ => Err(unknown),
            },
        }
    }

    pub fn named(typed: &str) -> Result<Self> {
        match Self::find(typed)? {
            Some(material) => Ok(material),
            None => refuse!(
                "{} is not a material here; the only gases are Steam and Fire, and rock is Stone",
                quote(typed.trim())
            ),
        }
    }

    pub fn liquid_named(typed: &str) -> Result<Self> {
        Ok(Self::with_id(Element::liquid_named(typed)?.id()).unwrap_or_default())
    }

    pub fn water() -> Self {
        Self::with_id("Water").unwrap_or_default()
    }

    pub fn stone() -> Self {
        Self::with_id("Stone").unwrap_or_default()
    }

    /// Its place in a table by material, such as [`crate::Totals`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The same, as it is stored in a plane of tiles.
    #[inline(always)]
    pub const fn byte(self) -> u8 {
        self.0
    }

    fn facts(self) -> &'static Facts {
        &FACTS[self.index()]
    }

    pub fn id(self) -> &'static str {
        self.facts().id
    }

    pub fn name(self) -> &'static str {
        self.facts().name
    }

    pub(crate) fn nicknames(self) -> &'static str {
        self.facts().nicknames
    }

    /// 0xRRGGBB.
    pub fn colour(self) -> u32 {
        self.facts().colour
    }

    pub fn state(self) -> State {
        self.facts().state
    }

    /// The mass of a full tile in kg, which is also the density in kg/m³. It is 0 for a solid.
    pub fn full_kg(self) -> f32 {
        self.facts().full_kg
    }

    #[inline(always)]
    pub fn is_solid(self) -> bool {
        self.byte() >= Self::WALL.byte()
    }

    pub fn is_liquid(self) -> bool {
        self.state() == State::Liquid
    }
}

#[test]
fn the_constants_name_what_they_say() {
    let ids = [Material::EMPTY, Material::FIRE, Material::STEAM, Material::WALL].map(Material::id);
    assert_eq!(ids, ["Vacuum", "Fire", "Steam", "Unobtanium"]);
    assert!(Material::all().all(|it| it.is_solid() == (it.state() == State::Solid)));
}
