//! One object a solution.

use std::io::{self, Write};
use std::path::Path;

use dungeon_game::Grid;
use dungeon_game::judge::Report;
use dungeon_game::judge::error::Error;
use dungeon_game::judge::languages::Language;
use serde::Serialize;
use serde_json::Value;

use crate::output::json_line;

#[derive(Default, Serialize)]
struct Line<'a> {
    file: String,
    language: Option<&'static str>,
    /// Null only for a file among several that could not be judged.
    verdict: Option<&'static str>,
    passed: usize,
    total: usize,
    counterexample: Option<Failing<'a>>,
    mistake: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// Null if nothing was run.
    sandbox: Option<&'static str>,
    notes: &'a [String],
    time_ms: Option<f64>,
    memory_mib: Option<f64>,
    lines: &'a [usize],
    look: Option<Place<'a>>,
    table: Option<Tables<'a>>,
    /// Null unless it was asked for.
    fix: Option<Mended<'a>>,
}

#[derive(Serialize)]
struct Place<'a> {
    line: usize,
    from: usize,
    to: usize,
    sentence: &'a str,
}

#[derive(Serialize)]
struct Tables<'a> {
    name: Option<&'a str>,
    grid: Vec<&'a [i32]>,
    needs: &'a [Vec<i64>],
    terms: &'static str,
    theirs: Option<Vec<Vec<Value>>>,
    finding: Option<&'a str>,
    room: Option<(usize, usize)>,
}

#[derive(Serialize)]
struct Mended<'a> {
    diff: &'a str,
    source: &'a str,
}

#[derive(Serialize)]
struct Failing<'a> {
    grid: Vec<&'a [i32]>,
    expected: i64,
    got: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    after: Vec<Vec<&'a [i32]>>,
}

fn rows(grid: &Grid) -> Vec<&[i32]> {
    grid.iter_rows().collect()
}

fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

fn tables(report: &Report) -> Option<Tables<'_>> {
    let (table, found) = (
        report.insight.table.as_ref()?,
        report.findings.counterexample.as_ref()?,
    );
    let theirs = table.theirs.as_ref();
    // JSON has no infinity, so that is text.
    let cell = |value: &Option<f64>| match *value {
        Some(whole) if whole.fract() == 0.0 && whole.abs() < 1e18 => Value::from(whole as i64),
        Some(endless) if !endless.is_finite() => Value::from(endless.to_string()),
        other => Value::from(other),
    };
    Some(Tables {
        name: theirs.map(|theirs| &*theirs.name),
        grid: rows(&found.trial.grid),
        needs: &table.needs,
        terms: table.terms,
        theirs: theirs.map(|theirs| {
            theirs
                .values
                .iter()
                .map(|row| row.iter().map(cell).collect())
                .collect()
        }),
        finding: theirs.map(|theirs| &*theirs.finding),
        room: theirs.and_then(|theirs| theirs.room),
    })
}

pub fn write_report(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let line = Line {
        file: report.path.to_string_lossy().into_owned(),
        language: Some(report.language.name),
        verdict: Some(report.verdict().names().0),
        passed: report.findings.passed,
        total: report.total,
        counterexample: report
            .findings
            .counterexample
            .as_ref()
            .map(|found| Failing {
                grid: rows(&found.trial.grid),
                expected: found.trial.expected,
                got: found.trial.reply.text(),
                after: found.after.iter().map(rows).collect(),
            }),
        mistake: report.mistake(),
        explanation: report.explanation().map(|explanation| &*explanation.text),
        hint: report
            .explanation()
            .map(|explanation| explanation.mistake.hint),
        error: report.error_message(),
        sandbox: Some(report.protection.name()),
        notes: &report.notes,
        time_ms: report
            .cost
            .map(|cost| tenths(cost.time.as_secs_f64() * 1000.0)),
        memory_mib: report
            .cost
            .map(|cost| tenths(cost.peak_bytes as f64 / f64::from(1 << 20))),
        lines: &report.insight.lines,
        look: report.insight.look.as_ref().map(|look| Place {
            line: look.line,
            from: look.columns.start,
            to: look.columns.end,
            sentence: &look.sentence,
        }),
        table: tables(report),
        fix: report.insight.fix.as_ref().map(|fix| Mended {
            diff: &fix.diff,
            source: &fix.source,
        }),
    };
    json_line(out, &line)
}

pub fn write_unjudged(out: &mut dyn Write, path: &Path, error: &Error) -> io::Result<()> {
    let line = Line {
        file: path.to_string_lossy().into_owned(),
        language: Language::of_file(path).map(|language| language.name),
        error: Some(error.message.clone()),
        ..Line::default()
    };
    json_line(out, &line)
}
