//! The numbers in a map token, which questions vary. The parser notes where each one stands, so
//! that this works on ONI's tokens too, which a drawing keeps as text.

use crate::token::{read_part, split};
use crate::{Material, Token};
use sloshbox_kit::text::quote;
use sloshbox_kit::tiles::TokenNumber;
use sloshbox_kit::{Quantity, Result, Setting, refuse};

/// The number in one part of a token. That part can be spelled as `before`, a value and `after`.
pub(crate) struct Number {
    pub meaning: TokenNumber,
    pub before: String,
    pub after: &'static str,
}

impl Number {
    /// `what` starts its label: "Rate" gives "Rate of the vent".
    pub fn of_building(
        building: &str,
        what: &str,
        value: f32,
        unit: &'static str,
        before: String,
    ) -> Self {
        let quantity = Quantity::named(building.into(), format!("{what} of the {building}"), unit);
        let mut setting = Setting::lasting(quantity, value);
        setting.is_whole = building == "door";
        // A bottle empties. Any other building keeps its number.
        setting.lasts = building != "bottle";
        Self { meaning: TokenNumber::of_building(setting), before, after: "" }
    }
}

/// Masses come first. Each number has the place of its part.
fn of_parts(parts: &[&str], liquid: Material) -> Vec<(usize, Number)> {
    let number = |place: usize| Some((place, read_part(parts[place], liquid).ok()?.number?));
    let mut numbers: Vec<_> = (0..parts.len()).filter_map(number).collect();
    numbers.sort_by_key(|(_, number)| number.meaning.substance.is_none());
    numbers
}

/// Printing merges and sorts a mixture's parts, so numbers are counted in the printed form.
fn printed(text: &str, liquid: Material) -> Result<String> {
    Ok(Token::read(text, liquid)?.write(None))
}

/// For [`sloshbox_kit::Tiles::numbers_in`]. A bare mass is of `liquid`.
pub fn list(text: &str, liquid: Material) -> Vec<TokenNumber> {
    let Ok(text) = printed(text, liquid) else { return Vec::new() };
    of_parts(&split(&text), liquid).into_iter().map(|(_, number)| number.meaning).collect()
}

/// For [`sloshbox_kit::Tiles::with_number`].
pub fn replace(text: &str, n: usize, value: f32, liquid: Material) -> Result<String> {
    let text = printed(text, liquid)?;
    let mut parts = split(&text);
    let Some((place, number)) = of_parts(&parts, liquid).into_iter().nth(n) else {
        refuse!("{} has no such number", quote(&text));
    };
    let changed = format!("{}{value}{}", number.before, number.after);
    parts[place] = &changed;
    printed(&parts.join("+"), liquid)
}
