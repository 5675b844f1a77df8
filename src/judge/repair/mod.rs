//! Finds the slip in a learner's code: watches it at work, searches for the smallest change that
//! makes it pass, and proves that change by submitting it.
//!
//! | step | where |
//! |---|---|
//! | one kind of tree for all languages | `code` |
//! | the learner's table, and what a wrong value depends on | `gauges`, `trace` |
//! | the changes worth trying, each with a cost | `edits` |
//! | many of them built and run at once | `lab`, `search` |
//! | the one that passes, submitted | `proof` |

mod advice;
mod code;
mod edits;
mod gauges;
mod lab;
mod probes;
mod proof;
mod search;
mod trace;

use std::ops::Range;

use self::code::{Code, Node};
use self::lab::{Lab, entry_name};
use self::search::{Candidate, Found, Proof, Search};
use self::trace::{Suspects, Trace};
use super::error::{Cause, Result};
use super::insight::{Fix, Insight, Look, Table};
use super::languages::spelling::{Kind, Topic};
use super::reply::{Reply, Trial};
use super::report::Counterexample;
use super::{Cancel, Judge, Report, Submission};

/// A solution has a few hundred nodes. The work on a file grows faster than its size does.
const MOST_NODES: usize = 6000;

impl Judge {
    /// Looks for the slip behind a failed Submit, and adds what it finds to the report.
    /// `seed` is that of the Submit's hidden cases.
    pub fn look_into(
        &self,
        submission: &Submission,
        report: &mut Report,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<()> {
        let Some(found) = report.findings.counterexample.as_ref() else {
            return Ok(());
        };
        if report.cause.is_some() || !found.repeats {
            return Ok(());
        }
        if report
            .explanation()
            .is_some_and(|explanation| explanation.mistake.is_wrong_idea())
        {
            report.insight.table = Some(Table::of_needs(&found.trial.grid));
            return Ok(());
        }
        let Some(code) = Code::outline(&report.text, report.language)
            .filter(|code| code.root().all().count() <= MOST_NODES)
        else {
            report
                .notes
                .push("the file is too large to search for a slip".into());
            return Ok(());
        };
        let code = code.understood();
        let mut prove = |text: &str| self.prove_fix(&submission.with_text(text), seed, cancel);
        let outcome = self.with_job(submission, report, cancel, |workshop, job| {
            let live = code.live(entry_name(job));
            let mut lab = Lab::new(workshop, job, report.stdin, &code);
            if report.stdin.is_some() {
                lab.earlier = &found.after;
            }
            investigate(&mut lab, (&code, &live), found, &mut prove)
        });
        let (mut insight, fix) = match outcome {
            // The verdict stands, whatever becomes of the search.
            Err(error) if error.cause == Cause::Machine => {
                report
                    .notes
                    .push(format!("the search for a slip stopped: {}", error.message));
                return Ok(());
            }
            outcome => outcome?,
        };
        insight.lines = insight
            .lines
            .iter()
            .map(|&line| submission.saved_line(line))
            .collect();
        if let Some(fix) = fix {
            // A model only guesses from the answers, and the fix has been proved.
            let agrees = |mistake| {
                fix.topics
                    .iter()
                    .any(|&topic| advice::agrees(mistake, topic))
            };
            if let Some(found) = &mut report.findings.counterexample {
                found.explanation.take_if(|it| !agrees(it.mistake.name));
            }
            insight.fix = Some(Fix::new(submission, &fix.text));
        }
        report.insight = insight;
        Ok(())
    }
}

fn investigate<'a>(
    lab: &mut Lab,
    (code, live): (&'a Code, &[Node<'a>]),
    found: &Counterexample,
    prove: &mut impl FnMut(&str) -> Result<Proof>,
) -> Result<(Insight, Option<Candidate>)> {
    let failure = &found.trial;
    let trace = Trace::record(lab, code, live, failure)?;
    let stall = trace
        .as_ref()
        .filter(|_| failure.reply.limit().is_some())
        .and_then(Trace::stall);
    let seen: Vec<Node> = stall
        .iter()
        .map(|stall| stall.place)
        .chain(crash_places(live, failure))
        .collect();
    let suspects = trace
        .as_ref()
        .map_or_else(|| Suspects::new(&seen), |trace| trace.suspects(&seen));
    let mut insight = Insight {
        lines: suspects.first.iter().copied().take(3).collect(),
        table: Some(
            trace
                .as_ref()
                .filter(|_| found.after.is_empty())
                .and_then(|trace| trace.table(&failure.grid))
                .unwrap_or_else(|| Table::of_needs(&failure.grid)),
        ),
        look: stall
            .as_ref()
            .map(|stall| look(code, stall.place.head(), &stall.sentence)),
        fix: None,
    };
    let wants_speed = stall.as_ref().is_some_and(|stall| stall.is_copy);
    match Search::new(lab, code, found, wants_speed).run(&suspects, prove)? {
        Found::Fix(fix) => {
            let own = advice::sentence(fix.topics[0]);
            let is_told_by_the_stall =
                matches!(fix.topics[0], Topic::Cache | Topic::Copying) && stall.is_some();
            let told = stall.as_ref().map(|stall| {
                if is_told_by_the_stall {
                    stall.sentence.clone()
                } else {
                    format!("{} {own}", stall.sentence)
                }
            });
            let more = if fix.topics.len() > 1 {
                " There is more than one slip."
            } else {
                ""
            };
            insight.look = Some(look(
                code,
                fix.focus.clone(),
                &format!("{}{more}", told.as_deref().unwrap_or(own)),
            ));
            insight.lines = changed_lines(code, &fix);
            if trace.is_some_and(|trace| trace.has_doubtful_table())
                && !mends_the_table(lab, &fix, failure)?
            {
                insight.table = Some(Table::of_needs(&failure.grid));
            }
            return Ok((insight, Some(fix)));
        }
        Found::NoFix(Some(step)) if step.is_clear || insight.lines.is_empty() => {
            let line = code.line_at(step.focus.start);
            insight.lines.retain(|&other| other != line);
            insight.lines.insert(0, line);
            insight.look.get_or_insert_with(|| look(code, step.focus, "A change here makes your code right on more small grids, but not on all. There may be another slip."));
        }
        Found::NoFix(_) => {
            let first = insight.lines.first().and_then(|&line| {
                live.iter()
                    .find(|node| node.line() == line && !node.is(Kind::Block))
            });
            let sentence =
                "No small change was found that mends your code, but the failure depends on this.";
            insight.look = insight
                .look
                .or(first.map(|node| look(code, node.head(), sentence)));
        }
    }
    Ok((insight, None))
}

