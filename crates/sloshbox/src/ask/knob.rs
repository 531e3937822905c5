//! The numbers of a scene that can be varied. They are found in its map tokens, settings and
//! edits, so a model need do nothing to offer them.

use super::{name_tiles, read_tiles};
use crate::Scenario;
use serde::Serialize;
use sloshbox_kit::diagram::{Diagram, LINKS, NODES, Property};
use sloshbox_kit::number::exact;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Area, Edit, Input, Result, Spot, map, mass, names, refuse};

/// The most of the map's numbers that are listed. Any other can be named by its tile.
const MOST_LISTED: usize = 40;
const MASS: &str = "mass";
/// The one unit that a token spells out.
const KILOPASCALS: &str = "kPa";

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Knob {
    pub id: String,
    pub label: String,
    /// Its value in the scene.
    pub value: f32,
    pub unit: &'static str,
    #[serde(skip)]
    target: Target,
}

#[derive(Clone, Debug)]
enum Target {
    /// A part of these tiles' tokens: their mass, or a building's name.
    Tiles(Area, String),
    /// With its range, if it is on a slider.
    Setting(&'static str, Option<[f32; 2]>),
    /// By its place among the recorded edits.
    Edit(usize),
    /// A property of a diagram's part, as the edit that sets it.
    Part(Spot, Edit),
}

/// A token's parts that end in a number: each one's name, the text before the number, and it.
fn numbers(token: &str) -> impl Iterator<Item = (&str, &str, f32)> {
    token.split('+').filter_map(|part| {
        let part = part.strip_suffix(KILOPASCALS).unwrap_or(part);
        let (lead, number) = part.split_at(part.rfind([':', '/']).map_or(0, |colon| colon + 1));
        // Elements have capitals; buildings do not.
        let name = if part.starts_with(|c: char| c.is_ascii_lowercase()) {
            part.split(':').next()?
        } else {
            MASS
        };
        Some((name, lead, exact(number)? as f32))
    })
}

fn with_number(token: &str, name: &str, value: f32) -> String {
    let replace = |part: &str| match numbers(part).next() {
        Some((found, lead, _)) if found == name => {
            format!("{lead}{value}{}", if part.ends_with(KILOPASCALS) { KILOPASCALS } else { "" })
        }
        _ => part.to_owned(),
    };
    token.split('+').map(replace).collect::<Vec<_>>().join("+")
}

/// The selection's numbers come first, then the map's, the settings and the edits.
pub fn knobs(scenario: &Scenario) -> Vec<Knob> {
    if let Some(diagram) = scenario.start().diagram() {
        let selected = scenario.selection().map(Area::corner);
        let others =
            [LINKS, NODES].into_iter().flat_map(|y| diagram.row(y).spots().take(MOST_LISTED / 2));
        let parts = selected.into_iter().chain(others.filter(|&spot| Some(spot) != selected));
        return parts.flat_map(|spot| Knob::of_part(diagram, spot)).collect();
    }
    let (world, mut knobs) = (scenario.start(), Vec::<Knob>::new());
    let mut add = |area: Area, name: &str| {
        let knob = Knob::of_tiles(scenario, area, name)
            .filter(|knob| knobs.iter().all(|listed| listed.id != knob.id));
        knobs.extend(knob.filter(|_| knobs.len() < MOST_LISTED));
    };
    let (selection, map) = match world.events() {
        Some(_) => (None, Area::default()),
        None => (scenario.selection(), world.area()),
    };
    if let Some(area) = selection {
        let tokens: Vec<_> = area.spots().take(4096).map(|spot| world.token(spot)).collect();
        let mut names: Vec<_> =
            tokens.iter().flat_map(|token| numbers(token).map(|number| number.0)).collect();
        names.sort_by_key(|name| (*name == MASS, *name));
        names.dedup();
        names.into_iter().for_each(|name| add(area, name));
    }
    let mut found: Vec<(bool, f32, Spot, String)> = Vec::new();
    for spot in map.spots() {
        found.extend(
            numbers(&world.token(spot))
                .map(|(name, _, value)| (name == MASS, value, spot, name.to_owned())),
        );
    }
    found.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    found.iter().take(MOST_LISTED).for_each(|(_, _, spot, name)| add(Area::of(*spot), name));
    selection.into_iter().for_each(|area| add(area, MASS));

    for field in scenario.controls().settings.into_iter().filter(|field| field.key != "seed") {
        let (unit, range) = match field.input {
            Input::Number { unit } => (unit, None),
            Input::Slider { unit, least, most, .. } => (unit, Some([least, most])),
            _ => continue,
        };
        if let Some(value) = exact(&field.value) {
            knobs.push(Knob {
                id: field.key.into(),
                label: field.label.into(),
                value: value as f32,
                unit,
                target: Target::Setting(field.key, range),
            });
        }
    }
    knobs.extend(
        (0..scenario.edits.len()).filter_map(|n| Knob::of_edit(scenario, n)).take(MOST_LISTED),
    );
    knobs
}

fn unit_of(name: &str, token: &str) -> &'static str {
    match name {
        "inlet" if token.ends_with(KILOPASCALS) => KILOPASCALS,
        "inlet" => "m/s",
        "vent" | "drip" => "kg/s",
        "door" => "s",
        _ => "kg",
    }
}

