//! The writes of the tuned path, which move matter in many tiles at once.
//!
//! Floating-point sums depend on their order. Each tile's gains and losses are added in the order
//! in which the readable rules make them, so that both paths give the same bits.

use super::Planes;
use crate::state::BLOCK;
use crate::state::lanes::{
    Masses, Quad, each_quad, from_the_left, from_the_right, load, mass_blocks_mut, masses, quad,
    shifted, store, store_quad,
};
use sloshbox_elements::Element;
use wide::f32x4;

/// What tiles give to the same liquid on each side, in kg: four tiles, or a block's [`Masses`].
#[derive(Clone, Copy, Debug, Default)]
pub struct LiquidGifts<T> {
    pub down: T,
    pub left: T,
    pub right: T,
    pub up: T,
}

impl Planes {
    /// Moves liquid out of the block that starts at tile `first`. If `is_sideways_only`, there are
    /// no gifts down or up.
    #[inline(always)]
    pub fn move_liquid_block(
        &mut self,
        first: usize,
        stride: usize,
        LiquidGifts { down, left, right, up }: LiquidGifts<Masses>,
        is_sideways_only: bool,
    ) {
        let kg = &mut self.kg[..];
        let held = masses(kg, first);
        let from_left = from_the_left(right);
        let from_right = from_the_right(left);
        let new = each_quad!(|quad| {
            let gifts = LiquidGifts {
                down: down[quad],
                left: left[quad],
                right: right[quad],
                up: up[quad],
            };
            after_liquid_flow(held[quad], from_left[quad], gifts, from_right[quad])
        });
        store(kg, first, new);
        if !is_sideways_only {
            add_to_block(kg, first - stride, down);
            add_to_block(kg, first + stride, up);
        }
        give_past_ends(kg, first, first + BLOCK, left[0], right[3]);
    }

    /// The masses and the temperatures of `count` quads from tile `first` on, for gas to spread in.
    #[inline(always)]
    pub fn quads_for_gas(&mut self, first: usize, count: usize) -> [&mut [Quad]; 2] {
        let kelvins = match self.kelvin.get_mut(first..) {
            Some(kelvins) => quads_mut(kelvins, count),
            None => &mut [],
        };
        [quads_mut(&mut self.kg[first..], count), kelvins]
    }

    /// Borrows `count` blocks of a row from tile `first` on, with those below and above them.
    #[inline(always)]
    pub fn stretch(&mut self, first: usize, count: usize, stride: usize) -> Stretch<'_> {
        let (lower, rest) = self.kg.split_at_mut(first);
        let (own, upper) = rest.split_at_mut(stride);
        Stretch {
            below: mass_blocks_mut(&mut lower[first - stride..], count),
            own: mass_blocks_mut(own, count),
            above: mass_blocks_mut(upper, count),
        }
    }

    /// Completes the flow of a [`Stretch`] from tile `first` to just before `end`: its first quad
    /// gave `left`, and its last quad gave `right`.
    #[inline(always)]
    pub fn end_stretch(&mut self, first: usize, end: usize, left: f32x4, right: f32x4) {
        give_past_ends(&mut self.kg, first, end, left, right);
    }

    #[inline(always)]
    pub fn swapper(&mut self) -> Swapper<'_> {
        Swapper { element: &mut self.element, kg: &mut self.kg, kelvin: &mut self.kelvin }
    }
}

/// Part of a row in which liquid flows, four tiles at a time. `n` counts its blocks.
pub struct Stretch<'a> {
    below: &'a mut [[Quad; 4]],
    own: &'a mut [[Quad; 4]],
    above: &'a mut [[Quad; 4]],
}

impl Stretch<'_> {
    /// Adds a quad's downward gifts to the row below. [`Stretch::exchange`] takes them from the quad.
    #[inline(always)]
    pub fn give_down(&mut self, n: usize, quad: usize, down: f32x4) {
        self.below[n][quad] = (load(self.below[n][quad]) + down).to_array();
    }

    /// Gives a quad its new masses, and adds its upward gifts to the row above.
    #[inline(always)]
    pub fn exchange(
        &mut self,
        n: usize,
        quad: usize,
        from_left: f32x4,
        gifts: LiquidGifts<f32x4>,
        from_right: f32x4,
    ) {
        self.own[n][quad] =
            after_liquid_flow(load(self.own[n][quad]), from_left, gifts, from_right).to_array();
        self.above[n][quad] = (load(self.above[n][quad]) + gifts.up).to_array();
    }
}

/// The planes, borrowed for many swaps, so that a loop can keep their addresses in registers.
pub struct Swapper<'a> {
    element: &'a mut [Element],
    kg: &'a mut [f32],
    kelvin: &'a mut [f32],
}

impl Swapper<'_> {
    #[inline(always)]
    pub fn element(&self, tile: usize) -> Element {
        self.element[tile]
    }

    #[inline(always)]
    pub fn kelvin(&self, tile: usize) -> f32 {
        self.kelvin[tile]
    }

    /// Trades the matter of two tiles, which may be one and the same. Says whether that changed them.
    #[inline(always)]
    pub fn swap<const HAS_HEAT: bool>(&mut self, a: usize, b: usize) -> bool {
        trade(self.element, a, b) | trade(self.kg, a, b) | (HAS_HEAT && trade(self.kelvin, a, b))
    }
}

/// Says whether the two differ.
#[inline(always)]
fn trade<T: Copy + PartialEq>(plane: &mut [T], a: usize, b: usize) -> bool {
    let of_a = plane[a];
    let of_b = plane[b];
    plane[a] = of_b;
    plane[b] = of_a;
    of_a != of_b
}

/// A tile gains from its left neighbour, makes its own four gifts, then gains from the right.
#[inline(always)]
fn after_liquid_flow(
    held: f32x4,
    from_left: f32x4,
    LiquidGifts { down, left, right, up }: LiquidGifts<f32x4>,
    from_right: f32x4,
) -> f32x4 {
    held + from_left - down - left - right - up + from_right
}

#[inline(always)]
fn give_past_ends(kg: &mut [f32], first: usize, end: usize, left: f32x4, right: f32x4) {
    add_to_quad(kg, first - 4, shifted::<1>(f32x4::ZERO, left));
    add_to_quad(kg, end, shifted::<3>(right, f32x4::ZERO));
}

#[inline(always)]
fn add_to_block(kg: &mut [f32], first: usize, gifts: Masses) {
    let held = masses(kg, first);
    store(kg, first, each_quad!(|quad| held[quad] + gifts[quad]));
}

/// Used even where only one tile gains, since a later load of four would stall on a store of one.
#[inline(always)]
fn add_to_quad(kg: &mut [f32], first: usize, gifts: f32x4) {
    store_quad(kg, first, quad(kg, first) + gifts);
}

#[inline(always)]
fn quads_mut(kg: &mut [f32], count: usize) -> &mut [Quad] {
    let (quads, _) = kg.as_chunks_mut();
    &mut quads[..count]
}
