//! What a brush does to a state, and what that costs.

use crate::brush::{Dab, Rebuilt, Tool, dabs};
use crate::obstacle::Geometry;
use crate::placement::Occupancy;
use crate::plan::{MOST_OBSTACLES, MOST_REGIONS};
use crate::random::Random;
use crate::space::{Region, Vector};
use crate::world::{Cause, ParticleWorld};
use sloshbox_kit::{Edit, Result, World, refuse};
use std::sync::Arc;

/// The most points in all the strokes of spray and eraser that the start holds, and the most tiles
/// that they may cover.
const MOST_START_POINTS: usize = 4000;
const MOST_START_TILES: u64 = 10_000_000;
/// A spray tries to put a disc on this share of the tiles under it.
const SPRAY_COVER: f64 = 0.25;

impl ParticleWorld {
    /// Whether painting is sure not to be refused halfway, so that it needs no trial on a copy.
    pub fn is_within_limits(&self, tool: Tool, dabs: &[Dab]) -> bool {
        let plan = &*self.plan;
        let diameter = plan.space.diameter;
        match tool {
            Tool::Spray(_) => true,
            Tool::Emitter(..) => plan.emitters.len() < MOST_REGIONS,
            Tool::Sink => plan.sinks.len() < MOST_REGIONS,
            Tool::Wall => {
                // The outline of a dab's bounds is at least as long as what the dab builds.
                let longest: f64 =
                    dabs.iter().map(|dab| 2.0 * half_perimeter(dab.bounds) / diameter).sum();
                plan.obstacles.len() < MOST_OBSTACLES
                    && self.geometry.length_with(longest).is_some()
            }
            // Cutting a line makes two obstacles, which may pass the limit.
            Tool::Erase => !dabs.iter().any(|dab| dab.is_near_obstacles(&self.geometry, diameter)),
            Tool::Wing { .. } => false,
        }
    }

    /// See [`sloshbox_kit::Editing::edit_work`].
    pub fn painting_work(&self, tool: Tool, dabs: &[Dab]) -> u64 {
        let space = self.plan.space;
        let stretches = dabs.len() as u64;
        // Each dab scans all discs, which takes about a 500th of a tick.
        let scans = stretches * (100 + self.work() / 500);
        let in_box = dabs.iter().filter_map(|dab| space.whole().overlap(dab.bounds));
        scans
            + match tool {
                Tool::Spray(_) => in_box.map(|it| (it.area() / space.disc_area()) as u64).sum(),
                // Each stretch spaces the posts of the whole line anew.
                Tool::Wall => {
                    stretches * (in_box.map(half_perimeter).sum::<f64>() / space.diameter) as u64
                        / 8
                }
                Tool::Wing { .. } => stretches * self.work() / 15,
                // Each stretch near an obstacle lays out all posts anew, and tests the discs on them.
                Tool::Erase => {
                    let is_near =
                        |dab: &&Dab| dab.is_near_obstacles(&self.geometry, space.diameter);
                    let each = 4 * self.geometry.posts.len() as u64 + self.work() / 60;
                    dabs.iter().filter(is_near).count() as u64 * each
                }
                Tool::Emitter(..) | Tool::Sink => 0,
            }
    }

    pub fn painted(&self, tool: Tool, dabs: &[Dab]) -> Result<Self> {
        let mut painted = self.clone();
        painted.paint(tool, dabs)?;
        Ok(painted)
    }

    /// If it is refused, the state may be left half changed.
    pub fn paint(&mut self, tool: Tool, dabs: &[Dab]) -> Result<()> {
        for &dab in dabs {
            match Arc::make_mut(&mut self.plan).paint(tool, dab, &self.geometry)? {
                Rebuilt::Nothing => {}
                Rebuilt::Last => self.rebuild_last_obstacle()?,
                Rebuilt::From(old) => {
                    // An obstacle that is kept keeps its load. Their order has not changed, so each
                    // search goes on from where the last one ended.
                    let mut searched = 0;
                    let mut load = |obstacle| {
                        searched += old[searched..].iter().position(|it| it == obstacle)? + 1;
                        Some(self.loads[searched - 1])
                    };
                    let loads = self.plan.obstacles.iter().map(|it| load(it).unwrap_or_default());
                    self.loads = loads.collect();
                    self.geometry = Geometry::new(&self.plan.obstacles, &self.plan.space)?.into();
                    self.remove_obstructed_discs(0, None);
                }
            }
            self.paint_discs(tool, dab);
        }
        if matches!(tool, Tool::Spray(_) | Tool::Emitter(..)) {
            self.update_fast_speed();
        }
        Ok(())
    }

