//! Takes cells as the readers find them, checks that rows agree, and passes the cells on.

use super::text::{Span, Text};
use crate::error::{Error, ErrorKind};
use crate::grid::{MAX_COLS, ragged_message};

const BATCH: usize = 1 << 14;

pub(super) type Sink<'a> = &'a mut dyn FnMut(&[i32]) -> Result<(), Error>;

/// What a text held, apart from its cells.
///
/// ```
/// use dungeon_game::Reader;
/// use std::io::Cursor;
///
/// let outline = Reader::new().read(Cursor::new("A,B\n-1,2\n"), |_| Ok(()))?;
/// assert!(outline.shapes().eq([(1, 2)]));
/// assert_eq!(outline.notes().len(), 1);
/// # Ok::<(), dungeon_game::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Outline {
    shapes: Vec<(usize, usize)>,
    notes: Vec<String>,
}

impl Outline {
    /// The rows and columns of each grid, in order. There is at least one, and none is empty.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = (usize, usize)> {
        self.shapes.iter().copied()
    }

    /// What was skipped or assumed, such as a header, in sentences for the user.
    pub fn notes(&self) -> impl ExactSizeIterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }
}

pub(super) struct Collector<'a> {
    sink: Sink<'a>,
    batch: Vec<i32>,
    outline: Outline,
    rows: usize,
    cols: usize,
    in_row: usize,
}

impl<'a> Collector<'a> {
    pub fn new(sink: Sink<'a>) -> Self {
        Self {
            sink,
            batch: Vec::new(),
            outline: Outline {
                shapes: Vec::new(),
                notes: Vec::new(),
            },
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
            (self.sink)(&self.batch)?;
            self.batch.clear();
        }
        Ok(())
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
        Ok(())
    }

    pub fn end_grid(&mut self) {
        self.outline
            .shapes
            .push((std::mem::take(&mut self.rows), self.cols));
    }

    pub fn note(&mut self, note: String) {
        self.outline.notes.push(note);
    }

    pub fn finish(self) -> Result<Outline, Error> {
        (self.sink)(&self.batch)?;
        Ok(self.outline)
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
