//! The verdict in a few sentences.

use super::Verdict;
use super::columns::Column;
use super::sheet::{Kind, Sheet};
use sloshbox_kit::Area;
use sloshbox_kit::text::{count, quote};
use std::collections::BTreeMap;

/// Skipped lines and columns past this many are only counted.
const MOST_NAMED: usize = 4;
const MOST_QUOTED: usize = 8;

pub fn write(verdict: &Verdict, sheet: &Sheet, map: Area, first_tick_was_set: bool) -> String {
    let mut summary = finding(verdict, sheet, map);
    if verdict.understood.skipped > 0 {
        let cells = count(verdict.understood.skipped, "cell");
        summary += &format!(" Skipped {cells}: {}.", name_skipped(sheet));
    }
    if first_tick_was_set && sheet.has_ticks() {
        summary += " The first tick that you set was not used, since the readings give their own.";
    }
    summary
}

fn finding(verdict: &Verdict, sheet: &Sheet, map: Area) -> String {
    let Verdict { readings, differing, .. } = *verdict;
    let ticks = || sheet.lines.iter().filter_map(|line| line.tick());
    let first_tick = ticks().min().unwrap_or(0);
    let Some(first) = &verdict.first else {
        let last_tick = ticks().max().unwrap_or(0);
        return format!(
            "No difference in {}, from tick {first_tick} to {last_tick}.",
            count(readings, "reading")
        );
    };
    let hint = match first.tick {
        tick if tick == first_tick && !sheet.has_ticks() => {
            " That is the very first row: if the readings start later, set their first tick."
        }
        0 => " The scene's start is not the game's.",
        1 if first_tick == 1 => {
            " Sloshbox counts the start as tick 0; check that your readings do too."
        }
        _ => "",
    };
    format!(
        "The first difference is at tick {}, tile {}: you read {} kg, and the model has {} kg. {differing} of {readings} readings differ.{hint}",
        first.tick,
        first.tile.label(map),
        first.read,
        first.expected
    )
}

/// A whole column that was skipped, or else what was skipped in one line.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Line(usize),
    Column(usize),
}

/// Those that hold a number come first, since they may have been meant as readings.
fn name_skipped(sheet: &Sheet) -> String {
    let mut parts = BTreeMap::<Part, Vec<&str>>::new();
    for line in &sheet.lines {
        for (n, entry) in line.entries.iter().enumerate().filter(|(_, entry)| entry.is_skipped()) {
            let is_of_column =
                line.kind != Kind::Note && sheet.columns.get(n) == Some(&Column::Other);
            let part = if is_of_column { Part::Column(n + 1) } else { Part::Line(line.number) };
            parts.entry(part).or_default().push(&entry.text);
        }
    }
    let mut parts: Vec<_> = parts.into_iter().collect();
    parts.sort_by_cached_key(|(_, texts)| {
        !texts.iter().any(|text| text.contains(|c: char| c.is_ascii_digit()))
    });
    let name = |(part, texts): &(Part, Vec<&str>)| {
        let mut quoted: Vec<_> = texts.iter().take(MOST_QUOTED).map(|text| quote(text)).collect();
        if texts.len() > MOST_QUOTED {
            quoted.push("…".into());
        }
        match part {
            Part::Line(number) => format!("{} in line {number}", quoted.join(", ")),
            Part::Column(number) => format!("{} in column {number}", quoted.join(", ")),
        }
    };
    let mut named: Vec<_> = parts.iter().take(MOST_NAMED).map(name).collect();
    if parts.len() > MOST_NAMED {
        named.push(format!("and more in {}", count(parts.len() - MOST_NAMED, "other place")));
    }
    named.join("; ")
}
