//! Between two ticks, sensors read the map and logic takes two steps of 0.1 s.

use super::timing::{ticks_in, within_first};
use crate::state::build::{Build, Gate, Hookup, Kind, MachineState, Sensor};
use crate::state::{Matter, State};

const STEPS_A_TICK: u32 = 2;
/// Before the first tick, plain gates get so many steps to agree with their inputs.
const STEPS_TO_SETTLE: u32 = 32;

/// Sets the signals that buildings obey in the coming tick. Says whether any may still change.
pub fn run(state: &State, build: &mut Build) -> bool {
    let mut is_active = sense(state, build);
    if state.tick == 0 {
        for _ in 0..STEPS_TO_SETTLE {
            step_gates(build, |gate| matches!(gate, Gate::Not | Gate::And | Gate::Or | Gate::Xor));
        }
    }
    for _ in 0..STEPS_A_TICK {
        is_active |= step_gates(build, |_| true);
    }
    is_active
}

fn sense(state: &State, build: &mut Build) -> bool {
    let mut is_active = false;
    for hookup in &build.layout.machines {
        let building = &build.buildings[hookup.index];
        let Some(machine) = &building.machine else { continue };
        let settings = &machine.settings;
        let signal = match building.def.kind {
            Kind::Sensor(sensor) => read(state, sensor, machine, sensed(state, build, hookup)),
            Kind::Timer => {
                is_active |= settings.round.iter().all(|&seconds| ticks_in(seconds) > 0);
                within_first(settings.round, state.tick + ticks_in(settings.start)).is_ok()
            }
            Kind::Reservoir => {
                let percent = 100.0 * machine.stored_kg() / settings.kg;
                percent <= settings.low || machine.signal && percent < settings.high
            }
            _ => continue,
        };
        if let Some(machine) = &mut build.buildings[hookup.index].machine {
            is_active |= std::mem::replace(&mut machine.signal, signal) != signal;
        }
    }
    build.light_wires();
    is_active
}

/// What is in a sensor's tile, or in the pipe under it.
pub fn sensed(state: &State, build: &Build, hookup: &Hookup) -> Matter {
    let sensor = &build.buildings[hookup.index];
    match sensor.def.kind {
        Kind::Sensor(Sensor::PipeThermo(_) | Sensor::PipeElement(_)) => {
            hookup.input.map_or(Matter::VACUUM, |pipe| build.buildings[pipe].pipe.packet)
        }
        _ => state.grid.matter(state.grid.tile(sensor.origin)),
    }
}

fn read(state: &State, sensor: Sensor, machine: &MachineState, matter: Matter) -> bool {
    let settings = &machine.settings;
    // Equality counts as below (assumed).
    let compare = |reading: f32| (reading > settings.threshold) == settings.is_green_above;
    match sensor {
        Sensor::Mass(medium) => {
            compare(if medium.includes(matter.element) { matter.kg } else { 0.0 })
        }
        Sensor::Element(_) | Sensor::PipeElement(_) => matter.element == settings.element,
        _ if state.has_heat() && matter.capacity() > 0.0 => compare(matter.kelvin),
        _ => machine.signal,
    }
}

/// Each gate reads the wires as they stood after the step before, so a ring of gates is no trouble.
fn step_gates(build: &mut Build, takes_part: fn(Gate) -> bool) -> bool {
    let mut has_changed = false;
    for hookup in &build.layout.machines {
        let building = &mut build.buildings[hookup.index];
        if let (Kind::Gate(gate), Some(machine)) = (building.def.kind, &mut building.machine)
            && takes_part(gate)
        {
            let before = (machine.signal, machine.count);
            let inputs = hookup.signals.map(|network| network.is_some_and(|it| build.green[it]));
            step(gate, machine, inputs);
            has_changed |= (machine.signal, machine.count) != before;
        }
    }
    if has_changed {
        build.light_wires();
    }
    has_changed
}

fn step(gate: Gate, machine: &mut MachineState, [a, b]: [bool; 2]) {
    let delay = (machine.settings.delay * 10.0).round() as u32;
    let count = machine.count;
    (machine.signal, machine.count) = match gate {
        Gate::Not => (!a, 0),
        Gate::And => (a && b, 0),
        Gate::Or => (a || b, 0),
        Gate::Xor => (a != b, 0),
        Gate::Memory => ((a || machine.signal) && !b, 0),
        Gate::Buffer if a => (true, delay),
        Gate::Buffer => (count > 0, count.saturating_sub(1)),
        Gate::Filter if a => (count >= delay, delay.min(count + 1)),
        Gate::Filter => (false, 0),
    };
}
