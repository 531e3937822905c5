//! A map says what its tiles hold, and gets its [`Subjects`] and [`Quantities`] from that.

use crate::{
    Area, Edit, Group, Quantities, Quantity, QuantityKind, Result, Setting, Shape, Spot, Subject,
    Subjects, map, only_in_jobs, refuse,
};
use serde::Serialize;
use std::collections::btree_map::{BTreeMap, Entry};

pub const MASS: Quantity = Quantity::new("mass", "Mass", "kg", QuantityKind::Amount);
/// The token of a tile with nothing in it.
pub const EMPTY: &str = ".";

/// What a tile is to something that moves through the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filling {
    /// Gas, vacuum, or too little liquid to count.
    Open,
    Liquid,
    /// Open or closed, unless liquid stands in it.
    Door,
    Solid,
}

/// One of the numbers in a map token.
#[derive(Clone, Debug, PartialEq)]
pub struct TokenNumber {
    pub setting: Setting,
    /// For a mass, the name of what it is a mass of. Otherwise the number is a building's.
    pub substance: Option<&'static str>,
}

impl TokenNumber {
    pub fn mass(substance: &'static str, kg: f32) -> Self {
        Self { setting: Setting::initial(MASS, kg), substance: Some(substance) }
    }

    pub fn of_building(setting: Setting) -> Self {
        Self { setting, substance: None }
    }
}

/// The brush that paints a tile as it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Picked {
    pub brush: &'static str,
    /// The keys of its fields, with their values.
    pub fields: Vec<(&'static str, String)>,
    pub is_building: bool,
}

/// Every spot and area that is passed in is on the map.
pub trait Tiles {
    fn map(&self) -> Area;

    /// What can be read of each tile. The first is [`MASS`].
    fn tile_quantities(&self) -> &[Quantity] {
        const ONLY_MASS: &[Quantity] = &[MASS];
        ONLY_MASS
    }

    /// One of those, or `None` where it means nothing.
    fn read_tile(&self, spot: Spot, id: &str) -> Option<f64>;

