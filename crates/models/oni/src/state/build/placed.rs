//! One building, length of pipe or length of wire, as it stands on the map.

use super::catalogue::{Def, Layer, Line, Port};
use super::kinds::Kind;
use super::machine::{MachineSettings, MachineState};
use crate::state::{Body, Matter};
use sloshbox_elements::Element;
use sloshbox_kit::{Area, Spot};
use std::sync::Arc;

/// Left, right, up and down, which is the order in which a packet tries them. The `n`th side has
/// the bit `1 << n` in the game's files.
pub const STEPS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, 1), (0, -1)];

#[derive(Clone, Debug)]
pub struct Placed {
    pub def: &'static Def,
    /// Set if the table lacks it.
    pub unknown_id: Option<Arc<str>>,
    pub origin: Spot,
    /// As the game numbers them: 1 to 3 are quarter turns clockwise, 5 negates x, and 6 negates y.
    pub orientation: u8,
    pub material: Element,
    pub kelvin: f32,
    /// A bit for each of [`STEPS`]. Two lengths are joined if each has the bit towards the other.
    pub connections: u8,
    pub pipe: Pipe,
    pub machine: Option<Box<MachineState>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pipe {
    /// Vacuum if there is none.
    pub packet: Matter,
    /// The place in [`STEPS`] that is tried first.
    pub next_side: u8,
    /// How often it has spilled.
    pub damage: u8,
    /// For how many steps it has had something left over.
    pub wait: u32,
    /// What left it in the last step, in kg.
    pub passed_kg: f32,
}

impl Pipe {
    pub const SPILLS_TO_BREAK: u8 = 10;

    pub fn is_broken(self) -> bool {
        self.damage >= Self::SPILLS_TO_BREAK
    }
}

/// An upright building's offset, as it lies in this orientation.
pub fn turned(Spot { x, y }: Spot, orientation: u8) -> Spot {
    match orientation {
        1 => Spot::new(y, -x),
        2 => Spot::new(-x, -y),
        3 => Spot::new(-y, x),
        5 => Spot::new(-x, y),
        6 => Spot::new(x, -y),
        _ => Spot::new(x, y),
    }
}

impl Placed {
    /// 20 °C.
    pub const USUAL_KELVIN: f32 = 293.15;

    pub fn new(def: &'static Def, origin: Spot) -> Self {
        Self {
            def,
            unknown_id: None,
            origin,
            orientation: 0,
            material: def.usual_material,
            kelvin: Self::USUAL_KELVIN,
            connections: 0,
            pipe: Pipe::default(),
            machine: def.is_a_machine().then(|| Box::new(MachineState::new(def))),
        }
    }

    pub fn id(&self) -> &str {
        self.unknown_id.as_deref().unwrap_or(self.def.id)
    }

    pub fn name(&self) -> &str {
        self.unknown_id.as_deref().unwrap_or(self.def.name)
    }

    /// "Liquid Pump at 3, 1".
    pub fn name_and_origin(&self) -> String {
        format!("{} at {}, {}", self.name(), self.origin.x, self.origin.y)
    }

    /// Where an offset of the upright building lies on the map.
    pub fn spot(&self, offset: Spot) -> Spot {
        let Spot { x, y } = turned(offset, self.orientation);
        self.origin.offset(x, y)
    }

    pub fn footprint(&self) -> Area {
        let Area { x, y, width, height } = self.def.footprint;
        Area::around(
            &[Spot::new(x, y), Spot::new(x + width - 1, y + height - 1)].map(|it| self.spot(it)),
        )
    }

    pub fn ports(&self) -> impl Iterator<Item = (Port, Spot)> {
        self.def.ports.iter().map(|&port| (port, self.spot(port.offset)))
    }

    /// The tiles that it fills as it now stands.
    pub fn solid_spots(&self) -> impl Iterator<Item = Spot> {
        let is_open = self.def.kind == Kind::Airlock && !self.is_shut();
        self.def.solid.iter().filter(move |_| !is_open).map(|&offset| self.spot(offset))
    }

