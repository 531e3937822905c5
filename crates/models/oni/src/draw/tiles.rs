//! A map seen from close by: walls, fill levels and masses.

use super::palette::{self, DANGER, Overlay};
use crate::state::{Fixture, Matter, State};
use sloshbox_kit::frame::{Colour, Frame, Rect, View, text_width};
use sloshbox_kit::{Area, mass};

/// In pixels: the narrowest tiles that show their mass, and their unit too.
const MASS_FROM: f32 = 30.0;
const UNIT_FROM: f32 = 64.0;
/// The same for a solid's name.
const NAME_FROM: f32 = 56.0;

pub struct CloseUp<'a> {
    pub state: &'a State,
    pub view: &'a View,
    pub visible: Area,
    pub overlay: &'a Overlay,
    /// The mass at which a tile of a row is drawn full, in kg.
    pub row_scale: Option<f32>,
}

impl CloseUp<'_> {
    /// The part of a tile that its liquid fills. A trace stays visible.
    fn level(&self, tile: usize, rect: Rect) -> Option<Rect> {
        let grid = &self.state.grid;
        let Matter { element, kg } = grid.matter(tile);
        if !element.is_liquid() || !matches!(self.overlay, Overlay::Level) {
            return None;
        }
        let above = grid.element(tile + grid.stride);
        let below = tile - grid.stride;
        if !above.is_liquid() && grid.element(below).is_open() && !grid.bars_liquid(below) {
            // With nothing to lie on, it is drawn as a bead.
            return Some(rect.part([0.12, 0.2], [0.88, 0.96]));
        }
        let share = match self.row_scale {
            Some(full) => (kg / full).max(3.0 / rect.height),
            // As in the game, liquid under liquid looks full.
            None if above.is_liquid() => 1.0,
            None => (kg / self.state.settings.of(element).max_mass).max(0.14),
        };
        Some(rect.part([0.0, 1.0 - share.min(1.0)], [1.0, 1.0]))
    }

    /// What shows behind a tile's liquid: the gas next to it, so that a surface has no gap.
    fn background(&self, tile: usize) -> Colour {
        let grid = &self.state.grid;
        let theme = self.view.theme();
        match self.level(tile, Rect::default()) {
            Some(_) if grid.element(tile + grid.stride).is_open() => {
                palette::plain(self.state, tile + grid.stride, theme)
            }
            Some(_) => theme.empty.towards(
                palette::of(grid.element(tile)),
                if self.row_scale.is_some() { 0.0 } else { 0.2 },
            ),
            None => self.overlay.colour(self.state, grid.spot(tile), theme),
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        let grid = &self.state.grid;
        let view = self.view;
        let theme = self.view.theme();
        frame.fill(view.place(self.visible), theme.empty);
        let strains = palette::strains(self.state, self.visible);
        for spot in self.visible.spots() {
            let tile = grid.tile(spot);
            let rect = view.place_tile(spot);
            let background = self.background(tile);
            if background != theme.empty {
                frame.fill(rect, background);
            }
            if let Some(level) = self.level(tile, rect) {
                let colour = palette::of(grid.element(tile));
                let is_bead = level.width < rect.width;
                frame.rounded(level, if is_bead { level.width * 0.45 } else { 0.0 }, colour);
                if !is_bead
                    && level.height > 8.0
                    && grid.element(tile + grid.stride) != grid.element(tile)
                {
                    frame.fill(
                        Rect { height: 2.0, ..level },
                        colour.towards(Colour::rgb(0xffffff), 0.4),
                    );
                }
            }
            if grid.element(tile).is_material() && grid.fixtures[tile] != Fixture::Natural {
                // A built tile has a frame, and rock has none.
                frame.fill(
                    rect.part([0.12, 0.12], [0.88, 0.88]),
                    background.towards(Colour::rgb(0xffffff), 0.16),
                );
            }
            if grid.backdrops[tile].is_unseen() {
                frame.fill(rect, palette::FOG);
            }
            if strains[tile] > 1.0 && matches!(self.overlay, Overlay::Level) {
                let crack = [[0.55, 0.05], [0.35, 0.38], [0.65, 0.58], [0.45, 0.95]];
                frame.line(
                    &crack.map(|[across, down]| rect.point(across, down)),
                    (view.tile * 0.07).max(1.5),
                    DANGER,
                );
            }
        }
        self.grid_lines(frame);
    }

    fn grid_lines(&self, frame: &mut Frame) {
        let Area { x, y, width, height } = self.visible;
        let view = self.view;
        let [red, green, blue, _] = view.theme().faint_ink.0;
        let ink = Colour([red, green, blue, 40]);
        if view.tile >= 12.0 {
            for x in x + 1..x + width {
                frame.fill(Rect { width: 1.0, ..view.place(Area::new(x, y, 1, height)) }, ink);
            }
            for y in y..y + height - 1 {
                frame.fill(Rect { height: 1.0, ..view.place(Area::new(x, y, width, 1)) }, ink);
            }
        }
    }

    pub fn label(&self, frame: &mut Frame) {
        let grid = &self.state.grid;
        let view = self.view;
        if view.tile < MASS_FROM {
            return;
        }
        for spot in self.visible.spots() {
            let tile = grid.tile(spot);
            let rect = view.place_tile(spot);
            let text = match self.overlay {
                Overlay::Strain(strains) if strains[tile] > 0.0 => {
                    format!("{} %", (strains[tile] * 100.0) as u32)
                }
                _ if grid.element(tile).is_material() && view.tile >= NAME_FROM => {
                    grid.element(tile).name().to_owned()
                }
                _ if grid.kg(tile) == 0.0 || grid.element(tile).is_solid() => continue,
                _ if view.tile >= UNIT_FROM => mass::show(grid.kg(tile), view.precision),
                _ => mass::show_bare(grid.kg(tile), view.precision),
            };
            let is_faint =
                !grid.element(tile).is_liquid() && matches!(self.overlay, Overlay::Level);
            let size = if self.row_scale.is_some() { view.tile * 0.2 } else { view.tile * 0.17 }
                .clamp(11.0, 26.0);
            let size = if is_faint { size * 0.85 } else { size }
                .min((view.tile - 5.0) / text_width(&text, 1.0));
            let [x, middle] = rect.point(0.5, 0.5);
            let y = if self.row_scale.is_some() { rect.y + size * 1.05 } else { middle };
            // The text keeps clear of the liquid's surface: over it if there is room, or else under.
            let (y, behind) = match self.level(tile, rect) {
                Some(level) if level.y - rect.y < size * 1.6 || level.y < y - size * 0.3 => {
                    (y.max(level.y + size * 0.85), palette::of(grid.element(tile)))
                }
                Some(level) => (y.min(level.y - size * 0.7), self.background(tile)),
                None => (y, self.background(tile)),
            };
            if size >= 7.0 {
                frame.text(
                    text,
                    [x, y],
                    size,
                    behind.ink().towards(behind, if is_faint { 0.35 } else { 0.0 }),
                );
            }
        }
    }
}
