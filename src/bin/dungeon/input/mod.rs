//! Finds the user's grids: in a file, on stdin or in an argument.

use std::ffi::OsStr;
use std::io::Read;

use dungeon_game::Grid;

use crate::failure::Failure;

/// The flags that say how to read an input.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct ReadArgs {}

/// The grids of one input, whole and in memory. There is at least one.
pub struct Loaded {
    /// What to call the input: the file's name, "stdin" or "the argument". Not yet escaped.
    pub name: String,
    pub grids: Vec<Grid>,
    /// What the reader skipped or assumed, for the user to see.
    pub notes: Vec<String>,
}

/// The most cells that a command takes from one input, and where to turn past that.
#[derive(Clone, Copy)]
pub struct CellLimit {
    pub cells: usize,
    pub help: &'static str,
}

/// Why an input gave no grids.
#[derive(Debug)]
pub enum LoadError {
    /// It has more cells than the limit.
    TooManyCells(Failure),
    Other(Failure),
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        let (LoadError::TooManyCells(failure) | LoadError::Other(failure)) = error;
        failure
    }
}

/// Reads a file, `-` or `None` for stdin, or the grid itself as text.
pub fn load(input: Option<&OsStr>, how: &ReadArgs, limit: CellLimit) -> Result<Loaded, LoadError> {
    let mut bytes = Vec::new();
    match input.filter(|input| *input != "-") {
        Some(input) => bytes = std::fs::read(input).unwrap_or(input.as_encoded_bytes().to_vec()),
        None => drop(std::io::stdin().read_to_end(&mut bytes)),
    }
    load_bytes("the input", &bytes, how, limit)
}

/// Reads bytes in any format. It touches no file.
pub fn load_bytes(
    name: &str,
    bytes: &[u8],
    _how: &ReadArgs,
    limit: CellLimit,
) -> Result<Loaded, LoadError> {
    let grid: Grid = String::from_utf8_lossy(bytes)
        .parse()
        .map_err(|error: dungeon_game::Error| LoadError::Other(error.into()))?;
    if grid.cells().len() > limit.cells {
        let message = format!("more than {} cells", crate::text::grouped(limit.cells));
        return Err(LoadError::TooManyCells(
            Failure::usage(message).help(limit.help),
        ));
    }
    Ok(Loaded {
        name: name.to_owned(),
        grids: vec![grid],
        notes: Vec::new(),
    })
}
