//! The tick. `rules` is the physics, written to be read, and `tuned` gives the same bits faster.

mod heat;
pub mod machines;
mod moves;
pub mod rules;
mod sleep;
mod sweep;
pub mod trace;
mod tuned;

pub use sweep::Path;

use crate::state::lanes::Masses;
use crate::state::planes::LiquidGifts;
use crate::state::{Planes, State, TICKS_PER_SECOND};
use heat::HeatScratch;
use rules::{buildings, droplets, flow, gas_shove, liquid_shove, settle};
use sleep::Sleep;
use std::ops::{Deref, DerefMut};
use sweep::Sweeper;
use trace::{Phase, Recorder};

/// The rules repeat their pattern after this many ticks, so as many quiet ones prove stillness.
const QUIET_TICKS: u32 = 4;

/// A state that is being stepped. It reads as that state.
#[derive(Debug)]
pub struct Oni {
    state: State,
    scratch: Scratch,
}

/// Working space for a tick. Throwing it away changes nothing but the speed of the next tick.
#[derive(Debug, Default)]
struct Scratch {
    /// The grid as the current sweep found it.
    before: Planes,
    /// What each liquid tile had left after its gifts, in kg.
    remaining: Vec<f32>,
    /// The tuned path's gifts along one row, in kg.
    gifts: Vec<LiquidGifts<Masses>>,
    /// Added to a tile of the current row, it gives the key of that tile's random draw.
    draw_base: u32,
    gas: tuned::gas_spread::GasScratch,
    sleep: Sleep,
    heat: HeatScratch,
    recorder: Option<Recorder>,
}

impl Oni {
    pub fn new(state: State) -> Self {
        Self { state, scratch: Scratch::default() }
    }

    pub fn run_tick(&mut self, path: Path) {
        self.begin_tick();
        let has_build = self.build().is_some();
        if has_build {
            machines::with_build(self, |world, build| {
                if machines::automation::run(world, build) {
                    world.mark_active();
                }
            });
        }
        if self.has_heat() {
            self.conduct(path);
            self.change_states(path);
        }
        let sweeper = Sweeper::new(self, path);
        if self.has_heat() {
            sweeper.take_snapshot_of_kelvins(self);
        }
        if sweeper.may_hold_gas {
            sweeper.take_snapshot(self);
            sweeper.spread_gas(self);
            sweeper.sweep(self, Phase::GasShoves, gas_shove::turn, tuned::shove::gas_row);
        }
        sweeper.take_snapshot(self);
        sweeper.sweep(self, Phase::LiquidFlows, flow::turn, tuned::flow::row);
        if sweeper.may_hold_two_liquids {
            sweeper.sweep(self, Phase::LiquidShoves, liquid_shove::turn, tuned::shove::liquid_row);
        }
        self.begin_phase(Phase::Buildings);
        droplets::fall(self);
        buildings::act(self);
        if self.has_heat() {
            self.trade_with_debris_and_buildings();
            self.book_heat_of_flow();
        }
        sweeper.sweep(self, Phase::Settling, settle::turn, tuned::settle::row);
        if has_build {
            // Last (assumed), so that liquid flows back over an outlet before the gas in it can
            // drift. Players' hydras keep their gases apart, which they otherwise would not.
            self.begin_phase(Phase::Machines);
            machines::with_build(self, machines::act);
        }
        self.tick += 1;
    }

    fn begin_tick(&mut self) {
        let Self { state, scratch } = self;
        if scratch.remaining.is_empty() {
            if !state.has_heat() && state.grid.live.has_kelvins() {
                state.grid.live.drop_kelvins();
            }
            scratch.before = state.grid.live.clone();
            scratch.remaining = state.grid.live.masses().to_vec();
        }
        scratch.sleep.begin_tick(&state.grid);
    }

    /// The tick since which nothing has changed, once that proves that nothing will.
    pub fn proved_still_since(&self) -> Option<u32> {
        // Pipes step only once a second.
        let proof =
            if self.build().is_some() { QUIET_TICKS + TICKS_PER_SECOND } else { QUIET_TICKS };
        (self.tick >= self.quiet_since + proof).then_some(self.quiet_since)
    }

    /// Must follow any change that no rule made, since the tuned path has not seen it.
    pub fn wake_everything(&mut self) {
        self.quiet_since = self.tick;
        self.scratch = Scratch::default();
    }
}

/// Runs the coming tick on a copy, and gives back the recorder and the state after it.
pub fn trace_next_tick(state: &State, recorder: Recorder) -> (Recorder, State) {
    let mut copy = Oni::new(state.clone());
    copy.scratch.recorder = Some(recorder);
    copy.run_tick(Path::Tuned);
    (copy.scratch.recorder.unwrap_or_default(), copy.state)
}

impl Deref for Oni {
    type Target = State;

    #[inline(always)]
    fn deref(&self) -> &State {
        &self.state
    }
}

impl DerefMut for Oni {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut State {
        &mut self.state
    }
}
