//! The tools that the methods share, for the page.

use crate::settings::Settings;
use crate::{Material, State};
use sloshbox_kit::{Brush, BrushRow, Choice, Controls, Field, SPLASH, Substance};

pub(crate) const LIQUIDS: &str = "Liquids";
/// The id of the table's one form.
pub(crate) const WORKING: &str = "working";

/// Who is credited with the two methods that were tried first, and with their faults.
pub const ARTICLE: &str = "the article \"Water 1\"";

#[rustfmt::skip]
const BRUSHES: [BrushRow; 17] = [
    ("splash", "Splash", Some('a'), SPLASH, "Drag through the liquid to push it; tap a tile to read about it"),
    ("paint", "Paint", Some('p'), "{liquid}", "Fill tiles with a liquid"),
    ("amount", "Paint", Some('p'), "{liquid}:{mass}", "Set a tile's mass of liquid"),
    ("erase", "Erase", Some('e'), ".", "Empty a tile"),
    ("wall", "Wall", Some('w'), "#", "A solid tile that nothing changes"),
    ("inlet", "Inlet", Some('i'), "inlet:{liquid}:{side}:{speed}", "A nozzle that pours at a set speed"),
    ("main", "Main", None, "inlet:{liquid}:{side}:{push}kPa", "An inlet from a water main: it pushes with a set pressure"),
    ("drain", "Drain", Some('d'), "drain", "Removes whatever enters"),
    ("Water", "Water", None, "Water", "A liquid. It quenches lava"),
    ("CrudeOil", "Oil", None, "CrudeOil", "A liquid that is lighter than water. It burns"),
    ("Magma", "Lava", None, "Magma", "A liquid that is denser than water"),
    ("Sand", "Sand", None, "Sand", "Falls and piles up, with no sideways step"),
    ("Steam", "Steam", None, "Steam", "Rises, and condenses in time"),
    ("Fire", "Fire", None, "Fire", "Spreads through oil and wood, and melts ice"),
    ("WoodLog", "Wood", None, "WoodLog", "A solid that burns"),
    ("Ice", "Ice", None, "Ice", "A solid that fire melts"),
    ("Stone", "Stone", None, "Stone", "A solid"),
];

/// Controls with these brushes, each of which is a tool's id or a material's.
pub fn with_brushes(ids: &[&str], settings: &Settings) -> Controls {
    let fields = [
        Field::substance("liquid", "Liquid", settings.liquid.id(), &[LIQUIDS]),
        Field::number("mass", "Mass", "1000", "kg"),
        Field::one_of(
            "side",
            "Facing",
            &[("down", "Down"), ("right", "Right"), ("left", "Left"), ("up", "Up")],
        ),
        Field::number("speed", "Speed", "5", "m/s"),
        Field::number("push", "Pressure", "50", "kPa"),
    ];
    let brush = |&row: &BrushRow| Brush {
        colour: Material::with_id(row.0).map(Material::colour),
        stirs: row.3 == SPLASH,
        builds: ["inlet", "main"].contains(&row.0),
        ..Brush::new(row, &fields)
    };
    Controls {
        brushes: BRUSHES.iter().filter(|row| ids.contains(&row.0)).map(brush).collect(),
        forms: Choice::list(&[(WORKING, "Working")]),
        credit: ARTICLE,
        ..Controls::default()
    }
}

pub fn substances() -> Vec<Substance> {
    let substance = |material: Material| {
        let group = match material.state() {
            State::Liquid => LIQUIDS,
            State::Solid => "Solids",
            _ => "Others",
        };
        let (id, name, nicknames) = (material.id(), material.name(), material.nicknames());
        let detail = if material.is_solid() {
            "A solid".into()
        } else {
            format!("{} kg a tile", material.full_kg())
        };
        Substance { id, name, group, nicknames, colour: material.colour(), detail }
    };
    let is_offered =
        |it: &Material| ![Material::EMPTY, Material::WALL].contains(it) && it.id() != "Custom";
    Material::all().filter(is_offered).map(substance).collect()
}
