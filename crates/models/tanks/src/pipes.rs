//! Pipes in Factorio's two manners. They carry one nameless fluid, and start empty.

use crate::TICKS_PER_SECOND;
use crate::ledger::{Cause, PIPED};
use crate::link::LinkKind;
use crate::network::Network;
use crate::plan::{MOST_PARTS, Plan};
use crate::segments::{MOST_EXTENT, Segments};
use crate::tank::TankKind;
use sloshbox_kit::{Result, refuse};
use std::ops::Range;
use std::sync::Arc;

/// A joint moves this share of the difference in level,
pub const LEVELLING: f64 = 0.4;
/// plus this share of its last flow,
pub const INERTIA: f64 = 0.59;
/// which counts for at most this share of the smaller box.
const MOST_INERTIA: f64 = 0.1;
/// From 2.0, the most that one connection passes in a tick.
pub const MOST_FLOW: f64 = 100.0;
/// A smaller flow is not made, so that a network comes to rest.
const LEAST_FLOW: f64 = 1e-11;

/// As in Factorio, each pipe and each storage tank is a fluid box.
#[derive(Clone, Debug, Default)]
pub struct FluidBoxes {
    /// Where each tank's boxes begin, and where the last one's end.
    firsts: Arc<[usize]>,
    pub amounts: Vec<f64>,
    /// The last flow from each box to the next in its run.
    pub flows: Vec<f64>,
}

/// How a joint's flow came about.
#[derive(Clone, Copy, Debug, Default)]
pub struct JointTrace {
    /// From 0 to 100, as the joint found them.
    pub levels: [f64; 2],
    pub inertia: f64,
    pub wanted: f64,
    pub is_overextended: bool,
}

/// Pipes in the 2.0 manner that open joints connect. They act as one box.
#[derive(Clone, Copy, Debug, Default)]
struct Segment {
    amount: f64,
    capacity: f64,
    /// What its producers offer, or its consumers ask.
    asked: f64,
}

/// An open joint between a producer or a consumer and a run of pipes.
struct Attachment {
    joint: usize,
    /// The end of the joint that the machine is at: 0 or 1.
    machine_end: usize,
    machine: usize,
    run: usize,
}

#[derive(Debug)]
pub struct PipeSolver {
    /// The indices of the links that are joints.
    joints: Vec<usize>,
    /// For each link.
    pub traces: Vec<JointTrace>,
    /// For each tank, its segment's index in `segments`.
    segment_of: Vec<usize>,
    /// For each segment, in tiles.
    extents: Vec<usize>,
    segments: Vec<Segment>,
    /// For each producer or consumer, what is left of this tick's rate.
    budgets: Vec<f64>,
}

impl FluidBoxes {
    pub fn new(plan: &Plan) -> Result<Self> {
        let mut firsts = vec![0];
        let mut count = 0;
        for tank in &plan.tanks {
            count += tank.length;
            firsts.push(count);
        }
        if count > MOST_PARTS {
            refuse!(PastLimit: "a scene has at most {MOST_PARTS} pipes in all, not {count}");
        }
        Ok(Self { firsts: firsts.into(), amounts: vec![0.0; count], flows: vec![0.0; count] })
    }

    fn places(&self, tank: usize) -> Range<usize> {
        self.firsts[tank]..self.firsts[tank + 1]
    }

    pub fn of(&self, tank: usize) -> &[f64] {
        &self.amounts[self.places(tank)]
    }

    /// From 0 to 100.
    pub fn level(&self, plan: &Plan, tank: usize) -> f64 {
        100.0 * self.of(tank).iter().sum::<f64>() / plan.tanks[tank].capacity()
    }

