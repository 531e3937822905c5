//! A question, checked and with its defaults filled in.

use super::measure::{Measure, Outcome};
use super::{Knob, Question};
use crate::Scenario;
use crate::export::study;
use sloshbox_kit::number::{self, Typed, exact};
use sloshbox_kit::text::count;
use sloshbox_kit::{Area, Cell, Edit, Place, Result, Spot, mass, refuse};

const MOST_POINTS: u32 = 20_000;
const MOST_SEEDS: u32 = 100;
/// Runs times ticks times tiles: about an hour of one core.
const MOST_WORK: f64 = 5e11;

pub struct Plan<'a> {
    scenario: &'a Scenario,
    pub knob: Knob,
    pub measure: Measure,
    /// Rising.
    pub values: Vec<f32>,
    pub ticks: u32,
    /// A single `None` where the scene's own seed is all there is to try.
    pub seeds: Vec<Option<u32>>,
}

/// The points and the ticks of a question that names neither. It then takes seconds, not minutes.
pub fn usual_size(scenario: &Scenario) -> [u32; 2] {
    match scenario.work_a_tick() {
        ..=20_000 if scenario.start().events().is_some() => [13, 900],
        _ if scenario.start().events().is_some() => [7, 300],
        ..=1000 if scenario.start().diagram().is_some() => [50, 20_000],
        ..=4096 if scenario.start().area().height == 1 => [200, 5000],
        ..=1000 => [200, 1000],
        1001..=20_000 => [40, 1000],
        _ => [20, 300],
    }
}

fn given(field: &Option<String>) -> Option<&str> {
    field.as_deref().filter(|text| !text.trim().is_empty())
}

impl<'a> Plan<'a> {
    pub fn new(scenario: &'a Scenario, question: &Question) -> Result<Self> {
        let (start, map) = (scenario.start(), scenario.start().area());
        let knob = Knob::find(scenario, given(&question.vary)).at("vary")?;
        let heaviest = || {
            Area::of(map.spots().fold(Spot::default(), |best, spot| {
                if start.mass(spot) > start.mass(best) { spot } else { best }
            }))
        };
        let usual_tiles = knob.tiles().or(scenario.selection()).unwrap_or_else(heaviest);
        let measure =
            Measure::read(given(&question.measure), given(&question.above), usual_tiles, scenario)
                .at("measure")?;
        let whole = |field, name, most, usual| {
            given(field).map_or(Ok(usual), |text| number::whole(text, "number", most).at(name))
        };
        let [usual_points, usual_ticks] = usual_size(scenario);
        let points = whole(&question.points, "points", MOST_POINTS, usual_points)?;
        let ticks = whole(&question.ticks, "ticks", scenario.last_tick(), usual_ticks)?;
        let seeds = whole(
            &question.seeds,
            "seeds",
            MOST_SEEDS,
            if study(start).has_draws() { 5 } else { 1 },
        )?;
        if points < 2 || seeds < 1 {
            refuse!("a question needs at least 2 points and 1 seed");
        }
        if f64::from(points) * f64::from(seeds) * f64::from(ticks) * scenario.work_a_tick() as f64
            > MOST_WORK
        {
            refuse!(
                PastLimit: "that is past the limit of work for one question; take fewer points, ticks or seeds"
            );
        }
        let own_seed = start
            .controls()
            .settings
            .iter()
            .find(|field| field.key == "seed")
            .and_then(|field| field.value.parse().ok());
        let seeds = (0..seeds)
            .map(|n| (seeds > 1).then_some(own_seed.unwrap_or(0u32).wrapping_add(n)))
            .collect();
        let mut plan = Self { scenario, knob, measure, values: Vec::new(), ticks, seeds };
        plan.values = plan.spread(question, points)?;
        Ok(plan)
    }

