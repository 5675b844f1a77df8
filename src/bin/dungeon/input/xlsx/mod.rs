//! Workbooks. A sheet is written out as a table, a line a row, so that one reader
//! judges titles, headers and labels for text and workbooks alike.

mod package;
mod used;

use std::io::{BufRead, BufReader, Write};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use dungeon_game::Error;

use super::store::{Overflow, Spool, Store, StoreReader};
use crate::failure::Failure;
use package::Package;
use used::UsedRange;

const MAX_ROW: u32 = 1 << 20;
const MAX_TEXT_CHARS: usize = 100;

type Book<'a> = Xlsx<BufReader<StoreReader<'a>>>;
/// A row and a column, from 0.
type Place = (u32, u32);

/// Where the table came from, to name cells as the user knows them.
pub struct Sheet {
    name: String,
    first_col: u32,
    pub notes: Vec<String>,
}

fn broken(cause: impl std::fmt::Display) -> Failure {
    Failure::usage(format!("not a readable .xlsx workbook: {cause}"))
        .help("save it again as .xlsx or CSV")
}

/// The first sheet that has numbers, as a table. Hidden sheets come last, and so do
/// sheets that are mostly words, like a cover with a date.
pub fn to_table(
    bytes: StoreReader<'_>,
    skip_rows: usize,
    overflow: Overflow,
) -> Result<(Sheet, Store), Failure> {
    let mut package = Package::open(bytes.clone())?;
    let mut book = Xlsx::new(BufReader::new(bytes)).map_err(broken)?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
    let (mut chosen, has_siblings) = (None, sheets.len() > 1);
    for sheet in sheets {
        let hidden = package.hidden_in(&sheet.name)?;
        let used = UsedRange::of(&mut book, &sheet.name, skip_rows)?;
        let Some(used) = used.filter(|used| used.numbers > 0) else {
            continue;
        };
        let is_cover = used.numbers == 1 && used.values > 2;
        if chosen.is_none() || !is_cover {
            chosen = Some((sheet.name, used, hidden));
        }
        if !is_cover {
            break;
        }
    }
    let (name, used, hidden) =
        chosen.ok_or_else(|| Failure::usage("no grid found: no sheet has numbers"))?;
    let mut notes = Vec::from_iter(has_siblings.then(|| format!("read the sheet {name}")));
    notes.extend(used.check_formulas(&name, package.wants_calculating()?)?);
    notes.extend(hidden.notes(used.first, used.last));
    let table = write_table(&mut book, &name, &used, overflow)?;
    let first_col = used.first.1;
    Ok((
        Sheet {
            name,
            first_col,
            notes,
        },
        table,
    ))
}

/// Gives `visit` each cell's place and value, and whether it has a formula.
fn for_each_cell(
    book: &mut Book<'_>,
    sheet: &str,
    mut visit: impl FnMut(Place, &DataRef<'_>, bool) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(broken)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(broken)? {
        if cell.formula.is_some() || !is_blank(&cell.value) {
            visit(cell.pos, &cell.value, cell.formula.is_some())?;
        }
    }
    Ok(())
}

fn is_blank(value: &DataRef<'_>) -> bool {
    *value == DataRef::Empty || text_of(value).is_some_and(|text| text.trim().is_empty())
}

fn text_of<'a>(value: &'a DataRef<'_>) -> Option<&'a str> {
    match value {
        DataRef::String(text) => Some(text),
        DataRef::SharedString(text) => Some(text),
        _ => None,
    }
}

fn write_table(
    book: &mut Book<'_>,
    sheet: &str,
    used: &UsedRange,
    overflow: Overflow,
) -> Result<Store, Failure> {
    let mut table = Spool::new(overflow);
    let (mut line, mut at) = (String::new(), (0, used.first.1));
    let mut move_to = |line: &mut String, (row, col): Place| {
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
    for_each_cell(book, sheet, |place, value, _| {
        if !is_blank(value) {
            move_to(&mut line, place)?;
            line += &field(value);
        }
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

/// Like `B3`.
fn cell_name((row, col): Place) -> String {
    format!("{}{}", column_name(col), u64::from(row) + 1)
}

fn column_name(col: u32) -> String {
    let (mut letters, mut left) = (String::new(), u64::from(col) + 1);
    while left > 0 {
        letters.insert(0, char::from(b'A' + ((left - 1) % 26) as u8));
        left = (left - 1) / 26;
    }
    letters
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
        let cell = cell_name((
            line as u32 - 1,
            self.first_col + fields_before.sum::<usize>() as u32,
        ));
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
