//! `check`: the readings as they were understood, and then the verdict.

use crate::arguments::Output;
use crate::source::{Source, read_bytes};
use crate::{Printed, with_progress};
use sloshbox::check::{self, Role, Understood, UnderstoodCell, UnderstoodLine, Verdict};
use sloshbox_kit::text::count;
use sloshbox_kit::{Place, Result, refuse};

#[derive(clap::Args)]
#[group(skip)]
pub struct Check {
    /// A file with ticks down and tiles, parts or gauges across, or - for standard input
    readings: String,
    /// The tile of the first column, if no heading row numbers them
    #[arg(long, value_name = "X[,Y]")]
    first_tile: Option<String>,
    /// The tick of the first row, if there is no column of ticks [default: 0]
    #[arg(long, value_name = "N")]
    first_tick: Option<String>,
    /// What the numbers are, such as pressure, if no title or heading says [default: the main
    /// quantity, such as a tile's mass]
    #[arg(long, value_name = "NAME")]
    quantity: Option<String>,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Output,
}

impl Check {
    pub fn run(self, source: &Source) -> Result<Printed> {
        let is_piped = self.readings == "-";
        if is_piped && source.is_standard_input() {
            refuse!("only one of the source and the readings can come from standard input");
        }
        let scenario = source.read()?;
        let mut placing = check::Placing::default();
        placing.first_tile = self.first_tile;
        placing.first_tick = self.first_tick;
        placing.quantity = self.quantity;
        let place = if is_piped { "standard input" } else { &self.readings };
        let readings = read_bytes(&self.readings).at(place)?;
        let verdict =
            with_progress(|progress| check::check(&scenario, &readings, &placing, progress))
                .at(place)?;
        let text = match self.format {
            Output::Json => format!("{:#}\n", serde_json::json!(verdict)),
            Output::Text => format!("{}\n{}", grid(&verdict.understood), conclusion(&verdict)),
        };
        Ok(Printed::Verdict { text, found_a_difference: verdict.first.is_some() })
    }
}

fn conclusion(verdict: &Verdict) -> String {
    let mut text = format!("{}\n", verdict.summary);
    if let Some(rule) = verdict.first.as_ref().and_then(|first| first.rule.as_ref()) {
        text += &format!("\nIn the tick before: {}\n", rule.before);
        for reason in &rule.reasons {
            text += &format!(
                "  {}. {} ({:?}: {})\n",
                reason.what, reason.why, reason.evidence, reason.source
            );
        }
    }
    text
}

/// Each line with its number, and each cell as what it was taken for.
fn grid(understood: &Understood) -> String {
    // Titles and footnotes stand outside the columns, so that a long one does not stretch them.
    let is_note = |line: &UnderstoodLine| {
        line.cells.len() == 1
            || line.cells.iter().all(|cell| matches!(cell.role, Role::Skipped | Role::Blank))
    };
    let mut widths = Vec::new();
    for line in understood.lines.iter().filter(|line| !is_note(line)) {
        widths.resize(widths.len().max(line.cells.len()), 0);
        for (width, cell) in widths.iter_mut().zip(&line.cells) {
            *width = marked(cell).chars().count().max(*width);
        }
    }
    let mut text = "Line  As understood; [skipped] and *differing* cells are marked\n".to_owned();
    for line in &understood.lines {
        let number = if line.number == 0 { String::new() } else { line.number.to_string() };
        let mut row = format!("{number:>4}");
        if is_note(line) {
            let filled = || line.cells.iter().filter(|cell| cell.role != Role::Blank);
            row.extend(filled().map(|cell| format!("  {}", marked(cell))));
            if let Some(cell) = filled().find(|cell| cell.role == Role::Skipped) {
                row += &format!("  ({})", cell.meaning);
            }
        } else {
            let padded = |(cell, &width)| format!("  {:>width$}", marked(cell));
            row.extend(line.cells.iter().zip(&widths).map(padded));
        }
        text += row.trim_end();
        text.push('\n');
    }
    if understood.lines_left_off > 0 {
        text += &format!("      and {}\n", count(understood.lines_left_off, "more line"));
    }
    text
}

fn marked(cell: &UnderstoodCell) -> String {
    match cell.role {
        Role::Skipped => format!("[{}]", cell.text),
        Role::Differs => format!("*{}*", cell.meaning),
        Role::Blank => String::new(),
        _ => cell.meaning.clone(),
    }
}
