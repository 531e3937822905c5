//! What links join: tanks, and the pipes and machines of a pipe network.

use crate::typed;
use sloshbox_kit::{Result, Spot, refuse};

/// In kelvins. At this temperature a gas has the pressure that the article gives it.
pub const ROOM: f64 = 293.15;
/// In Factorio's units.
pub const PIPE: f64 = 100.0;
const STORAGE: f64 = 25_000.0;
const LONGEST_RUN: f64 = 10_000.0;
/// Positions are within this many squares of the origin.
pub const FURTHEST: i32 = 3900;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Tank,
    Vacuum,
    /// A run of pipes, end to end.
    Pipe,
    Storage,
    Producer,
    Consumer,
}

impl Sort {
    pub const ALL: [Self; 6] =
        [Self::Tank, Self::Vacuum, Self::Pipe, Self::Storage, Self::Producer, Self::Consumer];

    pub fn name(self) -> &'static str {
        ["tank", "vacuum", "pipe", "storage", "producer", "consumer"][self as usize]
    }

    pub fn is_piped(self) -> bool {
        !matches!(self, Self::Tank | Self::Vacuum)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tank {
    pub name: String,
    pub sort: Sort,
    /// Its middle in the picture. Without one it is laid out.
    pub at: Option<Spot>,
    /// Of a tank, infinite for vacuum; of one box of a pipe or storage tank.
    pub volume: f64,
    /// The heat added in a second, while it is colder than `thermostat`.
    pub heater: f64,
    pub thermostat: f64,
    /// The boxes that it has: 0 unless it is a pipe or a storage tank.
    pub length: usize,
    /// It is in Factorio's 2.0 manner.
    pub is_merged: bool,
    /// Of a producer or a consumer, in units a second.
    pub rate: f64,
}

impl Tank {
    pub fn new(name: String, sort: Sort) -> Self {
        let (volume, length) = match sort {
            Sort::Vacuum => (f64::INFINITY, 0),
            Sort::Pipe => (PIPE, 10),
            Sort::Storage => (STORAGE, 1),
            _ => (100.0, 0),
        };
        // The rate is that of Factorio's pump.
        Self {
            name,
            sort,
            at: None,
            volume,
            heater: 0.0,
            thermostat: 2.0 * ROOM,
            length,
            is_merged: false,
            rate: 12_000.0,
        }
    }

    /// The keys that [`Tank::set`] takes.
    pub fn keys(&self) -> &'static [&'static str] {
        match self.sort {
            Sort::Tank => &["volume", "heater", "thermostat"],
            Sort::Vacuum => &[],
            Sort::Pipe => &["length", "manner"],
            Sort::Storage => &["manner"],
            Sort::Producer | Sort::Consumer => &["rate"],
        }
    }

    pub fn set(&mut self, key: &str, text: &str) -> Result<()> {
        match key {
            _ if !self.keys().contains(&key) => refuse!("a {} has no \"{key}\"", self.sort.name()),
            "volume" => self.volume = typed::positive(text, "volume")?,
            "heater" => self.heater = typed::amount(text, "heater's power")?,
            "thermostat" => self.thermostat = typed::kelvins(text)?,
            "rate" => self.rate = typed::up_to(text, "rate", 1e9)?,
            "manner" => {
                self.is_merged =
                    text.trim() == "2" || typed::one_of(text, "manner", &[false, true], manner)?
            }
            _ => match typed::up_to(text, "length", LONGEST_RUN)? {
                length if length < 1.0 || length.fract() != 0.0 => {
                    refuse!("a run is a whole number of pipes, from 1 to {LONGEST_RUN}")
                }
                length => self.length = length as usize,
            },
        }
        Ok(())
    }

    pub fn get(&self, key: &str) -> serde_json::Value {
        match key {
            "volume" => self.volume.into(),
            "heater" => self.heater.into(),
            "thermostat" => self.thermostat.into(),
            "rate" => self.rate.into(),
            "manner" => manner(self.is_merged).into(),
            _ => self.length.into(),
        }
    }
}

pub fn manner(is_merged: bool) -> &'static str {
    if is_merged { "2.0" } else { "old" }
}

/// Reads `X Y`.
pub fn position(text: &str) -> Result<Spot> {
    let numbers: Vec<_> = text
        .split([' ', '\n'])
        .map(|part| part.parse::<f64>().ok().filter(|it| it.abs() <= FURTHEST.into()))
        .collect();
    match numbers[..] {
        [Some(x), Some(y)] => Ok(Spot::new(x.round() as i32, y.round() as i32)),
        _ => refuse!("a position is two numbers, each within {FURTHEST} of 0"),
    }
}
