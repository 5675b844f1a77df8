//! Rows and columns of a table that may only number its rooms.

use super::content::{Content, Name};
use super::labels::counts_all_but_first;
use super::layout::{Labels, Layout, Table, first_column};
use super::profile::{Profile, cell_value};
use super::reading::{Doubt, Reading};
use super::separator::Separator;
use crate::error::Error;
use crate::read::Reader;
use crate::read::order::{ROW_NUMBERS_DOUBT, counts_up, may_number_rows, steps_by_one};
use crate::read::text::Text;

/// A first row or column that counts up may be only the numbers of the columns or rows.
pub(super) fn doubts(text: &mut Text<'_>, table: &Table, reader: &Reader) -> Vec<Doubt> {
    let (Table { layout, rows, .. }, mut doubts) = (table, Vec::new());
    let first = &rows[0];
    let counts = match layout.labels {
        Labels::None => first
            .counts_from()
            .is_some_and(|from| first.width as i64 >= from + 2),
        Labels::Names => first.rest_counts() && first.width > 2,
        Labels::Any => false,
    };
    if let Some(second) = rows
        .get(1)
        .filter(|_| counts && !table.has_header() && reader.skip_rows.is_none())
    {
        let line = text.line_of(first.span.start);
        doubts.push(Doubt {
            other: Reading::Table(Layout {
                start: second.span.start,
                ..layout.clone()
            }),
            span: first.span.clone(),
            question: "{} counts up, so it may be cells or a header",
            help: format!(
                "pass --skip-rows {line} if it is a header, or --format table if it is cells"
            ),
        });
    }
    let may_be_labels =
        layout.labels == Labels::None && first.width > 1 && reader.skip_cols.is_none();
    let question = if !may_be_labels {
        None
    } else if first_column(rows).is_some_and(|column| may_number_rows(&column)) {
        Some(ROW_NUMBERS_DOUBT)
    } else {
        counts_all_but_first(text, table).then_some(
            "the header counts every column but the first, so that may be cells or labels",
        )
    };
    if let Some(question) = question {
        doubts.push(Doubt {
            other: Reading::Table(Layout {
                labels: Labels::Any,
                ..layout.clone()
            }),
            span: first.span.clone(),
            question,
            help: format!(
                "pass --skip-cols {} if it labels the rows, or --format table if it is cells",
                layout.lead + 1
            ),
        });
    }
    doubts
}

/// Refuses a table whose header or cells show that its first columns are not rooms.
pub(super) fn check(text: &mut Text<'_>, table: &Table) -> Result<(), Error> {
    let (rows, header) = (&table.rows, table.skipped.last());
    let names_places = header.is_some_and(|header| {
        let names = [header.first, header.second];
        names.contains(&Content::Name(Name::Index)) && names.contains(&Content::Name(Name::Column))
    });
    let skip = || {
        let cols = table.layout.lead + 1;
        format!("pass --skip-cols {cols} if it is one, or --format table if it is a cell")
    };
    // Under a header, a series such as years may label the rows. One from 0 or 1 is a doubt.
    let is_series =
        |column: Vec<i64>| column[0] > 0 && steps_by_one(&column) && !counts_up(&column);
    let is_unlabelled = table.layout.labels == Labels::None;
    let (message, help) = if rows[0].width == 3 && (names_places || lists_places(rows)) {
        (
            "the lines from {} on may each give one room, as its row, column and value",
            "lay the values out with a row a line, or pass --format table if all are cells".into(),
        )
    } else if is_unlabelled && header.is_some_and(|it| leaves_out_index(it, rows)) {
        let message = "the header has no name for the first column, so {} may start with a label";
        (message, skip())
    } else if is_unlabelled
        && table.has_header()
        && rows.len().min(rows[0].width) > 2
        && first_column(rows).is_some_and(is_series)
    {
        let message = "the first column goes up by one, so {} may start with a label";
        (message, skip())
    } else {
        return Ok(());
    };
    Err(text.ambiguous(&rows[0].span, message, help))
}

/// Whether the first two columns run through the places of a grid, by rows or by columns.
fn lists_places(rows: &[Profile]) -> bool {
    let place = |row: &Profile| cell_value(row.first).zip(cell_value(row.second));
    let places: Option<Vec<(i64, i64)>> = rows.iter().map(place).collect();
    let Some(places @ [(from @ (0 | 1), second), _, _, _, ..]) = places.as_deref() else {
        return false;
    };
    let runs = |turn: fn((i64, i64)) -> (i64, i64)| {
        places.windows(2).all(|pair| {
            let ((outer, inner), next) = (turn(pair[0]), turn(pair[1]));
            next == (outer, inner + 1) || next == (outer + 1, *from)
        })
    };
    from == second && (runs(|place| place) || runs(|(row, col)| (col, row)))
}

/// As in a print of some of a data frame's rows, whose index need not count from 0.
fn leaves_out_index(header: &Profile, rows: &[Profile]) -> bool {
    let is_over_columns =
        header.indented || header.words == 0 || header.separator != Separator::Blank;
    let is_index = |row: &Profile| cell_value(row.first).is_some_and(|index| index >= 0);
    header.is_all_names()
        && !header.stands_apart
        && header.width > 1
        && header.width + 1 == rows[0].width
        && is_over_columns
        && rows.iter().all(is_index)
}
