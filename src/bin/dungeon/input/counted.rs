//! Plain text does not know its height until it has been read, so its rows are counted.

use std::sync::atomic::{AtomicUsize, Ordering};

use dungeon_game::{Error, RowSource};

use crate::progress::Progress;

pub struct Counted<'a> {
    source: &'a dyn RowSource,
    cells: AtomicUsize,
    reads: AtomicUsize,
    progress: Option<Progress>,
}

impl<'a> Counted<'a> {
    /// The progress advances by a step a block.
    pub fn new(source: &'a dyn RowSource, progress: Option<Progress>) -> Self {
        Self {
            source,
            progress,
            cells: AtomicUsize::new(0),
            reads: AtomicUsize::new(0),
        }
    }

    fn count(&self, block: &[i32]) {
        self.cells.fetch_add(block.len(), Ordering::Relaxed);
        self.reads.fetch_add(1, Ordering::Relaxed);
        if let Some(progress) = &self.progress {
            progress.advance(1);
        }
    }

    /// Once every block has been read equally often.
    pub fn shape(&self) -> (usize, usize) {
        let passes = self.reads.load(Ordering::Relaxed) / self.blocks().max(1);
        let cells = self.cells.load(Ordering::Relaxed) / passes.max(1);
        (cells / self.cols(), self.cols())
    }
}

impl RowSource for Counted<'_> {
    fn cols(&self) -> usize {
        self.source.cols()
    }

    fn blocks(&self) -> usize {
        self.source.blocks()
    }

    fn rows(&self) -> Option<usize> {
        self.source.rows()
    }

    fn read_block(&self, index: usize, cells: &mut Vec<i32>) -> Result<(), Error> {
        self.source.read_block(index, cells)?;
        self.count(cells);
        Ok(())
    }

    fn lend_block(&self, index: usize) -> Option<Box<dyn AsRef<[i32]> + '_>> {
        let lent = self.source.lend_block(index)?;
        self.count((*lent).as_ref());
        Some(lent)
    }
}
