//! The tokens of bracketed text, which mean the same in most languages.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::read::chars::{first_char, is_blank, is_line_end, plain, run_len};
use crate::read::number::{self, Flaw, Number, Setting};
use crate::read::text::{LOOKAHEAD, Span};
use crate::read::words::{Meaning, meaning};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bracket {
    Square,
    Curly,
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Open(Bracket),
    Close(Bracket),
    /// Anything that starts like a number.
    Number(Result<i32, Flaw>),
    /// A name, a type or a string, with a hash of its text but for its digits.
    Word(Meaning, u64),
    Comma,
    Semicolon,
    Symbol(char),
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
    pub starts_line: bool,
    /// Nothing stands between it and the token before.
    pub glued: bool,
}

impl Token {
    /// What stands before the first token.
    pub fn none_at(offset: u64) -> Self {
        Self {
            kind: Kind::End,
            span: offset..offset,
            starts_line: true,
            glued: false,
        }
    }
}

/// The tokens that make up nearly all of a large grid.
#[inline]
pub(super) fn plain_token(bytes: &[u8]) -> Option<(Kind, usize)> {
    match bytes {
        [b',', ..] => return Some((Kind::Comma, 1)),
        [b']', ..] => return Some((Kind::Close(Bracket::Square), 1)),
        [b'[', b'[' | b'-', ..] => return Some((Kind::Open(Bracket::Square), 1)),
        _ => {}
    }
    let (Number { value, .. }, len) = number::plain_prefix(bytes)?;
    let ends = matches!(bytes.get(len), Some(b',' | b']' | b'}' | b' ' | b'\n'));
    ends.then_some((Kind::Number(Ok(value)), len))
}

/// The token that the bytes start with, and its length.
pub(super) fn any_token(
    bytes: &[u8],
    after_word: bool,
    starts_line: bool,
    in_string: &mut bool,
) -> (Kind, usize) {
    let Some((first, len)) = first_char(bytes) else {
        return (Kind::End, 0);
    };
    let second = first_char(&bytes[len..]).map_or(' ', |(second, _)| plain(second));
    if let Some(len) = array_type_len(bytes) {
        return (Kind::Word(Meaning::Collection, hash(&bytes[..len])), len);
    }
    let kind = match (plain(first), second) {
        ('[', _) if bytes.starts_with(b"[|") => return (Kind::Open(Bracket::Square), 2),
        ('|', _) if bytes.starts_with(b"|]") => return (Kind::Close(Bracket::Square), 2),
        ('[', _) => Kind::Open(Bracket::Square),
        ('{', _) => Kind::Open(Bracket::Curly),
        ('(', _) => Kind::Open(Bracket::Round),
        (']', _) => Kind::Close(Bracket::Square),
        ('}', _) => Kind::Close(Bracket::Curly),
        (')', _) => Kind::Close(Bracket::Round),
        (',', _) => Kind::Comma,
        (';', _) => Kind::Semicolon,
        ('…', _) => Kind::Number(Err(Flaw::Elided)),
        ('.', _) if bytes.starts_with(b"...") => return (Kind::Number(Err(Flaw::Elided)), 3),
        ('0'..='9', _) | ('-' | '+' | '.', '0'..='9') => return number_token(bytes, starts_line),
        ('"', _) if *in_string => {
            *in_string = false;
            Kind::Symbol('"')
        }
        (quote @ ('"' | '\''), _) if !after_word => {
            if let Some(token) = string_token(bytes, quote, len) {
                return token;
            }
            *in_string |= quote == '"';
            Kind::Symbol(quote)
        }
        (letter, _) if letter.is_alphabetic() || letter == '_' => return word_token(bytes),
        (other, _) => Kind::Symbol(other),
    };
    (kind, len)
}

fn word(bytes: &[u8]) -> Kind {
    Kind::Word(meaning(bytes), hash(bytes))
}

fn hash(word: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for byte in word.iter().filter(|byte| !byte.is_ascii_digit()) {
        byte.hash(&mut hasher);
    }
    hasher.finish()
}

fn cell(bytes: &[u8]) -> Result<i32, Flaw> {
    number::parse(bytes, Setting::Code).map(|number| number.value)
}

