//! What parts the fields of a line.

use crate::read::chars::{first_char, first_line, is_blank, plain};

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
        let line = first_line(bytes);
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
    pub fn is(self, character: char) -> bool {
        match self {
            Self::Bar => plain(character) == '|',
            Self::Tab => character == '\t',
            Self::Semicolon => plain(character) == ';',
            Self::Comma => plain(character) == ',',
            Self::Blank => is_blank(character),
        }
    }
}

/// A comment at the end of a line. Before nothing but numbers, `#` may be a wall.
pub(super) fn starts_remark(bytes: &[u8]) -> bool {
    match bytes {
        [b'#', b' ', rest @ ..] if !rest.starts_with(b"|") => {
            let mut line = first_line(rest).iter();
            line.any(|byte| !byte.is_ascii_digit() && !b" \t#-,;".contains(byte))
        }
        _ => bytes.starts_with(b"//"),
    }
}
