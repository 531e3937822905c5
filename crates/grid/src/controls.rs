//! The tools that the methods share, for the page.

use crate::settings::Settings;
use crate::{Drive, Fixture, Material, State, Token};
use sloshbox_kit::tiles::Picked;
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
    ("Water", "Water", None, "Water", "A liquid. Where things react, it quenches lava"),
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
    let brush = |&row: &BrushRow| {
        let brush = Brush::new(row, &fields);
        Brush {
            colour: Material::with_id(brush.id).map(Material::colour),
            stirs: brush.token == SPLASH,
            builds: ["inlet", "main"].contains(&brush.id),
            ..brush
        }
    };
    Controls {
        brushes: BRUSHES.iter().filter(|(id, ..)| ids.contains(id)).map(brush).collect(),
        forms: Choice::list(&[(WORKING, "Working")]),
        credit: ARTICLE,
        ..Controls::default()
    }
}

/// The one of `brushes` that paints this token or, of a mixture, its main part.
pub fn pick(token: &Token, brushes: &[Brush]) -> Option<Picked> {
    let tile = &token.tile;
    // No brush paints a building or a gas of ONI's, but one may paint the liquid beside it.
    if token.foreign.is_some() && tile.kg() == 0.0 {
        return None;
    }
    let main = tile.main();
    let liquid = |it: Material| is_offered(it).then(|| ("liquid", it.id().to_owned()));
    let (ids, mut fields): (&[&str], _) = match tile.fixture {
        Some(Fixture::Drain) => (&["drain"], Vec::new()),
        Some(Fixture::Inlet(inlet)) => {
            let (ids, drive): (&[&str], _) = match inlet.drive {
                Drive::MetresASecond(speed) => (&["inlet"], ("speed", speed.to_string())),
                Drive::Kilopascals(pressure) => (&["main"], ("push", pressure.to_string())),
                Drive::KgASecond(_) => return None,
            };
            (ids, vec![liquid(inlet.liquid)?, ("side", inlet.side?.name().to_owned()), drive])
        }
        None if main == Material::EMPTY => (&["erase"], Vec::new()),
        None if main == Material::WALL => (&["wall"], Vec::new()),
        None if main.is_liquid() => {
            let (_, kg) = tile.contents.iter().find(|&&(material, _)| material == main)?;
            (&["amount", "paint"], vec![liquid(main)?, ("mass", kg.to_string())])
        }
        None => (&[main.id()], Vec::new()),
    };
    let brush = brushes.iter().find(|brush| ids.contains(&brush.id))?;
    fields.retain(|&(key, _)| brush.fields.iter().any(|field| field.key == key));
    Some(Picked { brush: brush.id, fields, is_building: tile.fixture.is_some() })
}

/// Whether the page lists it among the substances.
fn is_offered(material: Material) -> bool {
    ![Material::EMPTY, Material::WALL].contains(&material) && material.id() != "Custom"
}

pub fn substances() -> Vec<Substance> {
    let substance = |material: Material| {
        let group = match material.state() {
            State::Liquid => LIQUIDS,
            State::Solid => "Solids",
            _ => "Others",
        };

        let detail = if material.is_solid() {
            "A solid".into()
        } else {
            format!("{} kg a tile", material.full_kg())
        };
        Substance {
            id: material.id(),
            name: material.name(),
            group,
            nicknames: material.nicknames(),
            colour: material.colour(),
            detail,
        }
    };
    Material::all().filter(|&it| is_offered(it)).map(substance).collect()
}
