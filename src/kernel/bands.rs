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
//! `max(exit, cell) - cell`, which is never negative and never passes 2³², so every
//! overflow sets the sign bit.

use fearless_simd::prelude::*;
use prefetch_index::prefetch_index;

use super::lanes::{LANES, Lanes, Quad, Vector};
use super::scalar::OUTSIDE;
use super::tile::{Edges, Tile};

/// Cells are fetched a quad at a time, so no band is narrower.
pub(super) const MIN_BAND: usize = 4;

/// A pass reads more short runs of memory than the processor can foresee, so it asks for
/// each cache line this many quads ahead.
const LOOK_AHEAD: usize = 16;
const QUADS_IN_LINE: usize = 4;
/// Narrower tiles are mostly in the cache already, and asking only slows them.
const MIN_QUADS_TO_LOOK_AHEAD: usize = 256;

/// A need did not fit in a lane. The edges are as they were.
pub(super) struct Overflow;

/// Buffers kept from tile to tile.
#[derive(Default)]
pub(super) struct Scratch {
    spares: Vec<i32>,
    /// The new edges, until it is known that nothing overflowed.
    needs: Vec<i64>,
}

/// Sweeps a tile whose width is a multiple of `LANES` and whose height is even.
///
/// One row's steps each wait for the last, which leaves most of the processor
/// idle. So a pass does two rows, one a step behind the other.
pub(super) fn sweep<L: Lanes>(
    lanes: L,
    tile: &Tile<'_>,
    edges: Edges<'_>,
    scratch: &mut Scratch,
) -> Result<(), Overflow> {
    lanes.simd().vectorize(
        #[inline(always)]
        || sweep_passes::<L, 2>(lanes, tile, edges, scratch, |_, _| {}),
    )
}

