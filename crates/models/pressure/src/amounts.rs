//! The state: litres of each material in each tile.

use crate::constants::FULL;
use crate::lanes::{fours, fours_mut};
use sloshbox_grid::{Material, State};
use sloshbox_kit::{Area, Spot};
use std::ops::Range;
use wide::f32x4;

/// The tiles that the tuned path takes at once.
pub const LANES: usize = 4;
/// The most materials in a scene. Each costs a plane of memory and of work.
pub const MOST_MATERIALS: usize = 24;

#[derive(Clone, Debug)]
pub struct Pressure {
    pub(crate) area: Area,
    pub(crate) stride: usize,
    /// In the order of their materials. Rows run from the bottom, with closed tiles all round.
    pub(crate) planes: Vec<Plane>,
    /// For each tile, all bits set if it is open, so that it can mask a lane; otherwise 0.
    pub(crate) open: Vec<u32>,
    pub(crate) is_wall: Vec<bool>,
    /// In tiles a tick. Empty unless the naive velocity is on.
    pub(crate) velocity: Vec<[f32; 2]>,
}

#[derive(Clone, Debug)]
pub struct Plane {
    pub material: Material,
    pub litres: Vec<f32>,
    /// A tile that held some when it was last looked for. The next search starts there.
    last_seen: usize,
}

/// See [`Pressure::index`].
pub fn index_in(stride: usize, spot: Spot) -> usize {
    ((spot.y + 1) * stride as i32 + spot.x) as usize
}

/// The inverse of [`index_in`], for a tile of the map.
pub fn spot_in(stride: usize, tile: usize) -> Spot {
    Spot::new((tile % stride) as i32, (tile / stride) as i32 - 1)
}

/// `litres` of `material` in kg.
pub fn kg_of(material: Material, litres: f64) -> f64 {
    litres * f64::from(material.full_kg()) / f64::from(FULL)
}

impl Pressure {
    pub(crate) fn new(area: Area) -> Self {
        let stride = (area.width as usize + 1).next_multiple_of(LANES);
        let size = stride * (area.height as usize + 2) + LANES;
        let open = vec![0; size];
        let is_wall = vec![true; size];
        Self { area, stride, planes: Vec::new(), open, is_wall, velocity: Vec::new() }
    }

    /// `spot` may be one tile off the map, except diagonally.
    pub(crate) fn index(&self, spot: Spot) -> usize {
        index_in(self.stride, spot)
    }

    /// Every tile of the map, and the closed ones between its rows.
    pub(crate) fn inside(&self) -> Range<usize> {
        self.stride..self.stride * (self.area.height as usize + 1)
    }

    /// In the order of `Side::ALL`: down, right, left, up.
    pub(crate) fn around(&self, tile: usize) -> [usize; 4] {
        [tile - self.stride, tile + 1, tile - 1, tile + self.stride]
    }

    pub(crate) fn is_open(&self, tile: usize) -> bool {
        self.open[tile] != 0
    }

    pub(crate) fn planes_of(&self, state: State) -> Vec<usize> {
        (0..self.planes.len()).filter(|&n| self.planes[n].material.state() == state).collect()
    }

    /// The litres in each tile, of all these planes together.
    pub(crate) fn sum(&self, planes: &[usize]) -> Vec<f32> {
        let mut sums = vec![0.0; self.open.len()];
        for &plane in planes {
            for (sum, &litres) in fours_mut(&mut sums).zip(fours(&self.planes[plane].litres)) {
                *sum = (f32x4::from_array(*sum) + f32x4::from_array(litres)).to_array();
            }
        }
        sums
    }

    pub(crate) fn liquid_in(&self, tile: usize) -> f32 {
        self.planes
            .iter()
            .filter(|plane| plane.material.is_liquid())
            .fold(0.0, |sum, plane| sum + plane.litres[tile])
    }

    pub(crate) fn find(&self, material: Material) -> Result<usize, usize> {
        self.planes.binary_search_by_key(&material, |plane| plane.material)
    }

    /// A material's plane, which is added if there is none.
    pub(crate) fn litres_mut(&mut self, material: Material) -> &mut [f32] {
        let at = self.find(material).unwrap_or_else(|at| {
            let litres = vec![0.0; self.open.len()];
            self.planes.insert(at, Plane { material, litres, last_seen: 0 });
            at
        });
        &mut self.planes[at].litres
    }

    /// The plane of a liquid that is all gone would keep the scene off the fast path for one liquid.
    pub(crate) fn drop_empty_planes(&mut self) {
        self.planes.retain_mut(|plane| {
            let mut tiles = (plane.last_seen..plane.litres.len()).chain(0..plane.last_seen);
            let found = tiles.find(|&tile| plane.litres[tile] > 0.0);
            plane.last_seen = found.unwrap_or(0);
            found.is_some()
        });
    }

    /// A tile is closed once solids fill half of it. This is the one of them that it has most of.
    pub(crate) fn solid_in(&self, tile: usize) -> Option<Material> {
        let solids = || self.planes.iter().filter(|plane| plane.material.is_solid());
        let main = solids().max_by(|a, b| a.litres[tile].total_cmp(&b.litres[tile]));
        let is_closed = solids().map(|plane| plane.litres[tile]).sum::<f32>() >= FULL / 2.0;
        if self.is_wall[tile] {
            Some(Material::WALL)
        } else {
            main.filter(|_| is_closed).map(|plane| plane.material)
        }
    }

    pub(crate) fn open_or_close(&mut self, tile: usize) {
        self.open[tile] = if self.solid_in(tile).is_some() { 0 } else { u32::MAX };
    }
}

/// Sums four faces so that a mirrored scene gives the same bits.
pub fn sum_of_faces([down, right, left, up]: [f32; 4]) -> f32 {
    (left + right) + (down + up)
}
