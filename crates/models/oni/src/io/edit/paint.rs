//! Which tiles a paint or a paste sets, and putting a token in one tile.

use super::contents::{Contents, Counts, painted_over, put, record_change};
use super::{NO_HEAT, When};
use crate::io::token::{Token, refuse_without_heat};
use crate::state::{Building, Machine, State};
use sloshbox_elements::Element;
use sloshbox_kit::{Edit, Place, Result, Spot, map, refuse};

/// The tiles that a paint or a paste sets, each once, with what they will hold. Other edits set none.
pub fn painted_tiles(
    state: &State,
    edit: &Edit,
    earlier: &[Spot],
    when: When,
) -> Result<Vec<(usize, Contents)>> {
    let grid = &state.grid;
    let mut painted = Vec::new();
    let mut counts = Counts::of(state);
    let mut add = |spot, token: Token| {
        if when == When::Later && state.heat_settings().is_none() && token.needs_heat() {
            refuse!("{NO_HEAT}");
        }
        // A building's solid cells go only with the building, though they may be warmed.
        let replaces = token.matter.is_some() || token.building.is_some();
        if replaces && state.build().is_some_and(|build| build.fills(spot)) {
            return Ok(());
        }
        let tile = grid.tile(spot);
        let old = Contents::of(state, tile);
        if let Some(new) = painted_over(old, token, state.tick, when) {
            counts.change(old, new)?;
            painted.push((tile, new));
        }
        Ok(())
    };
    match edit {
        Edit::Paint { shape, with } => {
            let token = Token::read(with, &state.settings)?;
            let kind = |spot| {
                let tile = grid.tile(spot);
                let is_space = grid.backdrops[tile].is_space();
                (
                    grid.element(tile),
                    grid.fixtures[tile],
                    is_space,
                    state.machine_slot(tile).is_ok(),
                )
            };
            let mut spots = shape.spots_after(earlier, grid.area, &|a, b| kind(a) == kind(b));
            // A machine is never put into a wall, but a stroke may cross one.
            if token.matter.is_none()
                && let Some(Some(Building::Machine(machine))) = token.building
                && !matches!(machine, Machine::Door(_))
                && let Some(&first) = spots.first()
            {
                spots.retain(|&spot| {
                    let element = grid.element(grid.tile(spot));
                    !element.is_solid() || element == Element::CLOSED_DOOR
                });
                if spots.is_empty() && earlier.is_empty() {
                    refuse!(
                        "tile {} is a wall, and a building cannot stand inside one; erase it first",
                        first.label(grid.area)
                    );
                }
            }
            // A stroke of temperature passes over what can have none.
            if token.needs_heat() && token == (Token { kelvin: token.kelvin, ..Token::default() }) {
                let first = spots.first().copied();
                spots.retain(|&spot| Contents::of(state, grid.tile(spot)).can_have_a_temperature());
                if let Some(first) = first.filter(|_| spots.is_empty() && earlier.is_empty()) {
                    let place = format!("tile {}", first.label(grid.area));
                    refuse_without_heat(grid.element(grid.tile(first))).at(&place)?;
                }
            }
            for spot in spots {
                add(spot, token)?;
            }
        }
        Edit::Paste { at, rows } => map::Rows::new(rows.clone())?.each(&mut |spot, text| {
            let spot = spot.offset(at.x, at.y);
            if !grid.area.contains(spot) {
                return Ok(());
            }
            let token = Token::read(text, &state.settings)?;
            refuse_temperature_alone(token)?;
            add(spot, token.whole())
        })?,
        _ => {}
    }
    Ok(painted)
}

/// A tile of a map or a paste holds only what its token names.
pub fn refuse_temperature_alone(token: Token) -> Result<()> {
    if token.needs_heat() && token.kelvin.is_some() && token.matter.is_none() {
        refuse_without_heat(Element::VACUUM)?;
    }
    Ok(())
}

/// Puts a token in a tile of a start that is being read.
pub fn paint(state: &mut State, spot: Spot, token: Token) -> Result<()> {
    let tile = state.grid.tile(spot);
    if let Some(new) = prepare(state, tile, token, When::AtStart)? {
        put(state, tile, new);
    }
    Ok(())
}

/// Puts a token in a tile, and tells the ledgers.
pub fn paint_and_book(state: &mut State, spot: Spot, token: Token, when: When) -> Result<()> {
    let tile = state.grid.tile(spot);
    if let Some(new) = prepare(state, tile, token, when)? {
        record_change(state, tile, new);
        put(state, tile, new);
    }
    Ok(())
}

/// Turns heat on if the token needs it, and gives what the tile is to hold, unless the token has no
/// effect there.
fn prepare(state: &mut State, tile: usize, token: Token, when: When) -> Result<Option<Contents>> {
    if token.needs_heat() && state.heat_settings().is_none() {
        state.set_heat(true);
    }
    let old = Contents::of(state, tile);
    let Some(new) = painted_over(old, token, state.tick, when) else { return Ok(None) };
    Counts::of(state).change(old, new)?;
    Ok(Some(new))
}
