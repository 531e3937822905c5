//! Keys that a JSON object has twice. A parser keeps the last of them and says nothing.

use crate::text::{count, quote};
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use std::fmt;

/// Repeats past this many are only counted.
const MOST_NAMED: usize = 20;

/// A notice for each repeated key in `json`, which must already have been parsed without error.
pub fn notices(json: &str) -> Vec<String> {
    let mut search = Search::default();
    (&mut search).deserialize(&mut serde_json::Deserializer::from_str(json)).ok();
    if search.unnamed > 0 {
        search.notices.push(format!("Also given twice: {}.", count(search.unnamed, "more field")));
    }
    search.notices
}

#[derive(Default)]
struct Search {
    /// The way from the whole file to the value being visited.
    path: Vec<Step>,
    notices: Vec<String>,
    unnamed: usize,
}

enum Step {
    Field(String),
    /// Counted from 1.
    Item(usize),
}

impl Search {
    fn report(&mut self, key: &str) {
        if self.notices.len() == MOST_NAMED {
            self.unnamed += 1;
            return;
        }
        let mut notice = format!("The field {}", quote(key));
        for step in self.path.iter().rev() {
            notice += &match step {
                Step::Field(name) => format!(" of {}", quote(name)),
                Step::Item(number) => format!(" of item {number}"),
            };
        }
        self.notices.push(notice + " is given twice, and only the last was read.");
    }
}

impl<'de> DeserializeSeed<'de> for &mut Search {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Search {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        // JSON's own map serves as a set, since the page's first load has its code already.
        let mut seen = Map::new();
        while let Some(key) = fields.next_key::<String>()? {
            if seen.insert(key.clone(), Value::Null).is_some() {
                self.report(&key);
            }
            self.path.push(Step::Field(key));
            fields.next_value_seed(&mut *self)?;
            self.path.pop();
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        for number in 1.. {
            self.path.push(Step::Item(number));
            let item = items.next_element_seed(&mut *self)?;
            self.path.pop();
            if item.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_i64<E>(self, _: i64) -> Result<(), E> {
        Ok(())
    }

    fn visit_u64<E>(self, _: u64) -> Result<(), E> {
        Ok(())
    }

    fn visit_f64<E>(self, _: f64) -> Result<(), E> {
        Ok(())
    }

    fn visit_str<E>(self, _: &str) -> Result<(), E> {
        Ok(())
    }
}
