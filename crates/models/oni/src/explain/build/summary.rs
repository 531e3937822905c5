//! What a player posts of a build: uptime, flow, power and heat, averaged over a time.

use super::quantities::{PIPED, QUANTITIES, in_six_digits, mean};
use super::{Words, rules, status};
use crate::sim::machines::electrolyzer::OXYGEN_SHARE;
use crate::state::build::{Build, Kind, MachineState, Meters, Placed};
use sloshbox_kit::buildings::Summary;
use sloshbox_kit::{Area, Cell, Column, Quantity, Row, Table};
use std::sync::Arc;

/// A tick with the build as it was then.
pub struct Earlier(pub u32, pub Option<Arc<Build>>);

/// What it has done since then, and in how many ticks. One that was placed later counts from that.
fn since(
    Earlier(tick, build): &Earlier,
    now: u32,
    building: &Placed,
    machine: &MachineState,
) -> (Meters, u32) {
    let mut all = build.iter().flat_map(|build| build.at(building.origin));
    let then = all.find(|(_, it)| it.is_same_as(building)).and_then(|(_, it)| it.machine.as_ref());
    match then.filter(|then| then.built_in == machine.built_in) {
        Some(then) => (machine.meters.since(then.meters), now - tick),
        None => (machine.meters, now - machine.built_in),
    }
}

pub fn summary(words: Words, earlier: &Earlier, area: Area) -> Summary {
    let state = words.state;
    let quantities = QUANTITIES;
    let shown = quantities
        .iter()
        .filter(|it| it.id != PIPED && (state.has_heat() || !it.id.starts_with("heat")));
    let shown: Vec<_> = shown.collect();
    let cell = |quantity: &Quantity, reading| {
        Cell::reading(reading, words.precision).in_unit(quantity.unit)
    };
    let mut machines: Vec<_> = state.build().into_iter().flat_map(|it| it.touching(area)).collect();
    machines.retain(|(_, it)| it.machine.is_some() && it.def.kind != Kind::Idle);
    machines.sort_by_key(|(_, it)| (importance(it.def.kind), it.def.name));
    let mut totals = vec![0.0; shown.len()];
    let mut rows = Vec::new();
    for (index, building) in machines {
        let Some(machine) = &building.machine else { continue };
        let kind = building.def.kind;
        let (meters, ticks) = since(earlier, state.tick, building, machine);
        let mut cells = Vec::new();
        for (quantity, total) in shown.iter().zip(&mut totals) {
            let reading = mean(meters, ticks, &quantity.id);
            *total += reading.unwrap_or(0.0);
            let has_no_such = quantity.id != "uptime"
                && (kind.is_automation() || kind == Kind::Airlock && quantity.id != "power");
            cells.push(cell(quantity, reading.filter(|_| !has_no_such)));
        }
        let hookup = state.build().and_then(|build| build.layout.hookup(index));
        let now = match kind.is_automation() {
            true => if machine.signal { "Green" } else { "Red" }.to_owned(),
            false => status::sentence(words, building, hookup),
        };
        let harm = status::of_wrong_element(words, building).map(|it| format!(". {}", it.what));
        let now = now + &harm.unwrap_or_default();
        let made =
            mean(meters, ticks, "outflow").filter(|&kg| kind == Kind::Electrolyzer && kg > 0.0);
        let now = made.map_or(now.clone(), |kg| {
            let oxygen = kg as f32 * OXYGEN_SHARE;
            let [oxygen, hydrogen] = [oxygen, kg as f32 - oxygen].map(|kg| words.kg(kg));
            format!("{now}. On average it makes {oxygen}/s of Oxygen and {hydrogen}/s of Hydrogen")
        });
        cells.extend([Cell::text(&now), Cell::text(rules::assumed(kind))]);
        rows.push(Row::new(&building.name_and_origin(), "", cells));
    }
    if rows.len() > 1 {
        let adds_up = |quantity: &Quantity| ["power", "heat-made"].contains(&&*quantity.id);
        let sums = shown
            .iter()
            .zip(totals)
            .map(|(it, total)| cell(it, in_six_digits(total).filter(|_| adds_up(it))));
        let cells = sums.chain([Cell::default(), Cell::default()]).collect();
        rows.push(Row { strong: true, ..Row::new("In all", "", cells) });
    }
    let headings = shown
        .iter()
        .map(|it| it.with_unit(&it.label))
        .chain(["In its last turn".into(), "Assumed".into()]);
    let columns = headings.map(|label| Column::named(&label)).collect();
    let caption = format!(
        "Means from tick {} to {} ({}). Power that is made is negative. Assumed throughout: power never runs out, the direction of pipes, and all timing within a second. Machines have not been checked against the game",
        earlier.0,
        state.tick,
        super::seconds(state.tick - earlier.0)
    );
    Summary { table: Table { form: "summary", corner: "Building".into(), columns, rows }, caption }
}

/// The lower, the more likely it is what a build is about.
pub fn importance(kind: Kind) -> u8 {
    match kind {
        Kind::Cooler | Kind::Electrolyzer | Kind::Diffuser => 0,
        Kind::Turbine | Kind::Tepidizer | Kind::SpaceHeater | Kind::HydrogenGenerator => 1,
        Kind::Pump(_) | Kind::Geyser => 2,
        Kind::Vent(_) | Kind::Sink | Kind::Airlock => 3,
        Kind::Bridge => 5,
        _ if kind.is_automation() => 6,
        _ => 4,
    }
}
