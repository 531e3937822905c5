//! Reading scenario files: an envelope round the fields that the model reads. See `docs/scenarios.md`.

use crate::kept::Kept;
use crate::{Scenario, json, models};
use serde_json::Value;
use sloshbox_kit::text::count;
use sloshbox_kit::{Area, Edit, Fields, Place, Result, Shape, Spot, refuse};

pub const VERSION: u32 = 1;
/// Far past any map, and far short of overflow.
const FURTHEST: u32 = 1 << 20;
/// In tiles. An edit at tick 0 builds the whole start again.
const MOST_START_WORK: u64 = 20_000_000;
const MOST_NOTICES: usize = 20;
pub const MIRRORS: [&str; 2] = ["left-right", "top-bottom"];

pub fn read(text: &str) -> Result<Scenario> {
    let mut notices = Vec::new();
    let mut fields = Fields::of(json::read(text, &mut notices)?).at("the file")?;
    match fields.whole("sloshbox", u32::MAX)? {
        None | Some(VERSION) => {}
        Some(0) => refuse!("\"sloshbox\" must be {VERSION}"),
        Some(newer) => refuse!(
            Newer: "the file is from a newer Sloshbox: it has format {newer}, and this release reads {VERSION}"
        ),
    }
    let model = models::named(&fields.text("model")?.unwrap_or("oni".into()))?;
    let revision = fields.whole("revision", u32::MAX)?.unwrap_or(model.revision);
    if revision > model.revision {
        refuse!(Newer: "the file is from a newer Sloshbox: it needs revision {revision} of the rules");
    }
    let mut scenario = Scenario::new(model, revision, (model.read)(&mut fields)?);
    scenario.set_title(&fields.text("title")?.unwrap_or_default())?;
    let mut start_work = 0;
    let mut ignored_in_edits = Vec::new();
    for (number, edit) in (1..).zip(fields.list("edits")?.unwrap_or_default()) {
        let make = |(tick, edit)| {
            start_work += if tick == 0 { scenario.work_a_tick().max(1000) } else { 0 };
            if start_work > MOST_START_WORK {
                refuse!(PastLimit: "too many edits at tick 0 for a scene of this size; put them in its start");
            }
            scenario.edit_as_saved(tick, &edit)
        };
        let mut ignored = Vec::new();
        read_edit(edit, &mut ignored).and_then(make).at(&format!("edit {number}"))?;
        ignored_in_edits.extend(ignored.iter().map(|notice| format!("Edit {number}: {notice}")));
    }
    notices.extend(abridged(ignored_in_edits));
    scenario.set_tick(fields.whole("tick", u32::MAX)?.unwrap_or(0))?;
    if let Some(selection) = fields.take("selection") {
        let ignored = read_selection(selection, &mut scenario).at("\"selection\"")?;
        notices.extend(ignored.iter().map(|notice| format!("The selection: {notice}")));
    }
    if let Some(kept) = fields.take("kept") {
        scenario.kept = read_kept(kept, &mut notices).at("\"kept\"")?.into();
    }
    fields.take("gallery");
    fields.take("$schema");
    scenario.notices.extend(notices);
    scenario.notices.extend(fields.finish()?);
    Ok(scenario)
}

/// A program that writes edits may put the same stray field into thousands of them.
fn abridged(mut notices: Vec<String>) -> Vec<String> {
    if notices.len() > MOST_NOTICES {
        let more = count(notices.len() - MOST_NOTICES, "more field");
        notices.truncate(MOST_NOTICES);
        notices.push(format!("Also ignored: {more} of edits."));
    }
    notices
}

/// Selects the area, and says what was ignored.
fn read_selection(value: Value, scenario: &mut Scenario) -> Result<Vec<String>> {
    let mut fields = Fields::of(value)?;
    let area = read_area(&mut fields)?;
    scenario.select(Some(area));
    let mut notices = fields.notices();
    if scenario.selection() != Some(area) {
        notices.push("What lies outside the scene was left out.".into());
    }
    Ok(notices)
}

