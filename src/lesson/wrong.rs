//! The tempting wrong methods. Each picks a real route, so its answer is never too low.

use crate::Grid;

/// The route that a wrong method picks, and the starting health which that route takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub min_health: u64,
    /// `R` and `D`, a letter a move.
    pub route: String,
}

/// What a knight who started with nothing has been through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Journey {
    /// The running sum of the rooms so far.
    pub total: i64,
    /// The lowest that the running sum has been; never above 0.
    pub dip: i64,
}

impl Journey {
    pub fn enter(self, cell: i32) -> Self {
        let total = self.total + i64::from(cell);
        Self {
            total,
            dip: self.dip.min(total),
        }
    }

    /// The least starting health that survives it.
    pub fn min_health(self) -> u64 {
        (1 - self.dip) as u64
    }
}

/// Steps to the neighbour with the larger value, and right on a tie.
pub fn greedy(grid: &Grid) -> Attempt {
    let (cols, cells) = (grid.cols(), grid.cells());
    let (mut at, mut route) = (0, String::new());
    let mut journey = Journey::default().enter(cells[0]);
    while at + 1 < cells.len() {
        let right = ((at + 1) % cols != 0).then(|| cells[at + 1]);
        let goes_right = right >= cells.get(at + cols).copied();
        at += if goes_right { 1 } else { cols };
        route.push(if goes_right { 'R' } else { 'D' });
        journey = journey.enter(cells[at]);
    }
    Attempt {
        min_health: journey.min_health(),
        route,
    }
}

/// Takes the route that ends with most health.
pub fn max_sum(grid: &Grid) -> Attempt {
    keep_one_way_in(grid, |journey, cell| {
        let after = journey.enter(cell);
        (after.total, after.dip)
    })
}

/// Keeps, for each room, only the way in that needed least starting health; ties go to health.
pub fn forward_dp(grid: &Grid) -> Attempt {
    keep_one_way_in(grid, |journey, cell| {
        let after = journey.enter(cell);
        (after.dip, after.total)
    })
}

/// Goes forward, keeping for each room the way in that ranks higher, and the one from above on
/// a tie. `rank` sees the journey up to the room, and the room's cell.
pub fn keep_one_way_in<K: Ord>(grid: &Grid, rank: impl Fn(Journey, i32) -> K) -> Attempt {
    let cols = grid.cols();
    let mut kept = vec![Journey::default(); cols];
    let mut came_from_left = Vec::with_capacity(grid.cells().len());
    for (row, cells) in grid.iter_rows().enumerate() {
        for (col, &cell) in cells.iter().enumerate() {
            let from_left =
                col > 0 && (row == 0 || rank(kept[col - 1], cell) > rank(kept[col], cell));
            kept[col] = kept[col - usize::from(from_left)].enter(cell);
            came_from_left.push(from_left);
        }
    }
    let (mut at, mut backward) = (came_from_left.len() - 1, Vec::new());
    while at > 0 {
        backward.push(if came_from_left[at] { 'R' } else { 'D' });
        at -= if came_from_left[at] { 1 } else { cols };
    }
    Attempt {
        min_health: kept[cols - 1].min_health(),
        route: backward.into_iter().rev().collect(),
    }
}
