//! Text to grids.
//!
//! There are two careful readers, `nested` for bracketed text and `lines` for a row
//! a line. They take any text, in constant memory, and explain what they refuse.
//! `plain` is the fast reader; it takes a subset of what they take.

mod chars;
mod collector;
mod lines;
mod nested;
mod number;
mod plain;
mod text;

use std::io::{Cursor, Read, Seek};
use std::str::FromStr;

pub use collector::Outline;
pub use plain::PlainText;

use crate::error::{Error, ErrorKind};
use crate::grid::Grid;
use collector::Collector;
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

/// Reads grids from UTF-8 text, however they were typed.
///
/// It finds the format from the content. It never skips a typo, and where two
/// readings give different answers it fails with [`ErrorKind::Ambiguous`].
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

    /// Settles the format. In a table, a first row or column that counts up is then cells.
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

    /// Reads a text of any size from its start, in constant memory. The cells of
    /// all its grids go to `sink` in order, in batches that ignore row ends.
    ///
    /// # Errors
    /// The first fault in the text, a failed read, or the sink's own error. The
    /// cells passed on until then mean nothing.
    pub fn read(
        &self,
        mut input: impl Read + Seek,
        mut sink: impl FnMut(&[i32]) -> Result<(), Error>,
    ) -> Result<Outline, Error> {
        let mut text = Text::new(&mut input)?;
        let mut collector = Collector::new(&mut sink);
        let outcome = self.read_text(&mut text, &mut collector);
        text.finish()?;
        outcome?;
        collector.finish()
    }

    fn read_text(&self, text: &mut Text<'_>, collector: &mut Collector<'_>) -> Result<(), Error> {
        for _ in 0..self.skip_rows.unwrap_or(0) {
            if !text.skip_line() {
                break;
            }
        }
        let start = text.offset();
        let insisted = self.format == Some(Format::Nested);
        if self.skip_cols.is_some() && self.format.is_some_and(|format| format != Format::Table) {
            let error = Error::new(ErrorKind::Unsupported, "only a table has columns to skip");
            return Err(error.with_help("leave out --skip-cols, or use --format table"));
        }
        if insisted || (self.format.is_none() && self.skip_cols.is_none()) {
            if nested::read(text, collector, insisted)? {
                return Ok(());
            }
            if insisted {
                return Err(collector::no_grid());
            }
            text.seek(start);
        }
        lines::read(text, collector, self)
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
