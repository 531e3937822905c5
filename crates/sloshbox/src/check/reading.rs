//! One cell of readings: its number, and how far off the true one may be.

use super::labels::mass_unit_in;
use sloshbox_kit::number::{MINUS_SIGNS, Typed};
use sloshbox_kit::temperature::{self, Scale};
use sloshbox_kit::text::quote;
use sloshbox_kit::{Result, mass, names, refuse};

/// In kg. A mass under a tenth of a microgram is shown, and exported, as 0.
const LEAST_SHOWN: f64 = 1e-10;
/// Before a number, these mean that it is rough.
pub const ABOUT: [&str; 3] = ["~", "≈", "about"];

/// One number as it was read off the screen, in its quantity's own unit.
#[derive(Clone, Copy)]
pub struct Reading {
    pub value: f64,
    pub is_rough: bool,
    /// The true number may be this much nearer to 0, and this much further from it.
    below: f64,
    above: f64,
}

/// The power of ten that turns a number in `unit` into one in `own`, if anything does.
pub fn unit_power(unit: &str, own: &str) -> Option<i32> {
    let plain = |unit: &str| unit.to_ascii_lowercase().replace([' ', '°'], "");
    match own {
        _ if unit.is_empty() || plain(unit) == plain(own) => Some(0),
        _ if Scale::of_unit(own).is_some() => Scale::named(unit).map(|_| 0),
        "kg" => mass::unit_power(unit),
        "kg/s" => mass::unit_power(unit.strip_suffix("/s")?),
        _ => None,
    }
}

/// The same, or a refusal of the `text` that has that unit.
pub fn checked_unit_power(text: &str, unit: &str, own: &str) -> Result<i32> {
    match (unit_power(unit, own), own) {
        (Some(power), _) => Ok(power),
        (None, "") => refuse!("{} has a unit, but the quantity is a plain number", quote(text)),
        (None, "kg") => refuse!("{} has an unknown unit; use kg, g, mg or t", quote(text)),
        (None, _) => refuse!("{} has an unknown unit; use {own}", quote(text)),
    }
}

/// "7.5" of "~7.5".
fn after_about(cell: &str) -> Option<&str> {
    ABOUT.iter().find_map(|sign| cell.strip_prefix(sign)).map(str::trim_start)
}

/// The cell's number with its unit.
fn amount_in(cell: &str) -> &str {
    after_about(cell).or(split_element(cell).map(|(_, amount)| amount)).unwrap_or(cell)
}

/// Looks like a number, perhaps with a unit. It may yet be refused.
pub fn is_figure(cell: &str) -> bool {
    let cell = after_about(cell).unwrap_or(cell);
    let unit = cell.trim_start_matches(|c: char| !c.is_alphabetic());
    cell.starts_with(|c: char| c.is_ascii_digit() || "-+.,−".contains(c))
        && cell.contains(|c: char| c.is_ascii_digit())
        && unit.len() <= 9
}

/// Whatever may stand where a reading belongs, as opposed to the words of a title or a heading.
pub fn is_value(cell: &str) -> bool {
    is_figure(cell)
        || means_empty(cell)
        || means_unread(cell)
        || is_formula_error(cell)
        || split_element(cell).is_some()
}

pub fn means_empty(cell: &str) -> bool {
    matches!(cell, "-" | "–" | "—" | "." | "#")
        || matches!(names::fold(cell).as_str(), "vacuum" | "empty" | "wall")
}

pub fn means_unread(cell: &str) -> bool {
    matches!(cell.to_ascii_lowercase().as_str(), "?" | "n/a" | "na")
}

/// "#REF!", "#DIV/0!", "#NAME?" or "#N/A".
pub fn is_formula_error(cell: &str) -> bool {
    cell.starts_with('#') && (cell.ends_with(['!', '?']) || cell == "#N/A")
}

/// Whether the cell is words alone, which no slip of the finger would turn into a number.
pub fn is_words(cell: &str) -> bool {
    !means_empty(cell) && !cell.contains(|c: char| c.is_ascii_digit())
}

/// The element and the mass of "Water 4.2 kg", as the game's tooltip has them.
pub fn split_element(cell: &str) -> Option<(&str, &str)> {
    let (name, amount) = cell.split_at(cell.find(|c: char| c.is_ascii_digit())?);
    let element = name.strip_suffix([' ', ':'])?.trim_end_matches([' ', ':']);
    let unit = amount.trim_start_matches(|c: char| !c.is_alphabetic());
    let is_one = element.starts_with(char::is_alphabetic)
        && element.ends_with(char::is_alphabetic)
        && !matches!(names::fold(element).as_str(), "tile" | "cell" | "x" | "about")
        && mass_unit_in(unit) == Some(unit);
    is_one.then_some((element, amount))
}

/// Which decimal marks the readings show beyond doubt. They settle "1,500" and "1.500".
#[derive(Clone, Copy, Default)]
pub struct DecimalMarks {
    point: bool,
    comma: bool,
}

