//! The solver: cuts a grid into tiles for the kernel, and puts the results together.

mod in_memory;
mod need_table;
mod route;
mod solution;
mod streaming;

use std::num::NonZeroUsize;

pub use need_table::NeedTable;
pub use solution::{Solution, Step};

use crate::error::Error;
use crate::grid::{Grid, common_width};
use crate::kernel::Kernel;
use crate::source::RowSource;
use in_memory::Plan;
use streaming::Front;

/// The least starting health that carries the knight from the top-left room to
/// the bottom-right one, by steps right and down.
///
/// Each room adds its cell to his health, the first and the last included, and he
/// dies at 0 or less. The answer is exact for all cells. This starts no thread and
/// does not copy the rows.
///
/// ```
/// let dungeon = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];
/// assert_eq!(dungeon_game::min_health(&dungeon)?, 7);
/// # Ok::<(), dungeon_game::Error>(())
/// ```
///
/// # Errors
/// As [`Grid::from_rows`].
///
/// # Complexity
/// O(rows · cols) time.
pub fn min_health<R: AsRef<[i32]>>(rows: &[R]) -> Result<u64, Error> {
    let cols = common_width(rows)?;
    let plan = Plan::new(Kernel::best().engine()?, rows.len(), cols, || 1);
    Ok(plan.sweep_alone(rows)?.min_health)
}

/// Solves grids, in O(rows · cols) time. Its settings change the speed, never a result.
///
/// ```
/// use dungeon_game::{Grid, Solver};
/// use std::num::NonZeroUsize;
///
/// let grid = Grid::new(1, 3, vec![1, -3, 3])?;
/// let solver = Solver::new().threads(NonZeroUsize::MIN);
/// assert_eq!(solver.min_health(&grid)?, 3);
/// # Ok::<(), dungeon_game::Error>(())
/// ```
///
/// # Errors
/// Any method fails with [`Unsupported`](crate::ErrorKind::Unsupported) if the
/// processor lacks the chosen kernel, or with [`TooLarge`](crate::ErrorKind::TooLarge)
/// if its result does not fit in memory.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    threads: Option<NonZeroUsize>,
    kernel: Option<Kernel>,
}

impl Solver {
    /// A solver with the best kernel, and as many threads as there are cores.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the most threads to use. A small grid starts none.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Forces a kernel.
    #[must_use]
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.kernel = Some(kernel);
        self
    }

    /// The least starting health; see [`min_health`].
    pub fn min_health(&self, grid: &Grid) -> Result<u64, Error> {
        Ok(self.plan(grid)?.sweep(grid)?.min_health)
    }

    /// The least starting health and its route. It takes about a bit of memory a room.
    pub fn solve(&self, grid: &Grid) -> Result<Solution, Error> {
        self.plan(grid)?.solve(grid)
    }

    /// The need of every room. It takes eight bytes a room.
    pub fn need_table(&self, grid: &Grid) -> Result<NeedTable, Error> {
        self.engine()?;
        NeedTable::fill(grid)
    }

    /// The least starting health of a grid that is never whole in memory: the
    /// solver holds one row of needs, and a block for each thread.
    ///
    /// # Errors
    /// Also the source's own, and [`Empty`](crate::ErrorKind::Empty) or
    /// [`Ragged`](crate::ErrorKind::Ragged) if its blocks do not make a grid.
    pub fn min_health_streamed(&self, source: &dyn RowSource) -> Result<u64, Error> {
        Front::new(self.engine()?, source.cols())?.min_health(source, self.readers(source))
    }

    /// As [`min_health_streamed`](Self::min_health_streamed), with the route. It
    /// reads the source twice, and takes about a bit of memory a room.
    pub fn solve_streamed(&self, source: &dyn RowSource) -> Result<Solution, Error> {
        Front::new(self.engine()?, source.cols())?.solve(source, self.readers(source))
    }

    fn engine(&self) -> Result<crate::kernel::Engine, Error> {
        self.kernel.unwrap_or_else(Kernel::best).engine()
    }

    fn thread_limit(&self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        self.threads.or_else(cores).map_or(1, NonZeroUsize::get)
    }

    fn plan(&self, grid: &Grid) -> Result<Plan, Error> {
        Ok(Plan::new(self.engine()?, grid.rows(), grid.cols(), || {
            self.thread_limit()
        }))
    }

    /// Each reading thread holds a block, so wide grids get fewer.
    fn readers(&self, source: &dyn RowSource) -> usize {
        if source.blocks() < 4 {
            return 1;
        }
        let affordable = (1 << 16) / source.cols().max(1);
        self.thread_limit().min(affordable.clamp(2, 8))
    }
}
