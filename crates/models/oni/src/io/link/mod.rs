//! The model's part of a link. A released layout is frozen: add a new one beside it.

mod planes;
mod runs;

use crate::io::{extras, recipe};
use crate::state::{PROPERTIES, Settings, State};
use serde::{Deserialize, Serialize};
use sloshbox_elements::Element;
use sloshbox_kit::{Result, map, packing, refuse};

/// The tiles follow it: as `planes` if the scene has heat, and otherwise as `runs`. Then come the
/// droplets and the idle buildings, if there are any.
#[derive(Serialize, Deserialize)]
struct Layout1 {
    liquid: String,
    /// The custom liquid's `PROPERTIES`, or none.
    custom: Vec<f32>,
    seed: u32,
    switches: u8,
    /// A width of 0 means that a recipe's name follows, in place of the runs.
    width: u32,
    height: u32,
}

// The bits of `switches`.
const VANISH: u8 = 1;
const DAMAGE: u8 = 2;
const HEAT: u8 = 4;
const EXTRAS: u8 = 8;

pub fn pack(state: &State) -> Vec<u8> {
    let settings = &state.settings;
    let area = state.grid.area;
    let custom =
        settings.changed_custom().map(|liquid| PROPERTIES.map(|property| property.of(liquid)));
    let has_extras = !state.droplets.is_empty() || !state.idle_buildings.is_empty();
    let bit = |bit: u8, is_set: bool| if is_set { bit } else { 0 };
    let layout = Layout1 {
        liquid: settings.liquid.id().to_owned(),
        custom: custom.map(Vec::from).unwrap_or_default(),
        seed: settings.seed,
        switches: bit(VANISH, settings.vanish)
            | bit(DAMAGE, settings.damage)
            | bit(HEAT, state.has_heat())
            | bit(EXTRAS, has_extras),
        width: if state.recipe.is_some() { 0 } else { area.width as u32 },
        height: area.height as u32,
    };
    let mut bytes = Vec::new();
    packing::put(&mut bytes, &layout);
    if let Some(recipe) = state.recipe {
        packing::put(&mut bytes, &recipe);
    } else if state.has_heat() {
        planes::pack(state, &mut bytes);
    } else {
        runs::pack(state, &mut bytes);
    }
    if has_extras {
        packing::put(&mut bytes, &(extras::list_droplets(state), &*state.idle_buildings));
    }
    bytes
}

pub fn unpack(mut bytes: &[u8]) -> Result<State> {
    let layout: Layout1 = packing::take(&mut bytes)?;
    let mut settings = Settings::default();
    settings.liquid = Element::liquid_named(&layout.liquid)?;
    let mut custom = settings.of(Element::CUSTOM);
    for (property, value) in PROPERTIES.iter().zip(&layout.custom) {
        property.set(&mut custom, &value.to_string())?;
    }
    settings.set_custom(custom);
    settings.seed = layout.seed;
    settings.vanish = layout.switches & VANISH != 0;
    settings.damage = layout.switches & DAMAGE != 0;
    if layout.switches >= EXTRAS << 1 {
        refuse!(Newer: "it is from a newer Sloshbox, with a setting that this release lacks");
    }
    let has_heat = layout.switches & HEAT != 0;
    let mut state;
    if layout.width == 0 {
        state = recipe::make(packing::take(&mut bytes)?, settings)?;
    } else {
        state =
            State::empty(map::checked_size(layout.width.into(), layout.height.into())?, settings);
        let unpack_tiles = if has_heat { planes::unpack } else { runs::unpack };
        unpack_tiles(&mut state, &mut bytes)?;
    }
    if has_heat {
        state.turn_heat_on();
    }
    if layout.switches & EXTRAS != 0 {
        let droplets = packing::take_list(&mut bytes, extras::MOST_LISTED)?;
        let buildings = packing::take_list(&mut bytes, extras::MOST_LISTED)?;
        extras::add(&mut state, droplets, buildings)?;
    }
    state.reset_ledger();
    Ok(state)
}