    pub fn is_shut(&self) -> bool {
        self.machine.as_ref().is_some_and(|machine| machine.is_shut)
    }

    /// What each of its solid cells is made of.
    pub fn solid_matter(&self) -> Matter {
        // A few have no known mass, and get a plain tile's.
        let kg = if self.def.kg > 0.0 { self.def.kg / self.def.solid.len() as f32 } else { 200.0 };
        Matter::new(self.material, kg).at(self.kelvin)
    }

    pub fn body(&self) -> Body {
        let kg = if self.def.has_body() { self.def.kg } else { 0.0 };
        Body(Matter::new(self.material, kg).at(self.kelvin))
    }

    /// Its packet, or its store.
    pub fn held(&self) -> &[Matter] {
        match &self.machine {
            Some(machine) => &machine.store,
            None if self.pipe.packet.kg > 0.0 => std::slice::from_ref(&self.pipe.packet),
            None => &[],
        }
    }

    /// What it puts out of nowhere, with its temperature and with no mass.
    pub fn supply(&self) -> Option<Matter> {
        self.supply_with(&self.machine.as_ref()?.settings)
    }

    pub fn supply_with(&self, settings: &MachineSettings) -> Option<Matter> {
        let (element, usual) = match (self.def.kind, self.def.geyser) {
            (_, Some(geyser)) => (geyser.element, geyser.kelvin),
            (Kind::Source | Kind::BottleEmptier, _) => {
                (settings.element, settings.element.facts().default_kelvin)
            }
            _ => return None,
        };
        Some(Matter::new(element, 0.0).at(settings.supply_kelvin.unwrap_or(usual)))
    }

    /// The elements that it brings into the scene.
    pub fn products(&self) -> impl Iterator<Item = Element> + use<> {
        let made = match self.def.kind {
            Kind::Electrolyzer => [Some(Element::OXYGEN), Some(Element::HYDROGEN)],
            Kind::Diffuser => [Some(Element::OXYGEN), None],
            _ => [self.supply().map(|supply| supply.element), None],
        };
        made.into_iter().flatten()
    }

    /// All of it that has a temperature to be drawn in.
    pub fn matter_in_view(&self) -> impl Iterator<Item = Matter> {
        let body = self.def.has_body().then(|| self.body().0);
        self.held().iter().copied().chain(body).chain(self.supply())
    }

    /// In K, with its material's bonus.
    pub fn overheats_at(&self) -> Option<f32> {
        let bonus = match self.material.id() {
            "Lead" => -20.0,
            "Granite" | "IgneousRock" | "Obsidian" => 15.0,
            "GoldAmalgam" | "Copper" | "Gold" | "Iron" | "Tungsten" => 50.0,
            "Steel" | "Ceramic" | "Diamond" => 200.0,
            "Niobium" => 500.0,
            "TempConductorSolid" => 900.0,
            _ => 0.0,
        };
        Some(self.def.overheats_at? + bonus)
    }

    /// Only a simulated one can be.
    pub fn is_overheated(&self) -> bool {
        self.def.kind != Kind::Idle
            && self.def.has_body()
            && self.overheats_at().is_some_and(|it| self.kelvin > it)
    }

    pub fn is_a(&self, line: Line) -> bool {
        self.def.layer == Layer::Line(line)
    }

    /// Whether it is this building with other settings, and not a second one.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let is_bridge = self.def.layer != Layer::Main && self.def.footprint.width == 3;
        self.origin == other.origin
            && self.id() == other.id()
            // Two bridges may cross at their middles.
            && (!is_bridge || self.footprint() == other.footprint())
    }

    /// The order of a build's list, so that equal builds act alike however they were drawn.
    pub fn rank(&self) -> (i32, i32, &str, u8) {
        (self.origin.y, self.origin.x, self.id(), self.orientation)
    }
}
