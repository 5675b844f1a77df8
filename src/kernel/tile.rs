//! The unit of work: a rectangle of rooms, and the needs along two of its sides.

use std::ops::Range;

/// Some columns of some consecutive rows.
#[derive(Clone)]
pub(crate) struct Tile<'a> {
    pub rows: &'a [&'a [i32]],
    pub cols: Range<usize>,
}

impl<'a> Tile<'a> {
    #[inline(always)]
    pub fn row(&self, index: usize) -> &'a [i32] {
        &self.rows[index][self.cols.clone()]
    }

    /// The first `rows` rows, and the rest.
    pub fn split_rows(&self, rows: usize) -> (Self, Self) {
        let (upper, lower) = self.rows.split_at(rows);
        let part = |rows| Self {
            rows,
            cols: self.cols.clone(),
        };
        (part(upper), part(lower))
    }

    /// The first `cols` columns, and the rest.
    pub fn split_cols(&self, cols: usize) -> (Self, Self) {
        let (rows, middle) = (self.rows, self.cols.start + cols);
        let part = |cols| Self { rows, cols };
        (part(self.cols.start..middle), part(middle..self.cols.end))
    }
}

/// Before a sweep, the needs just outside a tile. After it, those of the tile's
/// own top row and left column, which is what the next tiles start from.
pub(crate) struct Edges<'a> {
    /// One for each column.
    pub below: &'a mut [i64],
    /// One for each row.
    pub right: &'a mut [i64],
}

impl<'a> Edges<'a> {
    pub fn new(below: &'a mut [i64], right: &'a mut [i64]) -> Self {
        Self { below, right }
    }
}
