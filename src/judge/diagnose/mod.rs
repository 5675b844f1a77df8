//! Names a mistake from behaviour alone.
//!
//! A model must predict every answer: on the failure, on a spread of grids, on grids where the
//! model itself is wrong, and on grids where it differs from its rivals. If none does, there is
//! no name.

mod explanation;
pub mod mistake;
mod models;

use std::time::{Duration, Instant};

pub use self::explanation::Explanation;
use self::mistake::{ASSUMES_SQUARE, EXPONENTIAL, Mistake, OVERFLOW};
pub use self::models::Model;
use super::error::Result;
use super::grids::{self, MAX_CELL, MAX_SIDE};
use super::process::Limit;
use super::reply::{Reply, Trial};
use super::runner::{Runner, Until};
use crate::Grid;
use crate::random::Random;

/// The time limit of a grid so small that any sound solution answers at once.
pub const QUICK: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub struct Diagnosis {
    pub mistake: Mistake,
    /// A sentence on what the solution does.
    pub finding: String,
    pub model: Option<Model>,
}

impl Diagnosis {
    pub fn observed(mistake: Mistake, finding: &str) -> Self {
        Self {
            mistake,
            finding: finding.to_owned(),
            model: None,
        }
    }

    /// Whether it also accounts for another failure of the same solution.
    pub fn covers(&self, trial: &Trial) -> bool {
        match &self.model {
            Some(model) => model.explains(trial),
            None if self.mistake == ASSUMES_SQUARE => trial.grid.rows() != trial.grid.cols(),
            None if self.mistake == OVERFLOW => overflowed(trial),
            None => true,
        }
    }
}

/// `failure` is a trial that failed in a fresh process.
pub fn diagnose(runner: &mut Runner, failure: &Trial) -> Result<Option<Diagnosis>> {
    match failure.reply.limit() {
        Some(Limit::Time | Limit::Memory) => {
            return runner.hurried(QUICK, |runner| exponential(runner, failure));
        }
        Some(Limit::Output) if failure.grid.cells().len() > 500 => {
            return runner.hurried(QUICK, |runner| exponential(runner, failure));
        }
        Some(Limit::Output) => return Ok(None),
        None => {}
    }
    runner.hurried(2 * QUICK, |runner| {
        if let Some(diagnosis) = overflow(runner, failure)? {
            return Ok(Some(diagnosis));
        }
        if let Some(model) = matching_model(runner, failure)? {
            return Ok(Some(Diagnosis {
                mistake: model.mistake,
                finding: format!("Your code answers as if it {}.", model.does),
                model: Some(model),
            }));
        }
        assumes_square(runner, failure)
    })
}

/// Small grids of many kinds, and lines whose answers climb to the hundreds of thousands.
fn probe_pool() -> Vec<Grid> {
    let dice = &mut Random::new(0);
    let mut pool = Vec::new();
    for index in 0..3000 {
        let (rows, cols) = (1 + dice.below(5) as usize, 1 + dice.below(5) as usize);
        pool.push(match index % 50 {
            3 | 9 => {
                let length = 1 + dice.below(if index % 100 < 50 {
                    12
                } else {
                    MAX_SIDE as u64
                }) as usize;
                let line = grids::random(1 + index / 100 % 2, length, (-MAX_CELL, -900), dice);
                if index % 50 == 3 {
                    line
                } else {
                    grids::transposed(&line)
                }
            }
            _ => grids::varied(rows, cols, dice),
        });
    }
    pool
}

