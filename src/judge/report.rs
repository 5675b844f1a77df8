//! What the judge found, as data.

use std::path::PathBuf;

use super::Settings;
use super::diagnose::Explanation;
use super::insight::Insight;
use super::languages::Language;
use super::prepare::Built;
use super::process::{Cost, Protection};
use super::reply::{Reply, Trial, Verdict};
use super::runner::StdinFormat;
use crate::Grid;

pub struct Report {
    pub path: PathBuf,
    pub language: &'static Language,
    pub text: String,
    pub settings: Settings,
    /// How it was fed, if it was judged as a program.
    pub stdin: Option<StdinFormat>,
    pub protection: Protection,
    /// What the judge had to assume.
    pub notes: Vec<String>,
    pub compile_error: Option<String>,
    /// What keeps it from working here, such as a missing module, if that is known.
    pub cause: Option<String>,
    pub total: usize,
    pub findings: Findings,
    /// The slowest case, and the most memory beside the runtime's own. `None` if nothing ran.
    pub cost: Option<Cost>,
    /// Only a crash's lines, until `Judge::look_into` has added to it.
    pub insight: Insight,
    pub(super) built: Built,
}

#[derive(Default)]
pub struct Findings {
    pub passed: usize,
    pub counterexample: Option<Counterexample>,
    /// Run shows every case; Submit keeps none.
    pub trials: Vec<Trial>,
}

pub struct Counterexample {
    pub verdict: Verdict,
    pub trial: Trial,
    /// The grids that must go before it in the same process.
    pub after: Vec<Grid>,
    /// False if it failed once and then would not again.
    pub repeats: bool,
    pub explanation: Option<Explanation>,
}

impl Counterexample {
    pub fn new(trial: Trial) -> Self {
        Self {
            verdict: trial.verdict(),
            trial,
            after: Vec::new(),
            repeats: true,
            explanation: None,
        }
    }
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        match (&self.compile_error, &self.findings.counterexample) {
            (Some(_), _) => Verdict::CompileError,
            (None, Some(found)) => found.verdict,
            (None, None) => Verdict::Accepted,
        }
    }

    pub fn explanation(&self) -> Option<&Explanation> {
        self.findings.counterexample.as_ref()?.explanation.as_ref()
    }

    pub fn mistake(&self) -> Option<&'static str> {
        Some(self.explanation()?.mistake.name)
    }

    /// Where the failing grid crashed it, the innermost first.
    pub(super) fn crash_lines(&self) -> impl Iterator<Item = usize> {
        let frames =
            self.findings
                .counterexample
                .iter()
                .flat_map(|found| match &found.trial.reply {
                    Reply::Crashed(crash) => &crash.lines[..],
                    _ => &[],
                });
        frames.take(3).map(|&(line, _)| line)
    }

    /// The file's name as the user gave it, safe to print.
    pub fn name(&self) -> String {
        crate::text::printable(&self.path.to_string_lossy())
    }

    /// The compiler's messages, or a crash with its places in the learner's file, and then the cause.
    pub fn error_message(&self) -> Option<String> {
        let crash = self
            .findings
            .counterexample
            .as_ref()
            .and_then(|found| self.crash_message(&found.trial));
        let parts = [self.compile_error.clone().or(crash), self.cause.clone()];
        parts
            .into_iter()
            .flatten()
            .reduce(|said, cause| format!("{said}\n\n{cause}"))
    }

    pub fn crash_message(&self, trial: &Trial) -> Option<String> {
        let Reply::Crashed(crash) = &trial.reply else {
            return None;
        };
        let frames = crash.lines.iter().filter_map(|&(line, times)| {
            let code: String = self
                .text
                .lines()
                .nth(line.checked_sub(1)?)?
                .trim()
                .chars()
                .take(120)
                .collect();
            let repeated = if times > 2 { "  (many times)" } else { "" };
            Some(format!("\n  at {}:{line}: {code}{repeated}", self.name()))
        });
        Some(crash.headline.clone() + &frames.take(6).collect::<String>())
    }
}
