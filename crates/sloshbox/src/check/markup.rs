//! Tables whose cells are marked by tags or keys: BBCode, HTML and JSON.

use super::cells::Line;
use serde_json::{Map, Value};
use sloshbox_kit::text::without_fence;
use sloshbox_kit::{Fields, Result, refuse, repeats};

/// Anything else in square brackets is text, such as the unit in "2 [g]".
const BBCODE_TAGS: [&str; 18] = [
    "table", "thead", "tbody", "tr", "th", "td", "b", "i", "u", "color", "size", "font", "left",
    "center", "right", "code", "quote", "noparse",
];

/// `None` if the text is none of these.
pub fn split(text: &str) -> Result<Option<Vec<Line>>> {
    let lower = text.to_ascii_lowercase();
    if lower.contains("[/td]") {
        Ok(Some(tagged(text, ['[', ']'], |name| BBCODE_TAGS.contains(&name))))
    } else if lower.contains("</td>") {
        Ok(Some(tagged(text, ['<', '>'], |name| name.starts_with(char::is_alphabetic))))
    } else {
        json(&without_fence(text))
    }
}

fn json(text: &str) -> Result<Option<Vec<Line>>> {
    let items = text.trim_start().strip_prefix('[').map(str::trim_start);
    if !items.is_some_and(|items| items.starts_with('{')) {
        return Ok(None);
    }
    Fields::limit_objects(text.as_bytes())?;
    match serde_json::from_str::<Vec<_>>(text) {
        Ok(list) => objects(&list, text).map(Some),
        Err(error) => refuse!("the readings' JSON is broken: {error}"),
    }
}

/// A line for each row, and for each line of text outside the rows.
fn tagged(text: &str, [opening, closing]: [char; 2], is_name: fn(&str) -> bool) -> Vec<Line> {
    let mut table = Tagged { lines: Vec::new(), number: 1, within: Within::Nothing };
    let mut pieces = text.split(opening);
    table.add_text(pieces.next().unwrap_or_default());
    for piece in pieces {
        let is_tag = |tag: &str| is_name(name_of(tag).trim_start_matches('/'));
        match piece.split_once(closing).filter(|(tag, _)| is_tag(tag)) {
            Some((tag, after)) => {
                table.add_tag(tag);
                table.add_text(after);
            }
            None => table.add_text(&format!("{opening}{piece}")),
        }
    }
    table.lines
}

fn name_of(tag: &str) -> String {
    tag.split([' ', '=', '\n']).next().unwrap_or_default().to_ascii_lowercase()
}

struct Tagged {
    lines: Vec<Line>,
    /// Of the line of text being read.
    number: usize,
    within: Within,
}

#[derive(PartialEq)]
enum Within {
    Nothing,
    /// A line of text outside the rows.
    Note,
    Row,
    Cell,
}

impl Tagged {
    fn start_line(&mut self, within: Within) {
        self.lines.push(Line::new(self.number, Vec::new()));
        self.within = within;
    }

    fn cells(&mut self) -> &mut Vec<String> {
        &mut self.lines.last_mut().expect("a line has been started").cells
    }

    /// Any other tag only styles the text.
    fn add_tag(&mut self, tag: &str) {
        match name_of(tag).as_str() {
            "tr" => self.start_line(Within::Row),
            "td" | "th" => {
                if matches!(self.within, Within::Nothing | Within::Note) {
                    self.start_line(Within::Row);
                }
                self.cells().push(String::new());
                self.within = Within::Cell;
            }
            "/td" | "/th" if self.within == Within::Cell => self.within = Within::Row,
            "/tr" | "/table" => self.within = Within::Nothing,
            "br" | "br/" | "/p" | "/div" => self.add_text(" "),
            _ => {}
        }
        self.number += tag.matches('\n').count();
    }

    fn add_text(&mut self, text: &str) {
        for piece in text.split_inclusive('\n') {
            let is_blank = piece.trim().is_empty();
            match self.within {
                Within::Nothing if !is_blank => {
                    self.start_line(Within::Note);
                    self.cells().push(unescape(piece));
                }
                // Text between cells becomes one, so that it is accounted for.
                Within::Row if !is_blank => self.cells().push(unescape(piece)),
                Within::Note | Within::Cell => {
                    self.cells().last_mut().expect("a cell is open").push_str(&unescape(piece))
                }
                _ => {}
            }
            if piece.ends_with('\n') {
                self.number += 1;
                if self.within == Within::Note {
                    self.within = Within::Nothing;
                }
            }
        }
    }
}

pub fn unescape(text: &str) -> String {
    text.replace("&nbsp;", " ").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

/// A list with an object for each tick, as `sloshbox history` prints it. Its keys are the heading.
fn objects(objects: &[Map<String, Value>], text: &str) -> Result<Vec<Line>> {
    if !repeats::notices(text).is_empty() {
        refuse!("an object of the list has the same key twice");
    }
    if let Some(n) = objects.windows(2).position(|pair| pair[0].keys().ne(pair[1].keys())) {
        refuse!(
            "object {} of the list has other keys than the one before; write null for what was not read",
            n + 2
        );
    }
    let mut keys: Vec<_> = objects.iter().take(1).flat_map(Map::keys).collect();
    // Back into the order of a table: "Tick", and then "9" before "10".
    keys.sort_by_key(|key| {
        (*key != "Tick", key.starts_with(|c: char| c.is_ascii_digit()), key.len())
    });
    let mut numbers =
        (1..).zip(text.lines()).flat_map(|(number, line)| line.matches('{').map(move |_| number));
    let mut lines = vec![Line::new(0, keys.iter().map(|&key| key.clone()).collect())];
    for object in objects {
        let cell = |key: &&String| match &object[*key] {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        lines.push(Line::new(numbers.next().unwrap_or(0), keys.iter().map(cell).collect()));
    }
    Ok(lines)
}
