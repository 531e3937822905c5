//! The fast path, which gives the same bits as the readable rules. It works on blocks of sixteen
//! tiles: in SIMD where it can, and otherwise by calling the rule for just the tiles that might
//! act. Property tests hold the two paths equal.
//!
//! The page's module is built for size, so the compiler neither inlines nor unrolls by itself.

pub mod conduction;
mod drift;
pub mod flaking;
pub mod flow;
mod flow_amounts;
pub mod gas_spread;
mod pool;
pub mod settle;
pub mod shove;
mod thermal_figures;
mod unsettled;

use super::Oni;
use crate::state::lanes::{Bytes, Lanes, Masses, each_quad, four, mask};
use sloshbox_elements::Element;
use wide::f32x4;

/// Gives the chosen tiles of a block their readable turns, from the left.
#[inline(always)]
fn take_turns(world: &mut Oni, first: usize, mut lanes: Lanes, turn: fn(&mut Oni, usize)) {
    while lanes != 0 {
        turn(world, first + lanes.trailing_zeros() as usize);
        lanes &= lanes - 1;
    }
}

/// A figure of each chosen tile's element, and 0 in the other lanes. `elements` starts at the block.
#[inline(always)]
fn by_element(elements: &[Element], mut chosen: Lanes, figure: impl Fn(Element) -> f32) -> Masses {
    let own = Bytes::at(elements, 0);
    let mut figures = [f32x4::ZERO, f32x4::ZERO, f32x4::ZERO, f32x4::ZERO];
    while chosen != 0 {
        let element = elements[chosen.trailing_zeros() as usize];
        let figure = four(figure(element));
        let lanes = own.is(element);
        figures = each_quad!(|quad| figures[quad] | figure & mask(lanes, quad));
        chosen &= !lanes;
    }
    figures
}

#[inline(always)]
fn specific_heats(elements: &[Element], chosen: Lanes) -> Masses {
    by_element(elements, chosen, |element| element.thermal().specific_heat)
}
