//! A file a command: arguments in, output out.

#[cfg(unix)]
mod judging;
mod teaching;

use crate::failure::Outcome;

/// The Dungeon Game: solve a grid, judge a solution, see why.
#[derive(clap::Parser)]
#[command(name = "dungeon", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Teaching(teaching::Command),
    #[cfg(unix)]
    #[command(flatten)]
    Judging(judging::Command),
}

impl Cli {
    pub fn run(self) -> Outcome {
        match self.command {
            Command::Teaching(command) => command.run(),
            #[cfg(unix)]
            Command::Judging(command) => command.run(),
        }
    }
}
