//! The exact style, from an event queue (Lubachevsky 1991; Smallenburg 2022).
//!
//! Each disc has one event: its first contact with a body in the nine buckets round it, or its
//! leaving its bucket. Whichever of two bodies changed its velocity or its bucket last has looked at
//! the other, so it has an event no later than their contact, and no contact is missed.

use super::queue::{Event, Queue};
use super::{Body, Collision, End, Flight};
use crate::TICK;
use crate::space::Space;

const NONE: u32 = u32::MAX;
/// As an event's partner, this means that the disc leaves its bucket along x. One more means y.
const EDGE: u32 = u32::MAX - 1;

/// The columns of buckets, or their rows.
struct Strips {
    count: usize,
    /// For each strip, where a disc leaves it going down and going up. Where the box reflects, the
    /// first and the last are the walls.
    exits: Vec<[f64; 2]>,
    /// How far a disc may stray from its strip and still meet only those in the next. It spares most
    /// crossings.
    slack: f64,
    low: f64,
    /// What each strip from -1 to `count` adds to a bucket's index. Behind a wall there is a spare
    /// strip, which stays empty.
    offsets: Vec<u32>,
    strips_per_length: f64,
}

impl Strips {
    fn new(space: &Space, axis: usize, width: f64, stride: usize) -> Self {
        let room = space.centre_bounds();
        let wraps = space.wraps[axis];
        // A box that wraps needs four strips, or six with slack. Then the shorter way to a body in
        // the next strip is always the way through that strip.
        let count = ((room.size[axis] / width) as usize).max(if wraps { 4 } else { 1 });
        let width = room.size[axis] / count as f64;
        let slack =
            if wraps && count < 6 { 0.0 } else { (0.499 * (width - space.diameter)).max(0.0) };
        let exit = |edge: usize, way: f64| {
            let is_wall = !wraps && edge.is_multiple_of(count);
            room.low[axis]
                + room.size[axis] * (edge as f64 / count as f64)
                + if is_wall { 0.0 } else { way * slack }
        };
        let [before, after] = if wraps { [count - 1, 0] } else { [count; 2] };
        Self {
            count,
            exits: (0..count).map(|n| [exit(n, -1.0), exit(n + 1, 1.0)]).collect(),
            slack,
            low: room.low[axis],
            offsets: [before]
                .into_iter()
                .chain(0..count)
                .chain([after])
                .map(|n| (n * stride) as u32)
                .collect(),
            strips_per_length: count as f64 / room.size[axis],
        }
    }

    /// The strip that a disc can stay in for longest.
    #[inline(always)]
    fn strip_for(&self, along: f64, speed: f64) -> u16 {
        let ahead = along + self.slack.copysign(speed) - self.low;
        ((ahead * self.strips_per_length) as i32).clamp(0, self.count as i32 - 1) as u16
    }
}

struct Engine<'a, 'b, W> {
    flight: &'a mut Flight<'b, W>,
    strips: [Strips; 2],
    /// The first body in each bucket.
    heads: Vec<u32>,
    queue: Queue,
}

pub(super) fn run(flight: &mut Flight<impl FnMut(&Collision) -> bool>) -> End {
    let space = flight.space;
    let count = flight.bodies.len();
    // Buckets are just over a diameter wide. Where they would hold less than a disc each, they widen
    // by up to a tick's flight, or further if nearly all would be empty.
    let pitch = (space.whole().area() / count.max(1) as f64).sqrt();
    let width = pitch
        .min(space.diameter + flight.rms_speed * TICK)
        .max(pitch / 3.0)
        .max(1.000_001 * space.diameter);
    let across = Strips::new(&space, 0, width, 1);
    let up = Strips::new(&space, 1, width, across.count + 1);
    let mut engine = Engine {
        heads: vec![NONE; (across.count + 1) * (up.count + 1)],
        strips: [across, up],
        queue: Queue::new(count, (flight.counters.events as usize).max(count / 4)),
        flight,
    };
    engine.sort();
    for moving in [false, true] {
        for n in 0..count {
            if engine.flight.bodies[n].moves() == moving {
                // A disc looks only at bodies that are already in buckets. Later ones look at it.
                if moving {
                    engine.predict(n, 0.0);
                }
                engine.enter(n);
            }
        }
    }
    engine.run()
}

impl<W: FnMut(&Collision) -> bool> Engine<'_, '_, W> {
    #[inline(always)]
    fn index(&self, [column, row]: [u16; 2]) -> usize {
        usize::from(row) * (self.strips[0].count + 1) + usize::from(column)
    }

    /// Puts bodies in the order of their buckets, so that neighbours lie together in memory.
    fn sort(&mut self) {
        let mut bodies = std::mem::take(&mut self.flight.bodies);
        let mut starts = vec![0u32; self.heads.len()];
        for body in &mut bodies {
            body.bucket =
                [0, 1].map(|axis| self.strips[axis].strip_for(body.at[axis], body.velocity[axis]));
            starts[self.index(body.bucket)] += 1;
        }
        // A counting sort: each bucket's count becomes the place of its first body.
        let mut sum = 0;
        for start in &mut starts {
            sum += std::mem::replace(start, sum);
        }
        let mut order = vec![0; bodies.len()];
        for (n, body) in (0u32..).zip(&bodies) {
            let start = &mut starts[self.index(body.bucket)];
            order[*start as usize] = n;
            *start += 1;
        }
        self.flight.bodies = order.into_iter().map(|n| bodies[n as usize]).collect();
    }

