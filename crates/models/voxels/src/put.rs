//! Digging, building, pouring and placing sources.

use crate::cube::{Cube, LARGEST, Span};
use crate::ledger::Cause;
use crate::plan::{MOST_SOURCES, Source};
use crate::terrain::Block;
use crate::thing::Thing;
use crate::world::VoxelWorld;
use sloshbox_kit::{Result, refuse};

const MOST_WHEELS: usize = 256;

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
}
