//! What is put after the start. The settings reach it, and it follows the ground, as the start's
//! sources do.

use crate::controls::supply_field;
use crate::cube::{Cube, LARGEST, Span};
use crate::edit::{read_put, write_put};
use crate::fluid::Flow;
use crate::thing::{Thing, read_supply};
use crate::world::VoxelWorld;
use sloshbox_kit::events::Events;
use sloshbox_kit::text::count;
use sloshbox_kit::volume::Volume;
use sloshbox_kit::{Edit, Field, RecordedParts, Result, World, names};

/// A source that a recorded edit places.
struct Placed {
    /// Among the recorded edits.
    place: usize,
    span: Span,
    flow: Flow,
    supply: u16,
}

impl RecordedParts for VoxelWorld {
    fn show_recorded(&self, recorded: &[(u32, Edit)], settings: &mut Vec<Field>) {
        if let Some(source) = self.first_placed_source(recorded) {
            // It goes where the start's own would be, which is after the choice of method.
            settings.insert(settings.len().min(1), supply_field(source.supply));
        }
    }

    fn set_recorded(&self, recorded: &mut [(u32, Edit)], key: &str, value: &str) -> Result<bool> {
        let source = self.first_placed_source(recorded).filter(|_| names::fold(key) == "supply");
        let Some(source) = source else { return Ok(false) };
        let (_, edit) = &mut recorded[source.place];
        *edit = write_put(source.span, Thing::Source(source.flow, read_supply(value)?));
        Ok(true)
    }

    fn carry_over(
        &self,
        old: &dyn World,
        change: &Edit,
        recorded: &mut [(u32, Edit)],
    ) -> Vec<String> {
        let old = old.events().and_then(Events::volume);
        old.map_or(Vec::new(), |old| self.follow_ground(old, change, recorded))
    }
}

impl VoxelWorld {
    /// The scene's first source, if the start has none.
    fn first_placed_source(&self, recorded: &[(u32, Edit)]) -> Option<Placed> {
        if !self.plan.sources.is_empty() {
            return None;
        }
        recorded.iter().enumerate().find_map(|(place, (_, edit))| match read_put(edit).ok()? {
            (span, Thing::Source(flow, supply)) => Some(Placed { place, span, flow, supply }),
            _ => None,
        })
    }

    /// Single cubes keep their height over the ground. A box has no one height over it, and stays.
    fn follow_ground(
        &self,
        old: &dyn Volume,
        change: &Edit,
        recorded: &mut [(u32, Edit)],
    ) -> Vec<String> {
        let is_new_land = matches!(change, Edit::Set { .. }) && self.has_other_ground_than(old);
        let mut boxes = self.plan.puts.len();
        let mut cut = 0;
        for (_, edit) in recorded {
            let Ok((span, thing)) = read_put(edit) else { continue };
            let Some(on_map) = span.within(self.terrain.size) else { continue };
            if span.volume() > 1 {
                boxes += 1;
                cut += usize::from(on_map != span);
                continue;
            }
            let [x, old_y, z] = span.low;
            let mut y = if is_new_land { (old_y + self.rise(old, x, z)).max(0) } else { old_y };
            let was_open =
                old.ground(x, z, Some(old_y as u32)).is_some_and(|(top, _)| top <= old_y);
            let is_solid = thing == Thing::Dam || matches!(thing, Thing::Block(it) if it.is_full());
            let is_buried =
                |y| self.terrain.cube([x, y, z]).is_some_and(|it| self.terrain.block(it).is_full());
            while was_open && !is_solid && is_buried(y) {
                y += 1;
            }
            *edit = write_put(Span::of([x, y, z]), thing);
        }
        let mut notices = Vec::new();
        if is_new_land && boxes > 0 {
            notices.push(format!(
                "The ground has changed, but not the height of {} that you dug, built or poured.",
                count(boxes, "place")
            ));
        }
        if cut > 0 {
            notices.push(format!("The map now cuts off part of {}.", count(cut, "recorded edit")));
        }
        notices
    }

    /// How many cubes higher the ground of a column is than it was. 0 if the column is new.
    fn rise(&self, old: &dyn Volume, x: i32, z: i32) -> i32 {
        old.ground(x, z, None).map_or(0, |(was, _)| self.terrain.ground(x, z, LARGEST[1]) - was)
    }

    fn has_other_ground_than(&self, old: &dyn Volume) -> bool {
        let [width, _, depth] = self.terrain.size;
        let mut columns = Span::between([0; 3], [width - 1, 0, depth - 1]).cubes().map(Cube::xyz);
        columns.any(|[x, _, z]| self.rise(old, x, z) != 0)
    }
}
