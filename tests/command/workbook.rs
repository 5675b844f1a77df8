//! Excel workbooks.

use rust_xlsxwriter::{Workbook, Worksheet};

use crate::Desk;

/// A sheet with the sample at B3, once `edit` has had its way.
fn sheet(edit: impl FnOnce(&mut Worksheet)) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet
        .write_row_matrix(2, 1, [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
        .unwrap();
    edit(&mut sheet);
    sheet
}

fn book(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut book = Workbook::new();
    sheets
        .into_iter()
        .for_each(|sheet| book.push_worksheet(sheet));
    book.save_to_buffer().unwrap()
}

fn with_text(row: u32, col: u16, text: &str) -> Vec<u8> {
    book([sheet(|sheet| assert!(sheet.write(row, col, text).is_ok()))])
}

#[test]
fn titles_headers_and_labels_are_skipped() {
    let labelled = sheet(|sheet| {
        sheet.write(0, 0, "Level 3; \"the crypt\"\n[1]").unwrap();
        sheet.write_row(1, 1, ["west", "middle", "east"]).unwrap();
        sheet.write_column(2, 0, ["a", "b", "c"]).unwrap();
        sheet.write(3, 2, " -10 ").unwrap();
    });
    Desk::new().solve(book([labelled]), &[]).prints("7\n");
}

#[test]
fn the_first_visible_sheet_with_numbers_is_read() {
    let (mut cover, mut hidden, mut column) =
        (Worksheet::new(), Worksheet::new(), Worksheet::new());
    cover.write(0, 0, "Levels").unwrap();
    hidden.write(0, 0, -99).unwrap().set_hidden(true);
    column.write_column(4, 7, [1, -3, 3]).unwrap();
    let ran = Desk::new().solve(book([cover, hidden, column, sheet(|_| {})]), &[]);
    ran.prints("3\n");
    assert!(ran.err.contains("Sheet3"));
}

#[test]
fn a_fault_is_named_by_its_cell() {
    let desk = Desk::new();
    desk.solve(with_text(3, 2, "x;y"), &[])
        .fails(2, "sheet Sheet1, cell C4");
    desk.solve(with_text(3, 2, " "), &[])
        .fails(2, "cell C4: a cell is empty");
    let fraction = sheet(|sheet| assert!(sheet.write(4, 3, 2.5).is_ok()));
    desk.solve(book([fraction]), &[])
        .fails(2, "cell D5: `2.5` is not a whole number");
    let numbered = book([sheet(|sheet| {
        assert!(sheet.write_row(1, 1, [0, 1, 2]).is_ok())
    })]);
    desk.solve(&numbered, &[]).fails(2, "--skip-rows 2");
    desk.solve(&numbered, &["--skip-rows", "2"]).prints("7\n");
}

#[test]
fn a_workbook_past_the_limit_or_broken_is_refused() {
    let desk = Desk::new();
    desk.solve(with_text(1_000_000, 16_000, "x"), &[])
        .fails(2, "10,000,000 cells");
    let whole = book([sheet(|_| {})]);
    desk.solve(&whole[..whole.len() / 2], &[])
        .fails(2, "not a readable");
    desk.solve(book([Worksheet::new()]), &[])
        .fails(2, "no sheet has numbers");
}
