//! The mass of each element that passes between two rooms: what one loses and the other gains,
//! leaving aside what vents, pumps, space and edits put into either or take out of it.

use super::rooms::Rooms;
use crate::Scenario;
use sloshbox_kit::{Edit, Shape, World, mass};
use std::collections::BTreeMap;

/// A room's total drifts by about this share as its tiles round, so a smaller change is not a leak.
const ROUNDING: f64 = 2e-5;

/// One element in one room, in kg.
#[derive(Clone, Copy, Default)]
struct Balance {
    /// What has come in from the rest of the map.
    gained: f64,
    /// The most that the room has been seen to hold.
    held: f64,
    /// All that has entered or left the scene there.
    booked: f64,
}

pub struct Passage<'a> {
    rooms: &'a Rooms,
    balances: BTreeMap<&'static str, [Balance; 2]>,
}

impl<'a> Passage<'a> {
    pub fn begin(rooms: &'a Rooms, world: &dyn World) -> Self {
        let mut passage = Self { rooms, balances: BTreeMap::new() };
        passage.weigh(world, -1.0);
        passage
    }

    /// Adds what each room holds now to its gain, or with a `sign` of -1 takes it off.
    fn weigh(&mut self, world: &dyn World, sign: f64) {
        let Some(tiles) = world.quantities().tiles() else { return };
        for room in 0..2 {
            let mut totals = BTreeMap::new();
            for (name, kg) in self.rooms.strips(room).flat_map(|strip| tiles.substances_in(strip)) {
                *totals.entry(name).or_insert(0.0) += kg;
            }
            for (name, kg) in totals {
                let balance = &mut self.balances.entry(name).or_default()[room];
                balance.gained += sign * kg;
                balance.held = balance.held.max(kg);
            }
        }
    }

    /// As [`Scenario::advance`].
    pub fn advance(&mut self, scenario: &Scenario, world: &mut dyn World) {
        world.step_observed(&mut |spot, name, kg| {
            if let Some(room) = self.rooms.room_at(spot) {
                let balance = &mut self.balances.entry(name).or_default()[room];
                balance.gained -= kg;
                balance.booked += kg.abs();
            }
        });
        if !scenario.edits_at(world.tick()).is_empty() {
            self.weigh(world, 1.0);
            scenario.make_edits_of_its_tick(world);
            self.weigh(world, -1.0);
        }
    }

    /// Each element that has passed, with its net kg from the first room to the second.
    pub fn end(mut self, world: &dyn World) -> Vec<(String, f64)> {
        self.weigh(world, 1.0);
        let passed = self.balances.into_iter().map(|(name, [from, to])| (name, passed(from, to)));
        passed
            .filter(|&(_, kg)| kg != 0.0)
            .map(|(name, kg)| (name.to_owned(), mass::as_printed(kg as f32)))
            .collect()
    }
}

/// Whether a recorded fill puts one element into both rooms. It spreads as far as nothing stops it,
/// so it can go through a lock that a question has left dry, and then nothing is left to pass.
pub fn is_filled_as_one(rooms: &Rooms, scenario: &Scenario) -> bool {
    let mut world = scenario.start().snapshot();
    for (tick, edit) in &scenario.edits {
        if !matches!(**edit, Edit::Paint { shape: Shape::Fill(_), .. }) || world.tick() >= *tick {
            continue;
        }
        scenario.advance_to(&mut *world, tick - 1);
        world.step();
        let mut passage = Passage::begin(rooms, &*world);
        scenario.make_edits_of_its_tick(&mut *world);
        passage.weigh(&*world, 1.0);
        let has_gained = |room: &Balance| room.gained > ROUNDING * room.held;
        if passage.balances.values().any(|rooms| rooms.iter().all(has_gained)) {
            return true;
        }
    }
    false
}

fn passed(from: Balance, to: Balance) -> f64 {
    let lost = -from.gained;
    let [from_doubt, to_doubt] = [from, to].map(|room| ROUNDING * (room.held + room.booked));
    if (lost - to.gained).abs() <= from_doubt + to_doubt {
        // The two agree. The emptier room knows the amount better.
        let (kg, doubt) =
            if from_doubt < to_doubt { (lost, from_doubt) } else { (to.gained, to_doubt) };
        return if kg.abs() > doubt { kg } else { 0.0 };
    }
    // Some came from elsewhere or went elsewhere, such as the doorway or a third room.
    let is_passage =
        lost.abs() > from_doubt && to.gained.abs() > to_doubt && lost * to.gained > 0.0;
    if is_passage { lost.abs().min(to.gained.abs()).copysign(lost) } else { 0.0 }
}
