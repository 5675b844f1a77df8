//! Models of the mistakes: each predicts a wrong solution's answer on any grid.
//!
//! Where two models always agree, the earlier one gives the name.

use std::sync::Arc;

use dungeon_game::Grid;

use super::mistake::*;
use super::routes::{ForgetfulMemo, best_of_both, with_any_ties};
use super::table::{FIRST_ROOM, INNER, LAST_COL, LAST_ROOM, LAST_ROW, RIGHT, Table};
use crate::judge::grids::{self, MAX_CELL};
use crate::judge::reply::Trial;
use crate::lesson::wrong::{Attempt, Journey, greedy, keep_one_way_in};

const EVERYWHERE: u8 = LAST_ROOM | LAST_ROW | LAST_COL | INNER;

type OnGrid<T> = Arc<dyn Fn(&Grid) -> T>;

#[derive(Clone)]
pub struct Model {
    pub mistake: Mistake,
    /// What a solution like this does; it completes "Your code answers as if it …".
    pub does: String,
    /// The answers that it may give; several where ties are left open.
    answers: OnGrid<Vec<i64>>,
    /// The route that it takes, if it takes one.
    pub route: Option<OnGrid<String>>,
}

impl Model {
    fn new(
        mistake: Mistake,
        does: impl Into<String>,
        answer: impl Fn(&Grid) -> i64 + 'static,
    ) -> Self {
        Self {
            mistake,
            does: does.into(),
            answers: Arc::new(move |grid| vec![answer(grid)]),
            route: None,
        }
    }

    pub fn explains(&self, trial: &Trial) -> bool {
        trial
            .reply
            .number()
            .is_some_and(|got| (self.answers)(&trial.grid).contains(&got))
    }

    pub fn fails_on(&self, grid: &Grid) -> bool {
        !(self.answers)(grid).contains(&grids::answer(grid))
    }

    pub fn differs_from(&self, other: &Self, grid: &Grid) -> bool {
        (self.answers)(grid) != (other.answers)(grid)
    }
}

/// The models that have no number to be fitted.
pub fn fixed() -> Vec<Model> {
    let mut models = route_choices();
    models.extend(tables());
    models.extend(memos());
    models.extend(ceilings_from_the_grid());
    models.extend(open_ties());
    models
}

/// The method, and its mirror image, which breaks ties the other way.
fn mirrored(
    mistake: Mistake,
    does: &str,
    method: impl Fn(&Grid) -> Attempt + Copy + 'static,
) -> [Model; 2] {
    [false, true].map(|mirror| {
        let attempt = move |grid: &Grid| match mirror {
            false => method(grid),
            true => {
                let mut attempt = method(&grids::transposed(grid));
                attempt.route = attempt
                    .route
                    .chars()
                    .map(|step| if step == 'R' { 'D' } else { 'R' })
                    .collect();
                attempt
            }
        };
        Model {
            route: Some(Arc::new(move |grid| attempt(grid).route)),
            ..Model::new(mistake, does, move |grid| attempt(grid).min_health as i64)
        }
    })
}

const ONE_WAY_IN: &str = "goes forward and keeps only one way into each room";
const RICHEST: &str = "follows the route with the best total";

