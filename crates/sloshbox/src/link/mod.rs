//! Links. Every format shares one wrapping, so that any release can tell a newer link from a
//! damaged one: base 62 of [format, length, contents, CRC-32]. The length is doubled, plus one
//! if the contents are deflated.

mod base62;
pub mod format1;

use crate::{LARGEST_INPUT, Scenario};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use sloshbox_kit::text::{is_blank, quote};
use sloshbox_kit::{Place, Problem, ProblemKind, Result, packing, refuse};

pub const FORMAT: u8 = 1;
const CHECKSUM: crc::Crc<u32, crc::NoTable> =
    crc::Crc::<u32, crc::NoTable>::new(&crc::CRC_32_ISO_HDLC);
const CHECKSUM_BYTES: usize = 4;

pub fn write(scenario: &Scenario) -> String {
    wrap(FORMAT, &format1::pack(scenario))
}

pub fn wrap(format: u8, contents: &[u8]) -> String {
    // A whole colony is packed again for every autosave, and gains little from more effort.
    let effort = if contents.len() > 256 << 10 { 1 } else { 7 };
    let deflated = miniz_oxide::deflate::compress_to_vec(contents, effort);
    let is_deflated = deflated.len() < contents.len();
    let contents = if is_deflated { &deflated } else { contents };
    let mut bytes = Vec::new();
    packing::put(&mut bytes, &(format, 2 * contents.len() as u32 + u32::from(is_deflated)));
    bytes.extend(contents);
    bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
    base62::encode(&bytes)
}

pub fn read(text: &str) -> Result<Scenario> {
    let mut attempts = fragments(text)?.into_iter().map(|fragment| unwrap(&token_of(fragment)?));
    let likeliest = attempts.next().expect("a text has at least one fragment");
    let mut others = attempts.flatten();
    let found = likeliest.or_else(|problem| others.next().ok_or(problem))?;
    let mut scenario = unpack(&found)?;
    // A post may have one address twice: as a link's text, and as its target.
    if others.any(|other| other != found) {
        scenario.notices.push("The text holds several links, and only one was opened.".into());
    }
    Ok(scenario)
}

/// What is inside a link's wrapping.
#[derive(PartialEq)]
struct Unwrapped {
    format: u8,
    is_deflated: bool,
    contents: Vec<u8>,
}

fn unpack(&Unwrapped { format, is_deflated, ref contents }: &Unwrapped) -> Result<Scenario> {
    if format != FORMAT {
        refuse!(
            Newer: "the link is from a newer Sloshbox: it has format {format}, and this release reads {FORMAT}"
        );
    }
    match if is_deflated {
        decompress_to_vec_with_limit(contents, LARGEST_INPUT)
    } else {
        Ok(contents.clone())
    } {
        Ok(contents) => format1::unpack(&contents).at("the link"),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            refuse!(PastLimit: "the link unpacks to more than the limit of {} MB", LARGEST_INPUT >> 20)
        }
        Err(_) => refuse!(Damaged: "the link is damaged: its contents cannot be unpacked"),
    }
}

/// Every stretch of the text that may start with a token, since a post has other uses for `#`.
/// The first is the one whose fault is worth telling: that of an address, if there is one.
fn fragments(text: &str) -> Result<Vec<&str>> {
    let pieces: Vec<_> = text.split('#').collect();
    let ends_in_address =
        |piece: &&str| piece.rsplit(is_blank).next().is_some_and(|word| word.contains("://"));
    let address = pieces.iter().position(ends_in_address);
    let mut after_marks = pieces.iter().skip(address.unwrap_or(0) + 1);
    let likeliest = match after_marks.find(|piece| !piece.is_empty()) {
        Some(piece) => piece,
        None if pieces.len() == 1 && text.contains("://") => {
            refuse!("the link holds no scene: the part from # on is missing")
        }
        None => pieces[pieces.len() - 1],
    };
    Ok([likeliest].into_iter().chain(pieces).collect())
}