    #[inline(always)]
    fn enter(&mut self, n: usize) {
        let index = self.index(self.flight.bodies[n].bucket);
        self.flight.bodies[n].next = std::mem::replace(&mut self.heads[index], n as u32);
    }

    #[inline(always)]
    fn leave(&mut self, n: usize) {
        let Body { bucket, next, .. } = self.flight.bodies[n];
        let index = self.index(bucket);
        let mut link = &mut self.heads[index];
        while *link != n as u32 {
            let other = *link as usize;
            link = &mut self.flight.bodies[other].next;
        }
        *link = next;
    }

    fn run(&mut self) -> End {
        while let Some((n, Event { time, partner, partner_hits })) = self.queue.pop() {
            if !self.flight.spend() {
                return End::OutOfEvents(time);
            }
            let mut goes_on = true;
            match self.flight.bodies.get(partner as usize) {
                None => goes_on = self.cross(n, (partner - EDGE) as usize, time),
                Some(other) if other.hits == partner_hits => {
                    let moves = other.moves();
                    goes_on = self.flight.collide([n, partner as usize], time, false);
                    if moves {
                        self.predict(partner as usize, time);
                    }
                }
                // The partner has bounced since this was predicted.
                Some(_) => {}
            }
            if !goes_on {
                return End::Stopped(time);
            }
            self.predict(n, time);
        }
        End::Done
    }

    /// Takes a disc into the next bucket, round to the other end of the box, or off the wall. Says
    /// whether to go on.
    #[inline(always)]
    fn cross(&mut self, n: usize, axis: usize, time: f64) -> bool {
        let space = self.flight.space;
        let count = self.strips[axis].count as i32;
        let Body { bucket, velocity, .. } = self.flight.bodies[n];
        let mut strip = i32::from(bucket[axis]) + if velocity[axis] > 0.0 { 1 } else { -1 };
        if !(0..count).contains(&strip) {
            if !space.wraps[axis] {
                return self.flight.reflect(n, axis, time);
            }
            self.flight.bodies[n].at[axis] -= space.size[axis].copysign(velocity[axis]);
            strip = strip.rem_euclid(count);
        }
        self.leave(n);
        self.flight.bodies[n].bucket[axis] = strip as u16;
        self.enter(n);
        true
    }

    fn predict(&mut self, n: usize, now: f64) {
        let flight = &*self.flight;
        let body = &self.flight.bodies[n];
        let at = body.at(now);
        let velocity = body.velocity;
        let bucket = body.bucket.map(usize::from);
        // Times are compared as bits, which sort the same and need no branch. With no speed along an
        // axis, the time is infinite or not a number, and those bits sort last.
        let exit = |axis: usize| {
            let exit = self.strips[axis].exits[bucket[axis]][usize::from(velocity[axis] > 0.0)];
            ((exit - at[axis]) / velocity[axis]).abs().to_bits()
        };
        let exits = [exit(0), exit(1)];
        let past_tick = (1.001 * TICK - now).to_bits();
        let mut soonest = f64::from_bits(exits[0].min(exits[1]).min(past_tick));
        let mut partner = EDGE + u32::from(exits[1] < exits[0]);
        let is_at_seam = |axis: usize| {
            flight.space.wraps[axis]
                & (bucket[axis].wrapping_sub(1) >= self.strips[axis].count.wrapping_sub(2))
        };
        let is_at_seam = is_at_seam(0) | is_at_seam(1);
        // The lists of the nine buckets are walked as one, through a ring buffer. `NONE` is written
        // to it like any body, but is not counted, which spares a branch for each bucket.
        let mut ring = [NONE; 16];
        let mut read = 0;
        let mut written = 0;
        let columns = &self.strips[0].offsets[bucket[0]..bucket[0] + 3];
        for row in &self.strips[1].offsets[bucket[1]..bucket[1] + 3] {
            for column in columns {
                let head = self.heads[(row + column) as usize];
                ring[written & 15] = head;
                written += usize::from(head != NONE);
            }
        }
        while read < written {
            let with = ring[read & 15];
            let other = &flight.bodies[with as usize];
            ring[written & 15] = other.next;
            read += 1;
            written += usize::from(other.next != NONE);
            let gap = other.at(now) - at;
            let gap = if is_at_seam { flight.space.shortest(gap) } else { gap };
            if let Some(time) = flight.contact(gap, other.velocity - velocity, soonest) {
                soonest = time;
                partner = with;
            }
        }
        let partner_hits = flight.bodies[(partner as usize).min(flight.bodies.len() - 1)].hits;
        self.queue.set(n, Event { time: now + soonest, partner, partner_hits });
    }
}
