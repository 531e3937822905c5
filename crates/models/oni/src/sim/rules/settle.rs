//! The last sweep: clean-up, drifting, layering, convection, flaking, overpressure and emission,
//! all on the live grid.

use super::chance::{draw, threshold};
use super::{collapse, convection, emission, flaking, overfull, space, walls};
use crate::sim::Oni;
use crate::sim::trace::{Act, Refusal, Rule};
use crate::state::{Cause, Fixture, Grid, Matter};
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
    let Matter { element, kg, .. } = world.grid.matter(tile);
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
    if world.grid.backdrops[tile].is_space() && !(world.has_heat() && world.plate(tile).is_some()) {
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
    let is_over_hotter = world.has_heat() && convection::is_over_hotter_of_its_kind(grid, tile);
    let differs =
        |next: usize| grid.element(next).is_gas() && grid.matter(next) != grid.matter(tile);
    let may_move = can_sink || is_over_hotter || differs(tile - 1) || differs(tile + 1);
    let draw = draw(world, tile);
    let way = match draw {
        GAS_SINKS_OR_DRIFTS.. => None,
        ..GAS_SINKS if is_over_hotter => Some((Rule::Convection, below)),
        ..GAS_SINKS => can_sink.then_some((Rule::Sink, below)),
        _ => drift(&world.grid, tile, draw, can_sink).map(|to| (Rule::Drift, to)),
    };
    let goes_down = way.is_some() && draw < GAS_SINKS;
    if world.has_heat() && !goes_down && flaking::melt(world, tile) || !may_move {
        return;
    }
    world.stir(tile);
    if let Some((rule, to)) = way {
        world.swap(rule, tile, to);
    }
}

/// Each way is tried on the toss of a coin. The last one wins, of those that are no hotter than
/// the best before them.
#[inline(always)]
fn drift(grid: &Grid, tile: usize, draw: u32, can_sink: bool) -> Option<usize> {
    let coin = |n: u32| draw >> n & 1 == 1;
    let (first, second) = if coin(0) { (tile - 1, tile + 1) } else { (tile + 1, tile - 1) };
    let mut best = tile;
    for (way, is_tried) in
        [(second, coin(3)), (first, coin(2)), (tile - grid.stride, coin(1) && can_sink)]
    {
        if is_tried && grid.element(way).is_gas() && grid.live.kelvin(way) <= grid.live.kelvin(best)
        {
            best = way;
        }
    }
    (best != tile).then_some(best)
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
    if world.has_heat() {
        convection::mix_liquid(world, tile);
        if world.evaporates() && flaking::evaporate(world, tile) {
            return;
        }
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
