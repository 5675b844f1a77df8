//! Explanations as text, which read the same with or without colour.

mod board;
mod explain;
mod problem;
mod screen;

pub use explain::explain;
pub use problem::{hint, problem};
pub use screen::Screen;
