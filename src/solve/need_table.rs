//! The whole backward table.

use crate::error::{Error, try_filled};
use crate::grid::{Grid, Pos};
use crate::kernel::scalar::{OUTSIDE, need};

/// For each room, the least health on arrival, before its value applies, that
/// still suffices to finish.
///
/// ```
/// use dungeon_game::{Grid, Pos, Solver};
///
/// let grid: Grid = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]".parse()?;
/// let need = Solver::new().need_table(&grid)?;
/// assert_eq!(need.get(Pos::new(0, 0)), Some(7));
/// assert!(need.iter_rows().eq([[7, 5, 2], [6, 11, 5], [1, 1, 6]]));
/// # Ok::<(), dungeon_game::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NeedTable {
    cols: usize,
    needs: Vec<u64>,
}

impl NeedTable {
    /// Storing the table costs more than computing it, so the plain recurrence will do.
    pub(super) fn fill(grid: &Grid) -> Result<Self, Error> {
        let (cols, cells) = (grid.cols(), grid.cells());
        let mut needs = try_filled(0, cells.len())?;
        for first in (0..cells.len()).step_by(cols).rev() {
            let mut right = if first + cols == cells.len() {
                1
            } else {
                OUTSIDE
            };
            for at in (first..first + cols).rev() {
                let below = needs.get(at + cols).map_or(OUTSIDE, |&need| need as i64);
                right = need(cells[at], right, below);
                needs[at] = right as u64;
            }
        }
        Ok(Self { cols, needs })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.needs.len() / self.cols
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// A room's need, or `None` outside the grid.
    pub fn get(&self, pos: Pos) -> Option<u64> {
        self.iter_rows().nth(pos.row())?.get(pos.col()).copied()
    }

    /// The rows of needs, from the top.
    pub fn iter_rows(&self) -> impl DoubleEndedIterator<Item = &[u64]> + ExactSizeIterator {
        self.needs.chunks_exact(self.cols)
    }
}
