//! Digging, building, pouring and placing sources, at the start or later.

use crate::cube::{Cube, LARGEST, Span};
use crate::ledger::Cause;
use crate::plan::{MOST_SOURCES, Plan, Source};
use crate::terrain::Block;
use crate::thing::{Thing, on_map, read_span};
use crate::world::VoxelWorld;
use sloshbox_kit::{CheckedEdit, Edit, Editing, Place, RecordedParts, Result, Spot, names, refuse};

const MOST_WHEELS: usize = 256;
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
    pub fn set_block(&mut self, cube: Cube, block: Block) {
        if self.terrain.block(cube) == Block::Wheel {
            self.wheels.retain(|&wheel| wheel != cube);
        }
        if block == Block::Wheel {
            self.wheels.push(cube);
        }
        self.terrain.set(cube, block);
    }

    /// Takes all but `kept` units out of a cube, and books them.
    fn displace(&mut self, cube: Cube, kept: u8) {
        if let Some(&wet) = self.fluid.get(cube) {
            let displaced = wet.level.saturating_sub(kept);
            self.ledger.record(wet.flow, Cause::Displaced, -f64::from(displaced));
            self.fluid.change(cube).level -= displaced;
        }
    }

    fn remove_sources(&mut self, span: Span) {
        let gone: Vec<_> = self.sources.extract_if(.., |source| span.contains(source.at)).collect();
        for Source { at, .. } in gone {
            self.fluid.change(at).is_source = false;
            self.pass_root_down(at);
        }
    }

    /// Refuses what cannot be put in a span that is on the map.
    fn check_put(&self, span: Span, thing: Thing) -> Result<()> {
        let corner = Cube::new(span.low);
        match thing {
            Thing::Block(Block::Wheel)
                if self.wheels.len() as u64 + span.volume() > MOST_WHEELS as u64 =>
            {
                refuse!(PastLimit: "a scene holds at most {MOST_WHEELS} wheels")
            }
            Thing::Source(..) if span.volume() > 1 => refuse!("a source is one cube"),
            Thing::Source(..) if self.terrain.block(corner).is_full() => {
                let [x, _, z] = span.low;
                refuse!(
                    "{corner} is inside rock; the ground there ends under y = {}",
                    self.terrain.ground(x, z, LARGEST[1])
                )
            }
            Thing::Source(..)
                if self.sources.len() == MOST_SOURCES && self.source_at(corner).is_none() =>
            {
                refuse!(PastLimit: "a scene holds at most {MOST_SOURCES} sources")
            }
            _ => Ok(()),
        }
    }

    fn build(&mut self, span: Span, block: Block) {
        self.remove_sources(span);
        for cube in span.cubes() {
            self.set_block(cube, block);
            let floor = self.floor(cube);
            self.displace(cube, if block.is_full() { 0 } else { self.plan.full - floor });
            if self.fluid.get(cube).is_some() {
                self.fluid.change(cube).floor = floor;
            }
        }
        if !self.fluid.all().is_empty() {
            self.repair_links(&span.cubes().collect::<Vec<_>>());
        }
    }

    /// A refusal changes nothing.
    pub fn put(&mut self, span: Span, thing: Thing) -> Result<()> {
        let Some(span) = span.within(self.terrain.size) else { return Ok(()) };
        self.check_put(span, thing)?;
        self.busy_until = self.tick;
        match thing {
            Thing::Block(block) => self.build(span, block),
            Thing::Dam => {
                let top = span.high[1];
                let base = Span::between(span.low, [span.high[0], span.low[1], span.high[2]]);
                for [x, y, z] in base.cubes().map(Cube::xyz) {
                    let foot = self.terrain.ground(x, z, y).min(y);
                    self.build(Span::between([x, foot, z], [x, top, z]), Block::Wall);
                }
            }
            Thing::Pool(flow) => {
                for cube in span.cubes() {
                    if self.fluid.get(cube).is_none() && !self.terrain.block(cube).is_full() {
                        let parent = self.fullest_spiller(cube, |other| other.flow == flow);
                        self.add_wet_cube(cube, flow, parent);
                    }
                    if let Some(wet) = self.fluid.get(cube)
                        && wet.flow == flow
                    {
                        let units = self.room(wet);
                        self.fluid.change(cube).level += units;
                        self.ledger.record(flow, Cause::Poured, units.into());
                    }
                }
            }
            Thing::Source(flow, supply) => {
                let corner = Cube::new(span.low);
                self.remove_sources(span);
                if self.fluid.get(corner).is_some_and(|wet| wet.flow != flow) {
                    self.displace(corner, 0);
                    self.repair_links(&[corner]);
                }
                if self.fluid.get(corner).is_none() {
                    self.add_wet_cube(corner, flow, None);
                }
                let wet = self.fluid.change(corner);
                wet.is_source = true;
                wet.parent = None;
                self.pass_root_down(corner);
                self.sources.push(Source { at: corner, flow, supply });
            }
        }
        Ok(())
    }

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
