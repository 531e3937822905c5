//! Edits that place, move or remove the game's buildings, together with what they do to tiles.

use super::feed;
use super::site::{Overlap, Site};
use super::spec::Spec;
use super::token::{self, Part, Removed};
use crate::io::edit::{When, change_tiles, painted_tiles};
use crate::state::State;
use crate::state::build::{Layer, Line, Placed, STEPS};
use sloshbox_kit::{Area, Edit, Relocation, Result, Shape, Spot, map, refuse};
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

fn first_spot(shape: &Shape) -> Spot {
    match shape {
        Shape::Stroke { points, .. } => points.first().copied().unwrap_or_default(),
        Shape::Rectangle(area) => area.corner(),
        Shape::Fill(spot) => *spot,
    }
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

/// The tiles that a pipe or a wire is drawn through, each with the sides on which it goes on.
/// A stroke is one tile wide, and between two points it runs level first.
fn course(shape: &Shape, map: Area) -> Vec<(Spot, Vec<usize>)> {
    const LEFT: usize = 0;
    const RIGHT: usize = 1;
    const UP: usize = 2;
    const DOWN: usize = 3;
    let mut course = Vec::new();
    match shape {
        Shape::Stroke { points, .. } => {
            let mut spot = first_spot(shape);
            for to in points {
                let ways = [
                    (LEFT, spot.x - to.x),
                    (RIGHT, to.x - spot.x),
                    (UP, to.y - spot.y),
                    (DOWN, spot.y - to.y),
                ];
                for (side, steps) in ways {
                    for _ in 0..steps {
                        course.extend(map.contains(spot).then(|| (spot, vec![side])));
                        spot = spot.offset(STEPS[side].0, STEPS[side].1);
                    }
                }
            }
            course.extend(map.contains(spot).then(|| (spot, Vec::new())));
        }
        Shape::Rectangle(area) => {
            for spot in map.overlap(*area).unwrap_or_default().spots() {
                let stays_inside =
                    |&side: &usize| area.contains(spot.offset(STEPS[side].0, STEPS[side].1));
                course.push((spot, [RIGHT, UP].into_iter().filter(stays_inside).collect()));
            }
        }
        Shape::Fill(spot) => course.push((*spot, Vec::new())),
    }
    course
}

/// Lays pipe or wire, and joins it along its way. Another sort that is there stays, unless it
/// `replaces` that.
pub fn lay(site: &mut Site, spec: &Spec, shape: &Shape, replaces: bool) -> Result<()> {
    for (origin, _) in course(shape, site.state.grid.area) {
        let mut spec = spec.clone();
        spec.building.origin = origin;
        if let Some((_, old)) = site.same_as(&spec.building).filter(|_| !replaces) {
            spec.building.def = old.def;
        }
        site.place(&spec, origin, Overlap::Refused)?;
    }
    if let Some(line) = spec.building.def.line() {
        set_joints(site, line, shape, true);
    }
    Ok(())
}

fn set_joints(site: &mut Site, line: Line, shape: &Shape, is_joined: bool) {
    for (spot, sides) in course(shape, site.state.grid.area) {
        sides.into_iter().for_each(|side| site.set_joint(line, spot, side, is_joined));
    }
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

/// Any building that the area touches goes along whole.
fn relocate(state: &mut State, edit: &Edit, when: When) -> Result<()> {
    let Some(relocation) = Relocation::of(edit, state.grid.area) else { return Ok(()) };
    let is_carried = |it: &Placed| it.footprint().overlap(relocation.from).is_some();
    let is_covered =
        |it: &&Placed| !is_carried(it) && it.solid_spots().any(|spot| relocation.to.contains(spot));
    if let Some(covered) = state.placed().iter().find(is_covered) {
        refuse!("the {} is in the way", covered.name_and_origin());
    }
    let places: Vec<_> =
        (0..state.placed().len()).filter(|&it| is_carried(&state.placed()[it])).collect();
    let mut site = Site::new(state, when);
    let mut carried: Vec<_> = places.into_iter().map(|index| site.lift(index)).collect();
    for building in &mut carried {
        if !building.solid_spots().all(|spot| relocation.from.contains(spot)) {
            site.clear_solid_cells(building)?;
        }
    }
    change_tiles(site.state, edit, &[], when)?;
    for building in carried {
        let mut moved = relocated(building, &relocation);
        if let Some(machine) = &mut moved.machine {
            machine.restart_meters(site.state.tick);
        }
        site.set_down(moved, Overlap::RefusedUnlessIdle)?;
    }
    site.finish();
    Ok(())
}

/// The game cannot flip every building, so a mirrored one takes the orientation that keeps the
/// most of its ports and solid cells where the mirror puts them.
fn relocated(old: Placed, relocation: &Relocation) -> Placed {
    let Area { x, y, width, height } = old.footprint();
    let corners = [Spot::new(x, y), Spot::new(x + width - 1, y + height - 1)];
    let wanted = Area::around(&corners.map(|spot| relocation.image_of(spot)));
    let in_orientation = |&orientation: &u8| {
        let mut new = Placed { orientation, ..old.clone() };
        let footprint = new.footprint();
        new.origin = new.origin.offset(wanted.x - footprint.x, wanted.y - footprint.y);
        (new.footprint() == wanted).then_some(new)
    };
    let fit = |new: &Placed| {
        let offsets =
            old.def.ports.iter().map(|port| port.offset).chain(old.def.solid.iter().copied());
        let kept = offsets.filter(|&it| new.spot(it) == relocation.image_of(old.spot(it)));
        (kept.count(), new.orientation == old.orientation)
    };
    let mut new = old
        .def
        .orientations
        .iter()
        .filter_map(in_orientation)
        .max_by_key(fit)
        .unwrap_or(old.clone());
    for (axis, _) in relocation.flips.iter().enumerate().filter(|(_, is_flipped)| **is_flipped) {
        let pair = new.connections >> (2 * axis) & 0b11;
        if pair == 0b01 || pair == 0b10 {
            new.connections ^= 0b11 << (2 * axis);
        }
    }
    new
}
