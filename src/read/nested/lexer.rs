//! Steps through bracketed text a token at a time, past blanks and comments.

use super::token::{Kind, Token, any_token, plain_token};
use crate::read::chars::{first_line, is_blank, marker_len, run_len};
use crate::read::number;
use crate::read::sketch::{Claim, Sketch};
use crate::read::text::{Span, Text};

pub(super) struct Lexer<'t, 'a> {
    pub text: &'t mut Text<'a>,
    /// The token that `take` gives next.
    pub next: Token,
    /// Inside a string that holds a grid, and so is read like any other text.
    in_string: bool,
    /// The first comment that says that rows were left out, like `// ...`.
    pub cut: Option<Span>,
}

impl<'t, 'a> Lexer<'t, 'a> {
    pub fn new(text: &'t mut Text<'a>) -> Self {
        let next = Token::none_at(text.offset());
        let mut lexer = Self {
            text,
            next,
            in_string: false,
            cut: None,
        };
        lexer.take();
        lexer
    }

    #[inline]
    pub fn take(&mut self) -> Token {
        let first = self.next.kind == Kind::End;
        let starts_line = self.skip_gap(first) || first;
        let start = self.text.offset();
        let glued = start == self.next.span.end && !first;
        let after_word = glued && matches!(self.next.kind, Kind::Word(..));
        let bytes = self.text.ahead();
        let (kind, len) = match plain_token(bytes) {
            Some(found) => found,
            None => any_token(bytes, after_word, starts_line, &mut self.in_string),
        };
        self.text.advance(len);
        let span = start..start + len as u64;
        std::mem::replace(
            &mut self.next,
            Token {
                kind,
                span,
                starts_line,
                glued,
            },
        )
    }

    /// If a comma is next, takes the plain numbers that each have another after them, without
    /// making tokens of them. The last such comma is then next.
    #[inline]
    pub fn take_plain_run(&mut self, values: &mut Vec<i32>) {
        values.clear();
        if self.next.kind != Kind::Comma {
            return;
        }
        let (bytes, mut len) = (self.text.ahead(), 0);
        loop {
            let start = len + usize::from(bytes.get(len) == Some(&b' '));
            match number::plain_prefix(&bytes[start..]) {
                Some((number, digits)) if bytes.get(start + digits) == Some(&b',') => {
                    values.push(number.value);
                    len = start + digits + 1;
                }
                _ => break,
            }
        }
        if len > 0 {
            self.text.advance(len);
            self.next.span = self.text.offset() - 1..self.text.offset();
        }
    }

    /// Passes blanks and comments, and tells whether a line ended among them.
    #[inline]
    fn skip_gap(&mut self, first: bool) -> bool {
        let mut line_ended = false;
        loop {
            let glued = self.text.offset() == self.next.span.end && !first;
            let after = |kind: fn(Kind) -> bool| glued && kind(self.next.kind);
            let bytes = self.text.ahead();
            let len = match bytes {
                [b'0'..=b'9' | b',' | b'[' | b']', ..] | [b'-', b'0'..=b'9', ..] | [] => 0,
                [b'\n' | b'\r', ..] => {
                    (line_ended, self.in_string) = (true, false);
                    1
                }
                // Markdown's escapes, and a line that goes on.
                [
                    b'\\',
                    b'[' | b']' | b'{' | b'}' | b'-' | b'*' | b'"' | b'\n' | b'\r',
                    ..,
                ] => 1,
                [b'\\', b'n' | b'r' | b't', ..] => 2,
                // A bullet, or an item of YAML.
                [b'-', b' ', b'[', ..] if line_ended || first => 1,
                [b'/', b'*', ..] => {
                    self.skip_block_comment();
                    continue;
                }
                // A mark on a room.
                [b'(', ..] if matches!(self.next.kind, Kind::Number(_)) && !line_ended => {
                    marker_len(bytes).unwrap_or(0)
                }
                // "Example #2", "10%" and "https://" start no comment.
                [b'#', b'0'..=b'9', ..] if !line_ended && !first => 0,
                [b'%' | b'#', ..]
                    if after(|kind| matches!(kind, Kind::Number(_) | Kind::Word(..))) =>
                {
                    0
                }
                [b'/', b'/', ..] if after(|kind| kind == Kind::Symbol(':')) => 0,
                [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'-', b'-', b' ', ..] => {
                    let len = first_line(bytes).len();
                    self.heed_comment(len);
                    self.text.skip_to_line_end();
                    continue;
                }
                _ => run_len(bytes, is_blank),
            };
            if len == 0 {
                return line_ended;
            }
            self.text.advance(len);
        }
    }

    fn heed_comment(&mut self, len: usize) {
        let start = self.text.offset();
        if self.cut.is_none() && Sketch::of(&self.text.ahead()[..len]).claim == Some(Claim::Cut) {
            self.cut = Some(start..start + len as u64);
        }
    }

    fn skip_block_comment(&mut self) {
        let line = first_line(self.text.ahead());
        let len = memchr::memmem::find(line, b"*/").map_or(line.len(), |end| end + 2);
        self.heed_comment(len);
        self.text.advance(2);
        loop {
            match self.text.ahead() {
                [] => return,
                [b'*', b'/', ..] => return self.text.advance(2),
                _ => self.text.advance(1),
            }
        }
    }
}
