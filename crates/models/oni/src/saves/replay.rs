//! Runs the earlier of two saves to the later one's time.

use super::misses::{self, Patch, TileVerdict};
use super::{Colony, Part};
use crate::io::save;
use crate::sim::{Oni, Path};
use crate::state::{State, TICKS_PER_SECOND};
use sloshbox_kit::{Import, Result, refuse, time};

/// Ten cycles. Over more, machines and duplicants leave little to compare.
const MOST_TICKS: u32 = 30_000;
/// The clock is rounded, so the search goes this many ticks past it.
const PAST_THE_CLOCK: u32 = 3;
/// How far to search if the clock has not moved.
const WITHOUT_A_CLOCK: u32 = 3000;
/// Runs with other seeds show which tiles a draw has touched. They take about this many ticks in
/// all, and are at least 2 and at most 24.
const TICKS_FOR_SEEDS: u32 = 3000;

pub struct Replay {
    pub(super) earlier: State,
    pub(super) later: State,
    pub(super) ours: State,
    pub(super) ticks: u32,
    pub(super) clock_ticks: u32,
    pub(super) was_searched: bool,
    /// Other ticks than those given, which match clearly better.
    pub(super) better_ticks: Option<u32>,
    /// The run matched better with what had been seen by the later save.
    pub(super) has_later_fog: bool,
    pub(super) seeds: u32,
    /// By tile.
    pub(super) verdicts: Vec<TileVerdict>,
    pub(super) patches: Vec<Patch>,
    title: String,
}

/// Reads `19`, `19 ticks` or `3.8 s`.
pub fn read_ticks(text: &str) -> Result<u32> {
    time::read_ticks(text, TICKS_PER_SECOND, MOST_TICKS)
}

