//! A save describes its own classes, those of mods too. So members are found by name.

use crate::stream::Stream;
use sloshbox_kit::Result;
use std::collections::BTreeMap;

const MOST_CLASSES: usize = 20_000;
const MOST_MEMBERS: usize = 2000;
/// The real ones take about 50 kB.
const MOST_BYTES: u64 = 4 << 20;
/// Of types within types, and of values within values.
pub const DEEPEST: u32 = 24;

// Flags of a type's first byte. The other six bits are its code.
pub const STRUCT: u8 = 0x40;
pub const GENERIC: u8 = 0x80;

pub mod code {
    pub const OBJECT: u8 = 0;
    pub const I8: u8 = 1;
    pub const U8: u8 = 2;
    pub const BOOL: u8 = 3;
    pub const I16: u8 = 4;
    pub const U16: u8 = 5;
    pub const I32: u8 = 6;
    pub const U32: u8 = 7;
    pub const I64: u8 = 8;
    pub const U64: u8 = 9;
    pub const F32: u8 = 10;
    pub const F64: u8 = 11;
    pub const STRING: u8 = 12;
    pub const ENUM: u8 = 13;
    pub const TWO_I32: u8 = 14;
    pub const TWO_F32: u8 = 15;
    pub const THREE_F32: u8 = 16;
    pub const ARRAY: u8 = 17;
    pub const PAIR: u8 = 18;
    pub const DICTIONARY: u8 = 19;
    pub const LIST: u8 = 20;
    pub const SET: u8 = 21;
    pub const QUEUE: u8 = 22;
    pub const COLOUR: u8 = 23;
}

pub struct Type {
    pub code: u8,
    pub is_struct: bool,
    /// Of an object or an enum.
    pub class: String,
    /// A collection's item type, or its key and value types.
    pub arguments: Vec<Type>,
}

/// Each class's members in the order in which an instance has them.
pub struct Classes(BTreeMap<String, Vec<(String, Type)>>);

impl Classes {
    pub fn read(stream: &mut Stream) -> Result<Self> {
        stream.part = "list of classes";
        let mut classes = BTreeMap::new();
        for _ in 0..stream.count(MOST_CLASSES)? {
            let name = stream.string()?;
            let fields_and_properties = stream.count(MOST_MEMBERS)? + stream.count(MOST_MEMBERS)?;
            let member = |_| Ok((stream.string()?, read_type(stream, 0)?));
            classes.insert(name, (0..fields_and_properties).map(member).collect::<Result<_>>()?);
        }
        Ok(Self(classes))
    }

    pub fn members(&self, class: &str) -> Option<&[(String, Type)]> {
        self.0.get(class).map(Vec::as_slice)
    }
}

fn read_type(stream: &mut Stream, depth: u32) -> Result<Type> {
    let [first] = stream.array()?;
    let code = first & !(STRUCT | GENERIC);
    if code > code::COLOUR || depth > DEEPEST || stream.position() > MOST_BYTES {
        return Err(stream.damaged("a member's type makes no sense"));
    }
    let class =
        if matches!(code, code::OBJECT | code::ENUM) { stream.string()? } else { String::new() };
    let [count] =
        if first & GENERIC != 0 { stream.array()? } else { [u8::from(code == code::ARRAY)] };
    let arguments = (0..count).map(|_| read_type(stream, depth + 1)).collect::<Result<_>>()?;
    Ok(Type { code, is_struct: first & STRUCT != 0, class, arguments })
}
