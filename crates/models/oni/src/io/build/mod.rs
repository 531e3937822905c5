//! The game's own buildings in tokens, edits, files and links.

pub mod edit;
mod feed;
pub mod fields;
pub mod file;
mod lines;
pub mod link;
pub mod properties;
mod relocate;
pub mod site;
pub mod spec;
pub mod tiles;
pub mod token;
pub mod values;