fn route_choices() -> Vec<Model> {
    type Rank = fn(Journey, Journey) -> (i64, i64);
    let ranks: [(Mistake, &str, Rank); 10] = [
        (FORWARD_DP, ONE_WAY_IN, |_, after| (after.dip, after.total)),
        (FORWARD_DP, ONE_WAY_IN, |_, after| (after.dip, 0)),
        (FORWARD_DP, ONE_WAY_IN, |before, _| {
            (before.dip, before.total)
        }),
        (FORWARD_DP, ONE_WAY_IN, |before, _| (before.dip, 0)),
        (MAX_SUM, RICHEST, |_, after| (after.total, after.dip)),
        (MAX_SUM, RICHEST, |_, after| (after.total, 0)),
        (FORWARD_DP, ONE_WAY_IN, |_, after| {
            (after.total - after.dip, 0)
        }),
        (FORWARD_DP, ONE_WAY_IN, |_, after| {
            (after.total - after.dip, after.dip)
        }),
        (FORWARD_DP, ONE_WAY_IN, |before, _| {
            (before.total - before.dip, 0)
        }),
        (FORWARD_DP, ONE_WAY_IN, |before, _| {
            (before.total - before.dip, before.dip)
        }),
    ];
    let mut models = mirrored(
        GREEDY,
        "always steps to the neighbour with the larger value",
        greedy,
    )
    .to_vec();
    for (mistake, does, rank) in ranks {
        let method =
            move |grid: &Grid| keep_one_way_in(grid, |way, cell| rank(way, way.enter(cell)));
        models.extend(mirrored(mistake, does, method));
    }
    let blends = "goes forward and pairs one route's lowest need with another's best health";
    models.push(Model::new(FORWARD_DP, blends, best_of_both));
    models.push(Model::new(
        WRONG_DIRECTION,
        "runs the right formula from the top-left room",
        |grid| {
            let last = grid.cells().len() - 1;
            grids::answer(&grids::mapped(grid, |at, _| grid.cells()[last - at]))
        },
    ));
    models
}

fn open_ties() -> Vec<Model> {
    type Rank = fn(Journey, i32) -> i64;
    let ranks: [(Mistake, &str, Rank); 3] = [
        (FORWARD_DP, ONE_WAY_IN, |way, cell| way.enter(cell).dip),
        (FORWARD_DP, ONE_WAY_IN, |way, _| way.dip),
        (MAX_SUM, RICHEST, |way, _| way.total),
    ];
    let model = |(mistake, does, rank): (Mistake, &str, Rank)| Model {
        mistake,
        does: does.into(),
        answers: Arc::new(move |grid| with_any_ties(grid, rank)),
        route: None,
    };
    ranks.map(model).into()
}

fn of_table(mistake: Mistake, does: impl Into<String>, table: Table) -> Model {
    Model::new(mistake, does, move |grid| table.answer(grid))
}

type Change = fn(i64) -> i64;

