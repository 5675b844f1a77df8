//! Proves a fix by submitting it.

use super::search::Proof;
use crate::judge::error::Result;
use crate::judge::report::{Counterexample, Findings};
use crate::judge::runner::Until;
use crate::judge::{Cancel, Judge, Limit, Submission, Trial, cases};

impl Judge {
    /// Tries all of Submit's grids, and then those that one more seed adds.
    pub(super) fn prove_fix(
        &self,
        mended: &Submission,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Proof> {
        let mut grids = cases::all_grids(seed);
        let mut others = cases::all_grids(seed.wrapping_add(1));
        others.retain(|grid| !grids.contains(grid));
        grids.extend(others);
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
