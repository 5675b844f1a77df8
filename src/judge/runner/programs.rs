//! Runs a solution that is a whole program, once for each grid or each batch of grids.

use std::num::NonZeroUsize;
use std::thread;

use super::{Runner, StdinFormat, cannot_start, printed_answers};
use crate::Grid;
use crate::judge::error::Result;
use crate::judge::process::{Child, Cost, Event, Launch, Limit, Limits, Prints, Protection};
use crate::judge::reply::{Reply, Trial};

/// Each may take all the memory that a solution is allowed.
const MOST_AT_ONCE: usize = 4;
/// The grids that a program must pass in a row before it is run on several at once.
const STREAK: usize = 8;
/// The grids that each of those runs takes in turn, so that few processors wait for another.
const TURNS: usize = 4;

type Run = (Event, Cost, Prints);

impl Runner {
    /// Runs a program that is doing well on several grids at once, and gives those that it passes
    /// before any failure. Only a run by itself can fail a grid, since the runs share a folder.
    /// Outside the sandbox they would share everything, so there it gives none.
    pub(super) fn run_side_by_side(&mut self, grids: &[Grid]) -> Result<Vec<Trial>> {
        let is_confined = self.program.supervisor.protection() == Protection::Full;
        if !self.is_costly() || self.streak < STREAK || grids.len() < 2 || !is_confined {
            return Ok(Vec::new());
        }
        let processors = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let lanes = processors.min(MOST_AT_ONCE);
        let grids = &grids[..grids.len().min(lanes * TURNS)];
        let (launch, format, limits) = (
            &self.program.run_launch(),
            self.format,
            self.starting_limits(),
        );
        let lane = |first: usize| {
            let own = grids.iter().skip(first).step_by(lanes);
            let passed = own.map_while(|grid| {
                let run = run_once(launch, format, std::slice::from_ref(grid), limits);
                let (event, cost, prints) = run.ok()?;
                let reply = printed_answers(&prints.stdout, 1).pop()?;
                let trial = Trial::new(grid, reply, prints);
                let ended_well = matches!(event, Event::Exited(status) if status.success());
                (ended_well && trial.passed()).then_some((trial, cost))
            });
            passed.collect::<Vec<_>>()
        };
        let mut passed: Vec<_> = thread::scope(|scope| {
            let running: Vec<_> = (0..lanes)
                .map(|first| scope.spawn(move || lane(first)))
                .collect();
            let ended = running
                .into_iter()
                .map(|lane| lane.join().unwrap_or_default());
            ended.map(Vec::into_iter).collect()
        });
        let mut trials = Vec::new();
        while let Some((trial, cost)) = passed[trials.len() % lanes].next() {
            self.count_a_start();
            self.usage
                .add(cost, self.program.language.runtime_mib << 20);
            trials.push(trial);
        }
        if trials.len() < grids.len() {
            self.streak = 0;
        }
        Ok(trials)
    }

    pub(super) fn run_batch(
        &mut self,
        batch: &[Grid],
        stops: impl Fn(&Trial) -> bool,
    ) -> Result<Vec<Trial>> {
        let (ending, prints) = self.run_program(batch)?;
        let mut answers = printed_answers(&prints.stdout, batch.len());
        if let [grid] = batch {
            let reply = ending.or(answers.pop()).unwrap_or(Reply::Silent);
            return Ok(vec![Trial::new(grid, reply, prints)]);
        }
        if ending.is_none() && answers.len() == batch.len() {
            let trial = |(grid, reply)| Trial::new(grid, reply, Prints::default());
            return Ok(batch.iter().zip(answers).map(trial).collect());
        }
        // There is no telling which grid went wrong, so each gets a run of its own.
        self.one_at_a_time = ending.is_none() && answers.len() > batch.len();
        let mut trials: Vec<Trial> = Vec::new();
        for grid in batch {
            if !trials.last().is_some_and(&stops) {
                trials.push(self.one(grid)?);
            }
        }
        // What went wrong only in company is laid on the last grid.
        let in_company = match ending {
            None => (answers.len() < batch.len()).then_some(Reply::TooFew),
            ending => ending.filter(|reply| matches!(reply, Reply::Crashed(_))),
        };
        if let Some(reply) = in_company
            && trials.iter().all(Trial::passed)
            && let Some(last) = trials.last_mut()
        {
            last.reply = reply;
        }
        Ok(trials)
    }

    /// One run of a program: how it ended, if badly, and what it printed.
    pub fn run_program(&mut self, batch: &[Grid]) -> Result<(Option<Reply>, Prints)> {
        self.count_a_start();
        let (event, cost, mut prints) = run_once(
            &self.program.run_launch(),
            self.format,
            batch,
            self.starting_limits(),
        )?;
        self.usage
            .add(cost, self.program.language.runtime_mib << 20);
        let ending = match event {
            Event::Exited(status) if status.success() => None,
            Event::Exited(status) => Some(self.crashed(status, &mut prints)),
            Event::Exceeded(limit) => Some(Reply::Exceeded(limit)),
            Event::Answered(_) => Some(Reply::Exceeded(Limit::Output)),
        };
        Ok((ending, prints))
    }
}

fn run_once(
    launch: &Launch,
    format: Option<StdinFormat>,
    grids: &[Grid],
    limits: Limits,
) -> Result<Run> {
    let input = format.unwrap_or(StdinFormat::Sized).input(grids);
    let mut child =
        Child::with_stdin(launch, input.into(), limits.output_bytes).map_err(cannot_start)?;
    Ok((child.wait(limits)?, child.cost(), child.take_prints()))
}
