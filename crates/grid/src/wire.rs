//! A drawing in a link and in a file. A released layout is frozen: add a new one beside it.
//!
//! In a link: the number of settings that are not the usual ones, each as its key and its text;
//! the width and the height; then runs of equal tokens in reading order, each a length and the
//! token, which is empty for vacuum.

use crate::settings::{Parameter, Settings};
use crate::{Changes, Drawing};
use schemars::{Schema, json_schema};
use serde_json::{Map, Value, json};
use sloshbox_kit::{AsTyped, Fields, Result, Spot, map, packing, refuse};

const MAP: &str = "map";

impl Drawing {
    pub fn pack(&self) -> Vec<u8> {
        let settings = &self.settings;
        let parameters = settings.parameters();
        let usual = Settings::usual(&parameters);
        let changed: Vec<_> = parameters
            .iter()
            .filter(|it| settings.text(it) != usual.text(it))
            .map(|it| (it.key, settings.text(it)))
            .collect();
        let mut bytes = Vec::new();
        packing::put(&mut bytes, &(changed, self.area.width as u32, self.area.height as u32));
        for (length, token) in self.runs() {
            packing::put(&mut bytes, &(length, if token == "." { "" } else { &token }));
        }
        bytes
    }

    pub fn unpack(mut bytes: &[u8], parameters: &[&'static Parameter]) -> Result<Self> {
        let mut settings = Settings::usual(parameters);
        for _ in 0..packing::take::<u8>(&mut bytes)? {
            let (key, text): (&str, &str) = packing::take(&mut bytes)?;
            if parameters.iter().all(|parameter| parameter.key != key) {
                refuse!(Newer: "it is from a newer Sloshbox, with a setting that this release lacks");
            }
            settings.set(key, text)?;
        }
        let (width, height): (u32, u32) = packing::take(&mut bytes)?;
        let area = map::checked_size(width.into(), height.into())?;
        let mut changes = Changes::default();
        while changes.spots.len() < area.tiles() {
            let (length, text): (usize, &str) = packing::take(&mut bytes)?;
            let filled = changes.spots.len();
            if !(1..=area.tiles() - filled).contains(&length) {
                refuse!(Damaged: "its tiles do not fit its map");
            }
            let spots = (filled..filled + length).map(|n| area.nth(n));
            changes.push(spots, if text.is_empty() { "." } else { text }, settings.liquid)?;
        }
        Ok(Self::new(area, settings, changes))
    }

    /// Takes the settings and the map out of a scenario file.
    pub fn read(fields: &mut Fields, parameters: &[&'static Parameter]) -> Result<Self> {
        let settings = Settings::read(fields, parameters)?;
        let rows = map::Rows::of_field(fields.take(MAP).map(AsTyped::new))?;
        let changes = Changes::of_rows(&rows, Spot::default(), rows.area, settings.liquid)?;
        Ok(Self::new(rows.area, settings, changes))
    }

    /// The fields of a scenario file.
    pub fn write(&self) -> Vec<(&'static str, Value)> {
        let mut fields = self.settings.write();
        fields.push((MAP, self.rows(&|token| token.write(Some(self.settings.liquid))).into()));
        fields
    }

    /// The JSON Schema of those fields.
    pub fn schema(parameters: &[&'static Parameter]) -> Schema {
        let mut properties: Map<_, _> =
            parameters.iter().map(|it| (it.key.to_owned(), it.schema())).collect();
        let about = "Rows of map tokens, from the top";
        let rows = json!({"description": about, "type": "array", "items": {"type": "string"}});
        properties.insert(MAP.to_owned(), rows);
        json_schema!({"type": "object", "properties": properties, "required": [MAP]})
    }
}
