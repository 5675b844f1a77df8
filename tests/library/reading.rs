//! What the tests of both careful readers share, and what is common to the readers.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use dungeon_game::{Error, ErrorKind, Grid, Reader};

pub const SAMPLE: [[i32; 3]; 3] = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];

pub type Rows<'a> = &'a [&'a [i32]];

/// Fails with every text that does not give its grids.
pub fn assert_reads<'a>(cases: impl IntoIterator<Item = (&'a str, &'a [Rows<'a>])>) {
    let mut faults = String::new();
    for (text, wanted) in cases {
        let wanted: Vec<Grid> = wanted
            .iter()
            .map(|rows| Grid::from_rows(rows).unwrap())
            .collect();
        match Reader::new().grids(text) {
            Ok(grids) if grids == wanted => {}
            Ok(grids) => faults += &format!("{text:?}\n    gave {grids:?}\n"),
            Err(error) => faults += &format!("{text:?}\n    gave {error}\n"),
        }
    }
    assert!(faults.is_empty(), "\n{faults}");
}

pub fn assert_sample(texts: &[&str]) {
    let sample: Rows<'_> = &[&SAMPLE[0], &SAMPLE[1], &SAMPLE[2]];
    let grids = [sample];
    assert_reads(texts.iter().map(|&text| (text, &grids[..])));
}

/// Fails with every text that is not refused with those words in the message or its help.
pub fn assert_refused(cases: &[(&str, &str)]) {
    let mut faults = String::new();
    for (text, words) in cases {
        match Reader::new().grids(text) {
            Err(error) if format!("{error} {}", error.help().unwrap()).contains(words) => {}
            Err(error) => faults += &format!("{text:?}\n    gave {error}, not {words:?}\n"),
            Ok(grids) => faults += &format!("{text:?}\n    gave {grids:?}\n"),
        }
    }
    assert!(faults.is_empty(), "\n{faults}");
}

fn error_of(text: &str) -> Error {
    text.parse::<Grid>().unwrap_err()
}

#[test]
fn numbers_are_read_exactly() {
    let spellings = [
        ("-2147483648", i32::MIN),
        ("+2147483647", i32::MAX),
        ("-0", 0),
        ("1.5e1", 15),
        ("2.147483647E+09", i32::MAX),
        ("1200e-2", 12),
        ("0e99999999999", 0),
        ("3.", 3),
        ("1_000", 1000),
        ("–４２", -42),
        ("\"7\"", 7),
    ];
    for (spelling, value) in spellings {
        for text in [format!("[[{spelling}]]"), format!("{spelling}\n")] {
            assert_eq!(text.parse::<Grid>().unwrap().cells(), [value], "{text}");
        }
    }
    let faulty = [
        "2147483648",
        "-2147483649",
        "1e10",
        "1.0000000000000000001",
        "1e-400",
        "1e",
        "0x10",
        "1-2",
        "1..2",
    ];
    for spelling in faulty {
        for text in [format!("[[0,{spelling}]]"), format!("0,0\n0,{spelling}\n")] {
            let error = error_of(&text);
            assert_eq!(error.kind(), ErrorKind::BadCell, "{text}");
            assert!(error.message().contains(spelling), "{error}");
        }
    }
}

#[test]
fn places_count_characters_and_any_line_end() {
    for line_end in ["\n", "\r\n", "\r"] {
        let error = error_of(&["\u{feff}# é", "[[1,2],", " [−3,x]]"].join(line_end));
        assert_eq!((error.line(), error.column()), (Some(3), Some(6)));
        assert_eq!(error.excerpt(), Some((" [−3,x]]", 7..8)));
    }
}

#[test]
fn an_excerpt_is_short_and_cannot_steer_a_terminal() {
    let long = "1,".repeat(100_000);
    let error = error_of(&format!("[[{long}\x1b[2J\u{202e},{long}1]]"));
    let (excerpt, _) = error.excerpt().unwrap();
    assert!(
        excerpt.len() < 120 && excerpt.contains("\\u{1b}"),
        "{excerpt}"
    );
    assert!(!format!("{error}{excerpt}").contains(['\x1b', '\u{202e}']));
    assert_eq!(error.column(), Some(200_003));
}

#[test]
fn overlong_numbers_are_never_split_into_cells() {
    for number in [
        "9".repeat(5000),
        format!("1.{}1", "0".repeat(5000)),
        "0".repeat(5000),
    ] {
        for text in [
            format!("[[{number}]]"),
            format!("{number}\n"),
            format!("1,{number}\n"),
        ] {
            assert_eq!(error_of(&text).kind(), ErrorKind::BadCell);
        }
    }
}

#[test]
fn parse_wants_exactly_one_grid() {
    assert_eq!(error_of("[[1]]\n[[2]]").kind(), ErrorKind::Ambiguous);
    assert_eq!(error_of(" \n").kind(), ErrorKind::Empty);
}

/// Gives `left` bytes, then fails.
struct Failing {
    text: Cursor<String>,
    left: usize,
}

impl Read for Failing {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let len = bytes.len().min(self.left);
        if len == 0 {
            return Err(io::Error::other("the disk is gone"));
        }
        self.left -= len;
        self.text.read(&mut bytes[..len])
    }
}

impl Seek for Failing {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.text.seek(to)
    }
}

#[test]
fn a_failed_read_is_not_the_end_of_the_grid() {
    let text = Cursor::new("-1,-2,-3\n".repeat(50_000));
    let error = Reader::new()
        .read(Failing { text, left: 90_000 }, |_| Ok(()))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
}
