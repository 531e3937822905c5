//! The order in which tiles take their turns.

use super::rules::{chance, gas_spread};
use super::sleep::REACH;
use super::trace::Phase;
use super::{Oni, Scratch, tuned};
use crate::state::lanes::masses;
use crate::state::{BLOCK, IS_FLOW_ONLY, Side};
use sloshbox_elements::Element;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Path {
    /// Every tile takes every turn.
    Readable,
    /// Sleeping blocks are skipped, and the others take their turns together where they can.
    Tuned,
}

pub struct Sweeper {
    path: Path,
    /// The rows that take the readable path: all of them, or those that the recorder watches.
    readable_rows: Range<i32>,
    pub may_hold_gas: bool,
    pub may_hold_two_liquids: bool,
}

impl Sweeper {
    pub fn new(world: &Oni, path: Path) -> Self {
        let watched = world.scratch.recorder.as_ref().map(|recorder| recorder.area);
        let readable_rows = match (path, watched) {
            (Path::Readable, _) => 0..world.grid.area.height,
            (Path::Tuned, Some(area)) => area.y - REACH as i32..area.y + area.height + REACH as i32,
            (Path::Tuned, None) => 0..0,
        };
        // The ledger knows every element that the scene has held, without a look at the tiles.
        let first_liquid = world.fluids_so_far().find(|element| element.is_liquid());
        let is_second_liquid =
            |element: Element| element.is_liquid() && Some(element) != first_liquid;
        Self {
            path,
            readable_rows,
            may_hold_gas: path == Path::Readable
                || world.fluids_so_far().any(|element| element.is_gas()),
            may_hold_two_liquids: path == Path::Readable
                || world.fluids_so_far().any(is_second_liquid),
        }
    }

    /// Brings the snapshot up to date. A row that sleeps has not changed since the last one.
    pub fn take_snapshot(&self, world: &mut Oni) {
        let grid = &world.state.grid;
        let Scratch { before, sleep, .. } = &mut world.scratch;
        // A copy is slow to start in wasm, so parts that lie close together are joined.
        let mut joined = 0..0;
        for y in 0..grid.area.height {
            let row = grid.row(y);
            let tiles = if self.path == Path::Readable { row } else { sleep.stirred_part(y, row) };
            if tiles.is_empty() {
                continue;
            }
            if tiles.start > joined.end + 4 * BLOCK {
                before.copy_from(&grid.live, joined);
                joined = tiles;
            } else {
                joined.end = tiles.end;
            }
        }
        before.copy_from(&grid.live, joined);
    }

    /// Once a tick is enough, since the gas phases leave liquids as they are.
    pub fn take_snapshot_of_kelvins(&self, world: &mut Oni) {
        let grid = &world.state.grid;
        let Scratch { before, sleep, heat, .. } = &mut world.scratch;
        if self.path == Path::Readable {
            return before.copy_kelvins_from(&grid.live, 0..grid.live.tiles());
        }
        sleep.list_warm_blocks(grid, &mut heat.warm_blocks);
        for &first in &heat.warm_blocks {
            before.set_kelvins_of_block(first, masses(grid.live.kelvins(), first));
        }
    }

    /// Rows from the bottom, and tiles in the direction of "ahead". The tuned path works on the
    /// whole map at once, so it cannot leave some rows to a recorder.
    pub fn spread_gas(&self, world: &mut Oni) {
        world.begin_phase(Phase::GasSpreads);
        if !IS_FLOW_ONLY && self.readable_rows.is_empty() {
            return tuned::gas_spread::spread(world);
        }
        let is_leftward = world.ahead() == Side::Left;
        for y in 0..world.grid.area.height {
            let row = world.grid.row(y);
            for n in 0..row.len() {
                gas_spread::turn(world, if is_leftward { row.end - 1 - n } else { row.start + n });
            }
        }
    }

    /// Gives each tile its `turn`: rows from the bottom, tiles from the left. On the tuned path,
    /// `tuned_row` does that for a row's tiles.
    #[inline(never)]
    pub fn sweep(
        &self,
        world: &mut Oni,
        phase: Phase,
        turn: fn(&mut Oni, usize),
        tuned_row: impl Fn(&mut Oni, Range<usize>),
    ) {
        world.begin_phase(phase);
        let salt = chance::salt(world);
        // Convection and flaking go on where no mass moves.
        let follows_heat = phase == Phase::Settling && world.has_heat();
        for y in 0..world.grid.area.height {
            // The first module has no room for the kernels, and a row is quick without them.
            let is_readable = IS_FLOW_ONLY || self.readable_rows.contains(&y);
            if !is_readable && !follows_heat && !world.scratch.sleep.is_row_stirred(y) {
                continue;
            }
            let row = world.grid.row(y);
            world.scratch.draw_base = chance::row_base(salt, y, row.start);
            if is_readable {
                row.for_each(|tile| turn(world, tile));
            } else {
                tuned_row(world, row);
            }
        }
    }
}
