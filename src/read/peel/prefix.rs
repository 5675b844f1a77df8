//! What stands in the margin of every row: quote marks and comment marks.

use super::labels::is_row;
use super::{Edit, lines};
use crate::read::chars::comment_mark_len;
use crate::read::sketch::Sketch;
use crate::read::text::LOOKAHEAD;

/// The `>` of a quoted mail, and the prompts of Python.
pub(super) fn quotations(text: &str) -> Vec<Edit> {
    // Alone, `>5` is a cell that is more than 5.
    let is_mail = lines(text)
        .filter(|(_, line)| line.starts_with('>'))
        .count()
        > 1;
    let (mut edits, mut after_prompt) = (Vec::new(), false);
    for (start, line) in lines(text) {
        let is_quoted = line
            .trim_start()
            .strip_prefix('>')
            .is_some_and(|rest| is_mail || rest.starts_with([' ', '>']));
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
    if lines(text).all(|(_, line)| comment_mark_len(line.trim_start().as_bytes()).is_none()) {
        return Vec::new();
    }
    let (mut edits, mut hides_grid, mut hidden_rows) = (Vec::new(), false, 0);
    for (start, line) in lines(text) {
        // In `/* 0 */ {1, 2}`, the cells are not in the comment.
        let after_comment = (line.trim_start().strip_prefix("/*"))
            .and_then(|rest| Some(rest.split_once("*/")?.1))
            .filter(|rest| !rest.trim().is_empty());
        let content = after_comment.unwrap_or(line).trim_start();
        let mark = comment_mark_len(content.as_bytes());
        let rest = &content.as_bytes()[mark.unwrap_or(0)..];
        let sketch = Sketch::of(&rest[..rest.len().min(LOOKAHEAD)]);
        let has_grid = sketch.numbers > 0 && (content.contains("[[") || content.contains("{{"));
        let has_cells =
            has_grid || sketch.is_bare() || (sketch.run.len() > 1 && !sketch.mentions_place());
        // `#,1,2` and `####` are cells of a table.
        match mark.filter(|_| !matches!(rest, [b',' | b';' | b'|', ..])) {
            Some(mark) => {
                edits.push((start..start + line.len() - content.len() + mark, ""));
                hides_grid |= has_grid || (has_cells && sketch.has_demon);
                hidden_rows += usize::from(has_cells);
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
    // One line like `# 3 3` is no grid.
    if hides_grid || hidden_rows > 1 {
        edits
    } else {
        Vec::new()
    }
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
