//! What does not move, and what can be worked out from it once.

use sloshbox_grid::Material;
use sloshbox_kit::{Area, Spot};
use std::ops::Range;

/// The tiles that the solver takes at once.
pub const LANES: usize = 4;
/// Clearance is counted up to this many tiles.
const MOST_CLEARANCE: u8 = 16;
/// How far from a wall a particle is stopped, in tiles.
const WALL_GAP: f32 = 0.02;

/// Where a tile is in a plane: rows from the bottom, with a spare tile all round.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    pub width: usize,
    pub height: usize,
    pub stride: usize,
}

impl Layout {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, stride: (width + 1).next_multiple_of(2 * LANES) }
    }

    pub fn size(self) -> usize {
        (self.height + 3) * self.stride
    }

    #[inline(always)]
    pub fn at(self, x: i32, y: i32) -> usize {
        ((y + 1) * self.stride as i32 + x) as usize
    }

    pub fn of(self, spot: Spot) -> usize {
        self.at(spot.x, spot.y)
    }

    pub fn area(self) -> Area {
        Area::new(0, 0, self.width as i32, self.height as i32)
    }

    pub fn inside(self) -> Range<usize> {
        self.stride..(self.height + 1) * self.stride
    }

    /// The first tile of the map's highest row.
    pub fn top_row(self) -> usize {
        self.inside().end - self.stride
    }

    /// Left, right, below and above.
    #[inline(always)]
    pub fn around(self, tile: usize) -> [usize; 4] {
        [tile - 1, tile + 1, tile - self.stride, tile + self.stride]
    }
}

/// Open tiles that are joined by their sides.
#[derive(Clone, Copy, Debug, Default)]
pub struct Room {
    pub tiles: u32,
    pub highest: usize,
    pub has_drain: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    /// Four bits for the sides with a wall or a jutting corner, then four for those with a wall,
    /// each in the order of [`Layout::around`].
    pub walls: u8,
    /// A move of so many tiles along each axis meets no solid and no drain. -1 on a drain.
    pub clearance: i8,
}

#[derive(Clone, Debug)]
pub struct Terrain {
    pub layout: Layout,
    /// A solid, or `Material::EMPTY`.
    pub solids: Vec<Material>,
    pub is_drain: Vec<bool>,
    /// Whether the fields below have been worked out since those above last changed.
    pub is_up_to_date: bool,
    pub surroundings: Vec<Surroundings>,
    /// Each open tile's place in `rooms`.
    pub room_of: Vec<u32>,
    pub rooms: Vec<Room>,
}

impl Terrain {
    pub fn all_wall(layout: Layout) -> Self {
        Self {
            layout,
            solids: vec![Material::WALL; layout.size()],
            is_drain: vec![false; layout.size()],
            is_up_to_date: false,
            surroundings: vec![Surroundings::default(); layout.size()],
            room_of: vec![u32::MAX; layout.size()],
            rooms: Vec::new(),
        }
    }

    pub fn rebuild(&mut self) {
        self.find_surroundings();
        self.find_rooms();
        self.is_up_to_date = true;
    }

    #[inline(always)]
    pub fn is_solid(&self, tile: usize) -> bool {
        self.solids[tile] != Material::EMPTY
    }

    /// Finds each tile's walls, and its distance to the nearest obstacle by a sweep from each end.
    fn find_surroundings(&mut self) {
        let layout = self.layout;
        let stride = self.layout.stride as isize;
        let is_obstacle = |tile| self.is_solid(tile) || self.is_drain[tile];
        let mut distance: Vec<u8> = (0..layout.size())
            .map(|tile| if is_obstacle(tile) { 0 } else { MOST_CLEARANCE })
            .collect();
        let mut relax = |tile: usize, way: isize| {
            let earlier = [1, stride - 1, stride, stride + 1]
                .map(|back| distance[tile.saturating_add_signed(way * back)]);
            distance[tile] =
                earlier.into_iter().fold(distance[tile], |least, other| least.min(other + 1));
        };
        for tile in layout.inside() {
            relax(tile, -1);
        }
        for tile in layout.inside().rev() {
            relax(tile, 1);
        }
        for tile in layout.inside() {
            let around = layout.around(tile);
            let juts = |side: usize| {
                let across = [[2, 3], [0, 1]][side / 2].map(|other| around[other]);
                across
                    .iter()
                    .any(|&next| !self.is_solid(next) && self.is_solid(next + around[side] - tile))
            };
            let bits = |test: &dyn Fn(usize) -> bool| {
                (0..4).fold(0, |bits, side| bits | u8::from(test(side)) << side)
            };
            let walls = bits(&|side| self.is_solid(around[side]));
            let corners = walls | bits(&|side| !self.is_solid(tile) && juts(side));
            self.surroundings[tile] =
                Surroundings { walls: walls << 4 | corners, clearance: distance[tile] as i8 - 1 };
        }
    }

    fn find_rooms(&mut self) {
        self.room_of.fill(u32::MAX);
        self.rooms.clear();
        let mut waiting = Vec::new();
        for first in self.layout.inside() {
            let number = self.rooms.len() as u32;
            let mut room = Room::default();
            waiting.push(first);
            while let Some(tile) = waiting.pop() {
                if !self.is_solid(tile) && self.room_of[tile] == u32::MAX {
                    self.room_of[tile] = number;
                    room = Room {
                        tiles: room.tiles + 1,
                        highest: room.highest.max(tile),
                        has_drain: room.has_drain || self.is_drain[tile],
                    };
                    waiting.extend(self.layout.around(tile));
                }
            }
            if room.tiles > 0 {
                self.rooms.push(room);
            }
        }
    }

    /// Moves a point in strides of under a tile, so that it passes through no wall at any speed.
    /// A wall stops the part of the move and of the velocity that heads into it. Says whether the
    /// point met a drain.
    #[inline(never)]
    pub fn move_with_collisions(
        &self,
        at: &mut [f32; 2],
        velocity: &mut [f32; 2],
        by: [f32; 2],
    ) -> bool {
        let tile = |[x, y]: [f32; 2]| self.layout.at(x.floor() as i32, y.floor() as i32);
        let strides = (by[0].abs().max(by[1].abs()) / 0.9).ceil().max(1.0);
        let mut stride = by.map(|length| length / strides);
        for _ in 0..strides as u32 {
            for axis in 0..2 {
                let mut next = *at;
                next[axis] += stride[axis];
                if self.is_solid(tile(next)) {
                    next[axis] = at[axis].floor()
                        + if stride[axis] > 0.0 { 1.0 - WALL_GAP } else { WALL_GAP };
                    if velocity[axis] * stride[axis] > 0.0 {
                        velocity[axis] = 0.0;
                    }
                    stride[axis] = 0.0;
                }
                *at = next;
            }
            if self.is_drain[tile(*at)] {
                return true;
            }
        }
        false
    }
}
