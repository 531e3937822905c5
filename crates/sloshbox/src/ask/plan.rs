//! A question, checked and with its defaults filled in.

use super::measure::{Kind, Measure};
use super::run::{self, Missing, Outcome};
use super::when::When;
use super::{Question, SweepParameter, given, listed, parameter};
use crate::Scenario;
use crate::probe::buildings_of;
use sloshbox_kit::number::{self, exact};
use sloshbox_kit::text::count;
use sloshbox_kit::tiles::MASS;
use sloshbox_kit::{Cell, Edit, Place, Result, Stage, mass, refuse, time};

const MOST_POINTS: u32 = 20_000;
const MOST_SEEDS: u32 = 100;
/// Runs times ticks times tiles: about an hour of one core.
const MOST_WORK: f64 = 5e11;
/// What stands for the scene's own value when that is 0, in choosing a range.
const IN_PLACE_OF_ZERO: f64 = 40.0;

pub struct Plan<'a> {
    scenario: &'a Scenario,
    pub parameter: SweepParameter,
    edits_to_rewrite: Vec<usize>,
    pub measure: Measure,
    /// Rising; materials go by name.
    pub values: Vec<f32>,
    pub ticks: u32,
    /// A single `None` where the scene's own seed is all there is to try.
    pub seeds: Vec<Option<u32>>,
}

/// The points and the ticks of a question that names neither. It then takes seconds, not minutes.
pub fn usual_size(scenario: &Scenario) -> [u32; 2] {
    match (scenario.model().stage, scenario.work_a_tick()) {
        (Stage::Particles | Stage::Cubes, ..=20_000) => [13, 900],
        (Stage::Particles | Stage::Cubes, _) => [7, 300],
        (Stage::Diagram, ..=1000) => [50, 20_000],
        // Heat and pipes are slow, so their runs last a cycle.
        (_, ..=4000) if scenario.buildings().is_some() => [21, 3000],
        (_, ..=1000) if scenario.has_heat() => [20, 3000],
        (_, ..=4096) if scenario.start().area().height == 1 => [200, 5000],
        (_, ..=1000) => [200, 1000],
        (_, ..=20_000) => [40, 1000],
        _ => [20, 300],
    }
}

/// Gas or a second liquid may come only with an edit.
fn has_draws(scenario: &Scenario, ticks: u32) -> bool {
    let is_edited_in_time = (1..=ticks).contains(&scenario.last_edit_tick());
    scenario.start().analysis().has_draws()
        || is_edited_in_time && scenario.after_last_edit().analysis().has_draws()
}

impl<'a> Plan<'a> {
    pub fn new(scenario: &'a Scenario, question: &Question) -> Result<Self> {
        let parameter = parameter::find(scenario, given(&question.vary)).at("vary")?;
        let whole = |field, name, most| {
            given(field).map(|text| number::whole(text, "number", most)).transpose().at(name)
        };
        let [usual_points, usual_ticks] = usual_size(scenario);
        let points = whole(&question.points, "points", MOST_POINTS)?.unwrap_or(usual_points);
        let read_ticks =
            |text| time::read_ticks(text, scenario.model().ticks_per_second, scenario.last_tick());
        let ticks = given(&question.ticks).map_or(Ok(usual_ticks), read_ticks).at("ticks")?;
        let places = parameter
            .setting
            .choices
            .as_deref()
            .map(|all| listed::places(all, given(&question.from)));
        let places = places.transpose().at("from")?;
        if places.is_some() && given(&question.to).is_some() {
            refuse!("to: materials have no range; list those to try in \"from\"");
        }
        let seeds = whole(&question.seeds, "seeds", MOST_SEEDS)?
            .unwrap_or_else(|| if places.is_none() && has_draws(scenario, ticks) { 5 } else { 1 });
        if points < 2 || seeds < 1 {
            refuse!("a question needs at least 2 points and 1 seed");
        }
        let runs = places.as_ref().map_or(points.into(), |all| all.len() as f64) * f64::from(seeds);
        if runs * f64::from(ticks) * scenario.work_a_tick() as f64 > MOST_WORK {
            refuse!(PastLimit: "that is past the limit of work for one question; take fewer points, ticks or seeds");
        }
        let settings = scenario.start().controls().settings;
        let seed_field = settings.iter().find(|field| field.key == "seed");
        let own_seed: u32 = seed_field.and_then(|field| field.value.parse().ok()).unwrap_or(0);
        let mut plan = Self {
            scenario,
            measure: Measure::read(question, scenario, parameter.subject, ticks).at("measure")?,
            edits_to_rewrite: parameter.edits_to_rewrite(scenario),
            parameter,
            values: Vec::new(),
            ticks,
            seeds: (0..seeds).map(|n| (seeds > 1).then_some(own_seed.wrapping_add(n))).collect(),
        };
        if let Kind::Passed(rooms) = &plan.measure.kind
            && rooms.from_tick >= ticks.max(1)
        {
            refuse!(
                "ticks: the rooms are drawn only at tick {}; take more than that",
                rooms.from_tick
            );
        }
        plan.values = places.map_or_else(|| plan.spread(question, points), Ok)?;
        Ok(plan)
    }