    /// The mass of each substance that is there, in kg.
    fn substances_in(&self, area: Area) -> Vec<(&'static str, f64)>;

    fn filling(&self, spot: Spot) -> Filling;

    /// Whether liquid has gone over an edge or off the map, at any tick so far.
    fn has_spilled(&self) -> bool;

    /// The tile as a map token that means the same in any scene.
    fn token_at(&self, spot: Spot) -> String;

    /// The numbers in a token, as the model's one parser reads them: its masses, then its building's.
    fn numbers_in(&self, token: &str) -> Vec<TokenNumber>;

    /// The token with the `n`th of [`Tiles::numbers_in`] changed, as the one printer writes it.
    fn with_number(&self, token: &str, n: usize, value: f32) -> Result<String>;

    /// The token that typing `text` into a tile stands for.
    fn typed_token(&self, spot: Spot, text: &str) -> String;

    /// `None` if no brush paints it.
    fn picked(&self, spot: Spot) -> Option<Picked>;
}

/// Reads `X`, `X,Y` or `X,Y,WIDTH,HEIGHT` as tiles of `map`.
pub fn read_area(text: &str, map: Area) -> Result<Area> {
    let parts = text.split([',', ';', ' ']).filter(|part| !part.is_empty());
    let numbers: Option<Vec<i32>> =
        parts.map(|part| part.parse::<u16>().ok().map(i32::from)).collect();
    let area = match numbers.unwrap_or_default()[..] {
        [x] => Area::new(x, 0, 1, 1),
        [x, y] => Area::new(x, y, 1, 1),
        [x, y, width, height] => Area::new(x, y, width, height),
        _ => refuse!("\"{text}\" names no tiles; write X, or X,Y, or X,Y,WIDTH,HEIGHT"),
    };
    if area.tiles() == 0 {
        refuse!("{text} has a width or height of 0");
    }
    if map.overlap(area) != Some(area) {
        refuse!("{text} is off the map of {} x {}", map.width, map.height);
    }
    Ok(area)
}

impl TokenNumber {
    /// A mass goes by "mass", and also by the name of its substance.
    fn has_id(&self, id: &str) -> bool {
        self.setting.quantity.id == id || self.substance == Some(id)
    }
}

fn on_map(tiles: &impl Tiles, subject: Subject) -> Option<Area> {
    if let Subject::Tiles(area) = subject { area.overlap(tiles.map()) } else { None }
}

/// The token with every number of this id set. Going backwards keeps the places of the others
/// when a mass of 0 drops out.
fn with_all(tiles: &impl Tiles, token: &str, id: &str, value: f32) -> Result<String> {
    let mut changed = token.to_owned();
    for (n, number) in tiles.numbers_in(token).iter().enumerate().rev() {
        if number.has_id(id) {
            changed = tiles.with_number(&changed, n, value)?;
        }
    }
    Ok(changed)
}

/// Buildings come first. Several substances are each set on their own, and then all together.
fn settings_of(mut numbers: Vec<TokenNumber>) -> Vec<Setting> {
    numbers.sort_by_key(|number| number.substance.is_some());
    let mut distinct: Vec<TokenNumber> = Vec::new();
    for number in numbers {
        let is_known = |known: &TokenNumber| {
            known.substance == number.substance && known.setting.quantity == number.setting.quantity
        };
        if !distinct.iter().any(is_known) {
            distinct.push(number);
        }
    }
    let masses = distinct.split_off(distinct.partition_point(|number| number.substance.is_none()));
    let mut settings: Vec<_> = distinct.into_iter().map(|number| number.setting).collect();
    if masses.len() > 1 {
        let mut each: Vec<_> = masses.iter().filter_map(of_one_substance).collect();
        each.sort_by(|a, b| b.value.total_cmp(&a.value));
        settings.extend(each);
    }
    settings.extend(masses.into_iter().next().map(|number| number.setting));
    settings
}

fn of_one_substance(mass: &TokenNumber) -> Option<Setting> {
    let name = mass.substance?;
    let quantity = Quantity::named(name.to_owned(), format!("Mass of {name}"), MASS.unit);
    Some(Setting::initial(quantity, mass.setting.value))
}

/// The tiles that are joined to `first` and alike, as one dab or stroke of a brush leaves them.
pub fn alike_around(tiles: &dyn Tiles, first: Spot) -> Area {
    let token = tiles.token_at(first);
    let is_alike = |_, other| tiles.token_at(other) == token;
    Area::around(&Shape::Fill(first).spots_after(&[], tiles.map(), &is_alike))
}

impl<T: Tiles> Subjects for T {
    fn subject_at(&self, address: Area) -> Option<Subject> {
        address.overlap(self.map()).map(Subject::Tiles)
    }

    fn address_of(&self, subject: Subject) -> Option<Area> {
        on_map(self, subject)
    }

    fn name(&self, subject: Subject) -> String {
        let Subject::Tiles(area) = subject else { return String::new() };
        let corner = area.corner().label(self.map());
        match area.tiles() {
            1 => format!("tile {corner}"),
            _ => format!("the {} × {} tiles from {corner}", area.width, area.height),
        }
    }

    fn id(&self, subject: Subject) -> String {
        let Subject::Tiles(area) = subject else { return String::new() };
        match (area.tiles(), self.map().height) {
            (1, 1) => area.x.to_string(),
            (1, _) => format!("{},{}", area.x, area.y),
            _ => format!("{},{},{},{}", area.x, area.y, area.width, area.height),
        }
    }

    fn find(&self, text: &str) -> Result<Subject> {
        read_area(text, self.map()).map(Subject::Tiles)
    }

    /// The selection or, around a single tile, its whole row.
    fn group(&self, selected: Option<Subject>) -> Group {
        Group::Tiles(match selected.and_then(|subject| on_map(self, subject)) {
            Some(area) if area.tiles() > 1 => area,
            tile => Area::new(0, tile.map_or(0, |tile| tile.y), self.map().width, 1),
        })
    }