fn matching_model(runner: &mut Runner, failure: &Trial) -> Result<Option<Model>> {
    if failure.reply.text().is_none() {
        return Ok(None);
    }
    let (spread, witnesses) = if runner.is_costly() {
        (16, 8)
    } else {
        (120, 30)
    };
    let pool = probe_pool();
    let mut trials = vec![failure.clone()];
    let mut probes = pool[..spread].to_vec();
    // Neighbours of the failure, for mistakes that show only on grids as large or as harsh as it.
    let neighbours = [(0, 1), (failure.grid.cells().len() - 1, 7)];
    probes.extend(neighbours.map(|(room, less): (usize, i32)| {
        grids::mapped(&failure.grid, |at, cell| {
            if at == room {
                (cell - less).max(less - MAX_CELL)
            } else {
                cell
            }
        })
    }));
    let mut models = models::fixed();
    let mut tested: Option<String> = None;
    for _ in 0..8 {
        trials.extend(runner.ask(&probes, Until::NoResult)?);
        // A probe that ran out of time says nothing about the answers.
        trials.retain(|trial| trial.reply.limit().is_none());
        let fits = |model: &Model| trials.iter().rev().all(|trial| model.explains(trial));
        models.retain(fits);
        let mut fitting = models::fitted(&trials);
        fitting.retain(fits);
        fitting.splice(..0, models.iter().cloned());
        let Some((best, rivals)) = fitting.split_first() else {
            return Ok(None);
        };
        let unasked = || {
            pool.iter()
                .filter(|grid| trials.iter().all(|trial| trial.grid != **grid))
        };
        let rivals = rivals
            .iter()
            .filter(|rival| rival.mistake != best.mistake)
            .take(6);
        probes = rivals
            .filter_map(|rival| unasked().find(|grid| best.fails_on(grid) != rival.fails_on(grid)))
            .cloned()
            .collect();
        if tested.as_ref() != Some(&best.does) {
            probes.extend(
                unasked()
                    .filter(|grid| best.fails_on(grid))
                    .take(witnesses)
                    .cloned(),
            );
            tested = Some(best.does.clone());
        }
        if probes.is_empty() {
            return Ok(Some(best.clone()));
        }
    }
    Ok(None)
}

fn overflowed(trial: &Trial) -> bool {
    let arithmetic =
        regex!(r"integer overflow|attempt to (add|subtract|negate) with overflow|negation of");
    matches!(&trial.reply, Reply::Crashed(crash) if arithmetic.is_match(&crash.headline))
}

/// An unsigned index that goes below zero overflows too, but does so whatever the rooms hold.
fn overflow(runner: &mut Runner, failure: &Trial) -> Result<Option<Diagnosis>> {
    let Reply::Crashed(crash) = &failure.reply else {
        return Ok(None);
    };
    let near_the_limit = regex!(r"add with overflow|overflow.*(214\d{7}|922\d{16})|negation of")
        .is_match(&crash.headline);
    let empty = grids::filled(failure.grid.rows(), failure.grid.cols(), 0);
    let on_a_sentinel =
        overflowed(failure) && (near_the_limit || !overflowed(&runner.one(&empty)?));
    let finding = "Your code computes past the end of its integer type.";
    Ok(on_a_sentinel.then(|| Diagnosis::observed(OVERFLOW, finding)))
}

fn assumes_square(runner: &mut Runner, failure: &Trial) -> Result<Option<Diagnosis>> {
    if failure.grid.rows() == failure.grid.cols() {
        return Ok(None);
    }
    let dice = &mut Random::new(0);
    let count = if runner.is_costly() { 10 } else { 60 };
    let squares: Vec<Grid> = (0..count)
        .map(|index| grids::varied(1 + index % 6, 1 + index % 6, dice))
        .collect();
    if !runner
        .ask(&squares, Until::Failure)?
        .iter()
        .all(Trial::passed)
    {
        return Ok(None);
    }
    // With demons everywhere, leaving out any part of the grid changes the answer.
    let wide = [(2, 3), (2, 5), (3, 4), (3, 6), (4, 6)]
        .map(|(rows, cols)| grids::random(rows, cols, (-99, -10), dice));
    for oblongs in [wide.clone(), wide.each_ref().map(grids::transposed)] {
        let trials = runner.ask(&oblongs, Until::Limit)?;
        if trials.iter().filter(|trial| !trial.passed()).count() >= 4 {
            let finding = "Your code is right on square grids, and fails when the sides differ.";
            return Ok(Some(Diagnosis::observed(ASSUMES_SQUARE, finding)));
        }
    }
    Ok(None)
}

/// Climbs through squares of weak demons, on which even a slow polynomial method is instant.
/// A search of every route slows down step by step, where a hang comes out of nowhere.
fn exponential(runner: &mut Runner, failure: &Trial) -> Result<Option<Diagnosis>> {
    if failure.grid.rows().min(failure.grid.cols()) < 6 {
        return Ok(None);
    }
    let mut last_took = Duration::ZERO;
    for side in 2..=24 {
        let started = Instant::now();
        let trial = runner.one(&grids::filled(side, side, -1))?;
        if !trial.passed() {
            let slowed = last_took >= runner.limits.time / 50;
            let finding =
                "Your code is right on small grids, and its work multiplies as they grow.";
            let found = trial.reply.limit().is_some() && side > 6 && slowed;
            return Ok(found.then(|| Diagnosis::observed(EXPONENTIAL, finding)));
        }
        last_took = started.elapsed();
    }
    Ok(None)
}
