//! The dungeon: a rectangle of rooms, stored flat, row after row.

use crate::error::{Error, ErrorKind, out_of_memory};

/// Solving keeps one row of needs, so width is the one size with a limit.
pub(crate) const MAX_COLS: usize = 100_000_000;

/// A room's place, counted from 0 at the top left.
///
/// ```
/// let pos = dungeon_game::Pos::new(2, 5);
/// assert_eq!((pos.row(), pos.col()), (2, 5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    row: usize,
    col: usize,
}

impl Pos {
    /// The room in the given row and column.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// Rows above this room.
    pub const fn row(self) -> usize {
        self.row
    }

    /// Columns to the left of this room.
    pub const fn col(self) -> usize {
        self.col
    }
}

/// A dungeon of at least one room and at most 100,000,000 columns.
///
/// A cell is added to the knight's health when he enters its room.
///
/// ```
/// use dungeon_game::{Grid, Pos};
///
/// let grid = Grid::new(2, 2, vec![1, -2, 3, -4])?;
/// assert_eq!(grid, Grid::from_rows(&[[1, -2], [3, -4]])?);
/// assert_eq!(grid, "[[1, -2], [3, -4]]".parse()?);
/// assert_eq!(grid.get(Pos::new(1, 0)), Some(3));
/// # Ok::<(), dungeon_game::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: usize,
    cols: usize,
    cells: Vec<i32>,
}

impl Grid {
    /// Builds a grid from its cells, row after row.
    ///
    /// # Errors
    /// [`Empty`](ErrorKind::Empty) if a side is 0, [`Ragged`](ErrorKind::Ragged)
    /// unless there are `rows * cols` cells, [`TooLarge`](ErrorKind::TooLarge)
    /// past the column limit.
    pub fn new(rows: usize, cols: usize, cells: Vec<i32>) -> Result<Self, Error> {
        check_shape(rows, cols)?;
        if rows.checked_mul(cols) != Some(cells.len()) {
            let message = format!("{} cells do not make a {rows}×{cols} grid", cells.len());
            return Err(Error::new(ErrorKind::Ragged, message));
        }
        Ok(Self { rows, cols, cells })
    }

    /// Copies a grid from its rows.
    ///
    /// # Errors
    /// As [`new`](Self::new); rows of different lengths are [`Ragged`](ErrorKind::Ragged).
    pub fn from_rows<R: AsRef<[i32]>>(rows: &[R]) -> Result<Self, Error> {
        let cols = common_width(rows)?;
        let mut cells = Vec::new();
        cells
            .try_reserve_exact(rows.len().saturating_mul(cols))
            .map_err(|_| out_of_memory())?;
        for row in rows {
            cells.extend_from_slice(row.as_ref());
        }
        Self::new(rows.len(), cols, cells)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Every cell, row after row.
    pub fn cells(&self) -> &[i32] {
        &self.cells
    }

    /// The cell of a room, or `None` outside the grid.
    pub fn get(&self, pos: Pos) -> Option<i32> {
        (pos.row < self.rows && pos.col < self.cols)
            .then(|| self.cells[pos.row * self.cols + pos.col])
    }

    /// The rows, from the top.
    pub fn iter_rows(&self) -> impl DoubleEndedIterator<Item = &[i32]> + ExactSizeIterator {
        self.cells.chunks_exact(self.cols)
    }
}

pub(crate) fn check_shape(rows: usize, cols: usize) -> Result<(), Error> {
    if rows == 0 || cols == 0 {
        return Err(Error::new(
            ErrorKind::Empty,
            "the grid is empty: it has no rooms",
        ));
    }
    if cols > MAX_COLS {
        let message = format!("{cols} columns are past the limit of 100,000,000");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(())
}

/// The length that all the rows share.
pub(crate) fn common_width<R: AsRef<[i32]>>(rows: &[R]) -> Result<usize, Error> {
    let cols = rows.first().map_or(0, |row| row.as_ref().len());
    if let Some(index) = rows.iter().position(|row| row.as_ref().len() != cols) {
        let message = ragged_message(index + 1, rows[index].as_ref().len(), cols);
        return Err(Error::new(ErrorKind::Ragged, message));
    }
    check_shape(rows.len(), cols)?;
    Ok(cols)
}

pub(crate) fn ragged_message(row_number: usize, found: usize, cols: usize) -> String {
    let plural = if found == 1 { "" } else { "s" };
    format!("row {row_number} has {found} cell{plural}, but row 1 has {cols}")
}
