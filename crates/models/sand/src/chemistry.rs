//! Reactions between neighbours, in the table's order. A unit that reacts does nothing else in
//! that tick.

use crate::lanes::{each_lane, load};
use crate::tick::{Event, Observer, Tick};
use crate::units::{BLOCK, TOUCHED};
use sloshbox_grid::reaction::Reaction;
use sloshbox_grid::{Cause, Material, Path, Side};
use sloshbox_kit::{Spot, chance};
use wide::u8x16;

impl<O: Observer> Tick<'_, O> {
    pub fn react(&mut self) {
        let context = self.context;
        let area = self.sand.area;
        for (number, &reaction) in (0..).zip(&context.settings.reactions) {
            let is_possible = reaction.odds > 0.0
                && reaction.changes().all(|change| self.sand.counts[change.from.index()] > 0);
            if !is_possible {
                continue;
            }
            for y in 0..area.height {
                match self.path {
                    Path::Readable => {
                        for x in 0..area.width {
                            self.attempt(reaction, number, Spot::new(x, y));
                        }
                    }
                    Path::Tuned if self.sand.is_awake(y, context.tick) => {
                        for x in (0..area.width).step_by(BLOCK) {
                            let lanes = self.may_react(reaction, self.sand.index(Spot::new(x, y)));
                            for lane in each_lane(lanes, true) {
                                self.attempt(reaction, number, Spot::new(x + lane, y));
                            }
                        }
                    }
                    Path::Tuned => {}
                }
            }
        }
    }

    /// A bit for each of the 16 tiles from `first` where the materials touch.
    fn may_react(&self, reaction: Reaction, first: usize) -> u32 {
        let is = |tile, material: Material| {
            load(&self.sand.tiles, tile).simd_eq(u8x16::splat(material.byte())).to_bitmask()
        };
        let lanes = is(first, reaction.first.from);
        let stride = self.sand.stride;
        match reaction.partner {
            Some(partner) if lanes != 0 => {
                let around = [first - 1, first + 1, first - stride, first + stride];
                lanes & around.into_iter().fold(0, |any, tile| any | is(tile, partner.from))
            }
            _ => lanes,
        }
    }

    fn is_ready(&self, spot: Spot, material: Material) -> bool {
        self.sand.material(spot) == material && !self.sand.is_touched(self.sand.index(spot))
    }

    /// `number` is the reaction's place in the table, so that each has a draw of its own.
    fn attempt(&mut self, reaction: Reaction, number: u32, spot: Spot) {
        if !self.is_ready(spot, reaction.first.from) {
            return;
        }
        let draw = chance::mix(self.random_bits(spot).wrapping_add(number));
        let mut reacting = [Some((spot, reaction.first.to)), None];
        if let Some(partner) = reaction.partner {
            // The draw's lowest bits pick one of the partners, so that no side is favoured.
            let ready = || {
                Side::ALL
                    .into_iter()
                    .map(|side| side.of(spot))
                    .filter(|&next| self.is_ready(next, partner.from))
            };
            let Some(chosen) = ready().nth(draw as usize % ready().count().max(1)) else { return };
            reacting[1] = Some((chosen, partner.to));
        }
        self.wake(spot.y);
        let succeeded = draw <= chance::threshold(reaction.odds.into());
        for (spot, product) in reacting.into_iter().flatten() {
            self.observer.see(spot, Event::TriedReaction { reaction, succeeded });
            if succeeded {
                self.exchange(spot, product, [Cause::Used, Cause::Made]);
                let tile = self.sand.index(spot);
                self.sand.touched.bytes[tile] = TOUCHED;
            }
        }
    }
}
