//! What a start may hold besides its tiles, as files and links list it: droplets in the air,
//! and debris.

use super::token::{Token, heat};
use crate::state::{Loose, Matter, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sloshbox_elements::Element;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Area, Place, Result, Spot, refuse};

pub const MOST_LISTED: usize = 250_000;

// Links hold these fields in this order, so the struct is frozen with their layout.
/// A droplet, falling sand, or a lump of debris
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename = "Loose")]
pub struct Listed {
    at: [i32; 2],
    /// A map token, such as "Water:10"
    of: String,
}

pub fn list(state: &State, all: &[Loose]) -> Vec<Listed> {
    let listed = |&Loose { tile, matter }| {
        let Spot { x, y } = state.grid.spot(tile);
        let Matter { element, kg, .. } = matter;
        let kelvin = matter.unusual_kelvin().filter(|_| state.grid.live.has_kelvins());
        let degrees = heat::write_temperature(kelvin);
        // "+natural" tells a solid from a liquid of the same name.
        let kind = if element.is_solid() { "+natural" } else { "" };
        Listed { at: [x, y], of: format!("{}:{kg}{degrees}{kind}", element.id()) }
    };
    all.iter().map(listed).collect()
}

fn on_map(map: Area, [x, y]: [i32; 2]) -> Result<Spot> {
    if !map.contains(Spot::new(x, y)) {
        refuse!("{x}, {y} is off the map of {} x {}", map.width, map.height);
    }
    Ok(Spot::new(x, y))
}

/// `noun` is what each is called, and `is_not` what one is not if it does not `fit`.
fn read(
    state: &mut State,
    all: Vec<Listed>,
    [noun, is_not]: [&str; 2],
    fits: fn(Element) -> bool,
) -> Result<Vec<Loose>> {
    if all.len() > MOST_LISTED {
        refuse!(PastLimit: "a scene can hold at most {MOST_LISTED} {noun}s");
    }
    let mut read = Vec::new();
    for (number, Listed { at, of }) in (1..).zip(all) {
        let place = format!("{noun} {number}");
        let tile = state.grid.tile(on_map(state.grid.area, at).at(&place)?);
        let token = Token::read(&of, &state.settings).at(&place)?;
        if token.needs_heat() && state.heat_settings().is_none() {
            state.set_heat(true);
        }
        match token.matter_at_its_temperature().filter(|matter| fits(matter.element)) {
            Some(matter) => read.push(Loose { tile, matter }),
            None => refuse!("{place}: {} is {is_not}", quote(&of)),
        }
    }
    Ok(read)
}

pub fn add_debris(state: &mut State, debris: Vec<Listed>) -> Result<()> {
    if !debris.is_empty() && state.heat_settings().is_none() {
        state.set_heat(true);
    }
    let lumps = read(state, debris, ["lump", "no solid"], Element::is_material)?;
    state.debris.extend(lumps);
    Ok(())
}

pub fn add_droplets(state: &mut State, droplets: Vec<Listed>) -> Result<()> {
    let words = ["droplet", "no liquid, and no solid that falls"];
    state.droplets = read(state, droplets, words, |it| it.is_liquid() || it.falls())?;
    Ok(())
}
