//! Text as people really save it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Turns a file's bytes into text, with every line ending in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let text = if crate::IS_MODEL_MODULE {
        String::from_utf8_lossy(bytes)
    } else {
        // A byte order mark overrules the guess.
        let (text, ..) = encoding_of(bytes).decode(bytes);
        text
    };
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        // The detector never answers UTF-16, and the first release opened it without a mark.
        [1..=255, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=255, ..] => encoding_rs::UTF_16BE,
        // The detector would say the same, but takes seconds over a large map.
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            // A scenario has few letters to judge by. Without a Western European domain as a
            // hint, "1 m³" is taken for Polish and "5 µg" for Chinese.
            detector.guess(Some(b"uk"), Utf8Detection::Allow)
        }
    }
}

/// Whether decoded bytes hold control codes that no editor writes, as pictures and archives do.
pub fn is_binary(text: &str) -> bool {
    text.contains(|c| matches!(c, '\0'..='\x08' | '\x0e'..='\x19'))
}

/// Any blank, including the no-break and zero-width ones that forums insert.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{ad}')
}

/// Blanks the lines of a post's code fence, so that every other line keeps its number.
#[doc(hidden)]
pub fn without_fence(text: &str) -> String {
    let lines = text.split('\n').map(|line| if line.starts_with("```") { "" } else { line });
    lines.collect::<Vec<_>>().join("\n")
}

/// The user's text in quotation marks, cut to a length that suits a message.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", excerpt(text, 40))
}

/// At most so many characters of the user's text, on one line and safe to print on a terminal.
pub fn excerpt(text: &str, most: usize) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut excerpt: String = characters.by_ref().take(most).collect();
    excerpt.extend(characters.next().map(|_| '…'));
    excerpt
}

/// "1 tile", "2 tiles".
pub fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wide(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    #[test]
    fn unicode_reads_the_same_however_it_is_saved() {
        for saved in [
            "é 1\r2".as_bytes().to_vec(),
            "\u{feff}é 1\r\n2".as_bytes().to_vec(),
            wide("\u{feff}é 1\n2", u16::to_le_bytes),
            wide("\u{feff}é 1\n2", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&saved), "é 1\n2");
        }
    }

    /// The bytes are from the code chart of Windows-1252, which has Latin-1's from 0xA0 up.
    #[test]
    fn older_encodings_and_unmarked_utf16_are_read() {
        for (saved, text) in [
            (&b"\xe9 1"[..], "é 1"),
            (b"Jo\x92s \x93lock\x94 \x96 2", "Jo’s “lock” – 2"),
            (b"{\"volume\": \"1 m\xb3\"}", "{\"volume\": \"1 m³\"}"),
            (b"{\"map\": \"5 \xb5g\"}", "{\"map\": \"5 µg\"}"),
            (b"{\"title\": \"na\xefve\"}", "{\"title\": \"naïve\"}"),
            (&wide("é “1”", u16::to_le_bytes), "é “1”"),
            (&wide("é “1”", u16::to_be_bytes), "é “1”"),
        ] {
            assert_eq!(decode(saved), text);
        }
    }
}
