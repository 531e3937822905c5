//! Growing and cropping the map.

use super::paint::paint;
use crate::io::token::Token;
use crate::state::build::{Build, Placed};
use crate::state::{IS_FLOW_ONLY, Loose, State};
use sloshbox_kit::{Area, Result, Spot};

/// A start of the size of `area`, with the old map's tiles moved so far right and up.
pub fn resized(old: &State, area: Area, dx: i32, dy: i32) -> Result<State> {
    let mut new = State::empty(area, old.settings.clone());
    if let Some(heat) = old.heat_settings() {
        new.set_heat_settings(heat);
    }
    for spot in old.grid.area.offset(dx, dy).overlap(area).unwrap_or_default().spots() {
        paint(&mut new, spot, Token::of_tile(old, old.grid.tile(spot.offset(-dx, -dy))))?;
    }
    if !IS_FLOW_ONLY {
        let moved = |spot: Spot| Some(spot.offset(dx, dy)).filter(|&spot| area.contains(spot));
        let carried = |&Loose { tile, matter }: &Loose| {
            Some(Loose { tile: new.grid.tile(moved(old.grid.spot(tile))?), matter })
        };
        new.droplets = old.droplets.iter().filter_map(carried).collect();
        new.debris = old.debris.iter().filter_map(carried).collect();
        let kept = |building: &Placed| {
            let moved = Placed { origin: building.origin.offset(dx, dy), ..building.clone() };
            Some(moved).filter(|it| area.overlap(it.footprint()) == Some(it.footprint()))
        };
        new.build = Build::of(old.placed().iter().filter_map(kept).collect(), &new.grid);
    }
    new.reset_ledger();
    Ok(new)
}
