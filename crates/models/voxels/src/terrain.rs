//! The solid layer. Copies share every page that neither has changed.

use crate::cube::{Cube, Face, PAGE, moved};
use sloshbox_kit::chance;
use std::sync::Arc;

/// The picture is meshed in columns of this many cubes a side.
pub const CHUNK: i32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Air,
    /// The ground.
    Rock,
    /// Built by hand.
    Wall,
    /// Where water has met lava.
    Stone,
    /// It fills the lower half of its cube.
    Short,
    Fortification,
    Wheel,
}

impl Block {
    pub const ALL: [Self; 7] = [
        Self::Air,
        Self::Rock,
        Self::Wall,
        Self::Stone,
        Self::Short,
        Self::Fortification,
        Self::Wheel,
    ];
    pub const NAMES: [&str; 7] =
        ["air", "rock", "wall", "stone", "short", "fortification", "wheel"];

    #[inline(always)]
    pub fn is_full(self) -> bool {
        matches!(self, Self::Rock | Self::Wall | Self::Stone)
    }
}

#[derive(Clone)]
pub struct Terrain {
    pub size: [i32; 3],
    pages: Vec<Arc<[Block; PAGE]>>,
    /// For each chunk: a hash of its blocks and of those that touch it.
    stamps: Vec<u32>,
}

impl Terrain {
    pub fn new(size: [i32; 3]) -> Self {
        let [across, deep] = [size[0], size[2]].map(|side| (side + CHUNK - 1) / CHUNK);
        let air = Arc::new([Block::Air; PAGE]);
        let pages = (size[1] as usize) << 16 >> PAGE.ilog2();
        let stamp = chance::mix(Cube::new(size.map(|side| side - 1)).0);
        Self { size, pages: vec![air; pages], stamps: vec![stamp; (across * deep) as usize] }
    }

    pub fn cube(&self, at: [i32; 3]) -> Option<Cube> {
        (0..3).all(|n| (0..self.size[n]).contains(&at[n])).then(|| Cube::new(at))
    }

    #[inline(always)]
    pub fn block(&self, cube: Cube) -> Block {
        self.pages[cube.0 as usize / PAGE][cube.0 as usize % PAGE]
    }

    /// The neighbour, if flow can pass between the two. The cube itself is taken to be open.
    #[inline]
    pub fn through(&self, cube: Cube, face: Face) -> Option<Cube> {
        let next = self.cube(moved(cube.xyz(), face.step()))?;
        let is_floored = match face {
            Face::Down => self.block(cube) == Block::Short,
            Face::Up => self.block(next) == Block::Short,
            _ => false,
        };
        (!self.block(next).is_full() && !is_floored).then_some(next)
    }

    pub fn set(&mut self, cube: Cube, block: Block) {
        let old = self.block(cube);
        if old == block {
            return;
        }
        Arc::make_mut(&mut self.pages[cube.0 as usize / PAGE])[cube.0 as usize % PAGE] = block;
        let mark = |block: Block| {
            if block == Block::Air { 0 } else { chance::mix(cube.0 << 3 | block as u32) }
        };
        for chunk in self.chunks_touching(cube) {
            self.stamps[chunk] ^= mark(old) ^ mark(block);
        }
    }

    pub fn stamps(&self) -> &[u32] {
        &self.stamps
    }

    pub fn chunks_across(&self) -> i32 {
        (self.size[0] + CHUNK - 1) / CHUNK
    }

    /// The chunks whose mesh the cube can affect.
    #[inline]
    pub fn chunks_touching(&self, cube: Cube) -> impl Iterator<Item = usize> + use<> {
        let [x, _, z] = cube.xyz();
        let across = self.chunks_across();
        let span = |at: i32, side: i32| (at - 1).max(0) / CHUNK..(at + 1).min(side - 1) / CHUNK + 1;
        let columns = span(x, self.size[0]);
        span(z, self.size[2]).flat_map(move |row| {
            columns.clone().map(move |column| (row * across + column) as usize)
        })
    }

    pub fn is_at_edge(&self, cube: Cube) -> bool {
        let [x, _, z] = cube.xyz();
        x == 0 || z == 0 || x == self.size[0] - 1 || z == self.size[2] - 1
    }

    /// The height just over the topmost full cube that is no higher than `top`.
    pub fn ground(&self, x: i32, z: i32, top: i32) -> i32 {
        (0..=top.min(self.size[1] - 1))
            .rfind(|&y| self.block(Cube::new([x, y, z])).is_full())
            .map_or(0, |y| y + 1)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pages[..]) + size_of_val(&self.stamps[..])
    }
}
