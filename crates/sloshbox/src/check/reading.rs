//! One cell of readings: its mass, and how far off the true mass may be.

use super::labels::unit_in;
use sloshbox_kit::number::Typed;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Result, mass, names, refuse};

/// In kg. A mass under a tenth of a microgram is shown, and exported, as 0.
const LEAST_SHOWN: f64 = 1e-10;

/// One mass as it was read off the screen.
pub struct Reading {
    pub kg: f64,
    /// The true mass may be this much lower, and this much higher, in kg.
    below: f64,
    above: f64,
}

/// Looks like a number, perhaps with a unit. It may yet be refused.
pub fn is_figure(cell: &str) -> bool {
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

fn means_empty(cell: &str) -> bool {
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

/// Whether the cell is words alone, which no slip of the finger would turn into a mass.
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
        && !matches!(names::fold(element).as_str(), "tile" | "cell" | "x")
        && unit_in(unit) == Some(unit);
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
        for amount in cells.map(|cell| split_element(cell).map_or(cell, |(_, amount)| amount)) {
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
    let amount = amount.trim_start_matches('+');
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
    /// `unit` is the column's, for a cell without its own.
    pub fn read(cell: &str, unit: &str, marks: DecimalMarks) -> Result<Self> {
        let mut text = match split_element(cell) {
            Some((_, amount)) => marks.settle(amount)?,
            None if means_empty(cell) => "0".to_owned(),
            None => marks.settle(cell)?,
        };
        if Typed::read(&text, "mass")?.unit.is_empty() {
            text += unit;
        }
        let kg = mass::as_printed(mass::read(&text)?);
        let typed = Typed::read(&text, "mass")?;
        let power = mass::unit_power(&typed.unit).unwrap_or(0);
        let one_in = |place: i32| 10f64.powi(place.saturating_add(power));
        Ok(match typed.last_place() {
            // The game shows a film in grams, never as a bare 0.
            0.. if kg == 0.0 => Self { kg, below: 0.0, above: LEAST_SHOWN },
            // It cuts to one decimal, and leaves that out if it is 0.
            -1.. => Self { kg, below: 0.0, above: one_in(-1) },
            // More decimals come from a spreadsheet, which may have rounded.
            last => {
                let slack = one_in(last).max(kg * f64::from(f32::EPSILON));
                Self { kg, below: slack, above: slack }
            }
        })
    }

    pub fn allows(&self, kg: f64) -> bool {
        // Decimal fractions are not exact in binary.
        let hair = self.kg * 1e-12;
        (self.kg - self.below - hair..self.kg + self.above - hair).contains(&kg)
    }
}
