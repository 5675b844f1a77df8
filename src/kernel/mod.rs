//! The recurrence on tiles. `scalar` is the plain form; start there.

mod bands;
mod choice;
mod exits;
mod lanes;
pub(crate) mod scalar;
mod stacked;
#[cfg(test)]
mod tests;
mod tile;

pub(crate) use choice::Engine;
pub use choice::Kernel;
pub(crate) use exits::Exits;
pub(crate) use scalar::OUTSIDE;
pub(crate) use stacked::{NARROW_COLS, sweep_narrow};
pub(crate) use tile::{Edges, Tile};

use crate::error::Error;
use lanes::Lanes;

/// The widest tile worth sweeping at once: its needs stay in the processor's cache.
pub(crate) const TILE_COLS: usize = 1 << 14;

/// With fewer rows, vector lanes idle for most of their passes.
const MIN_VECTOR_ROWS: usize = 6;

/// Sweeps tiles with the kernel that suits each.
pub(crate) struct Sweeper {
    engine: Engine,
    scratch: bands::Scratch,
}

impl Sweeper {
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            scratch: bands::Scratch::default(),
        }
    }

    /// Moves the edges across the tile, and adds the rooms' exits to `exits` if that is given.
    pub fn sweep(
        &mut self,
        tile: &Tile<'_>,
        edges: Edges<'_>,
        exits: Option<&mut Vec<Exits>>,
    ) -> Result<(), Error> {
        match self.engine {
            Engine::Scalar => sweep_plainly(tile, edges, exits),
            #[cfg(target_arch = "x86_64")]
            // Sixteen short bands leave more columns over, and spend longer idle, than eight.
            Engine::Avx512(_, wide) if tile.cols.len() >= 256 && tile.rows.len() >= 16 => {
                self.sweep_bands::<_, 16>(lanes::Portable(wide), tile, edges, exits)
            }
            #[cfg(target_arch = "x86_64")]
            Engine::Avx2(avx2) | Engine::Avx512(avx2, _) => {
                self.sweep_bands(avx2, tile, edges, exits)
            }
            #[cfg(target_arch = "aarch64")]
            Engine::Neon(neon) => {
                self.sweep_bands::<_, 8>(lanes::Portable(neon), tile, edges, exits)
            }
        }
    }

    fn sweep_bands<L: Lanes<N>, const N: usize>(
        &mut self,
        lanes: L,
        tile: &Tile<'_>,
        edges: Edges<'_>,
        mut exits: Option<&mut Vec<Exits>>,
    ) -> Result<(), Error> {
        if tile.rows.len() < MIN_VECTOR_ROWS || tile.cols.len() < N * bands::MIN_BAND {
            return sweep_without_lanes(tile, edges, exits);
        }
        let (odd, banded) = tile.split_at(tile.cols.len() % N);
        let mut record = exits
            .is_some()
            .then(|| Exits::new(&banded, N))
            .transpose()?;
        let bits = record
            .as_mut()
            .map_or(&mut [][..], |record| &mut record.bits);
        let banded_edges = Edges::new(&mut edges.below[odd.cols.len()..], edges.right);
        if bands::sweep(lanes, &banded, banded_edges, &mut self.scratch, bits).is_err() {
            return sweep_without_lanes(tile, edges, exits);
        }
        if let Some(exits) = &mut exits {
            exits.extend(record);
        }
        if odd.cols.is_empty() {
            return Ok(());
        }
        let odd_edges = Edges::new(&mut edges.below[..odd.cols.len()], edges.right);
        sweep_without_lanes(&odd, odd_edges, exits)
    }
}

fn sweep_without_lanes(
    tile: &Tile<'_>,
    edges: Edges<'_>,
    exits: Option<&mut Vec<Exits>>,
) -> Result<(), Error> {
    if exits.is_some() {
        return sweep_plainly(tile, edges, exits);
    }
    stacked::sweep(tile, edges);
    Ok(())
}

fn sweep_plainly(
    tile: &Tile<'_>,
    edges: Edges<'_>,
    exits: Option<&mut Vec<Exits>>,
) -> Result<(), Error> {
    let Some(exits) = exits else {
        scalar::sweep(tile, edges, |_| {});
        return Ok(());
    };
    let (mut record, mut room) = (Exits::new(tile, 1)?, 0);
    scalar::sweep(tile, edges, |goes_right| {
        record.bits[room / 8] |= u8::from(goes_right) << (room % 8);
        room += 1;
    });
    exits.push(record);
    Ok(())
}
