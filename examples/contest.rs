//! A contest program: a count, then sized grids on stdin; an answer a line.
//!
//! `printf '1\n2 3\n0 1 -3\n1 -2 0\n' | cargo run --example contest`

use dungeon_game::{Format, Reader, Solver};

fn main() -> Result<(), dungeon_game::Error> {
    let input = std::io::read_to_string(std::io::stdin())?;
    for grid in Reader::new().format(Format::Cases).grids(&input)? {
        println!("{}", Solver::new().min_health(&grid)?);
    }
    Ok(())
}
