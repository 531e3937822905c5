//! An instance of one of a save's classes, with only the members that are asked for.

use crate::classes::{Classes, DEEPEST, Type, code};
use crate::stream::Stream;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Result, refuse};

/// What one instance may take in memory, in bytes. The largest real ones take a tenth of it.
const MOST_BYTES: usize = 64 << 20;

#[derive(Debug, Default)]
pub enum Value {
    #[default]
    Null,
    Number(f64),
    Text(String),
    Bytes(Vec<u8>),
    /// Also a vector, and a dictionary as a list of keys with values.
    List(Vec<Value>),
    Object(Vec<(&'static str, Value)>),
}

/// What is missing, or of another type, reads as nothing.
impl Value {
    pub fn get(&self, name: &str) -> &Self {
        let Self::Object(members) = self else { return &Self::Null };
        members.iter().find(|(key, _)| *key == name).map_or(&Self::Null, |(_, value)| value)
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn whole(&self) -> i32 {
        self.number().unwrap_or_default() as i32
    }

    pub fn float(&self) -> f32 {
        self.number().unwrap_or_default() as f32
    }

    pub fn pair(&self) -> [f32; 2] {
        [0, 1].map(|n| self.items().get(n).map_or(0.0, Self::float))
    }

    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }
}

/// Reads an instance of `class`. At any depth, only members named in `wanted` are kept.
pub fn read(
    stream: &mut Stream,
    classes: &Classes,
    class: &str,
    wanted: &[&'static str],
) -> Result<Value> {
    Reader { stream, classes, wanted, bytes_left: MOST_BYTES }.instance(class, 0)
}

struct Reader<'a, 'b> {
    stream: &'a mut Stream<'b>,
    classes: &'a Classes,
    wanted: &'a [&'static str],
    bytes_left: usize,
}

impl Reader<'_, '_> {
    fn spend(&mut self, bytes: usize) -> Result<()> {
        let Some(left) = self.bytes_left.checked_sub(bytes) else {
            refuse!(PastLimit: "one thing in the save's {} takes more than the limit of {} MB", self.stream.part, MOST_BYTES >> 20)
        };
        self.bytes_left = left;
        Ok(())
    }

    fn instance(&mut self, class: &str, depth: u32) -> Result<Value> {
        let Some(members) = self.classes.members(class).filter(|_| depth < DEEPEST) else {
            return Err(self.stream.damaged(&format!("the class {} cannot be read", quote(class))));
        };
        let mut kept = Vec::new();
        for (name, kind) in members {
            match self.wanted.iter().find(|wanted| *wanted == name) {
                Some(&name) => {
                    self.spend(2 * size_of::<(&str, Value)>())?;
                    kept.push((name, self.value(kind, depth + 1)?));
                }
                None => self.skip(kind)?,
            }
        }
        Ok(Value::Object(kept))
    }

    fn skip(&mut self, kind: &Type) -> Result<()> {
        let bytes = match kind.code {
            code::I8 | code::U8 | code::BOOL => 1,
            code::I16 | code::U16 => 2,
            code::I32 | code::U32 | code::F32 | code::ENUM | code::COLOUR => 4,
            code::I64 | code::U64 | code::F64 | code::TWO_I32 | code::TWO_F32 => 8,
            code::THREE_F32 => 12,
            code::OBJECT | code::PAIR | code::STRING => self.stream.i32()?.max(0),
            // A collection's size leaves out its count. That of a null one cannot be trusted.
            _ => {
                let size = self.stream.i32()?;
                if self.stream.i32()? < 0 { 0 } else { size.max(0) }
            }
        };
        self.stream.skip(bytes as u64)
    }

    fn value(&mut self, kind: &Type, depth: u32) -> Result<Value> {
        let stream = &mut *self.stream;
        let two = |a: f64, b: f64| Value::List(vec![Value::Number(a), Value::Number(b)]);
        Ok(match kind.code {
            code::U8 | code::BOOL => Value::Number(u8::from_le_bytes(stream.array()?).into()),
            code::I32 | code::U32 | code::ENUM => Value::Number(stream.i32()?.into()),
            code::F32 => Value::Number(stream.f32()?.into()),
            code::F64 => Value::Number(f64::from_le_bytes(stream.array()?)),
            code::TWO_I32 => two(stream.i32()?.into(), stream.i32()?.into()),
            code::TWO_F32 => two(stream.f32()?.into(), stream.f32()?.into()),
            code::THREE_F32 => {
                let [x, y, _depth] = [stream.f32()?, stream.f32()?, stream.f32()?];
                two(x.into(), y.into())
            }
            code::STRING => {
                let text = stream.string()?;
                self.spend(text.len())?;
                Value::Text(text)
            }
            code::OBJECT if stream.i32()? < 0 => Value::Null,
            code::OBJECT => self.instance(&kind.class, depth)?,
            code::ARRAY | code::LIST | code::SET | code::QUEUE | code::DICTIONARY => {
                let [_size, count] = [stream.i32()?, stream.i32()?];
                self.collection(kind, count.max(0) as usize, depth)?
            }
            _ => self.skip(kind).map(|()| Value::Null)?,
        })
    }

    fn collection(&mut self, kind: &Type, count: usize, depth: u32) -> Result<Value> {
        match (kind.code, &kind.arguments[..]) {
            (code::DICTIONARY, [key, value]) => {
                // All the values come first, and then all the keys.
                let values = self.items(value, count, depth)?;
                let keys = self.items(key, count, depth)?;
                let entries =
                    keys.into_iter().zip(values).map(|(key, value)| Value::List(vec![key, value]));
                Ok(Value::List(entries.collect()))
            }
            (_, [item]) if item.code == code::U8 => {
                self.spend(count)?;
                self.stream.bytes(count).map(Value::Bytes)
            }
            (_, [item]) => self.items(item, count, depth).map(Value::List),
            _ => Err(self.stream.damaged("a collection has no type of item")),
        }
    }

    fn items(&mut self, kind: &Type, count: usize, depth: u32) -> Result<Vec<Value>> {
        // An item may be a vector, which is three values.
        self.spend(count.saturating_mul(3 * size_of::<Value>()))?;
        let has_no_size = kind.code == code::OBJECT && kind.is_struct;
        let item = |_| {
            if has_no_size {
                self.instance(&kind.class, depth)
            } else {
                self.value(kind, depth + 1)
            }
        };
        (0..count).map(item).collect()
    }
}
