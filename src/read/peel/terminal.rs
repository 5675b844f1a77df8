//! What a terminal or an editor shows as colour, a line end or a tall bracket.

use super::{Edit, edits_at};

pub(super) fn codes(text: &str) -> Vec<Edit> {
    if text.is_ascii() && memchr::memchr2(0x1b, 0x0b, text.as_bytes()).is_none() {
        return Vec::new();
    }
    let is_mark = |next: char| !next.is_ascii() || matches!(next, '\x1b' | '\x0b');
    edits_at(text, is_mark, |rest| match rest.chars().next()? {
        '\x1b' => colour_len(rest).map(|len| (len, "")),
        end @ ('\x0b' | '\u{85}' | '\u{2028}' | '\u{2029}') => Some((end.len_utf8(), "\n")),
        bracket @ '⎛'..='⎦' => Some((bracket.len_utf8(), " ")),
        _ => None,
    })
}

/// Other escapes move the cursor, so the text is not what was seen.
fn colour_len(text: &str) -> Option<usize> {
    let rest = text.strip_prefix("\x1b[")?;
    let rest = rest.trim_start_matches(|next: char| next.is_ascii_digit() || ";:".contains(next));
    (rest.starts_with(['m', 'K'])).then(|| text.len() - rest.len() + 1)
}
