//! Finding the table in the text: where its heading is, and where its rows begin.

use super::cells::Line;
use super::labels::{heads_ticks, is_tick_label, tick_text};
use super::reading::{is_figure, is_value};
use super::scope::Scope;
use super::title::Title;
use sloshbox_kit::{Result, number, refuse};

/// Every line of the text, in order.
pub struct Layout {
    pub titles: Vec<Line>,
    /// What the last of those that says anything says of the readings.
    pub title: Option<Title>,
    pub heading: Option<Line>,
    /// A row of units under the heading.
    pub units: Option<Line>,
    /// The rows, with any notes among and after them. The first is not always a row.
    pub body: Vec<Line>,
}

impl Layout {
    pub fn of(mut lines: Vec<Line>, scope: &Scope) -> Result<Self> {
        // This comes first, since "Masses in grams" would otherwise pass for a row of units.
        let above = lines.iter().take_while(|line| !is_data(line) && !is_tick_heading(line, scope));
        let title = above.enumerate().filter_map(|(at, line)| Title::read(at, line, scope)).last();
        let title_line = title.as_ref().map(|title| (title.place, lines.remove(title.place)));
        let (heading_at, body_at) = match find_tick_heading(&lines, scope) {
            Some(at) => (Some(at), at + 1 + usize::from(is_units(&lines[at + 1], scope))),
            None => find_by_rows(&lines, scope)?,
        };
        let mut body = lines.split_off(body_at);
        let mut over = lines.split_off(heading_at.unwrap_or(body_at)).into_iter();
        let mut heading = over.next();
        let mut units = over.next();
        if let Some(heading) = &mut heading {
            for line in body.iter_mut().chain(&mut units) {
                line.align_under(heading);
            }
            let width = body.iter().find(|line| is_data(line)).map_or(0, |line| line.cells.len());
            if !heading.filled().any(heads_ticks) {
                add_missing_corner(heading, width);
            }
            if let Some(units) = &mut units {
                add_missing_corner(units, heading.cells.len());
            }
        }
        if let Some((place, line)) = title_line {
            lines.insert(place.min(lines.len()), line);
        }
        Ok(Self { titles: lines, title, heading, units, body })
    }

    /// The lines that are plainly rows. They decide the table's shape.
    pub fn data(&self) -> Vec<&Line> {
        let is_wide = self.heading.is_some() || self.body.iter().any(is_wide_data);
        let is_row = |line: &&Line| {
            is_data(line) && (line.cells.len() > 1 || !is_wide)
                || self.heading.as_ref().is_some_and(|heading| has_tick(line, heading))
        };
        self.body.iter().filter(is_row).collect()
    }
}

/// A line over the rows may have nothing over their ticks.
fn add_missing_corner(line: &mut Line, width: usize) {
    if line.cells.len() + 1 == width {
        line.cells.insert(0, String::new());
    }
}

/// Mostly values, and starting with one or with a tick.
pub fn is_data(line: &Line) -> bool {
    let is_part = |cell: &&str| is_value(cell) || is_tick_label(cell);
    line.filled().next().is_some_and(|first| is_part(&first))
        && 2 * line.filled().filter(is_part).count() > line.filled().count()
        && !line.filled().any(heads_ticks)
        // "T0 T1 T2" is a heading.
        && !(line.filled().count() > 1 && line.filled().take(2).all(is_tick_label))
}

/// Whether the line is as wide as the heading and has a number under its "Tick". That makes it a
/// row, whatever words it starts with.
fn has_tick(line: &Line, heading: &Line) -> bool {
    let mut pairs = heading.cells.iter().zip(&line.cells);
    line.cells.len() == heading.cells.len()
        && pairs.any(|(over, cell)| heads_ticks(over) && is_figure(cell))
}

/// A lone number, such as a date, is a title or a footnote if any row is wider.
fn is_wide_data(line: &Line) -> bool {
    line.cells.len() > 1 && is_data(line)
}

pub fn is_units(line: &Line, scope: &Scope) -> bool {
    let is_unit = |cell: &&str| {
        scope.is_unit(cell.trim_matches(['(', ')', '[', ']'])) && scope.by_name(cell).is_none()
    };
    let units = line.filled().filter(is_unit).count();
    units > 0 && 2 * units + 1 >= line.filled().count() && !line.filled().any(is_figure)
}

