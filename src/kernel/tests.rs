//! Every kernel against the scalar one: whole edges, and the exit of every room.

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;

#[derive(Debug, PartialEq)]
struct Swept {
    top: Vec<i64>,
    left: Vec<i64>,
    goes_right: Vec<bool>,
}

struct Case {
    cells: Vec<i32>,
    below: Vec<i64>,
    right: Vec<i64>,
}

type Sweep = Box<dyn Fn(&Tile<'_>, Edges<'_>, Option<&mut Vec<Exits>>) -> Result<(), Error>>;

impl Case {
    /// A whole grid, with nothing beyond its last room.
    fn grid(cols: usize, cells: Vec<i32>) -> Self {
        let mut below = vec![OUTSIDE; cols];
        below[cols - 1] = 1;
        let right = vec![OUTSIDE; cells.len() / cols];
        Self {
            cells,
            below,
            right,
        }
    }

    fn swept(&self, sweep: &Sweep, with_exits: bool) -> Swept {
        let cols = self.below.len();
        let rows: Vec<&[i32]> = self.cells.chunks(cols).collect();
        let (mut top, mut left, mut exits) = (self.below.clone(), self.right.clone(), Vec::new());
        let tile = Tile {
            rows: &rows,
            cols: 0..cols,
        };
        sweep(
            &tile,
            Edges::new(&mut top, &mut left),
            with_exits.then_some(&mut exits),
        )
        .unwrap();
        // The last column has one exit, and a route never asks for it.
        let rooms = (0..rows.len()).flat_map(|row| (0..cols - 1).map(move |col| (row, col)));
        let goes_right = rooms.filter_map(|(row, col)| {
            let part = exits.iter().find(|part| part.cols().contains(&col))?;
            Some(part.goes_right(row, col))
        });
        Swept {
            goes_right: goes_right.collect(),
            top,
            left,
        }
    }

    fn check(&self, label: &str) {
        let plain: Sweep = Box::new(sweep_plainly);
        for with_exits in [false, true] {
            let wanted = self.swept(&plain, with_exits);
            for (name, sweep) in sweeps() {
                assert!(
                    self.swept(&sweep, with_exits) == wanted,
                    "{name} on {label}"
                );
            }
        }
    }
}

/// Each kernel that runs here, and NEON's code on this processor's baseline instructions.
fn sweeps() -> Vec<(String, Sweep)> {
    fn portable(lanes: impl Lanes + 'static) -> Sweep {
        Box::new(move |tile, edges, exits| {
            Sweeper::new(Engine::Scalar).sweep_bands(lanes, tile, edges, exits)
        })
    }
    let baseline = fearless_simd::Level::baseline();
    let portable = fearless_simd::dispatch!(baseline, simd => portable(lanes::Portable(simd)));
    let mut sweeps = vec![("portable lanes".to_owned(), portable)];
    for kernel in Kernel::ALL {
        if let Ok(engine) = kernel.engine() {
            let sweep: Sweep =
                Box::new(move |tile, edges, exits| Sweeper::new(engine).sweep(tile, edges, exits));
            sweeps.push((kernel.to_string(), sweep));
        }
    }
    sweeps
}

fn seeded() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::ChaCha)
}

#[test]
fn losing_grids_of_every_size_around_the_vector_widths() {
    let mut random = seeded();
    for rows in (1..=18).chain([31, 32, 33]) {
        for cols in (1..=9).chain(30..=132).chain([255, 256, 257, 300]) {
            let (low, high) = [(-1000, 200), (-2, 0), (-5, 5)][(rows + cols) % 3];
            let cells = (0..rows * cols).map(|_| random.random_range(low..=high));
            Case::grid(cols, cells.collect()).check(&format!("{rows}×{cols}"));
        }
    }
}

#[test]
fn inner_tiles_with_needs_on_both_sides_of_32_bits() {
    let mut random = seeded();
    for round in 0..300 {
        let (rows, cols) = (random.random_range(6..24), random.random_range(32..280));
        let highest = (1i64 << 31) - random.random_range(-20..400);
        let mut edge = |len| {
            (0..len)
                .map(|_| highest - random.random_range(0..50))
                .collect()
        };
        let (below, right) = (edge(cols), edge(rows));
        let cells = (0..rows * cols)
            .map(|_| random.random_range(-4..=2))
            .collect();
        Case {
            cells,
            below,
            right,
        }
        .check(&format!("round {round}"));
    }
}

#[test]
fn one_extreme_cell_in_any_room() {
    let (rows, cols) = (7, 67);
    for room in 0..rows * cols {
        for extreme in [i32::MIN, i32::MIN + 1, i32::MAX] {
            let mut cells = vec![0; rows * cols];
            cells[room] = extreme;
            Case::grid(cols, cells).check(&format!("{extreme} in room {room}"));
        }
    }
}

#[test]
fn lanes_give_up_exactly_when_a_need_passes_their_range() {
    for (first_room, fits) in [(i32::MIN + 1, true), (i32::MIN, false)] {
        let mut case = Case::grid(32, vec![0; 32 * 6]);
        case.cells[0] = first_room;
        let rows: Vec<&[i32]> = case.cells.chunks(32).collect();
        let tile = Tile {
            rows: &rows,
            cols: 0..32,
        };
        let edges = Edges::new(&mut case.below, &mut case.right);
        let mut scratch = bands::Scratch::default();
        let outcome = fearless_simd::dispatch!(fearless_simd::Level::baseline(), simd => {
            bands::sweep(lanes::Portable(simd), &tile, edges, &mut scratch)
        });
        assert_eq!(outcome.is_ok(), fits);
    }
}
