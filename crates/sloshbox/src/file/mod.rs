//! Scenario files: an envelope round the fields that the model reads. See `docs/scenarios.md`.
//! The comments on the structs and their fields are the descriptions in the schema.

mod edit;
mod notes;
mod schema;

#[cfg(feature = "study")]
pub use schema::schema;

use crate::kept::Kept;
use crate::scenario::LONGEST_TITLE;
use crate::{Scenario, json, models};
use edit::{AnyEdit, Rectangle};
use notes::{NoteFile, ViewFile};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sloshbox_kit::text::count;
use sloshbox_kit::{AsTyped, Fields, Place, Result, refuse};
use std::collections::BTreeMap;

const VERSION: u32 = 1;
/// In tiles. An edit at tick 0 builds the whole start again.
const MOST_START_WORK: u64 = 20_000_000;
const MOST_NOTICES: usize = 20;

/// What comes before the model's fields.
#[derive(Serialize, Deserialize, JsonSchema)]
struct Header {
    /// The format's version
    #[schemars(range(min = VERSION, max = VERSION))]
    sloshbox: Option<u32>,
    model: Option<String>,
    /// Of the model's rules
    revision: Option<u32>,
    #[schemars(length(max = LONGEST_TITLE))]
    title: Option<String>,
}

/// What comes after the model's fields.
#[derive(Serialize, Deserialize, JsonSchema)]
struct Footer {
    edits: Option<Vec<AsTyped<AnyEdit>>>,
    /// The tick at which the page opens
    tick: Option<u32>,
    selection: Option<AsTyped<Rectangle>>,
    notes: Option<Vec<NoteFile>>,
    view: Option<ViewFile>,
    kept: Option<KeptFile>,
    /// Where a built-in scene is listed
    gallery: Option<AsTyped<BTreeMap<String, String>>>,
    #[serde(rename = "$schema")]
    schema: Option<AsTyped<String>>,
}

/// What a switch of model could not carry over. The ticks of its edits are 60ths of a second
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Kept")]
struct KeptFile {
    settings: Option<BTreeMap<String, Value>>,
    #[serde(default)]
    edits: Vec<AsTyped<AnyEdit>>,
}

pub fn read(text: &str) -> Result<Scenario> {
    let mut notices = Vec::new();
    let mut fields = Fields::of(json::read(text, &mut notices)?).at("the file")?;
    let (mut scenario, revision) = read_start(&mut fields)?;
    let footer: Footer = fields.read()?;
    notices.extend(make_edits(footer.edits.unwrap_or_default(), &mut scenario)?);
    scenario.set_tick(footer.tick.unwrap_or(0))?;
    if let Some(selection) = footer.selection {
        let ignored = select(selection.0, &mut scenario).at("\"selection\"")?;
        notices.extend(ignored.iter().map(|notice| format!("The selection: {notice}")));
    }
    footer.notes.into_iter().flatten().try_for_each(|note| note.add_to(&mut scenario))?;
    footer.view.map_or(Ok(()), |view| view.add_to(&mut scenario)).at("\"view\"")?;
    if let Some(kept) = footer.kept {
        scenario.kept = kept.read(&mut notices).at("\"kept\"")?.into();
    }
    scenario.tell_of_corrections(revision);
    scenario.notices.extend(notices);
    scenario.notices.extend(fields.finish()?);
    Ok(scenario)
}