impl DecimalMarks {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut marks = Self::default();
        for amount in cells.map(|cell| amount_in(cell).trim_start_matches(MINUS_SIGNS)) {
            if doubtful_mark(amount).is_some() || Typed::read(amount, "mass").is_err() {
                continue;
            }
            let mut used = amount.chars().rev().filter(|c| matches!(c, '.' | ','));
            let Some(last) = used.next() else { continue };
            // A mark that stands twice groups thousands, which leaves decimals to the other.
            let is_decimal = used.next() != Some(last);
            marks.point |= (last == '.') == is_decimal;
            marks.comma |= (last == ',') == is_decimal;
        }
        marks
    }

    /// The amount with no mark left that could be read two ways. Without any sign of decimal
    /// commas, a point marks decimals.
    fn settle(self, amount: &str) -> Result<String> {
        Ok(match (doubtful_mark(amount), self.point, self.comma) {
            (Some('.'), false, true) => amount.replace('.', ""),
            (Some(','), false, true) => amount.replace(',', "."),
            (Some(','), true, false) => amount.replace(',', ""),
            (Some('.'), true, true) => refuse!(
                "{} is ambiguous: its point may mark decimals or thousands, since the readings have both decimal points and decimal commas. Keep to one of them",
                quote(amount)
            ),
            _ => amount.to_owned(),
        })
    }
}

/// The mark in "1.500" or "12,345 g": the only one, with digits round it as thousands have them.
fn doubtful_mark(amount: &str) -> Option<char> {
    let amount = amount.trim_start_matches('+').trim_start_matches(MINUS_SIGNS);
    let (whole, marked) = amount.split_at(amount.find(|c: char| !c.is_ascii_digit())?);
    let fraction = marked.strip_prefix(['.', ','])?;
    let rest = fraction.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_doubtful = (1..=3).contains(&whole.len())
        && !whole.starts_with('0')
        && fraction.len() - rest.len() == 3
        && !rest.starts_with(['.', ',', 'e', 'E']);
    marked.chars().next().filter(|_| is_doubtful)
}

impl Reading {
    /// `unit` is the column's, for a cell without one, and `own` is the quantity's.
    pub fn read(cell: &str, unit: &str, own: &str, marks: DecimalMarks) -> Result<Self> {
        let text =
            if means_empty(cell) { "0".to_owned() } else { marks.settle(amount_in(cell))? };
        let is_mass = own == "kg";
        let size = text.strip_prefix(MINUS_SIGNS).filter(|_| !is_mass);
        let typed = Typed::read(size.unwrap_or(&text), if is_mass { "mass" } else { "number" })?;
        let added_unit = if typed.unit.is_empty() { unit } else { "" };
        let unit = format!("{}{added_unit}", typed.unit);
        let power = checked_unit_power(cell, &unit, own)?;
        let value = match size {
            _ if is_mass => mass::as_printed(mass::read(&format!("{text}{added_unit}"))?),
            Some(_) => 0.0 - typed.in_full(power),
            None => typed.in_full(power),
        };
        if !value.is_finite() {
            refuse!("{} is too large a number", quote(cell));
        }
        let is_rough = after_about(cell).is_some();
        let one_in = |place: i32| 10f64.powi(place.saturating_add(power));
        let last_digit = one_in(typed.last_place());
        let [below, above] = match typed.last_place() {
            // It may have been rounded or cut. Digits past those that an `f64` holds say nothing.
            _ if !is_mass => {
                let slack = last_digit.max(value.abs() * 1e-11).max(f64::MIN_POSITIVE);
                [if is_rough { slack } else { slack / 2.0 }, slack]
            }
            // The game shows a film in grams, never as a bare 0.
            0.. if value == 0.0 && !is_rough => [0.0, LEAST_SHOWN],
            // It cuts to one decimal, and leaves that out if it is 0.
            -1.. if !is_rough => [0.0, one_in(-1)],
            // More decimals come from a spreadsheet, which may have rounded.
            _ => [last_digit.max(value * f64::from(f32::EPSILON)); 2],
        };
        let reading = Self { value, is_rough, below, above };
        Ok(match (Scale::named(&unit), Scale::of_unit(own)) {
            (Some(from), Some(to)) if from != to => reading.converted(from, to),
            _ => reading,
        })
    }

    /// The scales have their zeros apart, so the wider margin is taken for both sides.
    fn converted(self, from: Scale, to: Scale) -> Self {
        let convert = |degrees| to.of_kelvin(from.to_kelvin(degrees));
        let value = temperature::rounded(convert(self.value), 1e9);
        let slack = convert(self.above) - convert(0.0);
        Self { value, below: slack, above: slack, ..self }
    }

    pub fn allows(&self, number: f64) -> bool {
        let size = self.value.abs();
        let is_turned = self.value < 0.0 || self.value == 0.0 && number < 0.0;
        let number = if is_turned { -number } else { number };
        // Decimal fractions are not exact in binary.
        let hair = size * 1e-12;
        (size - self.below - hair..size + self.above - hair).contains(&number)
    }
}
