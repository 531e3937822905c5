//! The flow between two pumps against the number of pipes, beside the Factorio wiki's table.

use crate::TICKS_PER_SECOND;
use crate::network::Network;
use crate::tank::Sort;
use sloshbox_kit::diagram::Diagram;
use sloshbox_kit::{Edit, Experiment, Spot, World};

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

/// `None` unless the scene begins with a producer, a run of old pipes and a consumer, joined in a line.
pub fn run(start: &Network) -> Option<Experiment> {
    let plan = &*start.plan;
    let is_set_up = plan.tanks.iter().take(3).map(|tank| tank.sort).eq([
        Sort::Producer,
        Sort::Pipe,
        Sort::Consumer,
    ]) && !plan.tanks[1].is_merged
        && plan.tanks.len() <= 6
        && plan
            .links
            .iter()
            .take_while(|link| link.is_open)
            .map(|link| link.ends)
            .take(2)
            .eq([[0, 1], [1, 2]])
        && plan.links[2..].iter().all(|link| link.ends.iter().all(|&end| end > 2));
    if !is_set_up {
        return None;
    }
    let steady = |&[pipes, _]: &[f64; 2]| {
        let mut line = start
            .rebuilt(&Edit::Build {
                part: plan.tanks[1].name.clone(),
                key: "length".into(),
                value: pipes.to_string(),
            })
            .ok()?;
        let flows = |line: &Network| [0, 1].map(|link| line.reading(Spot::new(link, 0)));
        // By whole seconds, since a short run rings at first.
        while line.tick == 0
            || line.tick < MOST_TICKS && (flows(&line)[0] - flows(&line)[1]).abs() > STEADY
        {
            (0..TICKS_PER_SECOND).for_each(|_| line.step());
        }
        Some([pipes, flows(&line)[1]])
    };
    let simulated: Vec<_> = WIKI.iter().map(steady).collect::<Option<_>>()?;
    let worst = simulated
        .iter()
        .zip(WIKI)
        .fold(0.0, |worst: f64, (found, said)| worst.max((found[1] - said[1]).abs()));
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
