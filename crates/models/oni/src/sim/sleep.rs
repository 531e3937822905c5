//! Which blocks can be skipped.
//!
//! A tile's turn reads nothing further than [`REACH`] away, and the rules repeat every
//! [`QUIET_TICKS`]. A rule wakes every tile that it changes, or might change under another draw.
//! So if nothing within reach was woken for that long, the turn would again do nothing. Waking a
//! tile wakes its surroundings at once, since a change can run along a whole row within one sweep.
//!
//! Gas never rests, so a change among gas and vacuum only stirs its surroundings. Liquids and solids
//! sleep through that, unless their sweep has found that they wait on gas.
//!
//! Heat sleeps apart from both. A change of temperature warms the blocks that hold the tile and its
//! four neighbours. Conduction and settling visit those as well as the ones that are stirred.

use super::QUIET_TICKS;
use super::trace::Phase;
use crate::state::lanes::Lanes;
use crate::state::{BLOCK, Grid, MARGIN_ROWS};
use std::ops::Range;
use wide::u8x16;

/// In tiles: a shove looks two along, and gas pushed from there looks one further.
pub const REACH: usize = 3;
/// The rows woken above and below. A SIMD kernel changes the tiles next to its block, but wakes
/// only the block itself, hence the one more.
const WAKE_ROWS: usize = REACH + 1;
/// To save work, a block that keeps changing wakes its surroundings only this often, in ticks.
const RENEWAL_TICKS: u8 = 24;
/// A block stays awake until its next renewal is due, and then long enough to prove it quiet.
const AWAKE_TICKS: u8 = RENEWAL_TICKS + QUIET_TICKS as u8 + 1;

/// A block is warm for the rest of the tick in which it changes, and for the next.
const WARM_TICKS: u8 = 2;

/// Of a block: ticks that count down, and what it waits on.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Countdowns {
    awake: u8,
    /// Never less than `awake`.
    stirred: u8,
    warm: u8,
    /// Until waking or stirring it must reach its surroundings again.
    woken_within: u8,
    stirred_within: u8,
    /// A bit for each [`Phase`] in which a liquid or a solid may act as soon as gas lets it.
    waits_on_gas: u8,
    /// The tiles whose temperature has changed since conduction last looked.
    warm_lanes: u16,
}

impl Countdowns {
    #[inline(always)]
    pub fn is_awake(self) -> bool {
        self.awake > 0
    }

    #[inline(always)]
    pub fn is_stirred(self) -> bool {
        self.stirred > 0
    }

    #[inline(always)]
    pub fn is_stirred_or_warm(self) -> bool {
        self.stirred | self.warm > 0
    }

    /// Whether stirring the block now would change nothing.
    #[inline(always)]
    pub fn was_just_stirred(self) -> bool {
        self.stirred_within > 0
    }

    /// Whether its liquids and solids may act in this phase, given that it is stirred or warm.
    #[inline(always)]
    pub fn may_act_in(self, phase: Phase) -> bool {
        self.awake | self.waits_on_gas & bit_of(phase) > 0
    }

    #[inline(always)]
    pub fn warm_lanes(self) -> Lanes {
        self.warm_lanes.into()
    }
}

/// Settling is the only other phase in which liquids or solids act.
#[inline(always)]
fn bit_of(phase: Phase) -> u8 {
    match phase {
        Phase::LiquidFlows => 1,
        Phase::LiquidShoves => 2,
        _ => 4,
    }
}

#[derive(Debug, Default)]
pub struct Sleep {
    blocks_in_row: usize,
    /// The spare blocks at each end of `blocks`, so that waking can reach past the map unchecked.
    padding: usize,
    blocks: Vec<Countdowns>,
    /// By row, margins included: the ticks until none of its blocks is stirred.
    rows: Vec<u8>,
}

impl Sleep {
    pub fn begin_tick(&mut self, grid: &Grid) {
        if self.blocks.is_empty() {
            let blocks = grid.live.tiles() / BLOCK;
            let blocks_in_row = grid.stride / BLOCK;
            let padding = WAKE_ROWS * blocks_in_row + 1;
            let awake =
                Countdowns { awake: AWAKE_TICKS, stirred: AWAKE_TICKS, ..Countdowns::default() };
            *self = Self {
                blocks_in_row,
                padding,
                blocks: vec![awake; (blocks + 2 * padding).next_multiple_of(2)],
                rows: vec![AWAKE_TICKS; blocks / blocks_in_row + 2 * WAKE_ROWS],
            };
        }
        // Two blocks fill a vector. The first five bytes of each are its countdowns.
        let one_tick = u8x16::from_array([1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0]);
        let (pairs, _) = bytemuck::cast_slice_mut::<_, u8>(&mut self.blocks).as_chunks_mut();
        for pair in pairs {
            *pair = u8x16::from_array(*pair).saturating_sub(one_tick).to_array();
        }
        for ticks in &mut self.rows {
            *ticks = ticks.saturating_sub(1);
        }
    }

