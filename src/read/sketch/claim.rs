//! The few phrases by which a line says that a grid is more, or other, than its numbers.

use super::pieces::Piece::{self, Mark, Name, Number};

/// What a line says about a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Claim {
    /// `3×4`, `shape: (3, 4)`, `3 rows x 4 columns`.
    Size(i32, i32),
    /// `90 rows`.
    Rows(i32),
    /// `width: 4`.
    Cols(i32),
    /// `87 more rows`, `top 20 rows`, `...`.
    Cut,
    /// `the last row is`, `and again…`.
    RowInWords,
    /// `bottom row first`.
    Upended,
    /// `row, col, value`.
    Triples,
    /// `Input  Output`.
    SideBySide,
}

/// The first claim among a line's pieces, which have no separators.
pub(super) fn find(pieces: &[Piece<'_>]) -> Option<Claim> {
    (0..pieces.len()).find_map(|at| {
        let (before, rest) = pieces.split_at(at);
        let starts_line = || before.iter().all(|piece| matches!(piece, Mark(_)));
        match rest {
            _ if is_ellipsis(rest) && starts_line() => Some(Claim::Cut),
            [Mark('…'), Mark('…')] | [Mark('…')]
                if matches!(before, [Name(_)] | [Name(_), Name(_)]) =>
            {
                Some(Claim::RowInWords)
            }
            [Name("input"), Name("output")] if starts_line() => Some(Claim::SideBySide),
            [Name("input"), Number(_), Name("sample"), Name("output"), ..]
            | [Name("input"), Name("sample"), Name("output"), ..] => Some(Claim::SideBySide),
            _ if leaves_out_rows(rest) => Some(Claim::Cut),
            _ if names_triples(rest) => Some(Claim::Triples),
            [
                Name("last" | "final" | "bottom" | "next" | "remaining" | "other"),
                Name("row" | "rows"),
                Name("is" | "are"),
                ..,
            ] => Some(Claim::RowInWords),
            [
                Name("bottom" | "last"),
                Name("row"),
                Name("up" | "first"),
                ..,
            ] => Some(Claim::Upended),
            _ => size(rest),
        }
    })
}

fn is_ellipsis(pieces: &[Piece<'_>]) -> bool {
    matches!(
        pieces,
        [Mark('.'), Mark('.'), ..]
            | [Mark('…' | '⋮' | '⋯') | Name("etc" | "usw"), ..]
            | [Name("and"), Name("so"), Name("on"), ..]
    )
}

fn leaves_out_rows(pieces: &[Piece<'_>]) -> bool {
    match pieces {
        [Number(_), Name(more), Name("row" | "rows" | "lines"), ..] => {
            matches!(*more, "more" | "further" | "other" | "additional")
        }
        [Name(which), Number(_), Name("rows"), ..] => {
            matches!(*which, "top" | "first" | "last" | "omitted")
        }
        [
            Name("row" | "rows"),
            Name("omitted" | "truncated" | "hidden"),
            ..,
        ]
        | [Name("more"), Name("rows"), ..] => true,
        _ => false,
    }
}

/// Two names for a place and one for what is there, perhaps with small words between them.
fn names_triples(pieces: &[Piece<'_>]) -> bool {
    let is_axis = |name: &str| {
        matches!(
            name,
            "row" | "col" | "column" | "r" | "c" | "i" | "j" | "x" | "y"
        )
    };
    let mut words = (pieces.iter().take(8)).filter(|it| !matches!(it, Name("a" | "and" | "the")));
    let (Some(Name(first)), Some(Name(second)), Some(Name(third))) =
        (words.next(), words.next(), words.next())
    else {
        return false;
    };
    let values = [
        "v", "val", "value", "cell", "hp", "health", "damage", "cost", "weight",
    ];
    is_axis(first) && is_axis(second) && values.contains(third)
}

fn size(pieces: &[Piece<'_>]) -> Option<Claim> {
    Some(match *pieces {
        [Number(rows), Mark('×') | Name("x" | "by"), Number(cols), ..]
        | [Number(rows), Name("rows"), Mark('×') | Name("x"), Number(cols), ..]
        | [Name("shape"), Mark(':'), Mark('('), Number(rows), Number(cols), ..] => {
            Claim::Size(rows, cols)
        }
        [Number(rows), Name("rows"), ..]
        | [Number(rows @ 1), Name("row"), ..]
        // `rows 1-20 of 90`
        | [Name("rows"), Mark('0'), Name("of"), Number(rows), ..]
        | [Name("rows" | "height"), Mark(':' | '='), Number(rows), ..] => Claim::Rows(rows),
        [Name("cols" | "columns" | "width"), Mark(':' | '='), Number(cols), ..] => Claim::Cols(cols),
        _ => return None,
    })
}