    /// Buildings, with those that touch taken as one, and then the heaviest tiles.
    fn notable(&self, most: usize) -> Vec<Subject> {
        only_in_jobs();
        let mut numbers_by_token = BTreeMap::new();
        let mut found = Vec::new();
        for spot in self.map().spots() {
            let numbers = numbers_by_token
                .entry(self.token_at(spot))
                .or_insert_with_key(|token| self.numbers_in(token));
            found.extend(numbers.iter().map(|it| (it.substance.is_some(), it.setting.value, spot)));
        }
        found.sort_by(|(a_is_mass, a, _), (b_is_mass, b, _)| {
            a_is_mass.cmp(b_is_mass).then(b.total_cmp(a))
        });
        let mut areas: Vec<Area> = Vec::new();
        for (is_mass, _, spot) in found {
            if areas.len() == most {
                break;
            } else if is_mass {
                areas.push(Area::of(spot));
            } else if !areas.iter().any(|area| area.contains(spot)) {
                areas.push(alike_around(self, spot));
            }
        }
        areas.into_iter().map(Subject::Tiles).collect()
    }

    fn typed(&self, subject: Subject, text: &str) -> Option<Edit> {
        let spot = on_map(self, subject)?.corner();
        Some(Edit::tile(spot, &self.typed_token(spot, text)))
    }
}

impl<T: Tiles> Quantities for T {
    fn measurable(&self, of: Subject) -> Vec<Quantity> {
        on_map(self, of).map_or(Vec::new(), |_| self.tile_quantities().to_vec())
    }

    fn read(&self, of: Subject, id: &str) -> Option<f64> {
        let kind = self.tile_quantities().iter().find(|quantity| quantity.id == id)?.kind;
        let readings = on_map(self, of)?.spots().filter_map(|spot| self.read_tile(spot, id));
        let (sum, count) = readings.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
        let is_mean = kind == QuantityKind::Level;
        (count > 0).then(|| if is_mean { sum / f64::from(count) } else { sum })
    }

    /// The mass of an empty tile can be set too, and is then of the scene's liquid.
    fn settable(&self, of: Subject) -> Vec<Setting> {
        only_in_jobs();
        let mut numbers = Vec::new();
        let mut has_empty_tile = false;
        let mut last_token = String::new();
        for token in on_map(self, of).unwrap_or_default().spots().map(|spot| self.token_at(spot)) {
            if token != last_token {
                has_empty_tile |= token == EMPTY;
                numbers.extend(self.numbers_in(&token));
                last_token = token;
            }
        }
        let has_mass = numbers.iter().any(|number| number.substance.is_some());
        let mut settings = settings_of(numbers);
        if has_empty_tile && !has_mass {
            settings.push(Setting::initial(MASS, 0.0));
        }
        settings
    }

    fn set(&self, of: Subject, id: &str, to: f32) -> Result<Edit> {
        only_in_jobs();
        let Some(area) = on_map(self, of) else { refuse!("that is off the map") };
        let fills_empty_tiles = id == MASS.id && self.substances_in(area).is_empty();
        let mut rewritten = BTreeMap::new();
        for token in area.spots().map(|spot| self.token_at(spot)) {
            if let Entry::Vacant(entry) = rewritten.entry(token) {
                let changed = match entry.key().as_str() {
                    EMPTY if fills_empty_tiles => to.to_string(),
                    token => with_all(self, token, id, to)?,
                };
                entry.insert(changed);
            }
        }
        let token = |spot| rewritten[&self.token_at(spot)].clone();
        Ok(match area.tiles() {
            1 => Edit::tile(area.corner(), &token(area.corner())),
            _ => Edit::Paste { at: area.corner(), rows: map::write(area, &token) },
        })
    }

    fn set_by(&self, edit: &Edit) -> Option<(Subject, Vec<Setting>)> {
        only_in_jobs();
        let Edit::Paint { shape, with } = edit else { return None };
        let area = match *shape {
            Shape::Stroke { ref points, size } => Area::around(points).grown(size / 2),
            Shape::Rectangle(area) => area,
            Shape::Fill(spot) => Area::of(spot),
        };
        Some((self.subject_at(area)?, settings_of(self.numbers_in(with))))
    }

    fn rewritten(&self, edit: &Edit, id: &str, to: f32) -> Result<Edit> {
        only_in_jobs();
        edit.with_tokens(&|token| with_all(self, token, id, to))
    }

    fn tiles(&self) -> Option<&dyn Tiles> {
        Some(self)
    }
}
