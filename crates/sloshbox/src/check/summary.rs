//! The verdict in a few sentences.

use super::Verdict;
use super::columns::Column;
use super::sheet::{Given, Kind, Sheet};
use sloshbox_kit::number::whole_text;
use sloshbox_kit::text::{count, quote};
use std::collections::BTreeMap;

/// Skipped lines and columns past this many are only counted.
const MOST_NAMED: usize = 4;
const MOST_QUOTED: usize = 8;

/// `name` is that of the column with the first difference.
pub fn write(verdict: &Verdict, name: &str, sheet: &Sheet, given: &Given) -> String {
    let mut summary = finding(verdict, name, sheet);
    if let Some(method) = verdict.method {
        summary += &format!(" Of the methods side by side, {method} was read.");
    }
    if let Some(title) = &sheet.title {
        summary += &format!(" Line {} was taken to mean: {}.", title.line, title.meaning());
    }
    if verdict.understood.skipped > 0 {
        let cells = count(verdict.understood.skipped, "cell");
        summary += &format!(" Skipped {cells}: {}.", name_skipped(sheet));
    }
    if given.first_tick.is_some() && sheet.has_ticks() {
        summary += " The first tick that you set was not used, since the readings give their own.";
    }
    if let Some(chosen) = given.quantity
        && !sheet
            .columns
            .iter()
            .any(|it| matches!(it, Column::Readings(source) if source.quantity.id == chosen.id))
    {
        summary += " The quantity that you set was not used, since the readings name their own.";
    }
    summary
}

/// "4.2 kg", or "none" for NaN.
pub fn amount(number: f64, unit: &str) -> String {
    match unit {
        _ if number.is_nan() => "none".to_owned(),
        "" => whole_text(number),
        "kg" => format!("{number} kg"),
        _ => format!("{} {unit}", whole_text(number)),
    }
}

fn finding(verdict: &Verdict, name: &str, sheet: &Sheet) -> String {
    let Verdict { readings, differing, .. } = *verdict;
    let ticks = || sheet.lines.iter().filter_map(|line| line.tick());
    let first_tick = ticks().min().unwrap_or(0);
    let Some(first) = &verdict.first else {
        let last_tick = ticks().max().unwrap_or(0);
        let span = if first_tick == last_tick {
            format!("at tick {first_tick}")
        } else {
            format!("from tick {first_tick} to {last_tick}")
        };
        return format!("No difference in {}, {span}.", count(readings, "reading"));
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
        "The first difference is at tick {}, {name}: you read {}, and the model has {}. {differing} of {readings} readings differ.{hint}",
        first.tick,
        amount(first.read, first.unit),
        amount(first.expected, first.unit)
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
