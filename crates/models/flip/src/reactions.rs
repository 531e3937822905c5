//! The table of reactions, tile by tile. A tile counts as its solid, or as each liquid in it.

use crate::liquid::{Flip, Particle};
use crate::project::SURFACE;
use crate::tile_index::TileIndex;
use sloshbox_grid::reaction::{Change, Reaction};
use sloshbox_grid::{Cause, Context, GridLedger, Material, State};
use sloshbox_kit::{Spot, chance};
use std::sync::Arc;

/// A tile's own contents are nearest, and then come its neighbours.
const PARTNERS: [[i32; 2]; 5] = [[0, 0], [0, -1], [-1, 0], [1, 0], [0, 1]];

impl Flip {
    /// Says whether any reaction could have happened.
    pub(crate) fn react(&mut self, context: Context, ledger: &mut GridLedger) -> bool {
        let mut is_present = [false; 256];
        let liquids = self.particles.iter().map(|particle| particle.liquid);
        for material in liquids.chain(self.terrain.solids.iter().copied()) {
            is_present[material.index()] = true;
        }
        let is_possible = |reaction: &&Reaction| {
            reaction.odds > 0.0 && reaction.changes().all(|it| is_present[it.from.index()])
        };
        let mut possible = context.settings.reactions.iter().filter(is_possible).peekable();
        if possible.peek().is_none() {
            return false;
        }
        let layout = self.terrain.layout;
        let index = TileIndex::new(&self.particles, layout);
        let known = self.particles.len();
        let mut set_tiles = Vec::new();
        let mut has_reacted = vec![false; layout.size()];
        let mut could_react = false;
        for (n, reaction) in (0..).zip(possible) {
            let salt = chance::salt(n, context.tick);
            for spot in layout.area().spots() {
                let is_ready = |spot: Spot, material| {
                    layout.area().contains(spot)
                        && !has_reacted[layout.of(spot)]
                        && context.fixture(spot).is_none()
                        && self.holds(&index, spot, material)
                };
                if !is_ready(spot, reaction.first.from) {
                    continue;
                }
                let near = PARTNERS.map(|[dx, dy]| spot.offset(dx, dy));
                let beside = match reaction.partner {
                    Some(partner) => {
                        let others = usize::from(partner.from == reaction.first.from);
                        near[others..].iter().copied().find(|&it| is_ready(it, partner.from))
                    }
                    None => Some(spot),
                };
                let Some(beside) = beside else { continue };
                could_react = true;
                let draw = chance::mix(salt.wrapping_add(layout.of(spot) as u32));
                if draw <= chance::threshold(reaction.odds.into()) {
                    for (change, spot) in reaction.changes().zip([spot, beside]) {
                        let tile = layout.of(spot);
                        let was_solid = self.terrain.is_solid(tile);
                        self.turn(&index, spot, change, ledger);
                        has_reacted[tile] = true;
                        if !was_solid && self.terrain.is_solid(tile) {
                            set_tiles.push(tile);
                        }
                    }
                }
            }
        }
        if self.removed > 0 || self.particles.len() > known || !self.terrain.is_up_to_date {
            // From the bottom, so that a column of them sinks whole.
            set_tiles.sort_unstable();
            for tile in set_tiles {
                self.sink_if_loose(tile);
            }
            self.finish_pending_edits();
            self.refit_nozzles(context);
        }
        could_react
    }

    fn holds(&self, index: &TileIndex, spot: Spot, material: Material) -> bool {
        let tile = self.terrain.layout.of(spot);
        self.terrain.solids[tile] == material
            || index.places_in(tile).any(|place| self.particles[place].liquid == material)
    }

    /// Turns all of one material in a tile into as great a volume of another.
    fn turn(&mut self, index: &TileIndex, spot: Spot, change: Change, ledger: &mut GridLedger) {
        let Change { from, to } = change;
        let to = if to.state() == State::Powder { Material::stone() } else { to };
        if from == to {
            return;
        }
        let tile = self.terrain.layout.of(spot);
        let mut places: Vec<_> = index.places_in(tile).collect();
        if from.is_solid() {
            self.set_solid(tile, if to.is_solid() { to } else { Material::EMPTY });
            for n in (0..4).filter(|_| !to.is_solid()) {
                let at =
                    [spot.x * 2 + n % 2, spot.y * 2 + n / 2].map(|half| 0.25 + 0.5 * half as f32);
                places.push(self.particles.len());
                self.particles.push(Particle {
                    at,
                    velocity: [0.0; 2],
                    kg: 0.0,
                    volume: 0.25,
                    liquid: from,
                });
            }
        }
        let mut turned = 0.0;
        let mut is_shared = false;
        for place in places {
            let particle = &mut self.particles[place];
            if particle.is_removed() {
                continue;
            } else if particle.liquid != from {
                is_shared = true;
                continue;
            }
            turned += particle.volume;
            let made = particle.volume * to.full_kg();
            let mut record = |material, cause, kg: f32| {
                if kg != 0.0 {
                    ledger.record_at(|| spot, material, cause, kg.into());
                }
            };
            record(from, Cause::Used, -particle.kg);
            record(to, Cause::Made, made);
            if to.is_liquid() {
                particle.liquid = to;
                particle.kg = made;
            } else {
                record(to, Cause::Escaped, -made);
                particle.mark_removed();
                self.removed += 1;
            }
        }
        // A solid takes a whole tile, so a few drops, or a tile with other liquid in it, leave none.
        if to.is_solid() && turned >= SURFACE && !is_shared {
            self.set_solid(tile, to);
        }
    }

    /// A solid that has set with nothing to stand on sinks at once, and the liquid in its way rises
    /// by a tile.
    fn sink_if_loose(&mut self, tile: usize) {
        let terrain = &*self.terrain;
        let layout = terrain.layout;
        let is_open = |next: &usize| !terrain.is_solid(*next) && !terrain.is_drain[*next];
        let under = (0..=tile - layout.stride).rev().step_by(layout.stride);
        let Some(rest) = under.take_while(is_open).last() else { return };
        let solid = terrain.solids[tile];
        for particle in &mut self.particles {
            let place = layout.of(particle.spot());
            if (rest..tile).contains(&place) && (tile - place).is_multiple_of(layout.stride) {
                let row = particle.at[1].floor();
                // Rounding must not carry it a tile further, into what may be a wall.
                particle.at[1] = (particle.at[1] + 1.0).min((row + 2.0).next_down());
            }
        }
        self.set_solid(tile, Material::EMPTY);
        self.set_solid(rest, solid);
    }

    fn set_solid(&mut self, tile: usize, solid: Material) {
        let terrain = Arc::make_mut(&mut self.terrain);
        terrain.solids[tile] = solid;
        terrain.is_up_to_date = false;
    }
}