#[cfg(feature = "study")]
pub fn write(scenario: &Scenario) -> String {
    use serde_json::json;
    use sloshbox_kit::{Report, fields_of};

    let header = Header {
        sloshbox: Some(VERSION),
        model: Some(scenario.model.id.into()),
        revision: Some(scenario.model.revision),
        title: Some(scenario.title.clone()),
    };
    let edits = scenario.edits.iter().map(|(tick, edit)| edit::write(*tick, edit));
    let kept = &scenario.kept;
    let footer = Footer {
        edits: (!scenario.edits.is_empty()).then(|| edits.collect()),
        tick: Some(scenario.tick),
        selection: scenario.selection().map(|area| AsTyped::new(json!(Rectangle::of(area)))),
        notes: NoteFile::all_of(scenario),
        view: ViewFile::of(scenario),
        kept: (!kept.is_empty()).then(|| KeptFile {
            settings: serde_json::from_str(&kept.settings).ok(),
            edits: kept.edits.iter().map(|(time, edit)| edit::write(*time, edit)).collect(),
        }),
        gallery: None,
        schema: None,
    };
    let fields = [fields_of(&header), scenario.start().write(), fields_of(&footer)];
    let fields = fields.into_iter().flatten().map(|(key, value)| (key, Report::Whole(value)));
    crate::export::in_order(fields.collect())
}

/// Also gives the revision of the rules that the file was saved under.
fn read_start(fields: &mut Fields) -> Result<(Scenario, u32)> {
    let header: Header = fields.read()?;
    match header.sloshbox {
        None | Some(VERSION) => {}
        Some(0) => refuse!("\"sloshbox\" must be {VERSION}"),
        Some(newer) => refuse!(
            Newer: "the file is from a newer Sloshbox: it has format {newer}, and this release reads {VERSION}"
        ),
    }
    let model = models::named(header.model.as_deref().unwrap_or(models::DEFAULT))?;
    let revision = header.revision.unwrap_or(model.revision);
    if revision > model.revision {
        refuse!(Newer: "the file is from a newer Sloshbox: it needs revision {revision} of the rules");
    }
    let mut scenario = Scenario::new(model, (model.read)(fields)?);
    scenario.set_title(&header.title.unwrap_or_default())?;
    Ok((scenario, revision))
}

/// Says what was ignored.
fn make_edits(edits: Vec<AsTyped<AnyEdit>>, scenario: &mut Scenario) -> Result<Vec<String>> {
    let mut start_work = 0;
    let mut notices = Vec::new();
    for (number, edit) in (1..).zip(edits) {
        let make = |(tick, edit)| {
            start_work += if tick == 0 { scenario.work_a_tick().max(1000) } else { 0 };
            if start_work > MOST_START_WORK {
                refuse!(PastLimit: "too many edits at tick 0 for a scene of this size; put them in its start");
            }
            scenario.edit_as_saved(tick, &edit)
        };
        let mut ignored = Vec::new();
        edit::read(edit, &mut ignored).and_then(make).at(&format!("edit {number}"))?;
        notices.extend(ignored.iter().map(|notice| format!("Edit {number}: {notice}")));
    }
    Ok(abridged(notices))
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

/// Says what was ignored.
fn select(selection: Value, scenario: &mut Scenario) -> Result<Vec<String>> {
    let mut fields = Fields::of(selection)?;
    let area = Rectangle::read(&mut fields)?;
    scenario.select(Some(area));
    // A slip here changes no result. As fields of their own, the others are all just reported.
    let others = fields.others().map(|(key, value)| (key, value.clone())).collect();
    let mut notices = Fields::of(others)?.finish()?;
    if scenario.selection() != Some(area) {
        notices.push("What lies outside the scene was left out.".into());
    }
    Ok(notices)
}

impl KeptFile {
    fn read(self, notices: &mut Vec<String>) -> Result<Kept> {
        Kept::check_count(self.edits.len())?;
        let mut ignored = Vec::new();
        let mut edits = Vec::new();
        for (number, edit) in (1..).zip(self.edits) {
            let (time, edit) = edit::read(edit, &mut ignored).at(&format!("edit {number}"))?;
            if !crate::link::format1::can_hold(&edit) {
                refuse!("edit {number} lies too far from the map");
            }
            edits.push((time, edit));
        }
        edits.sort_by_key(|(time, _)| *time);
        notices.extend(abridged(ignored).iter().map(|notice| format!("A kept edit: {notice}")));
        let settings = self.settings.map(|settings| Value::from_iter(settings).to_string());
        Ok(Kept { settings: settings.unwrap_or_default(), edits })
    }
}
