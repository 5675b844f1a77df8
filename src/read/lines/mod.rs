//! Text with a row a line: tables and contest input, and the choice between their readings.

mod breaks;
mod content;
mod fields;
mod filler;
mod layout;
mod numbering;
mod profile;
mod separator;
mod sized;
mod table;

pub(super) use profile::SAMPLE_ROWS;

use super::account::Ledger;
use super::collector::{Collector, too_wide};
use super::text::{Span, Text};
use super::{Format, Reader};
use crate::error::{Error, ErrorKind};
use crate::grid::{MAX_COLS, ragged_message};
use crate::kernel::scalar;
use layout::{Labels, Layout, Table};
use profile::{Profile, cell_value, first_lines};
use separator::Separator;
use sized::{Contest, Opening};

/// Two readings of a larger text are taken to differ.
const MAX_COMPARED_CELLS: usize = 1 << 20;

#[derive(Clone, Debug)]
enum Reading {
    Table(Layout),
    Contest(Contest),
}

impl Reading {
    fn run(&self, text: &mut Text<'_>, collector: &mut Collector<'_>) -> Result<(), Error> {
        match self {
            Self::Table(layout) => table::read(text, collector, layout)?,
            Self::Contest(contest) => sized::read(text, collector, *contest)?,
        }
        filler::note_ending(text, collector)
    }

    /// The answer that this reading of one grid gives, or `None` if it is too large to hold.
    fn answer(&self, text: &mut Text<'_>) -> Result<Option<u64>, Error> {
        let mut cells = Vec::new();
        let mut keep = |batch: &[i32]| {
            if cells.len() <= MAX_COMPARED_CELLS {
                cells.extend_from_slice(batch);
            }
            Ok(())
        };
        let (mut rows, mut cols) = (0, 0);
        let mut measure = |shape| {
            (rows, cols) = shape;
            Ok(())
        };
        let mut collector = Collector::new(&mut keep, &mut measure, Ledger::default());
        self.run(text, &mut collector)?;
        collector.flush()?;
        Ok((cells.len() == rows * cols).then(|| scalar::min_health(&cells, cols)))
    }
}

/// A second way to read a table.
struct Doubt {
    other: Reading,
    span: Span,
    question: &'static str,
    help: String,
}

pub(super) fn read(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    reader: &Reader,
) -> Result<(), Error> {
    let (start, skip_cols) = (text.offset(), reader.skip_cols.unwrap_or(0));
    collector.ledger.way_out = reader.format.is_none().then_some("table");
    let lines = first_lines(text, None, skip_cols);
    let titles = lines
        .iter()
        .take_while(|line| is_title_of_contest(line))
        .count();
    let body = &lines[titles..];
    if let ([.., title], [value, ..], None) = (&lines[..titles], body, reader.format)
        && title.announces_result
        && value.width == 1
    {
        let error = text.fault(
            ErrorKind::Ambiguous,
            &value.span,
            "{} may be a result, or start the grid",
        );
        return Err(error.with_help("put the grid first, or pass --format table if this is a cell"));
    }
    let contest = |opening, insisted| {
        let start = body.first().map_or(start, |line| line.span.start);
        Reading::Contest(Contest {
            start,
            opening,
            insisted,
        })
    };
    if let Some(format @ (Format::Sized | Format::Cases)) = reader.format {
        note_skipped(text, collector, &lines[..titles]);
        let opening = match format {
            Format::Cases => Opening::Count,
            _ if starts_square(body) => Opening::Side,
            _ => Opening::Size,
        };
        return contest(opening, true).run(text, collector);
    }

    let table = Table::find(text, &lines, start, skip_cols);
    let may_be_contest = reader.format.is_none() && reader.skip_cols.is_none();
    let has_labels = table
        .as_ref()
        .is_ok_and(|table| table.layout.labels != Labels::None);
    let mut doubts = Vec::new();
    if let Some(opening) = starts_contest(body).filter(|_| may_be_contest && !has_labels) {
        let contest = contest(opening, false);
        if body[0].width == 1
            || body
                .get(1)
                .is_some_and(|second| second.width != body[0].width && !second.is_prose)
        {
            note_skipped(text, collector, &lines[..titles]);
            return read_contest(text, collector, &contest, body);
        }
        if contest.answer(text).is_ok() {
            doubts.push(Doubt {
                other: contest,
                span: body[0].span.clone(),
                question: "{} may be cells, or start with the size of the grid",
                help: "pass --format sized if it gives the size, or --format table if it is cells"
                    .into(),
            });
        } else if titles == 0
            && body[0].width == 2
            && (body.len() == 1 || cell_value(body[0].second) == Some(2))
        {
            let line = text.line_of(body[0].span.start);
            collector.note(format!(
                "read line {line} as cells: as a size, it does not fit what follows"
            ));
        }
    }

    let table = table?;
    if let Some(row) = table.rows.iter().find(|row| row.numbers > MAX_COLS) {
        return Err(too_wide(text, &row.span));
    }
    if reader.format.is_none() {
        if reader.skip_cols.is_none() {
            numbering::check(text, &table)?;
        }
        doubts.extend(numbering::doubts(text, &table, reader));
    }
    let reading = Reading::Table(table.layout.clone());
    for doubt in doubts {
        settle(text, collector, &reading, &doubt)?;
    }
    note_skipped(text, collector, &table.skipped);
    if let Some(header) = table.skipped.last().filter(|_| table.numbers_columns) {
        collector.ledger.excuse(&header.span);
    }
    if table.layout.labels != Labels::None {
        collector.skipped("the first column, which holds labels");
    }
    if table.layout.remarks.is_some() {
        collector.skipped("the last column, which holds remarks");
    }
    reading.run(text, collector)
}

