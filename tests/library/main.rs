//! The library, through its public API alone.

mod fuzzing;
mod nested;
mod reading;
mod solving;
mod tables;
