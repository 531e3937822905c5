//! The article gives no constants, so all of these are assumed.

use sloshbox_grid::settings::{Kind, Parameter, Settings};

/// A full tile, in litres. For water these are kilograms.
pub const FULL: f32 = 1000.0;
/// In m/s². The method has no gravity of its own, but a pressure needs one to become a depth.
pub const GRAVITY: f32 = 9.81;

pub static COMPRESSION: Parameter = Parameter {
    key: "compression",
    label: "Compression",
    about: "c: the share of a full tile that each tile of depth adds. Less is stiffer and slower",
    kind: Kind::Slider {
        usual: 0.1,
        range: [0.005, 0.5],
        step: 0.005,
        unit: "",
        because: "with none, no pressure is passed on",
    },
};

pub static SHARE: Parameter = Parameter {
    key: "share",
    label: "Share given",
    about: "The share of its excess that a tile gives across each face in a tick",
    kind: Kind::Slider {
        usual: 0.4,
        range: [0.01, 0.45],
        step: 0.01,
        unit: "",
        because: "from 0.5 up, a chequered pattern never dies down",
    },
};

pub static DIFFUSION: Parameter = Parameter {
    key: "diffusion",
    label: "Diffusion",
    about: "The share of the difference in mixture that two tiles trade in a tick",
    kind: Kind::Slider {
        usual: 0.02,
        range: [0.0, 0.2],
        step: 0.005,
        unit: "",
        because: "near 0.25, a tile trades away more than it holds",
    },
};

pub static VELOCITY: Parameter = Parameter {
    key: "velocity",
    label: "Naive velocity",
    about: "Tacks a velocity on, as the article's author tried. The result is popcorn",
    kind: Kind::Switch,
};

#[derive(Clone, Copy)]
pub struct Constants {
    pub compression: f32,
    pub share: f32,
    /// c / (1 + c), and c full tiles in litres.
    pub slope: f32,
    pub extra: f32,
}

impl Constants {
    pub fn of(settings: &Settings) -> Self {
        let compression = settings.of(&COMPRESSION);
        Self {
            compression,
            share: settings.of(&SHARE),
            slope: compression / (1.0 + compression),
            extra: compression * FULL,
        }
    }
}
