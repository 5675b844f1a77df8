//! Splits a line into fields.

use super::content::{Content, classify};
use super::separator::{Separator, starts_remark};
use crate::read::chars::{first_char, is_blank, is_line_end, marker_len, plain, run_len};
use crate::read::number::{self, Flaw, Number};
use crate::read::text::{LOOKAHEAD, Span, Text};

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
        let mut content = classify(&bytes[..trimmed], separator);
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
        let (_, colon) = first_char(&bytes[name..]).filter(|&(mark, _)| plain(mark) == ':')?;
        let cells = bytes[name + colon..].trim_ascii_start();
        let (_, digits) = number::plain_prefix(cells)?;
        let is_list = first_char(&cells[digits..]).is_some_and(|(next, _)| self.separator.is(next));
        (is_list && first_char(bytes)?.0.is_alphabetic()).then_some(name + colon)
    }
}
