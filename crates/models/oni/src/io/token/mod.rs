//! Map tokens: the one spelling of a tile that files, links and brushes share.

mod buildings;
pub mod heat;
mod matter;
pub mod numbers;

pub use matter::usual_solid;

use crate::state::{
    Building, Door, Fixture, IS_FLOW_ONLY, Machine, Matter, Plate, Settings, State, needs_all_rules,
};
use sloshbox_elements::Element;
use sloshbox_kit::text::{is_blank, quote};
use sloshbox_kit::{Place, Result, names, refuse};

/// What to put in a tile. A part that is `None` leaves the tile's own as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Token {
    /// Without its temperature.
    pub matter: Option<Matter>,
    /// In K. Without one, that matter has its element's usual temperature. Without matter, it is
    /// for what the tile holds.
    pub kelvin: Option<f32>,
    /// `Some(None)` removes the building.
    pub building: Option<Option<Building>>,
    /// It is set together with `building`, so building anything else covers space up.
    pub is_space: bool,
    pub is_unseen: Option<bool>,
    /// `Some(None)` removes the plate.
    pub plate: Option<Option<Plate>>,
    /// It takes the place of any lump of its element in the tile.
    pub debris: Option<Matter>,
}

pub const NATURAL: Building = Building::Fixture(Fixture::Natural);

impl Token {
    pub const EMPTY: Self = Self {
        matter: Some(Matter::VACUUM),
        kelvin: None,
        building: Some(None),
        is_space: false,
        is_unseen: Some(false),
        plate: Some(None),
        debris: None,
    };

    pub fn of_tile(state: &State, tile: usize) -> Self {
        // A closed door is written as the building, and not as the solid that stands for it.
        let matter =
            Some(state.grid.matter(tile)).filter(|matter| matter.element != Element::CLOSED_DOOR);
        let backdrop = state.grid.backdrops[tile];
        let is_round_a_machine =
            state.grid.element(tile).is_material() && state.machine_slot(tile).is_ok();
        Self {
            matter: Some(matter.unwrap_or(Matter::VACUUM).without_heat()),
            // A solid that has frozen round a machine is read only with its temperature.
            kelvin: state
                .unusual_kelvin(tile)
                .or(state.kelvin(tile).filter(|_| is_round_a_machine)),
            building: Some(state.building(tile)),
            is_space: backdrop.is_space(),
            is_unseen: Some(backdrop.is_unseen()),
            plate: Some(state.plate(tile)),
            debris: None,
        }
    }

    pub fn machine(&self) -> Option<Machine> {
        if let Some(Some(Building::Machine(machine))) = self.building {
            Some(machine)
        } else {
            None
        }
    }

    pub fn matter_at_its_temperature(&self) -> Option<Matter> {
        Some(self.matter?.at_given_or_usual(self.kelvin))
    }

    /// Whether it has a part that only a scene with temperatures can hold.
    pub fn needs_heat(&self) -> bool {
        let has_temperature =
            self.kelvin.or(self.machine().and_then(Machine::given_kelvin)).is_some();
        !IS_FLOW_ONLY
            && (has_temperature || self.plate.flatten().is_some() || self.debris.is_some())
    }

    /// The token that leaves nothing of the tile it is put in.
    pub fn whole(self) -> Self {
        Self {
            matter: self.matter.or(Some(Matter::VACUUM)),
            building: self.building.or(Some(None)),
            is_unseen: self.is_unseen.or(Some(false)),
            plate: self.plate.or(Some(None)),
            ..self
        }
    }

