//! Proves a fix by submitting it.

use super::search::Proof;
use crate::judge::error::Result;
use crate::judge::report::{Counterexample, Findings};
use crate::judge::runner::Until;
use crate::judge::{Cancel, Judge, Submission, cases};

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
            let mut trials = runner.ask(&grids, Until::Failure)?;
            let failure = trials.pop_if(|last| !last.passed());
            Ok(Findings {
                passed: trials.len(),
                counterexample: failure.map(Counterexample::new),
                ..Findings::default()
            })
        })?;
        Ok(match report.findings.counterexample {
            None if report.compile_error.is_none() => Proof::Accepted,
            failure => Proof::Rejected(failure.map(|found| found.trial.grid)),
        })
    }
}
