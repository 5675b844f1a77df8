//! What the judge found, and the ways of writing it down.

mod board;
pub mod class;
pub mod json;
pub mod terminal;

use std::path::PathBuf;

use dungeon_game::{Grid, Solver};

use super::Settings;
use super::diagnose::Diagnosis;
use super::diagnose::mistake::Mistake;
use super::languages::Language;
use super::reply::{Reply, Trial, Verdict};
use super::runner::StdinFormat;

pub struct Report {
    pub path: PathBuf,
    pub language: &'static Language,
    pub text: String,
    pub settings: Settings,
    /// How it was fed, if it was judged as a program.
    pub stdin: Option<StdinFormat>,
    /// What the judge had to assume.
    pub notes: Vec<String>,
    pub compile_error: Option<String>,
    pub total: usize,
    pub findings: Findings,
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

pub struct Explanation {
    pub mistake: Mistake,
    /// What the solution does, why that is wrong, and how it shows on this grid.
    pub text: String,
}

impl Explanation {
    pub fn new(diagnosis: &Diagnosis, trial: &Trial) -> Self {
        let here = on_this_grid(diagnosis, trial).unwrap_or_default();
        Self {
            mistake: diagnosis.mistake,
            text: format!("{} {} {here}", diagnosis.finding, diagnosis.mistake.why)
                .trim_end()
                .to_owned(),
        }
    }
}

fn on_this_grid(diagnosis: &Diagnosis, trial: &Trial) -> Option<String> {
    let (grid, expected) = (&trial.grid, trial.expected);
    let got = match trial.reply {
        Reply::Exceeded(_) => {
            let routes = crate::lesson::methods::describe_route_count(grid.rows(), grid.cols());
            return (grid.rows().min(grid.cols()) > 5)
                .then(|| format!("This grid has {routes} routes."));
        }
        _ => trial.reply.number()?,
    };
    let route = diagnosis
        .model
        .as_ref()
        .and_then(|model| model.route.as_ref());
    Some(
        match route
            .map(|route| route(grid))
            .filter(|route| route.len() <= 12)
        {
            Some(route) => {
                let moves = board::moves(&route);
                format!(
                    "Here it ends up going {moves}, which takes {got}, while {expected} is enough on the marked route."
                )
            }
            None if got > expected => {
                format!("Here it asks for {got}, while {expected} is enough on the marked route.")
            }
            None if got < 1 => {
                format!("Here it answers {got}, with which he is dead before he starts.")
            }
            None => {
                let solution = Solver::new().solve(grid).ok()?;
                let mut steps = solution.steps();
                let fatal = steps
                    .find(|step| step.health_after() as i64 <= expected - got)?
                    .pos();
                let (row, col) = (fatal.row() + 1, fatal.col() + 1);
                format!(
                    "Here a knight who starts with {got} dies even on the best route, in row {row}, column {col}."
                )
            }
        },
    )
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        match (&self.compile_error, &self.findings.counterexample) {
            (Some(_), _) => Verdict::CompileError,
            (None, Some(found)) => found.verdict,
            (None, None) => Verdict::Accepted,
        }
    }

    fn explanation(&self) -> Option<&Explanation> {
        self.findings.counterexample.as_ref()?.explanation.as_ref()
    }

    fn mistake(&self) -> Option<&'static str> {
        Some(self.explanation()?.mistake.name)
    }

    /// The file's name as the user gave it, safe to print.
    fn name(&self) -> String {
        crate::text::printable(&self.path.to_string_lossy())
    }

    /// The compiler's messages, or a crash with its places in the learner's file.
    fn error_message(&self) -> Option<String> {
        let crash = self
            .findings
            .counterexample
            .as_ref()
            .and_then(|found| self.crash_message(&found.trial));
        self.compile_error.clone().or(crash)
    }

    fn crash_message(&self, trial: &Trial) -> Option<String> {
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
