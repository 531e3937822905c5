//! Saves of Oxygen Not Included as scenarios, for the page and the command line.

use crate::Scenario;
use sloshbox_kit::{Area, Result};
pub use sloshbox_oni::saves::*;

pub fn open(colony: &Colony, part: Part) -> Result<Scenario> {
    let mut scenario = Scenario::imported(&sloshbox_oni::MODEL, colony.open(part)?)?;
    select_base(&mut scenario);
    Ok(scenario)
}

/// The run that a replay made, opening at its last tick.
pub fn replayed(replay: &Replay) -> Result<Scenario> {
    let mut scenario = Scenario::imported(&sloshbox_oni::MODEL, replay.start())?;
    scenario.set_tick(replay.ticks())?;
    select_base(&mut scenario);
    Ok(scenario)
}

/// Without a selection, the table would show the bottom row, which is all wall.
fn select_base(scenario: &mut Scenario) {
    let middle = |view: Area| Area::new(view.x + view.width / 2, view.y + view.height / 2, 1, 1);
    scenario.select(scenario.start().opening_view().map(middle));
}
