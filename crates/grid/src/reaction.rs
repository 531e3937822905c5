//! The table of reactions: lines such as `Water + Lava -> Steam + Stone, 50%`.

use crate::Material;
use sloshbox_kit::number::Typed;
use sloshbox_kit::text::{is_blank, quote};
use sloshbox_kit::{Place, Result, mass, names, refuse};
use std::fmt;

const MOST_REACTIONS: usize = 32;

/// The reactions of a scene that lists none. They and their odds are assumed.
pub(crate) const USUAL: &str = "Water + Magma -> Steam + Stone, 50%
Fire + CrudeOil -> Fire + Fire, 40%
Fire + WoodLog -> Fire + Fire, 10%
Fire + Ice -> nothing + Water, 50%
Fire -> nothing, 4%
Steam -> Water, 0.3%";

/// One material turns into another, alone or while it touches a partner, which also turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reaction {
    pub first: Change,
    pub partner: Option<Change>,
    /// In a tick, from 0 to 1.
    pub odds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub from: Material,
    pub to: Material,
}

/// Reads reactions that are separated by line breaks or semicolons.
pub(crate) fn read_all(text: &str) -> Result<Vec<Reaction>> {
    let lines = (1..).zip(text.split(['\n', '\r', ';']).filter(|line| !line.chars().all(is_blank)));
    if lines.clone().count() > MOST_REACTIONS {
        refuse!(PastLimit: "a scene has at most {MOST_REACTIONS} reactions");
    }
    lines.map(|(number, line)| read(line).at(&format!("reaction {number}"))).collect()
}

fn read(line: &str) -> Result<Reaction> {
    let Some((before, after)) =
        ["-->", "->", "=>", "→", "="].iter().find_map(|arrow| line.split_once(arrow))
    else {
        refuse!(
            "{} has no arrow; write it as Water + Lava -> Steam + Stone, 50%",
            quote(line.trim())
        );
    };
    // No material has a digit at the start of a word, so the first such digit begins the odds.
    let begins_odds = |&(at, c): &(usize, char)| {
        matches!(c, ',' | ':' | '(' | '@') || c.is_ascii_digit() && after[..at].ends_with(is_blank)
    };
    let odds_at = after.char_indices().find(begins_odds).map_or(after.len(), |(at, _)| at);
    let (products, odds) = after.split_at(odds_at);
    let from = read_side(before)?;
    let to = read_side(products)?;
    if from.contains(&Material::EMPTY) || from.iter().chain(&to).any(|&it| it == Material::WALL) {
        refuse!("walls and empty tiles do not react");
    }
    if to.len() > from.len() {
        refuse!("one tile cannot turn into two; name a partner before the arrow");
    }
    let change = |n: usize| {
        from.get(n).map(|&from| Change { from, to: to.get(n).copied().unwrap_or_default() })
    };
    let first = Change { from: from[0], to: to[0] };
    Ok(Reaction { first, partner: change(1), odds: read_odds(odds)? })
}

fn read_side(text: &str) -> Result<Vec<Material>> {
    let read = |name: &str| match names::fold(name).as_str() {
        "nothing" | "none" | "empty" => Ok(Material::EMPTY),
        "" if name.trim() == "." => Ok(Material::EMPTY),
        "" => refuse!("a material is missing; for an empty tile, write nothing"),
        _ => Material::named(name),
    };
    if text.matches('+').count() > 1 {
        refuse!(PastLimit: "at most two materials stand on each side of the arrow");
    }
    text.split('+').map(read).collect()
}

fn read_odds(text: &str) -> Result<f32> {
    let text = text
        .strip_prefix([',', ':', '(', '@'])
        .unwrap_or(text)
        .trim_end()
        .trim_end_matches(')')
        .trim();
    if text.is_empty() {
        return Ok(1.0);
    }
    let typed = Typed::read(text, "chance")?;
    match (typed.unit.as_str(), typed.times_ten_to(if typed.unit == "%" { -2 } else { 0 })) {
        ("" | "%", odds) if odds <= 1.0 => Ok(odds),
        _ => refuse!("odds are 0 to 100%, or 0 to 1, not {}", quote(text)),
    }
}

impl Reaction {
    pub fn changes(&self) -> impl Iterator<Item = Change> + use<> {
        [Some(self.first), self.partner].into_iter().flatten()
    }

    fn spell(&self, name: fn(Material) -> &'static str) -> String {
        let name = |material| if material == Material::EMPTY { "nothing" } else { name(material) };
        let side = |of: fn(Change) -> Material| {
            self.changes().map(|change| name(of(change))).collect::<Vec<_>>().join(" + ")
        };
        // Through `f32` again, so that 0.003 gives 0.3 and not 0.30000000000000004.
        let percent = (mass::as_printed(self.odds) * 100.0) as f32;
        format!("{} -> {}, {percent}%", side(|change| change.from), side(|change| change.to))
    }

    /// With the materials' names, for people.
    pub fn describe(&self) -> String {
        self.spell(Material::name)
    }
}

/// With the materials' ids, for files and links.
impl fmt::Display for Reaction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spell(Material::id))
    }
}