    #[inline(always)]
    pub fn of(&self, tile: usize) -> &Countdowns {
        &self.blocks[self.padding + tile / BLOCK]
    }

    #[inline(always)]
    fn of_mut(&mut self, tile: usize) -> &mut Countdowns {
        &mut self.blocks[self.padding + tile / BLOCK]
    }

    #[inline(always)]
    pub fn wake(&mut self, tile: usize) {
        if self.of(tile).woken_within == 0 {
            self.renew(tile, true);
        }
    }

    #[inline(always)]
    pub fn stir(&mut self, tile: usize) {
        if !self.of(tile).was_just_stirred() {
            self.renew(tile, false);
        }
    }

    #[inline(never)]
    fn renew(&mut self, tile: usize, wakes: bool) {
        let own = self.of_mut(tile);
        own.stirred_within = RENEWAL_TICKS;
        if wakes {
            own.woken_within = RENEWAL_TICKS;
        }
        let block = tile / BLOCK;
        self.rows[block / self.blocks_in_row..][..=2 * WAKE_ROWS]
            .copy_from_slice(&[AWAKE_TICKS; 2 * WAKE_ROWS + 1]);
        // Thanks to the padding, `block` indexes the lower left corner of the blocks to wake.
        for n in 0..=2 * WAKE_ROWS {
            let [a, b, c, ..] = &mut self.blocks[block + n * self.blocks_in_row..] else { break };
            [a.stirred, b.stirred, c.stirred] = [AWAKE_TICKS; 3];
            if wakes {
                [a.awake, b.awake, c.awake] = [AWAKE_TICKS; 3];
            }
        }
    }

    #[inline(always)]
    pub fn set_waits_on_gas(&mut self, tile: usize, phase: Phase, waits: bool) {
        let bits = &mut self.of_mut(tile).waits_on_gas;
        *bits = *bits & !bit_of(phase) | if waits { bit_of(phase) } else { 0 };
    }

    /// Warms these tiles of the block that starts at `first`.
    #[inline(always)]
    pub fn warm(&mut self, first: usize, lanes: Lanes) {
        let block = self.padding + first / BLOCK;
        self.blocks[block].warm_lanes |= lanes as u16;
        self.blocks[block].warm = WARM_TICKS;
        self.blocks[block - self.blocks_in_row].warm = WARM_TICKS;
        self.blocks[block - (lanes & 1) as usize].warm = WARM_TICKS;
        self.blocks[block + (lanes >> (BLOCK - 1)) as usize].warm = WARM_TICKS;
        self.blocks[block + self.blocks_in_row].warm = WARM_TICKS;
    }

    #[inline(always)]
    pub fn take_warm_lanes(&mut self, first: usize) -> Lanes {
        std::mem::take(&mut self.of_mut(first).warm_lanes).into()
    }

    /// Lists the first tile of each block of the map's rows that is stirred or warm.
    pub fn list_warm_blocks(&self, grid: &Grid, firsts: &mut Vec<usize>) {
        let mut first = grid.row(0).start;
        let count = grid.area.height as usize * self.blocks_in_row;
        firsts.resize(count, 0);
        let mut listed = 0;
        for block in &self.blocks[self.padding + first / BLOCK..][..count] {
            firsts[listed] = first;
            listed += usize::from(block.is_stirred_or_warm());
            first += BLOCK;
        }
        firsts.truncate(listed);
    }

    #[inline(always)]
    pub fn is_row_stirred(&self, y: i32) -> bool {
        self.rows[y as usize + MARGIN_ROWS + WAKE_ROWS] > 0
    }

    /// The blocks from this tile's to the end of its row.
    #[inline(always)]
    pub fn rest_of_row(&self, tile: usize) -> &[Countdowns] {
        let block = tile / BLOCK;
        &self.blocks[self.padding + block..][..self.blocks_in_row - block % self.blocks_in_row]
    }

    /// The part of row `y` from its first stirred block to its last.
    #[inline(always)]
    pub fn stirred_part(&self, y: i32, row: Range<usize>) -> Range<usize> {
        if !self.is_row_stirred(y) {
            return 0..0;
        }
        let blocks = &self.blocks[self.padding..][row.start / BLOCK..row.end.div_ceil(BLOCK)];
        let first = blocks.iter().position(|block| block.is_stirred()).unwrap_or(0);
        let end = blocks.iter().rposition(|block| block.is_stirred()).map_or(0, |last| last + 1);
        row.start + first * BLOCK..row.start + end * BLOCK
    }
}
