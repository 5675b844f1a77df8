//! The `dungeon` command.

mod commands;
mod failure;
mod generate;
mod input;
#[cfg(unix)]
mod judge;
mod lesson;
mod output;
mod progress;
mod random;
mod render;
mod report;
mod serve;
mod text;

use std::process::ExitCode;

fn main() -> ExitCode {
    match commands::run() {
        Ok(status) => status,
        Err(failure) => failure.report(),
    }
}
