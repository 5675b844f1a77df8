//! `dungeon submit`.

use std::io::{self, Write};
use std::path::PathBuf;

use dungeon_game::Grid;
use dungeon_game::judge::Cancel;
use dungeon_game::judge::cases::{self, DEFAULT_SEED};

use super::options::{NO_SANDBOX, Options, about, is_accepted, status};
use crate::failure::Outcome;
use crate::output::{check_free, note, write_file};
use crate::render::verdict::class::{self, Graded};
use crate::render::verdict::json;
use crate::signals;

/// Judge solutions on the hidden cases; shrink a failure and name the mistake
///
/// It stops at the first failure, so the number of cases passed is no grade. `dungeon grade` gives one.
#[derive(clap::Args)]
#[command(after_help = format!("{NO_SANDBOX}

Examples:
  dungeon submit solution.py
  dungeon submit Main.java --time-limit 1 --json
  dungeon submit homework/ --csv verdicts.csv"))]
pub struct Args {
    /// Solutions, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Also write the results as a table for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Replace the --csv file if it exists
    #[arg(long, requires = "csv")]
    force: bool,

    /// The seed of the hidden cases
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,

    #[command(flatten)]
    options: Options,
}

impl Args {
    pub fn run(self) -> Outcome {
        if let Some(csv) = &self.csv {
            check_free(csv, self.force)?;
        }
        let files = super::folder::solutions(&self.paths)?;
        let graded = signals::guarded(|cancel| self.grade(&files, cancel))?;
        let printed = match &graded[..] {
            [(path, result)] if self.paths == files => {
                let report = result
                    .as_ref()
                    .map_err(|error| about(path, error.clone()))?;
                self.options.print(report, Some(self.seed))
            }
            _ => self.print_class(&graded),
        };
        if let Some(csv) = &self.csv {
            write_file(csv, self.force, |out| class::write_csv(out, &graded))?;
        }
        let errors = graded
            .iter()
            .filter_map(|(path, result)| Some((path, result.as_ref().err()?)));
        if let Some((path, gravest)) = errors.max_by_key(|(_, error)| error.cause) {
            return Err(about(path, gravest.clone()));
        }
        status(
            graded
                .iter()
                .all(|(_, result)| result.as_ref().is_ok_and(is_accepted)),
            printed,
        )
    }

    fn grade<'a>(&self, files: &'a [PathBuf], cancel: &Cancel) -> Vec<Graded<'a>> {
        let all_cases = cases::samples().into_iter().chain(cases::hidden(self.seed));
        let grids: Vec<Grid> = all_cases.map(|case| case.grid).collect();
        let (judge, reader) = (self.options.judge(), self.options.reader(files));
        super::batch::judge_each(files, cancel, |file| {
            let result = reader
                .read(file)
                .and_then(|submission| judge.submit(&submission, &grids, cancel));
            (file, result)
        })
    }

    fn print_class(&self, graded: &[Graded]) -> io::Result<()> {
        let mut text = Vec::new();
        for (path, result) in graded {
            for assumed in result.iter().flat_map(|report| &report.notes) {
                note(&format!("{}: {assumed}", path.display()));
            }
            match result {
                _ if !self.options.json => {}
                Ok(report) => json::write_report(&mut text, report)?,
                Err(error) => json::write_unjudged(&mut text, path, error)?,
            }
        }
        if self.options.json {
            return io::stdout().write_all(&text);
        }
        class::write_table(&mut text, graded)?;
        anstream::stdout().write_all(&text)
    }
}
