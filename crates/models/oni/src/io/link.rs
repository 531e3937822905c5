//! The model's part of a link. A released layout is frozen: add a new one beside it.

use crate::io::edit::paint;
use crate::io::recipe;
use crate::io::token::Token;
use crate::state::{PROPERTIES, Settings, State};
use serde::{Deserialize, Serialize};
use sloshbox_elements::Element;
use sloshbox_kit::{Result, map, packing, refuse};

/// Runs of equal map tokens follow it in reading order, each a length and the token,
/// which is empty for vacuum.
#[derive(Serialize, Deserialize)]
struct Layout1 {
    liquid: String,
    /// The custom liquid's `PROPERTIES`, or none.
    custom: Vec<f32>,
    seed: u32,
    /// Bit 0 is `vanish`, and bit 1 `damage`.
    switches: u8,
    /// A width of 0 means that a recipe's name follows, in place of the runs.
    width: u32,
    height: u32,
}

pub fn pack(state: &State) -> Vec<u8> {
    let settings = &state.settings;
    let area = state.grid.area;
    let custom =
        settings.changed_custom().map(|liquid| PROPERTIES.map(|property| property.of(liquid)));
    let layout = Layout1 {
        liquid: settings.liquid.id().to_owned(),
        custom: custom.map(Vec::from).unwrap_or_default(),
        seed: settings.seed,
        switches: u8::from(settings.vanish) | u8::from(settings.damage) << 1,
        width: if state.recipe.is_some() { 0 } else { area.width as u32 },
        height: area.height as u32,
    };
    let mut bytes = Vec::new();
    packing::put(&mut bytes, &layout);
    if let Some(recipe) = state.recipe {
        packing::put(&mut bytes, &recipe);
        return bytes;
    }
    let mut runs: Vec<(u32, Token)> = Vec::new();
    for token in area.spots().map(|spot| Token::of_tile(state, state.grid.tile(spot))) {
        match runs.last_mut() {
            Some((length, last)) if *last == token => *length += 1,
            _ => runs.push((1, token)),
        }
    }
    for (length, token) in runs {
        let text = token.write(Some(settings.liquid));
        packing::put(&mut bytes, &(length, if text == "." { "" } else { &text }));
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
    settings.vanish = layout.switches & 1 != 0;
    settings.damage = layout.switches & 2 != 0;
    if layout.switches >> 2 != 0 {
        refuse!(Newer: "it is from a newer Sloshbox, with a setting that this release lacks");
    }
    if layout.width == 0 {
        return recipe::make(packing::take(&mut bytes)?, settings);
    }

    let area = map::checked_size(layout.width.into(), layout.height.into())?;
    let mut state = State::empty(area, settings);
    let mut filled = 0;
    while filled < area.tiles() {
        let (length, text): (usize, &str) = packing::take(&mut bytes)?;
        if !(1..=area.tiles() - filled).contains(&length) {
            refuse!(Damaged: "its tiles do not fit its map");
        }
        let token = Token::read(if text.is_empty() { "." } else { text }, &state.settings)?;
        for n in filled..filled + length {
            paint(&mut state, area.nth(n), token)?;
        }
        filled += length;
    }
    state.reset_ledger();
    Ok(state)
}
