//! The judge's reports, drawn for the terminal, as JSON, as CSV and as pages.

mod board;
pub mod class;
pub mod grades;
pub mod json;
mod spreadsheet;
pub mod terminal;
