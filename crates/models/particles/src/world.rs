//! The state, and a tick of it.

use crate::averages::Averages;
use crate::flight::{self, Collision, Style};
use crate::mean_flow::{MeanFlow, PRESSURE_TICKS};
use crate::obstacle::Geometry;
use crate::plan::{Distribution, MOST_DISCS, Plan};
use crate::space::{Space, Vector};
use crate::{TICK, TICKS_PER_SECOND, fan, forces, hash, placement};
use sloshbox_kit::number::brief;
use sloshbox_kit::text::count;
use sloshbox_kit::{Account, Analysis, Area, Ledger, MassLedger, Quantities, Result, World};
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

/// In the order of the ledger.
#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Emitted,
    Sprayed,
    Sunk,
    Erased,
}

impl sloshbox_kit::Cause for Cause {
    fn label(self) -> &'static str {
        match self {
            Self::Emitted => "From emitters",
            Self::Sprayed => "Sprayed",
            Self::Sunk => "Into sinks",
            Self::Erased => "Erased or built over",
        }
    }

    fn rank(self) -> u8 {
        self as u8
    }
}

/// Counts since the start, unless they say otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counters {
    pub seconds: f64,
    /// The impulse times the distance of each collision between two discs, summed.
    pub virial: f64,
    /// In the last tick.
    pub collisions: u32,
    /// Those of them that were between two discs.
    pub pairs: u32,
    /// All that the queue handled in the last tick.
    pub events: u32,
    /// The seconds that the last tick ran for.
    pub last_duration: f64,
    pub ticks_cut_short: u32,
    /// Discs for which an emitter found no room.
    pub blocked: u64,
    /// Their share of the discs that were due in the last few ticks.
    pub blocked_share: f64,
    pub stale: u64,
    pub stuck: u64,
    pub seconds_gained: f64,
}

#[derive(Clone)]
pub struct ParticleWorld {
    pub plan: Arc<Plan>,
    pub geometry: Arc<Geometry>,
    pub style: Style,
    pub tick: u32,
    /// In order of their ids.
    pub discs: Vec<Disc>,
    pub next_id: u32,
    /// Pairs of places in `discs`.
    pub bonds: Vec<[u32; 2]>,
    /// The force on each obstacle, averaged over about a second.
    pub loads: Vec<Vector>,
    /// An edit has removed every disc that an obstacle overlaps, and none has moved since.
    pub is_clear_of_obstacles: bool,
    pub averages: Averages,
    /// Kept only in a tunnel with a fan.
    pub flow: MeanFlow,
    pub counters: Counters,
    /// A speed that counts as fast in this scene, for colours and tails.
    pub fast_speed: f64,
    /// Discs are the only substance.
    pub ledger: MassLedger<(), Cause>,
}

impl ParticleWorld {
    pub fn new(plan: Plan) -> Result<Self> {
        plan.check_box()?;
        let mut world = Self {
            geometry: Geometry::new(&plan.obstacles, &plan.space)?.into(),
            style: Style::Exact,
            tick: 0,
            discs: Vec::new(),
            next_id: 0,
            bonds: Vec::new(),
            loads: vec![Vector::default(); plan.obstacles.len()],
            is_clear_of_obstacles: false,
            averages: Averages::new(&plan.space),
            flow: MeanFlow::default(),
            counters: Counters { last_duration: TICK, ..Counters::default() },
            fast_speed: 0.0,
            ledger: MassLedger::default(),
            plan: plan.into(),
        };
        placement::populate(&mut world)?;
        world.replay_strokes()?;
        world.ledger = MassLedger::new([((), world.mass())]);
        world.averages.add(&world.discs, 1.0);
        world.update_fast_speed();
        Ok(world)
    }

    /// It only ever rises, so that colours keep their meaning.
    pub fn update_fast_speed(&mut self) {
        let plan = &self.plan;
        let squares: f64 = self.discs.iter().map(|disc| disc.velocity.squared()).sum();
        let own = 1.5 * (squares / self.discs.len().max(1) as f64).sqrt();
        let fastest = |discs: Distribution| discs.velocity.length() + discs.speed;
        let emitted = plan.emitters.iter().map(|emitter| 1.3 * fastest(emitter.discs));
        let blown = 1.3 * plan.fan().map_or(0.0, fastest);
        let fallen = (plan.gravity.abs() * plan.space.size[1]).sqrt();
        self.fast_speed =
            emitted.chain([own, fallen, plan.wind.length(), blown]).fold(self.fast_speed, f64::max);
    }