fn is_title_of_contest(line: &Profile) -> bool {
    line.is_all_names()
        || (line.is_prose && cell_value(line.first).is_none())
        || (line.words >= line.numbers.max(1)
            && line.separator == Separator::Blank
            && line.numbers < 2)
}

/// Whether the first line is one number, and the rows below it make a square with that side.
fn starts_square(lines: &[Profile]) -> bool {
    let [first, rows @ ..] = lines else {
        return false;
    };
    let rows = rows
        .iter()
        .take_while(|row| !row.is_prose && row.numbers > 0);
    let side = cell_value(first.first).filter(|_| first.width == 1);
    let is_as_wide = |row: &Profile| Some(row.width as i64) == side;
    // Before two grids, the count is as large as a size line is wide.
    side > Some(1)
        && rows.clone().next().is_some_and(is_as_wide)
        && (side > Some(2) || (rows.clone().count() == 2 && rows.clone().all(is_as_wide)))
}

/// How the lines start, if they start like contest input.
fn starts_contest(lines: &[Profile]) -> Option<Opening> {
    let is_size = |content| cell_value(content).is_some_and(|size| size > 0);
    let first = lines
        .first()
        .filter(|first| first.is_all_numbers() && first.lead == 0 && is_size(first.first))?;
    let widths: Vec<usize> = (lines.iter().take(3))
        .take_while(|line| !line.is_prose && line.numbers > 0)
        .map(|line| line.width)
        .collect();
    let area = cell_value(first.first)
        .zip(cell_value(first.second))
        .map(|(rows, cols)| rows * cols);
    match widths[..] {
        _ if starts_square(lines) => Some(Opening::Side),
        // Only between blanks do a size's cells run on over lines of any length.
        [2, next, ..]
            if first.separator != Separator::Blank
                && cell_value(first.second) != Some(next as i64) =>
        {
            None
        }
        [2, ..] if is_size(first.second) => Some(Opening::Size),
        [1, 2, ..] => Some(Opening::Count),
        [1, 1, width] if width > 1 => Some(Opening::Size),
        [width] if width >= 6 && area == Some(width as i64 - 2) => Some(Opening::Size),
        _ => None,
    }
}

/// Reads contest input that was not asked for, and so might be a ragged table instead.
fn read_contest(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    contest: &Reading,
    lines: &[Profile],
) -> Result<(), Error> {
    let line = text.line_of(lines[0].span.start);
    // If what is left out stands in the way, it is this format that sets it aside.
    let has_count = matches!(
        contest,
        Reading::Contest(Contest {
            opening: Opening::Count,
            ..
        })
    );
    collector.ledger.way_out = Some(if has_count { "cases" } else { "sized" });
    if lines[0].separator != Separator::Blank {
        collector.note(format!("read line {line} as the size of the grid"));
    }
    contest.run(text, collector).map_err(|error| {
        let odd = lines.iter().position(|other| other.width != lines[0].width);
        match odd.filter(|_| error.kind() == ErrorKind::Ragged) {
            Some(odd) => error.with_help(format!(
                "line {line} was read as a size or a count: mend it, or drop it with --skip-rows {line}\n\
                 if it is a row of cells, then {}",
                ragged_message(odd + 1, lines[odd].width, lines[0].width)
            )),
            None => error,
        }
    })
}

/// A doubt matters only if the two readings give different answers.
fn settle(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    reading: &Reading,
    doubt: &Doubt,
) -> Result<(), Error> {
    let answer = reading.answer(text)?;
    let agrees = doubt
        .other
        .answer(text)
        .map_or(true, |other| other.is_some() && other == answer);
    let error = text.fault(ErrorKind::Ambiguous, &doubt.span, doubt.question);
    if !agrees {
        return Err(error.with_help(doubt.help.as_str()));
    }
    collector.note(format!(
        "{}; read as cells, and the answer is the same either way",
        error.message()
    ));
    Ok(())
}

fn note_skipped(text: &mut Text<'_>, collector: &mut Collector<'_>, lines: &[Profile]) {
    const NAMED: usize = 3;
    for skipped in lines.iter().take(NAMED) {
        let (line, shown) = (text.line_of(skipped.span.start), text.show(&skipped.span));
        collector.skipped(&format!("line {line} as a title or header: {shown}"));
    }
    if let Some(last) = lines.get(NAMED..).and_then(<[Profile]>::last) {
        let line = text.line_of(last.span.start);
        collector.skipped(&format!("more such lines, up to line {line}"));
    }
}
