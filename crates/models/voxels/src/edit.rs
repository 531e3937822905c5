//! Digging, building, pouring and placing sources, at the start or later.

use crate::books::{Books, Cause};
use crate::cube::{Cube, LARGEST, Span};
use crate::plan::{MOST_SOURCES, Plan, Source};
use crate::terrain::Block;
use crate::thing::{Thing, on_map, read_span};
use crate::valley::Valley;
use sloshbox_kit::{Edit, Result, names, refuse};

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

impl Valley {
    pub fn set_block(&mut self, cube: Cube, block: Block) {
        if self.terrain.block(cube) == Block::Wheel {
            self.wheels.retain(|&wheel| wheel != cube);
        }
        self.wheels.extend((block == Block::Wheel).then_some(cube));
        self.terrain.set(cube, block);
    }

    /// Takes out of a cube all but so many units, through the ledger.
    fn displace(&mut self, cube: Cube, kept: u8) {
        if let Some(&wet) = self.flood.get(cube) {
            self.books.record(
                wet.flow,
                Cause::Displaced,
                i32::from(wet.level.min(kept)) - i32::from(wet.level),
            );
            self.flood.stir(cube).level = wet.level.min(kept);
        }
    }

    fn remove_sources(&mut self, span: Span) {
        let gone: Vec<_> = self.sources.extract_if(.., |source| span.contains(source.at)).collect();
        for Source { at, .. } in gone {
            self.flood.stir(at).is_source = false;
            self.pass_root_down(at);
        }
    }

    /// Refuses what cannot be put in a span that is on the map.
    pub fn check_put(&self, span: Span, thing: Thing) -> Result<()> {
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
            if self.flood.get(cube).is_some() {
                self.flood.stir(cube).floor = floor;
            }
        }
        if !self.flood.all().is_empty() {
            self.mend(&span.cubes().collect::<Vec<_>>());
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
                    if self.flood.get(cube).is_none() && !self.terrain.block(cube).is_full() {
                        let parent = self.fullest_spiller(cube, |other| other.flow == flow);
                        self.moisten(cube, flow, parent);
                    }
                    if let Some(units) = self
                        .flood
                        .get(cube)
                        .filter(|wet| wet.flow == flow)
                        .map(|wet| self.room(wet))
                    {
                        self.flood.stir(cube).level += units;
                        self.books.record(flow, Cause::Poured, units.into());
                    }
                }
            }
            Thing::Source(flow, supply) => {
                let corner = Cube::new(span.low);
                self.remove_sources(span);
                if self.flood.get(corner).is_some_and(|wet| wet.flow != flow) {
                    self.displace(corner, 0);
                    self.mend(&[corner]);
                }
                if self.flood.get(corner).is_none() {
                    self.moisten(corner, flow, None);
                }
                let wet = self.flood.stir(corner);
                (wet.is_source, wet.parent) = (true, None);
                self.pass_root_down(corner);
                self.sources.push(Source { at: corner, flow, supply });
            }
        }
        Ok(())
    }

    /// The part of an edit's span that is on the map, and what it puts there.
    pub fn read_put(&self, edit: &Edit) -> Result<(Span, Thing)> {
        let (span, thing) = read_put(edit)?;
        let span = on_map(span, self.terrain.size)?;
        let volume = thing.volume_in(span);
        if volume > MOST_EDIT_VOLUME {
            refuse!("an edit changes at most {MOST_EDIT_VOLUME} cubes, not {volume}");
        }
        Ok((span, thing))
    }

    pub fn checked(&self, edit: &Edit) -> Result<Edit> {
        if let Edit::Set { .. } = edit {
            return Ok(edit.clone());
        }
        let (span, thing) = self.read_put(edit)?;
        Ok(write_put(span, thing))
    }

    /// Applies an edit, or refuses it and changes nothing.
    pub fn edit(&mut self, edit: &Edit) -> Result<()> {
        match edit {
            Edit::Set { key, value } if key == crate::METHODS.key => self.pushes = value == "push",
            Edit::Set { key, value } => {
                let mut plan = (*self.plan).clone();
                plan.set(key, value)?;
                *self = self.restarted(plan)?;
            }
            _ => {
                let (span, thing) = self.read_put(edit)?;
                if self.tick > 0 {
                    self.put(span, thing)?;
                } else {
                    *self = self.start_with(span, thing)?;
                }
            }
        }
        Ok(())
    }

    fn start_with(&self, span: Span, thing: Thing) -> Result<Self> {
        let mut plan = (*self.plan).clone();
        let mut valley = self.clone();
        valley.put(span, thing)?;
        plan.sources = valley.sources.clone();
        plan.puts.extend((!matches!(thing, Thing::Source(..))).then_some((span, thing)));
        plan.check_puts()?;
        if plan.puts.iter().any(|put| matches!(put.1, Thing::Pool(_)))
            || valley.terrain.is_at_edge(Cube::new(span.low))
        {
            // The links in a pool, and the ages of flow-outs, depend on the order in which they were made.
            return self.restarted(plan);
        }
        Ok(Self { plan: plan.into(), books: Books::open(&valley.flood), ..valley })
    }

    /// Where the land has changed, a source that stood on the ground moves with it.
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
            let cube = |y| {
                on_map(Span::between([x, y, z], [x, y, z]), bare.size)
                    .map_err(|it| it.at(&format!("source {n}")))
            };
            let is_on_ground =
                self.terrain.ground(x, z, LARGEST[1]) == y && plan.land != self.plan.land;
            let y = if is_on_ground && cube(0).is_ok() { bare.ground(x, z, LARGEST[1]) } else { y };
            source.at = Cube::new(cube(y)?.low);
            plan.sources.push(source);
        }
        Ok(Self { pushes: self.pushes, ..Self::new(plan)? })
    }
}
