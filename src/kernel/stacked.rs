//! The recurrence on several rooms at once, in 64 bits: for tiles too thin for the
//! vector kernel, and for needs too large for it.
//!
//! Along one row each room waits for the one before it. Four rows, or the few
//! columns of a narrow grid, give the processor several such chains to overlap.

use std::hint::select_unpredictable;

use super::tile::{Edges, Tile};

pub(crate) const NARROW_COLS: usize = 8;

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
            need = branchless_need(rows[row][col], right[row], need);
            right[row] = need;
        }
        below[col] = need;
    }
    *edge = right;
}

/// Sweeps whole rows of at most `NARROW_COLS` columns, the lowest first, with all
/// the needs in registers.
pub(crate) fn sweep_narrow<'a>(rows: impl Iterator<Item = &'a [i32]>, below: &mut [i64]) {
    match below.len() {
        1 => sweep_columns::<1>(rows, below),
        2 => sweep_columns::<2>(rows, below),
        3 => sweep_columns::<3>(rows, below),
        4 => sweep_columns::<4>(rows, below),
        5 => sweep_columns::<5>(rows, below),
        6 => sweep_columns::<6>(rows, below),
        7 => sweep_columns::<7>(rows, below),
        _ => sweep_columns::<NARROW_COLS>(rows, below),
    }
}

fn sweep_columns<'a, const N: usize>(rows: impl Iterator<Item = &'a [i32]>, below: &mut [i64]) {
    let mut needs: [i64; N] = std::array::from_fn(|col| below[col]);
    for row in rows {
        let (row, mut right) = (&row[..N], needs[N - 1]);
        for col in (0..N).rev() {
            right = branchless_need(row[col], right, needs[col]);
            needs[col] = right;
        }
    }
    below.copy_from_slice(&needs);
}

/// `min` and `max` may compile to branches, which random cells mispredict.
#[inline(always)]
fn branchless_need(cell: i32, right: i64, below: i64) -> i64 {
    let (cell, exit) = (
        i64::from(cell),
        select_unpredictable(right < below, right, below),
    );
    select_unpredictable(exit > cell, exit - cell, 1)
}