/// A number runs on through letters and signs, so that `3o` and `1-2` are one bad cell.
fn number_token(bytes: &[u8], starts_line: bool) -> (Kind, usize) {
    let digits = run_len(bytes, |next| next.is_ascii_digit());
    let numbers_an_item = match bytes[digits..] {
        [b'.' | b')', b' ', next, ..] => next == b'[' || next.is_ascii_alphabetic(),
        _ => false,
    };
    if starts_line && digits > 0 && numbers_an_item {
        return (word(&bytes[..=digits]), digits + 1);
    }
    let mut len = run_len(bytes, |next| {
        next.is_alphanumeric() || "-+._'".contains(plain(next))
    });
    if len > 1 && bytes[len - 1] == b'\'' {
        len -= 1;
    }
    let cut_off = len + 4 > LOOKAHEAD;
    let value = cell(&bytes[..len]).and_then(|value| {
        if cut_off {
            Err(Flaw::NotANumber)
        } else {
            Ok(value)
        }
    });
    (Kind::Number(value), len)
}

/// A name with its path and its type arguments: `np.array`, `std::array<int, 3>`.
fn word_token(bytes: &[u8]) -> (Kind, usize) {
    let mut len = 0;
    loop {
        len += run_len(&bytes[len..], |next| {
            next.is_alphanumeric() || plain(next) == '_'
        });
        match &bytes[len..] {
            [b'.', next, ..] if next.is_ascii_alphabetic() => len += 1,
            [b':', b':', ..] => len += 2,
            rest => match type_arguments_len(rest) {
                Some(more) => len += more,
                None => break,
            },
        }
    }
    let kind = word(&bytes[..len]);
    if let (Kind::Word(Meaning::NumberType, _), [b'(', rest @ ..]) = (kind, &bytes[len..]) {
        let inner = run_len(rest, |next| !"(),\r\n".contains(next));
        if let (Some(b')'), Ok(value)) = (rest.get(inner), cell(&rest[..inner])) {
            return (Kind::Number(Ok(value)), len + inner + 2);
        }
    }
    (kind, len)
}

fn type_arguments_len(bytes: &[u8]) -> Option<usize> {
    let mut depth = 0;
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'<' => depth += 1,
            b'>' if depth == 1 => return Some(at + 1),
            b'>' if depth > 1 => depth -= 1,
            b'[' if bytes.get(at + 1) == Some(&b']') && depth > 0 => {}
            b',' | b' ' | b':' | b'_' | b'.' | b']' if depth > 0 => {}
            _ if byte.is_ascii_alphanumeric() && depth > 0 => {}
            _ => return None,
        }
    }
    None
}

/// Brackets that belong to the type of a literal in braces: `[3][3]int{`, `[] {`, `() {`.
fn array_type_len(bytes: &[u8]) -> Option<usize> {
    let mut len = if bytes.starts_with(b"()") { 2 } else { 0 };
    while bytes.get(len) == Some(&b'[') {
        let size = &bytes[len + 1..];
        let size_len = run_len(size, |next| {
            next.is_ascii_alphanumeric() || ",. ".contains(next)
        });
        len += (size.get(size_len) == Some(&b']')).then_some(size_len + 2)?;
    }
    if len == 0 {
        return None;
    }
    len += run_len(&bytes[len..], |next| next.is_ascii_alphanumeric());
    let gap = run_len(&bytes[len..], is_blank);
    (bytes.get(len + gap) == Some(&b'{')).then_some(len)
}

/// A string is a cell if it is a number, and otherwise a word, unless a grid is in it.
fn string_token(bytes: &[u8], quote: char, quote_len: usize) -> Option<(Kind, usize)> {
    let mut escaped = false;
    let rest = &bytes[quote_len..];
    let inner = run_len(rest, |next| {
        let inside = !is_line_end(next) && (escaped || plain(next) != quote);
        escaped = !escaped && next == '\\';
        inside
    });
    let (_, closing_len) = first_char(&rest[inner..]).filter(|&(next, _)| plain(next) == quote)?;
    let (content, len) = (rest[..inner].trim_ascii(), quote_len + inner + closing_len);
    let opens = |byte: &&u8| b"[{(".contains(byte);
    let marks: Vec<u8> = content
        .iter()
        .copied()
        .filter(|&byte| byte != b' ')
        .collect();
    let has_grid = marks
        .windows(2)
        .any(|pair| pair.iter().filter(opens).count() == 2)
        || (content.starts_with(b"[") && content.ends_with(b"]") && content.contains(&b','));
    // An apostrophe may not be a quote at all, so it hides no bracket.
    if has_grid || (quote == '\'' && content.iter().any(|byte| b"[]{}()".contains(byte))) {
        return None;
    }
    let is_key = bytes[len..].trim_ascii_start().starts_with(b":");
    Some(match cell(content) {
        Err(Flaw::NotANumber) => (word(content), len),
        _ if is_key => (word(content), len),
        value => (Kind::Number(value), len),
    })
}