    /// Reads matter, a building, a plate, debris, `space` and `unseen`, joined by `+`. Any may be left out.
    pub fn read(text: &str, settings: &Settings) -> Result<Self> {
        let text = text.trim_matches(is_blank);
        if text == "." {
            return Ok(Self::EMPTY);
        }
        if text.contains('(') {
            // The game's buildings are split off before this.
            needs_all_rules()?;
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
        if token.matter == Some(Matter::VACUUM) && token.needs_heat() && token.kelvin.is_some() {
            refuse_without_heat(Element::VACUUM).at(&quote(text))?;
        }
        if let (Some(matter), Some(Some(building))) = (token.matter, token.building)
            && !is_buried(matter.element, building, token.kelvin.is_some())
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
        let (text, mut kelvin) = heat::split_temperature(text)?;
        let (word, detail) = text.split_once(':').unwrap_or((text, ""));
        match names::fold(word).as_str() {
            "space" => {
                self.is_space = true;
                self.building.get_or_insert(None);
            }
            word @ ("unseen" | "seen") => self.is_unseen = Some(word == "unseen"),
            "plate" | "tempshift" | "tempshiftplate" => {
                if self.plate.replace(Some(heat::read_plate(detail, kelvin.take())?)).is_some() {
                    refuse!("{} is a second plate; a tile holds one", quote(text));
                }
            }
            "debris" => {
                if self.debris.replace(heat::read_debris(detail, kelvin.take())?).is_some() {
                    refuse!("{} is a second lump of debris; a token holds one", quote(text));
                }
            }
            _ => {
                let Some(mut building) = buildings::read(text, settings)? else { return Ok(false) };
                if let Building::Machine(machine) = &mut building
                    && let Some(own) = machine.kelvin_mut()
                {
                    *own = kelvin.take();
                }
                if self.building.replace(Some(building)).flatten().is_some() {
                    refuse!("{} is a second building; a tile holds one", quote(text));
                }
            }
        }
        // After a part that has no temperature of its own, as in Granite+insulated@20, it is the tile's.
        self.add_temperature(kelvin)?;
        Ok(true)
    }

    fn add_temperature(&mut self, kelvin: Option<f32>) -> Result<()> {
        if self.kelvin.is_some() && kelvin.is_some() {
            refuse!("the tile has two temperatures; give it one");
        }
        self.kelvin = self.kelvin.or(kelvin);
        Ok(())
    }

    fn add_matter(&mut self, text: &str, settings: &Settings) -> Result<()> {
        let (amount, kelvin) = heat::split_temperature(text)?;
        self.add_temperature(kelvin)?;
        if amount.is_empty() && text.starts_with('@') {
            if kelvin.is_none() {
                refuse!("give the temperature to paint, such as 20 °C");
            }
            return Ok(());
        }
        let building = self.building.flatten();
        let is_of_a_solid = matches!(building, Some(Building::Fixture(it)) if it.is_of_a_solid());
        let prefers_solids = is_of_a_solid || self.kelvin.is_some();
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
        if !IS_FLOW_ONLY {
            parts.extend(self.plate.flatten().map(heat::write_plate));
            parts.extend(self.debris.map(heat::write_debris));
        }
        parts.extend(self.is_space.then(|| "space".to_owned()));
        match self.is_unseen {
            Some(true) => parts.push("unseen".to_owned()),
            Some(false) if is_for_brush && self.matter.is_none() => parts.push("seen".to_owned()),
            _ => {}
        }
        let matter = self.matter.and_then(|matter| match matter {
            Matter::VACUUM => (is_for_brush || parts.is_empty()).then(|| "0".to_owned()),
            Matter::WALL => Some("#".to_owned()),
            Matter { element, kg, .. } if element.is_solid() => {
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
            Matter { element, kg, .. } => Some(amount(element, kg)),
        });
        let degrees =
            if IS_FLOW_ONLY { String::new() } else { heat::write_temperature(self.kelvin) };
        if matter.is_some() || !degrees.is_empty() {
            parts.insert(0, matter.unwrap_or_default() + &degrees);
        }
        if parts.is_empty() { ".".to_owned() } else { parts.join("+") }
    }
}

/// Refuses a temperature for an element that can have none.
pub fn refuse_without_heat(element: Element) -> Result<()> {
    match element {
        Element::VACUUM => refuse!("vacuum has no temperature; give the tile some matter first"),
        _ if element.holds_heat() => Ok(()),
        _ => refuse!("the plain wall and a door hold no heat; use a tile of a material"),
    }
}

/// Whether the solid is a closed door's own material, or has fallen on a machine or frozen round
/// it. A token may say so, but a brush never makes that of a wall and a machine.
fn is_buried(element: Element, building: Building, has_temperature: bool) -> bool {
    match building {
        Building::Machine(_) if element.falls() => true,
        Building::Machine(Machine::Door(Door::Closed)) => {
            element == Element::WALL || element.facts().solid.is_built_with
        }
        Building::Machine(Machine::Door(_)) => false,
        Building::Machine(_) => has_temperature && element.is_material(),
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
            Some("a hole has no floor, so it cannot hold liquid")
        }
        Building::Fixture(Fixture::Airflow) if element.is_liquid() => {
            Some("an airflow tile cannot hold liquid")
        }
        _ => None,
    }
}
