//! Values one after another in a link's bytes. Taking them singly lets a reader enforce its
//! limits before it allocates.

use crate::{Problem, ProblemKind, Result};
use serde::{Deserialize, Serialize};

pub fn put(bytes: &mut Vec<u8>, value: &impl Serialize) {
    // Only a sequence of unknown length can fail, and links hold none.
    bytes.extend(postcard::to_allocvec(value).unwrap_or_default());
}

pub fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T> {
    let (value, rest) = postcard::take_from_bytes(bytes)
        .map_err(|_| Problem::new("its contents cannot be read").of_kind(ProblemKind::Damaged))?;
    *bytes = rest;
    Ok(value)
}

/// Takes a `Vec`, unless it is longer than `most`.
pub fn take_list<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8], most: usize) -> Result<Vec<T>> {
    let length: usize = take(bytes)?;
    if length > most {
        crate::refuse!(PastLimit: "it lists {length} things where at most {most} can be");
    }
    (0..length).map(|_| take(bytes)).collect()
}
