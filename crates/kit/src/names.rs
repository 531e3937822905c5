//! Names as people type them.

use crate::text::quote;
use crate::{Result, refuse};

/// Drops letter case, blanks and punctuation, so that "Visco-Gel" equals "viscogel".
pub fn fold(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_ascii_alphanumeric() || !(c.is_ascii() || is_separator(*c)))
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

/// Like [`fold`], for names that users make up, where a sign may be all that tells two apart:
/// "H+" from "H-", or "1.5" from "15". Only blanks go, and hyphens that stand for them.
pub fn fold_keeping_signs(name: &str) -> String {
    let characters: Vec<char> = name.chars().filter(|&c| !crate::text::is_blank(c)).collect();
    let joins_words = |at: usize| match characters.get(at.wrapping_sub(1)..at + 2) {
        Some(&[before, hyphen, after]) => {
            (matches!(hyphen, '-' | '_') || is_separator(hyphen))
                && before.is_alphanumeric()
                && after.is_alphanumeric()
                && !(before.is_ascii_digit() && after.is_ascii_digit())
        }
        _ => false,
    };
    let kept = (0..characters.len()).filter(|&at| !joins_words(at));
    kept.map(|at| characters[at].to_ascii_lowercase()).collect()
}

fn is_separator(c: char) -> bool {
    crate::text::is_blank(c) || ('\u{2010}'..='\u{2015}').contains(&c)
}

/// Reads a switch as on or off.
pub fn switch(typed: &str) -> Result<bool> {
    match fold(typed).as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => refuse!("{} is neither true nor false", quote(typed)),
    }
}

/// The place in `all` of the name that is typed.
pub fn one_of(typed: &str, noun: &str, all: &[&str]) -> Result<usize> {
    let folded = fold(typed);
    match all.iter().position(|name| fold(name) == folded) {
        Some(n) => Ok(n),
        None => refuse!("unknown {noun} {}; there are {}", quote(typed), all.join(", ")),
    }
}

/// The candidate that takes the fewest slips of the finger to reach, and their number.
pub fn nearest<'a>(
    typed: &str,
    candidates: &mut dyn Iterator<Item = &'a str>,
) -> Option<(&'a str, usize)> {
    let typed: String = fold(typed).chars().take(40).collect();
    candidates
        .map(|name| (name, strsim::osa_distance(&typed, &fold(name))))
        .min_by_key(|&(_, slips)| slips)
}
