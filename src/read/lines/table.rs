//! Reads a table's rows, once its layout is known.

use super::content::{Content, Name};
use super::fields::{Field, Fields};
use super::filler::next_line;
use super::layout::{Labels, Layout, not_rooms};
use super::profile::Profile;
use super::separator::Separator;
use crate::error::{Error, ErrorKind};
use crate::read::collector::{Collector, ragged};
use crate::read::number::{Flaw, Spelling};
use crate::read::text::{Span, Text};

/// Catches `1.000` among whole numbers, where it is more likely a thousand than a one.
#[derive(Default)]
pub(super) struct Spellings {
    has_whole: bool,
    three_zeros: Option<(Span, (usize, usize))>,
}

impl Spellings {
    /// Passes a field on as a cell.
    #[inline]
    pub fn take(
        &mut self,
        text: &mut Text<'_>,
        collector: &mut Collector<'_>,
        field: &Field,
    ) -> Result<(), Error> {
        let place = collector.next_place();
        let number = field
            .cell()
            .map_err(|flaw| flaw.at(text, &field.span, place))?;
        self.has_whole |= number.spelling == Spelling::Whole;
        if number.spelling == Spelling::PointAndThreeZeros && self.three_zeros.is_none() {
            self.three_zeros = Some((field.span.clone(), place));
        }
        if let (true, Some((span, place))) = (self.has_whole, &self.three_zeros) {
            return Err(Flaw::ThousandsOrDecimal.at(text, span, *place));
        }
        collector.cell(number.value, text, &field.span)
    }
}

pub(super) fn read(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    layout: &Layout,
) -> Result<(), Error> {
    text.seek(layout.start);
    let mut spellings = Spellings::default();
    let (mut last_end, mut first_gap) = (layout.start, None);
    while next_line(text) {
        let start = text.offset();
        if start > last_end && is_footer(text, layout, collector.cols()) {
            let line = text.line_of(start);
            collector.note(format!(
                "skipped the text below the table, from line {line}"
            ));
            break;
        }
        // Rules between the rows of a drawn table are no news.
        if start > last_end && layout.separator != Separator::Bar {
            first_gap.get_or_insert(last_end);
        }
        let line = read_row(text, collector, layout, &mut spellings)
            .map_err(|error| explain_first_row(error, start == layout.start))?;
        collector.end_row(text, &line)?;
        last_end = text.offset();
    }
    collector.end_grid();
    if let Some(gap) = first_gap {
        let line = text.line_of(gap);
        collector.note(format!(
            "line {line} has no cells; the rows around it were read as one grid"
        ));
    }
    Ok(())
}

/// Whether all that is left is text that cannot be rows. If so it is passed.
fn is_footer(text: &mut Text<'_>, layout: &Layout, cols: usize) -> bool {
    let start = text.offset();
    while next_line(text) {
        let line = Profile::read(text, layout.separator, layout.skip_cols);
        if !line.is_all_names() || line.words == 0 || line.width == cols {
            text.seek(start);
            return false;
        }
    }
    true
}

fn read_row(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    layout: &Layout,
    spellings: &mut Spellings,
) -> Result<Span, Error> {
    let mut line = text.offset()..text.offset();
    let mut fields = Fields::new(text, layout.separator, layout.skip_cols);
    let row = collector.next_place().0;
    for _ in 0..layout.lead {
        if let Some(field) = fields
            .next(text)
            .filter(|field| field.content != Content::Empty)
        {
            let message =
                format!("row {row} starts with {{}}, where the other rows have an empty cell");
            return Err(ragged(text, &field.span, &message));
        }
    }
    if let Some(label) = (layout.labels != Labels::None)
        .then(|| fields.next(text))
        .flatten()
    {
        match label.content {
            Content::Name(Name::Total) => return Err(not_rooms(text, &label.span)),
            Content::Cell(_) | Content::Empty if layout.labels == Labels::Names => {
                let message =
                    format!("row {row} starts with {{}}, where the rows before it have a label");
                let error = text.fault(ErrorKind::Ambiguous, &label.span, &message);
                return Err(error.with_help("pass --skip-cols 1 if the first column is labels"));
            }
            _ => {}
        }
    }
    let (mut empty, mut column) = (
        None,
        layout.lead + usize::from(layout.labels != Labels::None),
    );
    while let Some(field) = fields.next(text) {
        column += 1;
        if layout.remarks.is_some_and(|remarks| column > remarks)
            && !matches!(field.content, Content::Cell(_))
        {
            continue;
        }
        if field.content == Content::Empty {
            empty.get_or_insert(field);
            continue;
        }
        // An empty field is a fault only once a cell follows it.
        spellings.take(text, collector, empty.as_ref().unwrap_or(&field))?;
        line.end = field.span.end;
    }
    Ok(line)
}

/// What is wrong in the first row may be a title that could not be told from a typo.
fn explain_first_row(error: Error, is_first: bool) -> Error {
    match (error.line(), error.help()) {
        (Some(line), Some(help)) if is_first && error.kind() == ErrorKind::BadCell => {
            let help =
                format!("{help}; if this line is a title or a header, pass --skip-rows {line}");
            error.with_help(help)
        }
        _ => error,
    }
}
