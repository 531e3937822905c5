//! The coming tick in words: which tests each unit passed and failed.

use crate::moves::{FLAME_MOVES_ONE_IN, Test, falls};
use crate::tick::{self, Event, Observer};
use crate::units::Sand;
use sloshbox_grid::controls::ARTICLE;
use sloshbox_grid::{Context, GridLedger, Material, Path, State};
use sloshbox_kit::{Area, Cell, Clamp, Evidence, Reason, Row, Spot};

/// What happens at each tile of an area, in order.
pub struct Trace {
    area: Area,
    events: Vec<(Spot, Event)>,
}

impl Observer for Trace {
    fn see(&mut self, spot: Spot, event: Event) {
        let Area { x, y, width, height } = self.area;
        if (x..x + width).contains(&spot.x) && (y..y + height).contains(&spot.y) {
            self.events.push((spot, event));
        }
    }
}

impl Trace {
    pub fn of(&self, spot: Spot) -> impl Iterator<Item = Event> {
        let first = self.events.partition_point(|(at, _)| (at.y, at.x) < (spot.y, spot.x));
        self.events[first..].iter().map_while(move |&(at, event)| (at == spot).then_some(event))
    }
}

/// Runs the coming tick on a copy.
pub fn trace_next_tick(sand: &Sand, context: Context, area: Area) -> (Trace, Sand) {
    let mut trace = Trace { area, events: Vec::new() };
    let mut next = sand.clone();
    tick::run(&mut next, context, &mut GridLedger::default(), Path::Readable, &mut trace);
    trace.events.sort_by_key(|(spot, _)| (spot.y, spot.x));
    (trace, next)
}

fn heading(from: Spot, to: Spot) -> &'static str {
    let names =
        [["down left", "down", "down right"], ["left", "", "right"], ["up left", "up", "up right"]];
    names[(to.y - from.y + 1) as usize][(to.x - from.x + 1) as usize]
}

/// What a unit finds in a tile, and why it may or may not go there.
fn finding(unit: Material, test: Test, found: Material, is_free: bool) -> String {
    let name = found.name();
    let would_yield =
        found.full_kg() < unit.full_kg() && falls(unit) && found.state() != State::Powder;
    match found {
        Material::EMPTY if is_free => "empty".to_owned(),
        Material::EMPTY if test == Test::Sideways => "empty, but only just left".to_owned(),
        Material::EMPTY => "empty, but between two walls".to_owned(),
        Material::WALL => "a wall".to_owned(),
        _ if is_free => format!("{name}, which is lighter"),
        _ if would_yield && !found.is_solid() => {
            format!("{name}, which has moved already or is behind a corner")
        }
        _ => name.to_owned(),
    }
}

fn findings(unit: Material, test: Test, found: [Material; 2], free: [bool; 2]) -> String {
    let [left, right] = [0, 1].map(|side| finding(unit, test, found[side], free[side]));
    match test {
        Test::Straight => {
            format!("The tile {} is {left}.", if falls(unit) { "below" } else { "above" })
        }
        _ => format!("To the left: {left}. To the right: {right}."),
    }
}

