//! Inlets and drains.

use crate::settings::{Settings, TILE};
use crate::token_numbers::Number;
use crate::{Material, TICKS_PER_SECOND};
use sloshbox_kit::number::Typed;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Relocation, Result, Spot, names, refuse};

/// In m/s.
const MOST_SPEED: f32 = 50.0;
/// In kPa.
const MOST_PRESSURE: f32 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fixture {
    /// An open tile that removes whatever enters it.
    Drain,
    /// A solid tile that puts liquid out of one side.
    Inlet(Inlet),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inlet {
    pub liquid: Material,
    /// ONI's vents have none, and take the first side that is open.
    pub side: Option<Side>,
    pub drive: Drive,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drive {
    MetresASecond(f32),
    KgASecond(f32),
    Kilopascals(f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Down,
    Right,
    Left,
    Up,
}

impl Fixture {
    /// A mirror turns an inlet round with its surroundings.
    pub(crate) fn turned(self, relocation: &Relocation) -> Self {
        let Self::Inlet(inlet) = self else { return self };
        let turned = |side: Side| {
            let axis = usize::from(matches!(side, Side::Down | Side::Up));
            if relocation.flips[axis] { side.opposite() } else { side }
        };
        Self::Inlet(Inlet { side: inlet.side.map(turned), ..inlet })
    }
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Down, Self::Right, Self::Left, Self::Up];

    pub fn name(self) -> &'static str {
        ["down", "right", "left", "up"][self as usize]
    }

    /// In x and y, with y up.
    pub fn step(self) -> [i32; 2] {
        [[0, -1], [1, 0], [-1, 0], [0, 1]][self as usize]
    }

    pub fn of(self, spot: Spot) -> Spot {
        let [dx, dy] = self.step();
        spot.offset(dx, dy)
    }

    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }
}

impl Inlet {
    /// Reads `LIQUID:SIDE:DRIVE`, in any order and with any part left out.
    pub(crate) fn read(text: &str, liquid: Material) -> Result<Self> {
        let mut inlet = Self { liquid, side: Some(Side::Down), drive: Drive::MetresASecond(2.0) };
        for part in text.split(':').map(str::trim).filter(|part| !part.is_empty()) {
            match Side::ALL.into_iter().find(|side| side.name() == names::fold(part)) {
                Some(side) => inlet.side = Some(side),
                None if part.starts_with(char::is_alphabetic) => {
                    inlet.liquid = Material::liquid_named(part).map_err(|problem| {
                        problem.at(
                            "an inlet takes a liquid, a side (left, right, up or down) and a speed",
                        )
                    })?;
                }
                None => inlet.drive = read_drive(part)?,
            }
        }
        Ok(inlet)
    }

    /// Its speed, pressure or rate, with the rest of its token. The liquid `unnamed` is left out.
    pub(crate) fn number(&self, unnamed: Option<Material>) -> Number {
        let liquid = if Some(self.liquid) == unnamed {
            String::new()
        } else {
            format!("{}:", self.liquid.id())
        };
        let inlet = format!("inlet:{liquid}{}:", self.side.map_or("", Side::name));
        match self.drive {
            Drive::MetresASecond(speed) => {
                Number::of_building("inlet", "Speed", speed, "m/s", inlet)
            }
            Drive::Kilopascals(pressure) => Number {
                after: "kPa",
                ..Number::of_building("inlet", "Pressure", pressure, "kPa", inlet)
            },
            Drive::KgASecond(rate) => {
                Number::of_building("vent", "Rate", rate, "kg/s", format!("vent:{liquid}"))
            }
        }
    }

    pub(crate) fn write(&self, unnamed: Option<Material>) -> String {
        let Number { before, meaning, after } = self.number(unnamed);
        format!("{before}{}{after}", meaning.setting.value)
    }

    /// The side that it pours from, unless that is walled up.
    pub fn mouth(&self, spot: Spot, is_open: impl Fn(Spot) -> bool) -> Option<Side> {
        Side::ALL
            .into_iter()
            .find(|&side| self.side.is_none_or(|own| own == side) && is_open(side.of(spot)))
    }

    /// How many full tiles it pours in a tick. `None` if a pressure drives it.
    pub fn tiles_a_tick(&self, settings: &Settings) -> Option<f32> {
        let a_second = match self.drive {
            Drive::MetresASecond(speed) => speed / settings.of(&TILE),
            Drive::KgASecond(rate) => rate / self.liquid.full_kg(),
            Drive::Kilopascals(_) => return None,
        };
        Some(a_second / TICKS_PER_SECOND as f32)
    }

    /// "An inlet of Water, facing right, at 5 m/s."
    pub fn describe(&self) -> String {
        let facing = self.side.map_or(String::new(), |side| format!(", facing {}", side.name()));
        let drive = match self.drive {
            Drive::MetresASecond(speed) => format!("{speed} m/s"),
            Drive::KgASecond(rate) => format!("{rate} kg/s"),
            Drive::Kilopascals(pressure) => format!("{pressure} kPa"),
        };
        format!("An inlet of {}{facing}, at {drive}.", self.liquid.name())
    }
}

fn read_drive(text: &str) -> Result<Drive> {
    let typed = Typed::read(text, "speed or pressure")?;
    // The brush for a pressure adds "kPa" to whatever was typed, unit and all.
    let unit = typed.unit.strip_suffix("kpa").filter(|own| !own.is_empty()).unwrap_or(&typed.unit);
    let drive = match unit {
        "" | "m/s" => Drive::MetresASecond(typed.times_ten_to(0)),
        "pa" => Drive::Kilopascals(typed.times_ten_to(-3)),
        "kpa" => Drive::Kilopascals(typed.times_ten_to(0)),
        "bar" => Drive::Kilopascals(typed.times_ten_to(2)),
        _ => refuse!("{} has an unknown unit; use m/s, kPa or bar", quote(text)),
    };
    match drive {
        Drive::MetresASecond(speed) if speed > MOST_SPEED => {
            refuse!("an inlet's speed is 0 to {MOST_SPEED} m/s, not {}", quote(text))
        }
        Drive::Kilopascals(pressure) if pressure > MOST_PRESSURE => {
            refuse!("an inlet's pressure is 0 to {MOST_PRESSURE} kPa, not {}", quote(text))
        }
        _ => Ok(drive),
    }
}
