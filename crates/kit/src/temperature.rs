//! Temperatures as people type and read them: `300K`, `26.85 °C`, `-4F`.

use crate::number::{MINUS_SIGNS, Typed};
use crate::text::{is_blank, quote};
use crate::{Precision, Result, refuse};
use serde::{Deserialize, Serialize};

/// 0 °C, in K.
pub const FREEZING: f64 = 273.15;
/// In K. Oxygen Not Included allows no more.
pub const HOTTEST: f32 = 10_000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Scale {
    #[default]
    #[serde(rename = "°C")]
    Celsius,
    #[serde(rename = "°F")]
    Fahrenheit,
    #[serde(rename = "K")]
    Kelvin,
}

impl Scale {
    pub const ALL: [Self; 3] = [Self::Celsius, Self::Fahrenheit, Self::Kelvin];

    /// By any of its spellings. A degree sign alone names none.
    pub fn named(unit: &str) -> Option<Self> {
        let unit = unit.to_ascii_lowercase();
        let signs = ["°", "º", "degrees", "degree", "deg"];
        match signs.iter().find_map(|sign| unit.strip_prefix(sign)).unwrap_or(&unit).trim() {
            "k" | "kelvin" | "kelvins" => Some(Self::Kelvin),
            "c" | "℃" | "celsius" => Some(Self::Celsius),
            "f" | "℉" | "fahrenheit" => Some(Self::Fahrenheit),
            _ => None,
        }
    }

    pub fn read_name(text: &str) -> Result<Self> {
        match Self::named(text.trim_matches(is_blank)) {
            Some(scale) => Ok(scale),
            None => refuse!("{} is no scale of temperature; use K, C or F", quote(text)),
        }
    }

    /// The scale of a quantity that has this unit, if that is a temperature.
    pub fn of_unit(unit: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|scale| scale.unit() == unit)
    }

    pub const fn unit(self) -> &'static str {
        match self {
            Self::Celsius => "°C",
            Self::Fahrenheit => "°F",
            Self::Kelvin => "K",
        }
    }

    pub fn to_kelvin(self, degrees: f64) -> f64 {
        match self {
            Self::Celsius => degrees + FREEZING,
            Self::Fahrenheit => (degrees - 32.0) / 1.8 + FREEZING,
            Self::Kelvin => degrees,
        }
    }

    pub fn of_kelvin(self, kelvin: f64) -> f64 {
        match self {
            Self::Celsius => kelvin - FREEZING,
            Self::Fahrenheit => (kelvin - FREEZING) * 1.8 + 32.0,
            Self::Kelvin => kelvin,
        }
    }

    /// With the fewest decimals that read back as this `f32`: 20, and not 19.999994.
    pub fn degrees(self, kelvin: f32) -> f64 {
        let exact = self.of_kelvin(kelvin.into());
        let mut ever_finer =
            [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7].iter().map(|&parts| rounded(exact, parts));
        ever_finer.find(|&it| self.to_kelvin(it) as f32 == kelvin).unwrap_or(exact)
    }

    /// The number alone: in full, or to a hundredth of a degree.
    pub fn show_bare(self, kelvin: f32, precision: Precision) -> String {
        match precision {
            Precision::Full => self.degrees(kelvin),
            Precision::Game => rounded(self.of_kelvin(kelvin.into()), 100.0),
        }
        .to_string()
    }

    /// "26.85 °C".
    pub fn show(self, kelvin: f32, precision: Precision) -> String {
        format!("{} {}", self.show_bare(kelvin, precision), self.unit())
    }

    /// Gives kelvins. A number without a unit is on this scale.
    pub fn read(self, text: &str) -> Result<f32> {
        let (degrees, scale) = self.read_as_typed(text)?;
        Ok((scale.to_kelvin(degrees) as f32).abs())
    }

    /// Gives degrees of this scale, whichever the text is in.
    pub fn read_degrees(self, text: &str) -> Result<f64> {
        let (degrees, scale) = self.read_as_typed(text)?;
        Ok(if scale == self { degrees } else { self.degrees(scale.to_kelvin(degrees) as f32) })
    }

    fn read_as_typed(self, text: &str) -> Result<(f64, Self)> {
        let text = text.trim_matches(is_blank);
        let unsigned = text.strip_prefix(MINUS_SIGNS);
        let typed = Typed::read(unsigned.unwrap_or(text), "temperature")?;
        let degrees = if unsigned.is_some() { -typed.in_full(0) } else { typed.in_full(0) };
        let is_bare = matches!(typed.unit.as_str(), "" | "°" | "º" | "deg" | "degrees");
        let Some(scale) = Self::named(&typed.unit).or(is_bare.then_some(self)) else {
            refuse!("{} has an unknown unit; use K, C or F", quote(text))
        };
        // -459.67 °F comes to a hair under 0 K.
        match scale.to_kelvin(degrees) as f32 {
            ..-1e-9 => refuse!("{} is below absolute zero (0 K, -273.15 °C)", quote(text)),
            ..=HOTTEST => Ok((degrees, scale)),
            _ => refuse!("{} is above the game's limit of {HOTTEST} K (9726.85 °C)", quote(text)),
        }
    }
}

/// To the nearest of so many parts of 1. Adding zero turns -0 into 0.
pub fn rounded(degrees: f64, parts: f64) -> f64 {
    (degrees * parts).round() / parts + 0.0
}

/// Gives kelvins, as a map token has them: a number without a unit is Celsius.
pub fn read(text: &str) -> Result<f32> {
    Scale::Celsius.read(text)
}

#[test]
fn each_scale_reads_the_same_point() {
    for text in [
        "253.15K",
        "253,15 k",
        "-20",
        "−20 °C",
        "-4F",
        "-4 ° f",
        "-20℃",
        "-4 Fahrenheit",
        "-20 degC",
    ] {
        assert_eq!(read(text), Ok(253.15), "{text}");
    }
    for text in ["-1K", "-274", "10001K", "20 R", "warm", ""] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn degrees_are_short_and_read_back_to_the_bit() {
    assert_eq!(Scale::ALL.map(|scale| scale.degrees(293.15)), [20.0, 68.0, 293.15]);
    assert_eq!(read("-459.67 F").map(f32::round), Ok(0.0));
    for n in 0..20_000 {
        let kelvin = 1.0 + (crate::chance::mix(n) as f32 / u32::MAX as f32).powi(4) * 9999.0;
        for scale in Scale::ALL {
            assert_eq!(scale.read(&scale.show(kelvin, Precision::Full)), Ok(kelvin));
        }
    }
}
