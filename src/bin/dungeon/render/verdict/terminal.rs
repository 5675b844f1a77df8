//! One solution's report, for people.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use dungeon_game::Solver;
use dungeon_game::judge::{Counterexample, Limit, Reply, Report, Trial, Verdict, cases, grids};
use dungeon_game::text::{printable, wrap};

use super::board;

const BOLD: Style = Style::new().bold();
const WIDTH: usize = 78;
/// The most of a grid's text that goes into a command to copy.
const LONGEST_ARGUMENT: usize = 2000;

pub fn verdict_style(verdict: Verdict) -> Style {
    let colour = if verdict == Verdict::Accepted {
        AnsiColor::Green
    } else {
        AnsiColor::Red
    };
    colour.on_default().bold()
}

/// `flags` are the user's own flags that a repeat needs; `seed` is `None` for Run.
pub fn write(
    out: &mut dyn Write,
    report: &Report,
    flags: &[String],
    seed: Option<u64>,
) -> io::Result<()> {
    let (verdict, findings) = (report.verdict(), &report.findings);
    let style = verdict_style(verdict);
    write!(
        out,
        "{style}{}{style:#}  {}",
        verdict.names().1,
        report.name()
    )?;
    if let Some(messages) = &report.compile_error {
        writeln!(out, "\n")?;
        write_excerpt(out, messages, "", 30, 0)?;
        return write_cause(out, report);
    }
    let stopped = if seed.is_some() && verdict != Verdict::Accepted {
        " before it failed"
    } else {
        ""
    };
    writeln!(
        out,
        "  passed {} of {} cases{stopped}",
        findings.passed, report.total
    )?;
    if !findings.trials.is_empty() {
        writeln!(out)?;
        write_cases(out, report)?;
    }
    let Some(found) = &findings.counterexample else {
        if seed.is_none() {
            writeln!(
                out,
                "\nNow try the hidden cases: {}",
                command("submit", report, flags)
            )?;
        }
        return Ok(());
    };
    let title = match (seed, found.trial.reply.limit()) {
        (Some(_), None) if found.repeats => "Smallest failing grid found",
        (Some(_), _) => "Failing grid",
        (None, _) => "First failing grid",
    };
    write_counterexample(out, report, found, title)?;
    if report.cause.is_none() || found.explanation.is_some() {
        write_diagnosis(out, found)?;
    }
    write_cause(out, report)?;
    if let Some(seed) = seed {
        writeln!(
            out,
            "\n{BOLD}Repeat it{BOLD:#}\n  {}",
            repeat_command(report, found, flags, seed)
        )?;
    }
    Ok(())
}

fn write_cases(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let samples = cases::samples().len();
    let mut first_failure = true;
    for (index, trial) in report.findings.trials.iter().enumerate() {
        let label = match index.checked_sub(samples) {
            None => format!("sample {}", index + 1),
            Some(own) => format!("case {}", own + 1),
        };
        let (style, code) = (verdict_style(trial.verdict()), trial.verdict().names().0);
        let grid = Some(grids::nested(&trial.grid)).filter(|text| text.len() <= 44);
        let grid =
            grid.unwrap_or_else(|| format!("{}×{} rooms", trial.grid.rows(), trial.grid.cols()));
        let wanted = if trial.passed() {
            String::new()
        } else {
            format!(", expected {}", trial.expected)
        };
        writeln!(
            out,
            "  {style}{code:<3}{style:#} {label:<8}  {grid}  got {}{wanted}",
            got(report, trial)
        )?;
        // The first failure is shown in full below.
        if trial.passed() || !std::mem::take(&mut first_failure) {
            write_prints(out, report, trial, "      ")?;
        }
    }
    Ok(())
}

pub fn got(report: &Report, trial: &Trial) -> String {
    match &trial.reply {
        Reply::Number(number) => number.to_string(),
        Reply::Other(text) => format!("{} (not an integer)", printable(text)),
        Reply::Silent => "nothing on stdout".into(),
        Reply::Crashed(_) => "a crash".into(),
        Reply::Exceeded(Limit::Time) => format!(
            "no answer in {} s",
            report.settings.time_limit.as_secs_f64()
        ),
        Reply::Exceeded(Limit::Memory) => {
            format!("no answer within {} MiB", report.settings.memory_mib)
        }
        Reply::Exceeded(Limit::Output) => "more than 16 MiB of output".into(),
    }
}

