//! The commands that show why: `explain`, `practice`, `problem` and `serve`.

mod explain;
#[cfg(unix)]
mod practice;
mod problem;
mod serve;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve the problem in your browser: the statement, an editor, Run and Submit
    #[cfg(unix)]
    #[command(after_help = practice::EXAMPLES)]
    Practice(practice::Args),
    /// Show why a grid's answer is what it is: as text, a picture or a page
    #[command(after_help = explain::EXAMPLES)]
    Explain(explain::Args),
    /// Print the problem, its samples and its limits; or one hint, or the solution
    #[command(after_help = problem::EXAMPLES)]
    Problem(problem::Args),
    /// Explore grids in your browser: edit rooms, draw routes, watch the table fill
    #[command(after_help = serve::EXAMPLES)]
    Serve(serve::Args),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            #[cfg(unix)]
            Self::Practice(args) => args.run(),
            Self::Explain(args) => args.run(),
            Self::Problem(args) => args.run(),
            Self::Serve(args) => args.run(),
        }
    }
}
