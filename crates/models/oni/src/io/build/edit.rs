//! Edits that place, move or remove the game's buildings, together with what they do to tiles.

use super::feed;
use super::lines::{first_spot, lay, set_joints};
use super::relocate::relocate;
use super::site::{Overlap, Site};
use super::spec::Spec;
use super::token::{self, Part, Removed};
use crate::io::edit::{When, change_tiles, painted_tiles};
use crate::state::State;
use crate::state::build::{Layer, Placed};
use sloshbox_kit::{Edit, Result, Shape, Spot, map, refuse};
use std::cell::Cell;

/// Whether any token of the edit has a part that passes the test.
pub fn has_part(edit: &Edit, test: fn(&Part) -> bool) -> bool {
    let is_found = Cell::new(false);
    _ = edit.with_tokens(&|text| {
        is_found
            .set(is_found.get() || text.contains('(') && token::split(text)?.1.iter().any(test));
        Ok(String::new())
    });
    is_found.get()
}

pub fn bears_on_buildings(state: &State, edit: &Edit) -> bool {
    let takes_them_along = match edit {
        Edit::Paint { with, .. } => with == ".",
        _ => matches!(edit, Edit::Move { .. } | Edit::Mirror { .. }),
    };
    takes_them_along && state.build().is_some() || has_part(edit, |_| true)
}

/// It may be refused halfway, so `state` should be a copy.
pub fn apply(state: &mut State, edit: &Edit, earlier: &[Spot], when: When) -> Result<()> {
    match edit {
        Edit::Paint { shape, with } => paint(state, shape, with, earlier, when),
        Edit::Paste { at, rows } => paste(state, *at, rows, when),
        _ => relocate(state, edit, when),
    }
}

fn paint(state: &mut State, shape: &Shape, with: &str, earlier: &[Spot], when: When) -> Result<()> {
    let map = state.grid.area;
    let (for_tile, parts) = token::split(with)?;
    let of_tiles = Edit::Paint { shape: shape.clone(), with: for_tile.clone() };
    if for_tile == "." {
        // A fill must find the tiles as they are before any door has gone.
        let erased = painted_tiles(state, &of_tiles, earlier, when)?;
        let mut spots: Vec<_> = erased.iter().map(|&(tile, _)| state.grid.spot(tile)).collect();
        spots.extend(shape.spots_after(earlier, map, &|a, b| a == b));
        change_tiles(state, &of_tiles, earlier, when)?;
        let mut site = Site::new(state, when);
        remove(&mut site, &spots, &Removed::All)?;
        site.finish();
    } else if !for_tile.is_empty() {
        change_tiles(state, &of_tiles, earlier, when)?;
    }
    for part in &parts {
        let fed =
            if matches!(part, Part::Feed) { feed::sources_and_sinks(state)? } else { Vec::new() };
        let mut site = Site::new(state, when);
        match part {
            Part::Place(spec) if spec.building.def.line().is_some() => {
                lay(&mut site, spec, shape, true)?
            }
            // A stroke that has begun has placed its building.
            Part::Place(_) if !earlier.is_empty() => {}
            Part::Place(spec) => place(&mut site, spec, first_spot(shape))?,
            Part::Remove(what) => {
                remove(&mut site, &shape.spots_after(earlier, map, &|a, b| a == b), what)?
            }
            Part::Cut(line) => set_joints(&mut site, *line, shape, false),
            Part::Feed => {
                fed.into_iter().try_for_each(|it| site.add(it, Overlap::RefusedUnlessIdle))?
            }
        }
        site.finish();
    }
    Ok(())
}

fn place(site: &mut Site, spec: &Spec, origin: Spot) -> Result<()> {
    let new = Placed { origin, ..spec.building.clone() };
    let grid = &site.state.grid;
    let is_wall =
        |&spot: &Spot| grid.area.contains(spot) && grid.element(grid.tile(spot)).is_solid();
    if new.def.layer == Layer::Main
        && new.def.solid.is_empty()
        && !super::tiles::is_a_tile(new.def)
        && site.same_as(&new).is_none()
        && let Some(wall) = new.footprint().spots().find(is_wall)
    {
        let tile = wall.label(grid.area);
        refuse!(
            "tile {tile} is solid, and the {} cannot stand inside it; erase it first",
            new.name()
        );
    }
    site.place(spec, origin, Overlap::Refused)
}

fn remove(site: &mut Site, spots: &[Spot], what: &Removed) -> Result<()> {
    for &spot in spots {
        let found = site.at(spot).filter(|(_, it)| what.includes(it)).map(|(index, _)| index);
        Vec::from_iter(found).into_iter().try_for_each(|index| site.remove(index))?;
    }
    Ok(())
}

/// A paste lays its buildings over those that are there, and replaces only those in the way.
fn paste(state: &mut State, at: Spot, rows: &[String], when: When) -> Result<()> {
    let map = state.grid.area;
    let mut pasted = Vec::new();
    map::Rows::new(rows.to_vec())?.each(&mut |spot, text| {
        let origin = spot.offset(at.x, at.y);
        for part in token::split(text)?.1.into_iter().filter(|_| map.contains(origin)) {
            let Part::Place(spec) = part else { refuse!("only buildings can be pasted") };
            pasted.push(Placed { origin, ..spec.building });
        }
        Ok(())
    })?;
    let of_tiles = Edit::Paste { at, rows: rows.to_vec() }.with_tokens(&|text| {
        Ok(Some(token::split(text)?.0).filter(|it| !it.is_empty()).unwrap_or(".".into()))
    })?;
    change_tiles(state, &of_tiles, &[], when)?;
    let mut site = Site::new(state, when);
    for building in &pasted {
        if let Some((index, _)) = site.same_as(building) {
            site.lift(index);
        }
    }
    pasted.into_iter().try_for_each(|building| site.add(building, Overlap::Replaces))?;
    site.finish();
    Ok(())
}
