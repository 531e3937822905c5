use crate::text::{count, quote};
use crate::{Place, Problem, ProblemKind, Result, names, number, refuse};
use serde_json::Value;

/// Ignored fields past this many are only counted.
const MOST_NAMED: usize = 20;

/// The fields of a JSON object, taken one by one and matched as people type them.
#[derive(Debug)]
pub struct Fields {
    unread: Vec<(String, Value)>,
    known: Vec<&'static str>,
}

impl Fields {
    pub fn of(value: Value) -> Result<Self> {
        match value {
            Value::Object(object) => {
                Ok(Self { unread: object.into_iter().collect(), known: Vec::new() })
            }
            _ => refuse!("expected an object, in {{ }}"),
        }
    }

    /// Reads the JSON in a link. Its checksum has held, so whatever this release does not
    /// understand was most likely written by a later one.
    pub fn unpack<T>(bytes: &[u8], read: fn(&mut Self) -> Result<T>) -> Result<T> {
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
        Some(self.unread.remove(position).1).filter(|value| !value.is_null())
    }

    /// Takes text, or a number or switch as its text.
    pub fn text(&mut self, name: &'static str) -> Result<Option<String>> {
        self.take(name).map(|value| Self::as_text(value).at(&quote(name))).transpose()
    }

    pub fn whole(&mut self, name: &'static str, most: u32) -> Result<Option<u32>> {
        let read = |text: String| number::whole(&text, "number", most).at(&quote(name));
        self.text(name)?.map(read).transpose()
    }

    pub fn number(&mut self, name: &'static str, range: [f64; 2]) -> Result<Option<f64>> {
        self.take(name).map(|value| Self::as_number(value, range).at(&quote(name))).transpose()
    }

    /// Takes a list of just so many numbers, such as a position.
    pub fn numbers<const N: usize>(
        &mut self,
        name: &'static str,
        range: [f64; 2],
    ) -> Result<Option<[f64; N]>> {
        self.take(name).map(|value| Self::as_numbers(value, range).at(&quote(name))).transpose()
    }

    /// Takes a list of objects, and reads each. A problem names the `noun` and its number from 1.
    pub fn each<T>(
        &mut self,
        name: &'static str,
        noun: &str,
        most: usize,
        read: &mut dyn FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let items = self.list(name)?.unwrap_or_default();
        if items.len() > most {
            refuse!(PastLimit: "{} {name} are past the limit of {most}", items.len());
        }
        let mut read = |item| {
            let mut fields = Self::of(item)?;
            let found = read(&mut fields)?;
            fields.refuse_others().map(|()| found)
        };
        (1..)
            .zip(items)
            .map(|(n, item)| read(item).map_err(|it| it.at(&format!("{noun} {n}"))))
            .collect()
    }

    /// The fields that have not been taken.
    pub fn others(&self) -> impl Iterator<Item = (&str, &Value)> {
        let all = self.unread.iter().map(|(key, value)| (key.as_str(), value));
        all.filter(|(_, value)| !value.is_null())
    }

    /// Refuses any field that has not been taken.
    pub fn refuse_others(&self) -> Result<()> {
        match self.others().next() {
            None => Ok(()),
            Some((key, _)) => {
                refuse!("unknown field {}; there are {}", quote(key), self.known.join(", "))
            }
        }
    }

    fn as_number(value: Value, range: [f64; 2]) -> Result<f64> {
        match value.as_f64() {
            Some(number) if (range[0]..=range[1]).contains(&number) => Ok(number),
            Some(number) => number::within(&number::whole_text(number), "number", range, &[]),
            None => number::within(&Self::as_text(value)?, "number", range, &[]),
        }
    }

    pub fn as_numbers<const N: usize>(value: Value, range: [f64; 2]) -> Result<[f64; N]> {
        let (Value::Array(items), mut numbers) = (value, [0.0; N]) else {
            refuse!("expected {N} numbers, in [ ]")
        };
        if items.len() != N {
            refuse!("expected {N} numbers, not {}", items.len());
        }
        for (number, item) in numbers.iter_mut().zip(items) {
            *number = Self::as_number(item, range)?;
        }
        Ok(numbers)
    }

    pub fn list(&mut self, name: &'static str) -> Result<Option<Vec<Value>>> {
        match self.take(name) {
            None => Ok(None),
            Some(Value::Array(items)) => Ok(Some(items)),
            Some(_) => Err(Problem::new("expected a list, in [ ]").at(&quote(name))),
        }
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
        Ok(self.notices())
    }

    /// Says which fields have not been taken.
    pub fn notices(&self) -> Vec<String> {
        let mut notices = Vec::new();
        let mut others = self.others();
        for (key, _) in others.by_ref().take(MOST_NAMED) {
            notices.push(format!("The field {} means nothing here and was ignored.", quote(key)));
        }
        let more = others.count();
        if more > 0 {
            notices.push(format!("Also ignored: {}.", count(more, "more field")));
        }
        notices
    }
}
