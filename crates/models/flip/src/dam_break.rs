//! The collapse of a column twice as high as it is wide, beside Martin and Moyce's measurements.

use crate::constants::{Constants, TICK};
use crate::liquid::Flip;
use sloshbox_grid::{Context, GridLedger, Method, Path};
use sloshbox_kit::{Area, Experiment};

/// T = t sqrt(2 g / a), and Z, the front's distance from the back wall over the width a.
#[rustfmt::skip]
const MARTIN_MOYCE: [[f64; 2]; 15] = [
    [0.41, 1.11], [0.84, 1.22], [1.19, 1.44], [1.43, 1.67], [1.63, 1.89], [1.83, 2.11], [1.98, 2.33],
    [2.20, 2.56], [2.32, 2.78], [2.51, 3.00], [2.65, 3.22], [2.83, 3.44], [2.98, 3.67], [3.11, 3.89],
    [3.33, 4.11],
];
/// The same from Koshizuka and Oka (1996), as the PySPH project read it from their figure.
#[rustfmt::skip]
const KOSHIZUKA_OKA: [[f64; 2]; 8] = [
    [0.381, 1.111], [0.769, 1.252], [1.153, 1.505], [1.537, 1.892], [1.935, 2.241], [2.323, 2.615],
    [2.719, 3.003], [3.096, 3.624],
];
/// The real gate took time to lift. The Lethe solver adds this to its T, and so do we.
const GATE: f64 = 0.175;
const MOST_TICKS: f64 = 2000.0;

/// `None` unless the map holds such a column in its lower left corner, room to run, and no more.
pub fn run(start: &Flip, context: Context) -> Option<Experiment> {
    let map = start.terrain.layout.area();
    let width = (0..map.width)
        .take_while(|&x| start.tile(map.corner().offset(x, 0)).kg() > 0.0)
        .count() as i32;
    let column = Area::new(0, 0, width, 2 * width);
    let liquid = start.particles.first()?.liquid;
    let is_as_set_up = |spot| {
        let contents = start.tile(spot).contents;
        if column.contains(spot) {
            contents == [(liquid, liquid.full_kg())]
        } else {
            contents.is_empty()
        }
    };
    let a_tick =
        f64::from(TICK * (2.0 * Constants::of(context.settings).gravity / width as f32).sqrt());
    let ticks = (MARTIN_MOYCE[14][0] / a_tick).ceil() + 1.0;
    let fits = width > 0
        && 2 * map.width > 9 * width
        && map.height >= column.height
        && ticks <= MOST_TICKS;
    if !(fits && context.fixtures.is_empty() && map.spots().all(is_as_set_up)) {
        return None;
    }
    let mut liquid = start.clone();
    let mut simulated = Vec::new();
    for tick in 0..=ticks as u32 {
        // A particle stands for half a tile, so the liquid reaches a quarter past it.
        let front =
            liquid.particles.iter().fold(0.0, |front: f32, particle| front.max(particle.at[0]))
                + 0.25;
        simulated.push([GATE + f64::from(tick) * a_tick, f64::from(front) / f64::from(width)]);
        liquid.step(Context { tick, ..context }, &mut GridLedger::default(), Path::Tuned);
    }
    // In per cent, with `shift` added to the simulated time.
    let worst = |points: &[[f64; 2]], shift: f64| {
        let error = |&[time, measured]: &[f64; 2]| {
            let place = (time - shift) / a_tick;
            let [before, after] = [0, 1].map(|next| simulated[place as usize + next][1]);
            ((before + (after - before) * place.fract()) / measured - 1.0).abs()
        };
        (1000.0 * points.iter().map(error).fold(0.0, f64::max)).round() / 10.0
    };
    let [shifted, plain] = [GATE, 0.0].map(|shift| worst(&MARTIN_MOYCE, shift));
    let [second_shifted, second_plain] = [GATE, 0.0].map(|shift| worst(&KOSHIZUKA_OKA, shift));
    Some(Experiment {
        summary: format!(
            "The front is within {shifted} % of all 15 measurements as plotted, with {GATE} added to the simulated T for the time that the real gate took to lift. Without that shift it is within {plain} %. Against Koshizuka and Oka's 8 measurements it is within {second_shifted} % with the shift, and {second_plain} % without."
        ),
        source: "Martin and Moyce, 1952",
        x_label: "Time, T",
        y_label: "Front, in column widths",
        simulated,
        measured: MARTIN_MOYCE.into(),
        follows_ticks: true,
        is_logarithmic: false,
    })
}
