//! Discs and tails, painted into pixels. A canvas takes far longer over so many shapes.

use sloshbox_kit::frame::{Colour, Pixels};

pub struct Raster<'a> {
    pixels: &'a mut [[u8; 4]],
    size: [i32; 2],
}

impl<'a> Raster<'a> {
    pub fn new(image: &'a mut Pixels, [width, height]: [usize; 2], paper: Colour) -> Self {
        image.width = width;
        image.height = height;
        image.changed_rows = 0..height;
        image.rgba.resize(4 * width * height, 0);
        let pixels = image.rgba.as_chunks_mut().0;
        pixels.fill(paper.0);
        Self { pixels, size: [width as i32, height as i32] }
    }

    /// `cover` is from 0 to 1, and is cut to that.
    #[inline(always)]
    fn blend(pixel: &mut [u8; 4], colour: u32, cover: f32) {
        // Every other channel, so that one multiplication blends two.
        const ALTERNATE: u32 = 0x00ff_00ff;
        let share = ((cover * 256.0) as i32).clamp(0, 256) as u32;
        let old = u32::from_le_bytes(*pixel);
        let mix = |shift: u32| {
            ((old >> shift & ALTERNATE) * (256 - share) + (colour >> shift & ALTERNATE) * share)
                >> 8
                & ALTERNATE
        };
        *pixel = (mix(0) | mix(8) << 8).to_le_bytes();
    }

    /// The pixels along an axis whose middles lie between two places.
    #[inline(always)]
    fn span(&self, axis: usize, from: f32, to: f32) -> std::ops::Range<i32> {
        ((from + 0.5) as i32).max(0)..((to + 0.5) as i32).min(self.size[axis])
    }

    pub fn disc(&mut self, [x, y]: [f32; 2], radius: f32, colour: Colour) {
        let colour = u32::from_le_bytes(colour.0);
        let reach = radius + 0.5;
        // Near the edge, this is the distance from it without a square root.
        let outer = reach * reach;
        let slope = 0.5 / radius.max(0.5);
        let columns = self.span(0, x - reach, x + reach);
        for row in self.span(1, y - reach, y + reach) {
            let down = row as f32 + 0.5 - y;
            let start = row * self.size[0];
            for column in columns.clone() {
                let across = column as f32 + 0.5 - x;
                let cover = (outer - across * across - down * down) * slope;
                Self::blend(&mut self.pixels[(start + column) as usize], colour, cover);
            }
        }
    }

    /// A straight streak whose half-width and opacity go from one value at `from` to another at `to`.
    pub fn streak(
        &mut self,
        [from, to]: [[f32; 2]; 2],
        radii: [f32; 2],
        opacities: [f32; 2],
        colour: Colour,
    ) {
        let colour = u32::from_le_bytes(colour.0);
        let run = [to[0] - from[0], to[1] - from[1]];
        let major = usize::from(run[1].abs() > run[0].abs());
        let minor = 1 - major;
        let strides = [1, self.size[0]];
        let per_step = 1.0 / run[major];
        let slant = (1.0 + (run[minor] / run[major]).powi(2)).sqrt();
        for step in self.span(major, from[major].min(to[major]), from[major].max(to[major])) {
            let share = (step as f32 + 0.5 - from[major]) * per_step;
            let between = |[first, last]: [f32; 2]| first + (last - first) * share;
            let middle = from[minor] + run[minor] * share;
            let reach = between(radii) * slant + 0.5;
            let opacity = between(opacities);
            for aside in self.span(minor, middle - reach, middle + reach) {
                let cover = reach - (aside as f32 + 0.5 - middle).abs();
                let pixel =
                    &mut self.pixels[(step * strides[major] + aside * strides[minor]) as usize];
                Self::blend(pixel, colour, opacity * if cover < 1.0 { cover } else { 1.0 });
            }
        }
    }
}
