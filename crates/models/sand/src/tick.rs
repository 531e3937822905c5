//! One tick, and what it reports to whoever watches.

use crate::moves::Test;
use crate::units::Sand;
use sloshbox_grid::reaction::Reaction;
use sloshbox_grid::{Cause, Context, GridLedger, Material, Path};
use sloshbox_kit::map::WIDEST;
use sloshbox_kit::{Spot, chance};

/// Something that happens at a tile. Pairs are for the left and the right.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    Tested {
        test: Test,
        found: [Material; 2],
        free: [bool; 2],
    },
    Left {
        to: Spot,
        by_draw: bool,
    },
    Entered {
        by: Material,
        from: Spot,
    },
    /// A flame whose draw did not let it move.
    FlameStayed,
    TriedReaction {
        reaction: Reaction,
        succeeded: bool,
    },
    Poured {
        liquid: Material,
        had_room: bool,
    },
    Drained(Material),
}

pub trait Observer {
    fn see(&mut self, spot: Spot, event: Event);
}

/// For a tick that nobody watches. Its calls compile to nothing.
impl Observer for () {
    #[inline(always)]
    fn see(&mut self, _: Spot, _: Event) {}
}

pub struct Tick<'a, O> {
    pub sand: &'a mut Sand,
    pub context: Context<'a>,
    pub ledger: &'a mut GridLedger,
    pub observer: &'a mut O,
    pub path: Path,
    salt: u32,
}

/// Says whether anything changed, or could have.
pub fn run(
    sand: &mut Sand,
    context: Context,
    ledger: &mut GridLedger,
    path: Path,
    observer: &mut impl Observer,
) -> bool {
    let salt = chance::salt(context.settings.seed, context.tick);
    let mut tick = Tick { sand, context, ledger, observer, path, salt };
    tick.clear_marks();
    tick.react();
    for y in 0..tick.sand.area.height {
        match path {
            Path::Readable => tick.move_row(y),
            Path::Tuned if tick.sand.is_awake(y, context.tick) => tick.move_row_in_lanes(y),
            Path::Tuned => {}
        }
    }
    tick.pour();
    tick.drain();
    tick.sand.awake_until.contains(&(context.tick + 1))
}

impl<O: Observer> Tick<'_, O> {
    /// 32 random bits for a tile, or for its row if x is -1.
    #[inline(always)]
    pub fn random_bits(&self, spot: Spot) -> u32 {
        chance::mix(self.salt.wrapping_add((spot.y * (WIDEST + 1) + spot.x) as u32))
    }

    #[inline(always)]
    pub fn wake(&mut self, y: i32) {
        self.sand.wake(y, self.context.tick + 1);
    }

    fn clear_marks(&mut self) {
        let sand = &mut *self.sand;
        sand.touched.bytes.resize(sand.tiles.len(), 0);
        for y in 0..sand.area.height {
            if sand.awake_until[y as usize + 1] >= self.context.tick {
                let row = sand.row(y);
                sand.touched.bytes[row].fill(0);
            }
        }
    }

    /// Replaces a unit. The ledger books the old one under the first cause, and the new one under
    /// the second.
    pub fn exchange(&mut self, spot: Spot, new: Material, [removed_by, added_by]: [Cause; 2]) {
        let old = self.sand.material(spot);
        if old != new {
            self.ledger.record_at(|| spot, old, removed_by, -f64::from(old.full_kg()));
            self.ledger.record_at(|| spot, new, added_by, f64::from(new.full_kg()));
        }
        self.sand.replace(spot, new, self.context.tick + 1);
    }

    /// An inlet can only fill an empty tile: there is no pressure to make room with.
    fn pour(&mut self) {
        let context = self.context;
        for (spot, inlet) in context.inlets() {
            let Some(side) = inlet.mouth(spot, |next| !self.sand.material(next).is_solid()) else {
                continue;
            };
            let rate = f64::from(inlet.tiles_a_tick(context.settings).unwrap_or(1.0));
            let due_by = |tick: u32| (rate * f64::from(tick)).ceil();
            let mouth = side.of(spot);
            let liquid = inlet.liquid;
            let had_room = self.sand.material(mouth) == Material::EMPTY;
            if had_room && rate > 0.0 {
                self.wake(mouth.y);
            }
            if due_by(context.tick + 1) > due_by(context.tick) {
                for seen_at in [spot, mouth] {
                    self.observer.see(seen_at, Event::Poured { liquid, had_room });
                }
                if had_room {
                    self.exchange(mouth, liquid, [Cause::Poured; 2]);
                }
            }
        }
    }

    fn drain(&mut self) {
        let context = self.context;
        for spot in context.drains() {
            let material = self.sand.material(spot);
            if material != Material::EMPTY {
                self.observer.see(spot, Event::Drained(material));
                self.exchange(spot, Material::EMPTY, [Cause::Drained; 2]);
            }
        }
    }
}
