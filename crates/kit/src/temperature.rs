//! Temperatures as people type them: `300K`, `26.85 °C`, `-4F`. A bare number is Celsius.

use crate::number::Typed;
use crate::text::{is_blank, quote};
use crate::{Result, refuse};

/// 0 °C, in K.
pub const FREEZING: f64 = 273.15;
/// In K. Oxygen Not Included allows no more.
pub const HOTTEST: f32 = 10_000.0;

pub(crate) enum Scale {
    Kelvin,
    Celsius,
    Fahrenheit,
}

impl Scale {
    pub(crate) fn named(unit: &str) -> Option<Self> {
        match unit.to_ascii_lowercase().trim_start_matches(['°', 'º']).trim_start_matches("deg") {
            "k" | "kelvin" => Some(Self::Kelvin),
            "" | "c" | "℃" | "celsius" => Some(Self::Celsius),
            "f" | "℉" | "fahrenheit" => Some(Self::Fahrenheit),
            _ => None,
        }
    }
}

/// Gives kelvins.
pub fn read(text: &str) -> Result<f32> {
    let text = text.trim_matches(is_blank);
    let unsigned = text.strip_prefix(['-', '−', '–']);
    let typed = Typed::read(unsigned.unwrap_or(text), "temperature")?;
    let degrees = if unsigned.is_some() { -typed.in_full(0) } else { typed.in_full(0) };
    let kelvin = match Scale::named(&typed.unit) {
        Some(Scale::Kelvin) => degrees,
        Some(Scale::Celsius) => degrees + FREEZING,
        Some(Scale::Fahrenheit) => (degrees - 32.0) / 1.8 + FREEZING,
        None => refuse!("{} has an unknown unit; use K, C or F", quote(text)),
    } as f32;
    if !(0.0..=HOTTEST).contains(&kelvin) {
        refuse!("{} is not a temperature from 0 to {HOTTEST} K", quote(text));
    }
    Ok(kelvin.abs())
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
