//! The state: one material to a tile.

use sloshbox_grid::Material;
use sloshbox_kit::{Area, Spot};
use std::ops::Range;

/// The tiles that the tuned path takes at once.
pub const BLOCK: usize = 16;
/// A tile's mark once it has changed in this tick. All bits are set, so that it can mask a lane.
pub const TOUCHED: u8 = 0xff;

#[derive(Clone, Debug)]
pub struct Sand {
    pub(crate) area: Area,
    pub(crate) stride: usize,
    /// The index of each tile's material, rows from the bottom, with wall all round.
    pub(crate) tiles: Vec<u8>,
    /// How many tiles hold each material.
    pub(crate) counts: [u32; 256],
    /// For each row, from the one under the map: the tick after the last in which anything in it
    /// changed, or could have under another draw.
    pub(crate) awake_until: Vec<u32>,
    pub(crate) touched: Marks,
}

/// Working space for a tick. It holds no state, so a copy starts empty.
#[derive(Debug, Default)]
pub struct Marks {
    /// By tile: [`TOUCHED`] or 0.
    pub bytes: Vec<u8>,
}

impl Clone for Marks {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Sand {
    pub(crate) fn new(area: Area) -> Self {
        let stride = (area.width as usize + 1).next_multiple_of(BLOCK);
        let rows = area.height as usize + 2;
        let tiles = vec![Material::WALL.byte(); stride * rows + 2 * BLOCK];
        let mut sand = Self {
            area,
            stride,
            tiles,
            counts: [0; 256],
            awake_until: vec![0; rows],
            touched: Marks::default(),
        };
        for y in 0..area.height {
            let row = sand.row(y);
            sand.tiles[row].fill(Material::EMPTY.byte());
        }
        sand.counts[Material::EMPTY.index()] = area.tiles() as u32;
        sand
    }

    /// `spot` may be one tile off the map.
    #[inline(always)]
    pub(crate) fn index(&self, spot: Spot) -> usize {
        (BLOCK as i32 + (spot.y + 1) * self.stride as i32 + spot.x) as usize
    }

    #[inline(always)]
    pub(crate) fn row(&self, y: i32) -> Range<usize> {
        let first = self.index(Spot::new(0, y));
        first..first + self.area.width as usize
    }

    #[inline(always)]
    pub(crate) fn at(&self, tile: usize) -> Material {
        Material(self.tiles[tile])
    }

    pub(crate) fn material(&self, spot: Spot) -> Material {
        self.at(self.index(spot))
    }

    #[inline(always)]
    pub(crate) fn is_touched(&self, tile: usize) -> bool {
        self.touched.bytes[tile] != 0
    }

    #[inline(always)]
    pub(crate) fn wake(&mut self, y: i32, until: u32) {
        self.awake_until[(y + 1) as usize] = until;
    }

    /// A unit that has somewhere to go always goes, since a draw only picks the side; and what
    /// waits on a draw wakes its row. So nothing can happen in a row if it and the two beside it
    /// have been quiet for a whole tick.
    #[inline(always)]
    pub(crate) fn is_awake(&self, y: i32, tick: u32) -> bool {
        let y = y as usize;
        self.awake_until[y].max(self.awake_until[y + 1]).max(self.awake_until[y + 2]) >= tick
    }

    /// Puts a material in a tile, and keeps its row awake `until` that tick.
    pub(crate) fn replace(&mut self, spot: Spot, material: Material, until: u32) {
        let tile = self.index(spot);
        self.counts[usize::from(self.tiles[tile])] -= 1;
        self.counts[material.index()] += 1;
        self.tiles[tile] = material.byte();
        self.wake(spot.y, until);
    }
}
