//! Painting, resizing and settings.

use crate::books::Cause;
use crate::building::{Building, Door, Fixture, Machine};
use crate::relocate::relocate;
use crate::settings::Property;
use crate::token::{self, Token};
use crate::world::{Oni, Scratch};
use sloshbox_elements::Element;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Edit, Relocation, Result, Spot, map, refuse};

const MOST_MACHINES: usize = 4096;

/// Whether an edit changes the start, or a scene that is under way. The tick cannot tell, since in
/// a comparison ONI is still at tick 0 when the other methods have begun.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Start,
    Running,
}

/// All that one tile holds.
#[derive(Clone, Copy)]
pub struct Contents {
    pub element: Element,
    pub kg: f32,
    pub building: Option<Building>,
}

impl Contents {
    pub const EMPTY: Self = Self { element: Element::VACUUM, kg: 0.0, building: None };

    pub fn of(world: &Oni, tile: usize) -> Self {
        let (element, kg) = world.grid.contents(tile);
        Self { element, kg, building: world.building(tile) }
    }

    fn has_machine(self) -> bool {
        matches!(self.building, Some(Building::Machine(_)))
    }
}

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

/// What the token sets wins over what the tile had. `None` if the token has no effect there.
fn painted_over(old: Contents, token: Token, tick: u32, stage: Stage) -> Option<Contents> {
    let (mut element, mut kg) = token.matter.unwrap_or((old.element, old.kg));
    let mut building = token.building.unwrap_or(old.building);
    if element == Element::CLOSED_DOOR {
        element = Element::VACUUM;
    }
    if building.is_some_and(|building| token::misfit(element, building).is_some()) {
        match token.matter {
            Some(_) => building = None,
            None if building == Some(Building::Fixture(Fixture::Natural)) => return None,
            None => (element, kg) = (Element::VACUUM, 0.0),
        }
    }
    if let Some(Building::Machine(Machine::Door(door))) = &mut building {
        if let Door::ByHand { closes } = *door {
            let old_door = match old.building {
                Some(Building::Machine(Machine::Door(door))) => door,
                _ => Door::Open,
            };
            *door = old_door.swung(closes, tick);
        }
        // A door that is closed on something pushes it out in the next tick; one drawn at the
        // start simply takes its place.
        let takes_its_place = stage == Stage::Start && token.matter.is_none();
        if door.is_closed_at(tick) && (element == Element::VACUUM || takes_its_place) {
            (element, kg) = (Element::CLOSED_DOOR, 0.0);
        }
    }
    Some(Contents { element, kg, building })
}

/// The number of machines once a tile has changed, if that is within the limit.
fn machines_after(machines: usize, old: Contents, new: Contents) -> Result<usize> {
    let machines = machines + usize::from(new.has_machine()) - usize::from(old.has_machine());
    if machines > MOST_MACHINES {
        refuse!("a scene can hold at most {MOST_MACHINES} machines");
    }
    Ok(machines)
}

/// Tells the ledger what a tile is about to lose and gain.
pub fn book(world: &mut Oni, tile: usize, new: Contents) {
    let (old_element, old_kg) = world.grid.contents(tile);
    let kept = f64::from(if new.element == old_element { new.kg.min(old_kg) } else { 0.0 });
    world.books.record(old_element, Cause::Erased, kept - f64::from(old_kg));
    world.books.record(new.element, Cause::Painted, f64::from(new.kg) - kept);
}

/// Replaces all of a tile. Its damage goes with the old wall.
pub fn put(world: &mut Oni, tile: usize, Contents { element, kg, building }: Contents) {
    if let Ok(slot) = world.damage_slot(tile) {
        world.damage.remove(slot);
    }
    world.grid.set(tile, element, kg);
    world.peak_kg = world.peak_kg.max(kg);
    let slot = world.machine_slot(tile);
    if let Ok(slot) = slot {
        world.machines.remove(slot);
    }
    let fixture = match building {
        None => Fixture::None,
        Some(Building::Fixture(fixture)) => fixture,
        Some(Building::Machine(machine)) => {
            world.machines.insert(slot.unwrap_or_else(|free| free), (tile, machine));
            Fixture::None
        }
    };
    world.grid.set_fixture(tile, fixture);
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
