//! The `dungeon` command.

mod commands;
mod failure;
mod input;
#[cfg(unix)]
mod judge;
mod lesson;
mod output;
mod random;
mod render;
mod report;
mod serve;
mod text;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match commands::Cli::parse().run() {
        Ok(status) => status,
        Err(failure) => failure.report(),
    }
}
