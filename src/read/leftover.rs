//! The two things that `scale` compares: what a reading took, and a line that it left out.

use super::chars::{comment_mark_len, first_line};
use super::order::may_number_rows;
use super::sketch::Sketch;
use super::text::{Span, Text};

/// So many of the first cells are kept, to know a leftover that only repeats them.
const KEPT_CELLS: usize = 4096;

/// What has been read so far. The shape is that of the latest grid.
#[derive(Default)]
pub(super) struct Taken {
    pub rows: usize,
    pub cols: usize,
    first_cells: Vec<i32>,
    pub has_demon: bool,
}

impl Taken {
    pub fn add(&mut self, cells: &[i32]) {
        let room = KEPT_CELLS - self.first_cells.len();
        self.first_cells.extend(cells.iter().take(room));
        self.has_demon = self.has_demon || cells.iter().any(|&cell| cell < 0);
    }

    pub fn has_row(&self, row: &[i32]) -> bool {
        let mut rows = self.first_cells.chunks(self.cols.max(1));
        rows.any(|own| own == row)
    }

    pub fn has_column(&self, column: &[i32]) -> bool {
        let own = |col| self.first_cells.iter().skip(col).step_by(self.cols);
        column.len() == self.rows && (0..self.cols).any(|col| own(col).eq(column))
    }

    /// Whether the first column counts the rows, of which there are three or more.
    pub fn numbers_its_rows(&self) -> bool {
        let column = self.first_cells.iter().step_by(self.cols.max(1));
        let column: Vec<i64> = column.map(|&cell| cell.into()).collect();
        self.cols > 1 && may_number_rows(&column)
    }

    /// Each row could be a place, which no other row has, and a value.
    pub fn could_be_triples(&self) -> bool {
        let mut places = std::collections::HashSet::new();
        let mut rows = self.first_cells.chunks_exact(3);
        self.cols == 3 && rows.all(|row| row[0].min(row[1]) >= 0 && places.insert(&row[..2]))
    }

    pub fn has_size(&self, rows: i32, cols: i32) -> bool {
        let own = (self.rows as i64, self.cols as i64);
        own == (rows.into(), cols.into()) || own == (cols.into(), rows.into())
    }
}

/// A line that was left out, or what is left of one.
pub(super) struct Leftover {
    /// Without the blanks at its start.
    pub span: Span,
    pub sketch: Sketch,
    pub is_blank: bool,
    pub is_comment: bool,
    /// It starts with a small letter or a bracket, unlike a sentence.
    starts_low: bool,
    is_call: bool,
    /// If it starts with `#`: how many of those stand alone, as walls do in a map.
    pub walls: Option<usize>,
}

impl Leftover {
    /// The next line of a gap. A very long one comes in pieces.
    pub fn next(text: &mut Text<'_>, gap: &Span) -> Option<Self> {
        let start = text.offset();
        let room = usize::try_from(gap.end.checked_sub(start)?).unwrap_or(usize::MAX);
        let ahead = text.ahead();
        let ahead = Some(&ahead[..ahead.len().min(room)]).filter(|bytes| !bytes.is_empty())?;
        let bytes = first_line(ahead);
        let has_end = bytes.len() < ahead.len();
        let (content, end) = (bytes.trim_ascii(), start + bytes.len() as u64);
        let fields = content.split(|byte| b" \t,;|".contains(byte));
        let line = Self {
            span: end - bytes.trim_ascii_start().len() as u64..end,
            sketch: Sketch::of(content),
            is_blank: content.is_empty(),
            is_comment: comment_mark_len(content).is_some() && content[0] != b'*',
            starts_low: matches!(content, [b'a'..=b'z' | b'(' | b'[' | b'<', ..]),
            is_call: (content.windows(2)).any(|it| it[0].is_ascii_alphabetic() && it[1] == b'('),
            walls: (content.starts_with(b"#")).then(|| fields.filter(|it| it == b"#").count()),
        };
        text.seek(end);
        if has_end {
            text.skip_line();
        }
        Some(line)
    }

    /// Right under the last row, words like `same again` may stand for one more.
    pub fn could_stand_for_row(&self) -> bool {
        let sketch = &self.sketch;
        let is_fragment = self.starts_low && !sketch.is_punctuated && sketch.words > 1;
        let says_what_it_is =
            self.is_comment || self.is_call || sketch.topic.is_some() || sketch.claim.is_some();
        (is_fragment || sketch.mentions_row) && !says_what_it_is
    }

    pub fn has_content(&self) -> bool {
        let sketch = &self.sketch;
        sketch.names + sketch.numbers > 0 || sketch.claim.is_some() || self.walls.is_some()
    }
}
