//! The contents of a link, format 1. Once released it is frozen, except for new kinds of edit.

use crate::kept::Kept;
use crate::notes::{Note, Viewpoint};
use crate::{Scenario, models};
use serde::{Deserialize, Serialize};
use sloshbox_kit::map::TALLEST;
use sloshbox_kit::{Area, Edit, Result, Shape, Spot, packing, refuse};

/// The scenario's edits follow it, to the end of the bytes.
#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    model: &'a str,
    revision: u32,
    title: &'a str,
    tick: u32,
    /// Nothing, or x and y, or those and a width and a height.
    selection: Vec<i16>,
    start: &'a [u8],
}

#[derive(Serialize, Deserialize)]
struct PackedEdit {
    ticks_since_last: u32,
    kind: u8,
    text: String,
    numbers: Vec<i16>,
}

const STROKE: u8 = 0;
const RECTANGLE: u8 = 1;
const FILL: u8 = 2;
const PASTE: u8 = 3;
const MOVE: u8 = 4;
const MIRROR: u8 = 5;
/// Its text is three lines: the part, the key and the value.
const ADJUST: u8 = 6;
/// No edit: its text is the settings kept for other models, and the edits after it are kept too.
const KEPT: u8 = 7;
/// No edit. Its ticks count from 0, and its numbers are its tile, if it has one.
const NOTE: u8 = 8;
/// No edit. Its text is two lines, the overlay and the form, and its numbers are any tiles in view.
const VIEWPOINT: u8 = 9;

pub fn pack(scenario: &Scenario) -> Vec<u8> {
    let envelope = Envelope {
        model: scenario.model.id,
        revision: scenario.model.revision,
        title: &scenario.title,
        tick: scenario.tick,
        selection: scenario.selection().map_or(Vec::new(), |area| {
            let needed = if area.tiles() == 1 { 2 } else { 4 };
            corner_and_size(area)[..needed].iter().map(|&n| n as i16).collect()
        }),
        start: &scenario.start.pack(),
    };
    let mut bytes = Vec::new();
    packing::put(&mut bytes, &envelope);
    pack_edits(&mut bytes, &mut scenario.edits.iter().map(|(tick, edit)| (*tick, &**edit)));
    pack_notes(&mut bytes, scenario);
    if !scenario.kept.is_empty() {
        let text = scenario.kept.settings.clone();
        packing::put(
            &mut bytes,
            &PackedEdit { ticks_since_last: 0, kind: KEPT, text, numbers: Vec::new() },
        );
        pack_edits(&mut bytes, &mut scenario.kept.edits.iter().map(|(time, edit)| (*time, edit)));
    }
    bytes
}

/// Whether a link can hold all of an edit's numbers.
pub fn can_hold(edit: &Edit) -> bool {
    pack_edit(edit).is_none_or(|(.., numbers)| numbers.iter().all(|&n| i16::try_from(n).is_ok()))
}

fn pack_edits(bytes: &mut Vec<u8>, edits: &mut dyn Iterator<Item = (u32, &Edit)>) {
    let mut last_tick = 0;
    for (tick, edit) in edits {
        if let Some((kind, text, numbers)) = pack_edit(edit) {
            let numbers = numbers.into_iter().map(|n| n as i16).collect();
            packing::put(
                bytes,
                &PackedEdit { ticks_since_last: tick - last_tick, kind, text, numbers },
            );
            last_tick = tick;
        }
    }
}

fn pack_notes(bytes: &mut Vec<u8>, scenario: &Scenario) {
    let mut put = |ticks_since_last, kind, text, numbers: &[i32]| {
        let numbers = numbers.iter().map(|&n| n as i16).collect();
        packing::put(bytes, &PackedEdit { ticks_since_last, kind, text, numbers });
    };
    for Note { text, at, tick } in &scenario.notes {
        put(*tick, NOTE, text.clone(), at.map(|spot| [spot.x, spot.y]).as_slice().as_flattened());
    }
    if scenario.viewpoint != Viewpoint::default() {
        let Viewpoint { tiles, overlay, form } = &scenario.viewpoint;
        let numbers = tiles.map(corner_and_size);
        put(0, VIEWPOINT, format!("{overlay}\n{form}"), numbers.as_slice().as_flattened());
    }
}

fn unpack_note(packed: PackedEdit, scenario: &mut Scenario) -> Result<()> {
    let PackedEdit { ticks_since_last: tick, kind, text, numbers } = packed;
    let number = |n: usize| numbers.get(n).map(|&it| i32::from(it));
    let at = number(0).zip(number(1)).map(|(x, y)| Spot::new(x, y));
    if kind == NOTE {
        return scenario.add_note(Note { text, at, tick });
    }
    let size = number(2).zip(number(3));
    let tiles = at.zip(size).map(|(at, (width, height))| Area::new(at.x, at.y, width, height));
    let (overlay, form) = text.split_once('\n').unwrap_or_default();
    scenario.set_viewpoint(Viewpoint { tiles, overlay: overlay.into(), form: form.into() })
}