pub fn reasons(sand: &Sand, trace: &Trace, spot: Spot) -> Vec<Reason> {
    let unit = sand.material(spot);
    let reason = |event| {
        let assumed = |phase, what: String, why: &str| Reason {
            phase,
            what,
            why: why.to_owned(),
            clamp: None,
            evidence: Evidence::Assumed,
            source: "Sloshbox",
        };
        let published =
            |reason| Reason { evidence: Evidence::Published, source: ARTICLE, ..reason };
        // The article gives the rule for water that moves into empty tiles.
        let of_rule = |reason| if unit.is_liquid() { published(reason) } else { reason };
        match event {
            Event::Tested { test, found, free } => {
                let way = match (test, falls(unit)) {
                    (Test::Straight, true) => "fall",
                    (Test::Straight, false) => "rise",
                    (Test::Diagonal, _) => "slide diagonally",
                    (Test::Sideways, _) => "step sideways",
                };
                let is_blocked = free == [false; 2];
                let what = format!("{} {way}", if is_blocked { "Cannot" } else { "Can" });
                let reason = assumed("Moving", what, &findings(unit, test, found, free));
                of_rule(Reason { clamp: is_blocked.then_some(Clamp::Stop), ..reason })
            }
            Event::Left { to, by_draw: true } => assumed(
                "Moving",
                format!("Moves {}", heading(spot, to)),
                "Both sides are free, so a seeded draw picks one.",
            ),
            Event::Left { to, .. } => of_rule(assumed(
                "Moving",
                format!("Moves {}", heading(spot, to)),
                "It takes the first way that is free.",
            )),
            Event::Entered { by, from } => {
                let what = format!("{} moves in from tile {}", by.name(), from.label(sand.area));
                let reason = assumed("Moving", what, "The two tiles trade what they hold.");
                if by.is_liquid() { published(reason) } else { reason }
            }
            Event::FlameStayed => assumed(
                "Moving",
                "Stays".into(),
                &format!("A flame moves on one draw in {FLAME_MOVES_ONE_IN}."),
            ),
            Event::TriedReaction { reaction, succeeded } => {
                let what = if succeeded { "Reacts" } else { "Could react, but the draw fails" };
                assumed("Reacting", what.into(), &reaction.describe())
            }
            Event::Poured { liquid, had_room: true } => assumed(
                "Inlets and drains",
                format!("The inlet pours a unit of {}", liquid.name()),
                "The tile in front of it is empty.",
            ),
            Event::Poured { .. } => Reason {
                clamp: Some(Clamp::Stop),
                ..assumed(
                    "Inlets and drains",
                    "The inlet pours nothing".into(),
                    "The tile in front of it is taken, and there is no pressure to push with.",
                )
            },
            Event::Drained(material) => assumed(
                "Inlets and drains",
                format!("A unit of {} drains away", material.name()),
                "The ledger counts it.",
            ),
        }
    };
    trace.of(spot).map(reason).collect()
}

pub fn rows(sand: &Sand, trace: &Trace, spots: &[Spot]) -> Vec<Row> {
    let row = |label, about, cell: &dyn Fn(Spot, Event) -> Option<Cell>| {
        let first =
            |&spot: &Spot| trace.of(spot).find_map(|event| cell(spot, event)).unwrap_or_default();
        Row::new(label, about, spots.iter().map(first).collect())
    };
    let tested = |step: u8, label, about, wanted: Test| Row {
        step: Some(step),
        ..row(label, about, &|spot, event| {
            let Event::Tested { test, found, free } = event else { return None };
            let cell = Cell::text(match free {
                [false, false] => "no",
                _ if test == Test::Straight => "free",
                [true, true] => "both",
                [true, false] => "left",
                [false, true] => "right",
            });
            let why = findings(sand.material(spot), test, found, free);
            (test == wanted).then(|| {
                cell.because(why, &[]).clamped((free == [false; 2]).then_some(Clamp::Stop))
            })
        })
    };
    let name = |&spot: &Spot| match sand.material(spot) {
        Material::EMPTY => Cell::default(),
        material => Cell::text(material.name()),
    };
    vec![
        Row::new("Material", "What the unit is", spots.iter().map(name).collect()),
        row(
            "Reacts",
            "Whether the draw for a possible reaction comes up",
            &|_, event| match event {
                Event::TriedReaction { reaction, succeeded } => {
                    Some(Cell::switch(succeeded).because(reaction.describe(), &[]))
                }
                _ => None,
            },
        ),
        tested(
            1,
            "Straight",
            "Whether the tile below is free; for a gas, the one above",
            Test::Straight,
        ),
        tested(2, "Diagonal", "If not: which of the two diagonal tiles are free", Test::Diagonal),
        tested(
            3,
            "Sideways",
            "If neither: which of the two tiles beside it are free",
            Test::Sideways,
        ),
        row("Move", "Where the unit goes", &|spot, event| match event {
            Event::Left { to, by_draw } => {
                let why = if by_draw {
                    "A seeded draw picks the side"
                } else {
                    "The first way that is free"
                };
                Some(Cell::text(heading(spot, to)).because(why.to_owned(), &[]))
            }
            _ => None,
        }),
    ]
}
