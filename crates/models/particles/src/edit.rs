//! Edits of a state. At the start they change the plan, from which the discs are made again.

use crate::brush::{Dab, Rebuilt, Tool, dabs};
use crate::crowd::{Draws, Room};
use crate::file::{MOST_OBSTACLES, MOST_REGIONS};
use crate::flight::Style;
use crate::gas::{Cause, Gas};
use crate::obstacle::Scenery;
use crate::plan::Plan;
use crate::space::{Region, Vector};
use sloshbox_kit::events::Events;
use sloshbox_kit::{Edit, Result, Shape, refuse};
use std::sync::Arc;

/// The most points in all the strokes of spray and eraser that the start holds, and the most tiles
/// that they may cover.
const MOST_START_POINTS: usize = 4000;
const MOST_START_TILES: u64 = 10_000_000;
/// A spray tries to put a disc on this share of the tiles under it.
const SPRAY_COVER: f64 = 0.25;

impl Gas {
    pub fn checked(&self, edit: &Edit) -> Result<Edit> {
        let Edit::Paint { shape, with } = edit else {
            let Edit::Set { .. } = edit else { refuse!("particles can only be painted on") };
            return Ok(edit.clone());
        };
        edit.cost(self.tiles())?;
        let tool = Tool::read(with, &self.plan)?;
        for dab in dabs(shape, &self.plan)? {
            Plan::empty(self.plan.space).paint(tool, dab, &Scenery::default())?;
        }
        let mut edit = edit.clone();
        if let Edit::Paint { shape: Shape::Stroke { points, .. }, .. } = &mut edit
            && points.len() == 1
        {
            points.push(points[0]);
        }
        Ok(edit)
    }

    /// The brush of a checked paint, and where it is put down.
    pub fn brushwork(&self, edit: &Edit) -> Result<(Tool, Vec<Dab>)> {
        let Edit::Paint { shape, with } = edit else { refuse!("particles can only be painted on") };
        Ok((Tool::read(with, &self.plan)?, dabs(shape, &self.plan)?))
    }

    /// Applies an edit, or refuses it and changes nothing.
    pub fn edit(&mut self, edit: &Edit) -> Result<()> {
        let edit = self.checked(edit)?;
        if let Edit::Set { key, value } = &edit {
            return self.set(key, value);
        }
        let (tool, dabs) = self.brushwork(&edit)?;
        if self.tick > 0 && self.is_within_limits(tool, &dabs) {
            return self.paint(tool, &dabs);
        }
        let mut painted = self.clone();
        painted.paint(tool, &dabs)?;
        *self = if self.tick > 0 { painted } else { self.restarted(&painted, tool, edit)? };
        Ok(())
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        if key == crate::STYLES.key {
            let n = crate::STYLES.members.iter().position(|member| member.id == value);
            let styles = [Style::Exact, Style::PushApart, Style::JumpAhead, Style::SortedList];
            self.style = styles[n.unwrap_or(0)];
            return Ok(());
        }
        let mut plan = (*self.plan).clone();
        plan.set(key, value)?;
        *self = Self { style: self.style, ..Self::new(plan)? };
        Ok(())
    }

