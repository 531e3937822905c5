//! JSON as it arrives from editors and forum posts.

use serde_json::Value;
use sloshbox_kit::text::{is_blank, quote};
use sloshbox_kit::{Fields, Problem, Result, repeats};

/// Reads the first object in `text`, which may have a title line or a code fence round it.
/// Whatever goes unread is added to `notices`.
pub fn read(text: &str, notices: &mut Vec<String>) -> Result<Value> {
    let tidied = tidy(text);
    Fields::limit_objects(tidied.as_bytes())?;
    let value = serde_json::from_str(&tidied).map_err(|error| {
        let line = error.line();
        let column = error.column();
        let message = error.to_string();
        let cause = match message.split(" at line ").next().unwrap_or_default() {
            _ if error.is_eof() => {
                "the text ends too soon; a closing bracket or quotation mark is missing"
            }
            cause if cause.starts_with("control character") => "a quotation mark is missing",
            cause => cause,
        };
        let near = tidied.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let near = near[near.floor_char_boundary(column.saturating_sub(20))..].trim();
        let near = if near.is_empty() { String::new() } else { format!(", near {}", quote(near)) };
        Problem::new(format!("broken JSON at line {line}, column {column}{near}: {cause}"))
    })?;
    let before = text.split('{').next().unwrap_or_default();
    let mut lines = before.lines().map(|line| line.trim_matches(is_blank));
    if let Some(line) = lines.find(|line| !line.is_empty() && !line.starts_with('`')) {
        notices.push(format!("The text before the JSON, from {}, was ignored.", quote(line)));
    }
    notices.extend(repeats::notices(&tidied));
    Ok(value)
}

/// Mends what editors do to JSON, keeping every line where it was.
fn tidy(text: &str) -> String {
    let straightened;
    let text = if text.contains('"') {
        text
    } else {
        straightened = text.replace(['“', '”'], "\"");
        &straightened
    };
    let opening = text.find('{').unwrap_or(0);
    let is_in_list = text[..opening].trim_matches(is_blank) == "[";
    let (before, json) = text.split_at(if is_in_list { 0 } else { opening });
    let mut tidied: String = before.chars().map(|c| if c == '\n' { c } else { ' ' }).collect();
    let mut in_text = false;
    let mut escaped = false;
    for c in json.trim_end_matches(|c| c == '`' || is_blank(c)).chars() {
        let is_odd_blank = if in_text { c == '\t' } else { is_blank(c) && c != '\n' };
        tidied.push(if is_odd_blank { ' ' } else { c });
        in_text ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
    }
    tidied
}
