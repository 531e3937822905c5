//! Tiles as runs of equal map tokens in reading order: each a length and the token, which is empty
//! for vacuum.

use crate::io::edit::paint;
use crate::io::token::Token;
use crate::state::State;
use sloshbox_kit::{Result, packing, refuse};

pub fn pack(state: &State, bytes: &mut Vec<u8>) {
    let area = state.grid.area;
    let mut runs: Vec<(u32, Token)> = Vec::new();
    for token in area.spots().map(|spot| Token::of_tile(state, state.grid.tile(spot))) {
        match runs.last_mut() {
            Some((length, last)) if *last == token => *length += 1,
            _ => runs.push((1, token)),
        }
    }
    for (length, token) in runs {
        let text = token.write(Some(state.settings.liquid));
        packing::put(bytes, &(length, if text == "." { "" } else { &text }));
    }
}

pub fn unpack(state: &mut State, bytes: &mut &[u8]) -> Result<()> {
    let area = state.grid.area;
    let mut filled = 0;
    while filled < area.tiles() {
        let (length, text): (usize, &str) = packing::take(bytes)?;
        if !(1..=area.tiles() - filled).contains(&length) {
            refuse!(Damaged: "its tiles do not fit its map");
        }
        let token = Token::read(if text.is_empty() { "." } else { text }, &state.settings)?;
        for n in filled..filled + length {
            paint(state, area.nth(n), token)?;
        }
        filled += length;
    }
    Ok(())
}
