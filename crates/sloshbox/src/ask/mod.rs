//! Questions about a scene: vary one number, and watch one measure.
//!
//! ```
//! use sloshbox::{Scenario, ask};
//!
//! let scene = Scenario::read("scene:naphtha-left-only")?;
//! let solution = ask::solve(&scene, &ask::Question::default(), &|_share_done| {})?;
//! assert_eq!(solution.changes[0].at, 40.0);
//! # Ok::<(), sloshbox::kit::Problem>(())
//! ```

mod choices;
mod listed;
mod lock;
mod measure;
mod parameter;
mod passage;
mod plan;
mod released;
mod rooms;
mod run;
mod solve;
mod subject;
mod sweep;
mod when;
mod workers;

#[doc(hidden)]
pub use choices::{Choices, choices};
#[doc(hidden)]
pub use lock::{LockTrial, try_lock};
pub use parameter::SweepParameter;
pub use plan::usual_size;
pub use released::{Knob, MeasureKind, knobs, measures};
pub use sloshbox_kit::tiles::read_area as read_tiles;
#[doc(hidden)]
pub use solve::solve_after;
pub use solve::{Change, Solution, solve};
pub use sweep::{Point, Sweep, sweep};
#[doc(hidden)]
pub use workers::{FinishedRun, run_share, sweep_after};

use crate::Scenario;
use serde::Deserialize;
use sloshbox_kit::Result;

/// As typed. Whatever is left out gets a default that suits the scene.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct Question {
    /// A [`SweepParameter::id`], such as `mass@2`, `vent@3,7` or `Viscosity`.
    pub vary: Option<String>,
    /// Where materials are varied, this lists those to try.
    pub from: Option<String>,
    pub to: Option<String>,
    pub points: Option<String>,
    /// A [`MeasureKind::id`], followed by `@` and the tiles or the part where it needs them. The
    /// measure `passed` takes two rooms or selections: `passed@1,2 to 9,2`.
    pub measure: Option<String>,
    /// When in a run a quantity is read: `end`, `mean`, `greatest`, `least`, or `half` for the
    /// tick at which it has fallen to half. `over` and `under` give the tick at which it has passed
    /// the level in `above`.
    pub when: Option<String>,
    /// Turns the measure into a yes or no: is it above this?
    pub above: Option<String>,
    /// The most ticks in a run, or so many seconds or cycles. It ends sooner if the scene comes to rest.
    pub ticks: Option<String>,
    pub seeds: Option<String>,
}

/// Told the share of the work that is done, from any thread.
pub type Progress<'a> = &'a (dyn Fn(f32) + Sync);

/// The scenario behind one point of an answer, at the tick at which it was measured.
pub fn scenario_at(
    scenario: &Scenario,
    question: &Question,
    value: f32,
    seed: Option<u32>,
) -> Result<Scenario> {
    let plan = plan::Plan::new(scenario, question)?;
    let mut variant = plan.variant(value, seed)?;
    variant.set_tick(run::measure(&plan.measure, &variant, plan.ticks).tick)?;
    Ok(variant)
}

/// Spreads independent runs over all cores, where there are threads.
fn run_all<T: Send>(
    count: usize,
    progress: Progress,
    run: &(dyn Fn(usize) -> Result<T> + Sync),
) -> Result<Vec<T>> {
    #[cfg(feature = "parallel")]
    use rayon::prelude::*;
    use std::sync::atomic::{AtomicUsize, Ordering};

    let done = AtomicUsize::new(0);
    #[cfg(feature = "parallel")]
    let runs = (0..count).into_par_iter();
    #[cfg(not(feature = "parallel"))]
    let runs = 0..count;
    let run_and_tell = |n| {
        let outcome = run(n)?;
        progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f32 / count as f32);
        Ok(outcome)
    };
    runs.map(run_and_tell).collect()
}

/// A field of a form, unless it was left blank.
pub(crate) fn given(field: &Option<String>) -> Option<&str> {
    field.as_deref().filter(|text| !text.trim().is_empty())
}
