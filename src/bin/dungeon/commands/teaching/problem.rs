//! `dungeon problem`

use std::process::ExitCode;

use dungeon_game::lesson::statement::HINTS;

use crate::failure::Outcome;
use crate::render::terminal::{self, Screen};

pub const EXAMPLES: &str = "\
Examples:
  dungeon problem
  dungeon problem --hint 1";

#[derive(clap::Args)]
pub struct Args {
    /// Print only this hint, from 1 (a nudge) to 3 (the formula)
    #[arg(long, value_name = "N", value_parser = hint_number)]
    #[arg(num_args = 0..=1, default_missing_value = "1", allow_negative_numbers = true)]
    hint: Option<usize>,
}

fn hint_number(text: &str) -> Result<usize, String> {
    let number = text.parse().ok();
    number
        .filter(|number| (1..=HINTS.len()).contains(number))
        .ok_or_else(|| format!("the hints are numbered 1 to {}", HINTS.len()))
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut out = anstream::stdout().lock();
        let mut screen = Screen::new(&mut out);
        match self.hint {
            Some(number) => terminal::hint(&mut screen, number)?,
            None => terminal::problem(&mut screen)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
