//! What a scenario says: how the start's discs are made, and the settings that move them.

use crate::obstacle::Obstacle;
use crate::space::{Region, Space, Vector, vector};
use sloshbox_kit::number::within;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Edit, Result, names, number, refuse};

pub const MOST_DISCS: usize = 250_000;
/// Of fills, of emitters and of sinks.
pub const MOST_REGIONS: usize = 64;
pub const MOST_OBSTACLES: usize = 2000;
/// Of an emitter, in discs a second.
pub const RATES: [f64; 2] = [0.0, 600_000.0];
/// In diameters.
const LONGEST_SIDE: f64 = 4096.0;
/// In diameters. In a shorter box that wraps, a disc could reach another both ways round.
const SHORTEST_WRAP: f64 = 5.0;
/// In diameters a second.
const FASTEST: f64 = 1e6;
/// In diameters a second.
const USUAL_SCATTER: f64 = 30.0;

pub const WALLS: [(&str, &str); 4] = [
    ("reflecting", "All reflect"),
    ("periodic-x", "Sides wrap"),
    ("periodic-y", "Ends wrap"),
    ("periodic", "All wrap"),
];
pub const BOND_STRENGTHS: [f64; 2] = [0.0, 300.0];
pub const BOND_LENGTHS: [f64; 2] = [1.1, 3.0];
pub const FRACTIONS: [f64; 2] = [0.0, 0.8];

#[derive(Clone, Debug)]
pub struct Plan {
    pub space: Space,
    /// Downwards.
    pub gravity: f64,
    /// The share of its speed against the wind that a disc loses in a second.
    pub drag: f64,
    pub wind: Vector,
    /// With 0, collisions make no bonds.
    pub bond_strength: f64,
    /// In diameters.
    pub bond_length: f64,
    /// To the right. With 0 there is no fan.
    pub fan_speed: f64,
    /// The random speed that the fan adds.
    pub fan_scatter: f64,
    pub seed: u32,
    pub listed: Vec<ListedDisc>,
    pub fills: Vec<Fill>,
    pub emitters: Vec<Emitter>,
    pub sinks: Vec<Region>,
    pub obstacles: Vec<Obstacle>,
    /// Discs sprayed and erased at the start, in order.
    pub strokes: Vec<Edit>,
}

#[derive(Clone, Copy, Debug)]
pub struct ListedDisc {
    pub at: Vector,
    pub velocity: Vector,
    pub mass: f64,
}

/// Discs that are there from the start.
#[derive(Clone, Copy, Debug)]
pub struct Fill {
    pub discs: Distribution,
    pub count: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Emitter {
    pub discs: Distribution,
    /// Discs a second.
    pub rate: f64,
}

/// Where discs are placed at random, and how they move at first.
#[derive(Clone, Copy, Debug)]
pub struct Distribution {
    pub region: Region,
    pub velocity: Vector,
    /// Each also gets this speed, in a direction of its own.
    pub speed: f64,
}

impl Plan {
    pub fn empty(space: Space) -> Self {
        Self {
            space,
            gravity: 0.0,
            drag: 0.0,
            wind: Vector::default(),
            bond_strength: 0.0,
            bond_length: 2.0,
            fan_speed: 0.0,
            fan_scatter: USUAL_SCATTER * space.diameter,
            seed: 0,
            listed: Vec::new(),
            fills: Vec::new(),
            emitters: Vec::new(),
            sinks: Vec::new(),
            obstacles: Vec::new(),
            strokes: Vec::new(),
        }
    }

    /// The range of a velocity's x and y.
    pub fn speeds(&self) -> [f64; 2] {
        [-FASTEST, FASTEST].map(|limit| limit * self.space.diameter)
    }

    pub fn has_forces(&self) -> bool {
        self.gravity != 0.0 || self.drag != 0.0 || self.bond_strength != 0.0
    }

    pub fn check_box(&self) -> Result<()> {
        let Space { size, diameter, wraps } = self.space;
        for (axis, side) in ["width", "height"].into_iter().enumerate() {
            let least = if wraps[axis] { SHORTEST_WRAP } else { 1.0 };
            if !(least..=LONGEST_SIDE).contains(&(size[axis] / diameter)) {
                refuse!(
                    "the box's {side} must be {least} to {LONGEST_SIDE} diameters, not {}",
                    number::brief(size[axis] / diameter)
                );
            }
        }
        Ok(())
    }

    pub fn walls(&self) -> &'static str {
        let [wraps_x, wraps_y] = self.space.wraps.map(usize::from);
        let (id, _) = WALLS[wraps_x + 2 * wraps_y];
        id
    }

