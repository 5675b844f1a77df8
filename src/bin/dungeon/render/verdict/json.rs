//! One object a solution.

use std::io::{self, Write};
use std::path::Path;

use dungeon_game::Grid;
use dungeon_game::judge::Report;
use dungeon_game::judge::error::Error;
use dungeon_game::judge::languages::Language;
use serde::Serialize;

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
