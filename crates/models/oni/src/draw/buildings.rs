//! Fixtures, idealised machines, debris and droplets, drawn in a tile's own square from 0 to 1.

use super::liquids;
use super::palette::{self, Overlay};
use crate::state::{Building, Fixture, Machine, Matter, State};
use sloshbox_elements::Element;
use sloshbox_kit::Area;
use sloshbox_kit::frame::{Colour, Frame, Rect, View};

const OUTLINE: Colour = Colour::rgb(0x2b3641);

pub fn draw(state: &State, view: &View, visible: Area, overlay: &Overlay, frame: &mut Frame) {
    let colour_of = |matter: Matter| {
        overlay
            .temperatures()
            .map_or(palette::of(matter.element), |scale| scale.colour(matter.kelvin))
    };
    for spot in visible.spots() {
        let tile = state.grid.tile(spot);
        let rect = view.place_tile(spot);
        let mut pen = Pen { frame, rect, ink: view.theme().faint_ink };
        if state.grid.backdrops[tile].is_space() && state.grid.element(tile).is_open() {
            pen.block([0.3, 0.3], [0.36, 0.36], 0.5, Colour::rgb(0xaab4f0));
        }
        if let Some(plate) = state.plate(tile) {
            pen.plate(colour_of(plate.body().0));
        }
        match state.building(tile) {
            Some(Building::Fixture(Fixture::Drop)) => {
                let depth = if spot.y == 0 { view.rim() } else { 0.0 };
                let top = if state.grid.area.height == 1 { 0.0 } else { rect.height };
                pen.frame.fill(
                    Rect { y: rect.y + top, height: rect.height - top + depth, ..rect },
                    view.theme().backdrop,
                );
                pen.line(&[[0.38, 0.72], [0.5, 0.81], [0.62, 0.72]]);
                pen.line(&[[0.38, 0.84], [0.5, 0.93], [0.62, 0.84]]);
            }
            Some(_) if state.build().is_some_and(|build| build.fills(spot)) => {}
            Some(Building::Fixture(fixture)) => pen.fixture(fixture),
            Some(Building::Machine(Machine::Drip { element, .. })) => {
                pen.spout(element, if state.grid.area.height == 1 { -0.2 } else { 0.0 }, 1.0);
            }
            Some(Building::Machine(machine)) => pen.machine(machine, state.grid.element(tile)),
            None => {}
        }
    }
    if state.heat_settings().is_some() {
        for lump in state.debris.iter().filter(|lump| visible.contains(state.grid.spot(lump.tile)))
        {
            let rect = view.place_tile(state.grid.spot(lump.tile));
            Pen { frame, rect, ink: view.theme().ink }.debris(colour_of(lump.matter));
        }
    }
    for droplet in
        state.droplets.iter().filter(|droplet| visible.contains(state.grid.spot(droplet.tile)))
    {
        let mut pen = Pen {
            frame,
            rect: view.place_tile(state.grid.spot(droplet.tile)),
            ink: colour_of(droplet.matter),
        };
        if droplet.matter.element.is_solid() {
            pen.block([0.1, 0.1], [0.9, 0.9], 0.2, pen.ink);
            continue;
        }
        liquids::droplet(pen.rect, pen.ink, frame);
    }
}

struct Pen<'a> {
    frame: &'a mut Frame,
    rect: Rect,
    ink: Colour,
}

