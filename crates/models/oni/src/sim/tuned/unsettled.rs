//! Finding the few tiles of a block whose liquid or solid might act in the settling sweep.

use super::by_element;
use crate::sim::Oni;
use crate::sim::rules::overfull::OVERFULL;
use crate::sim::rules::settle::LIQUID_TRACE;
use crate::sim::trace::Phase;
use crate::state::lanes::{ALL, Bytes, Lanes, each_quad, four, lanes_where, masses};
use crate::state::{BLOCK, Backdrop, Fixture};
use sloshbox_elements::Element;

/// Those tiles, and any fluid that drains away. Gas has no say in which they are, but may in whether
/// they act, so the block waits on gas while it has any.
#[inline(always)]
pub fn tiles(world: &mut Oni, first: usize, own: Bytes) -> Lanes {
    let liquid = own.liquid();
    let unstable = own.unstable();
    let drains = Bytes::at(&world.grid.fixtures, first)
        .within(Fixture::Drop as u8, Fixture::Drain as u8)
        | Bytes::at(&world.grid.backdrops, first).within(Backdrop::SPACE.0, u8::MAX);
    let mut due = drains & !own.solid();
    if unstable != 0 {
        due |= unstable & solids_that_may_act(world, first, own, unstable);
    }
    if liquid != 0 {
        let boils = world.has_heat() && world.evaporates();
        due |= liquid & if boils { ALL } else { liquids_that_may_act(world, first, own) };
    }
    world.scratch.sleep.set_waits_on_gas(first, Phase::Settling, due != 0);
    // No gas changes what a wall holds.
    if liquid != 0 && world.settings.damage && world.scratch.sleep.of(first).is_awake() {
        due |= pressing_on_a_wall(world, first, liquid);
    }
    due & !own.is(Element::VACUUM)
}

#[inline(always)]
pub fn lighter_than(world: &Oni, first: usize, kg: f32) -> Lanes {
    let held = masses(world.grid.live.masses(), first);
    lanes_where(each_quad!(|quad| held[quad].simd_lt(four(kg))))
}

/// The tiles that may fall or give something off, or all if a wait may have to be ended.
#[inline(always)]
fn solids_that_may_act(world: &Oni, first: usize, own: Bytes, mut unstable: Lanes) -> Lanes {
    let live = world.grid.live.elements();
    let stride = world.grid.stride;
    if !world.unsupported.is_empty() {
        return ALL;
    }
    let solid = |next: usize| Bytes::at(live, next).solid();
    let mut due = !solid(first - stride);
    unstable &= !(solid(first - 1) & solid(first + 1) & solid(first + stride));
    while unstable != 0 {
        let element = live[first + unstable.trailing_zeros() as usize];
        let lanes = own.is(element);
        if element.facts().solid.emission.is_some() {
            due |= lanes & unstable;
        }
        unstable &= !lanes;
    }
    due
}

/// The tiles whose liquid may vanish, sink, push up or give off gas.
#[inline(always)]
fn liquids_that_may_act(world: &Oni, first: usize, own: Bytes) -> Lanes {
    let live = world.grid.live.elements();
    let below = Bytes::at(live, first - world.grid.stride);
    let above = Bytes::at(live, first + world.grid.stride);
    let mut due = lighter_than(world, first, LIQUID_TRACE);
    if (own.equals(below) & own.equals(above)).to_bitmask() != ALL {
        // The custom liquid's place in the table says nothing of its molar mass.
        due |= below.liquid() & (own.after(below) | below.is(Element::CUSTOM) & !own.same(below));
        due |= own.is(Element::POLLUTED_WATER) & above.open();
    }
    let mut under_liquid = own.liquid() & above.liquid();
    while under_liquid != 0 {
        let element = live[first + under_liquid.trailing_zeros() as usize];
        let lanes = under_liquid & own.is(element);
        let overfull_kg = OVERFULL * world.settings.of(element).max_mass;
        due |= lanes & !lighter_than(world, first, overfull_kg);
        under_liquid &= !lanes;
    }
    due
}

/// The tiles with more than MaxMass of liquid, beside a wall that could break.
#[inline(always)]
fn pressing_on_a_wall(world: &Oni, first: usize, liquid: Lanes) -> Lanes {
    let live = world.grid.live.elements();
    let stride = world.grid.stride as isize;
    // As `rules::walls::beside`: one or two tiles of a material, with no solid behind them.
    let is_by_a_wall = |step: isize| {
        // Past the margin, where it is cut short, the first tile is no material anyway.
        let place = |tiles: isize| first.saturating_add_signed(tiles * step);
        let at = |tiles| Bytes::at(live, place(tiles).min(live.len() - BLOCK));
        at(1).material() & (!at(2).solid() | at(2).material() & !at(3).solid())
    };
    let by_a_wall = liquid
        & (is_by_a_wall(-1) | is_by_a_wall(1) | is_by_a_wall(-stride) | is_by_a_wall(stride));
    if by_a_wall == 0 {
        return 0;
    }
    let full = by_element(&live[first..], by_a_wall, |it| world.settings.of(it).max_mass);
    let held = masses(world.grid.live.masses(), first);
    by_a_wall & lanes_where(each_quad!(|quad| held[quad].simd_gt(full[quad])))
}
