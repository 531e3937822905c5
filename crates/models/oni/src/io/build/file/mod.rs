//! The `buildings`, `pipes` and `wires` of a scenario file.

mod read;
mod write;

pub use read::Listed;
pub use write::{cropped, write};

use super::properties::{PROPERTIES, Property};
use crate::state::build::{Line, Medium};
use serde_json::{Value, json};
use sloshbox_kit::{Fields, Result, Spot, number, refuse};

fn read_spot(value: &Value) -> Result<Spot> {
    let read = |value: &Value| {
        let number =
            number::within(&Fields::as_text(value.clone())?, "position", [-9999.0, 9999.0], &[])?;
        if number.fract() != 0.0 {
            refuse!("{number} is no whole number of tiles");
        }
        Ok(number as i32)
    };
    match value.as_array().map(Vec::as_slice) {
        Some([x, y]) => Ok(Spot::new(read(x)?, read(y)?)),
        _ => refuse!("a position is two numbers, such as [3, 1]"),
    }
}

/// The JSON Schema of the three lists, by their names.
pub fn schema() -> Value {
    let spot = json!({"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2});
    let list = |about: &str, mut properties: Value, required: &[&str], line: Option<Line>| {
        let is_offered = |it: &&Property| line.is_none_or(|line| (it.applies_to)(line.def()));
        for Property { key, about, .. } in PROPERTIES.iter().filter(is_offered) {
            properties[key] = json!({"description": about});
        }
        let item = json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false});
        json!({"description": about, "type": "array", "items": item})
    };
    let id = json!({"description": "The game's id", "type": "string"});
    let path = json!({"description": "Its corners", "type": "array", "items": spot, "minItems": 1});
    let [above, below] = ["above", "below"]
        .map(|side| json!({"description": format!("A sensor is green {side} this")}));
    json!({
        "buildings": list("The game's buildings, each at its origin", json!({"id": id, "at": spot, "above": above, "below": below}), &["id", "at"], None),
        "pipes": list("Paths of one kind that share a tile are joined there", json!({"kind": {"enum": ["liquid", "gas"]}, "path": path, "id": id}), &["kind", "path"], Some(Line::Pipe(Medium::Liquid))),
        "wires": list("Automation wires", json!({"path": path, "id": id}), &["path"], Some(Line::Wire)),
    })
}
