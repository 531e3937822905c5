//! The plain form of a file, as types. A test holds every scene, and all that Sloshbox writes, to them.
#![expect(dead_code, reason = "only their schemas are used")]

use schemars::JsonSchema;
use serde_json::Value;
use std::collections::BTreeMap;

/// Declares a struct whose fields after the `;` may be left out.
macro_rules! shape {
    ($(#[$meta:meta])* $name:ident {
        $($(#[$needed_meta:meta])* $needed:ident: $needed_type:ty),*;
        $($(#[$field_meta:meta])* $field:ident: $field_type:ty),* $(,)?
    }) => {
        #[derive(JsonSchema)]
        $(#[$meta])*
        pub struct $name {
            $($(#[$needed_meta])* $needed: $needed_type,)*
            $($(#[$field_meta])* $field: Option<$field_type>,)*
        }
    };
}

/// Declares an enum of names, which are written in lower case with hyphens.
macro_rules! names {
    ($name:ident: $($(#[$meta:meta])* $variant:ident),*) => {
        #[derive(JsonSchema)]
        #[schemars(rename_all = "kebab-case", inline)]
        enum $name { $($(#[$meta])* $variant),* }
    };
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
enum Either<A, B> {
    A(A),
    B(B),
}

type Point = [f64; 2];
type Tile = [i32; 2];
type Cube = [i32; 3];
/// x, y, width and height.
type Area = [f64; 4];

shape!(
    /// A Sloshbox scenario: a model, a start, and edits stamped with their tick.
    Envelope {;
        #[schemars(rename = "$schema")] schema: String,
        /// The format's version
        #[schemars(range(min = 1, max = 1))] sloshbox: u32,
        /// "oni" by default
        model: String,
        /// Of the model's rules
        revision: u32,
        #[schemars(length(max = 200))] title: String,
        /// The tick at which the page opens
        tick: u32,
        selection: Selection,
        edits: Vec<Edit>,
        kept: Kept,
        /// Where a built-in scene is listed
        gallery: BTreeMap<String, String>,
    }
);
shape!(#[schemars(deny_unknown_fields)] Selection { x: i32; y: i32, width: u32, height: u32 });
shape!(
    /// What a switch of model could not carry over. The ticks of its edits are 60ths of a second
    #[schemars(deny_unknown_fields)]
    Kept {; settings: BTreeMap<String, Value>, edits: Vec<Edit> }
);
names!(Mirror: LeftRight, TopBottom);
shape!(
    /// It has one of paint, paste, move, mirror and adjust
    #[schemars(deny_unknown_fields)]
    Edit {
        tick: u32;
        /// A map token, for a rectangle, a stroke or a fill
        paint: String,
        x: i32, y: i32, width: u32, height: u32, stroke: Vec<Tile>, size: u32, fill: Tile,
        paste: Vec<String>,
        #[schemars(rename = "move")] move_to: Tile,
        mirror: Mirror,
        /// A tank or a link by name, or cubes as "x, y, z to x, y, z"
        adjust: String,
        key: String,
        value: Value,
    }
);

shape!(Grid {
    /// Rows of map tokens, from the top
    map: Vec<String>;
});
names!(GridMethod: Oni, Sand, Pressure, Flip);
names!(Alignment: Seconds, Ticks);
shape!(Comparison { map: Vec<String>; methods: Vec<GridMethod>, align: Alignment, custom: BTreeMap<String, f64>, vanish: bool });
names!(Recipe: Asteroid);
shape!(Oni {;
    /// Rows of map tokens, from the top
    map: Vec<String>,
    /// In place of a map
    recipe: Recipe,
    /// What a bare mass stands for
    liquid: String,
    /// The properties of the liquid "Custom"
    custom: BTreeMap<String, f64>,
    seed: u32,
    /// Liquid under 10 g vanishes
    vanish: bool,
    /// Overpressure breaks walls
    damage: bool,
});

shape!(Tanks {
    tanks: Vec<Tank>;
    links: Vec<Link>, fluids: Vec<Fluid>, diffusion: bool, density: bool, liquids: bool, temperature: bool,
});
names!(TankKind: Tank, Vacuum, Atmosphere, Pipe, Storage, Producer, Consumer);
names!(Manner: Old, #[schemars(rename = "2.0")] New);
shape!(#[schemars(deny_unknown_fields)] Tank {
    name: String;
    kind: TankKind, at: Point, volume: f64, contents: BTreeMap<String, f64>, pressure: f64,
    shares: BTreeMap<String, f64>,
    /// In kelvins
    temperature: f64,
    heater: f64, thermostat: f64, manner: Manner, length: u32, rate: f64,
});
names!(LinkKind: Breach, Valve, #[schemars(rename = "one-way valve")] OneWay, Filter, Pump, FilterPump, Wall, Joint);
shape!(#[schemars(deny_unknown_fields)] Link {
    from: String, to: String;
    name: String, kind: LinkKind, open: bool, size: f64, volume: f64, opening: f64, relief: f64, reversed: bool,
    fluids: Vec<String>, rate: f64, target: f64, from_port: f64, to_port: f64,
});
shape!(#[schemars(deny_unknown_fields)] Fluid { name: String; molar_mass: f64, heat_capacity: f64, liquid: bool, density: f64 });

names!(Style: Exact, Push, Jump, List, All);
names!(Walls: Reflecting, Periodic, PeriodicX, PeriodicY);
shape!(Particles {
    #[schemars(rename = "box")] size: Point;
    style: Either<Style, Vec<Style>>, radius: f64, walls: Walls, gravity: f64, drag: f64, wind: Point,
    #[schemars(range(min = 0, max = 300))] bonds: f64,
    /// In diameters
    #[schemars(range(min = 1.1, max = 3))] bond_length: f64,
    seed: u32, particles: Vec<Particle>, fills: Vec<Fill>, emitters: Vec<Emitter>, sinks: Vec<Sink>,
    obstacles: Vec<Obstacle>,
    /// What was sprayed and erased at the start, as Sloshbox wrote it
    strokes: Vec<Value>,
});
shape!(#[schemars(deny_unknown_fields)] Particle { at: Point; velocity: Point, mass: f64 });
shape!(#[schemars(deny_unknown_fields)] Fill {; area: Area, count: u32, fraction: f64, velocity: Point, speed: f64 });
shape!(#[schemars(deny_unknown_fields)] Emitter {; area: Area, rate: f64, velocity: Point, speed: f64 });
shape!(#[schemars(deny_unknown_fields)] Sink {; area: Area });
names!(Outline: Wing, Car, Polygon, Line, Post);
shape!(#[schemars(deny_unknown_fields)] Obstacle {
    shape: Outline;
    at: Point, chord: f64, angle: f64, naca: String, length: f64, points: Vec<Point>,
});

names!(VoxelMethod: Pull, Push, All);
shape!(Voxels {
    /// The solid cubes in each column, row z = 0 first; or hills from a seed
    terrain: Either<Vec<String>, Hills>;
    method: Either<VoxelMethod, Vec<VoxelMethod>>,
    #[schemars(range(min = 1, max = 64))] height: u32,
    /// The units in a full cube
    #[schemars(range(min = 4, max = 100))] full: u32,
    #[schemars(range(min = 0, max = 1))] evaporation: f64,
    flow_out: bool, seed: u32, boxes: Vec<Put>, sources: Vec<Source>,
});
shape!(#[schemars(deny_unknown_fields)] Hills {; width: u32, depth: u32, relief: u32, land: u32, caves: bool });
names!(Thing: Air, Rock, Wall, Stone, Short, Fortification, Wheel, Water, Lava);
shape!(#[schemars(deny_unknown_fields)] Put { put: Thing, at: Cube; to: Cube });
names!(Flow: Water, Lava);
shape!(#[schemars(deny_unknown_fields)] Source { at: Cube; flow: Flow, supply: u32 });
