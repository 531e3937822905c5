//! What slows a thin liquid: the friction of walls, and the slight drag that lets a pool sleep.

use crate::constants::Constants;
use crate::grid::{Grid, Kind, velocity};

/// A thinner film is slowed as if it were this deep, in tiles.
const THINNEST_FILM: f32 = 0.1;
/// The slight drag takes this share of a velocity a second,
const CALMING: f32 = 4.0;
/// but no more than this in m/s², which is half a hundredth of Earth's gravity.
const MOST_CALMING: f32 = 0.05;

impl Grid {
    pub fn apply_drag(&mut self, constants: Constants, step: f32) {
        let most_calming = if constants.sleeps { MOST_CALMING / constants.tile } else { 0.0 };
        for axis in 0..2 {
            let [back, aside] = [self.back(axis), self.back(1 - axis)];
            for tile in self.reached.clone() {
                if !self.is_free(axis, tile) {
                    continue;
                }
                let is_wall = |next: &usize| {
                    self.kinds[*next] == Kind::Solid
                        && self.kinds[next.saturating_sub(back)] == Kind::Solid
                };
                let walls = [tile - aside, tile + aside].into_iter().filter(is_wall).count() as f32;
                let depth = 0.5 * (self.filled[tile - back][0] + self.filled[tile][0]);
                let faces = &mut self.faces[axis];
                let before = velocity(faces.gathered[tile]);
                // Implicit, so that friction never turns a flow round.
                let grip =
                    walls * constants.friction * before.abs() * step / depth.max(THINNEST_FILM);
                let calming = (CALMING * before).clamp(-most_calming, most_calming);
                faces.pushed[tile] -= before * grip / (1.0 + grip) + calming * step;
            }
        }
    }
}
