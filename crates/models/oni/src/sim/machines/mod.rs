//! Buildings at work, a file to each machine. They have no tuned path.

mod airlock;
pub mod automation;
pub mod bodies;
mod bottle_emptier;
mod bridge;
pub mod cooler;
pub mod electrolyzer;
mod endless;
pub mod flooding;
mod generator;
mod geyser;
pub mod heater;
pub mod packets;
pub mod pump;
mod reach;
mod reservoir;
pub mod timing;
pub mod turbine;
mod turn;
mod vent;

use super::Oni;
use crate::state::build::{Build, Kind, Status};
use crate::state::{SECONDS_A_TICK, TICKS_PER_SECOND};
use std::sync::Arc;
use timing::do_pipes_step;
use turn::Turn;

/// Lends the build to `work`, apart from the rest of the state.
pub fn with_build(world: &mut Oni, work: impl FnOnce(&mut Oni, &mut Build)) {
    if let Some(mut build) = world.build.take() {
        work(world, Arc::make_mut(&mut build));
        world.build = Some(build);
    }
}

pub fn act(world: &mut Oni, build: &mut Build) {
    let layout = build.layout.clone();
    if do_pipes_step(world.tick) {
        packets::step(world, build);
        for hookup in &layout.machines {
            Turn::take(world, build, hookup, use_ports);
        }
    }
    for hookup in &layout.machines {
        Turn::take(world, build, hookup, |turn| {
            work(turn);
            keep_meters(turn);
        });
    }
}

/// At a step of the pipes, after the packets have moved. Each gives before it takes.
fn use_ports(turn: &mut Turn) {
    match turn.def.kind {
        Kind::Bridge | Kind::Valve | Kind::Shutoff | Kind::Filter => turn.run(bridge::pass_on),
        Kind::Source => turn.run(endless::supply),
        Kind::Sink => turn.run(endless::swallow),
        Kind::Vent(limit) => turn.run(|turn| vent::release(turn, limit)),
        Kind::Reservoir => reservoir::give_and_take(turn),
        Kind::Cooler => cooler::give_and_take(turn),
        Kind::Pump(_) => _ = turn.give_oldest(),
        Kind::Turbine => turbine::give_water(turn),
        Kind::Electrolyzer => electrolyzer::take_water(turn),
        Kind::HydrogenGenerator => generator::take_hydrogen(turn),
        _ => {}
    }
}

/// In every tick.
fn work(turn: &mut Turn) {
    match turn.def.kind {
        Kind::Pump(kg_a_second) => turn.run(|turn| pump::draw(turn, kg_a_second)),
        Kind::BottleEmptier => turn.run(bottle_emptier::pour),
        Kind::Electrolyzer => turn.run(electrolyzer::split_water),
        Kind::Diffuser => turn.run(electrolyzer::diffuse),
        Kind::HydrogenGenerator => turn.run(generator::burn),
        Kind::Turbine => turn.run(turbine::condense),
        Kind::Tepidizer | Kind::SpaceHeater => turn.run(heater::check_tiles),
        Kind::Geyser => turn.run(geyser::erupt),
        Kind::Cooler => cooler::cool(turn),
        Kind::Airlock => airlock::travel(turn),
        _ => {}
    }
}

/// Also gives off the heat of a machine that works.
fn keep_meters(turn: &mut Turn) {
    let def = turn.def;
    let machine = &mut *turn.machine;
    let is_working = machine.status.is_working();
    machine.meters.ticks += u32::from(match def.kind {
        Kind::Airlock => !machine.is_shut,
        kind if kind.is_automation() => machine.signal,
        _ => is_working,
    });
    // A turbine's power depends on its steam.
    if is_working && def.kind != Kind::Turbine {
        machine.meters.joules += f64::from(def.watts) / f64::from(TICKS_PER_SECOND);
    }
    if is_working && turn.world.has_heat() {
        bodies::give_off_heat(
            turn,
            def.own_heat * SECONDS_A_TICK,
            def.exhaust_heat * SECONDS_A_TICK,
        );
    }
    if do_pipes_step(turn.world.tick + 1) {
        let machine = &mut *turn.machine;
        machine.earlier_meters = [machine.meters, machine.earlier_meters[0]];
    }
}

/// What a machine's rule gives: why it has stopped, or else what it has done.
type Outcome = Result<Status, Status>;
