//! Sums up each of the first lines, so that the layout can be chosen before any cell is taken.

use super::content::{Content, Name, has_word};
use super::fields::Fields;
use super::filler::next_line;
use super::separator::Separator;
use crate::grid::MAX_COLS;
use crate::read::sketch::Sketch;
use crate::read::text::{Span, Text};
use crate::read::words::Meaning;

/// Enough rows to tell the table from what stands above it.
pub(in crate::read) const SAMPLE_ROWS: usize = 12;
const MAX_LINES: usize = 1000;

#[derive(Clone, Debug)]
pub(super) struct Profile {
    pub span: Span,
    pub separator: Separator,
    /// Empty fields before the first that is not.
    pub lead: usize,
    /// Fields from the first to the last that is not empty.
    pub width: usize,
    /// Empty fields after them.
    pub trail: usize,
    /// Cells, faulty or not.
    pub numbers: usize,
    /// Some field is a sound cell.
    pub has_cell: bool,
    pub names: usize,
    /// Fields with a real word in them.
    pub words: usize,
    /// Of the sound cells.
    pub sum: i64,
    pub first: Content,
    pub first_span: Span,
    pub second: Content,
    pub last: Content,
    pub last_span: Span,
    /// The fields after the first go up by one.
    rest_ascends: bool,
    pub indented: bool,
    /// However it is split, it reads as a sentence or a labelled value.
    pub is_prose: bool,
    /// Like `Expected`, with its value still to come.
    pub announces_result: bool,
    /// A blank line, a rule or a comment follows.
    pub stands_apart: bool,
}

impl Profile {
    pub fn read(text: &mut Text<'_>, separator: Separator, skip_cols: usize) -> Self {
        let sketch = Sketch::of(text.ahead());
        let mut line = Self {
            span: text.offset()..text.offset(),
            separator,
            lead: 0,
            width: 0,
            trail: 0,
            numbers: 0,
            has_cell: false,
            names: 0,
            words: 0,
            sum: 0,
            first: Content::Empty,
            first_span: 0..0,
            second: Content::Empty,
            last: Content::Empty,
            last_span: 0..0,
            rest_ascends: true,
            indented: text.ahead().starts_with(b" "),
            is_prose: sketch.is_prose(),
            announces_result: sketch.topic == Some(Meaning::Result)
                && sketch.numbers == 0
                && sketch.names <= 2,
            stands_apart: false,
        };
        let mut fields = Fields::new(text, separator, skip_cols);
        let mut previous = None;
        while let Some(field) = fields.next(text).filter(|_| line.width <= MAX_COLS) {
            match field.content {
                Content::Empty if line.width == 0 => line.lead += 1,
                Content::Empty => line.trail += 1,
                Content::Cell(_) => (line.numbers, line.has_cell) = (line.numbers + 1, true),
                // Like the title "174. Dungeon Game".
                Content::Faulty(_)
                    if line.names < 2 && line.width < 8 && has_word(&text.show(&field.span)) =>
                {
                    line.numbers += 1;
                    line.words += 1;
                }
                Content::Faulty(_) => line.numbers += 1,
                Content::Name(name) => {
                    line.names += 1;
                    line.words += usize::from(name != Name::Short);
                }
                Content::Doubtful => {}
            }
            if field.content == Content::Empty {
                continue;
            }
            line.width += 1 + std::mem::take(&mut line.trail);
            let value = cell_value(field.content);
            match line.width {
                1 => (line.first, line.first_span) = (field.content, field.span.clone()),
                2 => line.second = field.content,
                _ => line.rest_ascends &= value.is_some() && value == previous.map(|last| last + 1),
            }
            previous = value;
            line.sum += value.unwrap_or(0);
            line.span.end = field.span.end;
            (line.last, line.last_span) = (field.content, field.span);
        }
        line
    }

    /// It could be a row, perhaps with a label or a typo.
    pub fn is_rowlike(&self) -> bool {
        self.numbers > 0 && self.names <= 1
    }

    pub fn is_all_numbers(&self) -> bool {
        self.numbers == self.width && self.words == 0
    }

    pub fn is_all_names(&self) -> bool {
        self.numbers == 0 && self.names > 0
    }

    pub fn is_labelled(&self) -> bool {
        matches!(self.first, Content::Name(_)) && self.numbers > 0
    }

    /// 0 or 1, if the fields count up from there.
    pub fn counts_from(&self) -> Option<i64> {
        let first = cell_value(self.first).filter(|first| (0..=1).contains(first))?;
        let goes_on =
            self.width == 1 || (cell_value(self.second) == Some(first + 1) && self.rest_ascends);
        goes_on.then_some(first)
    }

    /// The fields after the first count up from 0 or 1.
    pub fn rest_counts(&self) -> bool {
        self.rest_ascends && matches!(cell_value(self.second), Some(0 | 1))
    }
}

pub(super) fn cell_value(content: Content) -> Option<i64> {
    match content {
        Content::Cell(number) => Some(number.value.into()),
        _ => None,
    }
}

/// Profiles the first lines from here, each by its own separator unless one is given.
pub(super) fn first_lines(
    text: &mut Text<'_>,
    separator: Option<Separator>,
    skip_cols: usize,
) -> Vec<Profile> {
    let (mut lines, mut rows) = (Vec::<Profile>::new(), 0);
    while rows < SAMPLE_ROWS && lines.len() < MAX_LINES {
        let after_last = text.offset();
        if !next_line(text) {
            break;
        }
        if let Some(last) = lines.last_mut() {
            last.stands_apart = text.offset() > after_last;
        }
        let separator = separator.unwrap_or_else(|| Separator::of_line(text.ahead()));
        let line = Profile::read(text, separator, skip_cols);
        rows += if line.width > MAX_COLS {
            SAMPLE_ROWS
        } else {
            usize::from(line.is_rowlike())
        };
        lines.push(line);
    }
    lines
}
