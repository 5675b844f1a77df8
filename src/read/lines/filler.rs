//! Lines that hold no cells: blanks, comments, rules and fences, and the end of an example.

use crate::error::{Error, ErrorKind};
use crate::read::chars::{is_blank, is_line_end, plain, run_len, starts_number};
use crate::read::collector::Collector;
use crate::read::sketch::Sketch;
use crate::read::text::{Span, Text};

/// Moves to the next line that may hold cells. False if there is none.
pub(super) fn next_line(text: &mut Text<'_>) -> bool {
    next_line_past(text, |_, _, _| {})
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filler {
    Blank,
    Comment,
    Fence,
    Rule,
}

/// As `next_line`, telling `passed` of each line on the way.
#[inline]
pub(super) fn next_line_past(
    text: &mut Text<'_>,
    mut passed: impl FnMut(&mut Text<'_>, Filler, Span),
) -> bool {
    loop {
        let start = text.offset();
        match text.ahead() {
            [] => return false,
            bytes if starts_number(bytes) => return true,
            bytes if starts_output(bytes) => return false,
            _ => {}
        }
        let Some(filler) = comment(text.ahead()).or_else(|| blank_or_rule(text)) else {
            text.seek(start);
            return true;
        };
        text.skip_to_line_end();
        let line = start..text.offset();
        passed(text, filler, line);
        text.skip_line();
    }
}

/// Whether the line that starts here is a sentence, a labelled value or a list of
/// another kind, and so may come after the last row.
pub(super) fn is_afterword(bytes: &[u8], stands_apart: bool) -> bool {
    let starts_as_cell = starts_number(bytes.trim_ascii_start());
    if starts_as_cell && !stands_apart {
        return false;
    }
    let line = Sketch::of(bytes);
    match starts_as_cell {
        true => line.is_prose() && line.run.len() < 2,
        false if line.is_prose() => true,
        false if line.run.len() < 2 => stands_apart && line.words > 0,
        false => stands_apart && line.has_brackets,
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

fn comment(bytes: &[u8]) -> Option<Filler> {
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
    if bytes.starts_with(b"```") || bytes.starts_with(b"~~~") {
        return Some(Filler::Fence);
    }
    let is_comment =
        (hashes > 0 && !is_broken_cell) || bytes.starts_with(b"//") || bytes.starts_with(b"% ");
    is_comment.then_some(Filler::Comment)
}

/// Passes a line of bare separators, or a rule like `|---|:-:|`, up to its end.
fn blank_or_rule(text: &mut Text<'_>) -> Option<Filler> {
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
    let filler = if has_strokes {
        Filler::Rule
    } else {
        Filler::Blank
    };
    (whole_line && (!has_strokes || (has_long_stroke && !has_commas))).then_some(filler)
}

/// After the last row: notes any text that follows. It is weighed like all that is left out.
pub(super) fn note_ending(text: &mut Text<'_>, collector: &mut Collector<'_>) -> Result<(), Error> {
    let (start, is_output) = (text.offset(), starts_output(text.ahead()));
    while text.skip_line() {
        if is_output && starts_with_any(text.ahead(), &["input"]) {
            let line = text.offset()..u64::MAX;
            let error = text.fault(ErrorKind::Syntax, &line, "{} starts a second example");
            return Err(
                error.with_help("give one example at a time, or write the grids in brackets")
            );
        }
    }
    if text.offset() > start {
        let what = if is_output {
            "the example's output"
        } else {
            "the text below the table"
        };
        collector.skipped(&format!("{what}, from line {}", text.line_of(start)));
    }
    Ok(())
}