    pub fn count_for(&self, fraction: f64, region: Region) -> usize {
        (fraction * region.area() / self.space.disc_area()).round() as usize
    }

    /// Changes a setting. `angle` and `naca` are the first wing's, `fraction` is the first fill's,
    /// and `inflow` is the first emitter's velocity to the right.
    pub fn set(&mut self, key: &str, text: &str) -> Result<()> {
        let speeds = self.speeds();
        let first_wing = self.obstacles.iter_mut().find(|obstacle| obstacle.is_wing());
        match (names::fold(key).as_str(), first_wing) {
            ("gravity", _) => self.gravity = within(text, "gravity", speeds, &[])?,
            ("drag", _) => self.drag = within(text, "drag", [0.0, 60.0], &["/s"])?,
            ("wind", _) => self.wind[0] = within(text, "wind", speeds, &["/s"])?,
            ("fan", _) => self.fan_speed = within(text, "fan's speed", [0.0, speeds[1]], &["/s"])?,
            ("fanscatter", _) => {
                self.fan_scatter = within(text, "fan's scatter", [0.0, speeds[1]], &["/s"])?
            }
            ("bonds", _) => {
                self.bond_strength = match names::fold(text).as_str() {
                    "true" | "on" | "yes" => 60.0,
                    "false" | "off" | "no" => 0.0,
                    _ => within(text, "bond strength", BOND_STRENGTHS, &[])?,
                }
            }
            ("bondlength", _) => {
                self.bond_length = within(text, "bond length", BOND_LENGTHS, &["diameters"])?
            }
            ("seed", _) => self.seed = number::whole(text, "seed", u32::MAX)?,
            ("walls", _) => {
                let n = names::one_of(text, "kind of wall", &WALLS.map(|(id, _)| id))?;
                self.space.wraps = [n & 1 != 0, n & 2 != 0];
            }
            ("width", _) => self.resize(0, within(text, "width", [0.0, 1e12], &[])?),
            ("height", _) => self.resize(1, within(text, "height", [0.0, 1e12], &[])?),
            ("angle", Some(Obstacle::Wing { angle, .. })) => *angle = read_angle(text)?,
            ("naca", Some(Obstacle::Wing { naca, .. })) => *naca = read_naca(text)?,
            ("fraction", _) if !self.fills.is_empty() => {
                let fraction = within(text, "area fraction", FRACTIONS, &["%"])?;
                self.fills[0].count = self.count_for(fraction, self.fills[0].discs.region);
            }
            ("inflow", _) if !self.emitters.is_empty() => {
                self.emitters[0].discs.velocity[0] = within(text, "inflow", speeds, &["/s"])?
            }
            _ => refuse!("this scene has no setting {}", quote(key)),
        }
        Ok(())
    }

    /// Regions stretch with the box, so that a tunnel's sink stays at its end. Obstacles stay
    /// where they are, unless the box would then cut one off.
    fn resize(&mut self, axis: usize, length: f64) {
        let fills = self.fills.iter_mut().map(|fill| &mut fill.discs.region);
        let emitters = self.emitters.iter_mut().map(|emitter| &mut emitter.discs.region);
        for region in fills.chain(emitters).chain(&mut self.sinks) {
            for end in [&mut region.low, &mut region.size] {
                end[axis] = end[axis] / self.space.size[axis] * length;
            }
        }
        let old = self.space;
        self.space.size[axis] = length;
        if self.obstacles.iter().any(|it| it.fits(&old) && !it.fits(&self.space)) {
            for obstacle in &mut self.obstacles {
                obstacle.squeeze(axis, length / old.size[axis], &self.space);
            }
        }
    }

    /// The middle of a tile.
    pub fn middle(&self, tile: sloshbox_kit::Spot) -> Vector {
        vector(f64::from(tile.x) + 0.5, f64::from(tile.y) + 0.5) * self.space.diameter
    }
}

pub fn read_angle(text: &str) -> Result<f64> {
    within(text, "angle", [-180.0, 180.0], &["°", "deg", "degrees"])
}

pub fn read_naca(text: &str) -> Result<u32> {
    let folded = names::fold(text);
    let digits = folded.strip_prefix("naca").unwrap_or(&folded);
    match digits.parse::<u32>() {
        // JSON drops the zeros before a number such as 0012.
        Ok(naca)
            if digits.len() <= 4
                && !text.contains(['.', ','])
                && (1..=40).contains(&(naca % 100)) =>
        {
            Ok(naca)
        }
        _ => refuse!(
            "{} is no NACA number; write four digits, such as 2412, that end in a thickness from 01 to 40",
            quote(text.trim())
        ),
    }
}
