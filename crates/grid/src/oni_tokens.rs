//! ONI's buildings in these models, and these models' tiles in ONI. Each change has a phrase
//! that follows a count of tiles.

use crate::settings::Settings;
use crate::token::read_matter;
use crate::{Drive, Fixture, Inlet, Material, State, TICKS_PER_SECOND, Tile, Token};
use sloshbox_kit::text::quote;
use sloshbox_kit::{Result, mass, names, refuse};

pub(crate) const GAS_LEFT_OUT: &str = "of gas left out";
/// The most that an ONI vent passes, in kg/s.
const VENT_RATE: f32 = 10.0;

/// `None` if `head` names no building.
pub(crate) fn building(
    head: &str,
    rest: &str,
    liquid: Material,
) -> Result<Option<(Tile, &'static str)>> {
    let (wall, drain) = (Tile::solid(Material::WALL), Tile::with_fixture(Fixture::Drain));
    // ELEMENT:AMOUNT, either of which may be left out.
    let load = |usual: &'static str| match rest.split_once(':') {
        Some(both) => both,
        None if rest.starts_with(|c: char| c.is_ascii_alphabetic()) => (rest, usual),
        None => (liquid.id(), if rest.is_empty() { usual } else { rest }),
    };
    let plain = match head {
        "vent" | "drip" => {
            let (name, rate) = load(if head == "vent" { "1" } else { "10" });
            let drive = Drive::KgASecond(mass::read_rate(rate)?);
            return Ok(Some(match Material::find(name)?.filter(|found| found.is_liquid()) {
                Some(liquid) => {
                    let inlet = Fixture::Inlet(Inlet { liquid, side: None, drive });
                    (Tile::with_fixture(inlet), "with a vent made a solid inlet")
                }
                None => (Tile::default(), "with a gas vent left out"),
            }));
        }
        "bottle" => {
            let (name, kg) = load("200");
            let poured = read_matter(&format!("{name}:{kg}"), liquid)?;
            return Ok(Some((poured.unwrap_or_default(), "with a bottle already poured")));
        }
        "door" if matches!(names::fold(rest).as_str(), "open" | "opennow") => {
            (Tile::default(), "with an open door left out")
        }
        "door" | "airflow" => (wall, "with a door or airflow tile made a wall"),
        "space" | "drop" | "pump" | "minipump" => (drain, "of space, drop or pump made a drain"),
        "mesh" | "outlet" | "gaspump" => {
            (Tile::default(), "with a mesh, outlet or gas pump left out")
        }
        "natural" => (Tile::default(), "of natural rock made a plain solid"),
        _ => return Ok(None),
    };
    if rest.len() > 16 || !rest.chars().all(|c| c.is_ascii_alphanumeric() || " /-".contains(c)) {
        refuse!("{} is not a setting of a {head}", quote(rest));
    }
    Ok(Some(plain))
}

/// The nearest token that ONI has, and what was changed to get there.
pub fn nearest(token: &Token, settings: &Settings) -> (String, Option<&'static str>) {
    let (tile, main) = (&token.tile, token.tile.main());
    if let Some((text, _)) = &token.foreign {
        return (text.clone(), None);
    }
    match tile.fixture {
        Some(Fixture::Drain) => ("space".into(), None),
        Some(Fixture::Inlet(inlet)) => {
            let a_tick = inlet.tiles_a_tick(settings).unwrap_or(1.0);
            let rate = (a_tick * TICKS_PER_SECOND as f32 * inlet.liquid.full_kg()).min(VENT_RATE);
            (
                format!("vent:{}:{rate}", inlet.liquid.id()),
                Some("with an inlet made a vent of 10 kg/s at most"),
            )
        }
        None if main == Material::FIRE => (".".into(), Some("of fire left out")),
        None if main.state() == State::Powder || ["Stone", "Ice"].contains(&main.id()) => {
            ("#".into(), Some("of sand, stone or ice made a wall"))
        }
        None => {
            let contents = tile.contents.iter().copied().filter(|part| part.0 == main).collect();
            let change = (tile.contents.len() > 1).then_some("of mixture cut to its main part");
            match (Tile { contents, fixture: None }).write(Some(settings.liquid)).as_str() {
                // A full tile of the custom liquid need not be the same mass in ONI as here.
                "~" => (main.full_kg().to_string(), change),
                text => (text.to_owned(), change),
            }
        }
    }
}
