//! Map tokens: the one spelling of a tile that files, links and brushes share.

mod buildings;
mod matter;
mod numbers;

pub use matter::usual_solid;

use crate::state::{Building, Door, Fixture, Machine, Matter, Settings, State};
use sloshbox_elements::Element;
use sloshbox_kit::text::{is_blank, quote};
use sloshbox_kit::{Result, names, refuse, temperature};

/// What to put in a tile. A part that is `None` leaves the tile's own as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Token {
    pub matter: Option<Matter>,
    /// Of that matter, in K. Without one it has its element's usual temperature.
    pub kelvin: Option<f32>,
    /// `Some(None)` removes the building.
    pub building: Option<Option<Building>>,
    /// It is set together with `building`, so building anything else covers space up.
    pub is_space: bool,
    pub is_unseen: Option<bool>,
}

pub const NATURAL: Building = Building::Fixture(Fixture::Natural);

impl Token {
    pub const EMPTY: Self = Self {
        matter: Some(Matter::VACUUM),
        kelvin: None,
        building: Some(None),
        is_space: false,
        is_unseen: Some(false),
    };

    pub fn of_tile(state: &State, tile: usize) -> Self {
        // A closed door is written as the building, and not as the solid that stands for it.
        let matter =
            Some(state.grid.matter(tile)).filter(|matter| matter.element != Element::CLOSED_DOOR);
        let backdrop = state.grid.backdrops[tile];
        Self {
            matter: Some(matter.unwrap_or(Matter::VACUUM)),
            kelvin: state.given_kelvin(tile),
            building: Some(state.building(tile)),
            is_space: backdrop.is_space(),
            is_unseen: Some(backdrop.is_unseen()),
        }
    }

    /// The token that leaves nothing of the tile it is put in.
    pub fn whole(self) -> Self {
        Self {
            matter: self.matter.or(Some(Matter::VACUUM)),
            building: self.building.or(Some(None)),
            is_unseen: self.is_unseen.or(Some(false)),
            ..self
        }
    }

    /// Reads matter, a building, `space` and `unseen`, joined by `+`. Any may be left out.
    pub fn read(text: &str, settings: &Settings) -> Result<Self> {
        let text = text.trim_matches(is_blank);
        if text == "." {
            return Ok(Self::EMPTY);
        }
        let mut token = Self::default();
        let mut rest = text;
        // A plus before a digit belongs to a number, as in 1e+3.
        let is_join = |&[plus, next]: &[u8; 2]| plus == b'+' && next.is_ascii_alphabetic();
        while let Some(at) = rest.as_bytes().array_windows().rposition(is_join) {
            if !token.add_part(&rest[at + 1..], settings)? {
                refuse!("{} is not a building", quote(&rest[at + 1..]));
            }
            rest = rest[..at].trim_matches(is_blank);
        }
        if !token.add_part(rest, settings)? {
            token.add_matter(rest, settings)?;
        }
        if let (Some(matter), Some(Some(building))) = (token.matter, token.building)
            && !is_buried(matter.element, building)
            && let Some(conflict) = conflict(matter.element, building)
        {
            refuse!("{}: {conflict}", quote(text));
        }
        Ok(token)
    }

