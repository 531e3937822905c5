//! Tables and states as JSON, with fields in a set order and each item of a list on its own line.

use serde_json::json;
use sloshbox_kit::number::exact;
use sloshbox_kit::{Column, Report, Row, Table, Value, World};
use std::collections::BTreeSet;
use std::io::{self, Write};

/// A table as a JSON list: an object for each row, keyed by the columns' labels.
pub fn rows_json(table: &Table) -> String {
    let labels = table.columns.iter().map(|column| column.label.as_str());
    let keys = distinct_keys(&[&table.corner], labels);
    let object = |row: &Row| {
        let values = keys.iter().zip(&row.cells).map(|(key, cell)| pair(key, &cell.value));
        let label = exact(&row.label).map_or(Value::Text(row.label.clone()), Value::Number);
        std::iter::once(pair(&table.corner, &label)).chain(values).collect()
    };
    list(table.rows.iter().map(object))
}

/// A table as a JSON list: an object for each column, keyed by the rows' labels.
pub fn table_json(table: &Table) -> String {
    let keys = distinct_keys(&["x", "y"], table.rows.iter().map(|row| row.label.as_str()));
    let object = |(n, column): (usize, &Column)| {
        let place = column
            .spot
            .iter()
            .flat_map(|spot| [format!("\"x\": {}", spot.x), format!("\"y\": {}", spot.y)]);
        let values = keys.iter().zip(&table.rows).map(|(key, row)| pair(key, &row.cells[n].value));
        place.chain(values).collect()
    };
    list(table.columns.iter().enumerate().map(object))
}

/// Users name tanks and fluids, so a label may be one that is in use: a tank "Tick" becomes "Tick (2)".
fn distinct_keys<'a>(
    reserved: &[&'a str],
    labels: impl Iterator<Item = &'a str> + Clone,
) -> Vec<String> {
    let own: BTreeSet<_> = labels.clone().collect();
    let mut used: BTreeSet<_> = reserved.iter().map(|&key| key.to_owned()).collect();
    let key_for = |label: &str| {
        let mut key = label.to_owned();
        let mut number = 1;
        while used.contains(&key) || number > 1 && own.contains(key.as_str()) {
            number += 1;
            key = format!("{label} ({number})");
        }
        used.insert(key.clone());
        key
    };
    labels.map(key_for).collect()
}

fn pair(key: &str, value: &Value) -> String {
    format!("{}: {}", json!(key), json!(value))
}

fn list(objects: impl Iterator<Item = Vec<String>>) -> String {
    let lines: Vec<_> = objects.map(|pairs| format!("  {{{}}}", pairs.join(", "))).collect();
    format!("[\n{}\n]\n", lines.join(",\n"))
}

/// A state as JSON: its tick, ledger and hash, and what the model adds.
pub fn state_json(world: &dyn World) -> String {
    in_order(state_fields(world))
}

/// Writes what [`state_json`] gives, a row of the map at a time. `out` should be buffered.
pub fn write_state_json(world: &dyn World, out: &mut dyn Write) -> io::Result<()> {
    write_in_order(state_fields(world), out)
}

fn state_fields(world: &dyn World) -> Vec<(&'static str, Report<'_>)> {
    let mut fields = vec![
        ("tick", Report::whole(world.tick())),
        ("ledger", Report::whole(json!(world.ledger()))),
        ("hash", Report::whole(format!("{:016x}", world.hash()))),
    ];
    fields.extend(world.report());
    fields
}

pub fn in_order(fields: Vec<(&str, Report)>) -> String {
    let mut bytes = Vec::new();
    write_in_order(fields, &mut bytes).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

fn write_in_order(fields: Vec<(&str, Report)>, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"{\n")?;
    for (n, (name, field)) in fields.into_iter().enumerate() {
        write!(out, "{}  \"{name}\": ", if n == 0 { "" } else { ",\n" })?;
        match field {
            Report::List(items) => write_lines(items, out)?,
            Report::Whole(serde_json::Value::Array(items)) => {
                write_lines(items.into_iter().map(Report::Whole), out)?
            }
            other => other.write(out)?,
        }
    }
    out.write_all(b"\n}\n")
}

fn write_lines<'a>(items: impl Iterator<Item = Report<'a>>, out: &mut dyn Write) -> io::Result<()> {
    let mut is_empty = true;
    for item in items {
        out.write_all(if is_empty { b"[\n    " } else { b",\n    " })?;
        item.write(out)?;
        is_empty = false;
    }
    out.write_all(if is_empty { b"[]" } else { b"\n  ]" })
}
