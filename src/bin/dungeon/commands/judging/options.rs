//! What `run` and `submit` share: their flags, and how a verdict is printed.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use dungeon_game::judge::error::Error;
use dungeon_game::judge::{Judge, Report, Sandbox, Settings, StdinFormat, Verdict};

use crate::commands::choice;
use crate::failure::Failure;
use crate::output::note;
use crate::render::verdict::{json, terminal};

const DEFAULT_SECONDS: f64 = 2.0;
const DEFAULT_MIB: u64 = 256;

pub const NO_SANDBOX: &str =
    "Solutions run with your own rights. This is no sandbox: judge only code that you trust.";

const STDIN_FORMATS: [(&str, StdinFormat, &str); 3] = [
    (
        "sized",
        StdinFormat::Sized,
        "A line `rows cols`, then the cells",
    ),
    (
        "cases",
        StdinFormat::Cases,
        "A count, then that many sized grids",
    ),
    ("nested", StdinFormat::Nested, "One grid as JSON"),
];

#[derive(clap::Args)]
pub struct Options {
    /// Print one JSON object a solution
    #[arg(long)]
    pub json: bool,

    /// The time for one case; waiting for a busy processor does not count
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_SECONDS, value_parser = seconds)]
    time_limit: f64,

    /// The memory for a solution, beside what its runtime takes
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MIB)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=65_536))]
    memory_limit: u64,

    /// The function to call, if the judge picks the wrong one: NAME, Class.NAME or its line
    #[arg(long, value_name = "FUNCTION")]
    entry: Option<String>,

    /// Judge the file as a program that reads stdin in this format
    #[arg(long, value_name = "FORMAT", conflicts_with = "entry")]
    #[arg(value_parser = choice(&STDIN_FORMATS))]
    stdin: Option<StdinFormat>,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.01..=3600.0).contains(seconds));
    seconds.ok_or("give a number of seconds from 0.01 to 3600")
}

impl Options {
    pub fn judge(&self) -> Judge {
        Judge::new(Settings {
            time_limit: Duration::from_secs_f64(self.time_limit),
            memory_mib: self.memory_limit,
            entry: self.entry.clone(),
            stdin: self.stdin,
            sandbox: Sandbox::Auto,
        })
    }

    /// Prints one solution's report. `seed` is that of the hidden cases, if they were tried.
    pub fn print(&self, report: &Report, seed: Option<u64>) -> io::Result<()> {
        report.notes.iter().for_each(|text| note(text));
        let mut text = Vec::new();
        if self.json {
            json::write_report(&mut text, report)?;
            return io::stdout().write_all(&text);
        }
        terminal::write(&mut text, report, &self.flags(), seed)?;
        anstream::stdout().write_all(&text)
    }

    /// The flags that a command needs in order to judge in the same way.
    fn flags(&self) -> Vec<String> {
        let flags = [
            (
                "--time-limit",
                (self.time_limit != DEFAULT_SECONDS).then(|| self.time_limit.to_string()),
            ),
            (
                "--memory-limit",
                (self.memory_limit != DEFAULT_MIB).then(|| self.memory_limit.to_string()),
            ),
            ("--entry", self.entry.clone()),
            ("--stdin", self.stdin.map(|format| format.name().to_owned())),
        ];
        let given = flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
        given.flatten().collect()
    }
}

/// A closed pipe ends the output quietly, and must not turn a rejection into a success.
pub fn status(accepted: bool, printed: io::Result<()>) -> Result<ExitCode, Failure> {
    match printed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::from(u8::from(!accepted))),
    }
}

pub fn is_accepted(report: &Report) -> bool {
    report.verdict() == Verdict::Accepted
}

pub fn about(path: &Path, error: Error) -> Failure {
    Failure::from(error).about(&path.to_string_lossy())
}
