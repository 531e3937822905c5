//! A world of cubes in three dimensions, from the stage's own meshes. It is drawn in software, so
//! that a picture needs no WebGL.

use sloshbox_kit::World;
use sloshbox_kit::frame::{Colour, Figure, Frame, Pixels, Rect, View};
use sloshbox_kit::volume::{Fitting, Sight};

/// Unit vectors of the picture: to the right, downwards and towards the viewer. It looks down by 35°,
/// from the corner that generated land falls towards.
const AXES: [[f32; 3]; 3] = [[0.819, 0.0, -0.574], [0.329, -0.819, 0.47], [0.47, 0.574, 0.671]];
/// The light on faces that look along x, y and z.
const LIGHT: [f32; 3] = [0.5, 1.0, 0.72];
/// The numbers of a face: four corners of three coordinates and three colours.
const FACE: usize = 24;
/// In CSS pixels.
const MARGIN: f32 = 8.0;

/// Draws any other world as it draws itself.
pub fn draw(world: &dyn World, view: &View, frame: &mut Frame) {
    let Some(volume) = world.events().and_then(|events| events.volume()) else {
        return world.draw(view, frame);
    };
    let survey = volume.survey(&Sight { overlay: view.overlay.clone(), ..Sight::default() }, &[]);
    let heights = survey.meshes.iter().flat_map(|mesh| mesh.solid.iter().skip(1).step_by(6));
    let [width, _, depth] = survey.size.map(|side| side as f32);
    let mut canvas = Canvas::new(view, [width, heights.fold(1.0, |a, &b| b.max(a)), depth]);
    for mesh in &survey.meshes {
        for (faces, is_lit) in [(&mesh.solid, true), (&mesh.clear, true), (&mesh.glowing, false)] {
            for face in faces.as_chunks::<FACE>().0 {
                canvas.face(face.as_chunks().0, is_lit);
            }
        }
    }
    let badges: Vec<_> = survey.fittings.iter().filter_map(|it| canvas.badge(it)).collect();
    let rect = Rect { x: 0.0, y: 0.0, width: view.width, height: view.height };
    let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[x, y]| rect.point(x, y));
    let size = (0.9 * canvas.scale / canvas.fineness).clamp(5.0, 16.0);
    frame.pixels = Pixels::new(canvas.width, canvas.colours);
    frame.figures =
        vec![Figure::Cutout { rect, loops: vec![corners.into()], edge: view.theme().backdrop }];
    frame.key = survey.key.into();
    for (at, colour) in badges {
        frame.rounded(Rect::centred(at, size + 3.0, size + 3.0), size, Colour::rgb(0xffffff));
        frame.rounded(Rect::centred(at, size, size), size, colour);
    }
}

struct Canvas {
    width: usize,
    colours: Vec<[u8; 4]>,
    /// By pixel: how near the nearest face is, in cubes.
    nearness: Vec<f32>,
    /// Its pixels to a CSS pixel. There are more than the picture has, which smooths the edges.
    fineness: f32,
    /// Its pixels to a cube, and the pixel of the map's origin.
    scale: f32,
    origin: [f32; 2],
}

fn along(axis: usize, point: &[f32]) -> f32 {
    (0..3).map(|n| AXES[axis][n] * point[n]).sum()
}

impl Canvas {
    /// It fits a box of this size, in cubes.
    fn new(view: &View, size: [f32; 3]) -> Self {
        let fineness = (2.0 * view.density).min(3.0);
        let room = [view.width, view.height].map(|length| length * fineness);
        let span = |axis: usize| along(axis, &[0, 1, 2].map(|n| size[n].copysign(AXES[axis][n])));
        let fit = |axis: usize| (room[axis] - 2.0 * MARGIN * fineness) / span(axis);
        let scale = fit(0).min(fit(1));
        let [width, height] = room.map(|length| length as usize);
        Self {
            width,
            colours: vec![view.theme().backdrop.0; width * height],
            nearness: vec![f32::MIN; width * height],
            fineness,
            scale,
            origin: [0, 1].map(|axis| (room[axis] - scale * along(axis, &size)) / 2.0),
        }
    }

    fn project(&self, point: &[f32]) -> [f32; 3] {
        let [x, y] = [0, 1].map(|axis| self.origin[axis] + self.scale * along(axis, point));
        [x, y, along(2, point)]
    }

    fn face(&mut self, corners: &[[f32; 6]], is_lit: bool) {
        let is_flat_in = |axis: &usize| corners.iter().all(|it| it[*axis] == corners[0][*axis]);
        let light =
            if is_lit { LIGHT[[0, 2].into_iter().find(is_flat_in).unwrap_or(1)] } else { 1.0 };
        let [a, b, c, d] = [0, 1, 2, 3].map(|n| {
            let [x, y, near] = self.project(&corners[n]);
            let [red, green, blue] =
                [3, 4, 5].map(|part| 255.0 * (light * corners[n][part]).sqrt());
            [x, y, near, red, green, blue]
        });
        self.triangle([a, b, c]);
        self.triangle([a, c, d]);
    }

    /// Each corner is x, y, nearness and a colour. One that faces away is left out.
    fn triangle(&mut self, corners: [[f32; 6]; 3]) {
        let [a, b, c] = corners;
        let side = |from: [f32; 6], to: [f32; 6], [x, y]: [f32; 2]| {
            (x - from[0]) * (to[1] - from[1]) - (y - from[1]) * (to[0] - from[0])
        };
        let area = side(a, b, [c[0], c[1]]);
        if area <= 0.0 {
            return;
        }
        let pixels = |axis: usize, count: usize| {
            let [a, b, c] = corners.map(|corner| corner[axis]);
            a.min(b).min(c) as usize..(a.max(b).max(c) as usize + 1).min(count)
        };
        for y in pixels(1, self.colours.len() / self.width) {
            for x in pixels(0, self.width) {
                let at = [x as f32 + 0.5, y as f32 + 0.5];
                let weights = [side(b, c, at), side(c, a, at), side(a, b, at)];
                // The slack keeps rounding from leaving a crack between two faces.
                if weights[0].min(weights[1]).min(weights[2]) < -1e-3 * area {
                    continue;
                }
                let mixed =
                    |n: usize| (weights[0] * a[n] + weights[1] * b[n] + weights[2] * c[n]) / area;
                let pixel = y * self.width + x;
                if mixed(2) > self.nearness[pixel] {
                    self.nearness[pixel] = mixed(2);
                    self.colours[pixel] = [mixed(3) as u8, mixed(4) as u8, mixed(5) as u8, 255];
                }
            }
        }
    }

    /// The place in CSS pixels and the colour of a source's or a wheel's mark, unless a hill hides it.
    fn badge(&self, fitting: &Fitting) -> Option<([f32; 2], Colour)> {
        let [x, y, z] = fitting.at.map(|along| along as f32);
        let [x, y, near] = self.project(&[x + 0.5, y + 1.0, z + 0.5]);
        let in_front = self.nearness.get(y as usize * self.width + x as usize)?;
        let colour = match fitting.kind {
            "water" => 0x0b3f91,
            "lava" => 0xa31600,
            _ => 0x7a4a1d,
        };
        (near + 3.0 > *in_front)
            .then_some(([x, y].map(|at| at / self.fineness), Colour::rgb(colour)))
    }
}
