//! Reads a file's three lists, and sets their buildings down on its map.

use super::read_spot;
use crate::io::build::lines::lay;
use crate::io::build::properties::PROPERTIES;
use crate::io::build::site::{MOST_BUILDINGS, Overlap, Site};
use crate::io::build::spec::Spec;
use crate::io::build::token::{self, Part};
use crate::io::edit::When;
use crate::state::State;
use crate::state::build::{Def, Line, Medium};
use serde_json::Value;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Area, Fields, Place, Result, Shape, Spot, names, refuse};

/// All paths together may pass through so many tiles.
const LONGEST_PATHS: i32 = 2 * MOST_BUILDINGS as i32;

/// What a file lists. Paths are laid last, so they join lengths that are listed as buildings.
#[derive(Default)]
pub struct Listed {
    /// Each with the place in the file that names it.
    buildings: Vec<(String, Spec)>,
    paths: Vec<Path>,
}

struct Path {
    place: String,
    spec: Spec,
    has_id: bool,
    corners: Vec<Spot>,
}

/// Hands over the fields of each item of a list, and the place that names it.
fn each_item(
    file: &mut Fields,
    list: &'static str,
    read: &mut dyn FnMut(String, &mut Fields) -> Result<()>,
) -> Result<()> {
    file.limit(list, MOST_BUILDINGS)?;
    let items = match file.take(list) {
        None => Vec::new(),
        Some(Value::Array(items)) => items,
        Some(_) => refuse!("\"{list}\" must be a list, in [ ]"),
    };
    for (number, item) in (1..).zip(items) {
        let place = format!("{} {number}", list.trim_end_matches('s'));
        let mut fields = Fields::of(item).at(&place)?;
        read(place.clone(), &mut fields).at(&place)?;
        for notice in fields.finish().at(&place)? {
            file.add_notice(&format!("In {place}: {notice}"));
        }
    }
    Ok(())
}

fn read_properties(fields: &mut Fields, spec: &mut Spec) -> Result<()> {
    for key in PROPERTIES.iter().map(|property| property.key).chain(["above", "below"]) {
        if let Some(text) = fields.text(key)? {
            spec.set(key, &text)?;
        }
    }
    Ok(())
}

fn read_path(place: String, fields: &mut Fields, line: Line) -> Result<Path> {
    let id = fields.text("id")?;
    let mut spec = Spec::new(id.as_deref().unwrap_or(line.def().id), Spot::default());
    if !spec.building.is_a(line) {
        refuse!("{} is no sort of {}", quote(spec.building.id()), line.def().name.to_lowercase());
    }
    read_properties(fields, &mut spec)?;
    let Some(Value::Array(corners)) = fields.take("path").filter(|it| it[0] != Value::Null) else {
        refuse!("it has no \"path\", such as [[1, 1], [3, 1]]")
    };
    let corners = corners.iter().map(read_spot).collect::<Result<Vec<_>>>().at("\"path\"")?;
    if let Some([a, b]) = corners.array_windows().find(|[a, b]| a.x != b.x && a.y != b.y) {
        refuse!(
            "from {}, {} to {}, {} is no straight line; add the corner between them",
            a.x,
            a.y,
            b.x,
            b.y
        );
    }
    Ok(Path { place, spec, has_id: id.is_some(), corners })
}

impl Listed {
    /// Gives what is left of the token for the tile itself.
    pub fn take_from_token(&mut self, spot: Spot, text: &str) -> Result<String> {
        let (rest, parts) = token::split(text)?;
        for part in parts {
            let Part::Place(mut spec) = part else { refuse!("a map can only hold buildings") };
            spec.building.origin = spot;
            self.buildings.push(("the map".into(), spec));
        }
        Ok(if rest.is_empty() { ".".into() } else { rest })
    }

    pub fn read(&mut self, file: &mut Fields) -> Result<()> {
        each_item(file, "buildings", &mut |place, fields| {
            let Some(id) = fields.text("id")? else {
                refuse!("it has no \"id\", such as \"LiquidPump\"")
            };
            let Some(at) = fields.take("at") else { refuse!("it has no \"at\", such as [3, 1]") };
            let mut spec = Spec::new(&id, read_spot(&at).at("\"at\"")?);
            read_properties(fields, &mut spec)?;
            self.buildings.push((place, spec));
            Ok(())
        })?;
        each_item(file, "pipes", &mut |place, fields| {
            let Some(kind) = fields.text("kind")? else {
                refuse!("it has no \"kind\": liquid or gas")
            };
            let medium = Medium::ALL[names::one_of(&kind, "kind", &Medium::ALL.map(Medium::id))?];
            self.paths.push(read_path(place, fields, Line::Pipe(medium))?);
            Ok(())
        })?;
        each_item(file, "wires", &mut |place, fields| {
            self.paths.push(read_path(place, fields, Line::Wire)?);
            Ok(())
        })?;
        let mut unknown: Vec<_> =
            self.buildings.iter().filter_map(|(_, it)| it.building.unknown_id.clone()).collect();
        unknown.sort();
        unknown.dedup();
        for id in unknown.iter().take(5) {
            let (nearest, _) =
                names::nearest(id, &mut Def::all().iter().map(|def| def.id)).unwrap_or_default();
            file.add_notice(&format!("The building {} is unknown, and stands idle on one tile. The nearest id is {nearest}.", quote(id)));
        }
        Ok(())
    }

    pub fn build(self, state: &mut State) -> Result<()> {
        let mut specs =
            self.buildings.iter().map(|(_, spec)| spec).chain(self.paths.iter().map(|it| &it.spec));
        if state.heat_settings().is_none() && specs.any(Spec::needs_heat) {
            state.set_heat(true);
        }
        let map = state.grid.area;
        let mut site = Site::new(state, When::AtStart);
        for (place, spec) in self.buildings {
            site.add(spec.building, Overlap::RefusedUnlessIdle).at(&place)?;
        }
        let mut length = 0;
        for Path { place, spec, has_id, corners } in self.paths {
            if let Some(Spot { x, y }) = corners.iter().find(|&&corner| !map.contains(corner)) {
                refuse!("{place}: {x}, {y} is off the map of {} x {}", map.width, map.height);
            }
            for pair in corners.windows(2) {
                length += Area::around(pair).tiles() as i32;
                if length > LONGEST_PATHS {
                    refuse!(PastLimit: "{place}: all paths together may be at most {LONGEST_PATHS} tiles long");
                }
            }
            lay(&mut site, &spec, &Shape::Stroke { points: corners, size: 1 }, has_id)
                .at(&place)?;
        }
        site.finish();
        Ok(())
    }
}
