//! What the sandbox has stopped during one judging, and how the learner is told.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
// Only Linux tells the judge of each refusal.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Blocked {
    OutsideFile,
    Metadata,
    SpecialFile,
    Network,
    NewProcess,
    OtherProcess,
    SharedMemory,
    ManyTasks,
    ManyFiles,
}

impl Blocked {
    fn action(self) -> &'static str {
        match self {
            Self::OutsideFile => "use a file outside its scratch folder",
            Self::Metadata => "change a file's mode, owner or times",
            Self::SpecialFile => "make a link, a named pipe or a device",
            Self::Network => "use the network",
            Self::NewProcess => "start another process",
            Self::OtherProcess => "signal or change another process",
            Self::SharedMemory => "use shared memory",
            Self::ManyTasks => "run too many threads or processes",
            Self::ManyFiles => "fill its scratch folder with files",
        }
    }
}

/// How runtimes and compilers word a refused file.
const REFUSALS: [&str; 4] = [
    "permission denied",
    "accessdeniedexception",
    "permissiondenied",
    "operation not permitted",
];

#[derive(Debug, Default)]
pub struct Record(Mutex<BTreeSet<Blocked>>);

impl Record {
    pub fn add(&self, blocked: Blocked) {
        let mut seen = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        seen.insert(blocked);
    }

    pub fn sentences(&self, complaints: &str, guards_files: bool) -> Vec<String> {
        let seen = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut seen = seen.clone();
        let complaints = complaints.to_lowercase();
        // The last wording is a file's on macOS; on Linux it is that of a refusal on record.
        let refusals = &REFUSALS[..REFUSALS.len() - usize::from(cfg!(target_os = "linux"))];
        if guards_files && refusals.iter().any(|words| complaints.contains(words)) {
            seen.insert(Blocked::OutsideFile);
        }
        let sentence = |blocked: Blocked| {
            format!(
                "the sandbox blocked this solution's attempt to {}; \
                 if you trust the file, `--sandbox off` allows that",
                blocked.action()
            )
        };
        seen.into_iter().map(sentence).collect()
    }
}
