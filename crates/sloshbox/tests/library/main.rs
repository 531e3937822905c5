mod asking;
mod bad_input;
mod checking;
mod exports;
mod fixture;
mod lessons;
mod links;
mod models;
mod moving;
mod pinned;
#[cfg(feature = "publish")]
mod publishing;
#[path = "../../../../tests/released/crate.rs"]
mod released;
mod rewind;
mod switching;
