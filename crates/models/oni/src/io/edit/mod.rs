//! Checks an edit, and hands it to the part that makes it.

mod contents;
mod paint;
mod relocate;
mod resize;
mod settings;

pub use paint::{paint, paint_and_book, painted_tiles, refuse_temperature_alone};

use super::build;
use super::token::Token;
use crate::state::{IS_FLOW_ONLY, State};
use contents::{erase_debris, put, record_change};
use relocate::relocate;
use resize::resized;
use settings::set;
use sloshbox_kit::{CheckedEdit, Edit, Relocation, Result, Spot, map, refuse};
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
