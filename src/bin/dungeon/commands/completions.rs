//! `dungeon completions`.

use std::io::{self, Write};
use std::process::ExitCode;

use clap_complete::Shell;

use crate::failure::Outcome;

/// Print the script that completes dungeon's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(dungeon completions bash)
  dungeon completions fish > ~/.config/fish/completions/dungeon.fish")]
pub struct Args {
    /// The shell to write the script for
    shell: Shell,
}

impl Args {
    pub fn run(self, mut command: clap::Command) -> Outcome {
        // The generator panics on a failed write, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "dungeon", &mut script);
        io::stdout().write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}
