//! Tells contest input from a table by its first lines.

use super::profile::{Profile, cell_value};
use super::separator::Separator;

/// What comes before the first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opening {
    /// `rows cols`
    Size,
    /// One number, for a square.
    Side,
    /// The number of grids, and the first one's size.
    Count,
}

pub(super) fn is_title_of_contest(line: &Profile) -> bool {
    line.is_all_names()
        || (line.is_prose && cell_value(line.first).is_none())
        || (line.words >= line.numbers.max(1)
            && line.separator == Separator::Blank
            && line.numbers < 2)
}

/// Whether the first line is one number, and the rows below it make a square with that side.
pub(super) fn starts_square(lines: &[Profile]) -> bool {
    let [first, rows @ ..] = lines else {
        return false;
    };
    let rows = rows
        .iter()
        .take_while(|row| !row.is_prose && row.numbers > 0);
    let side = cell_value(first.first).filter(|_| first.width == 1);
    let is_as_wide = |row: &Profile| Some(row.width as i64) == side;
    // Before two grids, the count is as large as a size line is wide.
    side > Some(1)
        && rows.clone().next().is_some_and(is_as_wide)
        && (side > Some(2) || (rows.clone().count() == 2 && rows.clone().all(is_as_wide)))
}

/// How the lines start, if they start like contest input.
pub(super) fn starts_contest(lines: &[Profile]) -> Option<Opening> {
    let is_size = |content| cell_value(content).is_some_and(|size| size > 0);
    let first = lines
        .first()
        .filter(|first| first.is_all_numbers() && first.lead == 0 && is_size(first.first))?;
    let widths: Vec<usize> = (lines.iter().take(3))
        .take_while(|line| !line.is_prose && line.numbers > 0)
        .map(|line| line.width)
        .collect();
    let area = cell_value(first.first)
        .zip(cell_value(first.second))
        .map(|(rows, cols)| rows * cols);
    match widths[..] {
        _ if starts_square(lines) => Some(Opening::Side),
        // Only between blanks do a size's cells run on over lines of any length.
        [2, next, ..]
            if first.separator != Separator::Blank
                && cell_value(first.second) != Some(next as i64) =>
        {
            None
        }
        [2, ..] if is_size(first.second) => Some(Opening::Size),
        [1, 2, ..] => Some(Opening::Count),
        [1, 1, width] if width > 1 => Some(Opening::Size),
        [width] if width >= 6 && area == Some(width as i64 - 2) => Some(Opening::Size),
        _ => None,
    }
}
