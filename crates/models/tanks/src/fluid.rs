//! A scene names its own fluids. A few common names come with their properties.

use crate::typed;
use serde_json::{Value, json};
use sloshbox_kit::{Fields, Place, Result, names, refuse};

pub const MOST_FLUIDS: usize = 16;
/// In g/mol. With the density repair, a gas this heavy leaks as the article's do.
pub const AIR: f64 = 28.97;
pub const EARTH: [(&str, f64); 4] =
    [("nitrogen", 0.775), ("oxygen", 0.21), ("argon", 0.01), ("co2", 0.005)];

#[derive(Clone, Debug, PartialEq)]
pub struct Fluid {
    pub name: String,
    /// In g/mol.
    pub molar_mass: f64,
    /// Of a unit, at constant volume. A gas's is in units of the gas constant.
    pub heat_capacity: f64,
    /// Against water's, if it is a liquid.
    pub density: Option<f64>,
    pub colour: u32,
}

/// Name, molar mass, heat capacity, a liquid's density (or 0), and colour.
const KNOWN: [(&str, f64, f64, f64, u32); 11] = [
    ("hydrogen", 2.016, 2.5, 0.0, 0xe5679f),
    ("helium", 4.003, 1.5, 0.0, 0xd95050),
    ("methane", 16.04, 3.3, 0.0, 0xe8843a),
    ("steam", 18.02, 3.0, 0.0, 0x9db8cc),
    ("nitrogen", 28.01, 2.5, 0.0, 0x8a7fd6),
    ("air", AIR, 2.5, 0.0, 0x6fb7d8),
    ("oxygen", 32.0, 2.5, 0.0, 0x1fb5a8),
    ("argon", 39.95, 1.5, 0.0, 0xd9b23a),
    ("co2", 44.01, 3.5, 0.0, 0x7d858f),
    ("water", 18.02, 12_000.0, 1.0, 0x3d9be9),
    ("oil", 200.0, 5_000.0, 0.85, 0xb0812f),
];
const SPARE_COLOURS: [u32; 5] = [0x62b34a, 0xd55e00, 0xa24de0, 0x4f77d9, 0xc03a68];

/// The name by which two spellings are known to be one fluid. "H+" and "H-" are two.
pub fn identity(name: &str) -> String {
    without_formula(names::fold_keeping_signs(name))
}

/// The same without its signs, by which a fluid gets the properties of a known one.
pub fn family(name: &str) -> String {
    without_formula(names::fold(name))
}

fn without_formula(folded: String) -> String {
    match folded.as_str() {
        "h2" => "hydrogen".into(),
        "o2" => "oxygen".into(),
        "n2" => "nitrogen".into(),
        "carbondioxide" | "co₂" => "co2".into(),
        _ => folded,
    }
}

impl Fluid {
    /// An unknown name is a gas like air. `place` picks its colour.
    pub fn usual(name: String, place: usize) -> Self {
        let spare = ("", AIR, 2.5, 0.0, SPARE_COLOURS[place % SPARE_COLOURS.len()]);
        let (_, molar_mass, heat_capacity, density, colour) =
            KNOWN.into_iter().find(|it| it.0 == family(&name)).unwrap_or(spare);
        Self {
            name,
            molar_mass,
            heat_capacity,
            density: (density > 0.0).then_some(density),
            colour,
        }
    }

    pub fn read_properties(&mut self, fields: &mut Fields) -> Result<()> {
        let mut within = |key, noun, range: [f64; 2]| {
            let read = |text: String| match typed::up_to(&text, noun, range[1])? {
                number if number < range[0] => {
                    refuse!("the {noun} is {} to {}, not {number}", range[0], range[1])
                }
                number => Ok(number),
            };
            fields.text(key)?.map(read).transpose()
        };
        self.molar_mass =
            within("molar_mass", "molar mass", [1.0, 1000.0])?.unwrap_or(self.molar_mass);
        self.heat_capacity =
            within("heat_capacity", "heat capacity", [0.1, 1e6])?.unwrap_or(self.heat_capacity);
        let density = within("density", "density", [0.01, 100.0])?;
        self.density = density.or(self.density);
        if let Some(text) = fields.text("liquid")? {
            self.density =
                names::switch(&text).at("\"liquid\"")?.then(|| self.density.unwrap_or(1.0));
        }
        if density.is_some() && self.density.is_none() {
            refuse!("only a liquid has a \"density\"; a gas has a \"molar_mass\"");
        }
        Ok(())
    }

    pub fn write(&self) -> Value {
        let mut value = json!({"name": self.name, "molar_mass": self.molar_mass, "heat_capacity": self.heat_capacity, "liquid": self.density.is_some()});
        self.density.into_iter().for_each(|density| value["density"] = density.into());
        value
    }
}
