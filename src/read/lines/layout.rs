//! Works out where a table's cells are: under which titles and header, beside which labels.
//!
//! A line is skipped only if it cannot be a row with a typo in it.

use super::content::{Content, Name};
use super::profile::{Profile, cell_value, first_lines};
use super::separator::Separator;
use crate::error::Error;
use crate::read::collector::no_grid;
use crate::read::number::Flaw;
use crate::read::order::counts_up;
use crate::read::text::{Span, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Labels {
    None,
    /// The rows start with names; one that starts with a number has lost its own.
    Names,
    /// The header says that the first column is labels.
    Any,
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    /// Where the titles start, and where the first row does.
    pub top: u64,
    pub start: u64,
    pub separator: Separator,
    pub skip_cols: usize,
    /// Empty columns left of the table.
    pub lead: usize,
    pub labels: Labels,
    /// The column, counted from the line's first, that the header gives to remarks.
    pub remarks: Option<usize>,
}

pub(super) struct Table {
    pub layout: Layout,
    /// The titles and headers above it.
    pub skipped: Vec<Profile>,
    /// The last of those is the numbers of the columns.
    pub numbers_columns: bool,
    /// The first rows.
    pub rows: Vec<Profile>,
}

impl Table {
    /// Whether a line of names stands over the columns, one over each.
    pub fn has_header(&self) -> bool {
        let mut lines = self.skipped.iter();
        lines.any(|line| line.is_all_names() && line.width == self.rows[0].width)
    }

    /// `lines` are the first lines, each split by its own separator.
    pub fn find(
        text: &mut Text<'_>,
        lines: &[Profile],
        top: u64,
        skip_cols: usize,
    ) -> Result<Self, Error> {
        let shape = |line: &Profile| (line.separator, line.width);
        let likeness = |line: &&Profile| {
            let alike = lines
                .iter()
                .filter(|other| other.is_rowlike() && shape(other) == shape(line));
            (
                line.is_rowlike(),
                alike.count(),
                line.names == 0,
                !line.is_prose,
            )
        };
        let with_numbers = lines.iter().filter(|line| line.numbers > 0);
        let separator = with_numbers
            .max_by_key(likeness)
            .ok_or_else(no_grid)?
            .separator;
        let mut lines = lines.to_vec();
        if lines.iter().any(|line| line.separator != separator) {
            text.seek(lines[0].span.start);
            lines = first_lines(text, Some(separator), skip_cols);
        }
        let typical = typical_row(&lines).ok_or_else(no_grid)?;
        let mut body = (0..lines.len())
            .find(|&at| !is_heading(&lines[at..], &typical))
            .ok_or_else(no_grid)?;

        // pandas numbers the columns, and leaves the corner over its numbered rows empty.
        let rows_end = body + 1 + rows_among(&lines[body + 1..], &typical);
        lines.truncate(rows_end);
        let (first, below) = (&lines[body], &lines[body + 1..]);
        let has_corner_name =
            matches!(first.first, Content::Name(_)) && first.width == typical.width;
        let numbers_columns = !below.is_empty()
            && match has_corner_name {
                true => first.rest_counts() && first_column_counts(below),
                false => {
                    first.counts_from().is_some()
                        && lacks_corner(first, &typical)
                        && has_labels(below)
                }
            };
        body += usize::from(numbers_columns);
        let rows = lines.split_off(body);
        let labels = match numbers_columns
            || lines
                .iter()
                .any(|header| heads_labels(header, &typical, &rows))
        {
            true => Labels::Any,
            false if rows.len() > 1 && rows.iter().all(Profile::is_labelled) => Labels::Names,
            false => Labels::None,
        };
        let header = lines
            .last()
            .filter(|header| header.is_all_names() && header.names > 1);
        let remarks = header.and_then(|header| remarks_column(header, &rows));
        if let (Some(header), None) = (header, remarks) {
            check_header(text, header, &typical, &rows[0])?;
        }
        let layout = Layout {
            top,
            start: rows[0].span.start,
            separator,
            skip_cols,
            lead: typical.lead,
            labels,
            remarks,
        };
        Ok(Self {
            layout,
            skipped: lines,
            numbers_columns,
            rows,
        })
    }
}

/// How many of the lines come before any text below the table.
fn rows_among(lines: &[Profile], typical: &Profile) -> usize {
    let is_text = |line: &&Profile| {
        is_text(line, typical) || (line.is_all_names() && line.width != typical.width)
    };
    lines.iter().take_while(|line| !is_text(line)).count()
}

/// Whether a line is prose, and is not also split like the rows.
fn is_text(line: &Profile, typical: &Profile) -> bool {
    let is_split_alike = line.width >= typical.width
        && line.has_cell
        && (line.is_rowlike() || line.separator != Separator::Blank);
    let starts_alike =
        line.is_labelled() == typical.is_labelled() || line.numbers + 1 >= typical.width.max(3);
    line.is_prose
        && !(is_split_alike && starts_alike && (line.is_rowlike() || line.width == typical.width))
}

/// The last line of the commonest width, among those most like rows.
fn typical_row(lines: &[Profile]) -> Option<Profile> {
    let likeness = |line: &&Profile| {
        let alike = |other: &&Profile| {
            other.is_rowlike() && (other.lead, other.width) == (line.lead, line.width)
        };
        (
            line.is_rowlike(),
            lines.iter().filter(alike).count(),
            !line.is_prose,
            line.numbers,
        )
    };
    lines
        .iter()
        .filter(|line| line.numbers > 0)
        .max_by_key(likeness)
        .cloned()
}

/// Whether the first of these lines is a title or a header.
fn is_heading(lines: &[Profile], typical: &Profile) -> bool {
    let line = &lines[0];
    if line.is_all_names() || is_text(line, typical) {
        return true;
    }
    if line.words == 0
        || (line.is_labelled() && typical.is_labelled() && line.width == typical.width)
    {
        return false;
    }
    let above_header = lines[1..]
        .iter()
        .take_while(|below| below.words > 0 || below.names > 0)
        .any(|below| below.is_all_names() && below.width == typical.width);
    // Split at blanks, "Level 3" is as wide as a row of two.
    let is_phrase = line.separator == Separator::Blank && (line.words > 1 || line.stands_apart);
    let unlike_row = line.width != typical.width || is_phrase;
    let has_few_numbers =
        line.numbers < typical.numbers || (typical.width == 1 && line.is_labelled());
    above_header || (line.words >= line.numbers && has_few_numbers && unlike_row)
}

/// The line has a field over every column but the first.
fn lacks_corner(header: &Profile, typical: &Profile) -> bool {
    let shifted = header.lead == typical.lead + 1
        || (header.separator == Separator::Blank && header.indented);
    shifted && header.width + 1 == typical.width
}

fn has_labels(rows: &[Profile]) -> bool {
    first_column_counts(rows) || rows.iter().all(Profile::is_labelled)
}

fn heads_labels(header: &Profile, typical: &Profile, rows: &[Profile]) -> bool {
    let names_index = header.first == Content::Name(Name::Index) && header.width == typical.width;
    // A centred title can be indented, so that alone proves nothing.
    let leaves_corner = lacks_corner(header, typical)
        && (has_labels(rows) || (header.lead > typical.lead && header.width > 1));
    header.is_all_names() && typical.width > 1 && (names_index || leaves_corner)
}

/// The first field of each row, if all are numbers.
pub(super) fn first_column(rows: &[Profile]) -> Option<Vec<i64>> {
    rows.iter().map(|row| cell_value(row.first)).collect()
}

pub(super) fn first_column_counts(rows: &[Profile]) -> bool {
    first_column(rows).is_some_and(|column| counts_up(&column))
}

/// The header's last column, if it is named like `Notes` and holds no cells.
fn remarks_column(header: &Profile, rows: &[Profile]) -> Option<usize> {
    let end = header.lead + header.width;
    let leaves_it_to_text = |row: &Profile| match row.last {
        Content::Cell(_) => row.lead + row.width + 1 == end,
        _ => row.lead + row.width >= end,
    };
    (header.last == Content::Name(Name::Remarks) && rows.iter().all(leaves_it_to_text))
        .then(|| end - 1)
}

/// A header must not name a column that is empty, or that sums up the others.
fn check_header(
    text: &mut Text<'_>,
    header: &Profile,
    typical: &Profile,
    first_row: &Profile,
) -> Result<(), Error> {
    if header.last == Content::Name(Name::Total) && header.width == typical.width {
        return Err(not_rooms(text, &header.last_span));
    }
    let (header_end, row_end) = (header.lead + header.width, typical.lead + typical.width);
    let empty_left = header.lead < typical.lead && header_end == row_end;
    let empty_right = header.lead == typical.lead
        && header_end > row_end
        && header_end <= row_end + typical.trail;
    if header.separator != Separator::Blank && !header.stands_apart && (empty_left || empty_right) {
        let (at, cell) = if empty_left {
            (first_row.span.start, 1)
        } else {
            (first_row.span.end, first_row.width + 1)
        };
        return Err(Flaw::Empty.at(text, &(at..at), (1, cell)));
    }
    Ok(())
}

pub(super) fn not_rooms(text: &mut Text<'_>, label: &Span) -> Error {
    let help = "remove that row or column, or rename it if it does hold rooms";
    text.ambiguous(label, "{} heads figures about the rooms, not rooms", help)
}
