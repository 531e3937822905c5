//! The article's four ways to find collisions, as it tells them. The last gives the same collisions
//! as the event queue, and is kept to compare with.

use super::{Collision, End, Flight};
use crate::TICK;
use crate::buckets::Buckets;
use crate::space::{Vector, vector};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// In diameters: how far a rejected style looks ahead at most.
const FURTHEST_LOOK: f64 = 4.0;
/// A disc that jumps so often in one tick counts as stuck.
const MOST_JUMPS: u32 = 12;

/// What a disc collides with.
#[derive(Clone, Copy)]
enum Target {
    Body(usize),
    Wall { axis: usize },
}

impl<W: FnMut(&Collision) -> bool> Flight<'_, W> {
    fn buckets(&self, time: f64, reach: f64) -> Buckets {
        let size = self.space.size;
        let wraps = self.space.wraps;
        let wrapped = |mut at: Vector| {
            for axis in 0..2 {
                if wraps[axis] {
                    at[axis] = at[axis].rem_euclid(size[axis]);
                }
            }
            at
        };
        let centres: Vec<_> = self.bodies.iter().map(|body| wrapped(body.at(time))).collect();
        Buckets::of(self.space, reach, &centres)
    }

    fn buckets_for_tick(&self) -> Buckets {
        let diameter = self.space.diameter;
        self.buckets(0.0, (diameter + 1.5 * self.rms_speed * TICK).min(FURTHEST_LOOK * diameter))
    }

    fn movers(&self) -> std::ops::Range<usize> {
        0..self.bodies.partition_point(|body| body.moves())
    }

    /// When the disc will next touch a body, and which, if nothing else happens first. A time past the
    /// end of the tick stands for never.
    fn look_ahead(&self, buckets: &Buckets, n: usize, now: f64) -> (f64, usize) {
        let body = &self.bodies[n];
        let mut soonest = 2.0 * TICK;
        let mut partner = n;
        buckets.near(body.at(now), |with| {
            let other = &self.bodies[with];
            let gap = self.space.shortest(other.at(now) - body.at(now));
            if let Some(time) = self.contact(gap, other.velocity - body.velocity, soonest) {
                soonest = time;
                partner = with;
            }
        });
        (now + soonest, partner)
    }

    /// Style 1: everything moves, and then what overlaps is pushed apart.
    pub(super) fn push_apart(&mut self) -> End {
        let buckets = self.buckets(TICK, self.space.diameter);
        let mut near = Vec::new();
        for n in self.movers() {
            near.clear();
            buckets.near(self.bodies[n].at(TICK), |with| {
                if with > n {
                    near.push(with);
                }
            });
            for &with in &near {
                let a = self.bodies[n];
                let b = self.bodies[with];
                let gap = self.space.shortest(b.at(TICK) - a.at(TICK));
                if !self.space.overlaps(gap) || gap.squared() == 0.0 {
                    continue;
                }
                if !self.spend() {
                    return End::OutOfEvents(TICK);
                }
                let shove = gap
                    * ((self.space.diameter / gap.length() - 1.0)
                        / (a.inverse_mass + b.inverse_mass));
                self.bodies[n].at += shove * -a.inverse_mass;
                self.bodies[with].at += shove * b.inverse_mass;
                if gap.dot(b.velocity - a.velocity) < 0.0 && !self.collide([n, with], TICK, false) {
                    return End::Stopped(TICK);
                }
            }
        }
        End::Done
    }

    /// Style 2: each disc jumps to its own next collision, and then has its whole tick as well.
    pub(super) fn jump_ahead(&mut self) -> End {
        let buckets = self.buckets_for_tick();
        for n in self.movers() {
            for jump in 1..=MOST_JUMPS {
                let (time, with) = self.look_ahead(&buckets, n, 0.0);
                if time > TICK {
                    break;
                }
                if !self.spend() {
                    return End::OutOfEvents(0.0);
                }
                // It jumps by the relative velocity, since the other body has not moved yet.
                let closing = self.bodies[n].velocity - self.bodies[with].velocity;
                self.bodies[n].at += closing * time;
                self.counters.seconds_gained += time;
                self.counters.stuck += u64::from(jump == MOST_JUMPS);
                if !self.collide([n, with], 0.0, false) {
                    return End::Stopped(0.0);
                }
            }
        }
        End::Done
    }

    /// Style 3: one list of predictions in order of time, of which none is ever taken back.
    pub(super) fn sorted_list(&mut self) -> End {
        let buckets = self.buckets_for_tick();
        let mut list = BinaryHeap::new();
        let entry = |flight: &Self, n: usize, now: f64| {
            let (time, with) = flight.look_ahead(&buckets, n, now);
            (time <= TICK).then(|| Reverse((time.to_bits(), [n.min(with), n.max(with)])))
        };
        list.extend(self.movers().filter_map(|n| entry(self, n, 0.0)));
        while let Some(Reverse(first)) = list.pop() {
            // Both of a pair may have reported it.
            while list.peek() == Some(&Reverse(first)) {
                list.pop();
            }
            let (time_bits, pair) = first;
            let time = f64::from_bits(time_bits);
            if !self.spend() {
                return End::OutOfEvents(time);
            }
            let [a, b] = pair.map(|n| self.bodies[n]);
            let gap = self.space.shortest(b.at(time) - a.at(time));
            let is_stale = gap.length() > 1.000_001 * self.space.diameter
                || gap.dot(b.velocity - a.velocity) > 0.0;
            self.counters.stale += u64::from(is_stale);
            if !self.collide(pair, time, is_stale) {
                return End::Stopped(time);
            }
            for n in pair {
                if self.bodies[n].moves()
                    && let Some(next) = entry(self, n, time)
                {
                    list.push(next);
                }
            }
        }
        End::Done
    }

    /// Style 4: all look ahead, time goes to the first collision, and all look ahead again.
    pub(super) fn predict_everything(&mut self) -> End {
        let space = self.space;
        let room = self.space.centre_bounds();
        let mut now = 0.0;
        while now < TICK {
            if !self.spend() {
                return End::OutOfEvents(now);
            }
            // Before `next`, no disc can reach one that is now two diameters away.
            let fastest =
                self.bodies.iter().fold(0.0, |most, it| it.velocity.squared().max(most)).sqrt();
            let mut next = TICK.min(now + space.diameter / (2.0 * fastest));
            for body in &mut self.bodies {
                let laps = |axis: usize| {
                    (body.at(now)[axis] / space.size[axis]).floor()
                        * f64::from(u8::from(space.wraps[axis]))
                };
                body.at = body.at - vector(laps(0) * space.size[0], laps(1) * space.size[1]);
            }
            let buckets = self.buckets(now, 2.0 * space.diameter);
            let mut first = None;
            for n in self.movers() {
                let body = self.bodies[n];
                for axis in (0..2).filter(|&axis| !space.wraps[axis]) {
                    let wall = if body.velocity[axis] > 0.0 { room.high() } else { room.low };
                    let time =
                        now + ((wall[axis] - body.at(now)[axis]) / body.velocity[axis]).abs();
                    if time <= next {
                        next = time;
                        first = Some((n, Target::Wall { axis }));
                    }
                }
                let (time, with) = self.look_ahead(&buckets, n, now);
                if time <= next {
                    next = time;
                    first = Some((n, Target::Body(with)));
                }
            }
            now = next;
            let goes_on = match first {
                Some((n, Target::Body(with))) => self.collide([n, with], now, false),
                Some((n, Target::Wall { axis })) => self.reflect(n, axis, now),
                None => true,
            };
            if !goes_on {
                return End::Stopped(now);
            }
        }
        End::Done
    }
}
