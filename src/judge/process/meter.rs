//! Holds a child to its time and memory.
//!
//! Time is charged while the child computes or sleeps, and not while it waits for a processor,
//! so a loaded machine makes a verdict slower but no different.

use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::usage::{self, SAMPLE_PERIOD};

/// Nothing takes much memory in less time than this.
const PEAK_PERIOD: Duration = Duration::from_millis(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
    Output,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
}

pub struct Meter {
    leader: Pid,
    limits: Limits,
    sampled_at: Instant,
    peak_read_at: Instant,
    cpu: Option<Duration>,
    charged: Duration,
}

impl Meter {
    pub fn start(leader: Pid, limits: Limits) -> Self {
        let now = Instant::now();
        Self {
            leader,
            limits,
            sampled_at: now,
            peak_read_at: now,
            cpu: None,
            charged: Duration::ZERO,
        }
    }

    /// Cheap to call often: it looks only when a look is due.
    pub fn exceeded(&mut self) -> Option<Limit> {
        if self.peak_read_at.elapsed() >= PEAK_PERIOD {
            self.peak_read_at = Instant::now();
            if usage::peak_resident(self.leader) > self.limits.memory_bytes {
                return Some(Limit::Memory);
            }
        }
        let waited = self.sampled_at.elapsed();
        if waited < SAMPLE_PERIOD {
            return None;
        }
        self.sampled_at = Instant::now();
        let usage = usage::of_group(self.leader);
        let computed = usage.cpu.saturating_sub(self.cpu.unwrap_or(usage.cpu));
        self.cpu = Some(usage.cpu);
        self.charged += if usage.busy {
            // A runtime's helper threads do not count twice. The floor ends even a starved child.
            computed.clamp(waited / 100, waited)
        } else {
            // A longer gap means that the judge was the one held up.
            waited.min(2 * SAMPLE_PERIOD)
        };
        if usage.resident_bytes > self.limits.memory_bytes {
            return Some(Limit::Memory);
        }
        (self.charged > self.limits.time).then_some(Limit::Time)
    }
}