fn write_counterexample(
    out: &mut dyn Write,
    report: &Report,
    found: &Counterexample,
    title: &str,
) -> io::Result<()> {
    let (trial, grid) = (&found.trial, &found.trial.grid);
    let solution = Solver::new().solve(grid).map_err(io::Error::other)?;
    writeln!(
        out,
        "\n{BOLD}{title}{BOLD:#} ({}×{}, best route in brackets)\n",
        grid.rows(),
        grid.cols()
    )?;
    for line in board::draw(grid, &solution) {
        writeln!(out, "  {line}")?;
    }
    writeln!(out)?;
    match &found.after[..] {
        [] => {}
        [one] if one.cells().len() <= 36 => writeln!(out, "  after     {}", grids::nested(one))?,
        [one] => writeln!(out, "  after     a grid of {}×{}", one.rows(), one.cols())?,
        several => writeln!(out, "  after     {} other grids", several.len())?,
    }
    writeln!(
        out,
        "  expected  {}\n  got       {}",
        trial.expected,
        got(report, trial)
    )?;
    if !solution.route().is_empty() {
        writeln!(out, "  route     {}", board::moves(solution.route()))?;
    }
    writeln!(out, "  health    {}", board::health(&solution))?;
    if let Some(format) = report.stdin {
        writeln!(
            out,
            "  stdin     in the `{}` format; --stdin chooses another",
            format.name()
        )?;
    }
    write_prints(out, report, trial, "  ")?;
    if let Some(message) = report.crash_message(trial) {
        writeln!(out)?;
        write_excerpt(out, &message, "  ", 8, 0)?;
    }
    Ok(())
}

fn write_prints(
    out: &mut dyn Write,
    report: &Report,
    trial: &Trial,
    indent: &str,
) -> io::Result<()> {
    let only_the_answer =
        report.stdin.is_some() && trial.reply.text().as_deref() == Some(trial.prints.stdout.trim());
    let stdout = if only_the_answer {
        ""
    } else {
        &trial.prints.stdout
    };
    for (stream, text) in [("stdout", stdout), ("stderr", &trial.prints.stderr)] {
        if !text.trim().is_empty() {
            writeln!(out, "{indent}your {stream}")?;
            write_excerpt(out, text.trim_end(), &format!("{indent}│ "), 14, 6)?;
        }
    }
    Ok(())
}

/// The first and last lines of a text that is not ours, made harmless.
fn write_excerpt(
    out: &mut dyn Write,
    text: &str,
    prefix: &str,
    head: usize,
    tail: usize,
) -> io::Result<()> {
    let count = text.lines().count();
    for (index, line) in text.lines().enumerate() {
        if index < head || index + tail >= count {
            let kept: String = line.chars().take(200).collect();
            let cut = if kept.len() < line.len() { "…" } else { "" };
            writeln!(
                out,
                "{prefix}{}{cut}",
                printable(&kept.replace('\t', "    "))
            )?;
        } else if index == head {
            writeln!(out, "{prefix}…")?;
        }
    }
    Ok(())
}

fn write_cause(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let Some(cause) = &report.cause else {
        return Ok(());
    };
    writeln!(out, "\n{BOLD}Cause{BOLD:#}")?;
    write_wrapped(out, &printable(cause), "  ")
}

fn write_diagnosis(out: &mut dyn Write, found: &Counterexample) -> io::Result<()> {
    let Some(explanation) = &found.explanation else {
        let text = match found.repeats {
            true => {
                "No known mistake matches how your code behaves. Trace it by hand on this grid."
            }
            false => {
                "It failed here once, and not when tried again. Look for chance, a clock, or memory that is read before it is set."
            }
        };
        writeln!(out)?;
        return write_wrapped(out, text, "");
    };
    writeln!(out, "\n{BOLD}Mistake: {}{BOLD:#}", explanation.mistake.name)?;
    write_wrapped(out, &explanation.text, "  ")?;
    writeln!(out, "\n{BOLD}Hint{BOLD:#}")?;
    write_wrapped(out, explanation.mistake.hint, "  ")
}

fn write_wrapped(out: &mut dyn Write, text: &str, indent: &str) -> io::Result<()> {
    for line in wrap(text, WIDTH - indent.len()) {
        writeln!(out, "{indent}{line}")?;
    }
    Ok(())
}

/// A path as a word of a command to copy.
pub fn shell_path(path: &std::path::Path) -> String {
    let path = path.as_os_str().as_encoded_bytes();
    let not_a_flag: &[u8] = if path.starts_with(b"-") { b"./" } else { b"" };
    shell_word(&[not_a_flag, path].concat())
}

fn command(name: &str, report: &Report, flags: &[String]) -> String {
    let mut words = vec![format!("dungeon {name}"), shell_path(&report.path)];
    words.extend(flags.iter().map(|flag| shell_word(flag.as_bytes())));
    words.join(" ")
}

fn repeat_command(report: &Report, found: &Counterexample, flags: &[String], seed: u64) -> String {
    let (run, grid) = (command("run", report, flags), &found.trial.grid);
    let (rows, cols) = (grid.rows(), grid.cols());
    let sequence = found.after.iter().chain([grid]);
    let cases: String = sequence
        .map(|grid| format!(" --case '{}'", grids::nested(grid)))
        .collect();
    match grids::uniform_cell(grid).filter(|_| rows * cols > 30 && found.after.is_empty()) {
        Some(cell) => format!(
            "dungeon gen --rows {rows} --cols {cols} --min={cell} --max={cell} | {run} --case -"
        ),
        None if cases.len() <= LONGEST_ARGUMENT => run + &cases,
        None => format!(
            "{} --seed {seed}  # with --json, it prints the whole grid",
            command("submit", report, flags)
        ),
    }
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
