//! Builds variants of a solution and asks them about grids, and counts the work that this takes.

use std::time::Duration;

use super::code::Code;
use super::gauges;
use crate::Grid;
use crate::judge::error::{Error, Result};
use crate::judge::grids;
use crate::judge::languages::batch::{Variant, faulty};
use crate::judge::languages::{Job, Recipe};
use crate::judge::process::{Child, Event, Limit, Limits};
use crate::judge::program::{Build, Program, Workshop};
use crate::judge::runner::{StdinFormat, printed_answers};
use crate::judge::syntax::Source;

/// All that one search may spend, by the packers' estimates. Unlike a clock, it reads the same in
/// every run.
const BUDGET: Duration = Duration::from_secs(17);
/// Errors of one kind can hide those of the next.
const MOST_COMPILES: usize = 4;
/// The steps that are logged before the fuel runs out, to show what was turning.
const LOGGED_STEPS: u64 = 2000;
/// What a solution may need on any grid, as when it fills a table of a fixed size.
const OVERHEADS: [u64; 4] = [1 << 9, 1 << 13, 1 << 17, 1 << 21];
/// A search on the starting health goes through each room some thirty times.
const STEPS_A_ROOM: u64 = 80;

const OUTPUT_BYTES: u64 = 16 << 20;

/// Only a backstop: fuel is what stops a variant.
fn limits(question: &Question) -> Limits {
    Limits {
        time: Duration::from_micros(1_000_000 + 150 * question.grid.cells().len() as u64),
        memory_bytes: 1 << 30,
        output_bytes: OUTPUT_BYTES,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Number(i64),
    /// It ran out of fuel.
    Dry,
    Failed,
}

pub struct Outcome {
    pub answer: Answer,
    pub log: Vec<String>,
}

pub struct Question<'a> {
    pub variant: usize,
    pub grid: &'a Grid,
}

pub struct Batch {
    /// `None` if nothing compiled.
    program: Option<Box<Program>>,
    /// The variants that compiled, and have not since taken the process down with them.
    built: Vec<usize>,
    harness: Option<Child>,
    pub logs_last_steps: bool,
}

impl Batch {
    pub fn has(&self, variant: usize) -> bool {
        self.built.binary_search(&variant).is_ok()
    }
}

pub struct Lab<'a> {
    workshop: Workshop<'a>,
    job: Job<'a>,
    format: Option<StdinFormat>,
    original: &'a Code,
    /// The grids that a program of many cases gets before each one, for a failure that needs them.
    pub earlier: &'a [Grid],
    overhead: u64,
    spent: Duration,
}

impl<'a> Lab<'a> {
    pub fn new(
        workshop: Workshop<'a>,
        job: Job<'a>,
        format: Option<StdinFormat>,
        original: &'a Code,
    ) -> Self {
        Self {
            workshop,
            job,
            format,
            original,
            earlier: &[],
            overhead: OVERHEADS[1],
            spent: Duration::ZERO,
        }
    }

