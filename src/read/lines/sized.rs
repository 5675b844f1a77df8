//! Reads contest input: a size, then that many cells; perhaps a count of such grids first.

use super::content::Content;
use super::fields::{Field, Fields};
use super::filler::{is_afterword, next_line};
use super::opening::Opening;
use super::separator::Separator;
use super::table::Spellings;
use crate::error::{Error, ErrorKind};
use crate::grid::MAX_COLS;
use crate::read::collector::{Collector, no_grid, too_wide};
use crate::read::text::{Span, Text};

#[derive(Clone, Copy, Debug)]
pub(super) struct Contest {
    pub start: u64,
    pub opening: Opening,
    /// The user named the format, so the cells may be laid out in lines of any length.
    pub insisted: bool,
}

/// The fields of all lines, as one run.
#[derive(Default)]
struct Numbers {
    line: Option<Fields>,
    /// Fields taken from the line so far.
    in_line: usize,
    /// Where the last field ended.
    end: u64,
}

impl Numbers {
    fn finds_line(text: &mut Text<'_>) -> bool {
        let last_end = text.offset();
        next_line(text) && {
            let stands_apart = text.offset() > last_end;
            !is_afterword(text.ahead(), stands_apart)
        }
    }

    #[inline]
    fn next(&mut self, text: &mut Text<'_>) -> Option<Field> {
        let mut empty = None;
        loop {
            match self.line.as_mut().and_then(|line| line.next(text)) {
                Some(field) if field.content == Content::Empty => {
                    empty = empty.or((self.in_line > 0).then_some(field));
                }
                Some(field) => {
                    (self.in_line, self.end) = (self.in_line + 1, field.span.end);
                    return empty.or(Some(field));
                }
                None if Self::finds_line(text) => {
                    let separator = match Separator::of_line(text.ahead()) {
                        Separator::Tab => Separator::Blank,
                        other => other,
                    };
                    (self.line, self.in_line, empty) =
                        (Some(Fields::new(text, separator, 0)), 0, None);
                }
                None => return None,
            }
        }
    }
}

/// How one grid's cells fall into lines.
#[derive(Default)]
struct Lines {
    count: usize,
    /// The line in hand, and its cells.
    span: Span,
    cells: usize,
    longest: usize,
    /// The first line that is not one row long: its number, span and cells.
    odd: Option<(usize, Span, usize)>,
}

impl Lines {
    #[inline]
    fn add(&mut self, field: &Field, starts_line: bool, cols: usize) {
        if starts_line || self.count == 0 {
            self.end(cols);
            (self.count, self.span.start) = (self.count + 1, field.span.start);
        }
        (self.cells, self.span.end) = (self.cells + 1, field.span.end);
    }

    fn end(&mut self, cols: usize) {
        let cells = std::mem::take(&mut self.cells);
        self.longest = self.longest.max(cells);
        if cells > 0 && cells != cols && self.odd.is_none() {
            self.odd = Some((self.count, self.span.clone(), cells));
        }
    }
}

pub(super) fn read(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    contest: Contest,
) -> Result<(), Error> {
    text.seek(contest.start);
    let mut reader = SizedReader {
        numbers: Numbers::default(),
        next: None,
        contest,
    };
    reader.next = reader.numbers.next(text);
    let count = (contest.opening == Opening::Count)
        .then(|| reader.size(text, "count of grids"))
        .transpose()?;
    let grids = count.as_ref().map_or(1, |(count, _)| *count);
    for done in 0..grids {
        if let (None, Some((_, span))) = (&reader.next, &count) {
            let message =
                format!("the count promises {grids} grids, but the input ends after {done}");
            return Err(mismatch(text, span, &message));
        }
        reader.grid(text, collector, done + 1 == grids)?;
    }
    collector.took(text, &(contest.start..reader.numbers.end))
}

struct SizedReader {
    numbers: Numbers,
    next: Option<Field>,
    contest: Contest,
}

impl SizedReader {
    #[inline]
    fn advance(&mut self, text: &mut Text<'_>) -> Option<Field> {
        let taken = self.next.take()?;
        self.next = self.numbers.next(text);
        Some(taken)
    }

    fn next_starts_line(&self) -> bool {
        self.numbers.in_line <= 1
    }

    fn size(&mut self, text: &mut Text<'_>, what: &str) -> Result<(usize, Span), Error> {
        let Some(field) = self.advance(text) else {
            let message = format!("the input ends where the {what} should be");
            let end = text.offset();
            return Err(if end == self.contest.start {
                no_grid()
            } else {
                mismatch(text, &(end..end), &message)
            });
        };
        match field.cell().map(|number| usize::try_from(number.value)) {
            Ok(Ok(size @ 1..)) => Ok((size, field.span)),
            _ => Err(mismatch(
                text,
                &field.span,
                &format!("{{}} cannot be the {what}"),
            )),
        }
    }

    fn grid(
        &mut self,
        text: &mut Text<'_>,
        collector: &mut Collector<'_>,
        is_last: bool,
    ) -> Result<(), Error> {
        let (rows, rows_span) = self.size(text, "number of rows")?;
        let (cols, cols_span) = match self.contest.opening {
            Opening::Side => (rows, rows_span.clone()),
            _ => self.size(text, "number of columns")?,
        };
        let header = rows_span.start..cols_span.end;
        if cols > MAX_COLS {
            return Err(too_wide(text, &header));
        }
        let wanted = rows as u64 * cols as u64;
        let (mut found, mut lines, mut spellings) = (0, Lines::default(), Spellings::default());
        while found < wanted {
            let starts_line = self.next_starts_line();
            let Some(field) = self.advance(text) else {
                break;
            };
            spellings.take(text, collector, &field)?;
            lines.add(&field, starts_line, cols);
            found += 1;
            if collector.in_row() == cols {
                collector.end_row(text, &field.span)?;
            }
        }
        let ends_line = self.next.is_none() || self.next_starts_line();
        while !self.contest.insisted && !self.next_starts_line() {
            let Some(field) = self.advance(text) else {
                break;
            };
            lines.add(&field, false, cols);
        }
        lines.end(cols);

        let promise = || format!("the size line promises {rows} rows of {cols} cells");
        let is_whole = found == wanted
            && (ends_line || self.contest.insisted)
            && (self.next.is_none() || !is_last);
        // The right total does not excuse a cell on the wrong line, or rows and columns swapped.
        let is_swapped = lines.count == cols && lines.longest == rows && rows.min(cols) > 1;
        let is_misshapen = !self.contest.insisted && (lines.count == rows || is_swapped);
        let (span, message) = match (lines.odd, &self.next) {
            (Some((row, span, cells)), _) if is_misshapen || (!is_whole && row > 1) => {
                let plural = if cells == 1 { "" } else { "s" };
                (
                    span,
                    format!("row {row} has {cells} cell{plural}, but {}", promise()),
                )
            }
            _ if is_whole => return collector.end_grid(),
            (_, Some(extra)) if found == wanted && ends_line => {
                let message = format!("{{}} comes after the last cell: {}", promise());
                (extra.span.clone(), message)
            }
            _ if found == wanted => (header, format!("{}, but more follow", promise())),
            _ => (
                header,
                format!("{}, but only {found} cells follow", promise()),
            ),
        };
        Err(mismatch(text, &span, &message))
    }
}

fn mismatch(text: &mut Text<'_>, span: &Span, message: &str) -> Error {
    text.fault(ErrorKind::Ragged, span, message)
        .with_help("make the sizes and the cells agree")
}
