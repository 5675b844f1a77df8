//! Models that fill the backward table with a wrong formula.

use super::Model;
use super::table::{CORRECT, FIRST_ROOM, INNER, LAST_COL, LAST_ROOM, LAST_ROW, Table};
use crate::judge::diagnose::mistake::{
    IGNORES_ORBS, LAST_ROOM_BASE, MAX_FOR_MIN, MISSING_CLAMP, Mistake, OVERFLOW, SKIPS_LAST_ROOM,
    TOTAL_ALONE, ZERO_IS_ALIVE,
};

const EVERYWHERE: u8 = LAST_ROOM | LAST_ROW | LAST_COL | INNER;

pub fn of_table(mistake: Mistake, does: impl Into<String>, table: Table) -> Model {
    Model::new(mistake, does, move |grid| table.answer(grid))
}

type Change = fn(i64) -> i64;

pub fn tables() -> Vec<Model> {
    let mut models = Vec::new();
    let mut add = |mistake, does: &str, table| models.push(of_table(mistake, does, table));
    let last_room = |base: Change| Table {
        last_room: Some(base),
        ..CORRECT
    };
    let finishes: [Change; 2] = [|need| need, |need| need.max(1)];

    add(
        IGNORES_ORBS,
        "counts the demons and never the orbs",
        Table {
            cell: |cell| cell.min(0),
            ..CORRECT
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
            ..CORRECT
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
            TOTAL_ALONE,
            does,
            Table {
                odd_rooms: EVERYWHERE,
                finish,
                ..CORRECT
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
                ..CORRECT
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
            ..CORRECT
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
            ..CORRECT
        },
    );

    let top = Some(i64::from(i32::MAX));
    for borders in [[top, top], [top, None], [None, top]] {
        for last_room_sees in [[false, false], [true, true]] {
            let table = Table {
                borders,
                last_room_sees,
                wraps: true,
                ..CORRECT
            };
            add(
                OVERFLOW,
                "computes past the largest integer, and wraps round to a negative one",
                table,
            );
        }
    }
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
