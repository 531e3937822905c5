mod asking;
mod bad_input;
mod checking;
mod edit_cost;
mod editing;
mod exports;
mod fixture;
mod lessons;
mod links;
mod live_edits;
mod models;
mod moving;
mod pinned;
#[cfg(feature = "publish")]
mod publishing;
mod recorded_parts;
mod rewind;
