//! Makes grids from a seed, a cell at a time, and writes them.

pub mod cells;
pub mod write;
