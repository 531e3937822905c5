//! A scene names its own fluids. A few common names come with their properties.

use sloshbox_kit::names;

pub const MOST_FLUIDS: usize = 16;
/// In g/mol. With the density repair, a gas this heavy leaks as the article's do.
pub const AIR: f64 = 28.97;

#[derive(Clone, Debug, PartialEq)]
pub struct Fluid {
    pub name: String,
    /// In g/mol.
    pub molar_mass: f64,
    /// Of one unit of the fluid, at constant volume. For a gas it is a multiple of the gas constant.
    pub heat_capacity: f64,
    /// As a multiple of water's. It is `None` for a gas.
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

/// A name's [`identity`] without its signs. By this a fluid gets the properties of a known one.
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
    /// An unknown name is a gas like air, with a colour that goes by its `index` in the scene.
    pub fn usual(name: String, index: usize) -> Self {
        let family = family(&name);
        let unknown = ("", AIR, 2.5, 0.0, SPARE_COLOURS[index % SPARE_COLOURS.len()]);
        let (_, molar_mass, heat_capacity, density, colour) =
            KNOWN.into_iter().find(|&(known, ..)| known == family).unwrap_or(unknown);
        let density = (density > 0.0).then_some(density);
        Self { name, molar_mass, heat_capacity, density, colour }
    }
}
