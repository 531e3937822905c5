//! Numbers as people type them: decimal commas, grouped thousands, a unit at the end.

use crate::text::{is_blank, quote};
use crate::{Precision, Result, refuse};
use lexical_parse_float::FromLexical;

/// Editors and forums turn a typed hyphen into either of the others.
pub const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];

/// A typed number, still in decimal so that a unit can scale it without rounding twice.
#[derive(Debug)]
pub struct Typed {
    digits: String,
    exponent: i32,
    /// What followed the number, in lower case and without blanks.
    pub unit: String,
}

impl Typed {
    /// Reads a number that is zero or more. `noun` says what it is for, such as "mass".
    pub fn read(text: &str, noun: &str) -> Result<Self> {
        let shown = quote(text.trim_matches(is_blank));
        let squeezed = squeeze(text);
        if squeezed.is_empty() {
            refuse!("the {noun} is missing");
        }
        if squeezed.starts_with(MINUS_SIGNS) {
            refuse!("{shown} is negative; a {noun} must be zero or more");
        }
        let unsigned = squeezed.strip_prefix('+').unwrap_or(&squeezed);
        if unsigned.starts_with("inf") || unsigned.starts_with('∞') {
            refuse!("{shown} is infinite; a {noun} must be a finite number");
        }
        let end = unsigned.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
        let (mantissa, rest) = unsigned.split_at(end.unwrap_or(unsigned.len()));
        let (exponent, unit) = split_exponent(rest);
        if let Some((whole, fraction)) = mantissa.split_once(',')
            && is_grouped(mantissa, ',')
            && fraction.len() == 3
        {
            let decimal = format!("{whole}.{fraction}");
            let decimal = decimal.trim_end_matches('0').trim_end_matches('.');
            refuse!(
                "{shown} is ambiguous: its comma may mark decimals or thousands. \
                 Write {decimal} or {whole}{fraction}"
            );
        }
        match plain_decimal(mantissa) {
            Some(digits) if !unit.contains(|c: char| c.is_ascii_digit()) => {
                Ok(Self { digits, exponent, unit: unit.to_owned() })
            }
            _ => refuse!("{shown} is not a {noun}"),
        }
    }

    /// The nearest `f32` to this number times ten to the `power`. It may be infinite.
    pub fn times_ten_to(&self, power: i32) -> f32 {
        self.in_full(power) as f32
    }

    /// The same as an `f64`.
    pub fn in_full(&self, power: i32) -> f64 {
        let exponent = self.exponent.saturating_add(power);
        let (whole, fraction) = self.digits.split_once('.').unwrap_or((&self.digits, ""));
        let whole = whole.trim_start_matches('0');
        let zero = if whole.is_empty() { "0" } else { "" };
        let point = if fraction.is_empty() { "" } else { "." };
        exact(&format!("{zero}{whole}{point}{fraction}e{exponent}")).unwrap_or(f64::INFINITY)
    }

    /// The power of ten of the last digit that was typed: -1 for 53.3.
    pub fn last_place(&self) -> i32 {
        self.exponent.saturating_sub(
            self.digits.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32),
        )
    }

    pub fn is_zero(&self) -> bool {
        self.digits.bytes().all(|b| b == b'0' || b == b'.')
    }
}

/// Reads a number as a program writes it, and so not "inf" or "+5".
pub fn exact(text: &str) -> Option<f64> {
    let is_plain = text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    f64::from_lexical(text.as_bytes()).ok().filter(|number| is_plain && number.is_finite())
}

/// A number that is no mass: in full, or rounded to what a person takes in at a glance.
pub fn show(number: f32, precision: Precision) -> String {
    // Adding zero turns -0 into 0.
    let number = number + 0.0;
    let size = number.abs();
    let decimals = match size {
        _ if precision == Precision::Full || size == 0.0 => return number.to_string(),
        100.0.. => 10.0,
        1.0.. => 100.0,
        0.001.. => 10_000.0,
        _ => return format!("{number:.1e}"),
    };
    ((f64::from(number) * decimals).round() / decimals).to_string()
}

/// Four figures, for people.
pub fn brief(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        1e7.. | ..1e-4 => format!("{number:.2e}"),
        1000.0.. => format!("{number:.0}"),
        _ => exact(&format!("{number:.3e}")).unwrap_or(number).to_string(),
    }
}

