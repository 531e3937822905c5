//! The phases of a tick that only a scene with heat has, and how a rule changes a temperature.

use super::machines::{self, bodies};
use super::rules::{change_of_state, conduction, debris, exchange};
use super::trace::{Act, HeatSource, Phase, Rule};
use super::tuned::conduction::Conduction;
use super::tuned::flaking::MeltingPoints;
use super::{Oni, Path, tuned};
use crate::state::lanes::Lanes;
use crate::state::{BLOCK, Cause, Matter};

/// Working space for heat.
#[derive(Debug, Default)]
pub struct HeatScratch {
    pub conduction: Conduction,
    /// The first tile of each, as last listed.
    pub warm_blocks: Vec<usize>,
    /// The tiles that conduction has just taken out of their element's range.
    pub out_of_range: Vec<usize>,
    /// No other tile is out of its range.
    is_rest_in_range: bool,
    /// What this tick's gifts have made by leaving at their giver's earlier temperature, in kDTU.
    pub made_by_flow: f64,
    pub melting_points: MeltingPoints,
}

impl Oni {
    pub(super) fn conduct(&mut self, path: Path) {
        self.begin_phase(Phase::Conduction);
        let rounding = self.rounding();
        match path {
            Path::Readable => conduction::conduct(self, rounding),
            Path::Tuned => tuned::conduction::conduct(self, rounding),
        }
    }

    pub(super) fn change_states(&mut self, path: Path) {
        self.begin_phase(Phase::ChangesOfState);
        let heat = &mut self.scratch.heat;
        let mut tiles = std::mem::take(&mut heat.out_of_range);
        let is_list_whole = std::mem::replace(&mut heat.is_rest_in_range, true);
        if path == Path::Readable || !is_list_whole {
            tiles = tuned::conduction::tiles_out_of_range(self, path);
        }
        tiles.sort_unstable();
        tiles.dedup();
        for tile in tiles {
            change_of_state::turn(self, tile);
        }
    }

    pub(super) fn trade_with_debris_and_buildings(&mut self) {
        debris::act(self);
        exchange::plates(self);
        machines::with_build(self, bodies::trade);
        bodies::melt(self);
    }

    pub(super) fn book_heat_of_flow(&mut self) {
        let made = std::mem::take(&mut self.scratch.heat.made_by_flow);
        self.record_heat(Cause::FlowsAsItWas, made);
    }

    /// For a tile whose temperature alone changes, or would under another draw.
    #[inline(always)]
    pub(super) fn warm(&mut self, tile: usize) {
        self.warm_lanes(tile - tile % BLOCK, 1 << (tile % BLOCK));
    }

    #[inline(always)]
    pub(super) fn warm_lanes(&mut self, first: usize, lanes: Lanes) {
        self.mark_active();
        self.scratch.sleep.warm(first, lanes);
    }

    /// Gives what the tile has gained, in kDTU. `partner` is what it has traded with.
    #[inline(always)]
    pub(super) fn set_kelvin(
        &mut self,
        tile: usize,
        kelvin: f32,
        source: HeatSource,
        partner: Matter,
    ) -> f64 {
        let was = self.grid.matter(tile);
        let gained = was.at(kelvin).heat() - was.heat();
        self.report(|| {
            let rule = Rule::Heat { source, from: was.kelvin, to: kelvin, heat: gained as f32 };
            Act::into_tile(rule, tile, partner.element, partner.kg).at(partner.kelvin)
        });
        if kelvin != was.kelvin {
            self.grid.live.set_kelvin(tile, kelvin);
            self.warm(tile);
            self.scratch.heat.is_rest_in_range &= was.at(kelvin).is_in_range();
        }
        gained
    }

    /// The same for so many kDTU, which take the tile no further than its partner's temperature.
    #[inline(always)]
    pub(super) fn add_heat(
        &mut self,
        tile: usize,
        heat: f32,
        source: HeatSource,
        partner: Matter,
    ) -> f64 {
        let kelvin = self.grid.matter(tile).warmed_by(heat, partner.kelvin).kelvin;
        self.set_kelvin(tile, kelvin, source, partner)
    }

    /// Must go with matter that is new to the grid, since the tuned path has not seen it.
    #[inline(always)]
    pub(super) fn note_arrival(&mut self, tile: usize, matter: Matter) {
        if !self.has_heat() {
            return;
        }
        let heat = &mut self.scratch.heat;
        heat.is_rest_in_range &= matter.is_in_range();
        if matter.element.is_solid() {
            heat.melting_points.forget_around(&self.state.grid, tile);
        }
    }
}
