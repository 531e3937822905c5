//! Pipes in Factorio's two manners. They carry one nameless fluid, and start empty.

use crate::TICKS_PER_SECOND;
use crate::books::{Cause, PIPED};
use crate::link::Kind;
use crate::network::{MOST_PARTS, Network, Plan};
use crate::tank::Sort;
use sloshbox_kit::{Result, refuse};
use std::ops::Range;
use std::sync::Arc;

/// A joint moves this share of the difference in level, plus this share of its last flow, the
/// latter held within this share of the smaller box.
pub const LEVELLING: f64 = 0.4;
pub const INERTIA: f64 = 0.59;
const MOST_INERTIA: f64 = 0.1;
/// A smaller flow is not made, so that a network comes to rest.
const LEAST_FLOW: f64 = 1e-11;

#[derive(Clone, Debug, Default)]
pub struct Boxes {
    /// Where each tank's boxes begin, and where the last one's end.
    firsts: Arc<[usize]>,
    pub amounts: Vec<f64>,
    /// The last flow from each box to the next in its run.
    flows: Vec<f64>,
}

/// What one of the network's joints did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Joining {
    /// From 0 to 100, as the joint found them.
    pub levels: [f64; 2],
    pub inertia: f64,
    pub wanted: f64,
}

/// Pipes in the 2.0 manner that open joints connect.
#[derive(Clone, Copy, Debug, Default)]
struct Segment {
    amount: f64,
    capacity: f64,
    /// What its producers offer, or its consumers ask.
    asked: f64,
}

#[derive(Debug)]
pub struct Working {
    joints: Vec<usize>,
    /// For each link.
    pub joinings: Vec<Joining>,
    /// For each tank, the tank that stands for its segment.
    heads: Vec<usize>,
    segments: Vec<Segment>,
    /// For each producer or consumer, what is left of this tick's rate.
    budgets: Vec<f64>,
}

impl Boxes {
    pub fn new(plan: &Plan) -> Result<Self> {
        let firsts: Arc<[usize]> = [0]
            .into_iter()
            .chain(
                plan.tanks
                    .iter()
                    .scan(0, |sum, tank| Some(*sum + tank.length).inspect(|&end| *sum = end)),
            )
            .collect();
        let count = firsts[plan.tanks.len()];
        if count > MOST_PARTS {
            refuse!(PastLimit: "a scene has at most {MOST_PARTS} pipes in all, not {count}");
        }
        Ok(Self { firsts, amounts: vec![0.0; count], flows: vec![0.0; count] })
    }

    fn places(&self, tank: usize) -> Range<usize> {
        self.firsts[tank]..self.firsts[tank + 1]
    }

    pub fn of(&self, tank: usize) -> &[f64] {
        &self.amounts[self.places(tank)]
    }

    pub fn level(&self, plan: &Plan, tank: usize) -> f64 {
        100.0 * self.of(tank).iter().sum::<f64>()
            / (plan.tanks[tank].volume * plan.tanks[tank].length as f64)
    }

    /// The old rule, in place. Gives its working and what moved.
    #[inline(always)]
    fn join(&mut self, [from, to]: [usize; 2], capacities: [f64; 2], last: f64) -> (Joining, f64) {
        let [a, b] = [self.amounts[from], self.amounts[to]];
        let levels = [a * (100.0 / capacities[0]), b * (100.0 / capacities[1])];
        let most = MOST_INERTIA * capacities[0].min(capacities[1]);
        let inertia = (INERTIA * last).clamp(-most, most);
        let wanted = LEVELLING * (levels[0] - levels[1]) + inertia;
        let moved = if wanted.abs() < LEAST_FLOW {
            0.0
        } else {
            wanted.min(a).min(capacities[1] - b).max(-b).max(a - capacities[0])
        };
        (self.amounts[from], self.amounts[to]) = (a - moved, b + moved);
        (Joining { levels, inertia, wanted }, moved)
    }
}

impl Working {
    fn new(plan: &Plan) -> Self {
        let (tanks, joints): (_, Vec<_>) = (
            plan.tanks.len(),
            (0..plan.links.len()).filter(|&n| plan.links[n].kind == Kind::Joint).collect(),
        );
        let mut heads: Vec<_> = (0..tanks).collect();
        fn head(heads: &mut [usize], mut tank: usize) -> usize {
            while heads[tank] != tank {
                (heads[tank], tank) = (heads[heads[tank]], heads[tank]);
            }
            tank
        }
        for link in joints.iter().map(|&n| &plan.links[n]).filter(|link| link.is_open) {
            if link.ends.iter().all(|&end| plan.tanks[end as usize].is_merged) {
                let [a, b] = link.ends.map(|end| head(&mut heads, end as usize));
                heads[a] = b;
            }
        }
        (0..tanks).for_each(|tank| heads[tank] = head(&mut heads, tank));
        Self {
            joints,
            joinings: vec![Joining::default(); plan.links.len()],
            heads,
            segments: vec![Segment::default(); tanks],
            budgets: vec![0.0; tanks],
        }
    }

