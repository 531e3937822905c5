//! What an edit can put, and where, as text.

use crate::cube::Span;
use crate::fluid::Flow;
use crate::terrain::Block;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Result, names, number, refuse};
use std::fmt;

pub const MOST_SUPPLY: u32 = 5000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Block(Block),
    /// A wall that reaches down to the ground, so that nothing flows under it.
    Dam,
    /// Fills what is open to the brim.
    Pool(Flow),
    Source(Flow, u16),
}

impl Thing {
    /// The names of the things that can fill a box of cubes, which are all but the sources.
    pub fn box_names() -> Vec<&'static str> {
        [&Block::NAMES[..], &Flow::NAMES, &["dam"]].concat()
    }

    /// "rock", "water", or "water source:7".
    pub fn read(text: &str) -> Result<Self> {
        let (name, supply) = text.split_once(':').unwrap_or((text, "7"));
        let all = [Self::box_names(), vec!["water source", "lava source"]].concat();
        Ok(match names::one_of(name, "thing", &all)? {
            n @ 0..7 => Self::Block(Block::ALL[n]),
            n @ 7..9 => Self::Pool(Flow::ALL[n - 7]),
            9 => Self::Dam,
            n => Self::Source(Flow::ALL[n - 10], read_supply(supply)?),
        })
    }

    /// The most cubes that putting it in `span` can change.
    pub fn volume_in(self, mut span: Span) -> u64 {
        if self == Self::Dam {
            span.low[1] = 0;
        }
        span.volume()
    }
}

impl fmt::Display for Thing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Block(block) => f.write_str(Block::NAMES[*block as usize]),
            Self::Dam => f.write_str("dam"),
            Self::Pool(flow) => f.write_str(flow.name()),
            Self::Source(flow, supply) => write!(f, "{} source:{supply}", flow.name()),
        }
    }
}

pub fn read_units(text: &str, noun: &str, most: u32) -> Result<u32> {
    number::whole(
        text.trim().to_lowercase().trim_end_matches("units").trim_end_matches("unit"),
        noun,
        most,
    )
}

pub fn read_supply(text: &str) -> Result<u16> {
    Ok(read_units(text, "supply", MOST_SUPPLY)? as u16)
}

/// "4, 1, 7", or "4, 1, 7 to 4, 2, 12".
pub fn read_span(text: &str) -> Result<Span> {
    let words = text.split(|c: char| c.is_whitespace() || ",;[]()".contains(c));
    let numbers: Result<Vec<i16>, _> = words
        .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("to"))
        .map(str::parse)
        .collect();
    match numbers.unwrap_or_default().into_iter().map(i32::from).collect::<Vec<_>>()[..] {
        [x, y, z] => Ok(Span::of([x, y, z])),
        [x, y, z, to_x, to_y, to_z] => Ok(Span::between([x, y, z], [to_x, to_y, to_z])),
        _ => refuse!("{} names no cubes; write \"x, y, z\" or \"x, y, z to x, y, z\"", quote(text)),
    }
}

pub fn on_map(span: Span, size: [i32; 3]) -> Result<Span> {
    let [x, y, z] = span.low;
    let [width, height, depth] = size;
    match span.within(size) {
        Some(span) => Ok(span),
        None => refuse!("{x}, {y}, {z} is off the map of {width} x {height} x {depth}"),
    }
}