/// In full, and as [`Typed`] reads it.
pub fn whole_text(number: f64) -> String {
    if number != 0.0 && !(1e-6..1e9).contains(&number.abs()) {
        format!("{number:e}")
    } else {
        (number + 0.0).to_string()
    }
}

/// Reads a number that may be negative, and may be followed by one of `units`.
pub fn within(text: &str, noun: &str, range: [f64; 2], units: &[&str]) -> Result<f64> {
    let text = text.trim_matches(is_blank);
    let shown = quote(text);
    let unsigned = text.strip_prefix(MINUS_SIGNS);
    let typed = Typed::read(unsigned.unwrap_or(text), "number")?;
    if !typed.unit.is_empty() && !units.contains(&typed.unit.as_str()) {
        refuse!("{shown} has an unknown unit; write the {noun} as a plain number");
    }
    let size = typed.in_full(if typed.unit == "%" { -2 } else { 0 });
    let number = if unsigned.is_some() { 0.0 - size } else { size };
    checked(number, noun, range, &|| shown.clone())
}

/// Refuses a number that is outside `range`.
pub fn in_range(number: f64, noun: &str, range: [f64; 2]) -> Result<f64> {
    checked(number, noun, range, &|| quote(&whole_text(number)))
}

fn checked(
    number: f64,
    noun: &str,
    [least, most]: [f64; 2],
    shown: &dyn Fn() -> String,
) -> Result<f64> {
    if !(least..=most).contains(&number) {
        let [least, most] = [least, most].map(whole_text);
        refuse!("the {noun} must be from {least} to {most}, not {}", shown());
    }
    Ok(number)
}

/// Reads a whole number from 0 to `most`.
pub fn whole(text: &str, noun: &str, most: u32) -> Result<u32> {
    let typed = Typed::read(text, noun)?;
    let (whole, fraction) = typed.digits.split_once('.').unwrap_or((&typed.digits, ""));
    let is_whole = typed.exponent == 0 && fraction.bytes().all(|b| b == b'0');
    match whole.parse() {
        Ok(n) if is_whole && typed.unit.is_empty() && n <= most => Ok(n),
        _ => refuse!("{} is not a whole number from 0 to {most}", quote(text.trim())),
    }
}

/// Drops blanks. Between digits only a thousands gap goes, so that "1 6" is not read as 16.
fn squeeze(text: &str) -> String {
    let mut squeezed = String::new();
    for word in text.split(|c| is_blank(c) || c == '\'' || c == '’').filter(|w| !w.is_empty()) {
        let digits = word.bytes().take_while(u8::is_ascii_digit).count();
        if digits != 0 && digits != 3 && squeezed.ends_with(|c: char| c.is_ascii_digit()) {
            squeezed.push(' ');
        }
        squeezed.push_str(&word.to_ascii_lowercase());
    }
    squeezed
}

fn split_exponent(rest: &str) -> (i32, &str) {
    let Some(signed) = rest.strip_prefix('e') else { return (0, rest) };
    let sign = usize::from(signed.starts_with(['+', '-']));
    let end = sign + signed[sign..].bytes().take_while(u8::is_ascii_digit).count();
    signed[..end].parse().map_or((0, rest), |exponent| (exponent, &signed[end..]))
}

/// Whether `mark` splits the digits into thousands, as in 12,345,678.
fn is_grouped(digits: &str, mark: char) -> bool {
    let mut groups = digits.split(mark);
    let first = groups.next().unwrap_or_default();
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && digits.chars().all(|c| c.is_ascii_digit() || c == mark)
        && groups.all(|group| group.len() == 3)
}

/// Rewrites digits, commas and points with a point for decimals and no grouping.
fn plain_decimal(mantissa: &str) -> Option<String> {
    if !mantissa.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let Some(last) = mantissa.rfind(['.', ',']) else { return Some(mantissa.to_owned()) };
    let whole = &mantissa[..last];
    let fraction = &mantissa[last + 1..];
    let (mark, other) = if mantissa[last..].starts_with('.') { ('.', ',') } else { (',', '.') };
    if whole.contains(mark) {
        is_grouped(mantissa, mark).then(|| mantissa.replace(mark, ""))
    } else {
        (!whole.contains(other) || is_grouped(whole, other))
            .then(|| format!("0{}.{fraction}", whole.replace(other, "")))
    }
}
