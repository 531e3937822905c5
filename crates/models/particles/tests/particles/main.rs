mod bad_input;
mod editing;
mod fixture;
mod hash;
mod known_answers;
mod properties;
mod styles;
mod subjects;
