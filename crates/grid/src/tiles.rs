//! What can be read and set of a [`GridWorld`]'s tiles.

use crate::{Cause, GridWorld, Material, Method, State, Token, controls, token_numbers};
use sloshbox_kit::tiles::{EMPTY, Filling, MASS, Picked, TokenNumber};
use sloshbox_kit::{Area, Quantity, Result, Spot, Tiles};

/// A tile is wet from this share of a full one, since the pressure grid sends traces far ahead.
const WET_FROM: f32 = 0.01;

impl<M: Method> GridWorld<M> {
    /// The start shows what was drawn, and not what the method made of it.
    fn shown_token(&self, spot: Spot) -> Token {
        if self.is_as_drawn {
            self.drawing.at(spot).clone()
        } else {
            Token { tile: self.tile(spot), foreign: None }
        }
    }
}

impl<M: Method> Tiles for GridWorld<M> {
    fn map(&self) -> Area {
        self.drawing.area
    }

    fn tile_quantities(&self) -> &[Quantity] {
        &self.tile_quantities
    }

    fn read_tile(&self, spot: Spot, id: &str) -> Option<f64> {
        if id == MASS.id {
            Some(self.state.tile(spot).kg().into())
        } else {
            self.state.read(self.context(), spot, id)
        }
    }

    fn substances_in(&self, area: Area) -> Vec<(&'static str, f64)> {
        let totals = Material::all().map(Material::name).zip(self.state.totals(area));
        totals.filter(|&(_, kg)| kg > 0.0).collect()
    }

    fn filling(&self, spot: Spot) -> Filling {
        let tile = self.state.tile(spot);
        let is_wet = |&(material, kg): &(Material, f32)| {
            material.is_liquid() && kg >= WET_FROM * material.full_kg()
        };
        if tile.contents.iter().any(is_wet) {
            Filling::Liquid
        } else if matches!(tile.main().state(), State::Solid | State::Powder) {
            Filling::Solid
        } else {
            Filling::Open
        }
    }

    fn has_spilled(&self) -> bool {
        self.ledger.has(Cause::Drained)
    }

    fn token_at(&self, spot: Spot) -> String {
        self.shown_token(spot).write(None)
    }

    fn numbers_in(&self, token: &str) -> Vec<TokenNumber> {
        token_numbers::list(token, self.drawing.settings.liquid)
    }

    fn with_number(&self, token: &str, n: usize, value: f32) -> Result<String> {
        token_numbers::replace(token, n, value, self.drawing.settings.liquid)
    }

    /// A typed mass keeps the tile's material. Any other token is taken as it is.
    fn typed_token(&self, spot: Spot, text: &str) -> String {
        let material = self.tile(spot).main();
        let is_mass = text.trim() != EMPTY
            && text.trim().starts_with(|c: char| c.is_ascii_digit() || "~,.".contains(c));
        if is_mass && material.full_kg() > 0.0 {
            format!("{}:{text}", material.id())
        } else {
            text.to_owned()
        }
    }

    fn picked(&self, spot: Spot) -> Option<Picked> {
        controls::pick(&self.shown_token(spot), &M::controls(&self.drawing.settings).brushes)
    }
}
