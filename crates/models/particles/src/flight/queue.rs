//! The next event of each body, soonest first. It is a calendar queue: the tick is cut into short
//! bins, and only the current bin is kept in order.

use crate::TICK;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Event {
    pub time: f64,
    pub partner: u32,
    /// The partner's count of hits when this was predicted. If that has changed, this is void.
    pub partner_hits: u32,
}

pub struct Queue {
    /// By body.
    events: Vec<Event>,
    bins_per_second: f64,
    heads: Vec<u32>,
    /// A body, and the next link in its bin. When a body's event changes, its old link stays, and is
    /// skipped when it comes up.
    links: Vec<[u32; 2]>,
    /// The bins before this one have been emptied into `due`.
    next_bin: usize,
    /// A time's bits, which sort as the time does, and a body.
    due: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Queue {
    /// The number of events that are `expected` affects the speed and never the order.
    pub fn new(bodies: usize, expected: usize) -> Self {
        Self {
            events: vec![Event { time: f64::INFINITY, partner: NONE, partner_hits: 0 }; bodies],
            bins_per_second: (expected + 1) as f64 / TICK,
            heads: vec![NONE; expected + 2],
            links: Vec::with_capacity(2 * expected),
            next_bin: 0,
            due: BinaryHeap::new(),
        }
    }

    #[inline(always)]
    fn bin(&self, time: f64) -> usize {
        (time * self.bins_per_second) as u32 as usize
    }

    /// Replaces the body's event. One that is past the end of the tick never comes up.
    #[inline(always)]
    pub fn set(&mut self, body: usize, event: Event) {
        self.events[body] = event;
        if event.time > TICK {
            return;
        }
        let bin = self.bin(event.time);
        if bin < self.next_bin {
            self.due.push(Reverse((event.time.to_bits(), body as u32)));
        } else {
            self.links.push([body as u32, self.heads[bin]]);
            self.heads[bin] = self.links.len() as u32 - 1;
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(usize, Event)> {
        loop {
            while let Some(Reverse((time, body))) = self.due.pop() {
                let event = self.events[body as usize];
                if event.time.to_bits() == time {
                    return Some((body as usize, event));
                }
            }
            let mut link = *self.heads.get(self.next_bin)?;
            while let Some(&[body, next]) = self.links.get(link as usize) {
                let time = self.events[body as usize].time;
                if time <= TICK && self.bin(time) == self.next_bin {
                    self.due.push(Reverse((time.to_bits(), body)));
                }
                link = next;
            }
            self.next_bin += 1;
        }
    }
}
