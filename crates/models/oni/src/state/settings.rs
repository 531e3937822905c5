use super::HeatSettings;
use sloshbox_elements::{Element, Fluid};
use sloshbox_kit::number::Typed;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Place, Result, mass, names, refuse};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// What holds for the whole scene.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The liquid that a bare mass stands for.
    pub liquid: Element,
    pub seed: u32,
    /// Liquid under 10 g vanishes.
    pub vanish: bool,
    /// Overpressure damages walls, and does not only strain them.
    pub damage: bool,
    /// `None` until heat is first turned on or off. The first temperature that is given turns it on.
    pub heat: Option<HeatSettings>,
    /// A recorded edit places buildings, so the start offers their overlays and quantities.
    pub expects_buildings: bool,
    /// Every fluid's properties by element index, the custom one's included.
    fluids: Arc<Vec<Fluid>>,
}

/// A property of the custom liquid that can be typed in.
pub struct Property {
    pub key: &'static str,
    pub label: &'static str,
    pub about: &'static str,
    /// "kg" for a mass, which may then be typed in any unit.
    pub unit: &'static str,
    pub range: RangeInclusive<f32>,
    field: fn(&mut Fluid) -> &mut f32,
}

/// In the order in which links store them: add to the end only.
pub const PROPERTIES: [Property; 6] = [
    Property {
        key: "MaxMass",
        label: "MaxMass",
        about: "What a tile holds before it pushes upward",
        unit: "kg",
        range: MASSES,
        field: |liquid| &mut liquid.max_mass,
    },
    Property {
        key: "Viscosity",
        label: "Viscosity",
        about: "The most that crosses a tile's side in a tick",
        unit: "kg",
        range: MASSES,
        field: |liquid| &mut liquid.viscosity,
    },
    Property {
        key: "MinHorizontalFlow",
        label: "Minimum flow",
        about: "MinHorizontalFlow: a smaller sideways flow does not happen",
        unit: "kg",
        range: MASSES,
        field: |liquid| &mut liquid.min_horizontal_flow,
    },
    Property {
        key: "MinVerticalFlow",
        label: "Minimum fall",
        about: "MinVerticalFlow: a smaller downward flow does not happen",
        unit: "kg",
        range: MASSES,
        field: |liquid| &mut liquid.min_vertical_flow,
    },
    Property {
        key: "MolarMass",
        label: "Molar mass",
        about: "A liquid sinks through one with less",
        unit: "g/mol",
        range: 0.1..=1000.0,
        field: |liquid| &mut liquid.molar_mass,
    },
    Property {
        key: "Compression",
        label: "Compression",
        about: "How many times as much a full tile holds as the one above it",
        unit: "×",
        range: 1.0..=1.1,
        field: |liquid| &mut liquid.compression,
    },
];

/// In kg. It leaves out 0, since with no minimum flow a liquid would never come to rest.
const MASSES: RangeInclusive<f32> = 1e-6..=1e6;

impl Property {
    pub fn named(key: &str) -> Option<&'static Self> {
        let key = names::fold(key);
        PROPERTIES.iter().find(|property| {
            [property.key, property.label].iter().any(|name| names::fold(name) == key)
        })
    }

    pub fn of(&self, mut liquid: Fluid) -> f32 {
        *(self.field)(&mut liquid)
    }

    pub fn set(&self, liquid: &mut Fluid, typed: &str) -> Result<()> {
        let value = match self.unit {
            "kg" => mass::read(typed),
            _ => Typed::read(typed, "number").map(|number| number.times_ten_to(0)),
        };
        let value = value.at(self.label)?;
        if !self.range.contains(&value) {
            let least = self.range.start();
            let most = self.range.end();
            refuse!("{}: {} is outside {least} to {most} {}", self.label, quote(typed), self.unit);
        }
        *(self.field)(liquid) = value;
        Ok(())
    }
}

impl Default for Settings {
    fn default() -> Self {
        let water = Element::WATER;
        let fluids = Element::all().map(|element| element.facts().fluid).collect();
        let mut settings = Self {
            liquid: water,
            seed: 0,
            vanish: false,
            damage: false,
            heat: None,
            expects_buildings: false,
            fluids: Arc::new(fluids),
        };
        settings.set_custom(water.facts().fluid);
        settings
    }
}

impl Settings {
    #[inline(always)]
    pub fn of(&self, element: Element) -> Fluid {
        self.fluids[element.index()]
    }

    pub fn set_custom(&mut self, liquid: Fluid) {
        Arc::make_mut(&mut self.fluids)[Element::CUSTOM.index()] = liquid;
    }

    /// The custom liquid, unless it is still the plain copy of water that it starts as.
    pub fn changed_custom(&self) -> Option<Fluid> {
        Some(self.of(Element::CUSTOM))
            .filter(|custom| *custom != Self::default().of(Element::CUSTOM))
    }
}
