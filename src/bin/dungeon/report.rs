//! The JSON fields of a solved grid, which `solve` and `explain` share.

use dungeon_game::Solution;
use serde::Serialize;

#[derive(Serialize)]
pub struct Answer {
    pub rows: usize,
    pub cols: usize,
    pub min_health: u64,
}

#[derive(Serialize)]
pub struct AnswerWithRoute<'a> {
    #[serde(flatten)]
    answer: Answer,
    route: &'a str,
    /// The start, then the health after each room.
    #[serde(serialize_with = "health_along")]
    health: &'a Solution,
}

impl<'a> AnswerWithRoute<'a> {
    pub fn new(solution: &'a Solution) -> Self {
        let route = solution.route();
        let moves_down = route.bytes().filter(|&letter| letter == b'D').count();
        Self {
            answer: Answer {
                rows: moves_down + 1,
                cols: route.len() - moves_down + 1,
                min_health: solution.min_health(),
            },
            route,
            health: solution,
        }
    }
}

fn health_along<S: serde::Serializer>(solution: &Solution, out: S) -> Result<S::Ok, S::Error> {
    let after = solution.steps().map(|step| step.health_after());
    out.collect_seq(std::iter::once(solution.min_health()).chain(after))
}