/// The letters and digits that a fragment starts with, less what forums and mail put among them.
fn token_of(fragment: &str) -> Result<String> {
    let fragment = fragment.trim_start_matches(['"', '\'', '(', '`']);
    let mut token = String::new();
    let mut characters = fragment.chars();
    while let Some(c) = characters.next() {
        match c {
            _ if c.is_ascii_alphanumeric() => token.push(c),
            // A browser escapes the same strays when it opens the link.
            '%' => drop(characters.nth(1)),
            '\\' | '<' | '>' => {}
            _ if is_blank(c) => {}
            _ => break,
        }
    }
    if token.len() < base62::BLOCK {
        refuse!(
            Damaged: "{} is neither a scenario file nor a whole link; if it is a link, it was cut short",
            quote(fragment)
        );
    }
    Ok(token)
}

/// Checks the wrapping. The length is inside it, so text that trails the token does no harm.
fn unwrap(token: &str) -> Result<Unwrapped> {
    let damaged = || {
        Problem::new(
            "the link is damaged: a character after # is wrong or missing, so its checksum fails",
        )
        .of_kind(ProblemKind::Damaged)
    };
    let head = base62::decode(&token.as_bytes()[..base62::BLOCK]).ok_or_else(damaged)?;
    let mut after_header = &head[..];
    let (_, length): (u8, u32) = packing::take(&mut after_header).map_err(|_| damaged())?;
    let is_deflated = length % 2 == 1;
    let length = length / 2;
    if length as usize > LARGEST_INPUT {
        return Err(damaged());
    }
    let header = head.len() - after_header.len();
    let needed = base62::length(header + length as usize + CHECKSUM_BYTES);
    let Some(token) = token.get(..needed) else {
        if head[0] != FORMAT {
            refuse!(Damaged: "this is not a Sloshbox link, or its first characters after # are damaged");
        }
        refuse!(
            Damaged: "the link was cut short: only {} of its {needed} characters after # are here",
            token.len()
        );
    };
    let bytes = base62::decode(token.as_bytes()).ok_or_else(damaged)?;
    let (checked, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
    if CHECKSUM.checksum(checked).to_le_bytes() != checksum {
        return Err(damaged());
    }
    Ok(Unwrapped { format: checked[0], is_deflated, contents: checked[header..].to_vec() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(token: &str) -> String {
        read(token).err().expect("a refusal").to_string()
    }

    #[test]
    fn a_link_from_a_later_format_says_so() {
        assert!(refusal(&wrap(FORMAT + 1, b"anything")).contains("newer"));
    }

    #[test]
    #[cfg(all(feature = "tanks", feature = "particles", feature = "voxels"))]
    fn a_link_with_an_unknown_field_is_from_a_newer_release() {
        for (file, known) in [
            (
                r#"{"model": "particles", "box": [9, 9], "particles": [{"at": [1, 1]}]}"#,
                ["walls", "velocity"],
            ),
            (
                r#"{"model": "voxels", "terrain": ["1"], "sources": [{"at": [0, 1, 0]}]}"#,
                ["evaporation", "supply"],
            ),
            (r#"{"model": "tanks", "tanks": [{"name": "a", "volume": 1}]}"#, ["links", "contents"]),
        ] {
            // The first of each pair is a setting, and the second a field of a part.
            for field in known {
                let mut contents = format1::pack(&Scenario::read(file).unwrap());
                let mut stretches = contents.windows(field.len());
                let at = stretches.position(|stretch| stretch == field.as_bytes()).unwrap();
                contents[at..at + field.len()].fill(b'z');
                let message = refusal(&wrap(FORMAT, &contents));
                assert!(
                    message.contains("from a newer Sloshbox") && message.contains("zzz"),
                    "{message}"
                );
            }
        }
    }

    #[test]
    fn unpacking_has_a_limit() {
        assert!(refusal(&wrap(FORMAT, &vec![0; LARGEST_INPUT + 1])).contains("limit of 32 MB"));
    }

    #[test]
    fn a_link_to_an_absurd_tick_is_refused() {
        let mut scenario = Scenario::read("scene:4-9-3").unwrap();
        scenario.tick = 1_000_000_000;
        assert!(refusal(&write(&scenario)).contains("past the limit"));
    }
}
