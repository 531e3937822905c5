//! Painting and resizing.

mod contents;
mod relocate;
mod settings;

use super::build;
use super::token::{Token, refuse_without_heat};
use crate::state::build::{Build, Placed};
use crate::state::{Building, IS_FLOW_ONLY, Loose, Machine, State};
use contents::{Contents, Counts, erase_debris, painted_over, put, record_change};
use relocate::relocate;
use settings::set;
use sloshbox_elements::Element;
use sloshbox_kit::{Area, CheckedEdit, Edit, Place, Relocation, Result, Spot, map, refuse};
use std::cell::Cell;

const NO_HEAT: &str = "the scene has no heat; turn it on at the start";

/// Whether an edit changes the start, or a scene that is under way. The tick cannot tell, since in
/// a comparison ONI is still at tick 0 when the other methods have begun.
#[derive(Clone, Copy, PartialEq)]
pub enum When {
    AtStart,
    Later,
}

pub fn check(state: &State, edit: &Edit) -> Result<CheckedEdit> {
    edit.cost(state.grid.area)?;
    // The scene's own liquid is left unnamed, so that the edit follows a swap.
    let unnamed = Some(state.settings.liquid);
    let is_paint = matches!(edit, Edit::Paint { .. });
    let for_tile = |text: &str| {
        let token = Token::read(text, &state.settings)?;
        Ok(if is_paint { token.write_for_brush(unnamed) } else { token.write(unnamed) })
    };
    let plainest_form = edit.with_tokens(&|text| {
        if IS_FLOW_ONLY || !text.contains('(') {
            return for_tile(text);
        }
        let (rest, parts) = build::token::split(text)?;
        Ok(build::token::join(if rest.is_empty() { rest } else { for_tile(&rest)? }, &parts))
    })?;
    Ok(CheckedEdit::new(plainest_form))
}

/// The first temperature that a scene is given turns its heat on, and the first building brings
/// the overlays and quantities of buildings.
pub fn prerequisite(state: &State, edit: &Edit) -> Option<Edit> {
    let key = if IS_FLOW_ONLY {
        return None;
    } else if lacks_heat(state, edit) {
        "heat"
    } else if !state.expects_buildings() && build::edit::has_part(edit, |_| true) {
        "buildings"
    } else {
        return None;
    };
    Some(Edit::Set { key: key.into(), value: "true".into() })
}

fn lacks_heat(state: &State, edit: &Edit) -> bool {
    if IS_FLOW_ONLY || state.heat_settings().is_some() {
        return false;
    }
    let is_needed = Cell::new(build::edit::has_part(edit, build::token::Part::needs_heat));
    _ = edit.with_tokens(&|text| {
        let token = Token::read(&build::token::split(text)?.0, &state.settings);
        is_needed.set(is_needed.get() || token.is_ok_and(|token| token.needs_heat()));
        Ok(String::new())
    });
    is_needed.get()
}

/// Applies an edit in place, or refuses it and changes nothing. A stroke carries on from the
/// `earlier` points.
pub fn apply(state: &mut State, edit: &CheckedEdit, earlier: &[Spot], when: When) -> Result<()> {
    let map = state.grid.area;
    match **edit {
        Edit::Resize { left, right, bottom, top } => {
            let width = map.width + left + right;
            let height = map.height + bottom + top;
            *state = resized(state, map::checked_size(width.into(), height.into())?, left, bottom)?;
            return Ok(());
        }
        Edit::Set { ref key, ref value } => set(state, key, value)?,
        _ if !IS_FLOW_ONLY && build::edit::bears_on_buildings(state, edit) => {
            *state = with_buildings_changed(state, edit, earlier, when)?;
        }
        _ => change_tiles(state, edit, earlier, when)?,
    }
    if when == When::AtStart {
        state.reset_ledger();
    }
    Ok(())
}

fn with_buildings_changed(old: &State, edit: &Edit, earlier: &[Spot], when: When) -> Result<State> {
    let mut new = old.clone();
    if lacks_heat(old, edit) {
        if when == When::Later {
            refuse!("{NO_HEAT}");
        }
        new.set_heat(true);
    }
    build::edit::apply(&mut new, edit, earlier, when)?;
    new.recipe = None;
    Ok(new)
}

/// Refuses what [`apply`] would refuse at a tick after 0.
pub fn try_out(state: &State, edit: &Edit) -> Result<()> {
    if !IS_FLOW_ONLY && build::edit::bears_on_buildings(state, edit) {
        return with_buildings_changed(state, edit, &[], When::Later).map(drop);
    }
    painted_tiles(state, edit, &[], When::Later).map(drop)
}

/// Paints, pastes, moves or mirrors tiles, and leaves the game's buildings as they are.
pub fn change_tiles(state: &mut State, edit: &Edit, earlier: &[Spot], when: When) -> Result<()> {
    if let Some(relocation) = Relocation::of(edit, state.grid.area) {
        relocate(state, &relocation);
    }
    let painted = painted_tiles(state, edit, earlier, when)?;
    if when == When::AtStart && lacks_heat(state, edit) {
        state.set_heat(true);
    }
    for &(tile, contents) in &painted {
        record_change(state, tile, contents);
        put(state, tile, contents);
    }
    // Only a scene with temperatures has debris.
    if !IS_FLOW_ONLY
        && !state.debris.is_empty()
        && matches!(edit, Edit::Paint { with, .. } if with == ".")
    {
        let mut is_erased = vec![false; state.grid.live.tiles()];
        painted.iter().for_each(|&(tile, _)| is_erased[tile] = true);
        erase_debris(state, &|lump| is_erased[lump.tile]);
    }
    state.recipe = None;
    Ok(())
}

/// A start of the size of `area`, with the old map's tiles moved so far right and up.
fn resized(old: &State, area: Area, dx: i32, dy: i32) -> Result<State> {
    let mut new = State::empty(area, old.settings.clone());
    if let Some(heat) = old.heat_settings() {
        new.set_heat_settings(heat);
    }
    for spot in old.grid.area.offset(dx, dy).overlap(area).unwrap_or_default().spots() {
        paint(&mut new, spot, Token::of_tile(old, old.grid.tile(spot.offset(-dx, -dy))))?;
    }
    if !IS_FLOW_ONLY {
        let moved = |spot: Spot| Some(spot.offset(dx, dy)).filter(|&spot| area.contains(spot));
        let carried = |&Loose { tile, matter }: &Loose| {
            Some(Loose { tile: new.grid.tile(moved(old.grid.spot(tile))?), matter })
        };
        new.droplets = old.droplets.iter().filter_map(carried).collect();
        new.debris = old.debris.iter().filter_map(carried).collect();
        let kept = |building: &Placed| {
            let moved = Placed { origin: building.origin.offset(dx, dy), ..building.clone() };
            Some(moved).filter(|it| area.overlap(it.footprint()) == Some(it.footprint()))
        };
        new.build = Build::of(old.placed().iter().filter_map(kept).collect(), &new.grid);
    }
    new.reset_ledger();
    Ok(new)
}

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
