//! Each tile's thermal figures, laid out for SIMD. They are looked up again only when the tile or
//! a neighbour holds another element, which few do from one tick to the next.

use crate::sim::rules::conduction;
use crate::state::lanes::{ALL, Bytes, Quad};
use crate::state::{BLOCK, Fixture, Grid};
use sloshbox_elements::Element;
use sloshbox_elements::thermal::Thermal;
use std::sync::LazyLock;

/// [`conduction::plain_conductivity`] by the indices of two elements.
static CONDUCTIVITIES: LazyLock<Vec<[f32; 256]>> = LazyLock::new(|| {
    let mut table = vec![[0.0; 256]; 256];
    for a in Element::all() {
        for b in Element::all() {
            table[a.index()][b.index()] = conduction::plain_conductivity(a, b);
        }
    }
    table
});

#[derive(Debug, Default)]
pub struct ThermalFigures(Vec<BlockFigures>);

/// The default is right for vacuum.
#[derive(Clone, Debug, Default)]
pub struct BlockFigures {
    /// The elements that the figures are of: the block's, those to its right and those above it.
    elements: [[u8; BLOCK]; 3],
    /// The same for the lanes that are insulated.
    insulated: [u32; 3],
    pub quads: [QuadFigures; 4],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct QuadFigures {
    pub specific_heat: Quad,
    /// The range in which the element stays as it is, in K.
    pub coldest: Quad,
    pub hottest: Quad,
    /// To the right, and above.
    pub neighbours: [Neighbours; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Neighbours {
    pub specific_heat: Quad,
    /// Of the pair.
    pub conductivity: Quad,
}

impl ThermalFigures {
    #[inline(always)]
    pub fn of_block(&mut self, grid: &Grid, first: usize) -> &BlockFigures {
        if self.0.is_empty() {
            self.0 = vec![BlockFigures::default(); grid.live.tiles() / BLOCK];
        }
        let figures = &mut self.0[first / BLOCK];
        let mut stale = figures.note(grid, 0, first)
            | figures.note(grid, 1, first + 1)
            | figures.note(grid, 2, first + grid.stride);
        while stale != 0 {
            figures.look_up(grid, first + stale.trailing_zeros() as usize);
            stale &= stale - 1;
        }
        figures
    }
}

impl BlockFigures {
    /// Keeps what the tiles from `first` on are, and gives the lanes in which that is news.
    #[inline(always)]
    fn note(&mut self, grid: &Grid, place: usize, first: usize) -> u32 {
        let elements = Bytes::at(grid.live.elements(), first);
        let insulated = Bytes::at(&grid.fixtures, first).is_byte(Fixture::Insulated as u8);
        let news = elements.same(Bytes::of(self.elements[place])) ^ ALL
            | insulated ^ self.insulated[place];
        self.elements[place] = elements.to_array();
        self.insulated[place] = insulated;
        news
    }

    fn look_up(&mut self, grid: &Grid, tile: usize) {
        let thermals = Thermal::table();
        let own = grid.element(tile).index();
        let (figures, lane) = (&mut self.quads[tile / 4 % 4], tile % 4);
        figures.specific_heat[lane] = thermals[own].specific_heat;
        [figures.coldest[lane], figures.hottest[lane]] = thermals[own].range;
        for side in 0..2 {
            let next = tile + 1 + side * (grid.stride - 1);
            let other = grid.element(next).index();
            let pair = &mut figures.neighbours[side];
            pair.specific_heat[lane] = thermals[other].specific_heat;
            pair.conductivity[lane] = if conduction::is_insulated(grid, tile, next) {
                conduction::conductivity_between(grid, tile, next)
            } else {
                CONDUCTIVITIES[own][other]
            };
        }
    }
}
