//! What can be measured of a machine or a pipe.

use crate::state::build::{Kind, Meters, Placed};
use crate::state::{State, TICKS_PER_SECOND};
use sloshbox_kit::{Area, Quantity, QuantityKind, number};

const fn rate(
    id: &'static str,
    label: &'static str,
    unit: &'static str,
    about: &'static str,
) -> Quantity {
    Quantity::new(id, label, unit, QuantityKind::Wavering).about(about)
}

/// The last two need heat. Each is read over the last whole second.
pub const QUANTITIES: [Quantity; 7] = [
    rate("uptime", "Uptime", "%", "The share of the time in which it works, is open, or is green"),
    rate("inflow", "Inflow", "kg/s", "What it takes in"),
    rate("outflow", "Outflow", "kg/s", "What it gives out"),
    rate("power", "Power", "W", "What it uses. What a generator makes is negative"),
    rate("piped", "Flow in pipes", "kg/s", "What passes through a length of pipe"),
    rate("heat-moved", "Heat moved", "kDTU/s", "What it takes out of packets or steam"),
    rate("heat-made", "Heat made", "kDTU/s", "Its own heat and its exhaust"),
];
pub const PIPED: &str = "piped";

pub fn mean(meters: Meters, ticks: u32, id: &str) -> Option<f64> {
    let seconds = f64::from(ticks) / f64::from(TICKS_PER_SECOND);
    let total = match id {
        "uptime" => 100.0 * f64::from(meters.ticks) / f64::from(TICKS_PER_SECOND),
        "inflow" => meters.kg_in,
        "outflow" => meters.kg_out,
        "power" => meters.joules,
        "heat-moved" => meters.heat_moved,
        "heat-made" => meters.heat_made,
        _ => return None,
    };
    in_six_digits(total / seconds)
}

/// The meters add up figures of seven digits, so any more would be noise.
pub fn in_six_digits(reading: f64) -> Option<f64> {
    number::exact(&format!("{reading:.5e}"))
}

/// Several machines give their sum or, for uptime, their mean. Sensors and gates count only where
/// there is no other machine.
pub fn read(state: &State, area: Area, id: &str) -> Option<f64> {
    let build = state.build().filter(|_| QUANTITIES.iter().any(|quantity| quantity.id == id))?;
    let there: Vec<_> = match area.tiles() {
        1 => build.at(area.corner()).map(|(_, it)| it).collect(),
        _ => build.touching(area).map(|(_, it)| it).collect(),
    };
    let readings: Vec<f64> = if id == PIPED {
        let pipes = there.iter().filter(|it| matches!(it.def.kind, Kind::Pipe(_)));
        pipes.map(|it| sloshbox_kit::mass::as_printed(it.pipe.passed_kg)).collect()
    } else {
        let rank = |it: &Placed| (it.def.kind.is_automation(), it.def.kind == Kind::Bridge);
        let machines = there.iter().filter(|it| it.machine.is_some() && it.def.kind != Kind::Idle);
        let first_rank = machines.clone().map(|it| rank(it)).min()?;
        let counted =
            machines.filter(|it| rank(it) == first_rank).filter_map(|it| it.machine.as_ref());
        counted.filter_map(|machine| mean(machine.in_last_second(), TICKS_PER_SECOND, id)).collect()
    };
    let shares = if ["uptime", PIPED].contains(&id) { readings.len() as f64 } else { 1.0 };
    in_six_digits(readings.iter().sum::<f64>() / shares).filter(|_| !readings.is_empty())
}
