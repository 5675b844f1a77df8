//! Reads a table's rows, once its layout is known.

use super::breaks::Breaks;
use super::content::{Content, Name};
use super::fields::{Field, Fields};
use super::filler::{is_afterword, next_line_past};
use super::layout::{Labels, Layout, not_rooms};
use super::profile::Profile;
use super::separator::Separator;
use crate::error::{Error, ErrorKind};
use crate::read::collector::{Collector, ragged};
use crate::read::number::{Flaw, Spelling};
use crate::read::scale::Bounds;
use crate::read::sketch::{Claim, Sketch};
use crate::read::text::{Span, Text};

/// Catches `1.000` among whole numbers, where it is more likely a thousand than a one.
#[derive(Default)]
pub(super) struct Spellings {
    has_whole: bool,
    /// Since it was last cleared.
    has_demon: bool,
    /// Some cell, like `0.000`, shows that its point is a decimal one.
    has_decimal: bool,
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
        self.has_demon |= number.value < 0;
        self.has_whole |= number.spelling == Spelling::Whole;
        self.has_decimal |= number.spelling == Spelling::Decimal;
        if number.spelling == Spelling::PointAndThreeZeros && self.three_zeros.is_none() {
            self.three_zeros = Some((field.span.clone(), place));
        }
        if let (true, Some((span, place))) = (self.has_whole, &self.three_zeros) {
            return Err(Flaw::ThousandsOrDecimal.at(text, span, *place));
        }
        collector.cell(number.value, text, &field.span)
    }

    /// Spreadsheets that group thousands with points part their cells with semicolons or tabs.
    fn check_points(self, text: &mut Text<'_>, separator: Separator) -> Result<(), Error> {
        let may_group =
            !self.has_decimal && !matches!(separator, Separator::Comma | Separator::Blank);
        match self.three_zeros.filter(|_| may_group) {
            Some((span, place)) => Err(Flaw::ThousandsOrDecimal.at(text, &span, place).with_help(
                "write numbers without thousands separators, or pass --format table if they are decimals",
            )),
            None => Ok(()),
        }
    }
}

/// Stops at the first line of any text below the table.
pub(super) fn read(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    layout: &Layout,
) -> Result<(), Error> {
    let (mut spellings, mut breaks) = (Spellings::default(), Breaks::default());
    let is_drawn = layout.separator == Separator::Bar;
    collector.ledger.bounds = Bounds::Open;
    // The rules above the first row show how the table is drawn.
    text.seek(layout.top);
    let mut last_end = layout.start;
    while next_line_past(text, |text, filler, line| {
        breaks.pass(text, filler, line, is_drawn)
    }) {
        let start = text.offset();
        if start < layout.start {
            text.skip_line();
            continue;
        }
        if start > layout.start && is_footer(text, layout, collector.cols(), start > last_end) {
            break;
        }
        let line = read_row(text, collector, layout, &mut spellings)
            .map_err(|error| advise(text, error, start, start == layout.start))?;
        collector.end_row(text, &line)?;
        breaks.row(std::mem::take(&mut spellings.has_demon));
        last_end = text.offset();
        collector.took(text, &(start..last_end))?;
    }
    collector.end_grid()?;
    if collector.ledger.way_out.is_some() {
        spellings.check_points(text, layout.separator)?;
    }
    breaks.check(text, collector, layout.start)
}

/// Whether the line here is text, and cannot be a row with typos in it. The position stays.
fn is_footer(text: &mut Text<'_>, layout: &Layout, cols: usize, stands_apart: bool) -> bool {
    let (start, is_labelled) = (text.offset(), layout.labels != Labels::None);
    let is_text = is_afterword(text.ahead(), stands_apart);
    if !is_text && (!stands_apart || matches!(text.ahead(), [b'-' | b'0'..=b'9', ..])) {
        return false;
    }
    let sketch = Sketch::of(text.ahead());
    let line = Profile::read(text, layout.separator, layout.skip_cols);
    text.seek(start);
    let is_as_wide = line.width == cols + usize::from(is_labelled);
    if !is_text {
        return line.is_all_names() && line.words > 0 && !is_as_wide;
    }
    let has_cells = match layout.separator {
        Separator::Blank => {
            is_labelled && line.is_labelled() && line.is_rowlike() && (is_as_wide || !stands_apart)
        }
        _ => {
            line.has_cell
                && (is_as_wide || !stands_apart)
                && (line.is_rowlike() || !sketch.is_punctuated)
        }
    };
    !has_cells
        && (!is_as_wide
            || sketch.is_punctuated
            || sketch.claim.is_some()
            || (stands_apart && sketch.words > 2))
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
                let help = "pass --skip-cols 1 if the first column is labels";
                return Err(text.ambiguous(&label.span, &message, help));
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

/// What is wrong in a row may be text that could not be told from a typo.
fn advise(text: &mut Text<'_>, error: Error, start: u64, is_first: bool) -> Error {
    let (Some(line), Some(help), ErrorKind::BadCell) = (error.line(), error.help(), error.kind())
    else {
        return error;
    };
    text.seek(start);
    let sketch = Sketch::of(text.ahead());
    let help = match (sketch.claim, sketch.has_demon) {
        (Some(Claim::Cut), _) => "give the whole grid, for instance as a CSV file".to_owned(),
        // A line with a demon is a row, and skipping it would lose its cells.
        (_, false) if is_first => {
            format!("{help}; if this line is a title or a header, pass --skip-rows {line}")
        }
        _ if sketch.words > 0 => format!("{help}; if this is a remark and no room, remove it"),
        _ => return error,
    };
    error.with_help(help)
}
