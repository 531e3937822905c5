//! Trapped air. Air that reaches the top of the map or a drain is open, and its pressure is called 0.
//! Any other pocket joins the solve as a gas with no weight, which gives way by Boyle's law. Solved
//! together with the liquid, even a small and therefore stiff pocket is stable.

use crate::grid::{Grid, Kind};
use crate::solver::links;
use crate::terrain::{Layout, Terrain};
use sloshbox_kit::Relocation;
use std::ops::Range;

/// The conductance between two tiles of a pocket: enough to even out its pressure within a step.
const CONDUCTANCE_IN_POCKET: f32 = 100.0;
/// A gap of so many tiles at most, and this full on average, is only a sparse place in the liquid.
const LARGEST_GAP: usize = 4;
const GAP_FILL: f32 = 0.2;
/// The bounds on a pocket's pressure, as multiples of the open air's.
const LEAST_PRESSURE: f32 = 0.002;
const MOST_PRESSURE: f32 = 100.0;

/// The particles do not follow the faces exactly, so a pocket's volume drifts from what its pressure
/// calls for. So much of the drift is put right in a step, past a slack in tiles for their noise.
const DRIFT_CORRECTION: f32 = 0.03;
const DRIFT_SLACK: f32 = 0.5;

const NOT_AIR: u32 = u32::MAX;
const OPEN: u32 = u32::MAX - 1;

/// The air that is trapped, from one step to the next.
#[derive(Clone, Debug, Default)]
pub struct Trapped {
    /// By tile: a place in `amounts`, [`OPEN`] or [`NOT_AIR`]. It is empty without air.
    pub pocket_of: Vec<u32>,
    /// Pressure times volume.
    pub amounts: Vec<f32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Pocket {
    /// Over the open air's, before this step.
    pub pressure: f32,
    /// What each of its tiles yields to a unit of pressure. By Boyle, that is its volume over the
    /// whole pressure.
    compliance: f32,
}

#[derive(Debug, Default)]
pub struct Pockets {
    list: Vec<Pocket>,
    /// Each tile's place in `list`, if it is in a pocket.
    pocket_of: Vec<u32>,
    /// The tiles of all pockets.
    pub tiles: Vec<u32>,
    /// Those and the liquid's, rising.
    pub with_liquid: Vec<u32>,
    /// Tiles that an inlet pours into, and what it pours, in tiles a second.
    pub poured: Vec<(usize, f32)>,
}

impl Trapped {
    /// A tile that is emptied by hand holds air, and not vacuum.
    pub fn let_air_in(&mut self, tile: usize) {
        if let Some(pocket @ &mut NOT_AIR) = self.pocket_of.get_mut(tile) {
            *pocket = OPEN;
        }
    }

    /// The tiles that are left behind hold open air.
    pub fn relocate(&mut self, relocation: &Relocation, layout: Layout) {
        if !self.pocket_of.is_empty() {
            relocation.apply(&mut self.pocket_of, &|spot| layout.of(spot), OPEN);
        }
    }
}

impl Pockets {
    pub fn at(&self, tile: usize) -> Option<Pocket> {
        self.list.get(*self.pocket_of.get(tile)? as usize).copied()
    }

    pub fn each_tile(&self) -> impl Iterator<Item = (usize, Pocket)> {
        self.tiles.iter().filter_map(|&tile| Some((tile as usize, self.at(tile as usize)?)))
    }

    /// As [`links`], for a tile of liquid or of a pocket.
    pub fn links(
        &self,
        tile: usize,
        around: [usize; 4],
        conductances: [f32; 4],
        kinds: &[Kind],
        step: f32,
    ) -> [f32; 3] {
        let is_solved = around.map(|next| kinds[next] == Kind::Liquid || self.at(next).is_some());
        let Some(pocket) = self.at(tile) else { return links(conductances, is_solved) };
        let link = |side: usize| match kinds[around[side]] {
            Kind::Air => CONDUCTANCE_IN_POCKET,
            Kind::Liquid => conductances[side],
            Kind::Solid => 0.0,
        };
        [link(0), link(2), pocket.compliance / (step * step)]
    }
}

impl Grid {
    /// Sorts the air into open air and pockets. A pocket takes the air of those that had its tiles
    /// before, and starts from the mean of the last `pressure` in them.
    pub fn find_pockets(
        &mut self,
        terrain: &Terrain,
        trapped: &mut Trapped,
        pressure: &[f32],
        air: f32,
    ) {
        let found = self.number_pockets(terrain);
        let Pockets { list, pocket_of, tiles, with_liquid, poured } = &mut self.pockets;
        trapped.pocket_of.resize(pocket_of.len(), OPEN);
        // Each old pocket's air is shared among those of its tiles that are still air.
        let mut shares: Vec<_> =
            trapped.amounts.drain(..).map(|amount| (f64::from(amount), 0.0)).collect();
        for (&before, _) in
            trapped.pocket_of.iter().zip(&*pocket_of).filter(|&(_, &now)| now != NOT_AIR)
        {
            if let Some((_, kept)) = shares.get_mut(before as usize) {
                *kept += 1.0;
            }
        }
        // A bubble that has become too small to be seen rises at once, to the air over it.
        let mut risen = vec![0.0; found.len()];
        for (tile, &before) in trapped.pocket_of.iter().enumerate() {
            if let Some((amount, 0.0)) = shares.get_mut(before as usize) {
                let over =
                    (tile..).step_by(self.layout.stride).find(|&it| self.kinds[it] != Kind::Liquid);
                if let Some(sum) = over.and_then(|it| risen.get_mut(pocket_of[it] as usize)) {
                    *sum += std::mem::take(amount);
                }
            }
        }
        list.clear();
        for ((places, volume), risen) in found.into_iter().zip(risen) {
            let count = places.len() as f32;
            let own = || tiles[places.clone()].iter().map(|&tile| tile as usize);
            let mean = own().map(|tile| f64::from(pressure[tile])).sum::<f64>() as f32 / count;
            let whole = (air + mean).clamp(0.0, MOST_PRESSURE * air);
            let brought = |tile: usize| match trapped.pocket_of[tile] {
                NOT_AIR => 0.0,
                OPEN => air.into(),
                before => shares.get(before as usize).map_or(0.0, |(amount, kept)| amount / kept),
            };
            // One that has opened within the liquid has no air, and so closes again.
            let is_new = own().map(|tile| trapped.pocket_of[tile]).min() == Some(OPEN);
            let amount = if is_new {
                whole * volume
            } else {
                (own().map(brought).sum::<f64>() + risen) as f32
            };
            let [least, most] =
                [volume + DRIFT_SLACK, (volume - DRIFT_SLACK).max(DRIFT_SLACK / 2.0)]
                    .map(|it| amount / it);
            let due = whole.max(least).min(most).min(MOST_PRESSURE * air);
            let whole = whole + DRIFT_CORRECTION * (due - whole);
            trapped.amounts.push(amount);
            list.push(Pocket {
                pressure: whole - air,
                compliance: volume / count / whole.max(LEAST_PRESSURE * air),
            });
        }
        trapped.pocket_of.clone_from(pocket_of);
        poured.clear();
        self.liquid.sort();
        with_liquid.clear();
        with_liquid.extend(self.liquid.iter().chain(&*tiles));
        with_liquid.sort();
    }

