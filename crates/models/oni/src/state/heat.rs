//! Whether a scene has heat, and what it then holds besides its tiles.

use super::build::Build;
use super::{IS_FLOW_ONLY, Matter, State};
use sloshbox_elements::Element;
use sloshbox_kit::temperature::Scale;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Result, names, refuse};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HeatSettings {
    /// While it is off, the start keeps its temperatures, and nothing acts on them.
    pub is_on: bool,
    pub rounding: Rounding,
    /// A liquid beside a much hotter tile boils 5 kg at a time.
    pub evaporates: bool,
    /// In which temperatures are shown.
    pub scale: Scale,
}

/// How conduction rounds a change that is too small for an `f32`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Rounding {
    /// Each tile on its own, so one may move while the other stays.
    #[default]
    Current,
    /// If one tile cannot move, neither does.
    Older,
}

impl Rounding {
    /// Of each, in the order of the variants.
    pub const NAMES: [&str; 2] = ["current", "2023"];

    pub fn named(text: &str) -> Result<Self> {
        match Self::NAMES.iter().position(|&name| name == names::fold(text)) {
            Some(place) => Ok([Self::Current, Self::Older][place]),
            None => refuse!("{} is no rounding; use \"current\" or \"2023\"", quote(text)),
        }
    }
}

/// A tempshift plate. It stands behind whatever else is in its tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plate {
    pub material: Element,
    pub kelvin: f32,
}

impl Plate {
    pub const KG: f32 = 800.0;
    /// The game's id.
    pub const ID: &str = "ThermalBlock";

    #[inline(always)]
    pub fn body(self) -> Body {
        Body(Matter::new(self.material, Self::KG).at(self.kelvin))
    }
}

/// What a building is made of, at its one temperature.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body(pub Matter);

impl Body {
    /// A building holds this share of the heat that its material would.
    const SHARE: f32 = 0.2;

    /// In kDTU/K.
    #[inline(always)]
    pub fn capacity(self) -> f32 {
        self.0.capacity() * Self::SHARE
    }

    /// In kDTU, counted from 0 K.
    #[inline(always)]
    pub fn heat(self) -> f64 {
        f64::from(self.capacity()) * f64::from(self.0.kelvin)
    }
}

impl State {
    #[inline(always)]
    pub fn has_heat(&self) -> bool {
        self.heat_settings().is_some_and(|heat| heat.is_on)
    }

    /// `None` until heat has been turned on or off.
    #[inline(always)]
    pub fn heat_settings(&self) -> Option<HeatSettings> {
        if IS_FLOW_ONLY { None } else { self.settings.heat }
    }

    #[inline(always)]
    pub fn evaporates(&self) -> bool {
        self.heat_settings().is_some_and(|heat| heat.is_on && heat.evaporates)
    }

    pub fn rounding(&self) -> Rounding {
        self.heat_settings().unwrap_or_default().rounding
    }

    pub fn scale(&self) -> Scale {
        self.heat_settings().unwrap_or_default().scale
    }

    /// For a start.
    pub fn set_heat(&mut self, is_on: bool) {
        self.set_heat_settings(HeatSettings { is_on, ..self.heat_settings().unwrap_or_default() });
    }

    /// For a start. Whatever has no temperature yet gets its element's usual one.
    pub fn set_heat_settings(&mut self, heat: HeatSettings) {
        self.settings.heat = Some(heat);
        if self.grid.live.has_kelvins() {
            return;
        }
        self.grid.live.add_usual_kelvins();
        for droplet in &mut self.droplets {
            droplet.matter.kelvin = droplet.matter.element.facts().default_kelvin;
        }
    }

    /// In K, if the scene has heat.
    pub fn kelvin(&self, tile: usize) -> Option<f32> {
        self.has_heat().then(|| self.grid.live.kelvin(tile))
    }

    /// In K, if the tile has a temperature that is not its element's usual one.
    pub fn unusual_kelvin(&self, tile: usize) -> Option<f32> {
        self.grid.matter(tile).unusual_kelvin().filter(|_| self.grid.live.has_kelvins())
    }

    /// New matter at its given or its usual temperature, if the scene has temperatures.
    pub fn with_kelvin(&self, matter: Matter, given: Option<f32>) -> Matter {
        if !self.grid.live.has_kelvins() {
            return matter;
        }
        matter.at_given_or_usual(given)
    }

    /// Where the tile's plate is in `plates`, or where it would go.
    pub fn plate_slot(&self, tile: usize) -> Result<usize, usize> {
        self.plates.binary_search_by_key(&tile, |&(tile, _)| tile)
    }

    pub fn plate(&self, tile: usize) -> Option<Plate> {
        let slot = self.plate_slot(tile).ok().filter(|_| !IS_FLOW_ONLY)?;
        Some(self.plates[slot].1)
    }

    pub fn set_plate(&mut self, tile: usize, plate: Option<Plate>) {
        match (self.plate_slot(tile), plate) {
            _ if IS_FLOW_ONLY => {}
            (Ok(slot), Some(plate)) => self.plates[slot].1 = plate,
            (Ok(slot), None) => _ = self.plates.remove(slot),
            (Err(free), Some(plate)) => self.plates.insert(free, (tile, plate)),
            (Err(_), None) => {}
        }
    }

    /// The heat of everything in the scene, in kDTU.
    pub fn all_heat(&self) -> f64 {
        let loose = self.loose().map(|it| it.matter.heat());
        let plates = self.plates.iter().map(|(_, plate)| plate.body().heat());
        let of_build = self.build().map(Build::heat);
        self.grid.heat_in(self.grid.area) + loose.chain(plates).chain(of_build).sum::<f64>()
    }

    /// Whether results and the ledger's totals count this element. The first release gave every
    /// solid 0 kg, and a scene without heat still does.
    pub fn weighs(&self, element: Element) -> bool {
        self.has_heat() || !element.is_solid()
    }

    /// A tile's mass as results give it, in kg.
    pub fn weighed_kg(&self, tile: usize) -> f32 {
        if self.weighs(self.grid.element(tile)) { self.grid.kg(tile) } else { 0.0 }
    }
}
