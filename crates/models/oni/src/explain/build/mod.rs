//! What each of the game's buildings does in the coming tick, or why it stands still.

pub mod cautions;
mod packets;
pub mod quantities;
pub mod rules;
mod signals;
mod status;
pub mod summary;

use super::sentences::{OURS, PLAYERS, Source};
use crate::sim::machines::automation;
use crate::sim::machines::timing::do_pipes_step;
use crate::sim::trace::Recorder;
use crate::sim::{Oni, Path, trace_next_tick};
use crate::state::build::{Build, Kind, Placed};
use crate::state::{Matter, State, TICKS_PER_SECOND};
use sloshbox_kit::text::count;
use sloshbox_kit::{Area, Clamp, Precision, Reason, Spot, mass, number};

/// Wording that all of this module shares.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub state: &'a State,
    pub precision: Precision,
}

impl Words<'_> {
    fn kg(self, kg: f32) -> String {
        // The game's way of cutting digits off would make 22.3 g of a share that is 22.4 g.
        let rounded =
            number::exact(&format!("{kg:.4e}")).filter(|_| self.precision == Precision::Game);
        mass::show(rounded.map_or(kg, |it| it as f32), self.precision)
    }

    fn degrees(self, kelvin: f32) -> String {
        self.state.scale().show(kelvin, self.precision)
    }

    /// "1.9 kg of Oxygen".
    fn amount(self, matter: Matter) -> String {
        format!("{} of {}", self.kg(matter.kg), matter.element.name())
    }

    /// The same with its temperature, if heat is on.
    fn matter(self, matter: Matter) -> String {
        let degrees = self.state.has_heat().then(|| format!(" at {}", self.degrees(matter.kelvin)));
        self.amount(matter) + &degrees.unwrap_or_default()
    }

    fn tile(self, tile: usize) -> String {
        self.state.grid.spot(tile).label(self.state.grid.area)
    }
}

fn seconds(ticks: u32) -> String {
    format!("{} s", number::brief(f64::from(ticks) / f64::from(TICKS_PER_SECOND)))
}

fn reason(what: String, why: String, is_stopped: bool, (evidence, source): Source) -> Reason {
    Reason { phase: "", what, why, clamp: is_stopped.then_some(Clamp::Stop), evidence, source }
}

/// The build with the signals that it obeys in the coming tick.
pub fn with_coming_signals(state: &State) -> Option<Build> {
    let mut build = state.build()?.clone();
    automation::run(state, &mut build);
    Some(build)
}

/// The coming tick and the pipes' next step, run on copies.
pub struct Outlook<'a> {
    words: Words<'a>,
    after_tick: State,
    after_step: State,
    /// Of the tick in which the pipes step.
    recorder: Recorder,
    /// So many ticks come before that one.
    wait: u32,
}

impl<'a> Outlook<'a> {
    pub fn new(words: Words<'a>, spot: Spot) -> Self {
        let mut ahead = Oni::new(words.state.clone());
        let mut after_tick = None;
        while !do_pipes_step(ahead.tick) {
            ahead.run_tick(Path::Tuned);
            after_tick.get_or_insert_with(|| State::clone(&ahead));
        }
        let (recorder, after_step) = trace_next_tick(&ahead, Recorder::of_acts(Area::of(spot)));
        let after_tick = after_tick.unwrap_or_else(|| after_step.clone());
        Self { words, after_tick, after_step, recorder, wait: ahead.tick - words.state.tick }
    }

    /// Says so if the pipes do not step in the coming tick.
    fn at_step(&self, what: String) -> String {
        match self.wait {
            0 => what,
            wait => format!(
                "After {}: {}{}",
                count(wait as usize, "more tick"),
                what[..1].to_lowercase(),
                &what[1..]
            ),
        }
    }

    pub fn reasons(&self, building: &Placed) -> Vec<Reason> {
        let kind = building.def.kind;
        let uses_ports_alone = rules::uses_ports_alone(kind);
        let later = if uses_ports_alone { &self.after_step } else { &self.after_tick };
        let is_it = |(_, it): &(usize, &Placed)| it.is_same_as(building);
        let Some((build, (index, next))) =
            later.build().and_then(|build| Some((build, build.at(building.origin).find(is_it)?)))
        else {
            return vec![reason(
                "Melts".into(),
                "It is too hot for its material.".into(),
                true,
                OURS,
            )];
        };
        let mut reasons = match kind {
            Kind::Pipe(_) => packets::reasons(self, build, index),
            Kind::Wire => vec![signals::of_wire(build, index)],
            Kind::WireBridge => vec![reason(
                rules::rule(kind).into(),
                "Signals cross it without delay.".into(),
                false,
                PLAYERS,
            )],
            Kind::Idle => Vec::new(),
            _ if kind.is_automation() => vec![signals::of_part(self.words, building)],
            _ => {
                let mut said = status::reason(self.words, next, build.layout.hookup(index));
                if uses_ports_alone {
                    said.what = self.at_step(said.what);
                }
                vec![said]
            }
        };
        reasons.extend(status::of_wrong_element(self.words, next));
        reasons.extend(status::of_overheating(self.words, building));
        reasons
    }
}

/// What it is made of, and what it holds.
pub fn describe(words: Words, building: &Placed) -> String {
    let def = building.def;
    let mut said = Vec::new();
    if building.unknown_id.is_some() {
        said.push("Idle: its id is unknown here, and so are its size and its mass.".to_owned());
    } else if def.kind == Kind::Idle {
        said.push("Idle: it is not simulated, and only stands here.".to_owned());
    }
    if def.has_body() && words.state.has_heat() {
        said.push(format!("It is {}.", words.matter(building.body().0)));
    }
    let held = Vec::from_iter(building.held().iter().map(|&it| words.matter(it))).join(", and ");
    match def.kind {
        _ if !held.is_empty() => said.push(format!("Holds {held}.")),
        Kind::Pipe(_) => said.push("Empty.".into()),
        _ => {}
    }
    match building.pipe.damage {
        0 => {}
        _ if building.pipe.is_broken() => said.push("It is broken, and takes nothing.".into()),
        spills => said.push(format!("It has spilled {}.", count(spills.into(), "time"))),
    }
    said.join(" ")
}

/// A pipe's packet, a wire's colour, or what a machine did in its last turn.
pub fn at_a_glance(words: Words, build: &Build, index: usize) -> String {
    let building = &build.buildings[index];
    match (building.def.kind, &building.machine) {
        (Kind::Pipe(_), _) if building.pipe.is_broken() => "broken".into(),
        (Kind::Pipe(_), _) => {
            building.held().first().map_or("empty".into(), |&it| words.matter(it))
        }
        (Kind::Idle, _) => "not simulated".into(),
        (_, _) if words.state.tick == 0 => String::new(),
        (Kind::Wire, _) => signals::colour(build.green[build.layout.routes[index].network]).into(),
        (kind, Some(machine)) if kind.is_automation() => signals::colour(machine.signal).into(),
        _ => status::sentence(words, building, build.layout.hookup(index)),
    }
}
