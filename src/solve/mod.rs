//! The solver.

mod need_table;
mod solution;

pub use need_table::NeedTable;
pub use solution::{Solution, Step};

use crate::error::{Error, try_filled};
use crate::grid::{Grid, Pos};

/// The least starting health.
pub fn min_health<R: AsRef<[i32]>>(rows: &[R]) -> Result<u64, Error> {
    Solver::new().min_health(&Grid::from_rows(rows)?)
}

/// Solves grids.
#[derive(Clone, Debug, Default)]
pub struct Solver {}

impl Solver {
    /// The default solver.
    pub fn new() -> Self {
        Self {}
    }

    /// The least starting health.
    pub fn min_health(&self, grid: &Grid) -> Result<u64, Error> {
        Ok(self.need_table(grid)?.needs[0])
    }

    /// The answer with its route.
    pub fn solve(&self, grid: &Grid) -> Result<Solution, Error> {
        let table = self.need_table(grid)?;
        let need = |row, col| table.get(Pos::new(row, col)).unwrap_or(u64::MAX);
        let (mut row, mut col, mut route) = (0, 0, String::new());
        let mut cells = vec![grid.cells()[0]];
        for _ in 2..grid.rows() + grid.cols() {
            let right = need(row, col + 1) <= need(row + 1, col);
            route.push(if right { 'R' } else { 'D' });
            (row, col) = (row + usize::from(!right), col + usize::from(right));
            cells.push(grid.cells()[row * grid.cols() + col]);
        }
        Ok(Solution {
            min_health: need(0, 0),
            route,
            cells,
        })
    }

    /// The whole table.
    pub fn need_table(&self, grid: &Grid) -> Result<NeedTable, Error> {
        let (cols, cells) = (grid.cols(), grid.cells());
        let mut needs = try_filled(0u64, cells.len())?;
        for at in (0..cells.len()).rev() {
            let right = ((at + 1) % cols != 0).then(|| needs[at + 1]);
            let exit = right.into_iter().chain(needs.get(at + cols).copied()).min();
            needs[at] = (exit.unwrap_or(1) as i64 - i64::from(cells[at])).max(1) as u64;
        }
        Ok(NeedTable { cols, needs })
    }
}
