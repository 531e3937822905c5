//! What a replay found, as plain data and in words.

use super::misses::{TileVerdict, gap};
use super::replay::{Replay, is_unchanged};
use super::temperatures::{self, TemperatureGroup};
use crate::state::{Matter, State};
use serde::Serialize;
use sloshbox_kit::text::count;
use sloshbox_kit::{Area, Precision, Spot, mass};

/// So many patches are listed.
const MOST_LISTED: usize = 20;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ReplayReport {
    /// That were run.
    pub ticks: u32,
    pub clock_ticks: u32,
    pub map: Area,
    /// The share that is exact, in a sentence.
    pub finding: String,
    pub method: String,
    /// The first is the liquid that moved.
    pub groups: Vec<TileGroup>,
    /// How the rock's temperatures agree, in a sentence.
    pub heat_finding: String,
    /// The first is the clear rock that changed.
    pub temperatures: Vec<TemperatureGroup>,
    /// The worst tile of each patch that differs, with those that chance explains last.
    pub largest: Vec<TileStory>,
    pub legend: Vec<VerdictLegend>,
    /// Rows from the top, with a tile's place in `legend` as a digit.
    pub verdicts: Vec<String>,
}

/// Tiles by what the game did with them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TileGroup {
    pub id: &'static str,
    pub label: &'static str,
    pub tiles: usize,
    /// Equal to the game's to the bit.
    pub exact: usize,
    /// The number with each verdict, in the order of the legend.
    pub by_verdict: Vec<usize>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct VerdictLegend {
    pub id: TileVerdict,
    pub label: &'static str,
    pub meaning: &'static str,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TileStory {
    pub tile: Spot,
    pub earlier: Holding,
    pub game: Holding,
    pub ours: Holding,
    pub verdict: TileVerdict,
    /// The tiles in its patch, if it stands for one.
    pub patch: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Holding {
    pub element: &'static str,
    pub kg: f64,
    pub kelvin: f64,
    /// "9.5 kg of Water at 20 °C".
    pub text: String,
}

const GROUPS: [(&str, &str); 4] = [
    ("moved", "Liquid that moved"),
    ("still", "Liquid at rest"),
    ("gas", "Gas"),
    ("other", "Other tiles that changed"),
];

/// A place in [`GROUPS`]. Rock and vacuum that stay as they are count in none.
fn group_of(earlier: Matter, later: Matter, verdict: TileVerdict) -> Option<usize> {
    match (earlier.element, later.element) {
        (a, b) if a == b && a.is_liquid() => Some(usize::from(earlier == later)),
        (a, b) if a.is_gas() && b.is_gas() => Some(2),
        _ => (verdict != TileVerdict::Unchanged).then_some(3),
    }
}

impl Replay {
    pub fn report(&self) -> ReplayReport {
        let grid = &self.ours.grid;
        let empty = |(id, label)| TileGroup {
            id,
            label,
            tiles: 0,
            exact: 0,
            by_verdict: vec![0; TileVerdict::ALL.len()],
        };
        let mut groups = GROUPS.map(empty);
        for tile in grid.tiles() {
            let verdict = self.verdicts[tile];
            if let Some(place) = group_of(
                self.earlier.grid.matter_without_heat(tile),
                self.later.grid.matter_without_heat(tile),
                verdict,
            ) {
                groups[place].tiles += 1;
                groups[place].exact += usize::from(!verdict.is_miss());
                groups[place].by_verdict[verdict as usize] += 1;
            }
        }
        let mut patches: Vec<_> = self.patches.iter().collect();
        patches.sort_by_key(|patch| {
            let kg = gap(
                self.later.grid.matter_without_heat(patch.worst),
                grid.matter_without_heat(patch.worst),
            );
            (
                self.verdicts[patch.worst] <= TileVerdict::BesideChance,
                std::cmp::Reverse(kg.to_bits()),
            )
        });
        let largest = patches.into_iter().take(MOST_LISTED);
        let temperatures = temperatures::compare([&self.earlier, &self.later, &self.ours]);
        let digit = |tile: usize| char::from(b'0' + self.verdicts[tile] as u8);
        ReplayReport {
            ticks: self.ticks,
            clock_ticks: self.clock_ticks,
            map: grid.area,
            finding: self.finding(&groups[0]),
            method: self.method(&groups[0]),
            groups: groups.into(),
            heat_finding: temperatures::finding(&temperatures[0]),
            temperatures,
            largest: largest
                .map(|patch| TileStory { patch: Some(patch.tiles), ..self.story(patch.worst) })
                .collect(),
            legend: TileVerdict::ALL
                .map(|id| VerdictLegend { id, label: id.label(), meaning: id.meaning() })
                .into(),
            verdicts: (0..grid.area.height)
                .rev()
                .map(|y| grid.row(y).map(digit).collect())
                .collect(),
        }
    }

    /// `None` off the map.
    pub fn tile(&self, spot: Spot) -> Option<TileStory> {
        self.ours.grid.area.contains(spot).then(|| self.story(self.ours.grid.tile(spot)))
    }

    fn story(&self, tile: usize) -> TileStory {
        let holding = |state: &State| {
            let Matter { element, kg, kelvin } = state.grid.matter(tile);
            let name = element.name();
            let text = if !element.holds_heat() {
                name.to_owned()
            } else {
                let degrees = state.scale().show(kelvin, Precision::Full);
                format!("{} of {name} at {degrees}", mass::show(kg, Precision::Full))
            };
            Holding {
                element: element.id(),
                kg: mass::as_printed(kg),
                kelvin: mass::as_printed(kelvin),
                text,
            }
        };
        TileStory {
            tile: self.ours.grid.spot(tile),
            earlier: holding(&self.earlier),
            game: holding(&self.later),
            ours: holding(&self.ours),
            verdict: self.verdicts[tile],
            patch: None,
        }
    }

    fn finding(&self, moved: &TileGroup) -> String {
        let ticks = count(self.ticks as usize, "tick");
        if is_unchanged(&self.earlier, &self.later) {
            return "No tile differs between these saves. Let the game run between two.".into();
        }
        if moved.tiles == 0 {
            return format!("No liquid moved in the game, so {ticks} show little.");
        }
        // Cut and not rounded, so that 100 % means all.
        let percent = (1000 * moved.exact / moved.tiles) as f64 / 10.0;
        let tiles = count(moved.tiles, "liquid tile");
        let share = format!(
            "After {ticks}, {} of the {tiles} that moved match the game to the bit: {percent} %.",
            moved.exact
        );
        if let Some(better) = self.better_ticks {
            let better = count(better as usize, "tick");
            return format!("{share} The ticks seem wrong: far more tiles match after {better}.");
        }
        let counted = TileVerdict::ALL.into_iter().zip(&moved.by_verdict);
        let causes: Vec<_> = counted
            .filter(|&(verdict, &tiles)| verdict.is_miss() && tiles > 0)
            .map(|(verdict, tiles)| format!("{} ({tiles})", verdict.label().to_lowercase()))
            .collect();
        if causes.is_empty() {
            return share;
        }
        format!("{share} The others, by likeliest cause: {}.", causes.join(", "))
    }

    fn method(&self, moved: &TileGroup) -> String {
        let clock = count(self.clock_ticks as usize, "tick");
        let mut sentences = vec![match self.ticks == self.clock_ticks {
            _ if !self.was_searched => {
                format!("The ticks were given; the game's clock has {clock} between the saves.")
            }
            true if moved.exact == 0 => {
                format!(
                    "The game's clock has {clock} between the saves, which no tile confirms. If this asteroid was discovered in between, it ran fewer: give the ticks."
                )
            }
            true => format!("The game's clock has {clock} between the saves."),
            false => format!(
                "The game's clock has {clock} between the saves, but this part matches best after {}. An asteroid does not run until it is discovered.",
                self.ticks
            ),
        }];
        if self.has_later_fog {
            sentences.push("The fog is that of the later save, which matches better.".into());
        }
        sentences.push(format!(
            "Runs with {} other seeds show which tiles a draw touched; nearly all moving gas is among them. The other causes are likeliest guesses.",
            self.seeds
        ));
        sentences.join(" ")
    }
}
