//! What the labels of rows and columns say against reading a table as it stands.

use super::content::{Content, Name};
use super::fields::Fields;
use super::layout::{Labels, Table};
use super::profile::{Profile, SAMPLE_ROWS, cell_value};
use crate::error::Error;
use crate::read::order::{Rank, counts_up, is_out_of_order, steps_by_one};
use crate::read::text::{Span, Text};

const MAX_LABEL_BYTES: u64 = 100;
const SUMS: &str = "{} heads the sums of the other cells, so it may not hold rooms";

type Objection = (Span, &'static str);

pub(super) fn check(text: &mut Text<'_>, table: &Table) -> Result<(), Error> {
    let Some((span, message)) = of_rows(text, table).or_else(|| of_columns(text, table)) else {
        return Ok(());
    };
    let help =
        "give just the rooms, from the top left; or pass --format table to read them as typed";
    Err(text.ambiguous(&span, message, help))
}

fn of_rows(text: &mut Text<'_>, table: &Table) -> Option<Objection> {
    let rows = Some(&table.rows).filter(|_| table.layout.labels != Labels::None)?;
    let ranks = rows.iter().map_while(|row| rank(text, &row.first_span));
    let ranks: Vec<Rank> = ranks.collect();
    if ranks.len() < rows.len() && sums_up_rows(rows) {
        return Some((rows.last()?.first_span.clone(), SUMS));
    }
    let message = match places(&ranks) {
        Some(places) if is_out_of_order(&places) => {
            "the labels from {} on are not in order, so the rows may not be"
        }
        Some(places) if ranks.first()?.series == "row" && !steps_by_one(&places) => {
            "the labels from {} on do not count every row, so some may be missing"
        }
        None if rows[0].width == 2 && are_addresses(&ranks) => {
            "the labels from {} on may each be the place of one room, and not name a row"
        }
        _ => return None,
    };
    Some((rows[0].first_span.clone(), message))
}

fn of_columns(text: &mut Text<'_>, table: &Table) -> Option<Objection> {
    let header = table.skipped.last().filter(|line| line.is_all_names())?;
    // The corner over the labels may be empty.
    let heads_columns = table.has_header() || header.width + 1 == table.rows[0].width;
    if heads_columns && header.last == Content::Name(Name::Word) && sums_up_columns(table) {
        return Some((header.last_span.clone(), SUMS));
    }
    let ranks = column_ranks(text, header);
    let message = "the names in {} are not in order, so the columns may not be";
    is_out_of_order(&places(&ranks.series)?).then(|| (header.span.clone(), message))
}

struct ColumnRanks {
    /// The names before the series.
    corner: usize,
    series: Vec<Rank>,
}

fn column_ranks(text: &mut Text<'_>, header: &Profile) -> ColumnRanks {
    text.seek(header.span.start);
    let mut fields = Fields::new(text, header.separator, header.lead);
    let names = std::iter::from_fn(|| fields.next(text).map(|field| rank(text, &field.span)));
    let names: Vec<Option<Rank>> = names.take(SAMPLE_ROWS).collect();
    let corner = match &names[..] {
        [Some(y), Some(x0), ..] if y.series != x0.series => 1,
        _ => names.iter().take_while(|rank| rank.is_none()).count(),
    };
    let series = names.into_iter().skip(corner).map_while(|rank| rank);
    ColumnRanks {
        corner,
        series: series.collect(),
    }
}

/// Whether the header counts every column but the first, as `Floor, Room 1, Room 2` does.
pub(super) fn counts_all_but_first(text: &mut Text<'_>, table: &Table) -> bool {
    let width = table.rows[0].width;
    let is_header = |line: &&Profile| line.is_all_names() && line.width == width;
    table
        .skipped
        .last()
        .filter(is_header)
        .is_some_and(|header| {
            let ColumnRanks { corner, series } = column_ranks(text, header);
            (corner, series.len() + 1) == (1, width.min(SAMPLE_ROWS))
                && series.len() > 1
                && places(&series).is_some_and(|places| counts_up(&places))
        })
}

fn rank(text: &mut Text<'_>, label: &Span) -> Option<Rank> {
    let is_short = label.end - label.start <= MAX_LABEL_BYTES;
    Rank::of(&String::from_utf8_lossy(
        &is_short.then(|| text.copy(label))?,
    ))
}

/// Their places, if they are all of one series.
fn places(ranks: &[Rank]) -> Option<Vec<i64>> {
    let place = |rank: &Rank| (rank.series == ranks[0].series).then_some(rank.place);
    ranks.iter().map(place).collect()
}

/// Like `A1`, `B1`, `A2`, `B2`.
fn are_addresses(ranks: &[Rank]) -> bool {
    ranks.len() >= 4
        && ranks.iter().all(|rank| rank.series.len() == 1)
        && ranks[1..].iter().any(|rank| rank.place == ranks[0].place)
}

/// Whether the last row's ends, and its total, are the sums of those above it.
fn sums_up_rows(rows: &[Profile]) -> bool {
    let [above @ .., last] = rows else {
        return false;
    };
    let figures: [fn(&Profile) -> Option<i64>; 3] = [
        |row| cell_value(row.second),
        |row| cell_value(row.last),
        |row| Some(row.sum - cell_value(row.first).unwrap_or(0)),
    ];
    let is_sum = |figure: &fn(&Profile) -> Option<i64>| {
        above.iter().map(figure).sum::<Option<i64>>() == figure(last)
    };
    let is_named = last.first == Content::Name(Name::Word);
    is_named && above.len() > 1 && last.width > 2 && last.sum != 0 && figures.iter().all(is_sum)
}

/// Whether each row ends with the sum of its other cells.
fn sums_up_columns(table: &Table) -> bool {
    let has_labels = table.layout.labels != Labels::None;
    let ends_with_sum = |row: &Profile| {
        let label = cell_value(row.first).filter(|_| has_labels).unwrap_or(0);
        let is_wide = row.width > 2 + usize::from(has_labels);
        is_wide && cell_value(row.last).is_some_and(|last| row.sum - label == 2 * last)
    };
    let rows = &table.rows;
    let telling = rows.iter().filter(|row| cell_value(row.last) != Some(0));
    telling.count() > 1 && rows.iter().all(ends_with_sum)
}
