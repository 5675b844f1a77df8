//! The recurrence on four rows at once, in 64 bits: for tiles too thin for the
//! vector kernel, and for needs too large for it.
//!
//! Along one row each room waits for the one before it. Four rows give the
//! processor four such chains to overlap.

use std::hint::select_unpredictable;

use super::tile::{Edges, Tile};

pub(super) fn sweep(tile: &Tile<'_>, edges: Edges<'_>) {
    let (top_rows, row_stacks) = tile.rows.as_rchunks::<4>();
    let (top_rights, right_stacks) = edges.right.as_rchunks_mut::<4>();
    for (rows, right) in row_stacks.iter().zip(right_stacks).rev() {
        sweep_stack(rows.map(|row| &row[tile.cols.clone()]), edges.below, right);
    }
    for (row, right) in top_rows.iter().zip(top_rights).rev() {
        let right = std::array::from_mut(right);
        sweep_stack([&row[tile.cols.clone()]], edges.below, right);
    }
}

#[inline(always)]
fn sweep_stack<const N: usize>(rows: [&[i32]; N], below: &mut [i64], edge: &mut [i64; N]) {
    let rows = rows.map(|row| &row[..below.len()]);
    let mut right = *edge;
    for col in (0..below.len()).rev() {
        let mut need = below[col];
        for row in (0..N).rev() {
            // `min` and `max` may compile to branches, which random cells mispredict.
            let exit = select_unpredictable(right[row] < need, right[row], need);
            let unclamped = exit - i64::from(rows[row][col]);
            need = select_unpredictable(unclamped < 1, 1, unclamped);
            right[row] = need;
        }
        below[col] = need;
    }
    *edge = right;
}
