//! A grid that is read piece by piece.

use crate::error::Error;

/// A grid too large to hold, offered in blocks of whole rows.
///
/// The solver asks for the blocks from the last up, from several threads at once,
/// and once more from the top for a route. Blocks of 32 rows or more solve fastest.
///
/// ```
/// use dungeon_game::{Error, RowSource, Solver};
///
/// /// 1,000 columns of -1, in 100 blocks of 50 rows.
/// struct Swamp;
///
/// impl RowSource for Swamp {
///     fn cols(&self) -> usize {
///         1000
///     }
///     fn blocks(&self) -> usize {
///         100
///     }
///     fn read_block(&self, _index: usize, cells: &mut Vec<i32>) -> Result<(), Error> {
///         cells.clear();
///         cells.resize(50 * 1000, -1);
///         Ok(())
///     }
/// }
///
/// assert_eq!(Solver::new().min_health_streamed(&Swamp)?, 6000);
/// # Ok::<(), Error>(())
/// ```
pub trait RowSource: Sync {
    /// The length of every row.
    fn cols(&self) -> usize;

    /// The number of blocks.
    fn blocks(&self) -> usize;

    /// The number of rows that the blocks should add up to, if that is known. It is checked.
    fn rows(&self) -> Option<usize> {
        None
    }

    /// Replaces what is in `cells` with the rows of a block; block 0 is the top one.
    /// Blocks may differ in height, and may be empty.
    ///
    /// # Errors
    /// The solver stops and returns the error. An [`std::io::Error`] converts into one.
    fn read_block(&self, index: usize, cells: &mut Vec<i32>) -> Result<(), Error>;

    /// The rows of a block where they already lie, which saves copying them. The solver asks
    /// for this first, and calls [`read_block`](Self::read_block) if it gets `None`.
    fn lend_block(&self, _index: usize) -> Option<Box<dyn AsRef<[i32]> + '_>> {
        None
    }
}
