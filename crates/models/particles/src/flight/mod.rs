//! The straight flights and the collisions of one tick, in any of the four styles.

mod exact;
mod queue;
mod searches;

use crate::TICK;
use crate::obstacle::Post;
use crate::space::{Space, Vector};
use crate::world::{Counters, ParticleWorld, Trail};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Exact,
    PushApart,
    JumpAhead,
    SortedList,
}

/// One collision. Discs go by their places in [`ParticleWorld::discs`].
#[derive(Clone, Copy, Debug)]
pub struct Collision {
    /// Seconds into the tick.
    pub time: f64,
    pub disc: usize,
    pub other: Other,
    /// The disc's centre, and the direction from it to the contact.
    pub at: Vector,
    pub normal: Vector,
    pub before: [Vector; 2],
    pub after: [Vector; 2],
    /// The two were not touching.
    pub is_stale: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Other {
    Disc(usize),
    Obstacle(usize),
    Wall,
}

/// What the rest of the tick needs to know of the collisions.
pub struct FlightResult {
    /// The pairs that collided, if bonds are on.
    pub pairs_to_bond: Vec<[u32; 2]>,
    /// By obstacle.
    pub impulses: Vec<Vector>,
    /// In a tunnel with a fan: where two discs collided, and their impulse times their distance.
    pub virials: Vec<(Vector, f64)>,
}

/// A disc or a post during the tick. It fills one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Body {
    /// Where it was at `clock`, which is when it last bounced.
    at: Vector,
    velocity: Vector,
    clock: f64,
    /// One over its mass: 0 for a post.
    inverse_mass: f64,
    hits: u32,
    /// Its place among the discs, or a post's obstacle.
    source: u32,
    /// The exact style's bucket, and the next body in it.
    bucket: [u16; 2],
    next: u32,
}

impl Body {
    #[inline(always)]
    fn at(&self, time: f64) -> Vector {
        self.at + self.velocity * (time - self.clock)
    }

    fn moves(&self) -> bool {
        self.inverse_mass > 0.0
    }
}

/// How a flight ended, and at what time.
enum End {
    Done,
    OutOfEvents(f64),
    Stopped(f64),
}

struct Flight<'a, W> {
    space: Space,
    bodies: Vec<Body>,
    /// By body: its velocity before its last bounce, and the time of the bounce before that.
    legs: Vec<[f32; 3]>,
    /// A pair whose distance times closing speed is less than this does not collide. Without it,
    /// rounding could have one pair collide for ever.
    least_closing: f64,

    rms_speed: f64,
    events_left: u32,
    makes_bonds: bool,
    lists_virials: bool,
    counters: Counters,
    result: FlightResult,
    observer: &'a mut W,
}

/// A tick that needs more events than this ends early, so that none is dropped and none hangs.
pub fn most_events(discs: usize) -> u32 {
    (100_000 + 30 * discs as u32).min(3_000_000)
}

/// `None` if `observer` stopped it.
pub fn fly(
    world: &mut ParticleWorld,
    readably: bool,
    observer: &mut impl FnMut(&Collision) -> bool,
) -> Option<FlightResult> {
    let discs = (0..).zip(&world.discs).map(|(source, disc)| Body {
        at: disc.at,
        velocity: disc.velocity,
        inverse_mass: 1.0 / disc.mass,
        source,
        ..Body::default()
    });
    let post = |post: &Post| Body { at: post.at, source: post.obstacle, ..Body::default() };
    let bodies: Vec<_> = discs.chain(world.geometry.posts.iter().map(post)).collect();
    let space = world.plan.space;
    let budget = most_events(world.discs.len());
    let squares = bodies.iter().fold(0.0, |sum, body| sum + body.velocity.squared());
    let rms_speed = (squares / world.discs.len().max(1) as f64).sqrt();
    let mut flight = Flight {
        space,
        legs: vec![[0.0; 3]; bodies.len()],
        least_closing: 1e-12 * space.diameter * rms_speed,
        rms_speed,
        bodies,
        events_left: budget,
        makes_bonds: world.plan.bond_strength > 0.0,
        lists_virials: world.plan.fan().is_some(),
        counters: Counters { collisions: 0, pairs: 0, ..world.counters },
        result: FlightResult {
            pairs_to_bond: Vec::new(),
            virials: Vec::new(),
            impulses: vec![Vector::default(); world.loads.len()],
        },
        observer,
    };
    let end = match world.style {
        Style::Exact if readably => flight.predict_everything(),
        Style::Exact => exact::run(&mut flight),
        Style::PushApart => flight.push_apart(),
        Style::JumpAhead => flight.jump_ahead(),
        Style::SortedList => flight.sorted_list(),
    };
    let time = if let End::OutOfEvents(time) | End::Stopped(time) = end { time } else { TICK };
    flight.write_back(world, time);
    world.counters =
        Counters { events: budget - flight.events_left, last_duration: time, ..flight.counters };
    world.counters.ticks_cut_short += u32::from(matches!(end, End::OutOfEvents(_)));
    (!matches!(end, End::Stopped(_))).then_some(flight.result)
}

