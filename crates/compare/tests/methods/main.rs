//! The three grid methods, tested here because they share their scenes.

mod bad_input;
mod fixture;
mod flip;
mod hashes;
mod known_answers;
mod pressure;
mod properties;
mod quantities;
mod reactions;
mod sand;
mod side_by_side;
