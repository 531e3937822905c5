//! The last sweep: clean-up, drifting, layering, overpressure and emission, all on the live grid.

use super::chance::{draw, threshold};
use super::{collapse, emission, overfull, space, walls};
use crate::sim::Oni;
use crate::sim::trace::{Act, Refusal, Rule};
use crate::state::{Cause, Fixture, Matter};
use sloshbox_elements::Element;

/// Less liquid than this vanishes, in kg.
pub const LIQUID_TRACE: f32 = 0.01;
/// Less gas than this vanishes beside a kilogram of gas, in kg.
pub const GAS_TRACE: f32 = 0.001;
/// Less gas than this vanishes anywhere, in kg.
const LEAST_GAS: f32 = 1e-9;

// Each of these happens when the tile's draw is under it.
const LIQUID_SINKS: u32 = threshold(0.7);
pub const GAS_SINKS: u32 = threshold(0.01);
/// One in ten tries to drift. Each way is then taken on the toss of a coin, so with gas on both
/// sides 7.5 % move.
pub const GAS_SINKS_OR_DRIFTS: u32 = GAS_SINKS + threshold(0.1);

#[inline(never)]
pub fn turn(world: &mut Oni, tile: usize) {
    let Matter { element, kg } = world.grid.matter(tile);
    if element.is_unstable() {
        return solid_turn(world, tile, element);
    }
    if !element.is_fluid() {
        return;
    }
    if kg == 0.0 {
        return world.put(tile, Matter::VACUUM);
    }
    match world.grid.fixtures[tile] {
        Fixture::Drop if element.is_liquid() => return world.discard(tile, Cause::Spilled),
        Fixture::Drain => return world.discard(tile, Cause::LostToSpace),
        _ => {}
    }
    if world.grid.backdrops[tile].is_space() {
        space::drain(world, tile);
    }
    let kg = world.grid.kg(tile);
    match world.grid.element(tile) {
        Element::VACUUM => {}
        gas if gas.is_gas() => gas_turn(world, tile, gas, kg),
        liquid => liquid_turn(world, tile, liquid, kg),
    }
}

fn solid_turn(world: &mut Oni, tile: usize, element: Element) {
    let solid = element.facts().solid;
    let has_fallen = solid.falls && collapse::turn(world, tile);
    if let Some(emission) = solid.emission.filter(|_| !has_fallen) {
        emission::sublimate(world, tile, emission);
    }
}

#[inline(always)]
fn is_heavier(world: &Oni, element: Element, than: Element) -> bool {
    element != than && world.settings.of(element).molar_mass > world.settings.of(than).molar_mass
}

#[inline(always)]
fn gas_turn(world: &mut Oni, tile: usize, element: Element, kg: f32) {
    let grid = &world.grid;
    let below = tile - grid.stride;
    let is_dense_gas = |next: usize| grid.element(next).is_gas() && grid.kg(next) >= 1.0;
    if kg < GAS_TRACE
        && (kg < LEAST_GAS
            || [below, tile - 1, tile + 1, tile + grid.stride].into_iter().any(is_dense_gas))
    {
        return world.discard(tile, Cause::Vanished);
    }
    let can_sink = grid.element(below).is_gas() && is_heavier(world, element, grid.element(below));
    let differs = |next: usize| {
        grid.element(next).is_gas() && (grid.element(next) != element || grid.kg(next) != kg)
    };
    if !(can_sink || differs(tile - 1) || differs(tile + 1)) {
        return;
    }
    let draw = draw(world, tile);
    let coin = |n: u32| draw >> n & 1 == 1;
    let (first, second) = if coin(0) { (tile - 1, tile + 1) } else { (tile + 1, tile - 1) };
    let way = match draw {
        GAS_SINKS_OR_DRIFTS.. => None,
        ..GAS_SINKS => can_sink.then_some((Rule::Sink, below)),
        _ if can_sink && coin(1) => Some((Rule::Drift, below)),
        _ if grid.element(first).is_gas() && coin(2) => Some((Rule::Drift, first)),
        _ => (grid.element(second).is_gas() && coin(3)).then_some((Rule::Drift, second)),
    };
    world.wake(tile);
    if let Some((rule, to)) = way {
        world.swap(rule, tile, to);
    }
}

fn liquid_turn(world: &mut Oni, tile: usize, element: Element, kg: f32) {
    if kg < LIQUID_TRACE && world.settings.vanish {
        return world.discard(tile, Cause::Vanished);
    }
    let below = tile - world.grid.stride;
    if world.grid.element(below).is_liquid()
        && is_heavier(world, element, world.grid.element(below))
    {
        if draw(world, tile) < LIQUID_SINKS {
            return world.swap(Rule::Sink, tile, below);
        }
        world.wake(tile);
        world.report(|| {
            Act::between(Rule::Sink, tile, below, element, kg).refused(Some(Refusal::Odds))
        });
    }
    let is_overfull = overfull::is_ready(world, tile);
    let tests_walls = is_overfull || world.settings.damage || world.scratch.recorder.is_some();
    if tests_walls && kg > world.settings.of(element).max_mass && walls::press(world, tile) {
        return;
    }
    if is_overfull {
        overfull::push_up(world, tile);
    } else if element == Element::POLLUTED_WATER {
        emission::off_gas(world, tile);
    }
}
