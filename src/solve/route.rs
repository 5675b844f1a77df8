//! Follows the recorded exits from the first room to the last.

use super::solution::Solution;
use crate::error::{Error, out_of_memory};
use crate::kernel::Exits;

/// A route being traced, a block of rows at a time from the top.
pub(super) struct Tracer {
    solution: Solution,
    col: usize,
    rows_left: usize,
    cols: usize,
}

impl Tracer {
    pub fn new(min_health: u64, rows: usize, cols: usize) -> Result<Self, Error> {
        let (mut route, mut cells) = (String::new(), Vec::new());
        let rooms = rows + cols - 1;
        (route
            .try_reserve_exact(rooms)
            .and(cells.try_reserve_exact(rooms)))
        .map_err(|_| out_of_memory())?;
        Ok(Self {
            solution: Solution {
                min_health,
                route,
                cells,
            },
            col: 0,
            rows_left: rows,
            cols,
        })
    }

    /// Crosses the next block of rows, whose exits are given in any order.
    pub fn cross<'a>(&mut self, rows: impl Iterator<Item = &'a [i32]>, exits: &mut [Exits]) {
        exits.sort_unstable_by_key(|part| part.cols().start);
        let mut part = 0;
        for (row, cells) in rows.enumerate() {
            self.rows_left -= 1;
            self.solution.cells.push(cells[self.col]);
            while self.col + 1 < self.cols {
                while exits[part].cols().end <= self.col {
                    part += 1;
                }
                if !exits[part].goes_right(row, self.col) {
                    break;
                }
                self.col += 1;
                self.solution.route.push('R');
                self.solution.cells.push(cells[self.col]);
            }
            if self.rows_left > 0 {
                self.solution.route.push('D');
            }
        }
    }

    pub fn finish(self) -> Solution {
        self.solution
    }
}
