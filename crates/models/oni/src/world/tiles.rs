use super::picking;
use crate::io::token::Token;
use crate::sim::Oni;
use crate::state::{Building, Machine, State};
use sloshbox_kit::tiles::{Filling, MASS, Picked, TokenNumber};
use sloshbox_kit::{Area, Result, Spot, Tiles, only_in_jobs};

impl Tiles for Oni {
    fn map(&self) -> Area {
        self.grid.area
    }

    fn read_tile(&self, spot: Spot, id: &str) -> Option<f64> {
        (id == MASS.id).then(|| self.weighed_kg(self.grid.tile(spot)).into())
    }

    fn substances_in(&self, area: Area) -> Vec<(&'static str, f64)> {
        let present = State::totals(self, area).filter(|&(it, kg)| kg > 0.0 && self.weighs(it));
        present.map(|(element, kg)| (element.name(), kg)).collect()
    }

    fn filling(&self, spot: Spot) -> Filling {
        let tile = self.grid.tile(spot);
        let element = self.grid.element(tile);
        if element.is_liquid() {
            Filling::Liquid
        } else if matches!(self.building(tile), Some(Building::Machine(Machine::Door(_)))) {
            Filling::Door
        } else if element.is_solid() {
            Filling::Solid
        } else {
            Filling::Open
        }
    }

    fn has_spilled(&self) -> bool {
        self.has_spilled
    }

    fn token_at(&self, spot: Spot) -> String {
        Token::of_tile(self, self.grid.tile(spot)).write(None)
    }

    fn numbers_in(&self, token: &str) -> Vec<TokenNumber> {
        only_in_jobs();
        Token::read(token, &self.settings).map_or(Vec::new(), |it| it.numbers(&self.settings))
    }

    fn with_number(&self, token: &str, n: usize, value: f32) -> Result<String> {
        only_in_jobs();
        let changed = Token::read(token, &self.settings)?.with_number(n, value, &self.settings)?;
        Ok(changed.write_for_brush(Some(self.settings.liquid)))
    }

    /// A typed mass keeps the tile's element and its temperature. Any other token is taken as it is.
    fn typed_token(&self, spot: Spot, text: &str) -> String {
        let tile = self.grid.tile(spot);
        let element = self.grid.element(tile);
        let typed = text.trim();
        let is_mass = typed.starts_with(|c: char| c.is_ascii_digit() || "~,.".contains(c));
        if !is_mass || typed == "." || !element.is_fluid() {
            return text.to_owned();
        }
        match self.given_kelvin(tile).filter(|_| !text.contains(['@', '+'])) {
            Some(kelvin) => format!("{}:{text}@{kelvin}K", element.id()),
            None => format!("{}:{text}", element.id()),
        }
    }

    fn picked(&self, spot: Spot) -> Option<Picked> {
        picking::brush_for(self, self.grid.tile(spot))
    }
}
