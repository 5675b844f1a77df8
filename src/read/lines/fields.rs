//! Splits a line into fields, and says what each one is.

use crate::read::chars::{first_char, is_blank, is_line_end, means_missing, plain, run_len};
use crate::read::number::{self, Flaw, Number, Setting};
use crate::read::text::{LOOKAHEAD, Span, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Bar,
    Tab,
    Semicolon,
    Comma,
    Blank,
}

impl Separator {
    /// The separator of the line that starts here. Of several, the rarer in numbers wins.
    pub fn of_line(bytes: &[u8]) -> Self {
        let line = &bytes[..memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())];
        let (mut found, mut at) = (Self::Blank, 0);
        let (mut quoted, mut bracketed, mut last_mark) = (false, false, ',');
        while let Some((next, len)) = first_char(&line[at..]) {
            let rest = &line[at + len..];
            let candidate = match plain(next) {
                '"' => {
                    quoted = !quoted;
                    None
                }
                _ if quoted => None,
                _ if is_blank(next) && starts_remark(rest) => break,
                '|' => Some(Self::Bar),
                // A tab after a comma, or at an end of the line, is only padding.
                '\t' if !",;".contains(last_mark) && !rest.trim_ascii().is_empty() => {
                    Some(Self::Tab)
                }
                ';' if !rest.trim_ascii().is_empty() => Some(Self::Semicolon),
                ',' if !bracketed => Some(Self::Comma),
                '[' | ']' => {
                    bracketed = next == '[';
                    None
                }
                _ => None,
            };
            found = candidate
                .filter(|&better| (better as u8) < found as u8)
                .unwrap_or(found);
            last_mark = if is_blank(next) {
                last_mark
            } else {
                plain(next)
            };
            at += len;
        }
        found
    }

    #[inline]
    fn is(self, character: char) -> bool {
        match self {
            Self::Bar => plain(character) == '|',
            Self::Tab => character == '\t',
            Self::Semicolon => plain(character) == ';',
            Self::Comma => plain(character) == ',',
            Self::Blank => is_blank(character),
        }
    }
}

/// A comment at the end of a line.
fn starts_remark(bytes: &[u8]) -> bool {
    matches!(bytes, [b'#', b' ', next, ..] if *next != b'|') || bytes.starts_with(b"//")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    /// `id`, `row`: it heads a column of labels.
    Index,
    /// `Total`, `mean`: it heads figures about the cells.
    Total,
    /// `Notes`, `comment`: it heads a column of text.
    Remarks,
    /// It has three letters in a row.
    Word,
    Short,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Empty,
    Cell(Number),
    /// It starts like a number, so it can only be a faulty cell.
    Faulty(Flaw),
    Name(Name),
    /// Neither a number nor a believable name: `NaN`, `?`, `lO`.
    Doubtful,
}

pub(super) struct Field {
    pub content: Content,
    pub span: Span,
}

impl Field {
    pub fn cell(&self) -> Result<Number, Flaw> {
        match self.content {
            Content::Cell(number) => Ok(number),
            Content::Faulty(flaw) => Err(flaw),
            Content::Empty => Err(Flaw::Empty),
            Content::Name(_) | Content::Doubtful => Err(Flaw::NotANumber),
        }
    }
}

/// The fields of one line. Once they run out, the text is at the next line.
pub(super) struct Fields {
    separator: Separator,
    ended: bool,
}

impl Fields {
    pub fn new(text: &mut Text<'_>, separator: Separator, skipped: usize) -> Self {
        if separator == Separator::Bar {
            text.skip_while(is_blank);
            let border = first_char(text.ahead()).filter(|&(next, _)| separator.is(next));
            text.advance(border.map_or(0, |(_, len)| len));
        }
        let mut fields = Self {
            separator,
            ended: false,
        };
        for _ in (0..skipped).map_while(|_| fields.next(text)) {}
        fields
    }

