//! What a scenario says, and its settings.

use crate::cube::{Cube, LARGEST, Span};
use crate::fluid::Flow;
use crate::land::Land;
use crate::thing::{Thing, read_supply, read_units};
use sloshbox_kit::number::within;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Result, names, number, refuse};

pub const MOST_SOURCES: usize = 64;
pub const MOST_PUTS: usize = 20_000;
/// In cubes, of all that the start puts.
const MOST_START_VOLUME: u64 = 20_000_000;
/// The least and the most units in a full cube.
pub const FULLS: [u32; 2] = [4, 100];

#[derive(Clone, Debug)]
pub struct Plan {
    pub land: Land,
    pub height: i32,
    /// What is dug, built and poured at the start, in order.
    pub puts: Vec<(Span, Thing)>,
    pub sources: Vec<Source>,
    /// The units in a full cube.
    pub full: u8,
    /// The odds that an idle cube loses a unit in a cycle.
    pub evaporation: f64,
    /// Evaporation draws the gap to the next cube that it strikes. If not, it draws for each cube.
    pub draws_gaps: bool,
    pub flows_out: bool,
    pub seed: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub at: Cube,
    pub flow: Flow,
    /// Units a cycle.
    pub supply: u16,
}

impl Plan {
    pub fn size(&self) -> [i32; 3] {
        let [width, depth] = self.land.width_and_depth();
        [width, self.height, depth]
    }

    pub fn check_puts(&self) -> Result<()> {
        let volume: u64 = self.puts.iter().map(|&(span, thing)| thing.volume_in(span)).sum();
        if self.puts.len() > MOST_PUTS || volume > MOST_START_VOLUME {
            refuse!(
                PastLimit: "the start holds at most {MOST_PUTS} boxes of cubes, with {MOST_START_VOLUME} cubes in all"
            );
        }
        Ok(())
    }

    /// Changes a setting. `supply` is the first source's.
    pub fn set(&mut self, key: &str, text: &str) -> Result<()> {
        let side = |noun, most: i32| {
            within(text, noun, [1.0, most.into()], &["cubes"])?;
            number::whole(text.trim().trim_end_matches("cubes"), noun, most as u32)
        };
        match (names::fold(key).as_str(), &mut self.land) {
            ("full", _) => match read_units(text, "number", FULLS[1])? {
                full if full >= FULLS[0] => self.full = full as u8,
                _ => refuse!("a full cube holds {} to {} units", FULLS[0], FULLS[1]),
            },
            ("evaporation", _) => {
                self.evaporation = within(text, "evaporation", [0.0, 1.0], &["%"])?
            }
            ("flowout", _) => self.flows_out = names::switch(text)?,
            ("seed", _) => self.seed = number::whole(text, "seed", u32::MAX)?,
            ("supply", _) if !self.sources.is_empty() => {
                self.sources[0].supply = read_supply(text)?
            }
            ("height", _) => self.height = side("height", LARGEST[1])? as i32,
            ("width", Land::Generated { width, .. }) => *width = side("width", LARGEST[0])?,
            ("depth", Land::Generated { depth, .. }) => *depth = side("depth", LARGEST[2])?,
            ("land", Land::Generated { seed, .. }) => {
                *seed = number::whole(text, "seed", u32::MAX)?
            }
            ("relief", Land::Generated { relief, .. }) => {
                *relief = number::whole(text, "relief", LARGEST[1] as u32 - 4)?
            }
            ("caves", Land::Generated { has_caves, .. }) => *has_caves = names::switch(text)?,
            _ => refuse!("this scene has no setting {}", quote(key)),
        }
        Ok(())
    }
}
