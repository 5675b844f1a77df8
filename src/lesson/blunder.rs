//! Finds the room where a route, or the method behind it, lost the best answer.
//!
//! Give the knight the best starting health. A way into a room is *on track* if he is alive
//! at its end and holds what an exit needs, so that it still leads to the best answer.

use super::solved::Solved;
use super::walk::{Visit, Walk};
use super::wrong::{Attempt, Journey};
use crate::{Grid, Pos};

#[derive(Clone, Copy, Debug)]
pub enum Blunder {
    /// On track in `room`, the route took the exit that needs more than he held.
    WrongTurn { room: Visit, went_right: bool },
    /// Of the two ways into a room, the method dropped the one that was on track.
    DroppedWay {
        room: Pos,
        kept_from_left: bool,
        kept: Journey,
        dropped: Journey,
    },
}

impl Blunder {
    pub fn room(&self) -> Pos {
        match self {
            Self::WrongTurn { room, .. } => room.pos,
            Self::DroppedWay { room, .. } => *room,
        }
    }
}

/// A whole route, measured against the best.
pub struct Scored {
    pub walk: Walk,
    /// `None` if no route is better.
    pub blunder: Option<Blunder>,
}

/// Scores a route that was chosen move by move.
pub fn by_turns(solved: &Solved, walk: Walk) -> Scored {
    let blunder = walk.visits().windows(2).find_map(|pair| {
        let (room, next) = (pair[0], pair[1].pos);
        let falls_short = room.health_after(solved.min_health()) < solved.need(next) as i64;
        falls_short.then_some(Blunder::WrongTurn {
            room,
            went_right: next.row() == room.pos.row(),
        })
    });
    Scored { walk, blunder }
}

/// Scores the route of a method that goes forward and keeps one way into each room.
pub fn by_ways_in(solved: &Solved, walk: Walk, method: fn(&Grid) -> Attempt) -> Scored {
    let is_best = walk.min_health() == solved.min_health();
    let blunder = (!is_best).then(|| dropped_way(solved, method));
    Scored { walk, blunder }
}

/// The way that the method keeps is on track in the best route's first room and not in its
/// last, so bisection finds two rooms in a row between which that changes.
fn dropped_way(solved: &Solved, method: fn(&Grid) -> Attempt) -> Blunder {
    let best = solved.best.visits();
    // Such a method never looks ahead: what it keeps for a room is its route to that room.
    let kept_at = |step: usize| {
        let route = method(&corner(&solved.grid, best[step].pos)).route;
        Walk::along(&solved.grid, &route)
    };
    let (mut on_track, mut lost) = (0, best.len() - 1);
    while lost - on_track > 1 {
        let middle = on_track.midpoint(lost);
        if is_on_track(solved, kept_at(middle).last()) {
            on_track = middle;
        } else {
            lost = middle;
        }
    }
    let kept = kept_at(lost);
    Blunder::DroppedWay {
        room: best[lost].pos,
        kept_from_left: kept.route().ends_with('R'),
        kept: kept.last().journey,
        dropped: kept_at(on_track).last().journey.enter(best[lost].value),
    }
}

fn is_on_track(solved: &Solved, visit: Visit) -> bool {
    let start = solved.min_health();
    let need = solved.formula(visit.pos).need_on_leaving();
    visit.journey.min_health() <= start && visit.health_after(start) >= need as i64
}

/// The part of a grid from the first room to `last`.
fn corner(grid: &Grid, last: Pos) -> Grid {
    let rows = grid.iter_rows().take(last.row() + 1);
    let rows: Vec<&[i32]> = rows.map(|row| &row[..=last.col()]).collect();
    Grid::from_rows(&rows).expect("a corner of a grid is a grid")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::wrong;
    use crate::random::Random;

    fn small_grids() -> impl Iterator<Item = Solved> {
        let mut random = Random::new(174);
        (0..5000).map(move |_| {
            let (rows, cols) = (1 + random.below(6) as usize, 1 + random.below(6) as usize);
            let cells = (0..rows * cols).map(|_| random.cell(-9..=6)).collect();
            Solved::new(Grid::new(rows, cols, cells).unwrap()).unwrap()
        })
    }

    /// The least starting health of any route that begins with `journey` into `room`.
    fn best_after(solved: &Solved, room: Pos, journey: Journey) -> u64 {
        let to_go_on = solved.formula(room).need_on_leaving() as i64 - journey.total;
        journey.min_health().max(to_go_on.max(1) as u64)
    }

    #[test]
    fn a_wrong_turn_is_the_move_that_raises_the_answer() {
        let mut found = 0;
        for solved in small_grids() {
            let walk = Walk::along(&solved.grid, &wrong::greedy(&solved.grid).route);
            let Scored { walk, blunder } = by_turns(&solved, walk);
            assert_eq!(blunder.is_none(), walk.min_health() == solved.min_health());
            if let Some(room) = blunder.map(|blunder| blunder.room()) {
                let [before, after] = [0, 1].map(|ahead| {
                    let visit = walk.visits()[room.row() + room.col() + ahead];
                    best_after(&solved, visit.pos, visit.journey)
                });
                assert!(before == solved.min_health() && after > before);
                found += 1;
            }
        }
        assert!(found > 100);
    }

    #[test]
    fn a_dropped_way_led_to_the_best_answer_and_the_kept_way_does_not() {
        for method in [wrong::max_sum, wrong::forward_dp] {
            let mut found = 0;
            for solved in small_grids() {
                let walk = Walk::along(&solved.grid, &method(&solved.grid).route);
                if let Some(Blunder::DroppedWay {
                    room,
                    kept,
                    dropped,
                    ..
                }) = by_ways_in(&solved, walk, method).blunder
                {
                    assert_eq!(best_after(&solved, room, dropped), solved.min_health());
                    assert!(best_after(&solved, room, kept) > solved.min_health());
                    found += 1;
                }
            }
            assert!(found > 20);
        }
    }
}