fn read_kept(value: Value, notices: &mut Vec<String>) -> Result<Kept> {
    let mut fields = Fields::of(value)?;
    let settings = match fields.take("settings") {
        None => String::new(),
        Some(settings) if settings.is_object() => settings.to_string(),
        Some(_) => refuse!("\"settings\": expected an object, in {{ }}"),
    };
    let edits = fields.list("edits")?.unwrap_or_default();
    fields.refuse_others()?;
    Kept::check_count(edits.len())?;
    let mut ignored = Vec::new();
    let read = |edit| read_edit(edit, &mut ignored);
    let mut edits: Vec<_> = edits.into_iter().map(read).collect::<Result<_>>()?;
    notices.extend(abridged(ignored).iter().map(|notice| format!("A kept edit: {notice}")));
    edits.sort_by_key(|(time, _)| *time);
    Ok(Kept { settings, edits })
}

fn read_signed(value: Value) -> Result<i32> {
    match Fields::as_text(value)?.trim().parse::<i32>() {
        Ok(n) if n.unsigned_abs() <= FURTHEST => Ok(n),
        _ => refuse!("a position must be a whole number near the map"),
    }
}

fn read_spot(fields: &mut Fields) -> Result<Spot> {
    let Some(x) = fields.take("x") else { refuse!("\"x\" is missing") };
    Ok(Spot::new(
        read_signed(x).at("\"x\"")?,
        fields.take("y").map_or(Ok(0), read_signed).at("\"y\"")?,
    ))
}

fn read_area(fields: &mut Fields) -> Result<Area> {
    let Spot { x, y } = read_spot(fields)?;
    let mut side = |name| Ok(fields.whole(name, FURTHEST)?.unwrap_or(1) as i32);
    Ok(Area::new(x, y, side("width")?, side("height")?))
}

fn read_point(value: Value) -> Result<Spot> {
    match value {
        Value::Array(pair) if pair.len() == 2 => {
            Ok(Spot::new(read_signed(pair[0].clone())?, read_signed(pair[1].clone())?))
        }
        _ => refuse!("a point is [x, y]"),
    }
}

fn read_edit(value: Value, notices: &mut Vec<String>) -> Result<(u32, Edit)> {
    let mut fields = Fields::of(value)?;
    let Some(tick) = fields.whole("tick", u32::MAX)? else { refuse!("\"tick\" is missing") };
    let edit = if let Some(with) = fields.text("paint")? {
        Edit::Paint { shape: read_shape(&mut fields)?, with }
    } else if let Some(rows) = fields.list("paste")? {
        Edit::Paste {
            at: read_spot(&mut fields)?,
            rows: rows.into_iter().map(Fields::as_text).collect::<Result<_>>()?,
        }
    } else if let Some(to) = fields.take("move") {
        Edit::Move { area: read_area(&mut fields)?, to: read_point(to)? }
    } else if let Some(way) = fields.text("mirror")? {
        let Some(way) = MIRRORS.iter().position(|name| way.eq_ignore_ascii_case(name)) else {
            refuse!("\"mirror\" is \"{}\" or \"{}\"", MIRRORS[0], MIRRORS[1]);
        };
        Edit::Mirror { area: read_area(&mut fields)?, upside_down: way == 1 }
    } else if let Some(part) = fields.text("adjust")? {
        let mut text = |name| fields.text(name).map(Option::unwrap_or_default);
        Edit::Adjust { part, key: text("key")?, value: text("value")? }
    } else {
        refuse!("it needs one of \"paint\", \"paste\", \"move\", \"mirror\" and \"adjust\"");
    };
    notices.extend(fields.finish()?);
    Ok((tick, edit))
}

fn read_shape(fields: &mut Fields) -> Result<Shape> {
    if let Some(points) = fields.list("stroke")? {
        return Ok(Shape::Stroke {
            points: points.into_iter().map(read_point).collect::<Result<_>>()?,
            size: fields.whole("size", FURTHEST)?.unwrap_or(1) as i32,
        });
    }
    Ok(match fields.take("fill") {
        Some(point) => Shape::Fill(read_point(point)?),
        None => Shape::Rectangle(read_area(fields)?),
    })
}
