//! Texts as people paste them, from the files in `pastes/`.
//!
//! Each case starts with a line `@@ read`, and then the grids that it holds unless that is
//! `GRID`; or with `@@ refused`, and then words that the error must have.

use dungeon_game::{Format, Grid, Reader};

const GRID: &str = "[[-3,5,-8,2],[-6,-2,7,-4],[4,-9,-1,-5]]";

fn check(file: &str) {
    let (mut faults, file) = (String::new(), format!("\n{file}"));
    for case in file.split("\n@@ ").skip(1) {
        let (heading, text) = case.split_once('\n').unwrap();
        let (verb, wanted) = heading.split_once(' ').unwrap_or((heading, ""));
        let grids = || -> Vec<Grid> {
            let json = if wanted.is_empty() { GRID } else { wanted };
            let rows = |grid| serde_json::from_str::<Vec<Vec<i32>>>(grid).unwrap();
            json.split(' ')
                .map(|grid| Grid::from_rows(&rows(grid)).unwrap())
                .collect()
        };
        for text in [text.to_owned(), text.replace('\n', "\r\n") + "\r\n"] {
            match (verb, Reader::new().grids(&text)) {
                ("read", Ok(found)) if found == grids() => {}
                ("refused", Err(error))
                    if format!("{error} {}", error.help().unwrap()).contains(wanted) => {}
                (_, outcome) => faults += &format!("@@ {heading}\n{text}\n    gave {outcome:?}\n"),
            }
        }
    }
    assert!(faults.is_empty(), "\n{faults}");
}

#[test]
fn among_prose_and_other_lists() {
    check(include_str!("pastes/prose.txt"));
}

#[test]
fn as_programs_print_them() {
    check(include_str!("pastes/prints.txt"));
}

#[test]
fn in_margins_and_markup() {
    check(include_str!("pastes/wrappers.txt"));
}

#[test]
fn in_code_that_may_change_them() {
    check(include_str!("pastes/code.txt"));
}

#[test]
fn under_labels_that_say_what_the_rows_are() {
    check(include_str!("pastes/labels.txt"));
}

#[test]
fn a_named_format_reads_labelled_rows_as_typed() {
    for (format, text) in [
        (Format::Table, "Row 2: -1 2\nRow 1: 3 -4"),
        (Format::Table, "r2,-1,2\nr1,3,-4"),
        (Format::Nested, "r1 = [-1, 2]\nr2 = [3, -4]\nd = (r2, r1)"),
        (Format::Nested, "r1 = [-1, 2]\nr2 = [3, -4]\nd = [r2, r1]"),
        (Format::Nested, "[[-1, 2], # ...\n[3, -4]]"),
    ] {
        assert!(Reader::new().grids(text).is_err(), "{text}");
        let grids = Reader::new().format(format).grids(text).unwrap();
        assert_eq!(grids[0].cells(), [-1, 2, 3, -4], "{text}");
    }
}

#[test]
fn colours_and_unicode_line_ends() {
    let wanted: Grid = "[[-12,3],[4,-5]]".parse().unwrap();
    for text in [
        "\x1b[1;32m[-12]\x1b[0m \x1b[1;32m[ 3]\x1b[0m\n  4 \x1b[1;32m[-5]\x1b[0m",
        "-1\x1b[01;31m\x1b[K2\x1b[m\x1b[K,3\n4,-5",
        "-12 3\u{2028}4 -5",
        "-12,3\u{85}4,-5\u{2029}",
    ] {
        assert_eq!(text.parse::<Grid>().unwrap(), wanted, "{text:?}");
    }
}

#[test]
fn a_fault_under_a_wrapper_is_shown_as_it_was_typed() {
    let text = "<table>\n<tr><td>1</td><td>2</td></tr><tr><td>3</td><td>4o</td></tr></table>";
    let error = text.parse::<Grid>().unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(2), Some(48)));
    let (excerpt, offending) = error.excerpt().unwrap();
    assert!(excerpt.ends_with("<td>4o</td></tr></table>") && &excerpt[offending] == "4o");
}

#[test]
fn a_rival_is_shown_beside_the_grid_and_the_named_flag_settles_it() {
    let text = "-1 2\n3 -4\n\nor this:\n\n-5 -6 -7\n-8 -9 -1";
    let error = text.parse::<Grid>().unwrap_err();
    assert_eq!(
        (error.line(), error.other_place()),
        (Some(6), Some((1, "-1 2", 0..4)))
    );
    assert!(error.help().unwrap().contains("--format table"));
    let settled = Reader::new().format(Format::Table).grids(text);
    assert_eq!(settled.unwrap()[0].cells(), [-1, 2, 3, -4]);
}

#[test]
fn an_error_over_several_lines_quotes_only_the_first() {
    let error = Reader::new()
        .grids("int d[] = {\n-7, 6,\n-5, 10\n};")
        .unwrap_err();
    assert_eq!(error.excerpt(), Some(("int d[] = {", 10..11)));
}

#[test]
fn a_first_row_with_a_remark_is_never_offered_to_be_skipped() {
    let error = Reader::new()
        .grids("-7 -7 -6 <-\n1 2 3\n4 5 6")
        .unwrap_err();
    assert!(!error.help().unwrap().contains("--skip-rows"), "{error}");
}
