//! The rule: down, else diagonally down, else sideways. A gas does the same upside down.

use crate::tick::{Event, Observer, Tick};
use crate::units::TOUCHED;
use sloshbox_grid::{Material, State};
use sloshbox_kit::Spot;

/// A flame moves on one draw in this many, so that it stays near what it burns.
pub const FLAME_MOVES_ONE_IN: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Straight,
    Diagonal,
    Sideways,
}

/// Whether it is a liquid or a powder.
#[inline(always)]
pub fn falls(material: Material) -> bool {
    material > Material::STEAM && !material.is_solid()
}

impl<O: Observer> Tick<'_, O> {
    /// All that can drop straight down does so first. The others then take turns, from an end
    /// that is drawn anew for each row and tick, so that no side is favoured.
    pub fn move_row(&mut self, y: i32) {
        let width = self.sand.area.width;
        for x in 0..width {
            self.drop(Spot::new(x, y));
        }
        let from_left = self.starts_at_left(y);
        for n in 0..width {
            self.slide(Spot::new(if from_left { n } else { width - 1 - n }, y));
        }
    }

    #[inline(always)]
    pub fn starts_at_left(&self, y: i32) -> bool {
        self.random_bits(Spot::new(-1, y)) & 1 == 0
    }

    #[inline(always)]
    pub fn drop(&mut self, spot: Spot) {
        let tile = self.sand.index(spot);
        let unit = self.sand.at(tile);
        if falls(unit) && !self.sand.is_touched(tile) {
            self.go_straight(spot, unit, -1);
        }
    }

    #[inline(always)]
    pub fn slide(&mut self, spot: Spot) {
        let tile = self.sand.index(spot);
        let unit = self.sand.at(tile);
        if unit == Material::EMPTY || unit.is_solid() || self.sand.is_touched(tile) {
            return;
        }
        if unit == Material::FIRE
            && !(self.random_bits(spot) >> 1).is_multiple_of(FLAME_MOVES_ONE_IN)
        {
            self.observer.see(spot, Event::FlameStayed);
            self.wake(spot.y);
            return;
        }
        let dy = if falls(unit) { -1 } else { 1 };
        let has_moved =
            dy == 1 && self.go_straight(spot, unit, dy) || self.go_aside(spot, unit, dy);
        if !has_moved && unit.state() != State::Powder {
            self.go_aside(spot, unit, 0);
        }
    }

    /// A unit can enter an empty tile, or trade places with a lighter fluid that has not yet moved.
    #[inline(always)]
    fn can_enter(&self, unit: Material, tile: usize) -> bool {
        let other = self.sand.at(tile);
        other == Material::EMPTY
            || other < unit
                && falls(unit)
                && !self.sand.is_touched(tile)
                && other.full_kg() < unit.full_kg()
                && other.state() != State::Powder
    }

    #[inline(always)]
    fn go_straight(&mut self, spot: Spot, unit: Material, dy: i32) -> bool {
        let target = self.sand.index(spot.offset(0, dy));
        let found = self.sand.at(target);
        let is_free = self.can_enter(unit, target);
        self.observer.see(
            spot,
            Event::Tested { test: Test::Straight, found: [found; 2], free: [is_free; 2] },
        );
        if is_free {
            self.swap(spot, spot.offset(0, dy), false);
        }
        is_free
    }

    /// Tries to move diagonally or, if `dy` is 0, sideways. Says whether the unit moved.
    #[inline(always)]
    fn go_aside(&mut self, spot: Spot, unit: Material, dy: i32) -> bool {
        let sand = &*self.sand;
        let ahead = self.sand.index(spot.offset(0, dy));
        let is_free = |target: usize, beside: usize| match dy {
            // A tile that has just been left is not free, or a whole row would shuffle as one.
            0 => !sand.is_touched(target) && self.can_enter(unit, target),
            _ => {
                self.can_enter(unit, target)
                    && !(sand.at(ahead).is_solid() && sand.at(beside).is_solid())
            }
        };
        let tile = sand.index(spot);
        let free = [is_free(ahead - 1, tile - 1), is_free(ahead + 1, tile + 1)];
        let test = if dy == 0 { Test::Sideways } else { Test::Diagonal };
        self.observer.see(
            spot,
            Event::Tested { test, found: [sand.at(ahead - 1), sand.at(ahead + 1)], free },
        );
        if free == [false; 2] {
            return false;
        }
        let by_draw = free == [true; 2];
        let goes_left = free[0] & (!free[1] | (self.random_bits(spot) & 1 == 0));
        self.swap(spot, spot.offset(if goes_left { -1 } else { 1 }, dy), by_draw);
        true
    }

    #[inline(always)]
    fn swap(&mut self, from: Spot, to: Spot, by_draw: bool) {
        let a = self.sand.index(from);
        let b = self.sand.index(to);
        self.observer.see(from, Event::Left { to, by_draw });
        self.observer.see(to, Event::Entered { by: self.sand.at(a), from });
        self.sand.tiles.swap(a, b);
        self.sand.touched.bytes[a] = TOUCHED;
        self.sand.touched.bytes[b] = TOUCHED;
        self.wake(from.y);
        self.wake(to.y);
    }
}
