//! A comparison in files and links: its arrangement, and then its drawing.

use crate::arrangement::{self, Arrangement, SECONDS, TICKS};
use crate::candidates;
use crate::comparison::Comparison;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sloshbox_grid::Drawing;
use sloshbox_kit::side_by_side::SideBySide;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Export, Fields, Place, Report, Result, World, fields_of, packing};

/// The fields of [`ArrangementFile`].
pub const ARRANGEMENT_KEYS: [&str; 3] = ["methods", "align", "lead"];

#[derive(Serialize, Deserialize, JsonSchema)]
struct ArrangementFile {
    /// Two or more. All of them by default
    #[schemars(extend("items" = {"enum": candidates::ids()}))]
    methods: Option<Vec<String>>,
    /// By ticks, all step together
    #[schemars(extend("enum" = [SECONDS, TICKS]))]
    align: Option<String>,
    /// The method whose masses History, Chart, Ask and Check read
    #[schemars(extend("enum" = candidates::ids()))]
    lead: Option<String>,
}

pub fn read(fields: &mut Fields) -> Result<Box<dyn World>> {
    let ArrangementFile { methods, align, lead } = fields.read()?;
    let mut arrangement = Arrangement::default();
    if let Some(ids) = methods {
        arrangement.chosen = 0;
        for id in ids {
            arrangement.chosen |= 1 << arrangement::place_of(&id).at("\"methods\"")?;
        }
    }
    for (key, text) in [("align", align), ("lead", lead)] {
        if let Some(text) = text {
            arrangement.set(key, &text).at(&quote(key))?;
        }
    }
    let drawing = Drawing::read(fields, &candidates::all_parameters())?;
    Comparison::new(drawing.into(), arrangement).map(SideBySide::start)
}

pub fn schema(generator: &mut SchemaGenerator) -> Schema {
    let own = ArrangementFile::json_schema(generator);
    let mut schema = Drawing::schema(&candidates::all_parameters());
    if let Some(properties) = schema.get_mut("properties") {
        for key in ARRANGEMENT_KEYS {
            properties[key] = own.as_value()["properties"][key].clone();
        }
    }
    schema
}

pub fn unpack(mut bytes: &[u8]) -> Result<Box<dyn World>> {
    let (chosen, lead, by_seconds) = packing::take(&mut bytes)?;
    let drawing = Drawing::unpack(bytes, &candidates::all_parameters())?;
    Comparison::new(drawing.into(), Arrangement { chosen, lead, by_seconds }).map(SideBySide::start)
}

impl Export for Comparison {
    fn write(&self) -> Vec<(&'static str, Value)> {
        let arrangement = self.arrangement;
        let file = ArrangementFile {
            methods: Some(arrangement.methods().map(|method| method.model.id.into()).collect()),
            align: Some(arrangement.alignment().into()),
            lead: Some(arrangement.lead_id().into()),
        };
        [fields_of(&file), self.drawing.write()].concat()
    }

    fn pack(&self) -> Vec<u8> {
        let Arrangement { chosen, lead, by_seconds } = self.arrangement;
        let mut bytes = Vec::new();
        packing::put(&mut bytes, &(chosen, lead, by_seconds));
        bytes.extend(self.drawing.pack());
        bytes
    }

    /// All of it is in the reports of the panes, which follow.
    fn report(&self) -> Vec<(&'static str, Report<'_>)> {
        Vec::new()
    }
}