impl Replay {
    /// The saves may come in either order. Without `ticks`, the clock and a search find them.
    pub fn run(
        saves: [&Colony; 2],
        part: Part,
        ticks: Option<u32>,
        progress: &dyn Fn(f32),
    ) -> Result<Self> {
        let [a, b] = saves;
        let (first, second) = if b.0.seconds < a.0.seconds { (b, a) } else { (a, b) };
        let area = first.area_of(part)?;
        if first.0.colony_id != second.0.colony_id || second.area_of(part).ok() != Some(area) {
            refuse!(
                "these are saves of two different colonies; save one colony twice, a few seconds apart"
            );
        }
        let seconds = second.0.seconds - first.0.seconds;
        let clock_ticks = (seconds * f64::from(TICKS_PER_SECOND)).round() as u32;
        let wanted = ticks.unwrap_or(clock_ticks);
        if wanted > MOST_TICKS {
            refuse!(PastLimit: "{wanted} ticks are past the limit of {MOST_TICKS} (ten cycles) between two saves; a few seconds are best");
        }
        let mut opened = save::open(&first.0, area)?;
        let later = save::open(&second.0, area)?.state;

        // Machines are left out of the run: what they did depends on power, errands and timing
        // that no save holds.
        opened.state.build = None;
        opened.state.reset_ledger();
        let mut starts = vec![opened.state];
        if starts[0].grid.backdrops != later.grid.backdrops {
            let mut revealed = starts[0].clone();
            revealed.grid.backdrops = later.grid.backdrops.clone();
            starts.push(revealed);
        }
        let last_tick = match (ticks, clock_ticks) {
            (Some(ticks), ..=MOST_TICKS) => ticks.max(clock_ticks + PAST_THE_CLOCK),
            (Some(ticks), _) => ticks,
            (None, 0) if is_unchanged(&starts[0], &later) => 0,
            (None, 0) => WITHOUT_A_CLOCK,
            (None, _) => clock_ticks + PAST_THE_CLOCK,
        };
        // The search is counted as the first half of the work.
        let mut trials = Vec::new();
        for (n, start) in starts.iter().enumerate() {
            let share = |done: f32| progress((n as f32 + done) / starts.len() as f32 / 2.0);
            let scores = score_each_tick(start, &later, last_tick, &share);
            let tick = match ticks {
                Some(ticks) => ticks,
                None if is_unchanged(start, &later) => 0,
                None => likeliest_tick(&scores, clock_ticks),
            };
            trials.push((tick, scores));
        }
        let score = |(tick, scores): &(u32, Vec<usize>)| scores[*tick as usize];
        let chosen = usize::from(trials.get(1).is_some_and(|it| score(it) > score(&trials[0])));
        let (found_ticks, scores) = trials.swap_remove(chosen);
        let better_ticks =
            ticks.map(|given| likeliest_tick(&scores, given)).filter(|&best| best != found_ticks);
        let earlier = starts.swap_remove(chosen);

        let seeds = (TICKS_FOR_SEEDS / found_ticks.max(1)).clamp(2, 24);
        let run = |seed: u32| {
            let mut world = Oni::new(earlier.clone());
            world.settings.seed = seed;
            for tick in 0..found_ticks {
                world.run_tick(Path::Tuned);
                progress(
                    0.5 + (seed as f32 + tick as f32 / found_ticks as f32)
                        / (seeds + 1) as f32
                        / 2.0,
                );
            }
            State::clone(&world)
        };
        let ours = run(0);
        let mut is_by_chance = vec![false; ours.grid.live.tiles()];
        for other in (1..=seeds).map(run) {
            for tile in ours.grid.tiles() {
                is_by_chance[tile] |=
                    other.grid.matter_without_heat(tile) != ours.grid.matter_without_heat(tile);
            }
        }
        let (verdicts, patches) = misses::sort(&earlier, &later, &ours, &is_by_chance);
        Ok(Self {
            earlier,
            later,
            ours,
            ticks: found_ticks,
            clock_ticks,
            was_searched: ticks.is_none(),
            better_ticks,
            has_later_fog: chosen == 1,
            seeds,
            verdicts,
            patches,
            title: opened.title,
        })
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The start that was run.
    pub fn start(&self) -> Import {
        Import {
            title: self.title.clone(),
            world: Box::new(Oni::new(self.earlier.clone())),
            notices: Vec::new(),
        }
    }
}

pub(super) fn is_unchanged(earlier: &State, later: &State) -> bool {
    earlier
        .grid
        .tiles()
        .all(|tile| earlier.grid.matter_without_heat(tile) == later.grid.matter_without_heat(tile))
}

/// For each tick from 0, how many of the liquid tiles that moved then equal the later save's.
fn score_each_tick(
    start: &State,
    later: &State,
    last_tick: u32,
    progress: &dyn Fn(f32),
) -> Vec<usize> {
    let has_moved = |&tile: &usize| {
        later.grid.element(tile).is_liquid()
            && later.grid.matter_without_heat(tile) != start.grid.matter_without_heat(tile)
    };
    let moved: Vec<_> = start.grid.tiles().filter(has_moved).collect();
    let mut world = Oni::new(start.clone());
    let mut scores = vec![0];
    for tick in 0..last_tick {
        world.run_tick(Path::Tuned);
        let is_exact = |&&tile: &&usize| {
            world.grid.matter_without_heat(tile) == later.grid.matter_without_heat(tile)
        };
        scores.push(moved.iter().filter(is_exact).count());
        progress(tick as f32 / last_tick as f32);
    }
    scores
}

/// The expected one, unless another tick matches clearly better. An asteroid does not run until it is
/// discovered, so it may have had fewer ticks than the clock.
fn likeliest_tick(scores: &[usize], expected: u32) -> u32 {
    const CLEAR_LEAD: usize = 2;
    let to_beat = scores[expected as usize];
    // Of equal scores, this gives the earliest.
    let (best, score) =
        (0..scores.len()).zip(scores).rev().max_by_key(|&(_, score)| score).unwrap_or((0, &0));
    if *score >= to_beat + to_beat / 10 + CLEAR_LEAD { best as u32 } else { expected }
}