impl Pen<'_> {
    #[inline(never)]
    fn line(&mut self, points: &[[f32; 2]]) {
        let points: Vec<_> = points.iter().map(|&[x, y]| self.rect.point(x, y)).collect();
        self.frame.line(&points, (self.rect.width * 0.04).clamp(1.0, 3.5), self.ink);
    }

    /// `roundness` is the corners' radius as a share of the block's width.
    #[inline(never)]
    fn block(
        &mut self,
        top_left: [f32; 2],
        bottom_right: [f32; 2],
        roundness: f32,
        colour: Colour,
    ) {
        let part = self.rect.part(top_left, bottom_right);
        self.frame.rounded(part, part.width * roundness, colour);
    }

    #[inline(never)]
    fn spout(&mut self, element: Element, top: f32, scale: f32) {
        let mut part = |half_width: f32, from: f32, to: f32, roundness, colour| {
            self.block(
                [0.5 - half_width * scale, top + from * scale],
                [0.5 + half_width * scale, top + to * scale],
                roundness,
                colour,
            );
        };
        let steel = Colour::rgb(0x6f7e8d);
        part(0.17, 0.0, 0.07, 0.06, steel);
        part(0.06, 0.0, 0.12, 0.0, steel);
        part(
            0.04,
            0.135,
            0.22,
            0.5,
            if element == Element::VACUUM { steel } else { palette::of(element) },
        );
    }

    /// A stud in each corner, which leaves the tile's contents in view.
    fn plate(&mut self, colour: Colour) {
        for [x, y] in [[0.06, 0.06], [0.76, 0.06], [0.06, 0.76], [0.76, 0.76]] {
            self.block([x, y], [x + 0.18, y + 0.18], 0.25, OUTLINE);
            self.block([x + 0.035, y + 0.035], [x + 0.145, y + 0.145], 0.2, colour);
        }
    }

    fn debris(&mut self, colour: Colour) {
        let heap = [
            [0.24, 0.97],
            [0.33, 0.8],
            [0.47, 0.74],
            [0.58, 0.82],
            [0.68, 0.8],
            [0.77, 0.97],
            [0.24, 0.97],
        ];
        self.frame.polygon(&heap.map(|[x, y]| self.rect.point(x, y)), colour);
        self.line(&heap);
    }

    fn fixture(&mut self, fixture: Fixture) {
        match fixture {
            Fixture::Mesh => {
                self.line(&[[0.5, 0.04], [0.96, 0.5], [0.5, 0.96], [0.04, 0.5], [0.5, 0.04]]);
            }
            Fixture::Airflow => {
                self.line(&[[0.2, 0.14], [0.8, 0.14]]);
                self.line(&[[0.2, 0.86], [0.8, 0.86]]);
            }
            Fixture::Insulated => {
                // It keeps under the tile's label.
                self.ink = OUTLINE;
                return self.line(&[
                    [0.26, 0.76],
                    [0.38, 0.68],
                    [0.5, 0.76],
                    [0.62, 0.68],
                    [0.74, 0.76],
                ]);
            }
            Fixture::Drain => return self.line(&[[0.3, 0.4], [0.5, 0.62], [0.7, 0.4]]),
            Fixture::Bunker => {}
            _ => return,
        }
        self.line(&[[0.04, 0.04], [0.96, 0.04], [0.96, 0.96], [0.04, 0.96], [0.04, 0.04]]);
    }

    fn machine(&mut self, machine: Machine, contents: Element) {
        let line = match machine {
            Machine::Drip { element, .. } | Machine::Vent { element, .. } => {
                return self.spout(element, 0.0, 1.7);
            }
            Machine::Bottle { element, .. } => {
                self.block([0.42, 0.16], [0.58, 0.4], 0.1, self.ink);
                return self.block([0.28, 0.34], [0.72, 0.92], 0.25, palette::of(element));
            }
            Machine::Door(_) if contents.is_solid() => {
                self.block([0.0, 0.0], [1.0, 1.0], 0.0, palette::of(Element::CLOSED_DOOR));
                self.ink = Colour::rgb(0x6b5410);
                return self.line(&[[0.12, 0.5], [0.88, 0.5]]);
            }
            Machine::Door(_) => {
                self.block([0.0, 0.0], [1.0, 0.12], 0.0, palette::of(Element::CLOSED_DOOR));
                return self.block([0.0, 0.88], [1.0, 1.0], 0.0, palette::of(Element::CLOSED_DOOR));
            }
            Machine::Outlet { line } => {
                self.spout(Element::VACUUM, 0.0, 1.7);
                Some(line)
            }
            Machine::Pump { line, .. } => {
                self.block([0.14, 0.7], [0.86, 1.0], 0.1, Colour::rgb(0x46535f));
                self.frame.arrow(
                    self.rect.point(0.5, 0.85),
                    [0.0, -1.0],
                    self.rect.width * 0.24,
                    Colour::rgb(0xffffff),
                );
                line
            }
        };
        if let Some(line) = line.filter(|_| self.rect.width >= 24.0) {
            self.frame.text(
                line.into(),
                self.rect.point(0.86, 0.26),
                self.rect.width * 0.24,
                self.ink,
            );
        }
    }
}
