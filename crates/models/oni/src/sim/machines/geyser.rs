//! A geyser erupts and rests by turns while it is active, and then lies dormant.

use super::timing::{ticks_in, within_first};
use super::{Outcome, Turn, reach};
use crate::sim::rules::{add, push_out};
use crate::sim::trace::Rule;
use crate::state::build::Status;
use crate::state::{Cause, TICKS_PER_SECOND};

const REACH: usize = 2;

pub fn erupt(turn: &mut Turn) -> Outcome {
    let settings = turn.machine.settings;
    if settings.rate == 0.0 || ticks_in(settings.round[0]) == 0 || ticks_in(settings.year[0]) == 0 {
        return Err(Status::Disabled);
    }
    let now = turn.world.tick + ticks_in(settings.start);
    let in_year = within_first(settings.year, now).map_err(Status::Dormant);
    if let Err(pause) =
        in_year.and_then(|it| within_first(settings.round, it).map_err(Status::Resting))
    {
        // It will erupt again, so the scene is not still.
        turn.world.mark_active();
        return Err(pause);
    }

    let emitted = turn.supply(settings.rate / TICKS_PER_SECOND as f32);
    let limit_kg = turn.def.geyser.map_or(0.0, |geyser| geyser.stops_at_kg);
    let mouth = turn.tile(turn.def.footprint.x + 1, 1);
    let there = turn.world.grid.matter(mouth);
    if there.element.is_solid() {
        return Err(Status::Buried(mouth));
    }
    let world = &mut *turn.world;
    for tile in reach::within_steps(&world.grid, mouth, REACH, |element| !element.is_solid()) {
        if world.grid.kg(tile) < limit_kg
            && world.grid.admits(emitted.element, tile)
            && (world.grid.element(tile) == emitted.element
                || push_out::whatever_is_in(world, tile))
        {
            add::from_outside(world, Rule::Ledger(Cause::Erupted), tile, emitted);
            turn.machine.meters.kg_out += f64::from(emitted.kg);
            return Ok(Status::Handled(emitted));
        }
    }
    Err(if there.kg >= limit_kg {
        Status::Overpressure(mouth, there, limit_kg)
    } else {
        Status::Choked
    })
}
