//! The rules, one file each, written to be read. They report what they do to the recorder.

pub mod add;
pub mod buildings;
pub mod chance;
pub mod change_of_state;
mod collapse;
pub mod conduction;
pub mod convection;
pub mod debris;
pub mod droplets;
pub mod emission;
pub mod exchange;
mod fall;
pub mod flaking;
pub mod flow;
pub mod gas_shove;
pub mod gas_spread;
pub mod liquid_shove;
pub mod nine_steps;
pub mod overfull;
pub mod push_out;
pub mod settle;
pub mod space;
pub mod walls;

pub use crate::state::{least, most};
