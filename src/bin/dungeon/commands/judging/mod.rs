//! The judge's commands: `new`, `run`, `submit` and `export`.

mod export;
mod folder;
mod new;
mod options;
mod run;
mod submit;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    New(new::Args),
    Run(run::Args),
    Submit(submit::Args),
    Export(export::Args),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::New(args) => args.run(),
            Self::Run(args) => args.run(),
            Self::Submit(args) => args.run(),
            Self::Export(args) => args.run(),
        }
    }
}
