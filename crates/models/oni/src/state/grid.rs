use super::{Backdrop, Fixture, Matter, Planes};
use sloshbox_elements::Element;
use sloshbox_elements::thermal::Thermal;
use sloshbox_kit::{Area, Spot};
use std::sync::Arc;

/// Rows of wall under and over the map, so that a rule can look past its edge unchecked.
pub const MARGIN_ROWS: usize = 2;
/// Each row is padded with wall to a multiple of this many tiles.
pub const BLOCK: usize = 16;

#[derive(Clone, Debug)]
pub struct Grid {
    pub area: Area,
    /// The distance from a tile to the one above it.
    pub stride: usize,
    /// The matter as it is now. A sweep also reads a snapshot of it.
    pub live: Planes,
    /// Shared between snapshots, since a tick seldom changes it.
    pub fixtures: Arc<Vec<Fixture>>,
    /// Shared too. No tick changes it.
    pub backdrops: Arc<Vec<Backdrop>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Down,
    Left,
    Right,
    Up,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }
}

impl Grid {
    /// All vacuum, with wall round it.
    pub fn new(area: Area) -> Self {
        let stride = (area.width as usize + 1).next_multiple_of(BLOCK);
        let length = stride * (area.height as usize + 2 * MARGIN_ROWS);
        let live = Planes::filled(length, Matter::WALL);
        let fixtures = Arc::new(vec![Fixture::None; length]);
        let backdrops = Arc::new(vec![Backdrop::default(); length]);
        let mut grid = Self { area, stride, live, fixtures, backdrops };
        for y in 0..area.height {
            for tile in grid.row(y) {
                grid.live.set(tile, Matter::VACUUM);
            }
        }
        grid
    }

    /// The tile at a spot on the map or in the wall next to it.
    #[inline(always)]
    pub fn tile(&self, spot: Spot) -> usize {
        ((spot.y + MARGIN_ROWS as i32) * self.stride as i32 + spot.x) as usize
    }

    pub fn spot(&self, tile: usize) -> Spot {
        Spot::new((tile % self.stride) as i32, (tile / self.stride) as i32 - MARGIN_ROWS as i32)
    }

    pub fn row(&self, y: i32) -> std::ops::Range<usize> {
        let first = self.tile(Spot { x: 0, y });
        first..first + self.area.width as usize
    }

    #[inline(always)]
    pub fn next(&self, tile: usize, side: Side) -> usize {
        match side {
            Side::Down => tile - self.stride,
            Side::Left => tile - 1,
            Side::Right => tile + 1,
            Side::Up => tile + self.stride,
        }
    }

    /// The side of `from` that `to` touches, if it does.
    pub fn side_towards(&self, from: usize, to: usize) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.next(from, side) == to)
    }

    #[inline(always)]
    pub fn element(&self, tile: usize) -> Element {
        self.live.element(tile)
    }

    #[inline(always)]
    pub fn kg(&self, tile: usize) -> f32 {
        self.live.kg(tile)
    }

    #[inline(always)]
    pub fn matter(&self, tile: usize) -> Matter {
        self.live.matter(tile)
    }

    #[cfg(feature = "import")]
    pub fn matter_without_heat(&self, tile: usize) -> Matter {
        self.matter(tile).without_heat()
    }

    /// Whether the tile is a solid or a liquid-tight tile: something that liquid rests on.
    #[inline(always)]
    pub fn bars_liquid(&self, tile: usize) -> bool {
        self.element(tile).is_solid() || self.fixtures[tile] == Fixture::Airflow
    }

    /// Whether `element` may be in the tile at all, whatever fluid is there now.
    #[inline(always)]
    pub fn admits(&self, element: Element, tile: usize) -> bool {
        if element.is_liquid() { !self.bars_liquid(tile) } else { !self.element(tile).is_solid() }
    }

    /// Whether `element` can be added to the tile with nothing pushed out.
    #[inline(always)]
    pub fn has_room_for(&self, element: Element, tile: usize) -> bool {
        let there = self.element(tile);
        there == element || there == Element::VACUUM && self.admits(element, tile)
    }

    pub fn set_fixture(&mut self, tile: usize, fixture: Fixture) {
        if self.fixtures[tile] != fixture {
            Arc::make_mut(&mut self.fixtures)[tile] = fixture;
        }
    }

    pub fn set_backdrop(&mut self, tile: usize, backdrop: Backdrop) {
        if self.backdrops[tile] != backdrop {
            Arc::make_mut(&mut self.backdrops)[tile] = backdrop;
        }
    }

    /// Whether sand rests on the tile.
    #[inline(always)]
    pub fn bars_solids(&self, tile: usize) -> bool {
        self.bars_liquid(tile) || self.fixtures[tile] == Fixture::Mesh
    }

    pub fn tiles(&self) -> impl Iterator<Item = usize> {
        (0..self.area.height).flat_map(|y| self.row(y))
    }

    /// The mass of each element in `area`, in kg, by element index.
    pub fn totals(&self, area: Area) -> [f64; 256] {
        let mut totals = [0.0; 256];
        for y in area.y..area.y + area.height {
            let first = self.tile(Spot::new(area.x, y));
            let row = first..first + area.width as usize;
            for (element, &kg) in
                self.live.elements()[row.clone()].iter().zip(&self.live.masses()[row])
            {
                totals[element.index()] += f64::from(kg);
            }
        }
        totals
    }

    /// In kDTU.
    pub fn heat_in(&self, area: Area) -> f64 {
        let table = Thermal::table();
        let mut heat = 0.0;
        for y in area.y..area.y + area.height {
            let first = self.tile(Spot::new(area.x, y));
            for tile in first..first + area.width as usize {
                let Matter { element, kg, kelvin } = self.matter(tile);
                let specific_heat = table[element.index()].specific_heat;
                heat += f64::from(kg) * f64::from(specific_heat) * f64::from(kelvin);
            }
        }
        heat
    }
}
