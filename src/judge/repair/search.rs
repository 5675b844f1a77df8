//! Tries edits from the likeliest to the least likely, many to a build, until one is proved.
//!
//! An edit that passes more small grids than the original has probably mended one slip of several,
//! so the edits of that text join the queue too.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use super::code::{Code, spliced};
use super::lab::{Answer, Batch, Lab, Question};
use super::trace::Suspects;
use super::{edits, probes};
use crate::Grid;
use crate::judge::error::Result;
use crate::judge::grids;
use crate::judge::languages::spelling::Topic;
use crate::judge::report::Counterexample;

/// A larger change would be our solution, and not the learner's.
const MOST_TOKENS: usize = 40;
const MOST_EDITS: usize = 3;
const MOST_PROOFS: usize = 4;
/// The slips that may show only in a real Submit.
const UNSEEN: [Topic; 6] = [
    Topic::Leftover,
    Topic::Copying,
    Topic::Cache,
    Topic::State,
    Topic::Width,
    Topic::Size,
];
/// How many of a build's candidates are built upon.
const STEPPING_STONES: usize = 3;

#[derive(Clone, Debug)]
pub struct Candidate {
    pub text: String,
    /// What each of its edits is about.
    pub topics: Vec<Topic>,
    /// What to underline for the first of them, in the learner's text.
    pub focus: Range<usize>,
    cost: i32,
    /// How many graded grids the text that it was made from passes.
    to_beat: usize,
}

pub enum Found {
    Fix(Candidate),
    /// No fix, but this passes a good part of the small grids that the original fails.
    Progress(Candidate),
    Nothing,
}

/// Submits a text, and gives the grid that it fails on, if there is one.
pub enum Proof {
    Accepted,
    Rejected(Option<Grid>),
}

pub struct Search<'s, 'w> {
    lab: &'s mut Lab<'w>,
    original: &'s Code,
    /// The likeliest last.
    queue: Vec<Candidate>,
    seen: HashSet<String>,
    graded: Vec<Grid>,
    /// The most telling first.
    tests: Vec<Grid>,
    /// The original's steps are few enough, so only their cost can be at fault.
    wants_speed: bool,
    /// What that kind of failure usually comes from.
    favoured: &'static [Topic],
    /// What the candidates that were edited again passed.
    built_upon: Vec<u64>,
    proofs: usize,
    progress: Option<(usize, Candidate)>,
}

impl<'s, 'w> Search<'s, 'w> {
    pub fn new(
        lab: &'s mut Lab<'w>,
        original: &'s Code,
        found: &Counterexample,
        wants_speed: bool,
    ) -> Self {
        let failure = &found.trial;
        let mut graded = probes::graded();
        let mut tests = [graded.clone(), probes::thorough(!wants_speed)].concat();
        if lab.has_dear_runs() {
            graded = graded.into_iter().step_by(3).collect();
        }
        match failure.grid.cells().len() {
            ..=400 => {
                graded.push(failure.grid.clone());
                tests.insert(0, failure.grid.clone());
            }
            _ if failure.reply.limit().is_none() => {
                tests.insert(tests.len() - 1, failure.grid.clone())
            }
            _ => {}
        }
        let seen = HashSet::from([squeezed(&original.text)]);
        Self {
            lab,
            original,
            queue: Vec::new(),
            seen,
            graded,
            tests,
            wants_speed,
            favoured: match (found.after.is_empty(), failure.reply.limit()) {
                (false, _) => &[Topic::Leftover, Topic::Placement, Topic::Missing],
                (true, Some(_)) => &[Topic::Cache, Topic::Key, Topic::Copying],
                (true, None) => &[],
            },
            built_upon: Vec::new(),
            proofs: 0,
            progress: None,
        }
    }

