//! Edits as text, and what they do at the start or later.

use crate::cube::{Cube, LARGEST, Span};
use crate::plan::Plan;
use crate::thing::{Thing, on_map, read_span};
use crate::world::VoxelWorld;
use sloshbox_kit::{CheckedEdit, Edit, Editing, Place, RecordedParts, Result, Spot, names, refuse};

/// In cubes.
const MOST_EDIT_VOLUME: u64 = 300_000;
/// The one key of an [`Edit::Adjust`], whose part is a cube or a box of them.
const PUT: &str = "put";

pub fn read_put(edit: &Edit) -> Result<(Span, Thing)> {
    match edit {
        Edit::Adjust { part, key, value } if names::fold(key) == PUT => {
            Ok((read_span(part)?, Thing::read(value)?))
        }
        _ => refuse!(
            "an edit of voxels is {{\"adjust\": \"x, y, z\", \"key\": \"{PUT}\", \"value\": \"rock\"}}"
        ),
    }
}

pub fn write_put(span: Span, thing: Thing) -> Edit {
    let [low, high] = [span.low, span.high].map(|[x, y, z]| format!("{x}, {y}, {z}"));
    let part = if low == high { low } else { format!("{low} to {high}") };
    Edit::Adjust { part, key: PUT.into(), value: thing.to_string() }
}

impl Editing for VoxelWorld {
    /// The plainest form has only the part of the span that is on the map.
    fn check(&self, edit: &Edit) -> Result<CheckedEdit> {
        if let Edit::Set { .. } = edit {
            return Ok(CheckedEdit::new(edit.clone()));
        }
        let (span, thing) = read_put(edit)?;
        let span = on_map(span, self.terrain.size)?;
        let volume = thing.volume_in(span);
        if volume > MOST_EDIT_VOLUME {
            refuse!(PastLimit: "an edit changes at most {MOST_EDIT_VOLUME} cubes, not {volume}");
        }
        Ok(CheckedEdit::new(write_put(span, thing)))
    }

    fn change_start(&mut self, edit: &CheckedEdit) -> Result<()> {
        if let Edit::Set { key, value } = &**edit {
            return self.set(key, value);
        }
        let (span, thing) = read_put(edit)?;
        *self = self.start_with(span, thing)?;
        Ok(())
    }

    fn apply_recorded(&mut self, edit: &CheckedEdit, _: &[Spot]) -> Result<()> {
        if let Edit::Set { key, value } = &**edit {
            return self.set(key, value);
        }
        let (span, thing) = read_put(edit)?;
        self.put(span, thing)
    }

    /// It refuses any setting, so methods that run side by side take one only at the start.
    fn would_accept(&self, edit: &CheckedEdit) -> Result<()> {
        let (span, thing) = read_put(edit)?;
        span.within(self.terrain.size).map_or(Ok(()), |span| self.check_put(span, thing))
    }

    fn edit_work(&self, edit: &CheckedEdit) -> Result<u64> {
        let (span, thing) = read_put(edit)?;
        Ok(4 * thing.volume_in(span))
    }

    fn recorded_parts(&self) -> Option<&dyn RecordedParts> {
        Some(self)
    }
}

impl VoxelWorld {
    /// The method changes in place. Any other setting makes a new start.
    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        if key == crate::METHODS.key {
            self.pushes = value == "push";
            return Ok(());
        }
        let mut plan = (*self.plan).clone();
        plan.set(key, value)?;
        *self = self.restarted(plan)?;
        Ok(())
    }

    /// The start that has one more thing put in it.
    fn start_with(&self, span: Span, thing: Thing) -> Result<Self> {
        let mut plan = (*self.plan).clone();
        let mut world = self.clone();
        world.put(span, thing)?;
        plan.sources = world.sources.clone();
        if !matches!(thing, Thing::Source(..)) {
            plan.puts.push((span, thing));
        }
        plan.check_puts()?;
        if plan.puts.iter().any(|(_, thing)| matches!(thing, Thing::Pool(_)))
            || world.terrain.is_at_edge(Cube::new(span.low))
        {
            // The links in a pool, and the ages of flow-outs, depend on the order in which they were made.
            return self.restarted(plan);
        }
        world.plan = plan.into();
        world.reset_ledger();
        Ok(world)
    }

    /// The start of another plan. Where the land has changed, a source that stood on the ground
    /// moves with it.
    fn restarted(&self, mut plan: Plan) -> Result<Self> {
        if plan.land != self.plan.land {
            plan.height = plan.height.max(plan.land.tallest() as i32 + 1);
        } else if plan.land.tallest() as i32 > plan.height {
            refuse!(
                "the ground is {} cubes high, so the height cannot be less",
                plan.land.tallest()
            );
        }
        let sources = std::mem::take(&mut plan.sources);
        let bare = Self::new(plan.clone())?.terrain;
        for (n, mut source) in (1..).zip(sources) {
            let [x, y, z] = source.at.xyz();
            let has_column = bare.cube([x, 0, z]).is_some();
            let was_on_ground = self.terrain.ground(x, z, LARGEST[1]) == y;
            let follows_ground = was_on_ground && has_column && plan.land != self.plan.land;
            let y = if follows_ground { bare.ground(x, z, LARGEST[1]) } else { y };
            let span = on_map(Span::of([x, y, z]), bare.size).at(&format!("source {n}"))?;
            source.at = Cube::new(span.low);
            plan.sources.push(source);
        }
        Ok(Self { pushes: self.pushes, ..Self::new(plan)? })
    }
}
