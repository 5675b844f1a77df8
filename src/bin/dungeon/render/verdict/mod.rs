//! The judge's reports, drawn for the terminal, as JSON and as CSV.

mod board;
pub mod class;
pub mod json;
pub mod terminal;
