//! A cursor over text that need not fit in memory, and errors that point into it.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;

use super::chars::{first_char, first_line, is_line_end, push_printable};
use super::peel::Origin;
use crate::error::{Error, ErrorKind, Place};

/// How far a reader can see past its position. No cell is this long.
pub(super) const LOOKAHEAD: usize = 1024;
const READ_SIZE: u64 = 1 << 16;
/// The most characters of a long line to show on each side of a fault, and of the fault.
const CONTEXT: usize = 32;

/// Byte offsets into the text.
pub(super) type Span = Range<u64>;

pub(super) trait Input: Read + Seek {}
impl<T: Read + Seek> Input for T {}

pub(super) struct Text<'a> {
    input: &'a mut dyn Input,
    buffer: Vec<u8>,
    /// The offset of the buffer's first byte.
    start: u64,
    at: usize,
    ended: bool,
    /// A failed read looks like the end of the text until `finish` reports it.
    failure: Option<io::Error>,
    /// If this text was peeled, what the user gave. Places are shown in that.
    origin: Option<&'a Origin>,
}

impl<'a> Text<'a> {
    pub fn new(input: &'a mut dyn Input) -> io::Result<Self> {
        input.rewind()?;
        Ok(Self {
            input,
            buffer: Vec::new(),
            start: 0,
            at: 0,
            ended: false,
            failure: None,
            origin: None,
        })
    }

    pub fn peeled_from(self, origin: &'a Origin) -> Self {
        Self {
            origin: Some(origin),
            ..self
        }
    }

    /// Asks about a span as it stood before peeling, if there was any.
    fn ask_origin<T>(&self, span: &Span, ask: fn(&mut Text<'_>, &Span) -> T) -> Option<T> {
        let origin = self.origin?;
        let mut input = Cursor::new(origin.bytes());
        Some(ask(&mut Text::new(&mut input).ok()?, &origin.span_of(span)))
    }

    /// A copy of a span, or of as much of it as there is. The position stays.
    pub fn copy(&mut self, span: &Span) -> Vec<u8> {
        let (resume, mut bytes) = (self.offset(), Vec::new());
        self.seek(span.start);
        while self.offset() < span.end && !self.ahead().is_empty() {
            let left = usize::try_from(span.end - self.offset()).unwrap_or(usize::MAX);
            let ahead = self.ahead();
            let len = ahead.len().min(left);
            bytes.extend_from_slice(&ahead[..len]);
            self.advance(len);
        }
        self.seek(resume);
        bytes
    }

    pub fn finish(self) -> io::Result<()> {
        self.failure.map_or(Ok(()), Err)
    }

    /// The next `LOOKAHEAD` bytes, or all that are left.
    #[inline]
    pub fn ahead(&mut self) -> &[u8] {
        if self.buffer.len() - self.at < LOOKAHEAD && !self.ended {
            self.refill();
        }
        &self.buffer[self.at..self.buffer.len().min(self.at + LOOKAHEAD)]
    }

    #[cold]
    fn refill(&mut self) {
        self.buffer.drain(..self.at);
        self.start += std::mem::take(&mut self.at) as u64;
        match self.input.take(READ_SIZE).read_to_end(&mut self.buffer) {
            Ok(read) => self.ended = (read as u64) < READ_SIZE,
            Err(error) => (self.ended, self.failure) = (true, Some(error)),
        }
    }

    /// Passes bytes that `ahead` has shown.
    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.at += bytes;
    }

    #[inline]
    pub fn offset(&self) -> u64 {
        self.start + self.at as u64
    }

    pub fn seek(&mut self, offset: u64) {
        if (self.start..=self.start + self.buffer.len() as u64).contains(&offset) {
            self.at = (offset - self.start) as usize;
            return;
        }
        self.buffer.clear();
        (self.start, self.at, self.ended) = (offset, 0, false);
        if let Err(error) = self.input.seek(SeekFrom::Start(offset)) {
            (self.ended, self.failure) = (true, Some(error));
        }
    }

    #[inline]
    pub fn skip_while(&mut self, skips: impl Fn(char) -> bool) {
        while let Some((_, len)) = first_char(self.ahead()).filter(|&(next, _)| skips(next)) {
            self.advance(len);
        }
    }

    pub fn skip_to_line_end(&mut self) {
        while let len @ 1.. = first_line(self.ahead()).len() {
            self.advance(len);
        }
    }

    /// Passes the rest of the line and its end. False if the text was over already.
    pub fn skip_line(&mut self) -> bool {
        let from = self.offset();
        self.skip_to_line_end();
        let line_end = match self.ahead() {
            [b'\r', b'\n', ..] => 2,
            rest => rest.len().min(1),
        };
        self.advance(line_end);
        self.offset() > from
    }