    /// The start that has `edit` in its plan, given what it `painted` on this one.
    fn restarted(&self, painted: &Self, tool: Tool, edit: Edit) -> Result<Self> {
        let mut plan = (*painted.plan).clone();
        if matches!(tool, Tool::Wall | Tool::Wing { .. }) {
            let room = Room::of_obstacles(painted, plan.space.whole(), 0);
            plan.listed.retain(|disc| room.hindrance(painted, disc.at).is_none());
        }
        if painted.next_id > self.next_id
            || matches!(tool, Tool::Erase) && painted.discs.len() < self.discs.len()
        {
            // An eraser's stroke is kept for the discs alone: its work on the plan is done.
            if !plan.strokes.last_mut().is_some_and(|last| last.absorb(&edit)) {
                plan.strokes.push(edit);
            }
        }
        Ok(Self { style: self.style, ..Self::new(plan)? })
    }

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
                let longest: f64 = dabs.iter().map(|dab| 2.0 * girth(dab.bounds) / diameter).sum();
                plan.obstacles.len() < MOST_OBSTACLES && self.scenery.length_with(longest).is_some()
            }
            // Cutting a line makes two.
            Tool::Erase => !dabs.iter().any(|dab| dab.is_near_obstacles(&self.scenery, diameter)),
            Tool::Wing { .. } => false,
        }
    }

    /// See [`sloshbox_kit::World::edit_work`].
    pub fn painting_work(&self, tool: Tool, dabs: &[Dab]) -> u64 {
        let space = self.plan.space;
        let stretches = dabs.len() as u64;
        // Each dab glances at every disc, which takes about a 500th of a tick.
        let glances = stretches * (100 + self.work() / 500);
        let in_box = dabs.iter().filter_map(|dab| space.whole().overlap(dab.bounds));
        glances
            + match tool {
                Tool::Spray(_) => in_box.map(|it| (it.area() / space.disc_area()) as u64).sum(),
                // Each stretch spaces the posts of the whole line anew.
                Tool::Wall => {
                    stretches * (in_box.map(girth).sum::<f64>() / space.diameter) as u64 / 8
                }
                Tool::Wing { .. } => stretches * self.work() / 15,
                // Each stretch near an obstacle lays out all posts anew, and tests the discs on them.
                Tool::Erase => {
                    let is_near = |dab: &&Dab| dab.is_near_obstacles(&self.scenery, space.diameter);
                    let each = 4 * self.scenery.posts.len() as u64 + self.work() / 60;
                    dabs.iter().filter(is_near).count() as u64 * each
                }
                Tool::Emitter(..) | Tool::Sink => 0,
            }
    }

    /// If it is refused, the state may be left half changed.
    fn paint(&mut self, tool: Tool, dabs: &[Dab]) -> Result<()> {
        for &dab in dabs {
            match Arc::make_mut(&mut self.plan).paint(tool, dab, &self.scenery)? {
                Rebuilt::Nothing => {}
                Rebuilt::Last => self.rebuild_last_obstacle()?,
                Rebuilt::From(old) => {
                    // Those that are kept stay in their order, so each search goes on from the last.
                    let mut searched = 0;
                    let mut load = |obstacle| {
                        searched += old[searched..].iter().position(|it| it == obstacle)? + 1;
                        Some(self.loads[searched - 1])
                    };
                    let loads = self.plan.obstacles.iter().map(|it| load(it).unwrap_or_default());
                    self.loads = loads.collect();
                    self.scenery = Scenery::new(&self.plan.obstacles, &self.plan.space)?.into();
                    self.remove_hindered_discs(0, None);
                }
            }
            self.paint_discs(tool, dab);
        }
        if matches!(tool, Tool::Spray(_) | Tool::Emitter(..)) {
            self.note_speeds();
        }
        Ok(())
    }

    fn rebuild_last_obstacle(&mut self) -> Result<()> {
        let space = self.plan.space;
        let last = self.plan.obstacles.len() - 1;
        let scenery = Arc::make_mut(&mut self.scenery);
        scenery.truncate(last, &space);
        let first_post = scenery.posts.len();
        scenery.push(&self.plan.obstacles[last], &space)?;
        let reach = scenery.outlines[last].bounds.grown(space.diameter);
        self.loads.truncate(last);
        self.loads.push(Vector::default());
        if self.is_clear_of_obstacles {
            // Where the box wraps, a post also reaches discs at the other end.
            self.remove_hindered_discs(first_post, (space.wraps == [false; 2]).then_some(reach));
        } else {
            self.remove_hindered_discs(0, None);
        }
        Ok(())
    }

    /// Discs that obstacles overlap go, through the ledger. Only the posts from `first_post` on
    /// are looked at, and only the discs `within` a region, if one is given.
    fn remove_hindered_discs(&mut self, first_post: usize, within: Option<Region>) {
        let whole = self.plan.space.whole();
        let room = Room::of_posts(self, &self.scenery.posts[first_post..], whole, 0);
        let near = self.discs.iter().filter(|disc| within.is_none_or(|it| it.contains(disc.at)));
        let hindered = near.filter(|disc| room.hindrance(self, disc.at).is_some());
        let going: Vec<_> = hindered.map(|disc| disc.id).collect();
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
            (Tool::Spray(crowd), Some(region)) => {
                let tries =
                    (SPRAY_COVER * region.area() / self.plan.space.disc_area()).ceil() as usize;
                let (mut room, mut draws) = (Room::new(self, region, tries), Draws::new(self, 0));
                for _ in 0..tries {
                    let at = region.point(draws.share(), draws.share());
                    if dab.covers(at) {
                        room.put(self, Cause::Sprayed, at, draws.velocity(&crowd));
                    }
                }
            }
            _ => {}
        }
    }

    pub fn replay_strokes(&mut self) -> Result<()> {
        let (plan, mut work) = (self.plan.clone(), Vec::new());
        for edit in &plan.strokes {
            let Edit::Paint { shape, with } = edit else { continue };
            // A box that has shrunk may leave a stroke outside.
            if edit.cost(self.tiles()).is_ok() {
                let tool = Tool::read(with, &plan)?;
                work.extend(dabs(shape, &plan)?.into_iter().map(|dab| (tool, dab)));
            }
            let tiles: f64 =
                work.iter().map(|it| it.1.bounds.area() / plan.space.disc_area()).sum();
            if work.len() > MOST_START_POINTS || tiles > MOST_START_TILES as f64 {
                refuse!(
                    PastLimit: "the start holds at most {MOST_START_POINTS} stretches of spray and eraser, and fewer large ones; step once, and go on"
                );
            }
        }
        work.into_iter().for_each(|(tool, dab)| self.paint_discs(tool, dab));
        Ok(())
    }
}

/// Its width and its height together.
fn girth(region: Region) -> f64 {
    region.size[0] + region.size[1]
}
