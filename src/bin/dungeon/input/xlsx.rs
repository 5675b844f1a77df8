//! Workbooks. A sheet is written out as a table, a line a row, so that one reader
//! judges titles, headers and labels for text and workbooks alike.

use std::io::{BufRead, BufReader, Write};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use dungeon_game::Error;
use dungeon_game::text::grouped;

use super::store::{Overflow, Spool, Store, StoreReader};
use crate::failure::Failure;

const MAX_CELLS: u64 = 10_000_000;
const MAX_ROW: u32 = 1 << 20;
const MAX_TEXT_CHARS: usize = 100;

type Book<'a> = Xlsx<BufReader<StoreReader<'a>>>;

/// Where the table came from, to name cells as the user knows them.
pub struct Sheet {
    pub name: String,
    pub has_siblings: bool,
    first_col: u32,
}

/// The rectangle around a sheet's values.
struct UsedRange {
    first: (u32, u32),
    last: (u32, u32),
    numbers: u64,
    values: u64,
}

fn broken(cause: impl std::fmt::Display) -> Failure {
    Failure::usage(format!("not a readable .xlsx workbook: {cause}"))
        .help("save it again as .xlsx or CSV")
}

/// The first sheet that has numbers, as a table. Hidden sheets come last, and so do
/// sheets that are mostly words, like a cover with a date.
pub fn to_table(store: &Store, overflow: Overflow) -> Result<(Sheet, Store), Failure> {
    let mut book = Xlsx::new(BufReader::new(store.reader())).map_err(broken)?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
    let (mut chosen, has_siblings) = (None, sheets.len() > 1);
    for sheet in sheets {
        let Some(used) = used_range(&mut book, &sheet.name)?.filter(|used| used.numbers > 0) else {
            continue;
        };
        let is_cover = used.numbers == 1 && used.values > 2;
        if chosen.is_none() || !is_cover {
            chosen = Some((sheet.name, used));
        }
        if !is_cover {
            break;
        }
    }
    let (name, used) =
        chosen.ok_or_else(|| Failure::usage("no grid found: no sheet has numbers"))?;
    let table = write_table(&mut book, &name, &used, overflow)?;
    Ok((
        Sheet {
            name,
            has_siblings,
            first_col: used.first.1,
        },
        table,
    ))
}

fn for_each_value(
    book: &mut Book<'_>,
    sheet: &str,
    mut visit: impl FnMut((u32, u32), &DataRef<'_>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(broken)?;
    while let Some(cell) = cells.next_cell().map_err(broken)? {
        let is_blank = text_of(cell.get_value()).is_some_and(|text| text.trim().is_empty());
        if *cell.get_value() != DataRef::Empty && !is_blank {
            visit(cell.get_position(), cell.get_value())?;
        }
    }
    Ok(())
}

fn text_of<'a>(value: &'a DataRef<'_>) -> Option<&'a str> {
    match value {
        DataRef::String(text) => Some(text),
        DataRef::SharedString(text) => Some(text),
        _ => None,
    }
}

fn used_range(book: &mut Book<'_>, sheet: &str) -> Result<Option<UsedRange>, Failure> {
    let (mut range, mut previous) = (None, None);
    for_each_value(book, sheet, |(row, col), value| {
        if previous.replace((row, col)) >= Some((row, col)) || row >= MAX_ROW {
            return Err(broken(format!(
                "cell {} is out of place",
                cell_name(row, col)
            )));
        }
        let used = range.get_or_insert(UsedRange {
            first: (row, col),
            last: (row, col),
            numbers: 0,
            values: 0,
        });
        (used.first.1, used.last) = (used.first.1.min(col), (row, used.last.1.max(col)));
        let is_typed_number = text_of(value).is_some_and(|text| text.trim().parse::<f64>().is_ok());
        used.numbers +=
            u64::from(is_typed_number || matches!(value, DataRef::Int(_) | DataRef::Float(_)));
        used.values += 1;
        let side = |first: u32, last: u32| u64::from(last - first) + 1;
        if side(used.first.0, used.last.0) * side(used.first.1, used.last.1) <= MAX_CELLS {
            return Ok(());
        }
        let (first, last) = (
            cell_name(used.first.0, used.first.1),
            cell_name(used.last.0, used.last.1),
        );
        let message = format!(
            "sheet {sheet} spans {first}:{last}, past the limit of {} cells",
            grouped(MAX_CELLS)
        );
        Err(Failure::usage(message)
            .help("clear any stray cell far from the grid, or save the sheet as CSV"))
    })?;
    Ok(range)
}

fn write_table(
    book: &mut Book<'_>,
    sheet: &str,
    used: &UsedRange,
    overflow: Overflow,
) -> Result<Store, Failure> {
    let mut table = Spool::new(overflow);
    let (mut line, mut at) = (String::new(), (0, used.first.1));
    let mut move_to = |line: &mut String, (row, col): (u32, u32)| {
        while at.0 < row {
            // Two more than the row needs, so that even one column is seen to be split by them.
            let separators = if line.is_empty() {
                0
            } else {
                used.last.1 - at.1 + 2
            };
            writeln!(table, "{line}{}", ";".repeat(separators as usize)).map_err(Error::from)?;
            line.clear();
            at = (at.0 + 1, used.first.1);
        }
        line.extend((at.1..col).map(|_| ';'));
        at.1 = col;
        Ok::<(), Failure>(())
    };
    for_each_value(book, sheet, |position, value| {
        move_to(&mut line, position)?;
        line += &field(value);
        Ok(())
    })?;
    move_to(&mut line, (used.last.0 + 1, used.first.1))?;
    Ok(table.finish().map_err(Error::from)?)
}

fn field(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) if number.abs() < 1e18 && number.abs() > 1e-6 => number.to_string(),
        DataRef::Float(number) => format!("{number:e}"),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::Error(error) => format!("\"{error}\""),
        other => {
            let shown = text_of(other)
                .unwrap_or("a date or a time")
                .chars()
                .take(MAX_TEXT_CHARS);
            let text: String = shown
                .map(|next| if next.is_control() { ' ' } else { next })
                .collect();
            format!("\"{}\"", text.replace('"', "'"))
        }
    }
}

/// Like `B3`, from a row and column that count from 0.
fn cell_name(row: u32, col: u32) -> String {
    let (mut letters, mut left) = (String::new(), u64::from(col) + 1);
    while left > 0 {
        letters.insert(0, char::from(b'A' + ((left - 1) % 26) as u8));
        left = (left - 1) / 26;
    }
    format!("{letters}{}", u64::from(row) + 1)
}

impl Sheet {
    /// Points an error in the table to the sheet's cell.
    pub fn locate(&self, error: Error, table: &Store) -> Failure {
        let Some((line, column)) = error.line().zip(error.column()) else {
            return error.into();
        };
        let text = BufReader::new(table.reader())
            .lines()
            .nth(line as usize - 1);
        let before: String = text
            .and_then(Result::ok)
            .unwrap_or_default()
            .chars()
            .take(column as usize - 1)
            .collect();
        let fields_before = before
            .split('"')
            .step_by(2)
            .map(|unquoted| unquoted.matches(';').count());
        let cell = cell_name(
            line as u32 - 1,
            self.first_col + fields_before.sum::<usize>() as u32,
        );
        let failure = Failure::usage(format!(
            "sheet {}, cell {cell}: {}",
            self.name,
            error.message()
        ));
        match error.help() {
            Some(help) => failure.help(help),
            None => failure,
        }
    }
}
