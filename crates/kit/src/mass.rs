//! Masses in kilograms: read as people type them, shown as the game shows them.

use crate::number::{self, Typed};
use crate::text::quote;
use crate::{Result, refuse};
use serde::{Deserialize, Serialize};

/// The most that can be typed, in kg. A whole map of such tiles is still finite in `f32`.
pub const MOST_KG: f32 = 1e9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Precision {
    /// Cut, not rounded, to one decimal; small masses in grams.
    #[default]
    Game,
    /// The shortest decimal that reads back as the same `f32`, in kg.
    Full,
}

/// Reads `16`, `53,3`, `53.3 kg`, `30 g` or `1.5t` as kilograms.
pub fn read(text: &str) -> Result<f32> {
    let typed = Typed::read(text, "mass")?;
    in_kg(text, &typed, &typed.unit)
}

/// Reads `10`, `10 kg/s` or `185 g/s` as kilograms a second.
pub fn read_rate(text: &str) -> Result<f32> {
    let typed = Typed::read(text, "rate")?;
    in_kg(text, &typed, typed.unit.strip_suffix("/s").unwrap_or(&typed.unit))
}

/// The power of ten that turns `unit` into kilograms.
pub fn unit_power(unit: &str) -> Option<i32> {
    Some(match unit.to_ascii_lowercase().as_str() {
        "t" | "ton" | "tons" | "tonne" | "tonnes" => 3,
        "" | "kg" | "kgs" | "kilo" | "kilos" | "kilogram" | "kilograms" => 0,
        "g" | "gram" | "grams" => -3,
        "mg" => -6,
        "mcg" | "µg" | "μg" | "ug" => -9,
        _ => return None,
    })
}

fn in_kg(text: &str, typed: &Typed, unit: &str) -> Result<f32> {
    let shown = quote(text.trim());
    let Some(power) = unit_power(unit) else {
        refuse!("{shown} has an unknown unit; use kg, g, mg or t");
    };
    let kg = typed.times_ten_to(power);
    if kg > MOST_KG {
        refuse!(PastLimit: "{shown} is over the limit of {MOST_KG} kg");
    }
    if kg == 0.0 && !typed.is_zero() {
        refuse!("{shown} is too small to keep");
    }
    Ok(kg)
}

/// The number and its unit, apart.
pub fn parts(kg: f32, precision: Precision) -> (String, &'static str) {
    // Adding zero turns -0 into 0.
    let exact = (kg + 0.0).to_string();
    if precision == Precision::Full || kg == 0.0 {
        return (exact, "kg");
    }
    let (shift, unit) = match kg.abs() {
        1.0.. => (0, "kg"),
        1e-3.. => (3, "g"),
        1e-6.. => (6, "mg"),
        _ => (9, "mcg"),
    };
    // Cutting the decimal text, not the float, keeps a typed 53.3 from showing as 53.2.
    let unsigned = exact.trim_start_matches('-');
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let fraction = format!("{fraction}0000000000");
    let whole = format!("{whole}{}", &fraction[..shift]);
    let whole = match whole.trim_start_matches('0') {
        "" => "0",
        digits => digits,
    };
    let sign = if kg < 0.0 { "-" } else { "" };
    match &fraction[shift..=shift] {
        "0" => (format!("{sign}{whole}"), unit),
        tenth => (format!("{sign}{whole}.{tenth}"), unit),
    }
}

/// "13.3 kg", "315 g".
pub fn show(kg: f32, precision: Precision) -> String {
    let (number, unit) = parts(kg, precision);
    format!("{number} {unit}")
}

/// As [`show`], for places where kilograms go without saying: "13.3", "315 g".
pub fn show_bare(kg: f32, precision: Precision) -> String {
    match parts(kg, precision) {
        (number, "kg") => number,
        (number, unit) => format!("{number} {unit}"),
    }
}

/// The `f64` that prints as this `f32` does: 53.3, not 53.29999923706055.
pub fn as_printed(kg: f32) -> f64 {
    number::exact(&(kg + 0.0).to_string()).unwrap_or(f64::from(kg))
}
