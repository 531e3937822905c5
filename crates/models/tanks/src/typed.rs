//! Names and numbers as people type them.

use crate::TICKS_PER_SECOND;
use sloshbox_kit::number::Typed;
pub use sloshbox_kit::number::{brief, whole_text};
use sloshbox_kit::temperature::FREEZING;
use sloshbox_kit::text::{is_blank, quote};
use sloshbox_kit::{Problem, ProblemKind, Result, names, refuse};

/// Sizes, volumes and amounts stay within these, so that no product of them overflows.
pub const MOST: f64 = 1e18;
const LEAST_POSITIVE: f64 = 1e-9;
const LONGEST_NAME: usize = 60;

/// A number from 0 to `most`. A percentage is a share of 1, and a plain volume is in cubic metres.
pub fn up_to(text: &str, noun: &str, most: f64) -> Result<f64> {
    // The reader of numbers refuses a unit that has a digit in it.
    let spelled = text.replace("m^3", "m³").replace("m3", "m³");
    let typed = Typed::read(&spelled, noun)?;
    let number = match (typed.unit.as_str(), noun) {
        ("%", "share" | "opening" | "port's height") => typed.in_full(-2),
        ("°c" | "c", "temperature") => typed.in_full(0) + FREEZING,
        ("l" | "litre" | "litres" | "liter" | "liters", "volume") => typed.in_full(-3),
        ("/s", "pump's rate") => typed.in_full(0) / f64::from(TICKS_PER_SECOND),
        ("k", "temperature")
        | ("atm", "pressure")
        | ("m³", "volume")
        | ("pipes" | "pipe", "length")
        | ("/s" | "units/s", "rate" | "heater's power")
        | ("" | "units", _) => typed.in_full(0),
        _ => refuse!(
            "{} has an unknown unit; write the {noun} as a plain number",
            quote(text.trim())
        ),
    };
    if number > most {
        let limit = if most < 1e7 { most.to_string() } else { format!("{most:e}") };
        let cause = format!("the {noun} is at most {limit}, not {}", quote(text.trim()));
        // A share of more than 1 makes no sense. Any other bound is a limit of ours.
        let kind = if most == 1.0 { ProblemKind::BadInput } else { ProblemKind::PastLimit };
        return Err(Problem::new(cause).of_kind(kind));
    }
    Ok(number)
}

/// A temperature in kelvins, which may be typed in Celsius.
pub fn kelvins(text: &str) -> Result<f64> {
    let below_zero = text.trim_matches(is_blank).strip_prefix(['-', '−', '–']);
    let kelvins = match below_zero.and_then(|size| Typed::read(size, "temperature").ok()) {
        // The sum is made in whole millionths, so that -20 °C is exactly 253.15 K.
        Some(size) if matches!(size.unit.as_str(), "°c" | "c") => {
            ((FREEZING * 1e6).round() - size.in_full(6)) / 1e6
        }
        _ => up_to(text, "temperature", 1e6)?,
    };
    if kelvins < 1.0 {
        refuse!("a temperature is at least 1 K, not {}", quote(text.trim()));
    }
    Ok(kelvins)
}

pub fn amount(text: &str, noun: &str) -> Result<f64> {
    up_to(text, noun, MOST)
}

pub fn positive(text: &str, noun: &str) -> Result<f64> {
    if text.trim_start().starts_with(['-', '−']) || amount(text, noun)? < LEAST_POSITIVE {
        refuse!(
            "the {noun} must be more than 0 (at least {LEAST_POSITIVE:e}), not {}",
            quote(text.trim())
        );
    }
    amount(text, noun)
}

pub fn name(text: &str) -> Result<String> {
    let name = text.trim_matches(is_blank).replace(char::is_control, " ");
    if names::fold(&name).is_empty() {
        refuse!("a name needs a letter or a digit");
    }
    if name.chars().count() > LONGEST_NAME {
        refuse!(PastLimit: "the name {} is longer than {LONGEST_NAME} characters", quote(&name));
    }
    Ok(name)
}

/// The one of `all` whose name is typed.
pub fn one_of<T: Copy>(
    text: &str,
    noun: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T> {
    Ok(all[names::one_of(text, noun, &all.iter().map(|&it| name(it)).collect::<Vec<_>>())?])
}
