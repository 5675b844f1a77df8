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

pub mod cases;
mod diagnose;
pub mod error;
mod examine;
pub mod grids;
pub mod languages;
mod leak;
mod prepare;
mod process;
mod program;
mod reply;
pub mod report;
mod runner;
mod shrink;
mod source;

use std::path::Path;
use std::time::Duration;

use dungeon_game::Grid;

use self::error::{Cause, Error, Result};
use self::languages::{LANGUAGES, Language, Toolchains};
use self::prepare::Preparation;
pub use self::process::interrupt;
pub use self::reply::Verdict;
use self::report::{Findings, Report};
use self::runner::Runner;
pub use self::runner::StdinFormat;
use self::source::Source;

#[derive(Clone, Debug)]
pub struct Settings {
    pub time_limit: Duration,
    pub memory_mib: u64,
    /// The function to call, where the user has named it.
    pub entry: Option<String>,
    /// The format of a program's input, where the user has named it.
    pub stdin: Option<StdinFormat>,
}

/// A solution's file as it was when it was read.
#[derive(PartialEq, Eq)]
pub struct Submission<'a> {
    path: &'a Path,
    text: String,
}

impl<'a> Submission<'a> {
    pub fn read(path: &'a Path) -> Result<Self> {
        let text = source::read(path)?;
        Ok(Self { path, text })
    }

    pub fn language(&self) -> Result<&'static Language> {
        Language::of_file(self.path).ok_or_else(|| {
            let endings = LANGUAGES.map(|language| format!(".{}", language.extensions[0]));
            Error::new(
                Cause::Input,
                "its name does not say which language it is in",
            )
            .help(format!("end the name with one of {}", endings.join(" ")))
        })
    }
}

pub struct Judge {
    settings: Settings,
    toolchains: Toolchains,
}

impl Judge {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            toolchains: Toolchains::default(),
        }
    }

    /// Tries the samples and the user's own grids.
    pub fn run(&self, submission: &Submission, own: &[Grid]) -> Result<Report> {
        let samples: Vec<Grid> = cases::samples().into_iter().map(|case| case.grid).collect();
        self.judge(submission, samples.len() + own.len(), |runner| {
            examine::run(runner, [&samples, own])
        })
    }

    /// Tries the grids until one fails, and shrinks that one.
    pub fn submit(&self, submission: &Submission, grids: &[Grid]) -> Result<Report> {
        self.judge(submission, grids.len(), |runner| {
            examine::submit(runner, grids)
        })
    }

    fn judge(
        &self,
        submission: &Submission,
        total: usize,
        examine: impl FnOnce(&mut Runner) -> Result<Findings>,
    ) -> Result<Report> {
        let language = submission.language()?;
        let preparation = Preparation {
            path: submission.path,
            language,
            toolchain: self.toolchains.find(language)?,
            source: Source::new(&submission.text, &language.grammar),
            settings: &self.settings,
        };
        let mut notes = Vec::new();
        let (findings, compile_error, stdin) = match preparation.runner(&mut notes)? {
            Ok(mut runner) => (examine(&mut runner)?, None, runner.format),
            Err(messages) => (Findings::default(), Some(messages), None),
        };
        Ok(Report {
            path: submission.path.to_owned(),
            language,
            text: preparation.source.text,
            settings: self.settings.clone(),
            stdin,
            notes,
            compile_error,
            total,
            findings,
        })
    }
}
