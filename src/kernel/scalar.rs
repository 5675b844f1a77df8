//! The recurrence, written plainly. Every other kernel is tested against this one.
//!
//! A room's need is the least health on arrival that still suffices to finish.
//! The knight leaves by the cheaper exit, so he must arrive with that exit's
//! need less what the room gives him; and he must arrive alive, so with 1 at least.

use super::tile::{Edges, Tile};

/// The need of a room outside the grid: no knight has enough.
pub(crate) const OUTSIDE: i64 = i64::MAX;

/// The need of a room, from its cell and the needs of its two exits.
#[inline]
pub(crate) fn need(cell: i32, right: i64, below: i64) -> i64 {
    (right.min(below) - i64::from(cell)).max(1)
}

/// Fills the tile from its last room back to its first, telling `on_room`
/// whether the better exit of each is the right one.
#[inline]
pub(super) fn sweep(tile: &Tile<'_>, edges: Edges<'_>, mut on_room: impl FnMut(bool)) {
    for (row, right) in edges.right.iter_mut().enumerate().rev() {
        for (&cell, below) in tile.row(row).iter().zip(&mut *edges.below).rev() {
            on_room(*right <= *below);
            *below = need(cell, *right, *below);
            *right = *below;
        }
    }
}

/// The least starting health for a grid that has rooms, swept as one tile.
pub(crate) fn min_health(cells: &[i32], cols: usize) -> u64 {
    let rows: Vec<&[i32]> = cells.chunks_exact(cols).collect();
    let (mut below, mut right) = (vec![OUTSIDE; cols], vec![OUTSIDE; rows.len()]);
    below[cols - 1] = 1;
    let tile = Tile {
        rows: &rows,
        cols: 0..cols,
    };
    sweep(&tile, Edges::new(&mut below, &mut right), |_| {});
    below[0] as u64
}
