//! A drawing in a link and in a file. A released layout is frozen: add a new one beside it.
//!
//! In a link: the number of settings that are not the usual ones, each as its key and its text;
//! the width and the height; then runs of equal tokens in reading order, each a length and the
//! token, which is empty for vacuum.

use crate::settings::{Parameter, Settings};
use crate::{Changes, Drawing};
use sloshbox_kit::{Result, map, packing, refuse};

impl Drawing {
    pub fn pack(&self) -> Vec<u8> {
        let (settings, parameters) = (&self.settings, self.settings.parameters());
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
        let (area, mut changes) =
            (map::checked_size(width.into(), height.into())?, Changes::default());
        while changes.spots.len() < area.tiles() {
            let (length, text): (usize, &str) = packing::take(&mut bytes)?;
            let filled = changes.spots.len();
            if !(1..=area.tiles() - filled).contains(&length) {
                refuse!("its tiles do not fit its map");
            }
            let spots = (filled..filled + length).map(|n| area.nth(n));
            changes.push(spots, if text.is_empty() { "." } else { text }, settings.liquid)?;
        }
        Ok(Self::new(area, settings, changes))
    }

    /// The fields of a scenario file.
    #[cfg(feature = "study")]
    pub fn write(&self) -> Vec<(&'static str, serde_json::Value)> {
        use crate::settings::Kind;

        let settings = &self.settings;
        let field = |parameter: &'static Parameter| {
            let value = match parameter.kind {
                Kind::Slider { .. } => {
                    sloshbox_kit::mass::as_printed(settings.of(parameter)).into()
                }
                Kind::Switch => settings.is_on(parameter).into(),
                Kind::Liquid => settings.text(parameter).into(),
                Kind::Seed => settings.seed.into(),
                Kind::Reactions => settings.text(parameter).lines().collect(),
                Kind::Verbatim => settings.verbatim.get(parameter.key)?.clone(),
            };
            Some((parameter.key, value))
        };
        let map = self.rows(&|token| token.write(Some(settings.liquid)));
        settings.parameters().into_iter().filter_map(field).chain([("map", map.into())]).collect()
    }
}