    /// One end of the range as typed, if the scene can take it.
    fn end(&self, typed: &Option<String>) -> Result<Option<f64>> {
        let Some(text) = given(typed) else { return Ok(None) };
        let value = self.parameter.setting.quantity.read_value(text)?;
        self.variant(value, None)?;
        Ok(Some(mass::as_printed(value)))
    }

    /// A round number well past the scene's own, if the scene can take it.
    fn usual_end(&self) -> f64 {
        let value = self.parameter.value;
        let own = if value > 0.0 { mass::as_printed(value) } else { IN_PLACE_OF_ZERO };
        let mut round =
            (-6..9).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let end = round.find(|&end| end >= 2.5 * own);
        end.filter(|&end| self.variant(end as f32, None).is_ok()).unwrap_or(own)
    }

    /// By default they span a slider's range, or else run from one step above zero.
    fn spread(&self, question: &Question, points: u32) -> Result<Vec<f32>> {
        let setting = &self.parameter.setting;
        let [least, most] =
            [0, 1].map(|end| setting.range.map(|range| mass::as_printed(range[end])));
        let to = self.end(&question.to).at("to")?.or(most).unwrap_or_else(|| self.usual_end());
        let step = to / f64::from(points);
        let usual_from = least.unwrap_or(if setting.is_whole { step.ceil() } else { step });
        let from = self.end(&question.from).at("from")?.unwrap_or(usual_from);
        if from >= to {
            refuse!("the range is empty: from ({from}) must be less than to ({to})");
        }
        let value = |n: u32| from + (to - from) * f64::from(n) / f64::from(points - 1);
        // Seven figures, so that an even range gives the round numbers that it should.
        let tidy = |value: f64| {
            if setting.is_whole {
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
    pub fn add_tiny_value(&mut self, question: &Question) {
        let least =
            exact(&format!("{:.0e}", self.values[0] / 100_000.0)).unwrap_or_default() as f32;
        if given(&question.from).is_none()
            && least > 0.0
            && !self.parameter.setting.is_whole
            && self.parameter.setting.quantity.scale().is_none()
            && self.variant(least, None).is_ok()
        {
            self.values.insert(0, least);
        }
    }

    pub fn variant(&self, value: f32, seed: Option<u32>) -> Result<Scenario> {
        let mut variant = self.scenario.clone();
        self.parameter.set(&mut variant, &self.edits_to_rewrite, value)?;
        if let Some(seed) = seed {
            variant.edit(0, &Edit::Set { key: "seed".into(), value: seed.to_string() })?;
        }
        Ok(variant)
    }

    /// Whether the model makes the same of the least value and the greatest.
    pub fn is_one_scene(&self) -> bool {
        let drawn =
            |value: Option<&f32>| Some(self.variant(*value?, None).ok()?.after_last_edit().hash());
        // A later edit, or the ticks before one, could also make the two alike.
        let is_drawn_last =
            self.parameter.edit.map_or(0, |place| place + 1) == self.scenario.edits.len();
        is_drawn_last
            && self.parameter.setting.quantity == MASS
            && drawn(self.values.first()) == drawn(self.values.last())
    }

    pub fn run(&self, value: f32, seed: Option<u32>) -> Result<Outcome> {
        Ok(run::measure(&self.measure, &self.variant(value, seed)?, self.ticks))
    }

    /// Only in a scene with heat, where waits are long.
    pub fn ticks_a_cycle(&self) -> Option<f64> {
        let ticks_a_second = f64::from(self.scenario.model().ticks_per_second);
        self.scenario.has_heat().then_some(time::SECONDS_A_CYCLE * ticks_a_second)
    }

    /// "Mass in tile 2 (kg)".
    pub fn parameter_label(&self) -> String {
        self.parameter.setting.quantity.with_unit(&self.parameter.label)
    }

    /// The number, or the name of the choice that it stands for.
    pub fn value_label(&self, value: f32) -> String {
        self.parameter
            .choices
            .get(value as usize)
            .cloned()
            .unwrap_or(mass::as_printed(value).to_string())
    }

    pub fn cell(&self, answer: Result<f64, Missing>) -> Cell {
        match answer {
            Err(missing) => Cell { text: missing.word().into(), ..Cell::default() },
            Ok(answer) if self.measure.is_yes_or_no() => Cell::switch(answer > 0.0),
            Ok(answer) => Cell::number(answer),
        }
    }

    /// What was varied and how finely, and what was measured and when.
    pub fn method(&self) -> String {
        let from = self.values[0];
        let to = format!("{} {}", self.values[self.values.len() - 1], self.parameter.unit);
        // The widest, since whole numbers may be uneven.
        let gaps =
            self.values.array_windows().map(|&[a, b]| mass::as_printed(b) - mass::as_printed(a));
        let step = exact(&format!("{:.2e}", gaps.fold(0.0, f64::max))).unwrap_or_default();
        let seeds = match self.seeds.len() {
            1 => String::new(),
            seeds => format!(", each with {seeds} seeds"),
        };
        let tried = match self.values.len() {
            values if self.parameter.choices.is_empty() => {
                format!("{values} values from {from} to {}, {step} apart", to.trim_end())
            }
            choices => count(choices, "choice"),
        };
        let mut sentences = vec![
            format!("Varied: {}.", self.parameter.label),
            format!("Tried {tried}{seeds}, for up to {}.", count(self.ticks as usize, "tick")),
        ];
        sentences.extend(self.note_on_edits());
        // A mean's label says what it spans.
        let is_mean = matches!(self.measure.kind, Kind::Quantity(_, When::Mean));
        let moment = if is_mean { "as a mean".into() } else { self.measure.moment() };
        sentences.push(format!("Measured: {}, {moment}.", self.measure.label));
        if let Kind::Passed(rooms) = &self.measure.kind {
            sentences.push(format!(
                "Each element's figure is net, {}; a negative one went the other way.",
                rooms.describe()
            ));
        }
        if buildings_of(&*self.scenario.after_last_edit()).is_some() {
            sentences.push("Pipes and machines follow rules that are partly assumed.".into());
        }
        let too_late = self.scenario.edits.iter().filter(|&&(tick, _)| tick > self.ticks).count();
        if too_late > 0 {
            sentences.push(format!(
                "Left out, as later than that: {}.",
                count(too_late, "recorded edit")
            ));
        }
        sentences.join(" ")
    }

    /// Tells of the first edit that sets the varied number again.
    fn note_on_edits(&self) -> Option<String> {
        let place = *self.parameter.set_again_by(self.scenario).first()?;
        let (tick, _) = self.scenario.edits[place];
        Some(if self.edits_to_rewrite.contains(&place) {
            format!("It has that value for the whole run, in place of what was set at tick {tick}.")
        } else {
            format!(
                "The edit at tick {tick} sets it again, and was not varied (it is edit@{}).",
                place + 1
            )
        })
    }
}
