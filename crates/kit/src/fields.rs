use crate::text::{count, quote};
use crate::{Place, Problem, ProblemKind, Result, names, refuse};
use serde_json::Value;

/// Ignored fields past this many are only counted.
const MOST_NAMED: usize = 20;
/// However short its text, a parsed object takes most of a kilobyte.
const MOST_OBJECTS: usize = 700_000;

/// The fields of a JSON object, matched as people type them. Several readers may each take
/// their own, with [`Fields::read`].
#[derive(Debug)]
pub struct Fields {
    unread: Vec<(String, Value)>,
    known: Vec<&'static str>,
    /// Of what was ignored inside the fields that have been read.
    pub(crate) notices: Vec<String>,
}

impl Fields {
    pub fn of(value: Value) -> Result<Self> {
        match value {
            Value::Object(object) => Ok(Self {
                unread: object.into_iter().collect(),
                known: Vec::new(),
                notices: Vec::new(),
            }),
            _ => refuse!("expected an object, in {{ }}"),
        }
    }

    /// Refuses JSON that would not fit in memory, before it is parsed.
    #[doc(hidden)]
    pub fn limit_objects(json: &[u8]) -> Result<()> {
        let mut is_text = false;
        let mut is_escaped = false;
        let mut objects = 0;
        for &byte in json {
            objects += usize::from(byte == b'{' && !is_text);
            is_text ^= byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
        }
        if objects > MOST_OBJECTS {
            refuse!(PastLimit: "its {objects} objects are past the limit of {MOST_OBJECTS}");
        }
        Ok(())
    }

    /// Reads the JSON in a link. Its checksum has held, so whatever this release does not
    /// understand was most likely written by a later one.
    pub fn unpack<T>(bytes: &[u8], read: fn(&mut Self) -> Result<T>) -> Result<T> {
        Self::limit_objects(bytes)?;
        let Ok(file) = serde_json::from_slice(bytes) else {
            refuse!(Damaged: "its contents cannot be read")
        };
        let mut fields = Self::of(file)?;
        let found = read(&mut fields).map_err(|cause| {
            Problem::new(format!("{cause}; it may be from a newer Sloshbox"))
                .of_kind(ProblemKind::Newer)
        })?;
        if let Some((key, _)) = fields.others().next() {
            refuse!(Newer: "it is from a newer Sloshbox: this release has no setting {}", quote(key));
        }
        Ok(found)
    }

    /// Takes a field. `null` counts as absent.
    pub fn take(&mut self, name: &'static str) -> Option<Value> {
        self.known.push(name);
        let folded = names::fold(name);
        let position = self.unread.iter().position(|(key, _)| names::fold(key) == folded)?;
        let (_, value) = self.unread.remove(position);
        Some(value).filter(|value| !value.is_null())
    }

    /// Takes text, or a number or switch as its text.
    pub fn text(&mut self, name: &'static str) -> Result<Option<String>> {
        self.take(name).map(|value| Self::as_text(value).at(&quote(name))).transpose()
    }

    /// Tells of something that was read but not used. It comes out of [`Fields::finish`].
    pub fn add_notice(&mut self, notice: &str) {
        self.notices.push(notice.to_owned());
    }

    /// Refuses a list that is too long, before its items are read.
    pub fn limit(&self, name: &str, most: usize) -> Result<()> {
        let named = self.others().find(|(key, _)| names::fold(key) == names::fold(name));
        if let Some((_, Value::Array(items))) = named
            && items.len() > most
        {
            refuse!(PastLimit: "{} {name} are past the limit of {most}", items.len());
        }
        Ok(())
    }

    /// The fields that have not been taken.
    pub fn others(&self) -> impl Iterator<Item = (&str, &Value)> {
        let all = self.unread.iter().map(|(key, value)| (key.as_str(), value));
        all.filter(|(_, value)| !value.is_null())
    }

    pub fn as_text(value: Value) -> Result<String> {
        match value {
            Value::String(text) => Ok(text),
            Value::Number(number) => Ok(number.as_f64().unwrap_or_default().to_string()),
            Value::Bool(switch) => Ok(switch.to_string()),
            _ => refuse!("expected text or a number"),
        }
    }

    /// Refuses a leftover field that looks like a slip for a known one, since ignoring it would
    /// run a different scene. Other leftovers are returned as notices.
    pub fn finish(self) -> Result<Vec<String>> {
        for (key, _) in self.others().take(MOST_NAMED) {
            let shown = quote(key);
            match names::nearest(key, &mut self.known.iter().copied()) {
                Some((_, 0)) => refuse!("the field {shown} is given twice"),
                Some((name, slips)) if slips * 3 <= name.len() && slips <= 2 => {
                    refuse!("unknown field {shown}; did you mean \"{name}\"?")
                }
                _ => {}
            }
        }
        let ignored =
            |(key, _)| format!("The field {} means nothing here and was ignored.", quote(key));
        let more = (self.notices.len() + self.others().count()).saturating_sub(MOST_NAMED);
        let all = self.notices.iter().cloned().chain(self.others().map(ignored));
        let mut notices: Vec<_> = all.take(MOST_NAMED).collect();
        if more > 0 {
            notices.push(format!("Also ignored: {}.", count(more, "more field")));
        }
        Ok(notices)
    }
}
