//! The tiles that an edit or a map sets, with each distinct token read only once.

use crate::{Fixture, Material, Token};
use sloshbox_kit::{Area, Edit, Result, Spot, map};
use std::cell::OnceCell;
use std::collections::BTreeMap;

#[derive(Debug, Default)]
pub struct Changes {
    pub tokens: Vec<Token>,
    /// Each with its place in `tokens`. Only in a drawing can a tile come twice; the later wins.
    pub spots: Vec<(Spot, u32)>,
    known: BTreeMap<String, u32>,
}

impl Changes {
    pub(crate) fn push(
        &mut self,
        spots: impl IntoIterator<Item = Spot>,
        text: &str,
        liquid: Material,
    ) -> Result<()> {
        let token = match self.known.get(text) {
            Some(&token) => token,
            None => {
                self.tokens.push(Token::read(text, liquid)?);
                self.known.insert(text.to_owned(), self.tokens.len() as u32 - 1);
                self.tokens.len() as u32 - 1
            }
        };
        self.spots.extend(spots.into_iter().map(|spot| (spot, token)));
        Ok(())
    }

    /// Rows with their bottom left tile `at`, as far as they are on `map`.
    pub(crate) fn of_rows(rows: &map::Rows, at: Spot, map: Area, liquid: Material) -> Result<Self> {
        let mut changes = Self::default();
        rows.each(&mut |spot, text| {
            changes.push(
                Some(spot.offset(at.x, at.y)).filter(|&spot| map.contains(spot)),
                text,
                liquid,
            )
        })?;
        Ok(changes)
    }

    /// What a paint or a paste sets. A stroke carries on from the `earlier` points, and a fill
    /// stops at tiles of another `kind`.
    pub(crate) fn of_edit(
        edit: &Edit,
        earlier: &[Spot],
        map: Area,
        liquid: Material,
        kind: &dyn Fn(Spot) -> (Material, Option<Fixture>),
    ) -> Result<Self> {
        let mut changes = Self::default();
        let filled = OnceCell::new();
        let are_alike = |first, other| *filled.get_or_init(|| kind(first)) == kind(other);
        match edit {
            Edit::Paint { shape, with } => {
                changes.push(shape.spots_after(earlier, map, &are_alike), with, liquid)?
            }
            Edit::Paste { at, rows } => {
                return Self::of_rows(&map::Rows::new(rows.clone())?, *at, map, liquid);
            }
            _ => {}
        }
        Ok(changes)
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Spot, &crate::Tile)> {
        self.spots.iter().map(|&(spot, token)| (spot, &self.tokens[token as usize].tile))
    }
}
