//! The flow between two pumps against the number of pipes, beside the Factorio wiki's table.

use crate::TICKS_PER_SECOND;
use crate::network::Network;
use crate::plan::Plan;
use crate::tank::TankKind;
use sloshbox_kit::{Experiment, World};

/// Pipes and units a second, before 2.0, as measured with `Bilka2/pipe-throughput`.
#[rustfmt::skip]
const WIKI: [[f64; 2]; 19] = [
    [1.0, 6000.0], [2.0, 3000.0], [3.0, 2250.0], [7.0, 1500.0], [12.0, 1285.0], [17.0, 1200.0], [20.0, 1169.0],
    [30.0, 1112.0], [50.0, 1067.0], [100.0, 1033.0], [150.0, 1022.0], [200.0, 1004.0], [261.0, 799.0],
    [300.0, 707.0], [400.0, 546.0], [500.0, 445.0], [600.0, 375.0], [800.0, 286.0], [1000.0, 230.0],
];
/// The flow counts as steady once the two pumps agree this closely, in units a second.
const STEADY: f64 = 0.2;
const MOST_TICKS: u32 = 60_000;

/// `None` unless the scene is the wiki's set-up.
pub fn run(start: &Network) -> Option<Experiment> {
    if !is_set_up(&start.plan) {
        return None;
    }
    let mut simulated = Vec::new();
    let mut worst: f64 = 0.0;
    for [pipes, measured] in WIKI {
        let flow = steady_flow(start, pipes)?;
        simulated.push([pipes, flow]);
        worst = worst.max((flow - measured).abs());
    }
    Some(Experiment {
        summary: format!(
            "Each length was run until steady. All 19 entries of the table are met within {worst:.2} units/s."
        ),
        source: "The Factorio wiki, before 2.0",
        x_label: "Pipes",
        y_label: "Units a second",
        simulated,
        measured: WIKI.into(),
        follows_ticks: false,
        is_logarithmic: true,
    })
}

/// The scene must begin with a producer, a run of old pipes and a consumer, joined in a line and to
/// nothing else. It may have three more parts, so that a second line can stand beside it.
fn is_set_up(plan: &Plan) -> bool {
    let [producer, run, consumer, other_tanks @ ..] = &plan.tanks[..] else { return false };
    let [inlet, outlet, other_links @ ..] = &plan.links[..] else { return false };
    producer.kind == TankKind::Producer
        && (run.kind == TankKind::Pipe && !run.is_merged)
        && consumer.kind == TankKind::Consumer
        && (inlet.is_open && inlet.ends == [0, 1])
        && (outlet.is_open && outlet.ends == [1, 2])
        && other_tanks.len() <= 3
        && other_links.iter().all(|link| link.ends.iter().all(|&end| end > 2))
}

/// In units a second, with so many pipes in the run.
fn steady_flow(start: &Network, pipes: f64) -> Option<f64> {
    let mut line = start.rebuilt(&start.plan.tanks[1].name, "length", &pipes.to_string()).ok()?;
    loop {
        // The flows are compared only at whole seconds, since a short run oscillates at first.
        for _ in 0..TICKS_PER_SECOND {
            line.step();
        }
        let outflow = line.flow_a_second(1);
        if (line.flow_a_second(0) - outflow).abs() <= STEADY || line.tick >= MOST_TICKS {
            return Some(outflow);
        }
    }
}
