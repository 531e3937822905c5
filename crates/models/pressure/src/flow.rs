//! The rule. From a snapshot, each open face is taken alone: of the two tiles' total, each wants
//! a part, and the one with too much gives a share of its excess.

use crate::amounts::{Pressure, sum_of_faces};
use crate::constants::{Constants, FULL};
use sloshbox_grid::Side;

/// A smaller gift is not made, in litres. Smaller floats are slow on many processors.
pub const LEAST_GIFT: f32 = 1e-20;
/// For the same reason, a smaller share of a mixture stays where it is.
pub const LEAST_PORTION: f32 = 1e-12;
/// The share of its naive velocity that a tile keeps from tick to tick.
const VELOCITY_KEPT: f32 = 0.98;

/// One tile's side of a face, in litres.
#[derive(Clone, Copy, Debug, Default)]
pub struct Face {
    pub neighbour: f32,
    pub wanted: f32,
    /// Negative if the tile has too little.
    pub excess: f32,
    /// What the naive velocity throws across.
    pub thrown: f32,
    pub gift: f32,
}

/// One tile's part in a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Giving {
    /// In the order of `Side::ALL`; `None` towards a closed tile.
    pub faces: [Option<Face>; 4],
    /// Under 1 if the gifts were cut to what the tile holds.
    pub scale: f32,
}

/// What the lower of two stacked tiles wants of their total.
pub fn lower_wants(total: f32, constants: Constants) -> f32 {
    // (1 + c T) / (1 + c), written so that a full tile wants exactly what it has.
    let partly_covered = FULL + constants.slope * (total - FULL);
    let covered = (total + constants.extra) * 0.5;
    // The three lines cross at 1 and at 2 + c full tiles.
    total.min(partly_covered.max(covered))
}

impl Giving {
    pub fn gifts(&self) -> [f32; 4] {
        self.faces.map(|face| face.map_or(0.0, |face| face.gift))
    }
}

impl Pressure {
    /// `held` has the liquid in every tile.
    pub(crate) fn giving(&self, tile: usize, held: &[f32], constants: Constants) -> Giving {
        let own = held[tile];
        let around = self.around(tile);
        let [across, upward] = self.velocity.get(tile).copied().unwrap_or_default();
        let face = |side: Side| {
            let neighbour = held[around[side as usize]];
            let lower = lower_wants(own + neighbour, constants);
            // Both tiles work the excess out alike, so that what one gives the other gets.
            let (wanted, excess, speed) = match side {
                Side::Down => (own + neighbour - lower, lower - neighbour, -upward),
                Side::Up => (lower, own - lower, upward),
                Side::Left => ((own + neighbour) * 0.5, (own - neighbour) * 0.5, -across),
                Side::Right => ((own + neighbour) * 0.5, (own - neighbour) * 0.5, across),
            };
            let shared = constants.share * excess;
            let thrown = own * speed.max(0.0);
            Face {
                neighbour,
                wanted,
                excess,
                thrown,
                gift: if shared >= LEAST_GIFT { shared + thrown } else { thrown },
            }
        };
        let is_open = |side: Side| self.is_open(tile) && self.is_open(around[side as usize]);
        let mut giving =
            Giving { faces: Side::ALL.map(|side| is_open(side).then(|| face(side))), scale: 1.0 };
        // A share under a half cannot give too much: the four excesses come to twice the tile at most.
        let offered = sum_of_faces(giving.gifts());
        if !self.velocity.is_empty() && offered > own {
            giving.scale = own / offered;
            for face in giving.faces.iter_mut().flatten() {
                face.gift *= giving.scale;
            }
        }
        giving
    }

    /// Each liquid travels with the gifts, as its share of the giver's mixture. Says whether any
    /// amount changed.
    pub(crate) fn flow(&mut self, liquids: &[usize], constants: Constants) -> bool {
        let held = self.sum(liquids);
        let mut gifts = vec![[0.0; 4]; held.len()];
        for tile in self.inside().filter(|&tile| held[tile] > 0.0) {
            gifts[tile] = self.giving(tile, &held, constants).gifts();
        }
        let mut has_changed = !self.velocity.is_empty() && self.update_velocity(&held, &gifts);
        for &plane in liquids {
            let portions = self.portions(plane, &held);
            has_changed |=
                self.transfer(plane, |_, from, _, side| portions[from] * gifts[from][side]);
        }
        has_changed
    }

    /// One liquid's share of each tile's mixture.
    pub(crate) fn portions(&self, plane: usize, held: &[f32]) -> Vec<f32> {
        let portions =
            self.planes[plane].litres.iter().zip(held).map(|(litres, held)| litres / held);
        portions.map(|portion| if portion >= LEAST_PORTION { portion } else { 0.0 }).collect()
    }

    /// Moves one material, and says whether any tile changed. `gift` gets the old state, the
    /// giver, the receiver, and the place in `Side::ALL` of the giver's side.
    #[inline(always)]
    pub(crate) fn transfer(
        &mut self,
        plane: usize,
        gift: impl Fn(&Self, usize, usize, usize) -> f32,
    ) -> bool {
        let old = &self.planes[plane].litres;
        let mut new = old.clone();
        for tile in self.inside().filter(|&tile| !self.is_wall[tile]) {
            let around = self.around(tile);
            let gain = |side: usize| {
                gift(self, around[side], tile, 3 - side) - gift(self, tile, around[side], side)
            };
            new[tile] = (old[tile] + sum_of_faces([gain(0), gain(1), gain(2), gain(3)])).max(0.0);
        }
        let has_changed = new != *old;
        self.planes[plane].litres = new;
        has_changed
    }

    /// The naive velocity: what a tile gets arrives at one tile a tick, as it has just come that
    /// far, and what stays keeps its speed. The fault is the first half: a gift that merely evens
    /// out two tiles counts as liquid in flight.
    fn update_velocity(&mut self, held: &[f32], gifts: &[[f32; 4]]) -> bool {
        let mut is_moving = false;
        for tile in self.inside() {
            let around = self.around(tile);
            let got = [0, 1, 2, 3].map(|side| gifts[around[side]][3 - side]);
            let kept = (held[tile] - sum_of_faces(gifts[tile])).max(0.0);
            let total = kept + sum_of_faces(got);
            let [from_below, from_right, from_left, from_above] = got;
            let speed = |old: f32, pushed: f32| {
                let speed = (VELOCITY_KEPT * old * kept + pushed) / total;
                if speed.abs() > 1e-6 { speed } else { 0.0 }
            };
            let [across, upward] = self.velocity[tile];
            self.velocity[tile] =
                [speed(across, from_left - from_right), speed(upward, from_below - from_above)];
            is_moving |= self.velocity[tile] != [across, upward];
        }
        is_moving
    }
}
