//! A best route, and the knight's health along it.

use crate::grid::Pos;

/// The least starting health, and a route that it carries the knight along.
///
/// Of the best routes, this is the one that always steps to the neighbour with
/// the smaller need, and right on a tie.
///
/// ```
/// use dungeon_game::{Grid, Solver};
///
/// let grid: Grid = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]".parse()?;
/// let solution = Solver::new().solve(&grid)?;
/// assert_eq!(solution.min_health(), 7);
/// assert_eq!(solution.route(), "RRDD");
/// let health: Vec<u64> = solution.steps().map(|step| step.health_after()).collect();
/// assert_eq!(health, [5, 2, 5, 6, 1]);
/// # Ok::<(), dungeon_game::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) min_health: u64,
    pub(super) route: String,
    /// The cell of each room on the route: one more than there are moves.
    pub(super) cells: Vec<i32>,
}

impl Solution {
    /// The least starting health; at least 1.
    pub fn min_health(&self) -> u64 {
        self.min_health
    }

    /// A letter a move: `R` for right, `D` for down. Empty for a single room.
    pub fn route(&self) -> &str {
        &self.route
    }

    /// One step a room, the first and the last room included.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Step> + Clone {
        let mut moves = self.route.bytes();
        let (mut row, mut col, mut health) = (0, 0, self.min_health);
        self.cells.iter().map(move |&value| {
            health = health.saturating_add_signed(value.into());
            let pos = Pos::new(row, col);
            match moves.next() {
                Some(b'R') => col += 1,
                _ => row += 1,
            }
            Step {
                pos,
                value,
                health_after: health,
            }
        })
    }
}

/// One room of a route.
///
/// ```
/// use dungeon_game::{Grid, Pos, Solver};
///
/// let solution = Solver::new().solve(&Grid::from_rows(&[[-4, 9]])?)?;
/// let last = solution.steps().last().unwrap();
/// assert_eq!((last.pos(), last.value(), last.health_after()), (Pos::new(0, 1), 9, 10));
/// # Ok::<(), dungeon_game::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pos: Pos,
    value: i32,
    health_after: u64,
}

impl Step {
    /// Where the room is.
    pub fn pos(&self) -> Pos {
        self.pos
    }

    /// What the room adds to the knight's health.
    pub fn value(&self) -> i32 {
        self.value
    }

    /// His health once the room's value has applied; at least 1.
    pub fn health_after(&self) -> u64 {
        self.health_after
    }
}
