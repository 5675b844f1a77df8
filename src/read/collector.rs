//! Takes cells as the readers find them, checks that rows agree, and passes the cells on.

use super::account::{Account, Ledger};
use super::leftover::Taken;
use super::text::{Span, Text};
use crate::error::{Error, ErrorKind};
use crate::grid::{MAX_COLS, ragged_message};

const BATCH: usize = 1 << 14;

pub(super) type CellSink<'a> = &'a mut dyn FnMut(&[i32]) -> Result<(), Error>;
pub(super) type ShapeSink<'a> = &'a mut dyn FnMut((usize, usize)) -> Result<(), Error>;

pub(super) struct Collector<'a> {
    cells: CellSink<'a>,
    shapes: ShapeSink<'a>,
    batch: Vec<i32>,
    /// How much of the batch `taken` has seen.
    seen: usize,
    taken: Taken,
    pub ledger: Ledger,
    pub had_doubt: bool,
    notes: Vec<String>,
    rows: usize,
    cols: usize,
    in_row: usize,
}

impl<'a> Collector<'a> {
    pub fn new(cells: CellSink<'a>, shapes: ShapeSink<'a>, ledger: Ledger) -> Self {
        Self {
            cells,
            shapes,
            batch: Vec::new(),
            seen: 0,
            taken: Taken::default(),
            ledger,
            had_doubt: false,
            notes: Vec::new(),
            rows: 0,
            cols: 0,
            in_row: 0,
        }
    }

    /// The row and cell that come next, from 1.
    pub fn next_place(&self) -> (usize, usize) {
        (self.rows + 1, self.in_row + 1)
    }

    /// The width of the first row.
    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn taken(&self) -> &Taken {
        &self.taken
    }

    pub fn in_row(&self) -> usize {
        self.in_row
    }

    #[inline]
    pub fn cell(&mut self, value: i32, text: &mut Text<'_>, span: &Span) -> Result<(), Error> {
        if self.in_row == MAX_COLS {
            return Err(too_wide(text, span));
        }
        self.in_row += 1;
        self.batch.push(value);
        if self.batch.len() == BATCH {
            self.flush()?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.taken
            .add(&self.batch[std::mem::take(&mut self.seen)..]);
        (self.cells)(&self.batch)?;
        self.batch.clear();
        Ok(())
    }

    /// Says which stretch of the text the latest rows came from.
    pub fn took(&mut self, text: &mut Text<'_>, span: &Span) -> Result<(), Error> {
        self.taken.add(&self.batch[self.seen..]);
        self.seen = self.batch.len();
        self.ledger.took(text, span, &self.taken)
    }

    /// Ends the row that `span` covers.
    pub fn end_row(&mut self, text: &mut Text<'_>, span: &Span) -> Result<(), Error> {
        let found = std::mem::take(&mut self.in_row);
        self.rows += 1;
        if self.rows == 1 {
            self.cols = found;
        }
        if found == 0 && self.rows == 1 {
            let error = text.fault(ErrorKind::Empty, span, "row 1 is empty: it has no cells");
            return Err(error.with_help("a grid has at least one room, like [[0]]"));
        }
        if found != self.cols {
            return Err(ragged(
                text,
                span,
                &ragged_message(self.rows, found, self.cols),
            ));
        }
        (self.taken.rows, self.taken.cols) = (self.rows, self.cols);
        Ok(())
    }

    pub fn end_grid(&mut self) -> Result<(), Error> {
        (self.shapes)((std::mem::take(&mut self.rows), self.cols))
    }

    /// Tells the user that something was skipped.
    pub fn skipped(&mut self, what: &str) {
        self.ledger.left_out = true;
        self.note(format!("skipped {what}"));
    }

    pub fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    /// Fails if the reading does not account for the text.
    pub fn finish(mut self, text: &mut Text<'_>) -> Result<Account, Error> {
        self.flush()?;
        Ok(Account {
            lines: self.ledger.close(text, &self.taken)?,
            notes: self.notes,
            had_doubt: self.had_doubt,
        })
    }
}

pub(super) fn ragged(text: &mut Text<'_>, span: &Span, message: &str) -> Error {
    text.fault(ErrorKind::Ragged, span, message)
        .with_help("every row needs the same number of cells; write 0 for an empty room")
}

pub(super) fn too_wide(text: &mut Text<'_>, span: &Span) -> Error {
    text.fault(
        ErrorKind::TooLarge,
        span,
        "the grid is past the limit of 100,000,000 columns",
    )
    .with_help("swap rows and columns: the answer is the same, and rows have no limit")
}

pub(super) fn no_grid() -> Error {
    Error::new(
        ErrorKind::Empty,
        "no grid found: the input is empty or has no rows of numbers",
    )
    .with_help("write rows in brackets, like [[-2,-3],[5,1]], or a row a line")
}