fn tables() -> Vec<Model> {
    let mut models = Vec::new();
    let mut add = |mistake, does: &str, table| models.push(of_table(mistake, does, table));
    let last_room = |base: Change| Table {
        last_room: Some(base),
        ..RIGHT
    };
    let finishes: [Change; 2] = [|need| need, |need| need.max(1)];

    add(
        IGNORES_ORBS,
        "counts the demons and never the orbs",
        Table {
            cell: |cell| cell.min(0),
            ..RIGHT
        },
    );
    add(
        SKIPS_LAST_ROOM,
        "asks for 1 health in the last room, whatever it holds",
        last_room(|_| 1),
    );
    add(
        MAX_FOR_MIN,
        "takes the exit that asks for more health",
        Table {
            pick: i64::max,
            ..RIGHT
        },
    );
    let flipped: [Change; 2] = [|cell| (1 + cell).max(1), |cell| 1 + cell];
    for base in flipped {
        add(
            LAST_ROOM_BASE,
            "gives the last room's value the wrong sign",
            last_room(base),
        );
    }
    let unsigned: [Change; 4] = [
        |cell| 1 + cell.abs(),
        |cell| cell.abs().max(1),
        i64::abs,
        |cell| if cell > 0 { cell } else { 1 - cell },
    ];
    for base in unsigned {
        add(
            LAST_ROOM_BASE,
            "takes the last room's value without its sign",
            last_room(base),
        );
    }

    let totals: [Change; 3] = [
        |need| need.max(1),
        |need| (need - 1).abs() + 1,
        |need| (need - 1).max(1),
    ];
    for finish in totals {
        let does = "looks only at the best total, as a table does that never holds a need at 1";
        add(
            MAX_SUM,
            does,
            Table {
                odd_rooms: EVERYWHERE,
                finish,
                ..RIGHT
            },
        );
    }
    // The sets that are most often got wrong come first, so that they describe what fits several.
    let usual = [EVERYWHERE, FIRST_ROOM, LAST_ROW | LAST_COL];
    for odd_rooms in usual.into_iter().chain(1..EVERYWHERE) {
        let place = describe_rooms(odd_rooms);
        for finish in finishes {
            let odd = Table {
                odd_rooms,
                finish,
                ..RIGHT
            };
            if (odd_rooms, finish(0)) != (FIRST_ROOM, 1) {
                add(
                    MISSING_CLAMP,
                    &format!("lets the health needed fall below 1{place}"),
                    odd,
                );
            }
            let zeros: [Change; 2] = [|need| need.max(0), |need| if need < 0 { 1 } else { need }];
            for (odd_clamp, at_the_end) in zeros.into_iter().flat_map(|zero| [(zero, 0), (zero, 1)])
            {
                if (odd_rooms, finish(0), at_the_end) != (FIRST_ROOM, 1, 1) {
                    let does = format!("lets the knight live on 0 health{place}");
                    add(
                        ZERO_IS_ALIVE,
                        &does,
                        Table {
                            odd_clamp,
                            at_the_end,
                            ..odd
                        },
                    );
                }
            }
        }
    }
    add(
        ZERO_IS_ALIVE,
        "lets the knight end on 0 health",
        Table {
            at_the_end: 0,
            ..RIGHT
        },
    );
    add(
        ZERO_IS_ALIVE,
        "lets the knight end on 0 health",
        last_room(|cell| if cell < 0 { -cell } else { 1 }),
    );
    let short: Change = |need| if need > 1 { need - 1 } else { 1 };
    add(
        ZERO_IS_ALIVE,
        "lets the knight live on 0 health",
        Table {
            finish: short,
            ..RIGHT
        },
    );

    let top = Some(i64::from(i32::MAX));
    for borders in [[top, top], [top, None], [None, top]] {
        for last_room_sees in [[false, false], [true, true]] {
            let table = Table {
                borders,
                last_room_sees,
                wraps: true,
                ..RIGHT
            };
            add(
                OVERFLOW,
                "computes past the largest integer, and wraps round to a negative one",
                table,
            );
        }
    }
    models.extend([0, 1, -1].into_iter().flat_map(borders));
    models
}

fn describe_rooms(rooms: u8) -> &'static str {
    match rooms {
        FIRST_ROOM => " in the first room",
        LAST_ROOM => " in the last room",
        _ if rooms & INNER != 0 => "",
        _ if rooms & LAST_COL == 0 => " along the last row",
        _ if rooms & LAST_ROW == 0 => " along the last column",
        _ => " along the last row and column",
    }
}

/// Tables with `padding` past both walls, or past one.
fn padded(padding: i64) -> impl Iterator<Item = Table> {
    let sides = [
        [Some(padding); 2],
        [Some(padding), None],
        [None, Some(padding)],
    ];
    sides.into_iter().flat_map(|borders| {
        [false, true].map(|sees| Table {
            borders,
            last_room_sees: [sees; 2],
            ..RIGHT
        })
    })
}

fn borders(padding: i64) -> impl Iterator<Item = Model> {
    let does = format!("treats a room outside the grid as needing only {padding} health");
    padded(padding).map(move |table| of_table(BAD_BORDER, &does, table))
}

fn memos() -> Vec<Model> {
    let does = "carries a running sum along, and caches each result under the room alone";
    let mut models = Vec::new();
    for (carries_dip, caches_last_room) in
        [(false, false), (false, true), (true, false), (true, true)]
    {
        let memo = ForgetfulMemo {
            carries_dip,
            caches_last_room,
        };
        models.push(Model::new(MEMO_MISSES_STATE, does, move |grid| {
            memo.answer(grid)
        }));
        models.push(Model::new(MEMO_MISSES_STATE, does, move |grid| {
            memo.answer(&grids::transposed(grid))
        }));
    }
    models
}