    /// Numbers the pockets, and makes liquid of the gaps. Gives each pocket's places in
    /// [`Pockets::tiles`], and its volume.
    fn number_pockets(&mut self, terrain: &Terrain) -> Vec<(Range<usize>, f32)> {
        let Self { layout, kinds, filled, liquid, rooms, pockets, .. } = self;
        let Pockets { pocket_of, tiles, .. } = pockets;
        tiles.clear();
        pocket_of.clear();
        pocket_of.resize(layout.size(), NOT_AIR);
        let top_row = layout.top_row();
        let mut found = Vec::new();
        for first in layout.inside() {
            if kinds[first] != Kind::Air || pocket_of[first] != NOT_AIR {
                continue;
            }
            let start = tiles.len();
            let mut is_open = false;
            // The sparse part of the liquid round the pocket is air too.
            let mut rim = 0.0;
            let mut touches_liquid = false;
            tiles.push(first as u32);
            pocket_of[first] = OPEN;
            let mut done = start;
            while let Some(&tile) = tiles.get(done) {
                let tile = tile as usize;
                is_open |= tile >= top_row || terrain.is_drain[tile];
                for next in layout.around(tile) {
                    if kinds[next] == Kind::Liquid {
                        touches_liquid = true;
                        rim += (1.0 - filled[next][0]).max(0.0);
                    } else if kinds[next] == Kind::Air && pocket_of[next] == NOT_AIR {
                        pocket_of[next] = OPEN;
                        tiles.push(next as u32);
                    }
                }
                done += 1;
            }
            if is_open || !touches_liquid {
                tiles.truncate(start);
                continue;
            }
            let own = || tiles[start..].iter().map(|&tile| tile as usize);
            let count = own().len() as f32;
            let fill: f32 = own().map(|tile| filled[tile][0]).sum();
            let is_gap = own().len() <= LARGEST_GAP
                && fill > GAP_FILL * count
                && own().all(|tile| filled[tile][0] > 0.01);
            if is_gap {
                for tile in tiles.drain(start..) {
                    liquid.push(tile);
                    let tile = tile as usize;
                    kinds[tile] = Kind::Liquid;
                    pocket_of[tile] = NOT_AIR;
                    let room = &mut rooms[terrain.room_of[tile] as usize];
                    room.wet_tiles += 1;
                    room.volume += filled[tile][0];
                }
            } else {
                for tile in own() {
                    pocket_of[tile] = found.len() as u32;
                }
                found.push((start..tiles.len(), count - fill + rim));
            }
        }
        found
    }

    /// Adds the pockets to the solve's right-hand side. It finds only the change in a pocket's
    /// pressure, since the rounding of the whole would act as a leak.
    pub fn press_pockets(&mut self, step: f32) {
        let right_side = &mut self.solver.right_side;
        for (tile, pocket) in self.pockets.each_tile() {
            for (side, next) in self.layout.around(tile).into_iter().enumerate() {
                if self.kinds[next] == Kind::Liquid {
                    let faces = &self.faces[side / 2];
                    let face = tile.max(next);
                    let inward = if next < tile { faces.pushed[face] } else { -faces.pushed[face] };
                    let pushed_back = faces.conductance[face] * pocket.pressure * step;
                    right_side[tile] += inward - pushed_back;
                    right_side[next] += pushed_back;
                }
            }
        }
        for &(tile, speed) in &self.pockets.poured {
            right_side[tile] += speed;
        }
    }
}
