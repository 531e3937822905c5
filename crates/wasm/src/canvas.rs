//! Replays a frame on a canvas.

use sloshbox_kit::frame::{Colour, EDGE_WIDTH, Figure, Frame, Pixels, Rect, View};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{
    ImageBitmap, ImageData, OffscreenCanvas, OffscreenCanvasRenderingContext2d as Context,
};

pub struct Canvas {
    stage: Surface,
    /// The frame's pixels, kept so that only changed rows cross over again.
    tiles: Surface,
    /// Setting a colour costs a string, so an unchanged one is skipped.
    colour: Option<Colour>,
}

struct Surface {
    canvas: OffscreenCanvas,
    context: Context,
}

impl Surface {
    fn new() -> Result<Self, JsValue> {
        let canvas = OffscreenCanvas::new(1, 1)?;
        let context = canvas.get_context("2d")?.ok_or("this browser has no 2-D canvas")?;
        Ok(Self { canvas, context: context.unchecked_into() })
    }

    fn resize(&self, width: u32, height: u32) {
        if (self.canvas.width(), self.canvas.height()) != (width, height) {
            self.canvas.set_width(width);
            self.canvas.set_height(height);
        }
    }
}

impl Canvas {
    pub fn new() -> Result<Self, JsValue> {
        Ok(Self { stage: Surface::new()?, tiles: Surface::new()?, colour: None })
    }

    pub fn replay(&mut self, view: &View, frame: &mut Frame) -> Result<ImageBitmap, JsValue> {
        let device_pixels = |length: f32| ((length * view.density).round() as u32).max(1);
        self.stage.resize(device_pixels(view.width), device_pixels(view.height));
        let context = &self.stage.context;
        let density = f64::from(view.density);
        context.set_transform(density, 0.0, 0.0, density, 0.0, 0.0)?;
        context.set_image_smoothing_enabled(view.tile * view.density < 1.0);
        context.set_text_align("center");
        context.set_line_cap("round");
        context.set_line_join("round");
        self.colour = None;
        self.upload(&mut frame.pixels)?;
        let rect = Rect { x: 0.0, y: 0.0, width: view.width + 1.0, height: view.height + 1.0 };
        self.draw(&Figure::Box { rect, radius: 0.0, colour: view.theme().backdrop })?;
        frame.figures.iter().try_for_each(|figure| self.draw(figure))?;
        self.stage.canvas.transfer_to_image_bitmap()
    }

    fn upload(&self, pixels: &mut Pixels) -> Result<(), JsValue> {
        let rows = std::mem::take(&mut pixels.changed_rows);
        if rows.is_empty() {
            return Ok(());
        }
        self.tiles.resize(pixels.width as u32, pixels.height as u32);
        let bytes = &pixels.rgba[rows.start * pixels.width * 4..rows.end * pixels.width * 4];
        let image = ImageData::new_with_u8_clamped_array(Clamped(bytes), pixels.width as u32)?;
        self.tiles.context.put_image_data(&image, 0.0, rows.start as f64)
    }

    fn draw(&mut self, figure: &Figure) -> Result<(), JsValue> {
        match figure {
            Figure::Box { rect, radius, colour } => {
                let context = self.filling(*colour);
                let [x, y, width, height] = edges(rect);
                if *radius == 0.0 {
                    context.fill_rect(x, y, width, height);
                } else {
                    context.begin_path();
                    context.round_rect_with_f64(x, y, width, height, f64::from(*radius))?;
                    context.fill();
                }
            }
            Figure::Polygon { points, colour } => trace(self.filling(*colour), points).fill(),
            Figure::Line { points, width, colour } => {
                let context = &self.stage.context;
                context.set_stroke_style_str(&css(*colour));
                context.set_line_width(f64::from(*width));
                trace(context, points).stroke();
            }
            Figure::Text { text, at: [x, y], size, colour } => {
                let context = self.filling(*colour);
                context.set_font(&format!("600 {size}px Figtree, system-ui, sans-serif"));
                // Figures stand 0.7 of the size tall, so this baseline centres them.
                context.fill_text(text, f64::from(*x), f64::from(y + size * 0.35))?;
            }
            Figure::Pixels { rect } => self.stretch_pixels(rect)?,
            Figure::Cutout { rect, loops, edge } => {
                let context = &self.stage.context;
                context.begin_path();
                for (&[x, y], rest) in loops.iter().filter_map(|points| points.split_first()) {
                    context.move_to(x.into(), y.into());
                    rest.iter().for_each(|&[x, y]| context.line_to(x.into(), y.into()));
                    context.close_path();
                }
                context.save();
                context.clip();
                context.set_image_smoothing_enabled(true);
                self.stretch_pixels(rect)?;
                context.restore();
                context.set_stroke_style_str(&css(*edge));
                context.set_line_width(EDGE_WIDTH.into());
                context.stroke();
            }
            Figure::Dots { centres, radius, colour } => {
                let context = self.filling(*colour);
                let radius = f64::from(*radius);
                for [x, y] in centres.iter().map(|centre| centre.map(f64::from)) {
                    // Squares are many times as quick, and look the same when small or in a crowd.
                    if radius < 1.2 || centres.len() > 6000 {
                        context.fill_rect(
                            x - 0.9 * radius,
                            y - 0.9 * radius,
                            1.8 * radius,
                            1.8 * radius,
                        );
                    } else {
                        context.begin_path();
                        context.arc(x, y, radius, 0.0, std::f64::consts::TAU)?;
                        context.fill();
                    }
                }
            }
        }
        Ok(())
    }

    fn stretch_pixels(&self, rect: &Rect) -> Result<(), JsValue> {
        let [x, y, width, height] = edges(rect);
        self.stage.context.draw_image_with_offscreen_canvas_and_dw_and_dh(
            &self.tiles.canvas,
            x,
            y,
            width,
            height,
        )
    }

    fn filling(&mut self, colour: Colour) -> &Context {
        if self.colour.replace(colour) != Some(colour) {
            self.stage.context.set_fill_style_str(&css(colour));
        }
        &self.stage.context
    }
}

fn edges(rect: &Rect) -> [f64; 4] {
    [rect.x, rect.y, rect.width, rect.height].map(f64::from)
}

fn trace<'a>(context: &'a Context, points: &[[f32; 2]]) -> &'a Context {
    context.begin_path();
    for &[x, y] in points {
        context.line_to(x.into(), y.into());
    }
    context
}

fn css(colour: Colour) -> String {
    format!("#{:08x}", u32::from_be_bytes(colour.0))
}