/// If the table is still "wrong" once the code is right, it never stood for the needs.
fn mends_the_table(lab: &mut Lab, fix: &Candidate, failure: &Trial) -> Result<bool> {
    let Some(code) = lab.outline(&fix.text).map(Code::understood) else {
        return Ok(false);
    };
    let live = code.live(lab.entry_name());
    Ok(Trace::record(lab, &code, &live, failure)?.is_some_and(|trace| trace.table_is_right()))
}

fn crash_places<'a>(live: &[Node<'a>], failure: &Trial) -> Vec<Node<'a>> {
    let Reply::Crashed(crash) = &failure.reply else {
        return Vec::new();
    };
    let on_line = |&(line, _): &(usize, usize)| {
        live.iter()
            .copied()
            .find(|node| node.line() == line && node.statement().is_some() && !node.is(Kind::Block))
    };
    crash.lines.iter().take(2).filter_map(on_line).collect()
}

/// A span that runs over several lines is cut at the end of its first.
fn look(code: &Code, span: Range<usize>, sentence: &str) -> Look {
    let before = code.text[..span.start]
        .rsplit('\n')
        .next()
        .unwrap_or_default()
        .chars()
        .count();
    let length = code.text[span.clone()]
        .lines()
        .next()
        .unwrap_or_default()
        .chars()
        .count();
    Look {
        line: code.line_at(span.start),
        columns: before + 1..before + 1 + length,
        sentence: sentence.to_owned(),
    }
}

/// The line of the first edit, then the other lines of the learner's text that the fix changes.
fn changed_lines(code: &Code, fix: &Candidate) -> Vec<usize> {
    let mut lines = vec![code.line_at(fix.focus.start)];
    for step in similar::TextDiff::from_lines(&code.text, &fix.text).ops() {
        let changed = match step.tag() {
            similar::DiffTag::Equal => 0..0,
            similar::DiffTag::Insert if fix.topics.len() > 1 => {
                step.old_range().start.saturating_sub(1)..step.old_range().start
            }
            _ => step.old_range(),
        };
        lines.extend(
            changed
                .map(|index| index + 1)
                .filter(|line| *line != code.line_at(fix.focus.start)),
        );
    }
    lines
}