fn ceilings_from_the_grid() -> Vec<Model> {
    fn sum(grid: &Grid, part: fn(i32) -> i32) -> i64 {
        grid.cells().iter().map(|&cell| i64::from(part(cell))).sum()
    }
    fn strongest(rooms: usize) -> i64 {
        rooms as i64 * i64::from(MAX_CELL)
    }
    type Top = fn(&Grid) -> i64;
    let tops: [(&str, Top, i64); 6] = [
        (
            "the sum of the demons",
            |grid| sum(grid, |cell| -cell.min(0)),
            0,
        ),
        ("the sum of the rooms' sizes", |grid| sum(grid, i32::abs), 0),
        (
            "1000 for each room of a route",
            |grid| strongest(grid.rows() + grid.cols() - 1),
            0,
        ),
        (
            "1000 for each room",
            |grid| strongest(grid.cells().len()),
            0,
        ),
        (
            "1000 for each room of the longer side",
            |grid| strongest(grid.rows().max(grid.cols())),
            1,
        ),
        (
            "the strongest demon",
            |grid| -i64::from(grid.cells().iter().fold(0, |low, &cell| cell.min(low))),
            1,
        ),
    ];
    let each = |(what, top, most_spare): (&'static str, Top, i64)| {
        (0..=most_spare).map(move |spare| {
            let does = format!("searches no higher than about {what}");
            Model::new(SEARCH_CEILING, does, move |grid| {
                grids::answer(grid).min(top(grid) + spare).max(1)
            })
        })
    };
    tops.into_iter().flat_map(each).collect()
}

/// Models with a number in them, which is worked out from the trials.
pub fn fitted(trials: &[Trial]) -> Vec<Model> {
    let wrong = || trials.iter().filter(|trial| !trial.passed());
    let Some((first, got)) = wrong().find_map(|trial| Some((trial, trial.reply.number()?))) else {
        return Vec::new();
    };
    let mut models = Vec::new();
    // A search that finds nothing returns its top, one more, or a sign of failure.
    let highest_right = trials
        .iter()
        .filter(|trial| trial.passed())
        .map(|trial| trial.expected)
        .max();
    let gave_up = !(1..1_000_000).contains(&got);
    let top = if gave_up {
        highest_right.unwrap_or(0)
    } else {
        got
    };
    if (20..first.expected).contains(&top) {
        let answer = move |grid: &Grid| {
            Some(grids::answer(grid))
                .filter(|&answer| answer <= top)
                .unwrap_or(got)
        };
        let does = match gave_up {
            true => format!("gives up with {got} once the answer is too large"),
            false => format!("searches no higher than {got}"),
        };
        models.push(Model::new(SEARCH_CEILING, does, answer));
    }
    // A larger padding never lowers an answer, so the least one that is large enough can be bisected.
    for variant in 0..padded(0).count() {
        let suffices = |padding| {
            let table = padded(padding).nth(variant).unwrap_or(RIGHT);
            wrong()
                .take(8)
                .all(|trial| Some(table.answer(&trial.grid)) >= trial.reply.number())
        };
        let (mut low, mut high) = (2, first.expected + 400_000);
        while low < high && got < first.expected {
            let middle = low.midpoint(high);
            (low, high) = if suffices(middle) {
                (low, middle)
            } else {
                (middle + 1, high)
            };
        }
        models.extend(borders(low).nth(variant));
    }
    models
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::cases;

    #[test]
    fn the_hidden_cases_of_any_seed_catch_every_model() {
        for seed in 0..8 {
            let cases = cases::hidden(seed);
            for model in fixed().into_iter().chain(borders(199_000)) {
                let caught = cases.iter().any(|case| model.fails_on(&case.grid));
                assert!(
                    caught,
                    "seed {seed} lets pass a solution that {}",
                    model.does
                );
            }
        }
    }
}
