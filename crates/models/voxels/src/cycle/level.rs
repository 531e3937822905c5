//! The pull method once sources are spent: each cube in turn takes a unit from one that can spare it.

use super::{Cycle, DrawKind};
use crate::cube::{Cube, Face};
use crate::fluid::WetCube;
use crate::world::KEEPING_CYCLES;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

impl Cycle<'_> {
    /// The cube that gives to a wet one in its turn, if any does.
    fn giver(&self, wet: &WetCube) -> Option<(Cube, DrawKind)> {
        let world = &*self.world;
        if world.room(wet) == 0 {
            return None;
        }
        let spares = |cube: &Cube| world.can_spare(&world.fluid[*cube], wet.at.y(), wet.surface());
        let root = self.root(wet);
        if !root.is_source() && spares(&root.cube()) {
            return Some((root.cube(), DrawKind::Ancestor));
        }
        if let Some(parent) = wet.parent().filter(spares) {
            return Some((parent, DrawKind::Parent));
        }
        // Within a source's own flow, only what lies above gives without being the parent.
        let may_give = |other: &&WetCube| {
            other.at.y() > wet.at.y() || !root.is_source() || self.root(other) != root
        };
        let near = wet.wet_faces.without(Face::Down).map(|face| wet.at.across(face)).filter(spares);
        let fullest = near
            .map(|cube| &world.fluid[cube])
            .filter(may_give)
            .max_by_key(|other| world.fullness(other));
        Some((fullest?.at, DrawKind::Neighbour))
    }

    /// The cube that gives to a dry one in its turn, and the face to its new parent.
    fn first_giver(&self, cube: Cube) -> Option<(Cube, DrawKind, Face)> {
        let world = &*self.world;
        let giver = |parent: &WetCube| {
            let root = self.root(parent);
            let givers = [(root.cube(), DrawKind::Ancestor), (parent.at, DrawKind::Parent)];
            let spares = |&(giver, _): &(Cube, DrawKind)| {
                world.can_spare(&world.fluid[giver], cube.y(), world.floor(cube))
            };
            // A source gives only to its own children here, and not as an ancestor.
            givers.into_iter().skip(root.is_source().into()).find(spares)
        };
        let face = world
            .fullest_spiller(cube, |other| other.at.y() >= cube.y() && giver(other).is_some())?;
        let (giver, kind) = giver(&world.fluid[cube.across(face)])?;
        Some((giver, kind, face))
    }

    /// The cubes that may be able to take as things stand. `changed` is from the last cycle.
    fn takers(&self, changed: &[Cube]) -> Vec<Cube> {
        let world = &*self.world;
        let mut takers = Vec::new();
        // Those that stop keeping their last unit in this cycle, and so can give it.
        let mut released = Vec::new();
        for wet in self.unsettled() {
            takers.extend(wet.dry_faces.without(Face::Up).map(|face| wet.at.across(face)));
            if self.is_readable {
                takers.push(wet.at);
            } else if !wet.root.is_source() && world.room(wet) > 0 {
                // Its root may yet gain a unit, in its own turn.
                let root = &world.fluid[wet.root.cube()];
                if (root.at.y(), root.surface()) > (wet.at.y(), wet.surface()) {
                    takers.push(wet.at);
                }
            }
            if wet.supplied_in + KEEPING_CYCLES == world.tick {
                released.push(wet.at);
            }
        }
        if !self.is_readable {
            for &cube in changed.iter().chain(world.fluid.changed()).chain(&released) {
                takers.extend(self.takers_round(cube));
            }
        }
        takers
    }

    /// The cube and those that it could give to, if they can take now.
    #[inline(always)]
    fn takers_round(&self, cube: Cube) -> impl Iterator<Item = Cube> {
        let world = &*self.world;
        let wet = &self.world.fluid[cube];
        let near = wet.wet_faces.without(Face::Up).map(move |face| &world.fluid[cube.across(face)]);
        let needy = near.filter(|other| {
            world.room(other) > 0 && world.can_spare(wet, other.at.y(), other.surface())
        });
        needy.map(|other| other.at).chain(self.giver(wet).map(|_| cube))
    }

    pub(super) fn level(&mut self, changed: &[Cube]) {
        self.world.fluid.set_settled_aside(self.world.plan.full);
        let mut listed: Vec<_> =
            self.takers(changed).into_iter().map(|cube| self.turn(cube, 0)).collect();
        // The first turn comes last, to be popped.
        listed.sort_unstable_by(|a, b| b.cmp(a));
        // Those that a move has given a chance, and whose turn is still to come.
        let mut woken = BinaryHeap::new();
        let mut last = None;
        loop {
            let is_woken_first = woken
                .peek()
                .is_some_and(|Reverse(turn)| listed.last().is_none_or(|next| turn < next));
            let next =
                if is_woken_first { woken.pop().map(|Reverse(turn)| turn) } else { listed.pop() };
            let Some(turn) = next else { return };
            // A cube may be listed many times, and has one turn.
            if last.replace(turn) == Some(turn) {
                continue;
            }
            let (cube, _) = Self::unpack_turn(turn);
            let (giver, kind) = if let Some(wet) = self.world.fluid.get(cube) {
                let Some(found) = self.giver(wet) else { continue };
                found
            } else {
                let Some((giver, kind, parent)) = self.first_giver(cube) else { continue };
                self.world.add_wet_cube(cube, self.world.fluid[giver].flow, Some(parent));
                (giver, kind)
            };
            let levels = [self.raise(cube, 1), self.lower(giver, 1)];
            self.report(kind, cube, Some(giver), 1, levels);
            if !self.is_readable {
                let chances = self.takers_round(cube).chain([giver]).map(|cube| self.turn(cube, 0));
                woken.extend(chances.filter(|&later| later > turn).map(Reverse));
            }
            // A cube that has just become wet lets the dry ones beyond it draw from its root.
            if levels[0] == 0 {
                let beyond = self.world.fluid[cube].dry_faces.without(Face::Up);
                let chances = beyond.map(|face| self.turn(cube.across(face), 0));
                woken.extend(chances.filter(|&later| later > turn).map(Reverse));
            }
        }
    }
}