    #[inline]
    pub fn next(&mut self, text: &mut Text<'_>) -> Option<Field> {
        if self.ended {
            return None;
        }
        // Nearly every field of a large table is a plain number and a separator.
        let start = text.offset();
        let bytes = text.ahead();
        if let Some((number, len)) = number::plain_prefix(bytes)
            && let [mark, b'-' | b'0'..=b'9', ..] = bytes[len..]
            && mark.is_ascii()
            && self.separator.is(mark.into())
        {
            text.advance(len + 1);
            return Some(Field {
                content: Content::Cell(number),
                span: start..start + len as u64,
            });
        }
        Some(self.any_field(text))
    }

    fn any_field(&mut self, text: &mut Text<'_>) -> Field {
        let separator = self.separator;
        let is_padding = |next| is_blank(next) && (next != '\t' || separator != Separator::Tab);
        text.skip_while(is_padding);
        let start = text.offset();
        let bytes = text.ahead();
        let len = self.field_len(bytes);
        let trimmed = bytes[..len].trim_ascii_end().len();
        let mut content = self.classify(&bytes[..trimmed]);
        text.advance(len);
        if len + 4 > LOOKAHEAD {
            text.skip_while(|next| !is_line_end(next) && !separator.is(next));
            if matches!(content, Content::Cell(_) | Content::Empty) {
                content = Content::Faulty(Flaw::NotANumber);
            }
        }
        text.skip_while(is_padding);
        let rest = text.ahead();
        match first_char(rest) {
            Some((next, len)) if separator.is(next) => text.advance(len),
            Some((next, _))
                if !is_line_end(next) && !starts_remark(rest) && !self.ends_line(rest) => {}
            _ => {
                text.skip_line();
                self.ended = true;
            }
        }
        Field {
            content,
            span: start..start + trimmed as u64,
        }
    }

    /// A semicolon that closes a row of commas or blanks.
    fn ends_line(&self, bytes: &[u8]) -> bool {
        let rest = bytes
            .strip_prefix(b";")
            .filter(|_| self.separator != Separator::Semicolon);
        rest.is_some_and(|rest| {
            matches!(
                rest.get(run_len(rest, is_blank)),
                None | Some(b'\n' | b'\r')
            )
        })
    }

    fn field_len(&self, bytes: &[u8]) -> usize {
        if starts_remark(bytes) {
            return 0;
        }
        if let Some(len) = self.colon_label_len(bytes) {
            return len;
        }
        let mut len = 0;
        // A quoted part may hold separators and line ends; `""` reads as two such parts.
        while bytes.get(len) == Some(&b'"') {
            match memchr::memchr(b'"', &bytes[len + 1..]) {
                Some(inner) => len += inner + 2,
                None => break,
            }
        }
        while let Some((next, size)) = first_char(&bytes[len..]) {
            let rest = &bytes[len + size..];
            let parts_numbers = self.separator == Separator::Tab
                && next == ' '
                && number::plain_prefix(bytes).is_some_and(|(_, digits)| digits == len)
                && number::plain_prefix(rest.trim_ascii_start()).is_some();
            let ends = self.separator.is(next) && !(is_blank(next) && marker_len(rest).is_some());
            if ends || is_line_end(next) || parts_numbers || self.ends_line(&bytes[len..]) {
                break;
            }
            if is_blank(next) && starts_remark(rest) {
                break;
            }
            len += size;
        }
        len
    }

    /// The length of a label like `Row 1:`, if cells follow it.
    fn colon_label_len(&self, bytes: &[u8]) -> Option<usize> {
        let name = run_len(bytes, |next| next.is_alphanumeric() || next == ' ');
        let cells = bytes[name..].strip_prefix(b":")?.trim_ascii_start();
        let (_, digits) = number::plain_prefix(cells)?;
        let is_list = first_char(&cells[digits..]).is_some_and(|(next, _)| self.separator.is(next));
        (is_list && bytes[0].is_ascii_alphabetic()).then_some(name + 1)
    }