    /// Moves fluid between two boxes by the old rule. Gives the working, and what moved.
    #[inline(always)]
    fn exchange(
        &mut self,
        boxes: [usize; 2],
        capacities: [f64; 2],
        last_flow: f64,
    ) -> (JointTrace, f64) {
        let [from, to] = boxes;
        let a = self.amounts[from];
        let b = self.amounts[to];
        let levels = [a * (100.0 / capacities[0]), b * (100.0 / capacities[1])];
        let most = MOST_INERTIA * capacities[0].min(capacities[1]);
        let inertia = (INERTIA * last_flow).clamp(-most, most);
        let wanted = LEVELLING * (levels[0] - levels[1]) + inertia;
        let moved = if wanted.abs() < LEAST_FLOW {
            0.0
        } else {
            wanted.min(a).min(capacities[1] - b).max(-b).max(a - capacities[0])
        };
        self.amounts[from] = a - moved;
        self.amounts[to] = b + moved;
        (JointTrace { levels, inertia, wanted, is_overextended: false }, moved)
    }
}

/// Says whether anything moved.
pub fn run(network: &mut Network) -> bool {
    if network.pipes.amounts.is_empty() {
        return false;
    }
    let mut solver = network.scratch.pipes.take().unwrap_or_else(|| PipeSolver::new(&network.plan));
    solver.begin(network);
    solver.run_machines(network, TankKind::Producer);
    let mut has_moved = solver.level_old_pipes(network);
    solver.run_machines(network, TankKind::Consumer);
    has_moved |= solver.joints.iter().any(|&n| network.moved[n] != 0.0);
    has_moved = solver.share_out_segments(network, has_moved);
    network.scratch.pipes = Some(solver);
    has_moved
}

impl PipeSolver {
    fn new(plan: &Plan) -> Self {
        let tanks = plan.tanks.len();
        let is_joint = |&n: &usize| plan.links[n].kind == LinkKind::Joint;
        let joints: Vec<_> = (0..plan.links.len()).filter(is_joint).collect();
        let Segments { segment_of, extents } = Segments::of(plan);
        Self {
            joints,
            traces: vec![JointTrace::default(); plan.links.len()],
            segment_of,
            extents,
            segments: vec![Segment::default(); tanks],
            budgets: vec![0.0; tanks],
        }
    }

    fn begin(&mut self, network: &Network) {
        self.segments.fill(Segment::default());
        for (n, tank) in network.plan.tanks.iter().enumerate() {
            self.budgets[n] = tank.rate / f64::from(TICKS_PER_SECOND);
            if tank.is_merged {
                let segment = &mut self.segments[self.segment_of[n]];
                segment.amount += network.pipes.of(n).iter().sum::<f64>();
                segment.capacity += tank.capacity();
            }
        }
    }

    /// Producers fill the boxes that they are joined to, or consumers empty them.
    fn run_machines(&mut self, network: &mut Network, kind: TankKind) {
        let Network { plan, pipes, moved, ledger, .. } = network;
        let attachments = || self.joints.iter().filter_map(|&n| attachment(plan, n, kind));
        let is_producer = kind == TankKind::Producer;
        let cause = if is_producer { Cause::Produced } else { Cause::Consumed };
        let inwards = if is_producer { 1.0 } else { -1.0 };
        for segment in &mut self.segments {
            segment.asked = 0.0;
        }
        for Attachment { joint, machine_end, machine, run } in attachments() {
            let tank = &plan.tanks[run];
            let budget = &mut self.budgets[machine];
            let segment = &mut self.segments[self.segment_of[run]];
            let places = pipes.places(run);
            let held =
                &mut pipes.amounts[if machine_end == 0 { places.start } else { places.end - 1 }];
            let fullness = if tank.is_merged {
                segment.amount / segment.capacity
            } else {
                *held / tank.volume
            };
            let is_overextended = self.extents[self.segment_of[run]] > MOST_EXTENT;
            let wanted = match (tank.is_merged, is_producer) {
                (false, _) => *budget,
                _ if is_overextended => 0.0,
                (true, true) => budget.min(MOST_FLOW),
                (true, false) => budget.min(MOST_FLOW) * fullness,
            };
            let mut levels = [100.0 * fullness; 2];
            levels[machine_end] = if is_producer { 100.0 } else { 0.0 };
            let sign = if machine_end == 0 { inwards } else { -inwards };
            self.traces[joint] =
                JointTrace { levels, inertia: 0.0, wanted: sign * wanted, is_overextended };
            let mut amount = wanted;
            if tank.is_merged {
                segment.asked += amount;
            } else if is_producer {
                amount = wanted.min(tank.volume - *held).max(0.0);
                *held += amount;
            } else {
                amount = wanted.min(*held);
                *held -= amount;
            }
            *budget -= amount;
            moved[joint] = sign * amount;
        }
        // On a segment, all get the same share of what they asked, whichever was built first.
        let granted = |segment: &Segment| {
            let there =
                if is_producer { segment.capacity - segment.amount } else { segment.amount };
            if there < LEAST_FLOW { 0.0 } else { (there / segment.asked).min(1.0) }
        };
        for Attachment { joint, run, .. } in attachments() {
            if plan.tanks[run].is_merged {
                moved[joint] *= granted(&self.segments[self.segment_of[run]]);
            }
            ledger.record(PIPED, cause, inwards * moved[joint].abs());
            ledger.turnover += moved[joint].abs();
        }
        for segment in self.segments.iter_mut().filter(|segment| segment.asked > 0.0) {
            let change = granted(segment) * (inwards * segment.asked);
            segment.amount = (segment.amount + change).max(0.0);
        }
    }

