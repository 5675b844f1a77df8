//! The judge: builds a learner's file, tries it, shrinks a failure and names the mistake.
//!
//! Compilers and solutions run in a sandbox where the system has one: see `process`.

/// A pattern that is compiled once.
macro_rules! regex {
    ($pattern:literal) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::judge::syntax::compile($pattern));
        &*PATTERN
    }};
}

mod cache;
pub mod cases;
mod cause;
mod diagnose;
pub mod error;
mod examine;
mod format;
pub mod grade;
pub mod grids;
pub mod insight;
mod judging;
pub mod languages;
mod leak;
mod prepare;
pub mod process;
mod program;
mod repair;
mod reply;
mod report;
mod runner;
mod saved;
mod shrink;
mod submission;
mod syntax;
mod tidy;
mod usage;

use std::time::Duration;

pub use self::error::{Cause, Error, Result};
pub use self::judging::Judge;
pub use self::languages::Neighbours;
pub use self::process::{Cancel, Limit, Protection, Sandbox};
pub use self::reply::{Reply, Trial, Verdict};
pub use self::report::{Counterexample, Report};
pub use self::runner::StdinFormat;
pub use self::submission::Submission;
pub use self::syntax::Holds;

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
