//! A route followed room by room.

use super::Refusal;
use super::wrong::Journey;
use crate::text::grouped;
use crate::{Grid, Pos};

/// One room of a walk.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub pos: Pos,
    pub value: i32,
    /// The walk so far, this room included.
    pub journey: Journey,
}

impl Visit {
    /// The health on leaving this room, of a knight who set out with `start`.
    pub fn health_after(&self, start: u64) -> i64 {
        self.journey.total.saturating_add_unsigned(start)
    }
}

/// A route from the first room, with at least that room in it.
#[derive(Clone, Debug)]
pub struct Walk {
    route: String,
    visits: Vec<Visit>,
}

impl Walk {
    /// Follows a route of `R` and `D` for as long as it stays inside the grid.
    pub fn along(grid: &Grid, route: &str) -> Self {
        let onward = route.bytes().scan(Pos::default(), |pos, letter| {
            *pos = match letter {
                b'R' => Pos::new(pos.row(), pos.col() + 1),
                _ => Pos::new(pos.row() + 1, pos.col()),
            };
            Some(*pos)
        });
        let mut journey = Journey::default();
        let visit = |pos| {
            let value = grid.get(pos)?;
            journey = journey.enter(value);
            Some(Visit {
                pos,
                value,
                journey,
            })
        };
        let rooms = std::iter::once(Pos::default()).chain(onward);
        let visits: Vec<Visit> = rooms.map_while(visit).collect();
        Self {
            route: route[..visits.len() - 1].to_owned(),
            visits,
        }
    }

    /// Reads a route as people type it: `RRDD`, `r r d d` or `right, right, down, down`.
    /// It has to end at the princess.
    pub fn parse(grid: &Grid, typed: &str) -> Result<Self, Refusal> {
        let refuse = |message: String| Refusal {
            message,
            help: format!(
                "a route through a {}×{} grid has {} R (right) and {} D (down), in any order",
                grid.rows(),
                grid.cols(),
                grouped(grid.cols() - 1),
                grouped(grid.rows() - 1),
            ),
        };
        let route = letters(typed).map_err(refuse)?;
        let walk = Self::along(grid, &route);
        let (end, made) = (walk.last().pos, walk.route.len());
        let end_name = room_name(end);
        if made < route.len() {
            let number = grouped(made + 1);
            return Err(refuse(format!(
                "move {number} of the route leaves the grid from {end_name}"
            )));
        }
        if end != Pos::new(grid.rows() - 1, grid.cols() - 1) {
            return Err(refuse(format!(
                "the route stops at {end_name}, short of the princess"
            )));
        }
        Ok(walk)
    }

    pub fn route(&self) -> &str {
        &self.route
    }

    pub fn visits(&self) -> &[Visit] {
        &self.visits
    }

    pub fn last(&self) -> Visit {
        self.visits[self.visits.len() - 1]
    }

    /// The least starting health that survives this walk.
    pub fn min_health(&self) -> u64 {
        self.last().journey.min_health()
    }

    /// The start, then the health after each room, of a knight with just enough.
    pub fn health(&self) -> impl Iterator<Item = i64> {
        let start = self.min_health();
        let after = self.visits.iter().map(move |room| room.health_after(start));
        std::iter::once(start as i64).chain(after)
    }

    /// The index of the first visit after which health is at its lowest. A walk on which he
    /// never has less than he started with has no worst moment.
    pub fn worst_step(&self) -> Option<usize> {
        let dip = self.last().journey.dip;
        let mut visits = self.visits.iter();
        visits.position(|visit| dip < 0 && visit.journey.total == dip)
    }

    pub fn worst(&self) -> Option<Visit> {
        Some(self.visits[self.worst_step()?])
    }

    /// Whether the walk enters a room. It can only do so at one step.
    pub fn enters(&self, pos: Pos) -> bool {
        let visit = self.visits.get(pos.row() + pos.col());
        visit.is_some_and(|visit| visit.pos == pos)
    }
}

/// A room's place for people, who count from 1.
pub fn room_name(pos: Pos) -> String {
    format!("row {}, column {}", pos.row() + 1, pos.col() + 1)
}

fn letters(typed: &str) -> Result<String, String> {
    let spelled = typed.to_ascii_uppercase().replace("->", " ");
    let short = spelled.replace("RIGHT", "R").replace("DOWN", "D");
    short
        .chars()
        .filter(|&letter| !letter.is_whitespace() && letter != ',')
        .enumerate()
        .map(|(index, letter)| match letter {
            'R' | 'D' => Ok(letter),
            _ => Err(format!(
                "move {} of the route is {letter:?}, which is neither R nor D",
                grouped(index + 1)
            )),
        })
        .collect()
}
