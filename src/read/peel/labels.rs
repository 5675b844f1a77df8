//! Labels that count the rows, like `Row 0:`, `2.` and `d[1] =`; bullets; a log's stamps.

use super::{Edit, lines};
use crate::read::chars::plain;
use crate::read::sketch::Sketch;
use crate::read::words::{Meaning, meaning};

const MAX_LABEL_BYTES: usize = 100;

pub(super) fn row_labels(text: &str) -> Vec<Edit> {
    let lines = lines(text).filter(|(_, line)| !line.trim().is_empty());
    let rows = lines.map(|(start, line)| Labelled::of(start, line));
    let (mut edits, mut block) = (Vec::new(), Vec::<Labelled<'_>>::new());
    for row in rows.chain([None]) {
        if block.last().map(|last| &last.pattern) != row.as_ref().map(|row| &row.pattern) {
            match &block[..] {
                [row] if row.introduces_grid() => edits.push((row.end()..row.end() + 1, "\n")),
                rows if are_row_labels(rows) => {
                    edits.extend(rows.iter().map(|row| (row.start..row.end(), "")));
                }
                _ => {}
            }
            block.clear();
        }
        block.extend(row);
    }
    edits
}

/// A line that is a label and then a row.
struct Labelled<'a> {
    start: usize,
    label: &'a str,
    row: &'a str,
    /// The label, with a 0 for each number in it.
    pattern: String,
    numbers: Vec<u64>,
}

impl<'a> Labelled<'a> {
    /// The label is the shortest that leaves a row.
    fn of(start: usize, line: &'a str) -> Option<Self> {
        let mut ends = line
            .char_indices()
            .take_while(|&(at, _)| at < MAX_LABEL_BYTES);
        let (label, row) = ends.find_map(|(at, last)| {
            let (label, row) = line.split_at(at + last.len_utf8());
            let ends_label = match last {
                ':' | '=' => {
                    !row.starts_with(|next: char| next.is_ascii_digit())
                        || label.starts_with(char::is_alphabetic)
                }
                // Before one number, a bar parts two cells.
                '|' => row.trim().contains([' ', ',']),
                '.' | ')' | ']' | '>' | '→' | '*' | '•' | '-' => row.starts_with([' ', '\t']),
                // `Row 1`, or the level that ends a log's stamp.
                '0'..='9' => row.starts_with(' ') && is_counted_word(label),
                _ => last.is_alphabetic() && row.starts_with(' ') && label.contains(':'),
            };
            // In `1. 2. 3.` the points belong to the numbers.
            let is_float = last == '.' && row.contains('.');
            (ends_label && !is_float && is_row(row)).then_some((label, row))
        })?;
        let parts: Vec<&str> = label.split(|next: char| !next.is_ascii_digit()).collect();
        let mut pattern: Vec<char> = label
            .chars()
            .map(|it| if it.is_ascii_digit() { '0' } else { it })
            .collect();
        pattern.dedup_by(|a, b| a == b && "0 ".contains(*a));
        let pattern = String::from_iter(pattern);
        Some(Self {
            start,
            label,
            row,
            // Numbers are padded to one width, but a bullet's indent is its depth.
            pattern: if pattern.contains('0') {
                pattern.replace(' ', "")
            } else {
                label.to_owned()
            },
            numbers: parts.iter().filter_map(|part| part.parse().ok()).collect(),
        })
    }

    fn end(&self) -> usize {
        self.start + self.label.len()
    }

    /// As `Input:` does, with the first row on its line.
    fn introduces_grid(&self) -> bool {
        let name = self.label.trim_end_matches([':', '=', ' ']);
        meaning(name.as_bytes()) == Meaning::Dungeon
            && name.chars().all(char::is_alphabetic)
            && self.row.starts_with(' ')
            && !self.row.contains(['[', '{', '('])
            && Sketch::of(self.row.as_bytes()).numbers > 1
    }
}

fn is_counted_word(label: &str) -> bool {
    let word = label
        .trim_start()
        .trim_end_matches(|last: char| last.is_ascii_digit());
    word.strip_suffix(' ')
        .is_some_and(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
}

fn are_row_labels(rows: &[Labelled<'_>]) -> bool {
    let Some(first) = rows.first() else {
        return false;
    };
    let mut names = first.label.split(|next: char| !next.is_alphanumeric());
    let names_dungeon = names.any(|name| meaning(name.as_bytes()) == Meaning::Dungeon);
    let is_result = Sketch::of(first.label.as_bytes()).topic == Some(Meaning::Result);
    let counts_from = |from| (rows.iter().zip(from..)).all(|(row, wanted)| row.numbers == [wanted]);
    let counts = counts_from(0) || counts_from(1);
    match first.pattern.trim_start() {
        _ if rows.len() < 2 || is_result => false,
        // A bullet before a positive number could be its sign.
        "-" => {
            rows.iter()
                .any(|row| row.row.trim_start().starts_with(|next| plain(next) == '-'))
                && rows.iter().all(|row| !row.row.contains('['))
        }
        "*" | "•" | "0." | "0)" => true,
        pattern if pattern.contains("0:0:0") => true,
        // `Test 1: [1, 2]` is a whole dungeon, and `grid[1] = [1, 2]` a row of one.
        pattern if names_dungeon => counts && pattern.contains("[0]"),
        // R's `[1,]` is left to the table reader, with its header.
        pattern => counts && !pattern.ends_with(",]"),
    }
}

/// Numbers with separators between them, in at most one pair of brackets.
pub(super) fn is_row(text: &str) -> bool {
    let text = text.trim().trim_end_matches([',', ';']);
    let pairs = [('[', ']'), ('{', '}'), ('(', ')')];
    let inner = pairs
        .iter()
        .find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    let cells = inner.unwrap_or(text);
    let is_part =
        |next: char| next.is_ascii_digit() || next.is_whitespace() || "-+.,;".contains(plain(next));
    cells.chars().all(is_part)
        && cells.contains(|next: char| next.is_ascii_digit())
        && !cells.starts_with([',', ';'])
        && !cells.contains("- ")
}
