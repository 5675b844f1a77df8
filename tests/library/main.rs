//! The library, through its public API alone.

mod fuzzing;
mod nested;
mod pastes;
mod reading;
mod solving;
mod surroundings;
mod tables;
