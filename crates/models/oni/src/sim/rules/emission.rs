//! Polluted water gives off gas, and some solids turn to fluid. Either needs a free tile beside it.

use super::chance::{draw, mix, threshold};
use super::{least, push_out};
use crate::sim::Oni;
use crate::sim::trace::{Act, Refusal, Rule};
use crate::state::Side::{Down, Left, Right, Up};
use crate::state::{Cause, Matter, TICKS_PER_SECOND};
use sloshbox_elements::{Element, Emission};

/// Nothing is given off into a tile with this much gas, in kg.
pub const FULL_OF_GAS: f32 = 1.8;
/// Of polluted water: the odds in a tick, the share of its mass, and the most in kg.
const OFF_GAS_ODDS: f32 = 0.01;
const OFF_GAS_SHARE: f32 = 0.001;
const MOST_OFF_GAS: f32 = 1.0;

const GIVEN_OFF: Rule = Rule::Ledger(Cause::GivenOff);

pub fn off_gas(world: &mut Oni, tile: usize) {
    let stride = world.grid.stride;
    let above = tile + stride;
    if !is_free_and_drawn(world, tile, above, Element::POLLUTED_OXYGEN, OFF_GAS_ODDS) {
        return;
    }
    let below = tile - stride;
    let is_fuller = world.grid.live.kg_of(Element::POLLUTED_WATER, below) > world.grid.kg(tile);
    let payer = if is_fuller { below } else { tile };
    let kg = least(OFF_GAS_SHARE * world.grid.kg(payer), MOST_OFF_GAS);
    let kelvin = world.grid.live.kelvin(payer);
    world.discard_up_to(payer, Cause::GivenOff, kg);
    arrive(world, above, Matter::new(Element::POLLUTED_OXYGEN, kg).at(kelvin));
}

pub fn sublimate(world: &mut Oni, tile: usize, emission: Emission) {
    let Emission { product, kg_a_second, efficiency, odds } = emission;
    let portion = kg_a_second / TICKS_PER_SECOND as f32;
    for side in [Down, Left, Right, Up] {
        let free = world.grid.next(tile, side);
        if !is_free_and_drawn(world, tile, free, product, odds) {
            continue;
        }
        let Matter { kg: had, kelvin, .. } = world.grid.matter(tile);
        if had < 2.0 * portion {
            world.discard(tile, Cause::GivenOff);
            return arrive(world, tile, Matter::new(product, had * efficiency).at(kelvin));
        }
        let kg = least(portion * efficiency, FULL_OF_GAS - world.grid.kg(free));
        world.discard_up_to(tile, Cause::GivenOff, kg / efficiency);
        arrive(world, free, Matter::new(product, kg).at(kelvin));
    }
}

/// Whether `source` gives `product` off into `to` in this tick. If so, any other gas is out of the way.
fn is_free_and_drawn(
    world: &mut Oni,
    source: usize,
    to: usize,
    product: Element,
    odds: f32,
) -> bool {
    let there = world.grid.matter(to);
    if !there.element.is_open() || !world.grid.admits(product, to) {
        return false;
    }
    let refusal = if there.kg >= FULL_OF_GAS {
        Refusal::Overpressure
    } else {
        world.stir(source);
        // Each side has a draw of its own.
        let side = world.grid.side_towards(source, to).map_or(0, |side| side as u32);
        if odds < 1.0 && mix(draw(world, source).wrapping_add(side)) >= threshold(odds.into()) {
            Refusal::Odds
        } else if world.grid.has_room_for(product, to) || push_out::gas(world, to) {
            return true;
        } else {
            Refusal::Trapped(there.element)
        }
    };
    world.report(|| Act::between(GIVEN_OFF, source, to, product, 0.0).refused(Some(refusal)));
    false
}

fn arrive(world: &mut Oni, tile: usize, matter: Matter) {
    world.record_gain(tile, Cause::GivenOff, matter);
    world.report(|| Act::into_tile(GIVEN_OFF, tile, matter.element, matter.kg).at(matter.kelvin));
    world.add(tile, matter);
    world.note_arrival(tile, matter);
}