    /// Producers fill the boxes that they are joined to, or consumers empty them.
    fn serve(&mut self, network: &mut Network, sort: Sort) {
        let (plan, pipes) = (&*network.plan, &mut network.pipes);
        // Each open joint of such a machine, with the machine's end and the two tanks.
        let attached = || {
            self.joints.iter().filter(|&&n| plan.links[n].is_open).filter_map(move |&n| {
                let ends = plan.links[n].ends.map(|end| end as usize);
                (0..2)
                    .find(|&end| plan.tanks[ends[end]].sort == sort)
                    .map(|end| (n, end, ends[end], ends[1 - end]))
            })
        };
        let (is_producer, segments) = (sort == Sort::Producer, &mut self.segments);
        segments.iter_mut().for_each(|segment| segment.asked = 0.0);
        for (n, end, machine, pipe) in attached() {
            let (run, budget, segment) =
                (&plan.tanks[pipe], &mut self.budgets[machine], &mut segments[self.heads[pipe]]);
            let place =
                if end == 0 { pipes.places(pipe).start } else { pipes.places(pipe).end - 1 };
            let fullness = if run.is_merged {
                segment.amount / segment.capacity
            } else {
                pipes.amounts[place] / run.volume
            };
            let wanted = if run.is_merged && !is_producer { *budget * fullness } else { *budget };
            let mut levels = [100.0 * fullness; 2];
            levels[end] = if is_producer { 100.0 } else { 0.0 };
            let sign = if (end == 0) == is_producer { 1.0 } else { -1.0 };
            self.joinings[n] = Joining { levels, inertia: 0.0, wanted: sign * wanted };
            let amount = match run.is_merged {
                true => wanted,
                false if is_producer => wanted.min(run.volume - pipes.amounts[place]).max(0.0),
                false => wanted.min(pipes.amounts[place]),
            };
            if run.is_merged {
                segment.asked += amount
            } else {
                pipes.amounts[place] += if is_producer { amount } else { -amount }
            }
            (*budget, network.moved[n]) = (*budget - amount, sign * amount);
        }
        // On a segment, all get the same share of what they asked, whichever was built first.
        let granted = |segment: &Segment| {
            let there =
                if is_producer { segment.capacity - segment.amount } else { segment.amount };
            if there < LEAST_FLOW { 0.0 } else { (there / segment.asked).min(1.0) }
        };
        for (n, _, _, pipe) in attached() {
            network.moved[n] *=
                if plan.tanks[pipe].is_merged { granted(&segments[self.heads[pipe]]) } else { 1.0 };
            let (cause, sign) =
                if is_producer { (Cause::Produced, 1.0) } else { (Cause::Consumed, -1.0) };
            network.books.record(PIPED, cause, sign * network.moved[n].abs());
            network.books.turnover += network.moved[n].abs();
        }
        for segment in segments.iter_mut().filter(|segment| segment.asked > 0.0) {
            segment.amount = (segment.amount
                + granted(segment) * if is_producer { segment.asked } else { -segment.asked })
            .max(0.0);
        }
    }

    /// Each run's own joints in turn, then those between runs, in the order of building.
    fn level_old(&mut self, network: &mut Network) -> bool {
        let (plan, pipes, mut has_moved) = (&*network.plan, &mut network.pipes, false);
        for (n, run) in
            plan.tanks.iter().enumerate().filter(|(_, run)| run.length > 1 && !run.is_merged)
        {
            for place in pipes.firsts[n]..pipes.firsts[n + 1] - 1 {
                pipes.flows[place] =
                    pipes.join([place, place + 1], [run.volume; 2], pipes.flows[place]).1;
                has_moved |= pipes.flows[place] != 0.0;
            }
        }
        for &n in &self.joints {
            let [from, to] = plan.links[n].ends.map(|end| end as usize);
            let runs = [&plan.tanks[from], &plan.tanks[to]];
            if !plan.links[n].is_open {
                (self.joinings[n], network.moved[n]) = Default::default();
            } else if runs.iter().all(|run| run.length > 0 && !run.is_merged) {
                let places = [pipes.places(from).end - 1, pipes.places(to).start];
                (self.joinings[n], network.moved[n]) =
                    pipes.join(places, runs.map(|run| run.volume), network.moved[n]);
            }
        }
        has_moved
    }
}

/// Says whether anything moved.
pub fn run(network: &mut Network) -> bool {
    if network.pipes.amounts.is_empty() {
        return false;
    }
    let plan = network.plan.clone();
    let mut working = network.scratch.pipes.take().unwrap_or_else(|| Working::new(&plan));
    let merged = || plan.tanks.iter().enumerate().filter(|(_, run)| run.is_merged);
    working.segments.fill(Segment::default());
    for (n, run) in merged() {
        let segment = &mut working.segments[working.heads[n]];
        segment.amount += network.pipes.of(n).iter().sum::<f64>();
        segment.capacity += run.volume * run.length as f64;
    }
    working
        .budgets
        .iter_mut()
        .zip(&plan.tanks)
        .for_each(|(budget, tank)| *budget = tank.rate / f64::from(TICKS_PER_SECOND));

    working.serve(network, Sort::Producer);
    let mut has_moved = working.level_old(network);
    working.serve(network, Sort::Consumer);

    has_moved |= working.joints.iter().any(|&n| network.moved[n] != 0.0);
    for (n, run) in merged() {
        let (segment, places) = (working.segments[working.heads[n]], network.pipes.places(n));
        let (each, boxes) =
            (run.volume * (segment.amount / segment.capacity), &mut network.pipes.amounts[places]);
        // Sharing out rounds, so it is done only when there is something new to share.
        if has_moved || (boxes[0] - each).abs() > LEAST_FLOW * run.volume {
            boxes.fill(each);
            has_moved = true;
        }
    }
    network.scratch.pipes = Some(working);
    has_moved
}
