//! Takes off what was wrapped around a grid, so that the readers see rows and cells.
//!
//! Each layer looks at the text and gives a list of edits. The edits keep track of where
//! every byte came from, so an error still points into the text as the user gave it.

mod labels;
mod markup;
mod picture;
mod prefix;
mod terminal;

use std::ops::Range;

use super::text::{Span, Text};

/// Wrappers come with pastes. A longer text is read as it is, in constant memory.
const MAX_BYTES: u64 = 1 << 20;

/// Some bytes of the text, and what to put in their place. A layer gives them in order.
type Edit = (Range<usize>, &'static str);
type Layer = fn(&str) -> Vec<Edit>;

/// The outermost first.
const MARKUP: [Layer; 3] = [terminal::codes, markup::html, markup::latex];
/// These could be a table's first column.
const MARGINS: [Layer; 5] = [
    prefix::quotations,
    prefix::comments,
    prefix::quoted_rows,
    picture::route_marks,
    labels::row_labels,
];

/// The text that the user gave, and where in it each byte of the peeled text stood.
pub(super) struct Origin {
    bytes: Vec<u8>,
    offsets: Vec<u32>,
}

impl Origin {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn span_of(&self, span: &Span) -> Span {
        let at = |offset: u64| {
            let found = usize::try_from(offset)
                .ok()
                .and_then(|at| self.offsets.get(at));
            found.map_or(self.bytes.len(), |&at| at as usize)
        };
        let start = at(span.start);
        let end = if span.is_empty() {
            start
        } else {
            at(span.end - 1) + 1
        };
        match span.end {
            u64::MAX => start as u64..u64::MAX,
            _ => start as u64..end.min(self.bytes.len()) as u64,
        }
    }
}

/// The rest of the text without its wrappers, or `None` if it has none. The position stays.
pub(super) fn peel(text: &mut Text<'_>, may_cut_margins: bool) -> Option<(String, Origin)> {
    let bytes = text.copy(&(0..MAX_BYTES + 1));
    if bytes.len() as u64 > MAX_BYTES {
        return None;
    }
    let rest = std::str::from_utf8(bytes.get(text.offset() as usize..)?).ok()?;
    let rest = rest.trim_start_matches('\u{feff}');
    let mut peeled: Option<(String, Vec<u32>)> = None;
    for layer in MARKUP
        .iter()
        .chain(MARGINS.iter().filter(|_| may_cut_margins))
    {
        let edits = layer(peeled.as_ref().map_or(rest, |(text, _)| text));
        if edits.is_empty() {
            continue;
        }
        let (text, offsets) = peeled.unwrap_or_else(|| {
            let offsets = (bytes.len() - rest.len()) as u32..bytes.len() as u32;
            (rest.to_owned(), offsets.collect())
        });
        peeled = Some(apply(&text, &offsets, &edits));
    }
    peeled.map(|(text, offsets)| (text, Origin { bytes, offsets }))
}

fn apply(text: &str, offsets: &[u32], edits: &[Edit]) -> (String, Vec<u32>) {
    let (mut edited, mut moved, mut from) = (String::new(), Vec::new(), 0);
    for (range, replacement) in edits {
        edited.extend([&text[from..range.start], replacement]);
        moved.extend(&offsets[from..range.start]);
        moved.extend(replacement.bytes().map(|_| offsets[range.start]));
        from = range.end;
    }
    edited += &text[from..];
    moved.extend(&offsets[from..]);
    (edited, moved)
}

/// Each line with its offset, and without its end.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    text.split('\n').map(move |line| {
        let start = next;
        next += line.len() + 1;
        (start, line.trim_end_matches('\r'))
    })
}

/// Asks `edit` at each of the marks that no earlier edit covers. It sees the text from
/// there on, and gives a length to replace and its replacement.
fn edits_at(
    text: &str,
    is_mark: impl Fn(char) -> bool,
    mut edit: impl FnMut(&str) -> Option<(usize, &'static str)>,
) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    for (at, _) in text.match_indices(is_mark) {
        if edits.last().is_none_or(|(last, _)| last.end <= at)
            && let Some((len, replacement)) = edit(&text[at..])
        {
            edits.push((at..at + len, replacement));
        }
    }
    edits
}

/// The start of `text` up to and with `end`, if that comes soon.
fn through(text: &str, end: u8) -> Option<&str> {
    let near = &text.as_bytes()[..text.len().min(1000)];
    Some(&text[..=memchr::memchr(end, near)?])
}
