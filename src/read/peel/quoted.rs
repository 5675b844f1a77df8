//! Several rows inside one pair of quotes, as in Python's `"""` or a shell's `printf '…\n…'`.

use super::labels::is_row;
use super::{Edit, FENCE};

/// The longer marks first.
const QUOTES: [&str; 6] = ["\"\"\"", "'''", "```", "\"", "'", "`"];
const ESCAPED_LINE_END: &str = "\\n";

/// The quotes become a fence. There must be no others of their kind, which could hold more rows.
pub(super) fn block(text: &str) -> Vec<Edit> {
    let edits = |quote: &str| {
        let [before, inner, _] = text.splitn(4, quote).collect::<Vec<_>>()[..] else {
            return None;
        };
        let lines = inner.lines().flat_map(|line| line.split(ESCAPED_LINE_END));
        let rows: Vec<&str> = lines.filter(|line| !line.trim().is_empty()).collect();
        let is_cells = |row: &&str| is_row(row) && !row.contains(['[', '{', '(']);
        let is_fenced = quote == "```" && inner.starts_with(['\r', '\n']) && inner.ends_with('\n');
        if rows.len() < 2 || !rows.iter().all(is_cells) || is_fenced {
            return None;
        }
        let start = before.len() + quote.len();
        let end = start + inner.len();
        let line_ends = inner.match_indices(ESCAPED_LINE_END);
        let mut edits = vec![(before.len()..start, FENCE)];
        edits.extend(line_ends.map(|(at, mark)| (start + at..start + at + mark.len(), "\n")));
        edits.push((end..end + quote.len(), FENCE));
        Some(edits)
    };
    QUOTES.into_iter().find_map(edits).unwrap_or_default()
}
