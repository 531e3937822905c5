//! A title line that says what the readings are: "Masses in grams", or the caption of a history.

use super::cells::Line;
use super::labels::{heads_ticks, is_foreign_unit, remark_of};
use super::scope::{MOST_WORDS, Scope};
use sloshbox_kit::{Quantity, names};

/// It has a quantity, a unit, or both.
pub struct Title {
    /// Among the lines above the table, from 0.
    pub place: usize,
    /// The number of its line in the text.
    pub line: usize,
    pub quantity: Option<Quantity>,
    /// Empty if it gives none.
    pub unit: String,
}

impl Title {
    pub fn read(place: usize, line: &Line, scope: &Scope) -> Option<Self> {
        let text = line.filled().collect::<Vec<_>>().join(" ");
        let ending = text.rfind(" by tick");
        let is_heading = line.spans.is_empty() && line.filled().count() > 1
            || line.filled().any(|cell| heads_ticks(cell) || scope.by_name(cell).is_some());
        if is_heading && ending.is_none() {
            return None;
        }
        let text = text[..ending.unwrap_or(text.len())].trim_end_matches([',', '.', ':', ' ']);
        let (phrase, unit) = split_unit(text, scope).unwrap_or((text, ""));
        // A scene's own title may stand before a colon, and may hold any words. Without a unit,
        // "No temperature" is such a title too.
        let partings: &[char] = if unit.is_empty() { &[':'] } else { &[':', ' '] };
        let starts = phrase.rmatch_indices(partings).take(MOST_WORDS).map(|(at, _)| at + 1);
        let endings: Vec<_> = starts.chain([0]).map(|start| &phrase[start..]).collect();
        let quantity = endings.iter().rev().find_map(|ending| scope.quantity(ending));
        let is_about_all = matches!(
            names::fold(endings[0]).as_str(),
            "all" | "readings" | "values" | "numbers" | "figures" | "units" | "everything"
        );
        let says_something = quantity.is_some() || is_about_all && !unit.is_empty();
        says_something.then(|| Self {
            place,
            line: line.number,
            quantity: quantity.cloned(),
            unit: unit.to_owned(),
        })
    }

    /// "mass, in g".
    pub fn meaning(&self) -> String {
        let label = self.quantity.as_ref().map_or("all", |quantity| &quantity.label);
        match self.unit.as_str() {
            "" => in_sentence(label),
            unit => format!("{}, in {unit}", in_sentence(label)),
        }
    }
}

/// Parts "Masses in grams", "Masses are in g" and "Mass (g)".
fn split_unit<'a>(text: &'a str, scope: &Scope) -> Option<(&'a str, &'a str)> {
    let after_in = || {
        let at = text.to_ascii_lowercase().rfind(" in ")?;
        Some((text[..at].trim_end_matches(" are"), &text[at + " in ".len()..]))
    };
    let (phrase, unit) = remark_of(text).or_else(after_in)?;
    let unit = unit.trim_start_matches("in ");
    (scope.is_unit(unit) || is_foreign_unit(unit)).then_some((phrase, unit))
}

/// A label with its first letter in lower case.
pub fn in_sentence(label: &str) -> String {
    let mut letters = label.chars();
    letters.next().map(|first| first.to_ascii_lowercase()).into_iter().chain(letters).collect()
}
