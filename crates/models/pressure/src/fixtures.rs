//! Inlets and drains.

use crate::amounts::{Pressure, kg_of};
use crate::constants::{Constants, FULL, GRAVITY};
use sloshbox_grid::settings::TILE;
use sloshbox_grid::{Cause, Context, Drive, GridLedger, Inlet};
use sloshbox_kit::Spot;

/// An inlet stalls against this many tiles of depth, so that a sealed vessel does not fill for ever.
const STALLING_DEPTH: f32 = 1000.0;

/// What an inlet does in a tick, in litres.
pub struct Pouring {
    pub mouth: Spot,
    pub poured: f32,
    /// It fills its mouth up to this.
    pub limit: f32,
}

impl Pressure {
    pub(crate) fn pouring(&self, spot: Spot, inlet: Inlet, context: Context) -> Option<Pouring> {
        let mouth = inlet.mouth(spot, |next| self.is_open(self.index(next)))?.of(spot);
        let depth = match inlet.drive {
            Drive::Kilopascals(pressure) => {
                1000.0 * pressure / (inlet.liquid.full_kg() * GRAVITY * context.settings.of(&TILE))
            }
            _ => STALLING_DEPTH,
        };
        let limit = FULL + Constants::of(context.settings).extra * depth;
        let room = (limit - self.liquid_in(self.index(mouth))).max(0.0);
        let poured =
            inlet.tiles_a_tick(context.settings).map_or(room, |tiles| room.min(tiles * FULL));
        Some(Pouring { mouth, poured, limit })
    }

    pub(crate) fn pour(&mut self, context: Context, ledger: &mut GridLedger) -> bool {
        let mut has_changed = false;
        for (spot, inlet) in context.inlets() {
            let Some(Pouring { mouth, poured, .. }) = self.pouring(spot, inlet, context) else {
                continue;
            };
            let tile = self.index(mouth);
            let litres = &mut self.litres_mut(inlet.liquid)[tile];
            let old = std::mem::replace(litres, *litres + poured);
            let kg = kg_of(inlet.liquid, f64::from(*litres) - f64::from(old));
            ledger.record_at(|| mouth, inlet.liquid, Cause::Poured, kg);
            has_changed |= *litres != old;
        }
        has_changed
    }

    pub(crate) fn drain(&mut self, context: Context, ledger: &mut GridLedger) -> bool {
        let mut has_changed = false;
        for spot in context.drains() {
            let tile = self.index(spot);
            for plane in &mut self.planes {
                let litres = std::mem::take(&mut plane.litres[tile]);
                let kg = kg_of(plane.material, litres.into());
                ledger.record_at(|| spot, plane.material, Cause::Drained, -kg);
                has_changed |= litres != 0.0;
            }
            self.open_or_close(tile);
        }
        has_changed
    }
}