/// Names a column of ticks, and most of the others.
pub fn is_tick_heading(line: &Line, scope: &Scope) -> bool {
    if !line.filled().any(heads_ticks) {
        return false;
    }
    let named = line.filled().filter(|cell| scope.address(cell).is_some()).count();
    named > 0 && 2 * named + 1 >= line.filled().count() && !is_sentence(line, scope)
}

/// Words with a number among them, such as "Run 7 of 9". Only blanks part them, so they would
/// otherwise pass for a heading that names some tiles. A true one may end in "Total" or "Notes".
fn is_sentence(line: &Line, scope: &Scope) -> bool {
    let is_named = |cell: &&str| scope.address(cell).is_some();
    let after_corner = line.filled().skip(1);
    let named = after_corner.clone().take_while(is_named).count();
    let others = after_corner.count() - named;
    !line.spans.is_empty() && line.filled().any(|cell| is_named(&cell)) && others >= named.max(1)
}

/// A heading that says "Tick" outranks any guess from the look of the rows, which blanks and
/// stray words can spoil.
fn find_tick_heading(lines: &[Line], scope: &Scope) -> Option<usize> {
    let is_heading = |at: usize| {
        let line = &lines[at];
        let is_as_wide = |next: &Line| next.cells.len() == line.cells.len();
        is_tick_heading(line, scope)
            || line.filled().count() > 1
                && line.filled().next().is_some_and(heads_ticks)
                && lines.get(at + 1).is_some_and(is_as_wide)
    };
    // A title may look like a heading too, but the true one is the nearest above the rows.
    let first = (0..lines.len()).find(|&at| is_heading(at))?;
    let first_row = (first + 1..lines.len()).find(|&at| {
        is_data(&lines[at]) || !is_heading(at) && has_tick(&lines[at], &lines[first])
    })?;
    let heading = (first..first_row).rfind(|&at| is_heading(at))?;
    // Over wider rows, "Tick 5" is a title and not the heading of tile 5.
    let is_title = (1..lines[first_row].cells.len()).contains(&lines[heading].spans.len());
    (!is_title).then_some(heading)
}

/// The places of the heading, if there is one, and of the first row.
fn find_by_rows(lines: &[Line], scope: &Scope) -> Result<(Option<usize>, usize)> {
    let Some(first) =
        lines.iter().position(is_wide_data).or_else(|| lines.iter().position(is_data))
    else {
        refuse!(
            "there are no readings: paste numbers, with ticks down and {}s across",
            scope.noun()
        )
    };
    if is_numbered(&lines[first], &lines[first + 1..]) {
        return Ok((Some(first), first + 1 + usize::from(is_units(&lines[first + 1], scope))));
    }
    let rows = || lines[first..].iter().filter(|line| is_data(line));
    let widest = rows().map(|line| line.filled().count()).max().unwrap_or(0);
    let fits = |&at: &usize| {
        let filled = lines[at].filled().count();
        // Blank cells make a row look narrower than its heading.
        (filled > 1 || scope.by_name(lines[at].cell(0)).is_some())
            && !is_sentence(&lines[at], scope)
            && (widest - 1..=lines[first].cells.len().max(widest + 1)).contains(&filled)
    };
    let above = first.checked_sub(1);
    let over_units =
        above.filter(|&at| is_units(&lines[at], scope)).and_then(|at| at.checked_sub(1));
    let heading =
        over_units.filter(fits).or(above.filter(|at| fits(at) || is_units(&lines[*at], scope)));
    Ok((heading, first))
}

/// Tile numbers under an empty corner look like data, one cell in from a column of ticks.
fn is_numbered(line: &Line, below: &[Line]) -> bool {
    let Some(corner) = line.first_filled().checked_sub(1) else { return false };
    let mut rows = below.iter().filter(|row| is_data(row)).peekable();
    counts_up(line.filled())
        && rows.peek().is_some()
        && rows.all(|row| row.first_filled() == corner && whole(row.cell(corner)).is_some())
}

fn whole(cell: &str) -> Option<u32> {
    number::whole(tick_text(cell), "tick", u32::MAX - 1).ok()
}

pub fn counts_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<u32>> = cells.map(whole).collect();
    numbers.is_some_and(|numbers| {
        numbers.len() > 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)
    })
}
