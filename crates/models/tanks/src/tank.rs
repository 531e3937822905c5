//! What links join: tanks, and the pipes and machines of a pipe network.

use crate::typed;
use sloshbox_kit::{Result, Spot, refuse};

/// In kelvins. At this temperature a gas has the pressure that the article gives it.
pub const ROOM_TEMPERATURE: f64 = 293.15;
/// In Factorio's units.
const PIPE_VOLUME: f64 = 100.0;
const STORAGE_VOLUME: f64 = 25_000.0;
const LONGEST_RUN: f64 = 10_000.0;
/// The volume of a new section of pipe: a twentieth of a new tank's.
const SECTION_VOLUME: f64 = 5.0;
/// The pressure under a full tank of water: about a metre of it, in atmospheres.
const HEAD: f64 = 0.1;
/// The same in a section of pipe. It is higher, so that a full pipe passes a pump's push on.
const SECTION_HEAD: f64 = 1.0;
/// Positions are within this many squares of the origin.
pub const FURTHEST: i32 = 3900;

pub const SECTION: &str = "section";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TankKind {
    Tank,
    Vacuum,
    /// A run of pipes, end to end.
    Pipe,
    Storage,
    Producer,
    Consumer,
}

impl TankKind {
    pub const ALL: [Self; 6] =
        [Self::Tank, Self::Vacuum, Self::Pipe, Self::Storage, Self::Producer, Self::Consumer];

    pub fn name(self) -> &'static str {
        ["tank", "vacuum", "pipe", "storage", "producer", "consumer"][self as usize]
    }

    pub fn is_factorio_part(self) -> bool {
        !matches!(self, Self::Tank | Self::Vacuum)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tank {
    pub name: String,
    pub kind: TankKind,
    /// Its middle in the picture. A tank without one is placed by the layout.
    pub at: Option<Spot>,
    /// It is infinite for a vacuum. For a run of pipes it is that of one pipe.
    pub volume: f64,
    /// The heat added in a second, while it is colder than `thermostat`.
    pub heater: f64,
    pub thermostat: f64,
    /// The boxes that it has: 0 unless it is a pipe or a storage tank.
    pub length: usize,
    /// It is in Factorio's 2.0 manner, where all connected pipes are one box.
    pub is_merged: bool,
    /// It is a short piece of a pipe between tanks, and holds a mixture as a tank does.
    pub is_section: bool,
    /// Of a producer or a consumer, in units a second.
    pub rate: f64,
}

impl Tank {
    pub fn new(name: String, kind: TankKind) -> Self {
        let (volume, length) = match kind {
            TankKind::Vacuum => (f64::INFINITY, 0),
            TankKind::Pipe => (PIPE_VOLUME, 10),
            TankKind::Storage => (STORAGE_VOLUME, 1),
            _ => (100.0, 0),
        };
        Self {
            name,
            kind,
            at: None,
            volume,
            heater: 0.0,
            thermostat: 2.0 * ROOM_TEMPERATURE,
            length,
            is_merged: false,
            is_section: false,
            // This is the rate of Factorio's pump.
            rate: 12_000.0,
        }
    }

    pub fn section(name: String) -> Self {
        Self { volume: SECTION_VOLUME, is_section: true, ..Self::new(name, TankKind::Tank) }
    }

    /// As a file names it.
    pub fn kind_name(&self) -> &'static str {
        if self.is_section { SECTION } else { self.kind.name() }
    }

    /// The pressure at its floor when it is full of water.
    pub fn head(&self) -> f64 {
        if self.is_section { SECTION_HEAD } else { HEAD }
    }

    /// Of all its boxes together.
    pub fn capacity(&self) -> f64 {
        self.volume * self.length as f64
    }

    /// The keys that [`Tank::set`] takes.
    pub fn keys(&self) -> &'static [&'static str] {
        match self.kind {
            TankKind::Tank => &["volume", "heater", "thermostat"],
            TankKind::Vacuum => &[],
            TankKind::Pipe => &["length", "manner"],
            TankKind::Storage => &["manner"],
            TankKind::Producer | TankKind::Consumer => &["rate"],
        }
    }

    pub fn set(&mut self, key: &str, text: &str) -> Result<()> {
        match key {
            _ if !self.keys().contains(&key) => refuse!("a {} has no \"{key}\"", self.kind.name()),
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
    let coordinate = |text: &str| text.parse().ok().filter(|it: &f64| it.abs() <= FURTHEST.into());
    match text.split([' ', '\n']).map(coordinate).collect::<Vec<_>>()[..] {
        [Some(x), Some(y)] => Ok(Spot::new(x.round() as i32, y.round() as i32)),
        _ => refuse!("a position is two numbers, each within {FURTHEST} of 0"),
    }
}
