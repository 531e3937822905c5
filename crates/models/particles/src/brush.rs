//! The brushes, and what they do to a plan's obstacles, emitters and sinks.

use crate::obstacle::{Geometry, Obstacle};
use crate::plan::{
    Distribution, Emitter, MOST_OBSTACLES, MOST_REGIONS, Plan, RATES, read_angle, read_naca,
};
use crate::space::{Region, Vector, vector};
use sloshbox_kit::number::{whole_text, within};
use sloshbox_kit::text::quote;
use sloshbox_kit::{LONGEST_JOINED, Result, Shape, Spot, names, refuse};

/// In diameters.
const SHORTEST_CHORD: f64 = 4.0;

#[derive(Clone, Copy)]
pub enum Tool {
    Spray(Distribution),
    Erase,
    Wall,
    /// With an `angle`, in degrees, the stroke gives only its place and its chord.
    Wing {
        naca: u32,
        angle: Option<f64>,
    },
    Emitter(Emitter),
    Sink,
}

/// What a dab did to a plan's obstacles.
pub enum Rebuilt {
    Nothing,
    /// One was added at the end, or the last was made longer.
    Last,
    /// Any of them may have changed. It holds the old ones.
    From(Vec<Obstacle>),
}

/// What one stretch of a stroke covers, or a rectangle.
#[derive(Clone, Copy)]
pub struct Dab {
    pub bounds: Region,
    /// A stretch's ends and the brush's radius.
    line: Option<([Vector; 2], f64)>,
}

impl Dab {
    pub fn covers(&self, at: Vector) -> bool {
        self.bounds.contains(at)
            && self.line.is_none_or(|(ends, radius)| at.distance_to(ends) <= radius)
    }

    /// An eraser that is not near any obstacle leaves them all as they are.
    pub fn is_near_obstacles(&self, geometry: &Geometry, diameter: f64) -> bool {
        geometry.outlines.iter().any(|it| it.bounds.grown(diameter).overlap(self.bounds).is_some())
    }
}

impl Tool {
    pub fn read(token: &str, plan: &Plan) -> Result<Self> {
        let parts: Vec<_> = token.split(':').collect();
        let part = |n: usize| parts.get(n).copied().unwrap_or("0");
        let distribution = || {
            let speed = |n, noun| within(part(n), noun, plan.speeds(), &["/s"]);
            let velocity = vector(speed(1, "speed to the right")?, speed(2, "speed upwards")?);
            Ok(Distribution {
                region: plan.space.whole(),
                velocity,
                speed: speed(3, "random speed")?.abs(),
            })
        };
        Ok(match (parts[0].trim(), names::fold(parts[0]).as_str()) {
            (".", _) => Self::Erase,
            ("#", _) => Self::Wall,
            (_, "spray") => Self::Spray(distribution()?),
            (_, "wing") => Self::Wing {
                naca: read_naca(parts.get(1).unwrap_or(&"0012"))?,
                angle: part(2).strip_prefix("angle=").map(read_angle).transpose()?,
            },
            (_, "emitter") => Self::Emitter(Emitter {
                discs: distribution()?,
                rate: within(part(4), "rate", RATES, &["/s"])?,
            }),
            (_, "sink") => Self::Sink,
            _ => refuse!(
                "{} is no brush; there are spray, wing, emitter, sink, # and .",
                quote(token)
            ),
        })
    }
}

/// The token that [`Tool::read`] reads as the wing or the emitter of a plan that has only that.
pub fn token(alone: &Plan) -> Option<String> {
    if let Some(&Obstacle::Wing { angle, naca, .. }) = alone.obstacles.first() {
        return Some(format!("wing:{naca:04}:angle={}", whole_text(angle)));
    }
    let Emitter { discs, rate } = alone.emitters.first()?;
    let numbers = [discs.velocity[0], discs.velocity[1], discs.speed, *rate];
    Some(format!("emitter:{}", numbers.map(whole_text).join(":")))
}

/// A stroke acts stretch by stretch, so that joining two strokes changes nothing.
pub fn dabs(shape: &Shape, plan: &Plan) -> Result<Vec<Dab>> {
    let diameter = plan.space.diameter;
    match shape {
        Shape::Stroke { points, size } if (1..=LONGEST_JOINED).contains(&points.len()) => {
            let radius = f64::from(*size + 1) * diameter / 2.0;
            let dab = |ends: &[Spot]| {
                let ends = [ends[0], ends[ends.len() - 1]].map(|tile| plan.middle(tile));
                Dab { bounds: Region::around(&ends).grown(radius), line: Some((ends, radius)) }
            };
            Ok(points.windows(points.len().min(2)).map(dab).collect())
        }
        Shape::Rectangle(area) => {
            let low = vector(area.x.into(), area.y.into()) * diameter;
            let size = vector(area.width.into(), area.height.into()) * diameter;
            Ok(vec![Dab { bounds: Region { low, size }, line: None }])
        }
        _ => refuse!("particles take a rectangle, or a stroke of 1 to {LONGEST_JOINED} points"),
    }
}

