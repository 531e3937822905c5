//! Reads JSON into a format's struct as people type it: names in any letter case, numbers and
//! switches as text, `null` for absent. So one struct is a format's reader, writer and schema.
//!
//! A problem names its place. An item of the list "tanks" is "tank 2". A struct with
//! `deny_unknown_fields` refuses a field that it lacks, and any other gives notice of it.

use crate::text::quote;
use crate::{Fields, Problem, Result, names, number, refuse};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, forward_to_deserialize_any};
use serde_json::Value;
use std::borrow::Cow;
use std::fmt::Display;
use std::marker::PhantomData;

/// A value that is written as a `T`, and that the model reads for itself, since it may have a
/// unit or another form: "50 l", "20%".
#[derive(Clone, Debug, PartialEq)]
pub struct AsTyped<T>(pub Value, PhantomData<T>);

impl<T> AsTyped<T> {
    pub fn new(value: impl Into<Value>) -> Self {
        Self(value.into(), PhantomData)
    }

    /// Text, or a number or a switch as its text.
    pub fn text(self) -> Result<String> {
        Fields::as_text(self.0)
    }
}

impl<T> Serialize for AsTyped<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for AsTyped<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(Self::new)
    }
}

impl<T: JsonSchema> JsonSchema for AsTyped<T> {
    fn inline_schema() -> bool {
        T::inline_schema()
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        T::json_schema(generator)
    }
}

/// A struct's fields in their order, less those that are `None`. Within them, `None` is left out too.
pub fn fields_of<T: Serialize + DeserializeOwned>(file: &T) -> Vec<(&'static str, Value)> {
    let mut object = serde_json::to_value(file).expect("a format's struct is plain data");
    drop_nulls(&mut object);
    let field = |&name: &&'static str| Some((name, object.get_mut(name)?.take()));
    field_names::<T>().iter().filter_map(field).collect()
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        _ => {}
    }
}

/// Serde tells a struct's field names only to a reader, so this is one that reads nothing.
fn field_names<T: DeserializeOwned>() -> &'static [&'static str] {
    struct Listener<'a>(&'a mut &'static [&'static str]);

    impl<'de> Deserializer<'de> for Listener<'_> {
        type Error = Problem;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value> {
            refuse!("it only listens")
        }

        fn deserialize_struct<V: Visitor<'de>>(
            self,
            _: &'static str,
            names: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value> {
            *self.0 = names;
            self.deserialize_any(visitor)
        }

        forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }

    let mut names: &[&str] = &[];
    _ = T::deserialize(Listener(&mut names));
    names
}

impl Fields {
    /// Takes the fields that `T` has, and leaves the others.
    pub fn read<T: DeserializeOwned>(&mut self) -> Result<T> {
        let taken = self.take_all(field_names::<T>());
        let entries = Entries { left: taken.into_iter(), next: None, notices: &mut self.notices };
        T::deserialize(de::value::MapAccessDeserializer::new(entries))
    }

    fn take_all(&mut self, names: &'static [&'static str]) -> Vec<(Cow<'static, str>, Value)> {
        names.iter().filter_map(|&name| Some((name.into(), self.take(name)?))).collect()
    }
}

impl de::Error for Problem {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(format!("\"{name}\" is missing"))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("unknown field {}; there are {}", quote(name), known.join(", ")))
    }
}

struct Forgiving<'a> {
    value: Value,
    /// The name of the field that it is in.
    name: &'a str,
    notices: &'a mut Vec<String>,
}

/// Reads one value, and adds `place` to its problem and to its notices.
fn read_at<'de, S: DeserializeSeed<'de>>(
    seed: S,
    reader: Forgiving,
    place: &dyn Fn() -> String,
) -> Result<S::Value> {
    let Forgiving { value, name, notices } = reader;
    let known = notices.len();
    let read = seed.deserialize(Forgiving { value, name, notices });
    for notice in &mut notices[known..] {
        *notice = format!("In {}: {notice}", place());
    }
    read.map_err(|problem| problem.at(&place()))
}

