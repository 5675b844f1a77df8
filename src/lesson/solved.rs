//! A grid with all that the library says about it.

use super::walk::{Visit, Walk};
use crate::{Grid, NeedTable, Pos, Solution, Solver};

pub struct Solved {
    pub grid: Grid,
    pub needs: NeedTable,
    pub solution: Solution,
    /// The solution's route.
    pub best: Walk,
}

/// The numbers that the recurrence takes and gives at one room.
#[derive(Clone, Copy)]
pub struct Formula {
    pub pos: Pos,
    pub value: i32,
    /// The need of the room to the right; `None` at the wall.
    pub right: Option<u64>,
    pub below: Option<u64>,
    pub need: u64,
}

impl Formula {
    /// The least health that he may leave the room with.
    pub fn need_on_leaving(&self) -> u64 {
        self.right.into_iter().chain(self.below).min().unwrap_or(1)
    }
}

impl Solved {
    pub fn new(grid: Grid) -> Result<Self, crate::Error> {
        let solver = Solver::new();
        let solution = solver.solve(&grid)?;
        Ok(Self {
            needs: solver.need_table(&grid)?,
            best: Walk::along(&grid, solution.route()),
            solution,
            grid,
        })
    }

    pub fn min_health(&self) -> u64 {
        self.solution.min_health()
    }

    /// The cell of a room inside the grid.
    pub fn value(&self, pos: Pos) -> i32 {
        self.grid.get(pos).expect("the room is inside the grid")
    }

    /// The need of a room inside the grid.
    pub fn need(&self, pos: Pos) -> u64 {
        self.needs.get(pos).expect("the room is inside the grid")
    }

    pub fn formula(&self, pos: Pos) -> Formula {
        Formula {
            pos,
            value: self.value(pos),
            right: self.needs.get(Pos::new(pos.row(), pos.col() + 1)),
            below: self.needs.get(Pos::new(pos.row() + 1, pos.col())),
            need: self.need(pos),
        }
    }

    /// The least starting health of any route that begins with the walk up to `visit`.
    pub fn best_after(&self, visit: Visit) -> u64 {
        let to_go_on = self.formula(visit.pos).need_on_leaving() as i64 - visit.journey.total;
        visit.journey.min_health().max(to_go_on.max(1) as u64)
    }

    /// The room that the backward fill comes to after `filled` others.
    pub fn room_filled_after(&self, filled: usize) -> Pos {
        let index = self.grid.cells().len() - 1 - filled;
        Pos::new(index / self.grid.cols(), index % self.grid.cols())
    }
}
