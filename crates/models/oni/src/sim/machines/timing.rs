//! When pipes step, and where a timer or a geyser is in its round.

use crate::state::TICKS_PER_SECOND;

/// Pipes step once a second, in these ticks (assumed).
pub fn do_pipes_step(tick: u32) -> bool {
    tick.is_multiple_of(TICKS_PER_SECOND)
}

/// The nearest whole number of ticks.
pub fn ticks_in(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

/// For two spans of time that repeat: the ticks into the first, or else those left of the second.
pub fn within_first(seconds: [f32; 2], tick: u32) -> Result<u32, u32> {
    let [first, second] = seconds.map(ticks_in);
    let into = tick % (first + second).max(1);
    if into < first { Ok(into) } else { Err(first + second - into) }
}
