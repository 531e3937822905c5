//! Painting, resizing and settings.

use crate::building::{Building, Machine};
use crate::contents::{Contents, Stage, book, machines_after, painted_over, put};
use crate::relocate::relocate;
use crate::settings::Property;
use crate::token::Token;
use crate::world::{Oni, Scratch};
use sloshbox_elements::Element;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Edit, Relocation, Result, Spot, map, refuse};

pub fn check(world: &Oni, edit: &Edit) -> Result<Edit> {
    edit.cost(world.grid.area)?;
    edit.with_tokens(&|text| {
        let token = Token::read(text, &world.settings)?;
        // The scene's own liquid is left unnamed, so that the edit follows a swap.
        let plain = token.write(Some(world.settings.liquid));
        // A map writes an empty tile with a building as the building alone. Painted, that would
        // keep what the tile holds.
        let empties_tile = token.matter.is_some_and(|(element, _)| element == Element::VACUUM);
        let is_paint = matches!(edit, Edit::Paint { .. });
        Ok(if is_paint && empties_tile && token.building.flatten().is_some() {
            format!("0+{plain}")
        } else {
            plain
        })
    })
}

/// Applies an edit in place, or refuses it and changes nothing. A stroke carries on from the
/// `earlier` points.
pub fn apply(world: &mut Oni, edit: &Edit, earlier: &[Spot], stage: Stage) -> Result<()> {
    let map = world.grid.area;
    edit.cost(map)?;
    match edit {
        Edit::Resize { left, right, bottom, top } => {
            let (width, height) = (map.width + left + right, map.height + bottom + top);
            let area = map::checked_size(width.into(), height.into())?;
            let mut next = Oni::empty(area, world.settings.clone());
            for spot in map.offset(*left, *bottom).overlap(area).unwrap_or_default().spots() {
                let old = world.grid.tile(spot.offset(-left, -bottom));
                paint(&mut next, spot, Token::of_tile(world, old))?;
            }
            next.open_books();
            *world = next;
            return Ok(());
        }
        Edit::Set { key, value } => set(world, key, value)?,
        Edit::Adjust { .. } | Edit::Build { .. } => return check(world, edit).map(drop),
        _ => {
            match Relocation::of(edit, map) {
                Some(relocation) => relocate(world, &relocation),
                None => {
                    for (tile, contents) in plan(world, edit, earlier, stage)? {
                        book(world, tile, contents);
                        put(world, tile, contents);
                    }
                }
            }
            world.recipe = None;
        }
    }
    world.quiet_since = world.tick;
    // The tuned path must look at everything again.
    world.scratch = Scratch::default();
    if stage == Stage::Start {
        world.open_books();
    }
    Ok(())
}

/// The tiles that a paint or a paste sets, each once, with what they will hold.
pub fn plan(
    world: &Oni,
    edit: &Edit,
    earlier: &[Spot],
    stage: Stage,
) -> Result<Vec<(usize, Contents)>> {
    let map = world.grid.area;
    let mut planned = Vec::new();
    let mut machines = world.machines.len();
    let mut add = |spot, token| {
        let tile = world.grid.tile(spot);
        let old = Contents::of(world, tile);
        if let Some(new) = painted_over(old, token, world.tick, stage) {
            machines = machines_after(machines, old, new)?;
            planned.push((tile, new));
        }
        Ok(())
    };
    match edit {
        Edit::Paint { shape, with } => {
            let token = Token::read(with, &world.settings)?;
            let kind = |spot| {
                let tile = world.grid.tile(spot);
                (
                    world.grid.element(tile),
                    world.grid.fixtures[tile],
                    world.machine_slot(tile).is_ok(),
                )
            };
            let mut spots = shape.spots_after(earlier, map, &|a, b| kind(a) == kind(b));
            // A machine is never put into a wall, but a stroke may cross one.
            if let (None, Some(Some(Building::Machine(machine)))) = (token.matter, token.building)
                && !matches!(machine, Machine::Door(_))
            {
                let first = spots.first().copied();
                spots.retain(|&spot| {
                    let element = world.grid.element(world.grid.tile(spot));
                    !element.is_solid() || element == Element::CLOSED_DOOR
                });
                if let Some(first) = first.filter(|_| spots.is_empty() && earlier.is_empty()) {
                    refuse!(
                        "tile {} is a wall, and a building cannot stand inside one; erase it first",
                        first.label(map)
                    );
                }
            }
            spots.into_iter().try_for_each(|spot| add(spot, token))?;
        }
        Edit::Paste { at, rows } => map::Rows::new(rows.clone())?.each(&mut |spot, text| {
            let spot = spot.offset(at.x, at.y);
            let token = Token::read(text, &world.settings)?;
            if map.contains(spot) { add(spot, token.whole()) } else { Ok(()) }
        })?,
        _ => {}
    }
    Ok(planned)
}

/// A typed mass keeps the tile's element. Any other token is taken as it is.
pub fn typed(world: &Oni, spot: Spot, text: &str) -> Edit {
    let element = world.grid.element(world.grid.tile(spot));
    let is_mass =
        text.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '~' || c == ',')
            || text.trim().len() > 1 && text.trim_start().starts_with('.');
    if is_mass && element != Element::VACUUM && !element.is_solid() {
        Edit::tile(spot, &format!("{}:{text}", element.id()))
    } else {
        Edit::tile(spot, text)
    }
}

/// Puts a token in a tile of a start that is being read.
pub fn paint(world: &mut Oni, spot: Spot, token: Token) -> Result<()> {
    let tile = world.grid.tile(spot);
    let old = Contents::of(world, tile);
    if let Some(new) = painted_over(old, token, world.tick, Stage::Start) {
        machines_after(world.machines.len(), old, new)?;
        put(world, tile, new);
    }
    Ok(())
}

fn set(world: &mut Oni, key: &str, value: &str) -> Result<()> {
    if let Some(property) = Property::named(key) {
        // The game's liquids stay as they are; a changed one becomes the custom liquid.
        let mut liquid = world.settings.of(world.settings.liquid);
        property.set(&mut liquid, value)?;
        world.settings.set_custom(liquid);
        swap_liquid(world, Element::CUSTOM);
        return Ok(());
    }
    match key {
        "liquid" => swap_liquid(world, Element::liquid_named(value)?),
        _ if world.settings.set_plain(key, value)? => {}
        _ => refuse!("there is no setting {}", quote(key)),
    }
    Ok(())
}

fn swap_liquid(world: &mut Oni, new: Element) {
    let old = std::mem::replace(&mut world.settings.liquid, new);
    let in_machines = world.machines.iter_mut().filter_map(|(_, machine)| machine.element_mut());
    for element in world.grid.live.element.iter_mut().chain(in_machines) {
        if *element == old && new != old {
            *element = new;
            world.recipe = None;
        }
    }
}
