//! Reactions, by the table that falling sand uses, litre for litre and in its order. Assumed.

use crate::amounts::{MOST_MATERIALS, Pressure, kg_of, spot_in, sum_of_faces};
use sloshbox_grid::reaction::{Change, Reaction};
use sloshbox_grid::{Cause, GridLedger, Material, State};

/// Less than this does not react, in litres, so that a reaction comes to an end.
const LEAST_REACTING: f32 = 1e-3;
/// A tile's contents touch those of four neighbours and of the tile itself.
const CONTACTS: f32 = 5.0;

impl Pressure {
    pub(crate) fn react(&mut self, reaction: Reaction, ledger: &mut GridLedger) -> bool {
        let plane = |material| self.find(material).ok().map(|at| &self.planes[at].litres);
        let new_planes = reaction
            .changes()
            .filter(|it| it.to != Material::EMPTY && plane(product(*it)).is_none())
            .count();
        let partner = reaction.partner.map(|partner| plane(partner.from));
        let Some(first) = plane(reaction.first.from) else { return false };
        let lacks_partner = partner == Some(None);
        if lacks_partner || self.planes.len() + new_planes > MOST_MATERIALS {
            return false;
        }
        let rate = reaction.odds / if partner.is_some() { CONTACTS } else { 1.0 };
        // A material that reacts with itself is used up twice, once as each partner.
        let rate = if reaction.partner.is_some_and(|it| it.from == reaction.first.from) {
            rate / 2.0
        } else {
            rate
        };
        let part = |litres: f32| if litres >= LEAST_REACTING { rate * litres } else { 0.0 };
        let reacting = |own: &[f32], other: Option<&Vec<f32>>| -> Vec<(usize, f32)> {
            let of_tile = |tile: usize| match other {
                None => part(own[tile]),
                Some(other) => {
                    let with = |next: usize| part(own[tile].min(other[next]));
                    with(tile) + sum_of_faces(self.around(tile).map(with))
                }
            };
            let present = self.inside().filter(|&tile| own[tile] >= LEAST_REACTING);
            present.map(|tile| (tile, of_tile(tile))).filter(|&(_, litres)| litres > 0.0).collect()
        };
        let partner = partner.flatten();
        let halves = [
            reacting(first, partner),
            partner.map(|it| reacting(it, Some(first))).unwrap_or_default(),
        ];
        for (change, tiles) in reaction.changes().zip(&halves) {
            if change.from != change.to && !tiles.is_empty() {
                self.convert(change, tiles, ledger);
            }
        }
        !halves[0].is_empty()
    }

    /// Turns so many litres in each of these tiles from one material into the other.
    fn convert(&mut self, change: Change, tiles: &[(usize, f32)], ledger: &mut GridLedger) {
        let stride = self.stride;
        let mut add = |material: Material, cause, sign: f32| {
            let litres = self.litres_mut(material);
            let mut sum = 0.0;
            for &(tile, amount) in tiles {
                let old = litres[tile];
                litres[tile] = (old + sign * amount).max(0.0);
                let gain = f64::from(litres[tile]) - f64::from(old);
                sum += gain;
                if ledger.is_observed() {
                    ledger.locate(|| spot_in(stride, tile), material, kg_of(material, gain));
                }
            }
            ledger.record(material, cause, kg_of(material, sum));
        };
        add(change.from, Cause::Used, -1.0);
        if change.to != Material::EMPTY {
            add(product(change), Cause::Made, 1.0);
        }
        if change.from.is_solid() || product(change).is_solid() {
            for &(tile, _) in tiles.iter() {
                self.open_or_close(tile);
            }
        }
    }
}

/// There are no powders here, so sand sets as stone.
fn product(change: Change) -> Material {
    if change.to.state() == State::Powder { Material::stone() } else { change.to }
}
