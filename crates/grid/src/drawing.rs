//! A scene's start, as it was drawn. It keeps what a method has to round or leave out, so that
//! another method can make more of it.

use crate::settings::Settings;
use crate::{Changes, Token};
use sloshbox_kit::text::count;
use sloshbox_kit::{Area, CheckedEdit, Edit, Relocation, Result, SPLASH, Shape, Spot, map, refuse};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Drawing {
    pub area: Area,
    pub settings: Settings,
    tokens: Vec<Token>,
    /// Places in `tokens`, rows from the bottom.
    tiles: Vec<u32>,
}

impl Drawing {
    /// `changes` must set every tile.
    pub(crate) fn new(area: Area, settings: Settings, changes: Changes) -> Self {
        let mut drawing = Self { area, settings, tokens: Vec::new(), tiles: vec![0; area.tiles()] };
        drawing.put(changes);
        drawing
    }

    fn index(&self, spot: Spot) -> usize {
        (spot.y * self.area.width + spot.x) as usize
    }

    pub fn at(&self, spot: Spot) -> &Token {
        &self.tokens[self.tiles[self.index(spot)] as usize]
    }

    /// Every tile, as if painted.
    pub(crate) fn as_changes(&self) -> Changes {
        let mut changes = Changes::default();
        changes.tokens = self.tokens.clone();
        changes.spots =
            self.area.spots().map(|spot| (spot, self.tiles[self.index(spot)])).collect();
        changes
    }

    /// Each token in use, with the number of its tiles.
    pub fn token_counts(&self) -> impl Iterator<Item = (&Token, usize)> {
        let mut counts = vec![0; self.tokens.len()];
        for &token in &self.tiles {
            counts[token as usize] += 1;
        }
        self.tokens.iter().zip(counts).filter(|&(_, tiles)| tiles > 0)
    }

    /// "3 tiles of gas left out", for each distinct phrase that `change` gives.
    pub fn count_changes(&self, change: &dyn Fn(&Token) -> Option<&'static str>) -> Vec<String> {
        let mut tiles_by_phrase = BTreeMap::new();
        for (token, tiles) in self.token_counts() {
            if let Some(phrase) = change(token) {
                *tiles_by_phrase.entry(phrase).or_default() += tiles;
            }
        }
        let describe = |(phrase, tiles)| format!("{} {phrase}", count(tiles, "tile"));
        tiles_by_phrase.into_iter().map(describe).collect()
    }

    /// The caution that lists a method's changes to the drawing, if it made any.
    pub fn note_on(changes: &[String]) -> Option<String> {
        (!changes.is_empty()).then(|| format!("Not as drawn: {}.", changes.join("; ")))
    }

    /// The rows of a map, with each distinct token spelled once.
    pub fn rows(&self, spell: &dyn Fn(&Token) -> String) -> Vec<String> {
        let spelled: Vec<_> = self.tokens.iter().map(spell).collect();
        map::write(self.area, &|spot| spelled[self.tiles[self.index(spot)] as usize].clone())
    }

    /// Equal tiles in a row, in reading order. The scene's own liquid is left unnamed.
    pub(crate) fn runs(&self) -> Vec<(usize, String)> {
        let mut runs: Vec<(usize, &Token)> = Vec::new();
        for token in self.area.spots().map(|spot| self.at(spot)) {
            match runs.last_mut() {
                Some((length, last)) if *last == token => *length += 1,
                _ => runs.push((1, token)),
            }
        }
        runs.into_iter()
            .map(|(length, token)| (length, token.write(Some(self.settings.liquid))))
            .collect()
    }

    /// Checks an edit and rewrites it in its plainest form.
    pub fn check(&self, edit: &Edit) -> Result<CheckedEdit> {
        edit.cost(self.area)?;
        let liquid = self.settings.liquid;
        Ok(CheckedEdit::new(match edit {
            Edit::Paint { shape: Shape::Stroke { .. }, with } if with == SPLASH => edit.clone(),
            Edit::Paint { with, .. } if with == SPLASH => refuse!("a splash is a stroke"),
            _ => edit.with_tokens(&|text| Ok(Token::read(text, liquid)?.write(Some(liquid))))?,
        }))
    }

    pub fn edited(&self, edit: &CheckedEdit) -> Result<Self> {
        let liquid = self.settings.liquid;
        let changes = match &**edit {
            Edit::Paint { with, .. } if with == SPLASH => {
                refuse!("a splash is no part of the start; step or play first")
            }
            Edit::Resize { left, right, bottom, top } => {
                let width = self.area.width + left + right;
                let height = self.area.height + bottom + top;
                let area = map::checked_size(width.into(), height.into())?;
                return self.resized(area, Spot::new(*left, *bottom));
            }
            Edit::Set { key, value } => return self.with_setting(key, value),
            _ if let Some(relocation) = Relocation::of(edit, self.area) => {
                let turned = |source| {
                    let mut token = self.at(source).clone();
                    token.tile.fixture = token.tile.fixture.map(|it| it.turned(&relocation));
                    token.write(Some(liquid))
                };
                let mut changes = Changes::default();
                for (spot, source) in edit.rearrangement(self.area) {
                    changes.push([spot], &source.map_or(".".into(), turned), liquid)?;
                }
                changes
            }
            _ => {
                let kind = |spot| (self.at(spot).tile.main(), self.at(spot).tile.fixture);
                Changes::of_edit(edit, &[], self.area, liquid, &kind)?
            }
        };
        let mut next = self.clone();
        next.put(changes);
        Ok(next)
    }

    /// This drawing on a map of another size, with its bottom left tile at `corner`.
    fn resized(&self, area: Area, corner: Spot) -> Result<Self> {
        let liquid = self.settings.liquid;
        let mut changes = Changes::default();
        changes.push(area.spots(), ".", liquid)?;
        let kept = self.area.offset(corner.x, corner.y).overlap(area).unwrap_or_default();
        for spot in kept.spots() {
            let token = self.at(spot.offset(-corner.x, -corner.y));
            changes.push([spot], &token.write(Some(liquid)), liquid)?;
        }
        Ok(Self::new(area, self.settings.clone(), changes))
    }

    /// If the setting is the scene's liquid, tiles of the old liquid become the new one.
    fn with_setting(&self, key: &str, value: &str) -> Result<Self> {
        let mut next = self.clone();
        next.settings.set(key, value)?;
        for token in &mut next.tokens {
            *token = Token::read(&token.write(Some(self.settings.liquid)), next.settings.liquid)?;
        }
        Ok(next)
    }

    fn put(&mut self, changes: Changes) {
        // A stroke arrives as many edits of one token, which must not pile up.
        let known = match &changes.tokens[..] {
            [only] => self.tokens.iter().position(|token| token == only),
            _ => None,
        };
        let first = known.unwrap_or(self.tokens.len()) as u32;
        for &(spot, token) in &changes.spots {
            let index = self.index(spot);
            self.tiles[index] = first + token;
        }
        if known.is_none() {
            self.tokens.extend(changes.tokens);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.tiles[..]) + 2 * size_of_val(&self.tokens[..])
    }
}