impl Forgiving<'_> {
    fn number(self) -> Result<f64> {
        match self.value.as_f64() {
            Some(number) => Ok(number),
            None => {
                number::within(&Fields::as_text(self.value)?, "number", [f64::MIN, f64::MAX], &[])
            }
        }
    }
}

impl<'de> Deserializer<'de> for Forgiving<'_> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.value.deserialize_any(visitor).map_err(de::Error::custom)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(names::switch(&Fields::as_text(self.value)?)?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u32(number::whole(&Fields::as_text(self.value)?, "number", u32::MAX)?)
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let number = self.number()?;
        if f64::from(number as i32) != number {
            refuse!("{} is not a whole number near the map", number::whole_text(number));
        }
        visitor.visit_i32(number as i32)
    }

    fn deserialize_i16<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_i32(visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(Fields::as_text(self.value)?)
    }

    /// Only of names. The enum's own name, in lower case, is the noun of a refusal.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        noun: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let n = names::one_of(&Fields::as_text(self.value)?, &noun.to_ascii_lowercase(), variants)?;
        visitor.visit_enum(BorrowedStrDeserializer::new(variants[n]))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Value::Array(items) = self.value else { refuse!("expected a list, in [ ]") };
        let noun = match self.name.strip_suffix("es") {
            Some(stem) if stem.ends_with('x') => stem,
            _ => self.name.strip_suffix('s').unwrap_or("item"),
        };
        visitor.visit_seq(Items {
            left: items.into_iter().enumerate(),
            noun,
            notices: self.notices,
        })
    }

    /// Only of numbers, such as a position.
    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        match self.value.as_array().map(Vec::len) {
            None => refuse!("expected {length} numbers, in [ ]"),
            Some(found) if found != length => refuse!("expected {length} numbers, not {found}"),
            Some(_) => Forgiving { name: "numbers", ..self }.deserialize_seq(visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Value::Object(object) = self.value else { refuse!("expected an object, in {{ }}") };
        let entries: Vec<_> = object.into_iter().map(|(key, value)| (key.into(), value)).collect();
        visitor.visit_map(Entries { left: entries.into_iter(), next: None, notices: self.notices })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let mut fields = Fields::of(self.value)?;
        let mut entries = fields.take_all(names);
        // One field that is left over is enough for a struct that denies them to refuse.
        entries.extend(fields.others().next().map(|(key, _)| (key.to_owned().into(), Value::Null)));
        self.notices.extend(fields.finish()?);
        visitor.visit_map(Entries { left: entries.into_iter(), next: None, notices: self.notices })
    }

    forward_to_deserialize_any! {
        i8 i64 u8 u16 u64 f32 char str bytes byte_buf unit unit_struct newtype_struct
        tuple_struct identifier ignored_any
    }
}

struct Items<'a> {
    left: std::iter::Enumerate<std::vec::IntoIter<Value>>,
    noun: &'a str,
    notices: &'a mut Vec<String>,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Problem;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((n, value)) = self.left.next() else { return Ok(None) };
        let noun = self.noun;
        let reader = Forgiving { value, name: "", notices: self.notices };
        read_at(seed, reader, &|| format!("{noun} {}", n + 1)).map(Some)
    }
}

struct Entries<'a> {
    left: std::vec::IntoIter<(Cow<'static, str>, Value)>,
    /// The one whose name has been read.
    next: Option<(Cow<'static, str>, Value)>,
    notices: &'a mut Vec<String>,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Problem;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.next = self.left.next();
        let name = self.next.as_ref().map(|(name, _)| name.as_ref());
        name.map(|name| seed.deserialize(name.into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (name, value) = self.next.take().unwrap_or_default();
        // "tank 2" already says that it is in "tanks".
        let names_its_items = name.ends_with('s') && value.get(0).is_some_and(Value::is_object);
        let reader = Forgiving { value, name: &name, notices: self.notices };
        if names_its_items {
            seed.deserialize(reader)
        } else {
            read_at(seed, reader, &|| quote(&name))
        }
    }
}
