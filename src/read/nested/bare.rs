//! Spots a matrix typed on one line with no brackets, like `1 2; 3 4`.

use super::lexer::Lexer;
use super::token::Kind;
use crate::error::Error;
use crate::read::text::Text;

/// Such a matrix is typed by hand; a longer first row is a table's.
const MAX_COLS: usize = 1000;

/// The position stays.
pub(super) fn is_matrix(text: &mut Text<'_>, insisted: bool) -> Result<bool, Error> {
    let start = text.offset();
    let mut lexer = Lexer::new(text);
    let (mut rows, mut cols, mut may_be_decimals) = (1, 0, true);
    let is_matrix = loop {
        let (token, next) = (lexer.take(), &lexer.next);
        match token.kind {
            Kind::Number(_) => {
                cols += usize::from(rows == 1);
                may_be_decimals &= !matches!(next.kind, Kind::Number(_));
            }
            Kind::Comma => {
                may_be_decimals &= next.glued && matches!(next.kind, Kind::Number(Ok(0..)))
            }
            Kind::Semicolon if cols > 1 => rows += usize::from(next.kind != Kind::End),
            _ => break false,
        }
        if next.kind == Kind::End || next.starts_line || cols > MAX_COLS {
            break next.kind == Kind::End && rows > 1;
        }
    };
    if is_matrix && may_be_decimals && cols == 2 && !insisted {
        let message = "the commas of {} may part cells, or be decimal marks";
        let help = "pass --format nested if they part cells, or --format table if not";
        return Err(text.ambiguous(&(start..text.offset()), message, help));
    }
    text.seek(start);
    Ok(is_matrix)
}