    /// The line and column of an offset. It reads all the text before it.
    fn locate(&mut self, offset: u64) -> (u64, u64) {
        let (mut line, mut column, mut previous) = (1, 1, 0);
        self.seek(0);
        if self.ahead().starts_with("\u{feff}".as_bytes()) {
            self.advance(3);
        }
        while self.offset() < offset && !self.ahead().is_empty() {
            let left = usize::try_from(offset - self.offset()).unwrap_or(usize::MAX);
            let bytes = self.ahead();
            let len = bytes.len().min(left);
            for &byte in &bytes[..len] {
                match byte {
                    b'\n' if previous == b'\r' => {}
                    b'\n' | b'\r' => (line, column) = (line + 1, 1),
                    _ => column += u64::from(byte & 0xc0 != 0x80),
                }
                previous = byte;
            }
            self.advance(len);
        }
        (line, column)
    }

    /// The number of the line that holds an offset. The position stays.
    pub fn line_of(&mut self, offset: u64) -> u64 {
        if let Some(line) = self.ask_origin(&(offset..offset), |text, at| text.line_of(at.start)) {
            return line;
        }
        let resume = self.offset();
        let (line, _) = self.locate(offset);
        self.seek(resume);
        line
    }

    /// Up to `CONTEXT` characters of a span's first line, safe to print. The position stays.
    pub fn show(&mut self, span: &Span) -> String {
        if let Some(shown) = self.ask_origin(span, |text, span| text.show(span)) {
            return shown;
        }
        let resume = self.offset();
        self.seek(span.start);
        let (mut shown, mut count) = (String::new(), 0);
        while let Some((next, len)) = first_char(self.ahead()) {
            if self.offset() >= span.end || is_line_end(next) {
                break;
            }
            if count == CONTEXT {
                shown.push('…');
                break;
            }
            push_printable(&mut shown, next);
            self.advance(len);
            count += 1;
        }
        self.seek(resume);
        shown
    }

    /// An error at a span. In the message, `{}` stands for the span's text.
    pub fn fault(&mut self, kind: ErrorKind, span: &Span, message: &str) -> Error {
        let place = self.place(span);
        let offending = &place.excerpt[place.offending.clone()];
        Error::new(kind, message.replacen("{}", &format!("`{offending}`"), 1)).with_place(place)
    }

    /// An error at a span that could be meant in two ways. `help` says how to settle it.
    pub fn ambiguous(&mut self, span: &Span, message: &str, help: impl Into<String>) -> Error {
        self.fault(ErrorKind::Ambiguous, span, message)
            .with_help(help)
    }

    /// Where a span starts, with a piece of its line. The position stays.
    pub fn place(&mut self, span: &Span) -> Place {
        if let Some(place) = self.ask_origin(span, |text, span| text.place(span)) {
            return place;
        }
        let resume = self.offset();
        let span = &self.whole_characters(span);
        let (line, column) = self.locate(span.start);
        let offending = self.show(span);
        let mut excerpt = self.show_before(span.start);
        let range = excerpt.len()..excerpt.len() + offending.len();
        excerpt += &offending;
        self.seek(span.start);
        let ends_on_its_line = span.end <= span.start + first_line(self.ahead()).len() as u64;
        if !offending.ends_with('…') && ends_on_its_line {
            excerpt += &self.show(&(span.end..u64::MAX));
        }
        self.seek(resume);
        Place {
            line,
            column,
            excerpt,
            offending: range,
        }
    }

    /// Widens a span that starts or ends inside a character.
    fn whole_characters(&mut self, span: &Span) -> Span {
        let is_inner = |byte: &&u8| **byte & 0xc0 == 0x80;
        let head = self.copy(&(span.start.saturating_sub(2)..span.start + 1));
        let start =
            span.start - (head.iter().rev().take_while(is_inner).count() as u64).min(span.start);
        if span.end == u64::MAX {
            return start..span.end;
        }
        let tail = self.copy(&(span.end..span.end + 3));
        start..span.end + tail.iter().take_while(is_inner).count() as u64
    }

    fn show_before(&mut self, offset: u64) -> String {
        let from = offset.saturating_sub(4 * (CONTEXT as u64 + 2));
        self.seek(from);
        let bytes = self.ahead();
        let bytes = String::from_utf8_lossy(&bytes[..bytes.len().min((offset - from) as usize)]);
        let line = bytes.rsplit(is_line_end).next().unwrap_or_default();
        let line = line.trim_start_matches('\u{feff}');
        let hidden = line.chars().count().saturating_sub(CONTEXT);
        let mut shown = String::from(if hidden > 0 { "…" } else { "" });
        for next in line.chars().skip(hidden) {
            push_printable(&mut shown, next);
        }
        shown
    }
}
