//! `dungeon run`.

use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use dungeon_game::Grid;
use dungeon_game::judge::error::Cause;
use dungeon_game::judge::grids::MAX_SIDE;
use dungeon_game::judge::{Cancel, Submission};

use super::options::{Options, SANDBOX_HELP, about, is_accepted, status};
use crate::failure::{Failure, Outcome};
use crate::input::{self, CellLimit, ReadArgs};
use crate::output::note;
use crate::signals;
use crate::solution_file::past_the_limits;

const WATCH_PERIOD: Duration = Duration::from_millis(60);
const CLASSIC_LIMITS: &str =
    "the judge keeps to 200×200 rooms from -1000 to 1000; `dungeon solve` goes past that";

/// Try a solution on the samples and on your own grids
#[derive(clap::Args)]
#[command(after_help = format!("{SANDBOX_HELP}

Examples:
  dungeon run solution.py
  dungeon run solution.py --case '[[0,-3],[2,-1]]' --case level.csv
  dungeon run Solution.java --watch"))]
pub struct Args {
    /// The solution: a source file, a notebook or a Markdown page
    file: PathBuf,

    /// A grid of your own: a file, `-` for stdin, or the grid as text
    #[arg(long, value_name = "INPUT", allow_hyphen_values = true)]
    case: Vec<OsString>,

    /// Run again whenever the file changes, until Ctrl-C
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    options: Options,

    #[command(flatten, next_help_heading = "Reading a --case")]
    reading: ReadArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let submission = self.read().map_err(|error| about(&self.file, error))?;
        let grids = self.own_grids()?;
        if self.watch {
            return signals::guarded(|cancel| self.keep_running(submission, &grids, cancel))?;
        }
        let report =
            signals::guarded(|cancel| self.options.judge().run(&submission, &grids, cancel))?;
        let report = report.map_err(|error| about(&self.file, error))?;
        status(is_accepted(&report), self.options.print(&report, None))
    }

    fn read(&self) -> dungeon_game::judge::Result<Submission> {
        self.options.reader(&[]).read(&self.file)
    }

    fn own_grids(&self) -> Result<Vec<Grid>, Failure> {
        let limit = CellLimit {
            cells: 100 * MAX_SIDE * MAX_SIDE,
            help: CLASSIC_LIMITS,
        };
        let mut grids = Vec::new();
        for case in &self.case {
            let loaded = input::load(Some(case), &self.reading, limit)?;
            loaded.notes.iter().for_each(|text| note(text));
            if let Some(fault) = loaded.grids.iter().find_map(past_the_limits) {
                return Err(Failure::usage(fault)
                    .help(CLASSIC_LIMITS)
                    .about(&loaded.name));
            }
            grids.extend(loaded.grids);
        }
        Ok(grids)
    }

    fn keep_running(&self, mut submission: Submission, grids: &[Grid], cancel: &Cancel) -> Outcome {
        let judge = self.options.judge();
        loop {
            let result = judge.run(&submission, grids, cancel);
            cancel.check()?;
            if std::io::stdout().is_terminal() && !self.options.json {
                write!(std::io::stdout(), "\x1b[H\x1b[2J")?;
                std::io::stdout().flush()?;
            }
            match result {
                Ok(report) => self.options.print(&report, None)?,
                // The next save may mend the file, but not the machine or the file's name.
                Err(error) if error.cause == Cause::Input && submission.language().is_ok() => {
                    about(&self.file, error).report();
                }
                Err(error) => return Err(about(&self.file, error)),
            }
            note("watching for changes; Ctrl-C stops");
            submission = self.next_version(&submission, cancel)?;
        }
    }

    /// Waits for other text that stays put, since an editor may save in several steps.
    fn next_version(&self, judged: &Submission, cancel: &Cancel) -> Result<Submission, Failure> {
        let mut seen = None;
        loop {
            std::thread::sleep(WATCH_PERIOD);
            cancel.check()?;
            match self.read().ok().filter(|now| now != judged) {
                Some(now) if seen.as_ref() == Some(&now) => return Ok(now),
                now => seen = now,
            }
        }
    }
}
