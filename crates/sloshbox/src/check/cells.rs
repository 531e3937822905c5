//! Splitting pasted text into cells, whatever parts them.

use super::labels::{is_foreign_unit, is_tick_label, remark_of, tick_text};
use super::markup;
use super::reading::{ABOUT, is_figure, is_value};
use super::scope::{MOST_WORDS, Scope};
use sloshbox_kit::text::{is_blank, quote};
use sloshbox_kit::{Problem, Result, refuse};
use std::ops::Range;

/// A line that is not blank, with its number in the text.
#[derive(Default)]
pub struct Line {
    pub number: usize,
    pub cells: Vec<String>,
    /// Where each cell stands, in characters, if only blanks part them. Otherwise empty.
    pub spans: Vec<Range<usize>>,
    /// Words in brackets at the end of a row, which are no cell of it.
    pub remark: Option<String>,
}

impl Line {
    pub fn new(number: usize, cells: Vec<String>) -> Self {
        Self { number, cells, ..Self::default() }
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

    /// Takes "(after one tick)" off the end of a line that starts like a row.
    fn split_off_remark(&mut self, scope: &Scope) {
        let starts_like_a_row = is_value(self.cell(0)) || is_tick_label(self.cell(0));
        let opening = self.cells.iter().rposition(|cell| cell.contains('('));
        let Some(column) = opening.filter(|_| starts_like_a_row) else { return };
        let tail: Vec<_> =
            self.cells[column..].iter().filter(|cell| !cell.is_empty()).cloned().collect();
        let tail = tail.join(" ");
        let Some((before, words)) = remark_of(&tail) else { return };
        // Between delimiters, a remark that has a cell to itself belongs to that column.
        let is_apart = if before.is_empty() { !self.spans.is_empty() } else { is_figure(before) };
        if !is_apart || describes_a_column(words, scope) || is_foreign_unit(words) {
            return;
        }
        self.remark = Some(tail[before.len()..].trim_start().to_owned());
        self.cells[column] = before.to_owned();
        self.cells.truncate(column + usize::from(!before.is_empty()));
        self.spans.truncate(self.cells.len());
    }
}

/// Whether words in brackets give a unit or a quantity.
fn describes_a_column(words: &str, scope: &Scope) -> bool {
    scope.is_unit(words) || scope.quantity(words).is_some()
}

pub fn split(text: &str, scope: &Scope) -> Result<Vec<Line>> {
    let text: &str = &text.chars().map(narrowed).collect::<String>();
    let mut lines = match markup::split(text)? {
        Some(lines) => lines,
        None => {
            split_plain(&text.split_inclusive('\n').map(without_bold).collect::<String>(), scope)?
        }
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
        if line.cells.iter().any(|cell| is_figure(cell)) {
            line.split_off_remark(scope);
        }
    }
    // A Markdown table's rule is as good as blank.
    let is_rule = |cell: &str| cell.contains("--") && cell.chars().all(|c| "-:=".contains(c));
    lines.retain(|line| !line.filled().all(is_rule));
    Ok(lines)
}

/// Drops Markdown's marks for bold, except from a history's heading, where they are part of a name.
fn without_bold(line: &str) -> String {
    let is_exported = ["Tick  ", "Tick,", "Tick\t"].iter().any(|start| line.starts_with(start));
    if is_exported { line.to_owned() } else { line.replace("**", "") }
}

/// Chinese and Japanese keyboards type wide forms of digits, brackets and commas.
pub fn narrowed(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        _ => c,
    }
}

fn split_plain(text: &str, scope: &Scope) -> Result<Vec<Line>> {
    let numbered = (1..).zip(text.lines());
    match delimiter(text, scope)? {
        Delimiter::Blanks => {
            Ok(numbered.map(|(number, line)| words(number, line, scope)).collect())
        }
        Delimiter::Mark(b'|') => {
            Ok(numbered.map(|(number, line)| between_bars(number, line)).collect())
        }
        Delimiter::Mark(mark) => records(text, mark),
    }
}

