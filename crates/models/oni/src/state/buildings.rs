//! Fixtures and the idealised machines of one tile. The game's own buildings are in `build`.

use super::{IS_FLOW_ONLY, Matter, TICKS_PER_SECOND};
use sloshbox_elements::Element;

/// What is built in a tile and only changes what may pass or stay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(u8)]
pub enum Fixture {
    #[default]
    None,
    /// The solid is as it was found, not a built tile, and is weaker.
    Natural,
    /// Passes everything.
    Mesh,
    /// Passes gas, not liquid.
    Airflow,
    /// No floor: liquid that flows in is spilled.
    Drop,
    /// Takes all liquid and gas at once. The game has none: it stands for the other models' drain.
    Drain,
    Insulated,
    /// A built tile that overpressure never breaks.
    Bunker,
    /// Any other built tile than the plain one, such as a metal, window or farm tile.
    Special,
}

/// What is built in a tile and acts by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Machine {
    /// A vent overhead: it adds a packet each second, however full the tile.
    Drip {
        element: Element,
        kg_a_second: f32,
        /// Without one, what it puts out has its element's usual temperature.
        kelvin: Option<f32>,
    },
    Vent {
        element: Element,
        kg_a_second: f32,
        kelvin: Option<f32>,
    },
    /// Pours once and is gone.
    Bottle {
        element: Element,
        kg: f32,
        kelvin: Option<f32>,
    },
    /// Feeds the outlet on its line or, without a line, takes its packet out of the scene.
    Pump {
        kind: Pump,
        line: Option<char>,
    },
    /// A vent that is fed by pumps.
    Outlet {
        line: char,
    },
    Door(Door),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pump {
    Liquid,
    Mini,
    Gas,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Door {
    Closed,
    Open,
    /// Closed for so many seconds, then open for so many, and so on.
    Timer {
        closed: u32,
        open: u32,
        /// How many ticks into its round it is at tick 0.
        head_start: u32,
    },
    /// Only in a token. It opens or closes the door that is there; see [`Door::set_by_hand`].
    ByHand {
        closes: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Building {
    Fixture(Fixture),
    Machine(Machine),
}

impl Fixture {
    pub const ALL: [Self; 8] = [
        Self::Natural,
        Self::Mesh,
        Self::Airflow,
        Self::Drop,
        Self::Drain,
        Self::Insulated,
        Self::Bunker,
        Self::Special,
    ];

    /// Whether it says what kind of tile a solid is. The others stand in an open tile.
    pub fn is_of_a_solid(self) -> bool {
        matches!(self, Self::Natural | Self::Insulated | Self::Bunker | Self::Special)
    }

    /// Whether what falls into it leaves the scene.
    pub fn has_no_floor(self) -> bool {
        matches!(self, Self::Drop | Self::Drain)
    }

    /// As a map token spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => ".",
            Self::Natural => "natural",
            Self::Mesh => "mesh",
            Self::Airflow => "airflow",
            Self::Drop => "drop",
            Self::Drain => "drain",
            Self::Insulated => "insulated",
            Self::Bunker => "bunker",
            Self::Special => "special",
        }
    }
}

impl Machine {
    /// The element that it puts out, if that is set.
    pub fn element_mut(&mut self) -> Option<&mut Element> {
        match self {
            Self::Drip { element, .. }
            | Self::Vent { element, .. }
            | Self::Bottle { element, .. } => Some(element),
            _ => None,
        }
    }

    /// The temperature of what it puts out, if that can be set.
    pub fn kelvin_mut(&mut self) -> Option<&mut Option<f32>> {
        match self {
            Self::Drip { kelvin, .. } | Self::Vent { kelvin, .. } | Self::Bottle { kelvin, .. } => {
                Some(kelvin)
            }
            _ => None,
        }
    }

    /// In K, if one was given.
    pub fn given_kelvin(mut self) -> Option<f32> {
        *self.kelvin_mut().filter(|_| !IS_FLOW_ONLY)?
    }

    /// What it puts out, with its temperature and with no mass.
    pub fn supply(mut self) -> Option<Matter> {
        let element = *self.element_mut()?;
        Some(Matter::new(element, 0.0).at_given_or_usual(self.given_kelvin()))
    }
}

#[derive(Clone, Copy)]
pub struct VentLimits {
    pub most_kg_a_second: f32,
    /// The vent stops while its tile holds this much.
    pub stops_at_kg: f32,
}

impl VentLimits {
    pub fn of(element: Element) -> Self {
        if element.is_gas() {
            Self { most_kg_a_second: 1.0, stops_at_kg: 2.0 }
        } else {
            Self { most_kg_a_second: 10.0, stops_at_kg: 1000.0 }
        }
    }
}

impl Pump {
    pub const ALL: [Self; 3] = [Self::Liquid, Self::Mini, Self::Gas];

    /// As a map token spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Liquid => "pump",
            Self::Mini => "minipump",
            Self::Gas => "gaspump",
        }
    }

    pub fn kg_a_second(self) -> f32 {
        match self {
            Self::Liquid => 10.0,
            Self::Mini => 1.0,
            Self::Gas => 0.5,
        }
    }

    pub fn takes(self, element: Element) -> bool {
        if self == Self::Gas { element.is_gas() } else { element.is_liquid() }
    }
}

impl Door {
    pub fn is_closed_at(self, tick: u32) -> bool {
        match self {
            Self::Closed => true,
            Self::Open => false,
            Self::Timer { closed, open, head_start } => {
                (tick + head_start) / TICKS_PER_SECOND % (closed + open) < closed
            }
            Self::ByHand { closes } => closes,
        }
    }

    /// The door, opened or closed by hand at `tick`. A timer skips to the beginning of that part
    /// of its round, and runs on from there.
    pub fn set_by_hand(self, closes: bool, tick: u32) -> Self {
        match self {
            Self::Timer { closed, open, .. } => {
                let round = (closed + open) * TICKS_PER_SECOND;
                let wanted = if closes { 0 } else { closed * TICKS_PER_SECOND };
                Self::Timer { closed, open, head_start: (wanted + round - tick % round) % round }
            }
            _ if closes => Self::Closed,
            _ => Self::Open,
        }
    }
}
