//! The layout that all frames of a picture share: a caption, a map or a comparison's panes, a footer.

use super::Look;
use super::raster::Painter;
use crate::Scenario;
use crate::notes::Note;
use sloshbox_kit::frame::{Figure, Frame, Rect, View};
use sloshbox_kit::time::SECONDS_A_CYCLE;
use sloshbox_kit::{Area, Result, Stage, World, refuse};
use tiny_skia::{Pixmap, PixmapPaint, Transform};

/// In CSS pixels. A forum's column is about this wide.
const WIDTH: f32 = 760.0;
/// A long row makes the picture wider, up to this, so that its tiles have room for their masses.
const WIDEST: f32 = 1600.0;
const LEAST_TILE_IN_A_ROW: f32 = 40.0;
const TALLEST_MAP: f32 = 560.0;
const MARGIN: f32 = 44.0;
const LINE: f32 = 24.0;
/// Over and under a map, for its rim and its ruler.
const HEADROOM: f32 = 34.0;
const FOOTROOM: f32 = 32.0;
const FOOTER: f32 = 30.0;
/// For a scale of colours, and each of its swatches.
const LEGEND: f32 = 36.0;
const SWATCH: f32 = 56.0;

pub struct Layout {
    painter: Painter,
    /// One for each pane, and what each of them sees.
    frames: Vec<Frame>,
    view: View,
    /// Of the whole picture, in CSS pixels.
    width: f32,
    shown: Area,
    /// Only part of the map is shown.
    is_cropped: bool,
    notes: Vec<Note>,
    caption: Vec<String>,
    ticks_per_second: u32,
    has_cycles: bool,
    has_legend: bool,
    /// What the numbers in tiles are.
    units: String,
}

impl Layout {
    pub fn new(scenario: &Scenario, look: &Look, density: f32) -> Result<Self> {
        let panes = scenario.start().panes().len().max(1);
        let is_map = scenario.model().stage == Stage::Map;
        let controls = scenario.start().controls();
        let overlays: Vec<_> = controls.overlays.iter().map(|it| it.id).collect();
        if !look.overlay.is_empty() && !overlays.contains(&look.overlay.as_str()) {
            refuse!("unknown overlay; the overlays are {}", overlays.join(", "));
        }
        let heat = controls.heat.as_ref();
        let posted = scenario.viewpoint.overlay.as_str();
        let overlay = match heat {
            _ if look.overlay.is_empty() && overlays.contains(&posted) => posted,
            Some(heat) if heat.is_in_front && look.overlay.is_empty() => heat.overlay,
            _ => &look.overlay,
        };
        let units = match heat.filter(|heat| [heat.overlay, heat.form].contains(&overlay)) {
            Some(heat) => format!("Temperatures in {}", heat.scale.unit()),
            None if is_map => "Masses in kg".into(),
            None => String::new(),
        };
        let map = super::pictured(scenario);
        let shown = look.tiles.filter(|_| is_map).and_then(|area| area.overlap(map)).unwrap_or(map);
        let for_row = LEAST_TILE_IN_A_ROW * shown.width as f32 + 2.0 * MARGIN;
        let is_a_long_row =
            is_map && map.height == 1 && panes == 1 && (WIDTH..=WIDEST).contains(&for_row);
        let whole_width = if is_a_long_row { for_row } else { WIDTH };
        let (width, margin) =
            if panes > 1 { (WIDTH / 2.0, 0.7 * MARGIN) } else { (whole_width, MARGIN) };
        let tile = ((width - 2.0 * margin) / shown.width as f32)
            .min(TALLEST_MAP / (panes.div_ceil(2) as i32 * shown.height) as f32)
            .min(130.0);
        let tall = if map.height == 1 && is_map { 130.0 } else { tile };
        let painter = Painter::new()?;
        let caption = if look.caption.trim().is_empty() { scenario.title() } else { &look.caption };
        let caption = painter.wrap(caption, 18.0, WIDTH - 32.0);
        let texts = caption.iter().chain(scenario.notes.iter().map(|note| &note.text));
        if let Some(letter) =
            texts.flat_map(|text| text.chars()).find(|&letter| !painter.has(letter))
        {
            refuse!(
                "the picture's typeface has no \"{letter}\": it covers Latin, Greek and Cyrillic. Change the caption or the note"
            );
        }
        let bottom = (HEADROOM + tall * shown.height as f32).round();
        let view = View {
            width,
            height: bottom + FOOTROOM,
            density,
            tile,
            tall,
            left: (width - tile * shown.width as f32) / 2.0 - tile * shown.x as f32,
            bottom: bottom + tall * shown.y as f32,
            dark: look.dark,
            overlay: overlay.to_owned(),
            precision: look.precision,
            selection: None,
            event: None,
            layer: None,
        };
        Ok(Self {
            painter,
            frames: (0..panes).map(|_| Frame::default()).collect(),
            view,
            width: whole_width,
            shown,
            is_cropped: shown != map,
            notes: scenario.notes.clone(),
            caption,
            ticks_per_second: scenario.model.ticks_per_second,
            has_cycles: scenario.model.id == "oni",
            has_legend: heat.is_some_and(|heat| heat.overlay == overlay),
            units,
        })
    }

