//! `dungeon gen`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::value_parser;

use crate::failure::{Failure, Outcome};
use crate::generate::cells::{Cells, Kind};
use crate::generate::write::{Format, write};
use crate::output::write_file;
use crate::progress::Progress;

/// Write a random grid of any size
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  dungeon gen --rows 4 --cols 6 --min -9 --max 9
  dungeon gen --rows 20 --cols 20 --kind trap --seed 7 -o trap.json
  dungeon gen --rows 10000 --cols 10000 --kind losing -o large.npy"
)]
pub struct Args {
    /// The number of rows
    #[arg(long, value_name = "R", value_parser = value_parser!(u64).range(1..))]
    rows: u64,

    /// The number of columns
    #[arg(long, value_name = "C", value_parser = value_parser!(u64).range(1..=100_000_000))]
    cols: u64,

    /// The least cell [default: the kind's]
    #[arg(long, value_name = "V")]
    min: Option<i32>,

    /// The greatest cell [default: the kind's]
    #[arg(long, value_name = "V")]
    max: Option<i32>,

    /// The same seed and flags give the same grid, in every release
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// What the grid is like
    #[arg(long, value_name = "K", default_value = "uniform")]
    kind: Kind,

    /// The format to write [default: nested, or table or npy for a file named so]
    #[arg(long, value_name = "F")]
    format: Option<Format>,

    /// Write to a file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let usual = self.kind.default_range();
        let range = self.min.unwrap_or(*usual.start())..=self.max.unwrap_or(*usual.end());
        let mut cells = Cells::new(self.kind, (self.rows, self.cols), range, self.seed)?;
        let format = self.format()?;
        let Some(path) = &self.output else {
            if format == Format::Npy && io::stdout().is_terminal() {
                return Err(Failure::usage("npy is binary, and stdout is a terminal")
                    .help("pass -o FILE.npy"));
            }
            write(&mut cells, format, &mut io::stdout().lock(), |_| Ok(()))?;
            return Ok(ExitCode::SUCCESS);
        };

        let progress = Progress::new("writing", Some(self.rows.saturating_mul(self.cols)));
        let signal = catch_stop_signals();
        let written = write_file(path, self.force, |out| {
            write(&mut cells, format, out, |cells| {
                progress.advance(cells);
                match signal.load(Ordering::Relaxed) {
                    0 => Ok(()),
                    _ => Err(io::Error::other("stopped")),
                }
            })
        });
        match signal.load(Ordering::Relaxed) {
            0 => written.map(|()| ExitCode::SUCCESS),
            number => Ok(ExitCode::from(128 + number as u8)),
        }
    }

    fn format(&self) -> Result<Format, Failure> {
        let extension = self
            .output
            .as_ref()
            .and_then(|path| path.extension()?.to_str());
        match (
            self.format,
            extension.map(str::to_ascii_lowercase).as_deref(),
        ) {
            (Some(format), _) => Ok(format),
            (None, Some("csv")) => Ok(Format::Table),
            (None, Some("npy")) => Ok(Format::Npy),
            (None, Some("xlsx")) => Err(Failure::usage("gen does not write workbooks")
                .help("write a .csv file; spreadsheets open it")),
            (None, _) => Ok(Format::Nested),
        }
    }
}

/// Holds back Ctrl-C and its kin, so that the unfinished file can be removed. Gives the signal's number.
fn catch_stop_signals() -> Arc<AtomicUsize> {
    let caught = Arc::new(AtomicUsize::new(0));
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        // Without the handler the signal still stops the program.
        let _ = signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize);
    }
    caught
}
