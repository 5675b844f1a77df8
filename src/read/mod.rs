//! Text to grids.
//!
//! A text goes through three steps. `peel` takes off what was wrapped around the grid.
//! One of two careful readers finds the cells: `nested` for bracketed text, and `lines`
//! for a row a line. Then `account` weighs what they left out. All three take any text,
//! in constant memory, and explain what they refuse.
//!
//! `plain` is the fast reader; it takes a subset of what they take.

mod account;
mod chars;
mod collector;
mod leftover;
mod lines;
mod nested;
mod number;
mod order;
mod peel;
mod plain;
mod scale;
mod sketch;
mod text;
mod words;

use std::io::{Cursor, Read, Seek};
use std::str::FromStr;

pub use account::Account;
pub use plain::PlainText;

use crate::error::{Error, ErrorKind};
use crate::grid::Grid;
use account::Ledger;
use collector::{CellSink, Collector, ShapeSink};
use text::Text;

/// A way to write grids as text.
///
/// ```
/// use dungeon_game::{Format, Reader};
///
/// let text = "2 2\n-1 -2\n-3 -4";
/// assert_eq!(Reader::new().format(Format::Sized).grids(text)?[0].rows(), 2);
/// assert_eq!(Reader::new().format(Format::Table).grids(text)?[0].rows(), 3);
/// # Ok::<(), dungeon_game::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows in brackets: JSON, or a literal of a programming language.
    Nested,
    /// A row a line, with commas, semicolons, tabs, bars or spaces between cells.
    Table,
    /// A line `rows cols`, then the cells.
    Sized,
    /// A count, then that many [`Sized`](Self::Sized) grids.
    Cases,
}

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
    account: Account,
}

impl Outline {
    /// The rows and columns of each grid, in order. There is at least one, and none is empty.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = (usize, usize)> {
        self.shapes.iter().copied()
    }

    /// What was skipped or assumed, such as a header, in sentences for the user.
    pub fn notes(&self) -> impl ExactSizeIterator<Item = &str> {
        self.account.notes()
    }
}

/// Reads grids from UTF-8 text, however they were typed.
///
/// It finds the format from the content. It never skips a typo. Where two readings
/// give different answers, or what it would leave out could as well be the grid, it
/// fails with [`ErrorKind::Ambiguous`].
///
/// ```
/// use dungeon_game::Reader;
///
/// let pasted = "Input: dungeon = [[1,-3],[0,2]]\nOutput: 1\nInput: dungeon = [[0]]";
/// let grids = Reader::new().grids(pasted)?;
/// assert_eq!((grids[0].cells(), grids[1].cells()), (&[1, -3, 0, 2][..], &[0][..]));
/// # Ok::<(), dungeon_game::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    format: Option<Format>,
    skip_rows: Option<usize>,
    skip_cols: Option<usize>,
}

impl Reader {
    /// A reader that works everything out from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Settles the format, and with it every doubt: a first row or column that counts up
    /// is then cells, and whatever stands around the grid is left out.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Ignores the first lines of the text. A next row that counts up is then cells.
    #[must_use]
    pub fn skip_rows(mut self, lines: usize) -> Self {
        self.skip_rows = Some(lines);
        self
    }

    /// Reads a table, ignoring its first columns. A next column that counts up is then cells.
    #[must_use]
    pub fn skip_cols(mut self, columns: usize) -> Self {
        self.skip_cols = Some(columns);
        self
    }

    /// Every grid of a text; at least one.
    ///
    /// # Errors
    /// The first fault in the text, with its place.
    pub fn grids(&self, text: &str) -> Result<Vec<Grid>, Error> {
        let mut cells = Vec::new();
        let outline = self.read(Cursor::new(text), |batch| {
            cells
                .try_reserve(batch.len())
                .map_err(|_| crate::error::out_of_memory())?;
            cells.extend_from_slice(batch);
            Ok(())
        })?;
        let mut cells = cells.into_iter();
        let grid = |(rows, cols)| Grid::new(rows, cols, cells.by_ref().take(rows * cols).collect());
        outline.shapes().map(grid).collect()
    }