    pub fn entry_name(&self) -> Option<&'a str> {
        entry_name(self.job)
    }

    /// `None` for a text that an edit has made unreadable.
    pub fn outline(&self, text: &str) -> Option<Code> {
        let code = Code::outline(text, self.workshop.language)?;
        (self.original.has_errors || !code.has_errors).then_some(code)
    }

    /// Whether each run loads the variant afresh.
    pub fn has_dear_runs(&self) -> bool {
        self.format.is_some()
    }

    pub fn is_spent(&self) -> bool {
        self.spent >= BUDGET
    }

    pub fn charge_a_proof(&mut self) {
        self.spent += Duration::from_millis(1500);
    }

    fn cost_of_a_variant(&self) -> Duration {
        let live = self.original.live(self.entry_name()).len();
        Duration::from_micros(self.workshop.language.packer.microseconds_a_token * live as u64)
    }

    /// The first builds are small, since the fix is usually among the likeliest few.
    pub fn batch_size(&self, round: u32) -> usize {
        let wanted =
            Duration::from_millis(self.workshop.language.packer.build_ms.max(300) << round.min(2));
        let affordable = wanted.min(BUDGET.saturating_sub(self.spent));
        (affordable.as_micros() / self.cost_of_a_variant().as_micros().max(1))
            .clamp(20, if round == 0 { 150 } else { 900 }) as usize
    }

    /// Builds each text with fuel gauges in it.
    pub fn build_fuelled<'t>(&mut self, texts: impl Iterator<Item = &'t str>) -> Result<Batch> {
        let mut fuelled = Vec::new();
        for text in texts {
            self.workshop.supervisor.cancel.check()?;
            fuelled.push(self.outline(text).and_then(|code| gauges::with_fuel(&code)));
        }
        self.build(&fuelled)
    }

    /// A variant's number is its place among `texts`. Those that do not compile are left out.
    pub fn build(&mut self, texts: &[Option<String>]) -> Result<Batch> {
        let (language, names) = (self.workshop.language, self.original.top_level_names());
        let mut variants = Vec::new();
        for (number, text) in texts.iter().enumerate() {
            self.workshop.supervisor.cancel.check()?;
            let built = text.as_ref().and_then(|text| self.recipe_of(text));
            variants.extend(built.map(|recipe| Variant {
                number,
                recipe,
                names: names.clone(),
            }));
        }
        self.spent += self.cost_of_a_variant() * variants.len() as u32;
        let mut program = None;
        for attempt in 0..MOST_COMPILES {
            self.spent +=
                Duration::from_millis(language.packer.build_ms / if attempt == 0 { 1 } else { 2 });
            let recipe = (language.packer.pack)(&self.job, (language.recipe)(&self.job), &variants);
            let at_fault = match self.workshop.build(&self.job, &recipe)? {
                Build::Ready(ready) => {
                    program = Some(ready);
                    break;
                }
                Build::Refused(refusal) => faulty(&refusal.raw),
            };
            variants.retain(|variant| !at_fault.contains(&variant.number));
            if at_fault.is_empty() || at_fault.contains(&0) {
                break;
            }
        }
        let built = variants
            .iter()
            .filter(|_| program.is_some())
            .map(|variant| variant.number)
            .collect();
        Ok(Batch {
            program,
            built,
            harness: None,
            logs_last_steps: false,
        })
    }

    fn recipe_of(&self, text: &str) -> Option<Recipe> {
        let language = self.workshop.language;
        let source = Source::new(text, language.grammar);
        let entry = match self.job.entry {
            // Of several versions with one name, it is the one in the same place among them.
            Some(own) => {
                let place = self
                    .job
                    .source
                    .functions
                    .iter()
                    .position(|function| function.span == own.function.span)?;
                Some(
                    source
                        .named_entry(&source.functions.get(place)?.line.to_string())
                        .ok()?,
                )
            }
            None => None,
        };
        Some((language.recipe)(&Job {
            source: &source,
            entry: entry.as_ref(),
            ..self.job
        }))
    }

    /// Finds how much fuel the first variant needs on a small grid. If no amount will do, it never ends.
    pub fn measure_overhead(&mut self, batch: &mut Batch) -> Result<()> {
        let (grid, usual) = (grids::of(&[&[-2, -3], &[-5, -1]]), self.overhead);
        for overhead in OVERHEADS
            .into_iter()
            .take(if batch.logs_last_steps { 3 } else { 4 })
        {
            self.overhead = overhead;
            if self.ask(
                batch,
                &[Question {
                    variant: 0,
                    grid: &grid,
                }],
            )?[0]
                .answer
                != Answer::Dry
            {
                return Ok(());
            }
        }
        self.overhead = usual;
        Ok(())
    }

    fn fuel(&self, grid: &Grid) -> u64 {
        let steps = |grid: &Grid| {
            self.overhead + STEPS_A_ROOM * ((grid.rows() + 1) * (grid.cols() + 1)) as u64
        };
        self.earlier.iter().chain([grid]).map(steps).sum()
    }

    pub fn ask(&mut self, batch: &mut Batch, questions: &[Question]) -> Result<Vec<Outcome>> {
        let (language, mut outcomes) = (self.workshop.language, Vec::new());
        while outcomes.len() < questions.len() {
            let rest = &questions[outcomes.len()..];
            match self.format {
                // The rest fail, so that no round of questions can outlast the budget.
                _ if self.spent >= BUDGET + BUDGET / 8 => outcomes.push(Outcome {
                    answer: Answer::Failed,
                    log: Vec::new(),
                }),
                Some(format) if language.packer.runs_programs_apart => {
                    outcomes.push(self.run_apart(batch, &rest[0], format)?)
                }
                _ => outcomes.extend(self.run_together(batch, &rest[..rest.len().min(128)])?),
            }
        }
        Ok(outcomes)
    }

    fn input(&self, format: StdinFormat, question: &Question) -> String {
        format.input(&[self.earlier, std::slice::from_ref(question.grid)].concat())
    }

    fn request(&self, batch: &Batch, question: &Question) -> String {
        let logged = if batch.logs_last_steps {
            LOGGED_STEPS.min(self.fuel(question.grid) / 2)
        } else {
            0
        };
        format!("{} {} {logged}", question.variant, self.fuel(question.grid))
    }

    /// Asks all at once, and reads answers until there are no more or the process dies.
    fn run_together(&mut self, batch: &mut Batch, questions: &[Question]) -> Result<Vec<Outcome>> {
        let mut harness = match (batch.harness.take(), &batch.program) {
            (Some(harness), _) => harness,
            (None, Some(program)) => {
                self.spent += Duration::from_millis(self.workshop.language.start_ms);
                Child::with_channels(&program.run_launch(), OUTPUT_BYTES)
                    .map_err(|error| Error::cannot("start the search", error))?
            }
            (None, None) => {
                return Ok(vec![Outcome {
                    answer: Answer::Failed,
                    log: Vec::new(),
                }]);
            }
        };
        for question in questions {
            let input = match self.format {
                Some(format) => self.input(format, question).replace('\n', "\t") + "\n",
                None => grids::sized(question.grid, ' '),
            };
            harness.send(format!("{} {input}", self.request(batch, question)).as_bytes());
        }
        let mut outcomes = Vec::new();
        for question in questions {
            let mut log = Vec::new();
            let ending = loop {
                match harness.wait(limits(question))? {
                    Event::Answered(line) if line.starts_with("@ ") && log.len() < 1 << 20 => {
                        log.push(line[2..].to_owned())
                    }
                    ending => break ending,
                }
            };
            let answer = self.settle(question, &ending, None);
            outcomes.push(Outcome { answer, log });
            if !matches!(&ending, Event::Answered(line) if !line.starts_with('@')) {
                // It would cost as much again on the next grid. Memory may have been its neighbours'.
                if question.variant != 0 && !matches!(ending, Event::Exceeded(Limit::Memory)) {
                    batch.built.retain(|&variant| variant != question.variant);
                }
                return Ok(outcomes);
            }
        }
        batch.harness = Some(harness);
        Ok(outcomes)
    }

    fn run_apart(
        &mut self,
        batch: &Batch,
        question: &Question,
        format: StdinFormat,
    ) -> Result<Outcome> {
        let Some(program) = &batch.program else {
            return Ok(Outcome {
                answer: Answer::Failed,
                log: Vec::new(),
            });
        };
        let mut launch = program.run_launch();
        launch.words.push(self.request(batch, question));
        let input = self.input(format, question);
        let mut child = Child::with_stdin(&launch, input.into(), OUTPUT_BYTES)
            .map_err(|error| Error::cannot("start the search", error))?;
        let (event, prints) = (child.wait(limits(question))?, child.take_prints());
        self.spent += Duration::from_millis(5);
        let last = prints
            .stderr
            .lines()
            .last()
            .filter(|line| !line.starts_with('@'));
        let ending = match event {
            // A program may also end by calling `exit`.
            Event::Exited(status) if status.success() => {
                Event::Answered(last.unwrap_or("= 0").to_owned())
            }
            other => other,
        };
        let log = prints
            .stderr
            .lines()
            .filter_map(|line| line.strip_prefix("@ "))
            .map(str::to_owned)
            .collect();
        Ok(Outcome {
            answer: self.settle(question, &ending, Some(&prints.stdout)),
            log,
        })
    }

    /// Reads how a run ended, and charges for it.
    fn settle(&mut self, question: &Question, ending: &Event, stdout: Option<&str>) -> Answer {
        let printed = |text: &str| {
            printed_answers(text, 1 + self.earlier.len())
                .pop()?
                .number()
        };
        let answer = match ending {
            Event::Answered(line) if line == "~" => Answer::Dry,
            Event::Answered(line) => match (line.split_at_checked(2), stdout) {
                (Some(("= ", _)), Some(stdout)) => printed(stdout),
                (Some(("= ", number)), None) => number.parse().ok(),
                (Some(("> ", text)), _) => printed(&text.replace('\t', "\n")),
                _ => None,
            }
            .map_or(Answer::Failed, Answer::Number),
            Event::Exceeded(Limit::Time) => {
                self.spent += limits(question).time;
                Answer::Failed
            }
            // The process died, and a runtime is slow to say why.
            _ => {
                self.spent += Duration::from_millis(100);
                Answer::Failed
            }
        };
        let usual_steps = self.overhead / 8 + 4 * question.grid.cells().len() as u64;
        let steps = if answer == Answer::Dry {
            self.fuel(question.grid)
        } else {
            usual_steps
        };
        let a_run = if self.format.is_some() {
            500_000
        } else {
            25_000
        };
        self.spent +=
            Duration::from_nanos(a_run + steps * self.workshop.language.packer.nanoseconds_a_step);
        answer
    }
}

/// The last word of it: `solve` for `Solution.prototype.solve`.
pub fn entry_name<'a>(job: Job<'a>) -> Option<&'a str> {
    job.entry?.function.name.rsplit('.').next()
}
