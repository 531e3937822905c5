//! What a build's machines have done, averaged over a time.

use crate::Timeline;
use crate::probe::buildings_of;
use sloshbox_kit::buildings::Summary;
use sloshbox_kit::{Precision, Result, refuse, time};

/// Over the last so much time, as typed, or else since the start. If several tiles are selected,
/// it covers the machines that touch those.
pub fn of(timeline: &Timeline, over: Option<&str>, precision: Precision) -> Result<Summary> {
    let scenario = timeline.scenario();
    let world = timeline.world();
    let read = |text| time::read_ticks(text, scenario.model().ticks_per_second, u32::MAX);
    let from = world.tick().saturating_sub(over.map_or(Ok(u32::MAX), read)?);
    let mut earlier = timeline.nearest_before(from).snapshot();
    scenario.advance_to(&mut *earlier, from);
    let (Some(then), Some(now)) = (buildings_of(&*earlier), buildings_of(world)) else {
        refuse!("the scene has none of the game's buildings to sum up")
    };
    let area = scenario.selection().filter(|area| area.tiles() > 1).unwrap_or(world.area());
    Ok(now.summary(&*then.meters(), area, precision))
}