    /// Reads a text of any size from its start, keeping only the shapes. The cells of
    /// all its grids go to `sink` in order, in batches that ignore row ends.
    ///
    /// # Errors
    /// The first fault in the text, a failed read, or the sink's own error. The
    /// cells passed on until then mean nothing.
    pub fn read(
        &self,
        input: impl Read + Seek,
        sink: impl FnMut(&[i32]) -> Result<(), Error>,
    ) -> Result<Outline, Error> {
        let mut shapes = Vec::new();
        let account = self.stream(input, sink, |shape| {
            shapes.push(shape);
            Ok(())
        })?;
        Ok(Outline { shapes, account })
    }

    /// As [`read`](Self::read), in constant memory however many grids there are: the
    /// rows and columns of each go to `shapes`, perhaps ahead of its last cells.
    ///
    /// # Errors
    /// As `read`.
    pub fn stream(
        &self,
        mut input: impl Read + Seek,
        mut cells: impl FnMut(&[i32]) -> Result<(), Error>,
        mut shapes: impl FnMut((usize, usize)) -> Result<(), Error>,
    ) -> Result<Account, Error> {
        let mut text = Text::new(&mut input)?;
        let outcome = self.peel_and_read(&mut text, &mut cells, &mut shapes);
        text.finish()?;
        outcome
    }

    fn peel_and_read(
        &self,
        text: &mut Text<'_>,
        cells: CellSink<'_>,
        shapes: ShapeSink<'_>,
    ) -> Result<Account, Error> {
        for _ in (0..self.skip_rows.unwrap_or(0)).take_while(|_| text.skip_line()) {}
        let start = text.offset();
        let Some(peeled) = peel::peel(text, self.skip_cols.is_none()) else {
            let collector = Collector::new(cells, shapes, Ledger::from_offset(start));
            return self.read_text(text, collector);
        };
        if let (Some(doubt), None) = (&peeled.doubt, self.format) {
            let help = format!(
                "{}; or to read the rows as typed, pass --format table, or --format nested if \
                 they are in brackets",
                doubt.remedy
            );
            return Err(text.ambiguous(&doubt.span, doubt.message, help));
        }
        let mut input = Cursor::new(peeled.text);
        let mut collector = Collector::new(cells, shapes, Ledger::default());
        collector.ledger.left_out = true;
        self.read_text(
            &mut Text::new(&mut input)?.peeled_from(&peeled.origin),
            collector,
        )
    }

    fn read_text(
        &self,
        text: &mut Text<'_>,
        mut collector: Collector<'_>,
    ) -> Result<Account, Error> {
        let start = text.offset();
        let insisted = self.format == Some(Format::Nested);
        if self.skip_cols.is_some() && self.format.is_some_and(|format| format != Format::Table) {
            let error = Error::new(ErrorKind::Unsupported, "only a table has columns to skip");
            return Err(error.with_help("leave out --skip-cols, or use --format table"));
        }
        if insisted || (self.format.is_none() && self.skip_cols.is_none()) {
            if nested::read(text, &mut collector, insisted)? {
                return collector.finish(text);
            }
            if insisted {
                return Err(collector::no_grid());
            }
            text.seek(start);
        }
        lines::read(text, &mut collector, self)?;
        collector.finish(text)
    }
}

/// Reads exactly one grid, as [`Reader`] does.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match <[Self; 1]>::try_from(Reader::new().grids(text)?) {
            Ok([grid]) => Ok(grid),
            Err(grids) => {
                let message = format!("the text holds {} grids, not one", grids.len());
                Err(Error::new(ErrorKind::Ambiguous, message).with_help("use Reader::grids"))
            }
        }
    }
}
