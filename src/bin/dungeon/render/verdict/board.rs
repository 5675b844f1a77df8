//! A grid with its best route marked, as lines of text.

use dungeon_game::judge::grids;
use dungeon_game::{Grid, Pos, Solution};

use crate::report::health_along;

/// A larger grid is shown by its corners.
const MOST_LINES: usize = 12;

/// The indices to show; `None` is the gap between the two ends.
fn shown(count: usize, most: usize) -> Vec<Option<usize>> {
    if count <= most {
        return (0..count).map(Some).collect();
    }
    let end = most / 3;
    (0..end)
        .map(Some)
        .chain([None])
        .chain((count - end..count).map(Some))
        .collect()
}

/// The rooms of the route are in brackets, so that they show without colour too.
pub fn draw(grid: &Grid, solution: &Solution) -> Vec<String> {
    let route: Vec<Pos> = solution.steps().map(|step| step.pos()).collect();
    let width = grid
        .cells()
        .iter()
        .map(|cell| cell.to_string().len())
        .max()
        .unwrap_or(1);
    let style = anstyle::AnsiColor::Green.on_default().bold();
    let room = |row: Option<usize>, col: Option<usize>| match row.zip(col) {
        None => format!(" {:>width$} ", "…"),
        Some((row, col)) if route.contains(&Pos::new(row, col)) => {
            format!("{style}[{:>width$}]{style:#}", grids::at(grid, row, col))
        }
        Some((row, col)) => format!(" {:>width$} ", grids::at(grid, row, col)),
    };
    let line = |row| {
        let rooms: Vec<String> = shown(grid.cols(), MOST_LINES)
            .into_iter()
            .map(|col| room(row, col))
            .collect();
        rooms.join(" ").trim_end().to_owned()
    };
    shown(grid.rows(), MOST_LINES)
        .into_iter()
        .map(line)
        .collect()
}

fn abridged(items: &[String], separator: &str) -> String {
    let item = |index: Option<usize>| index.map_or("…", |index| &items[index]);
    shown(items.len(), MOST_LINES + 1)
        .into_iter()
        .map(item)
        .collect::<Vec<_>>()
        .join(separator)
}

/// The start, then the health after each room.
pub fn health(solution: &Solution) -> String {
    let values = health_along(solution).map(|value| value.to_string());
    abridged(&values.collect::<Vec<_>>(), " → ")
}

pub fn moves(route: &str) -> String {
    abridged(&grids::moves(route), ", ")
}
