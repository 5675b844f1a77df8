//! Commands for the learner to copy.

use dungeon_game::judge::cases::DEFAULT_SEED;
use dungeon_game::judge::{Report, grids};
use dungeon_game::text::printable;

/// A grid of more rooms is not spelt out in a command.
const MOST_TYPED_ROOMS: usize = 48;

/// A path as a word of a command to copy.
pub fn shell_path(path: &std::path::Path) -> String {
    let path = path.as_os_str().as_encoded_bytes();
    let not_a_flag: &[u8] = if path.starts_with(b"-") { b"./" } else { b"" };
    shell_word(&[not_a_flag, path].concat())
}

pub fn command(name: &str, report: &Report, flags: &[String]) -> String {
    let mut words = vec![format!("dungeon {name}"), shell_path(&report.path)];
    words.extend(flags.iter().map(|flag| shell_word(flag.as_bytes())));
    words.join(" ")
}

/// What to do after a failed Submit, each with the command that does it.
pub fn next_steps(report: &Report, flags: &[String], seed: u64) -> Vec<(&'static str, String)> {
    let Some(found) = &report.findings.counterexample else {
        return Vec::new();
    };
    let (run, submit, grid) = (
        command("run", report, flags),
        command("submit", report, flags),
        &found.trial.grid,
    );
    let (rows, cols) = (grid.rows(), grid.cols());
    let submit = if seed == DEFAULT_SEED {
        submit
    } else {
        format!("{submit} --seed {seed}")
    };
    let sequence = || found.after.iter().chain([grid]);
    let is_short = sequence().map(|grid| grid.cells().len()).sum::<usize>() <= MOST_TYPED_ROOMS;
    let uniform = grids::uniform_cell(grid).filter(|_| found.after.is_empty());
    let repeat = match uniform {
        _ if is_short => {
            run + &sequence()
                .map(|grid| format!(" --case '{}'", grids::nested(grid)))
                .collect::<String>()
        }
        Some(cell) => format!(
            "dungeon gen --rows {rows} --cols {cols} --min={cell} --max={cell} | {run} --case -"
        ),
        None => format!("{submit} --json  # it prints the whole grid"),
    };
    let mut steps = Vec::new();
    if is_short && found.trial.reply.limit().is_none() && report.cause.is_none() {
        let is_a_wrong_idea = report
            .explanation()
            .is_some_and(|explanation| explanation.mistake.is_wrong_idea());
        let view = if is_a_wrong_idea {
            "--compare"
        } else {
            "--steps"
        };
        steps.push((
            "See this grid solved",
            format!("dungeon explain '{}' {view}", grids::nested(grid)),
        ));
    }
    steps.extend(
        report
            .insight
            .fix
            .as_ref()
            .map(|_| ("Stuck? See a fix", format!("{submit} --fix"))),
    );
    steps.push(("Repeat it", repeat));
    steps
}

/// Quoted so that a shell reads it back as it is, and a terminal shows it without obeying it.
fn shell_word(word: &[u8]) -> String {
    let is_plain = |mark: char| mark.is_alphanumeric() || "_./+,:@-".contains(mark);
    match std::str::from_utf8(word)
        .ok()
        .filter(|text| printable(text) == *text)
    {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) => text.to_owned(),
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        None => format!("$'{}'", word.escape_ascii()),
    }
}

#[cfg(test)]
mod tests {
    use super::shell_word;

    #[test]
    fn words_are_quoted_for_the_shell() {
        let words: [&[u8]; 4] = [b"a/b.py", b"$(x) y", b"it's", b"a\n\x1b\xff'"];
        assert_eq!(
            words.map(shell_word),
            ["a/b.py", "'$(x) y'", r"'it'\''s'", r"$'a\n\x1b\xff\''"]
        );
    }
}
