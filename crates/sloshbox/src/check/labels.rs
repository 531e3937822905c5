//! What a heading or a row's label says: a tick, a tile or a unit.

use sloshbox_kit::{Spot, mass, names, number};

/// Units of what else the game shows of a tile, and masses that are not metric. Other words in
/// brackets, as in "2 (middle)", are remarks.
const FOREIGN_UNITS: [&str; 18] = [
    "lb", "lbs", "oz", "%", "k", "c", "f", "°c", "°f", "l", "m³", "kpa", "atm", "kg/s", "g/s",
    "dtu", "pounds", "ounces",
];

/// "Tick 3", "t3" and "3:" are all tick 3.
pub fn tick_text(cell: &str) -> &str {
    let label = cell.trim_end_matches(|c: char| !c.is_alphabetic());
    let cell = if matches!(names::fold(label).as_str(), "tick" | "t") {
        &cell[label.len()..]
    } else {
        cell
    };
    cell.trim_matches([' ', ':', '='])
}

/// Whether the cell says that it is a tick, as "Tick 3" and "3:" do and "3" does not.
pub fn is_tick_label(cell: &str) -> bool {
    let tick = tick_text(cell);
    tick != cell && !tick.is_empty() && tick.bytes().all(|byte| byte.is_ascii_digit())
}

/// "Tick", "Ticks" or "Tick number (0.2 s)".
pub fn heads_ticks(heading: &str) -> bool {
    let words = names::fold(without_remark(heading));
    words.starts_with("tick") && !words.contains(|c: char| c.is_ascii_digit())
}

/// "Tile 2" of "Tile 2 (g)".
pub fn without_remark(heading: &str) -> &str {
    let heading = heading.trim_start_matches(['(', '[']);
    heading.split(['(', '[']).next().unwrap_or_default().trim()
}

/// "Tile 2" and "g" of "Tile 2 (g)".
pub fn remark_of(text: &str) -> Option<(&str, &str)> {
    let (before, remark) = text.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    Some((before.trim_end(), remark.trim()))
}

/// Heads a column that is worked out from the others.
pub fn heads_totals(heading: &str) -> bool {
    matches!(names::fold(without_remark(heading)).as_str(), "total" | "totals" | "sum")
}

/// The tile that a heading names: "2", "Tile 2", "T2", "x=2" or "2, 5". `y` is that of a bare x.
pub fn tile_of(heading: &str, y: i32) -> Option<Spot> {
    let name = without_remark(heading);
    let name = mass_unit_in(name).and_then(|unit| name.strip_suffix(unit)).unwrap_or(name);
    let name = name.trim_end().trim_end_matches(" in");
    // A spreadsheet formats a column's heading along with its numbers.
    if name.contains(['e', 'E', '.', '-'])
        && let Ok(x) = number::within(name, "tile", [i16::MIN.into(), i16::MAX.into()], &[])
    {
        return (x.fract() == 0.0).then_some(Spot::new(x as i32, y));
    }
    let numbers = name.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let numbers: Vec<u16> = numbers.map(|digits| digits.parse().ok()).collect::<Option<_>>()?;
    let words: String = names::fold(name).chars().filter(|c| !c.is_ascii_digit()).collect();
    match (words.as_str(), &numbers[..]) {
        ("" | "tile" | "t" | "x" | "cell", &[x]) => Some(Spot::new(x.into(), y)),
        ("" | "tile" | "xy" | "cell", &[x, y]) => Some(Spot::new(x.into(), y.into())),
        _ => None,
    }
}

pub fn last_word(heading: &str) -> &str {
    let heading = heading.trim_end_matches([')', ']', ' ']);
    heading.rsplit(['(', '[', ' ']).next().unwrap_or_default()
}

/// The unit of mass that a heading ends with, as "Tile 2 (g)" and "g" do.
pub fn mass_unit_in(heading: &str) -> Option<&str> {
    Some(last_word(heading)).filter(|word| !word.is_empty() && mass::unit_power(word).is_some())
}

pub fn is_foreign_unit(word: &str) -> bool {
    FOREIGN_UNITS.contains(&word.to_lowercase().as_str())
}
