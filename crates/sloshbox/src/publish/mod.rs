//! Files to attach to a post: a picture, an animation, a workbook.

mod animation;
mod cubes;
mod layout;
mod notes;
mod raster;
mod thumbnail;

#[doc(hidden)]
pub use thumbnail::{draft_thumbnail, thumbnail};

use crate::ask::Progress;
use crate::{Scenario, Timeline};
use layout::Layout;
use serde::Deserialize;
use sloshbox_kit::{Area, Precision, Problem, Result, refuse};

/// A longer animation skips ticks.
const MOST_FRAMES: u32 = 150;

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct Look {
    /// The scene's title if empty.
    pub caption: String,
    pub dark: bool,
    pub overlay: String,
    pub precision: Precision,
    /// The part of the map to show; all of it by default.
    pub tiles: Option<Area>,
}

/// The state at `tick`, with its masses and a caption, at twice the density of a plain screen.
pub fn png(scenario: &Scenario, tick: u32, look: &Look) -> Result<Vec<u8>> {
    let mut timeline = Timeline::new(scenario.clone());
    timeline.seek(tick)?;
    Layout::new(scenario, look, 2.0)?.render(timeline.world()).encode_png().map_err(not_written)
}

/// Ticks `from` to `to`, in a loop, at the game's own speed or at five frames a second.
pub fn gif(
    scenario: &Scenario,
    from: u32,
    to: u32,
    look: &Look,
    progress: Progress,
) -> Result<Vec<u8>> {
    if from >= scenario.checked_tick(to)? {
        refuse!("an animation must end ({to}) after it starts ({from})");
    }
    let mut layout = Layout::new(scenario, look, 1.0)?;
    let mut timeline = Timeline::new(scenario.clone());
    let stride = (to - from).div_ceil(MOST_FRAMES - 1);
    let ticks: Vec<_> = (from..to).step_by(stride as usize).chain([to]).collect();
    let mut render = |tick| -> Result<_> {
        timeline.seek(tick)?;
        Ok(layout.render(timeline.world()))
    };
    let mut animation = animation::Animation::default();
    for (n, &tick) in ticks.iter().enumerate() {
        // In hundredths of a second. The ends are held, so that they can be read.
        let delay = if tick == from || tick == to {
            120
        } else {
            (100 * stride / scenario.model.ticks_per_second).clamp(4, 20) as u16
        };
        animation.add(&render(tick)?, delay)?;
        progress(n as f32 / ticks.len() as f32);
    }
    animation.finish()
}

/// An xlsx file whose formulas work out the first so many ticks.
pub fn workbook(scenario: &Scenario, ticks: u32) -> Result<Vec<u8>> {
    let has_edits = scenario.edits.first().is_some_and(|&(tick, _)| tick <= ticks);
    let notes = has_edits.then_some("The scene's edits after tick 0 are left out.");
    scenario.start().analysis().workbook(scenario.title(), ticks, notes.as_slice())
}

fn not_written(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("the picture could not be written: {error}"))
}

/// What a picture of the whole scene covers.
fn pictured(scenario: &Scenario) -> Area {
    scenario.start().diagram().map_or(scenario.start().area(), |diagram| diagram.extent())
}
