//! From a file to something that can be asked about grids: finds how it wants to be called.

use std::path::Path;
use std::time::Duration;

use super::error::Result;
use super::languages::{Job, Language, Toolchain};
use super::process::{Limits, Supervisor};
use super::program::{Build, Program};
use super::reply::Reply;
use super::runner::{Runner, StdinFormat, Until, printed_answers};
use super::source::{Entry, Source, labels};
use super::{Settings, cases, grids};

const OUTPUT_BYTES: u64 = 16 << 20;

/// A runner, or the compiler's messages.
pub type Prepared = std::result::Result<Runner, String>;

pub struct Preparation<'a> {
    pub path: &'a Path,
    pub language: &'static Language,
    pub toolchain: std::sync::Arc<Toolchain>,
    pub source: Source,
    pub settings: &'a Settings,
    pub supervisor: &'a Supervisor,
}

impl Preparation<'_> {
    /// Adds to `notes` whatever it had to assume.
    pub fn runner(&self, notes: &mut Vec<String>) -> Result<Prepared> {
        if let Some(name) = &self.settings.entry {
            return self.build(Some(&self.source.named_entry(name)?));
        }
        if self.settings.stdin.is_some() {
            return self.program();
        }
        if let Some(choice) = self.source.familiar_entry() {
            let mut prepared = self.build(Some(&choice.entry))?;
            if let Ok(function) = &mut prepared
                && self.source.reads_stdin
                && let Some(program) = self.program_behind(function)?
            {
                return Ok(Ok(program));
            }
            if !choice.rivals.is_empty() {
                let (chosen, rivals) = (choice.entry.label(), labels(&choice.rivals));
                notes.push(format!("judged {chosen}; --entry can choose {rivals}"));
            }
            return Ok(prepared);
        }
        if self.source.reads_stdin {
            return self.program();
        }
        if let Some(entry) = self.source.only_entry()? {
            notes.push(format!(
                "judged {}, the one function that takes a grid",
                entry.label()
            ));
            return self.build(Some(&entry));
        }
        // A syntax error may be what hides the function.
        let messages = self.build(None)?.err().unwrap_or_default();
        if regex!(r"\.\w+[:(]\d+").is_match(&messages) && !regex!(r"\b_?main\b").is_match(&messages)
        {
            return Ok(Err(messages));
        }
        Ok(Err(format!(
            "found no function that takes a grid, and no program that reads stdin\n\
             `dungeon new {}` writes a file with the usual signature",
            self.language.name
        )))
    }

    fn build(&self, entry: Option<&Entry>) -> Result<Prepared> {
        let file = std::path::absolute(self.path).unwrap_or_default();
        let job = Job {
            source: &self.source,
            entry,
            toolchain: &self.toolchain,
            memory_mib: self.settings.memory_mib,
            home: &file.parent().unwrap_or(&file).to_string_lossy(),
        };
        let limits = Limits {
            time: self.settings.time_limit,
            memory_bytes: (job.memory_mib + self.language.runtime_mib) << 20,
            output_bytes: OUTPUT_BYTES,
        };
        Ok(
            match Program::build(self.path, self.language, &job, self.supervisor)? {
                Build::Ready(program) => Ok(Runner::new(program, limits)),
                Build::Refused(messages) => Err(messages),
            },
        )
    }

    fn program(&self) -> Result<Prepared> {
        let mut prepared = self.build(None)?;
        if let Ok(runner) = &mut prepared {
            let guess = |runner: &mut Runner| guess_format(runner, &self.source);
            runner.format = Some(match self.settings.stdin {
                Some(format) => format,
                None => runner.hurried(Duration::from_millis(500), guess)?,
            });
        }
        Ok(prepared)
    }

    /// The whole program, if the function cannot work without the globals that its `main` sets.
    fn program_behind(&self, function: &mut Runner) -> Result<Option<Runner>> {
        let sample = &cases::samples()[0].grid;
        let reply = function
            .hurried(Duration::from_millis(500), |runner| runner.alone(sample))?
            .reply;
        function.restart();
        if matches!(reply, Reply::Number(2..1000)) {
            return Ok(None);
        }
        let Ok(mut program) = self.program()? else {
            return Ok(None);
        };
        Ok(program.alone(sample)?.passed().then_some(program))
    }
}

/// The format in which the program does best. Even a wrong one answers more sensibly in its own.
fn guess_format(runner: &mut Runner, source: &Source) -> Result<StdinFormat> {
    use StdinFormat::{Cases, Nested, Sized};
    let counts_cases = regex!(
        r"(?i)\b(t|tc|tt|q|\w*tests?\w*|\w*cases?)\b\s*(--|-=)|(range\(|<=?\s*|\.\.=?)(int\(input|(t|tc|\w*tests?|\w*cases)\b)"
    );
    let order = match counts_cases.is_match(&source.code.text) {
        true => [Cases, Sized, Nested],
        false => [Sized, Cases, Nested],
    };
    let probes = [
        grids::of(&[&[-2, -5], &[-4, -30]]),
        grids::of(&[&[-13, 0], &[0, 0]]),
        grids::of(&[&[-17]]),
    ];
    let (mut best, mut best_score) = (order[0], 0);
    for format in order {
        runner.format = Some(format);
        let (mut right, mut near, mut answered) = (0, 0, 0);
        for probe in &probes {
            let trial = runner
                .ask(std::slice::from_ref(probe), Until::Limit)?
                .remove(0);
            right += usize::from(trial.passed());
            near += usize::from(
                trial
                    .reply
                    .number()
                    .is_some_and(|got| got.abs_diff(trial.expected) <= 2),
            );
            answered += usize::from(trial.reply.text().is_some());
            if trial.reply.limit().is_some() {
                break;
            }
        }
        if right == probes.len() {
            return Ok(format);
        }
        let mut score = 4 * (right + near) + answered;
        if format == Cases && answered > 0 {
            let (ending, prints) = runner.run_program(&probes)?;
            let one_each = printed_answers(&prints.stdout, probes.len()).len() == probes.len();
            score += 2 * usize::from(ending.is_none() && one_each);
        }
        if score > best_score {
            (best, best_score) = (format, score);
        }
    }
    Ok(best)
}
