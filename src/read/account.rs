//! A reading must account for the text.
//!
//! The readers say which stretches they took, and all the rest is weighed by the rules
//! in `scale`. If it could as well be the grid, or a part of it, the reading is refused.

use super::leftover::{Leftover, Taken};
use super::scale::{Bounds, Objection, Scale};
use super::text::{Span, Text};
use crate::error::Error;

/// Leftovers are weighed once there are so many, so that memory does not grow with them.
const MAX_WAITING: usize = 1024;
/// Past this offset, counting the lines costs more than it tells.
const MAX_COUNTED_BYTES: u64 = 1 << 20;

/// What a reading left out of its text, or assumed about it.
///
/// ```
/// use dungeon_game::Reader;
/// use std::io::Cursor;
///
/// let text = Cursor::new("Level 1\n-1,2\n3,-4\n");
/// let account = Reader::new().stream(text, |_cells| Ok(()), |_shape| Ok(()))?;
/// assert_eq!(account.excerpted(), Some((2, Some(3))));
/// assert_eq!(account.notes().len(), 1);
/// # Ok::<(), dungeon_game::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Account {
    pub(super) notes: Vec<String>,
    pub(super) lines: Option<(u64, Option<u64>)>,
    /// There was another reading, with the same answer.
    pub(super) had_doubt: bool,
}

impl Account {
    /// What was skipped or assumed, such as a header, in sentences for the user.
    pub fn notes(&self) -> impl ExactSizeIterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }

    /// If any of the text was left out: the first line that the cells came from, and the
    /// last, unless the text was too long to count its lines.
    pub fn excerpted(&self) -> Option<(u64, Option<u64>)> {
        self.lines
    }
}

/// Which stretches of a text were read, and which were left out.
#[derive(Default)]
pub(super) struct Ledger {
    pub bounds: Bounds,
    /// The format to name to have the grid read whatever is left out; none if it was named.
    pub way_out: Option<&'static str>,
    /// Some word or number was left out.
    pub left_out: bool,
    /// From the first cell to the last.
    read: Option<Span>,
    /// Everything before this is read, excused, or waiting.
    reached: u64,
    waiting: Vec<Span>,
}

impl Ledger {
    /// For a text whose first bytes the user asked to skip.
    pub fn from_offset(start: u64) -> Self {
        Self {
            reached: start,
            left_out: start > 0,
            ..Self::default()
        }
    }

    /// Passes a stretch whose reader knows what it is, such as a route beside the grid.
    pub fn excuse(&mut self, span: &Span) {
        self.left_out = true;
        self.pass(span);
    }

    fn pass(&mut self, span: &Span) {
        if span.start > self.reached {
            self.waiting.push(self.reached..span.start);
        }
        self.reached = self.reached.max(span.end);
    }

    /// Records a stretch of cells. Stretches come in the order of the text.
    pub fn took(&mut self, text: &mut Text<'_>, span: &Span, taken: &Taken) -> Result<(), Error> {
        self.pass(span);
        self.read.get_or_insert(span.clone()).end = span.end;
        if self.waiting.len() > MAX_WAITING {
            // The first may state the size of the grid, which is not known yet.
            let between = self.waiting.split_off(1);
            self.weigh(text, &between, taken)?;
        }
        Ok(())
    }

    /// Weighs all that is left, and gives the lines that were read if they are not all.
    pub fn close(
        &mut self,
        text: &mut Text<'_>,
        taken: &Taken,
    ) -> Result<Option<(u64, Option<u64>)>, Error> {
        self.pass(&(u64::MAX..u64::MAX));
        let waiting = std::mem::take(&mut self.waiting);
        self.weigh(text, &waiting, taken)?;
        Ok(self.read.as_ref().filter(|_| self.left_out).map(|read| {
            let is_near = read.end < MAX_COUNTED_BYTES;
            let last = is_near.then(|| text.line_of(read.end.saturating_sub(1)));
            (text.line_of(read.start), last)
        }))
    }

    fn weigh(&mut self, text: &mut Text<'_>, gaps: &[Span], taken: &Taken) -> Result<(), Error> {
        let (resume, read) = (text.offset(), self.read.clone().unwrap_or_default());
        for gap in gaps {
            let mut scale = Scale::new(taken, self.bounds, gap, &read);
            let under_cells = (self.bounds == Bounds::Open && gap.start > read.start).then(|| {
                text.seek(gap.start - 1);
                text.skip_line();
                text.offset()
            });
            text.seek(gap.start);
            while let (start, Some(line)) = (text.offset(), Leftover::next(text, gap)) {
                self.left_out |= line.has_content();
                if scale.add(line, under_cells == Some(start)).is_break() {
                    break;
                }
            }
            if let Some((objection, format)) = scale.verdict().zip(self.way_out) {
                return Err(refusal(text, objection, taken, read.start, format));
            }
        }
        text.seek(resume);
        Ok(())
    }
}

fn refusal(
    text: &mut Text<'_>,
    (span, why): (Span, Objection),
    taken: &Taken,
    grid_start: u64,
    format: &str,
) -> Error {
    let found = text.place(&(grid_start..u64::MAX));
    let (rows, cols) = (taken.rows, taken.cols);
    let grid = format!("the {rows}×{cols} grid on line {}", found.line);
    let (message, remedy) = match why {
        Objection::Rival => (
            format!("the dungeon could start at {{}}, or be {grid}"),
            "keep only the one that you mean",
        ),
        Objection::Part => (
            format!("{{}} could be a row of {grid}"),
            "write it like the other rows, or remove it",
        ),
        Objection::Cut => (
            format!("{{}} says that the dungeon is not just {grid}"),
            "give the whole grid, for instance as a CSV file",
        ),
        Objection::Upended => (
            format!("by {{}}, {grid} may be upside down"),
            "write the top row first",
        ),
        Objection::Triples => (
            format!("by {{}}, {grid} may list rooms, each as its row, column and value"),
            "lay the values out as rows",
        ),
        Objection::SideBySide => (
            format!("by {{}}, an answer may stand among the cells of {grid}"),
            "copy the input alone",
        ),
    };
    let help = format!("{remedy}, or pass --format {format} to read just that grid");
    text.ambiguous(&span, &message, help)
        .with_other_place(found)
}