    /// `observer` sees each collision. If it gives `false`, the state is left as it is at that moment.
    pub fn advance(&mut self, readably: bool, observer: &mut impl FnMut(&Collision) -> bool) {
        self.is_clear_of_obstacles = false;
        let Some(result) = flight::fly(self, readably, observer) else { return };
        self.tick += 1;
        let weight = |ticks: u32| 1.0 / f64::from(ticks.min(TICKS_PER_SECOND));
        let last_duration = self.counters.last_duration;
        if last_duration > 0.0 {
            for (load, impulse) in self.loads.iter_mut().zip(result.impulses) {
                *load += (impulse * (1.0 / last_duration) - *load) * weight(self.tick);
            }
        }
        forces::update_bonds(self, &result.pairs_to_bond);
        forces::kick(self, last_duration);
        let plan = self.plan.clone();
        if !plan.sinks.is_empty() {
            self.remove(Cause::Sunk, |disc| plan.sinks.iter().any(|sink| sink.contains(disc.at)));
        }
        placement::emit(self);
        fan::blow(self);
        self.counters.seconds += last_duration;
        self.averages.add(&self.discs, weight(self.tick + 1) as f32);
        if plan.fan().is_some() && last_duration > 0.0 {
            let share = 1.0 / self.tick.min(PRESSURE_TICKS) as f32;
            self.flow.add(&self.averages, &self.discs, &result.virials, last_duration, share);
        }
    }

    pub fn add(&mut self, cause: Cause, at: Vector, velocity: Vector, mass: f64) {
        self.discs.push(Disc { at, velocity, mass, id: self.next_id, trail: Trail::default() });
        self.next_id += 1;
        self.ledger.record((), cause, mass);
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
            if stays {
                kept += 1;
            } else {
                self.ledger.record((), cause, -disc.mass);
            }
            stays
        });
        let renumbered = |&[a, b]: &[u32; 2]| Some([places[a as usize]?, places[b as usize]?]);
        self.bonds = self.bonds.iter().filter_map(renumbered).collect();
    }

    /// The place in `discs` of the one with this id.
    pub fn place_of(&self, id: u32) -> Option<usize> {
        self.discs.binary_search_by_key(&id, |disc| disc.id).ok()
    }

    pub fn mass(&self) -> f64 {
        self.discs.iter().fold(0.0, |sum, disc| sum + disc.mass)
    }
}

impl World for ParticleWorld {
    fn tick(&self) -> u32 {
        self.tick
    }

    fn step(&mut self) {
        self.advance(false, &mut |_| true);
    }

    fn step_readably(&mut self) {
        self.advance(true, &mut |_| true);
    }

    fn still_since(&self) -> Option<u32> {
        let plan = &*self.plan;
        let is_left_alone = !plan.has_forces()
            && plan.fan().is_none()
            && plan.emitters.is_empty()
            && plan.sinks.is_empty();
        (is_left_alone && self.discs.iter().all(|disc| disc.velocity.squared() == 0.0))
            .then_some(self.tick)
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.discs[..])
            + size_of_val(&self.bonds[..])
            + self.averages.bytes()
            + self.flow.bytes()
    }

    fn work(&self) -> u64 {
        // Emitters are taken to run for ten seconds before sinks catch up.
        let emitted: f64 = self.plan.emitters.iter().map(|emitter| 10.0 * emitter.rate).sum();
        let room = self.plan.space.whole().area() / self.plan.space.disc_area();
        let discs = (self.discs.len() as f64).max(emitted.min(0.2 * room)) as usize;
        100 + 15 * (discs.min(MOST_DISCS) + self.geometry.posts.len()) as u64
    }

    fn hash(&self) -> u64 {
        hash::of(self)
    }

    fn area(&self) -> Area {
        let Space { size, diameter, .. } = self.plan.space;
        let [width, height] = size.0.map(|side| (side / diameter - 1e-9).ceil() as i32);
        // The page would stretch a map of one row, so there are at least two.
        Area::new(0, 0, width, height.max(2))
    }

    fn ledger(&self) -> Ledger {
        let unused = || Account { name: "Discs".into(), ..Account::default() };
        let account = self.ledger.account((), "Discs", self.mass()).unwrap_or_else(unused);
        Ledger::new(vec![account], 1e-10)
    }

    fn cautions(&self) -> Vec<String> {
        let counters = &self.counters;
        let mut cautions = Vec::new();
        if counters.ticks_cut_short > 0 {
            cautions.push(format!(
                "Discs are jammed or too fast: {} of the ticks ended early, at the limit of {} events. No collision was dropped; {} s have passed, not {}.",
                counters.ticks_cut_short,
                flight::most_events(self.discs.len()),
                brief(counters.seconds),
                brief(f64::from(self.tick) * TICK),
            ));
        }
        if counters.blocked_share > 0.5 && !self.plan.emitters.is_empty() {
            let cause = match self.discs.len() {
                MOST_DISCS => format!("The box holds the limit of {MOST_DISCS} discs"),
                _ => "An emitter is blocked".into(),
            };
            let blocked = counters.blocked;
            cautions.push(format!("{cause}: {blocked} discs found no room, and were not made."));
        }
        let space = self.plan.space;
        let bounds = self.geometry.outlines.iter().map(|it| it.bounds.grown(space.diameter));
        let outside = bounds.filter(|&bounds| space.whole().overlap(bounds).is_none()).count();
        if outside > 0 {
            cautions.push(format!("The box leaves {} outside.", count(outside, "obstacle")));
        }
        cautions
    }

    fn quantities(&self) -> &dyn Quantities {
        self
    }

    fn analysis(&self) -> &dyn Analysis {
        self
    }
}
