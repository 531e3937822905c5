//! The push method: sources step outward to find room, and then what is too high is spread.

use super::{Cycle, DrawKind};
use crate::cube::{Face, Faces};
use crate::fluid::WetCube;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

impl Cycle<'_> {
    /// The faces through which a cube's flow can go on, into wet cubes or dry ones.
    fn outlets(&self, wet: &WetCube) -> Faces {
        let mut outlets = wet.wet_faces;
        for face in wet.dry_faces {
            if self.world.spills(wet, face) {
                outlets.add(face);
            }
        }
        outlets
    }

    /// Each source fills the cubes that it can reach through full ones: the lowest first, then the
    /// nearest.
    pub(super) fn push(&mut self) {
        for source in 0..self.supply_left.len() {
            let from = self.world.sources[source];
            let mut turns = BinaryHeap::from([Reverse(self.turn(from.at, 0))]);
            let mut seen = HashSet::from([from.at.0]);
            while let Some(Reverse(turn)) = turns.pop().filter(|_| self.supply_left[source] > 0) {
                let (cube, steps) = Self::unpack_turn(turn);
                if self.world.fluid.get(cube).is_none() {
                    let parent = self.world.fullest_spiller(cube, |other| other.flow == from.flow);
                    self.world.add_wet_cube(cube, from.flow, parent);
                }
                let units = u16::from(self.world.room(&self.world.fluid[cube]))
                    .min(self.supply_left[source]);
                if units > 0 {
                    self.supply(DrawKind::Push, source, cube, units as u8);
                }
                let further = (steps + 1).min(0x3fff);
                for face in self.outlets(&self.world.fluid[cube]) {
                    let next = cube.across(face);
                    if seen.insert(next.0) {
                        turns.push(Reverse(self.turn(next, further)));
                    }
                }
            }
        }
    }

    /// What a cube would give through a face: down, all that fits; sideways, one unit.
    fn smoothing_units(&self, wet: &WetCube, face: Face) -> u8 {
        let world = &*self.world;
        let next = wet.at.across(face);
        let surface = match world.fluid.get(next) {
            Some(other) if wet.wet_faces.has(face) => other.surface(),
            None if world.spills(wet, face) => world.floor(next),
            _ => return 0,
        };
        match face {
            _ if !world.can_spare(wet, next.y(), surface) => 0,
            Face::Down => {
                (wet.level - u8::from(world.keeps_last_unit(wet))).min(world.plan.full - surface)
            }
            _ => 1,
        }
    }

    pub(super) fn smooth(&mut self) {
        let open = |wet: &WetCube| wet.wet_faces.union(wet.dry_faces).without(Face::Up);
        let is_too_high =
            |wet: &&WetCube| open(wet).any(|face| self.smoothing_units(wet, face) > 0);
        let givers = self.world.fluid.all().iter().filter(is_too_high);
        let mut turns: Vec<_> = givers.map(|wet| self.turn(wet.at, 0)).collect();
        turns.sort_unstable();
        for (cube, _) in turns.into_iter().map(Self::unpack_turn) {
            let mut faces: Vec<_> = open(&self.world.fluid[cube]).collect();
            faces.sort_unstable_by_key(|&face| self.turn(cube.across(face), 0));
            for face in faces {
                let wet = self.world.fluid[cube];
                let next = cube.across(face);
                let units = self.smoothing_units(&wet, face);
                if units == 0 {
                    continue;
                }
                if wet.dry_faces.has(face) {
                    self.world.add_wet_cube(next, wet.flow, Some(face.opposite()));
                }
                let levels = [self.raise(next, units), self.lower(cube, units)];
                self.report(DrawKind::Smoothing, next, Some(cube), units.into(), levels);
            }
        }
    }
}
