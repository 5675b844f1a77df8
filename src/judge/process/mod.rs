//! Children under limits. Dropping one ends its whole process group.

mod launch;
mod meter;
mod strays;
mod stream;
mod supervisor;
mod system;
mod usage;

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Command, ExitStatus, Stdio};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};
use tempfile::TempDir;

pub use self::launch::{Launch, Role};
use self::meter::Meter;
pub use self::meter::{Limit, Limits};
pub use self::strays::{adopt_strays, end_strays};
use self::stream::Stream;
pub use self::supervisor::{Cancel, Protection, Sandbox, Supervisor};
use super::error::{Error, Result};

/// A folder that is removed when it is dropped.
pub fn scratch_folder() -> Result<TempDir> {
    let made = std::path::absolute(std::env::temp_dir())
        .and_then(|base| tempfile::Builder::new().prefix("dungeon-").tempdir_in(base));
    made.map_err(|error| {
        Error::cannot("make a scratch folder", error)
            .help("set TMPDIR to a folder you can write in")
    })
}

#[derive(Debug)]
pub enum Event {
    /// A line on the answer channel.
    Answered(String),
    Exited(ExitStatus),
    Exceeded(Limit),
}

/// What a child has printed.
#[derive(Clone, Debug, Default)]
pub struct Prints {
    pub stdout: String,
    pub stderr: String,
}

pub struct Child {
    process: std::process::Child,
    cancel: Cancel,
    status: Option<ExitStatus>,
    input: Option<File>,
    unsent: Vec<u8>,
    /// A program reads to the end of its input; a harness is kept waiting for more.
    closes_input: bool,
    answers: Stream,
    stdout: Stream,
    stderr: Stream,
}

impl Child {
    /// Starts a program with `input` as all of its stdin.
    pub fn with_stdin(launch: &Launch, input: Vec<u8>, file_bytes: u64) -> io::Result<Self> {
        let mut child = Self::spawn(launch, launch.command().stdin(Stdio::piped()), file_bytes)?;
        child.input = child
            .process
            .stdin
            .take()
            .map(stream::never_waiting)
            .transpose()?;
        (child.unsent, child.closes_input) = (input, true);
        Ok(child)
    }

    /// Starts a harness, with named pipes in its folder for its grids and its answers.
    /// Unlike spare descriptors, these reach it through any launcher.
    pub fn with_channels(launch: &Launch, file_bytes: u64) -> io::Result<Self> {
        let mut command = launch.command();
        let mut open = |variable: &str| {
            let path = launch.folder.join(variable);
            // What the last child left unread goes with its pipe.
            let _ = fs::remove_file(&path);
            command.env(variable, &path);
            system::named_pipe(&path)
        };
        let (grids, answers) = (open("DUNGEON_GRIDS")?, open("DUNGEON_ANSWERS")?);
        let mut child = Self::spawn(launch, command.stdin(Stdio::null()), file_bytes)?;
        (child.input, child.answers.pipe) = (Some(grids), Some(answers));
        Ok(child)
    }

    fn spawn(launch: &Launch, command: &mut Command, file_bytes: u64) -> io::Result<Self> {
        system::confine(command, file_bytes);
        let mut child = Self {
            process: command
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()?,
            cancel: launch.supervisor.cancel.clone(),
            status: None,
            input: None,
            unsent: Vec::new(),
            closes_input: false,
            answers: Stream::default(),
            stdout: Stream::default(),
            stderr: Stream::default(),
        };
        child.stdout = Stream::new(child.process.stdout.take())?;
        child.stderr = Stream::new(child.process.stderr.take())?;
        Ok(child)
    }

    /// Queues input; `wait` delivers it.
    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
    }

    /// Waits for the next event. The limits count from this call.
    pub fn wait(&mut self, limits: Limits) -> Result<Event> {
        let mut meter = Meter::start(Pid::from_child(&self.process), limits);
        let (mut printed, mut printed_in_time) = (0, 0);
        loop {
            self.cancel.check()?;
            if let Some(line) = self.answers.take_line() {
                return Ok(Event::Answered(line));
            }
            if let Some(status) = self.status {
                return Ok(Event::Exited(status));
            }
            self.feed();
            self.sleep_until_ready();
            match meter.exceeded() {
                // Prints are written a line at a time, which is slow: a flood gets the time to show itself.
                Some(Limit::Time) if printed - printed_in_time >= limits.output_bytes / 8 => {
                    printed_in_time = printed;
                    meter = Meter::start(Pid::from_child(&self.process), limits);
                }
                Some(limit) => return Ok(Event::Exceeded(limit)),
                None => {}
            }
            // In this order, whatever came before an exit or an answer is read along with it.
            if let Ok(Some(_)) = self.process.try_wait() {
                self.end();
            }
            self.answers.drain();
            printed += self.stdout.drain() + self.stderr.drain();
            if printed > limits.output_bytes {
                return Ok(Event::Exceeded(Limit::Output));
            }
        }
    }

    /// What it has printed since the last call.
    pub fn take_prints(&mut self) -> Prints {
        Prints {
            stdout: self.stdout.take_text(),
            stderr: self.stderr.take_text(),
        }
    }

    fn feed(&mut self) {
        if let Some(input) = self.input.as_mut().filter(|_| !self.unsent.is_empty()) {
            match input.write(&self.unsent) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error) if stream::is_transient(&error) => {}
                // It has stopped reading, which is its right.
                Err(_) => self.unsent.clear(),
            }
        }
        if self.closes_input && self.unsent.is_empty() {
            self.input = None;
        }
    }

    fn sleep_until_ready(&self) {
        let readable = [&self.answers, &self.stdout, &self.stderr]
            .into_iter()
            .filter_map(|stream| Some(PollFd::new(stream.pipe.as_ref()?, PollFlags::IN)));
        let writable = self.input.as_ref().filter(|_| !self.unsent.is_empty());
        let writable = writable.map(|input| PollFd::new(input, PollFlags::OUT));
        let mut pipes: Vec<PollFd> = readable.chain(writable).collect();
        // Closed outputs mean that the exit is a moment away.
        let exiting = self.stdout.pipe.is_none() && self.stderr.pipe.is_none();
        let timeout = Timespec {
            tv_sec: 0,
            tv_nsec: if exiting { 500_000 } else { 5_000_000 },
        };
        // A signal only cuts the sleep short.
        let _ = poll(&mut pipes, Some(&timeout));
    }

    fn end(&mut self) {
        let group = Pid::from_child(&self.process);
        let _ = kill_process_group(group, Signal::KILL);
        // The leader may have left its group.
        let _ = self.process.kill();
        self.status = Some(self.process.wait().unwrap_or_default());
        while let Ok(Some(_)) = waitpgid(group, WaitOptions::empty()) {}
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if self.status.is_none() {
            self.end();
        }
    }
}

/// Runs a compiler or a probe to its end, or says why it would not start.
pub fn run_tool(launch: &Launch) -> Result<io::Result<(Event, Prints)>> {
    let limits = Limits {
        time: std::time::Duration::from_secs(60),
        memory_bytes: 4 << 30,
        output_bytes: 16 << 20,
    };
    match Child::with_stdin(launch, Vec::new(), 1 << 30) {
        Ok(mut child) => Ok(Ok((child.wait(limits)?, child.take_prints()))),
        Err(error) => Ok(Err(error)),
    }
}