impl Knob {
    /// Only the mass of an open tile can be varied without being there already.
    fn of_tiles(scenario: &Scenario, area: Area, name: &str) -> Option<Self> {
        let (world, map) = (scenario.start(), scenario.start().area());
        let value_at = |spot| {
            numbers(&world.token(spot)).find(|number| number.0 == name).map(|number| number.2)
        };
        let is_empty = name == MASS && area.spots().any(|spot| world.token(spot) == ".");
        let value = area.spots().find_map(value_at).or(is_empty.then_some(0.0))?;
        let place = match (area.tiles(), map.height) {
            (1, 1) => area.x.to_string(),
            (1, _) => format!("{},{}", area.x, area.y),
            _ => format!("{},{},{},{}", area.x, area.y, area.width, area.height),
        };
        let unit = unit_of(
            name,
            &area
                .spots()
                .find(|&spot| value_at(spot).is_some())
                .map_or(String::new(), |spot| world.token(spot)),
        );
        let noun = match unit {
            _ if name == MASS => "Mass".to_owned(),
            "kg/s" => format!("Rate of the {name}"),
            "m/s" => format!("Speed of the {name}"),
            KILOPASCALS => format!("Pressure of the {name}"),
            "s" => format!("Open time of the {name}"),
            _ => format!("Load of the {name}"),
        };
        let label = format!("{noun} in {}", name_tiles(area, map));
        Some(Self {
            id: format!("{name}@{place}"),
            label,
            value,
            unit,
            target: Target::Tiles(area, name.to_owned()),
        })
    }

    fn of_part(diagram: &dyn Diagram, spot: Spot) -> impl Iterator<Item = Self> {
        diagram.properties(spot).into_iter().filter_map(
            move |Property { key, label, field, is_for_start }| {
                let Input::Number { unit } = field.input else { return None };
                let (part, id, value) = (
                    diagram.name(spot).to_owned(),
                    format!("{key}@{}", diagram.name(spot)),
                    String::new(),
                );
                let label = format!("{label} of {part}");
                let edit = if is_for_start {
                    Edit::Build { part, key, value }
                } else {
                    Edit::Adjust { part, key, value }
                };
                Some(Self {
                    id,
                    label,
                    value: exact(&field.value)? as f32,
                    unit,
                    target: Target::Part(spot, edit),
                })
            },
        )
    }

