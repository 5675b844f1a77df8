//! Proves a fix by submitting it.

use std::num::NonZeroUsize;
use std::thread;

use super::search::Proof;
use crate::Grid;
use crate::judge::error::Result;
use crate::judge::report::{Counterexample, Findings};
use crate::judge::runner::Until;
use crate::judge::{Cancel, Judge, Limit, Submission, Trial, cases};

const MOST_WORKERS: usize = 4;

impl Judge {
    /// Tries all of Submit's grids, and then those that one more seed adds. A program that is
    /// started anew for each grid can carry nothing over, so its grids are shared among processors.
    pub(super) fn prove_fix(
        &self,
        mended: &Submission,
        seed: u64,
        starts_for_each: bool,
        cancel: &Cancel,
    ) -> Result<Proof> {
        let mut grids = cases::all_grids(seed);
        let mut others = cases::all_grids(seed.wrapping_add(1));
        others.retain(|grid| !grids.contains(grid));
        grids.extend(others);
        let processors = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let workers = if starts_for_each {
            processors.min(MOST_WORKERS)
        } else {
            1
        };
        let proofs: Vec<Result<Proof>> = thread::scope(|scope| {
            let start = |worker| {
                let share: Vec<Grid> = grids
                    .iter()
                    .skip(worker)
                    .step_by(workers)
                    .cloned()
                    .collect();
                scope.spawn(move || self.try_grids(mended, &share, cancel))
            };
            let running: Vec<_> = (0..workers).map(start).collect();
            let ended = running.into_iter().map(|worker| worker.join());
            ended
                .map(|proof| proof.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        // The same grid is chosen however they were shared out.
        let place =
            |grid: &Option<Grid>| grids.iter().position(|known| Some(known) == grid.as_ref());
        let mut failures = Vec::new();
        for proof in proofs {
            if let Proof::Rejected(grid) = proof? {
                failures.push(grid);
            }
        }
        Ok(failures
            .into_iter()
            .min_by_key(place)
            .map_or(Proof::Accepted, Proof::Rejected))
    }

    fn try_grids(&self, mended: &Submission, grids: &[Grid], cancel: &Cancel) -> Result<Proof> {
        let report = self.judge(mended, cancel, grids.len(), |runner| {
            let (mut passed, mut counterexample) = (0, None);
            while passed < grids.len() && counterexample.is_none() {
                let mut trials = runner.ask(&grids[passed..], Until::Failure)?;
                // The limit is for one case, and memory that was never freed adds up over many.
                let is_full = |last: &&mut Trial| last.reply.limit() == Some(Limit::Memory);
                if let Some(last) = trials.last_mut().filter(is_full) {
                    *last = runner.alone(&last.grid)?;
                }
                counterexample = trials
                    .pop_if(|last| !last.passed())
                    .map(Counterexample::new);
                passed += trials.len();
            }
            Ok(Findings {
                passed,
                counterexample,
                ..Findings::default()
            })
        })?;
        Ok(match report.findings.counterexample {
            None if report.compile_error.is_none() => Proof::Accepted,
            failure => Proof::Rejected(failure.map(|found| found.trial.grid)),
        })
    }
}
