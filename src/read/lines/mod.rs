//! Text with a row a line: tables and contest input, and the choice between their readings.

mod breaks;
mod content;
mod fields;
mod filler;
mod labels;
mod layout;
mod numbering;
mod opening;
mod profile;
mod reading;
mod separator;
mod sized;
mod table;

pub(super) use profile::SAMPLE_ROWS;

use super::collector::{Collector, too_wide};
use super::text::Text;
use super::{Format, Reader};
use crate::error::{Error, ErrorKind};
use crate::grid::{MAX_COLS, ragged_message};
use layout::{Labels, Table};
use opening::{Opening, is_title_of_contest, starts_contest, starts_square};
use profile::{Profile, cell_value, first_lines};
use reading::{Doubt, Reading, settle};
use separator::Separator;
use sized::Contest;

pub(super) fn read(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    reader: &Reader,
) -> Result<(), Error> {
    let (start, skip_cols) = (text.offset(), reader.skip_cols.unwrap_or(0));
    collector.ledger.way_out = reader.format.is_none().then_some("table");
    let lines = first_lines(text, None, skip_cols);
    let titles = lines.iter().take_while(|line| is_title_of_contest(line));
    let (titles, body) = lines.split_at(titles.count());
    if let ([.., title], [value, ..], None) = (titles, body, reader.format)
        && title.announces_result
        && value.width == 1
    {
        let help = "put the grid first, or pass --format table if this is a cell";
        return Err(text.ambiguous(&value.span, "{} may be a result, or start the grid", help));
    }
    let contest = |opening| Contest {
        start: body.first().map_or(start, |line| line.span.start),
        opening,
        insisted: reader.format.is_some(),
    };
    if let Some(format @ (Format::Sized | Format::Cases)) = reader.format {
        note_skipped(text, collector, titles);
        let opening = match format {
            Format::Cases => Opening::Count,
            _ if starts_square(body) => Opening::Side,
            _ => Opening::Size,
        };
        return Reading::Contest(contest(opening)).run(text, collector);
    }

    let table = Table::find(text, &lines, start, skip_cols);
    let has_labels = (table.as_ref()).is_ok_and(|table| table.layout.labels != Labels::None);
    let may_be_contest = reader.format.is_none() && reader.skip_cols.is_none() && !has_labels;
    let Some(opening) = starts_contest(body).filter(|_| may_be_contest) else {
        return read_table(text, collector, reader, &table?, None);
    };
    let first = &body[0];
    let is_unlike_first = |line: &Profile| line.width != first.width && !line.is_prose;
    if first.width == 1 || body.get(1).is_some_and(is_unlike_first) {
        note_skipped(text, collector, titles);
        return read_contest(text, collector, contest(opening), body);
    }
    let other = Reading::Contest(contest(opening));
    let doubt = other.answer(text).is_ok().then(|| Doubt {
        other,
        span: first.span.clone(),
        question: "{} may be cells, or start with the size of the grid",
        help: "pass --format sized if it gives the size, or --format table if it is cells".into(),
    });
    let looks_like_size =
        first.width == 2 && (body.len() == 1 || cell_value(first.second) == Some(2));
    if doubt.is_none() && titles.is_empty() && looks_like_size {
        let line = text.line_of(first.span.start);
        collector.note(format!(
            "read line {line} as cells: as a size, it does not fit what follows"
        ));
    }
    read_table(text, collector, reader, &table?, doubt)
}

fn read_table(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    reader: &Reader,
    table: &Table,
    doubt: Option<Doubt>,
) -> Result<(), Error> {
    if let Some(row) = table.rows.iter().find(|row| row.numbers > MAX_COLS) {
        return Err(too_wide(text, &row.span));
    }
    let mut doubts = Vec::from_iter(doubt);
    if reader.format.is_none() {
        if reader.skip_cols.is_none() {
            numbering::check(text, table)?;
            labels::check(text, table)?;
        }
        doubts.extend(numbering::doubts(text, table, reader));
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

/// Reads contest input that was not asked for, and so might be a ragged table instead.
fn read_contest(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    contest: Contest,
    lines: &[Profile],
) -> Result<(), Error> {
    let line = text.line_of(lines[0].span.start);
    // If what is left out stands in the way, it is this format that sets it aside.
    let has_count = contest.opening == Opening::Count;
    collector.ledger.way_out = Some(if has_count { "cases" } else { "sized" });
    if lines[0].separator != Separator::Blank {
        collector.note(format!("read line {line} as the size of the grid"));
    }
    Reading::Contest(contest).run(text, collector).map_err(|error| {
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