pub fn unpack(mut bytes: &[u8]) -> Result<Scenario> {
    let envelope: Envelope = packing::take(&mut bytes)?;
    let model =
        models::is_released(envelope.model).then(|| models::named(envelope.model)).transpose()?;
    let Some(model) = model.filter(|model| envelope.revision <= model.revision) else {
        refuse!(Newer: "it is from a newer Sloshbox, with rules that this release lacks")
    };
    let mut scenario = Scenario::new(model, (model.unpack)(envelope.start)?);
    scenario.set_title(envelope.title)?;
    scenario.set_tick(envelope.tick)?;
    scenario.select(match envelope.selection[..] {
        [x, y] => Some(Area::new(x.into(), y.into(), 1, 1)),
        [x, y, width, height] => Some(Area::new(x.into(), y.into(), width.into(), height.into())),
        _ => None,
    });
    let mut tick = 0u32;
    while !bytes.is_empty() {
        let packed: PackedEdit = packing::take(&mut bytes)?;
        if packed.kind == KEPT {
            scenario.kept = Kept { settings: packed.text, edits: unpack_kept_edits(bytes)? }.into();
            break;
        }
        if [NOTE, VIEWPOINT].contains(&packed.kind) {
            unpack_note(packed, &mut scenario)?;
            continue;
        }
        tick = tick.saturating_add(packed.ticks_since_last);
        if tick == 0 {
            refuse!(Damaged: "its contents cannot be read");
        }
        scenario.edit_as_saved(tick, &unpack_edit(packed)?)?;
    }
    scenario.tell_of_corrections(envelope.revision);
    Ok(scenario)
}

fn unpack_kept_edits(mut bytes: &[u8]) -> Result<Vec<(u32, Edit)>> {
    let mut edits = Vec::new();
    let mut time = 0u32;
    while !bytes.is_empty() {
        let packed: PackedEdit = packing::take(&mut bytes)?;
        time = time.saturating_add(packed.ticks_since_last);
        edits.push((time, unpack_edit(packed)?));
        Kept::check_count(edits.len())?;
    }
    Ok(edits)
}

fn corner_and_size(area: Area) -> [i32; 4] {
    [area.x, area.y, area.width, area.height]
}

fn pack_edit(edit: &Edit) -> Option<(u8, String, Vec<i32>)> {
    Some(match edit {
        Edit::Paint { shape: Shape::Stroke { points, size }, with } => {
            // Steps from point to point are small and repeat, so they deflate well.
            let mut numbers = vec![*size];
            let mut last = Spot::default();
            for &point in points {
                numbers.extend([point.x - last.x, point.y - last.y]);
                last = point;
            }
            (STROKE, with.clone(), numbers)
        }
        Edit::Paint { shape: Shape::Rectangle(area), with } => {
            (RECTANGLE, with.clone(), corner_and_size(*area).into())
        }
        Edit::Paint { shape: Shape::Fill(spot), with } => {
            (FILL, with.clone(), vec![spot.x, spot.y])
        }
        Edit::Paste { at, rows } => (PASTE, rows.join("\n"), vec![at.x, at.y]),
        Edit::Move { area, to } => {
            (MOVE, String::new(), [&corner_and_size(*area)[..], &[to.x, to.y]].concat())
        }
        Edit::Mirror { area, upside_down } => (
            MIRROR,
            String::new(),
            [&corner_and_size(*area)[..], &[(*upside_down).into()]].concat(),
        ),
        Edit::Adjust { part, key, value } => {
            (ADJUST, format!("{part}\n{key}\n{value}"), Vec::new())
        }
        // These fold into the start and are never recorded.
        Edit::Resize { .. } | Edit::Set { .. } | Edit::Build { .. } => return None,
    })
}

fn unpack_edit(PackedEdit { kind, text, numbers, .. }: PackedEdit) -> Result<Edit> {
    let numbers: Vec<i32> = numbers.into_iter().map(i32::from).collect();
    let paint = |shape| Edit::Paint { shape, with: text.clone() };
    Ok(match (kind, &numbers[..]) {
        (STROKE, &[size, ref steps @ ..]) => {
            let walk = |point: &mut Spot, &[dx, dy]: &[i32; 2]| {
                *point = Spot::new(point.x.saturating_add(dx), point.y.saturating_add(dy));
                Some(*point)
            };
            paint(Shape::Stroke {
                points: steps.as_chunks().0.iter().scan(Spot::default(), walk).collect(),
                size,
            })
        }
        (RECTANGLE, &[x, y, width, height]) => {
            paint(Shape::Rectangle(Area::new(x, y, width, height)))
        }
        (FILL, &[x, y]) => paint(Shape::Fill(Spot::new(x, y))),
        (PASTE, &[x, y]) => Edit::Paste {
            at: Spot::new(x, y),
            rows: text.lines().take(TALLEST as usize + 1).map(str::to_owned).collect(),
        },
        (MOVE, &[x, y, width, height, to_x, to_y]) => {
            Edit::Move { area: Area::new(x, y, width, height), to: Spot::new(to_x, to_y) }
        }
        (MIRROR, &[x, y, width, height, way]) => {
            Edit::Mirror { area: Area::new(x, y, width, height), upside_down: way != 0 }
        }
        (ADJUST, []) => {
            let mut lines = text.splitn(3, '\n').map(str::to_owned);
            let mut line = || lines.next().unwrap_or_default();
            Edit::Adjust { part: line(), key: line(), value: line() }
        }
        _ => {
            refuse!(Newer: "it is from a newer Sloshbox, with a kind of edit that this release lacks")
        }
    })
}
