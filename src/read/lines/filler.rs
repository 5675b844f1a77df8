//! Lines that hold no cells: blanks, comments, rules and fences, and the end of an example.

use crate::error::{Error, ErrorKind};
use crate::read::chars::{is_blank, is_line_end, plain, run_len};
use crate::read::text::{Span, Text};

/// Moves to the next line that may hold cells. False if there is none.
pub(super) fn next_line(text: &mut Text<'_>) -> bool {
    loop {
        let start = text.offset();
        match text.ahead() {
            [] => return false,
            [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => return true,
            bytes if starts_output(bytes) => return false,
            _ => {}
        }
        if !is_comment(text.ahead()) && !is_blank_or_rule(text) {
            text.seek(start);
            return true;
        }
        text.skip_line();
    }
}

/// Whether the line starts with one of the phrases, as in `**Sample Output:**`.
fn starts_with_any(bytes: &[u8], phrases: &[&str]) -> bool {
    let bytes = &bytes[run_len(bytes, |next| is_blank(next) || next == '*')..];
    let strip = |bytes: &[u8], word: &str| {
        bytes
            .get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
    };
    let bytes = if strip(bytes, "sample ") {
        &bytes["sample ".len()..]
    } else {
        bytes
    };
    phrases.iter().any(|phrase| strip(bytes, phrase))
}

/// Unlike a header such as `output,x,y`, a heading ends at a colon or has no separator.
fn starts_output(bytes: &[u8]) -> bool {
    if !starts_with_any(bytes, &["output", "expected output", "explanation"]) {
        return false;
    }
    let phrase = run_len(bytes, |next| !is_line_end(next) && !":,;|\t".contains(next));
    let is_short = bytes[..phrase]
        .trim_ascii()
        .split(|&byte| byte == b' ')
        .count()
        <= 3;
    is_short && matches!(bytes.get(phrase), None | Some(b':' | b'\n' | b'\r'))
}

fn is_comment(bytes: &[u8]) -> bool {
    let bytes = &bytes[run_len(bytes, is_blank)..];
    let hashes = run_len(bytes, |next| next == '#');
    // `#N/A`, `#REF!` and `####` are what a spreadsheet shows for a broken cell.
    let word = &bytes[hashes..][..run_len(&bytes[hashes..], |next| {
        !is_blank(next) && !",;|\r\n".contains(next)
    })];
    let is_broken_cell = word.starts_with(b"N/A")
        || word.ends_with(b"!")
        || word.ends_with(b"?")
        || matches!(bytes.get(hashes), Some(b',' | b';' | b'\t' | b'|'));
    (hashes > 0 && !is_broken_cell)
        || [&b"//"[..], b"```", b"~~~", b"% "]
            .iter()
            .any(|mark| bytes.starts_with(mark))
}

/// Passes a line of bare separators, or a rule like `|---|:-:|`, up to its end.
fn is_blank_or_rule(text: &mut Text<'_>) -> bool {
    let is_stroke = |next| {
        matches!(
            plain(next),
            '-' | '=' | '_' | ':' | '+' | '\u{2500}'..='\u{257f}'
        )
    };
    let (mut has_strokes, mut has_long_stroke, mut has_commas, mut previous) =
        (false, false, false, ' ');
    loop {
        let len = run_len(text.ahead(), |next| {
            has_strokes |= is_stroke(next);
            // A lone dash is how spreadsheets show a zero or a gap.
            has_long_stroke |= is_stroke(next) && (is_stroke(previous) || previous == '|');
            has_commas |= ",;\"".contains(next);
            previous = next;
            is_stroke(next) || is_blank(next) || ",;|\"".contains(plain(next))
        });
        if len == 0 {
            break;
        }
        text.advance(len);
    }
    let whole_line = matches!(text.ahead(), [] | [b'\n' | b'\r', ..]);
    whole_line && (!has_strokes || (has_long_stroke && !has_commas))
}

/// After the last line of cells: the note for an example's output, if that is what follows.
pub(super) fn ending(text: &mut Text<'_>) -> Result<Option<String>, Error> {
    let start = text.offset();
    while text.skip_line() {
        if starts_with_any(text.ahead(), &["input"]) {
            let line = rest_of_line(text);
            let error = text.fault(ErrorKind::Syntax, &line, "{} starts a second example");
            return Err(
                error.with_help("give one example at a time, or write the grids in brackets")
            );
        }
    }
    Ok((text.offset() > start).then(|| {
        format!(
            "skipped the example's output, from line {}",
            text.line_of(start)
        )
    }))
}

pub(super) fn rest_of_line(text: &mut Text<'_>) -> Span {
    let start = text.offset();
    text.skip_to_line_end();
    start..text.offset()
}
