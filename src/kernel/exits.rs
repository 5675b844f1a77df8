//! The better exit of every room of a tile, a bit each: all that a route needs.

use std::ops::Range;

use super::tile::Tile;
use crate::error::{Error, try_filled};

/// The bits stay in the order in which the kernel made them (see `bands`), since
/// a route reads very few. The scalar kernel's order is that of one lane.
pub(crate) struct Exits {
    rows: usize,
    cols: Range<usize>,
    lanes: usize,
    pub(super) bits: Vec<u8>,
}

impl Exits {
    pub(super) fn new(tile: &Tile<'_>, lanes: usize) -> Result<Self, Error> {
        let rooms = (tile.rows.len() + lanes - 1) * tile.cols.len();
        Ok(Self {
            rows: tile.rows.len(),
            cols: tile.cols.clone(),
            lanes,
            bits: try_filled(0, rooms.div_ceil(8))?,
        })
    }

    /// The columns of the grid that this covers.
    pub fn cols(&self) -> &Range<usize> {
        &self.cols
    }

    /// Whether the right exit needs no more than the one below. `row` counts from the tile's top.
    pub fn goes_right(&self, row: usize, col: usize) -> bool {
        let band = self.cols.len() / self.lanes;
        let (lane, offset) = (
            (col - self.cols.start) / band,
            (col - self.cols.start) % band,
        );
        let pass = (self.rows - 1 - row) + (self.lanes - 1 - lane);
        let bit = (pass * band + (band - 1 - offset)) * self.lanes + lane;
        self.bits[bit / 8] >> (bit % 8) & 1 == 1
    }
}
