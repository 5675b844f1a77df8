//! The vector kernel: a band of columns to a lane.
//!
//! A room waits for the room to its right, so a row cannot be done all at once.
//! Instead the tile is cut into a band for each lane, and each band runs one row
//! behind the band to its right. The numbers say in which pass a row of a band is done:
//!
//! ```text
//!   lane 0   lane 1   lane 2   lane 3
//! │   5    │   4    │   3    │   2    │
//! │   4    │   3    │   2    │   1    │
//! │   3    │   2    │   1    │   0    │  ← the bottom row
//! ```
//!
//! Within a pass the lanes are independent, so a step is the scalar recurrence on
//! whole vectors. Lanes meet once a pass, when each hands its last need to the left.
//!
//! A lane holds the *spare*, `need - 1`. The recurrence becomes
//! `max(exit, cell) - cell`, which is never negative, so a set sign bit is an
//! exact sign of overflow.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, Quad};
use super::scalar::OUTSIDE;
use super::tile::{Edges, Tile};

/// Cells are fetched a quad at a time, so no band is narrower.
pub(super) const MIN_BAND: usize = 4;

/// A need did not fit in a lane. The edges are as they were.
pub(super) struct Overflow;

/// Buffers kept from tile to tile.
#[derive(Default)]
pub(super) struct Scratch {
    spares: Vec<i32>,
    top: Vec<i64>,
    left: Vec<i64>,
}

/// Sweeps a tile whose width is a multiple of `N`. Unless `exits` is empty, it
/// gets a bit for each lane of each step.
pub(super) fn sweep<L: Lanes<N>, const N: usize>(
    lanes: L,
    tile: &Tile<'_>,
    edges: Edges<'_>,
    scratch: &mut Scratch,
    exits: &mut [u8],
) -> Result<(), Overflow> {
    lanes.simd().vectorize(
        #[inline(always)]
        || {
            if !fits(edges.below) || !fits(edges.right) {
                return Err(Overflow);
            }
            if exits.is_empty() {
                sweep_passes(lanes, tile, &edges, scratch, |_, _| {})?;
            } else {
                let mut slots = exits.chunks_exact_mut(N / 8);
                sweep_passes(
                    lanes,
                    tile,
                    &edges,
                    scratch,
                    #[inline(always)]
                    |right, below| {
                        let bits = right.simd_le(below).to_bitmask().to_le_bytes();
                        if let Some(slot) = slots.next() {
                            slot.copy_from_slice(&bits[..N / 8]);
                        }
                    },
                )?;
            }
            edges.below.copy_from_slice(&scratch.top);
            edges.right.copy_from_slice(&scratch.left);
            Ok(())
        },
    )
}

#[inline(always)]
fn fits(needs: &[i64]) -> bool {
    let fits = |need: i64| (need <= 1 << 31) | (need == OUTSIDE);
    needs.iter().fold(true, |all, &need| all & fits(need))
}

#[inline(always)]
fn to_spare(need: i64) -> i32 {
    (need - 1).min(i32::MAX.into()) as i32
}

#[inline(always)]
fn sweep_passes<L: Lanes<N>, const N: usize>(
    lanes: L,
    tile: &Tile<'_>,
    edges: &Edges<'_>,
    scratch: &mut Scratch,
    mut on_step: impl FnMut(L::Vector, L::Vector),
) -> Result<(), Overflow> {
    let (rows, band) = (tile.rows.len(), tile.cols.len() / N);
    scratch.top.resize(band * N, 0);
    scratch.left.resize(rows, 0);
    // One vector more, so that none need straddle two cache lines.
    scratch.spares.resize((band + 1) * N, 0);
    let misfit = scratch.spares.as_ptr().align_offset(size_of::<[i32; N]>());
    let spares = &mut scratch.spares[misfit % N..].as_chunks_mut::<N>().0[..band];

    let mut right = L::Vector::splat(lanes.simd(), 0);
    // A lane with no row yet, or none left, idles on the nearest. Its results go unused.
    let mut lane_rows = [&tile.row(rows - 1)[..band * N]; N];
    for pass in 0..rows + N - 1 {
        // Lane 0 is on this row, so the lane of this number is on the top row.
        let lagging = rows + N - 2 - pass;
        let leading = (rows - 1).saturating_sub(pass);
        for lane in 1..N {
            lane_rows[lane - 1] = lane_rows[lane];
        }
        lane_rows[N - 1] = &tile.rows[leading][tile.cols.start..][..band * N];
        let mut cells = lane_rows;
        for (lane, cells) in cells.iter_mut().enumerate() {
            *cells = &cells[lane * band..][..band];
        }
        if let Some(starting) = (N - 1).checked_sub(pass) {
            for (spare, &need) in spares.iter_mut().zip(&edges.below[starting * band..]) {
                spare[starting] = to_spare(need);
            }
        }

        right = right.slide::<1>(to_spare(edges.right[leading]));
        let overflowed;
        (right, overflowed) = sweep_pass(lanes, cells, spares, right, &mut on_step);

        let started = u64::MAX << (N - 1).saturating_sub(pass);
        let unfinished = (1 << N.min(lagging + 1)) - 1;
        if overflowed & started & unfinished != 0 {
            return Err(Overflow);
        }
        if let Some(left) = scratch.left.get_mut(lagging) {
            *left = i64::from(right.to_array()[0]) + 1;
        }
        if lagging < N {
            for (need, spare) in scratch.top[lagging * band..].iter_mut().zip(&*spares) {
                *need = i64::from(spare[lagging]) + 1;
            }
        }
    }
    Ok(())
}

/// Does one row of every band, right to left. Gives the spares of the bands'
/// first columns, and a bit for each lane that overflowed.
#[inline(always)]
fn sweep_pass<L: Lanes<N>, const N: usize>(
    lanes: L,
    cells: [&[i32]; N],
    spares: &mut [[i32; N]],
    mut right: L::Vector,
    on_step: &mut impl FnMut(L::Vector, L::Vector),
) -> (L::Vector, u64) {
    let mut signs = L::Vector::splat(lanes.simd(), 0);
    let mut step = |cell: L::Vector, spare: &mut [i32; N]| {
        let below = L::Vector::load_array_ref(lanes.simd(), spare);
        on_step(right, below);
        right = right.min(below).max(cell) - cell;
        right.store_array(spare);
        signs |= right;
    };

    let (odd_spares, spare_quads) = spares.as_rchunks_mut::<4>();
    let mut cell_quads: [&[Quad]; N] = [&[]; N];
    for (quads, cells) in cell_quads.iter_mut().zip(cells) {
        *quads = &cells[odd_spares.len()..].as_chunks().0[..spare_quads.len()];
    }
    let mut quads = [&[0; 4]; N];
    for index in (0..spare_quads.len()).rev() {
        for lane in 0..N {
            quads[lane] = &cell_quads[lane][index];
        }
        let columns = lanes.transpose(quads);
        for column in (0..4).rev() {
            step(columns[column], &mut spare_quads[index][column]);
        }
    }
    if !odd_spares.is_empty() {
        for lane in 0..N {
            quads[lane] = &cells[lane].as_chunks().0[0];
        }
        let columns = lanes.transpose(quads);
        for column in (0..3).rev() {
            if let Some(spare) = odd_spares.get_mut(column) {
                step(columns[column], spare);
            }
        }
    }
    (right, signs.simd_lt(0).to_bitmask())
}
