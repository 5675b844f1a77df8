//! Cuts a line of any kind into numbers, names and marks.

use crate::read::chars::is_blank;
use crate::read::number::{self, Flaw, Setting};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Piece<'a> {
    Number(i32),
    Name(&'a str),
    Separator,
    Mark(char),
}

impl Piece<'_> {
    pub fn number(&self) -> Option<i32> {
        match self {
            Self::Number(value) => Some(*value),
            _ => None,
        }
    }
}

pub(super) fn pieces(mut line: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while let Some(first) = line.chars().next() {
        let is_signed = "-+".contains(first) && line[1..].starts_with(|c: char| c.is_ascii_digit());
        if !first.is_alphanumeric() && !is_signed {
            let separates = is_blank(first) || ",;|&\"'*`".contains(first);
            pieces.push(match first {
                _ if separates => Piece::Separator,
                _ => Piece::Mark(first),
            });
            line = &line[first.len_utf8()..];
            continue;
        }
        let end = line.find(|next: char| !next.is_alphanumeric() && !"-+._".contains(next));
        let token = line[..end.unwrap_or(line.len())].trim_end_matches('.');
        line = &line[token.len()..];
        if let Some((number, _)) = number::plain_prefix(token.as_bytes())
            .filter(|&(_, len)| len == token.len() && !line.starts_with('.'))
        {
            pieces.push(Piece::Number(number.value));
            continue;
        }
        let sides = token.split_once('x');
        if let Some((Ok(rows), Ok(cols))) = sides.map(|(rows, cols)| (rows.parse(), cols.parse())) {
            pieces.extend([Piece::Number(rows), Piece::Mark('×'), Piece::Number(cols)]);
            continue;
        }
        if first.is_alphabetic() {
            pieces.push(Piece::Name(token));
            continue;
        }
        pieces.push(match number::parse(token.as_bytes(), Setting::Code) {
            Ok(number) => Piece::Number(number.value),
            // A date, a version, or a cell with a typo.
            Err(Flaw::NotANumber | Flaw::MisplacedSign) => Piece::Mark('0'),
            Err(_) => Piece::Number(if first == '-' { i32::MIN } else { i32::MAX }),
        });
        // The point of a float like `3.` ends no run.
        if matches!(pieces.last(), Some(Piece::Number(_))) && !line.starts_with("..") {
            line = line.strip_prefix('.').unwrap_or(line);
        }
    }
    pieces
}
