//! A side-on grid for a game: typed calls, no history, and all tiles as two slices.
//!
//! ```
#![doc = include_str!("../examples/game.rs")]
//! ```

use crate::kit::{Area, Edit, Model, Result, Shape, World};
use serde::Deserialize;
use sloshbox_grid::{Drawing, GridWorld};
use sloshbox_kit::{Fields, map};

/// `docs/methods.md` says what each is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    #[cfg(feature = "sand")]
    Sand,
    #[cfg(feature = "pressure")]
    Pressure,
    #[cfg(feature = "flip")]
    Flip,
}

/// What a tile mostly holds. Pressure and FLIP make stone of sand, and FLIP has no gases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum Material {
    Empty,
    Wall,
    Water,
    Oil,
    Lava,
    Sand,
    Steam,
    Fire,
    Wood,
    Ice,
    Stone,
    /// It removes whatever enters.
    Drain,
}

impl Material {
    /// The inverse of `as u8`.
    pub fn from_number(number: u8) -> Option<Self> {
        MATERIALS.get(usize::from(number)).map(|&(material, _)| material)
    }
}

/// Each with its token in a map, in the order of their numbers.
const MATERIALS: [(Material, &str); 12] = [
    (Material::Empty, "."),
    (Material::Wall, "#"),
    (Material::Water, "Water"),
    (Material::Oil, "CrudeOil"),
    (Material::Lava, "Magma"),
    (Material::Sand, "Sand"),
    (Material::Steam, "Steam"),
    (Material::Fire, "Fire"),
    (Material::Wood, "WoodLog"),
    (Material::Ice, "Ice"),
    (Material::Stone, "Stone"),
    (Material::Drain, "drain"),
];

/// Row by row from the bottom: the tile at x, y is number `y * width + x`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tiles<'a> {
    /// Less than 1 % of a tile of a fluid counts as empty, though its mass is given.
    pub materials: &'a [Material],
    /// In kg. A full tile of water has 1,000 whatever its size, and a solid 0.
    pub masses: &'a [f32],
}

pub struct Grid {
    world: Box<dyn AnyMethod>,
    /// A game's material for each of the model's.
    known: Vec<Material>,
    /// For each of the model's materials, the kg under which a tile counts as empty.
    traces: Vec<f32>,
    found: Vec<sloshbox_grid::Material>,
    materials: Vec<Material>,
    masses: Vec<f32>,
}

trait AnyMethod: World {
    /// Gives the drains.
    fn read_tiles(&self, found: &mut [sloshbox_grid::Material], masses: &mut [f32]) -> Vec<usize>;
}

impl<M: sloshbox_grid::Method> AnyMethod for GridWorld<M> {
    fn read_tiles(&self, found: &mut [sloshbox_grid::Material], masses: &mut [f32]) -> Vec<usize> {
        let map = self.area();
        self.state().read_tiles(map, found, masses);
        self.context().drains().map(|spot| (spot.y * map.width + spot.x) as usize).collect()
    }
}

fn empty<M: sloshbox_grid::Method>(model: &Model, area: Area) -> Result<Box<dyn AnyMethod>> {
    let mut file = (model.empty)();
    file["map"] = map::empty(area.width, area.height).into();
    let drawing = Drawing::read(&mut Fields::of(file)?, M::PARAMETERS)?;
    Ok(Box::new(GridWorld::<M>::new(drawing.into())?))
}

impl Grid {
    /// An empty map with walls round it, and the settings of a new scene in the page. A tile is 0.1 m.
    pub fn new(method: Method, width: u32, height: u32) -> Result<Self> {
        let area = map::checked_size(width.into(), height.into())?;
        let world = match method {
            #[cfg(feature = "sand")]
            Method::Sand => empty::<sloshbox_sand::Sand>(&sloshbox_sand::MODEL, area),
            #[cfg(feature = "pressure")]
            Method::Pressure => {
                empty::<sloshbox_pressure::Pressure>(&sloshbox_pressure::MODEL, area)
            }
            #[cfg(feature = "flip")]
            Method::Flip => empty::<sloshbox_flip::Flip>(&sloshbox_flip::MODEL, area),
        }?;
        let known = |found: sloshbox_grid::Material| {
            let named = MATERIALS.iter().find(|&&(_, token)| token == found.id());
            let other = if found.is_solid() { Material::Wall } else { Material::Empty };
            named.map_or(other, |&(material, _)| material)
        };
        let trace = |found: sloshbox_grid::Material| {
            if found.is_solid() { 0.0 } else { 0.01 * found.full_kg() }
        };
        Ok(Self {
            world,
            traces: sloshbox_grid::Material::all().map(trace).collect(),
            known: sloshbox_grid::Material::all().map(known).collect(),
            found: vec![sloshbox_grid::Material::EMPTY; area.tiles()],
            materials: vec![Material::Empty; area.tiles()],
            masses: vec![0.0; area.tiles()],
        })
    }

    /// Changes a number that the method's page lists, such as `gravity`. A switch is 0 or 1. It is
    /// refused after the first step.
    pub fn set(&mut self, setting: &str, value: f32) -> Result<()> {
        if self.world.tick() > 0 {
            sloshbox_kit::refuse!("a setting can only be changed before the first step");
        }
        self.world.apply(&Edit::Set { key: setting.into(), value: value.to_string() })
    }

    /// Replaces what is in a rectangle, at any tick. Its x and y are from the bottom left.
    pub fn fill(&mut self, area: Area, material: Material) -> Result<()> {
        let Area { width, height, .. } = area;
        if width < 1 || height < 1 {
            sloshbox_kit::refuse!("a rectangle is at least 1 x 1 tiles, not {width} x {height}");
        }
        let (_, token) = MATERIALS[material as usize];
        self.world.apply(&Edit::Paint { shape: Shape::Rectangle(area), with: token.into() })
    }

    /// One tick, of 1/60 s.
    pub fn step(&mut self) {
        self.world.step();
    }

    /// The whole map in one pass, into memory that is used again for each call.
    pub fn tiles(&mut self) -> Tiles<'_> {
        self.found.fill(sloshbox_grid::Material::EMPTY);
        self.masses.fill(0.0);
        let drains = self.world.read_tiles(&mut self.found, &mut self.masses);
        for ((material, found), &kg) in self.materials.iter_mut().zip(&self.found).zip(&self.masses)
        {
            let is_trace = kg < self.traces[found.index()];
            *material = if is_trace { Material::Empty } else { self.known[found.index()] };
        }
        for tile in drains {
            self.materials[tile] = Material::Drain;
        }
        Tiles { materials: &self.materials, masses: &self.masses }
    }

    /// For the tick, the ledger, the hash and the explanations.
    pub fn world(&self) -> &dyn World {
        &*self.world
    }
}