    fn top_of_row(&self, row: usize) -> f32 {
        12.0 + LINE * self.caption.len() as f32 + self.view.height * row as f32
    }

    /// In CSS pixels.
    pub fn size(&self) -> [f32; 2] {
        let legend = if self.has_legend { LEGEND } else { 0.0 };
        [self.width, self.top_of_row(self.frames.len().div_ceil(2)) + legend + FOOTER]
    }

    pub fn render(&mut self, world: &dyn World) -> Pixmap {
        let panes: Vec<_> = match world.panes() {
            [] => vec![self.render_pane(0, world, "")],
            panes => (0..)
                .zip(panes)
                .map(|(n, pane)| self.render_pane(n, &*pane.world, pane.model.name))
                .collect(),
        };
        let [width, height] = self.size();
        let theme = self.view.theme();
        let mut sheet = Frame::default();
        for (n, line) in self.caption.iter().enumerate() {
            sheet.text(line.clone(), [width / 2.0, LINE * (n + 1) as f32], 18.0, theme.ink);
        }
        let stops = &self.frames[0].scale;
        for (n, (colour, label)) in stops.iter().enumerate() {
            let x = width / 2.0 + SWATCH * (n as f32 - (stops.len() - 1) as f32 / 2.0);
            let top = height - FOOTER - LEGEND;
            sheet.fill(Rect::centred([x, top + 8.0], SWATCH, 12.0), *colour);
            sheet.text(label.clone(), [x, top + 25.0], 12.0, theme.ink);
        }
        let seconds = f64::from(world.tick()) / f64::from(self.ticks_per_second);
        let time = match seconds / SECONDS_A_CYCLE {
            cycles @ 1.0.. if self.has_cycles => format!("{cycles:.1} cycles"),
            _ => format!("{seconds:.1} s"),
        };
        let key = if let [only] = &self.frames[..] { only.key.as_str() } else { "" };
        let parts = [&*format!("Tick {} ({time})", world.tick()), &self.units, key, "Sloshbox"];
        let footer =
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("  ·  ");
        sheet.text(footer, [width / 2.0, height - 16.0], 12.0, theme.faint_ink);
        let mut picture = self.painter.replay(&View { width, height, ..self.view.clone() }, &sheet);
        for (n, pane) in panes.iter().enumerate() {
            let [x, y] = [(n % 2) as f32 * self.view.width, self.top_of_row(n / 2)]
                .map(|at| (at * self.view.density) as i32);
            picture.draw_pixmap(
                x,
                y,
                pane.as_ref(),
                &PixmapPaint::default(),
                Transform::identity(),
                None,
            );
        }
        picture
    }

    fn render_pane(&mut self, n: usize, world: &dyn World, name: &str) -> Pixmap {
        let view = &self.view;
        let frame = &mut self.frames[n];
        let theme = self.view.theme();
        super::cubes::draw(world, view, frame);
        if self.is_cropped {
            let inside = view.place(self.shown);
            let Rect { x, y, width, height } = inside;
            // A label on the edge would be cut in half.
            frame.figures.retain(|figure| match figure {
                Figure::Text { text, at, size, .. } => {
                    let reach = self.painter.width(text, *size) / 2.0;
                    (x + reach..=x + width - reach).contains(&at[0])
                        && (y + size / 2.0..=y + height - size / 2.0).contains(&at[1])
                }
                _ => true,
            });
            let whole = Rect { x: 0.0, y: 0.0, width: view.width, height: view.height };
            for outside in [
                Rect { width: x, ..whole },
                Rect { height: y, ..whole },
                Rect { x: x + width, ..whole },
                Rect { y: y + height, ..whole },
            ] {
                frame.fill(outside, theme.backdrop);
            }
            frame.outline(inside, 1.0, theme.faint_ink);
            frame.rulers(view, self.shown, self.shown);
        }
        if n == 0 {
            super::notes::draw(&self.notes, world.tick(), self.shown, view, &self.painter, frame);
        }
        frame.text(name.to_owned(), [view.width / 2.0, 14.0], 14.0, theme.ink);
        self.painter.replay(view, frame)
    }
}
