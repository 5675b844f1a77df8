//! The tempting wrong methods. Each picks a real route, so its answer is never too low.

use crate::{Grid, Pos};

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
    Keeps::HigherTotal.table(grid).attempt(grid)
}

/// Keeps, for each room, only the way in that has dipped least; ties go to health.
pub fn forward_dp(grid: &Grid) -> Attempt {
    Keeps::ShallowerDip.table(grid).attempt(grid)
}

/// The route to the last room of [`ForwardTable::new`].
pub fn keep_one_way_in<K: Ord>(grid: &Grid, rank: impl Fn(Journey, i32) -> K) -> Attempt {
    ForwardTable::new(grid, rank).attempt(grid)
}

/// Which of the two ways into a room a forward table keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeps {
    HigherTotal,
    ShallowerDip,
}

impl Keeps {
    /// The number that it goes by, then the one that settles a tie.
    pub fn rank(self, journey: Journey) -> (i64, i64) {
        match self {
            Self::HigherTotal => (journey.total, journey.dip),
            Self::ShallowerDip => (journey.dip, journey.total),
        }
    }

    pub fn table(self, grid: &Grid) -> ForwardTable {
        ForwardTable::new(grid, |journey, cell| self.rank(journey.enter(cell)))
    }
}

/// One way into every room.
pub struct ForwardTable {
    cols: usize,
    /// The last move of each room's way, `R` or `D`, row after row.
    last_moves: String,
    to_princess: Journey,
}

impl ForwardTable {
    /// Goes forward, keeping for each room the way in that ranks higher, and the one from above
    /// on a tie. `rank` sees the journey up to the room, and the room's cell.
    pub fn new<K: Ord>(grid: &Grid, rank: impl Fn(Journey, i32) -> K) -> Self {
        let cols = grid.cols();
        let mut kept = vec![Journey::default(); cols];
        let mut last_moves = String::with_capacity(grid.cells().len());
        for (row, cells) in grid.iter_rows().enumerate() {
            for (col, &cell) in cells.iter().enumerate() {
                let from_left =
                    col > 0 && (row == 0 || rank(kept[col - 1], cell) > rank(kept[col], cell));
                kept[col] = kept[col - usize::from(from_left)].enter(cell);
                last_moves.push(if from_left { 'R' } else { 'D' });
            }
        }
        Self {
            cols,
            last_moves,
            to_princess: kept[cols - 1],
        }
    }

    pub fn last_moves(&self) -> &str {
        &self.last_moves
    }

    /// The way that it keeps into a room.
    pub fn route_to(&self, room: Pos) -> String {
        let (mut at, mut backward) = (room.row() * self.cols + room.col(), Vec::new());
        while at > 0 {
            let letter = char::from(self.last_moves.as_bytes()[at]);
            backward.push(letter);
            at -= if letter == 'R' { 1 } else { self.cols };
        }
        backward.into_iter().rev().collect()
    }

    /// What each room's way has been through, row after row.
    pub fn journeys(&self, grid: &Grid) -> Vec<Journey> {
        let mut journeys: Vec<Journey> = Vec::with_capacity(self.last_moves.len());
        for (at, (letter, &cell)) in self.last_moves.bytes().zip(grid.cells()).enumerate() {
            let from = at.checked_sub(if letter == b'R' { 1 } else { self.cols });
            let before = from.map_or_else(Journey::default, |from| journeys[from]);
            journeys.push(before.enter(cell));
        }
        journeys
    }

    pub fn attempt(&self, grid: &Grid) -> Attempt {
        Attempt {
            min_health: self.to_princess.min_health(),
            route: self.route_to(Pos::new(grid.rows() - 1, grid.cols() - 1)),
        }
    }
}