    /// The joints within each run act in turn, and then those between runs, in the order of
    /// building. Says whether anything moved within a run.
    fn level_old_pipes(&mut self, network: &mut Network) -> bool {
        let Network { plan, pipes, moved, .. } = network;
        let mut has_moved = false;
        for (n, run) in plan.tanks.iter().enumerate() {
            if run.length <= 1 || run.is_merged {
                continue;
            }
            for place in pipes.firsts[n]..pipes.firsts[n + 1] - 1 {
                let (_, flow) =
                    pipes.exchange([place, place + 1], [run.volume; 2], pipes.flows[place]);
                pipes.flows[place] = flow;
                has_moved |= flow != 0.0;
            }
        }
        for &n in &self.joints {
            let [from, to] = plan.links[n].tanks();
            let runs = [&plan.tanks[from], &plan.tanks[to]];
            if !plan.links[n].is_open {
                self.traces[n] = JointTrace::default();
                moved[n] = 0.0;
            } else if runs.iter().all(|run| run.length > 0 && !run.is_merged) {
                let boxes = [pipes.places(from).end - 1, pipes.places(to).start];
                (self.traces[n], moved[n]) =
                    pipes.exchange(boxes, runs.map(|run| run.volume), moved[n]);
            }
        }
        has_moved
    }

    /// Fills all boxes of a segment to one level. Says whether anything has moved in this tick.
    fn share_out_segments(&self, network: &mut Network, mut has_moved: bool) -> bool {
        for (n, run) in network.plan.tanks.iter().enumerate().filter(|(_, run)| run.is_merged) {
            let segment = self.segments[self.segment_of[n]];
            let each = run.volume * (segment.amount / segment.capacity);
            let places = network.pipes.places(n);
            let boxes = &mut network.pipes.amounts[places];
            // Sharing out rounds, so it is done only when there is something new to share.
            if has_moved || (boxes[0] - each).abs() > LEAST_FLOW * run.volume {
                boxes.fill(each);
                has_moved = true;
            }
        }
        has_moved
    }
}

/// `None` unless the joint is open and has a machine of this kind at one end.
fn attachment(plan: &Plan, joint: usize, kind: TankKind) -> Option<Attachment> {
    let link = &plan.links[joint];
    let ends = link.tanks();
    let machine_end = (0..2).find(|&end| link.is_open && plan.tanks[ends[end]].kind == kind)?;
    Some(Attachment { joint, machine_end, machine: ends[machine_end], run: ends[1 - machine_end] })
}