fn between_bars(number: usize, line: &str) -> Line {
    let line = line.trim_matches(is_blank);
    let framed = line.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let mut cells = Vec::new();
    let mut cell = String::new();
    let mut characters = framed.unwrap_or(line).chars().peekable();
    while let Some(c) = characters.next() {
        match c {
            '|' => cells.push(std::mem::take(&mut cell)),
            // Markdown puts a backslash before a sign that is meant as it stands.
            '\\' => cell.push(characters.next_if(char::is_ascii_punctuation).unwrap_or(c)),
            _ => cell.push(c),
        }
    }
    cells.push(cell);
    let plain = |cell: &String| {
        let cell = cell.trim_matches(is_blank);
        let quoted = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        markup::unescape(quoted.unwrap_or(cell))
    };
    Line::new(number, cells.iter().map(plain).collect())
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

/// Judged on the heading or the lines of figures, since a title or a remark may hold anything.
fn delimiter(text: &str, scope: &Scope) -> Result<Delimiter> {
    let lines: Vec<_> = text.lines().filter(|line| !line.chars().all(is_blank)).collect();
    if let Some(found) = lines.windows(2).rev().find_map(|pair| after_tick(pair[0], pair[1])) {
        return Ok(found);
    }
    let is_figures = |line: &&str| {
        line.bytes().filter(u8::is_ascii_digit).count() * 3
            > line.bytes().filter(u8::is_ascii_alphabetic).count()
    };
    let unremarked = lines.into_iter().map(|line| remark_of(line).map_or(line, |(rest, _)| rest));
    let figures: Vec<_> = unremarked.filter(is_figures).collect();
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
        Some(line) if is_in_most(&|line| words(0, line, scope).cells.len() == 1) => refuse!(
            "{} is ambiguous: its comma may mark decimals or part two {noun}s. Use a point, or part the {noun}s with semicolons",
            quote(line.trim()),
            noun = scope.noun()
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
        first if !next.contains(['\t', ';', '|', ',']) && rest.starts_with("  ") => {
            let is_over_a_row = next.starts_with(|c: char| c.is_ascii_digit());
            (first.is_ascii_digit() || is_over_a_row).then_some(Delimiter::Blanks)
        }
        _ => None,
    }
}

/// Splits at blanks, but keeps together a name, a number and its unit, "Tile 2", "Tick 3" and "2, 5".
fn words(number: usize, text: &str, scope: &Scope) -> Line {
    let lower = text.to_ascii_lowercase();
    let is_counted = lower.matches("tile").count() > 1
        || text.split(is_blank).nth(1).is_some_and(|word| word.ends_with(':'));
    let is_aligned_heading = lower.starts_with("tick  ");
    // A lone "~" is left apart from the next number, since in a map it is a full tile.
    let continues = |last: &str, word: &str| {
        let bare = word.trim_matches(['(', ')']);
        if word.starts_with('(') && describes_a_column(bare, scope) {
            return true;
        }
        if scope.is_unit(bare) {
            return last.ends_with(|c: char| c.is_ascii_digit());
        }
        let is_noun = last.eq_ignore_ascii_case("tile") || last.eq_ignore_ascii_case("tick");
        word.starts_with(|c: char| c.is_ascii_digit())
            && (is_counted && is_noun
                || is_aligned_heading && last.ends_with(',')
                || ABOUT.contains(&last) && last != "~")
    };
    let characters: Vec<_> = text.chars().collect();
    let text_at = |span: Range<usize>| characters[span].iter().collect::<String>();
    let mut spans = Vec::new();
    let mut start = 0;
    for word in characters.split(|&c| is_blank(c)) {
        if !word.is_empty() {
            spans.push(start..start + word.len());
        }
        start += word.len() + 1;
    }
    // A row starts with a number, and has no names.
    let may_have_names =
        scope.map().is_none() && text.trim_start().starts_with(char::is_alphabetic);
    let longest_name = |words: &[Range<usize>]| {
        (1..=words.len().min(MOST_WORDS)).rev().find(|&count| {
            let phrase = text_at(words[0].start..words[count - 1].end);
            // A wider gap parts two columns, unless the name has just that gap.
            if phrase.contains("  ") {
                scope.is_exact_name(&phrase)
            } else {
                scope.by_name(&phrase).is_some()
            }
        })
    };
    let mut line = Line { number, ..Line::default() };
    let mut rest = &spans[..];
    while !rest.is_empty() {
        let name = if may_have_names { longest_name(rest) } else { None };
        let count = name.unwrap_or(1);
        let span = rest[0].start..rest[count - 1].end;
        let word = text_at(span.clone());
        rest = &rest[count..];
        match line.cells.last_mut().zip(line.spans.last_mut()) {
            Some((last, last_span)) if name.is_none() && continues(last, &word) => {
                last.extend([" ", &word]);
                last_span.end = span.end;
            }
            _ => {
                line.cells.push(word);
                line.spans.push(span);
            }
        }
    }
    line
}
