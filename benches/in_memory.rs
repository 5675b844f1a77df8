//! Times the library on a grid in memory, for `benches/speed.py`.
//!
//! `in_memory FILE.npy ROWS COLS KERNEL THREADS` prints the answer and the best time in seconds.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use dungeon_game::{Grid, Solver};

/// `dungeon gen` pads its header to this length.
const NPY_HEADER: usize = 128;
const BUDGET: Duration = Duration::from_millis(200);

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, path, rows, cols, kernel, threads] = &arguments[..] else {
        eprintln!("This is one part of the benchmark. For the whole: python3 benches/speed.py");
        return Ok(());
    };
    let cells = std::fs::read(path)?[NPY_HEADER..]
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(i32::from_le_bytes)
        .collect();
    let grid = Grid::new(rows.parse()?, cols.parse()?, cells)?;
    let solver = Solver::new()
        .kernel(kernel.parse()?)
        .threads(threads.parse()?);

    let (began, mut runs, mut best, mut answer) = (Instant::now(), 0, Duration::MAX, 0);
    while runs < 3 || began.elapsed() < BUDGET {
        let start = Instant::now();
        answer = solver.min_health(black_box(&grid))?;
        (runs, best) = (runs + 1, best.min(start.elapsed()));
    }
    println!("{answer} {:e}", best.as_secs_f64());
    Ok(())
}
