//! One solution's report, for people.

mod commands;
mod excerpt;
mod slip;

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use dungeon_game::Solver;
use dungeon_game::judge::{Counterexample, Limit, Reply, Report, Trial, Verdict, cases, grids};
use dungeon_game::text::printable;

pub use self::commands::shell_path;
use self::commands::{command, next_steps};
use self::excerpt::{BOLD, write_excerpt, write_wrapped};
use super::board;

/// What the user asked for.
#[derive(Clone, Copy)]
pub struct Asked<'a> {
    /// Their own flags, which a command needs in order to judge in the same way.
    pub flags: &'a [String],
    /// That of the hidden cases; `None` for Run.
    pub seed: Option<u64>,
    pub shows_fix: bool,
}

pub fn verdict_style(verdict: Verdict) -> Style {
    let colour = if verdict == Verdict::Accepted {
        AnsiColor::Green
    } else {
        AnsiColor::Red
    };
    colour.on_default().bold()
}

/// The verdict and the failing grid, which are known before the search for a slip starts.
pub fn write_verdict(out: &mut dyn Write, report: &Report, asked: Asked) -> io::Result<()> {
    let Asked { flags, seed, .. } = asked;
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
        } else if let Some(cost) = report.cost {
            let (ms, mib) = (
                cost.time.as_secs_f64() * 1000.0,
                cost.peak_bytes as f64 / f64::from(1 << 20),
            );
            writeln!(
                out,
                "\n  slowest case  {ms:.1} ms\n  peak memory   {mib:.1} MiB beside the runtime's own"
            )?;
            writeln!(
                out,
                "\nCompare it with the worked solutions: dungeon problem --solution {}",
                report.language.name
            )?;
        }
        return Ok(());
    };
    let title = match (seed, found.trial.reply.limit()) {
        (Some(_), None) if found.repeats => "Smallest failing grid found",
        (Some(_), _) => "Failing grid",
        (None, _) => "First failing grid",
    };
    write_counterexample(out, report, found, title)
}

/// All that follows the failing grid.
pub fn write_advice(out: &mut dyn Write, report: &Report, asked: Asked) -> io::Result<()> {
    let Some(found) = &report.findings.counterexample else {
        return Ok(());
    };
    write_diagnosis(out, found)?;
    write_cause(out, report)?;
    let Some(seed) = asked.seed else {
        if report.cause.is_none() {
            writeln!(
                out,
                "\nTo see where to look: {}",
                command("submit", report, asked.flags)
            )?;
        }
        return Ok(());
    };
    let insight = &report.insight;
    if let Some(table) = insight
        .table
        .as_ref()
        .filter(|table| table.theirs.is_some() || found.trial.reply.limit().is_none())
    {
        slip::write_table(out, table)?;
    }
    if let Some(look) = &insight.look {
        slip::write_look(out, report, look)?;
    }
    let mut steps = next_steps(report, asked.flags, seed);
    if asked.shows_fix {
        slip::write_fix(out, report)?;
        steps.retain(|(_, command)| !command.ends_with(" --fix"));
    }
    writeln!(out)?;
    steps
        .iter()
        .try_for_each(|(title, command)| writeln!(out, "{BOLD}{title}{BOLD:#}\n  {command}"))
}

/// For one file among several: where to look and the fix, if there is one.
pub fn write_found_fix(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let Some(look) = report
        .insight
        .look
        .as_ref()
        .filter(|_| report.insight.fix.is_some())
    else {
        return Ok(());
    };
    slip::write_look(out, report, look)?;
    slip::write_fix(out, report)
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
        Reply::TooFew => "fewer answers than there were grids".into(),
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

fn write_cause(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let Some(cause) = &report.cause else {
        return Ok(());
    };
    writeln!(out, "\n{BOLD}Cause{BOLD:#}")?;
    write_wrapped(out, &printable(cause), "  ")
}

fn write_diagnosis(out: &mut dyn Write, found: &Counterexample) -> io::Result<()> {
    if !found.repeats {
        writeln!(out)?;
        let text = "It failed here once, and not when tried again. Look for chance, a clock, or memory that is read before it is set.";
        return write_wrapped(out, text, "");
    }
    let Some(explanation) = &found.explanation else {
        return Ok(());
    };
    writeln!(out, "\n{BOLD}Mistake: {}{BOLD:#}", explanation.mistake.name)?;
    write_wrapped(out, &explanation.text, "  ")?;
    writeln!(out, "\n{BOLD}Hint{BOLD:#}")?;
    write_wrapped(out, explanation.mistake.hint, "  ")
}
