//! The judge: builds a learner's file, tries it, shrinks a failure and names the mistake.
//!
//! Solutions run with the user's own rights. The limits catch accidents; they are no sandbox.

/// A pattern that is compiled once.
macro_rules! regex {
    ($pattern:literal) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::judge::source::compile($pattern));
        &*PATTERN
    }};
}

mod cache;
pub mod cases;
mod diagnose;
pub mod error;
mod examine;
pub mod grade;
pub mod grids;
pub mod languages;
mod leak;
mod prepare;
pub mod process;
mod program;
pub mod repair;
mod reply;
mod report;
mod runner;
mod shrink;
mod source;
mod submission;

use std::time::Duration;

use self::cache::Cache;
pub use self::error::{Cause, Error, Result};
use self::languages::Toolchains;
use self::prepare::Preparation;
use self::process::Supervisor;
pub use self::process::{Cancel, Limit, Protection, Sandbox, adopt_strays, end_strays};
pub use self::reply::{Reply, Trial, Verdict};
use self::report::Findings;
pub use self::report::{Counterexample, Report};
use self::runner::Runner;
pub use self::runner::StdinFormat;
use self::source::Source;
pub use self::submission::{Holds, Neighbours, Submission};
use crate::Grid;

#[derive(Clone, Debug)]
pub struct Settings {
    pub time_limit: Duration,
    pub memory_mib: u64,
    /// The function to call, where the user has named it.
    pub entry: Option<String>,
    /// The format of a program's input, where the user has named it.
    pub stdin: Option<StdinFormat>,
    pub sandbox: Sandbox,
}

pub struct Judge {
    settings: Settings,
    toolchains: Toolchains,
    cache: Cache,
}

impl Judge {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            toolchains: Toolchains::default(),
            cache: Cache::of_user(),
        }
    }

    /// Tries the samples and the user's own grids.
    pub fn run(&self, submission: &Submission, own: &[Grid], cancel: &Cancel) -> Result<Report> {
        let samples: Vec<Grid> = cases::samples().into_iter().map(|case| case.grid).collect();
        self.judge(submission, cancel, samples.len() + own.len(), |runner| {
            examine::run(runner, [&samples, own])
        })
    }

    /// Tries the grids until one fails, and shrinks that one.
    pub fn submit(
        &self,
        submission: &Submission,
        grids: &[Grid],
        cancel: &Cancel,
    ) -> Result<Report> {
        self.judge(submission, cancel, grids.len(), |runner| {
            examine::submit(runner, grids)
        })
    }

    fn judge(
        &self,
        submission: &Submission,
        cancel: &Cancel,
        total: usize,
        examine: impl FnOnce(&mut Runner) -> Result<Findings>,
    ) -> Result<Report> {
        let language = submission.language()?;
        let supervisor = Supervisor::new(cancel, self.settings.sandbox)?;
        let preparation = Preparation {
            path: &submission.path,
            language,
            toolchain: self.toolchains.find(language, &supervisor, &self.cache)?,
            source: Source::new(&submission.text, &language.grammar),
            settings: &self.settings,
            supervisor: &supervisor,
        };
        let mut notes = supervisor.notes();
        let (findings, compile_error, stdin) = match preparation.runner(&mut notes)? {
            Ok(mut runner) => (examine(&mut runner)?, None, runner.format),
            Err(messages) => (Findings::default(), Some(messages), None),
        };
        Ok(Report {
            path: submission.path.clone(),
            language,
            text: preparation.source.text,
            settings: self.settings.clone(),
            stdin,
            protection: supervisor.protection(),
            notes,
            compile_error,
            total,
            findings,
        })
    }
}