    fn rebuild_last_obstacle(&mut self) -> Result<()> {
        let space = self.plan.space;
        let last = self.plan.obstacles.len() - 1;
        let geometry = Arc::make_mut(&mut self.geometry);
        geometry.truncate(last, &space);
        let first_post = geometry.posts.len();
        geometry.push(&self.plan.obstacles[last], &space)?;
        let reach = geometry.outlines[last].bounds.grown(space.diameter);
        self.loads.truncate(last);
        self.loads.push(Vector::default());
        if self.is_clear_of_obstacles {
            // Where the box wraps, a post also reaches discs at the other end.
            self.remove_obstructed_discs(first_post, (space.wraps == [false; 2]).then_some(reach));
        } else {
            self.remove_obstructed_discs(0, None);
        }
        Ok(())
    }

    /// Removes the discs that obstacles overlap, and books them. It looks only at the posts from
    /// `first_post` on, and only at the discs `within` a region, if one is given.
    fn remove_obstructed_discs(&mut self, first_post: usize, within: Option<Region>) {
        let whole = self.plan.space.whole();
        let occupancy = Occupancy::of_posts(self, &self.geometry.posts[first_post..], whole, 0);
        let near = self.discs.iter().filter(|disc| within.is_none_or(|it| it.contains(disc.at)));
        let obstructed = near.filter(|disc| occupancy.obstruction(self, disc.at).is_some());
        let going: Vec<_> = obstructed.map(|disc| disc.id).collect();
        if !going.is_empty() {
            self.remove(Cause::Erased, |disc| going.binary_search(&disc.id).is_ok());
        }
        self.is_clear_of_obstacles = true;
    }

    fn paint_discs(&mut self, tool: Tool, dab: Dab) {
        match (tool, self.plan.space.whole().overlap(dab.bounds)) {
            (Tool::Erase, Some(_)) if self.discs.iter().any(|disc| dab.covers(disc.at)) => {
                self.remove(Cause::Erased, |disc| dab.covers(disc.at))
            }
            (Tool::Spray(distribution), Some(region)) => {
                let tries =
                    (SPRAY_COVER * region.area() / self.plan.space.disc_area()).ceil() as usize;
                let mut occupancy = Occupancy::new(self, region, tries);
                let mut random = Random::new(self, 0);
                for _ in 0..tries {
                    let at = region.point(random.uniform(), random.uniform());
                    if dab.covers(at) {
                        occupancy.put(self, Cause::Sprayed, at, random.velocity(&distribution));
                    }
                }
            }
            _ => {}
        }
    }

    /// Sprays and erases the discs of the start again.
    pub fn replay_strokes(&mut self) -> Result<()> {
        let plan = self.plan.clone();
        let mut work = Vec::new();
        for edit in &plan.strokes {
            let Edit::Paint { shape, with } = edit else { continue };
            // A box that has shrunk may leave a stroke outside.
            if edit.cost(self.area()).is_ok() {
                let tool = Tool::read(with, &plan)?;
                work.extend(dabs(shape, &plan)?.into_iter().map(|dab| (tool, dab)));
            }
            let tiles: f64 =
                work.iter().map(|(_, dab)| dab.bounds.area() / plan.space.disc_area()).sum();
            if work.len() > MOST_START_POINTS || tiles > MOST_START_TILES as f64 {
                refuse!(
                    PastLimit: "the start holds at most {MOST_START_POINTS} stretches of spray and eraser, and fewer large ones; step once, and go on"
                );
            }
        }
        for (tool, dab) in work {
            self.paint_discs(tool, dab);
        }
        Ok(())
    }
}

fn half_perimeter(region: Region) -> f64 {
    region.size[0] + region.size[1]
}
