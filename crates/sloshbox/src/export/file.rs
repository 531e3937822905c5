//! Writing scenario files.

use crate::Scenario;
use crate::file::{MIRRORS, VERSION};
use crate::kept::Kept;
use serde_json::Value;
use sloshbox_kit::{Area, Edit, Report, Shape, Spot};

pub fn write(scenario: &Scenario) -> String {
    let mut fields = vec![
        ("sloshbox", VERSION.into()),
        ("model", scenario.model.id.into()),
        ("revision", scenario.model.revision.into()),
        ("title", scenario.title.as_str().into()),
    ];
    fields.extend(super::study(scenario.start()).write());
    if !scenario.edits.is_empty() {
        fields.push((
            "edits",
            scenario.edits.iter().map(|(tick, edit)| write_edit(*tick, edit)).collect(),
        ));
    }
    fields.push(("tick", scenario.tick.into()));
    fields.extend(scenario.selection.map(|area| ("selection", write_area(area))));
    if !scenario.kept.is_empty() {
        fields.push(("kept", write_kept(&scenario.kept)));
    }
    super::json::in_order(
        fields.into_iter().map(|(key, value)| (key, Report::Whole(value))).collect(),
    )
}

fn write_kept(Kept { settings, edits }: &Kept) -> Value {
    let mut kept =
        object([("edits", edits.iter().map(|(time, edit)| write_edit(*time, edit)).collect())]);
    if let Ok(settings) = serde_json::from_str(settings) {
        kept["settings"] = settings;
    }
    kept
}

fn write_area(Area { x, y, width, height }: Area) -> Value {
    object([("x", x.into()), ("y", y.into()), ("width", width.into()), ("height", height.into())])
}

fn write_edit(tick: u32, edit: &Edit) -> Value {
    let point = |spot: &Spot| Value::Array(vec![spot.x.into(), spot.y.into()]);
    let (mut value, key, what) = match edit {
        Edit::Paint { shape, with } => {
            let shape = match shape {
                Shape::Rectangle(area) => write_area(*area),
                Shape::Stroke { points, size } => object([
                    ("size", (*size).into()),
                    ("stroke", points.iter().map(point).collect()),
                ]),
                Shape::Fill(spot) => object([("fill", point(spot))]),
            };
            (shape, "paint", with.as_str().into())
        }
        Edit::Paste { at, rows } => {
            (object([("x", at.x.into()), ("y", at.y.into())]), "paste", rows.clone().into())
        }
        Edit::Move { area, to } => (write_area(*area), "move", point(to)),
        Edit::Mirror { area, upside_down } => {
            (write_area(*area), "mirror", MIRRORS[usize::from(*upside_down)].into())
        }
        Edit::Adjust { part, key, value } => (
            object([("key", key.as_str().into()), ("value", value.as_str().into())]),
            "adjust",
            part.as_str().into(),
        ),
        // These fold into the start and are never recorded.
        Edit::Resize { .. } | Edit::Set { .. } | Edit::Build { .. } => return Value::Null,
    };
    value[key] = what;
    value["tick"] = tick.into();
    value
}

fn object(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let mut object = Value::Null;
    fields.into_iter().for_each(|(key, value)| object[key] = value);
    object
}