/// Sweeps a row a pass, and gives `exits` a bit for each lane of each step.
pub(super) fn sweep_recording<L: Lanes>(
    lanes: L,
    tile: &Tile<'_>,
    edges: Edges<'_>,
    scratch: &mut Scratch,
    exits: &mut [u8],
) -> Result<(), Overflow> {
    lanes.simd().vectorize(
        #[inline(always)]
        || {
            let mut slots = exits.iter_mut();
            sweep_passes::<L, 1>(
                lanes,
                tile,
                edges,
                scratch,
                #[inline(always)]
                |right, below| {
                    if let Some(slot) = slots.next() {
                        *slot = right.simd_le(below).to_bitmask() as u8;
                    }
                },
            )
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

/// A stack is the `DEPTH` rows that a lane does in one pass.
#[inline(always)]
fn sweep_passes<L: Lanes, const DEPTH: usize>(
    lanes: L,
    tile: &Tile<'_>,
    edges: Edges<'_>,
    scratch: &mut Scratch,
    mut on_step: impl FnMut(Vector<L>, Vector<L>),
) -> Result<(), Overflow> {
    if !fits(edges.below) || !fits(edges.right) {
        return Err(Overflow);
    }
    let (stacks, band) = (tile.rows.len() / DEPTH, tile.cols.len() / LANES);
    scratch.needs.resize(band * LANES + stacks * DEPTH, 0);
    let (top, left) = scratch.needs.split_at_mut(band * LANES);
    let left = left.as_chunks_mut::<DEPTH>().0;
    scratch.spares.clear();
    // One vector more, so that none need straddle two cache lines.
    scratch.spares.resize((band + 1) * LANES, 0);
    let misfit = scratch
        .spares
        .as_ptr()
        .align_offset(size_of::<[i32; LANES]>());
    let spares = &mut scratch.spares[misfit % LANES..].as_chunks_mut::<LANES>().0[..band];

    let row = |index: usize| &tile.rows[index][tile.cols.start..][..band * LANES];
    let mut signs = Vector::<L>::splat(lanes.simd(), 0);
    let mut right = [signs; DEPTH];
    // A lane with no stack yet, or none left, idles on the nearest. Its results go unused;
    // at worst they raise a false alarm of overflow.
    let mut lane_rows = [[row(stacks * DEPTH - 1); LANES]; DEPTH];
    for pass in 0..stacks + LANES - 1 {
        // Lane 0 is on stack `lagging`, so the lane of that number is on the top one.
        let (lagging, leading) = (stacks + LANES - 2 - pass, (stacks - 1).saturating_sub(pass));
        let mut cells = lane_rows;
        for level in 0..DEPTH {
            for lane in 1..LANES {
                lane_rows[level][lane - 1] = lane_rows[level][lane];
            }
            lane_rows[level][LANES - 1] = row(leading * DEPTH + level);
            for lane in 0..LANES {
                cells[level][lane] = &lane_rows[level][lane][lane * band..][..band];
            }
            right[level] = right[level].slide::<1>(to_spare(edges.right[leading * DEPTH + level]));
        }
        if let Some(starting) = (LANES - 1).checked_sub(pass) {
            start_lane(spares, starting, edges.below);
        }
        signs |= sweep_pass(lanes, cells, spares, &mut right, &mut on_step);
        if let Some(left) = left.get_mut(lagging) {
            for level in 0..DEPTH {
                left[level] = i64::from(right[level].to_array()[0]) + 1;
            }
        }
        if lagging < LANES {
            finish_lane(spares, lagging, top);
        }
    }
    if signs.simd_lt(0).any_true() {
        return Err(Overflow);
    }
    edges.below.copy_from_slice(top);
    edges.right.copy_from_slice(left.as_flattened());
    Ok(())
}

// These two run a few times a tile. Inlined, their counters crowd the registers of every pass.
#[inline(never)]
fn start_lane(spares: &mut [[i32; LANES]], lane: usize, below: &[i64]) {
    for (&need, spare) in below[lane * spares.len()..].iter().zip(spares) {
        spare[lane] = to_spare(need);
    }
}

#[inline(never)]
fn finish_lane(spares: &[[i32; LANES]], lane: usize, top: &mut [i64]) {
    for (need, spare) in top[lane * spares.len()..].iter_mut().zip(spares) {
        *need = i64::from(spare[lane]) + 1;
    }
}

/// Does one stack of every band, right to left. Gives all the results, ORed together.
#[inline(always)]
fn sweep_pass<L: Lanes, const DEPTH: usize>(
    lanes: L,
    cells: [[&[i32]; LANES]; DEPTH],
    spares: &mut [[i32; LANES]],
    right: &mut [Vector<L>; DEPTH],
    on_step: &mut impl FnMut(Vector<L>, Vector<L>),
) -> Vector<L> {
    let zero = Vector::<L>::splat(lanes.simd(), 0);
    let (mut signs, mut columns) = (zero, [[zero; 4]; DEPTH]);
    // A call would force the running needs out of their registers.
    let mut step = std::convert::identity(
        #[inline(always)]
        |columns: &[[Vector<L>; 4]; DEPTH], column: usize, spare: &mut [i32; LANES]| {
            let mut below = Vector::<L>::load_array_ref(lanes.simd(), spare);
            for level in (0..DEPTH).rev() {
                let cell = columns[level][column];
                on_step(right[level], below);
                below = right[level].min(below).max(cell) - cell;
                right[level] = below;
                signs |= below;
            }
            below.store_array(spare);
        },
    );

    let (odd_spares, spare_quads) = spares.as_rchunks_mut::<4>();
    let mut cell_quads: [[&[Quad]; LANES]; DEPTH] = [[&[]; LANES]; DEPTH];
    for (quads, cells) in cell_quads
        .as_flattened_mut()
        .iter_mut()
        .zip(cells.as_flattened())
    {
        *quads = &cells[odd_spares.len()..].as_chunks().0[..spare_quads.len()];
    }
    let mut quads = [&[0; 4]; LANES];
    let looks_ahead = spare_quads.len() >= MIN_QUADS_TO_LOOK_AHEAD;
    for index in (0..spare_quads.len()).rev() {
        if looks_ahead && index % QUADS_IN_LINE == 0 {
            for quads in cell_quads.as_flattened() {
                // Past the band's start, this is the next lane's band of the same row.
                prefetch_index(quads, index.wrapping_sub(LOOK_AHEAD));
            }
        }
        for level in 0..DEPTH {
            for lane in 0..LANES {
                quads[lane] = &cell_quads[level][lane][index];
            }
            columns[level] = lanes.transpose(quads);
        }
        for column in (0..4).rev() {
            step(&columns, column, &mut spare_quads[index][column]);
        }
    }
    if !odd_spares.is_empty() {
        for level in 0..DEPTH {
            for lane in 0..LANES {
                quads[lane] = &cells[level][lane].as_chunks().0[0];
            }
            columns[level] = lanes.transpose(quads);
        }
        for column in (0..3).rev() {
            if let Some(spare) = odd_spares.get_mut(column) {
                step(&columns, column, spare);
            }
        }
    }
    signs
}
