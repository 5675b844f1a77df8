//! Finds the room where a route, or the method behind it, lost the best answer.
//!
//! Give the knight the best starting health. A way into a room is *on track* if he is alive
//! at its end and holds what an exit needs, so that it still leads to the best answer.

use super::solved::Solved;
use super::walk::{Visit, Walk};
use super::wrong::ForwardTable;
use crate::Pos;

#[derive(Clone, Debug)]
pub enum Blunder {
    /// On track in `room`, the route took the exit that needs more than he held.
    WrongTurn { room: Visit, went_right: bool },
    /// Of the two ways into a room, the method dropped the one that was on track.
    DroppedWay { kept: Walk, dropped: Walk },
}

impl Blunder {
    pub fn room(&self) -> Pos {
        match self {
            Self::WrongTurn { room, .. } => room.pos,
            Self::DroppedWay { kept, .. } => kept.last().pos,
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
pub fn by_ways_in(solved: &Solved, walk: Walk, table: &ForwardTable) -> Scored {
    let is_best = walk.min_health() == solved.min_health();
    let blunder = (!is_best).then(|| dropped_way(solved, table));
    Scored { walk, blunder }
}

/// The way that the method keeps is on track in the best route's first room and not in its
/// last, so bisection finds two rooms in a row between which that changes.
fn dropped_way(solved: &Solved, table: &ForwardTable) -> Blunder {
    let best = solved.best.visits();
    let kept_at = |step: usize| Walk::along(&solved.grid, &table.route_to(best[step].pos));
    let (mut on_track, mut lost) = (0, best.len() - 1);
    while lost - on_track > 1 {
        let middle = on_track.midpoint(lost);
        if is_on_track(solved, kept_at(middle).last()) {
            on_track = middle;
        } else {
            lost = middle;
        }
    }
    let dropped = table.route_to(best[on_track].pos) + &solved.best.route()[on_track..lost];
    Blunder::DroppedWay {
        kept: kept_at(lost),
        dropped: Walk::along(&solved.grid, &dropped),
    }
}

fn is_on_track(solved: &Solved, visit: Visit) -> bool {
    let start = solved.min_health();
    let need = solved.formula(visit.pos).need_on_leaving();
    visit.journey.min_health() <= start && visit.health_after(start) >= need as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;
    use crate::lesson::wrong::{self, Keeps};
    use crate::random::Random;

    fn small_grids() -> impl Iterator<Item = Solved> {
        let mut random = Random::new(174);
        (0..5000).map(move |_| {
            let (rows, cols) = (1 + random.below(6) as usize, 1 + random.below(6) as usize);
            let cells = (0..rows * cols).map(|_| random.cell(-9..=6)).collect();
            Solved::new(Grid::new(rows, cols, cells).unwrap()).unwrap()
        })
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
                    solved.best_after(visit)
                });
                assert!(before == solved.min_health() && after > before);
                found += 1;
            }
        }
        assert!(found > 100);
    }

    #[test]
    fn a_dropped_way_led_to_the_best_answer_and_the_kept_way_does_not() {
        for keeps in [Keeps::HigherTotal, Keeps::ShallowerDip] {
            let mut found = 0;
            for solved in small_grids() {
                let (grid, table) = (&solved.grid, keeps.table(&solved.grid));
                let walk = Walk::along(grid, &table.attempt(grid).route);
                if let Some(Blunder::DroppedWay { kept, dropped }) =
                    by_ways_in(&solved, walk, &table).blunder
                {
                    let (kept, dropped) = (kept.last(), dropped.last());
                    assert_eq!(kept.pos, dropped.pos);
                    assert_eq!(solved.best_after(dropped), solved.min_health());
                    assert!(solved.best_after(kept) > solved.min_health());
                    assert!(keeps.rank(kept.journey) > keeps.rank(dropped.journey));
                    let room = kept.pos.row() * grid.cols() + kept.pos.col();
                    assert_eq!(table.journeys(grid)[room], kept.journey);
                    found += 1;
                }
            }
            assert!(found > 20);
        }
    }
}
