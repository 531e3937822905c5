//! The state, and a tick of it.

use crate::averages::Averages;
use crate::flight::{self, Hit, Style};
use crate::obstacle::Scenery;
use crate::plan::Plan;
use crate::space::Vector;
use crate::{TICK, TICKS_PER_SECOND, crowd, forces};
use sloshbox_kit::{Account, Entry, Ledger, Result};
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub at: Vector,
    pub velocity: Vector,
    pub mass: f64,
    /// From 0, in order of making.
    pub id: u32,
    pub trail: Trail,
}

/// The last two legs of a disc's path, for its tail. Times are in seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trail {
    /// How long it has flown since its last bounce.
    pub age: f32,
    /// The velocity and the duration of the leg before that bounce.
    pub incoming: [f32; 2],
    pub leg: f32,
}

#[derive(Clone, Copy)]
pub enum Cause {
    Emitted,
    Sprayed,
    Sunk,
    Erased,
}

const CAUSES: [&str; 4] = ["From emitters", "Sprayed", "Into sinks", "Erased or built over"];

/// Counts since the start, unless they say otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub seconds: f64,
    /// The impulse times the distance of each collision between two discs, summed.
    pub virial: f64,
    /// In the last tick: all collisions, those between two discs, and all that the queue handled.
    pub collisions: u32,
    pub pairs: u32,
    pub events: u32,
    /// The seconds that the last tick ran for.
    pub ran: f64,
    pub ticks_cut_short: u32,
    /// Discs for which an emitter found no room: in all, and the share of those due of late.
    pub blocked: u64,
    pub blocked_share: f64,
    pub stale: u64,
    pub stuck: u64,
    pub seconds_gained: f64,
}

#[derive(Clone)]
pub struct Gas {
    pub plan: Arc<Plan>,
    pub scenery: Arc<Scenery>,
    pub style: Style,
    pub tick: u32,
    /// In order of their ids.
    pub discs: Vec<Disc>,
    pub next_id: u32,
    /// Places in `discs`.
    pub bonds: Vec<[u32; 2]>,
    /// The force on each obstacle, averaged over about a second.
    pub loads: Vec<Vector>,
    /// An edit has removed every disc that an obstacle overlaps, and none has moved since.
    pub is_clear_of_obstacles: bool,
    pub averages: Averages,
    pub tally: Tally,
    /// A speed that counts as fast in this scene, for colours and tails.
    pub brisk: f64,
    pub start_mass: f64,
    /// By [`Cause`]; what leaves is negative.
    pub books: [f64; CAUSES.len()],
}

impl Gas {
    pub fn new(plan: Plan) -> Result<Self> {
        plan.check_box()?;
        let mut gas = Self {
            scenery: Scenery::new(&plan.obstacles, &plan.space)?.into(),
            style: Style::Exact,
            tick: 0,
            discs: Vec::new(),
            next_id: 0,
            bonds: Vec::new(),
            loads: vec![Vector::default(); plan.obstacles.len()],
            is_clear_of_obstacles: false,
            averages: Averages::new(&plan.space),
            tally: Tally { ran: TICK, ..Tally::default() },
            brisk: 0.0,
            start_mass: 0.0,
            books: Default::default(),
            plan: plan.into(),
        };
        crowd::populate(&mut gas)?;
        gas.replay_strokes()?;
        (gas.start_mass, gas.books) = (gas.mass(), Default::default());
        gas.averages.add(&gas.discs, 1.0);
        gas.note_speeds();
        Ok(gas)
    }

    pub fn note_speeds(&mut self) {
        let plan = &self.plan;
        let squares: f64 = self.discs.iter().map(|disc| disc.velocity.squared()).sum();
        let own = 1.5 * (squares / self.discs.len().max(1) as f64).sqrt();
        let emitted = plan.emitters.iter().map(|it| 1.3 * (it.0.velocity.length() + it.0.speed));
        let fallen = (plan.gravity.abs() * plan.space.size[1]).sqrt();
        self.brisk = emitted.chain([own, fallen, plan.wind.length()]).fold(self.brisk, f64::max);
    }

    /// `watch` sees each collision. If it says to stop, the state is left as it is at that moment.
    pub fn advance(&mut self, readably: bool, watch: &mut impl FnMut(&Hit) -> bool) {
        self.is_clear_of_obstacles = false;
        let Some(flown) = flight::fly(self, readably, watch) else { return };
        self.tick += 1;
        let weight = |ticks: u32| 1.0 / f64::from(ticks.min(TICKS_PER_SECOND));
        let ran = self.tally.ran;
        for (load, impulse) in self.loads.iter_mut().zip(flown.impulses).filter(|_| ran > 0.0) {
            *load += (impulse * (1.0 / ran) - *load) * weight(self.tick);
        }
        forces::tie(self, &flown.met);
        forces::kick(self, ran);
        let plan = self.plan.clone();
        if !plan.sinks.is_empty() {
            self.remove(Cause::Sunk, |disc| plan.sinks.iter().any(|sink| sink.contains(disc.at)));
        }
        crowd::emit(self);
        self.tally.seconds += ran;
        self.averages.add(&self.discs, weight(self.tick + 1) as f32);
    }

    pub fn add(&mut self, cause: Cause, at: Vector, velocity: Vector, mass: f64) {
        self.discs.push(Disc { at, velocity, mass, id: self.next_id, trail: Trail::default() });
        self.next_id += 1;
        self.books[cause as usize] += mass;
    }

    pub fn remove(&mut self, cause: Cause, goes: impl Fn(&Disc) -> bool) {
        // Bonds name discs by their places, which are about to change.
        let has_bonds = !self.bonds.is_empty();
        let mut places = Vec::with_capacity(if has_bonds { self.discs.len() } else { 0 });
        let mut kept = 0;
        self.discs.retain(|disc| {
            let stays = !goes(disc);
            if has_bonds {
                places.push(stays.then_some(kept));
            }
            kept += u32::from(stays);
            self.books[cause as usize] -= if stays { 0.0 } else { disc.mass };
            stays
        });
        let renumbered = |&[a, b]: &[u32; 2]| Some([places[a as usize]?, places[b as usize]?]);
        self.bonds = self.bonds.iter().filter_map(renumbered).collect();
    }

    pub fn find(&self, id: u32) -> Option<usize> {
        self.discs.binary_search_by_key(&id, |disc| disc.id).ok()
    }

    pub fn mass(&self) -> f64 {
        self.discs.iter().fold(0.0, |sum, disc| sum + disc.mass)
    }

    pub fn has_sunk(&self) -> bool {
        self.books[Cause::Sunk as usize] != 0.0
    }

    pub fn books(&self) -> Ledger {
        let lines = CAUSES.into_iter().zip(self.books).filter(|line| line.1 != 0.0);
        let account = Account {
            name: "Discs".into(),
            start: self.start_mass,
            now: self.mass(),
            entries: lines.map(|(cause, amount)| Entry { cause, amount }).collect(),
        };
        Ledger::new(vec![account], 1e-10)
    }
}
