//! The Dungeon Game.

mod error;
mod grid;
mod read;
mod solve;

pub use error::{Error, ErrorKind};
pub use grid::{Grid, Pos};
pub use solve::{NeedTable, Solution, Solver, Step, min_health};
