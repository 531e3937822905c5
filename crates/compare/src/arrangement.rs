//! Which methods are compared, and how their ticks line up.

use crate::candidates::{CANDIDATES, Candidate};
use crate::oni;
use sloshbox_grid::{Drawing, TICKS_PER_SECOND};
use sloshbox_kit::text::quote;
use sloshbox_kit::{Field, Pane, Place, Result, names, refuse};
use std::sync::Arc;

pub const SECONDS: &str = "seconds";
pub const TICKS: &str = "ticks";

#[derive(Clone, Copy, Debug)]
pub struct Arrangement {
    /// A bit for each of [`CANDIDATES`].
    pub chosen: u8,
    /// The place of the method whose masses histories and questions read, if it is chosen.
    pub lead: u8,
    /// Otherwise, all step once in each tick.
    pub by_seconds: bool,
}

impl Default for Arrangement {
    fn default() -> Self {
        Self { chosen: 0b1111, lead: 0, by_seconds: true }
    }
}

/// A method's place in [`CANDIDATES`].
pub fn place_of(id: &str) -> Result<u8> {
    match CANDIDATES.iter().position(|it| it.model.id == names::fold(id)) {
        Some(place) => Ok(place as u8),
        None => {
            refuse!("unknown method {}; the methods are oni, sand, pressure and flip", quote(id))
        }
    }
}

impl Arrangement {
    /// Says whether `key` is one of its own.
    pub fn set(&mut self, key: &str, text: &str) -> Result<bool> {
        match key {
            "align" => match names::fold(text).trim_start_matches("by").trim_end_matches('s') {
                "second" => self.by_seconds = true,
                "tick" => self.by_seconds = false,
                _ => refuse!("methods are aligned by seconds or by ticks, not {}", quote(text)),
            },
            "lead" => self.lead = place_of(text)?,
            _ => match place_of(key) {
                Ok(place) if names::switch(text)? => self.chosen |= 1 << place,
                Ok(place) => self.chosen &= !(1 << place),
                Err(_) => return Ok(false),
            },
        }
        Ok(true)
    }

    fn has(self, place: usize) -> bool {
        self.chosen & (1 << place) != 0
    }

    pub fn methods(self) -> impl Iterator<Item = &'static Candidate> {
        (0..CANDIDATES.len()).filter(move |&place| self.has(place)).map(|place| &CANDIDATES[place])
    }

    pub fn lead_id(self) -> &'static str {
        CANDIDATES[usize::from(self.lead)].model.id
    }

    pub fn alignment(self) -> &'static str {
        if self.by_seconds { SECONDS } else { TICKS }
    }

    pub fn fields(self) -> Vec<Field> {
        let switch = |(place, it): (usize, &Candidate)| {
            Field::switch(it.model.id, it.label, it.model.name, self.has(place))
        };
        let align = Field {
            about: "ONI takes 5 ticks a second and the others 60. By ticks, all step together",
            value: self.alignment().into(),
            ..Field::one_of("align", "Aligned", &[(SECONDS, "By seconds"), (TICKS, "By ticks")])
        };
        CANDIDATES.iter().enumerate().map(switch).chain([align]).collect()
    }

    pub fn start(self, drawing: &Arc<Drawing>) -> Result<Vec<Pane>> {
        if self.chosen >> CANDIDATES.len() != 0 || usize::from(self.lead) >= CANDIDATES.len() {
            refuse!(Newer: "it is from a newer Sloshbox, with a method that this release lacks");
        }
        if self.chosen.count_ones() < 2 {
            refuse!("a comparison needs at least two methods");
        }
        let pane = |&Candidate { model, label, start, .. }: &Candidate| {
            Ok(Pane {
                model,
                world: start(drawing.clone()).at(label)?,
                notes: if oni::is_oni(model) { oni::notes(drawing) } else { Vec::new() },
                period: if self.by_seconds { TICKS_PER_SECOND / model.ticks_per_second } else { 1 },
            })
        };
        self.methods().map(pane).collect()
    }
}
