//! Mixtures and gases move a whole plane at a time.

use super::{both_open, fours, fours_mut, least, most, zero_if_tiny};
use crate::amounts::{LANES, Pressure};
use crate::constants::Constants;
use crate::flow::{LEAST_GIFT, LEAST_PORTION};
use crate::mixing::GAS_DRIFT;
use wide::f32x4;

/// For each tile, what goes right through its right face and up through its top face.
type FaceFlows = [Vec<f32>; 2];

#[inline(always)]
fn vectors(plane: &[f32], first: usize) -> impl Iterator<Item = f32x4> {
    fours(&plane[first..]).map(|&four| f32x4::from_array(four))
}

impl Pressure {
    /// Works out the flow through every face. `gift` gets the axis and, for each of `planes`, its
    /// values on the two sides of the face.
    #[inline(always)]
    fn face_flows(
        &self,
        planes: [&[f32]; 2],
        gift: impl Fn(usize, [[f32x4; 2]; 2]) -> f32x4,
    ) -> FaceFlows {
        [0, 1].map(|axis| {
            let pairs = |plane| {
                vectors(plane, 0).zip(vectors(plane, [1, self.stride][axis])).map(|(a, b)| [a, b])
            };
            pairs(planes[0])
                .zip(pairs(planes[1]))
                .map(|(a, b)| gift(axis, [a, b]).to_array())
                .collect::<Vec<_>>()
                .into_flattened()
        })
    }

    fn close_walls(&self, face_flows: &mut FaceFlows) {
        for (faces, step) in face_flows.iter_mut().zip([1, self.stride]) {
            let open = fours(&self.open).zip(fours(&self.open[step..]));
            for (face, (a, b)) in fours_mut(faces).zip(open) {
                *face = (f32x4::from_array(*face) & both_open(a, b)).to_array();
            }
        }
    }

    /// Moves one material across the faces, and says whether any tile changed.
    fn apply_flows(&mut self, plane: usize, [rightward, upward]: &FaceFlows) -> bool {
        let inside = self.inside();
        let stride = self.stride;
        let mut changed = f32x4::ZERO;
        let gains = |faces, back: usize| {
            vectors(faces, stride - back)
                .zip(vectors(faces, stride))
                .map(|(entering, leaving)| entering - leaving)
        };
        let tiles = fours_mut(&mut self.planes[plane].litres[inside]);
        for (tile, (sideways, upright)) in tiles.zip(gains(rightward, 1).zip(gains(upward, stride)))
        {
            let new = most(f32x4::from_array(*tile) + (sideways + upright), f32x4::ZERO);
            changed |= new ^ f32x4::from_array(*tile);
            *tile = new.to_array();
        }
        bytemuck::cast::<_, [u32; LANES]>(changed) != [0; LANES]
    }

    fn portions_in_lanes(&self, plane: usize, held: &[f32]) -> Vec<f32> {
        let portion = |(&litres, &held): (&[f32; LANES], &[f32; LANES])| {
            let portion = f32x4::from_array(litres) / f32x4::from_array(held);
            (portion & portion.simd_ge(f32x4::splat(LEAST_PORTION))).to_array()
        };
        fours(&self.planes[plane].litres)
            .zip(fours(held))
            .map(portion)
            .collect::<Vec<_>>()
            .into_flattened()
    }

    pub(crate) fn flow_in_lanes(&mut self, liquids: &[usize], constants: Constants) -> bool {
        let held = self.sum(liquids);
        let mut gifts = self.face_flows([&held, &held], |axis, [[own, next], _]| {
            if axis == 0 { constants.rightward(own, next) } else { constants.upward(own, next) }
        });
        self.close_walls(&mut gifts);
        let mut has_changed = false;
        for &plane in liquids {
            let portions = self.portions_in_lanes(plane, &held);
            let mut carried = gifts.clone();
            for (faces, step) in carried.iter_mut().zip([1, self.stride]) {
                let both_sides = fours(&portions).zip(fours(&portions[step..]));
                for (face, (&own, &next)) in fours_mut(faces).zip(both_sides) {
                    let gift = f32x4::from_array(*face);
                    let of_giver = gift
                        .simd_gt(f32x4::ZERO)
                        .select(f32x4::from_array(own), f32x4::from_array(next));
                    *face = (gift * of_giver).to_array();
                }
            }
            has_changed |= self.apply_flows(plane, &carried);
        }
        has_changed
    }

    pub(crate) fn diffuse_in_lanes(&mut self, liquids: &[usize], rate: f32) -> bool {
        let held = self.sum(liquids);
        let rate = f32x4::splat(rate);
        let mut has_changed = false;
        for &plane in liquids {
            let portions = self.portions_in_lanes(plane, &held);
            let mut traded = self.face_flows([&held, &portions], |_, [[a, b], [own, next]]| {
                zero_if_tiny(rate * least(a, b) * (own - next))
            });
            self.close_walls(&mut traded);
            has_changed |= self.apply_flows(plane, &traded);
        }
        has_changed
    }

    pub(crate) fn raise_gas_in_lanes(&mut self, plane: usize) -> bool {
        let [down, right, left, up] = GAS_DRIFT.map(f32x4::splat);
        let planes = [&self.planes[plane].litres[..], bytemuck::cast_slice(&self.open)];
        let drift = self.face_flows(planes, |axis, [[own, next], [own_is_open, next_is_open]]| {
            let gift = |share: f32x4, litres: f32x4| {
                (share * litres) & litres.simd_ge(f32x4::splat(LEAST_GIFT))
            };
            (gift([right, up][axis], own) & next_is_open)
                - (gift([left, down][axis], next) & own_is_open)
        });
        self.apply_flows(plane, &drift)
    }
}
