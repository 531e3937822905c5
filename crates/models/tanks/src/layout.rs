//! Where parts are drawn, in squares of the picture with y up.

use crate::plan::Plan;
use crate::tank::{FURTHEST, TankKind};
use rust_sugiyama::configure::{Config, RankingType};
use sloshbox_kit::{Area, Spot};
use std::collections::{BTreeMap, BTreeSet};

/// From one tank's middle to the next.
const PITCH_X: i32 = 30;
const PITCH_Y: i32 = 22;
/// With more links than this, those that close a loop are left out of the layout, to keep it quick.
const MOST_UNTANGLED: usize = 120;
/// More tanks than this are put in rows.
const MOST_LAYERED: usize = 600;
/// The most tanks, and the most links, that are drawn.
pub const MOST_DRAWN: usize = 3000;
/// The least that a picture covers, so that a few tanks are not drawn huge.
const LEAST_WIDTH: i32 = 76;
const LEAST_HEIGHT: i32 = 40;

impl Plan {
    pub fn positions(&self) -> &[Spot] {
        self.positions.get_or_init(|| {
            let mut positions = self.layered().unwrap_or_else(|| self.in_rows());
            self.straighten_pipes(&mut positions);
            positions
        })
    }

    /// Tanks that have no position go in rows, under those that have one.
    fn in_rows(&self) -> Vec<Spot> {
        let top =
            self.tanks.iter().filter_map(|tank| Some(tank.at?.y - PITCH_Y)).min().unwrap_or(0);
        let drawn = self.tanks.len().min(MOST_DRAWN);
        let columns = ((drawn as f64 * 1.3).sqrt().ceil() as i32).max(1);
        let place = |n: i32| {
            Spot::new(PITCH_X * (n % columns), (top - PITCH_Y * (n / columns)).max(-FURTHEST))
        };
        let mut free = (0..).map(place);
        self.tanks.iter().map(|tank| tank.at.or_else(|| free.next()).unwrap_or_default()).collect()
    }

    /// A layout in which links run from left to right. `None` if any tank has a position already,
    /// or if the result would be too large or too thin to read.
    fn layered(&self) -> Option<Vec<Spot>> {
        let count = self.tanks.len();
        if count > MOST_LAYERED || self.tanks.iter().any(|tank| tank.at.is_some()) {
            return None;
        }
        let vertices: Vec<_> = (0..count as u32).map(|tank| (tank, (0.0, 0.0))).collect();
        let edges = self.edges();
        let config = Config {
            vertex_spacing: 1.0,
            ranking_type: RankingType::Up,
            transpose: edges.len() <= MOST_UNTANGLED,
            ..Config::default()
        };
        let mut pieces = rust_sugiyama::from_vertices_and_edges(&vertices, &edges, &config);
        pieces.sort_by_key(|(piece, ..)| piece.iter().map(|&(tank, _)| tank).min());
        let mut positions = vec![Spot::default(); count];
        let mut next_top = 0;
        // The library's layers are our columns. Pieces that no link joins go one under the other.
        for (piece, ..) in pieces {
            let first_row = piece.iter().map(|&(_, (row, _))| row).fold(f64::MAX, f64::min);
            let first_layer = piece.iter().map(|&(_, (_, layer))| layer).fold(f64::MAX, f64::min);
            let top = next_top;
            for (tank, (row, layer)) in piece {
                let x = ((layer - first_layer) * f64::from(PITCH_X)).round() as i32;
                let y = top - ((row - first_row) * f64::from(PITCH_Y)).round() as i32;
                positions[tank] = Spot::new(x, y);
                next_top = next_top.min(y - PITCH_Y);
            }
        }
        let Area { width, height, .. } = Area::around(&positions);
        let longest_readable = (12 * PITCH_X + 3 * width.min(height)).min(FURTHEST);
        (width.max(height) <= longest_readable).then_some(positions)
    }

    /// The pairs of tanks that the layout keeps near each other, each pair once.
    fn edges(&self) -> Vec<(u32, u32)> {
        let mut seen = BTreeSet::new();
        // Tanks that the edges so far connect have the same number here.
        let mut pieces: Vec<_> = (0..self.tanks.len()).collect();
        let mut edges = Vec::new();
        for link in &self.links {
            let [from, to] = link.ends;
            let [a, b] = link.tanks().map(|tank| pieces[tank]);
            let is_new = seen.insert([from.min(to), from.max(to)]);
            if is_new && (a != b || self.links.len() <= MOST_UNTANGLED) {
                edges.push((from, to));
                for piece in pieces.iter_mut().filter(|piece| **piece == a) {
                    *piece = b;
                }
            }
        }
        edges
    }

    pub fn body(&self, tank: usize) -> Area {
        let [width, height] = match self.tanks[tank].kind {
            _ if self.tanks[tank].is_section => [4, 4],
            TankKind::Tank | TankKind::Storage => [12, 10],
            TankKind::Vacuum => [10, 10],
            TankKind::Pipe => [14, 4],
            TankKind::Producer | TankKind::Consumer => [8, 6],
        };
        let at = self.positions()[tank];
        Area::new(at.x - width / 2, at.y - height / 2, width, height)
    }

    /// The middle of each link that is drawn. Links between the same two tanks fan out.
    pub fn badges(&self) -> Vec<(usize, Spot)> {
        let is_drawn =
            |n: &usize| self.links[*n].ends.iter().all(|&end| (end as usize) < MOST_DRAWN);
        let mut bundles = BTreeMap::<_, Vec<usize>>::new();
        for n in (0..self.links.len()).filter(is_drawn).take(MOST_DRAWN) {
            let [a, b] = self.links[n].ends;
            bundles.entry([a.min(b), a.max(b)]).or_default().push(n);
        }
        let mut badges = Vec::new();
        for (ends, links) in bundles {
            let [a, b] = ends.map(|end| self.positions()[end as usize]);
            let [dx, dy] = [b.x - a.x, b.y - a.y].map(f64::from);
            let length = (dx * dx + dy * dy).sqrt().max(1.0);
            // A section is smaller than a tank, so the middle of the gap between them is nearer to it.
            let [first, second] = ends.map(|end| f64::from(self.tanks[end as usize].is_section));
            let along = 2.0 * (second - first) / length;
            let middle = (links.len() - 1) as f64 / 2.0;
            for (n, link) in links.into_iter().enumerate() {
                let aside = 9.0 * (middle - n as f64) / length;
                let x = (a.x + b.x) / 2 - (dy * aside - dx * along).round() as i32;
                let y = (a.y + b.y) / 2 + (dx * aside + dy * along).round() as i32;
                badges.push((link, Spot::new(x, y)));
            }
        }
        badges
    }

    /// With room for the words over and under each tank.
    pub fn extent(&self) -> Area {
        let Area { x, y, width, height } =
            Area::around(&self.positions()[..self.tanks.len().min(MOST_DRAWN)]);
        let across = (width + 22).max(LEAST_WIDTH);
        let up = (height + 18).max(LEAST_HEIGHT);
        Area::new(x - (across - width) / 2, y - (up - height) / 2 - 1, across, up)
    }
}