    fn classify(&self, bytes: &[u8]) -> Content {
        let raw = String::from_utf8_lossy(bytes);
        let mut text = raw.trim_matches(is_blank);
        for wrapper in ["\"", "'", "**", "`"] {
            let inner = text
                .strip_prefix(wrapper)
                .and_then(|rest| rest.strip_suffix(wrapper));
            text = inner.map_or(text, |inner| inner.trim_matches(is_blank));
        }
        if text.is_empty() {
            return Content::Empty;
        }
        let marker = text
            .rfind('(')
            .filter(|&at| marker_len(&text.as_bytes()[at..]) == Some(text.len() - at));
        let unmarked = marker.map_or(text, |at| text[..at].trim_end_matches(is_blank));
        let setting = match self.separator {
            Separator::Comma | Separator::Bar => Setting::CommaTable,
            _ => Setting::OtherTable,
        };
        match number::parse(unmarked.as_bytes(), setting) {
            // Among lines without commas, `1,0` is more likely two cells than a decimal.
            Ok(_) if self.separator == Separator::Blank && text.contains(',') => {
                Content::Faulty(Flaw::NotANumber)
            }
            Ok(number) => Content::Cell(number),
            Err(Flaw::NotANumber) => classify_text(text),
            Err(flaw) => Content::Faulty(flaw),
        }
    }
}

/// The length of a mark on a room, like the `(K)` of `-2 (K)`.
fn marker_len(bytes: &[u8]) -> Option<usize> {
    let letters = run_len(bytes.strip_prefix(b"(")?, char::is_alphabetic);
    (letters > 0 && bytes.get(letters + 1) == Some(&b')')).then_some(letters + 2)
}

fn classify_text(text: &str) -> Content {
    // R labels rows `[1,]` and columns `[,1]`.
    if text.starts_with("[,") || (text.starts_with('[') && text.ends_with(",]")) {
        return Content::Name(Name::Short);
    }
    let lower = text.to_lowercase();
    match lower.trim_end_matches(':') {
        "#" | "id" | "idx" | "index" | "no" | "no." | "row" | "unnamed: 0" => {
            return Content::Name(Name::Index);
        }
        "total" | "totals" | "grand total" | "sum" | "mean" | "average" => {
            return Content::Name(Name::Total);
        }
        "note" | "notes" | "remark" | "remarks" | "comment" | "comments" | "description"
        | "label" | "name" => return Content::Name(Name::Remarks),
        _ => {}
    }
    let looks_like_digits = text
        .chars()
        .all(|next| "OolI-+".contains(next) || next.is_ascii_digit());
    let is_sheet_error = text.starts_with('#') && !text.contains(' ');
    match text.chars().find(|next| next.is_alphanumeric()) {
        Some(first) if first.is_numeric() => Content::Faulty(Flaw::NotANumber),
        None => Content::Doubtful,
        _ if hides_cell(text) => Content::Faulty(Flaw::NotANumber),
        _ if looks_like_digits
            || is_sheet_error
            || means_missing(text.trim_start_matches(['-', '+'])) =>
        {
            Content::Doubtful
        }
        _ if has_word(text) => Content::Name(Name::Word),
        _ => Content::Name(Name::Short),
    }
}

/// Unlike `Row 1`, the text `r1 5` or `north -2` is a label that has run into a cell.
fn hides_cell(text: &str) -> bool {
    let Some((name, last)) = text.rsplit_once(' ') else {
        return false;
    };
    let is_number = number::parse(last.as_bytes(), Setting::OtherTable).is_ok();
    is_number
        && (!last.starts_with(char::is_numeric)
            || name.ends_with(|end: char| end.is_numeric() || end == '='))
}

pub(super) fn has_word(text: &str) -> bool {
    let mut runs = text.split(|next: char| !next.is_alphabetic());
    runs.any(|run| run.len() >= 3 && !means_missing(run))
}
