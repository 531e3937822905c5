//! Splitting pasted text into cells, whatever parts them.

use super::labels::{is_tick_label, tick_text};
use super::markup;
use sloshbox_kit::text::{is_blank, quote};
use sloshbox_kit::{Problem, Result, mass, refuse};
use std::ops::Range;

/// A line that is not blank, with its number in the text.
#[derive(Default)]
pub struct Line {
    pub number: usize,
    pub cells: Vec<String>,
    /// Where each cell stands, in characters, if only blanks part them. Otherwise empty.
    pub spans: Vec<Range<usize>>,
}

impl Line {
    pub fn new(number: usize, cells: Vec<String>) -> Self {
        Self { number, cells, spans: Vec::new() }
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn first_filled(&self) -> usize {
        self.cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0)
    }

    /// Empty past the line's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Where only blanks part the cells, an empty one leaves no trace but a gap. If every cell of
    /// this line stands flush under one of `heading`, puts empty cells into the gaps.
    pub fn align_under(&mut self, heading: &Line) {
        if self.spans.is_empty() || self.cells.len() >= heading.spans.len() {
            return;
        }
        let mut cells = vec![String::new(); heading.spans.len()];
        let mut columns = heading.spans.iter().enumerate();
        for (cell, span) in self.cells.iter().zip(&self.spans) {
            match columns.find(|(_, over)| over.start == span.start || over.end == span.end) {
                Some((column, _)) => cells[column] = cell.clone(),
                None => return,
            }
        }
        self.cells = cells;
    }
}

pub fn split(text: &str) -> Result<Vec<Line>> {
    let text: &str = &text.chars().map(narrowed).collect::<String>();
    let mut lines = match markup::split(text)? {
        Some(lines) => lines,
        None => split_plain(&text.replace("**", ""))?,
    };
    for line in &mut lines {
        for cell in &mut line.cells {
            *cell = cell.trim_matches(is_blank).to_owned();
        }
        // "Tick 1: 0, 4, 9" has no delimiter after its tick.
        if let Some((tick, first)) = line.cell(0).split_once(": ")
            && (is_tick_label(tick) || tick_text(tick).parse::<u32>().is_ok())
        {
            let parted = [format!("{tick}:"), first.to_owned()];
            line.cells.splice(..1, parted);
        }
    }
    // A Markdown table's rule is as good as blank.
    let is_rule = |cell: &str| cell.contains("--") && cell.chars().all(|c| "-:=".contains(c));
    lines.retain(|line| !line.filled().all(is_rule));
    Ok(lines)
}

/// Chinese and Japanese keyboards type wide forms of digits, brackets and commas.
fn narrowed(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        _ => c,
    }
}

fn split_plain(text: &str) -> Result<Vec<Line>> {
    let numbered = (1..).zip(text.lines());
    match delimiter(text)? {
        Delimiter::Blanks => Ok(numbered.map(|(number, line)| words(number, line)).collect()),
        Delimiter::Mark(b'|') => {
            Ok(numbered.map(|(number, line)| between_bars(number, line)).collect())
        }
        Delimiter::Mark(mark) => records(text, mark),
    }
}

fn between_bars(number: usize, line: &str) -> Line {
    let line = line.trim_matches(is_blank);
    let framed = line.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let cell = |text: &str| text.trim_matches(is_blank).trim_matches('"').to_owned();
    Line::new(number, framed.unwrap_or(line).split('|').map(cell).collect())
}

fn records(text: &str, delimiter: u8) -> Result<Vec<Line>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut lines = Vec::new();
    // The reader's own line numbers leave out blank lines before a record.
    let mut number = 1;
    let mut counted = 0;
    for record in reader.records() {
        let record = record.map_err(|error| Problem::new(error.to_string()))?;
        let at = record.position().map_or(counted, |position| position.byte() as usize);
        let at = at + text[at..].bytes().take_while(|&byte| byte == b'\n').count();
        number += text[counted..at].matches('\n').count();
        counted = at;
        lines.push(Line::new(number, record.iter().map(str::to_owned).collect()));
    }
    Ok(lines)
}

enum Delimiter {
    Mark(u8),
    Blanks,
}