    /// By default, a slider's range, or up to a round number well past the scene's own, from one step above zero.
    fn spread(&self, question: &Question, points: u32) -> Result<Vec<f32>> {
        let read = |field, name| {
            let read = |text| match self.knob.unit {
                "kg" => mass::read(text),
                "kg/s" => mass::read_rate(text),
                _ => match text.trim_start().strip_prefix(['-', '−']) {
                    Some(size) => Typed::read(size, "number").map(|typed| -typed.times_ten_to(0)),
                    None => Typed::read(text, "number").map(|typed| typed.times_ten_to(0)),
                },
            };
            given(field)
                .map(|text| {
                    read(text)
                        .and_then(|value| {
                            self.variant(value, None).map(|_| mass::as_printed(value))
                        })
                        .at(name)
                })
                .transpose()
        };
        let own = if self.knob.value > 0.0 { mass::as_printed(self.knob.value) } else { 40.0 };
        let round =
            (-6..9).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let usual_to = round
            .filter(|&to| to >= 2.5 * own)
            .take(1)
            .find(|&to| self.variant(to as f32, None).is_ok());
        let [least, most] = [0, 1].map(|end| self.knob.range().map(|range| range[end]));
        let to = read(&question.to, "to")?.or(most).or(usual_to).unwrap_or(own);
        let from = read(&question.from, "from")?.or(least).unwrap_or(to / f64::from(points));
        let from = if matches!(self.knob.unit, "pipes" | "units") { from.ceil() } else { from };
        if from >= to {
            refuse!("the range is empty: from ({from}) must be less than to ({to})");
        }
        let value = |n: u32| from + (to - from) * f64::from(n) / f64::from(points - 1);
        // Seven figures, so that an even range gives the round numbers that it should.
        let tidy = |value: f64| {
            if self.knob.takes_whole_numbers() {
                value.round()
            } else {
                exact(&format!("{value:.6e}")).unwrap_or(value)
            }
        };
        let mut values: Vec<_> = (0..points).map(|n| tidy(value(n)) as f32).collect();
        values.dedup();
        Ok(values)
    }

    /// Adds a value far under the first, since a thin liquid's thresholds lie there.
    pub fn reach_down(&mut self, question: &Question) {
        let least = exact(&format!("{:.0e}", self.values[0] / 1000.0)).unwrap_or_default() as f32;
        if given(&question.from).is_none()
            && least > 0.0
            && !self.knob.takes_whole_numbers()
            && self.variant(least, None).is_ok()
        {
            self.values.insert(0, least);
        }
    }

    pub fn variant(&self, value: f32, seed: Option<u32>) -> Result<Scenario> {
        let mut variant = self.scenario.clone();
        self.knob.set(&mut variant, value)?;
        if let Some(seed) = seed {
            variant.edit(0, &Edit::Set { key: "seed".into(), value: seed.to_string() })?;
        }
        Ok(variant)
    }

    pub fn run(&self, value: f32, seed: Option<u32>) -> Result<Outcome> {
        Ok(self.measure.take(&self.variant(value, seed)?, self.ticks))
    }

    /// "Mass in tile 2 (kg)".
    pub fn knob_label(&self) -> String {
        match self.knob.unit {
            "" => self.knob.label.clone(),
            unit => format!("{} ({unit})", self.knob.label),
        }
    }

    pub fn cell(&self, answer: Option<f64>) -> Cell {
        match answer {
            None => Cell { text: self.measure.unanswered().into(), ..Cell::default() },
            Some(answer) if self.measure.is_yes_or_no() => Cell::switch(answer > 0.0),
            Some(answer) => Cell::number(answer),
        }
    }

    /// How finely the question was looked at.
    pub fn method(&self) -> String {
        let (from, to, unit) = (self.values[0], self.values[self.values.len() - 1], self.knob.unit);
        // The widest, since whole numbers may be uneven.
        let gaps =
            self.values.array_windows().map(|&[a, b]| mass::as_printed(b) - mass::as_printed(a));
        let gap = gaps.fold(0.0, f64::max);
        let step = exact(&format!("{gap:.2e}")).unwrap_or_default();
        let seeds = if self.seeds.len() > 1 {
            format!(", each with {} seeds", self.seeds.len())
        } else {
            String::new()
        };
        let (values, ticks) = (self.values.len(), count(self.ticks as usize, "tick"));
        format!(
            "Tried {values} values from {from} to {to} {unit}, {step} apart{seeds}, for up to {ticks}."
        ).replace(" ,", ",")
    }
}
