//! A plan as the fields of a scenario file.

use crate::cube::{Cube, LARGEST, Span};
use crate::flood::Flow;
use crate::land::Land;
use crate::plan::{MOST_PUTS, MOST_SOURCES, Plan, Source};
use crate::thing::{Thing, on_map, read_supply};
use serde_json::{Value, json};
use sloshbox_kit::text::{is_blank, quote};
use sloshbox_kit::{Fields, Place, Result, names, number, refuse};

/// Over the tallest column, unless the file gives a height.
const USUAL_HEADROOM: u32 = 6;

fn read_settings(plan: &mut Plan, fields: &mut Fields, keys: &[&'static str]) -> Result<()> {
    for key in keys {
        if let Some(text) = fields.text(key)? {
            plan.set(key, &text).at(&quote(key))?;
        }
    }
    Ok(())
}

pub fn read(fields: &mut Fields) -> Result<Plan> {
    let mut plan = Plan {
        land: Land::Grown { width: 48, depth: 48, seed: 0, relief: 0, has_caves: false },
        height: 0,
        puts: Vec::new(),
        sources: Vec::new(),
        full: 7,
        evaporation: 0.02,
        flows_out: true,
        seed: 0,
    };
    match fields.take("terrain") {
        Some(Value::Array(rows)) => plan.land = read_rows(rows).at("\"terrain\"")?,
        Some(recipe @ Value::Object(_)) => {
            let mut recipe = Fields::of(recipe)?;
            read_settings(&mut plan, &mut recipe, &["width", "depth", "land", "relief", "caves"])
                .at("\"terrain\"")?;
            recipe.refuse_others().at("\"terrain\"")?;
        }
        _ => refuse!(
            "\"terrain\" must be a list of rows, or {{\"width\": 48, \"depth\": 48, \"relief\": 12}}"
        ),
    }
    plan.height = ((plan.land.tallest() + USUAL_HEADROOM) as i32).min(LARGEST[1]);
    read_settings(&mut plan, fields, &["height", "full", "evaporation", "flow_out", "seed"])?;
    if plan.land.tallest() as i32 > plan.height {
        refuse!(
            "the terrain is {} cubes high, which is past the \"height\" of {}",
            plan.land.tallest(),
            plan.height
        );
    }
    let size = plan.size();
    plan.puts = fields.each("boxes", "box", MOST_PUTS, &mut |fields| {
        let at = read_position(fields, "at", None)?;
        match Thing::read(&fields.text("put")?.unwrap_or_default())? {
            Thing::Source(..) => refuse!("a source belongs in \"sources\""),
            thing => Ok((Span::between(at, read_position(fields, "to", Some(at))?), thing)),
        }
        .and_then(|(span, thing)| Ok((on_map(span, LARGEST)?, thing)))
    })?;
    plan.check_puts()?;
    plan.sources = fields.each("sources", "source", MOST_SOURCES, &mut |fields| {
        let at = read_position(fields, "at", None)?;
        Ok(Source {
            at: Cube::new(on_map(Span::between(at, at), size)?.low),
            flow: Flow::ALL[fields
                .text("flow")?
                .map_or(Ok(0), |text| names::one_of(&text, "flow", &Flow::NAMES))?],
            supply: fields
                .text("supply")?
                .map_or(Ok(7), |text| read_supply(&text))
                .at("\"supply\"")?,
        })
    })?;
    Ok(plan)
}

fn read_position(
    fields: &mut Fields,
    name: &'static str,
    usual: Option<[i32; 3]>,
) -> Result<[i32; 3]> {
    match (fields.numbers::<3>(name, [-1e6, 1e6])?, usual) {
        (Some(at), _) if at.iter().all(|along| along.fract() == 0.0) => {
            Ok(at.map(|along| along as i32))
        }
        (None, Some(usual)) => Ok(usual),
        _ => refuse!("it needs \"{name}\": [x, y, z], in whole cubes"),
    }
}

fn read_rows(rows: Vec<Value>) -> Result<Land> {
    let mut read: Vec<Vec<u8>> = Vec::new();
    for row in rows {
        let (z, words) = (
            read.len(),
            match row {
                Value::Array(words) => {
                    words.into_iter().map(Fields::as_text).collect::<Result<Vec<_>>>()?.join(" ")
                }
                row => Fields::as_text(row)?,
            },
        );
        let words: Vec<_> = words
            .split(|c| is_blank(c) || c == ',' || c == ';')
            .filter(|it| !it.is_empty())
            .take(1000)
            .collect();
        if words.is_empty() {
            continue;
        }
        if words.len() > LARGEST[0] as usize || z == LARGEST[2] as usize {
            refuse!(PastLimit: "the map is past the limit of {} x {} columns", LARGEST[0], LARGEST[2]);
        }
        if let Some(first) = read.first().filter(|first| first.len() != words.len()) {
            refuse!("row z = {z} has {} columns, but the first has {}", words.len(), first.len());
        }
        let column = |(x, word): (usize, &&str)| {
            number::whole(word, "height", LARGEST[1] as u32)
                .map(|cubes| cubes as u8)
                .map_err(|it| it.at(&format!("x = {x}, z = {z}")))
        };
        read.push(words.iter().enumerate().map(column).collect::<Result<_>>()?);
    }
    if read.is_empty() {
        refuse!("it has no rows");
    }
    Ok(Land::Listed(read))
}

pub fn write(plan: &Plan) -> Vec<(&'static str, Value)> {
    let row = |row: &Vec<u8>| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
    let terrain = match &plan.land {
        Land::Listed(rows) => rows.iter().map(row).collect(),
        Land::Grown { width, depth, seed, relief, has_caves } => {
            json!({"width": width, "depth": depth, "land": seed, "relief": relief, "caves": has_caves})
        }
    };
    let put = |(span, thing): &(Span, Thing)| {
        let mut value = json!({"put": thing.to_string(), "at": span.low});
        (span.volume() > 1).then(|| value["to"] = json!(span.high));
        value
    };
    let source =
        |it: &Source| json!({"at": it.at.xyz(), "flow": it.flow.name(), "supply": it.supply});
    vec![
        ("height", plan.height.into()),
        ("full", plan.full.into()),
        ("evaporation", plan.evaporation.into()),
        ("flow_out", plan.flows_out.into()),
        ("seed", plan.seed.into()),
        ("terrain", terrain),
        ("boxes", plan.puts.iter().map(put).collect()),
        ("sources", plan.sources.iter().map(source).collect()),
    ]
}
