//! The particles as a smooth field, finer than the tiles where there is room.

use crate::liquid::Flip;
use sloshbox_grid::Material;
use sloshbox_kit::frame::Colour;
use sloshbox_kit::{Area, Spot};
use wide::f32x4;

/// Red, green, blue and volume; then velocity across and up. All are weighted by volume.
pub type Node = [f32x4; 2];

/// Nodes lie at the centres of squares that cover `area`, with one more all round.
pub struct Field {
    pub area: Area,
    /// Nodes to a tile, each way.
    pub fineness: usize,
    pub width: usize,
    pub nodes: Vec<Node>,
    pub is_open: Vec<bool>,
}

pub fn volume(node: &Node) -> f32 {
    node[0].to_array()[3]
}

impl Field {
    pub fn new(liquid: &Flip, area: Area, fineness: usize) -> Self {
        let [width, height] = [area.width, area.height].map(|tiles| tiles as usize * fineness + 2);
        let mut field = Self {
            area,
            fineness,
            width,
            nodes: vec![[f32x4::ZERO; 2]; width * height],
            is_open: vec![false; width * height],
        };
        for y in 1..height - 1 {
            let row =
                liquid.terrain.layout.of(Spot::new(area.x, area.y + ((y - 1) / fineness) as i32));
            for (x, nodes) in
                field.is_open[y * width + 1..][..width - 2].chunks_mut(fineness).enumerate()
            {
                nodes.fill(!liquid.terrain.is_solid(row + x));
            }
        }
        field.gather(liquid);
        for _ in 0..fineness {
            field.blur(1);
            field.blur(width);
        }
        field
    }

    /// A position in tiles, in nodes.
    #[inline(always)]
    pub fn place(&self, [x, y]: [f32; 2]) -> Option<[f32; 2]> {
        let Area { width, height, .. } = self.area;
        let [x, y] = [x - self.area.x as f32, y - self.area.y as f32];
        let is_inside = x >= 0.0 && y >= 0.0 && x < width as f32 && y < height as f32;
        is_inside.then(|| [x, y].map(|tiles| tiles * self.fineness as f32 + 0.5))
    }

    #[inline(always)]
    pub fn nearest(&self, [x, y]: [f32; 2]) -> usize {
        (y + 0.5) as usize * self.width + (x + 0.5) as usize
    }

    fn gather(&mut self, liquid: &Flip) {
        let colour = |it: Material| {
            f32x4::from_array(Colour::rgb(it.colour()).0.map(|part| f32::from(part) / 255.0))
        };
        let colours: Vec<_> = Material::all().map(colour).collect();
        for particle in liquid.present() {
            let Some([x, y]) = self.place(particle.at) else { continue };
            let first = y as usize * self.width + x as usize;
            let own = self.nearest([x, y]);
            let across = x - (x as usize) as f32;
            let up = y - (y as usize) as f32;
            let [u, v] = particle.velocity;
            let corners = [
                (first, (1.0 - across) * (1.0 - up)),
                (first + 1, across * (1.0 - up)),
                (first + self.width, (1.0 - across) * up),
                (first + self.width + 1, across * up),
            ];
            for (node, weight) in corners {
                let weight =
                    f32x4::splat(weight * particle.volume * (self.fineness * self.fineness) as f32);
                let node = &mut self.nodes[if self.is_open[node] { node } else { own }];
                node[0] += weight * colours[particle.liquid.index()];
                node[1] += weight * f32x4::from_array([u, v, 0.0, 0.0]);
            }
        }
    }

    /// Between nodes `step` apart. A wall mirrors, so that nothing shows through it.
    fn blur(&mut self, step: usize) {
        let old = self.nodes.clone();
        let quarter = f32x4::splat(0.25);
        for node in (step..old.len() - step).filter(|&node| self.is_open[node]) {
            let [a, b] = [node - step, node + step]
                .map(|next| old[if self.is_open[next] { next } else { node }]);
            let own = old[node];
            self.nodes[node] = [
                quarter * (a[0] + b[0] + own[0] + own[0]),
                quarter * (a[1] + b[1] + own[1] + own[1]),
            ];
        }
    }
}
