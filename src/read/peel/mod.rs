//! Takes off what was wrapped around a grid, so that the readers see rows and cells.
//!
//! Each layer looks at the text and gives a list of edits. The edits keep track of where
//! every byte came from, so an error still points into the text as the user gave it.

mod labels;
mod markup;
mod picture;
mod prefix;
mod quoted;
mod terminal;

use std::borrow::Cow;
use std::ops::Range;

use super::text::{Span, Text};

/// Wrappers come with pastes. A longer text is read as it is, in constant memory.
const MAX_BYTES: u64 = 1 << 20;

const FENCE: &str = "\n```\n";

/// Some bytes of the text, and what to put in their place. A layer gives them in order.
type Edit = (Range<usize>, &'static str);
type Layer = fn(&str) -> Vec<Edit>;

/// The outermost first.
const MARKUP: [Layer; 4] = [terminal::codes, markup::html, markup::latex, quoted::block];
/// These could be a table's first column. So could the labels of rows, which come off last.
const MARGINS: [Layer; 4] = [
    prefix::quotations,
    prefix::comments,
    prefix::quoted_rows,
    picture::route_marks,
];

pub(super) struct Peeled {
    pub text: String,
    pub origin: Origin,
    pub doubt: Option<Doubt>,
}

/// A place where the given text says that its rows are not meant as they stand.
pub(super) struct Doubt {
    pub span: Span,
    pub message: &'static str,
    pub remedy: &'static str,
}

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
pub(super) fn peel(text: &mut Text<'_>, may_cut_margins: bool) -> Option<Peeled> {
    let bytes = text.copy(&(0..MAX_BYTES + 1));
    if bytes.len() as u64 > MAX_BYTES {
        return None;
    }
    let rest = std::str::from_utf8(bytes.get(text.offset() as usize..)?).ok()?;
    let rest = rest.trim_start_matches('\u{feff}');
    let mut peeling = Peeling {
        text: rest.into(),
        start: (bytes.len() - rest.len()) as u32,
        offsets: None,
    };
    let mut doubt = markup::matrix_operator(rest).map(|range| Doubt {
        span: peeling.given_span(range),
        message: "{} may change the grid: arithmetic is not worked out",
        remedy: "paste the grid that results",
    });
    for layer in (MARKUP.iter()).chain(MARGINS.iter().filter(|_| may_cut_margins)) {
        peeling.apply(&layer(&peeling.text));
    }
    if may_cut_margins {
        let labels = labels::row_labels(&peeling.text);
        doubt = doubt.or(labels.doubt.map(|(range, message)| Doubt {
            span: peeling.given_span(range),
            message,
            remedy: "write the rows from the top down, with no labels",
        }));
        peeling.apply(&labels.edits);
    }
    let (offsets, text) = (peeling.offsets?, peeling.text.into_owned());
    let origin = Origin { bytes, offsets };
    Some(Peeled {
        text,
        origin,
        doubt,
    })
}

struct Peeling<'a> {
    text: Cow<'a, str>,
    /// Where the text starts in what was given.
    start: u32,
    /// Where each byte stood, once there has been an edit.
    offsets: Option<Vec<u32>>,
}

impl Peeling<'_> {
    fn given_offset(&self, at: usize) -> u32 {
        (self.offsets.as_ref()).map_or(self.start + at as u32, |offsets| offsets[at])
    }

    fn given_span(&self, range: Range<usize>) -> Span {
        self.given_offset(range.start).into()..u64::from(self.given_offset(range.end - 1)) + 1
    }

    fn apply(&mut self, edits: &[Edit]) {
        if edits.is_empty() {
            return;
        }
        let (mut edited, mut moved, mut from) = (String::new(), Vec::new(), 0);
        let end = (self.text.len()..self.text.len(), "");
        for (range, replacement) in edits.iter().chain([&end]) {
            edited.extend([&self.text[from..range.start], replacement]);
            let sources = (from..range.start).chain(replacement.bytes().map(|_| range.start));
            moved.extend(sources.map(|at| self.given_offset(at)));
            from = range.end;
        }
        (self.text, self.offsets) = (edited.into(), Some(moved));
    }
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