    pub fn run(
        mut self,
        suspects: &Suspects,
        mut prove: impl FnMut(&str) -> Result<Proof>,
    ) -> Result<Found> {
        let start = Candidate {
            text: self.original.text.clone(),
            topics: Vec::new(),
            focus: 0..0,
            cost: 0,
            to_beat: 0,
        };
        self.enqueue(self.original, &start, |line| suspects.surcharge(line));
        let (mut original_passes, mut has_lost_a_build) = (None, false);
        for round in 0.. {
            if self.queue.is_empty() || self.lab.is_spent() || self.proofs >= MOST_PROOFS {
                break;
            }
            let size = self.lab.batch_size(round);
            let mut candidates = self.queue.split_off(self.queue.len().saturating_sub(size));
            candidates.push(start.clone());
            candidates.reverse();
            let mut batch = self
                .lab
                .build_fuelled(candidates.iter().map(|candidate| candidate.text.as_str()))?;
            if !batch.has(0) {
                // One build can be lost to errors that hide each other. A second means that none will do.
                if std::mem::replace(&mut has_lost_a_build, true) {
                    break;
                }
                continue;
            }
            if round == 0 {
                self.lab.measure_overhead(&mut batch)?;
                // If the original passes here, so would every edit that changes nothing.
                if !self.wants_speed && self.first_failure(&mut batch, 0)?.is_none() {
                    self.queue.append(&mut candidates);
                    self.queue.retain(|candidate| {
                        candidate.topics.iter().any(|topic| UNSEEN.contains(topic))
                    });
                    self.sort_queue();
                    continue;
                }
            }
            if let Some(fix) = self.sift(&mut batch, &candidates, &mut prove)? {
                return Ok(Found::Fix(candidates.swap_remove(fix)));
            }
            let passes = self.grade(&mut batch, candidates.len())?;
            self.build_upon(
                candidates,
                &passes,
                *original_passes.get_or_insert(passes[0].count_ones() as usize),
            );
        }
        let failing = self.graded.len() - original_passes.unwrap_or(0);
        Ok(match self.progress {
            Some((gain, candidate)) if 4 * gain >= failing => Found::Progress(candidate),
            _ => Found::Nothing,
        })
    }

    /// Queues the edits of `code`, which is the text of `base`.
    fn enqueue(&mut self, code: &Code, base: &Candidate, surcharge: impl Fn(usize) -> i32) {
        let mut edits = edits::propose(code, self.lab.entry_name());
        edits.retain(|edit| {
            !self.wants_speed || matches!(edit.topic, Topic::Copying | Topic::Cache)
        });
        for edit in &mut edits {
            edit.cost -= 8 * i32::from(self.favoured.contains(&edit.topic));
            // What is missing is missing from no line in particular.
            let is_placed = !matches!(
                edit.topic,
                Topic::Leftover
                    | Topic::Missing
                    | Topic::Cache
                    | Topic::State
                    | Topic::Shared
                    | Topic::Width
            );
            edit.cost +=
                surcharge(code.line_at(edit.focus.start)).min(if is_placed { i32::MAX } else { 1 });
        }
        edits.sort_by_key(|edit| edit.cost);
        for edit in edits {
            let Some(text) =
                spliced(&code.text, &edit.splices).filter(|text| self.seen.insert(squeezed(text)))
            else {
                continue;
            };
            self.queue.push(Candidate {
                text,
                topics: [&base.topics[..], &[edit.topic]].concat(),
                focus: if base.topics.is_empty() {
                    edit.focus
                } else {
                    base.focus.clone()
                },
                cost: base.cost + edit.cost,
                to_beat: base.to_beat,
            });
        }
        self.sort_queue();
    }

    fn sort_queue(&mut self) {
        self.queue
            .sort_by_key(|candidate| Reverse((candidate.cost, candidate.focus.start)));
    }

    /// The likeliest candidate that is proved. Whichever grid rejects one is put to all the rest.
    fn sift(
        &mut self,
        batch: &mut Batch,
        candidates: &[Candidate],
        prove: &mut impl FnMut(&str) -> Result<Proof>,
    ) -> Result<Option<usize>> {
        let mut alive: Vec<usize> = (1..candidates.len())
            .filter(|&variant| batch.has(variant))
            .collect();
        while let Some(&first) = alive
            .first()
            .filter(|_| self.proofs < MOST_PROOFS && !self.lab.is_spent())
        {
            alive.remove(0);
            let telling = match self.first_failure(batch, first)? {
                Some(at) => Some(self.tests[at].clone()),
                None if changed_tokens(&self.original.text, &candidates[first].text)
                    > MOST_TOKENS =>
                {
                    None
                }
                None => {
                    self.proofs += 1;
                    self.lab.charge_a_proof();
                    match prove(&candidates[first].text)? {
                        Proof::Accepted => return Ok(Some(first)),
                        Proof::Rejected(grid) => grid
                            .filter(|_| !self.wants_speed)
                            .inspect(|grid| self.tests.push(grid.clone())),
                    }
                }
            };
            // A large grid is put to one candidate at a time, since the next may be the fix.
            if let Some(grid) = telling.filter(|grid| grid.cells().len() <= 400) {
                let questions: Vec<Question> = alive
                    .iter()
                    .map(|&variant| Question {
                        variant,
                        grid: &grid,
                    })
                    .collect();
                let mut passed = self.passes(batch, &questions)?.into_iter();
                alive.retain(|_| passed.next() == Some(true));
            }
        }
        Ok(None)
    }

