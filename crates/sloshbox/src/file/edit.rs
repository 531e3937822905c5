//! An edit in a scenario file. Each kind has its own struct, and reads no field of another.

use super::schema::properties_of;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use sloshbox_kit::{Area, AsTyped, Edit, Fields, Place, Result, Shape, Spot, names, refuse};
use std::borrow::Cow;

/// In tiles. It is far past any map, and far short of overflow.
const FURTHEST: u32 = 1 << 20;

#[derive(Serialize, Deserialize, JsonSchema)]
struct Stamp {
    tick: u32,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Paint {
    /// A map token, for a rectangle, a stroke or a fill
    paint: String,
}

/// Tiles, from the bottom left one
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Rectangle {
    x: i32,
    y: Option<i32>,
    width: Option<u32>,
    height: Option<u32>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Stroke {
    stroke: Vec<[i32; 2]>,
    size: Option<u32>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Fill {
    fill: [i32; 2],
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Paste {
    paste: Vec<String>,
    x: i32,
    y: Option<i32>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Move {
    #[serde(rename = "move")]
    to: [i32; 2],
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Mirror {
    mirror: Direction,
}

#[derive(PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(inline)]
enum Direction {
    LeftRight,
    TopBottom,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Adjust {
    /// A tank or a link by name, or cubes as "x, y, z to x, y, z"
    adjust: String,
    #[serde(default)]
    key: String,
    #[serde(default)]
    #[schemars(with = "serde_json::Value")]
    value: String,
}

/// Stands for all of those in the schema.
pub struct AnyEdit;

impl JsonSchema for AnyEdit {
    fn schema_name() -> Cow<'static, str> {
        "Edit".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let parts = [
            Stamp::json_schema,
            Paint::json_schema,
            Rectangle::json_schema,
            Stroke::json_schema,
            Fill::json_schema,
            Paste::json_schema,
            Move::json_schema,
            Mirror::json_schema,
            Adjust::json_schema,
        ];
        json_schema!({
            "description": "It has one of paint, paste, move, mirror and adjust",
            "type": "object",
            "properties": properties_of(&parts, generator),
            "required": ["tick"],
            "additionalProperties": false,
        })
    }
}

/// Gives the edit with its tick. What is ignored is added to `notices`.
pub fn read(file: AsTyped<AnyEdit>, notices: &mut Vec<String>) -> Result<(u32, Edit)> {
    let mut fields = Fields::of(file.0)?;
    let Stamp { tick } = fields.read()?;
    let edit = if has(&mut fields, "paint") {
        let Paint { paint } = fields.read()?;
        Edit::Paint { shape: read_shape(&mut fields)?, with: paint }
    } else if has(&mut fields, "paste") {
        let Paste { paste, x, y } = fields.read()?;
        Edit::Paste { at: spot([x, y.unwrap_or(0)])?, rows: paste }
    } else if has(&mut fields, "move") {
        let Move { to } = fields.read()?;
        Edit::Move { area: Rectangle::read(&mut fields)?, to: spot(to)? }
    } else if has(&mut fields, "mirror") {
        let Mirror { mirror } = fields.read()?;
        let upside_down = mirror == Direction::TopBottom;
        Edit::Mirror { area: Rectangle::read(&mut fields)?, upside_down }
    } else if has(&mut fields, "adjust") {
        let Adjust { adjust, key, value } = fields.read()?;
        Edit::Adjust { part: adjust, key, value }
    } else {
        refuse!("it needs one of \"paint\", \"paste\", \"move\", \"mirror\" and \"adjust\"");
    };
    notices.extend(fields.finish()?);
    Ok((tick, edit))
}

fn read_shape(fields: &mut Fields) -> Result<Shape> {
    Ok(if has(fields, "stroke") {
        let Stroke { stroke, size } = fields.read()?;
        let points = stroke.into_iter().map(spot).collect::<Result<_>>()?;
        Shape::Stroke { points, size: length(size).at("\"size\"")? }
    } else if has(fields, "fill") {
        Shape::Fill(spot(fields.read::<Fill>()?.fill)?)
    } else {
        Shape::Rectangle(Rectangle::read(fields)?)
    })
}

/// A field that is absent is taken all the same, so that a slip for its name is refused.
fn has(fields: &mut Fields, name: &'static str) -> bool {
    let is_there = fields.others().any(|(key, _)| names::fold(key) == name);
    if !is_there {
        fields.take(name);
    }
    is_there
}

fn spot([x, y]: [i32; 2]) -> Result<Spot> {
    if x.unsigned_abs().max(y.unsigned_abs()) > FURTHEST {
        refuse!("x = {x}, y = {y} is not a position near the map");
    }
    Ok(Spot::new(x, y))
}

fn length(tiles: Option<u32>) -> Result<i32> {
    match tiles.unwrap_or(1) {
        tiles @ ..=FURTHEST => Ok(tiles as i32),
        tiles => refuse!("{tiles} is not a whole number from 0 to {FURTHEST}"),
    }
}

impl Rectangle {
    pub fn read(fields: &mut Fields) -> Result<Area> {
        let Self { x, y, width, height } = fields.read()?;
        let Spot { x, y } = spot([x, y.unwrap_or(0)])?;
        Ok(Area::new(x, y, length(width).at("\"width\"")?, length(height).at("\"height\"")?))
    }

    #[cfg(feature = "study")]
    pub fn of(Area { x, y, width, height }: Area) -> Self {
        let [width, height] = [width, height].map(|tiles| Some(tiles.max(0) as u32));
        Self { x, y: Some(y), width, height }
    }
}

#[cfg(feature = "study")]
pub fn write(tick: u32, edit: &Edit) -> AsTyped<AnyEdit> {
    use sloshbox_kit::fields_of;

    let point = |Spot { x, y }| [x, y];
    let rectangle = |area| fields_of(&Rectangle::of(area));
    let (what, place) = match edit.clone() {
        Edit::Paint { shape, with } => {
            let shape = match shape {
                Shape::Rectangle(area) => rectangle(area),
                Shape::Stroke { points, size } => {
                    let stroke = points.into_iter().map(point).collect();
                    fields_of(&Stroke { stroke, size: Some(size.max(0) as u32) })
                }
                Shape::Fill(spot) => fields_of(&Fill { fill: point(spot) }),
            };
            (fields_of(&Paint { paint: with }), shape)
        }
        Edit::Paste { at, rows } => {
            (fields_of(&Paste { paste: rows, x: at.x, y: Some(at.y) }), Vec::new())
        }
        Edit::Move { area, to } => (fields_of(&Move { to: point(to) }), rectangle(area)),
        Edit::Mirror { area, upside_down } => {
            let mirror = if upside_down { Direction::TopBottom } else { Direction::LeftRight };
            (fields_of(&Mirror { mirror }), rectangle(area))
        }
        Edit::Adjust { part, key, value } => {
            (fields_of(&Adjust { adjust: part, key, value }), Vec::new())
        }
        // These fold into the start and are never recorded.
        Edit::Resize { .. } | Edit::Set { .. } | Edit::Build { .. } => return AsTyped::new(()),
    };
    let fields = [fields_of(&Stamp { tick }), what, place].into_iter().flatten();
    AsTyped::new(serde_json::Value::from_iter(fields))
}
