//! What stands in the margin of every row: quote marks, comment marks and labels.

use super::{Edit, lines};
use crate::read::chars::{comment_mark_len, plain};
use crate::read::sketch::Sketch;
use crate::read::text::LOOKAHEAD;
use crate::read::words::{Meaning, meaning};

const MAX_LABEL_BYTES: usize = 100;

/// The `>` of a quoted mail, and the prompts of Python.
pub(super) fn quotations(text: &str) -> Vec<Edit> {
    let (mut edits, mut after_prompt) = (Vec::new(), false);
    for (start, line) in lines(text) {
        let is_quoted = line.trim_start().starts_with('>');
        let goes_on = after_prompt && line.starts_with("... ");
        after_prompt = goes_on || line.starts_with(">>> ");
        if is_quoted {
            let margin = line.len() - line.trim_start_matches(['>', ' ']).len();
            let marks = line[..margin].trim_end().len();
            edits.push((start..start + marks, ""));
        } else if goes_on {
            edits.push((start..start + 3, ""));
        }
    }
    edits
}

/// The comment marks, if there are cells only in comments.
pub(super) fn comments(text: &str) -> Vec<Edit> {
    let (mut edits, mut hides_cells) = (Vec::new(), false);
    for (start, line) in lines(text) {
        let content = line.trim_start();
        let mark = comment_mark_len(content.as_bytes());
        let rest = &content.as_bytes()[mark.unwrap_or(0)..];
        let sketch = Sketch::of(&rest[..rest.len().min(LOOKAHEAD)]);
        let has_cells = (sketch.run.len() > 1 && !sketch.mentions_place())
            || sketch.is_bare()
            || (sketch.numbers > 0 && (content.contains("[[") || content.contains("{{")));
        // `#,1,2` and `####` are cells of a table.
        match mark.filter(|_| !matches!(rest, [b',' | b';' | b'|', ..])) {
            Some(mark) => {
                edits.push((start..start + line.len() - content.len() + mark, ""));
                hides_cells |= has_cells;
            }
            None if has_cells => return Vec::new(),
            None => {}
        }
        if let Some(kept) = line.trim_end().strip_suffix("*/")
            && edits
                .last()
                .is_none_or(|(last, _)| last.end <= start + kept.len())
        {
            edits.push((start + kept.len()..start + line.len(), ""));
        }
    }
    if hides_cells { edits } else { Vec::new() }
}

/// Quotes or backticks around each whole row.
pub(super) fn quoted_rows(text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (start, line) in lines(text) {
        let content = line.trim_end().trim_end_matches(',').trim_start();
        let inner = ['"', '\'', '`'].into_iter().find_map(|quote| {
            content
                .strip_prefix(quote)?
                .strip_suffix(quote)
                .filter(|row| is_row(row))
        });
        // `"1,000"` and `"2,5"` are one cell each.
        let is_one_cell = |row: &str| {
            let groups = row.split(',').skip(1);
            !row.contains([' ', '\t', ';'])
                && (groups.clone().count() < 2 || groups.into_iter().all(|it| it.len() == 3))
        };
        match inner {
            Some(row) if !is_one_cell(row) => {
                let open = start + line.len() - line.trim_start().len();
                edits.push((open..open + 1, ""));
                edits.push((open + 1 + row.len()..start + line.len(), ""));
            }
            _ if content.starts_with(['[', ']', '{', '}'])
                || content.ends_with(['[', '{', '(']) =>
            {
                return Vec::new();
            }
            _ => {}
        }
    }
    edits
}

/// Labels that count the rows, like `Row 0:`, `2.` and `d[1] =`; bullets; a log's stamps.
pub(super) fn row_labels(text: &str) -> Vec<Edit> {
    let lines: Vec<(usize, &str)> = lines(text)
        .filter(|(_, line)| !line.trim().is_empty())
        .collect();
    let rows: Vec<Option<Labelled<'_>>> = lines
        .iter()
        .map(|&(at, line)| Labelled::of(at, line))
        .collect();
    let mut edits = Vec::new();
    let alike = |a: &Option<Labelled<'_>>, b: &Option<Labelled<'_>>| {
        a.as_ref().map(|a| &a.pattern) == b.as_ref().map(|b| &b.pattern)
    };
    for block in rows.chunk_by(alike) {
        let block: Vec<&Labelled<'_>> = block.iter().flatten().collect();
        if let [row] = block[..]
            && row.introduces_grid()
        {
            edits.push((
                row.start + row.label.len()..row.start + row.label.len() + 1,
                "\n",
            ));
        } else if are_row_labels(&block) {
            edits.extend(
                block
                    .iter()
                    .map(|row| (row.start..row.start + row.label.len(), "")),
            );
        }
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
                '.' | ')' | ']' | '|' | '>' | '→' | '*' | '•' | '-' => {
                    row.starts_with([' ', '\t'])
                }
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

fn are_row_labels(rows: &[&Labelled<'_>]) -> bool {
    let Some(first) = rows.first() else {
        return false;
    };
    let mut names = first.label.split(|next: char| !next.is_alphanumeric());
    let names_dungeon = names.any(|name| meaning(name.as_bytes()) == Meaning::Dungeon);
    let is_result = Sketch::of(first.label.as_bytes()).topic == Some(Meaning::Result);
    let counts = matches!(first.numbers[..], [from @ (0 | 1)] if (rows.iter().zip(from..)).all(|(row, wanted)| row.numbers == [wanted]));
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
        // R's `[1,]`, and a table's own first column, are left to the table reader.
        pattern => counts && !pattern.ends_with(",]"),
    }
}

/// Numbers with separators between them, in at most one pair of brackets.
fn is_row(text: &str) -> bool {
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