impl<W: FnMut(&Collision) -> bool> Flight<'_, W> {
    /// The seconds until two discs touch, if that is sooner than `before`. `gap` and `closing` are
    /// the second's position and velocity less the first's.
    #[inline(always)]
    fn contact(&self, gap: Vector, closing: Vector, before: f64) -> Option<f64> {
        let approach = -gap.dot(closing);
        let clearance = gap.squared() - self.space.diameter * self.space.diameter;
        // They cannot close faster than they do now. This one test turns most pairs away.
        if clearance >= 2.0 * approach * before {
            return None;
        }
        let discriminant = approach * approach - closing.squared() * clearance;
        if approach <= self.least_closing || discriminant <= 0.0 {
            return None;
        }
        // This form of the root loses no digits when the discs nearly touch.
        let time = if clearance > 0.0 { clearance / (approach + discriminant.sqrt()) } else { 0.0 };
        (time < before).then_some(time)
    }

    /// Counts an event against the tick's budget, and says whether there was one left.
    #[inline(always)]
    fn spend(&mut self) -> bool {
        if self.events_left == 0 {
            return false;
        }
        self.events_left -= 1;
        true
    }

    /// Starts a new leg of a path.
    #[inline(always)]
    fn turn(&mut self, n: usize, time: f64, at: Vector, velocity: Vector) {
        let body = &mut self.bodies[n];
        self.legs[n] = [body.velocity[0] as f32, body.velocity[1] as f32, body.clock as f32];
        body.at = at;
        body.velocity = velocity;
        body.clock = time;
        body.hits += 1;
    }

    /// Trades momentum along the line of centres. The first body must be a disc. Says whether to go on.
    #[inline(always)]
    fn collide(&mut self, [first, second]: [usize; 2], time: f64, is_stale: bool) -> bool {
        let a = self.bodies[first];
        let b = self.bodies[second];
        let at = a.at(time);
        let other_at = b.at(time);
        let gap = self.space.shortest(other_at - at);
        let virial = 2.0 * (a.velocity - b.velocity).dot(gap) / (a.inverse_mass + b.inverse_mass);
        // The tiny term avoids dividing by zero, since a rejected style can put two centres on one point.
        let impulse =
            gap * (virial / (gap.squared() + 1e-30 * self.space.diameter * self.space.diameter));
        let after = [a.velocity - impulse * a.inverse_mass, b.velocity + impulse * b.inverse_mass];
        self.turn(first, time, at, after[0]);
        self.counters.collisions += 1;
        let other = if b.moves() {
            self.turn(second, time, other_at, after[1]);
            self.counters.pairs += 1;
            self.counters.virial += virial;
            if self.lists_virials {
                self.result.virials.push((at, virial));
            }
            if self.makes_bonds {
                self.result.pairs_to_bond.push([a.source, b.source]);
            }
            Other::Disc(b.source as usize)
        } else {
            self.result.impulses[b.source as usize] += impulse;
            Other::Obstacle(b.source as usize)
        };
        let normal = gap * (1.0 / gap.length());
        let before = [a.velocity, b.velocity];
        (self.observer)(&Collision {
            time,
            disc: a.source as usize,
            other,
            at,
            normal,
            before,
            after,
            is_stale,
        })
    }

    /// Bounces a disc off the box's wall. Says whether to go on.
    fn reflect(&mut self, n: usize, axis: usize, time: f64) -> bool {
        let body = self.bodies[n];
        let still = Vector::default();
        let at = body.at(time);
        let mut velocity = body.velocity;
        let mut normal = still;
        normal[axis] = velocity[axis].signum();
        velocity[axis] = -velocity[axis];
        self.turn(n, time, at, velocity);
        self.counters.collisions += 1;
        let disc = body.source as usize;
        let before = [body.velocity, still];
        let after = [velocity, still];
        (self.observer)(&Collision {
            time,
            disc,
            other: Other::Wall,
            at,
            normal,
            before,
            after,
            is_stale: false,
        })
    }

    /// Brings every disc to `time`, and writes it back to the world.
    fn write_back(&self, world: &mut ParticleWorld, time: f64) {
        let room = self.space.centre_bounds();
        let is_exact = world.style == Style::Exact;
        for (body, &[x, y, earlier]) in self.bodies.iter().zip(&self.legs) {
            if !body.moves() {
                continue;
            }
            let disc = &mut world.discs[body.source as usize];
            disc.at = body.at(time);
            disc.velocity = body.velocity;
            let age = (time - body.clock) as f32;
            let old = disc.trail;
            disc.trail = match body.hits {
                0 => Trail { age: old.age + age, ..old },
                1 => Trail { age, incoming: [x, y], leg: body.clock as f32 + old.age },
                _ => Trail { age, incoming: [x, y], leg: body.clock as f32 - earlier },
            };
            if room.contains(disc.at) {
                continue;
            }
            for axis in 0..2 {
                let along = disc.at[axis] - room.low[axis];
                let span = room.size[axis];
                let inside = match along {
                    _ if self.space.wraps[axis] => along.rem_euclid(span),
                    _ if (0.0..=span).contains(&along) => continue,
                    // Only rounding has put it outside.
                    _ if is_exact || span == 0.0 => along.clamp(0.0, span),
                    // The rejected styles do not look for walls, so a disc is mirrored back in.
                    _ => {
                        let past_far_wall = along.rem_euclid(2.0 * span) - span;
                        disc.velocity[axis] *= -past_far_wall.signum();
                        disc.trail = Trail::default();
                        span - past_far_wall.abs()
                    }
                };
                disc.at[axis] = room.low[axis] + inside;
            }
        }
    }
}
