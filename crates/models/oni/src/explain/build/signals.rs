//! Why a wire, a sensor or a gate is green or red in the coming tick.

use super::{Words, reason, rules, seconds, with_coming_signals};
use crate::explain::sentences::PLAYERS;
use crate::sim::machines::automation::sensed;
use crate::sim::machines::timing::{ticks_in, within_first};
use crate::state::build::{Build, Gate, Kind, Placed, Sensor};
use sloshbox_kit::Reason;

pub fn colour(is_green: bool) -> &'static str {
    if is_green { "green" } else { "red" }
}

fn outputs_on(build: &Build, network: usize) -> impl Iterator<Item = &Placed> {
    let on_it = build.layout.signal_outputs.iter().filter(move |&&(_, it)| it == network);
    on_it.map(|&(index, _)| &build.buildings[index])
}

fn named(output: &Placed) -> String {
    format!("the {}", output.name_and_origin())
}

/// What follows the word "red".
pub fn why_red(build: &Build, network: usize) -> String {
    match Vec::from_iter(outputs_on(build, network))[..] {
        [] => ", since no sensor or switch is on it".into(),
        [only] => format!(", from {}", named(only)),
        [first, ref others @ ..] => format!(", from {} and {} more", named(first), others.len()),
    }
}

pub fn of_wire(build: &Build, index: usize) -> Reason {
    let network = build.layout.routes[index].network;
    let is_green = |it: &&Placed| it.machine.as_ref().is_some_and(|it| it.signal);
    let what = match outputs_on(build, network).find(is_green) {
        Some(output) => format!("Green, from {}", named(output)),
        None => format!("Red{}", why_red(build, network)),
    };
    reason(what, rules::in_full(Kind::Wire), false, PLAYERS)
}

pub fn of_part(words: Words, building: &Placed) -> Reason {
    let what = with_coming_signals(words.state).and_then(|build| sentence(words, &build, building));
    reason(what.unwrap_or_default(), rules::in_full(building.def.kind), false, PLAYERS)
}

fn sentence(words: Words, build: &Build, building: &Placed) -> Option<String> {
    let (index, part) = build.at(building.origin).find(|(_, it)| it.is_same_as(building))?;
    let (hookup, machine) = (build.layout.hookup(index)?, part.machine.as_ref()?);
    let settings = machine.settings;
    let side = |reading: f32| if reading > settings.threshold { "above" } else { "not above" };
    let input =
        |n: usize| hookup.signals[n].map_or("unwired", |network| colour(build.green[network]));
    let matter = sensed(words.state, build, hookup);
    let cause = match part.def.kind {
        Kind::Sensor(Sensor::PipeThermo(medium) | Sensor::PipeElement(medium))
            if hookup.input.is_none() =>
        {
            format!("no {} pipe lies under it", medium.id())
        }
        Kind::Sensor(Sensor::Mass(medium)) if !medium.includes(matter.element) => {
            format!("its tile holds no {}, so it reads 0", medium.id())
        }
        Kind::Sensor(Sensor::Mass(_)) => {
            format!(
                "{} is {} {}",
                words.amount(matter),
                side(matter.kg),
                words.kg(settings.threshold)
            )
        }
        Kind::Sensor(Sensor::Element(_) | Sensor::PipeElement(_)) => {
            let found = if matter.kg > 0.0 { matter.element.name() } else { "nothing" };
            format!("it looks for {}, and finds {found}", settings.element.name())
        }
        Kind::Sensor(_) if !words.state.has_heat() => "heat is off".into(),
        Kind::Sensor(_) if matter.capacity() <= 0.0 => {
            "it has nothing to read, and holds its signal".into()
        }
        Kind::Sensor(_) => {
            format!(
                "{} is {} {}",
                words.degrees(matter.kelvin),
                side(matter.kelvin),
                words.degrees(settings.threshold)
            )
        }
        Kind::Timer => {
            let left =
                match within_first(settings.round, words.state.tick + ticks_in(settings.start)) {
                    Ok(into) => ticks_in(settings.round[0]) - into,
                    Err(left) => left,
                };
            format!("{} of that are left", seconds(left))
        }
        Kind::Gate(Gate::Memory) => format!("set is {}, and reset is {}", input(0), input(1)),
        Kind::Gate(Gate::And | Gate::Or | Gate::Xor) => {
            format!("its inputs are {} and {}", input(0), input(1))
        }
        Kind::Gate(Gate::Buffer | Gate::Filter) if machine.signal != (input(0) == "green") => {
            let counted = f64::from(machine.count) / 10.0;
            format!(
                "its input is {}, and its count is at {counted} of {} s",
                input(0),
                settings.delay
            )
        }
        Kind::Gate(_) => format!("its input is {}", input(0)),
        _ => "it is set so".into(),
    };
    let is_wired = build.layout.signal_outputs.iter().any(|&(output, _)| output == index);
    let signal = if machine.signal { "Green" } else { "Red" };
    Some(format!("{signal}: {cause}{}", if is_wired { "" } else { ". No wire lies at its output" }))
}