impl Plan {
    /// Does a dab's work on the obstacles, emitters and sinks.
    pub fn paint(&mut self, tool: Tool, dab: Dab, geometry: &Geometry) -> Result<Rebuilt> {
        let region = self.space.whole().overlap(dab.bounds);
        let count = self.obstacles.len();
        let mut rebuilt = Rebuilt::Nothing;
        match (tool, dab.line) {
            (Tool::Spray(_), _) => {}
            (Tool::Erase, _) => {
                self.erase_regions(dab);
                if dab.is_near_obstacles(geometry, self.space.diameter) {
                    let kept = self.obstacles_left_by(dab, geometry);
                    rebuilt = Rebuilt::From(std::mem::replace(&mut self.obstacles, kept));
                }
            }
            (Tool::Wall, Some(([from, to], _))) => match self.obstacles.last_mut() {
                Some(Obstacle::Line(points)) if points.last() == Some(&from) => {
                    if to != from {
                        points.push(to);
                        rebuilt = Rebuilt::Last;
                    }
                }
                _ if to == from => self.obstacles.push(Obstacle::Line(vec![from])),
                _ => self.obstacles.push(Obstacle::Line(vec![from, to])),
            },
            (Tool::Wall, None) => {
                if let Some(region) = region {
                    let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
                    self.obstacles
                        .push(Obstacle::Polygon(corners.map(|[x, y]| region.point(x, y)).into()));
                }
            }
            (Tool::Wing { naca, angle }, Some(([a, b], _)))
                if (b - a).length() >= SHORTEST_CHORD * self.space.diameter =>
            {
                let [nose, tail] = if a[0] <= b[0] { [a, b] } else { [b, a] };
                let along = tail - nose;
                // To a tenth of a degree. Adding zero turns -0 into 0.
                let drawn_angle =
                    (-10.0 * libm::atan2(along[1], along[0]).to_degrees()).round() / 10.0 + 0.0;
                let angle = angle.unwrap_or(drawn_angle);
                rebuilt = Rebuilt::From(self.obstacles.clone());
                let wing =
                    Obstacle::Wing { at: nose + along * 0.25, chord: along.length(), angle, naca };
                self.obstacles.retain(|it| !it.is_wing());
                self.obstacles.insert(0, wing);
            }
            (Tool::Wing { .. }, _) => refuse!(
                "drag from the wing's nose to its tail, over at least {SHORTEST_CHORD} diameters"
            ),
            (Tool::Emitter(mut emitter), None) => {
                if let Some(region) = region {
                    emitter.discs.region = region;
                    self.emitters.push(emitter);
                }
            }
            (Tool::Sink, None) => self.sinks.extend(region),
            (Tool::Emitter(..) | Tool::Sink, _) => refuse!("an emitter or a sink is a rectangle"),
        }
        if self.emitters.len().max(self.sinks.len()) > MOST_REGIONS
            || self.obstacles.len() > MOST_OBSTACLES
        {
            refuse!(
                PastLimit: "a scene holds at most {MOST_REGIONS} emitters, {MOST_REGIONS} sinks and {MOST_OBSTACLES} obstacles"
            );
        }
        Ok(match rebuilt {
            Rebuilt::From(old) if old == self.obstacles => Rebuilt::Nothing,
            Rebuilt::Nothing if self.obstacles.len() > count => Rebuilt::Last,
            rebuilt => rebuilt,
        })
    }

    /// A line loses the stretches that are touched. Anything else goes whole.
    fn obstacles_left_by(&self, dab: Dab, geometry: &Geometry) -> Vec<Obstacle> {
        let is_touched = |&[a, b]: &[Vector; 2]| {
            let steps = ((b - a).length() / self.space.diameter).ceil().max(1.0);
            Region::around(&[a, b]).grown(self.space.diameter).overlap(dab.bounds).is_some()
                && (0..=steps as u32).any(|n| dab.covers(a + (b - a) * (f64::from(n) / steps)))
        };
        let middle = dab.bounds.point(0.5, 0.5);
        let mut kept = Vec::new();
        for (obstacle, outline) in self.obstacles.iter().zip(&geometry.outlines) {
            match obstacle {
                Obstacle::Line(points) if points.len() > 1 => {
                    let runs = points.chunk_by(|&a, &b| !is_touched(&[a, b]));
                    kept.extend(
                        runs.filter(|run| run.len() > 1).map(|run| Obstacle::Line(run.into())),
                    );
                }
                _ if dab.covers(outline.points[0])
                    || outline.encloses(middle)
                    || outline.points.array_windows().any(is_touched) => {}
                _ => kept.push(obstacle.clone()),
            }
        }
        kept
    }

    fn erase_regions(&mut self, dab: Dab) {
        let middle = dab.bounds.point(0.5, 0.5);
        let stays =
            |region: &Region| !region.contains(middle) && !dab.covers(region.point(0.5, 0.5));
        self.emitters.retain(|emitter| stays(&emitter.discs.region));
        self.sinks.retain(stays);
    }
}
