//! Telling what kind of thing a user has handed over, and passing it to its reader.

use crate::models::MODELS;
use crate::scenario::LONGEST_TITLE;
use crate::{Scenario, file, gallery, link};
use sloshbox_kit::{Import, Result, refuse, text};

/// The most bytes in a file or link.
pub const LARGEST_INPUT: usize = 32 << 20;

impl Scenario {
    /// Reads a scenario file, a link, a link's bare token or `scene:NAME`; with the `import`
    /// feature, also a game's own files.
    pub fn read(source: impl AsRef<[u8]>) -> Result<Self> {
        let bytes = source.as_ref();
        if bytes.len() > LARGEST_INPUT {
            refuse!("the file or link is larger than the limit of {} MB", LARGEST_INPUT >> 20);
        }
        let text = text::decode(bytes);
        let text = text.trim_matches(text::is_blank);
        if text.is_empty() {
            refuse!("there is nothing to read: the file or link is empty");
        }
        if let Some((model, import)) =
            MODELS.iter().find_map(|model| Some((model, (model.import)(text)?)))
        {
            let Import { title, world, notices } = import?;
            let mut scenario = Self::new(model, model.revision, world);
            scenario.notices = notices;
            scenario.set_title(&title.chars().take(LONGEST_TITLE).collect::<String>())?;
            return Ok(scenario);
        }
        match text.strip_prefix("scene:").or(text.split_once("#scene:").map(|parts| parts.1)) {
            _ if text.contains('{') => file::read(text),
            Some(name) => gallery::open(name),
            None => link::read(text),
        }
    }
}
