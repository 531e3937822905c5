//! One asteroid of a player's save, or a part of it, as a start.

mod buildings;
mod space;

use super::edit::paint;
use super::import::Imported;
use super::import::buildings::{element_of, notice_of_open_ends};
use super::import::notes::Notes;
use super::token::{NATURAL, Token};
use crate::state::{HeatSettings, Loose, Matter, Rounding, Settings, State};
use sloshbox_elements::Element;
use sloshbox_kit::text::count;
use sloshbox_kit::time::SECONDS_A_CYCLE;
use sloshbox_kit::{Area, Result, Spot, map, mass, temperature};
use sloshbox_saves::{Contents, Save};

/// What the game makes of a mass that is no number, in kg.
const IN_PLACE_OF_NAN: f32 = 100.0;

/// The newest build of the game that is known to round conduction in the older way.
const LAST_OF_THE_OLDER_ROUNDING: u32 = 587_362;

/// `area` is in the save's own grid, and on it.
pub fn open(save: &Save, area: Area) -> Result<Imported> {
    let size = map::checked_size(area.width.into(), area.height.into())?;
    let mut settings = Settings::default();
    settings.vanish = true;
    settings.damage = true;
    let mut state = State::empty(size, settings);
    let is_older = save.build <= LAST_OF_THE_OLDER_ROUNDING;
    let rounding = if is_older { Rounding::Older } else { Rounding::Current };
    state.set_heat_settings(HeatSettings { is_on: true, rounding, ..HeatSettings::default() });

    let mut unknown_tiles = 0;
    let mut mended_tiles = 0;
    let in_space = space::tiles_in(save, area);
    for (spot, is_space) in area.spots().zip(in_space) {
        let tile = save.tiles[(spot.y * save.area.width + spot.x) as usize];
        let token = token_of(tile.contents);
        unknown_tiles += usize::from(token.is_none());
        mended_tiles += usize::from(token.is_some_and(|it| is_mended(it, tile.contents)));
        let token = token.unwrap_or(Token { matter: Some(Matter::WALL), ..Token::EMPTY });
        let token = Token { is_space, is_unseen: Some(!tile.is_seen), ..token };
        paint(&mut state, spot.offset(-area.x, -area.y), token)?;
    }
    let mut notes = Notes::default();
    buildings::place(save, area, &mut state, &mut notes);
    for &(spot, contents) in save.droplets.iter().filter(|&&(spot, _)| area.contains(spot)) {
        match token_of(contents).and_then(|token| token.matter_at_its_temperature()) {
            Some(matter) if matter.element.is_liquid() || matter.element.falls() => {
                let tile = state.grid.tile(spot.offset(-area.x, -area.y));
                state.droplets.push(Loose { tile, matter });
            }
            Some(Matter::VACUUM) => {}
            _ => notes.add("Droplets of an element with no figures here, left out", "droplet"),
        }
    }
    state.reset_ledger();

    let mut notices = Vec::new();
    if unknown_tiles > 0 {
        let tiles = count(unknown_tiles, "tile");
        notices.push(format!(
            "Made unbreakable wall: {tiles} of elements that a mod or a newer update adds."
        ));
    }
    if mended_tiles > 0 {
        let tiles = count(mended_tiles, "tile");
        notices
            .push(format!("Brought into range: {tiles} with an impossible mass or temperature."));
    }
    notices.extend(notes.into_lines());
    if is_older {
        notices.push("Heat is rounded as it was in this save's build of the game. The settings have today's way.".into());
    }
    notices.extend(notice_of_open_ends(&state));
    if state.placed().iter().any(|building| building.def.geyser.is_some()) {
        notices.push(
            "Each geyser starts with an eruption, since its place in its round is not read.".into(),
        );
    }
    notices.push("Left out: duplicants, creatures, plants, debris, what idle buildings store, germs, radiation, and damage that walls have already taken.".into());
    Ok(Imported { title: title(save, area), state, notices })
}

/// It goes into links, so it has no name that a player could have given.
fn title(save: &Save, area: Area) -> String {
    let colony = format!("A colony in cycle {}", cycle(save));
    match save.asteroids.iter().skip(1).find(|it| it.area.contains(area.corner())) {
        Some(asteroid) => format!("{colony}, asteroid {}", asteroid.id),
        None => colony,
    }
}

/// As the game shows it, counting from 1.
pub fn cycle(save: &Save) -> u32 {
    ((save.seconds / SECONDS_A_CYCLE) as u32).saturating_add(1)
}

/// A spot's place among an area's tiles, in reading order.
fn place_in(area: Area, spot: Spot) -> usize {
    ((area.y + area.height - 1 - spot.y) * area.width + spot.x - area.x) as usize
}

/// `None` if the element is unknown. A solid is natural, until a building says otherwise.
fn token_of(contents: Contents) -> Option<Token> {
    let element = element_of(contents.element)?;
    let kg = if contents.kg.is_nan() {
        IN_PLACE_OF_NAN
    } else {
        contents.kg.clamp(0.0, mass::MOST_KG).abs()
    };
    if element == Element::VACUUM || kg == 0.0 && element != Element::WALL {
        return Some(Token::EMPTY);
    }
    let kelvin =
        (!contents.kelvin.is_nan()).then(|| contents.kelvin.clamp(0.0, temperature::HOTTEST).abs());
    let building = Some(element.is_material().then_some(NATURAL));
    Some(Token { matter: Some(Matter::new(element, kg)), kelvin, building, ..Token::EMPTY })
}

fn is_mended(token: Token, contents: Contents) -> bool {
    let kg = token.matter.map_or(0.0, |matter| matter.kg);
    token != Token::EMPTY && (kg != contents.kg || token.kelvin != Some(contents.kelvin))
}