/// Judged on the heading or the lines of figures, since a title may hold anything.
fn delimiter(text: &str) -> Result<Delimiter> {
    let lines: Vec<_> = text.lines().filter(|line| !line.chars().all(is_blank)).collect();
    if let Some(found) = lines.windows(2).rev().find_map(|pair| after_tick(pair[0], pair[1])) {
        return Ok(found);
    }
    let is_figures = |line: &&str| {
        line.bytes().filter(u8::is_ascii_digit).count() * 3
            > line.bytes().filter(u8::is_ascii_alphabetic).count()
    };
    let figures: Vec<_> = lines.into_iter().filter(is_figures).collect();
    let is_in_most = |test: &dyn Fn(&str) -> bool| {
        2 * figures.iter().filter(|line| test(line)).count() > figures.len()
    };
    if let Some(found) = [b'\t', b';', b'|']
        .into_iter()
        .find(|&mark| is_in_most(&|line| line.contains(char::from(mark))))
    {
        return Ok(Delimiter::Mark(found));
    }
    // A decimal comma stands once in a word, between two digits.
    let parts_cells = |word: &str| {
        word.split_once(',').is_some_and(|(whole, rest)| {
            rest.contains(',')
                || word.contains(['.', '"'])
                || !whole.ends_with(|c: char| c.is_ascii_digit())
                || !rest.starts_with(|c: char| c.is_ascii_digit())
        })
    };
    if is_in_most(&|line| line.split(is_blank).any(parts_cells)) {
        return Ok(Delimiter::Mark(b','));
    }
    match figures.iter().find(|line| line.contains(',')) {
        Some(line) if is_in_most(&|line| words(0, line).cells.len() == 1) => refuse!(
            "{} is ambiguous: its comma may mark decimals or part two tiles. Use a point, or part the tiles with semicolons",
            quote(line.trim())
        ),
        _ => Ok(Delimiter::Blanks),
    }
}

/// What follows "Tick" at the start of a heading, if the next line bears it out.
fn after_tick(heading: &str, next: &str) -> Option<Delimiter> {
    let (word, rest) = heading.trim_start_matches(['|', ' ']).split_at_checked("tick".len())?;
    if !word.eq_ignore_ascii_case("tick") {
        return None;
    }
    match rest.trim_start_matches(' ').bytes().next()? {
        mark @ (b'\t' | b';' | b'|' | b',') if next.contains(char::from(mark)) => {
            let is_outranked = mark == b',' && next.contains(['\t', ';', '|']);
            (!is_outranked).then_some(Delimiter::Mark(mark))
        }
        b'0'..=b'9' if !next.contains(['\t', ';', '|', ',']) && rest.starts_with("  ") => {
            Some(Delimiter::Blanks)
        }
        _ => None,
    }
}

/// Splits at blanks, but keeps together a number and its unit, "Tile 2", "Tick 3" and "2, 5".
fn words(number: usize, text: &str) -> Line {
    let lower = text.to_ascii_lowercase();
    let is_counted = lower.matches("tile").count() > 1
        || text.split(is_blank).nth(1).is_some_and(|word| word.ends_with(':'));
    let is_aligned_heading = lower.starts_with("tick  ");
    let continues = |last: &str, word: &str| {
        if mass::unit_power(word.trim_matches(['(', ')'])).is_some() {
            return last.ends_with(|c: char| c.is_ascii_digit()) || word.starts_with('(');
        }
        let is_noun = last.eq_ignore_ascii_case("tile") || last.eq_ignore_ascii_case("tick");
        word.starts_with(|c: char| c.is_ascii_digit())
            && (is_counted && is_noun || is_aligned_heading && last.ends_with(','))
    };
    let mut line = Line { number, ..Line::default() };
    let mut start = 0;
    for word in text.split(is_blank) {
        let end = start + word.chars().count();
        match line.cells.last_mut().zip(line.spans.last_mut()) {
            _ if word.is_empty() => {}
            Some((last, span)) if continues(last, word) => {
                last.extend([" ", word]);
                span.end = end;
            }
            _ => {
                line.cells.push(word.to_owned());
                line.spans.push(start..end);
            }
        }
        start = end + 1;
    }
    line
}
