//! Sorts the tiles in which a replay differs from the game by their likeliest cause.

use crate::sim::rules::overfull::OVERFULL;
use crate::state::{Matter, State};
use serde::Serialize;
use sloshbox_elements::Element;

/// Less than this is rounding, in kg.
const LEAST_GAIN: f64 = 0.001;

/// The misses come in rising order of how much they may have to teach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum TileVerdict {
    Unchanged,
    Exact,
    Chance,
    BesideChance,
    Fog,
    Outside,
    Overfull,
    Unexplained,
}

impl TileVerdict {
    pub const ALL: [Self; 8] = [
        Self::Unchanged,
        Self::Exact,
        Self::Chance,
        Self::BesideChance,
        Self::Fog,
        Self::Outside,
        Self::Overfull,
        Self::Unexplained,
    ];

    pub fn is_miss(self) -> bool {
        self > Self::Exact
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Unchanged => "Unchanged in both",
            Self::Exact => "Exact",
            Self::Chance => "A random draw",
            Self::BesideChance => "Beside a draw",
            Self::Fog => "Fog lifted",
            Self::Outside => "Not simulated",
            Self::Overfull => "Over-full pocket",
            Self::Unexplained => "Unexplained",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Unchanged => "It did not change in the game, and does not here.",
            Self::Exact => "It changed in the game, and ends the same here, to the bit.",
            Self::Chance => {
                "It ends differently with another seed. The game's draws cannot be known, so it cannot match."
            }
            Self::BesideChance => {
                "It is in a patch of which half or more lies at or beside tiles that a random draw touched."
            }
            Self::Fog => {
                "Liquid hangs here under the fog, which lifted at some time between the saves."
            }
            Self::Outside => {
                "Matter came, went or changed its state here. Most likely a machine, its heat or a duplicant did it, and Sloshbox leaves those out."
            }
            Self::Overfull => {
                "A large pocket under pressure surges. Ours does so too, but not in step with the game."
            }
            Self::Unexplained => "No known cause fits. A rule may be wrong here.",
        }
    }
}

/// Tiles that differ and touch, if only at a corner. Gas alone makes none.
pub struct Patch {
    /// The one that differs most.
    pub worst: usize,
    pub tiles: usize,
}

/// How far apart two results are, in kg. Of different elements, it is the greater mass.
pub fn gap(a: Matter, b: Matter) -> f32 {
    if a.element == b.element { (a.kg - b.kg).abs() } else { a.kg.max(b.kg) }
}

/// Gives a verdict by tile, and the patches. `is_by_chance` marks the tiles that other seeds change.
pub fn sort(
    earlier: &State,
    later: &State,
    ours: &State,
    is_by_chance: &[bool],
) -> (Vec<TileVerdict>, Vec<Patch>) {
    let grid = &ours.grid;
    let mut verdicts = vec![TileVerdict::Unchanged; grid.live.tiles()];
    let mut is_waiting = vec![false; grid.live.tiles()];
    for tile in grid.tiles() {
        let in_game = later.grid.matter_without_heat(tile);
        verdicts[tile] = match grid.matter_without_heat(tile) == in_game {
            true if earlier.grid.matter_without_heat(tile) == in_game => TileVerdict::Unchanged,
            true => TileVerdict::Exact,
            false if is_by_chance[tile] => TileVerdict::Chance,
            false => TileVerdict::Unexplained,
        };
        is_waiting[tile] = verdicts[tile].is_miss();
    }

    let is_gas_alone = |tile| [later, ours].iter().all(|state| state.grid.element(tile).is_open());
    let gap_at =
        |tile: usize| gap(later.grid.matter_without_heat(tile), grid.matter_without_heat(tile));
    let mut patches = Vec::new();
    for first in grid.tiles() {
        if !std::mem::take(&mut is_waiting[first]) {
            continue;
        }
        let mut tiles = vec![first];
        let mut done = 0;
        while let Some(&tile) = tiles.get(done) {
            done += 1;
            for next in around(tile, grid.stride) {
                if is_waiting[next] && is_gas_alone(next) == is_gas_alone(first) {
                    is_waiting[next] = false;
                    tiles.push(next);
                }
            }
        }
        let cause = cause_of(&tiles, [earlier, later, ours], is_by_chance);
        for &tile in tiles.iter().filter(|&&tile| !is_by_chance[tile]) {
            verdicts[tile] = cause;
        }
        if !is_gas_alone(first) {
            let rank = |&tile: &usize| (verdicts[tile], gap_at(tile).to_bits());
            patches.push(Patch {
                worst: tiles.iter().copied().max_by_key(rank).unwrap_or(first),
                tiles: tiles.len(),
            });
        }
    }
    (verdicts, patches)
}

