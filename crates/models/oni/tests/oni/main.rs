mod files;
mod fixture;
mod hashes;
#[cfg(feature = "import")]
mod imports;
mod layers;
mod row_answers;
mod row_properties;
mod saved_answers;
mod solids;
mod tiles;
mod world_answers;
mod world_properties;