    fn of_edit(scenario: &Scenario, n: usize) -> Option<Self> {
        let (tick, Edit::Paint { with, .. }) = scenario.edits.get(n)? else { return None };
        let (name, _, value) =
            numbers(with).next().filter(|_| scenario.start().events().is_none())?;
        let label = format!("The {name} painted at tick {tick} (edit {})", n + 1);
        Some(Self {
            id: format!("edit@{}", n + 1),
            label,
            value,
            unit: unit_of(name, with),
            target: Target::Edit(n),
        })
    }

    /// The knob with this id or, without one, the first.
    pub(super) fn find(scenario: &Scenario, id: Option<&str>) -> Result<Self> {
        let found = match id
            .and_then(|id| id.split_once('@'))
            .map(|(name, place)| (names::fold(name), place))
        {
            Some((key, part)) if let Some(diagram) = scenario.start().diagram() => {
                let is_named = |knob: &Self| {
                    knob.id.split('@').next().is_some_and(|own| names::fold(own) == key)
                };
                Self::of_part(diagram, diagram.find(part)?).find(is_named)
            }
            Some((name, n)) if name == "edit" => n
                .trim()
                .parse()
                .ok()
                .and_then(|n: usize| Self::of_edit(scenario, n.checked_sub(1)?)),
            Some((name, tiles)) => {
                Self::of_tiles(scenario, read_tiles(tiles, scenario.start().area())?, &name)
            }
            None => knobs(scenario).into_iter().find(|knob| {
                id.is_none_or(|id| {
                    [&knob.id, &knob.label, knob.id.split('@').next().unwrap_or_default()]
                        .iter()
                        .any(|name| names::fold(name) == names::fold(id))
                })
            }),
        };
        let Some(knob) = found else {
            let ids: Vec<_> = knobs(scenario).into_iter().map(|knob| knob.id).take(10).collect();
            refuse!(
                "the scene has no number {}; it has {}",
                quote(id.unwrap_or_default()),
                ids.join(", ")
            );
        };
        Ok(knob)
    }

    pub(super) fn tiles(&self) -> Option<Area> {
        match self.target {
            Target::Tiles(area, _) => Some(area),
            Target::Part(spot, _) => Some(Area::of(spot)),
            _ => None,
        }
    }

    pub(super) fn range(&self) -> Option<[f64; 2]> {
        if let Target::Setting(_, range) = self.target {
            Some(range?.map(mass::as_printed))
        } else {
            None
        }
    }

    pub(super) fn takes_whole_numbers(&self) -> bool {
        matches!(self.unit, "s" | "pipes" | "units")
    }

    pub(super) fn set(&self, scenario: &mut Scenario, value: f32) -> Result<()> {
        let edit = match &self.target {
            Target::Setting(key, _) => {
                Edit::Set { key: (*key).to_owned(), value: value.to_string() }
            }
            Target::Tiles(area, name) => {
                let token = |spot| match scenario.start().token(spot) {
                    empty if empty == "." && self.value == 0.0 => value.to_string(),
                    token => with_number(&token, name, value),
                };
                if area.tiles() == 1 {
                    Edit::tile(area.corner(), &token(area.corner()))
                } else {
                    Edit::Paste { at: area.corner(), rows: map::write(*area, &token) }
                }
            }
            Target::Part(_, edit) => {
                let mut edit = edit.clone();
                if let Edit::Adjust { value: text, .. } | Edit::Build { value: text, .. } =
                    &mut edit
                {
                    *text = value.to_string();
                }
                edit
            }
            Target::Edit(n) => {
                let mut edit = scenario.edits[*n].1.clone();
                if let Edit::Paint { with, .. } = &mut edit {
                    let name = numbers(with).next().map_or(MASS, |number| number.0);
                    *with = with_number(with, name, value);
                }
                scenario.edits[*n].1 = scenario.start().check(&edit)?;
                return Ok(());
            }
        };
        scenario.edit(0, &edit)
    }
}
