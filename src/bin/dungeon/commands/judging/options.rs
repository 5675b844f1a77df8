//! What `run` and `submit` share: their flags, and how a verdict is printed.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use dungeon_game::judge::error::Error;
use dungeon_game::judge::languages::{LANGUAGES, Language};
use dungeon_game::judge::{
    Cancel, Judge, Report, Sandbox, Settings, StdinFormat, Submission, Verdict,
};

use crate::commands::choice;
use crate::failure::Failure;
use crate::output::note;
use crate::render::verdict::json;
use crate::render::verdict::terminal::{self, Asked};
use crate::solution_file::SolutionReader;

const DEFAULT_SECONDS: f64 = 2.0;
const DEFAULT_MIB: u64 = 256;

pub const SANDBOX_HELP: &str = "Solutions run in a sandbox, with no network and no access to your files. \
    A note says when this system gives less.";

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

const SANDBOXES: [(&str, Sandbox, &str); 3] = [
    (
        "auto",
        Sandbox::Auto,
        "As much protection as this system has",
    ),
    (
        "require",
        Sandbox::Require,
        "Refuse to judge without full protection",
    ),
    ("off", Sandbox::Off, "Run solutions with your own rights"),
];

/// What a solution is held to, in every command that runs one.
#[derive(clap::Args)]
pub struct Confinement {
    /// The time for one case; waiting for a busy processor does not count
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_SECONDS, value_parser = seconds)]
    time_limit: f64,

    /// The memory for a solution, beside what its runtime takes
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MIB)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=65_536))]
    memory_limit: u64,

    /// Whether solutions are kept from your files and the network
    #[arg(long, value_name = "MODE", default_value = "auto", value_parser = choice(&SANDBOXES))]
    sandbox: Sandbox,
}

impl Confinement {
    pub fn settings(&self) -> Settings {
        Settings {
            time_limit: Duration::from_secs_f64(self.time_limit),
            memory_mib: self.memory_limit,
            entry: None,
            stdin: None,
            sandbox: self.sandbox,
        }
    }
}

/// How far a failed Submit is looked into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Help {
    None,
    Line,
    Fix,
}

#[derive(clap::Args)]
pub struct Options {
    /// Print one JSON object a solution
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    confinement: Confinement,

    /// The language, where the file's name does not say it or is wrong: python, python2, java,
    /// cpp, c, rust, javascript, typescript or go
    #[arg(long, value_name = "NAME", value_parser = language)]
    language: Option<&'static Language>,

    /// The function to call, if the judge picks the wrong one: NAME, Class.NAME or its line
    #[arg(long, value_name = "FUNCTION")]
    entry: Option<String>,

    /// Judge the file as a program that reads stdin in this format
    #[arg(long, value_name = "FORMAT", conflicts_with = "entry")]
    #[arg(value_parser = choice(&STDIN_FORMATS))]
    stdin: Option<StdinFormat>,
}

pub fn language(name: &str) -> Result<&'static Language, String> {
    let names = LANGUAGES.map(|known| known.name);
    Language::named(name).ok_or_else(|| format!("choose from {}", names.join(", ")))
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
            entry: self.entry.clone(),
            stdin: self.stdin,
            ..self.confinement.settings()
        })
    }

    /// `judged` are all the files of this command.
    pub fn reader(&self, judged: &[PathBuf]) -> SolutionReader {
        SolutionReader::new(self.language, judged)
    }

    /// Prints the report of a Run.
    pub fn print(&self, report: &Report) -> io::Result<()> {
        let asked = Asked {
            flags: &self.flags(),
            seed: None,
            shows_fix: false,
        };
        self.print_verdict(report, asked)?;
        self.print_advice(report, asked)
    }

    /// Prints the verdict of a Submit at once, and the rest when the slip has been searched for.
    /// The inner result is that of the printing.
    pub fn look_and_print(
        &self,
        (judge, cancel): (&Judge, &Cancel),
        (submission, report): (&Submission, &mut Report),
        seed: u64,
        help: Help,
    ) -> Result<io::Result<()>, Error> {
        let asked = Asked {
            flags: &self.flags(),
            seed: Some(seed),
            shows_fix: help == Help::Fix,
        };
        if let Err(error) = self.print_verdict(report, asked) {
            return Ok(Err(error));
        }
        let told = report.notes.len();
        let spinner = crate::progress::spinner("looking for the slip");
        if help != Help::None {
            judge.look_into(submission, report, seed, cancel)?;
        }
        drop(spinner);
        report.notes[told..].iter().for_each(|text| note(text));
        if self.json && !asked.shows_fix {
            report.insight.fix = None;
        }
        Ok(self.print_advice(report, asked))
    }

    fn print_verdict(&self, report: &Report, asked: Asked) -> io::Result<()> {
        report.notes.iter().for_each(|text| note(text));
        let mut text = Vec::new();
        if !self.json {
            terminal::write_verdict(&mut text, report, asked)?;
        }
        anstream::stdout().write_all(&text)
    }

    fn print_advice(&self, report: &Report, asked: Asked) -> io::Result<()> {
        let mut text = Vec::new();
        if self.json {
            json::write_report(&mut text, report)?;
            return io::stdout().write_all(&text);
        }
        terminal::write_advice(&mut text, report, asked)?;
        anstream::stdout().write_all(&text)
    }

    /// The flags that a command needs in order to judge in the same way.
    fn flags(&self) -> Vec<String> {
        let Confinement {
            time_limit,
            memory_limit,
            sandbox,
        } = self.confinement;
        let mode = SANDBOXES[1..].iter().find(|(_, mode, _)| *mode == sandbox);
        let flags = [
            (
                "--time-limit",
                (time_limit != DEFAULT_SECONDS).then(|| time_limit.to_string()),
            ),
            (
                "--memory-limit",
                (memory_limit != DEFAULT_MIB).then(|| memory_limit.to_string()),
            ),
            ("--sandbox", mode.map(|&(name, ..)| name.into())),
            (
                "--language",
                self.language.map(|language| language.extensions[0].into()),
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