    /// Says whether the text is a part that is no matter.
    fn add_part(&mut self, text: &str, settings: &Settings) -> Result<bool> {
        if !text.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return Ok(false);
        }
        let (word, _) = text.split_once(':').unwrap_or((text, ""));
        match names::fold(word).as_str() {
            "space" => {
                self.is_space = true;
                self.building.get_or_insert(None);
            }
            word @ ("unseen" | "seen") => self.is_unseen = Some(word == "unseen"),
            _ => {
                let Some(building) = buildings::read(text, settings)? else { return Ok(false) };
                if self.building.replace(Some(building)).flatten().is_some() {
                    refuse!("{} is a second building; a tile holds one", quote(text));
                }
            }
        }
        Ok(true)
    }

    fn add_matter(&mut self, text: &str, settings: &Settings) -> Result<()> {
        let (amount, kelvin) = match text.split_once('@') {
            Some((amount, degrees)) => (amount, Some(temperature::read(degrees)?)),
            None => (text, None),
        };
        let building = self.building.flatten();
        let is_of_a_solid = matches!(building, Some(Building::Fixture(it)) if it.is_of_a_solid());
        let prefers_solids = is_of_a_solid || kelvin.is_some();
        let mut matter = matter::read(amount.trim_matches(is_blank), prefers_solids, settings)?;
        if matter.element.is_solid() {
            // What no tile is built of is natural.
            let is_rock =
                matter.element.is_material() && !matter.element.facts().solid.is_built_with;
            let building = building.or(is_rock.then_some(NATURAL));
            self.building = Some(building);
            if matter.kg == 0.0 {
                matter = usual_solid(matter.element, building);
            }
        }
        self.matter = Some(matter);
        self.kelvin = kelvin.filter(|_| matter.element != Element::VACUUM);
        Ok(())
    }

    /// The liquid `unnamed` is written as a bare mass.
    pub fn write(&self, unnamed: Option<Element>) -> String {
        self.spell(unnamed, false)
    }

    /// A map writes an empty tile with a building as the building alone. Painted, that would keep
    /// what the tile holds, so for a brush the 0 is spelled out.
    pub fn write_for_brush(&self, unnamed: Option<Element>) -> String {
        self.spell(unnamed, true)
    }

    fn spell(&self, unnamed: Option<Element>, is_for_brush: bool) -> String {
        if *self == Self::EMPTY {
            return ".".to_owned();
        }
        let amount = |element: Element, kg: f32| {
            if Some(element) == unnamed { kg.to_string() } else { format!("{}:{kg}", element.id()) }
        };
        let building = self.building.flatten();
        let mut parts = Vec::new();
        parts.extend(building.map(|building| buildings::write(building, &amount)));
        parts.extend(self.is_space.then(|| "space".to_owned()));
        match self.is_unseen {
            Some(true) => parts.push("unseen".to_owned()),
            Some(false) if is_for_brush && self.matter.is_none() => parts.push("seen".to_owned()),
            _ => {}
        }
        let matter = self.matter.and_then(|matter| match matter {
            Matter::VACUUM => (is_for_brush || parts.is_empty()).then(|| "0".to_owned()),
            Matter::WALL => Some("#".to_owned()),
            Matter { element, kg } if element.is_solid() => {
                // The id alone may be a liquid's name, so on a machine the solid goes by its own.
                let is_on_a_machine = matches!(building, Some(Building::Machine(_)));
                let name = match element.name().strip_prefix("Solid ") {
                    Some(id) if is_on_a_machine && id == element.id() => format!("Solid{id}"),
                    _ => element.id().to_owned(),
                };
                Some(if matter == usual_solid(element, building) {
                    name
                } else {
                    format!("{name}:{kg}")
                })
            }
            Matter { element, kg } => Some(amount(element, kg)),
        });
        if let Some(matter) = matter {
            let degrees = self.kelvin.map_or(String::new(), |kelvin| format!("@{kelvin}K"));
            parts.insert(0, matter + &degrees);
        }
        if parts.is_empty() { ".".to_owned() } else { parts.join("+") }
    }
}

/// Whether the solid is a closed door's own material, or has fallen on a machine. A token may say
/// so, but a brush never makes that of a wall and a machine.
fn is_buried(element: Element, building: Building) -> bool {
    match building {
        Building::Machine(_) if element.falls() => true,
        Building::Machine(Machine::Door(Door::Closed)) => {
            element == Element::WALL || element.facts().solid.is_built_with
        }
        _ => false,
    }
}

/// Why a tile cannot hold this element beside this building.
pub fn conflict(element: Element, building: Building) -> Option<&'static str> {
    match building {
        NATURAL => (!element.is_material()).then_some("only a material can be natural"),
        Building::Fixture(fixture) if fixture.is_of_a_solid() => {
            (!element.is_material()).then_some("such a tile needs a material")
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
