//! The first question about a lock, with nothing to fill in: does it hold?

use super::Progress;
use super::passage::Passage;
use super::rooms::Rooms;
use crate::Scenario;
use serde::Serialize;
use sloshbox_kit::{Precision, Result, mass, refuse};

/// In seconds. Liquid that has just been poured needs a while to fill its pit.
const SETTLING: u32 = 20;
const TRIAL: u32 = 600;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LockTrial {
    pub holds: bool,
    pub text: String,
}

/// Runs the scene on from its last edit, with its own seed.
pub fn try_lock(scenario: &Scenario, progress: Progress) -> Result<LockTrial> {
    let ticks = |seconds| seconds * scenario.model.ticks_per_second;
    let mut world = scenario.after_last_edit();
    let end = scenario.checked_tick(world.tick() + ticks(SETTLING + TRIAL))?;
    // Gas may mix while the liquid settles, so the rooms are told apart before that.
    let Ok(drawn) = Rooms::now_in(&*world) else {
        refuse!(
            "the map has no two rooms. Part it with a wall, and leave a way through for the lock"
        )
    };
    if !drawn.has_gas {
        refuse!(
            "neither room holds gas, so the lock has nothing to hold back. Paint some into one"
        );
    }
    (0..ticks(SETTLING)).for_each(|_| world.step());
    let rooms = Rooms::now_in(&*world).ok().filter(|rooms| rooms.lock.is_some()).unwrap_or(drawn);
    let fails = |text| Ok(LockTrial { holds: false, text });
    let [first, second] = rooms.places();
    let way = format!("from the {first} room to the {second}");
    if rooms.are_joined_in(&*world) {
        return fails(format!(
            "No: the way is open {way}. Liquid must fill a tile that gas cannot go round."
        ));
    }
    let gases = rooms.gases_in(&*world);
    let mut passage = Passage::begin(&rooms, &*world);
    while world.tick() < end && world.still_since().is_none() {
        passage.advance(scenario, &mut *world);
        if world.tick().is_multiple_of(ticks(1)) {
            progress(world.tick() as f32 / end as f32);
            if rooms.are_joined_in(&*world) {
                return fails(format!("No: by tick {} the way is open {way}.", world.tick()));
            }
        }
    }
    let amount = |(name, kg): (String, f64)| {
        let back = if kg < 0.0 { " the other way" } else { "" };
        format!("{} of {name}{back}", mass::show(kg.abs() as f32, Precision::Game))
    };
    let passed = passage.end(&*world).into_iter().filter(|(name, _)| gases.contains(name.as_str()));
    match Vec::from_iter(passed.map(amount)).join(", and ") {
        amounts if amounts.is_empty() => Ok(LockTrial {
            holds: true,
            text: format!(
                "Yes: once it has had {SETTLING} s to settle, no gas passes in a whole cycle, {way} or back."
            ),
        }),
        amounts => fails(format!("No: in a cycle, gas passes {way}: {amounts}.")),
    }
}
