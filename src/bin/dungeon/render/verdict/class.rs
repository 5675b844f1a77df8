//! Many solutions at once: a table for the terminal, and one for a spreadsheet.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use dungeon_game::judge::Report;
use dungeon_game::judge::error::Result;
use dungeon_game::judge::languages::Language;
use dungeon_game::judge::{Verdict, grids};
use dungeon_game::text::printable;
use unicode_width::UnicodeWidthStr;

use super::spreadsheet;
use super::terminal::verdict_style;

/// A file, and its report or the reason why it has none.
pub type Graded<'a> = (&'a PathBuf, Result<Report>);

/// Excel holds no more in a cell.
const LONGEST_CELL: usize = 32_000;

/// A counterexample, if its text is no longer than `longest`; else its size.
fn failing_grid(report: &Report, longest: usize) -> String {
    let Some(found) = &report.findings.counterexample else {
        return String::new();
    };
    let grid = &found.trial.grid;
    let text = Some(grids::nested(grid)).filter(|text| text.len() <= longest);
    text.unwrap_or_else(|| format!("{}x{} rooms", grid.rows(), grid.cols()))
}

pub fn write_table(out: &mut dyn Write, graded: &[Graded]) -> io::Result<()> {
    let name = |path: &PathBuf| printable(&path.to_string_lossy());
    let widest = graded
        .iter()
        .map(|(path, _)| name(path).width())
        .fold("file".len(), usize::max);
    let padded = |name: String| format!("{name}{}", " ".repeat(widest - name.width()));
    let bold = anstyle::Style::new().bold();
    writeln!(
        out,
        "{bold}{}  verdict   passed  mistake            fails on{bold:#}",
        padded("file".into())
    )?;
    let (mut accepted, mut faults) = (0, BTreeMap::<String, usize>::new());
    for (path, result) in graded {
        let report = match result {
            Ok(report) => report,
            Err(error) => {
                writeln!(
                    out,
                    "{}  not judged: {}",
                    padded(name(path)),
                    printable(&error.message)
                )?;
                *faults.entry("not judged".into()).or_default() += 1;
                continue;
            }
        };
        let (style, (code, title)) = (verdict_style(report.verdict()), report.verdict().names());
        let passed = format!("{}/{}", report.findings.passed, report.total);
        let rest = format!(
            "{passed:>7}  {:<17}  {}",
            report.mistake().unwrap_or(""),
            failing_grid(report, 40)
        );
        writeln!(
            out,
            "{}  {style}{code:<7}{style:#}  {}",
            padded(name(path)),
            rest.trim_end()
        )?;
        let fault = match (report.verdict(), report.mistake()) {
            (Verdict::Accepted, _) => {
                accepted += 1;
                continue;
            }
            (_, Some(mistake)) => mistake.to_owned(),
            (Verdict::CompileError, None) => title.to_owned(),
            (_, None) => format!("{title}, no known mistake"),
        };
        *faults.entry(fault).or_default() += 1;
    }
    writeln!(
        out,
        "\n{bold}{accepted} of {} accepted{bold:#}",
        graded.len()
    )?;
    let mut faults: Vec<(String, usize)> = faults.into_iter().collect();
    faults.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    faults
        .iter()
        .try_for_each(|(fault, count)| writeln!(out, "{count:>4}  {fault}"))
}

pub fn write_csv(out: &mut dyn Write, graded: &[Graded]) -> io::Result<()> {
    let header = [
        "file", "language", "verdict", "passed", "total", "mistake", "grid", "expected", "got",
        "error",
    ];
    spreadsheet::write(out, &header, graded.iter().map(csv_row))
}

fn csv_row((path, result): &Graded) -> [String; 10] {
    let report = result.as_ref().ok();
    let trial = report.and_then(|report| Some(&report.findings.counterexample.as_ref()?.trial));
    let error = match result {
        Ok(report) => report
            .error_message()
            .and_then(|message| Some(message.lines().next()?.to_owned())),
        Err(error) => Some(error.message.clone()),
    };
    let cells = [
        Some(path.to_string_lossy().into_owned()),
        Language::of_file(path).map(|language| language.name.to_owned()),
        report.map(|report| report.verdict().names().0.to_owned()),
        report.map(|report| report.findings.passed.to_string()),
        report.map(|report| report.total.to_string()),
        report.and_then(Report::mistake).map(str::to_owned),
        report.map(|report| failing_grid(report, LONGEST_CELL)),
        trial.map(|trial| trial.expected.to_string()),
        trial.and_then(|trial| trial.reply.text()),
        error,
    ];
    cells.map(Option::unwrap_or_default)
}