fn around(tile: usize, stride: usize) -> impl Iterator<Item = usize> {
    [tile - stride, tile, tile + stride].into_iter().flat_map(|middle| middle - 1..=middle + 1)
}

fn cause_of(
    patch: &[usize],
    [earlier, later, ours]: [&State; 3],
    is_by_chance: &[bool],
) -> TileVerdict {
    let any = |test: &dyn Fn(usize) -> bool| patch.iter().any(|&tile| test(tile));
    let grid = &ours.grid;
    let is_overfull = |tile: usize| {
        let Matter { element, kg, .. } = earlier.grid.matter_without_heat(tile);
        element.is_liquid() && kg > OVERFULL * earlier.settings.of(element).max_mass
    };
    let hangs_in_lifted_fog = |tile: usize| {
        grid.backdrops[tile].is_unseen()
            && !later.grid.backdrops[tile].is_unseen()
            && grid.element(tile).is_liquid()
            && grid.element(tile - grid.stride).is_open()
    };
    let is_gas = later.grid.element(patch[0]).is_open() && grid.element(patch[0]).is_open();
    let touches_chance = |&&tile: &&usize| {
        around(tile, grid.stride)
            .any(|next| is_by_chance[next] && grid.element(next).is_open() == is_gas)
    };
    // One drawn tile must not excuse a whole ocean.
    let is_beside_chance = 2 * patch.iter().filter(touches_chance).count() >= patch.len();
    // Polluted water loses mass by chance, and a cave's gas hangs together with much else.
    let may_lose_by_chance = is_gas
        || any(&|tile| {
            grid.element(tile) == Element::POLLUTED_WATER || grid.element(tile).is_unstable()
        });
    // Our own rule takes mass there, so a different total may well be our fault.
    let is_drained = any(&|tile| grid.backdrops[tile].is_space() && grid.element(tile).is_fluid());
    if any(&is_overfull) {
        TileVerdict::Overfull
    } else if any(&hangs_in_lifted_fog) {
        TileVerdict::Fog
    } else if is_beside_chance && may_lose_by_chance {
        TileVerdict::BesideChance
    } else if !is_drained && differs_in_total(patch, later, ours, is_gas) {
        TileVerdict::Outside
    } else if is_beside_chance {
        TileVerdict::BesideChance
    } else {
        TileVerdict::Unexplained
    }
}

/// Whether the game has more or less of some element in the patch. Flow alone only moves it.
fn differs_in_total(patch: &[usize], later: &State, ours: &State, is_gas: bool) -> bool {
    let mut gains = [0.0_f64; 256];
    let mut sums = [0.0_f64; 256];
    for &tile in patch {
        for (state, sign) in [(later, 1.0), (ours, -1.0)] {
            let Matter { element, kg, .. } = state.grid.matter_without_heat(tile);
            if element.is_open() == is_gas {
                gains[element.index()] += sign * f64::from(kg);
                sums[element.index()] += f64::from(kg);
            }
        }
    }
    gains.iter().zip(sums).any(|(gain, sum)| gain.abs() > LEAST_GAIN + 1e-6 * sum)
}
