mod bad_input;
mod fixture;
mod hash;
mod known_answers;
mod properties;
mod subjects;