    /// The test that fails moves to the front, or a large one to the front of the large.
    fn first_failure(&mut self, batch: &mut Batch, variant: usize) -> Result<Option<usize>> {
        let mut done = 0;
        while done < self.tests.len() {
            let are_small = self.tests[done..]
                .iter()
                .take(1 + done)
                .take_while(|grid| grid.cells().len() <= 25)
                .count();
            let tests = self.tests[done..done + are_small.max(1)].to_vec();
            let questions: Vec<Question> = tests
                .iter()
                .map(|grid| Question { variant, grid })
                .collect();
            if let Some(at) = self
                .passes(batch, &questions)?
                .iter()
                .position(|passed| !passed)
            {
                let telling = self.tests.remove(done + at);
                let place = if telling.cells().len() <= 400 {
                    0
                } else {
                    (done + at).min(6)
                };
                self.tests.insert(place, telling);
                return Ok(Some(place));
            }
            done += tests.len();
        }
        Ok(None)
    }

    fn passes(&mut self, batch: &mut Batch, questions: &[Question]) -> Result<Vec<bool>> {
        let outcomes = self.lab.ask(batch, questions)?;
        let is_right = |(question, outcome): (&Question, super::lab::Outcome)| {
            outcome.answer == Answer::Number(grids::answer(question.grid))
        };
        Ok(questions.iter().zip(outcomes).map(is_right).collect())
    }

    /// The graded grids that each variant passes, as bits. One that falls far behind the original is dropped.
    fn grade(&mut self, batch: &mut Batch, count: usize) -> Result<Vec<u64>> {
        let (mut passes, mut setbacks) = (vec![0; count], vec![0; count]);
        let graded = if self.wants_speed {
            Vec::new()
        } else {
            self.graded.clone()
        };
        for (bit, grid) in graded.iter().enumerate() {
            let variants =
                (0..count).filter(|&variant| batch.has(variant) && setbacks[variant] < 3);
            let questions: Vec<Question> =
                variants.map(|variant| Question { variant, grid }).collect();
            let passed = self.passes(batch, &questions)?;
            let original_passed =
                questions.first().is_some_and(|first| first.variant == 0) && passed[0];
            for (question, &is_right) in questions.iter().zip(&passed) {
                passes[question.variant] |= u64::from(is_right) << bit;
                setbacks[question.variant] += usize::from(original_passed && !is_right);
            }
        }
        Ok(passes)
    }

    fn build_upon(&mut self, candidates: Vec<Candidate>, passes: &[u64], original: usize) {
        let mut better: Vec<(u64, Candidate)> = passes.iter().copied().zip(candidates).collect();
        better.retain(|(bits, candidate)| {
            bits.count_ones() as usize > original.max(candidate.to_beat)
                && !candidate.topics.is_empty()
        });
        // Each further grid that is passed makes up for a little unlikeliness.
        better.sort_by_key(|(bits, candidate)| candidate.cost - 3 * bits.count_ones() as i32);
        // Those that pass the same grids mostly mend the same slip, in other words.
        let is_new = |(bits, _): &(u64, Candidate)| {
            self.built_upon.push(*bits);
            self.built_upon
                .iter()
                .filter(|known| *known == bits)
                .count()
                <= 2
        };
        let stones: Vec<_> = better
            .into_iter()
            .filter(is_new)
            .take(STEPPING_STONES)
            .collect();
        for (rank, (bits, mut base)) in stones.into_iter().enumerate() {
            let passed = bits.count_ones() as usize;
            let gain = passed - original;
            if self
                .progress
                .as_ref()
                .is_none_or(|(best, _)| gain > *best + 1)
            {
                self.progress = Some((gain, base.clone()));
            }
            let Some(code) = self
                .lab
                .outline(&base.text)
                .filter(|_| base.topics.len() < MOST_EDITS)
            else {
                continue;
            };
            let still_failing = (self.graded.len() - passed) * 12 / (self.graded.len() - original);
            (base.cost, base.to_beat) = (
                base.cost / 3 + still_failing as i32 + 3 * rank as i32,
                passed,
            );
            self.enqueue(&code.understood(), &base, |_| 0);
        }
    }
}

/// Two texts that differ only in the spaces within their lines are one candidate.
fn squeezed(text: &str) -> String {
    let line = |line: &str| {
        line[..line.len() - line.trim_start().len()].to_owned()
            + &line.replace([' ', '\t'], "")
            + "\n"
    };
    text.lines().map(line).collect()
}

/// Words and marks that differ, where a replacement counts once.
pub fn changed_tokens(before: &str, after: &str) -> usize {
    let tokens = |text| {
        regex!(r"\w+|\S")
            .find_iter(text)
            .map(|token| token.as_str())
            .collect::<Vec<_>>()
    };
    let steps =
        similar::capture_diff_slices(similar::Algorithm::Myers, &tokens(before), &tokens(after));
    let changes = steps
        .iter()
        .filter(|step| step.tag() != similar::DiffTag::Equal);
    changes
        .map(|step| step.old_range().len().max(step.new_range().len()))
        .sum()
}
