//! Sweeps a grid block by block from its last row up, keeping one row of needs.
//!
//! Reading a block costs far more than solving it. So each thread reads a block of
//! its own, then waits its turn to carry the shared row of needs across it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::route::Tracer;
use super::solution::Solution;
use crate::error::{Error, ErrorKind, try_filled};
use crate::grid::check_shape;
use crate::kernel::{Edges, Engine, Exits, OUTSIDE, Sweeper, TILE_COLS, Tile};
use crate::source::RowSource;

const TILE_ROWS: usize = 1024;
/// A need grows by at most 2³¹ a room, so stopping here leaves room for a whole tile.
const MAX_SAFE_NEED: i64 = OUTSIDE / 2;

/// The needs of the highest row solved so far.
pub(super) struct Front {
    sweeper: Sweeper,
    below: Vec<i64>,
    right: Vec<i64>,
    rows: usize,
    /// For the route: the blocks so far, the lowest first.
    records: Option<Vec<BlockRecord>>,
}

struct BlockRecord {
    cells: usize,
    /// For each run of `TILE_ROWS` rows, the lowest first.
    exits: Vec<Vec<Exits>>,
}

impl Front {
    pub fn new(engine: Engine, cols: usize) -> Result<Self, Error> {
        check_shape(1, cols)?;
        let mut below = try_filled(OUTSIDE, cols)?;
        below[cols - 1] = 1;
        Ok(Self {
            sweeper: Sweeper::new(engine),
            below,
            right: Vec::new(),
            rows: 0,
            records: None,
        })
    }

    pub fn min_health(mut self, source: &dyn RowSource, threads: usize) -> Result<u64, Error> {
        self.climb(source, threads)
    }

    pub fn solve(mut self, source: &dyn RowSource, threads: usize) -> Result<Solution, Error> {
        self.records = Some(Vec::new());
        let (min_health, cols) = (self.climb(source, threads)?, self.below.len());
        let mut tracer = Tracer::new(min_health, self.rows, cols)?;
        let mut records = self.records.unwrap_or_default();
        in_turn(source, threads, 0..records.len(), |cells| {
            let record = records.pop().filter(|record| record.cells == cells.len());
            let exits = record.ok_or_else(changed)?.exits.into_iter().rev();
            for (run, mut exits) in cells.chunks(cols.saturating_mul(TILE_ROWS)).zip(exits) {
                tracer.cross(run.chunks_exact(cols), &mut exits);
            }
            Ok(())
        })?;
        let solution = tracer.finish();
        // The cells were read twice. Were they the same, the knight just survives.
        let lowest = solution.steps().map(|step| step.health_after()).min();
        if lowest.map(|lowest| lowest.min(min_health)) != Some(1) {
            return Err(changed());
        }
        Ok(solution)
    }

    fn climb(&mut self, source: &dyn RowSource, threads: usize) -> Result<u64, Error> {
        in_turn(source, threads, (0..source.blocks()).rev(), |cells| {
            self.cross(cells)
        })?;
        check_shape(self.rows, self.below.len())?;
        if let Some(promised) = source.rows().filter(|&promised| promised != self.rows) {
            let message = format!("there are {} rows, not {promised}", self.rows);
            return Err(Error::new(ErrorKind::Ragged, message));
        }
        Ok(self.below[0] as u64)
    }

    fn cross(&mut self, cells: &[i32]) -> Result<(), Error> {
        let cols = self.below.len();
        if !cells.len().is_multiple_of(cols) {
            let message = format!("a block of {} cells is not rows of {cols}", cells.len());
            return Err(Error::new(ErrorKind::Ragged, message));
        }
        let mut record = BlockRecord {
            cells: cells.len(),
            exits: Vec::new(),
        };
        for run in cells.chunks(cols.saturating_mul(TILE_ROWS)).rev() {
            let rows: Vec<&[i32]> = run.chunks_exact(cols).collect();
            self.right.clear();
            self.right.resize(rows.len(), OUTSIDE);
            let mut exits = self.records.as_ref().map(|_| Vec::new());
            for (index, below) in self.below.chunks_mut(TILE_COLS).enumerate().rev() {
                let left = index * TILE_COLS;
                let tile = Tile {
                    rows: &rows,
                    cols: left..left + below.len(),
                };
                self.sweeper
                    .sweep(&tile, Edges::new(below, &mut self.right), exits.as_mut())?;
            }
            record.exits.extend(exits);
            self.rows += rows.len();
            // No room of a row needs much more than its last, which has the one exit.
            if self.below[cols - 1] > MAX_SAFE_NEED {
                return Err(Error::new(ErrorKind::TooLarge, "the needs pass 2⁶²"));
            }
        }
        if let Some(records) = &mut self.records {
            records.push(record);
        }
        Ok(())
    }
}

fn changed() -> Error {
    std::io::Error::other("the input changed while it was being read").into()
}

struct Turns<F> {
    consume: F,
    next: usize,
    /// Set once no further turn should be taken.
    stopped: Option<Result<(), Error>>,
}

/// Reads the blocks on several threads, and gives them to `consume` one by one, in order.
fn in_turn(
    source: &dyn RowSource,
    threads: usize,
    order: impl ExactSizeIterator<Item = usize> + Clone + Sync,
    mut consume: impl FnMut(&[i32]) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    if threads == 1 {
        let mut buffer = Vec::new();
        let mut take = |index| with_block(source, index, &mut buffer, |read| consume(read?));
        return order.into_iter().try_for_each(&mut take);
    }
    let (claimed, turn_ended) = (AtomicUsize::new(0), Condvar::new());
    let turns = Mutex::new(Turns {
        consume,
        next: 0,
        stopped: None,
    });
    let lock = || turns.lock().unwrap_or_else(PoisonError::into_inner);
    let work = || {
        // A source that panics must not leave the other threads waiting for its turn.
        let _on_panic = OnPanic(|| {
            lock().stopped = Some(Ok(()));
            turn_ended.notify_all();
        });
        let mut buffer = Vec::new();
        loop {
            let turn = claimed.fetch_add(1, Ordering::Relaxed);
            let Some(index) = order.clone().nth(turn) else {
                return;
            };
            let goes_on = with_block(source, index, &mut buffer, |read| {
                let is_early = |turns: &mut Turns<_>| turns.next != turn && turns.stopped.is_none();
                let turns = turn_ended.wait_while(lock(), is_early);
                let mut turns = turns.unwrap_or_else(PoisonError::into_inner);
                if turns.stopped.is_none() {
                    turns.stopped = read.and_then(&mut turns.consume).err().map(Err);
                    turns.next += 1;
                    turn_ended.notify_all();
                }
                turns.stopped.is_none()
            });
            if !goes_on {
                return;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If a thread cannot start, the others take its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    lock().stopped.take().unwrap_or(Ok(()))
}

/// Gives `take` a block that is lent, or else read into the buffer.
fn with_block<T>(
    source: &dyn RowSource,
    index: usize,
    buffer: &mut Vec<i32>,
    take: impl FnOnce(Result<&[i32], Error>) -> T,
) -> T {
    match source.lend_block(index) {
        Some(lent) => take(Ok((*lent).as_ref())),
        None => take(source.read_block(index, buffer).map(|()| &buffer[..])),
    }
}

struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0();
        }
    }
}
