//! A model's module reads only UTF-8, and the page gives it nothing else: files go through `tools`.
//! The first release's modules also took UTF-16 and Latin-1, so a program may still pass those.

use sloshbox::Scenario;
use sloshbox_kit::Result;

pub fn read(source: &[u8]) -> Result<Scenario> {
    let utf16 = |to_unit: fn([u8; 2]) -> u16| {
        let (pairs, _) = source.as_chunks();
        String::from_utf16_lossy(&pairs.iter().copied().map(to_unit).collect::<Vec<_>>())
    };
    match source {
        _ if !cfg!(feature = "one-model") => Scenario::read(source),
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => Scenario::read(utf16(u16::from_le_bytes)),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => Scenario::read(utf16(u16::from_be_bytes)),
        _ if str::from_utf8(source).is_ok() => Scenario::read(source),
        _ => Scenario::read(source.iter().copied().map(char::from).collect::<String>()),
    }
}
