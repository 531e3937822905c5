//! How long ticks take, for the page and the benchmarks.

use crate::page::{Sloshbox, shown_in};
use crate::translate::now;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Sloshbox {
    /// The milliseconds that so many ticks take on a copy of a pane's state, after `warm_up` ticks.
    #[wasm_bindgen(js_name = timeTicks)]
    pub fn time_ticks(&self, warm_up: u32, ticks: u32, readably: bool, pane: usize) -> f64 {
        let (_, world) = shown_in(&self.session, pane);
        let mut world = world.snapshot();
        let mut step = |_| if readably { world.step_readably() } else { world.step() };
        (0..warm_up).for_each(&mut step);
        let began = now();
        (0..ticks).for_each(step);
        now() - began
    }

    /// The milliseconds that a pane's coming ticks take, run so many times. Copying the state is left out.
    #[wasm_bindgen(js_name = timeRepeats)]
    pub fn time_repeats(&self, ticks: u32, repeats: u32, pane: usize) -> f64 {
        let (_, world) = shown_in(&self.session, pane);
        // A copy's first tick sets up its working space.
        let warmed = |_| {
            let mut copy = world.snapshot();
            copy.step();
            copy
        };
        let affordable = ((16 << 20) / world.bytes().max(1)).max(1) as u32;
        let mut copies: Vec<_> = (0..repeats.min(affordable)).map(warmed).collect();
        let began = now();
        copies.iter_mut().for_each(|copy| (0..ticks).for_each(|_| copy.step()));
        (now() - began) * f64::from(repeats) / copies.len().max(1) as f64
    }
}
