//! The two packed forms of a blueprint, each turned into the JSON of the third.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::bufread::GzDecoder;
use serde_json::{Value, json};
use sloshbox_kit::text::is_blank;
use sloshbox_kit::{Problem, ProblemKind, Result, refuse};
use std::io::Read;

/// In base64: the high byte of a length, and then the three that gzip begins with.
const GZIP_AFTER_A_LENGTH: &str = "AB+LC";
const MOST_BYTES: u64 = 16 << 20;
const MOST_ELEMENTS: i32 = 64;
/// Of buildings, and of dig orders.
const MOST_ENTRIES: usize = 250_000;
const SPOT_BYTES: usize = 8;

/// A share string is base64 of a length of four bytes, and gzipped JSON. It may stand in a post.
pub fn share_string(text: &str) -> Option<Result<String>> {
    let rest = text.get(text.find(GZIP_AFTER_A_LENGTH)?.checked_sub(4)?..)?;
    let is_a_digit = |c: &char| c.is_ascii_alphanumeric() || "+/".contains(*c);
    let mut digits: String =
        rest.chars().filter(|&c| !is_blank(c)).take_while(is_a_digit).collect();
    // The stream tells where it ends, so its padding may be missing, and words may follow it.
    digits.extend(["A"; 3].into_iter().take(digits.len().wrapping_neg() % 4));
    Some(inflate(&BASE64_STANDARD.decode(digits).ok()?))
}

fn inflate(bytes: &[u8]) -> Result<String> {
    let mut json = String::new();
    let mut stream = GzDecoder::new(bytes.get(4..).unwrap_or_default()).take(MOST_BYTES + 1);
    if stream.read_to_string(&mut json).is_err() {
        refuse!(Damaged: "this is a blueprint's share string, but it was cut short or changed. Copy all of it again");
    }
    if json.len() as u64 > MOST_BYTES {
        refuse!(PastLimit: "the blueprint unpacks to more than the limit of {} MB", MOST_BYTES >> 20);
    }
    Ok(json.trim_start_matches(is_blank).to_owned())
}

/// `None` unless it begins as a binary blueprint does: with a name, a count and one whole entry.
pub fn binary(bytes: &[u8]) -> Option<Result<String>> {
    let mut file = Binary(bytes);
    let name = file.text()?;
    let count = file.count()?;
    let mut buildings = Vec::new();
    while buildings.len() < count
        && let Some(building) = file.building()
    {
        if buildings.len() == MOST_ENTRIES {
            return Some(past_the_limit("buildings"));
        }
        buildings.push(building);
    }
    let read = buildings.len();
    // Any long text would pass for dig orders, so none is read unless they fill the file exactly.
    let orders = file.count().filter(|orders| orders.checked_mul(SPOT_BYTES) == Some(file.0.len()));
    let dig_orders = match orders.filter(|_| read == count) {
        Some(orders) if orders > MOST_ENTRIES => return Some(past_the_limit("dig orders")),
        orders => orders.and_then(|orders| (0..orders).map(|_| file.spot()).collect()),
    };
    if read == 0 && dig_orders.as_ref().is_none_or(Vec::<Value>::is_empty) {
        return None;
    }
    let json = dig_orders
        .map(|dug| json!({"friendlyname": name, "buildings": buildings, "digcommands": dug}));
    let cause = format!(
        "this binary blueprint is cut short or damaged, after {read} of its {count} buildings"
    );
    Some(json.map(|json| json.to_string()).ok_or(Problem::new(cause).of_kind(ProblemKind::Damaged)))
}

fn past_the_limit(entries: &str) -> Result<String> {
    refuse!(PastLimit: "the blueprint is past the limit of {MOST_ENTRIES} {entries}")
}

/// What is left of a file. Its numbers have their low byte first.
struct Binary<'a>(&'a [u8]);

impl Binary<'_> {
    fn number(&mut self) -> Option<i32> {
        Some(i32::from_le_bytes(self.0.split_off(..4)?.try_into().ok()?))
    }

    fn count(&mut self) -> Option<usize> {
        self.number()?.try_into().ok()
    }

    /// Its length comes first, with seven bits to a byte.
    fn text(&mut self) -> Option<String> {
        sloshbox_kit::packing::take(&mut self.0).ok()
    }

    fn spot(&mut self) -> Option<Value> {
        Some(json!({"x": self.number()?, "y": self.number()?}))
    }

    fn building(&mut self) -> Option<Value> {
        let offset = self.spot()?;
        let id = self.text().filter(|id| id.starts_with(|c: char| c.is_ascii_alphabetic()))?;
        let count = self.number().filter(|count| (0..=MOST_ELEMENTS).contains(count))?;
        let elements = (0..count).map(|_| self.number()).collect::<Option<Vec<_>>>()?;
        let [orientation, flags] = [self.number()?, self.number()?];
        Some(
            json!({"offset": offset, "buildingdef": id, "selected_elements": elements, "orientation": orientation, "flags": flags}),
        )
    }
}
